//! The rules of a page's puzzles, in words.

use super::entry::PrintedPuzzle;
use super::font::{Fonts, Typeface};
use super::page::{Anchor, Page, TextStyle};
use ninefold_core::geometry::{Geometry, Variant, symbol};
use ninefold_core::logic::Language;

const SIZE: f32 = 9.5;
pub(super) const RULE_HEIGHT: f32 = 12.5;

const VARIANTS: [(Variant, &str, &str); 4] = [
    (
        Variant::X,
        "No digit repeats on a marked diagonal.",
        "Ningún dígito se repite en una diagonal marcada.",
    ),
    (Variant::Windoku, "No digit repeats in a shaded block.", "Ningún dígito se repite en un bloque gris."),
    (
        Variant::AntiKnight,
        "Cells a chess knight’s move apart hold different digits.",
        "Las casillas a un salto de caballo llevan dígitos distintos.",
    ),
    (
        Variant::AntiKing,
        "Cells that touch at a corner hold different digits.",
        "Las casillas que se tocan en una esquina llevan dígitos distintos.",
    ),
];

/// A line for each rule, or none if all the puzzles are classic. A rule that only some of them have starts with
/// their numbers, which count from `first`.
pub(super) fn rule_lines(entries: &[PrintedPuzzle], first: usize, language: Language) -> Vec<String> {
    if entries.iter().all(|entry| entry.geometry.is_classic()) {
        return Vec::new();
    }
    let mut rules: Vec<(String, Vec<String>)> = Vec::new();
    for (entry, number) in entries.iter().zip(first..) {
        for sentence in sentences(&entry.geometry, language) {
            match rules.iter_mut().find(|(known, _)| *known == sentence) {
                Some((_, numbers)) => numbers.push(number.to_string()),
                None => rules.push((sentence, vec![number.to_string()])),
            }
        }
    }
    let line = |(sentence, numbers): (String, Vec<String>)| match numbers.len() {
        count if count == entries.len() => sentence,
        1 => format!("{} {}: {sentence}", language.pick("Puzzle", "Sudoku"), numbers[0]),
        _ => format!("{} {}: {sentence}", language.pick("Puzzles", "Sudokus"), numbers.join(", ")),
    };
    rules.into_iter().map(line).collect()
}

fn sentences(geometry: &Geometry, language: Language) -> Vec<String> {
    let units = match geometry.boxes() {
        None => {
            language.pick("Each row, column and outlined region holds", "Cada fila, columna y región lleva")
        }
        Some((1, _) | (_, 1)) => language.pick("Each row and column holds", "Cada fila y columna lleva"),
        Some(_) => language.pick("Each row, column and box holds", "Cada fila, columna y caja lleva"),
    };
    let (and, last) = (language.pick("and", "y"), char::from(symbol(geometry.size() as u8)));
    let digits = match geometry.size() {
        ..=9 => format!("1–{last}"),
        10 => format!("1–9 {and} A"),
        _ => format!("1–9 {and} A–{last}"),
    };
    let mut sentences = vec![format!("{units} {digits} {}.", language.pick("once", "una vez"))];
    for (variant, english, spanish) in VARIANTS {
        if geometry.has(variant) {
            sentences.push(language.pick(english, spanish).into());
        }
    }
    sentences
}

/// Centres the lines below `top`, each [`RULE_HEIGHT`] high, and small enough for the longest to fit `width`.
pub(super) fn draw_rules(page: &mut Page, lines: &[String], top: f32, width: f32, fonts: &Fonts) {
    let ems = |line: &String| -> f32 {
        line.chars().filter_map(|c| fonts.glyph(c, Typeface::Regular)).map(|glyph| glyph.advance).sum()
    };
    let size = lines.iter().map(|line| width / ems(line)).fold(SIZE, f32::min);
    for (index, line) in lines.iter().enumerate() {
        let baseline = top + SIZE + index as f32 * RULE_HEIGHT;
        page.write(line, [page.width / 2.0, baseline], Anchor::Middle, TextStyle::quiet(size));
    }
}
