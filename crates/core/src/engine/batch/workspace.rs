//! The sliced state, which the opening, the search and the queue of solutions use in turn.

use super::digits::Digits;
use super::sliced::Sliced;
use super::sweep::Sweeper;
use crate::engine::simd::Word;

pub(super) struct Workspace<W> {
    pub(super) sliced: Sliced<W>,
    pub(super) sweeper: Sweeper<W>,
    pub(super) digits: Digits<W>,
}

impl<W: Word> Workspace<W> {
    pub(super) fn new() -> Self {
        Self { sliced: Sliced::new(), sweeper: Sweeper::new(), digits: Digits::new() }
    }
}
