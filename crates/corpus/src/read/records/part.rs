//! One file, archive member or array, and what has been found in it so far.

use std::any::Any;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use encoding_rs::Encoding;

use super::rows::RowSchema;
use super::text::{Findings, LINES_NAMED};
use crate::lock::lock;
use crate::read::layout::{Columns, LateColumn, Surroundings, TextFormat};

/// The most columns that are named as found late.
const COLUMNS_NAMED: usize = 8;

/// One file, one member of a zip archive, or one array.
#[derive(Debug)]
pub struct Part {
    name: String,
    input: usize,
    /// The layout and the columns chosen, for the summary.
    layout: String,
    text: Option<(Arc<TextFormat>, &'static Encoding)>,
    schema: Option<Arc<dyn RowSchema>>,
    size: usize,
    field_names: Vec<String>,
    solution_fields: Range<usize>,
    /// Whether the first records stated a solution.
    states_solutions: bool,
    records: AtomicU64,
    seen: Mutex<Seen>,
}

/// What the chunks read so far have shown, in whatever order.
#[derive(Debug, Default)]
struct Seen {
    skipped_lines: u64,
    first_skipped: BTreeSet<u64>,
    judged: Vec<String>,
    late_columns: BTreeSet<LateColumn>,
    around: Surroundings,
}

impl Part {
    pub(crate) fn of_text(
        name: String,
        input: usize,
        encoding: &'static Encoding,
        format: Arc<TextFormat>,
    ) -> Self {
        let part = match format.columns() {
            Some(columns) => Self::of_columns(name, input, format.describe(), columns),
            None => {
                Self::of_rows(name, input, format.describe(), format.field_names(), format.other_fields().1)
            }
        };
        let first_skipped = format.titles.iter().copied().take(LINES_NAMED).collect();
        let seen = Seen {
            skipped_lines: format.titles.len() as u64,
            first_skipped,
            judged: Vec::from_iter(format.solution_name()),
            around: format.start().around,
            ..std::mem::take(&mut part.seen())
        };
        Self { size: format.size(), seen: seen.into(), text: Some((format, encoding)), ..part }
    }

    pub(crate) fn of_columns(name: String, input: usize, layout: String, columns: &Columns) -> Self {
        let part = Self::of_rows(name, input, layout, columns.field_names(), columns.solution_fields());
        let late_columns = columns.unjudged_names().into_iter().map(LateColumn::Unjudged).collect();
        let seen = Seen { judged: Vec::from_iter(columns.solution_name()), late_columns, ..Seen::default() };
        Self { size: columns.size(), states_solutions: columns.shows_solutions(), seen: seen.into(), ..part }
    }

    pub(crate) fn of_rows(
        name: String,
        input: usize,
        layout: String,
        field_names: Vec<String>,
        solution_fields: Range<usize>,
    ) -> Self {
        let judged = Vec::from_iter(field_names[solution_fields.clone()].first().cloned());
        let (states_solutions, seen) = (!judged.is_empty(), Seen { judged, ..Seen::default() }.into());
        Self {
            name,
            input,
            layout,
            text: None,
            schema: None,
            size: 9,
            field_names,
            solution_fields,
            states_solutions,
            records: 0.into(),
            seen,
        }
    }

    /// Makes it a binary file, whose records take the layout `as_text` where they are copied to a text.
    pub(crate) fn with_schema(self, schema: Arc<dyn RowSchema>, as_text: TextFormat) -> Self {
        Self {
            schema: Some(schema),
            size: as_text.size(),
            text: Some((Arc::new(as_text), encoding_rs::UTF_8)),
            ..self
        }
    }

