//! An object for each record.

use serde_json::{Map, Value, json};

use super::subject::{Answer, Origin, Subject};
use crate::grid::{Cell, Digit, DigitSet, Grid, Unit};
use crate::logic::{Ending, Explanation, Inspection, Language, Rating, Step};
use crate::read::Puzzle;

/// A record's object: where it stands, then the answer.
pub(super) fn record(subject: &Subject, origin: Origin, language: Language, grids: bool) -> Value {
    let (file, line) = match origin {
        Origin::File(name, line) => (Some(name), line),
        Origin::Argument { line, .. } => (None, line),
    };
    let puzzle = match subject.puzzle {
        Puzzle::Grid(grid) => grid.to_string(),
        Puzzle::Marks(marks) => String::from_utf8_lossy(&marks.to_ascii()).into_owned(),
        Puzzle::Other(cells) => crate::geometry::to_text(cells),
        Puzzle::Malformed(fault) => fault.text().to_owned(),
    };
    let answer = match &subject.answer {
        Answer::AllSteps(explanation) => all_steps(explanation, language, grids),
        Answer::NextStep(explanation) => match explanation.steps().first() {
            Some(next) => json!({ "steps": [step(next, language, grids)], "ending": null }),
            None => json!({ "steps": [], "ending": ending(explanation, language) }),
        },
        Answer::Cell(inspection, _) => inspected(inspection, language),
        Answer::Malformed(fault) => json!({ "steps": [], "detail": fault.to_string() }),
    };
    joined([json!({ "file": file, "line": line, "puzzle": puzzle, "status": subject.status() }), answer])
}

/// A whole explanation's object, without the file and line.
#[cfg(feature = "python")]
pub(crate) fn walkthrough(explanation: &Explanation, language: Language) -> Value {
    let (puzzle, status) = (explanation.givens().to_string(), explanation.assessment().status().name());
    joined([json!({ "puzzle": puzzle, "status": status }), all_steps(explanation, language, false)])
}

fn all_steps(explanation: &Explanation, language: Language, grids: bool) -> Value {
    let assessment = explanation.assessment();
    let steps = explanation.steps().iter().map(|each| step(each, language, grids));
    let head = json!({
        "rating": assessment.rating().map(Rating::value),
        "technique": assessment.technique_name(),
        "difficulty": assessment.difficulty().map(|band| band.name()),
        "solution": explanation.solution().map(Grid::to_string),
    });
    joined([head, object([("steps", steps.collect()), ("ending", ending(explanation, language))])])
}

fn step(step: &Step, language: Language, grids: bool) -> Value {
    let figure = step.figure();
    let fields = [
        ("technique", step.name().into()),
        ("title", step.title(language).into()),
        ("rating", step.rating().map(Rating::value).into()),
        ("text", step.text(language).into()),
        ("cells", step.cells().into_iter().map(cell).collect()),
        ("pivot", step.pivot().map(cell).into()),
        ("units", figure.base.iter().map(unit).collect()),
        ("placements", step.placements().into_iter().map(candidate).collect()),
        ("eliminations", step.eliminations().into_iter().map(candidate).collect()),
    ];
    let position = grids.then(|| {
        let candidates = Cell::all().map(|cell| digits(figure.marks[cell]));
        [("grid", step.grid().to_string().into()), ("candidates", candidates.collect())]
    });
    object(fields.into_iter().chain(position.into_iter().flatten()))
}

fn ending(explanation: &Explanation, language: Language) -> Value {
    let (kind, fault, solutions) = match *explanation.ending() {
        Ending::Solved => ("solved", None, &[][..]),
        Ending::Clash(clash) => ("clash", Some((clash.unit, clash.digit)), &[][..]),
        Ending::NoCandidate(_) => ("no-candidate", None, &[][..]),
        Ending::NoPlace(unit, digit) => ("no-place", Some((unit, digit)), &[][..]),
        Ending::Several(ref two) => ("several-solutions", None, &two[..]),
    };
    json!({
        "kind": kind,
        "text": explanation.conclusion(language),
        "cells": explanation.ending_cells().iter().map(cell).collect::<Value>(),
        "unit": fault.map(|(at_fault, _)| unit(at_fault)),
        "digit": fault.map(|(_, digit)| digit.get()),
        "solutions": solutions.iter().map(Grid::to_string).collect::<Value>(),
    })
}

fn inspected(inspection: &Inspection, language: Language) -> Value {
    let [row, column, square] = inspection.units().map(digits);
    json!({
        "cell": cell(inspection.cell),
        "digit": inspection.digit().map(Digit::get),
        "row": row,
        "column": column,
        "box": square,
        "candidates": digits(inspection.candidates()),
        "text": inspection.text(language),
    })
}

fn cell(cell: Cell) -> Value {
    json!({ "row": cell.row(), "column": cell.column() })
}

fn candidate((cell, digit): (Cell, Digit)) -> Value {
    json!({ "row": cell.row(), "column": cell.column(), "digit": digit.get() })
}

fn unit(unit: Unit) -> Value {
    let kind = ["row", "column", "box"][unit.kind() as usize];
    json!({ "kind": kind, "number": unit.position() + 1 })
}

fn digits(digits: DigitSet) -> Value {
    digits.iter().map(Digit::get).collect()
}

/// An object that takes its values as they are; `json!` would copy them.
fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    fields.into_iter().collect()
}

/// The fields of two objects, in one.
fn joined(objects: [Value; 2]) -> Value {
    let fields = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
    objects.into_iter().flat_map(fields).collect()
}
