//! A 9×9 puzzle on one line, and the fields beside it.

use std::borrow::Cow;

use super::line::{LineKind, classify};
use crate::read::layout::fault::Fault;
use crate::read::layout::hints::{Hints, SolutionUse};
use crate::read::layout::search::{
    Found, LineFields, field_name, fields, grids_in, holds_puzzle, is_separator, other_fields,
};
use crate::read::layout::sink::{LateColumn, Parsed, Sink};
use crate::read::layout::symbols::{Likeness, STRONG_LENGTH, count, is_clue, is_scientific, likeness};
use crate::read::layout::text::{Line, View, decode, offset_in, trim};
use crate::read::layout::value::{Reading, Value};
use crate::read::layout::vector::{Cells, after_line_end, line_end_or};

/// The most digits of an id, a seed or a time. More after a puzzle are what is left of a solution.
const LONGEST_NUMBER: usize = 20;

/// Which lines that are nothing like a puzzle are skipped, rather than malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notes {
    None,
    Headings,
    All,
}

#[derive(Clone, Debug)]
pub(crate) struct FreeText {
    pub notes: Notes,
    /// The fields, from 0, that the user named as the puzzle and as the solution.
    pub columns: [Option<usize>; 2],
    pub others: LineFields,
    /// Whether the first grid is titled as a solution, so that such grids are the records.
    pub(super) starts_with_solution: bool,
    /// Whether the first puzzle has its solution on the next line, and so the others should.
    pub(super) has_solution_lines: bool,
    pub(super) hints: Hints,
}

impl FreeText {
    pub fn new(notes: Notes, columns: [Option<usize>; 2], first: Option<Line>, hints: &Hints) -> Self {
        let mut text = Self {
            notes,
            columns,
            others: LineFields::default(),
            starts_with_solution: false,
            has_solution_lines: false,
            hints: hints.clone(),
        };
        let is_solution = |field: &[u8]| field.len() >= STRONG_LENGTH && holds_puzzle(field);
        let others =
            |line: Line| LineFields::of(line.text, &text.fields_of(line.text, 256), columns[1], is_solution);
        text.others = first.map(others).unwrap_or_default();
        text
    }

    pub(super) fn classify(&self, text: &[u8]) -> LineKind {
        let (mut kind, line) = (classify(text, self.notes == Notes::All), trim(text));
        match (&mut kind, self.columns[0]) {
            (LineKind::Record(found), Some(column)) => **found = at_column(line, column),
            (LineKind::Record(found), None)
                if self.others.solution.is_some()
                    && text.len() > found.field.len()
                    && found.reading.as_ref().is_ok_and(Value::is_full)
                    && self.stated(line, found).next().is_none() =>
            {
                found.reading = Err(Fault::new("a solution, with no puzzle beside it", line));
            }
            _ => {}
        }
        kind
    }

