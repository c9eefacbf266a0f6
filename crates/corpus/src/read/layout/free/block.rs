//! Typed rows, gathered into grids.
//!
//! A *block* is a stretch of rows, rules and empty lines. It is split at its widest gaps first, then
//! at narrower ones, until the pieces have nine rows. Pieces that cannot be made up to exactly nine
//! are malformed, so a grid that has lost a row never borrows one from the next.

use std::ops::Range;

use super::line::LineKind;
use super::row::Row;
use crate::read::layout::fault::{Fault, FaultCause};
use crate::read::layout::symbols::is_fragment;
use crate::read::layout::text::{Line, trim};
use crate::read::layout::value::{Reading, Value};
use ninefold_core::grid::{DigitSet, Grid, Marks};

/// A line of a block.
pub(super) struct Member<'a> {
    pub(super) line: Line<'a>,
    pub(super) kind: LineKind,
}

/// A grid, whole or damaged.
pub(super) struct Typed {
    pub(super) reading: Reading,
    /// The solution drawn to its right.
    pub(super) beside: Option<Reading>,
    /// From its first row to its last, as positions in the block.
    pub(super) members: Range<usize>,
}

/// How firmly two rows are separated. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    titles: usize,
    empty_lines: usize,
    rules: usize,
}

/// A row, whole or damaged: its position in the block, and the gap above it.
#[derive(Clone, Copy)]
struct Slot {
    member: usize,
    gap: Gap,
}

impl Member<'_> {
    fn row(&self) -> Option<&Row> {
        if let LineKind::Row(row) = &self.kind { Some(row) } else { None }
    }

    /// Whether it is a row beyond doubt.
    pub(super) fn is_solid(&self) -> bool {
        self.row().is_some_and(|row| !row.may_be_rule())
    }

    fn is_doubtful(&self) -> bool {
        matches!(self.kind, LineKind::Doubtful(_))
    }

    /// Whether it is the first cells of a row: by their dots, or because the input ends in the middle of it.
    fn starts_a_row(&self) -> bool {
        let Line { start, text, next } = self.line;
        matches!(self.kind, LineKind::Doubtful(..9))
            && (next == start + text.len() || is_fragment(trim(text)))
    }
}

/// Whether a block is one plain grid, which nothing after it could change.
pub(super) fn is_finished(block: &[Member]) -> bool {
    let is_plain = |member: &Member| member.is_solid() || (member.row().is_none() && !member.is_doubtful());
    let rows = slots(block);
    let gaps = || rows.iter().skip(1).map(|slot| slot.gap.empty_lines).filter(|&lines| lines > 0);
    rows.len() == 9 && block.iter().all(is_plain) && gaps().min() == gaps().max()
}

/// The grids of a block. If it `goes_on` past these members, the last grids may be cut short.
/// Members that turn out to be rules or titles are changed to say so.
pub(super) fn grids(block: &mut [Member], goes_on: bool) -> Vec<Typed> {
    settle_headings(block, goes_on);
    settle_rules(block, goes_on);
    if block.iter().any(Member::is_solid) || block.iter().filter(|member| member.is_doubtful()).count() < 4 {
        settle_titles(block, goes_on);
    }
    let mut found = Vec::new();
    divide(block, &slots(block), goes_on, &mut found);
    found
}

/// Where every grid would have ten rows, and the first of each only heads its columns, makes those rules.
fn settle_headings(block: &mut [Member], goes_on: bool) {
    let rows = || (0..block.len()).filter(|&at| block[at].row().is_some());
    let is_heading = |at: usize| {
        let is_over_rule = block.get(at + 1).is_some_and(|below| matches!(below.kind, LineKind::Rule));
        let is_empty = |row: &Row| row.may_be_rule() && row.blank == Some(b' ') && is_over_rule;
        block[at].row().is_some_and(|row| row.counts_up() || row.counts_from_zero() || is_empty(row))
    };
    let count = rows().count();
    let is_whole = !block.iter().any(Member::is_doubtful) && (count.is_multiple_of(10) || goes_on);
    if is_whole && count >= 10 && rows().step_by(10).all(is_heading) {
        let headings: Vec<usize> = rows().step_by(10).collect();
        headings.into_iter().for_each(|at| block[at].kind = LineKind::Rule);
    }
}

