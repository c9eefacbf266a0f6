//! A chain in words, with the data that a drawing of it needs.

use crate::grid::{Cell, CellSet, Digit};
use crate::logic::units::UnitSet;

/// A step's chain, then the side chains that it leans on, numbered from 1 as they are first used.
#[derive(Clone, Debug)]
pub(crate) struct Telling {
    pub(crate) chains: Vec<ToldChain>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ToldChain {
    /// Its name in JSON, such as `contradiction`.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) form: &'static str,
    /// The length that its rating comes from.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) length: usize,
    /// `Side chain 2`. Empty for the step's own chain.
    pub(crate) title: String,
    pub(crate) opening: String,
    /// Each starts with its assumption.
    pub(crate) branches: Vec<Vec<ToldLink>>,
    pub(crate) closing: String,
}

/// That a cell is a digit or is not, and why.
#[derive(Clone, Debug)]
pub(crate) struct ToldLink {
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) cell: Cell,
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) digit: Digit,
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) holds: bool,
    /// The rule's name in JSON, such as `last-place`.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) cause: &'static str,
    /// `None` for an assumption, a pattern or a side chain.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) strength: Option<Strength>,
    /// The units that the rule names, base before cover, and the cells of a pair.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) units: [UnitSet; 2],
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) cells: CellSet,
    /// The positions in its branch of the links that it follows from.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) reasons: Vec<usize>,
    /// Its position in [`Telling::chains`].
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) side_chain: Option<usize>,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// If one end is false, the other is true.
    Strong,
    /// If one end is true, the other is false.
    Weak,
}

impl Strength {
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Weak => "weak",
        }
    }
}

impl Telling {
    /// All of it as one paragraph.
    pub(crate) fn text(&self) -> String {
        let mut sentences = Vec::new();
        for chain in &self.chains {
            let colon = if chain.title.is_empty() { "" } else { ": " };
            sentences.push(format!("{}{colon}{}", chain.title, chain.opening));
            sentences.extend(chain.branches.iter().flatten().map(|link| link.text.clone()));
            sentences.push(chain.closing.clone());
        }
        sentences.join(" ")
    }
}
