//! A geometry: the cells of a grid, its units, and the pairs of cells that must differ.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::alphabet::{symbol, to_text, value_of};
use super::error::GeometryError;
use super::regions::{self, SIZES};
use super::variant::Variant;

/// The rules of a family of puzzles: a size, boxes or jigsaw regions, and any [`Variant`]s.
///
/// A grid is a slice of `size × size` values in reading order: 0 for a blank, else 1 to `size`.
/// Cloning a geometry is cheap.
///
/// ```
/// use ninefold::geometry::{Geometry, Variant};
///
/// let geometry = Geometry::new(6)?.with_variant(Variant::X)?;
/// assert_eq!((geometry.size(), geometry.cells(), geometry.boxes()), (6, 36, Some((2, 3))));
/// assert_eq!(geometry.to_string(), "6×6 x");
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Geometry(Arc<Tables>);

#[derive(PartialEq, Eq, Hash)]
struct Tables {
    size: usize,
    boxes: Option<(usize, usize)>,
    /// Sorted.
    variants: Vec<Variant>,
    /// The box or region of each cell.
    regions: Vec<u8>,
    /// `size` cells for each unit: rows, columns, boxes or regions, diagonals, windows.
    units: Vec<u16>,
    pairs: Vec<([u16; 2], Variant)>,
}

impl Geometry {
    /// A grid of `size × size`, from 4 to 25, with the squarest boxes that are no taller than wide.
    pub fn new(size: usize) -> Result<Self, GeometryError> {
        check_size(size)?;
        match default_boxes(size) {
            (1, _) => Err(GeometryError::new(format!(
                "a {size}×{size} grid cannot be divided into boxes: give it jigsaw regions, \
                 or boxes of 1x{size} for a Latin square"
            ))),
            (rows, columns) => Self::with_boxes(rows, columns),
        }
    }

    /// Classic 9×9 Sudoku.
    pub fn classic() -> Self {
        Self::shared_classic().clone()
    }

