//! Stepping through free text, and gathering its typed grids with their titles.

use super::block::{self, Member};
use super::fields::{FreeText, Notes};
use super::line::{LineKind, is_heading};
use crate::read::layout::fault::Fault;
use crate::read::layout::names::words;
use crate::read::layout::sink::{Parsed, Sink};
use crate::read::layout::text::{Line, RECORD_LIMIT, Stop, View, decode, trim};
use crate::read::layout::value::{self, FEW_CLUES, Reading, Value};
use crate::read::layout::variants::refuse_in;

/// The most lines above a typed grid that are kept with it as its title.
const LEAD_LINES: usize = 64;
/// The most lines that are weighed together in dividing rows into grids.
const BLOCK_LINES: usize = 1000;

/// What the title of a typed grid says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    /// `Solution`, or `Answer 3` if it has a number. The grid is also a record of its own.
    Solution { number: Option<u64> },
    /// `solution = [` or `answer: [` in a program.
    SolutionInCode,
    /// SadMan's `[State]` or `[PencilMarks]`: how far the player has come.
    State,
}

impl Title {
    fn of(line: &[u8]) -> Option<Self> {
        let label = line.split(|&byte| byte == b'[').next()?.trim_ascii_end();
        let words = words(&decode(&label[..label.len().min(40)]));
        let is_solution = |word: &String| ["solution", "answer", "solved"].contains(&word.as_str());
        let is_section = |name: &[u8]| trim(line).eq_ignore_ascii_case(name);
        match label.last() {
            None if is_section(b"[State]") || is_section(b"[PencilMarks]") => Some(Self::State),
            None if is_section(b"[Solution]") => Some(Self::Solution { number: None }),
            Some(b':' | b'=') if label.len() < line.trim_ascii_end().len() => {
                words.iter().any(is_solution).then_some(Self::SolutionInCode)
            }
            _ => words.first().is_some_and(is_solution).then(|| Self::Solution { number: number_in(line) }),
        }
    }
}

/// The first number in a title.
fn number_in(title: &[u8]) -> Option<u64> {
    decode(title.split(|byte| !byte.is_ascii_digit()).find(|digits| !digits.is_empty())?).parse().ok()
}

/// Whether a line is a solution's title, and if so, whether it has a number.
pub(super) fn solution_title(line: &[u8]) -> Option<bool> {
    if let Title::Solution { number } = Title::of(line)? { Some(number.is_some()) } else { None }
}

/// Whether the solution of this number may be the first of a book's, under its last puzzle with these titles.
fn may_be_anothers(number: u64, titles: &[Line]) -> bool {
    let mut own = titles.iter().filter_map(|title| number_in(title.text)).peekable();
    if own.peek().is_some() { own.all(|own| own != number) } else { number <= 1 }
}

impl FreeText {
    /// Notes where solutions stand, from the `first` one-line record and the lines `above` it.
    pub(crate) fn find_solutions(
        &mut self,
        view: View,
        above: &[Line],
        first: Option<Line>,
    ) -> Result<(), Stop> {
        self.starts_with_solution =
            above.iter().any(|line| Title::of(line.text) == Some(Title::SolutionInCode));
        if let Some(line) = first.filter(|_| self.hints.pairs_solutions() && self.others.solution.is_none())
            && let LineKind::Record(found) = self.classify(line.text)
            && let (Ok(puzzle), Some((below, is_titled))) =
                (&found.reading, self.solution_line(view, line.next)?)
        {
            self.has_solution_lines = !puzzle.is_full()
                && (is_titled || below.is_ok_and(|grid| grid.lost_clues(puzzle) < FEW_CLUES));
        }
        Ok(())
    }

    /// The grid on the first line from `at` that is not empty, if it is full or is titled as a solution.
    fn solution_line(&self, view: View, mut at: usize) -> Result<Option<(Reading, bool)>, Stop> {
        for _ in 0..3 {
            let Some(line) = view.line_if_any(at)? else { break };
            match (self.classify(line.text), Title::of(line.text).is_some()) {
                (LineKind::Blank, _) => at = line.next,
                (LineKind::Record(found), is_titled)
                    if is_titled || found.reading.as_ref().is_ok_and(Value::is_full) =>
                {
                    return Ok(Some((found.reading.map(Value::into_givens), is_titled)));
                }
                _ => break,
            }
        }
        Ok(None)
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
                LineKind::Record(found)
                    if self.has_solution_lines
                        && found.reading.as_ref().is_ok_and(|grid| !grid.is_full()) =>
                {
                    let (record, below) = (self.parse(text, &found), self.solution_line(view, at)?);
                    Parsed { solution: record.solution.or(below.map(|(grid, _)| grid)), ..record }
                }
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
                    let below =
                        self.solution_below(view, block[block.len() - 1].line.next, goes_on, &notes)?;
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
            let Some(line) = view.line_if_any(at)? else { return Ok((block, false)) };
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

    /// The grid that follows at `at` under a solution's title, and whether it may be another puzzle's than
    /// the one with these `titles`.
    fn solution_below(
        &self,
        view: View,
        mut at: usize,
        goes_on: bool,
        titles: &[Line],
    ) -> Result<Option<(Reading, bool)>, Stop> {
        let mut title = None;
        for _ in (0..8).filter(|_| self.hints.pairs_solutions() && !goes_on) {
            let Some(line) = view.line_if_any(at)? else { break };
            title = title.or_else(|| Title::of(line.text)).filter(|title| *title != Title::State);
            match (self.classify(line.text), title) {
                (kind @ (LineKind::Row(_) | LineKind::Doubtful(_)), Some(title)) => {
                    let (mut block, goes_on) = self.gather(view, Member { line, kind })?;
                    let grid = block::grids(&mut block, goes_on).into_iter().next();
                    let is_doubtful =
                        matches!(title, Title::Solution { number: Some(n) } if may_be_anothers(n, titles));
                    return Ok(grid.map(|grid| (grid.reading, is_doubtful)));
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
            let is_skipped = |member: &&Member| {
                matches!(member.kind, LineKind::Note)
                    || (is_row_too && (member.is_solid() || matches!(member.kind, LineKind::Doubtful(_))))
            };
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
            let rules =
                block[next..].iter().take_while(|member| matches!(member.kind, LineKind::Rule)).count();
            // The next step must not start in the empty rows between two grids of a sheet.
            next += if goes_on && at == last { rules } else { rules.min(1) };
            next += usize::from(block.get(next).is_some_and(|member| matches!(member.kind, LineKind::Blank)));
            // Under all the puzzles of a book, `Solution 1` is not the last one's.
            let is_its_own = |(solution, is_doubtful): &&(Reading, bool)| match (solution, &grid.reading) {
                (Ok(solution), Ok(puzzle)) => {
                    !puzzle.is_full() && (!is_doubtful || solution.lost_clues(puzzle) < FEW_CLUES)
                }
                _ => !is_doubtful,
            };
            let below = below.as_ref().filter(|_| at == last).filter(is_its_own);
            let solution = grid.beside.or_else(|| Some(below?.0.clone().map(Value::into_givens)));
            let (position, raw_end) = (block[grid.members.start].line.start, block[next - 1].line.next);
            sink.record(Parsed { solution, ..grid.reading.into() }, position, raw_start..raw_end);
            raw_start = raw_end;
        }
        raw_start
    }
}
