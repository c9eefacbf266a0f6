//! The rule checker. It shares no logic with any search, so it can judge their answers.

use super::cell::Cell;
use super::digit::{Digit, DigitSet};
use super::unit::Unit;
use super::values::Grid;

/// A digit that stands twice in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two {digit}s in {unit}: {} and {}", cells[0], cells[1])]
pub struct Clash {
    pub digit: Digit,
    pub unit: Unit,
    pub cells: [Cell; 2],
}

/// Why a grid does not solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolutionFault {
    #[error("incomplete: {0} is blank")]
    Incomplete(Cell),
    #[error("contradicts a given: {cell} is {found}, but the puzzle gives {given}")]
    ContradictsGiven { cell: Cell, given: Digit, found: Digit },
    #[error(transparent)]
    Clash(Clash),
}

impl Grid {
    /// The first repeated digit, looking through rows, then columns, then boxes.
    #[doc(hidden)]
    pub fn clash(&self) -> Option<Clash> {
        if !self.has_clash() {
            return None;
        }
        for unit in Unit::all() {
            let mut seen = DigitSet::EMPTY;
            for cell in (0..9).map(|k| unit.cell(k)) {
                let Some(digit) = self.get(cell) else { continue };
                if seen.contains(digit) {
                    let first = unit.cells().iter().find(|&other| self.get(other) == Some(digit))?;
                    return Some(Clash { digit, unit, cells: [first, cell] });
                }
                seen.insert(digit);
            }
        }
        None
    }

    /// A sum of distinct bits equals their union, and a sum with a repeat does not.
    fn has_clash(&self) -> bool {
        let bits = self.values().map(|value| 1u16 << value >> 1);
        let (mut rows, mut columns, mut boxes) = ([0; 9], [0; 9], [0; 9]);
        for (row, cells) in bits.as_chunks::<9>().0.iter().enumerate() {
            for (column, bit) in cells.iter().enumerate() {
                rows[row] |= bit;
                columns[column] |= bit;
                boxes[row / 3 * 3 + column / 3] |= bit;
            }
        }
        let total = |values: &[u16]| values.iter().sum::<u16>();
        [rows, columns, boxes].iter().any(|unions| total(unions) != total(&bits))
    }

    /// Judges this grid as a solution of `puzzle`.
    #[doc(hidden)]
    pub fn check_solves(&self, puzzle: &Self) -> Result<(), SolutionFault> {
        for cell in Cell::all() {
            match (self.get(cell), puzzle.get(cell)) {
                (None, _) => return Err(SolutionFault::Incomplete(cell)),
                (Some(found), Some(given)) if found != given => {
                    return Err(SolutionFault::ContradictsGiven { cell, given, found });
                }
                _ => {}
            }
        }
        self.clash().map_or(Ok(()), |clash| Err(SolutionFault::Clash(clash)))
    }

    /// Whether this grid is full, breaks no rule, and keeps every clue of `puzzle`.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// let outcome = Solver::new().solve(&Grid::EMPTY);
    /// assert!(outcome.solution().unwrap().solves(&Grid::EMPTY));
    /// assert!(!Grid::EMPTY.solves(&Grid::EMPTY));
    /// ```
    pub fn solves(&self, puzzle: &Self) -> bool {
        self.check_solves(puzzle).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "269583147834271956175496328642739815583124769791865432418952673327618594956347281";

    fn grid(start: &str) -> Grid {
        format!("{start:.<81}").parse().unwrap()
    }

    #[test]
    fn a_clash_names_its_unit_and_cells() {
        let detail = |text| grid(text).clash().map(|clash| clash.to_string());
        assert_eq!(detail("..................5.....5").unwrap(), "two 5s in row 3: r3c1 and r3c7");
        assert_eq!(detail(".4........4").unwrap(), "two 4s in column 2: r1c2 and r2c2");
        assert_eq!(detail("9.........9").unwrap(), "two 9s in box 1: r1c1 and r2c2");
        assert_eq!(detail(FULL), None);
    }

    #[test]
    fn a_wrong_solution_is_told_why() {
        let fault = |solution, puzzle| grid(solution).check_solves(&grid(puzzle)).unwrap_err().to_string();
        assert_eq!(fault(&FULL[..80], ""), "incomplete: r9c9 is blank");
        assert_eq!(fault(FULL, "3"), "contradicts a given: r1c1 is 2, but the puzzle gives 3");
        assert_eq!(fault(&FULL.replacen("26", "62", 1), ""), "two 6s in column 1: r1c1 and r4c1");
        assert!(grid(FULL).solves(&grid("2.9")));
    }
}
