//! One array of NumPy's, in the `.npy` format.

use std::ops::Range;
use std::sync::Arc;

use super::file::OpenFile;
use super::npy_rows::NpyColumn;
use crate::read::error::Failure;
use crate::read::options::ReadOptions;
use crate::read::roles::SAMPLE_ROWS;
use ninefold_core::geometry::size_of_cells;

/// An array with a grid, two grids, a number or a string in each row.
#[derive(Clone)]
pub(super) struct NpyArray {
    file: Arc<OpenFile>,
    /// Where the items start.
    start: u64,
    pub(super) rows: u64,
    /// The shape of one row.
    pub(super) axes: Vec<u64>,
    pub(super) column: NpyColumn,
    /// How many such columns a row has: two for a puzzle and its solution.
    pub(super) count: usize,
    /// Whether the first axis varies fastest in the file, and not the last.
    is_fortran: bool,
}

/// The size of the grids that have these axes.
fn size_of(axes: &[u64]) -> Option<usize> {
    match axes.iter().map(|&length| length as usize).filter(|&length| length != 1).collect::<Vec<_>>()[..] {
        [cells] => size_of_cells(cells),
        [rows, columns] if rows == columns => size_of_cells(rows.checked_mul(rows)?),
        _ => None,
    }
}

impl NpyArray {
    /// If it `may_be_one`, an array with the shape of one grid is that, and has one row.
    pub(super) fn open(
        file: Arc<OpenFile>,
        options: &ReadOptions,
        may_be_one: bool,
    ) -> Result<Self, Failure> {
        let corrupt = || Failure::Unreadable("the .npy file is cut short or corrupt".into());
        let head = file.bytes(0..64 << 10)?;
        let (header, start) = match head.strip_prefix(b"\x93NUMPY") {
            Some(&[1, _, a, b, ..]) => (10, 10 + usize::from(u16::from_le_bytes([a, b]))),
            Some(&[2 | 3, _, a, b, 0, 0, ..]) => (12, 12 + usize::from(u16::from_le_bytes([a, b]))),
            _ => return Err(corrupt()),
        };
        // It is a Python dictionary: {'descr': '<i8', 'fortran_order': False, 'shape': (1000, 9, 9), }
        let header = String::from_utf8_lossy(head.get(header..start).ok_or_else(corrupt)?)
            .replace([' ', '\'', '"'], "");
        let entry = |key: &str, ends: &[char]| header.split_once(key)?.1.split(ends).next();
        let lengths =
            |shape: &str| shape.split_terminator(',').map(|n| n.trim_end_matches('L').parse().ok()).collect();
        let mut shape: Vec<u64> = entry("shape:(", &[')']).and_then(lengths).ok_or_else(corrupt)?;
        let dtype = entry("descr:", &[',', '}']).ok_or_else(corrupt)?;
        let (width, is_text) =
            match (dtype.as_bytes(), dtype.get(2..).and_then(|digits| digits.parse::<u16>().ok())) {
                ([b'<' | b'>' | b'|', b'i' | b'u', _], Some(width @ (1 | 2 | 4 | 8)))
                | ([b'|', b'b', _], Some(width @ 1))
                | ([b'<' | b'>', b'f', _], Some(width @ (4 | 8))) => (usize::from(width), false),
                ([b'|', b'S', ..], Some(length @ 1..)) => (length.into(), true),
                ([b'<', b'U', ..], Some(length @ 1..)) => (4 * usize::from(length), true),
                _ => {
                    return Err(Failure::Foreign(format!(
                        "its array has the type {dtype:?}; save it as integers"
                    )));
                }
            };
        let (given, axes) = (options.rules.known_size(), shape.get(1..).unwrap_or_default());
        let (count, size) = match size_of(axes) {
            None if axes.first() == Some(&2) => (2, size_of(&axes[1..])),
            size => (1, size),
        };
        // (16, 16) is taken for sixteen grids unless the size is given.
        let is_one = may_be_one
            && size_of(&shape).is_some()
            && (size.is_none() || (given != size && given == size_of(&shape)));
        let (count, size) = if is_one { (1, size_of(&shape)) } else { (count, size) };
        let is_read = if size.is_some() { !is_text } else { shape.len() == 1 && (is_text || !may_be_one) };
        if !is_read {
            return Err(Failure::Foreign(format!(
                "its array has the shape {shape:?}, not [N, 81], [N, 9, 9] or [N, 2, 81], nor that of another size"
            )));
        }
        if let Some((given, found)) = given.zip(size).filter(|(given, found)| given != found) {
            return Err(Failure::Usage(format!("its grids are {found}×{found}, but --size is {given}")));
        }
        let rows = if is_one { 1 } else { shape.remove(0) };
        let column = NpyColumn {
            dtype: dtype.into(),
            width,
            size,
            blank: options.offset.into(),
            offset: options.offset.into(),
        };
        let length =
            rows.checked_mul((count * column.bytes()) as u64).and_then(|n| n.checked_add(start as u64));
        if length.ok_or_else(corrupt)? < file.length {
            return Err(Failure::Unreadable("more data follows its array; save one array to a file".into()));
        }
        length.filter(|&length| length == file.length).ok_or_else(corrupt)?;
        let is_fortran = header.contains("fortran_order:True");
        Ok(Self { file, start: start as u64, rows, axes: shape, column, count, is_fortran })
    }

