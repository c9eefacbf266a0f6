//! A new puzzle in each format.

use std::io::Write;

use crate::cli::flags::Format;
use crate::grid::Grid;
use crate::logic;
use crate::output::{Column, Kind, Rows, Value, write_grids};

pub(super) fn columns() -> [Column; 6] {
    [
        ("puzzle", Kind::Text),
        ("solution", Kind::Text),
        ("clues", Kind::Integer),
        ("rating", Kind::Decimal),
        ("technique", Kind::Text),
        ("difficulty", Kind::Text),
    ]
    .map(|(name, kind)| Column::new(name, kind))
}

/// Adds the unique puzzle that has this index in its list.
pub(super) fn write(rows: &mut Rows, format: Format, index: u64, puzzle: &Grid, solution: &Grid) {
    if format == Format::Lines {
        return rows.row([Value::Grid(puzzle)]);
    }
    let assessment = logic::rate_unique(puzzle);
    let difficulty = assessment.difficulty().map_or("", |difficulty| difficulty.name());
    if format.is_table() {
        return rows.row([
            puzzle.into(),
            solution.into(),
            puzzle.clues().into(),
            assessment.rating().map_or(Value::Empty, |rating| Value::Decimal(rating.value(), 1)),
            assessment.technique_name().map_or(Value::Empty, Value::Word),
            Value::Word(difficulty),
        ]);
    }
    let (out, number, clues) = (rows.text(), index + 1, puzzle.clues());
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
