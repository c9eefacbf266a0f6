//! All that is decided about a text before its records are read.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::csv;
use super::skeleton::Skeleton;
use super::view::{View, trim};
use crate::read::find::Context;
use crate::read::json::{Fields, entries, field, flatten, value_at};
use crate::read::roles::{Field, Roles, numbered};
use crate::read::rules::RuleChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Lines,
    Typed,
    Table {
        delimiter: u8,
        has_header: bool,
    },
    JsonLines,
    /// The items of an array, or the members of an object.
    JsonList {
        is_keyed: bool,
    },
}

#[derive(Debug)]
pub(crate) struct TextPlan {
    pub(crate) format: Format,
    pub(crate) roles: Roles,
    /// Where each field of JSON is among the roles.
    pub(super) positions: HashMap<String, usize>,
    /// Whether a record of JSON that is an array has a field in each item, and is not one grid.
    pub(super) has_tuples: bool,
    /// Whether each puzzle has its solution in the next line, grid or item.
    pub(crate) is_paired: bool,
    /// The names of the other words of a line, and which of them is the solution.
    pub(super) words: (usize, Range<usize>),
    /// How many bytes come before the first record.
    pub(crate) start: usize,
    /// What copies of the records need before and after them. JSON with several lists has none.
    pub(crate) frame: Option<[Vec<u8>; 2]>,
    /// The rules that a comment gives.
    pub(crate) commented_rules: RuleChoice,
    /// The numbers of the lines above the first record that are skipped as titles.
    pub(crate) titles: Vec<u64>,
    /// The number of records, if a line above them gives it.
    pub(crate) announced: Option<u64>,
    /// Whether the sample had a record.
    pub(crate) has_records: bool,
    /// Whether a title among the records is a malformed record.
    pub(super) is_strict: bool,
    /// About how long a record is.
    pub(crate) record_bytes: usize,
    pub(crate) skeleton: Option<Skeleton>,
}

/// The fields of one valid record of JSON.
pub(super) fn json_fields<'a>(
    key: &'a [u8],
    value: &'a [u8],
    has_tuples: bool,
) -> Result<Fields<'a>, &'static str> {
    let mut fields = Vec::new();
    if !key.is_empty() {
        fields.push(("key".into(), field(key)));
    }
    if !has_tuples || !value.starts_with(b"[") {
        flatten("", value, 0, &mut fields)?;
        return Ok(fields);
    }
    for (at, (_, item)) in entries(value).enumerate() {
        flatten(&numbered(at), item, 1, &mut fields)?;
    }
    Ok(fields)
}

/// Whether a byte separates the words of a line.
pub(super) fn is_separator(byte: &u8) -> bool {
    b" \t\r\n,;:|\"'".contains(byte)
}

impl TextPlan {
    /// A plan with nothing above the records.
    pub(crate) fn new(format: Format, roles: Roles) -> Self {
        let positions = roles.names.iter().cloned().zip(0..).collect();
        Self {
            format,
            roles,
            positions,
            has_tuples: false,
            is_paired: false,
            words: (0, 0..0),
            start: 0,
            frame: Some(Default::default()),
            commented_rules: RuleChoice::default(),
            titles: Vec::new(),
            announced: None,
            has_records: false,
            is_strict: false,
            record_bytes: 82,
            skeleton: None,
        }
    }

