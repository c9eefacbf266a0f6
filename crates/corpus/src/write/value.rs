//! Typed columns, and what a row holds in them.

use std::fmt::Display;
use std::io::Write;

use arrow_schema::{DataType, Field};
use ninefold_core::geometry::write_cells;
use ninefold_core::grid::{Grid, Marks};

use crate::read::ParquetColumn;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    /// Text with few distinct values, such as a status.
    Word,
    /// Puzzles or solutions: text in most formats, and cells in an array.
    Grid,
    Integer,
    Decimal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputColumn {
    pub name: String,
    pub kind: ColumnType,
    /// The columns of a Parquet input that it stands for, if any. Its values are then [`OutputValue::Kept`].
    pub(crate) kept: Vec<ParquetColumn>,
}

impl OutputColumn {
    pub fn new(name: impl Into<String>, kind: ColumnType) -> Self {
        Self { name: name.into(), kind, kept: Vec::new() }
    }

    /// Its name and type in Arrow.
    pub(super) fn field(&self) -> Field {
        let kind = match self.kind {
            ColumnType::Integer => DataType::Int64,
            ColumnType::Decimal => DataType::Float64,
            ColumnType::Text | ColumnType::Word | ColumnType::Grid => DataType::Utf8,
        };
        Field::new(&self.name, kind, true)
    }
}

/// One field of a row.
#[derive(Clone, Copy)]
pub enum OutputValue<'a> {
    /// Nothing in CSV, and null in JSON and Parquet.
    Empty,
    Integer(u64),
    /// A number, and how many decimal places to write.
    Decimal(f64, u8),
    /// A word of our own that needs no quoting, such as a status.
    Word(&'static str),

    /// The values of a grid of any size, with 0 for a blank. As text they are `.`, `1` to `9`, then letters.
    Cells(&'a [u8]),
    /// 729 characters.
    Marks(&'a Marks),
    /// A kept value with its type: JSON for JSON Lines, packed values for Parquet.
    Kept(&'a [u8]),
    /// Any text. It is quoted and made harmless.
    Text(&'a str),
    /// As [`Self::Text`], for text that is yet to be formatted.
    Display(&'a dyn Display),
}

impl OutputValue<'_> {
    /// Appends the value with no quoting or escaping.
    #[inline(always)]
    pub(crate) fn write_bare(self, out: &mut Vec<u8>) {
        match self {
            Self::Empty => {}
            Self::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Self::Decimal(number, places) => write_decimal(out, number, places),
            Self::Word(text) => out.extend_from_slice(text.as_bytes()),

            Self::Cells(cells) => write_cells(cells, out),
            Self::Marks(marks) => out.extend_from_slice(&marks.to_ascii()),
            Self::Kept(bytes) => out.extend_from_slice(bytes),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Display(text) => drop(write!(out, "{text}")),
        }
    }

    /// The number as a reader of its text would get it, or NaN if there is none.
    pub fn to_decimal(self) -> f64 {
        match self {
            Self::Integer(number) => number as f64,
            Self::Decimal(number, places) => {
                let scale = 10f64.powi(places.into());
                (number * scale).round() / scale
            }
            _ => f64::NAN,
        }
    }
}

fn write_decimal(out: &mut Vec<u8>, number: f64, places: u8) {
    let _ = write!(out, "{number:.*}", usize::from(places));
}

impl From<u64> for OutputValue<'_> {
    #[inline]
    fn from(number: u64) -> Self {
        Self::Integer(number)
    }
}

impl From<usize> for OutputValue<'_> {
    #[inline]
    fn from(number: usize) -> Self {
        Self::Integer(number as u64)
    }
}

impl<'a> From<&'a Grid> for OutputValue<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self::Cells(grid.values())
    }
}

impl<'a> From<&'a str> for OutputValue<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<OutputValue<'a>>> From<Option<T>> for OutputValue<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}
