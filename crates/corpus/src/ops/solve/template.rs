//! Rows of text, written fast: on easy puzzles, formatting rivals solving.
//!
//! Rows with the same status differ only in their grids and numbers. So one is written in the ordinary way, in
//! whichever format and columns, and the others are copies of it with those filled in:
//!
//! ```text
//! {"line":1207,"puzzle":"53..7…","status":"unique","solutions":1,"solution":"534678…","detail":null}
//!         ────           ──────                                              ───────                  holes
//! ```

use super::row::{SolveField, SolveRow};
use crate::ops::columns::Key;
use crate::ops::job::{Findings, Job};
use crate::read::{Record, Records};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::{Simd, Status};
use ninefold_core::geometry::{Answer, count_clues, fill_symbols};

/// How many templates are kept. Rows of other kinds are written in the ordinary way.
const MOST_TEMPLATES: usize = 8;

/// What all the rows of a template share: the status, the number of solutions and the number of cells.
type Kind = (Status, u64, usize);

/// A column whose value differs from row to row, and where it ends.
#[derive(Clone, Copy)]
struct Hole {
    column: Key<SolveField>,
    end: usize,
    /// For a number, its value in the template. The rows that it serves have as many digits.
    number: u64,
}

struct Template {
    kind: Kind,
    text: Vec<u8>,
    holes: Vec<Hole>,
}

/// A puzzle with a solution, and with no pencil marks.
#[derive(Clone, Copy)]
struct Solved<'a> {
    line: u64,
    puzzle: &'a [u8],
    answer: Answer<'a>,
}

impl<'a> Solved<'a> {
    #[inline(always)]
    fn of(record: Record<'a>, solver: &'a AnySolver) -> Option<Self> {
        let (AnyPuzzle::Cells(_, puzzle), answer) = record.solved(solver).ok()? else { return None };
        answer.solution().map(|_| Self { line: record.line(), puzzle, answer })
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        (self.answer.status(), self.answer.solutions(), self.puzzle.len())
    }

    #[inline(always)]
    fn grid(self, column: Key<SolveField>) -> Option<&'a [u8]> {
        match column {
            Key::Puzzle => Some(self.puzzle),
            Key::Own(SolveField::Solution) => self.answer.solution(),
            Key::Own(SolveField::OtherSolution) => self.answer.other_solution(),
            _ => None,
        }
    }

    #[inline(always)]
    fn number(self, column: Key<SolveField>) -> Option<u64> {
        match column {
            Key::Line => Some(self.line),
            Key::Own(SolveField::Clues) => Some(count_clues(self.puzzle) as u64),
            Key::Own(SolveField::Guesses) => Some(self.answer.guesses()),
            _ => None,
        }
    }
}

impl Template {
    /// `text` is the row of `solved`, and `ends` says where each of its values ends, after any closing quote.
    fn new(solved: Solved, text: &[u8], ends: impl Iterator<Item = (Key<SolveField>, usize)>) -> Self {
        let mut holes = Vec::new();
        for (column, end) in ends {
            if let Some(number) = solved.number(column) {
                holes.push(Hole { column, end, number });
            } else if solved.grid(column).is_some() {
                holes.push(Hole { column, end: end - usize::from(text[end - 1] == b'"'), number: 0 });
            }
        }
        Self { kind: solved.kind(), text: text.into(), holes }
    }

    /// Appends a row, unless it is of another kind or has a number of another length.
    #[inline(always)]
    fn write(&mut self, solved: Solved, out: &mut Vec<u8>) -> bool {
        if solved.kind() != self.kind {
            return false;
        }
        let start = out.len();
        out.extend_from_slice(&self.text);
        let row = &mut out[start..];
        for hole in &mut self.holes {
            if let Some(cells) = solved.grid(hole.column) {
                fill_symbols(cells, &mut row[hole.end - cells.len()..hole.end]);
            } else if let Some(number) = solved.number(hole.column) {
                // Line numbers rise by one, so the template mostly has all digits but the last.
                if number / 10 != hole.number / 10 {
                    if number.checked_ilog10().unwrap_or(0) != hole.number.checked_ilog10().unwrap_or(0) {
                        out.truncate(start);
                        return false;
                    }
                    let mut digits = itoa::Buffer::new();
                    let digits = digits.format(number).as_bytes();
                    self.text[hole.end - digits.len()..hole.end].copy_from_slice(digits);
                    row[hole.end - digits.len()..hole.end].copy_from_slice(digits);
                    hole.number = number;
                }
                row[hole.end - 1] = b'0' + (number % 10) as u8;
            }
        }
        true
    }
}

/// Adds a row for each record, whose answers the solver has. `out` must [have text](Findings::text).
pub(super) fn add_rows<J>(records: &Records, solver: &AnySolver, simd: Simd, out: &mut dyn Findings<J>)
where
    J: for<'a> Job<Field = SolveField, Finding<'a> = SolveRow<'a>>,
{
    let (mut templates, mut rest) = (Vec::<Template>::new(), records.iter());
    while let Some(text) = out.text() {
        // Growing by steps would leave the allocator with as much again in freed blocks.
        text.reserve(templates.first().map_or(0, |template| (template.text.len() + 4) * rest.len()));
        let unusual = simd.enable(
            #[inline(always)]
            || {
                for record in &mut rest {
                    let Some(solved) = Solved::of(record, solver) else { return Some(record) };
                    if !templates.iter_mut().any(
                        #[inline(always)]
                        |template| template.write(solved, text),
                    ) {
                        return Some(record);
                    }
                }
                None
            },
        );
        let Some(record) = unusual else { break };
        let (start, row) = (text.len(), SolveRow::new(record, record.answer(solver), None));
        match Solved::of(record, solver).filter(|_| templates.len() < MOST_TEMPLATES) {
            Some(solved) => {
                let ends =
                    out.add_measured(record, &row).into_iter().map(|(column, end)| (column, end - start));
                templates.insert(0, Template::new(solved, &out.text().expect("it had some")[start..], ends));
            }
            None => out.add(record, &row),
        }
    }
}
