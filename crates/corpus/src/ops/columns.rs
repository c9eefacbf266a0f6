//! The columns of a table with a row for each record.

use std::collections::{HashMap, HashSet};
use std::ops::{BitOr, Range};
use std::sync::Arc;

use anyhow::anyhow;

use super::answers::puzzle_value;
use super::format::OutputFormat;
use super::stated_rules::{Rule, array_note_on, comment, flags};
use crate::read::{
    KeptAs, ParquetColumn, ParquetSchema, Part, ReadOptions, Record, Records, SolutionUse, Units,
};
use crate::run::{Pass, Result, usage};
use crate::write::{ColumnType, EncodedRows, OutputColumn, OutputValue, TableFormat};
use ninefold_core::geometry::Geometry;

/// A column that a job offers: its name, its type, and the job's own key for it.
pub(crate) type OwnColumn<K> = (&'static str, ColumnType, K);

/// What is used of each record, beyond its puzzle. The reader can skip the rest.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub line_numbers: bool,
    pub solutions: SolutionUse,
    /// Headings among the records, as malformed records.
    pub headings: bool,
    /// The raw bytes, or fields other than the stated solution.
    pub whole_records: bool,
    /// Puzzles of other sizes and variants too. Without this, they are refused.
    pub any_rules: bool,
}

impl Needs {
    pub const ALL: Self = Self {
        line_numbers: true,
        solutions: SolutionUse::Stated,
        headings: false,
        whole_records: true,
        any_rules: true,
    };

    /// `options`, told what they can skip.
    pub fn applied_to(self, options: ReadOptions) -> ReadOptions {
        let (no_line_numbers, puzzles_only) = (!self.line_numbers, !self.whole_records);
        ReadOptions {
            no_line_numbers,
            puzzles_only,
            solutions: self.solutions,
            strict: self.headings,
            any_rules: self.any_rules,
            ..options
        }
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            line_numbers: self.line_numbers || other.line_numbers,
            solutions: self.solutions.max(other.solutions),
            headings: self.headings || other.headings,
            whole_records: self.whole_records || other.whole_records,
            any_rules: self.any_rules || other.any_rules,
        }
    }
}

/// The keys and the header of the columns called `names`, or else of the `default` ones. Of two `offered`
/// columns with one name, the later is taken.
pub fn choose_columns<K: Copy>(
    names: &[String],
    default: Vec<&str>,
    offered: &[(&str, ColumnType, K)],
) -> Result<(Vec<K>, Vec<OutputColumn>)> {
    let names = if names.is_empty() { default } else { names.iter().map(|name| name.trim()).collect() };
    let (mut keys, mut header) = (Vec::new(), Vec::new());
    for (index, name) in names.iter().enumerate() {
        let Some((_, kind, key)) = offered.iter().rfind(|column| column.0 == *name).cloned() else {
            let mut all: Vec<&str> = offered.iter().map(|column| column.0).collect();
            all.dedup();
            return Err(usage(format!("there is no column {name:?}; choose from {}", all.join(", "))));
        };
        if names[..index].contains(name) {
            return Err(usage(format!("the column {name:?} is named twice")));
        }
        keys.push(key);
        header.push(OutputColumn::new(*name, kind));
    }
    Ok((keys, header))
}

/// Names a column: one that every job has, or one of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Key<C> {
    File,
    Line,
    Puzzle,
    Rule(Rule),
    Own(C),
}

/// The chosen columns. `C` names those that the job fills.
pub struct Columns<C> {
    format: OutputFormat,
    /// Whether `--columns` was given.
    is_chosen: bool,
    keeps: bool,
    keys: Vec<Key<C>>,
    /// A column for each key, then one for each kept field.
    header: Vec<OutputColumn>,
    /// The position of each kept field among the kept columns, and the units that it first had.
    kept: HashMap<FieldName, (usize, Units)>,
    /// The name of the first pandas index among the inputs that says something. Those with no name join it.
    index_name: Option<String>,
    /// Finds the positions of fields that are never kept.
    left_out: fn(&Part) -> Range<usize>,
    carrier: Carrier,
}

