//! A new puzzle in each format.

use std::cell::LazyCell;
use std::io::Write;

use crate::ops::columns::OwnColumn;
use crate::ops::format::OutputFormat;
use crate::write::{ColumnType, Rows, Value, write_boxed, write_grids};
use ninefold_core::engine::Status;
use ninefold_core::geometry::{GeneratedPuzzle, Geometry};
use ninefold_core::grid::Grid;
use ninefold_core::logic::{Assessment, Interrupt, Rater};

#[derive(Clone, Copy)]
pub(super) enum Field {
    Puzzle,
    Solution,
    Clues,
    Rating,
    Technique,
    Difficulty,
    Variant,
    Regions,
}

pub(super) const COLUMNS: &[OwnColumn<Field>] = &[
    ("puzzle", ColumnType::Grid, Field::Puzzle),
    ("solution", ColumnType::Grid, Field::Solution),
    ("clues", ColumnType::Integer, Field::Clues),
    ("rating", ColumnType::Decimal, Field::Rating),
    ("technique", ColumnType::Word, Field::Technique),
    ("difficulty", ColumnType::Word, Field::Difficulty),
];

/// The columns for other rules. The last two declare them, so that no reader takes the file for classic.
pub(super) const OTHER_COLUMNS: &[OwnColumn<Field>] = &[
    ("puzzle", ColumnType::Grid, Field::Puzzle),
    ("solution", ColumnType::Grid, Field::Solution),
    ("clues", ColumnType::Integer, Field::Clues),
    ("variant", ColumnType::Word, Field::Variant),
    ("regions", ColumnType::Text, Field::Regions),
];

/// How each puzzle is written.
pub(super) struct Style {
    pub(super) format: OutputFormat,
    /// The columns, if the format is a table.
    pub(super) fields: Vec<Field>,
    rater: Rater,
}

impl Style {
    pub(super) fn new(format: OutputFormat, fields: Vec<Field>, rater: Rater) -> Self {
        let shows_rating = !format.is_table()
            || fields.iter().any(|field| matches!(field, Field::Rating | Field::Technique));
        Self {
            format,
            fields,
            rater: if shows_rating { rater } else { Rater::DIFFICULTY_ONLY.with_scale(rater.scale) },
        }
    }

    /// Adds the unique puzzle that has this index in its list.
    pub(super) fn write(
        &self,
        rows: &mut Rows,
        index: u64,
        puzzle: &Grid,
        solution: &Grid,
        interrupt: Interrupt,
    ) {
        // Rating a puzzle takes longer than making it, so it is done only if it is shown.
        let assessment = LazyCell::new(|| self.rater.rate_solved(puzzle, Status::Unique, interrupt));
        match self.format {
            OutputFormat::Lines => rows.row([Value::Grid(puzzle)]),
            OutputFormat::Grid => draw(rows.text(), index + 1, puzzle, &assessment),
            _ => rows.row(self.fields.iter().map(|field| match field {
                Field::Puzzle => Value::Grid(puzzle),
                Field::Solution => Value::Grid(solution),
                Field::Clues => puzzle.clues().into(),
                Field::Rating => assessment.rating().map(|rating| Value::Decimal(rating.value(), 1)).into(),
                Field::Technique => assessment.technique_name().map(Value::Word).into(),
                Field::Difficulty => assessment.difficulty().map(|band| Value::Word(band.name())).into(),
                Field::Variant | Field::Regions => Value::Empty,
            })),
        }
    }

    /// As [`Self::write`], for other rules.
    pub(super) fn write_other(
        &self,
        rows: &mut Rows,
        index: u64,
        geometry: &Geometry,
        made: &GeneratedPuzzle,
    ) {
        let variants =
            LazyCell::new(|| geometry.variants().iter().map(|it| it.name()).collect::<Vec<_>>().join(","));
        let regions = LazyCell::new(|| geometry.regions_text());
        match self.format {
            OutputFormat::Lines => rows.row([Value::Cells(made.puzzle())]),
            OutputFormat::Grid => {
                let out = rows.text();
                let _ = writeln!(out, "# Puzzle {}: {} clues, {geometry} Sudoku", index + 1, made.clues());
                write_boxed(out, geometry.boxes(), &[made.puzzle()]);
                out.push(b'\n');
            }
            _ => rows.row(self.fields.iter().map(|field| match field {
                Field::Puzzle => Value::Cells(made.puzzle()),
                Field::Solution => Value::Cells(made.solution()),
                Field::Clues => made.clues().into(),
                Field::Variant if !geometry.variants().is_empty() => Value::Text(&variants),
                Field::Regions => Value::Text(&regions),
                _ => Value::Empty,
            })),
        }
    }
}

fn draw(out: &mut Vec<u8>, number: u64, puzzle: &Grid, assessment: &Assessment) {
    let difficulty = assessment.difficulty().map_or("", |difficulty| difficulty.name());
    let clues = puzzle.clues();
    let _ = match (assessment.rating(), assessment.technique()) {
        (Some(rating), Some(technique)) => {
            writeln!(out, "# Puzzle {number}: {clues} clues, {difficulty} ({rating}, {technique})")
        }
        (None, _) => writeln!(out, "# Puzzle {number}: {clues} clues, {difficulty}"),
        (_, None) => writeln!(out, "# Grid {number}"),
    };
    write_grids(out, &[puzzle]);
    out.push(b'\n');
}
