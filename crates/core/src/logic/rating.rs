//! The scale of ratings, and the words for its bands.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Why a text is not a [`Rating`], a [`Difficulty`], a [`Scale`], a [`Technique`](super::Technique) or a
/// [`Language`](super::Language).
///
/// ```
/// let error = "tough".parse::<ninefold::logic::Difficulty>().unwrap_err();
/// assert_eq!(error.to_string(), r#""tough" is not a difficulty; use easy, medium, hard or diabolical"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {kind}; use {advice}")]
pub struct ParseError {
    text: String,
    kind: &'static str,
    advice: String,
}

impl ParseError {
    /// The one of `choices` that is written as `text`, in any letter case.
    pub(super) fn choose<T: Copy + fmt::Display>(
        text: &str,
        kind: &'static str,
        choices: &[T],
    ) -> Result<T, Self> {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        let wanted = text.trim().replace(['_', ' '], "-");
        if let Some(at) = names.iter().position(|name| name.eq_ignore_ascii_case(&wanted)) {
            return Ok(choices[at]);
        }
        let advice = format!("{} or {}", names[..names.len() - 1].join(", "), names[names.len() - 1]);
        Err(Self { text: text.to_owned(), kind, advice })
    }
}

/// A place on Sudoku Explainer's scale, in tenths. It prints with one decimal.
///
/// ```
/// use ninefold::logic::{Difficulty, Rating};
///
/// let rating: Rating = "3.8".parse()?;
/// assert_eq!(rating, Rating::from_tenths(38));
/// assert_eq!(rating.value(), 3.8);
/// assert_eq!(rating.difficulty(), Difficulty::Hard);
/// # Ok::<(), ninefold::logic::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The highest rating of any known puzzle.
    #[doc(hidden)]
    pub const MAX: Self = Self(119);

    /// The rating that is `tenths` / 10.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The band that the rating lies in.
    pub const fn difficulty(self) -> Difficulty {
        match self.0 {
            ..15 => Difficulty::Easy,
            15..25 => Difficulty::Medium,
            25..50 => Difficulty::Hard,
            50.. => Difficulty::Diabolical,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Reads a whole number of tenths, such as `4`, `4.2` or `4.20`.
impl FromStr for Rating {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tenths = text.trim().parse::<f64>().map_or(f64::NAN, |value| value * 10.0);
        if (0.0..=255.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-6 {
            return Ok(Self(tenths.round() as u8));
        }
        let advice = "a number from 0 to 25 with at most one decimal, such as 4.2".to_owned();
        Err(ParseError { text: text.to_owned(), kind: "rating", advice })
    }
}

/// A band of ratings. It prints as the word in the command's `difficulty` column.
///
/// ```
/// use ninefold::logic::Difficulty;
///
/// assert_eq!("hard".parse(), Ok(Difficulty::Hard));
/// assert!(Difficulty::Easy < Difficulty::Diabolical);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Under 1.5: scanning the boxes is enough.
    Easy,
    /// From 1.5 to 2.4: every step places a digit.
    Medium,
    /// From 2.5 to 4.9: pencil marks are needed.
    Hard,
    /// From 5.0 up: quads, large wings and chains.
    Diabolical,
}

impl Difficulty {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    /// The band, as far as the techniques reach.
    #[doc(hidden)]
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let mut band = (0..=Rating::MAX.0).map(Rating).filter(|rating| rating.difficulty() == self);
        let lowest = band.next().unwrap_or(Rating::MAX);
        lowest..=band.next_back().unwrap_or(lowest)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "difficulty", &Self::ALL)
    }
}

/// A version of Sudoku Explainer's scale. The two agree up to 3.8.
///
/// ```
/// use ninefold::logic::Scale;
///
/// assert_eq!("classic".parse(), Ok(Scale::Classic));
/// assert_eq!(Scale::default().to_string(), "sukaku");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// That of Sukaku Explainer 1.18.1, which has strong-link patterns and wings of up to seven cells.
    #[default]
    Sukaku,
    /// That of Sudoku Explainer 1.2.1, which the Enjoy Sudoku forum's lists use. It has neither.
    Classic,
}

impl Scale {
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::Sukaku, Self::Classic];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        ["sukaku", "classic"][self as usize]
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Scale {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "scale", &Self::ALL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_a_whole_number_of_tenths() {
        for (text, tenths) in [("0", 0), ("4", 40), ("4.2", 42), (" 4.20", 42), ("11.9", 119)] {
            assert_eq!(text.parse(), Ok(Rating(tenths)));
        }
        for text in ["", "4.25", "-1", "99", "NaN", "hard"] {
            assert!(text.parse::<Rating>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_bands_cover_the_scale() {
        let bands =
            Difficulty::ALL.map(|band| format!("{}-{}", band.ratings().start(), band.ratings().end()));
        assert_eq!(bands, ["0.0-1.4", "1.5-2.4", "2.5-4.9", "5.0-11.9"]);
    }
}
