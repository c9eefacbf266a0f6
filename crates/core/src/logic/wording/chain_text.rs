//! A chain in words, with the data that a drawing of it needs.

use crate::grid::{Cell, CellSet, Digit};
use crate::logic::units::UnitSet;

/// A step's chain, then the side chains that it leans on, numbered from 1 as they are first used.
#[derive(Clone, Debug)]
pub(crate) struct ChainTexts {
    pub(crate) chains: Vec<ChainText>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ChainText {
    /// Its name in JSON, such as `contradiction`.
    pub(crate) form: &'static str,
    /// The length that its rating comes from.
    pub(crate) length: usize,
    /// `Side chain 2`. Empty for the step's own chain.
    pub(crate) title: String,
    pub(crate) opening: String,
    /// Each starts with its assumption.
    pub(crate) branches: Vec<Vec<LinkText>>,
    pub(crate) closing: String,
}

/// That a cell is a digit or is not, and why.
#[derive(Clone, Debug)]
pub(crate) struct LinkText {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
    pub(crate) holds: bool,
    /// The rule's name in JSON, such as `last-place`.
    pub(crate) cause: &'static str,
    /// `strong` or `weak`, or `None` for an assumption, a pattern or a side chain.
    pub(crate) strength: Option<&'static str>,
    /// The units that the rule names, base before cover, and the cells of a pair.
    pub(crate) units: [UnitSet; 2],
    pub(crate) cells: CellSet,
    /// The positions in its branch of the links that it follows from.
    pub(crate) reasons: Vec<usize>,
    /// Its position in [`ChainTexts::chains`].
    pub(crate) side_chain: Option<usize>,
    pub(crate) text: String,
}

impl ChainTexts {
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
