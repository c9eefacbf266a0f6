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

pub use ninefold_core::logic::{
    Assessment, Difficulty, Explanation, Language, ParseError, Rater, Rating, Scale, Step, Technique, depth,
    explain, rate, rate_with,
};
