//! A chain in words, with the data that a drawing of it needs.

use crate::grid::{Cell, CellSet, Digit};
use crate::logic::units::UnitSet;

/// A step's chain, then the side chains that it leans on, numbered from 1 as they are first used.
#[derive(Clone, Debug)]
pub struct Telling {
    pub chains: Vec<ToldChain>,
}

#[derive(Clone, Debug, Default)]
pub struct ToldChain {
    /// Its name in JSON, such as `contradiction`.
    pub form: &'static str,
    /// The length that its rating comes from.
    pub length: usize,
    /// `Side chain 2`. Empty for the step's own chain.
    pub title: String,
    pub opening: String,
    /// Each starts with its assumption.
    pub branches: Vec<Vec<ToldLink>>,
    pub closing: String,
}

/// That a cell is a digit or is not, and why.
#[derive(Clone, Debug)]
pub struct ToldLink {
    pub cell: Cell,
    pub digit: Digit,
    pub holds: bool,
    /// The rule's name in JSON, such as `last-place`.
    pub cause: &'static str,
    /// `None` for an assumption, a pattern or a side chain.
    pub strength: Option<Strength>,
    /// The units that the rule names, base before cover, and the cells of a pair.
    pub units: [UnitSet; 2],
    pub cells: CellSet,
    /// The positions in its branch of the links that it follows from.
    pub reasons: Vec<usize>,
    /// Its position in [`Telling::chains`].
    pub side_chain: Option<usize>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// If one end is false, the other is true.
    Strong,
    /// If one end is true, the other is false.
    Weak,
}

impl Strength {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Weak => "weak",
        }
    }
}

impl Telling {
    /// All of it as one paragraph.
    pub fn text(&self) -> String {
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
