//! Every 4×4 puzzle that fits a request. They are few enough to list, so they can be drawn evenly and
//! without repeats, and a request for too many can be told how many there are.

use std::ops::{ControlFlow, RangeInclusive};

use crate::geometry::search::GeometrySolver;
use crate::geometry::shape::Geometry;
use crate::random::Random;

/// The ways to relabel four digits.
const LABELLINGS: usize = 24;

pub(super) struct Census4x4 {
    /// The grids whose first row is 1234, sorted.
    grids: Vec<[u8; 16]>,
    /// The index of a grid, and the cells of the clues: one bit each.
    patterns: Vec<(u8, u16)>,
    /// The list: each is `pattern × 24 + labelling`.
    drawn: Vec<u32>,
}

impl Census4x4 {
    /// The unique puzzles with a number of clues in the range, or else the minimal ones.
    pub(super) fn new(
        geometry: &Geometry,
        orbits: &[Vec<usize>],
        clues: Option<&RangeInclusive<usize>>,
    ) -> Self {
        let mut grids: Vec<[u8; 16]> = Vec::new();
        GeometrySolver::new(geometry).with_limit(u64::MAX).for_each_solution(&[0; 16], &mut |grid| {
            grids.extend(<[u8; 16]>::try_from(grid));
            ControlFlow::Continue(())
        });
        grids.sort_unstable();
        let firsts: Vec<[u8; 16]> = grids.iter().copied().filter(|grid| grid[..4] == [1, 2, 3, 4]).collect();

        let orbits: Vec<usize> =
            orbits.iter().map(|orbit| orbit.iter().map(|cell| 1 << cell).sum()).collect();
        let mut symmetric = vec![0];
        for orbit in &orbits {
            symmetric.extend(symmetric.clone().into_iter().map(|cells| cells | orbit));
        }
        let mut patterns = Vec::new();
        for (index, grid) in firsts.iter().enumerate() {
            let is_ambiguous = ambiguous_patterns(grid, &grids);
            let fits = |&&cells: &&usize| match clues {
                _ if is_ambiguous[cells] => false,
                Some(clues) => clues.contains(&(cells.count_ones() as usize)),
                None => orbits.iter().all(|orbit| cells & orbit == 0 || is_ambiguous[cells & !orbit]),
            };
            patterns.extend(symmetric.iter().filter(fits).map(|&cells| (index as u8, cells as u16)));
        }
        Self { grids: firsts, patterns, drawn: Vec::new() }
    }

    pub(super) fn total(&self) -> usize {
        self.patterns.len() * LABELLINGS
    }

    /// Draws the first `count` of the list, which is at most the total.
    pub(super) fn draw(&mut self, count: usize, random: &mut Random) {
        self.drawn = (0..self.total() as u32).collect();
        for next in 0..count {
            let chosen = next + random.below(self.total() - next);
            self.drawn.swap(next, chosen);
        }
        self.drawn.truncate(count);
    }

    /// A puzzle of the list, and its solution.
    pub(super) fn get(&self, index: usize) -> [Vec<u8>; 2] {
        let drawn = self.drawn[index] as usize;
        let ((grid, clues), mut labelling) = (self.patterns[drawn / LABELLINGS], drawn % LABELLINGS);
        let mut labels = [1, 2, 3, 4];
        for last in 1..4 {
            labels.swap(last, labelling % (last + 1));
            labelling /= last + 1;
        }
        let solution = self.grids[usize::from(grid)].map(|value| labels[usize::from(value) - 1]);
        [(0..16).map(|cell| solution[cell] * (clues >> cell & 1) as u8).collect(), solution.to_vec()]
    }
}

/// For each set of cells, whether another grid has the same digits there.
fn ambiguous_patterns(grid: &[u8; 16], grids: &[[u8; 16]]) -> Vec<bool> {
    let mut is_ambiguous = vec![false; 1 << 16];
    for other in grids.iter().filter(|&other| other != grid) {
        is_ambiguous[(0..16).map(|cell| usize::from(grid[cell] == other[cell]) << cell).sum::<usize>()] =
            true;
    }
    for cell in 0..16 {
        for block in is_ambiguous.chunks_exact_mut(2 << cell) {
            let (without, with) = block.split_at_mut(1 << cell);
            without.iter_mut().zip(with).for_each(|(without, with)| *without |= *with);
        }
    }
    is_ambiguous
}
