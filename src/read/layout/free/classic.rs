//! Reading the 9×9 puzzles of a free text.

use std::borrow::Cow;

use super::block::{self, Member};
use super::line::{LineKind, classify, is_heading};
use crate::read::layout::fault::Fault;
use crate::read::layout::hints::{Hints, SolutionUse};
use crate::read::layout::names::words;
use crate::read::layout::search::{Found, fields, grids_in, holds_puzzle, is_separator, other_fields};
use crate::read::layout::sink::{LateColumn, Parsed, Sink};
use crate::read::layout::symbols::{Likeness, STRONG_LENGTH, count, is_clue, is_scientific, likeness};
use crate::read::layout::text::{Line, RECORD_LIMIT, Stop, View, decode, offset_in, trim};
use crate::read::layout::value::{self, Reading, Value};
use crate::read::layout::variants::refuse_in;
use crate::read::layout::vector::{Cells, after_line_end, line_end_or};

/// The most lines above a typed grid that are kept with it as its title.
const LEAD_LINES: usize = 64;
/// The most lines that are weighed together in dividing rows into grids.
const BLOCK_LINES: usize = 1000;
/// The most digits of an id, a seed or a time. More after a puzzle are what is left of a solution.
const LONGEST_NUMBER: usize = 20;

/// Which lines that are nothing like a puzzle are skipped, rather than malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notes {
    None,
    Headings,
    All,
}

/// What the title of a typed grid says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    /// `Solution`, or `Answer 3` if it has a number. The grid is also a record of its own.
    Solution { has_number: bool },
    /// `solution = [` or `answer: [` in a program.
    SolutionInCode,
    /// SadMan's `[State]`: how far the player has come.
    State,
}

