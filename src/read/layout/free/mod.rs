//! Free text: puzzles on lines of their own and typed grids, in any mix, with notes between them.

mod block;
pub(super) mod line;
mod row;

use std::borrow::Cow;

use self::block::Member;
use self::line::Found;
use self::row::Row;
use super::columns::Role;
use super::fault::Fault;
use super::field::{self, STRONG_LENGTH, Value, is_cell, is_rule};
use super::plain::{Cells, line_end_or};
use super::sink::Sink;
use super::text::{Line, RECORD_LIMIT, Stop, View, decode, is_comment, is_count, is_missing_value, trim};
use crate::grid::Grid;

/// The most lines above a typed grid that are kept with it as its title.
const LEAD_LINES: usize = 64;
/// The most lines that are weighed together in dividing rows into grids.
const BLOCK_LINES: usize = 1000;

/// What a line is, as far as can be told without its neighbours.
pub(super) enum Kind {
    Blank,
    Comment,
    Rule,
    Note,
    Row(Row),
    /// A damaged row of so many cells, or a title made of digits.
    Doubtful(usize),
    /// A whole record.
    Record(Box<Found>),
}

/// Which lines that are nothing like a puzzle are passed over, rather than malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notes {
    None,
    Headings,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Free {
    pub(super) notes: Notes,
    /// The field, from 0, that the user named as the puzzle.
    pub(super) column: Option<usize>,
    /// How many other fields the first record has.
    pub(super) other_fields: usize,
    /// Which of those is a solution.
    pub(super) solution_field: Option<usize>,
}

impl Free {
    pub(super) fn classify(&self, text: &[u8]) -> Kind {
        let kind = self.classify_by_content(text);
        match (&kind, self.column) {
            (Kind::Record(found), None) if self.is_lone_solution(text, found) => {
                let reading = Err(Fault::new("a solution, with no puzzle beside it", trim(text)));
                Kind::Record(Box::new(Found { reading, field: found.field.clone() }))
            }
            (Kind::Record(_), Some(column)) => Kind::Record(Box::new(line::at_column(trim(text), column))),
            _ => kind,
        }
    }

    /// Whether a line has lost its puzzle, among lines that state both a puzzle and its solution.
    fn is_lone_solution(&self, text: &[u8], found: &Found) -> bool {
        self.solution_field.is_some()
            && text.len() > found.field.len()
            && found.reading.as_ref().is_ok_and(Value::is_full)
            && line::solution(trim(text), &found.field).is_none()
    }

    fn classify_by_content(&self, text: &[u8]) -> Kind {
        let record = |found| Kind::Record(Box::new(found));
        let trimmed = trim(text);
        if is_comment(trimmed) {
            return numbered_puzzle(trimmed).map_or(Kind::Comment, record);
        }
        let whole = |reading| Found { reading, field: 0..trimmed.len() };
        let found = field::exact(trimmed).map(|value| whole(Ok(value))).or_else(|| line::find(trimmed));
        if let Some(found) = found.filter(|_| !self.is_frame(trimmed)) {
            return record(found);
        }
        let ascii = row::to_ascii(text);
        if let Some(row) = row::read(&ascii) {
            return Kind::Row(row);
        }
        if trimmed.iter().all(|byte| b",; \t".contains(byte)) {
            return Kind::Blank;
        }
        if is_rule(&ascii) {
            return Kind::Rule;
        }
        let spread =
            || field::bare(text).map(|value| whole(Ok(value))).or_else(|| line::find_spread(trimmed));
        if let Some(found) = (text.len() >= 81).then(spread).flatten().or_else(|| line::find_damaged(trimmed))
        {
            return record(found);
        }
        let cells = trimmed.iter().filter(|&&byte| is_cell(byte)).count();
        match row::doubtful_width(&ascii) {
            Some(width) if width <= 27 && (cells < 60 || ascii.contains(&b'|')) => Kind::Doubtful(width),
            Some(_) => record(whole(Err(field::fault(trimmed)))),
            None if cells >= 60 && cells * 3 >= trimmed.len() * 2 => {
                record(whole(Err(field::fault(trimmed))))
            }
            None => Kind::Note,
        }
    }

    /// Whether a line that could be read as an empty puzzle is the edge of a frame.
    fn is_frame(&self, line: &[u8]) -> bool {
        is_rule(line) && (self.notes == Notes::All || line.iter().any(|&byte| byte != line[0]))
    }

    fn passes_over(&self, note: &[u8]) -> bool {
        self.notes == Notes::All || (self.notes == Notes::Headings && is_heading(trim(note)))
    }

