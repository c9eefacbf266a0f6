//! The steps that the opening and the search share.

use super::classify::{Census, Verdicts};
use super::guess::Sides;
use super::sliced::{Progress, Sliced};
use super::transpose::LaneBytes;
use crate::engine::simd::{Word, step};

/// The sliced state, which the opening and the search use in turn. Each step is one compiled function.
pub(super) struct Workspace<W> {
    pub(super) sliced: Sliced<W>,
    census: Census<W>,
}

impl<W: Word> Workspace<W> {
    pub(super) fn new() -> Self {
        Self { sliced: Sliced::new(), census: Census::new() }
    }

    /// Slices every lane, and narrows those that have a side of a guess to take.
    pub(super) fn load_nodes(&mut self, nodes: &mut LaneBytes<W>, sides: Sides<W>) {
        let choice = step!(W, SliceNodes, nodes.load_nodes(&mut self.sliced));
        step!(W, TakeSides, sides.take(&mut self.sliced, &choice));
    }

    pub(super) fn classify(&mut self, active: W, progress: Progress<W>) -> Verdicts<W> {
        step!(W, Classify, self.census.take(&self.sliced, active, progress))
    }

    /// Unslices every lane, with its cell to branch on. Call [`Self::classify`] first.
    pub(super) fn store_nodes(&mut self, nodes: &mut LaneBytes<W>) {
        let choice = step!(W, Choose, self.census.choose());
        step!(W, UnsliceNodes, nodes.store_nodes(&mut self.sliced, &choice));
    }
}
