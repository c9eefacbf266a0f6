//! Sorting records into kinds, by a column of the input or by something measured.

use super::answers::MALFORMED;
use super::rules::require_classic;
use crate::read::{Part, Record, Records};
use crate::run::{Result, usage};
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::engine::Status;
use ninefold_core::logic::{Difficulty, NEVER, Rater};

#[derive(Clone, Copy, PartialEq)]
enum LabelSource {
    Difficulty,
    Clues,
    File,
    /// The position of a field.
    Field(usize),
}

const MEASURES: [(&str, LabelSource); 3] =
    [("difficulty", LabelSource::Difficulty), ("clues", LabelSource::Clues), ("file", LabelSource::File)];

/// Labels the records of one part.
pub(super) struct Labeller<'a> {
    sources: Vec<LabelSource>,
    part: &'a Part,
    label: String,
}

impl<'a> Labeller<'a> {
    /// Each of `names` is a column of the part, or else a measure. After `@` it is always a measure.
    pub(super) fn new(names: &[String], part: &'a Part) -> Result<Self> {
        let fields = if names.is_empty() { Vec::new() } else { part.field_names() };
        let source = |name: &String| {
            let name = name.trim();
            let exact = fields.iter().position(|field| field == name);
            let field = exact.or_else(|| fields.iter().position(|field| field.eq_ignore_ascii_case(name)));
            let measure =
                MEASURES.iter().find(|measure| measure.0.eq_ignore_ascii_case(name.trim_start_matches('@')));
            field.map(LabelSource::Field).or(measure.map(|measure| measure.1)).ok_or_else(|| {
                let choices: Vec<_> = MEASURES
                    .iter()
                    .map(|measure| measure.0)
                    .chain(fields.iter().map(String::as_str))
                    .collect();
                usage(format!(
                    "{}: there is no column {name:?}; choose from {}",
                    part.name(),
                    choices.join(", ")
                ))
            })
        };
        Ok(Self { sources: names.iter().map(source).collect::<Result<_>>()?, part, label: String::new() })
    }

    /// Fails if a label does not apply to these records.
    pub(super) fn check(&self, records: &Records) -> Result<()> {
        if self.sources.iter().any(|source| matches!(source, LabelSource::Field(_))) {
            records.require_unicode()?;
        }
        if self.needs_status() { require_classic("difficulties", records) } else { Ok(()) }
    }

    pub(super) fn needs_status(&self) -> bool {
        self.sources.contains(&LabelSource::Difficulty)
    }

    /// The record's label, its pieces separated by ` / `. `status` is `None` if the record is malformed, and
    /// may be unless it is [needed](Self::needs_status).
    pub(super) fn label(&mut self, record: Record, status: Option<Status>) -> &str {
        let label = &mut self.label;
        label.clear();
        for (index, source) in self.sources.iter().enumerate() {
            label.push_str(if index > 0 { " / " } else { "" });
            match (source, status) {
                (LabelSource::Difficulty, Some(Status::Unique)) => label.push_str(difficulty(record).name()),
                (LabelSource::Difficulty, _) => label.push_str(status.map_or(MALFORMED, Status::name)),
                (LabelSource::Clues, _) => {
                    label.extend(record.puzzle().map(|puzzle| puzzle.clues().to_string()))
                }
                (LabelSource::File, _) => label.push_str(self.part.name()),
                (&LabelSource::Field(field), _) => {
                    label.extend(record.fields().get(field).map(|text| text.trim()))
                }
            }
        }
        label
    }
}

/// The band of a record's unique, classic puzzle.
pub(super) fn difficulty(record: Record) -> Difficulty {
    let rate = |puzzle: AnyPuzzle| match puzzle.to_grid() {
        Some(grid) if grid.is_solved_by_scanning() => Some(Difficulty::Easy),
        _ => puzzle.rate(Rater::DIFFICULTY_ONLY, Status::Unique, NEVER)?.difficulty(),
    };
    record.puzzle().ok().and_then(rate).unwrap_or(Difficulty::Diabolical)
}
