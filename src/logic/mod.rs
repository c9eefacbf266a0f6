//! Solving as a person does: one named technique at a time.
//!
//! The solver takes the first [`Technique`] that makes progress, then starts again from the easiest.
//! [`rate`] reports the hardest step on Sudoku Explainer's scale, and [`explain`] returns every
//! [`Step`] as data, which it can word in English or Spanish.
//!
//! ```
//! use ninefold::logic::{self, Difficulty, Technique};
//!
//! let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
//! let assessment = logic::rate(&puzzle);
//! assert_eq!(assessment.technique(), Some(Technique::XWing));
//! assert_eq!(assessment.rating().unwrap().to_string(), "3.2");
//! assert_eq!(assessment.difficulty(), Some(Difficulty::Hard));
//! # Ok::<(), ninefold::ParseGridError>(())
//! ```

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
#[cfg(feature = "files")]
pub(crate) use depth::depth_of_unique;
#[cfg(any(test, feature = "files"))]
pub(crate) use ending::Ending;
pub use explanation::{Explanation, explain};
#[cfg(feature = "files")]
pub(crate) use figure::{Figure, Role};
#[cfg(feature = "files")]
pub(crate) use game::PlayerBoard;
#[cfg(feature = "files")]
pub(crate) use hint::Extent;
#[cfg(feature = "files")]
pub(crate) use inspection::Inspection;
pub use rater::Rater;
pub(crate) use rater::{Interrupt, NEVER};
pub use rating::{Difficulty, ParseError, Rating, Scale};
pub use step::Step;
pub use technique::Technique;
pub(crate) use technique::TechniqueSet;
#[cfg(feature = "files")]
pub(crate) use trace::{Move, TracedPuzzle};
#[cfg(feature = "files")]
pub(crate) use units::UnitSet;
pub use wording::Language;
#[cfg(any(test, feature = "files"))]
pub(crate) use wording::{Strength, Telling, ToldChain, ToldLink, Words, say};
