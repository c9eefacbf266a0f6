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

    /// Whether [`Self::clash`] would find anything, without its unpredictable branches.
    pub(crate) fn has_clash(&self) -> bool {
        // A unit's tally counts each digit in four bits of its own; a count over 1 sets one of the upper three.
        const TALLY: [u64; 16] = {
            let mut tally = [0; 16];
            let mut digit = 1;
            while digit <= 9 {
                tally[digit] = 1 << (4 * digit);
                digit += 1;
            }
            tally
        };
        let (mut tallies, mut columns) = (0, [0; 9]);
        for band in self.values().as_chunks::<27>().0 {
            let mut boxes = [0; 3];
            for cells in band.as_chunks::<9>().0 {
                let mut row = 0;
                for (column, &value) in cells.iter().enumerate() {
                    let tally = TALLY[usize::from(value & 15)];
                    row += tally;
                    columns[column] += tally;
                    boxes[column / 3] += tally;
                }
                tallies |= row;
            }
            tallies |= boxes[0] | boxes[1] | boxes[2];
        }
        columns.iter().fold(tallies, |all, column| all | column) & 0xeeee_eeee_eeee_eeee != 0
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
        let keeps = |(&found, &given): (&u8, &u8)| found != 0 && (given == 0 || given == found);
        self.values().iter().zip(puzzle.values()).all(keeps) && !self.has_clash()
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
    fn a_solution_is_full_and_keeps_the_givens_and_the_rules() {
        assert!(!grid(&FULL[..80]).solves(&Grid::EMPTY));
        assert!(!grid(FULL).solves(&grid("3")));
        assert!(!grid(&FULL.replacen("26", "62", 1)).solves(&Grid::EMPTY));
        assert!(grid(FULL).solves(&grid("2.9")));
    }
}
