//! Which rules the puzzles of a part follow.

use ninefold_core::geometry::{Geometry, GeometryError, Variant};

/// The rules of one part's puzzles.
#[derive(Clone, Debug)]
pub enum PartRules {
    Shared(Geometry),
    /// Each record has jigsaw regions of its own.
    OwnRegions {
        size: usize,
        column: String,
        variants: Vec<Variant>,
    },
}

impl PartRules {
    pub fn is_classic(&self) -> bool {
        matches!(self, Self::Shared(geometry) if geometry.is_classic())
    }
}

impl std::fmt::Display for PartRules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Shared(geometry) => geometry.fmt(f),
            Self::OwnRegions { size, .. } => write!(f, "{size}×{size} jigsaw"),
        }
    }
}

/// The geometry of one record of this size, from its field of regions.
pub(super) fn own_geometry(
    regions: &str,
    size: usize,
    variants: &[Variant],
) -> Result<Geometry, GeometryError> {
    let geometry = Geometry::jigsaw(regions)?;
    match geometry.size() {
        other if other != size => Err(GeometryError::new(format!(
            "the regions are {other}×{other}, but the puzzle is {size}×{size}"
        ))),
        _ => geometry.with_variants(variants),
    }
}
