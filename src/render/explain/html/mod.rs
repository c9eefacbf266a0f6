//! One self-contained page. Each lesson is a block of JSON, which the page's script draws.

use serde_json::{Value, json};

use super::lesson::{Lesson, Panel, legend};
use crate::grid::{Cell, Digit};
use crate::logic::{Figure, Language, Role, Words};

/// The page up to its first lesson.
pub(super) fn opening(language: Language) -> String {
    let code = language.to_string();
    let blanks = [
        ("{style}", include_str!("page.css")),
        ("{language}", &code),
        ("{title}", language.pick("Sudoku, step by step", "Sudoku paso a paso")),
        ("{puzzle}", language.pick("Puzzle", "Sudoku")),
        ("{steps}", language.pick("Steps", "Pasos")),
        ("{first}", language.pick("Start", "Inicio")),
        ("{back}", language.pick("Back", "Atrás")),
        ("{next}", language.pick("Next", "Siguiente")),
        ("{last}", language.pick("End", "Final")),
        ("{empty}", language.pick("The input has no puzzles.", "La entrada no tiene sudokus.")),
        ("{noscript}", language.pick("This page needs JavaScript.", "Esta página necesita JavaScript.")),
    ];
    blanks.iter().fold(include_str!("page.html").to_owned(), |page, (blank, text)| page.replace(blank, text))
}

/// The page after its last lesson.
pub(super) fn closing() -> String {
    format!("<script>\n{}</script>\n</body>\n</html>\n", include_str!("page.js"))
}

pub(super) fn lesson(lesson: &Lesson) -> String {
    let panels: Value = lesson.panels.iter().map(|each| panel(each, lesson.language)).collect();
    let data = json!({ "heading": lesson.heading, "givens": lesson.givens.to_string(), "panels": panels });
    // Text from the input must not be able to close the element.
    let data = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"lesson\">{data}</script>\n")
}

fn panel(panel: &Panel, language: Language) -> Value {
    let step = panel.step.map(|(number, step)| {
        let rating = step.rating().map(|rating| rating.to_string());
        json!({ "number": number, "technique": step.name(), "rating": rating, "notation": step.notation() })
    });
    json!({
        "step": step,
        "title": panel.title,
        "text": panel.text,
        "figures": panel.figures.iter().map(figure).collect::<Value>(),
        "legend": panel.figures.first().map(|first| key(first, language)).unwrap_or_default(),
    })
}

/// A figure as strings, with a character for each cell or candidate. `page.js` has the letters' meanings.
fn figure(figure: &Figure) -> Value {
    let (base, cover) = (figure.base.cells(), figure.cover.cells());
    let unit = |cell| match (base.contains(cell), cover.contains(cell)) {
        (true, _) => 'B',
        (false, true) => 'C',
        (false, false) => '.',
    };
    let candidate = |cell: Cell, digit| match figure.candidate_role(cell, digit) {
        Some(role) => letter(role),
        None if figure.marks[cell].contains(digit) => 'o',
        None => '.',
    };
    let candidates = |cell| Digit::all().map(move |digit| candidate(cell, digit));
    json!({
        "digits": figure.grid.to_string(),
        "units": Cell::all().map(unit).collect::<String>(),
        "cells": Cell::all().map(|cell| figure.cell_role(cell).map_or('.', letter)).collect::<String>(),
        "candidates": Cell::all().flat_map(candidates).collect::<String>(),
    })
}

/// The legend: a letter and a name for each highlight.
fn key(figure: &Figure, language: Language) -> Vec<(char, String)> {
    let roles = legend(figure, language).map(|(role, name)| (letter(role), name.to_owned()));
    let units = [('B', figure.base), ('C', figure.cover)]
        .map(|(letter, units)| (letter, Words(language).units(units)));
    roles.chain(units).filter(|(_, name)| !name.is_empty()).collect()
}

fn letter(role: Role) -> char {
    match role {
        Role::Pattern | Role::Reason | Role::Differs => 'p',
        Role::Pivot | Role::Joint | Role::WayOut | Role::Focus => 'v',
        Role::Placed => '=',
        Role::Eliminated => 'x',
        Role::Fault => '!',
    }
}