    /// The solutions, whole or damaged, that a line states beside its puzzle, each with its field.
    fn stated<'a>(&self, line: &'a [u8], found: &'a Found) -> impl Iterator<Item = (Reading, &'a [u8])> {
        let is_expected = self.others.solution.is_some();
        fields(line).filter_map(move |field| {
            let (start, mut grids) = (offset_in(line, field), grids_in(field).into_iter());
            if start < found.field.end && start + field.len() > found.field.start {
                let is_its_solution =
                    |grid: &Reading| *grid != found.reading && grid.as_ref().is_ok_and(Value::is_full);
                return Some((grids.find(is_its_solution)?, field));
            }
            let is_cut = || {
                let least = if is_expected { 9 } else { LONGEST_NUMBER + 1 };
                start > found.field.start && field.len() >= least && count(field, is_clue) == field.len()
            };
            let least = if is_expected && (field.len() > 70 || is_scientific(field)) {
                Likeness::Weak
            } else {
                Likeness::Strong
            };
            let damaged = || (likeness(field) >= least || is_cut()).then(|| Err(Fault::of_field(field)));
            Some((grids.next().or_else(damaged)?.map(Value::into_givens), field))
        })
    }

    pub(super) fn parse(&self, line: &[u8], found: &Found) -> Parsed {
        let mut parsed = Parsed::from(found.reading.clone());
        if !self.hints.wants_solutions() || line.len() == 81 {
            return parsed;
        }
        let mut stated = self.stated(line, found);
        let chosen = match self.columns[1] {
            Some(column) => fields(line)
                .nth(column)
                .map(|field| (at_column(field, 0).reading.map(Value::into_givens), field)),
            None => stated.next(),
        };
        let is_other = |(grid, field): &(Reading, &[u8])| {
            grid.as_ref().is_ok_and(Value::is_full)
                && chosen.as_ref().is_none_or(|(_, own)| own.as_ptr() != field.as_ptr())
        };
        parsed.late_columns.extend(
            stated.filter(is_other).take(8).map(|(_, field)| LateColumn::Unjudged(field_name(line, field))),
        );
        if let Some((solution, field)) = chosen {
            parsed.answer = (self.hints.solutions == SolutionUse::Answers).then(|| decode(field));
            parsed.solution = Some(solution);
        }
        parsed
    }

    /// Reads, from `at`, as many lines as hold a plain puzzle and little else. Returns where it stopped.
    #[inline]
    pub(crate) fn read_plain(&self, view: View, mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        let mut offset = 0;
        while at < end && self.columns == [None; 2] && !self.has_solution_lines {
            if let Some(next) = after_line_end(view.bytes, at + 81)
                && let Some(cells) = Cells::read(&view.bytes[at..])
            {
                sink.plain_line(cells, None, at..next);
                at = next;
                continue;
            }
            let line_end = line_end_or([b'\n'; 2], view.up_to(at + 512).bytes, at);
            let Some(Ok(line)) = line_end.map(|line_end| view.line_between(at, line_end)) else { break };
            let Some((puzzle, solution)) = self.among_plain_fields(line.text, &mut offset) else { break };
            sink.plain_line(puzzle, solution, at..line.next);
            at = line.next;
        }
        at
    }

    /// The puzzle of a line whose other fields are a solution after it, or too short to matter. It is
    /// sought first at `offset`, where the last one was.
    #[inline(always)]
    fn among_plain_fields(&self, line: &[u8], offset: &mut usize) -> Option<(Cells, Option<Cells>)> {
        let field_at = |start: usize| {
            let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
            let is_apart = is_edge(line.get(start.wrapping_sub(1))) && is_edge(line.get(start + 81));
            if is_apart { Cells::read(line.get(start..)?) } else { None }
        };
        if field_at(*offset).is_none() {
            *offset = (0..STRONG_LENGTH).find(|&start| field_at(start).is_some())?;
        }
        // A comment, or HoDoKu's line, does not start with a letter or a digit.
        let puzzle = field_at(*offset)
            .filter(|cells| cells.has_blank() && (*offset == 0 || line[0].is_ascii_alphanumeric()))?;
        let (end, is_wanted) = (*offset + 81, self.hints.wants_solutions());
        if line.len() - end < STRONG_LENGTH {
            let is_bare =
                !is_wanted || (self.others.solution.is_none() && line.len() - end <= LONGEST_NUMBER);
            return is_bare.then_some((puzzle, None));
        }
        let solution_at = |start| {
            field_at(start).filter(|cells| !cells.has_blank() && line.len() < start + 81 + STRONG_LENGTH)
        };
        let solution = (end + 1..end + if is_wanted { 9 } else { STRONG_LENGTH }).find_map(solution_at)?;
        (self.hints.solutions != SolutionUse::Answers).then_some((puzzle, is_wanted.then_some(solution)))
    }

    /// Whether a step is sure to end with this line.
    pub(crate) fn ends_step(&self, line: Line) -> bool {
        !self.has_solution_lines && matches!(self.classify(line.text), LineKind::Record(_))
    }

    /// The fields beside a one-line record's puzzle, at most `most` of them.
    pub(crate) fn fields_of<'a>(&self, raw: &'a [u8], most: usize) -> Vec<Cow<'a, [u8]>> {
        let line = View::whole(raw).line(0).ok().filter(|line| line.next == raw.len());
        match line.map(|line| (trim(line.text), self.classify(line.text))) {
            Some((line, LineKind::Record(found))) => other_fields(line, &found.field, most),
            _ => Vec::new(),
        }
    }
}

/// Reads the field at a position from 0, whatever the others hold.
fn at_column(line: &[u8], column: usize) -> Found {
    let Some(field) = fields(line).nth(column) else {
        return Found::new(Err(Fault::new(format!("no column {}", column + 1), line)), line, &line[..0]);
    };
    let grid = grids_in(field).into_iter().min_by_key(|grid| grid.as_ref().is_ok_and(Value::is_full));
    Found::new(grid.unwrap_or_else(|| Err(Fault::of_field(field))), line, field)
}
