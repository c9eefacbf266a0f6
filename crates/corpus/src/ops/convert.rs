//! The records of a table, as another format writes them, and with any rules that they do not state.

use std::io;
use std::sync::Arc;

use super::stated_rules::Rule;
use crate::read::{Field, ParquetSchema, Part, TextFormat, json_entries, json_value};
use crate::write::{ColumnType, OutputColumn};

/// The columns of one part's records.
pub(super) struct Conversion {
    pub(super) part: Arc<Part>,
    names: Vec<String>,
    /// The position among the names of the puzzle, or of its first cell.
    puzzle: usize,
    /// Each rule that has no column by its own name, with the column that gives it or else its one text.
    pub(super) added: Vec<(Rule, Result<usize, String>)>,
}

impl Conversion {
    pub(super) fn new(part: &Arc<Part>) -> Self {
        let roles = part.roles();
        let mut names = match part.schema_as::<ParquetSchema>() {
            Some(schema) => schema.flat_names().cloned().collect(),
            None => roles.names.clone(),
        };
        let position = |at: usize| names.iter().position(|name| Some(name) == roles.names.get(at));
        let source = |rule: Rule| match rule.column_in(roles) {
            Some(at) if rule == Rule::Regions && roles.names[at] != rule.name() => position(at).map(Ok),
            None if rule != Rule::Size && rule.is_needed_in(part) => Some(Err(rule.text(&roles.geometry))),
            _ => None,
        };
        let is_free = |rule: &Rule| !names.iter().any(|name| name.eq_ignore_ascii_case(rule.name()));
        let added =
            Rule::ALL.into_iter().filter(is_free).filter_map(|rule| Some((rule, source(rule)?))).collect();
        let puzzle = position(roles.puzzle.start).unwrap_or(0);
        if matches!(part.plan().format, TextFormat::Lines | TextFormat::Table { has_header: false, .. }) {
            for (columns, name) in [(&roles.puzzle, "puzzle"), (&roles.solution, "solution")] {
                if let [only] = &mut names[columns.clone()] {
                    *only = name.into();
                }
            }
        }
        Self { part: part.clone(), names, puzzle, added }
    }

    pub(super) fn puzzle_name(&self) -> Option<&String> {
        self.names.get(self.puzzle)
    }

    pub(super) fn added_columns(&self) -> Vec<OutputColumn> {
        self.added.iter().map(|(rule, _)| rule.column()).collect()
    }

    pub(super) fn header(&self) -> Vec<OutputColumn> {
        let own = self.names.iter().map(|name| OutputColumn::new(name, ColumnType::Text));
        own.chain(self.added_columns()).collect()
    }

    fn refusal(&self, cause: &str) -> io::Error {
        let name = self.part.name();
        io::Error::new(io::ErrorKind::InvalidData, format!("records of {name} cannot be converted: {cause}"))
    }

    /// A field for each name. A damaged record stands whole in the place of its puzzle.
    fn fields<'a>(&self, raw: &'a [u8]) -> io::Result<Vec<Field<'a>>> {
        if let Some(schema) = self.part.schema() {
            return Ok(schema.texts(raw).into_iter().map(Field::new).collect());
        }
        if str::from_utf8(raw).is_err() {
            return Err(self.refusal("one is not UTF-8; name the encoding, as in --encoding windows-1252"));
        }
        let Some((fields, late)) = self.part.plan().fields(raw) else {
            let mut fields = vec![Field::default(); self.names.len()];
            fields[self.puzzle] = Field::new(raw.trim_ascii());
            return Ok(fields);
        };
        match late.first() {
            Some((name, _)) => {
                Err(self.refusal(&format!("the first ones have no field {name:?}; write JSON Lines")))
            }
            None => Ok(fields),
        }
    }

    /// The text of each added column.
    pub(super) fn added(&self, raw: &[u8]) -> io::Result<Vec<String>> {
        let text = |(_, source): &(Rule, Result<usize, String>)| match source {
            Ok(at) => Ok(String::from_utf8_lossy(&self.fields(raw)?[*at].text).into_owned()),
            Err(text) => Ok(text.clone()),
        };
        self.added.iter().map(text).collect()
    }

    /// The text of each column of the [header](Self::header).
    pub(super) fn texts(&self, raw: &[u8]) -> io::Result<Vec<String>> {
        let own =
            self.fields(raw)?.into_iter().map(|field| String::from_utf8_lossy(&field.text).into_owned());
        Ok(own.chain(self.added(raw)?).collect())
    }

    /// A line of JSON. Values of Parquet and of JSON keep their types, and stay whole.
    pub(super) fn json_line(&self, raw: &[u8]) -> io::Result<Vec<u8>> {
        let string = |text: &str| json_value(&Field::new(text.as_bytes()));
        let member = |name: &str, value: Vec<u8>| [string(name), value].join(&b':');
        let on_one_line = |json: &[u8]| json_value(&Field { text: json.into(), is_json: true });
        let plan = self.part.plan();
        let record = if plan.is_json() { plan.json_member(raw) } else { None };
        let mut members: Vec<_> = match (self.part.schema_as::<ParquetSchema>(), record) {
            (Some(schema), _) => schema.json_values(raw).map(|(name, value)| member(name, value)).collect(),
            (_, Some(([], object @ [b'{', ..]))) => {
                json_entries(object).map(|(key, value)| [key, b":", &on_one_line(value)].concat()).collect()
            }
            _ => self
                .names
                .iter()
                .zip(self.fields(raw)?)
                .map(|(name, it)| member(name, json_value(&it)))
                .collect(),
        };
        for ((rule, _), text) in self.added.iter().zip(self.added(raw)?) {
            members.push(member(rule.name(), string(&text)));
        }
        Ok([&b"{"[..], &members.join(&b','), b"}\n"].concat())
    }
}
