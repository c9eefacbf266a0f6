//! Rows, written fast: on easy puzzles, formatting rivals solving.
//!
//! Rows with the same status differ only in their grids and numbers. So one is written in the ordinary way, in
//! whichever format and columns, and the others are copies of it with those filled in:
//!
//! ```text
//! {"line":1207,"puzzle":"53..7…","status":"unique","solutions":1,"solution":"534678…","detail":null}
//!         ────           ──────                                              ───────                  holes
//! ```

use std::mem::take;

use super::row::{SolveField, SolveRow};
use crate::ops::columns::Key;
use crate::ops::job::{Findings, Job};
use crate::read::{Record, Records};
use crate::write::Repeats;
use ninefold_core::any_rules::{AnyPuzzle, AnySolver, BatchSlot};
use ninefold_core::engine::{Simd, Status};
use ninefold_core::geometry::{Answer, count_clues, fill_symbols};
use ninefold_core::grid::Grid;

/// How many templates are kept. Rows of other kinds are written in the ordinary way.
const MOST_TEMPLATES: usize = 8;

/// The most rows that are filled in together in columns: few enough to stay in the cache.
const LONGEST_RUN: usize = 256;

/// What all the rows of a template share: the status, the number of solutions and the number of cells.
type Kind = (Status, u64, usize);

/// The columns that differ between the rows of a template.
const GRIDS: [Key<SolveField>; 3] =
    [Key::Puzzle, Key::Own(SolveField::Solution), Key::Own(SolveField::OtherSolution)];
const NUMBERS: [Key<SolveField>; 3] = [Key::Line, Key::Own(SolveField::Clues), Key::Own(SolveField::Guesses)];

/// A number in a template. The rows that it serves have as many digits.
#[derive(Clone, Copy)]
struct Number {
    end: usize,
    /// What the template has there, with 0 for the last digit.
    tens: u64,
}

struct Template {
    kind: Kind,
    /// The row, and room after it for a copy of a fixed length to read.
    text: Vec<u8>,
    length: usize,
    /// Where each of [`GRIDS`] ends, if it is written.
    grids: [Option<usize>; 3],
    numbers: [Option<Number>; 3],
}

/// A puzzle with no pencil marks, and its answer.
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
        Some(Self { line: record.line(), puzzle, answer })
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        (self.answer.status(), self.answer.solutions(), self.puzzle.len())
    }

    /// In the order of [`GRIDS`].
    #[inline(always)]
    fn grids(self) -> [Option<&'a [u8]>; 3] {
        [Some(self.puzzle), self.answer.solution(), self.answer.other_solution()]
    }

    /// By its position in [`NUMBERS`].
    #[inline(always)]
    fn number(self, at: usize) -> u64 {
        match at {
            0 => self.line,
            1 => count_clues(self.puzzle) as u64,
            _ => self.answer.guesses(),
        }
    }
}

impl Template {
    /// `text` is the row of `solved`, and `ends` says where each of its values ends, after any closing quote.
    fn new(solved: Solved, text: &[u8], ends: impl Iterator<Item = (Key<SolveField>, usize)>) -> Self {
        let (mut grids, mut numbers) = ([None; 3], [None; 3]);
        for (column, end) in ends {
            if let Some(at) = NUMBERS.iter().position(|&known| known == column) {
                numbers[at] = Some(Number { end, tens: solved.number(at) / 10 * 10 });
            } else if let Some(at) = GRIDS.iter().position(|&known| known == column)
                && solved.grids()[at].is_some()
            {
                grids[at] = Some(end - usize::from(text[end - 1] == b'"'));
            }
        }
        Self { kind: solved.kind(), text: [text, &[0; 256]].concat(), length: text.len(), grids, numbers }
    }

    /// Appends rows from `rest` while they fit, and returns the others.
    #[inline(always)]
    fn write_run<'a, I>(
        &mut self,
        mut rest: I,
        grids: &'a [Grid],
        solver: &'a AnySolver,
        out: &mut Vec<u8>,
    ) -> I
    where
        I: Iterator<Item = Record<'a>> + Clone,
    {
        // In locals, their fields can stay in registers.
        let (mut own, mut text) = (Self { text: take(&mut self.text), ..*self }, take(out));
        let mut ahead = rest.clone();
        while let Some(record) = ahead.next() {
            // The same steps are compiled apart for classic grids, whose length is then known.
            let is_written = if let Ok(slot @ BatchSlot::Grid(index)) = record.slot() {
                solver.fetch_ahead(index);
                let (puzzle, answer) = (grids[index as usize].values(), solver.answer(slot));
                own.write(Solved { line: record.line(), puzzle, answer }, &mut text)
            } else if let Some(solved) = Solved::of(record, solver) {
                own.write(solved, &mut text)
            } else {
                false
            };
            if !is_written {
                break;
            }
            rest = ahead.clone();
        }
        (*self, *out) = (own, text);
        rest
    }

    /// Appends a row, unless it is of another kind or has a number of another length.
    #[inline(always)]
    fn write(&mut self, solved: Solved, out: &mut Vec<u8>) -> bool {
        if solved.kind() != self.kind {
            return false;
        }
        // Each column has a call of its own, so that nothing is chosen while the rows are written.
        let (Some(line), Some(clues), Some(guesses)) =
            (self.last_digit(solved, 0), self.last_digit(solved, 1), self.last_digit(solved, 2))
        else {
            return false;
        };
        let start = out.len();
        // A copy of a fixed length takes a few moves, where any other takes a call.
        match self.length {
            ..=96 => out.extend_from_slice(&self.text[..96]),
            97..=192 => out.extend_from_slice(&self.text[..192]),
            193..=256 => out.extend_from_slice(&self.text[..256]),
            length => out.extend_from_slice(&self.text[..length]),
        }
        out.truncate(start + self.length);
        let (row, [puzzle, solution, other]) = (&mut out[start..], solved.grids());
        fill_grid(row, self.grids[0], puzzle);
        fill_grid(row, self.grids[1], solution);
        fill_grid(row, self.grids[2], other);
        for (number, digit) in self.numbers.iter().zip([line, clues, guesses]) {
            if let Some(number) = number {
                row[number.end - 1] = b'0' + digit;
            }
        }
        true
    }

    /// Takes on the other digits of a row's number, if it has room for them. Line numbers rise by one, so it
    /// mostly has them already.
    #[inline(always)]
    fn last_digit(&mut self, solved: Solved, at: usize) -> Option<u8> {
        let Some(own) = &mut self.numbers[at] else { return Some(0) };
        let number = solved.number(at);
        if number.wrapping_sub(own.tens) >= 10 {
            own.replace(number, &mut self.text)?;
        }
        Some((number - own.tens) as u8)
    }
}