    /// Reads one line's record, or one block's grids, and whatever stands above.
    pub(super) fn step(&self, view: View, start: usize, sink: &mut impl Sink) -> Result<usize, Stop> {
        let (mut at, mut notes) = (start, Vec::new());
        for _ in 0..LEAD_LINES {
            let line = match view.line(at) {
                Err(stop) if at == start || stop == Stop::More => return Err(stop),
                Ok(line) if at - start < RECORD_LIMIT / 4 => line,
                _ => break,
            };
            let reading = match self.classify(line.text) {
                Kind::Record(found) => Some(found.reading),
                Kind::Note if !self.passes_over(line.text) => Some(Err(Fault::of_field(trim(line.text)))),
                kind @ (Kind::Row(_) | Kind::Doubtful(_)) => {
                    let (block, goes_on) = self.gather(view, Member { line, kind })?;
                    notes.into_iter().for_each(|note| sink.note(note));
                    return Ok(self.read_block(block, goes_on, start, sink));
                }
                Kind::Note => {
                    notes.push(at);
                    None
                }
                Kind::Blank | Kind::Comment | Kind::Rule => None,
            };
            at = line.next;
            if let Some(reading) = reading {
                notes.into_iter().for_each(|note| sink.note(note));
                sink.record(reading, line.start, line.start..at);
                return Ok(at);
            }
        }
        notes.into_iter().for_each(|note| sink.note(note));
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
            let may_finish = matches!(kind, Kind::Blank) && (9..40).contains(&block.len());
            if matches!(kind, Kind::Note | Kind::Record(_)) {
                return Ok((block, false));
            }
            block.push(Member { line, kind });
            if may_finish && block::is_finished(&block) {
                return Ok((block, false));
            }
            at = line.next;
        }
        Ok((block, true))
    }

    /// Hands a block's records to `sink`, and returns where the next step starts.
    fn read_block(&self, mut block: Vec<Member>, goes_on: bool, start: usize, sink: &mut impl Sink) -> usize {
        let block_end = block[block.len() - 1].line.next;
        let is_drawn = |member: &Member| matches!(member.kind, Kind::Rule);
        let has_rows = block.iter().filter(|member| matches!(member.kind, Kind::Doubtful(_))).count() >= 4;
        let is_grid = block.iter().any(Member::is_solid) || (has_rows && block.iter().any(is_drawn));
        if self.notes != Notes::All && !is_grid && !block::is_square(&block) {
            // Among one-line puzzles, these are the stumps of others.
            for Member { line, .. } in block.iter().filter(|member| matches!(member.kind, Kind::Doubtful(_)))
            {
                sink.record(Err(field::fault(line.text)), line.start, line.start..line.next);
            }
            return block_end;
        }
        let mut grids = block::grids(&mut block, goes_on);
        if goes_on && grids.len() > 2 {
            grids.truncate(grids.len() - 2);
        }
        let (mut raw_start, mut next) = (start, 0);
        let pass_over = |members: &[Member], sink: &mut dyn FnMut(usize)| {
            members
                .iter()
                .filter(|member| matches!(member.kind, Kind::Note))
                .for_each(|m| sink(m.line.start));
        };
        if grids.is_empty() {
            pass_over(&block, &mut |note| sink.note(note));
            return block_end;
        }
        for grid in grids {
            pass_over(&block[next..grid.members.start], &mut |note| sink.note(note));
            // The bottom of its frame, and an empty line, go with the grid.
            next = grid.members.end;
            next += usize::from(block.get(next).is_some_and(|member| matches!(member.kind, Kind::Rule)));
            next += usize::from(block.get(next).is_some_and(|member| matches!(member.kind, Kind::Blank)));
            let raw_end = block[next - 1].line.next;
            sink.record(grid.reading, block[grid.members.start].line.start, raw_start..raw_end);
            raw_start = raw_end;
        }
        raw_start
    }

    /// Reads, from `at`, as many lines as hold a plain puzzle and little else. Returns where it stopped.
    #[inline]
    pub(super) fn read_plain(&self, view: View, mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        let mut offset = 0;
        while at < end && self.column.is_none() {
            let length = match view.bytes.get(at + 81..at + 83) {
                Some([b'\n', _]) => 82,
                Some(b"\r\n") => 83,
                _ => 0,
            };
            if length != 0
                && let Some(cells) = Cells::read(&view.bytes[at..])
            {
                sink.plain_line(cells, at..at + length);
                at += length;
                continue;
            }
            let line_end = line_end_or(b'\n', view.up_to(at + 512).bytes, at);
            let Some(Ok(line)) = line_end.map(|line_end| view.line_between(at, line_end)) else { break };
            let Some(cells) = among_plain_fields(line.text, &mut offset) else { break };
            sink.plain_line(cells, at..line.next);
            at = line.next;
        }
        at
    }

    /// Whether a step is sure to end with this line.
    pub(super) fn ends_step(&self, line: Line) -> bool {
        matches!(self.classify(line.text), Kind::Record(_))
    }

    fn found<'a>(&self, raw: &'a [u8]) -> Option<(&'a [u8], Box<Found>)> {
        let line = View::whole(raw).line(0).ok().filter(|line| line.next == raw.len())?;
        if let Kind::Record(found) = self.classify(line.text) { Some((trim(line.text), found)) } else { None }
    }

    pub(super) fn solution(&self, raw: &[u8]) -> Option<Result<Grid, Fault>> {
        let is_expected = self.solution_field.is_some();
        if raw.len() <= 81 + STRONG_LENGTH && !is_expected {
            return None;
        }
        match self.found(raw) {
            Some((line, found)) => line::solution(line, &found.field)
                .or_else(|| line::cut_solution(&line[found.field.end..]).filter(|_| is_expected).map(Err)),
            None => solution_beside(raw).map(Ok),
        }
    }

    /// The fields beside a one-line record's puzzle, at most `most` of them.
    pub(super) fn fields<'a>(&self, raw: &'a [u8], most: usize) -> Vec<Cow<'a, str>> {
        self.found(raw).map_or_else(Vec::new, |(line, found)| line::other_fields(line, &found.field, most))
    }
}

