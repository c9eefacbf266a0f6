//! One file, archive member or array, and what has been found in it so far.

use std::any::Any;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8};

use super::roles::Roles;
use super::rows::RowSchema;
use super::text::{Findings, LINES_NAMED, TextPlan};
use crate::lock::lock;

/// One file, one member of a zip archive, or one array.
#[derive(Debug)]
pub struct Part {
    name: String,
    input: usize,
    /// The layout and the columns chosen, for the summary.
    layout: String,
    /// How it is read, or for a binary file, the text that its records are copied as.
    plan: Arc<TextPlan>,
    pub(super) encoding: &'static Encoding,
    schema: Option<Arc<dyn RowSchema>>,
    field_names: Vec<String>,
    solution_fields: Range<usize>,
    /// Whether the first grids of the earlier parts had blanks, if there were any.
    pub(super) follows_blanks: Option<bool>,
    records: AtomicU64,
    /// How many lines were skipped so far, in whatever order, and the numbers of the first few.
    skipped: Mutex<(u64, BTreeSet<u64>)>,
}

impl Part {
    pub(super) fn of_text(
        name: &str,
        input: usize,
        plan: Arc<TextPlan>,
        encoding: &'static Encoding,
    ) -> Self {
        let roles = &plan.roles;
        let (field_names, solution_fields) = plan.words().unwrap_or_else(|| {
            let shift = if roles.solution.start > roles.puzzle.start { roles.puzzle.len() } else { 0 };
            let names = roles.other_columns().map(|column| roles.names[column].clone());
            (names.collect(), roles.solution.start - shift..roles.solution.end - shift)
        });
        Self {
            name: name.into(),
            input,
            layout: plan.describe(),
            skipped: (plan.titles.len() as u64, plan.titles.iter().copied().take(LINES_NAMED).collect())
                .into(),
            plan,
            encoding,
            schema: None,
            field_names,
            solution_fields,
            follows_blanks: None,
            records: 0.into(),
        }
    }

    /// A table of typed rows, in a format of this `kind`.
    pub(super) fn of_rows(
        name: &str,
        input: usize,
        kind: &str,
        as_text: TextPlan,
        schema: Option<Arc<dyn RowSchema>>,
    ) -> Self {
        let layout = format!("{kind}{}", as_text.roles.describe("column"));
        Self { layout, schema, ..Self::of_text(name, input, as_text.into(), UTF_8) }
    }

    pub(crate) fn schema_as<T: RowSchema>(&self) -> Option<&T> {
        (&**self.schema()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn schema(&self) -> Option<&Arc<dyn RowSchema>> {
        self.schema.as_ref()
    }

    /// The path as given, `archive.zip/member`, `stdin` or `-p`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The position of its source among those given to the reader.
    pub fn input(&self) -> usize {
        self.input
    }

    pub(crate) fn plan(&self) -> &TextPlan {
        &self.plan
    }

    pub fn roles(&self) -> &Roles {
        &self.plan.roles
    }

    pub(crate) fn is_json(&self) -> bool {
        self.plan.is_json()
    }

    /// Whether it has neither records nor a header, and so no layout.
    pub(crate) fn is_empty(&self) -> bool {
        self.roles().has_blanks.is_none()
            && self.plan.frame.as_ref().is_some_and(|[header, _]| header.is_empty())
    }

    /// The number of rows in its first grid, and in all unless they [have their own](Roles::has_own_rules).
    pub fn size(&self) -> usize {
        self.roles().geometry.size()
    }

    /// Whether the first grids of all the parts so far had blanks, and so were puzzles.
    pub(crate) fn has_blanks(&self) -> Option<bool> {
        self.follows_blanks.or(self.roles().has_blanks)
    }

    /// The names of the fields other than the puzzle, in the order of a record's `fields`.
    pub(crate) fn field_names(&self) -> Vec<String> {
        self.field_names.clone()
    }

    /// The positions among [`Self::field_names`] that hold the stated solution: none, one, nine or 81.
    pub fn solution_fields(&self) -> Range<usize> {
        self.solution_fields.clone()
    }

    /// The name of the column that holds the stated solutions.
    pub(crate) fn solution_column(&self) -> Option<&String> {
        self.roles().names[self.roles().solution.clone()].first()
    }

    /// Whether the records that decided its layout state solutions.
    pub fn states_solutions(&self) -> bool {
        self.roles().has_solutions
    }

    /// How many lines were skipped as titles or notes, and the numbers of the first few.
    pub(crate) fn skipped_lines(&self) -> (u64, Vec<u64>) {
        let (count, first) = &*lock(&self.skipped);
        (*count, first.iter().copied().collect())
    }

    /// Adds what one chunk held.
    pub(super) fn tally(&self, records: u64, findings: Findings, first_line: u64) {
        self.records.fetch_add(records, Relaxed);
        if findings.skipped_lines > 0 {
            let (count, first) = &mut *lock(&self.skipped);
            *count += findings.skipped_lines;
            first.extend(findings.first_skipped.into_iter().map(|line| first_line + u64::from(line)));
            // Keeping the least makes the order of the chunks no matter.
            while first.len() > LINES_NAMED {
                first.pop_last();
            }
        }
    }

    /// A warning if a count line disagrees with the records read, which often means a cut file.
    pub(crate) fn miscount(&self) -> Option<String> {
        let found = self.records.load(Relaxed);
        let announced = self.plan.announced.filter(|&announced| announced != found)?;
        Some(format!("its count line says {announced}, but the number of records is {found}"))
    }

    /// The layout and columns chosen, and what has been skipped so far.
    pub(crate) fn description(&self) -> String {
        let skipped = match self.skipped_lines() {
            (0, _) => String::new(),
            (1, lines) => format!("; skipped 1 line as a title or note (line {})", lines[0]),
            (count, lines) => {
                format!("; skipped {count} lines as titles or notes (first: line {})", lines[0])
            }
        };
        format!("{}{skipped}", self.layout)
    }
}
