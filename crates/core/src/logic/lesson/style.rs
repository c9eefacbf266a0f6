//! The choice of a medium, and the drawing of one puzzle in it.

use super::panels::Lesson;
use super::reply::{Origin, Reply};
use super::{html, json, terminal};
use crate::logic::explanation::Explanation;
use crate::logic::language::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal { colour: bool },
    Html,
    Json,
}

#[derive(Clone, Copy)]
pub struct LessonStyle {
    pub medium: Medium,
    pub language: Language,
    /// Whether each step comes with its candidates. On a page it always does.
    pub grids: bool,
}

impl LessonStyle {
    /// What comes before the first puzzle.
    pub fn opening(self) -> String {
        if self.medium == Medium::Html { html::opening(self.language) } else { String::new() }
    }

    /// One puzzle's part of the output. The texts in `origin` and in a malformed `reply` reach a terminal as they are.
    pub fn render(self, puzzle: &str, origin: Origin, reply: &Reply) -> String {
        let lesson = || Lesson::new(reply, origin, self.language);
        match self.medium {
            Medium::Terminal { colour } => terminal::lesson(&lesson(), colour, self.grids),
            Medium::Html => html::lesson(&lesson()),
            Medium::Json => format!("{}\n", json::record(puzzle, origin, reply, self.language, self.grids)),
        }
    }

    /// What comes after the last puzzle.
    pub fn closing(self) -> &'static str {
        if self.medium == Medium::Html { html::CLOSING } else { "" }
    }
}

impl Explanation {
    /// The object of `ninefold explain --format json`, without `file` and `line`.
    ///
    /// ```
    /// use ninefold::logic::{self, Language};
    ///
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert!(logic::explain(&puzzle).to_json(Language::English).contains(r#""technique":"x-wing""#));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn to_json(&self, language: Language) -> String {
        json::of_puzzle(self, json::all_steps(self, language, false)).to_string()
    }

    /// As [`Self::to_json`], for a hint.
    #[doc(hidden)]
    pub fn hint_to_json(&self, language: Language) -> String {
        json::of_puzzle(self, json::some_steps(self, language, false)).to_string()
    }

    /// The self-contained page of `ninefold explain --format html`.
    ///
    /// ```
    /// use ninefold::logic::{self, Language};
    ///
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert!(logic::explain(&puzzle).to_html(Language::Spanish).contains("Sudoku paso a paso"));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn to_html(&self, language: Language) -> String {
        html::opening(language) + &html::lesson(&Lesson::of_walk(self, language)) + html::CLOSING
    }
}
