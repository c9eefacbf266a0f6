//! The rules that can be added to rows, columns and boxes.

use std::fmt;
use std::str::FromStr;

/// An extra rule. It prints and parses as the word that `--variant` takes.
///
/// ```
/// use ninefold::geometry::Variant;
///
/// assert_eq!("anti-knight".parse(), Ok(Variant::AntiKnight));
/// assert_eq!(Variant::X.to_string(), "x");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Each of the two long diagonals holds every digit.
    X,
    /// Box-sized windows, one cell from the edge and from each other, hold every digit.
    Windoku,
    /// Cells a chess knight's move apart differ.
    AntiKnight,
    /// Cells that touch, even at a corner, differ.
    AntiKing,
}

impl Variant {
    pub(crate) const ALL: [Self; 4] = [Self::X, Self::Windoku, Self::AntiKnight, Self::AntiKing];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
        }
    }

    /// The moves, as rows down and columns across, to the later cells that must differ from a cell.
    pub(super) const fn moves(self) -> &'static [(usize, isize)] {
        match self {
            Self::X | Self::Windoku => &[],
            Self::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Self::AntiKing => &[(1, -1), (1, 1)],
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no [`Variant`].
///
/// ```
/// let error = "killer".parse::<ninefold::geometry::Variant>().unwrap_err();
/// assert!(error.to_string().starts_with("unknown variant \"killer\""));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {0:?}; choose from {names}", names = Variant::ALL.map(Variant::name).join(", "))]
pub struct ParseVariantError(String);

impl FromStr for Variant {
    type Err = ParseVariantError;

    /// Ignores letter case and punctuation, and knows the other common names, such as `diagonal`.
    fn from_str(word: &str) -> Result<Self, ParseVariantError> {
        let letters: String = word.chars().filter(|c| c.is_alphanumeric()).collect();
        match letters.to_lowercase().replace("sudoku", "").as_str() {
            "x" | "diagonal" | "diagonals" => Ok(Self::X),
            "windoku" | "hyper" | "window" | "windows" => Ok(Self::Windoku),
            "antiknight" => Ok(Self::AntiKnight),
            "antiking" => Ok(Self::AntiKing),
            _ => Err(ParseVariantError(word.to_owned())),
        }
    }
}
