//! The columns of a table with a row per record: `--columns` and `--keep-columns`.

use std::ops::Range;
use std::sync::Arc;

use anyhow::bail;

use super::batch::Needs;
use super::exit::{Result, usage};
use super::flags::Format;
use crate::read::{Part, Puzzle, Record, Records};
use crate::write::{Column, ColumnType, Rows, Value};

// `--columns` alone, for a table that has no row per record.
#[derive(clap::Args)]
pub(super) struct ColumnList {
    /// The columns to write, in order, parted by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Output")]
    columns: Vec<String>,
}

impl ColumnList {
    pub(super) fn is_given(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The keys and the header of the chosen columns, or of all that are `offered`.
    pub(super) fn choose_among_all<K: Copy>(
        &self,
        format: Format,
        offered: &[(&str, ColumnType, K)],
    ) -> Result<(Vec<K>, Vec<Column>)> {
        if !format.is_table() && self.is_given() {
            return Err(usage("--columns needs --format csv, jsonl or parquet"));
        }
        self.choose(offered.iter().map(|column| column.0).collect(), offered)
    }

    /// Of two `offered` columns with one name, the later is taken.
    fn choose<K: Copy>(
        &self,
        default: Vec<&str>,
        offered: &[(&str, ColumnType, K)],
    ) -> Result<(Vec<K>, Vec<Column>)> {
        let names =
            if self.is_given() { self.columns.iter().map(|name| name.trim()).collect() } else { default };
        let (mut keys, mut header) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let Some(&(_, kind, key)) = offered.iter().rfind(|column| column.0 == *name) else {
                let mut all: Vec<&str> = offered.iter().map(|column| column.0).collect();
                all.dedup();
                return Err(usage(format!("there is no column {name:?}; choose from {}", all.join(", "))));
            };
            if names[..index].contains(name) {
                return Err(usage(format!("--columns names {name:?} twice")));
            }
            keys.push(key);
            header.push(Column::new(*name, kind));
        }
        Ok((keys, header))
    }
}

#[derive(clap::Args)]
pub(super) struct ColumnArgs {
    #[command(flatten)]
    list: ColumnList,

    /// Append the input's other fields to each row
    #[arg(long, help_heading = "Output")]
    keep_columns: bool,
}

impl ColumnArgs {
    /// Whether either flag was given.
    pub(super) fn are_given(&self) -> bool {
        self.list.is_given() || self.keep_columns
    }

    /// Chooses among `file`, `line`, `puzzle`, and the command's `own` columns, each of which has a
    /// name, a type and a key of the command's choosing, and may take a shared name. `default` is written as for `--columns`.
    pub(super) fn choose<C: Copy>(
        &self,
        format: Format,
        default: &str,
        own: &[(&str, ColumnType, C)],
    ) -> Result<Columns<C>> {
        if !format.is_table() && self.are_given() {
            return Err(usage("--columns and --keep-columns need --format csv, jsonl or parquet"));
        }
        let shared = [
            ("file", ColumnType::Text, Key::File),
            ("line", ColumnType::Integer, Key::Line),
            ("puzzle", ColumnType::Text, Key::Puzzle),
        ];
        let offered: Vec<_> = shared
            .into_iter()
            .chain(own.iter().map(|&(name, kind, key)| (name, kind, Key::Own(key))))
            .collect();
        let (keys, header) = self.list.choose(default.split(',').collect(), &offered)?;
        Ok(Columns {
            format,
            is_chosen: self.list.is_given(),
            keeps: self.keep_columns,
            keys,
            header,
            kept: Vec::new(),
            left_out: |_| 0..0,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Key<C> {
    File,
    Line,
    Puzzle,
    Own(C),
}

/// The chosen columns. `C` names those that the command fills.
pub(super) struct Columns<C> {
    format: Format,
    /// Whether `--columns` was given.
    is_chosen: bool,
    keeps: bool,
    keys: Vec<Key<C>>,
    /// A column for each key, then one for each kept field.
    header: Vec<Column>,
    kept: Vec<FieldName>,
    /// Finds the positions of fields that are never kept.
    left_out: fn(&Part) -> Range<usize>,
}

/// A field's name, and how many fields before it in its part have the same.
type FieldName = (String, usize);

impl<C: Copy> Columns<C> {
    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn header(&self) -> &[Column] {
        &self.header
    }

    pub(super) fn keeps_fields(&self) -> bool {
        self.keeps
    }

    /// Whether these are the command's default columns, with or without `file`.
    pub(super) fn is_default(&self) -> bool {
        !self.is_chosen && self.kept.is_empty()
    }

    pub(super) fn names_files(&self) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::File))
    }

    /// Whether one of the command's own columns is written.
    pub(super) fn has(&self, column: C) -> bool
    where
        C: PartialEq,
    {
        self.keys.contains(&Key::Own(column))
    }

    /// What these columns need of the reader.
    pub(super) fn needs(&self) -> Needs {
        let has_lines = self.keys.iter().any(|key| matches!(key, Key::Line));
        Needs { line_numbers: has_lines && self.format.is_table(), whole_records: self.keeps }
    }

    /// Puts `file` first, unless the user chose the columns.
    pub(super) fn name_files(&mut self) {
        if !self.is_chosen {
            self.keys.insert(0, Key::File);
            self.header.insert(0, Column::new("file", ColumnType::Text));
        }
    }

    /// Has `--keep-columns` leave out the fields that `positions` finds in each part.
    pub(super) fn leave_out(&mut self, positions: fn(&Part) -> Range<usize>) {
        self.left_out = positions;
    }

    /// The part's fields that `--keep-columns` wants, each with its position.
    fn wanted_fields(&self, part: &Part) -> Vec<(usize, FieldName)> {
        let names = if self.keeps { part.field_names() } else { Vec::new() };
        let repeats = |index: usize| names[..index].iter().filter(|&name| *name == names[index]).count();
        let wanted = (0..names.len()).filter(|index| !(self.left_out)(part).contains(index));
        wanted.map(|index| (index, (names[index].clone(), repeats(index)))).collect()
    }

    /// Adds a column for each of the part's fields that has none. A name that is taken gets `input_`.
    pub(super) fn keep_fields_of(&mut self, part: &Part) {
        for (_, field) in self.wanted_fields(part) {
            if !self.kept.contains(&field) {
                let mut name = field.0.clone();
                while name.is_empty()
                    || self.header.iter().any(|taken| taken.name.eq_ignore_ascii_case(&name))
                {
                    name.insert_str(0, "input_");
                }
                self.header.push(Column::new(name, ColumnType::Text));
                self.kept.push(field);
            }
        }
    }

    /// Prepares to write the rows of one chunk.
    pub(super) fn of(&self, records: &Records) -> Result<RowWriter<'_, C>> {
        self.of_part(records.part())
    }