/// The solution drawn to the right of a typed grid.
fn solution_beside(raw: &[u8]) -> Option<Grid> {
    let lines = raw.split(|byte| matches!(byte, b'\n' | b'\r'));
    let cells: Vec<u8> = lines.filter_map(|line| row::read(&row::to_ascii(line))?.beside).flatten().collect();
    Grid::from_values(cells.try_into().ok()?)
}

/// The puzzle of a line whose other fields are a solution after it, or too short to matter. It is
/// sought first at `offset`, where the last one was.
#[inline(always)]
fn among_plain_fields(line: &[u8], offset: &mut usize) -> Option<Cells> {
    let field_at = |start: usize| {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| line::is_separator(byte));
        let is_apart = is_edge(line.get(start.wrapping_sub(1))) && is_edge(line.get(start + 81));
        if is_apart { Cells::read(line.get(start..)?) } else { None }
    };
    if field_at(*offset).is_none() {
        *offset = (0..STRONG_LENGTH).find(|&start| field_at(start).is_some())?;
    }
    let (cells, end) = (field_at(*offset)?, *offset + 81);
    let is_last = |end: usize| line.len() - end < STRONG_LENGTH;
    let is_solution = |start| field_at(start).is_some_and(|cells| !cells.has_blank()) && is_last(start + 81);
    let is_alone = is_last(end) || (end + 1..end + STRONG_LENGTH).any(is_solution);
    let is_no_comment = *offset == 0 || line[0].is_ascii_alphanumeric();
    (is_alone && is_no_comment && cells.has_blank()).then_some(cells)
}

/// The puzzle, whole or damaged, of a line such as `#12 53..7…`, where `#` is a number sign and starts no comment.
fn numbered_puzzle(line: &[u8]) -> Option<Found> {
    let number = line.strip_prefix(b"#")?.split(|&byte| line::is_separator(byte)).next()?;
    is_count(number).then(|| line::find(line).or_else(|| line::find_damaged(line)))?
}

/// Whether a trimmed line reads as a heading or a remark, and not as what is left of a record.
pub(super) fn is_heading(line: &[u8]) -> bool {
    let first_word = line.split(|byte| b" :,;\t".contains(byte)).next().unwrap_or_default();
    let is_text = !line.iter().any(|byte| byte.is_ascii_control() && *byte != b'\t');
    let opens_as_one = match *line {
        [b'A'..=b'Z' | b'[' | b'<' | 0xc3.., ..] => true,
        [first, second, ..] if first == second && b"=-*_~%;".contains(&first) => true,
        [b'0'..=b'9', ..] => line.split(|&byte| byte == b' ').count() >= 3,
        _ => Role::of(&decode(first_word)) < Role::Unknown && line.last().is_some_and(u8::is_ascii_digit),
    };
    let is_label =
        first_word.iter().all(u8::is_ascii_alphabetic) && line[first_word.len()..].starts_with(b": ");
    let has_words = line.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count() >= 2;
    is_text
        && has_words
        && (opens_as_one || is_label || line.ends_with(b":"))
        && !is_missing_value(first_word)
        && !line.split(|&byte| line::is_separator(byte)).any(|word| word.len() >= 7 && field::is_stump(word))
}
