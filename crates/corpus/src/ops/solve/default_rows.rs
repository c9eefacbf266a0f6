//! The default rows of CSV and JSON Lines, written fast: on easy puzzles, formatting rivals solving.
//!
//! A row with a solution has no free text, so it is assembled from pieces of fixed size, which compile
//! to a few vector moves with no capacity checks.

use crate::read::Record;
use crate::write::TableFormat;
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::{Outcome, Status};
use ninefold_core::geometry::write_cells as write_any_cells;
use ninefold_core::grid::Grid;

/// Room for a row from its line number on: that number, two grids and the words between.
const ROW_ROOM: usize = 288;

/// The buffer grows by at most this many bytes at a time, which stay in the first-level cache.
const BLOCK: usize = 8 << 10;

/// Makes room for `rows` rows at once. Growing by steps leaves the allocator with as much again in freed blocks.
pub(super) fn reserve(out: &mut Vec<u8>, file: &[u8], rows: usize) {
    out.reserve(rows * (file.len() + ROW_ROOM));
}

/// Appends rows for as long as they are of the common kinds, and returns the first record that is not.
/// `file` is the start of each row, up to its line number.
#[inline(always)]
pub(super) fn write_common<'a>(
    format: TableFormat,
    out: &mut Vec<u8>,
    file: &[u8],
    records: &mut impl Iterator<Item = Record<'a>>,
    solver: &AnySolver,
    has_other_rules: bool,
) -> Option<Record<'a>> {
    if format == TableFormat::Jsonl {
        write_run::<true>(out, file, records, solver)
    } else if has_other_rules {
        write_run_of_others(out, file, records, solver)
    } else {
        write_run::<false>(out, file, records, solver)
    }
}

/// The rows of classic grids.
#[inline(always)]
fn write_run<'a, const IS_JSON: bool>(
    out: &mut Vec<u8>,
    file: &[u8],
    records: &mut impl Iterator<Item = Record<'a>>,
    solver: &AnySolver,
) -> Option<Record<'a>> {
    let (start, mut lines) = (out.len(), LineNumbers::default());
    let mut at = start;
    let uncommon = loop {
        let Some(record) = records.next() else { break None };
        let Some((puzzle, outcome)) = record.solved_grid(solver) else { break Some(record) };
        let room = at + file.len() + ROW_ROOM;
        if out.len() < room {
            out.resize(room + (at - start).min(BLOCK), 0);
        }
        let (head, row) = out[at..].split_at_mut(file.len());
        if !file.is_empty() {
            head.copy_from_slice(file);
        }
        let row = row.first_chunk_mut().expect("there is room");
        let Some(length) = write_row::<IS_JSON>(row, &mut lines, record.line(), puzzle, outcome) else {
            break Some(record);
        };
        at += file.len() + length;
    };
    out.truncate(at);
    uncommon
}

/// As [`write_run`], for CSV and puzzles with other rules.
#[inline(always)]
fn write_run_of_others<'a>(
    out: &mut Vec<u8>,
    file: &[u8],
    records: &mut impl Iterator<Item = Record<'a>>,
    solver: &AnySolver,
) -> Option<Record<'a>> {
    let (mut lines, mut number) = (LineNumbers::default(), [0; ROW_ROOM]);
    for record in records {
        let Ok((AnyPuzzle::Cells(_, puzzle), outcome)) = record.solved(solver) else {
            return Some(record);
        };
        let (Some((verdict, length)), Some(solution)) =
            (verdict(outcome.status(), outcome.solutions()), outcome.solution())
        else {
            return Some(record);
        };
        if !file.is_empty() {
            out.extend_from_slice(file);
        }
        let number_length = lines.write(&mut number, record.line());
        append_start(out, &number[..32], number_length);
        write_any_cells(puzzle, out);
        append_start(out, verdict, length);
        write_any_cells(solution, out);
        out.extend_from_slice(b",\n");
    }
    None
}

