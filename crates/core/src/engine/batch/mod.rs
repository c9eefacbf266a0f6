//! The bit-sliced exact-cover kernel, written once for any [`Word`].
//!
//! Each fact about a grid is one word, and bit `k` of every word belongs to the puzzle in lane `k`.
//! Inference is then straight-line AND, OR and AND-NOT over hundreds of puzzles, with no branches.
//! The facts are the 324 [crossings](super::bands); a box's candidates exist only while it is visited.
//!
//! ```text
//! opening, for each block of puzzles:      search, a round at a time:
//!     slice their digits                       give idle lanes a puzzle, or part of another lane's
//!     sweep until most have settled            slice each lane's node, and make the guess in it
//!     answer the solved and the dead           sweep until most have settled
//!     queue the others for the search          choose the next guess in the lanes that are stuck
//!                                              unslice; each lane pushes its node, or pops one
//! ```
//!
//! The search tree is [the one that the bitboard walks](super::boxes), whatever the lane count and the
//! number of sweeps in a round, so either engine can finish what the other began.

// An index loop over a short array unrolls reliably, where an iterator's closure may not be inlined
// and so loses the caller's instruction set.
#![allow(clippy::needless_range_loop)]

mod allowed;
mod choose;
mod crew;
mod digits;
mod guess;
mod handover;
mod node;
mod numbers;
mod opening;
mod pace;
mod search;
mod sliced;
mod solutions;
mod stacks;
mod sweep;
mod tally;
pub(super) mod transpose;
mod workspace;

use opening::Opening;
use search::Search;
use workspace::Workspace;

use super::job::Job;
use super::simd::{WithWord, Word, step};

/// A kernel of some width.
pub(super) trait Kernel: Send + Sync {
    /// Fills in every outcome of the job.
    fn run(&mut self, job: &mut Job<'_>);
}

impl WithWord for Box<dyn Kernel> {
    type Output = Self;

    fn with<W: Word>() -> Self {
        let space = Workspace::new();
        Box::new(Batch::<W> { space, opening: Opening::new(), search: Search::new() })
    }
}

struct Batch<W> {
    space: Workspace<W>,
    opening: Opening<W>,
    search: Search<W>,
}

impl<W: Word> Kernel for Batch<W> {
    fn run(&mut self, job: &mut Job<'_>) {
        self.opening.rewind(job.puzzles);
        step!(W, Schedule, self.search.run(&mut self.opening, job, &mut self.space));
    }
}
