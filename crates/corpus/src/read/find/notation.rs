//! The size and alphabet of an input's grids, and the puzzles that its cells make.

use std::ops::Range;

use super::cell::{Cell, Stretch, flaw_of};
use super::line::has_word;
use super::markup::Plain;
use super::programs::{candidates, whole_position};
use super::scan::{Context, scan};
use crate::read::fault::Fault;
use crate::read::printable::decode;
use ninefold_core::geometry::{SIZES, symbol};
use ninefold_core::grid::{Grid, Marks};

/// A puzzle or a solution, as its record states it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// In reading order, with 0 for a blank.
    Cells(Vec<u8>),
    Marks(Box<Marks>),
}

pub type Reading = Result<Value, Fault>;

impl Value {
    /// Its cells, without any pencil marks.
    pub fn givens(&self) -> Vec<u8> {
        match self {
            Self::Cells(cells) => cells.clone(),
            Self::Marks(marks) => marks.givens().values().to_vec(),
        }
    }
}

/// A grid in a text, whole or damaged.
#[derive(Clone, Debug)]
pub(crate) struct TextGrid {
    pub(crate) span: Range<usize>,
    pub(crate) reading: Reading,
    /// Whether it has no blank, and so is a solution and no puzzle.
    pub(crate) is_full: bool,
    /// Whether it has most of a grid's cells. Fewer may be any numbers.
    pub(crate) is_long: bool,
}

impl TextGrid {
    /// Whether it has neither a clue nor any damage.
    pub(crate) fn is_empty(&self) -> bool {
        matches!(&self.reading, Ok(Value::Cells(cells)) if cells.iter().all(|&cell| cell == 0))
    }

    /// Whether it has only 0 and 1, as a mask of a puzzle's clues does.
    pub(crate) fn is_mask(&self) -> bool {
        matches!(&self.reading, Ok(Value::Cells(cells)) if cells.iter().all(|&cell| cell <= 1))
    }

    /// Whether it has all the clues of an `earlier` grid.
    pub(crate) fn fills_in(&self, earlier: &Self) -> bool {
        let (Ok(own), Ok(earlier)) = (&self.reading, &earlier.reading) else { return false };
        own.givens().into_iter().zip(earlier.givens()).all(|(own, clue)| clue == 0 || own == clue)
    }

    /// Its cells, without any pencil marks.
    pub(crate) fn cells(self) -> Result<Vec<u8>, Fault> {
        self.reading.map(|grid| grid.givens())
    }
}

/// How an input writes its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub size: usize,
    /// Whether the digits start at 0, as in hexadecimal.
    pub(crate) starts_at_zero: bool,
}

impl Notation {
    pub const CLASSIC: Self = Self { size: 9, starts_at_zero: false };

    /// Decides from some texts. Unless the `size` is given, it is 9 if any grid is 9×9, and else the one whose
    /// grids have the most cells. It is an error if 0 could be a digit or a blank.
    pub fn of(texts: &[&[u8]], size: Option<usize>) -> Result<Self, String> {
        let is_classic = |text: &&[u8]| quick_cells(text, 9).is_some() || whole_position(text).is_some();
        if size.is_none() && texts.iter().any(is_classic) {
            return Ok(Self::CLASSIC);
        }
        let size = size.unwrap_or_else(|| commonest_size(texts));
        if size <= 9 {
            return Ok(Self { size, starts_at_zero: false });
        }
        let grids: Vec<_> =
            texts.iter().flat_map(|text| scan(&Plain::new(text), size, Context::Field)).collect();
        let has_last_digit = |grid: &Stretch| grid.cells.contains(&Cell::Number(size as u8));
        let is_zero_a_digit = |grid: &Stretch| {
            let zeros = grid.cells.iter().filter(|&&cell| cell == Cell::Number(0)).count();
            let has_blank = grid.cells.iter().any(|cell| matches!(cell, Cell::Blank(_)));
            grid.flaw.is_none() && zeros > 0 && (has_blank || (zeros == size && !has_last_digit(grid)))
        };
        let starts_at_zero = grids.iter().any(is_zero_a_digit);
        if starts_at_zero && grids.iter().any(has_last_digit) {
            let last = char::from(symbol(size as u8));
            return Err(format!(
                "its {size}×{size} grids have 0, {last} and blanks, so 0 may be a digit or a blank; write the digits 1 to {last}"
            ));
        }
        Ok(Self { size, starts_at_zero })
    }