    pub(crate) fn schema_as<T: RowSchema>(&self) -> Option<&T> {
        (&**self.schema()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn schema(&self) -> Option<&Arc<dyn RowSchema>> {
        self.schema.as_ref()
    }

    pub(crate) fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        lock(&self.seen)
    }

    /// The path as given, `archive.zip/member`, `stdin` or `-p`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The position of its source among those given to the reader.
    pub fn input(&self) -> usize {
        self.input
    }

    /// Its layout and encoding as a text. An array has none.
    pub fn text(&self) -> Option<(&TextFormat, &'static Encoding)> {
        self.text.as_ref().map(|(format, encoding)| (&**format, *encoding))
    }

    /// The number of rows in each of its grids.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The names of the fields other than the puzzle, in the order of a record's `fields`.
    pub(crate) fn field_names(&self) -> Vec<String> {
        self.field_names.clone()
    }

    pub(super) fn field_count(&self) -> usize {
        self.field_names.len()
    }

    /// The positions among [`Self::field_names`] that hold the stated solution: none, one, nine or 81.
    pub fn solution_fields(&self) -> Range<usize> {
        self.solution_fields.clone()
    }

    /// Whether the records that decided its layout state a solution.
    pub(crate) fn sample_states_solutions(&self) -> bool {
        self.states_solutions
    }

    /// The columns that stated solutions were read from. Ask after its chunks are read: one may appear late.
    pub fn solution_column(&self) -> Option<String> {
        let seen = self.seen();
        let late = seen
            .late_columns
            .iter()
            .filter_map(|late| if let LateColumn::Judged(name) = late { Some(name) } else { None });
        Some(seen.judged.iter().chain(late).cloned().collect::<Vec<_>>().join(", "))
            .filter(|names| !names.is_empty())
    }

    /// The other columns that hold full grids.
    pub(crate) fn unjudged_columns(&self) -> Vec<String> {
        let name =
            |late: &LateColumn| if let LateColumn::Unjudged(name) = late { Some(name.clone()) } else { None };
        self.seen().late_columns.iter().filter_map(name).collect()
    }

    /// Whether it has solutions that could not be matched with their puzzles.
    pub(crate) fn has_unread_solutions(&self) -> bool {
        self.surroundings().has_solutions && !self.text().is_some_and(|(format, _)| format.pairs_solutions())
    }

    /// How many lines were skipped as titles or notes, and the numbers of the first few.
    pub(crate) fn skipped_lines(&self) -> (u64, Vec<u64>) {
        let seen = self.seen();
        (seen.skipped_lines, seen.first_skipped.iter().copied().collect())
    }

    /// Adds what one chunk held.
    pub(super) fn tally(&self, records: u64, findings: Findings, first_line: u64) {
        self.records.fetch_add(records, Relaxed);
        if findings.skipped_lines > 0 {
            let mut seen = self.seen();
            seen.skipped_lines += findings.skipped_lines;
            let lines = findings.first_skipped.into_iter().take(findings.skipped_lines as usize);
            extend_least(
                &mut seen.first_skipped,
                lines.map(|line| first_line + u64::from(line)),
                LINES_NAMED,
            );
        }
    }

    pub(super) fn note_columns(&self, late: &BTreeSet<LateColumn>) {
        if !late.is_empty() {
            extend_least(&mut self.seen().late_columns, late.iter().cloned(), COLUMNS_NAMED);
        }
    }

    /// Notes what cutting has seen around the records of a JSON document.
    pub(crate) fn note(&self, around: Surroundings) {
        self.seen().around = around;
    }

    pub(crate) fn surroundings(&self) -> Surroundings {
        self.seen().around
    }

    /// A warning if a count line disagrees with the records read, which often means a cut file.
    pub(crate) fn miscount(&self) -> Option<String> {
        let found = self.records.load(Relaxed);
        let announced = self.text()?.0.announced.filter(|&announced| announced != found)?;
        Some(format!("its count line says {announced}, but the number of records is {found}"))
    }

    /// The layout and columns chosen, and what has been skipped so far.
    pub(crate) fn description(&self) -> String {
        let unread = if self.has_unread_solutions() {
            "; its solutions are in a list of their own, and were not read"
        } else {
            ""
        };
        let skipped = match self.skipped_lines() {
            (0, _) => String::new(),
            (1, lines) => format!("; skipped 1 line as a title or note (line {})", lines[0]),
            (count, lines) => {
                format!("; skipped {count} lines as titles or notes (first: line {})", lines[0])
            }
        };
        format!("{}{unread}{skipped}", self.layout)
    }
}

/// Adds items to a set, and keeps only the `most` least, so that the order of chunks does not matter.
fn extend_least<T: Ord>(set: &mut BTreeSet<T>, items: impl Iterator<Item = T>, most: usize) {
    set.extend(items);
    while set.len() > most {
        set.pop_last();
    }
}
