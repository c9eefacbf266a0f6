//! Candidates that a puzzle rules out one by one, as pencil marks and probes do. Crossings cannot say
//! that, so these stay sliced beside the lanes, and every sweep applies them.

use super::sliced::Candidates;
use crate::engine::boxes::BOX_CELLS;
use crate::engine::job::{Probe, Puzzles};
use crate::engine::simd::Word;
use crate::grid::{Cell, Marks};

pub(super) struct Allowed<W> {
    words: Box<Candidates<W>>,
    /// The puzzle that each lane's bits are set for.
    puzzles: Vec<Option<usize>>,
}

impl<W: Word> Allowed<W> {
    pub(super) fn new() -> Self {
        Self { words: bytemuck::zeroed_box(), puzzles: vec![None; W::LANES] }
    }

    /// The words to sweep with. Plain grids need none.
    #[inline(always)]
    pub(super) fn words(&self, puzzles: Puzzles<'_>) -> Option<&Candidates<W>> {
        (!matches!(puzzles, Puzzles::Grids(_))).then_some(&self.words)
    }

    /// Readies all lanes for other puzzles.
    pub(super) fn reset(&mut self, puzzles: Puzzles<'_>) {
        self.puzzles.fill(None);
        if let Puzzles::Probes(_) = puzzles {
            bytemuck::bytes_of_mut(&mut *self.words).fill(0xff);
        }
    }

    /// Sets a lane's bits for the puzzle at `index`.
    #[inline(always)]
    pub(super) fn assign(&mut self, lane: usize, puzzles: Puzzles<'_>, index: usize) {
        match puzzles {
            Puzzles::Grids(_) => {}
            Puzzles::Marks(all) => {
                if self.puzzles[lane].replace(index) != Some(index) {
                    self.set_marks(lane, &all[index]);
                }
            }
            Puzzles::Probes(probes) => {
                if let Some(last) = self.puzzles[lane].replace(index) {
                    self.word(&probes[last]).insert(lane);
                }
                self.word(&probes[index]).remove(lane);
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, probe: &Probe) -> &mut W {
        let (row, column) = (probe.cell.index() / 9, probe.cell.index() % 9);
        &mut self.words[row / 3 * 3 + column / 3][probe.digit.index()][row % 3 * 3 + column % 3]
    }

    fn set_marks(&mut self, lane: usize, marks: &Marks) {
        for (words, cells) in self.words.iter_mut().zip(&BOX_CELLS) {
            for (place, &cell) in cells.iter().enumerate() {
                let digits = marks[Cell::from_index(cell)].bits();
                for digit in 0..9 {
                    words[digit][place].remove(lane);
                    words[digit][place].insert_if(lane, digits >> digit & 1 != 0);
                }
            }
        }
    }
}