    /// The fewest cells that are taken for a damaged grid, and not for some other number.
    pub(crate) fn shortest_grid(self) -> usize {
        let quarters = if self.size < 9 { 3 } else { 2 };
        (self.size * self.size * quarters).div_ceil(4)
    }

    /// Reads a text that should hold one grid.
    pub fn read(self, text: &[u8]) -> Reading {
        let mut grids = self.grids(text, Context::Field);
        match grids.pop() {
            Some(grid) if grids.is_empty() => grid.reading,
            Some(_) => Err(Fault::new("it holds several grids", b"")),
            None => Err(self.fault_of(text)),
        }
    }

    /// The grids in a text, in order.
    pub(crate) fn grids(self, text: &[u8], context: Context) -> Vec<TextGrid> {
        if let Some(cells) = quick_cells(text, self.size) {
            let is_full = !cells.contains(&0);
            return vec![TextGrid {
                span: 0..text.len(),
                reading: Ok(Value::Cells(cells)),
                is_full,
                is_long: true,
            }];
        }
        let spelled = if self.size == 9 && context == Context::Field { whole_position(text) } else { None };
        let mut found =
            spelled.map_or_else(|| scan(&Plain::new(text), self.size, context), |grid| vec![grid]);
        found.retain(|grid| context != Context::Field || grid.cells.len() > 2 * self.size);
        let is_filled =
            |cell: &Cell| matches!(cell, Cell::Number(number) if *number > 0 || self.starts_at_zero);
        let read = |grid: Stretch| {
            let is_full = grid.cells.iter().all(is_filled);

            TextGrid {
                reading: self.value_of(&grid, &text[grid.span.clone()]),
                is_full,
                is_long: grid.cells.len() >= self.shortest_grid(),
                span: grid.span,
            }
        };
        found.into_iter().map(read).collect()
    }

    /// Why a text in which no grid was found is none.
    pub(crate) fn fault_of(self, text: &[u8]) -> Fault {
        let text = text.trim_ascii();
        let cause = match text {
            [] => "the field is empty".into(),
            _ if is_spreadsheet_error(text) => format!("a spreadsheet left the error {} here", decode(text)),
            _ if is_scientific(text) => {
                format!(
                    "a spreadsheet turned the cells into the number {}; import the column as text",
                    decode(text)
                )
            }
            _ if has_word(text) && ![9, self.size].contains(&commonest_size(&[text])) => {
                "its puzzle has another size than the first ones; pass --size any".into()
            }
            _ => flaw_of(text, self.size),
        };
        Fault::new(cause, text)
    }

    fn value_of(self, grid: &Stretch, text: &[u8]) -> Reading {
        let size = self.size;
        if let Some(flaw) = &grid.flaw {
            // The text of one word says more than its cells do.
            let is_word = text.iter().all(u8::is_ascii_alphanumeric);
            return Err(if is_word { self.fault_of(text) } else { Fault::new(flaw, text) });
        }
        if grid.cells.iter().any(|cell| matches!(cell, Cell::Marks(_))) {
            let cells = std::array::from_fn(|at| candidates(grid.cells[at]));
            return Ok(Value::Marks(Box::new(Marks::new(cells))));
        }
        // A question mark among other blanks is what a failed conversion leaves of a character.
        let has_other_blank = |cell: &Cell| !cell.is_filled() && *cell != Cell::Blank(b'?');
        let is_mixed = !self.starts_at_zero && grid.cells.iter().any(has_other_blank);
        let has_marked_blank = size > 9 && grid.cells.iter().any(|cell| matches!(cell, Cell::Blank(_)));
        let mut cells = Vec::with_capacity(grid.cells.len());
        for (at, &cell) in grid.cells.iter().enumerate() {
            let shown = match cell {
                Cell::Number(0) if has_marked_blank && !self.starts_at_zero => '0',
                Cell::Number(number) if usize::from(number) + usize::from(self.starts_at_zero) > size => {
                    char::from(symbol(number))
                }
                Cell::Blank(b'?') if is_mixed => '?',
                _ => {
                    cells.push(if let Cell::Number(number) = cell {
                        number + u8::from(self.starts_at_zero)
                    } else {
                        0
                    });
                    continue;
                }
            };
            let cause =
                format!("{shown:?} at r{}c{} is neither a digit nor a blank", at / size + 1, at % size + 1);
            return Err(Fault::new(cause, text));
        }
        Ok(Value::Cells(cells))
    }
}

