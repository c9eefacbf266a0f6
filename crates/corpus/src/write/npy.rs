//! Tables as NumPy arrays.
//!
//! | Columns | Type | Shape |
//! |---|---|---|
//! | One of grids | `uint8` | (rows, cells) |
//! | Several of grids | `uint8` | (rows, columns, cells) |
//! | One of numbers | `int64` or `float64` | (rows,) |
//! | Several of numbers | `int64`, or `float64` if any has decimals | (rows, columns) |
//! | One of text, in an `.npz` | Unicode, as wide as the longest | (rows,) |

use std::io::{self, BufRead, Write};
use std::mem;

use super::value::{ColumnType, OutputColumn, OutputValue};

/// The header is padded to this length, so that it can be filled in once the rows are counted.
pub(super) const HEADER_BYTES: usize = 128;

/// Every text of an array takes as much room as the longest, so one long text must not blow up a file.
const LONGEST_TEXT: usize = 10_000;

/// Ends each text until it is padded. UTF-8 never has this byte.
const TEXT_END: u8 = 0xff;

#[derive(Clone, Copy)]
enum Element {
    Cell {
        offset: u8,
    },
    Integer,
    Decimal,
    /// With the number of characters in the longest so far.
    Text {
        width: usize,
    },
}

/// What an array cannot hold.
#[derive(Clone, Debug, thiserror::Error)]
enum Misfit {
    #[error("is empty, and an array has no empty values; leave such records out, as `check --pass` does")]
    Empty,
    #[error("is not a grid but {0:?}; leave such records out, as `check --pass` does")]
    Text(String),
    #[error("holds pencil marks, which have no single digit for each cell")]
    Marks,
    #[error("has {0} cells, but earlier grids have {1}")]
    Size(usize, usize),
    #[error(
        "has {0} characters, and an array takes up to {LONGEST_TEXT}; leave the column out, or write Parquet"
    )]
    Long(usize),
}

/// Encodes values, and keeps count of them.
#[derive(Clone)]
pub(super) struct ArrayEncoder {
    element: Element,
    values: usize,
    /// How many cells the first grid has.
    cells: Option<usize>,
    /// The first value that did not fit, and how many came before it.
    misfit: Option<(usize, Misfit)>,
}

impl ArrayEncoder {
    pub(super) fn new(columns: &[OutputColumn], offset: u8) -> Self {
        let has = |kind| columns.iter().any(|column| column.kind == kind);
        let element = match (has(ColumnType::Grid), has(ColumnType::Decimal)) {
            (true, _) => Element::Cell { offset },
            (_, true) => Element::Decimal,
            _ if has(ColumnType::Integer) => Element::Integer,
            _ => Element::Text { width: 1 },
        };
        Self { element, values: 0, cells: None, misfit: None }
    }

    pub(super) fn push(&mut self, value: OutputValue, out: &mut Vec<u8>) {
        match (self.element, value) {
            (Element::Decimal, _) => out.extend(value.to_decimal().to_le_bytes()),
            (Element::Integer, OutputValue::Integer(number)) => {
                out.extend(i64::try_from(number).unwrap_or(i64::MAX).to_le_bytes());
            }
            (Element::Text { width }, _) => {
                let start = out.len();
                value.write_bare(out);
                let length = String::from_utf8_lossy(&out[start..]).chars().count();
                if length > LONGEST_TEXT {
                    self.refuse(|| Misfit::Long(length));
                }
                self.element = Element::Text { width: width.max(length) };
                out.push(TEXT_END);
            }
            (Element::Cell { offset }, OutputValue::Cells(cells)) => self.push_cells(cells, offset, out),
            (_, OutputValue::Empty) => self.refuse(|| Misfit::Empty),
            (_, OutputValue::Marks(_)) => self.refuse(|| Misfit::Marks),
            _ => self.refuse(|| {
                let mut text = Vec::new();
                value.write_bare(&mut text);
                Misfit::Text(String::from_utf8_lossy(&text).into_owned())
            }),
        }
        self.values += 1;
    }

    #[inline(always)]
    fn push_cells(&mut self, cells: &[u8], offset: u8, out: &mut Vec<u8>) {
        self.expect_cells(cells.len());
        out.extend(cells.iter().map(|cell| cell.saturating_add(offset)));
    }

    fn expect_cells(&mut self, cells: usize) {
        let earlier = *self.cells.get_or_insert(cells);
        if cells != earlier {
            self.refuse(|| Misfit::Size(cells, earlier));
        }
    }

    fn refuse(&mut self, misfit: impl FnOnce() -> Misfit) {
        self.misfit.get_or_insert_with(|| (self.values, misfit()));
    }

    /// Takes over the count of the `next` rows, or says which value first did not fit.
    pub(super) fn absorb(&mut self, next: &mut Self, columns: &[OutputColumn]) -> Result<(), String> {
        let starts_with_grid = !matches!(next.misfit, Some((0, _)));
        if let Some(cells) = next.cells.take()
            && starts_with_grid
        {
            self.expect_cells(cells);
        }
        if let (Element::Text { width }, Element::Text { width: other }) = (&mut self.element, next.element) {
            *width = other.max(*width);
        }
        let misfit = next.misfit.take().map(|(before, misfit)| (self.values + before, misfit));
        self.values += mem::take(&mut next.values);
        let Some((before, misfit)) = self.misfit.take().or(misfit) else { return Ok(()) };
        let (row, column) = (before / columns.len() + 1, &columns[before % columns.len()].name);
        Err(format!("in row {row}, `{column}` {misfit}"))
    }

    /// The header of a file that holds the values so far, in version 1.0 of the format.
    pub(super) fn header(&self, columns: usize) -> Vec<u8> {
        let (dtype, cells) = match self.element {
            Element::Cell { .. } => ("|u1".into(), Some(self.cells.unwrap_or(81))),
            Element::Integer => ("<i8".into(), None),
            Element::Decimal => ("<f8".into(), None),
            Element::Text { width } => (format!("<U{width}"), None),
        };
        let axes = [Some(self.values / columns), (columns > 1).then_some(columns), cells];
        header(&dtype, axes.into_iter().flatten().map(|length| length as u64))
    }

    /// Writes the values that were pushed in their final form, in which texts are UTF-32 of one width.
    pub(super) fn copy_values(&self, mut pushed: impl BufRead, out: &mut impl Write) -> io::Result<()> {
        let Element::Text { width } = self.element else { return io::copy(&mut pushed, out).map(drop) };
        let mut padded = Vec::new();
        for text in pushed.split(TEXT_END) {
            padded.clear();
            padded.extend(String::from_utf8_lossy(&text?).chars().flat_map(|it| u32::from(it).to_le_bytes()));
            padded.resize(4 * width, 0);
            out.write_all(&padded)?;
        }
        Ok(())
    }
}

pub(super) fn header(dtype: &str, shape: impl Iterator<Item = u64>) -> Vec<u8> {
    let lengths: Vec<_> = shape.map(|length| length.to_string()).collect();
    let shape = lengths.join(", ") + if lengths.len() == 1 { "," } else { "" };
    let fields = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    let mut header = [b"\x93NUMPY\x01\x00", &[HEADER_BYTES as u8 - 10, 0][..], fields.as_bytes()].concat();
    header.resize(HEADER_BYTES - 1, b' ');
    header.push(b'\n');
    header
}
