//! The languages, and the small phrases that sentences are built from.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::grid::{CellSet, DigitSet, Unit, UnitKind};
use crate::logic::rating::ParseError;
use crate::logic::units::UnitSet;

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

/// Formats the English or the Spanish template, whichever language the [`Words`] are in.
#[macro_export]
macro_rules! say {
    ($words:expr, $english:literal, $spanish:literal $(,)?) => {
        match $words.0 {
            $crate::logic::Language::Spanish => format!($spanish),
            _ => format!($english),
        }
    };
}
pub use say;

/// Phrases in one language.
#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    /// `a, b and c`
    pub(super) fn and(self, items: impl IntoIterator<Item: Display>) -> String {
        list(items, |_| self.0.pick("and", "y"))
    }

    /// `a, b or c`. Spanish says `u` before *ocho*.
    pub(super) fn or(self, items: impl IntoIterator<Item: Display>) -> String {
        list(items, |last| self.0.pick("or", if last == "8" { "u" } else { "o" }))
    }

    /// `3 and 7`, or `el 3 y el 7`
    pub(super) fn digits(self, digits: DigitSet) -> String {
        self.and(digits.iter().map(|digit| say!(self, "{digit}", "el {digit}")))
    }

    /// `row 3`, or `la fila 3`. Every kind of unit is feminine in Spanish.
    pub(super) fn unit(self, unit: Unit) -> String {
        let (kind, number) = (self.kind(unit.kind()), unit.position() + 1);
        say!(self, "{kind} {number}", "la {kind} {number}")
    }

    /// `rows 3 and 7 and box 1`
    pub fn units(self, units: UnitSet) -> String {
        let of_kind = |kind| {
            let mut units = units.iter().filter(move |unit| unit.kind() == kind);
            let (kinds, numbers) =
                (self.kinds(kind), self.and(units.clone().map(|unit| unit.position() + 1)));
            match (units.next()?, units.next()) {
                (unit, None) => Some(self.unit(unit)),
                _ => Some(say!(self, "{kinds} {numbers}", "las {kinds} {numbers}")),
            }
        };
        self.and([UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().filter_map(of_kind))
    }

    pub(super) fn kind(self, kind: UnitKind) -> &'static str {
        self.0.pick(["row", "column", "box"], ["fila", "columna", "caja"])[kind as usize]
    }

    pub(super) fn kinds(self, kind: UnitKind) -> &'static str {
        self.0.pick(["rows", "columns", "boxes"], ["filas", "columnas", "cajas"])[kind as usize]
    }

    /// The word for the size of a set, from two to six.
    pub(super) fn number(self, size: usize) -> &'static str {
        self.0.pick(["two", "three", "four", "five", "six"], ["dos", "tres", "cuatro", "cinco", "seis"])
            [size - 2]
    }

    /// `no cell that sees both can be 5`, where one of `cells` holds the digit.
    pub(super) fn none_seeing(self, cells: CellSet, digit: impl Display) -> String {
        match cells.len() {
            2 => say!(
                self,
                "no cell that sees both can be {digit}",
                "ninguna casilla que vea a ambas puede ser {digit}"
            ),
            _ => say!(
                self,
                "no cell that sees them all can be {digit}",
                "ninguna casilla que las vea a todas puede ser {digit}",
            ),
        }
    }
}

fn list(items: impl IntoIterator<Item: Display>, conjunction: impl Fn(&str) -> &'static str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {} {last}", items.join(", "), conjunction(&last)) }
}

/// The phrase with a capital, to start a sentence.
pub(super) fn capital(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