/// Whether a text is what a spreadsheet leaves of a formula that failed, such as `#N/A` or `#DIV/0!`.
pub(crate) fn is_spreadsheet_error(text: &[u8]) -> bool {
    text == b"#N/A"
        || (matches!(text, [b'#', b'A'..=b'Z', .., b'!' | b'?']) && !text.iter().any(u8::is_ascii_lowercase))
}

/// Whether a text is what a spreadsheet makes of 81 digits, such as `6.00031E+79`.
pub(crate) fn is_scientific(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', .., b'E' | b'e', b'+', b'6'..=b'8', b'0'..=b'9'] if text.len() < 30)
}

/// Reads the commonest fields, with no search: a character for each cell, or a digit for each between commas.
fn quick_cells(text: &[u8], size: usize) -> Option<Vec<u8>> {
    if let (9, Ok(symbols)) = (size, <&[u8; 81]>::try_from(text)) {
        // Spaces are blanks only if nothing else is, and not if they stand between the cells.
        let has_spaces = text.windows(2).any(|two| two == b"  ")
            && text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
        let symbols = symbols.map(|symbol| if has_spaces && symbol == b' ' { b'.' } else { symbol });
        let is_ornament = symbols[0] != b'.' && !text.iter().any(u8::is_ascii_digit);
        return Grid::from_ascii(&symbols).filter(|_| !is_ornament).map(|grid| grid.values().to_vec());
    }
    let is_cell =
        |byte: &u8| matches!(byte, b'.' | b'0'..=b'9') && usize::from(byte.saturating_sub(b'0')) <= size;
    if size < 9 && text.len() == size * size && text.iter().all(is_cell) {
        return Some(text.iter().map(|byte| byte.saturating_sub(b'0')).collect());
    }
    let (mut cells, mut last) = (Vec::with_capacity(size * size), b' ');
    for &byte in text {
        match byte {
            b'0'..=b'9' if size <= 9 && usize::from(byte - b'0') <= size && !last.is_ascii_digit() => {
                cells.push(byte - b'0')
            }
            b',' if last != b',' => {}
            b']' if cells.len().is_multiple_of(size) => {}
            b'[' | b' ' => {}
            _ => return None,
        }
        last = byte;
    }
    (cells.len() == size * size).then_some(cells)
}

fn commonest_size(texts: &[&[u8]]) -> usize {
    let marks = |plain: &Plain| plain.text.iter().filter(|byte| !b" #\n".contains(byte)).count();
    let texts = texts.iter().filter(|text| text.len() >= 16).map(|text| Plain::new(text));
    let texts: Vec<(usize, Plain)> = texts.map(|plain| (marks(&plain), plain)).collect();
    let found = |size: usize| {
        let long_enough = texts.iter().filter(move |(marks, _)| *marks >= size * size / 2);
        long_enough.flat_map(move |(_, plain)| scan(plain, size, Context::Field))
    };
    let mut damaged = 0;
    for grid in found(9) {
        if grid.flaw.is_none() && grid.cells.iter().any(|cell| cell.is_filled()) {
            return 9;
        }
        damaged += grid.cells.len().min(81);
    }
    let weight = |size: usize| {
        let is_within = |cell: &Cell| !matches!(*cell, Cell::Number(number) if usize::from(number) > size);
        found(size).filter(|grid| grid.flaw.is_none() && grid.cells.iter().all(is_within)).count()
            * size
            * size
    };
    // Of equals, the last is taken, which is the smallest.
    let (size, cells) =
        SIZES.rev().map(|size| (size, weight(size))).max_by_key(|&(_, cells)| cells).unwrap_or_default();
    if cells * 2 > damaged { size } else { 9 }
}
