//! The rows of a NumPy array, as grids.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use crate::read::layout::Fault;
use crate::read::records::{PuzzleRows, RecordStore, RowSchema};
use ninefold_core::geometry::write_cells;
use ninefold_core::grid::Grid;

/// What the rows of an array are like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NpySchema {
    /// The type of a cell as NumPy writes it: byte order, kind and width, as in `<i8`.
    pub(crate) dtype: String,
    /// The shape of one row.
    pub(crate) axes: Vec<u64>,
    pub(super) width: usize,
    pub(super) size: usize,
    /// The numbers that stand for a blank, and for the digit before 1.
    pub(super) blank: i64,
    pub(super) offset: i64,
}

impl NpySchema {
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
                (b'u', _) => bits.min(i64::MAX as u64) as i64,
                (b'i', _) => (bits << unused) as i64 >> unused,
                (_, 4) => whole(f32::from_bits(bits as u32).into()),
                _ => whole(f64::from_bits(bits)),
            }
        })
    }

    /// Replaces `cells` with those of a row, or says which cell is no digit or blank.
    fn read_cells(&self, row: &[u8], cells: &mut Vec<u8>) -> Result<(), usize> {
        let is_digit = |digit: &i64| (1..=self.size as i64).contains(digit);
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
        match usize::from(cells.iter().fold(0, |most, &cell| cell.max(most))) <= self.size {
            true => Ok(()),
            false => Err(cells.iter().take_while(|&&cell| usize::from(cell) <= self.size).count()),
        }
    }

    fn fault(&self, row: &[u8], cell: usize) -> Fault {
        let numbers: Vec<String> =
            self.numbers(row).map(|n| if n == i64::MAX { "?".into() } else { n.to_string() }).collect();
        let (size, offset) = (self.size, self.offset);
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

impl RowSchema for NpySchema {
    fn write_line(&self, raw: &[u8], out: &mut Vec<u8>) {
        let mut cells = Vec::new();
        match self.read_cells(raw, &mut cells) {
            Ok(()) => write_cells(&cells, out),
            Err(_) => _ = write!(out, "{:?}", self.numbers(raw).collect::<Vec<_>>()),
        }
        out.push(b'\n');
    }
}

pub(super) struct NpyRows {
    pub(super) schema: Arc<NpySchema>,
    pub(super) bytes: Vec<u8>,
}

impl PuzzleRows for NpyRows {
    fn len(&self) -> usize {
        self.bytes.len() / (self.schema.size.pow(2) * self.schema.width)
    }

    fn append(&self, rows: Range<usize>, store: &mut RecordStore) {
        let mut cells = Vec::new();
        for row in rows.map(|row| self.raw(row)) {
            match self.schema.read_cells(row, &mut cells).map(|()| cells[..].try_into()) {
                Ok(Ok(values)) => store.push_grid(Grid::from_valid_values(values)),
                Ok(Err(_)) => store.push_other(&cells),
                Err(cell) => store.push(Err(self.schema.fault(row, cell))),
            }
        }
    }

    fn raw(&self, row: usize) -> &[u8] {
        let length = self.schema.size.pow(2) * self.schema.width;
        &self.bytes[row * length..][..length]
    }
}
