//! One file, archive member or array, and what has been found in it so far.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs::Encoding;

use super::text::Findings;
use crate::read::layout::{Format, Surroundings};

/// One file, one member of a zip archive, or one array.
#[derive(Debug)]
pub(crate) struct Part {
    name: String,
    input: usize,
    field_names: Vec<String>,
    solution_fields: Range<usize>,
    content: Content,
    records: AtomicU64,
    passed_over: AtomicU64,
    first_passed_over: AtomicU64,
    has_other_lists: AtomicBool,
    has_list_of_solutions: AtomicBool,
}

#[derive(Debug)]
enum Content {
    Text(Arc<Format>, &'static Encoding),
    /// Typed rows, and what the summary says of them.
    Rows(String),
}

impl Part {
    pub(crate) fn of_text(
        name: String,
        input: usize,
        encoding: &'static Encoding,
        format: Arc<Format>,
    ) -> Self {
        let (titles, around) = (format.titles, format.start().around);
        let (names, solution) = (format.field_names(), format.solution_fields());
        let part = Self {
            content: Content::Text(format, encoding),
            passed_over: titles.0.into(),
            first_passed_over: titles.1.into(),
            ..Self::of_rows(name, input, String::new(), names, solution)
        };
        part.note(around);
        part
    }

    pub(crate) fn of_rows(
        name: String,
        input: usize,
        description: String,
        field_names: Vec<String>,
        solution_fields: Range<usize>,
    ) -> Self {
        Self {
            name,
            input,
            field_names,
            solution_fields,
            content: Content::Rows(description),
            records: AtomicU64::new(0),
            passed_over: AtomicU64::new(0),
            first_passed_over: AtomicU64::new(u64::MAX),
            has_other_lists: AtomicBool::new(false),
            has_list_of_solutions: AtomicBool::new(false),
        }
    }

    /// The path as given, `archive.zip/member`, `stdin` or `-p`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The position of its source among those given to the reader.
    pub(crate) fn input(&self) -> usize {
        self.input
    }

    /// Its layout and encoding, if it is a text.
    pub(crate) fn text(&self) -> Option<(&Format, &'static Encoding)> {
        if let Content::Text(format, encoding) = &self.content { Some((format, *encoding)) } else { None }
    }

    /// The names of the fields other than the puzzle, in the order of a record's `fields`.
    pub(crate) fn field_names(&self) -> Vec<String> {
        self.field_names.clone()
    }

    pub(super) fn field_count(&self) -> usize {
        self.field_names.len()
    }

    /// The positions among [`Self::field_names`] that hold the stated solution: none, one or 81.
    pub(crate) fn solution_fields(&self) -> Range<usize> {
        self.solution_fields.clone()
    }

    /// The name of the column that stated solutions are read from. Ask after its chunks are read.
    pub(crate) fn solution_column(&self) -> Option<String> {
        self.field_names[self.solution_fields()].first().cloned()
    }

    /// The other columns that hold full grids.
    pub(crate) fn unjudged_columns(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether it has solutions that could not be matched with their puzzles.
    pub(crate) fn has_unread_solutions(&self) -> bool {
        self.surroundings().has_solutions
    }

    /// How many lines were skipped as titles or notes, and the numbers of the first few.
    pub(crate) fn skipped_lines(&self) -> (u64, Vec<u64>) {
        let count = self.passed_over.load(Relaxed);
        (count, Vec::from_iter((count > 0).then(|| self.first_passed_over.load(Relaxed))))
    }

    /// The number of rows in each of its grids.
    pub(crate) fn size(&self) -> usize {
        9
    }

    /// Adds what one chunk held.
    pub(super) fn tally(&self, records: u64, findings: Findings, first_line: u64) {
        self.records.fetch_add(records, Relaxed);
        self.passed_over.fetch_add(findings.skipped_lines, Relaxed);
        if let Some(line) = findings.first_skipped {
            self.first_passed_over.fetch_min(first_line + u64::from(line), Relaxed);
        }
    }

    /// Notes what cutting has seen around the records of a JSON document.
    pub(crate) fn note(&self, around: Surroundings) {
        self.has_other_lists.store(around.has_other_lists, Relaxed);
        self.has_list_of_solutions.store(around.has_solutions, Relaxed);
    }

    pub(crate) fn surroundings(&self) -> Surroundings {
        Surroundings {
            has_other_lists: self.has_other_lists.load(Relaxed),
            has_solutions: self.has_list_of_solutions.load(Relaxed),
        }
    }

    /// A warning if a count line disagrees with the records read, which often means a cut file.
    pub(crate) fn miscount(&self) -> Option<String> {
        let found = self.records.load(Relaxed);
        let announced = self.text()?.0.announced.filter(|&announced| announced != found)?;
        Some(format!("its count line says {announced}, but the number of records is {found}"))
    }

    /// The layout and columns chosen, and what has been passed over so far.
    pub(crate) fn description(&self) -> String {
        let layout = match &self.content {
            Content::Text(format, _) => format.describe(self.surroundings()),
            Content::Rows(description) => description.clone(),
        };
        match (self.passed_over.load(Relaxed), self.first_passed_over.load(Relaxed)) {
            (0, _) => layout,
            (1, line) => format!("{layout}; passed over 1 line as a title or note (line {line})"),
            (lines, first) => {
                format!("{layout}; passed over {lines} lines as titles or notes (first: line {first})")
            }
        }
    }
}
