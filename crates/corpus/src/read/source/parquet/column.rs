//! A column at the top of a Parquet file's schema, with all that it takes to write it again.

use arrow_schema::{DataType, Field};
use bytes::Bytes;
use serde_json::Value as Json;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParquetColumn {
    /// Its type by the Parquet schema.
    pub(crate) stored: Field,
    /// The type of its arrays, where every string is a view of bytes.
    pub(crate) decoded: Field,
    /// Its type in the program that wrote it. Only this has time zones, durations and categories.
    pub(crate) declared: Field,
    /// The packed names of its categories, in their order.
    pub(crate) categories: Option<Bytes>,
    /// What pandas noted of it, and its place among the columns of the index.
    pub(crate) pandas: Option<Json>,
    pub(crate) index_level: Option<usize>,
    /// What Hugging Face noted of it, such as the names of its labels.
    pub(crate) feature: Option<Json>,
}

impl ParquetColumn {
    /// Whether values of both can share a column, and still mean what they did.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.stored.data_type() == other.stored.data_type() && self.meaning() == other.meaning()
    }

    /// An integer may be a duration in some unit, or the number of a label.
    fn meaning(&self) -> Option<(&DataType, Option<&Json>)> {
        let labels = self.feature.as_ref().and_then(|feature| feature.get("names"));
        self.stored.data_type().is_integer().then_some((self.declared.data_type(), labels))
    }

    /// Whether its strings are the names of categories.
    pub(super) fn is_categorical(&self) -> bool {
        let is_noted = self.pandas.as_ref().is_some_and(|notes| notes["pandas_type"] == "categorical");
        let is_declared = matches!(self.declared.data_type(), DataType::Dictionary(..));
        (is_noted || is_declared) && *self.decoded.data_type() == DataType::BinaryView
    }

    /// As a kept column. It can be null, since other inputs may lack it.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let rename = |field: &Field| field.clone().with_name(name).with_nullable(true);
        let mut pandas = self.pandas.clone();
        if let Some(Json::Object(notes)) = &mut pandas {
            notes.insert("field_name".into(), name.into());
            if self.index_level.is_none() || name != self.stored.name() {
                notes.insert("name".into(), name.into());
            }
        }
        let (stored, decoded, declared) =
            (rename(&self.stored), rename(&self.decoded), rename(&self.declared));
        Self { stored, decoded, declared, pandas, ..self.clone() }
    }
}
