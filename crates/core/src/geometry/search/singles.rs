//! Naked and hidden singles on one board, which is a set of candidates for each cell.
//!
//! Both apply until neither makes progress. What is then left does not depend on their order, so
//! the lanes reach the same boards, and seeded generation may rely on them.

use super::network::{Digits, Network};

/// Whether a set holds one digit at most.
#[inline(always)]
pub(in crate::geometry) fn is_decided(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The values of a board on which every cell is decided.
pub(in crate::geometry) fn write_values(board: &[Digits], values: &mut [u8]) {
    values.iter_mut().zip(board).for_each(|(value, digits)| *value = digits.trailing_zeros() as u8 + 1);
}

/// Applies singles. Its methods return false if the board turns out to have no solution.
#[derive(Default)]
pub(in crate::geometry) struct Singles {
    /// The first `waiting` are decided cells whose peers may still have their digit.
    queue: Vec<u16>,
    waiting: usize,
}

impl Singles {
    /// Fills `board` with what follows from the clues of `puzzle`.
    pub(in crate::geometry) fn start(
        &mut self,
        network: &Network,
        puzzle: &[u8],
        board: &mut [Digits],
    ) -> bool {
        board.fill(network.all_digits());
        let clues = || {
            puzzle
                .iter()
                .enumerate()
                .filter(|clue| *clue.1 != 0)
                .map(|(cell, value)| (cell, 1 << (value - 1)))
        };
        for (cell, digit) in clues() {
            network.peers(cell).iter().for_each(|&peer| board[usize::from(peer)] &= !digit);
        }
        self.clear(network);
        for (cell, (digits, &value)) in board.iter_mut().zip(puzzle).enumerate() {
            self.queue[self.waiting] = cell as u16;
            self.waiting += usize::from((value == 0) & is_decided(*digits));
            *digits &= if value == 0 { !0 } else { 1 << (value - 1) };
        }
        !board.contains(&0) && self.settle(network, board)
    }

    /// Leaves only `kept` among the candidates of `cell`, on a board where singles had run out.
    pub(in crate::geometry) fn restrict(
        &mut self,
        network: &Network,
        board: &mut [Digits],
        cell: usize,
        kept: Digits,
    ) -> bool {
        self.clear(network);
        board[cell] &= kept;
        self.queue[0] = cell as u16;
        self.waiting = usize::from(is_decided(board[cell]));
        self.settle(network, board)
    }

    /// Goes on from a board where singles had run out, with overlaps too, until neither makes progress.
    pub(super) fn deepen(&mut self, network: &Network, board: &mut [Digits]) -> bool {
        loop {
            self.clear(network);
            let mut lost = 0;
            for overlap in network.overlaps.iter() {
                let elsewhere =
                    overlap.rest.iter().fold(0, |digits, &cell| digits | board[usize::from(cell)]);
                for &cell in overlap.onlookers {
                    let digits = &mut board[usize::from(cell)];
                    if *digits & !elsewhere != 0 {
                        (lost, *digits) = (lost + 1, *digits & elsewhere);
                        self.queue[self.waiting] = cell;
                        self.waiting += usize::from(is_decided(*digits));
                    }
                }
            }
            if lost == 0 || !self.settle(network, board) {
                return lost == 0;
            }
        }
    }

    fn clear(&mut self, network: &Network) {
        // A cell is queued when one candidate is left, and again when none is.
        self.queue.resize(2 * network.cells + 1, 0);
        self.waiting = 0;
    }

    fn settle(&mut self, network: &Network, board: &mut [Digits]) -> bool {
        let mut quiet_units = 0;
        let units = network.units();
        let unit_count = units.len();
        if !self.tell_peers(network, board) {
            return false;
        }
        for unit in units.cycle() {
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for &cell in unit {
                let digits = board[usize::from(cell)];
                twice |= once & digits;
                once |= digits;
                placed |= if is_decided(digits) { digits } else { 0 };
            }
            let hidden = once & !twice & !placed;
            if once != network.all_digits() {
                return false;
            }
            if hidden == 0 {
                quiet_units += 1;
                if quiet_units == unit_count {
                    break;
                }
            } else if self.place_hidden(board, unit, hidden) && self.tell_peers(network, board) {
                quiet_units = 0;
            } else {
                return false;
            }
        }
        true
    }

    fn place_hidden(&mut self, board: &mut [Digits], unit: &[u16], hidden: Digits) -> bool {
        for &cell in unit {
            let forced = board[usize::from(cell)] & hidden;
            if forced != 0 {
                if !is_decided(forced) {
                    return false;
                }
                board[usize::from(cell)] = forced;
                self.queue[self.waiting] = cell;
                self.waiting += 1;
            }
        }
        true
    }

    fn tell_peers(&mut self, network: &Network, board: &mut [Digits]) -> bool {
        let (queue, mut waiting) = (&mut self.queue[..], std::mem::take(&mut self.waiting));
        while waiting > 0 {
            waiting -= 1;
            let cell = usize::from(queue[waiting]);
            let digit = board[cell];
            if digit == 0 {
                return false;
            }
            // No branch here: the CPU could not predict which peers have the digit.
            for &peer in network.peers(cell) {
                let before = board[usize::from(peer)];
                let after = before & !digit;
                board[usize::from(peer)] = after;
                queue[waiting] = peer;
                waiting += usize::from((after != before) & is_decided(after));
            }
        }
        true
    }
}