    /// As [`Self::classic`], with no count of references for threads to contend over.
    #[doc(hidden)]
    #[inline]
    pub fn shared_classic() -> &'static Self {
        static CLASSIC: LazyLock<Geometry> = LazyLock::new(|| Geometry::boxed(3, 3));
        &CLASSIC
    }

    /// The grid whose boxes are `rows` high and `columns` wide. Its size is their product.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, GeometryError> {
        check_size(rows.saturating_mul(columns))?;
        Ok(Self::boxed(rows, columns))
    }

    /// A jigsaw. `regions` has a label for each cell, in reading order: one character each, or
    /// separated by spaces or commas. A region need not be connected.
    ///
    /// ```
    /// let geometry = ninefold::geometry::Geometry::jigsaw("AAAB CABB CCDB CDDD")?;
    /// assert_eq!((geometry.size(), geometry.boxes()), (4, None));
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    pub fn jigsaw(regions: &str) -> Result<Self, GeometryError> {
        Ok(Self::build(None, regions::parse(regions)?, Vec::new()))
    }

    /// Adds a rule. Windoku needs a size of 4, 9, 16 or 25.
    pub fn with_variant(self, variant: Variant) -> Result<Self, GeometryError> {
        let size = self.size();
        if variant == Variant::Windoku && size.isqrt().pow(2) != size {
            return Err(GeometryError::new(format!("windoku needs a size of 4, 9, 16 or 25, not {size}")));
        }
        let variants = Variant::ALL.into_iter().filter(|&other| other == variant || self.has(other));
        Ok(Self::build(self.boxes(), self.regions().to_vec(), variants.collect()))
    }

    #[doc(hidden)]
    pub fn with_variants(self, variants: &[Variant]) -> Result<Self, GeometryError> {
        variants.iter().copied().try_fold(self, Self::with_variant)
    }

    pub(crate) fn boxed(rows: usize, columns: usize) -> Self {
        let size = rows * columns;
        let region = |cell: usize| (cell / size / rows * rows + cell % size / columns) as u8;
        Self::build(Some((rows, columns)), (0..size * size).map(region).collect(), Vec::new())
    }

    fn build(boxes: Option<(usize, usize)>, regions: Vec<u8>, variants: Vec<Variant>) -> Self {
        let size = regions.len().isqrt();
        let at = |row: usize, column: usize| (row * size + column) as u16;
        let mut units: Vec<u16> = (0..at(size, 0)).collect();
        units.extend((0..size).flat_map(|column| (0..size).map(move |row| at(row, column))));
        let mut members = vec![Vec::with_capacity(size); size];
        for (cell, &region) in (0..).zip(&regions) {
            members[usize::from(region)].push(cell);
        }
        units.extend(members.concat());
        if variants.contains(&Variant::X) {
            units.extend((0..size).map(|k| at(k, k)).chain((0..size).map(|k| at(k, size - 1 - k))));
        }
        if variants.contains(&Variant::Windoku) {
            let side = size.isqrt();
            let starts = || (1..size - side).step_by(side + 1);
            for (top, left) in starts().flat_map(|top| starts().map(move |left| (top, left))) {
                units.extend((0..size).map(|k| at(top + k / side, left + k % side)));
            }
        }
        let mut pairs = Vec::new();
        for &variant in &variants {
            for cell in 0..size * size {
                for &(down, across) in variant.moves() {
                    let (row, column) = (cell / size + down, (cell % size).wrapping_add_signed(across));
                    if row < size && column < size {
                        pairs.push(([cell as u16, at(row, column)], variant));
                    }
                }
            }
        }
        Self(Arc::new(Tables { size, boxes, variants, regions, units, pairs }))
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        self.0.regions.len()
    }

    /// The rows and columns of a box. A jigsaw has none.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.0.boxes
    }

    /// Whether it has boxes, and not those that [`Self::new`] gives.
    #[doc(hidden)]
    pub fn has_unusual_boxes(&self) -> bool {
        self.boxes().is_some_and(|boxes| boxes.0 == 1 || boxes != default_boxes(self.size()))
    }

    /// The extra rules.
    pub fn variants(&self) -> &[Variant] {
        &self.0.variants
    }

    /// The box or jigsaw region of each cell, numbered from 0 in order of appearance.
    pub fn regions(&self) -> &[u8] {
        &self.0.regions
    }

    /// Reads a grid of one character for each cell: `1` to `9`, then letters, with `.` or `0` for a
    /// blank. White space is skipped.
    ///
    /// ```
    /// let geometry = ninefold::geometry::Geometry::new(4)?;
    /// assert_eq!(geometry.parse("31.2 2... .21. .32.")?[..4], [3, 1, 0, 2]);
    /// assert!(geometry.parse("51.2 2... .21. .32.").is_err());
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Vec<u8>, GeometryError> {
        let size = self.size();
        let read = |c: char| {
            let value = u8::try_from(c).ok().and_then(value_of).filter(|&value| usize::from(value) <= size);
            let last = char::from(symbol(size as u8));
            value.ok_or_else(|| {
                GeometryError::new(format!("{c:?} is not a blank or a digit from 1 to {last}"))
            })
        };
        let cells = text.chars().filter(|c| !c.is_whitespace()).map(read).collect::<Result<Vec<_>, _>>()?;
        self.check_fits(&cells).map(|()| cells)
    }

    /// Refuses a grid of another size, or with a value past the last digit.
    #[doc(hidden)]
    pub fn check_fits(&self, grid: &[u8]) -> Result<(), GeometryError> {
        let (size, cells) = (self.size(), self.cells());
        if grid.len() != cells {
            return Err(GeometryError::new(format!(
                "a {size}×{size} grid has {cells} cells, not {}",
                grid.len()
            )));
        }
        match grid.iter().find(|&&value| usize::from(value) > size) {
            Some(value) => Err(GeometryError::new(format!("a {size}×{size} grid has no digit {value}"))),
            None => Ok(()),
        }
    }

    #[doc(hidden)]
    pub fn has(&self, variant: Variant) -> bool {
        self.0.variants.contains(&variant)
    }

    /// Whether these are the rules that the classic kernel serves.
    #[doc(hidden)]
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.boxes == Some((3, 3)) && self.0.variants.is_empty()
    }

    /// The regions as text that [`Self::jigsaw`] reads.
    #[doc(hidden)]
    pub fn regions_text(&self) -> String {
        to_text(&self.regions().iter().map(|region| region + 1).collect::<Vec<_>>())
    }

    /// The sets of cells that hold every digit: rows, columns, boxes or regions, diagonals, windows.
    #[inline]
    #[doc(hidden)]
    pub fn units(&self) -> std::slice::ChunksExact<'_, u16> {
        self.0.units.chunks_exact(self.size())
    }

    /// The cells of each Windoku window, in reading order.
    #[doc(hidden)]
    pub fn windows(&self) -> impl Iterator<Item = &[u16]> {
        self.units().skip(3 * self.size() + if self.has(Variant::X) { 2 } else { 0 })
    }

    /// The cells that a variant makes differ, whether or not they also share a unit.
    #[inline]
    pub(crate) fn pairs(&self) -> &[([u16; 2], Variant)] {
        &self.0.pairs
    }
}

fn check_size(size: usize) -> Result<(), GeometryError> {
    let refuse = || GeometryError::new(format!("the size must be from 4 to 25, not {size}"));
    SIZES.contains(&size).then_some(()).ok_or_else(refuse)
}

fn default_boxes(size: usize) -> (usize, usize) {
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    (rows, size / rows)
}

/// The size, then whatever is not its default: `6×6`, `6×6 (3x2 boxes)`, `9×9 jigsaw x anti-king`.
impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())?;
        match self.boxes() {
            None => f.write_str(" jigsaw")?,
            Some((1, _) | (_, 1)) => f.write_str(" Latin square")?,
            Some(boxes) if boxes == default_boxes(self.size()) => {}
            Some((rows, columns)) => write!(f, " ({rows}x{columns} boxes)")?,
        }
        self.variants().iter().try_for_each(|variant| write!(f, " {variant}"))
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.boxes() {
            Some(_) => write!(f, "Geometry({self})"),
            None => write!(f, "Geometry({self}, {})", self.regions_text()),
        }
    }
}
