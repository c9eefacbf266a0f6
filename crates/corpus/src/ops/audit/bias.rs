//! Whether digits and cells are used as evenly as chance would have it.
//!
//! A corpus is *fair* if any puzzle could as well have come with its digits relabelled or its cells moved by a
//! symmetry. Each count is then a sum of independent terms, one for each puzzle, with a known mean and variance,
//! and Bernstein's inequality bounds how far it strays. The bound holds for any number of puzzles, however few.

use ninefold_core::grid::Grid;

/// The chance that a fair corpus is called biased in any way.
const FALSE_ALARM: f64 = 1e-4;

/// A count nearer than this to its expected value is harmless, however sure the difference is.
const HARMLESS: f64 = 0.02;

/// Sums over the puzzles whose clues do not clash.
#[derive(Clone)]
pub(super) struct Frequencies {
    /// How many clues have each digit, and how many stand in each cell.
    digits: [u64; 9],
    cells: [u64; 81],
    /// The variance of one digit's count and of one cell's, each times 81², so that the sums are exact.
    digit_variance: u64,
    cell_variance: u64,
    /// For each cell, how many unique solutions have each digit there.
    solutions: Box<[[u64; 9]; 81]>,
}

impl Default for Frequencies {
    fn default() -> Self {
        Self {
            digits: [0; 9],
            cells: [0; 81],
            digit_variance: 0,
            cell_variance: 0,
            solutions: Box::new([[0; 9]; 81]),
        }
    }
}

/// How much the repeats in a corpus widen what chance allows: copies of one puzzle are one draw.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Repeats {
    records: f64,
    sum_of_squares: f64,
    largest: f64,
}

impl Repeats {
    pub(super) fn add_class(&mut self, records: u64) {
        let records = records as f64;
        self.records += records;
        self.sum_of_squares += records * records;
        self.largest = self.largest.max(records);
    }
}

/// Some counts that should be equal.
#[derive(Clone, Debug)]
pub(crate) struct Evenness {
    pub counts: Vec<u64>,
    /// Their mean.
    pub expected: f64,
    /// How far from it any of them may be, by chance or harmlessly.
    pub(crate) margin: f64,
}

impl Evenness {
    /// `reach` is the most that one puzzle can move a count.
    fn new(counts: &[u64], variance: f64, reach: f64, repeats: Repeats) -> Self {
        let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
        // The chance is shared among three tests, their counts, and the two sides of each.
        let surprise = (6.0 * counts.len() as f64 / FALSE_ALARM).ln();
        let variance = variance * repeats.sum_of_squares / repeats.records.max(1.0);
        let skew = surprise * reach * repeats.largest / 3.0;
        let by_chance = skew + (skew * skew + 2.0 * surprise * variance).sqrt();
        Self { counts: counts.to_vec(), expected, margin: by_chance.max(HARMLESS * expected) }
    }

    /// The index of the count that is furthest from the expected one, if it is past the margin.
    pub(crate) fn outlier(&self) -> Option<usize> {
        let distance = |index: &usize| (self.counts[*index] as f64 - self.expected).abs();
        let furthest = (0..self.counts.len()).rev().max_by(|a, b| distance(a).total_cmp(&distance(b)));
        furthest.filter(|index| distance(index) > self.margin)
    }

    /// A count as a multiple of the expected one.
    pub(crate) fn ratio(&self, index: usize) -> f64 {
        if self.expected > 0.0 { self.counts[index] as f64 / self.expected } else { 1.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bias {
    /// The clues with each digit.
    pub digits: Evenness,
    /// The clues in each cell.
    pub cells: Evenness,
    /// The solutions with each digit in the first cell, then in the second, and so on.
    pub solutions: Evenness,
}

impl Frequencies {
    pub(super) fn add_puzzle(&mut self, puzzle: &Grid) {
        let mut counts = [0_u64; 16];
        for (total, &value) in self.cells.iter_mut().zip(puzzle.values()) {
            *total += u64::from(value != 0);
            counts[usize::from(value & 15)] += 1;
        }
        let (clues, counts) = (81 - counts[0], &counts[1..=9]);
        add(&mut self.digits, counts);
        self.digit_variance +=
            81 * (9 * counts.iter().map(|count| count * count).sum::<u64>() - clues * clues);
        self.cell_variance += clues * (81 - clues);
    }

    pub(super) fn add_solution(&mut self, solution: &Grid) {
        self.solutions
            .iter_mut()
            .zip(solution.values())
            .for_each(|(totals, &value)| totals[usize::from(value - 1)] += 1);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        add(&mut self.digits, &other.digits);
        add(&mut self.cells, &other.cells);
        add(self.solutions.as_flattened_mut(), other.solutions.as_flattened());
        self.digit_variance += other.digit_variance;
        self.cell_variance += other.cell_variance;
    }

    /// `puzzles` are the repeats of whole puzzles, and `grids` those of solution grids.
    pub(super) fn bias(&self, puzzles: Repeats, grids: Repeats) -> Bias {
        let solved = self.solutions[0].iter().sum::<u64>() as f64;
        Bias {
            digits: Evenness::new(&self.digits, self.digit_variance as f64 / 6561.0, 8.0, puzzles),
            cells: Evenness::new(&self.cells, self.cell_variance as f64 / 6561.0, 1.0, puzzles),
            solutions: Evenness::new(self.solutions.as_flattened(), solved * 8.0 / 81.0, 8.0 / 9.0, grids),
        }
    }
}

pub(super) fn add(totals: &mut [u64], counts: &[u64]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}

#[cfg(test)]
mod tests {
    use super::*;
    use ninefold_core::canon::{Transform, canonical};

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    const SOLUTION: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    /// Which tests find a bias in `draws` of a puzzle and a solution, each repeated `copies` times.
    fn biased(draws: u64, copies: u64, draw: impl Fn(u64) -> [Grid; 2]) -> [bool; 3] {
        let (mut frequencies, mut repeats) = (Frequencies::default(), Repeats::default());
        for [puzzle, solution] in (0..draws).map(draw) {
            for _ in 0..copies {
                frequencies.add_puzzle(&puzzle);
                frequencies.add_solution(&solution);
            }
            repeats.add_class(copies);
        }
        let Bias { digits, cells, solutions } = frequencies.bias(repeats, repeats);
        [digits, cells, solutions].map(|evenness| evenness.outlier().is_some())
    }

    fn shuffled(seed: u64, index: u64) -> [Grid; 2] {
        [PUZZLE, SOLUTION].map(|text| Transform::seeded(seed, index).apply(&text.parse().unwrap()))
    }

    #[test]
    fn a_fair_corpus_raises_no_alarm_at_any_size_or_with_repeats() {
        for (seed, (draws, copies)) in
            (0..).zip([(0, 1), (1, 1), (3, 1), (30, 1), (300, 1), (5000, 1), (1, 500), (100, 40)])
        {
            assert_eq!(
                biased(draws, copies, |index| shuffled(seed, index)),
                [false; 3],
                "{draws} × {copies}"
            );
        }
    }

    #[test]
    fn a_tenth_of_a_corpus_in_canonical_form_is_found() {
        let forms = shuffled(0, 0).map(|grid| canonical(&grid).unwrap());
        assert_eq!(
            biased(5000, 1, |index| if index % 10 == 0 { forms } else { shuffled(1, index) }),
            [true; 3]
        );
    }
}