    /// Refuses an array whose first rows show another offset, since some of its rows would be misread as valid.
    pub(super) fn check_offset(&mut self) -> Result<(), Failure> {
        let NpyColumn { size: Some(size), offset, .. } = self.column else { return Ok(()) };
        let bytes = self.bytes(0..self.rows.min(SAMPLE_ROWS as u64))?;
        let sample: Vec<i64> = self.column.numbers(&bytes).collect();
        let (least, most) =
            (sample.iter().min().copied().unwrap_or(0), sample.iter().max().copied().unwrap_or(0));
        // The least number is the blank if it is far commoner than a digit would be, or if all digits lie above it.
        let is_mostly_least =
            sample.iter().filter(|&&number| number == least).count() * size > 2 * sample.len();
        if least == -1 && offset == 0 && !sample.contains(&0) {
            self.column.blank = -1;
        } else if least != offset
            && (0..=200).contains(&least)
            && most - least <= size as i64
            && !sample.is_empty()
        {
            let fitting =
                if is_mostly_least || most - least == size as i64 { least } else { (least - 1).max(0) };
            let is_misread =
                least < offset || most > offset + size as i64 || (is_mostly_least && most > least);
            if fitting != offset && is_misread {
                let advice = if fitting == 0 {
                    "leave out --offset".into()
                } else {
                    format!("if it stores digit + {fitting}, pass --offset {fitting}")
                };
                return Err(Failure::Usage(format!(
                    "its first rows hold the numbers {least} to {most}; {advice}"
                )));
            }
        }
        Ok(())
    }

    /// Some rows, one after another, each in reading order.
    pub(super) fn bytes(&self, rows: Range<u64>) -> std::io::Result<Vec<u8>> {
        let width = self.column.width;
        let items = |first: u64, count: u64| {
            self.file.bytes(self.start + first * width as u64..self.start + (first + count) * width as u64)
        };
        let (cells, count) = (self.axes.iter().product::<u64>(), rows.end - rows.start);
        if !self.is_fortran {
            return items(rows.start * cells, count * cells);
        }
        let mut bytes = vec![0; (count * cells) as usize * width];
        for cell in 0..cells {
            // The same digits, in the opposite order.
            let reverse =
                |(stored, rest): (u64, u64), length: &u64| (stored * length + rest % length, rest / length);
            let column =
                items(self.axes.iter().rev().fold((0, cell), reverse).0 * self.rows + rows.start, count)?;
            for (row, item) in bytes.chunks_exact_mut(cells as usize * width).zip(column.chunks_exact(width))
            {
                row[cell as usize * width..][..width].copy_from_slice(item);
            }
        }
        Ok(bytes)
    }
}
