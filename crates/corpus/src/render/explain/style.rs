//! The choice of a medium, and the drawing of one puzzle in it.

use super::lesson::Lesson;
use super::subject::{Origin, Subject};
use super::{html, json, terminal};
use ninefold_core::logic::{Explanation, Language};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal { colour: bool },
    Html,
    Json,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub medium: Medium,
    pub language: Language,
    /// Whether each step comes with its candidates. On a page it always does.
    pub grids: bool,
}

impl Style {
    /// What comes before the first puzzle.
    pub fn opening(self) -> String {
        if self.medium == Medium::Html { html::opening(self.language) } else { String::new() }
    }

    /// One puzzle's part of the output.
    pub fn render(self, subject: &Subject, origin: Origin) -> String {
        let lesson = || Lesson::new(subject, origin, self.language);
        match self.medium {
            Medium::Terminal { colour } => terminal::lesson(&lesson(), colour, self.grids),
            Medium::Html => html::lesson(&lesson()),
            Medium::Json => format!("{}\n", json::record(subject, origin, self.language, self.grids)),
        }
    }

    /// What comes after the last puzzle.
    pub fn closing(self) -> String {
        if self.medium == Medium::Html { html::closing() } else { String::new() }
    }
}

/// The object of `ninefold explain --format json`, without `file` and `line`.
pub fn to_json(explanation: &Explanation, language: Language) -> String {
    json::walkthrough(explanation, language).to_string()
}

/// The self-contained page of `ninefold explain --format html`.
pub fn to_html(explanation: &Explanation, language: Language) -> String {
    html::opening(language) + &html::lesson(&Lesson::of_walk(explanation, language)) + &html::closing()
}
