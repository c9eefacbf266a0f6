//! A column of grids in an Arrow array: strings, lists of numbers, or lists of rows.

use std::ops::{BitOr, Range};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, BinaryViewArray};
use arrow_buffer::{Buffer, NullBuffer, ScalarBuffer};
use arrow_schema::DataType;

/// Stands for a number that no cell can hold.
pub const NO_CELL: u8 = u8::MAX;

/// Stands for the cells of rows that do not make a square. They could add up to a grid, in the wrong places.
pub const UNEVEN_ROWS: &[u8] = b"uneven rows";

/// What one row of a [`GridColumn`] holds.
#[derive(Debug, PartialEq)]
pub enum GridEntry<'a> {
    /// A null.
    Missing,
    /// A string, which need not be UTF-8.
    Text(&'a [u8]),
    /// Numbers, with 0 for a null or NaN. One that is negative, huge or not whole is past any grid's digits.
    /// Rows that do not make a square are [`UNEVEN_ROWS`].
    Cells(&'a [u8]),
}

/// Reads the rows of one array, whose buffers it shares.
#[derive(Clone)]
pub struct GridColumn {
    nulls: Option<NullBuffer>,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    Strings(Spans, Buffer),
    Views(BinaryViewArray),
    Lists(Spans, NumberColumn),
    /// The grids among the rows, and the rows among the numbers.
    Rows(Spans, Spans, Option<NullBuffer>, NumberColumn),
    Dictionary(Arc<[usize]>, Box<GridColumn>),
}

impl GridColumn {
    /// `None` if arrays of this type cannot hold grids.
    pub fn new(array: &dyn Array) -> Option<Self> {
        Some(Self { storage: Storage::of(array)?, nulls: array.logical_nulls() })
    }

    /// Joins arrays of numbers that each hold one cell of every grid.
    pub(crate) fn of_cells(arrays: &[&dyn Array]) -> Option<Self> {
        let (rows, mut column) = (arrays.first()?.len(), Vec::new());
        let mut cells = vec![0; rows * arrays.len()];
        for (cell, array) in arrays.iter().enumerate() {
            let values = NumberColumn::of(*array)?;
            for (grid, &value) in cells.chunks_mut(arrays.len()).zip(values.cells(0..rows, &mut column)) {
                grid[cell] = value;
            }
        }
        let numbers = NumberColumn { values: Numbers::U8(cells.into()), nulls: None };
        Some(Self { nulls: None, storage: Storage::Lists(Spans::Even(arrays.len()), numbers) })
    }

    /// `scratch` is for cells that cannot be borrowed from the array.
    #[inline]
    pub fn get<'a>(&'a self, row: usize, scratch: &'a mut Vec<u8>) -> GridEntry<'a> {
        if is_null(&self.nulls, row) {
            return GridEntry::Missing;
        }
        match &self.storage {
            Storage::Strings(spans, bytes) => GridEntry::Text(&bytes[spans.get(row)]),
            Storage::Views(views) => GridEntry::Text(views.value(row)),
            Storage::Lists(spans, numbers) => GridEntry::Cells(numbers.cells(spans.get(row), scratch)),
            Storage::Rows(grids, rows, null_rows, numbers) => {
                let grid = grids.get(row);
                if grid.is_empty() {
                    return GridEntry::Cells(&[]);
                }
                let span = rows.get(grid.start).start..rows.get(grid.end - 1).end;
                if grid.clone().all(|row| !is_null(null_rows, row) && rows.get(row).len() == grid.len()) {
                    return GridEntry::Cells(numbers.cells(span, scratch));
                }
                GridEntry::Cells(UNEVEN_ROWS)
            }
            Storage::Dictionary(keys, values) => values.get(keys[row], scratch),
        }
    }
}

/// Whether a tensor's description has a `permutation` other than `[0, 1, ...]`.
pub fn is_permuted(json: &str) -> bool {
    let json: String = json.split_whitespace().collect();
    let Some((_, axes)) = json.split_once(r#""permutation":["#) else { return false };
    !axes.bytes().take_while(|&byte| byte != b']').filter(u8::is_ascii_digit).is_sorted()
}

#[inline]
fn is_null(nulls: &Option<NullBuffer>, row: usize) -> bool {
    nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
}

impl Storage {
    fn of(array: &dyn Array) -> Option<Self> {
        let data = array.to_data();
        let offsets = || data.buffers()[0].clone();
        Some(match array.data_type() {
            DataType::Null => Self::Strings(Spans::Even(0), Buffer::default()),
            DataType::Utf8 | DataType::Binary => {
                Self::Strings(Spans::Offsets(offsets().into()), data.buffers()[1].clone())
            }
            DataType::LargeUtf8 | DataType::LargeBinary => {
                Self::Strings(Spans::LargeOffsets(offsets().into()), data.buffers()[1].clone())
            }
            DataType::FixedSizeBinary(width) => {
                Self::Strings(Spans::Even(*width as usize), array.as_fixed_size_binary().values().clone())
            }
            DataType::Utf8View => Self::Views(array.as_string_view().clone().to_binary_view()),
            DataType::BinaryView => Self::Views(array.as_binary_view().clone()),
            DataType::Dictionary(..) => {
                let dictionary = array.as_any_dictionary();
                // With no values, every row is null.
                let keys =
                    if dictionary.values().is_empty() { Vec::new() } else { dictionary.normalized_keys() };
                Self::Dictionary(keys.into(), Box::new(GridColumn::new(dictionary.values())?))
            }
            _ => {
                let (lists, items) = Spans::of_lists(array)?;
                match Spans::of_lists(items) {
                    Some((rows, cells)) => {
                        Self::Rows(lists, rows, items.logical_nulls(), NumberColumn::of(cells)?)
                    }
                    None => Self::Lists(lists, NumberColumn::of(items)?),
                }
            }
        })
    }
}

/// Where each string or list lies among the bytes or items of them all.
#[derive(Clone)]
enum Spans {
    Even(usize),
    Offsets(ScalarBuffer<i32>),
    LargeOffsets(ScalarBuffer<i64>),
}

impl Spans {
    /// Also returns the items.
    fn of_lists(array: &dyn Array) -> Option<(Self, &dyn Array)> {
        match array.data_type() {
            DataType::List(_) => {
                let lists = array.as_list();
                Some((Self::Offsets(lists.offsets().inner().clone()), lists.values()))
            }
            DataType::LargeList(_) => {
                let lists = array.as_list();
                Some((Self::LargeOffsets(lists.offsets().inner().clone()), lists.values()))
            }
            DataType::FixedSizeList(_, length) => {
                Some((Self::Even(*length as usize), array.as_fixed_size_list().values()))
            }
            _ => None,
        }
    }

    #[inline]
    fn get(&self, index: usize) -> Range<usize> {
        match self {
            Self::Even(length) => index * length..(index + 1) * length,
            Self::Offsets(offsets) => offsets[index] as usize..offsets[index + 1] as usize,
            Self::LargeOffsets(offsets) => offsets[index] as usize..offsets[index + 1] as usize,
        }
    }
}

#[derive(Clone)]
struct NumberColumn {
    values: Numbers,
    nulls: Option<NullBuffer>,
}

/// Read as unsigned, a negative integer is too large, like any other that is no digit.
#[derive(Clone)]
enum Numbers {
    U8(ScalarBuffer<u8>),
    U16(ScalarBuffer<u16>),
    U32(ScalarBuffer<u32>),
    U64(ScalarBuffer<u64>),
    F32(ScalarBuffer<f32>),
    F64(ScalarBuffer<f64>),
}

impl NumberColumn {
    fn of(array: &dyn Array) -> Option<Self> {
        let buffer = || array.to_data().buffers()[0].clone();
        let values = match array.data_type() {
            DataType::Int8 | DataType::UInt8 => Numbers::U8(buffer().into()),
            DataType::Int16 | DataType::UInt16 => Numbers::U16(buffer().into()),
            DataType::Int32 | DataType::UInt32 => Numbers::U32(buffer().into()),
            DataType::Int64 | DataType::UInt64 => Numbers::U64(buffer().into()),
            DataType::Float32 => Numbers::F32(buffer().into()),
            DataType::Float64 => Numbers::F64(buffer().into()),
            _ => return None,
        };
        let nulls = array.nulls().filter(|nulls| nulls.null_count() > 0).cloned();
        Some(Self { values, nulls })
    }

    #[inline]
    fn cells<'a>(&'a self, span: Range<usize>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        scratch.clear();
        match &self.values {
            Numbers::U8(values) if self.nulls.is_none() => return &values[span],
            Numbers::U8(values) => scratch.extend_from_slice(&values[span.clone()]),
            Numbers::U16(values) => narrow(&values[span.clone()], scratch),
            Numbers::U32(values) => narrow(&values[span.clone()], scratch),
            Numbers::U64(values) => narrow(&values[span.clone()], scratch),
            Numbers::F32(values) => {
                scratch.extend(values[span.clone()].iter().map(|&value| cell_of_float(value.into())))
            }
            Numbers::F64(values) => {
                scratch.extend(values[span.clone()].iter().map(|&value| cell_of_float(value)))
            }
        }
        if let Some(nulls) = &self.nulls {
            for (cell, index) in scratch.iter_mut().zip(span) {
                if nulls.is_null(index) {
                    *cell = 0;
                }
            }
        }
        scratch
    }
}

#[inline(always)]
fn narrow<T: Copy + Default + BitOr<Output = T> + Into<u64>>(integers: &[T], cells: &mut Vec<u8>) {
    // With no branch, the first two loops compile to vectors and keep up with memory.
    if integers.iter().copied().fold(T::default(), T::bitor).into() <= u64::from(u8::MAX) {
        cells.extend(integers.iter().map(|&integer| integer.into() as u8));
    } else {
        cells.extend(integers.iter().map(|&integer| integer.into().try_into().unwrap_or(NO_CELL)));
    }
}

/// A whole number is itself, NaN is a blank, and any other is [`NO_CELL`].
#[inline(always)]
pub fn cell_of_float(number: f64) -> u8 {
    // NaN is cast to 0.
    let cell = number as u8;
    if f64::from(cell) == number || number.is_nan() { cell } else { NO_CELL }
}

#[cfg(test)]
mod tests {
    use arrow_array::builder::{Int16Builder, ListBuilder};
    use arrow_array::types::{Float32Type, Int8Type, Int64Type};
    use arrow_array::*;

    use super::GridEntry::{Cells, Missing, Text};
    use super::*;

    /// Leaves out the first row, so that every buffer has an offset.
    fn assert_reads(array: &dyn Array, expected: &[GridEntry]) {
        let column = GridColumn::new(&array.slice(1, array.len() - 1)).unwrap();
        assert_eq!(array.len() - 1, expected.len());
        for (row, entry) in expected.iter().enumerate() {
            assert_eq!(column.get(row, &mut Vec::new()), *entry, "{}", array.data_type());
        }
    }

    #[test]
    fn every_kind_of_string_is_text() {
        let texts = [Some("4321432143214321"), None, Some("1.3.1.3.1.3.1.3.")];
        let bytes = texts.map(|text| text.map(str::as_bytes));
        let arrays: [&dyn Array; 8] = [
            &StringArray::from_iter(texts),
            &LargeStringArray::from_iter(texts),
            &StringViewArray::from_iter(texts),
            &BinaryArray::from_iter(bytes),
            &LargeBinaryArray::from_iter(bytes),
            &BinaryViewArray::from_iter(bytes),
            &FixedSizeBinaryArray::try_from_sparse_iter_with_size(bytes.into_iter(), 16).unwrap(),
            &DictionaryArray::<Int8Type>::from_iter(texts),
        ];
        for array in arrays {
            assert_reads(array, &[Missing, Text(b"1.3.1.3.1.3.1.3.")]);
        }
        assert_reads(&NullArray::new(2), &[Missing]);
        assert_reads(&DictionaryArray::<Int8Type>::from_iter([None::<&str>; 2]), &[Missing]);
        assert!(GridColumn::new(&Int8Array::from(vec![1])).is_none());
    }

    #[test]
    fn numbers_that_are_no_digits_never_pass_for_them() {
        let integers = [Some([Some(9); 4]), None, Some([Some(3), None, Some(257), Some(-1)])];
        let floats = [Some([Some(9.0); 4]), None, Some([3.0, f32::NAN, 1.5, -1.0].map(Some))];
        let arrays: [&dyn Array; 3] = [
            &ListArray::from_iter_primitive::<Int64Type, _, _>(integers),
            &FixedSizeListArray::from_iter_primitive::<Int64Type, _, _>(integers, 4),
            &LargeListArray::from_iter_primitive::<Float32Type, _, _>(floats),
        ];
        for array in arrays {
            assert_reads(array, &[Missing, Cells(&[3, 0, NO_CELL, NO_CELL])]);
        }
    }

    #[test]
    fn rows_must_make_a_square() {
        let mut grids = ListBuilder::new(ListBuilder::new(Int16Builder::new()));
        for grid in [&[&[9][..]][..], &[&[1, 2], &[2, 1]], &[&[1], &[2, 2, 1]], &[]] {
            grids.append_value(grid.iter().map(|row| Some(row.iter().copied().map(Some))));
        }
        assert_reads(&grids.finish(), &[Cells(&[1, 2, 2, 1]), Cells(UNEVEN_ROWS), Cells(&[])]);
    }
}
