//! The records of a table, as another format writes them, and with any rules that they do not state.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use super::stated_rules::Rule;
use crate::read::{Field, ParquetSchema, Part, RuleChoice, TextFormat, json_entries, json_value, line_end};
use crate::write::{ColumnType, OutputColumn};

/// The columns of one part's records.
pub(super) struct Conversion {
    pub(super) part: Arc<Part>,
    names: Vec<String>,
    /// The position among the names of the puzzle, or of its first cell.
    puzzle: usize,
    /// Each rule that has no column by its own name, with the column that gives it or else its one text.
    pub(super) added: Vec<(Rule, Result<usize, String>)>,
    /// The columns of rules that a flag overrides, and that a copy would have the next command apply.
    overridden: Vec<(Rule, usize)>,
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
        let is_overridden = |rule: &Rule| {
            *rule != Rule::Size
                && rule.is_given(&roles.given_rules)
                && !rule.is_given(&part.plan().commented_rules)
        };
        let column =
            |rule: Rule| Some((rule, names.iter().position(|name| name.eq_ignore_ascii_case(rule.name()))?));
        let overridden = Rule::ALL.into_iter().filter(is_overridden).filter_map(column).collect();
        // JSON and Parquet have room for only one column of a name.
        let mut taken = HashSet::new();
        for (at, name) in names.iter_mut().enumerate() {
            while !taken.insert(name.clone()) {
                *name = format!("{name}_{}", at + 1);
            }
        }
        Self { part: part.clone(), names, puzzle, added, overridden }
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

    /// Fails if a record's own columns would give it other rules than the flags did.
    pub(super) fn require_same_rules(&self, raw: &[u8]) -> io::Result<()> {
        if self.overridden.is_empty() {
            return Ok(());
        }
        let (geometry, Ok(fields)) = (&self.part.roles().geometry, self.fields(raw)) else { return Ok(()) };
        for &(rule, at) in &self.overridden {
            let (text, mut own) =
                (String::from_utf8_lossy(fields[at].text.trim_ascii()), RuleChoice::default());
            let is_same = match own.set(rule.name(), &text) {
                _ if text.is_empty() => !rule.is_needed(geometry),
                // The next command refuses a value that it does not know.
                Err(_) => true,
                Ok(()) => own
                    .geometry_at(geometry.size())
                    .ok()
                    .is_none_or(|own| rule.text(&own) == rule.text(geometry)),
            };
            let is_damaged = *fields[self.puzzle].text == *raw.trim_ascii();
            if !is_same && !is_damaged {
                let (name, flag) = (self.part.name(), rule.name());
                return Err(io::Error::other(format!(
                    "copies of {name} would be misread, since its column {flag:?} has {text:?} and a flag overrides that; correct the column, or remove it"
                )));
            }
        }
        Ok(())
    }

    /// What the header gains, if records can take the added columns and stay as they are otherwise.
    pub(super) fn more_names(&self) -> Option<Vec<u8>> {
        let plan = self.part.plan();
        match plan.format {
            _ if self.part.schema().is_some() => None,
            TextFormat::Table { delimiter, .. } => {
                let [header, _] = plan.frame.as_ref()?;
                let last_line = header[..line_end(header)].rsplit(|byte| b"\r\n".contains(byte)).next()?;
                let is_even = delimiter != b'|' && plan.count_fields(last_line) == Some(self.names.len());
                let names =
                    self.added.iter().map(|(rule, _)| [&[delimiter], rule.name().as_bytes()].concat());
                is_even.then(|| names.flatten().collect())
            }
            _ => {
                let name = self.puzzle_name()?;
                let are_objects = name != "value" && name != "key" && !name.starts_with("column_");
                (plan.is_json() && are_objects && !plan.is_paired).then(Vec::new)
            }
        }
    }

    /// A row or an object, with the added columns at its end.
    pub(super) fn extended(&self, raw: &[u8]) -> io::Result<Vec<u8>> {
        let (plan, mut more) = (self.part.plan(), Vec::new());
        let end = if let TextFormat::Table { delimiter, .. } = plan.format {
            let missing = self.names.len().saturating_sub(plan.count_fields(raw).unwrap_or(usize::MAX));
            more.resize(missing, delimiter);
            for text in self.added(raw)? {
                let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
                more.push(delimiter);
                more.extend(
                    if is_plain { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }.bytes(),
                );
            }
            line_end(raw)
        } else {
            let members = raw.trim_ascii_end().strip_suffix(b"}").map(<[u8]>::trim_ascii_end);
            let Some(members) = members.filter(|members| !members.ends_with(b"{")) else {
                return Ok(raw.into());
            };
            for member in self.added_members(raw)? {
                more.push(b',');
                more.extend(member);
            }
            members.len()
        };
        Ok([&raw[..end], &more, &raw[end..]].concat())
    }

    /// The text of each added column.
    pub(super) fn added(&self, raw: &[u8]) -> io::Result<Vec<String>> {
        let text = |(_, source): &(Rule, Result<usize, String>)| match source {
            Ok(at) => Ok(String::from_utf8_lossy(&self.fields(raw)?[*at].text).into_owned()),
            Err(text) => Ok(text.clone()),
        };
        self.added.iter().map(text).collect()
    }

    /// The added columns, as members of a JSON object.
    fn added_members(&self, raw: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        let named = self.added.iter().zip(self.added(raw)?);
        Ok(named.map(|((rule, _), text)| member(rule.name(), json_string(&text))).collect())
    }

    /// The text of each column of the [header](Self::header).
    pub(super) fn texts(&self, raw: &[u8]) -> io::Result<Vec<String>> {
        let own =
            self.fields(raw)?.into_iter().map(|field| String::from_utf8_lossy(&field.text).into_owned());
        Ok(own.chain(self.added(raw)?).collect())
    }

    /// A line of JSON. Values of Parquet and of JSON keep their types, and stay whole.
    pub(super) fn json_line(&self, raw: &[u8]) -> io::Result<Vec<u8>> {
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
        members.extend(self.added_members(raw)?);
        Ok([&b"{"[..], &members.join(&b','), b"}\n"].concat())
    }
}

fn json_string(text: &str) -> Vec<u8> {
    json_value(&Field::new(text.as_bytes()))
}

fn member(name: &str, value: Vec<u8>) -> Vec<u8> {
    [json_string(name), value].join(&b':')
}
