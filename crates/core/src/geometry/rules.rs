//! The rule checker. It shares no logic with any search, so it can judge their answers.
//!
//! On classic rules its messages are those of the classic checker.

use std::fmt;

use super::alphabet::symbol;
use super::shape::Geometry;
use super::variant::Variant;
use crate::grid::Cell;

/// A cell as people name it, `r3c7`. The fields count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: u8,
    pub column: u8,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A rule that makes two cells differ. Units count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Row(usize),
    Column(usize),
    Box(usize),
    Region(usize),
    Diagonal(usize),
    Window(usize),
    Apart(Variant),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(k) => write!(f, "in row {}", k + 1),
            Self::Column(k) => write!(f, "in column {}", k + 1),
            Self::Box(k) => write!(f, "in box {}", k + 1),
            Self::Region(k) => write!(f, "in region {}", k + 1),
            Self::Diagonal(0) => f.write_str("on the main diagonal"),
            Self::Diagonal(_) => f.write_str("on the anti-diagonal"),
            Self::Window(k) => write!(f, "in window {}", k + 1),
            Self::Apart(Variant::AntiKnight) => f.write_str("a knight's move apart"),
            Self::Apart(_) => f.write_str("a king's move apart"),
        }
    }
}

/// A digit that stands in two cells which must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two {}s {rule}: {} and {}", char::from(symbol(*digit)), cells[0], cells[1])]
pub struct BrokenRule {
    pub digit: u8,
    pub rule: Rule,
    pub cells: [Place; 2],
}

/// Why a grid does not solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrongSolution {
    #[error("incomplete: {0} is blank")]
    Incomplete(Place),
    #[error(
        "contradicts a given: {cell} is {}, but the puzzle gives {}",
        char::from(symbol(*found)), char::from(symbol(*given))
    )]
    ContradictsGiven { cell: Place, given: u8, found: u8 },
    #[error("contradicts the pencil marks: {cell} is {found}, which they rule out")]
    ContradictsMarks { cell: Cell, found: u8 },
    #[error(transparent)]
    Clash(BrokenRule),
}

impl Geometry {
    #[doc(hidden)]
    pub fn place(&self, cell: usize) -> Place {
        Place { row: (cell / self.size()) as u8, column: (cell % self.size()) as u8 }
    }

    fn rule_of_unit(&self, unit: usize) -> Rule {
        let (size, diagonals) = (self.size(), if self.has(Variant::X) { 2 } else { 0 });
        match (unit / size, unit % size) {
            (0, k) => Rule::Row(k),
            (1, k) => Rule::Column(k),
            (2, k) if self.boxes().is_some() => Rule::Box(k),
            (2, k) => Rule::Region(k),
            (_, k) if k < diagonals => Rule::Diagonal(k),
            (_, k) => Rule::Window(k - diagonals),
        }
    }

    /// The first repeated digit of a grid that fits, looking through the units and then the pairs.
    pub(crate) fn clash(&self, grid: &[u8]) -> Option<BrokenRule> {
        let value = |cell: u16| grid[usize::from(cell)];
        let broken = |rule, cells: [u16; 2]| BrokenRule {
            digit: value(cells[0]),
            rule,
            cells: cells.map(|cell| self.place(cell.into())),
        };
        for (index, unit) in self.units().enumerate() {
            let mut seen = 0u32;
            for &cell in unit {
                let digit = 1 << value(cell) & !1;
                if seen & digit != 0 {
                    let first = *unit.iter().find(|&&other| value(other) == value(cell))?;
                    return Some(broken(self.rule_of_unit(index), [first, cell]));
                }
                seen |= digit;
            }
        }
        let same = self.pairs().iter().find(|&&([a, b], _)| value(a) == value(b) && value(a) != 0);
        same.map(|&(cells, variant)| broken(Rule::Apart(variant), cells))
    }

