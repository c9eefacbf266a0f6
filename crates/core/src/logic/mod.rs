//! Solving as a person does: one named technique at a time.

// A module imports only from those listed above it.
mod candidates;
mod rating;
mod units;

mod board;
mod shapes;
mod technique;

mod proof;
mod rater;

mod deduction;

#[cfg(test)]
mod sketch;

mod chains;
mod patterns;

mod advanced;
mod techniques;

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

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_hints;

pub use assessment::{Assessment, rate, rate_with};
pub use depth::depth;
pub use depth::depth_of_unique;
pub use ending::Ending;
pub use explanation::{Explanation, explain};
pub use figure::{Figure, Role};
pub use game::PlayerBoard;
pub use hint::Extent;
pub use inspection::Inspection;
pub use rater::Rater;
pub use rater::{Interrupt, NEVER};
pub use rating::{Difficulty, ParseError, Rating, Scale};
pub use step::Step;
pub use technique::Technique;
pub use technique::TechniqueSet;
pub use trace::{Move, TracedPuzzle};
pub use units::UnitSet;
pub use wording::Language;
pub use wording::{Strength, Telling, ToldChain, ToldLink, Words, say};
