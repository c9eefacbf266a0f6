//! The size and the variants that a caller asks for.

use crate::read::{ReadOptions, Records};
use crate::run::{Result, usage};
use ninefold_core::geometry::{Geometry, GeometryError, SIZES, Variant};

/// Whatever was said about the rules. By default nothing is, and each input's size is detected.
#[derive(Clone, Debug, Default)]
pub struct RuleChoice {
    pub size: Option<usize>,
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
    pub variants: Vec<Variant>,
    /// The jigsaw regions of all puzzles, as [`Geometry::jigsaw`] reads them.
    pub regions: Option<String>,
    /// The column that has each puzzle's regions.
    pub region_column: Option<String>,
}

impl RuleChoice {
    /// The rules of puzzles that are to be made: 9×9 unless something else was said.
    pub fn geometry(&self) -> Result<Geometry> {
        self.fixed()?.map_or_else(|| Geometry::classic().with_variants(&self.variants).map_err(usage), Ok)
    }

    /// `options`, told of these rules.
    pub fn applied_to(&self, options: ReadOptions) -> Result<ReadOptions> {
        Ok(match self.fixed()? {
            Some(geometry) => options.with_geometry(geometry),
            None => {
                let Self { size, variants, region_column, .. } = self.clone();
                ReadOptions { size, variants, region_column, ..options }
            }
        })
    }

    /// The geometry, unless it depends on the input.
    fn fixed(&self) -> Result<Option<Geometry>> {
        let shapes = [self.boxes.is_some(), self.regions.is_some(), self.region_column.is_some()];
        if shapes.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(usage("give only one of the box, the regions and the region column"));
        }
        let plain = match (self.boxes, &self.regions, self.size) {
            (Some((rows, columns)), ..) => Geometry::with_boxes(rows, columns),
            (_, Some(regions), _) => possible_jigsaw(regions),
            (.., Some(size)) if self.region_column.is_none() || !SIZES.contains(&size) => Geometry::new(size),
            _ => return Ok(None),
        };
        let geometry = plain.and_then(|plain| plain.with_variants(&self.variants)).map_err(usage)?;
        match (self.size, geometry.size()) {
            (Some(given), size) if given != size => {
                let shapes = if self.boxes.is_some() { "boxes" } else { "regions" };
                Err(usage(format!("the size is {given}, but those {shapes} make a {size}×{size} grid")))
            }
            _ => Ok(Some(geometry)),
        }
    }
}

fn possible_jigsaw(regions: &str) -> std::result::Result<Geometry, GeometryError> {
    let geometry = Geometry::jigsaw(regions)?;
    match geometry.count_grids(1) {
        Some(0) => Err(GeometryError::new("these regions are impossible: no grid has every digit in each")),
        _ => Ok(geometry),
    }
}

/// Reads the rows and columns of a box, such as `2x3`.
pub fn parse_boxes(text: &str) -> std::result::Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×', ',']);
    let sides = sides.and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()));
    sides.ok_or("expected the rows and columns of a box, such as 2x3")
}

/// The error for something that only classic puzzles have. `what` is a plural, such as "ratings".
pub fn only_classic(what: &str, geometry: &Geometry) -> anyhow::Error {
    usage(format!("{what} are only for classic 9×9 puzzles, not for {geometry}"))
}

/// Fails with [`only_classic`] if any of the records has other rules.
pub(super) fn require_classic(what: &str, records: &Records) -> Result<()> {
    match records.batch().other_rules().next() {
        Some(geometry) => Err(only_classic(what, geometry)),
        None => Ok(()),
    }
}
