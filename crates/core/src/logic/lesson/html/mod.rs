//! One self-contained page. Each lesson is a block of JSON, which the page's script draws.

use serde_json::{Value, json};

use super::panels::{Lesson, Panel, legend};
use crate::grid::{Cell, CellSet, Digit};
use crate::logic::figure::{Figure, Role};
use crate::logic::language::{Language, say};
use crate::logic::wording::{ChainText, LinkText};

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
pub(super) const CLOSING: &str = concat!(
    "<script>\n",
    include_str!("elements.js"),
    "\n",
    include_str!("chains.js"),
    "\n",
    include_str!("page.js"),
    "</script>\n</body>\n</html>\n"
);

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
        "legend": key(panel, language),
        "chains": panel.chain_texts.as_ref().map(|chain_texts| chain_texts.chains.iter().map(|each| chain(each, language)).collect::<Value>()),
    })
}

fn chain(chain: &ChainText, language: Language) -> Value {
    let link = |link: &LinkText| {
        json!({
            "cell": link.cell.index(),
            "digit": link.digit.get(),
            "holds": link.holds,
            "strength": link.strength,
            "reasons": link.reasons,
            "side": link.side_chain,
            "text": link.text,
        })
    };
    // What a folded branch shows.
    let summary = |branch: &Vec<LinkText>| {
        let (first, count, last) = (&branch[0].text, branch.len() - 1, &branch[branch.len() - 1]);
        let (cell, sign, digit) = (last.cell, if last.holds { '=' } else { '≠' }, last.digit);
        let lead = match count {
            1 => say!(language, "One link leads", "Un enlace lleva"),
            _ => say!(language, "{count} links lead", "{count} enlaces llevan"),
        };
        format!("{first} {lead} {} {cell}\u{a0}{sign}\u{a0}{digit}.", language.pick("to", "a"))
    };
    json!({
        "form": chain.form,
        "title": chain.title,
        "opening": chain.opening,
        "branches": chain.branches.iter().map(|branch| branch.iter().map(link).collect::<Value>()).collect::<Value>(),
        "summaries": chain.branches.iter().map(summary).collect::<Value>(),
        "closing": chain.closing,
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
    let group = |cells: CellSet| cells.iter().map(|cell| cell.index()).collect::<Vec<_>>();
    let ties = figure
        .ties
        .iter()
        .map(|tie| json!({ "digit": tie.digit.get(), "ends": tie.ends.map(group), "strong": tie.is_strong }));
    json!({
        "ties": ties.collect::<Value>(),
        "digits": figure.grid.to_string(),
        "units": Cell::all().map(unit).collect::<String>(),
        "cells": Cell::all().map(|cell| figure.cell_role(cell).map_or('.', letter)).collect::<String>(),
        "candidates": Cell::all().flat_map(candidates).collect::<String>(),
    })
}

/// The legend: a letter and a name for each highlight.
fn key(panel: &Panel, language: Language) -> Vec<(char, String)> {
    let Some(figure) = panel.figures.first() else { return Vec::new() };
    let mut key: Vec<_> =
        legend(figure, language).map(|(role, name)| (letter(role), name.to_owned())).collect();
    let mut add = |letter, english: &str, spanish| key.push((letter, language.pick(english, spanish).into()));
    if panel.chain_texts.is_some() {
        add('a', "assumed", "supuesto");
        add('t', "true", "cierto");
        add('f', "false", "falso");
    }
    if panel.chain_texts.is_some() || !figure.ties.is_empty() {
        add('s', "strong link: if not one, then the other", "enlace fuerte: si no uno, el otro");
        add('w', "weak link: if one, then not the other", "enlace débil: si uno, no el otro");
    }
    let mut links =
        panel.chain_texts.iter().flat_map(|chain_texts| &chain_texts.chains[0].branches).flatten();
    if links.any(|link| link.strength.is_none() && !link.reasons.is_empty()) {
        add('d', "by a pattern or a side chain", "por un patrón o una cadena auxiliar");
    }
    key.extend([('B', language.units(figure.base)), ('C', language.units(figure.cover))]);
    key.retain(|(_, name)| !name.is_empty());
    key
}

fn letter(role: Role) -> char {
    match role {
        Role::Pattern | Role::Reason | Role::Differs => 'p',
        Role::Pivot | Role::Joint | Role::Witness | Role::WayOut | Role::Focus => 'v',
        Role::True => 't',
        Role::False => 'f',
        Role::Placed => '=',
        Role::Eliminated => 'x',
        Role::Fault => '!',
    }
}
