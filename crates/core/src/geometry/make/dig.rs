//! Removing clues while the puzzle stays unique. Whether one can go is a fact about the puzzle, so
//! what a seed gives does not depend on how the solver searches.

use crate::engine::Deadline;
use crate::generate::Symmetry;
use crate::geometry::alphabet::count_clues;
use crate::geometry::search::backtrack::Backtracker;
use crate::geometry::search::network::Network;
use crate::geometry::shape::Geometry;
use crate::geometry::variant::Variant;
use crate::random::Random;

/// Whether digging leaves minimal puzzles. Where the last proofs would take from seconds to years, a
/// clue goes only if singles put it back.
pub fn digs_to_minimal(geometry: &Geometry) -> bool {
    geometry.size() <= if matches!(geometry.variants(), [] | [Variant::X]) { 16 } else { 12 }
}

pub(super) struct GeometryDigger {
    pub(super) network: Network,
    orbits: Vec<Vec<usize>>,
    is_exact: bool,
    backtracker: Backtracker,
}

impl GeometryDigger {
    pub(super) fn new(geometry: &Geometry, symmetry: Symmetry) -> Self {
        Self {
            network: Network::new(geometry),
            orbits: symmetry.orbits(geometry.size()),
            is_exact: digs_to_minimal(geometry),
            backtracker: Backtracker::default(),
        }
    }

    /// Tries each orbit of a unique puzzle's clues once, in a random order, and leaves `floor` clues at
    /// least. The puzzle is meaningless if the deadline was missed.
    pub(super) fn dig(
        &mut self,
        puzzle: &mut [u8],
        floor: usize,
        random: &mut Random,
        deadline: &Deadline<'_>,
    ) {
        let Self { network, orbits, is_exact, backtracker } = self;
        let mut order: Vec<&[usize]> =
            orbits.iter().map(Vec::as_slice).filter(|orbit| puzzle[orbit[0]] != 0).collect();
        random.shuffle(&mut order);
        let mut clues = count_clues(puzzle);
        for orbit in order {
            if clues - orbit.len() < floor || deadline.stops(0) {
                continue;
            }
            let mut digits = [0; 4];
            orbit
                .iter()
                .zip(&mut digits)
                .for_each(|(&cell, digit)| *digit = std::mem::take(&mut puzzle[cell]));
            let removed = || orbit.iter().copied().zip(digits);
            backtracker.load(network, puzzle);
            let is_unique = if *is_exact {
                !removed().any(|(cell, digit)| backtracker.can_avoid(network, cell, digit, deadline))
            } else {
                removed().all(|(cell, _)| backtracker.is_decided(cell))
            };
            if is_unique {
                clues -= orbit.len();
            } else {
                removed().for_each(|(cell, digit)| puzzle[cell] = digit);
            }
        }
    }
}
