//! Explanations drawn for a terminal, as a web page, or as JSON.

// A module imports only from those listed above it.
mod subject;

mod lesson;

mod html;
mod json;
mod terminal;

#[cfg(feature = "python")]
pub(crate) use json::walkthrough as json;
pub(crate) use subject::{Origin, Question, Subject};

use crate::logic::Language;
use lesson::Lesson;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal { colour: bool },
    Html,
    Json,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) medium: Medium,
    pub(crate) language: Language,
    /// Whether each step comes with its candidates. On a page it always does.
    pub(crate) grids: bool,
}

/// What comes before the first puzzle.
pub(crate) fn opening(style: Style) -> String {
    if style.medium == Medium::Html { html::opening(style.language) } else { String::new() }
}

/// One puzzle's part of the output.
pub(crate) fn render(subject: &Subject, origin: Origin, style: Style) -> String {
    let lesson = || Lesson::new(subject, origin, style.language);
    match style.medium {
        Medium::Terminal { colour } => terminal::lesson(&lesson(), colour, style.grids),
        Medium::Html => html::lesson(&lesson()),
        Medium::Json => format!("{}\n", json::record(subject, origin, style.language, style.grids)),
    }
}

/// What comes after the last puzzle.
pub(crate) fn closing(style: Style) -> String {
    if style.medium == Medium::Html { html::closing() } else { String::new() }
}
