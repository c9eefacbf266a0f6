//! The first records of an input, and the columns that they have.

use std::collections::HashMap;
use std::ops::Range;

use super::names::{FieldKind, is_sure, stem};
use super::parsed::Field;
use crate::read::error::Failure;
use ninefold_core::geometry::{SIZES, size_of_cells};

/// How many records decide the roles.
pub(crate) const SAMPLE_ROWS: usize = 256;

/// The most columns that a message names.
pub(super) const COLUMNS_NAMED: usize = 12;

/// The first records of an input. A row may have fewer fields than there are names.
#[derive(Default)]
pub(crate) struct Sample<'a> {
    pub(crate) names: Vec<String>,
    pub(crate) rows: Vec<Vec<Field<'a>>>,
    /// The size, if the format has found it already.
    pub(crate) size: Option<usize>,
    positions: HashMap<String, usize>,
}

impl<'a> Sample<'a> {
    pub(crate) fn new(names: Vec<String>, rows: Vec<Vec<Field<'a>>>) -> Self {
        Self { names, rows, ..Self::default() }
    }

    /// Adds a row whose fields bring their own names.
    pub(crate) fn push(&mut self, fields: Vec<(String, Field<'a>)>) {
        let mut row = Vec::new();
        for (name, field) in fields {
            let at = *self.positions.entry(name).or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
            row.resize(row.len().max(at + 1), Field::default());
            row[at] = field;
        }
        self.rows.push(row);
    }

    /// Each column, except that numbered ones with a cell or a row in each are joined.
    pub(super) fn series(&self) -> Vec<Range<usize>> {
        let is_short = |at: usize| {
            let is_long =
                |row: &&Vec<Field>| row.get(at).is_some_and(|field| field.text.trim_ascii().len() > 25);
            self.rows.iter().filter(is_long).count() * 2 <= self.rows.len()
        };
        let stem_at = |at: usize| {
            let name = &self.names[at];
            let is_letter = name.rsplit('.').next().is_some_and(|last| last.len() == 1);
            let is_numbered = is_letter || name.ends_with(|c: char| c.is_ascii_digit());
            (is_numbered && is_short(at)).then(|| stem(name))
        };
        let stems: Vec<_> = (0..self.names.len()).map(stem_at).collect();
        let (mut all, mut start) = (Vec::new(), 0);
        for run in stems.chunk_by(|a, b| a.is_some() && a == b) {
            let has_rows = || {
                self.rows.iter().any(|row| row.get(start).is_some_and(|field| field.text.len() == run.len()))
            };
            let width = match run.len() {
                length if size_of_cells(length).is_some() || (SIZES.contains(&length) && has_rows()) => {
                    length
                }
                length if length.is_multiple_of(2) && size_of_cells(length / 2).is_some() => length / 2,
                _ => 1,
            };
            all.extend((start..start + run.len()).step_by(width).map(|first| first..first + width));
            start += run.len();
        }
        all
    }

    /// The columns that a flag names: one, or the series that starts there.
    pub(super) fn named(&self, wanted: &str, flag: &str, size: usize) -> Result<Range<usize>, Failure> {
        let Some(at) = self.position(wanted, flag == "--puzzle-column") else {
            let names = listed(self.names.iter());
            return Err(Failure::Usage(format!(
                "{flag}: there is no column {wanted:?}; the columns are {names}"
            )));
        };
        let are_cells = |row: &Vec<Field>| {
            row.get(at..at + size * size).is_some_and(|cells| cells.iter().all(|cell| cell.text.len() <= 4))
        };
        Ok(match self.series().into_iter().find(|columns| columns.start == at) {
            Some(columns) if columns.len() > 1 => columns,
            _ if self.rows.first().is_some_and(are_cells) => at..at + size * size,
            _ => at..at + 1,
        })
    }

    /// The column with a name or a number. The name of a chat stands for the speaker who has that role.
    fn position(&self, wanted: &str, is_puzzle: bool) -> Option<usize> {
        let exact = self.names.iter().position(|name| name == wanted);
        let in_any_case = self.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let numbered = (0..self.names.len()).find(|at| wanted.parse() == Ok(at + 1));
        let is_speaker = |&at: &usize| {
            let name = &self.names[at];
            let has_role =
                if is_puzzle { FieldKind::of(name) <= FieldKind::LikelyPuzzle } else { is_sure(name) };
            has_role && name.starts_with(&format!("{wanted}."))
        };
        let mut speakers = (0..self.names.len()).filter(is_speaker);
        let speaker = speakers.next().xor(speakers.next());
        exact.or(in_any_case).or(numbered).or(speaker)
    }
}

pub(super) fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(COLUMNS_NAMED).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}