    pub(super) fn of_part(&self, part: &Arc<Part>) -> Result<RowWriter<'_, C>> {
        let fields = self.wanted_fields(part);
        if let Some((_, (name, _))) = fields.iter().find(|(_, field)| !self.kept.contains(field)) {
            bail!(
                "{}: cannot keep its column {name:?}, as the header is written; name this input first",
                part.name()
            );
        }
        let place = |kept| fields.iter().find(|(_, field)| field == kept).map(|&(index, _)| index);
        let places = self.kept.iter().map(place).collect();
        Ok(RowWriter { keys: &self.keys, part: part.clone(), places })
    }
}

/// Writes rows for the records of one chunk.
pub(super) struct RowWriter<'a, C> {
    keys: &'a [Key<C>],
    part: Arc<Part>,
    /// For each kept column, the position of its field in this part's records.
    places: Vec<Option<usize>>,
}

impl<C: Copy> RowWriter<'_, C> {
    pub(super) fn part(&self) -> &Arc<Part> {
        &self.part
    }

    /// Adds a row about `record`, asking `own` for the value of each of the command's columns.
    #[inline]
    pub(super) fn row<'v>(&self, rows: &mut Rows, record: Record, own: impl Fn(C) -> Value<'v>) {
        let fields = if self.places.is_empty() { Vec::new() } else { record.fields() };
        self.row_from(rows, record.line(), puzzle_value(record.puzzle()), &fields, own);
    }

    /// As [`Self::row`], from what was saved of a record.
    #[inline]
    pub(super) fn row_from<'v>(
        &self,
        rows: &mut Rows,
        line: u64,
        puzzle: Value,
        fields: &[impl AsRef<str>],
        own: impl Fn(C) -> Value<'v>,
    ) {
        for &key in self.keys {
            rows.push(match key {
                Key::File => Value::Text(self.part.name()),
                Key::Line => Value::Integer(line),
                Key::Puzzle => puzzle,
                Key::Own(column) => own(column),
            });
        }
        for place in &self.places {
            let field = place.and_then(|place| fields.get(place)).map(AsRef::as_ref);
            rows.push(field.filter(|field| !field.is_empty()).into());
        }
        rows.end_row();
    }
}

/// What the `puzzle` column holds: for a malformed record, the text that stood in the puzzle's place.
#[inline]
pub(super) fn puzzle_value(puzzle: Puzzle) -> Value {
    match puzzle {
        Puzzle::Grid(grid) => Value::Grid(grid),
        Puzzle::Marks(marks) => Value::Marks(marks),
        Puzzle::Malformed(fault) => Value::Text(fault.text()),
    }
}