/// What tells the next reader the rules of the puzzles.
enum Carrier {
    /// There are no grids, or the caller knows their rules.
    Nothing,
    Columns,
    /// The first line of a list.
    Comment {
        flags: String,
        is_any_size: bool,
    },
    /// An array has no room for them, so the summary has this note.
    Summary(String),
}

/// A field's name, and how many fields before it in its part have the same.
type FieldName = (String, usize);

impl<C: Copy> Columns<C> {
    /// Chooses among `file`, `line`, `puzzle` and a job's `own` columns. With `keeps`, the input's other
    /// fields follow. `default` has the names that stand for an empty `names`, separated by commas.
    pub(super) fn new(
        format: OutputFormat,
        names: &[String],
        keeps: bool,
        default: &str,
        own: &[OwnColumn<C>],
    ) -> Result<Self> {
        let is_chosen = !names.is_empty();
        if !format.is_table() && (is_chosen || keeps) {
            return Err(usage(
                "--columns and --keep-columns need --format csv, or another format with columns",
            ));
        }
        let shared = [
            ("file", ColumnType::Word, Key::File),
            ("line", ColumnType::Integer, Key::Line),
            ("puzzle", ColumnType::Grid, Key::Puzzle),
        ];
        let own = own.iter().cloned().map(|(name, kind, key)| (name, kind, Key::Own(key)));
        let rules = Rule::ALL.map(|rule| (rule.name(), rule.kind(), Key::Rule(rule)));
        let offered: Vec<_> = shared.into_iter().chain(own).chain(rules).collect();
        let (keys, header) = choose_columns(names, default.split(',').collect(), &offered)?;
        Ok(Self {
            format,
            is_chosen,
            keeps,
            keys,
            header,
            kept: HashMap::new(),
            index_name: None,
            left_out: |_| 0..0,
            carrier: Carrier::Nothing,
        })
    }

    /// Adds the columns that depend on the inputs. An input that cannot be read at all fails here, before
    /// any header is written. Unless the columns are `exact`, they get others for the rules.
    pub fn fit(&mut self, pass: &mut Pass, exact: bool) -> Result<()> {
        if pass.has_several_parts()? && !self.is_chosen {
            self.keys.insert(0, Key::File);
            self.header.insert(0, OutputColumn::new("file", ColumnType::Word));
        }
        let has_grids = self.header.iter().any(|column| column.kind == ColumnType::Grid);
        if has_grids && !exact {
            self.carry_rules(&pass.first_parts()?);
        }
        if self.keeps {
            let parts = pass.known_parts(0)?;
            let index = parts.iter().find_map(|part| part.schema_as::<ParquetSchema>()?.index());
            self.index_name = index.map(|index| index.stored.name().clone());
            for part in &parts {
                self.keep_fields_of(part);
                self.of_part(part)?;
            }
        }
        Ok(())
    }

    fn carry_rules(&mut self, parts: &[Arc<Part>]) {
        let parts: Vec<_> = parts.iter().filter(|part| !part.is_empty() || parts.len() == 1).collect();
        let Some(first) = parts.first() else { return };
        // Columns that only say "classic" add none to those that were chosen.
        let is_chosen = self.is_chosen;
        let is_plain =
            |part: &Part| is_chosen && part.roles().has_even_rules && part.roles().geometry.is_classic();
        let is_needed = |rule: Rule| {
            parts.iter().any(|part| {
                rule.is_needed_in(part) && !is_plain(part)
                    || rule == Rule::Size && part.size() != first.size()
            })
        };
        match self.format {
            OutputFormat::Table(TableFormat::Npy { .. }) => {
                self.carrier = parts
                    .iter()
                    .find_map(|part| array_note_on(part))
                    .map_or(Carrier::Nothing, Carrier::Summary);
            }
            OutputFormat::Table(_) => {
                self.carrier = Carrier::Columns;
                for rule in Rule::ALL {
                    if is_needed(rule) && !self.states(rule) {
                        self.keys.push(Key::Rule(rule));
                        self.header.push(rule.column());
                    }
                }
            }
            _ => {
                let is_any_size = is_needed(Rule::Size) && !first.roles().geometry.has_unusual_boxes();
                self.carrier =
                    Carrier::Comment { flags: flags(&first.roles().geometry, is_any_size), is_any_size };
            }
        }
    }

