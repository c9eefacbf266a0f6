//! Figures as text.

use super::ink::Ink;
use crate::grid::{Cell, Digit, Grid};
use crate::logic::figure::Figure;

/// Figures side by side, with their digits but no candidates:
///
/// ```text
///     c1 c2 c3   c4 c5 c6   c7 c8 c9
/// r1   8  .  . |  .  . *4 |  .  .  .
/// ```
pub(super) fn small(figures: &[Figure], givens: &Grid, ink: Ink) -> String {
    let line = |label: &str, part: &dyn Fn(&Figure) -> String| {
        format!("{}  {}\n", ink.faint(label), figures.iter().map(part).collect::<Vec<_>>().join("      "))
    };
    let bar = ink.faint(" │ ");
    let mut text = line("  ", &|_| ink.faint(&across(|column| format!("c{}", column + 1), " ", "   ")));
    for row in 0..9 {
        if row == 3 || row == 6 {
            text += &line("  ", &|_| ink.faint(&across(|_| "──".into(), "─", "─┼─")));
        }
        let entry = |figure: &Figure, column| {
            let cell = Cell::from_index(row * 9 + column);
            entry(
                figure,
                givens,
                cell,
                &figure.grid.get(cell).map_or(".".into(), |digit| digit.to_string()),
                ink,
            )
        };
        text += &line(&format!("r{}", row + 1), &|figure| across(|column| entry(figure, column), " ", &bar));
    }
    text
}

/// A figure with three lines to a row. A filled cell has brackets; a candidate has its own place.
///
/// ```text
///    ╔═══════╤═══════╤
///    ║ 1*2   │       │
/// r1 ║   x5  │  [4]  │
///    ║*7   9 │       │
/// ```
pub(super) fn with_candidates(figure: &Figure, givens: &Grid, ink: Ink) -> String {
    let rule = |[left, fill, thin, thick, right]: [&str; 5]| {
        format!("   {}\n", ink.faint(&format!("{left}{}{right}", across(|_| fill.repeat(7), thin, thick))))
    };
    let (thin, thick) = (ink.faint("│"), ink.faint("║"));
    let header = across(|column| format!("  c{}   ", column + 1), " ", " ");
    let mut text = format!("    {}\n", header.trim_end());
    for row in 0..9 {
        text += &rule(match row {
            0 => ["╔", "═", "╤", "╦", "╗"],
            3 | 6 => ["╠", "═", "╪", "╬", "╣"],
            _ => ["╟", "─", "┼", "╫", "╢"],
        });
        for third in 0..3 {
            let label = if third == 1 { format!("r{}", row + 1) } else { "  ".into() };
            let part = |column| cell_line(figure, givens, Cell::from_index(row * 9 + column), third, ink);
            text += &format!("{label} {thick}{}{thick}\n", across(part, &thin, &thick));
        }
    }
    text + &rule(["╚", "═", "╧", "╩", "╝"])
}

/// One of a cell's three lines, seven characters wide.
fn cell_line(figure: &Figure, givens: &Grid, cell: Cell, third: usize, ink: Ink) -> String {
    let gap = if figure.base.cells().contains(cell) { format!(" {}", ink.base()) } else { "  ".into() };
    if let (Some(digit), 1) = (figure.grid.get(cell), third) {
        return format!(" {}  ", entry(figure, givens, cell, &format!("[{digit}]"), ink));
    }
    let candidate = |digit: Digit| match figure.candidate_role(cell, digit) {
        Some(role) => ink.marked(role, &digit.to_string()),
        None if figure.marks[cell].contains(digit) => format!(" {digit}"),
        None => gap.clone(),
    };
    // An empty cell with no marked candidate shows its own marker down its edge.
    let is_bare = figure.grid.get(cell).is_none()
        && Digit::all().all(|digit| figure.candidate_role(cell, digit).is_none());
    let edge = match figure.cell_role(cell) {
        Some(role) if is_bare => ink.marked(role, ""),
        _ => " ".into(),
    };
    Digit::all().skip(3 * third).take(3).map(candidate).chain([edge]).collect()
}

/// A cell's marker or a space, then `text`.
fn entry(figure: &Figure, givens: &Grid, cell: Cell, text: &str, ink: Ink) -> String {
    match (figure.cell_role(cell), givens.get(cell), figure.grid.get(cell)) {
        (Some(role), ..) => ink.marked(role, text),
        (None, Some(_), _) => format!(" {}", ink.bold(text)),
        (None, None, Some(_)) => format!(" {}", ink.entered(text)),
        (None, None, None) => format!(" {text}"),
    }
}

/// A part for each column, with `thin` between the columns of a box and `thick` between boxes.
fn across(part: impl Fn(usize) -> String, thin: &str, thick: &str) -> String {
    [0, 3, 6].map(|first| [first, first + 1, first + 2].map(&part).join(thin)).join(thick)
}
