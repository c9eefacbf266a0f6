//! How to search, and when to stop: the options of every solver.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::method::Engine;
use super::simd::Simd;
use super::stop::{Deadline, Limits};

/// The options of a solver, whatever its rules.
#[derive(Clone, Debug)]
pub struct SolverOptions {
    /// Rules other than the classic ones have no dancing links, and take that for the bitboard.
    pub engine: Engine,
    /// If this CPU lacks the instruction set, the portable one is used.
    pub simd: Simd,
    /// Counting stops at this many solutions. It is at least 1.
    pub limit: u64,
    /// Without this, several solutions are counted faster, but an outcome's `other_solution` is meaningless.
    pub wants_other_solution: bool,
    /// How long each puzzle may take.
    pub time_limit: Option<Duration>,
    /// Once this is set, long searches end early, and their outcomes are meaningless.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl SolverOptions {
    /// The default options, with a flag that cancels.
    pub fn until(cancel: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(cancel), ..Self::default() }
    }

    pub(crate) fn limits(&self) -> Limits<'_> {
        Limits { time: self.time_limit, cancel: self.cancel.as_deref() }
    }

    /// Starts the clock for one puzzle.
    pub(crate) fn deadline(&self) -> Deadline<'_> {
        self.limits().deadline(Duration::ZERO)
    }
}

/// The batch engine on this CPU's widest vectors, counting up to two solutions.
impl Default for SolverOptions {
    fn default() -> Self {
        Self {
            engine: Engine::default(),
            simd: Simd::detect(),
            limit: 2,
            wants_other_solution: true,
            time_limit: None,
            cancel: None,
        }
    }
}
