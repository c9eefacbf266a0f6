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

/// The values that differ between the rows of a template.
#[derive(Clone, Copy)]
enum Value {
    Puzzle,
    Solution,
    OtherSolution,
    Line,
    Clues,
    Guesses,
}

impl Value {
    fn of(column: Key<SolveField>) -> Option<Self> {
        match column {
            Key::Puzzle => Some(Self::Puzzle),
            Key::Own(SolveField::Solution) => Some(Self::Solution),
            Key::Own(SolveField::OtherSolution) => Some(Self::OtherSolution),
            Key::Line => Some(Self::Line),
            Key::Own(SolveField::Clues) => Some(Self::Clues),
            Key::Own(SolveField::Guesses) => Some(Self::Guesses),
            _ => None,
        }
    }
}

/// The place of a value in a template.
struct Hole {
    value: Value,
    end: usize,
    /// For a number, what the template has there, with 0 for the last digit. Its rows have as many digits.
    tens: u64,
    /// The last digit, for the next row.
    units: u8,
}

struct Template {
    kind: Kind,
    text: Vec<u8>,
    grids: Vec<Hole>,
    numbers: Vec<Hole>,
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
    fn grid(self, value: Value) -> Option<&'a [u8]> {
        match value {
            Value::Puzzle => Some(self.puzzle),
            Value::Solution => self.answer.solution(),
            Value::OtherSolution => self.answer.other_solution(),
            _ => None,
        }
    }

    #[inline(always)]
    fn number(self, value: Value) -> Option<u64> {
        match value {
            Value::Line => Some(self.line),
            Value::Clues => Some(count_clues(self.puzzle) as u64),
            Value::Guesses => Some(self.answer.guesses()),
            _ => None,
        }
    }
}

impl Template {
    /// `text` is the row of `solved`, and `ends` says where each of its values ends, after any closing quote.
    fn new(solved: Solved, text: &[u8], ends: impl Iterator<Item = (Key<SolveField>, usize)>) -> Self {
        let (mut grids, mut numbers) = (Vec::new(), Vec::new());
        for (column, end) in ends {
            let Some(value) = Value::of(column) else { continue };
            if let Some(number) = solved.number(value) {
                numbers.push(Hole { value, end, tens: number - number % 10, units: 0 });
            } else if solved.grid(value).is_some() {
                grids.push(Hole { value, end: end - usize::from(text[end - 1] == b'"'), tens: 0, units: 0 });
            }
        }
        Self { kind: solved.kind(), text: text.into(), grids, numbers }
    }

    /// Whether it can write a row: one of its kind, whose numbers are as long as its own. It takes on their tens.
    #[inline(always)]
    fn adopts(&mut self, solved: Solved) -> bool {
        if solved.kind() != self.kind {
            return false;
        }
        for hole in &mut self.numbers {
            let number = solved.number(hole.value).unwrap_or_default();
            // Line numbers rise by one, so the template mostly has all digits but the last.
            if number.wrapping_sub(hole.tens) >= 10 {
                if number.checked_ilog10().unwrap_or(0) != hole.tens.checked_ilog10().unwrap_or(0) {
                    return false;
                }
                let mut digits = itoa::Buffer::new();
                let digits = digits.format(number).as_bytes();
                self.text[hole.end - digits.len()..hole.end].copy_from_slice(digits);
                hole.tens = number - number % 10;
            }
            hole.units = (number - hole.tens) as u8;
        }
        true
    }

    /// Appends the row that it has [adopted](Self::adopts).
    #[inline(always)]
    fn write(&self, solved: Solved, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        let row = &mut out[start..];
        for hole in &self.grids {
            let cells = solved.grid(hole.value).unwrap_or_default();
            match (<&[u8; 81]>::try_from(cells), row[..hole.end].last_chunk_mut()) {
                (Ok(cells), Some(text)) => fill_digits(cells, text),
                _ => fill_symbols(cells, &mut row[hole.end - cells.len()..hole.end]),
            }
        }
        for hole in &self.numbers {
            row[hole.end - 1] = b'0' + hole.units;
        }
    }
}

/// As [`fill_symbols`], for a grid that has no letters, in three vectors of which two overlap.
#[inline(always)]
fn fill_digits(cells: &[u8; 81], text: &mut [u8; 81]) {
    for start in [0, 32, 49] {
        let values: [u8; 32] = cells[start..start + 32].try_into().expect("it has that length");
        for (symbol, value) in text[start..start + 32].iter_mut().zip(values) {
            *symbol = if value == 0 { b'.' } else { value.wrapping_add(b'0') };
        }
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
                // Plain loops, since an adapter that is not inlined would lose the instruction set.
                'records: for record in &mut rest {
                    let Some(solved) = Solved::of(record, solver) else { return Some(record) };
                    for template in &mut templates {
                        if template.adopts(solved) {
                            template.write(solved, text);
                            continue 'records;
                        }
                    }
                    return Some(record);
                }
                None
            },
        );
        let Some(record) = unusual else { break };
        let (start, row) = (text.len(), SolveRow::new(record, record.answer(solver), None));
        if templates.len() < MOST_TEMPLATES
            && let Some(solved) = Solved::of(record, solver)
        {
            let ends = out.add_measured(record, &row).into_iter().map(|(column, end)| (column, end - start));
            templates.insert(0, Template::new(solved, &out.text().expect("it had some")[start..], ends));
        } else {
            out.add(record, &row);
        }
    }
}
