//! An answer as a row of panels for a reader. The terminal and the page show the same ones.

use super::reply::{Origin, Reply};
use crate::engine::Status;
use crate::grid::Grid;
use crate::logic::ending::Ending;
use crate::logic::explanation::Explanation;
use crate::logic::figure::{Figure, Role};
use crate::logic::inspection::Inspection;
use crate::logic::language::{Language, say};
use crate::logic::step::Step;
use crate::logic::wording::ChainTexts;

pub(super) struct Lesson<'a> {
    pub(super) language: Language,
    /// Where the puzzle comes from, unless it is the only one on the command line.
    pub(super) heading: Option<String>,
    pub(super) givens: Grid,
    pub(super) panels: Vec<Panel<'a>>,
}

/// A title, a few sentences, and the figures that go with them.
pub(super) struct Panel<'a> {
    /// The step that it shows, with its number from 1.
    pub(super) step: Option<(usize, &'a Step)>,
    pub(super) title: String,
    pub(super) text: String,
    /// A step's chain, of which `text` is only the opening.
    pub(super) chain_texts: Option<ChainTexts>,
    pub(super) figures: Vec<Figure>,
    /// Whether the figures make their point only if the candidates are drawn.
    pub(super) needs_candidates: bool,
}

impl<'a> Lesson<'a> {
    pub(super) fn new(reply: &'a Reply, origin: Origin, language: Language) -> Self {
        let (givens, panels) = match reply {
            Reply::AllSteps(explanation) => (explanation.givens, walkthrough(explanation, language)),
            Reply::Hint(explanation) => (explanation.givens, hint(explanation, language)),
            Reply::Cell(inspection, _) => (*inspection.board.grid(), vec![Panel::cell(inspection, language)]),
            Reply::Malformed(fault) => {
                let title = say!(language, "Not a puzzle", "No es un sudoku");
                (Grid::EMPTY, vec![Panel::new(title, format!("{fault}."), Vec::new())])
            }
        };
        let heading = match origin {
            Origin::File(name, line) => Some(say!(language, "{name}, line {line}", "{name}, línea {line}")),
            Origin::Argument { alone: true, .. } => None,
            Origin::Argument { line, .. } => Some(say!(language, "Puzzle {line}", "Sudoku {line}")),
        };
        Self { language, heading, givens, panels }
    }

    pub(super) fn of_walk(explanation: &'a Explanation, language: Language) -> Self {
        Self {
            language,
            heading: None,
            givens: explanation.givens,
            panels: walkthrough(explanation, language),
        }
    }
}

fn walkthrough(explanation: &Explanation, language: Language) -> Vec<Panel<'_>> {
    let steps = (1..).zip(explanation.steps()).map(|(number, step)| Panel::step(number, step, language));
    let start = (!explanation.steps().is_empty()).then(|| Panel::start(explanation, language));
    start.into_iter().chain(steps).chain([Panel::end(explanation, language)]).collect()
}

/// The steps and their ending. The position comes first only if there is something to say of it.
fn hint(explanation: &Explanation, language: Language) -> Vec<Panel<'_>> {
    let mut panels = walkthrough(explanation, language);
    if matches!(explanation.ending, Ending::Unfinished) {
        panels.pop();
    }
    if !explanation.steps().is_empty() && explanation.assessment().status() == Status::Unique {
        if explanation.is_of_a_game {
            panels[0].text = explanation.introduction(language);
        } else {
            panels.remove(0);
        }
    }
    panels
}

impl<'a> Panel<'a> {
    fn new(title: impl Into<String>, text: String, figures: Vec<Figure>) -> Self {
        Self { step: None, title: title.into(), text, chain_texts: None, figures, needs_candidates: false }
    }

    fn start(explanation: &Explanation, language: Language) -> Self {
        let key = language.pick(
            "The cell r3c7 is in row 3, column 7. Boxes are numbered 1 to 9 in reading order. A cell sees \
             the others in its row, column and box.",
            "La casilla r3c7 está en la fila 3, columna 7. Las cajas se numeran del 1 al 9 en orden de \
             lectura. Una casilla ve a las demás de su fila, columna y caja.",
        );
        let text = format!("{} {key}", explanation.introduction(language));
        let title = if explanation.is_of_a_game {
            language.pick("Your board", "Tu tablero")
        } else {
            language.pick("The puzzle", "El sudoku")
        };
        Self::new(title, text, vec![explanation.first_figure()])
    }

    fn step(number: usize, step: &'a Step, language: Language) -> Self {
        let chain_texts = step.chain_texts(language);
        let text = chain_texts
            .as_ref()
            .map_or_else(|| step.text(language), |chain_texts| chain_texts.chains[0].opening.clone());
        let panel = Self::new(step.title(language), text, vec![step.figure()]);
        Self { step: Some((number, step)), chain_texts, needs_candidates: true, ..panel }
    }

    fn end(explanation: &Explanation, language: Language) -> Self {
        let (title, needs_candidates) = match &explanation.ending {
            Ending::Solved => (language.pick("The solution", "La solución"), false),
            Ending::Clash(_) => (language.pick("A clash", "Un conflicto"), false),
            Ending::NoCandidate(_) | Ending::NoPlace(..) => {
                (language.pick("A dead end", "Un callejón sin salida"), true)
            }
            Ending::Several(_) => (language.pick("Several solutions", "Varias soluciones"), false),
            Ending::WrongEntries(entries) => {
                let titles = [language.pick("A mistake", "Un error"), language.pick("Mistakes", "Errores")];
                (titles[usize::from(entries.len() > 1)], false)
            }
            Ending::Placed(..) | Ending::Unfinished => {
                (language.pick("The next digit", "El siguiente dígito"), false)
            }
        };
        Self {
            needs_candidates,
            ..Self::new(title, explanation.conclusion(language), explanation.ending_figures())
        }
    }

    fn cell(inspection: &Inspection, language: Language) -> Self {
        let cell = inspection.cell;
        let title = say!(language, "The cell {cell}", "La casilla {cell}");
        Self::new(title, inspection.text(language), vec![inspection.figure()])
    }
}

/// The roles that a figure shows, each with its name in a legend.
pub(super) fn legend(figure: &Figure, language: Language) -> impl Iterator<Item = (Role, &'static str)> {
    let names = [
        (Role::Pattern, language.pick("pattern", "patrón")),
        (Role::Pivot, language.pick("pivot", "pivote")),
        (Role::Joint, language.pick("joint", "unión")),
        (Role::Witness, language.pick("must keep a candidate", "debe conservar un candidato")),
        (Role::True, language.pick("true", "cierto")),
        (Role::False, language.pick("false", "falso")),
        (Role::WayOut, language.pick("way out", "salida")),
        (Role::Focus, language.pick("the cell", "la casilla")),
        (Role::Reason, language.pick("rules out a candidate", "descarta un candidato")),
        (Role::Placed, language.pick("placed", "colocado")),
        (Role::Eliminated, language.pick("eliminated", "eliminado")),
        (Role::Fault, language.pick("at fault", "con problema")),
        (Role::Differs, language.pick("differs", "difiere")),
    ];
    names.into_iter().filter(|&(role, _)| figure.shows(role))
}
