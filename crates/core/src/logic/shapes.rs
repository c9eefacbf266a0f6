//! The parts that patterns are made of.

use super::candidates::CandidateSet;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};

/// Some cells of a unit, and the digits that they have to do with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subset {
    pub(super) unit: Unit,
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
}

/// How a deadly pattern is avoided. Its *exits* are the cells that have candidates besides the pair.
#[derive(Clone, Copy, Debug)]
pub(super) enum Escape {
    /// Type 1: there is one exit.
    OneExit,
    /// Type 2: the exits have one extra digit between them.
    OneDigit,
    /// Type 3: the exits act as one cell, in a naked set with the subset's cells.
    Naked(Subset),
    /// Type 3: two exits act as one cell, in a hidden set with the subset's cells.
    Hidden(Subset),
    /// Type 4: in the unit, the digit can go only in the two exits.
    Confined(Unit, Digit),
}

impl Escape {
    /// The number that the literature gives to this type.
    pub(super) const fn number(self) -> u8 {
        match self {
            Self::OneExit => 1,
            Self::OneDigit => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Confined(..) => 4,
        }
    }
}

/// A unit in which a digit is at one of two *ends*. An end of several cells is a *group*.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrongLink {
    pub(super) unit: Unit,
    pub(super) ends: [CellSet; 2],
}

/// Strong links on one digit, joined end to end, so that one of the two free ends holds the digit.
#[derive(Clone, Debug)]
pub(super) struct LinkPath {
    pub(super) digit: Digit,
    /// The free ends are the first link's first end and the last link's second.
    pub(super) links: Vec<StrongLink>,
    /// `joints[i]` holds the second end of link `i` and the first end of the next. A ring has one joint
    /// more, which holds both free ends; then one of the two ends at every joint holds the digit.
    pub(super) joints: Vec<Unit>,
}

impl LinkPath {
    pub(super) fn is_ring(&self) -> bool {
        self.joints.len() == self.links.len()
    }

    pub(super) fn cells(&self) -> CellSet {
        self.links.iter().fold(CellSet::EMPTY, |cells, link| cells | link.ends[0] | link.ends[1])
    }
}

/// A wing of four to seven cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct LargeWing {
    /// Cells of one unit that have one more digit than there are cells.
    pub(super) set: Subset,
    /// A cell with two candidates, both among the set's digits.
    pub(super) other: Cell,
    /// Those of the two whose every place in the set is seen by `other`. If one is tied, the wing must
    /// hold the other. If both are, it holds each of its digits exactly once.
    pub(super) tied: DigitSet,
}

/// A bivalue universal grave: without the `surplus`, every empty cell would have two candidates and every
/// digit two places in a unit, which no unique puzzle allows. So some surplus candidate is true.
#[derive(Clone, Debug)]
pub(super) struct Grave {
    pub(super) surplus: CandidateSet,
    /// The exits are the cells of the surplus. It is never [`Escape::Hidden`].
    pub(super) escape: Escape,
}

/// Two or three cells that cannot be filled in a way that leaves a witness no candidate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alignment {
    pub(super) cells: CellSet,
    /// The cells that see them all, and have no more candidates than there are cells.
    pub(super) witnesses: CellSet,
}
