//! Cutting a text at record boundaries, and reading the records of a piece into a store.

use std::ops::Range;
use std::sync::Arc;

use memchr::memchr;

use super::found::Found;
use super::plan::{Format, TextPlan};
use super::skeleton::{Match, Skeleton};
use super::vector::{Cells, small_grid};
use super::view::{RECORD_LIMIT, Stop, View, count_lines};
use crate::read::fault::Fault;
use crate::read::options::SolutionUse;
use crate::read::roles::Parsed;
use crate::read::store::{Place, RecordStore};
use ninefold_core::engine::{Simd, prefetch};

/// How many skipped lines are named.
pub(crate) const LINES_NAMED: usize = 5;

/// How far ahead of a record to fetch. A processor does not read ahead across the small pages of a mapped
/// file, and waiting for memory is otherwise most of the time that a plain line takes.
const FETCH_AHEAD: usize = 6144;

/// Bytes that several chunks share: a buffer, or a mapped stretch of a file.
pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Whole records of one text, not yet parsed.
pub(crate) struct Piece {
    pub(crate) plan: Arc<TextPlan>,
    pub(crate) bytes: Bytes,
    /// The bytes that were in view when it was cut. Steps look ahead, so they may run past its end.
    pub(crate) seen: Range<usize>,
    /// Whether the text ends where `seen` does.
    pub(crate) complete: bool,
    /// Its records are those that start before this.
    pub(crate) length: usize,
    /// A last record that was too long, and that has no bytes here.
    pub(crate) fault: Option<Fault>,
}

/// What reading a piece found beside its records. Lines count from 0, the piece's first.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// The bytes and lines that were read.
    pub(crate) length: usize,
    pub(crate) lines: u32,
    pub(crate) skipped_lines: u64,
    /// The first few of them.
    pub(crate) first_skipped: Vec<u32>,
    /// A line that stops the run, and why.
    pub(crate) fatal: Option<(u32, String)>,
}

impl Piece {
    pub(crate) fn view(&self) -> View<'_> {
        View { bytes: &(*self.bytes).as_ref()[self.seen.clone()], complete: self.complete }
    }

    /// How many lines it takes, if `length` is a record boundary.
    pub(crate) fn count_lines(&self) -> u64 {
        count_lines(&self.view().bytes[..self.length]) + u64::from(self.fault.is_some())
    }

    pub(crate) fn read(&self, store: &mut RecordStore) -> Result<Findings, Stop> {
        let (view, plan) = (self.view(), &*self.plan);
        let mut filler =
            Filler { store, plan, bytes: view.bytes, line: 0, counted: 0, findings: Findings::default() };
        let mut at = 0;
        loop {
            if let Some(skeleton) = &plan.skeleton {
                at = filler.read_plain(skeleton, at..self.length);
            }
            if at >= self.length || filler.findings.fatal.is_some() {
                break;
            }
            let (found, next) = plan.step(view, at, true)?;
            found.into_iter().for_each(|found| filler.add(found));
            at = next;
        }
        let lines = filler.line_at(at);
        if let Some(fault) = &self.fault {
            filler.store.push(fault.clone().into(), Place { line: lines, raw: 0..0 });
        }
        Ok(Findings { length: at, lines: lines + u32::from(self.fault.is_some()), ..filler.findings })
    }
}

/// Fills a store, numbering lines as it goes.
struct Filler<'a> {
    store: &'a mut RecordStore,
    plan: &'a TextPlan,
    bytes: &'a [u8],
    /// The number of the line at `counted`.
    line: u32,
    counted: usize,
    findings: Findings,
}

