//! The rows of a NumPy array, as grids.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::read::fault::Fault;
use crate::read::roles::{Field, Roles};
use crate::read::rows::{PuzzleRows, RowSchema};
use crate::read::store::RecordStore;
use ninefold_core::geometry::to_text;

/// What the rows of a table of arrays are like. A row has the bytes of each column in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NpySchema {
    pub(super) columns: Vec<NpyColumn>,
    pub(crate) arrays: Vec<NpyShape>,
}

/// An array, apart from its values and its length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NpyShape {
    pub(crate) name: String,
    pub(crate) dtype: String,
    /// The shape of one row.
    pub(crate) axes: Vec<u64>,
    pub(crate) row_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NpyColumn {
    /// The type of an item as NumPy writes it: byte order, kind and width, as in `<i8`.
    pub(super) dtype: String,
    pub(super) width: usize,
    /// The size of its grids, unless it has one item in each row.
    pub(super) size: Option<usize>,
    /// The numbers that stand for a blank, and for the digit before 1.
    pub(super) blank: i64,
    pub(super) offset: i64,
}

impl NpyColumn {
    pub(super) fn bytes(&self) -> usize {
        self.width * self.size.unwrap_or(1).pow(2)
    }

    fn text(&self, bytes: &[u8]) -> Vec<u8> {
        let (mut cells, float) = (Vec::new(), |bits: [u8; 8]| f64::from_le_bytes(bits).to_string());
        let text = match (self.size, &self.dtype[..2]) {
            (Some(size), _) if self.read_cells(bytes, size, &mut cells).is_ok() => to_text(&cells),
            // The letters keep a row with other numbers from passing for a grid.
            (Some(_), _) => self.numbers(bytes).map(|number| format!("n{number} ")).collect(),
            (_, "|S") => String::from_utf8_lossy(bytes).into(),
            (_, "<U") => bytes
                .as_chunks()
                .0
                .iter()
                .filter_map(|&code| char::from_u32(u32::from_le_bytes(code)))
                .collect(),
            (_, "<f") => bytes
                .try_into()
                .map_or_else(|_| f32::from_le_bytes(bytemuck::pod_read_unaligned(bytes)).to_string(), float),
            _ => self.numbers(bytes).map(|number| number.to_string()).collect(),
        };
        text.trim_end_matches('\0').into()
    }

    /// The numbers in some rows. One that is not whole becomes `i64::MAX`, and NaN a blank.
    pub(super) fn numbers<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = i64> + 'a {
        let (is_big_endian, kind) = (self.dtype.starts_with('>'), self.dtype.as_bytes()[1]);
        let whole = |x: f64| {
            if x.is_nan() {
                self.blank
            } else if x.fract() == 0.0 {
                x as i64
            } else {
                i64::MAX
            }
        };
        bytes.chunks_exact(self.width).map(move |bytes| {
            let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            let bits = if is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) };
            let unused = 64 - 8 * self.width;
            match (kind, self.width) {
                (b'u' | b'b', _) => bits.min(i64::MAX as u64) as i64,
                (b'i', _) => (bits << unused) as i64 >> unused,
                (_, 4) => whole(f32::from_bits(bits as u32).into()),
                _ => whole(f64::from_bits(bits)),
            }
        })
    }

    /// Replaces `cells` with those of a row, or says which cell is no digit or blank.
    fn read_cells(&self, row: &[u8], size: usize, cells: &mut Vec<u8>) -> Result<(), usize> {
        let is_digit = |digit: &i64| (1..=size as i64).contains(digit);
        let cell = |number: i64| match number == self.blank {
            true => 0,
            false => number.checked_sub(self.offset).filter(is_digit).map_or(u8::MAX, |digit| digit as u8),
        };
        cells.clear();
        // Small numbers of the commonest types are read in vectors.
        let narrow = |number: u64| (number.min(255) as u8).wrapping_sub(self.offset as u8);
        match &self.dtype[..] {
            _ if self.blank != self.offset || self.offset > 200 => cells.extend(self.numbers(row).map(cell)),
            "|u1" => cells.extend(row.iter().map(|&number| narrow(number.into()))),
            "<i4" => cells
                .extend(row.as_chunks().0.iter().map(|&number| narrow(u32::from_le_bytes(number).into()))),
            "<i8" => cells.extend(row.as_chunks().0.iter().map(|&number| narrow(u64::from_le_bytes(number)))),
            _ => cells.extend(self.numbers(row).map(cell)),
        }
        match usize::from(cells.iter().fold(0, |most, &cell| cell.max(most))) <= size {
            true => Ok(()),
            false => Err(cells.iter().take_while(|&&cell| usize::from(cell) <= size).count()),
        }
    }

    fn fault(&self, row: &[u8], size: usize, cell: usize) -> Fault {
        let numbers: Vec<String> =
            self.numbers(row).map(|n| if n == i64::MAX { "?".into() } else { n.to_string() }).collect();
        let offset = self.offset;
        let cause = format!(
            "{} at r{}c{} is neither a digit ({} to {}) nor a blank ({}); see --offset",
            numbers[cell],
            cell / size + 1,
            cell % size + 1,
            offset + 1,
            offset + size as i64,
            self.blank
        );
        Fault::new(cause, format!("[{}]", numbers.join(",")).as_bytes())
    }
}

