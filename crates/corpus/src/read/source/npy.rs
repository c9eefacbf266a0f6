//! NumPy's `.npy` files: an array with a grid in each row.

use std::ops::Range;
use std::sync::Arc;

use super::error::Failure;
use super::file::OpenFile;
use super::item::Item;
use super::npy_rows::{NpyRows, NpySchema};
use super::options::ReadOptions;
use super::rows::{Load, RowTable};
use crate::read::layout::{Hints, View, detect, names_solutions};
use crate::read::records::Part;
use ninefold_core::geometry::size_of_cells;

/// How many rows show what the numbers stand for.
const SAMPLE_ROWS: u64 = 256;

#[derive(Clone)]
pub(super) struct NpyFile {
    file: Arc<OpenFile>,
    schema: Arc<NpySchema>,
    /// Where the numbers start.
    start: u64,
    rows: u64,
    /// Whether the first axis varies fastest in the file, and not the last.
    is_fortran: bool,
}

impl NpyFile {
    pub(super) fn open(
        file: Arc<OpenFile>,
        item: &Item,
        options: &ReadOptions,
    ) -> Result<(Part, Self), Failure> {
        let array = Self::read_header(file, options.offset, options.size)?;
        let stem = item
            .name
            .rsplit(['/', '\\'])
            .next()
            .and_then(|name| name.strip_suffix(".npy"))
            .unwrap_or_default();
        if item.depth > 0 && names_solutions(stem) {
            return Err(Failure::OnlySolutions(
                "it is an array of solutions alone, which are not judged".into(),
            ));
        }
        let array = array.check_offset()?;
        let NpySchema { size, dtype, .. } = &*array.schema;
        let description = format!("NumPy array of {size}×{size} grids, type {dtype}");
        let part = Part::of_rows(item.name.clone(), item.input, description, Vec::new(), 0..0);
        let (line, hints) =
            (format!("{:.<1$}", 1, size * size), Hints { size: Some(*size), ..Hints::default() });
        let as_lines = detect(View { bytes: line.as_bytes(), complete: true }, &hints)
            .map_err(|refusal| Failure::of_refusal(refusal, b""))?;
        Ok((part.with_schema(array.schema.clone(), as_lines), array))
    }

    fn read_header(file: Arc<OpenFile>, offset: u8, size: Option<usize>) -> Result<Self, Failure> {
        let corrupt = || Failure::Unreadable("the .npy file is cut short or corrupt".into());
        let head = file.bytes(0..64 << 10)?;
        let (header, start) = match head[6..] {
            [1, _, a, b, ..] => (10, 10 + usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, 0, 0, ..] => (12, 12 + usize::from(u16::from_le_bytes([a, b]))),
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
        let width = match dtype.as_bytes() {
            [b'<' | b'>' | b'|', b'i' | b'u', width @ (b'1' | b'2' | b'4' | b'8')]
            | [b'<' | b'>', b'f', width @ (b'4' | b'8')] => width - b'0',
            _ => {
                return Err(Failure::Foreign(format!(
                    "its array has the type {dtype:?}; save it as integers"
                )));
            }
        };
        let size_of = |axes: &[u64]| match axes
            .iter()
            .map(|&length| length as usize)
            .filter(|&length| length != 1)
            .collect::<Vec<_>>()[..]
        {
            [cells] => size_of_cells(cells),
            [rows, columns] if rows == columns => size_of_cells(rows.checked_mul(rows)?),
            _ => None,
        };
        // One grid alone has no axis for rows. (16, 16) is taken for sixteen grids unless the size is given.
        let of_rows = size_of(shape.get(1..).unwrap_or_default());
        let is_single = of_rows.is_none() || (size.is_some() && size != of_rows && size == size_of(&shape));
        let Some(found) = (if is_single { size_of(&shape) } else { of_rows }) else {
            return Err(Failure::Foreign(format!(
                "its array has the shape {shape:?}, not [N, 81] or [N, 9, 9], nor that of another size"
            )));
        };
        if let Some(size) = size.filter(|&size| size != found) {
            return Err(Failure::Usage(format!("its grids are {found}×{found}, but --size is {size}")));
        }
        let rows = if is_single { 1 } else { shape.remove(0) };
        let length = rows
            .checked_mul((found * found) as u64 * u64::from(width))
            .and_then(|n| n.checked_add(start as u64));
        if length.ok_or_else(corrupt)? < file.length {
            return Err(Failure::Unreadable("more data follows its array; save one array to a file".into()));
        }
        length.filter(|&length| length == file.length).ok_or_else(corrupt)?;
        let (blank, offset) = (offset.into(), offset.into());
        let schema =
            NpySchema { dtype: dtype.into(), axes: shape, width: width.into(), size: found, blank, offset };
        let is_fortran = header.contains("fortran_order:True");
        Ok(Self { file, schema: Arc::new(schema), start: start as u64, rows, is_fortran })
    }

    /// Refuses an array whose first rows show another offset, since some of its rows would be misread as valid.
    fn check_offset(mut self) -> Result<Self, Failure> {
        let sample: Vec<i64> = self.schema.numbers(&self.bytes(0..self.rows.min(SAMPLE_ROWS))?).collect();
        let (least, most) =
            (sample.iter().min().copied().unwrap_or(0), sample.iter().max().copied().unwrap_or(0));
        let NpySchema { size, offset, .. } = *self.schema;
        // The least number is the blank if it is far commoner than a digit would be, or if all digits lie above it.
        let is_mostly_least =
            sample.iter().filter(|&&number| number == least).count() * size > 2 * sample.len();
        if least == -1 && offset == 0 && !sample.contains(&0) {
            Arc::make_mut(&mut self.schema).blank = -1;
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
        Ok(self)
    }

    /// Some rows, one after another, each in reading order.
    fn bytes(&self, rows: Range<u64>) -> std::io::Result<Vec<u8>> {
        let NpySchema { size, width, ref axes, .. } = *self.schema;
        let numbers = |first: u64, count: u64| {
            self.file.bytes(self.start + first * width as u64..self.start + (first + count) * width as u64)
        };
        let (cells, count) = (size * size, rows.end - rows.start);
        if !self.is_fortran {
            return numbers(rows.start * cells as u64, count * cells as u64);
        }
        let mut bytes = vec![0; count as usize * cells * width];
        for cell in 0..cells {
            let stored = if axes.contains(&(size as u64)) { cell % size * size + cell / size } else { cell };
            let column = numbers(stored as u64 * self.rows + rows.start, count)?;
            for (row, number) in bytes.chunks_exact_mut(cells * width).zip(column.chunks_exact(width)) {
                row[cell * width..][..width].copy_from_slice(number);
            }
        }
        Ok(bytes)
    }
}

impl RowTable for NpyFile {
    fn rows(&self) -> u64 {
        self.rows
    }

    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure> {
        rows.end =
            rows.end.min(rows.start + (4 << 20) / (self.schema.size.pow(2) * self.schema.width) as u64);
        let (file, rows) = (self.clone(), rows.clone());
        Ok(Box::new(move || Ok((Arc::new(NpyRows { bytes: file.bytes(rows)?, schema: file.schema }), 0))))
    }
}
