//! A board as variables and constraints.

use crate::geometry::search::network::{Digits, Network, ones};
use crate::geometry::search::singles::is_decided;

/// A claim that a candidate is true (`2 × variable`) or false (one more). There are at most 25³
/// variables, so it fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(pub(super) u16);

impl Literal {
    #[inline(always)]
    pub(super) fn new(variable: usize, truth: bool) -> Self {
        Self(2 * variable as u16 + u16::from(!truth))
    }

    #[inline(always)]
    pub(super) fn variable(self) -> usize {
        usize::from(self.0 >> 1)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Lists of literals, end to end.
#[derive(Default)]
pub(super) struct Lists {
    literals: Vec<Literal>,
    bounds: Vec<u32>,
}

impl Lists {
    fn clear(&mut self) {
        self.literals.clear();
        self.bounds.clear();
        self.bounds.push(0);
    }

    fn push(&mut self, list: impl Iterator<Item = Literal>) {
        self.literals.extend(list);
        self.bounds.push(self.literals.len() as u32);
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &[Literal] {
        &self.literals[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        (0..self.bounds.len() - 1).map(|index| self.get(index))
    }
}

/// What is still open on a board where singles have run out.
#[derive(Default)]
pub(super) struct Formula {
    /// The cell and the digit of each variable.
    pub(super) candidates: Vec<(u16, u8)>,
    /// Sets of two or more candidates, of which exactly one is true.
    pub(super) groups: Lists,
    /// For each variable, the negative literals that follow from its truth.
    pub(super) exclusions: Lists,
    first_variable: Vec<usize>,
}

impl Formula {
    pub(super) fn load(&mut self, network: &Network, board: &[Digits]) {
        let Self { candidates, groups, exclusions, first_variable } = self;
        let open = |cell: usize| if is_decided(board[cell]) { 0 } else { board[cell] };
        candidates.clear();
        first_variable.clear();
        for cell in 0..network.cells {
            first_variable.push(candidates.len());
            candidates.extend(ones(open(cell)).map(|bit| (cell as u16, bit as u8 + 1)));
        }
        let literal = |cell: usize, bit: usize| {
            Literal::new(first_variable[cell] + (board[cell] & ((1 << bit) - 1)).count_ones() as usize, true)
        };
        let places = |cell: &u16, bit: usize| {
            (board[usize::from(*cell)] >> bit & 1 != 0).then(|| literal((*cell).into(), bit))
        };

        groups.clear();
        exclusions.clear();
        for cell in (0..network.cells).filter(|&cell| open(cell) != 0) {
            groups.push(ones(board[cell]).map(|bit| literal(cell, bit)));
            for bit in ones(board[cell]) {
                let in_cell = ones(board[cell] & !(1 << bit)).map(|other| literal(cell, other));
                let in_peers = network.peers(cell).iter().filter_map(|peer| places(peer, bit));
                exclusions.push(in_cell.chain(in_peers).map(|other| !other));
            }
        }
        for unit in network.units() {
            for bit in ones(unit.iter().fold(0, |digits, &cell| digits | open(cell.into()))) {
                groups.push(unit.iter().filter_map(|cell| places(cell, bit)));
            }
        }
    }
}
