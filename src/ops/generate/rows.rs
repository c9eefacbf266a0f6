//! A new puzzle in each format.

use std::cell::LazyCell;
use std::io::Write;

use crate::grid::Grid;
use crate::logic::{self, Assessment};
use crate::ops::columns::OwnColumn;
use crate::ops::format::OutputFormat;
use crate::write::{ColumnType, Rows, Value, write_grids};

#[derive(Clone, Copy)]
pub(super) enum Field {
    Puzzle,
    Solution,
    Clues,
    Rating,
    Technique,
    Difficulty,
}

pub(super) const COLUMNS: &[OwnColumn<Field>] = &[
    ("puzzle", ColumnType::Grid, Field::Puzzle),
    ("solution", ColumnType::Grid, Field::Solution),
    ("clues", ColumnType::Integer, Field::Clues),
    ("rating", ColumnType::Decimal, Field::Rating),
    ("technique", ColumnType::Word, Field::Technique),
    ("difficulty", ColumnType::Word, Field::Difficulty),
];

/// How each puzzle is written.
pub(super) struct Style {
    pub(super) format: OutputFormat,
    /// The columns, if the format is a table.
    pub(super) fields: Vec<Field>,
}

impl Style {
    /// Adds the unique puzzle that has this index in its list.
    pub(super) fn write(&self, rows: &mut Rows, index: u64, puzzle: &Grid, solution: &Grid) {
        // Rating a puzzle takes longer than making it, so it is done only if it is shown.
        let assessment = LazyCell::new(|| logic::rate_unique(puzzle));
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
