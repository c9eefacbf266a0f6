//! One grid with its caption.

use super::page::{Anchor, CAP_HEIGHT, Lines, Page, Style};
use crate::grid::{Cell, Grid};

/// A puzzle to print.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) puzzle: Grid,
    pub(crate) solution: Option<Grid>,
    /// The difficulty, or what is wrong with the puzzle. ASCII.
    pub(crate) remark: &'static str,
}

/// Which face of an entry to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Puzzle,
    Answer,
}

/// The room under a grid that its caption needs.
pub(super) const CAPTION_HEIGHT: f32 = 20.0;

/// A square on a page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) size: f32,
}

impl Frame {
    /// Draws the grid in the frame, and the caption under it.
    pub(super) fn draw(self, page: &mut Page, entry: &Entry, side: Side, number: Option<usize>) {
        self.rule(page);
        self.fill(page, entry, side);
        let size = (self.size / 24.0).clamp(9.5, 13.0);
        let baseline = self.top + self.size + 4.0 + size;
        if let Some(number) = number {
            let label = if side == Side::Puzzle { "Puzzle" } else { "Answer" };
            page.write(format!("{label} {number}"), [self.left, baseline], Anchor::Start, Style::bold(size));
        }
        page.write(entry.remark, [self.left + self.size, baseline], Anchor::End, Style::quiet(size));
    }

    /// Thin lines between cells, then heavy ones around boxes.
    fn rule(self, page: &mut Page) {
        let Self { left, top, size } = self;
        let both_ways = |k: u8| {
            let offset = size * f32::from(k) / 9.0;
            [[left, top + offset, left + size, top + offset], [left + offset, top, left + offset, top + size]]
        };
        let heavy = 0.8 + size / 220.0;
        for (around_boxes, width, grey) in [(false, heavy / 4.0, 0.35), (true, heavy, 0.0)] {
            let ends = (0..=9).filter(|k| (k % 3 == 0) == around_boxes).flat_map(both_ways).collect();
            page.lines.push(Lines { ends, width, grey });
        }
    }

    fn fill(self, page: &mut Page, entry: &Entry, side: Side) {
        let cell_size = self.size / 9.0;
        let size = cell_size * 0.6;
        let shown = entry.solution.filter(|_| side == Side::Answer).unwrap_or(entry.puzzle);
        let centre = |cell: Cell| [cell.column(), cell.row()].map(|k| (f32::from(k) - 0.5) * cell_size);
        for (cell, digit) in shown.givens() {
            let style = if entry.puzzle.get(cell).is_some() { Style::bold(size) } else { Style::quiet(size) };
            let [x, y] = centre(cell);
            page.write(digit, [self.left + x, self.top + y + size * CAP_HEIGHT / 2.0], Anchor::Middle, style);
        }
    }
}
