//! Grids that are not 9×9: their size, their alphabet and their cells.

use super::fault::{Fault, FaultCause};
use super::hints::{Hints, Refusal};
use super::symbols::{count, is_cell, is_rule, item_cells, words};
use super::text::decode;
use super::value::{Reading, Value, unwrap};
use ninefold_core::geometry::{SIZES, size_of_cells, symbol};

/// A cell as it is written: a digit, a letter from 10, or this. What 0 means depends on the file.
const BLANK: u8 = u8::MAX;

/// The longest text in which a grid is sought among other words.
const LONGEST_SEARCHED: usize = 16 << 10;

/// How a file writes its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub(super) size: usize,
    /// Whether the digits start at 0, as in hexadecimal.
    pub(super) starts_at_zero: bool,
}

fn number(token: &[u8]) -> Option<u8> {
    match *item_cells(token) {
        [one] if !one.is_ascii_digit() && (is_cell(one) || one == b'?') => Some(BLANK),
        [one] => char::from(one).to_digit(36).map(|digit| digit as u8),
        [tens @ b'0'..=b'2', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
        [first, second] if first == second && is_cell(first) && !first.is_ascii_digit() => Some(BLANK),
        _ => None,
    }
}

/// The cells of a text: one for each word if that makes `wanted`, and otherwise one for each character.
pub(super) fn numbers(text: &[u8], wanted: usize) -> Option<Vec<u8>> {
    let is_drawn =
        |line: &[u8]| is_rule(line) && line.windows(3).any(|three| b"---===".windows(3).any(|r| r == three));
    let lines = text.split(|byte| b"\r\n".contains(byte)).filter(|line| !is_drawn(line));
    let is_gap = |byte: &u8| b" \t,;|/[](){}".contains(byte);
    let tokens: Vec<&[u8]> = lines.flat_map(|line| line.split(is_gap)).filter(|t| !t.is_empty()).collect();
    let by_word: Option<Vec<u8>> = tokens.iter().map(|token| number(token)).collect();
    let characters = tokens.iter().flat_map(|token| token.chunks(1)).filter(|one| !b"\"'".contains(&one[0]));
    // A row of numbers that has lost one must not make up for it with the two digits of another.
    let is_by_word = |cells: &Vec<u8>| cells.len() * 4 >= wanted * 3;
    by_word.filter(is_by_word).or_else(|| characters.map(number).collect())
}

/// Whether every cell is a blank or a digit of this size.
pub(super) fn is_within(cells: &[u8], size: usize) -> bool {
    cells.iter().all(|&cell| cell == BLANK || usize::from(cell) <= size)
}

/// The cells of the grid that a text is, or that stands among its words or lines.
fn locate(text: &[u8], size: usize) -> Option<Vec<u8>> {
    let whole = |text: &[u8]| numbers(text, size * size).filter(|cells| cells.len() == size * size);
    let rows = || {
        let rows = text.split(|&byte| byte == b'\n').filter_map(|line| numbers(line, size));
        let cells: Vec<u8> = rows.filter(|row| row.len() == size && is_within(row, size)).flatten().collect();
        (cells.len() == size * size).then_some(cells)
    };
    let is_grid = |cells: &Vec<u8>| is_within(cells, size);
    let word = || words(text).filter(|word| word.len() == size * size).filter_map(whole).find(is_grid);
    (size * size..=LONGEST_SEARCHED).contains(&text.len()).then(|| whole(text).or_else(word).or_else(rows))?
}

/// Whether some cells are evidence of this size, and no damaged 9×9 puzzle.
fn suggests(cells: &[u8], size: usize) -> bool {
    let digits = || cells.iter().map(|&cell| usize::from(cell)).filter(|&cell| cell != usize::from(BLANK));
    match digits().max().unwrap_or(0) {
        0 => size != 8 && size != 10,
        most if most > size => size > 9 && most < size + 10 && digits().all(|digit| digit >= 10),
        most => size < 8 || most >= size.min(10),
    }
}

/// Whether a whole text is a grid of some size other than 9×9.
pub(super) fn is_other_grid(text: &[u8]) -> bool {
    let fits = |cells: Vec<u8>| size_of_cells(cells.len()).is_some_and(|n| n != 9 && suggests(&cells, n));
    text.len() <= LONGEST_SEARCHED && [0, 1000].into_iter().filter_map(|n| numbers(text, n)).any(fits)
}

impl Notation {
    pub const CLASSIC: Self = Self { size: 9, starts_at_zero: false };

    /// Decides from the first values of a caller's array. The error says why it cannot.
    pub(crate) fn of_values(hints: &Hints, values: &[impl AsRef<str>]) -> Result<Self, String> {
        let records = |_| values.iter().map(|value| vec![value.as_ref()]).collect();
        Self::decide(hints, records).or_else(|refusal| match refusal {
            Refusal::Unsupported(why) => Err(why),
            _ => Ok(Self::CLASSIC),
        })
    }

    pub fn size(self) -> usize {
        self.size
    }

    /// Reads one value of a caller's array, unless its grids are 9×9.
    pub fn read_other(self, value: &[u8]) -> Option<Reading> {
        (self != Self::CLASSIC).then(|| self.read(value))
    }

    /// Decides from some records, which `records` gives as their fields for each size tried.
    /// Without `--size`, two records in three must be grids of the one size.
    pub(super) fn decide<T: AsRef<[u8]>>(
        hints: &Hints,
        records: impl Fn(usize) -> Vec<Vec<T>>,
    ) -> Result<Self, Refusal> {
        let has_boxes =
            |size: &usize| (2..*size).any(|rows| size.is_multiple_of(rows)) || hints.applies("jigsaw");
        let is_tried =
            |size: &usize| *size != 9 && hints.size.map_or(has_boxes(size), |given| given == *size);
        for size in SIZES.rev().filter(is_tried) {
            let grids_of = |fields: &Vec<T>| -> Vec<Vec<u8>> {
                // A small grid among many larger digits is a piece of a larger one.
                let is_small = |text: &&[u8]| {
                    size > 9 || count(text, |byte| (b'1' + size as u8..=b'9').contains(&byte)) < 8
                };
                let grids = fields
                    .iter()
                    .map(|text| unwrap(text.as_ref()))
                    .filter(is_small)
                    .filter_map(|text| locate(text, size));
                grids.filter(|cells| suggests(cells, size)).collect()
            };
            let grids: Vec<_> = records(size).iter().map(grids_of).collect();
            let fitting = grids.iter().filter(|grids| !grids.is_empty()).count();
            if hints.size.is_some() || (fitting > 0 && fitting * 3 >= grids.len() * 2) {
                return Self::of_grids(&grids.concat(), size);
            }
        }
        Ok(Self::CLASSIC)
    }

    fn of_grids(grids: &[Vec<u8>], size: usize) -> Result<Self, Refusal> {
        let has_last_digit = |cells: &Vec<u8>| cells.contains(&(size as u8));
        let is_zero_a_digit = |cells: &Vec<u8>| {
            let zeros = cells.iter().filter(|&&cell| cell == 0).count();
            size > 9 && zeros > 0 && (cells.contains(&BLANK) || (zeros == size && !has_last_digit(cells)))
        };
        let (starts_at_zero, last) = (grids.iter().any(is_zero_a_digit), char::from(symbol(size as u8)));
        let cause = if grids.iter().any(|cells| !is_within(cells, size)) {
            format!("they have letters past {last} and no digits, so A may be 1 or 10")
        } else if starts_at_zero && grids.iter().any(has_last_digit) {
            format!("they have 0, {last} and blanks, so 0 may be a digit or a blank")
        } else {
            return Ok(Self { size, starts_at_zero });
        };
        Err(Refusal::Unsupported(format!(
            "the alphabet of its {size}×{size} grids is ambiguous: {cause}; write the digits 1 to {last}"
        )))
    }

    /// Reads the field that should hold a grid of this size.
    pub(super) fn read(self, field: &[u8]) -> Reading {
        let (text, size) = (unwrap(field), self.size);
        let fault = |cause: FaultCause| Fault::new(cause, text);
        let mut cells = locate(text, size).ok_or_else(|| match numbers(text, size * size) {
            _ if text.is_empty() => fault(FaultCause::Empty),
            Some(cells) => fault(FaultCause::of_count(cells.len(), size)),
            None => {
                let is_foreign = |(_, c): &(usize, char)| number(c.to_string().as_bytes()).is_none();
                let found = decode(text).chars().take(size * size).enumerate().find(is_foreign);
                fault(found.map_or("it is no grid".into(), |(at, c)| FaultCause::of_symbol(c, at, size)))
            }
        })?;
        if size > 9 && !self.starts_at_zero && cells.contains(&0) && cells.contains(&BLANK) {
            return Err(fault(
                "it has both 0 and other blanks, but the first records' digits start at 1".into(),
            ));
        }
        for (at, cell) in cells.iter_mut().enumerate() {
            let written = *cell;
            *cell = if written == BLANK { 0 } else { written + u8::from(self.starts_at_zero) };
            if usize::from(*cell) > size {
                let shown = char::from_digit(written.into(), 36).unwrap_or('?').to_ascii_uppercase();
                return Err(fault(FaultCause::of_symbol(shown, at, size)));
            }
        }
        Ok(Value::Other(cells))
    }

    /// What the summary adds about it.
    pub(super) fn describe(self) -> String {
        match self {
            Self::CLASSIC => String::new(),
            Self { size, starts_at_zero: false } => format!(", {size}×{size}"),
            Self { size, starts_at_zero: true } => {
                format!(", {size}×{size} with digits from 0, written from 1")
            }
        }
    }
}
