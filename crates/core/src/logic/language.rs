//! The languages that steps are worded in.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::rating::ParseError;

/// A language that steps can be worded in. It prints as its two-letter code.
///
/// ```
/// use ninefold::logic::{Language, Technique};
///
/// let language: Language = "es".parse()?;
/// assert_eq!(Technique::NakedSingle.title(language), "single desnudo");
/// # Ok::<(), ninefold::logic::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `es`
    Spanish,
}

impl Language {
    #[doc(hidden)]
    pub fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Self::English => english,
            Self::Spanish => spanish,
        }
    }
}

impl Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("en", "es"))
    }
}

impl FromStr for Language {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "supported language", &[Self::English, Self::Spanish])
    }
}

/// Formats the English or the Spanish template.
macro_rules! say {
    ($language:expr, $english:literal, $spanish:literal $(,)?) => {
        match $language {
            $crate::logic::Language::English => format!($english),
            $crate::logic::Language::Spanish => format!($spanish),
        }
    };
}
pub(super) use say;
