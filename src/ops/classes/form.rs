//! A puzzle as something to compare, and its packing into a key.

use crate::canon;
use crate::engine::Status;
use crate::grid::{Cell, Clash, Grid, Marks};
use crate::ops::answers::MALFORMED;
use crate::read::{Fault, Puzzle};

/// A puzzle in its one spelling: marks that say no more than their givens are a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Grid(Grid),
    Marks(Marks),
}

/// Why a record has no class, and so matches no other. It displays as the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unclassed {
    #[error("{0}")]
    Malformed(Fault),
    #[error("{0}")]
    Invalid(Clash),
    #[error("it has no solution")]
    Unsolvable,
    #[error("it has several solutions")]
    Multiple,
}

impl Unclassed {
    /// The status that `solve` gives such a record.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Malformed(_) => MALFORMED,
            Self::Invalid(_) => Status::Invalid.name(),
            Self::Unsolvable => Status::Unsolvable.name(),
            Self::Multiple => Status::Multiple.name(),
        }
    }
}

impl Form {
    /// The puzzle as it is stated, unless it is malformed or its givens clash.
    pub(crate) fn of(puzzle: Puzzle) -> Result<Self, Unclassed> {
        let (givens, marks) = match puzzle {
            Puzzle::Grid(grid) => (*grid, None),
            Puzzle::Marks(marks) => (marks.givens(), Some(marks)),
            Puzzle::Malformed(fault) => return Err(Unclassed::Malformed(fault.clone())),
        };
        if canon::has_clash(&givens)
            && let Some(clash) = givens.clash()
        {
            return Err(Unclassed::Invalid(clash));
        }
        Ok(match marks {
            Some(marks) if *marks != Marks::from(&givens) => Self::Marks(*marks),
            _ => Self::Grid(givens),
        })
    }

    /// The form that all its isomorphs share.
    pub(crate) fn canonical(&self) -> Self {
        match self {
            Self::Grid(grid) => Self::Grid(canon::minlex(grid)),
            Self::Marks(marks) => Self::Marks(canon::canonical_marks(marks)),
        }
    }

    /// Appends bytes from which the whole form could be read back, so equal keys mean equal forms.
    ///
    /// ```text
    /// grid:    [ a bit for each filled cell: 11 bytes ][ its digits, two to a byte ]     11 to 52 bytes
    /// marks:   [ a bit for each cell that allows 9: 11 bytes ][ a byte for each cell ]   92 bytes
    /// ```
    pub(super) fn pack(&self, key: &mut Vec<u8>) {
        match self {
            Self::Grid(grid) => {
                pack_bits(grid.values().map(|value| value != 0), key);
                let (mut digits, mut count) = ([0; 82], 0);
                for &value in grid.values() {
                    digits[count] = value;
                    count += usize::from(value != 0);
                }
                key.extend(
                    digits.as_chunks().0[..count.div_ceil(2)].iter().map(|[high, low]| high << 4 | low),
                );
            }
            Self::Marks(marks) => {
                let cells = std::array::from_fn(|cell| marks[Cell::from_index(cell)].bits());
                pack_bits(cells.map(|bits| bits > 0xff), key);
                key.extend(cells.map(|bits| bits as u8));
            }
        }
    }
}

fn pack_bits(bits: [bool; 81], key: &mut Vec<u8>) {
    key.extend(bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Digit;

    #[test]
    fn every_digit_of_every_cell_changes_the_key() {
        let mut forms = vec![Form::Grid(Grid::EMPTY)];
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit))) {
            let (mut sparse, mut marks) = (Grid::EMPTY, Marks::from(&Grid::EMPTY));
            sparse.set(cell, Some(digit));
            marks[cell].remove(digit);
            forms.extend([Form::Grid(sparse), Form::Marks(marks)]);
            if digit.get() != 1 {
                let mut dense = Grid::from_valid_values([1; 81]);
                dense.set(cell, Some(digit));
                forms.push(Form::Grid(dense));
            }
        }
        let key = |form: &Form| {
            let mut key = Vec::new();
            form.pack(&mut key);
            key
        };
        assert_eq!(forms.iter().map(key).collect::<HashSet<_>>().len(), forms.len());
    }
}
