//! Finding all the grids of one size in a text, line by line.

use super::cell::{Cell, Stretch, wrong_count};
use super::line::{Runs, has_word};
use super::markup::{Plain, is_word_byte};
use super::run::{readings, span_of};
use super::stack::{EMPTY_LINE, RULE, Row, WIDEST, add_grids};

/// What a text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// A field, a line or an answer. A grid on one line may be wrapped.
    Field,
    /// A file, or its last part.
    File,
    /// A part of a file, which more follows.
    CutFile,
}

/// The grids in a text, whole or damaged, in order. Their spans are in the original text.
pub(super) fn scan(plain: &Plain, size: usize, context: Context) -> Vec<Stretch> {
    let mut scanner = Scanner { size, may_wrap: context == Context::Field, ..Scanner::default() };
    let mut start = 0;
    for line in plain.text.split(|&byte| byte == b'\n') {
        scanner.read(line, start, plain.original(start..start + line.len()));
        start += line.len() + 1;
    }
    let Scanner { rows, mut grids, .. } = scanner;
    add_grids(rows, size, context == Context::CutFile, &mut grids);
    grids.sort_by_key(|grid| grid.span.start);
    for grid in &mut grids {
        grid.span = plain.origin(grid.span.clone());
    }
    grids
}

#[derive(Default)]
struct Scanner {
    size: usize,
    may_wrap: bool,
    grids: Vec<Stretch>,
    /// The rows since the last text, and what has come since the last of them.
    rows: Vec<Row>,
    gap: u8,
    has_text: bool,
    /// The number in the line above, if that ends with a colon.
    number: Option<u8>,
    /// Whether the line above ends with the last of the grids, which is too short.
    is_wrapped: bool,
}

impl Scanner {
    fn read(&mut self, line: &[u8], start: usize, original: &[u8]) {
        let size = self.size;
        let mut runs = Runs::new(line, size);
        if std::mem::take(&mut self.is_wrapped) && self.continue_grid(&runs, start) {
            return;
        }
        let mut finds = runs.finds(line, size);
        let before_row = finds.rows.first().map_or(line, |row| &line[..row.span.start]);
        let number = last_number(before_row).or(self.number.take());
        self.number =
            number.filter(|_| before_row.len() == line.len() && line.trim_ascii_end().ends_with(b":"));

        // Two rows on a line belong to two grids. More are all of one.
        let count = finds.rows.len();
        let mut row = finds.rows.into_iter().reduce(|mut left, right| {
            left.cells.extend(right.cells);
            Stretch::new(left.span.start..right.span.end, left.cells)
        });
        if let Some(rows) = row.take_if(|_| count > 2) {
            finds
                .grids
                .push(Stretch { flaw: (count != size).then(|| wrong_count(count * size, size)), ..rows });
        }
        finds.grids.retain(|grid| !is_ornament(grid, line));
        finds.grids.sort_by_key(|grid| grid.span.start);

        let shifted = |own: Stretch| Stretch { span: start + own.span.start..start + own.span.end, ..own };
        if let Some(last) = finds.grids.last() {
            let ends_line = !line[last.span.end..].iter().any(is_word_byte);
            self.is_wrapped = self.may_wrap && ends_line && last.cells.len() < size * size;
            self.grids.extend(finds.grids.into_iter().map(shifted));
            self.has_text = true;
        } else if let Some(row) =
            row.or_else(|| Some(Stretch { span: 0..line.len(), ..damaged_row(original, size)? }))
        {
            self.add_row(Row {
                stretch: shifted(row),
                gap: self.gap,
                label: finds.label,
                number,
                in_prose: runs.has_prose,
            });
        } else if line.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'#') {
            self.has_text = true;
        } else if line.iter().any(|byte| b"-=|*_".contains(byte)) {
            self.gap = self.gap.max(RULE);
        } else {
            self.gap = (self.gap / EMPTY_LINE * EMPTY_LINE + EMPTY_LINE).min(WIDEST - EMPTY_LINE);
        }
    }

    fn add_row(&mut self, mut row: Row) {
        if let Some(above) = self.rows.last() {
            if above.number.is_some_and(|number| row.number == Some(number + 1)) {
                row.gap = 0;
            } else if self.has_text {
                add_grids(std::mem::take(&mut self.rows), self.size, false, &mut self.grids);
            } else if row.stretch.flaw.is_some() || above.stretch.flaw.is_some() {
                row.gap = row.gap.max(RULE);
            } else if row.in_prose != above.in_prose {
                row.gap = if row.gap >= EMPTY_LINE { WIDEST } else { RULE };
            }
        }
        (self.gap, self.has_text) = (0, false);
        self.rows.push(row);
    }

    /// Adds a line of cells alone to the last grid, if it completes that or is long too.
    fn continue_grid(&mut self, runs: &Runs, start: usize) -> bool {
        let (size, grid) = (self.size, self.grids.last_mut().expect("it was wrapped"));
        let ([words], false) = (&runs.runs[..], runs.has_prose) else { return false };
        let Some(cells) = readings(words, size).into_iter().flatten().next() else { return false };
        let total = grid.cells.len() + cells.len();
        self.is_wrapped = total < size * size && cells.len() > 2 * size;
        if !self.is_wrapped && total != size * size {
            return false;
        }
        grid.cells.extend(cells);
        grid.span.end = start + span_of(words).end;
        grid.flaw = self.is_wrapped.then(|| wrong_count(total, size));
        true
    }
}

/// Whether some cells are only a line of dashes or stars. An empty grid has dots or zeros, or is a list.
fn is_ornament(grid: &Stretch, line: &[u8]) -> bool {
    let is_empty_grid = line.contains(&b']')
        || grid.cells.iter().all(|cell| matches!(cell, Cell::Blank(b'.') | Cell::Number(0)));
    !grid.cells.iter().any(|cell| cell.is_filled()) && (grid.flaw.is_some() || !is_empty_grid)
}

/// The last number in a text, if it could be that of a row.
fn last_number(text: &[u8]) -> Option<u8> {
    let digits = text.rsplit(|byte| !byte.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    str::from_utf8(digits).ok()?.parse().ok().filter(|&number| number < 100)
}

/// A line that has about as many characters or words as a row has cells, a digit among them, and no prose.
fn damaged_row(line: &[u8], size: usize) -> Option<Stretch> {
    if line.len() > 12 * size || has_word(line) || !line.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let line = String::from_utf8_lossy(line);
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || ",;|│[]".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let symbols: Vec<char> = words.concat().chars().collect();
    let count = if words.len() > size / 2 && size > 9 { words.len() } else { symbols.len() };
    if count.abs_diff(size) > 1 + size / 9 {
        return None;
    }
    let cell = |symbol: &char| Cell::of_symbol(u8::try_from(*symbol).ok()?, size);
    let flaw = match symbols.iter().find(|symbol| cell(symbol).is_none()) {
        Some(symbol) => format!("{symbol:?}, which is neither a digit nor a blank"),
        None if count == size => "cells that are not evenly spaced".into(),
        None => format!("{count} cells, expected {size}"),
    };
    let cells = symbols.iter().map(|symbol| cell(symbol).unwrap_or(Cell::Blank(b'.')));
    Some(Stretch::new(0..0, cells.collect()).with_flaw(flaw))
}
