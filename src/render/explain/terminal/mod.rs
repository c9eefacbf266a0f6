//! Lessons as text of at most 80 columns. Every highlight has a marker, so colour is never needed.

mod grids;
mod ink;

use self::ink::Ink;
use super::lesson::{Lesson, Panel, legend};
use crate::logic::{Figure, Language, UnitSet, Words};
use crate::write::printable;

const WIDTH: usize = 80;
const INDENT: &str = "     ";

/// A whole lesson. Steps get their candidate grids only with `grids`.
pub(super) fn lesson(lesson: &Lesson, colour: bool, grids: bool) -> String {
    let page = Page { lesson, ink: Ink { colour }, grids };
    let mut blocks: Vec<String> = Vec::new();
    blocks.extend(
        lesson.heading.iter().map(|heading| page.ink.bold(&format!("== {} ==", printable(heading))) + "\n"),
    );
    // Without grids, the steps form one list.
    for group in lesson.panels.chunk_by(|a, b| !grids && a.step.is_some() && b.step.is_some()) {
        blocks.push(group.iter().map(|panel| page.panel(panel)).collect());
    }
    // A blank line parts this lesson from the next.
    blocks.extend(lesson.heading.is_some().then(String::new));
    blocks.join("\n")
}

struct Page<'a> {
    lesson: &'a Lesson<'a>,
    ink: Ink,
    grids: bool,
}

impl Page<'_> {
    fn panel(&self, panel: &Panel) -> String {
        let Some((number, step)) = panel.step else {
            return format!(
                "{}\n{}{}",
                self.ink.bold(&panel.title),
                wrap(&printable(&panel.text), ""),
                self.figures(panel)
            );
        };
        // English shows the names that the other commands use.
        let label = if self.lesson.language == Language::English { step.name() } else { &panel.title };
        let rating = step.rating().map_or(String::new(), |rating| format!(" ({rating})"));
        let head = wrap(&format!("{label}{rating}: {}", step.notation()), INDENT);
        let head = head[INDENT.len()..].replacen(label, &self.ink.bold(label), 1);
        let figures = if self.grids { self.figures(panel) } else { String::new() };
        format!("{number:>3}. {head}{}{figures}", wrap(&panel.text, INDENT))
    }

    fn figures(&self, panel: &Panel) -> String {
        let Some(first) = panel.figures.first() else { return String::new() };
        let (givens, is_full) = (&self.lesson.givens, first.grid.clues() == 81);
        if panel.needs_candidates || (self.grids && !is_full) {
            format!("\n{}{}", grids::with_candidates(first, givens, self.ink), self.legend(first, first.base))
        } else {
            format!(
                "\n{}{}",
                grids::small(&panel.figures, givens, self.ink),
                self.legend(first, UnitSet::default())
            )
        }
    }

    fn legend(&self, figure: &Figure, base: UnitSet) -> String {
        let language = self.lesson.language;
        let roles =
            legend(figure, language).map(|(role, name)| format!("{} {name}", self.ink.marked(role, "")));
        let units = Words(language).units(base);
        let base = if units.is_empty() { units } else { format!("{} {units}", self.ink.base()) };
        let lines = [roles.collect::<Vec<_>>().join("   "), base];
        lines.iter().filter(|line| !line.is_empty()).map(|line| format!("   {line}\n")).collect()
    }
}

/// Breaks a text into lines at its spaces, and starts each with `indent`.
fn wrap(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() < WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n") + "\n"
}