    /// The plan of the CSV that rows of another format are copied as. One column alone has no header.
    pub(crate) fn of_csv(roles: Roles, header: Vec<u8>) -> Self {
        let format = if header.is_empty() {
            Format::Lines
        } else {
            Format::Table { delimiter: b',', has_header: true }
        };
        Self { frame: Some([header, Vec::new()]), ..Self::new(format, roles) }
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.format, Format::JsonLines | Format::JsonList { .. })
    }

    /// Whether records start at the starts of lines, and most take one or two.
    pub(crate) fn is_by_line(&self) -> bool {
        !matches!(self.format, Format::Typed | Format::JsonList { .. })
    }

    /// Puts named fields in the order of the roles. The others, and any second of one name, are returned apart.
    pub(super) fn in_order<'a>(&self, named: Fields<'a>) -> (Vec<Field<'a>>, Fields<'a>) {
        let absent = Field { text: Cow::default(), is_json: true };
        let (mut fields, mut late) = (vec![absent; self.roles.names.len()], Vec::new());
        for (name, field) in named {
            match self.positions.get(&name) {
                Some(&at) if fields[at].text.is_empty() => fields[at] = field,
                _ => late.push((name, field)),
            }
        }
        (fields, late)
    }

    /// For lines and typed grids, the names of the other fields, and the position of the solution among them.
    pub(crate) fn words(&self) -> Option<(Vec<String>, Range<usize>)> {
        let (count, solution) = self.words.clone();
        matches!(self.format, Format::Lines | Format::Typed)
            .then(|| ((1..=count).map(|number| format!("field_{number}")).collect(), solution))
    }

    /// Where the words of a line are, apart from its puzzle.
    pub(super) fn other_words(&self, line: &[u8]) -> Vec<Range<usize>> {
        let grids = self.roles.notation.grids(line, Context::Field);
        let puzzle =
            grids.iter().find(|grid| !grid.is_full).or(grids.first()).map_or(0..0, |grid| grid.span.clone());
        let (mut words, mut at) = (Vec::new(), 0);
        for word in line.split(is_separator) {
            let range = at..at + word.len();
            at = range.end + 1;
            if range.end <= puzzle.start || range.start >= puzzle.end {
                words.push(range);
            } else if let Some(grid) =
                grids.iter().find(|grid| grid.span != puzzle && range.contains(&grid.span.start))
            {
                words.push(grid.span.clone());
            }
        }
        words.retain(|word| !trim(&line[word.clone()]).is_empty());
        words
    }

    /// The fields of a record other than its puzzle. The last of a line or a row takes any that remain.
    pub(crate) fn other_fields<'a>(&self, raw: &'a [u8]) -> Vec<Field<'a>> {
        let mut fields = match self.format {
            Format::Typed => return Vec::new(),
            Format::Lines => {
                let words = self.other_words(raw).into_iter().map(|word| Field::new(&raw[word]));
                return fitted(words.collect(), self.words.0, b' ');
            }
            _ => self.fields(raw).unwrap_or_else(|| self.in_order(Vec::new())).0,
        };
        fields.drain(self.roles.puzzle.clone());
        fields
    }

    /// A field for each name, and any others of JSON. `None` if the row or the JSON is damaged.
    pub(crate) fn fields<'a>(&self, raw: &'a [u8]) -> Option<(Vec<Field<'a>>, Fields<'a>)> {
        if let Format::Table { delimiter, .. } = self.format {
            let row = csv::row(View::whole(raw), 0, delimiter).ok()?.1.ok()?;
            return Some((fitted(row, self.roles.names.len(), delimiter), Vec::new()));
        }
        let (key, value) = self.json_member(raw)?;
        Some(self.in_order(json_fields(key, value, self.has_tuples).ok()?))
    }

    /// How many fields a row of a table has, if its quotes are right.
    pub(crate) fn count_fields(&self, raw: &[u8]) -> Option<usize> {
        let Format::Table { delimiter, .. } = self.format else { return None };
        Some(csv::row(View::whole(raw), 0, delimiter).ok()?.1.ok()?.len())
    }

    /// The key, if it has one, and the value of a record of JSON.
    pub(crate) fn json_member<'a>(&self, raw: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let raw = trim(raw);
        let first = value_at(raw, 0)?.ok()?;
        if self.format != (Format::JsonList { is_keyed: true }) {
            return Some((b"", &raw[first]));
        }
        let colon = first.end + memchr::memchr(b':', &raw[first.end..])?;
        Some((&raw[first], &raw[value_at(raw, colon + 1)?.ok()?]))
    }

    /// The layout and the columns chosen.
    pub(crate) fn describe(&self) -> String {
        let (kind, noun) = match self.format {
            Format::Lines => ("lines".into(), ""),
            Format::Typed => ("typed grids".into(), ""),
            Format::JsonLines => ("JSON Lines".into(), "field"),
            Format::JsonList { .. } => ("JSON".into(), "field"),
            Format::Table { delimiter, has_header } => {
                let kind = match delimiter {
                    b',' => "CSV",
                    b';' => "CSV with semicolons",
                    b'\t' => "tab-separated table",
                    b'|' => "table with bars",
                    _ => "table with spaces or colons",
                };
                (format!("{kind}{}", if has_header { "" } else { " without a header" }), "column")
            }
        };
        let pairs = if self.is_paired { ", each puzzle followed by its solution" } else { "" };
        format!("{kind}{}{pairs}", self.roles.describe(noun))
    }

    /// Whether the records of `other` read the same under the header of this text.
    pub(crate) fn can_join(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.roles, &other.roles);
        let is_bare = |plan: &Self| matches!(plan.format, Format::Table { has_header, .. } if !has_header || plan.roles.names.len() == 1);
        let is_alike = match (self.format, other.format) {
            (Format::Table { delimiter, .. }, Format::Table { delimiter: same, .. }) => {
                let is_same = |at: usize| {
                    own.solution.contains(&at)
                        || theirs.names.get(at).is_none_or(|name| name.eq_ignore_ascii_case(&own.names[at]))
                };
                let has_same_solution = own.solution == theirs.solution || theirs.names.len() == 1;
                (delimiter == same || theirs.names.len() == 1)
                    && own.puzzle == theirs.puzzle
                    && own.names.len() >= theirs.names.len()
                    && has_same_solution
                    && (is_bare(other) || own.other_columns().all(is_same))
            }
            (Format::Table { .. }, Format::Lines) => own.puzzle == (0..1) && other.words.0 == 0,
            (Format::Lines | Format::Typed, Format::Table { .. }) => {
                is_bare(other) && theirs.puzzle.len() == 1
            }
            (Format::Typed, Format::Lines) => true,
            (Format::JsonList { is_keyed: false }, Format::JsonLines) => !other.is_paired,
            (format, same) => format == same,
        };
        let has_same_rules =
            own.has_own_rules() || (own.geometry == theirs.geometry && own.notation == theirs.notation);
        let has_same_keys =
            !self.is_json() || own.names[own.puzzle.clone()] == theirs.names[theirs.puzzle.clone()];
        is_alike && has_same_rules && has_same_keys && self.is_paired == other.is_paired
    }
}

/// Exactly `count` fields. The last takes any others that are not empty.
pub(super) fn fitted(mut fields: Vec<Field>, count: usize, separator: u8) -> Vec<Field> {
    while fields.len() > count && fields.last().is_some_and(|last| last.text.is_empty()) {
        fields.pop();
    }
    if fields.len() > count && count > 0 {
        let rest = fields.drain(count - 1..).map(|field| field.text).collect::<Vec<_>>().join(&separator);
        fields.push(Field::new(rest));
    }
    fields.resize(count, Field::default());
    fields
}
