//! Drawing a full grid. Stored seeds depend on every step here, so it shares only singles with the solver.

use crate::engine::Deadline;
use crate::geometry::search::network::{Digits, Network, ones};
use crate::geometry::search::singles::{Singles, is_decided, write_values};
use crate::random::Random;

/// The guesses after which a draw is given up, times the number of cells.
const EFFORT: u64 = 4_000_000_000;

/// Guesses random digits, and takes some guesses back at each dead end.
#[derive(Default)]
pub(super) struct GridFiller {
    singles: Singles,
    /// The empty board, then the board after each guess.
    boards: Vec<Digits>,
}

impl GridFiller {
    /// A random grid, unless it takes too many guesses to find one.
    pub(super) fn fill(
        &mut self,
        network: &Network,
        random: &mut Random,
        deadline: &Deadline<'_>,
    ) -> Option<Vec<u8>> {
        let cells = network.cells;
        self.boards.clear();
        self.boards.resize(cells, network.all_digits());
        let mut dead_ends = 0u64;
        for _ in (0..EFFORT / cells as u64).take_while(|&guesses| !deadline.stops(guesses)) {
            let start = self.boards.len() - cells;
            let Some(cell) = fewest_candidates(&self.boards[start..]) else {
                let mut grid = vec![0; cells];
                write_values(&self.boards[start..], &mut grid);
                return Some(grid);
            };
            let digits = self.boards[start + cell];
            let digit = 1 << ones(digits).nth(random.below(digits.count_ones() as usize))?;
            self.boards.extend_from_within(start..);
            if self.singles.restrict(network, &mut self.boards[start + cells..], cell, digit) {
                continue;
            }
            self.boards.truncate(start + cells);
            if !self.singles.restrict(network, &mut self.boards[start..], cell, !digit) {
                // Half of all dead ends go back one guess, a quarter two, an eighth four, and so on.
                dead_ends += 1;
                let kept = (start / cells + 1).saturating_sub(1 << dead_ends.trailing_zeros());
                self.boards.truncate(kept * cells);
                self.boards.resize(kept.max(1) * cells, network.all_digits());
            }
        }
        None
    }
}

/// The first open cell with the fewest candidates.
fn fewest_candidates(board: &[Digits]) -> Option<usize> {
    let (mut best, mut fewest) = (None, u32::MAX);
    for (cell, digits) in board.iter().enumerate().filter(|(_, digits)| !is_decided(**digits)) {
        if digits.count_ones() < fewest {
            (best, fewest) = (Some(cell), digits.count_ones());
            if fewest == 2 {
                break;
            }
        }
    }
    best
}