    fn states(&self, rule: Rule) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::Rule(own) if *own == rule))
    }

    /// What precedes a list.
    pub(super) fn comment(&self) -> String {
        if let Carrier::Comment { flags, .. } = &self.carrier { comment(flags) } else { String::new() }
    }

    /// What the summary must say of the output.
    pub(super) fn note(&self) -> Option<String> {
        if let Carrier::Summary(note) = &self.carrier { Some(note.clone()) } else { None }
    }

    /// The flags of a puzzle in a list, if they are not those of its first line.
    pub(super) fn other_flags(&self, geometry: &Geometry) -> Option<String> {
        let Carrier::Comment { flags: stated, is_any_size } = &self.carrier else { return None };
        let own = flags(geometry, *is_any_size);
        (own != *stated).then(|| if own.is_empty() { "--variant classic".into() } else { own })
    }

    /// Fails if a puzzle has rules that the output has no place for.
    fn require_rules(&self, records: &Records) -> Result<()> {
        for geometry in records.batch().rules() {
            let missing =
                || Rule::ALL.into_iter().find(|&rule| rule.is_needed(geometry) && !self.states(rule));
            let advice = match (&self.carrier, self.format) {
                (Carrier::Columns, _) => missing().map(|rule| format!("name {} in --columns", rule.name())),
                (_, OutputFormat::Grid) => None,
                _ => self
                    .other_flags(geometry)
                    .map(|_| "a list states its rules once, so write a table".into()),
            };
            if let Some(advice) = advice {
                let name = records.part().name();
                return Err(usage(format!(
                    "{name}: a {geometry} puzzle has other rules than the first; {advice}"
                )));
            }
        }
        Ok(())
    }

    pub fn format(&self) -> OutputFormat {
        self.format
    }

    pub fn header(&self) -> &[OutputColumn] {
        &self.header
    }

    pub(crate) fn names_files(&self) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::File))
    }

    /// Whether one of the job's own columns is written.
    pub fn has(&self, column: C) -> bool
    where
        C: PartialEq,
    {
        self.keys.contains(&Key::Own(column))
    }

    /// What these columns need of the reader.
    pub fn needs(&self) -> Needs {
        let has_lines = self.keys.iter().any(|key| matches!(key, Key::Line));
        let line_numbers = self.format == OutputFormat::Grid || self.format.is_table() && has_lines;
        Needs { line_numbers, whole_records: self.keeps, ..Needs::default() }
    }

    /// Has `--keep-columns` leave out the fields that `positions` finds in each part.
    pub(crate) fn leave_out(&mut self, positions: fn(&Part) -> Range<usize>) {
        self.left_out = positions;
    }

    /// The part's fields that `--keep-columns` wants, each with its position, and its column if that is Parquet.
    fn wanted_fields<'a>(&self, part: &'a Part) -> Vec<(usize, FieldName, Option<&'a ParquetColumn>)> {
        let (left_out, mut seen, mut wanted) = ((self.left_out)(part), HashMap::new(), Vec::new());
        let mut numbered = |name: &String| {
            (name.clone(), *seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(0))
        };
        match part.schema_as::<ParquetSchema>() {
            _ if !self.keeps => {}
            Some(schema) => {
                let (whole, index_name) = match (self.format.table_format(), &self.index_name) {
                    (TableFormat::Parquet, Some(name)) => (schema.columns.len(), Some(name)),
                    (TableFormat::Parquet, None) => (schema.needed, None),
                    (TableFormat::Jsonl, _) => (schema.shown, None),
                    _ => (0, None),
                };
                for (index, column) in schema.kept(whole, left_out) {
                    let name = match index_name {
                        Some(name) if column.is_unnamed_index() => name,
                        _ => column.stored.name(),
                    };
                    wanted.push((index, numbered(name), Some(column)));
                }
            }
            None => {
                wanted.extend(
                    part.field_names().iter().enumerate().map(|(at, name)| (at, numbered(name), None)),
                );
                wanted.drain(left_out);
            }
        }
        // A column that gave a rule is written as that, and one that was overridden is kept beside it.
        let is_written = |rule: Rule| self.states(rule) && !rule.is_given(&part.roles().given_rules);
        wanted.retain(|(_, (name, _), _)| {
            !Rule::ALL.into_iter().any(|rule| rule.name() == name && is_written(rule))
        });
        wanted
    }

    /// Adds a column for each of the part's fields that has none. A name that is taken gets `input_`.
    /// A column whose type differs among the inputs is text.
    fn keep_fields_of(&mut self, part: &Part) {
        let mut taken: HashSet<_> =
            self.header.iter().map(|column| column.name.to_ascii_lowercase()).collect();
        for (_, field, own) in self.wanted_fields(part) {
            if let Some((column, _)) = self.kept.get(&field) {
                let kept = &mut self.header[self.keys.len() + column].kept;
                match (kept.first_mut(), own) {
                    (Some(earlier), Some(own)) if earlier.agrees_with(own) => earlier.add_categories_of(own),
                    _ => kept.clear(),
                }
                continue;
            }
            let mut name = field.0.clone();
            while name.is_empty() || !taken.insert(name.to_ascii_lowercase()) {
                name.insert_str(0, "input_");
            }
            let mut column = OutputColumn::new(name, ColumnType::Text);
            if self.format.table_format() == TableFormat::Parquet {
                column.kept.extend(own.map(|own| own.renamed(&column.name)));
            }
            self.header.push(column);
            self.kept.insert(field, (self.kept.len(), units_of(own)));
        }
    }

    /// Prepares to write rows about these records.
    pub(crate) fn of_records(&self, records: &Records) -> Result<RowWriter<'_, C>> {
        if !self.kept.is_empty() {
            records.require_unicode()?;
        }
        self.require_rules(records)?;
        self.of_part(records.part())
    }

    /// Prepares to write rows about records of `part`.
    pub(crate) fn of_part(&self, part: &Arc<Part>) -> Result<RowWriter<'_, C>> {
        let is_json = part.is_json();
        let mut places = vec![None; self.kept.len()];
        for (index, field, own) in self.wanted_fields(part) {
            let refusal =
                |cause| anyhow!("{}: cannot keep its column {:?}, as {cause}", part.name(), field.0);
            let (column, units) = self
                .kept
                .get(&field)
                .ok_or_else(|| refusal("the header is written; name this input first"))?;
            let form = match (self.header[self.keys.len() + column].kept.first(), own) {
                _ if *units != units_of(own) => {
                    return Err(refusal(
                        "it has other units or labels in an earlier input; convert one, or run on each alone",
                    ));
                }
                (Some(written), Some(own)) if written.agrees_with(own) => KeptAs::Packed,
                (Some(_), _) => {
                    return Err(refusal("it has another type in an earlier input; name this input first"));
                }
                _ if (is_json || own.is_some()) && self.format.table_format() == TableFormat::Jsonl => {
                    KeptAs::Json
                }
                _ => KeptAs::Text,
            };
            places[*column] = Some((index, form));
        }
        let has_rules = Rule::ALL.into_iter().any(|rule| self.states(rule));
        let rules = has_rules.then(|| Rule::ALL.map(|rule| rule.text(&part.roles().geometry)));
        Ok(RowWriter { keys: &self.keys, part: part.clone(), places, rules })
    }
}

