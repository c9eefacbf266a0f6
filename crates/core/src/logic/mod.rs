//! Solving as a person does: one named technique at a time.

// A module imports only from those listed above it.
mod candidates;
mod rating;
mod units;

mod board;
mod language;
mod shapes;

mod technique;

mod proof;
mod rater;

mod deduction;

#[cfg(test)]
mod test_sketch;

mod chains;
mod patterns;

mod technique_finder;

mod walk;

mod assessment;
mod depth;

mod evidence;
mod game;
mod premises;

mod figure;

mod ending;

mod course;
mod wording;

mod step;
mod trace;

mod explanation;
mod inspection;

mod hint;

mod lesson;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_hints;
#[cfg(test)]
mod tests_of_techniques;

pub use assessment::{Assessment, rate, rate_with};
pub use depth::{depth, depth_of_unique};
pub use explanation::{Explanation, explain};
pub use game::PlayerBoard;
pub use hint::Extent;
pub use language::Language;
pub use lesson::{LessonStyle, Medium, Origin, Question, Reply};
pub use rater::{Interrupt, NEVER, Rater};
pub use rating::{Difficulty, ParseError, Rating, Scale};
pub use step::Step;
pub use technique::{Technique, TechniqueSet};
pub use trace::{Move, TracedPuzzle};
