//! A column of a Parquet file, with all that it takes to write it again.

use std::collections::HashSet;

use arrow_schema::{DataType, Field};
use bytes::Bytes;
use serde_json::Value as Json;

use super::pandas::UNNAMED_INDEX;
use crate::read::arrow::packed::split;

/// Every row group that is written repeats the names of a column's categories, unless they take more than this.
pub(super) const CATEGORY_BYTES: usize = 1 << 20;

/// Where Polars notes the names of an `Enum`, in their order.
pub(super) const POLARS_ENUM: &str = "_PL_ENUM_VALUES2";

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
    pub(crate) meaning: Meaning,
}

/// What a column's values mean, beyond their stored type. Each entry has the position of a field inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Meaning {
    pub(crate) units: Units,
    /// What only their type depends on: the length of a list, an order of categories, an extension's name.
    form: Vec<(usize, String)>,
}

/// What the text of values does not show: a duration's unit, a period's length, a tensor's shape, the names of labels.
pub(crate) type Units = Vec<(usize, String)>;

impl Meaning {
    fn of(declared: &Field, feature: Option<&Json>) -> Self {
        let (mut units, mut form) = (Vec::new(), Vec::new());
        units.extend(feature.map(|it| (0, it.to_string())).filter(|(_, json)| json.contains("ClassLabel")));
        let (mut waiting, mut at) = (vec![declared], 0);
        while let Some(field) = waiting.pop() {
            match field.data_type() {
                DataType::Struct(members) => waiting.extend(members.iter().map(|member| &**member)),
                DataType::List(item) | DataType::LargeList(item) | DataType::Map(item, _) => {
                    waiting.push(item)
                }
                DataType::FixedSizeList(item, length) => {
                    form.push((at, length.to_string()));
                    waiting.push(item);
                }
                DataType::Duration(unit) => units.push((at, format!("{unit:?}"))),
                DataType::Dictionary(..) if field.dict_is_ordered() == Some(true) => {
                    form.push((at, field.metadata().get(POLARS_ENUM).cloned().unwrap_or_default()))
                }
                _ => {}
            }
            form.extend(field.extension_type_name().map(|name| (at, name.into())));
            let parameters = field.extension_type_metadata().filter(|json| !matches!(*json, "" | "{}"));
            units.extend(parameters.map(|json| (at, json.into())));
            at += 1;
        }
        Self { units, form }
    }
}

impl ParquetColumn {
    pub(super) fn new(stored: &Field, decoded: Field, declared: &Field, feature: Option<&Json>) -> Self {
        Self {
            stored: stored.clone(),
            decoded,
            declared: declared.clone(),
            categories: None,
            pandas: None,
            index_level: None,
            feature: feature.cloned(),
            meaning: Meaning::of(declared, feature),
        }
    }

    /// Whether the values of a `later` column can be written in this one, and still mean what they did.
    pub(crate) fn agrees_with(&self, later: &Self) -> bool {
        // Polars stores only the names that a row group uses.
        let has_order = self.declared.dict_is_ordered() == Some(true)
            && !self.declared.metadata().contains_key(POLARS_ENUM);
        self.stored.data_type() == later.stored.data_type()
            && self.meaning == later.meaning
            && (!has_order || later.categories.is_none() || self.categories == later.categories)
    }

    /// Adds the categories of a column that [agrees](Self::agrees_with), and has pandas' notes count them.
    pub(crate) fn add_categories_of(&mut self, later: &Self) {
        let (Some(own), Some(more)) = (&self.categories, &later.categories) else { return };
        let (mut seen, mut names): (HashSet<_>, _) = (split(own).collect(), own.to_vec());
        for name in split(more).flatten().filter(|&name| seen.insert(Some(name))) {
            names.extend((name.len() as u32).to_le_bytes());
            names.extend(name);
        }
        if let Some(count) =
            self.pandas.as_mut().and_then(|notes| notes.pointer_mut("/metadata/num_categories"))
        {
            *count = seen.len().into();
        }
        if names.len() <= CATEGORY_BYTES {
            self.categories = Some(names.into());
        }
    }

    /// Whether it is a pandas index with no name, which joins that of any other input.
    pub(crate) fn is_unnamed_index(&self) -> bool {
        self.index_level == Some(0) && self.stored.name() == UNNAMED_INDEX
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