fn units_of(column: Option<&ParquetColumn>) -> Units {
    column.map(|column| column.meaning.units.clone()).unwrap_or_default()
}

/// Writes rows for the records of one chunk.
pub(crate) struct RowWriter<'a, C> {
    pub(super) keys: &'a [Key<C>],
    part: Arc<Part>,
    /// For each kept column, the position of its field in this part's records, and the form that it is kept in.
    places: Vec<Option<(usize, KeptAs)>>,
    /// The text of each of the part's usual rules, if any has a column.
    rules: Option<[String; 4]>,
}

impl<C: Copy> RowWriter<'_, C> {
    pub fn part(&self) -> &Arc<Part> {
        &self.part
    }

    /// Whether any of these records has values that [`Self::measured_row`] leaves out.
    pub(crate) fn has_kept_values(&self, records: &Records) -> bool {
        let has_own_rules =
            || records.batch().rules().any(|geometry| *geometry != self.part.roles().geometry);
        !self.places.is_empty() || self.rules.is_some() && has_own_rules()
    }

    /// What [`Self::row_from`] needs of a record: its other fields, and then any rules of its own.
    #[inline]
    pub(crate) fn kept_values(&self, record: Record) -> Vec<Vec<u8>> {
        let mut values = if self.places.is_empty() { Vec::new() } else { record.kept_fields(&self.places) };
        if self.rules.is_some()
            && let Ok(puzzle) = record.puzzle()
            && *puzzle.geometry() != self.part.roles().geometry
        {
            values.extend(Rule::ALL.map(|rule| rule.text(puzzle.geometry()).into_bytes()));
        }
        values
    }

    /// Adds a row about `record`, asking `own` for the value of each of the job's columns.
    #[inline]
    pub fn row<'v>(&self, rows: &mut EncodedRows, record: Record, own: impl Fn(C) -> OutputValue<'v>) {
        self.row_from(rows, record.line(), puzzle_value(record), &self.kept_values(record), own);
    }

    /// As [`Self::row`], with no [kept values](Self::kept_values). Returns each column, with the size of `rows` after its value.
    pub(crate) fn measured_row<'v>(
        &self,
        rows: &mut EncodedRows,
        record: Record,
        own: impl Fn(C) -> OutputValue<'v>,
    ) -> Vec<(Key<C>, usize)> {
        /// Keeps the writer's code out of each job's copy of this function.
        #[inline(never)]
        fn push(rows: &mut EncodedRows, value: OutputValue) {
            rows.push(value);
        }

        let mut ends = Vec::new();
        for &key in self.keys {
            push(rows, self.value(key, record.line(), puzzle_value(record), &own));
            ends.push((key, rows.size()));
        }
        rows.end_row();
        ends
    }

    #[inline(always)]
    fn value<'s, 'v: 's>(
        &'s self,
        key: Key<C>,
        line: u64,
        puzzle: OutputValue<'s>,
        own: &impl Fn(C) -> OutputValue<'v>,
    ) -> OutputValue<'s> {
        match key {
            Key::File => OutputValue::Text(self.part.name()),
            Key::Line => OutputValue::Integer(line),
            Key::Puzzle => puzzle,
            Key::Rule(rule) => rule.value(self.rules.as_ref().map_or("", |usual| &usual[rule as usize])),
            Key::Own(column) => own(column),
        }
    }

    /// As [`Self::row`], from what was saved of a record.
    #[inline]
    pub(crate) fn row_from<'v>(
        &self,
        rows: &mut EncodedRows,
        line: u64,
        puzzle: OutputValue,
        fields: &[impl AsRef<[u8]>],
        own: impl Fn(C) -> OutputValue<'v>,
    ) {
        for &key in self.keys {
            rows.push(match (key, &fields[self.places.len()..]) {
                (Key::Rule(rule), rules @ [_, ..]) => {
                    rule.value(str::from_utf8(rules[rule as usize].as_ref()).expect("it was made from text"))
                }
                _ => self.value(key, line, puzzle, &own),
            });
        }
        for (place, field) in self.places.iter().zip(fields) {
            rows.push(match (place, field.as_ref()) {
                (_, []) => OutputValue::Empty,
                (Some((_, KeptAs::Text)), text) => {
                    OutputValue::Text(str::from_utf8(text).expect("it was made from text"))
                }
                (_, bytes) => OutputValue::Kept(bytes),
            });
        }
        rows.end_row();
    }
}