/// Appends the first `length` of `bytes`. Copying a fixed number and cutting is faster than copying that many.
#[inline(always)]
fn append_start(out: &mut Vec<u8>, bytes: &[u8], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

/// What stands between the puzzle and the solution in a common row of CSV, and its length.
#[inline(always)]
fn verdict(status: Status, solutions: u64) -> Option<(&'static [u8; 16], usize)> {
    match (status, solutions) {
        (Status::Unique, _) => Some((b",unique,1,......", 10)),
        (Status::Solved, _) => Some((b",solved,1,......", 10)),
        (Status::Multiple, 2) => Some((b",multiple,2,....", 12)),
        _ => None,
    }
}

/// Returns the row's length.
#[inline(always)]
fn write_row<const IS_JSON: bool>(
    row: &mut [u8; ROW_ROOM],
    lines: &mut LineNumbers,
    line: u64,
    puzzle: &Grid,
    outcome: &Outcome,
) -> Option<usize> {
    let solution = outcome.solution()?;
    let mut at = lines.write(row, line);
    if IS_JSON {
        at = put(row, at, br#""puzzle":""#);
    }
    at = put_cells(row, at, puzzle, |value| b'0' + value - if value == 0 { b'0' - b'.' } else { 0 });
    at = match (outcome.status(), outcome.solutions()) {
        (status, solutions) if !IS_JSON => {
            let (verdict, length) = verdict(status, solutions)?;
            put(row, at, verdict);
            at + length
        }
        (Status::Unique, _) => put(row, at, br#"","status":"unique","solutions":1,"solution":""#),
        (Status::Solved, _) => put(row, at, br#"","status":"solved","solutions":1,"solution":""#),
        (Status::Multiple, 2) => put(row, at, br#"","status":"multiple","solutions":2,"solution":""#),
        _ => return None,
    };
    at = put_cells(row, at, solution, |value| b'0' + value);
    Some(if IS_JSON { put(row, at, b"\",\"detail\":null}\n") } else { put(row, at, b",\n") })
}

/// Returns where the bytes end.
#[inline(always)]
fn put<const LENGTH: usize>(row: &mut [u8], at: usize, bytes: &[u8; LENGTH]) -> usize {
    row[at..][..LENGTH].copy_from_slice(bytes);
    at + LENGTH
}

#[inline(always)]
fn put_cells(row: &mut [u8], at: usize, grid: &Grid, to_ascii: impl Fn(u8) -> u8) -> usize {
    row[at..][..81].iter_mut().zip(*grid.values()).for_each(|(byte, value)| *byte = to_ascii(value));
    at + 81
}

/// Line numbers mostly rise by one, so all digits but the last are kept from row to row.
#[derive(Default)]
struct LineNumbers {
    tens: u64,
    digits: [u8; 32],
    length: usize,
}

impl LineNumbers {
    /// Writes the number and a comma, and returns their length.
    #[inline(always)]
    fn write(&mut self, row: &mut [u8; ROW_ROOM], line: u64) -> usize {
        if line / 10 != self.tens {
            self.tens = line / 10;
            let mut buffer = itoa::Buffer::new();
            let digits = if self.tens == 0 { "" } else { buffer.format(self.tens) };
            self.length = digits.len();
            self.digits[..self.length].copy_from_slice(digits.as_bytes());
        }
        // The remainder changes nothing, but lets the compiler drop the row's bounds checks.
        let length = self.length % 32;
        row[..32].copy_from_slice(&self.digits);
        row[length..][..2].copy_from_slice(&[b'0' + (line % 10) as u8, b',']);
        length + 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_numbers_are_right_across_every_carry_and_jump() {
        let (mut lines, mut row) = (LineNumbers::default(), [0; ROW_ROOM]);
        let carries = (1..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for line in (1..120).chain(carries).chain([u64::MAX, 7]) {
            let length = lines.write(&mut row, line);
            assert_eq!(row[..length], *format!("{line},").as_bytes());
        }
    }
}