impl Title {
    fn of(line: &[u8]) -> Option<Self> {
        let label = line.split(|&byte| byte == b'[').next()?.trim_ascii_end();
        let words = words(&decode(&label[..label.len().min(40)]));
        let is_solution = |word: &String| ["solution", "answer", "solved"].contains(&word.as_str());
        match label.last() {
            _ if trim(line).eq_ignore_ascii_case(b"[State]") => Some(Self::State),
            None if trim(line).eq_ignore_ascii_case(b"[Solution]") => {
                Some(Self::Solution { has_number: false })
            }
            Some(b':' | b'=') if label.len() < line.trim_ascii_end().len() => {
                words.iter().any(is_solution).then_some(Self::SolutionInCode)
            }
            _ => words
                .first()
                .is_some_and(is_solution)
                .then(|| Self::Solution { has_number: line.iter().any(u8::is_ascii_digit) }),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FreeText {
    pub(crate) notes: Notes,
    /// The fields, from 0, that the user named as the puzzle and as the solution.
    pub(crate) columns: [Option<usize>; 2],
    /// How many other fields the first record has, and which of those is a solution.
    pub(crate) other_fields: usize,
    pub(crate) solution_field: Option<usize>,
    /// Whether the first grid is titled as a solution, so that such grids are the records.
    starts_with_solution: bool,
    hints: Hints,
}

impl FreeText {
    /// `above` are the lines before the `first` record.
    pub(crate) fn new(
        notes: Notes,
        columns: [Option<usize>; 2],
        above: &[Line],
        first: Option<Line>,
        hints: &Hints,
    ) -> Self {
        let starts_with_solution =
            above.iter().any(|line| Title::of(line.text) == Some(Title::SolutionInCode));
        let mut text = Self {
            notes,
            columns,
            other_fields: 0,
            solution_field: None,
            starts_with_solution,
            hints: hints.clone(),
        };
        let fields = first.map_or_else(Vec::new, |first| text.fields_of(first.text, 256));
        text.other_fields = fields.len();
        text.solution_field =
            fields.iter().position(|text| text.len() >= STRONG_LENGTH && holds_puzzle(text));
        text
    }

    fn classify(&self, text: &[u8]) -> LineKind {
        let (mut kind, line) = (classify(text, self.notes == Notes::All), trim(text));
        match (&mut kind, self.columns[0]) {
            (LineKind::Record(found), Some(column)) => **found = at_column(line, column),
            (LineKind::Record(found), None)
                if self.solution_field.is_some() && text.len() > found.field.len() =>
            {
                if found.reading.as_ref().is_ok_and(Value::is_full)
                    && self.stated(line, found).next().is_none()
                {
                    found.reading = Err(Fault::new("a solution, with no puzzle beside it", line));
                }
            }
            _ => {}
        }
        kind
    }

    /// The solutions, whole or damaged, that a line states beside its puzzle, each with its field.
    fn stated<'a>(&self, line: &'a [u8], found: &'a Found) -> impl Iterator<Item = (Reading, &'a [u8])> {
        let is_expected = self.solution_field.is_some();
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

    fn parse(&self, line: &[u8], found: &Found) -> Parsed {
        let mut parsed = Parsed::from(found.reading.clone());
        if !self.hints.wants_solutions() || line.len() == found.field.len() {
            return parsed;
        }
        let name = |field: &[u8]| format!("field {}", 1 + fields(&line[..offset_in(line, field)]).count());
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
        parsed
            .late_columns
            .extend(stated.filter(is_other).take(8).map(|(_, field)| LateColumn::Unjudged(name(field))));
        if let Some((solution, field)) = chosen {
            parsed.answer = (self.hints.solutions == SolutionUse::Answers).then(|| decode(field));
            parsed.solution = Some(solution);
        }
        parsed
    }

    /// Reads one line's record, or one block's grids, and whatever stands above.
    pub(crate) fn step(&self, view: View, start: usize, sink: &mut impl Sink) -> Result<usize, Stop> {
        let (mut at, mut notes) = (start, Vec::<Line>::new());
        let skip = |notes: &[Line], sink: &mut dyn Sink| {
            notes.iter().for_each(|note| sink.skip(note.start..note.next))
        };
        for _ in 0..LEAD_LINES {
            let line = match view.line(at) {
                Err(stop) if at == start || stop == Stop::More => return Err(stop),
                Ok(line) if at - start < RECORD_LIMIT / 4 => line,
                _ => break,
            };
            let (kind, text) = (self.classify(line.text), trim(line.text));
            if matches!(kind, LineKind::Note | LineKind::Comment) {
                refuse_in(text, &self.hints)?;
            }
            at = line.next;
            let record = match kind {
                LineKind::Record(found) => self.parse(text, &found),
                LineKind::Note
                    if self.notes == Notes::All || (self.notes == Notes::Headings && is_heading(text)) =>
                {
                    notes.push(line);
                    continue;
                }
                LineKind::Note => Err(Fault::of_field(text)).into(),
                LineKind::Row(_) | LineKind::Doubtful(_) => {
                    let title =
                        notes.last().and_then(|note| Title::of(note.text)).or_else(|| Title::of(line.text));
                    let (block, goes_on) = self.gather(view, Member { line, kind })?;
                    let below = self.solution_below(view, block[block.len() - 1].line.next, goes_on)?;
                    skip(&notes, sink);
                    return Ok(self.read_block(block, goes_on, start, (title, below), sink));
                }
                LineKind::Blank | LineKind::Comment | LineKind::Rule => continue,
            };
            skip(&notes, sink);
            sink.record(record, line.start, line.start..at);
            return Ok(at);
        }
        skip(&notes, sink);
        Ok(at)
    }

    /// The block that starts with `first`, and whether it goes on past what is weighed at once.
    fn gather<'a>(&self, view: View<'a>, first: Member<'a>) -> Result<(Vec<Member<'a>>, bool), Stop> {
        let (start, mut at) = (first.line.start, first.line.next);
        let mut block = vec![first];
        while block.len() < BLOCK_LINES && at - start < RECORD_LIMIT / 4 {
            let line = match view.line(at) {
                Ok(line) => line,
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => return Ok((block, false)),
            };
            let kind = self.classify(line.text);
            match &kind {
                LineKind::Note | LineKind::Record(_) => return Ok((block, false)),
                LineKind::Row(row) if row.has_label && Title::of(line.text).is_some() => {
                    return Ok((block, false));
                }
                LineKind::Comment => refuse_in(line.text, &self.hints)?,
                _ => {}
            }
            let may_finish = matches!(kind, LineKind::Blank) && (9..40).contains(&block.len());
            block.push(Member { line, kind });
            if may_finish && block::is_finished(&block) {
                return Ok((block, false));
            }
            at = line.next;
        }
        Ok((block, true))
    }

    /// The grid that follows at `at` under a solution's title, and whether that title has a number.
    fn solution_below(
        &self,
        view: View,
        mut at: usize,
        goes_on: bool,
    ) -> Result<Option<(Reading, bool)>, Stop> {
        let mut title = None;
        for _ in (0..8).filter(|_| self.hints.wants_solutions() && !goes_on) {
            let line = match view.line(at) {
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => break,
                Ok(line) => line,
            };
            title = title.or_else(|| Title::of(line.text)).filter(|title| *title != Title::State);
            match (self.classify(line.text), title) {
                (kind @ (LineKind::Row(_) | LineKind::Doubtful(_)), Some(title)) => {
                    let (mut block, goes_on) = self.gather(view, Member { line, kind })?;
                    let grid = block::grids(&mut block, goes_on).into_iter().next();
                    return Ok(grid.map(|grid| (grid.reading, title == Title::Solution { has_number: true })));
                }
                (LineKind::Blank | LineKind::Rule, _) | (LineKind::Note | LineKind::Comment, Some(_)) => {
                    at = line.next
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// Hands a block's records to `sink`, and returns where the next step starts.
    fn read_block(
        &self,
        mut block: Vec<Member>,
        goes_on: bool,
        start: usize,
        (title, below): (Option<Title>, Option<(Reading, bool)>),
        sink: &mut impl Sink,
    ) -> usize {
        let doubtful = || block.iter().filter(|member| matches!(member.kind, LineKind::Doubtful(_)));
        let is_drawn =
            doubtful().count() >= 4 && block.iter().any(|member| matches!(member.kind, LineKind::Rule));
        let (mut raw_start, block_end) = (start, block[block.len() - 1].line.next);
        if self.notes != Notes::All
            && !block.iter().any(Member::is_solid)
            && !is_drawn
            && !block::is_square(&block)
        {
            // Among one-line puzzles, these are what is left of others.
            for Member { line, .. } in doubtful() {
                sink.record(Err(value::fault(line.text)).into(), line.start, line.start..line.next);
            }
            return block_end;
        }
        let mut grids = block::grids(&mut block, goes_on);
        if goes_on && grids.len() > 2 {
            grids.truncate(grids.len() - 2);
        }
        let skip = |members: &[Member], is_row_too: bool, sink: &mut dyn Sink| {
            let is_skipped =
                |member: &&Member| matches!(member.kind, LineKind::Note) || (is_row_too && member.is_solid());
            members
                .iter()
                .filter(is_skipped)
                .for_each(|member| sink.skip(member.line.start..member.line.next));
        };
        let is_aside = title == Some(Title::State)
            || (title == Some(Title::SolutionInCode) && !self.starts_with_solution);
        if grids.is_empty() || (is_aside && grids.len() == 1) {
            skip(&block, true, sink);
            return block_end;
        }
        let (mut next, last) = (0, grids.len() - 1);
        for (at, grid) in grids.into_iter().enumerate() {
            skip(&block[next..grid.members.start], false, sink);
            // The bottom of its frame, and an empty line, go with the grid.
            next = grid.members.end;
            next += usize::from(block.get(next).is_some_and(|member| matches!(member.kind, LineKind::Rule)));
            next += usize::from(block.get(next).is_some_and(|member| matches!(member.kind, LineKind::Blank)));
            // Under all the puzzles of a book, `Solution 1` is not the last one's.
            let is_its_own = |(solution, has_number): &&(Reading, bool)| match (solution, &grid.reading) {
                (Ok(solution), Ok(puzzle)) => {
                    !puzzle.is_full() && (!has_number || solution.lost_clues(puzzle) < 6)
                }
                _ => !has_number,
            };
            let below = below.as_ref().filter(|_| at == last).filter(is_its_own);
            let solution = grid.beside.or_else(|| Some(below?.0.clone().map(Value::into_givens)));
            let (position, raw_end) = (block[grid.members.start].line.start, block[next - 1].line.next);
            sink.record(Parsed { solution, ..grid.reading.into() }, position, raw_start..raw_end);
            raw_start = raw_end;
        }
        raw_start
    }

    /// Reads, from `at`, as many lines as hold a plain puzzle and little else. Returns where it stopped.
    #[inline]
    pub(crate) fn read_plain(&self, view: View, mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        let mut offset = 0;
        while at < end && self.columns == [None; 2] {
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
            let is_bare = !is_wanted || (self.solution_field.is_none() && line.len() - end <= LONGEST_NUMBER);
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
        matches!(self.classify(line.text), LineKind::Record(_))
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
