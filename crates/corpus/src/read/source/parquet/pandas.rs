//! The index of a pandas frame. A range of numbers is stored only in the file's metadata, where it would be
//! wrong for any other selection of rows, so it is read as a column.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array};
use arrow_schema::{DataType, Field, Fields};
use serde_json::{Value as Json, json};

/// What pandas calls the column of an index that has no name of its own.
pub(super) const UNNAMED_INDEX: &str = "__index_level_0__";

#[derive(Debug)]
pub(super) struct RangeIndex {
    start: i64,
    step: i64,
    pub(super) field: Field,
}

impl RangeIndex {
    /// Takes a range out of pandas' notes on a file of these rows and fields, and puts a column in its place.
    pub(super) fn extract(notes: &mut Json, rows: u64, fields: &Fields) -> Option<Self> {
        let levels = notes.get_mut("index_columns")?.as_array_mut()?;
        let range = levels.pop_if(|level| level["kind"] == "range")?;
        let [start, stop, step] =
            [range["start"].as_i64()?, range["stop"].as_i64()?, range["step"].as_i64()?];
        let span = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        // pandas too ignores a range of the wrong length.
        if step == 0 || (span.max(0) as u128).div_ceil(step.unsigned_abs().into()) != rows.into() {
            return None;
        }
        let name = match &range["name"] {
            Json::String(name) if fields.find(name).is_none() => name,
            _ => UNNAMED_INDEX,
        };
        levels.push(name.into());
        let column = json!({
            "name": range["name"], "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": null
        });
        notes.get_mut("columns")?.as_array_mut()?.push(column);
        Some(Self { start, step, field: Field::new(name, DataType::Int64, true) })
    }

    /// Whether it has no name and counts from 0. Such an index says nothing about its rows.
    pub(super) fn is_default(&self) -> bool {
        (self.start, self.step) == (0, 1) && self.field.name() == UNNAMED_INDEX
    }

    pub(super) fn values(&self, rows: Range<u64>) -> ArrayRef {
        let value = |row: u64| self.start.wrapping_add(self.step.wrapping_mul(row as i64));
        Arc::new(Int64Array::from_iter_values(rows.map(value)))
    }
}
