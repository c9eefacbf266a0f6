//! What to read, and how.

use std::path::PathBuf;
use std::sync::Arc;

use super::shard::Shard;
use crate::read::layout::Notation;
use crate::read::layout::{Hints, Layout, Origin, SolutionUse};
use crate::read::records::{PartRules, PuzzleRows};
use ninefold_core::geometry::{Geometry, GeometryError, Variant};

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    Stdin,
    /// Text from the command line.
    Text(String),
    /// An array in memory.
    Rows(Arc<dyn PuzzleRows>),
}

impl Source {
    /// The name used in messages.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Text(_) => "-p".into(),
            Self::Rows(array) => array.name().into(),
        }
    }
}

/// How to read. The default suits any command.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub layout: Option<Layout>,
    /// A column's name, or its number from 1.
    pub puzzle_column: Option<String>,
    pub solution_column: Option<String>,
    pub solutions: SolutionUse,
    /// A solution that stands apart, below its puzzle or in a list of its own, is not matched with it.
    pub own_solutions_only: bool,
    /// Headings among the records are malformed records, and not skipped.
    pub strict: bool,
    /// The number of rows in a grid. By default the first records decide.
    pub size: Option<usize>,
    /// The column with each puzzle's jigsaw regions.
    pub region_column: Option<String>,
    /// The rules that the caller applies, and that an input may therefore declare.
    pub variants: Vec<Variant>,
    /// Whether the caller has jigsaw regions for all the puzzles.
    pub has_regions: bool,
    /// The rules of every puzzle, if they do not depend on the input.
    pub geometry: Option<Geometry>,
    /// The caller can work on puzzles that are not classic.
    pub any_rules: bool,
    /// Map files into memory, where the process has called `guard_mapped_files`.
    pub map: bool,
    pub shard: Option<Shard>,
    /// The caller ignores line numbers, so a shard need not count the lines before it.
    pub no_line_numbers: bool,
    /// The caller asks for no raw bytes or other fields, so Parquet need not decode them.
    pub puzzles_only: bool,
    /// What `.npy` files add to every cell.
    pub offset: u8,
}

impl ReadOptions {
    /// The rules of a part whose puzzles have this size.
    pub fn rules_at(&self, size: usize) -> Result<PartRules, GeometryError> {
        let plain = match (&self.geometry, &self.region_column) {
            (Some(geometry), _) if geometry.size() != size => {
                return Err(GeometryError::new(format!("its puzzles are {size}×{size}, not {geometry}")));
            }
            (Some(geometry), _) => return Ok(PartRules::Shared(geometry.clone())),
            (_, Some(column)) => {
                Geometry::with_boxes(1, size)?.with_variants(&self.variants)?;
                return Ok(PartRules::OwnRegions {
                    size,
                    column: column.clone(),
                    variants: self.variants.clone(),
                });
            }
            _ if size == 9 => Geometry::classic(),
            _ => Geometry::new(size)?,
        };
        plain.with_variants(&self.variants).map(PartRules::Shared)
    }

    /// How the grids of a caller's array are written, going by its first values.
    pub fn notation_of(&self, values: &[impl AsRef<str>]) -> Result<Notation, String> {
        Notation::of_values(&self.hints(Origin::File), values)
    }

    /// Holds every puzzle to these rules.
    pub fn with_geometry(self, geometry: Geometry) -> Self {
        let (size, variants) = (Some(geometry.size()), geometry.variants().to_vec());
        Self { size, variants, has_regions: geometry.boxes().is_none(), geometry: Some(geometry), ..self }
    }

    /// What the layouts need of them.
    pub(crate) fn hints(&self, origin: Origin) -> Hints {
        Hints {
            origin,
            layout: self.layout,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            region_column: self.region_column.clone(),
            solutions: self.solutions,
            own_solutions_only: self.own_solutions_only,
            strict: self.strict,
            size: self.size,
            variants: self.variants.clone(),
            has_regions: self.has_regions,
        }
    }
}
