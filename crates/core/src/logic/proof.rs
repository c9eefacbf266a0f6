//! A chain as a reader needs it: statements, each with why it follows.

use std::sync::Arc;

use super::shapes::Subset;
use super::units::UnitSet;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};

/// That a cell is a digit, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Statement {
    pub(super) cell: Cell,
    pub(super) digit: Digit,
    pub(super) holds: bool,
}

/// Assumptions, and what follows from each.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub(super) form: ChainForm,
    /// The length that its rating comes from.
    pub(super) length: usize,
    /// Empty unless the walk is explaining.
    pub(super) branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ChainForm {
    /// One branch, whose last statement is the opposite of an earlier one (in a simple chain, of the
    /// assumption). So the assumption is wrong.
    Contradiction,
    /// One branch of statements that are true and false by turns. The last is false, and implies the
    /// assumption again for this reason. Either every true one holds, or the opposite of every false one.
    Cycle(Closure),
    /// Two branches, from a candidate being true and from its being false, end in the same statement.
    BothWays,
    /// A branch for each candidate of the cell. All end in the same statement.
    Cell(Cell),
    /// A branch for each place of the digit in the unit. All end in the same statement.
    Unit(Unit, Digit),
}

/// How a cycle's last statement implies its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Closure {
    LastCandidate,
    LastPlace(Unit),
}

/// The assumption, then just the statements that the last needs, each after its reasons.
pub(super) type Branch = Vec<Inference>;

#[derive(Clone, Debug)]
pub(super) struct Inference {
    pub(super) statement: Statement,
    pub(super) cause: Cause,
    /// The positions in the branch of the statements that it follows from, lowest first. Candidates that
    /// were gone before the assumption are not listed.
    pub(super) reasons: Vec<usize>,
}

/// The rule by which a statement follows from its reasons. The first two after the assumption are *weak*
/// links (true to false), the next two *strong* links (false to true). The rest make a false statement
/// from false ones.
#[derive(Clone, Debug)]
pub(super) enum Cause {
    Assumption,
    /// The cell is another digit.
    SameCell,
    /// Another cell of the unit is the digit.
    SameUnit(Unit),
    /// The cell's other candidates are false.
    LastCandidate,
    /// The digit's other places in the unit are false.
    LastPlace(Unit),
    /// Within `base`, the digit is left only in `cover`.
    Locked {
        base: Unit,
        cover: Unit,
    },
    HiddenPair(Subset),
    NakedPair(Subset),
    /// Within the `base` lines, the digit is left only in the `cover` lines.
    XWing {
        base: UnitSet,
        cover: UnitSet,
    },
    /// A chain on the grid without the candidates found false so far. If it concludes that a cell is a
    /// digit, this statement is about another candidate of that cell. Statements may share one chain.
    Nested(Arc<Chain>),
}

impl Chain {
    /// What it proves. A cycle proves no single statement.
    pub(super) fn conclusion(&self) -> Option<Statement> {
        let branch = self.branches.first()?;
        match self.form {
            ChainForm::Cycle(_) => None,
            ChainForm::Contradiction => {
                branch.first().map(|first| Statement { holds: !first.statement.holds, ..first.statement })
            }
            _ => branch.last().map(|last| last.statement),
        }
    }

    /// The statements of its own branches, without those of nested chains.
    fn statements(&self) -> impl Iterator<Item = Statement> {
        self.branches.iter().flatten().map(|inference| inference.statement)
    }

    pub(super) fn cells(&self) -> CellSet {
        self.statements().map(|statement| statement.cell).collect()
    }

    pub(super) fn digits(&self) -> DigitSet {
        self.statements().map(|statement| statement.digit).collect()
    }
}