impl Filler<'_> {
    fn line_at(&mut self, position: usize) -> u32 {
        if position > self.counted {
            self.line += count_lines(&self.bytes[self.counted..position]) as u32;
            self.counted = position;
        }
        self.line
    }

    fn push(&mut self, parsed: Parsed, position: usize, raw: Range<usize>) {
        let line = self.line_at(position);
        self.store.push(parsed, Place { line, raw: raw.start as u32..raw.end as u32 });
    }

    fn add(&mut self, found: Found) {
        match found {
            Found::Record {
                parsed: Parsed { puzzle: Err(fault), stops_run: true, .. }, position, ..
            } => {
                self.add(Found::Fatal(position, fault.to_string()));
            }
            Found::Record { mut parsed, position, raw } => {
                if self.plan.is_paired
                    && self.plan.roles.solutions == SolutionUse::Checked
                    && parsed.awaits_solution()
                {
                    parsed.lack_solution();
                }
                let roles = &self.plan.roles;
                if roles.solutions == SolutionUse::Answers
                    && roles.has_blanks == Some(true)
                    && parsed.is_solution()
                {
                    parsed =
                        Fault::new("a full grid with no puzzle; give each answer a column or a key", b"")
                            .into();
                }
                self.push(parsed, position, raw);
            }
            Found::Title(line) if self.plan.is_strict => {
                let fault = Fault::new(
                    "it is not a puzzle, and --strict skips no line",
                    self.bytes[line.clone()].trim_ascii(),
                );
                self.push(fault.into(), line.start, 0..0);
            }
            Found::Title(line) => {
                self.findings.skipped_lines += 1;
                if self.findings.first_skipped.len() < LINES_NAMED {
                    let line = self.line_at(line.start);
                    self.findings.first_skipped.push(line);
                }
            }
            Found::Fatal(position, cause) => {
                let line = self.line_at(position);
                self.findings.fatal.get_or_insert((line, cause));
            }
        }
    }

    /// Reads the records that start in `range` for as long as they have the skeleton. Returns where it stopped.
    fn read_plain(&mut self, skeleton: &Skeleton, range: Range<usize>) -> usize {
        let (start, end) = ((range.start, self.line_at(range.start)), range.end);
        let (plan, bytes, store) = (self.plan, self.bytes, &mut *self.store);
        let size = plan.roles.geometry.size();
        let keeps_solutions = plan.roles.solutions != SolutionUse::Ignored;
        // Beside other grids, one with no blank may be a solution.
        let needs_blank = plan.is_paired || plan.words.0 > 0 || plan.roles.names.len() > 1;
        let needs_full = plan.is_paired || plan.format == Format::Lines;
        let comma = usize::from(!plan.is_by_line());

        (self.counted, self.line) = if plan.roles.geometry.is_classic() {
            each_match(
                skeleton,
                bytes,
                (start, end, comma),
                #[inline(always)]
                move |found, place| {
                    let puzzle = Cells::read(&bytes[found.puzzle..])?;
                    if needs_blank && !puzzle.has_blank() {
                        return None;
                    }
                    let Some(solution) = found.solution else {
                        store.push_classic_at(puzzle.grid(), None, place);
                        return Some(());
                    };
                    let solution = Cells::read(&bytes[solution..])?;
                    if needs_full && solution.has_blank() {
                        return None;
                    }
                    store.push_classic_at(puzzle.grid(), keeps_solutions.then_some(solution.grid()), place);
                    Some(())
                },
            )
        } else {
            let (mut puzzle, mut solution, cells) = ([0; 81], [0; 81], size * size);
            each_match(
                skeleton,
                bytes,
                (start, end, comma),
                #[inline(always)]
                move |found, place| {
                    let has_blank = small_grid(&bytes[found.puzzle..][..cells], size as u8, &mut puzzle)?;
                    if needs_blank && !has_blank {
                        return None;
                    }
                    if let Some(start) = found.solution
                        && small_grid(&bytes[start..][..cells], size as u8, &mut solution)?
                    {
                        return None;
                    }
                    let is_kept = keeps_solutions && found.solution.is_some();
                    store.push_cells_at(&puzzle[..cells], is_kept.then_some(&solution[..cells]), place);
                    Some(())
                },
            )
        };
        self.counted
    }
}

/// Offers `take` each record from a position and line, until one lacks the skeleton, is not taken, or starts at
/// `end`. Returns that record's position and line. A record's text leaves out the `comma` after it, if that is 1.
#[inline(always)]
fn each_match(
    skeleton: &Skeleton,
    bytes: &[u8],
    (start, end, comma): ((usize, u32), usize, usize),
    mut take: impl FnMut(Match, Place) -> Option<()>,
) -> (usize, u32) {
    Simd::detect().enable(
        #[inline(always)]
        move || {
            let (mut at, mut line) = start;
            while at < end
                && let Some(found) = skeleton.read(bytes, at)
            {
                let (length, puzzle) = (found.next - at, found.puzzle - at);
                let solution = found.solution.map(|start| start - at);
                for _ in 0..1 + skeleton.repeats(bytes, found.next..end) {
                    let next = at + length;
                    if let Some(ahead) = bytes.get(next + FETCH_AHEAD..).and_then(<[u8]>::first_chunk::<192>)
                    {
                        prefetch(ahead);
                    }
                    let found =
                        Match { puzzle: at + puzzle, solution: solution.map(|start| at + start), next };
                    let place =
                        Place { line: line + skeleton.empty_lines, raw: at as u32..(next - comma) as u32 };
                    if take(found, place).is_none() {
                        return (at, line);
                    }
                    (at, line) = (next, line + skeleton.lines);
                }
            }
            (at, line)
        },
    )
}

impl TextPlan {
    /// The end of the line that reaches `position`, if a step is sure to end there too. `view` starts at a record
    /// boundary, or further back than any record is long.
    pub(crate) fn sure_boundary(&self, view: View, position: usize) -> Option<usize> {
        let end = view.line_reaching(position).filter(|_| self.is_by_line() && !self.is_paired)?.next;
        let has_quotes =
            matches!(self.format, Format::Table { .. }) && memchr(b'"', &view.bytes[..end]).is_some();
        (!has_quotes).then_some(end)
    }

    /// The first record boundary at or after `target`, or the last one in view. `view` starts at one.
    pub(crate) fn cut(&self, view: View, target: usize) -> Result<usize, Stop> {
        // No line that ends before this can be too long.
        let target = target.clamp(1, RECORD_LIMIT);
        if let Some(end) = self.sure_boundary(view, target) {
            return Ok(end);
        }
        let mut at = 0;
        while at < target {
            match self.step(view, at, false) {
                Ok((_, next)) => at = next,
                Err(stop) if at == 0 => return Err(stop),
                Err(_) => break,
            }
        }
        Ok(at)
    }

    /// Where a record probably starts, in bytes that start anywhere: on the next line, or past a solution there.
    pub(crate) fn guess_boundary(&self, view: View) -> Option<usize> {
        let next = view.line(0).ok()?.next;
        let is_solution =
            |found: &Found| matches!(found, Found::Record { parsed, .. } if parsed.is_solution());
        match self.is_paired.then(|| self.step_unpaired(view, next, true)) {
            Some(Ok((found, after))) if found.iter().any(is_solution) => Some(after),
            _ => Some(next),
        }
    }
}
