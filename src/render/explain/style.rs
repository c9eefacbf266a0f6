//! The choice of a medium, and the drawing of one puzzle in it.

use super::lesson::Lesson;
use super::subject::{Origin, Subject};
use super::{html, json, terminal};
use crate::logic::{Explanation, Language};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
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

impl Style {
    /// What comes before the first puzzle.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn opening(self) -> String {
        if self.medium == Medium::Html { html::opening(self.language) } else { String::new() }
    }

    /// One puzzle's part of the output.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn render(self, subject: &Subject, origin: Origin) -> String {
        let lesson = || Lesson::new(subject, origin, self.language);
        match self.medium {
            Medium::Terminal { colour } => terminal::lesson(&lesson(), colour, self.grids),
            Medium::Html => html::lesson(&lesson()),
            Medium::Json => format!("{}\n", json::record(subject, origin, self.language, self.grids)),
        }
    }

    /// What comes after the last puzzle.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn closing(self) -> String {
        if self.medium == Medium::Html { html::closing() } else { String::new() }
    }
}

impl Explanation {
    /// The object of `ninefold explain --format json`, without `file` and `line`. It needs the `files` feature.
    ///
    /// ```
    /// use ninefold::logic::{self, Language};
    ///
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert!(logic::explain(&puzzle).to_json(Language::English).contains(r#""technique":"x-wing""#));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn to_json(&self, language: Language) -> String {
        json::walkthrough(self, language).to_string()
    }

    /// The self-contained page of `ninefold explain --format html`. It needs the `files` feature.
    ///
    /// ```
    /// use ninefold::logic::{self, Language};
    ///
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert!(logic::explain(&puzzle).to_html(Language::Spanish).contains("Sudoku paso a paso"));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn to_html(&self, language: Language) -> String {
        html::opening(language) + &html::lesson(&Lesson::of_walk(self, language)) + &html::closing()
    }
}