/// Decides whether each line such as `---------` is an empty row or a rule.
fn settle_rules(block: &mut [Member], goes_on: bool) {
    let solid = block.iter().filter(|member| member.is_solid());
    let mut blanks: Vec<_> = solid.filter_map(|member| member.row()?.blank).collect();
    blanks.dedup();
    let is_empty_grid =
        !block.iter().any(Member::is_solid) && block.iter().filter_map(Member::row).count() == 9;
    for member in block.iter_mut().filter(|member| !member.is_solid() && !is_empty_grid) {
        if member.row().and_then(|row| row.blank).is_some_and(|blank| !blanks.contains(&blank)) {
            member.kind = LineKind::Rule;
        }
    }
    // The grid's blanks are drawn like its rules, so only position can tell them apart.
    let end = block.as_ptr_range().end;
    for run in block.split_mut(|member| member.row().is_none()) {
        let (length, solid) = (run.len(), run.iter().filter(|member| member.is_solid()).count());
        let goes_on = goes_on && run.as_ptr_range().end == end;
        // Empty rows may stand above and below each grid, or between its bands.
        let gaps =
            [(0, 1), (1, 0), (0, 2), (2, 0), (0, 3), (1, 1)].into_iter().filter_map(|(above, below)| {
                let period = above + 9 + below;
                let is_whole = goes_on || length % period == 0 || length % period >= above + 9;
                let is_gap = move |at: &usize| !(above..above + 9).contains(&(at % period));
                is_whole.then(|| (0..length).filter(is_gap).collect())
            });
        let bands =
            [(11, vec![3, 7]), (13, vec![0, 4, 8, 12])].into_iter().filter(|(rows, _)| *rows == length);
        let unfilled = || (0..length).filter(|&at| !run[at].is_solid()).collect();
        let all = (solid > 0 && solid % 9 == 0 && length % 9 != 0 && !goes_on).then(unfilled);
        let mut choices = bands.map(|(_, rules)| rules).chain(gaps).chain(all);
        let rules = choices
            .find(|rules: &Vec<usize>| !rules.is_empty() && rules.iter().all(|&at| !run[at].is_solid()));
        rules.into_iter().flatten().for_each(|at| run[at].kind = LineKind::Rule);
    }
}

/// Decides whether each line such as `2020-01-15` is a title or a damaged row: it is a title if the
/// grids around it are whole without it.
fn settle_titles(block: &mut [Member], goes_on: bool) {
    let (mut at, mut rows_above) = (0, 0);
    while at < block.len() {
        let doubtful = block[at..].iter().take_while(|member| member.is_doubtful()).count();
        if doubtful == 0 {
            if is_column_heading(&block[at..]) {
                block[at].kind = LineKind::Rule;
            }
            rows_above = if block[at].row().is_some() { rows_above + 1 } else { 0 };
            at += 1;
            continue;
        }
        let below = &block[at + doubtful..];
        let is_title = || match rows_below(below) {
            0 => !block[at + doubtful - 1].starts_a_row(),
            // Rows with no end in view cannot be counted, but grids cut in the wrong place break the rules.
            rows if goes_on && rows == below.len() && rows >= 18 => {
                clashing(&below[..rows - (9 - doubtful)]) <= clashing(&below[9 - doubtful..])
            }
            rows => rows.is_multiple_of(9),
        };
        if doubtful <= 2 && rows_above % 9 == 0 && is_title() {
            block[at..at + doubtful].iter_mut().for_each(|member| member.kind = LineKind::Note);
        } else {
            rows_above += doubtful;
        }
        at += doubtful;
    }
}

/// How many of the grids that some unbroken rows make have givens that clash.
fn clashing(rows: &[Member]) -> usize {
    let grids = rows.chunks_exact(9).filter_map(|rows| value(rows.iter().filter_map(Member::row)).ok());
    grids.filter(|grid| matches!(grid, Value::Grid(grid) if grid.clash().is_some())).count()
}

fn is_column_heading(block: &[Member]) -> bool {
    let is_heading = block[0].row().is_some_and(|row| row.counts_up() && !row.has_label);
    is_heading
        && block.iter().filter_map(Member::row).skip(1).take(2).filter(|row| row.has_label).count() == 2
}

/// How many rows come before the next doubtful line, or the next gap that could end a grid.
fn rows_below(block: &[Member]) -> usize {
    let mut rows = 0;
    for member in block {
        match member.kind {
            LineKind::Row(_) => rows += 1,
            LineKind::Doubtful(_) => break,
            _ if rows >= 9 => break,
            _ => {}
        }
    }
    rows
}

fn slots(block: &[Member]) -> Vec<Slot> {
    let (mut slots, mut gap, mut empty_lines) = (Vec::with_capacity(9), Gap::default(), 0);
    for (member, Member { kind, .. }) in block.iter().enumerate() {
        empty_lines = if matches!(kind, LineKind::Blank) { empty_lines + 1 } else { 0 };
        gap.empty_lines = gap.empty_lines.max(empty_lines);
        match kind {
            LineKind::Row(_) | LineKind::Doubtful(_) => {
                slots.push(Slot { member, gap: std::mem::take(&mut gap) })
            }
            LineKind::Rule => gap.rules += 1,
            LineKind::Note | LineKind::Comment => gap.titles = 1,
            LineKind::Blank | LineKind::Record(_) => {}
        }
    }
    slots
}