    /// Judges `solution` as a solution of `puzzle`. Both must fit this geometry.
    pub(crate) fn check_solves(&self, solution: &[u8], puzzle: &[u8]) -> Result<(), WrongSolution> {
        for (cell, (&found, &given)) in solution.iter().zip(puzzle).enumerate() {
            if found == 0 {
                return Err(WrongSolution::Incomplete(self.place(cell)));
            }
            if given != 0 && given != found {
                return Err(WrongSolution::ContradictsGiven { cell: self.place(cell), given, found });
            }
        }
        self.clash(solution).map_or(Ok(()), |clash| Err(WrongSolution::Clash(clash)))
    }

    /// Whether `solution` is full, breaks no rule, and keeps every clue of `puzzle`.
    ///
    /// ```
    /// use ninefold::geometry::{Geometry, Variant};
    ///
    /// let plain = Geometry::new(4)?;
    /// let (solution, empty) = (plain.parse("1234 3412 2143 4321")?, [0; 16]);
    /// assert!(plain.solves(&solution, &empty));
    /// assert!(!plain.with_variant(Variant::X)?.solves(&solution, &empty));
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    pub fn solves(&self, solution: &[u8], puzzle: &[u8]) -> bool {
        self.check_fits(solution).and(self.check_fits(puzzle)).is_ok()
            && self.check_solves(solution, puzzle).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash(geometry: &Geometry, cells: [usize; 2], digit: u8) -> String {
        let mut grid = vec![0; geometry.cells()];
        cells.into_iter().for_each(|cell| grid[cell] = digit);
        geometry.clash(&grid).map_or(String::new(), |clash| clash.to_string())
    }

    #[test]
    fn a_clash_names_its_rule_and_cells() {
        let all = Variant::ALL.into_iter().try_fold(Geometry::classic(), Geometry::with_variant).unwrap();
        for (cells, expected) in [
            ([18, 24], "two 5s in row 3: r3c1 and r3c7"),
            ([0, 10], "two 5s in box 1: r1c1 and r2c2"),
            ([0, 80], "two 5s on the main diagonal: r1c1 and r9c9"),
            ([8, 72], "two 5s on the anti-diagonal: r1c9 and r9c1"),
            ([14, 34], "two 5s in window 2: r2c6 and r4c8"),
            ([2, 13], "two 5s a knight's move apart: r1c3 and r2c5"),
            ([2, 12], "two 5s a king's move apart: r1c3 and r2c4"),
            ([8, 9], ""),
        ] {
            assert_eq!(clash(&all, cells, 5), expected);
        }
        assert_eq!(
            clash(&Geometry::new(16).unwrap(), [15, 255], 16),
            "two Gs in column 16: r1c16 and r16c16"
        );
        let jigsaw = Geometry::jigsaw("AAAB CABB CCDB CDDD").unwrap();
        assert_eq!(clash(&jigsaw, [2, 5], 1), "two 1s in region 1: r1c3 and r2c2");
    }

    #[test]
    fn impossible_geometries_are_refused_with_the_cause() {
        let cause = |result: Result<Geometry, _>| result.map_err(|error| format!("{error}")).unwrap_err();
        assert!(cause(Geometry::new(7)).contains("cannot be divided into boxes"));
        assert!(cause(Geometry::with_boxes(usize::MAX, 2)).contains("from 4 to 25"));
        assert!(cause(Geometry::jigsaw("AAAA AABB CCDB CDDD")).contains("region \"A\" has 6 cells"));
        assert!(cause(Geometry::jigsaw("AAB")).contains("have 3 labels"));
        assert!(cause(Geometry::new(6).unwrap().with_variant(Variant::Windoku)).contains("not 6"));
    }

    #[test]
    fn regions_read_the_same_however_they_are_labelled() {
        let numbered = Geometry::jigsaw("[[10,10,10,2],[0,10,2,2],[0,0,7,2],[0,7,7,7]]");
        assert_eq!(numbered, Geometry::jigsaw("AAABCABBCCDBCDDD"));
        assert_eq!(numbered.unwrap().regions_text(), "1112312233423444");
    }
}
