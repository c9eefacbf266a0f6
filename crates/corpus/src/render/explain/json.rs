//! An object for each record.

use serde_json::{Map, Value, json};

use super::subject::{Answer, Origin, Subject};
use crate::read::Puzzle;
use crate::render::fault::translated;
use ninefold_core::grid::{Cell, Digit, DigitSet, Grid, Unit};
use ninefold_core::logic::{
    Ending, Explanation, Inspection, Language, Rating, Step, Strength, Telling, ToldChain, ToldLink,
};

/// A record's object: where it stands, then the answer.
pub(super) fn record(subject: &Subject, origin: Origin, language: Language, grids: bool) -> Value {
    let (file, line) = match origin {
        Origin::File(name, line) => (Some(name), line),
        Origin::Argument { line, .. } => (None, line),
    };
    let puzzle = match subject.puzzle {
        Puzzle::Grid(grid) => grid.to_string(),
        Puzzle::Marks(marks) => String::from_utf8_lossy(&marks.to_ascii()).into_owned(),
        Puzzle::Other(cells) => ninefold_core::geometry::to_text(cells),
        Puzzle::Malformed(fault) => fault.text().to_owned(),
    };
    let answer = match &subject.answer {
        Answer::AllSteps(explanation) => all_steps(explanation, language, grids),
        Answer::Hint(explanation) => some_steps(explanation, language, grids),
        Answer::Cell(inspection, _) => inspected(inspection, language),
        Answer::Malformed(fault) => json!({ "steps": [], "detail": translated(fault, language).to_string() }),
    };
    joined([json!({ "file": file, "line": line, "puzzle": puzzle, "status": subject.status() }), answer])
}

/// A whole explanation's object, without the file and line.
pub(super) fn walkthrough(explanation: &Explanation, language: Language) -> Value {
    let (puzzle, status) = (explanation.givens().to_string(), explanation.assessment().status().name());
    joined([json!({ "puzzle": puzzle, "status": status }), all_steps(explanation, language, false)])
}

/// A hint's object, without the file and line.
pub fn hint(explanation: &Explanation, language: Language) -> Value {
    let (puzzle, status) = (explanation.givens().to_string(), explanation.assessment().status().name());
    joined([json!({ "puzzle": puzzle, "status": status }), some_steps(explanation, language, false)])
}

/// The steps and their ending, and for a game in progress, what is wrong or else the next digit.
fn some_steps(explanation: &Explanation, language: Language, grids: bool) -> Value {
    let wrong = match explanation.ending() {
        Ending::WrongEntries(entries) => &entries[..],
        _ => &[],
    };
    let wrong = wrong
        .iter()
        .map(|entry| joined([cell(entry.cell), json!({ "digit": entry.slip.digit().map(Digit::get) })]));
    let placement = explanation.steps().iter().find_map(|step| step.placements().pop());
    let game = [("wrong", wrong.collect()), ("placement", placement.map(candidate).into())];
    let steps = explanation.steps().iter().map(|each| step(each, language, grids));
    let rest = [("steps", steps.collect()), ("ending", ending(explanation, language))];
    object(game.into_iter().filter(|_| explanation.is_of_a_game).chain(rest))
}

fn all_steps(explanation: &Explanation, language: Language, grids: bool) -> Value {
    let assessment = explanation.assessment();
    let is_rated = !matches!(explanation.ending(), Ending::WrongEntries(_));
    let head = json!({
        "rating": assessment.rating().map(Rating::value),
        "technique": assessment.technique_name().filter(|_| is_rated),
        "difficulty": assessment.difficulty().filter(|_| is_rated).map(|band| band.name()),
        "solution": explanation.solution().map(Grid::to_string),
    });
    joined([head, some_steps(explanation, language, grids)])
}

fn step(step: &Step, language: Language, grids: bool) -> Value {
    let (figure, telling) = (step.figure(), step.telling(language));
    let fields = [
        ("technique", step.name().into()),
        ("title", step.title(language).into()),
        ("rating", step.rating().map(Rating::value).into()),
        ("text", telling.as_ref().map_or_else(|| step.text(language), Telling::text).into()),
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
    let chains = telling.map(|telling| {
        [
            ("chain", chain(&telling.chains[0])),
            ("side_chains", telling.chains[1..].iter().map(chain).collect()),
        ]
    });
    object(fields.into_iter().chain(chains.into_iter().flatten()).chain(position.into_iter().flatten()))
}

fn chain(chain: &ToldChain) -> Value {
    let branches = chain.branches.iter().map(|branch| branch.iter().map(link).collect::<Value>());
    object([
        ("form", chain.form.into()),
        ("length", chain.length.into()),
        ("opening", chain.opening.as_str().into()),
        ("branches", branches.collect()),
        ("closing", chain.closing.as_str().into()),
    ])
}

fn link(link: &ToldLink) -> Value {
    object([
        ("row", link.cell.row().into()),
        ("column", link.cell.column().into()),
        ("digit", link.digit.get().into()),
        ("holds", link.holds.into()),
        ("cause", link.cause.into()),
        ("link", link.strength.map(Strength::name).into()),
        ("reasons", link.reasons.as_slice().into()),
        ("units", link.units.iter().flat_map(|units| units.iter()).map(unit).collect()),
        ("cells", link.cells.iter().map(cell).collect()),
        ("side_chain", link.side_chain.map(|number| number - 1).into()),
        ("text", link.text.as_str().into()),
    ])
}

fn ending(explanation: &Explanation, language: Language) -> Value {
    let (kind, fault, solutions) = match *explanation.ending() {
        Ending::Solved => ("solved", None, &[][..]),
        Ending::Clash(clash) => ("clash", Some((clash.unit, clash.digit)), &[][..]),
        Ending::NoCandidate(_) => ("no-candidate", None, &[][..]),
        Ending::NoPlace(unit, digit) => ("no-place", Some((unit, digit)), &[][..]),
        Ending::Several(ref two) => ("several-solutions", None, &two[..]),
        Ending::WrongEntries(_) => ("wrong-entries", None, &[][..]),
        Ending::Placed(..) => ("placement", None, &[][..]),
        Ending::Unfinished => return Value::Null,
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