fn divide(block: &[Member], rows: &[Slot], goes_on: bool, found: &mut Vec<Typed>) {
    let widest = rows.iter().skip(1).map(|slot| slot.gap).max().unwrap_or_default();
    if rows.len() == 9 || is_other_size(block, rows) {
        return found.push(grid(block, rows));
    }
    if widest == Gap::default() {
        return divide_run(block, rows, goes_on, found);
    }
    let lengths: Vec<usize> = rows.chunk_by(|_, next| next.gap != widest).map(<[Slot]>::len).collect();
    // Where only bands are separated, one grid's last band touches the next grid's first.
    let is_banded = |piece: &[Slot]| (1..piece.len()).all(|at| (piece[at].gap == widest) == (at % 3 == 0));
    if lengths.contains(&6) && (goes_on || rows.len().is_multiple_of(9)) && rows.chunks(9).all(is_banded) {
        return found.extend(rows.chunks(9).map(|piece| grid(block, piece)));
    }
    let mut lengths = lengths.into_iter().peekable();
    let mut rest = rows;
    while let Some(first) = lengths.next() {
        // A band with a row too many still belongs with the other two.
        let fits = |length: usize, next: usize| length + next <= 9 || (length < 7 && next <= 4);
        let mut length = first;
        while let Some(next) = lengths.next_if(|&next| fits(length, next)) {
            length += next;
        }
        let (piece, after) = rest.split_at(length);
        if length == first {
            divide(block, piece, goes_on && after.is_empty(), found);
        } else {
            found.push(grid(block, piece));
        }
        rest = after;
    }
}

/// Divides rows that nothing separates. Unless they come to whole grids, none of them can be trusted.
fn divide_run(block: &[Member], rows: &[Slot], goes_on: bool, found: &mut Vec<Typed>) {
    if (1..14).contains(&rows.len()) {
        return found.push(grid(block, rows));
    }
    for piece in rows.chunks(9) {
        let mut typed = grid(block, piece);
        if !rows.len().is_multiple_of(9) && !goes_on {
            let cause = format!("part of {} unbroken rows, which do not divide into grids of 9", rows.len());
            typed.reading = Err(Fault::new(cause, trim(block[piece[0].member].line.text)));
        }
        found.push(typed);
    }
}

fn is_other_size(block: &[Member], rows: &[Slot]) -> bool {
    let is_as_wide =
        |slot: &Slot| matches!(block[slot.member].kind, LineKind::Doubtful(width) if width == rows.len());
    matches!(rows.len(), 4 | 6 | 12 | 16 | 25) && rows.iter().all(is_as_wide)
}

/// Whether a block is a typed grid of another size.
pub(super) fn is_square(block: &[Member]) -> bool {
    is_other_size(block, &slots(block))
}

fn grid(block: &[Member], rows: &[Slot]) -> Typed {
    let fault = |cause: FaultCause, slot: &Slot| Fault::new(cause, trim(block[slot.member].line.text));
    let damaged = rows.iter().zip(1..).find_map(|(slot, row)| match block[slot.member].kind {
        LineKind::Doubtful(9) => Some(fault(FaultCause::RowSymbol(row), slot)),
        LineKind::Doubtful(cells) => Some(fault(FaultCause::RowLength { row, cells }, slot)),
        _ => None,
    });
    let whole_rows = rows.iter().filter_map(|slot| block[slot.member].row());
    let reading = match (rows.len(), damaged) {
        (size, _) if is_other_size(block, rows) => Err(fault(FaultCause::of_count(size * size, 9), &rows[0])),
        (_, Some(fault)) => Err(fault),
        (9, None) => value(whole_rows.clone()).map_err(|cause| fault(cause.into(), &rows[0])),
        (1, None) => Err(fault(FaultCause::of_count(9, 9), &rows[0])),
        (found, None) => Err(fault(FaultCause::RowCount { found, expected: 9 }, &rows[0])),
    };
    let beside: Vec<u8> = whole_rows.filter_map(|row| row.beside).flatten().collect();
    let beside = beside.try_into().ok().and_then(Grid::from_values).map(|grid| Ok(Value::Grid(grid)));
    Typed { reading, beside, members: rows[0].member..rows[rows.len() - 1].member + 1 }
}

fn value<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Result<Value, &'static str> {
    let mut cells = [DigitSet::ALL; 81];
    for (cells, row) in cells.chunks_exact_mut(9).zip(rows.clone()) {
        cells.copy_from_slice(&row.cells);
    }
    let marks = Marks::new(cells);
    if rows.clone().any(|row| row.beside.is_some()) && rows.clone().any(|row| row.beside.is_none()) {
        return Err("only some rows have a second row beside them");
    }
    let blanks = || rows.clone().filter_map(|row| row.blank);
    if blanks().any(|blank| b" ?".contains(&blank)) && blanks().min() != blanks().max() {
        return Err("a row has gaps, in a grid that writes its blanks out");
    }
    match (rows.clone().any(|row| row.has_candidates), blanks().next().is_some()) {
        (true, true) => Err("a cell has several digits, in a grid that has blanks rather than candidates"),
        (true, false) => Ok(Value::Marks(marks)),
        (false, _) => Ok(Value::Grid(marks.givens())),
    }
}