impl Number {
    #[inline(never)]
    fn replace(&mut self, number: u64, text: &mut [u8]) -> Option<()> {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number).as_bytes();
        if digits.len() != self.tens.checked_ilog10().unwrap_or(0) as usize + 1 {
            return None;
        }
        text[self.end - digits.len()..self.end].copy_from_slice(digits);
        self.tens = number / 10 * 10;
        Some(())
    }
}

#[inline(always)]
fn fill_grid(row: &mut [u8], end: Option<usize>, cells: Option<&[u8]>) {
    let (Some(end), Some(cells)) = (end, cells) else { return };
    let text = &mut row[end - cells.len()..end];
    if cells.len() != 81 {
        return fill_symbols(cells, text);
    }
    // A 9×9 grid has no letters. It is three vectors, of which two overlap.
    for start in [0, 32, 49] {
        let values: [u8; 32] = cells[start..start + 32].try_into().expect("it has that length");
        for (symbol, value) in text[start..start + 32].iter_mut().zip(values) {
            *symbol = value.wrapping_add(b'0') - 2 * u8::from(value == 0);
        }
    }
}

/// Adds a row for each record, whose answers the solver has.
pub(super) fn add_rows<J>(records: &Records, solver: &AnySolver, simd: Simd, out: &mut dyn Findings<J>)
where
    J: for<'a> Job<Field = SolveField, Finding<'a> = SolveRow<'a>>,
{
    if out.text().is_some() {
        return add_lines(records, solver, simd, out);
    }
    let (mut rest, mut run) = (records.iter().peekable(), Vec::with_capacity(LONGEST_RUN));
    while let Some(record) = rest.next() {
        out.add(record, &SolveRow::new(record, record.answer(solver), None));
        let Some(first) = Solved::of(record, solver) else { continue };
        if !out.has_columns() || first.answer.solution().is_none() {
            continue;
        }
        run.clear();
        while run.len() < LONGEST_RUN
            && let Some(next) = rest.peek().and_then(|&next| Solved::of(next, solver))
            && next.kind() == first.kind()
        {
            run.push(next);
            rest.next();
        }
        if !run.is_empty() {
            fill_columns(out.repeat(run.len()), &run);
        }
    }
}

/// Gives the copies of a row the grids and numbers of a `run`.
fn fill_columns(columns: Vec<(Key<SolveField>, Repeats)>, run: &[Solved]) {
    for (key, copies) in columns {
        let position = |keys: [Key<SolveField>; 3]| keys.iter().position(|&known| known == key);
        match (copies, position(GRIDS), position(NUMBERS)) {
            (Repeats::Texts(texts), Some(at), _) => {
                for (text, solved) in texts.chunks_exact_mut(run[0].puzzle.len()).zip(run) {
                    fill_grid(text, Some(text.len()), solved.grids()[at]);
                }
            }
            (Repeats::Integers(numbers), _, Some(at)) => {
                numbers.iter_mut().zip(run).for_each(|(number, solved)| *number = solved.number(at) as i64);
            }
            _ => {}
        }
    }
}

/// As [`add_rows`], for rows that are [text](Findings::text).
fn add_lines<J>(records: &Records, solver: &AnySolver, simd: Simd, out: &mut dyn Findings<J>)
where
    J: for<'a> Job<Field = SolveField, Finding<'a> = SolveRow<'a>>,
{
    let (mut templates, mut rest) = (Vec::<Template>::new(), records.iter());
    while let Some(text) = out.text() {
        // Growing by steps would leave the allocator with as much again in freed blocks.
        text.reserve(templates.first().map_or(0, |template| (template.length + 12) * rest.len() + 256));
        simd.enable(
            #[inline(always)]
            || loop {
                let left = rest.len();
                for template in &mut templates {
                    rest = template.write_run(rest.clone(), records.batch().grids(), solver, text);
                }
                if rest.len() == left {
                    break;
                }
            },
        );
        let Some(record) = rest.next() else { break };
        let (start, row) = (text.len(), SolveRow::new(record, record.answer(solver), None));
        // The row of a puzzle with no solution has a detail of its own.
        if templates.len() < MOST_TEMPLATES
            && let Some(solved) = Solved::of(record, solver)
            && solved.answer.solution().is_some()
        {
            let ends = out.add_measured(record, &row).into_iter().map(|(column, end)| (column, end - start));
            templates.insert(0, Template::new(solved, &out.text().expect("it had some")[start..], ends));
        } else {
            out.add(record, &row);
        }
    }
}
