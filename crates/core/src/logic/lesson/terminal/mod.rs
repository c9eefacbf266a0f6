//! Lessons as text of at most 80 columns. Every highlight has a marker, so colour is never needed.

mod ink;
mod wrap;

mod chains;
mod grids;

use self::ink::Ink;
use self::wrap::hanging;
use super::panels::{Lesson, Panel, legend};
use crate::logic::figure::Figure;
use crate::logic::language::Language;
use crate::logic::units::UnitSet;
use crate::logic::wording::ChainTexts;

const INDENT: &str = "     ";

/// A whole lesson. Steps get their candidate grids only with `grids`.
pub(super) fn lesson(lesson: &Lesson, colour: bool, grids: bool) -> String {
    let writer = TextLesson { lesson, ink: Ink { colour }, grids };
    let mut blocks: Vec<String> = Vec::new();
    if let Some(heading) = &lesson.heading {
        blocks.push(writer.ink.bold(&format!("== {heading} ==")) + "\n");
    }
    // Without grids, the steps form one list.
    for group in lesson.panels.chunk_by(|a, b| !grids && a.step.is_some() && b.step.is_some()) {
        blocks.push(group.iter().map(|panel| writer.panel(panel)).collect());
    }
    // A blank line separates this lesson from the next.
    if lesson.heading.is_some() {
        blocks.push(String::new());
    }
    blocks.join("\n")
}

struct TextLesson<'a> {
    lesson: &'a Lesson<'a>,
    ink: Ink,
    grids: bool,
}

impl TextLesson<'_> {
    fn panel(&self, panel: &Panel) -> String {
        let Some((number, step)) = panel.step else {
            return format!(
                "{}\n{}{}",
                self.ink.bold(&panel.title),
                hanging("", &panel.text),
                self.figures(panel)
            );
        };
        // English shows the names that the other commands use.
        let label = if self.lesson.language == Language::English { step.name() } else { &panel.title };
        let rating = step.rating().map_or(String::new(), |rating| format!(" ({rating})"));
        let head = hanging(INDENT, &format!("{label}{rating}: {}", step.notation()));
        let head = head[INDENT.len()..].replacen(label, &self.ink.bold(label), 1);
        let rest = match &panel.chain_texts {
            Some(chain_texts) => self.chain(chain_texts, &panel.figures[0]),
            None if self.grids => self.figures(panel),
            None => String::new(),
        };
        format!("{number:>3}. {head}{}{rest}", hanging(INDENT, &panel.text))
    }

    /// Each branch, with a grid of its own if grids are wanted, and then the conclusion.
    fn chain(&self, chain_texts: &ChainTexts, figure: &Figure) -> String {
        let (mut text, mut told) = (String::new(), 1);
        for links in &chain_texts.chains[0].branches {
            text += &chains::branch(chain_texts, links, INDENT.len(), &mut told);
            if self.grids {
                let mut figure = figure.clone();
                links.iter().for_each(|link| figure.state(link.cell, link.digit, link.holds));
                let grid = grids::with_candidates(&figure, &self.lesson.givens, self.ink);
                text += &format!("\n{grid}{}\n", self.legend(&figure, figure.base));
            }
        }
        text + &hanging(INDENT, &chain_texts.chains[0].closing)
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
        let units = language.units(base);
        let base = if units.is_empty() { units } else { format!("{} {units}", self.ink.base()) };
        let lines = [roles.collect::<Vec<_>>().join("   "), base];
        lines.iter().filter(|line| !line.is_empty()).map(|line| format!("   {line}\n")).collect()
    }
}
