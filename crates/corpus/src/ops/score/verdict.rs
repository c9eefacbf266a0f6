//! What an answer is worth.

use std::fmt;

use crate::read::final_answer;
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::geometry::WrongSolution;

/// How an answer stands. Where several verdicts apply, [`NoAnswer`](Self::NoAnswer) wins, and then the first
/// that is listed here. It prints as the word in the command's `verdict` column.
///
/// ```
/// assert_eq!(ninefold::corpus::AnswerVerdict::ChangedGiven.to_string(), "changed-given");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerVerdict {
    /// A full grid that keeps the givens and the rules.
    Correct,
    /// A grid with a blank cell.
    Incomplete,
    /// A full grid that differs from a given, or has a digit that the pencil marks rule out.
    ChangedGiven,
    /// A full grid that keeps the givens, but repeats a digit or has one that is out of range.
    BreaksRule,
    /// The text has no grid of the puzzle's size.
    NoAnswer,
}

impl AnswerVerdict {
    #[doc(hidden)]
    pub const ALL: [Self; 5] =
        [Self::Correct, Self::Incomplete, Self::ChangedGiven, Self::BreaksRule, Self::NoAnswer];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        ["correct", "incomplete", "changed-given", "breaks-rule", "no-answer"][self as usize]
    }
}

impl fmt::Display for AnswerVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An answer that has been judged.
///
/// ```
/// use ninefold::corpus::{AnswerVerdict, Score};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let scored = Score::judge(&puzzle, &format!("I got no further than {puzzle}"));
/// assert_eq!((scored.verdict(), scored.cell_accuracy()), (AnswerVerdict::Incomplete, Some(0.0)));
/// assert_eq!(scored.detail(), "51 cells are blank, starting at r1c3");
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scored {
    pub(super) verdict: AnswerVerdict,
    pub(super) cell_accuracy: Option<f64>,
    pub(super) detail: String,
    /// Empty if there is no answer.
    pub(super) cells: Vec<u8>,
}

impl Scored {
    /// Judges by the rules alone. That settles the accuracy only of an answer that is correct or missing.
    #[doc(hidden)]
    pub fn new(puzzle: AnyPuzzle, text: &str) -> Self {
        let (verdict, detail, cells) = match final_answer(text, &puzzle.givens()) {
            Ok(cells) => {
                let (verdict, detail) =
                    first_flaw(puzzle, &cells).unwrap_or((AnswerVerdict::Correct, String::new()));
                (verdict, detail, cells)
            }
            Err(missing) => (AnswerVerdict::NoAnswer, missing, Vec::new()),
        };
        let cell_accuracy = match verdict {
            AnswerVerdict::Correct => Some(1.0),
            AnswerVerdict::NoAnswer => Some(0.0),
            _ => None,
        };
        Self { verdict, cell_accuracy, detail, cells }
    }

    /// Whether the answer is right, and if not, in which way.
    pub fn verdict(&self) -> AnswerVerdict {
        self.verdict
    }

    /// The share of the puzzle's blank cells that are right, by the solution that is closest to the answer.
    /// `None` if the puzzle has no solution to compare with.
    pub fn cell_accuracy(&self) -> Option<f64> {
        self.cell_accuracy
    }

    /// What is wrong, in words that may change between releases. Empty if nothing is.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The cells of the grid that was taken as the answer, in reading order, with 0 for a blank.
    pub fn answer(&self) -> Option<&[u8]> {
        Some(&self.cells[..]).filter(|cells| !cells.is_empty())
    }
}

fn first_flaw(puzzle: AnyPuzzle, cells: &[u8]) -> Option<(AnswerVerdict, String)> {
    let (geometry, givens) = (puzzle.geometry(), puzzle.givens());
    let first = |is_flawed: &dyn Fn(usize) -> bool| (0..cells.len()).find(|&cell| is_flawed(cell));
    if let Some(cell) = cells.iter().position(|&value| value == 0) {
        let (place, blanks) = (geometry.place(cell), cells.iter().filter(|&&value| value == 0).count());
        let detail = if blanks == 1 {
            format!("{place} is blank")
        } else {
            format!("{blanks} cells are blank, starting at {place}")
        };
        return Some((AnswerVerdict::Incomplete, detail));
    }
    if let Some(cell) = first(&|cell| givens[cell] != 0 && givens[cell] != cells[cell]) {
        let wrong = WrongSolution::ContradictsGiven {
            cell: geometry.place(cell),
            given: givens[cell],
            found: cells[cell],
        };
        return Some((AnswerVerdict::ChangedGiven, wrong.to_string()));
    }
    if let Err(wrong) = puzzle.check_marks(cells) {
        return Some((AnswerVerdict::ChangedGiven, wrong.to_string()));
    }
    if let Some(cell) = first(&|cell| usize::from(cells[cell]) > geometry.size()) {
        let detail =
            format!("{} is {}, but the digits end at {}", geometry.place(cell), cells[cell], geometry.size());
        return Some((AnswerVerdict::BreaksRule, detail));
    }
    AnyPuzzle::Cells(geometry, cells).clash().map(|clash| (AnswerVerdict::BreaksRule, clash.to_string()))
}
