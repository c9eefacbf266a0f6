//! An object for each record.

use serde_json::{Map, Value, json};

use super::reply::{Origin, Reply};
use crate::grid::{Cell, Digit, DigitSet, Grid, Unit};
use crate::logic::ending::Ending;
use crate::logic::evidence::digits_in;
use crate::logic::explanation::Explanation;
use crate::logic::inspection::Inspection;
use crate::logic::language::Language;
use crate::logic::rating::Rating;
use crate::logic::step::Step;
use crate::logic::wording::{ChainText, ChainTexts, LinkText};

/// A record's object: where it stands, then the answer.
pub(super) fn record(puzzle: &str, origin: Origin, reply: &Reply, language: Language, grids: bool) -> Value {
    let (file, line) = match origin {
        Origin::File(name, line) => (Some(name), line),
        Origin::Argument { line, .. } => (None, line),
    };
    let answer = match reply {
        Reply::AllSteps(explanation) => all_steps(explanation, language, grids),
        Reply::Hint(explanation) => some_steps(explanation, language, grids),
        Reply::Cell(inspection, _) => inspected(inspection, language),
        Reply::Malformed(fault) => json!({ "steps": [], "detail": fault }),
    };
    joined([json!({ "file": file, "line": line, "puzzle": puzzle, "status": reply.status() }), answer])
}

/// An `answer` after its puzzle, without a file and a line.
pub(super) fn of_puzzle(explanation: &Explanation, answer: Value) -> Value {
    let (puzzle, status) = (explanation.givens.to_string(), explanation.assessment().status().name());
    joined([json!({ "puzzle": puzzle, "status": status }), answer])
}

/// The steps and their ending, and for a game in progress, what is wrong or else the next digit.
pub(super) fn some_steps(explanation: &Explanation, language: Language, grids: bool) -> Value {
    let mut object = json!({});
    if explanation.is_of_a_game {
        let wrong = match &explanation.ending {
            Ending::WrongEntries(entries) => &entries[..],
            _ => &[],
        };
        let wrong = wrong
            .iter()
            .map(|entry| joined([cell(entry.cell), json!({ "digit": entry.kind.digit().map(Digit::get) })]));
        object["wrong"] = wrong.collect();
        object["placement"] =
            explanation.steps.iter().find_map(|step| step.placements().pop()).map(candidate).into();
    }
    object["steps"] = explanation.steps.iter().map(|each| step(each, language, grids)).collect();
    object["ending"] = ending(explanation, language);
    object
}

pub(super) fn all_steps(explanation: &Explanation, language: Language, grids: bool) -> Value {
    let assessment = explanation.assessment();
    let (technique, difficulty) = match explanation.ending {
        Ending::WrongEntries(_) => (None, None),
        _ => (assessment.technique_name(), assessment.difficulty()),
    };
    let head = json!({
        "rating": assessment.rating().map(Rating::value),
        "technique": technique,
        "difficulty": difficulty.map(|band| band.name()),
        "solution": explanation.solution().map(Grid::to_string),
    });
    joined([head, some_steps(explanation, language, grids)])
}

fn step(step: &Step, language: Language, grids: bool) -> Value {
    let (figure, chain_texts) = (step.figure(), step.chain_texts(language));
    let mut fields = object([
        ("technique", step.name().into()),
        ("title", step.title(language).into()),
        ("rating", step.rating().map(Rating::value).into()),
        ("text", chain_texts.as_ref().map_or_else(|| step.text(language), ChainTexts::text).into()),
        ("cells", step.cells().into_iter().map(cell).collect()),
        ("pivot", step.pivot().map(cell).into()),
        ("units", figure.base.iter().map(unit).collect()),
        ("placements", step.placements().into_iter().map(candidate).collect()),
        ("eliminations", step.eliminations().into_iter().map(candidate).collect()),
    ]);
    if let Some(chain_texts) = chain_texts {
        fields["chain"] = chain(&chain_texts.chains[0]);
        fields["side_chains"] = chain_texts.chains[1..].iter().map(chain).collect();
    }
    if grids {
        fields["grid"] = step.grid().to_string().into();
        fields["candidates"] = Cell::all().map(|cell| digits(figure.marks[cell])).collect();
    }
    fields
}

fn chain(chain: &ChainText) -> Value {
    let branches = chain.branches.iter().map(|branch| branch.iter().map(link).collect::<Value>());
    object([
        ("form", chain.form.into()),
        ("length", chain.length.into()),
        ("opening", chain.opening.as_str().into()),
        ("branches", branches.collect()),
        ("closing", chain.closing.as_str().into()),
    ])
}

fn link(link: &LinkText) -> Value {
    object([
        ("row", link.cell.row().into()),
        ("column", link.cell.column().into()),
        ("digit", link.digit.get().into()),
        ("holds", link.holds.into()),
        ("cause", link.cause.into()),
        ("link", link.strength.into()),
        ("reasons", link.reasons.as_slice().into()),
        ("units", link.units.iter().flat_map(|units| units.iter()).map(unit).collect()),
        ("cells", link.cells.iter().map(cell).collect()),
        ("side_chain", link.side_chain.map(|number| number - 1).into()),
        ("text", link.text.as_str().into()),
    ])
}

fn ending(explanation: &Explanation, language: Language) -> Value {
    let (kind, fault) = match explanation.ending {
        Ending::Solved => ("solved", None),
        Ending::Clash(clash) => ("clash", Some((clash.unit, clash.digit))),
        Ending::NoCandidate(_) => ("no-candidate", None),
        Ending::NoPlace(unit, digit) => ("no-place", Some((unit, digit))),
        Ending::Several(_) => ("several-solutions", None),
        Ending::WrongEntries(_) => ("wrong-entries", None),
        Ending::Placed(..) => ("placement", None),
        Ending::Unfinished => return Value::Null,
    };
    let solutions = if let Ending::Several(two) = &explanation.ending { &two[..] } else { &[] };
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
    let Inspection { ref board, cell: subject } = *inspection;
    let [row, column, square] = subject.units().map(|unit| digits(digits_in(board, unit)));
    json!({
        "cell": cell(subject),
        "digit": board.grid().get(subject).map(Digit::get),
        "row": row,
        "column": column,
        "box": square,
        "candidates": digits(board.candidates(subject)),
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
    json!({ "kind": Language::English.kind(unit.kind()), "number": unit.position() + 1 })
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