impl NpySchema {
    pub(super) fn row_bytes(&self) -> usize {
        self.columns.iter().map(NpyColumn::bytes).sum()
    }

    /// A column, and its bytes in a row.
    fn column<'a>(&self, row: &'a [u8], at: usize) -> (&NpyColumn, &'a [u8]) {
        let start: usize = self.columns[..at].iter().map(NpyColumn::bytes).sum();
        (&self.columns[at], &row[start..][..self.columns[at].bytes()])
    }

    fn text(&self, row: &[u8], at: usize) -> Vec<u8> {
        let (column, bytes) = self.column(row, at);
        column.text(bytes)
    }
}

impl RowSchema for NpySchema {
    fn texts<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        (0..self.columns.len()).map(|at| self.text(raw, at).into()).collect()
    }
}

pub(super) struct NpyRows {
    pub(super) schema: Arc<NpySchema>,
    pub(super) bytes: Vec<u8>,
}

impl PuzzleRows for NpyRows {
    fn len(&self) -> usize {
        self.bytes.len() / self.schema.row_bytes()
    }

    fn field(&self, row: usize, column: usize) -> Field<'_> {
        Field::new(self.schema.text(self.raw(row), column))
    }

    fn append(&self, rows: Range<usize>, roles: &Roles, store: &mut RecordStore) {
        let (schema, size) = (&*self.schema, roles.geometry.size());
        let is_quiet =
            |at| roles.harmless_length(at).is_some_and(|length| schema.columns[at].bytes() < length);
        let is_plain = roles.has_plain_rows() && roles.other_columns().all(is_quiet);
        let (mut puzzle, mut solution) = (Vec::new(), Vec::new());
        for row in rows {
            let read = |at: usize, cells: &mut Vec<u8>| {
                let (column, bytes) = schema.column(self.raw(row), at);
                let read = |size| {
                    column.read_cells(bytes, size, cells).map_err(|cell| column.fault(bytes, size, cell))
                };
                column.size.filter(|&own| own == size).map(read)
            };
            match read(roles.puzzle.start, &mut puzzle) {
                Some(Err(fault)) => store.push_fault(fault),
                Some(Ok(())) if is_plain && !roles.reads_solutions() => store.push_cells(&puzzle, None),
                Some(Ok(())) if is_plain && read(roles.solution.start, &mut solution) == Some(Ok(())) => {
                    store.push_cells(&puzzle, Some(&solution))
                }
                _ => self.append_any(row, roles, store),
            }
        }
    }

    fn raw(&self, row: usize) -> &[u8] {
        let length = self.schema.row_bytes();
        &self.bytes[row * length..][..length]
    }
}
