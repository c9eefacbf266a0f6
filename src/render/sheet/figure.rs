//! One grid with its caption.

use super::entry::{Entry, GridShape, Side};
use super::font::Typeface;
use super::page::{Anchor, CAP_HEIGHT, Lines, Page, Shade, Style};
use crate::logic::Language;

/// The room under a grid that its caption needs.
pub(super) const CAPTION_HEIGHT: f32 = 20.0;

/// A square on a page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) size: f32,
}

/// The corners `[column, row]` at the two ends of a line, counted in cells from the top left.
type Segment = [[usize; 2]; 2];

impl Frame {
    /// Draws the grid in the frame, and the caption under it.
    pub(super) fn draw(self, page: &mut Page, entry: &Entry, side: Side, number: Option<usize>, language: Language) {
        self.shade(page, &entry.shape);
        self.rule(page, &entry.shape);
        self.fill(page, entry, side);
        let size = (self.size / 24.0).clamp(9.5, 13.0);
        let baseline = self.top + self.size + 4.0 + size;
        if let Some(number) = number {
            let label = match side {
                Side::Puzzle => language.pick("Puzzle", "Sudoku"),
                Side::Answer => language.pick("Answer", "Solución"),
            };
            let style = Style::black(Typeface::Bold, size);
            page.write(format!("{label} {number}"), [self.left, baseline], Anchor::Start, style);
        }
        page.write(entry.remark(language), [self.left + self.size, baseline], Anchor::End, Style::quiet(size));
    }

    /// Where the corner `[column, row]` lies on the page.
    fn corner(self, shape: &GridShape, [column, row]: [usize; 2]) -> [f32; 2] {
        let offset = |cells: usize| self.size * cells as f32 / shape.side as f32;
        [self.left + offset(column), self.top + offset(row)]
    }

    fn shade(self, page: &mut Page, shape: &GridShape) {
        for (cell, _) in shape.shaded.iter().enumerate().filter(|&(_, &is_shaded)| is_shaded) {
            let [left, top] = self.corner(shape, [cell % shape.side, cell / shape.side]);
            page.shades.push(Shade { left, top, size: self.size / shape.side as f32 });
        }
    }

    /// The diagonals, then thin lines between cells, then heavy ones around regions.
    fn rule(self, page: &mut Page, shape: &GridShape) {
        let (side, heavy) = (shape.side, 0.8 + self.size / 220.0);
        let diagonals = if shape.diagonals { vec![[[0, 0], [side, side]], [[side, 0], [0, side]]] } else { Vec::new() };
        let sets = [(diagonals, heavy / 2.0, 0.7), (edges(shape, false), heavy / 4.0, 0.35), (edges(shape, true), heavy, 0.0)];
        for (segments, width, grey) in sets.into_iter().filter(|set| !set.0.is_empty()) {
            let ends = segments.into_iter().map(|segment| segment.map(|corner| self.corner(shape, corner)));
            page.lines.push(Lines { ends: ends.collect(), width, grey });
        }
    }

    fn fill(self, page: &mut Page, entry: &Entry, side: Side) {
        let shape = &entry.shape;
        let cell_size = self.size / shape.side as f32;
        let size = cell_size * 0.6;
        let shown = entry.solution.as_ref().filter(|_| side == Side::Answer).unwrap_or(&entry.givens);
        for (cell, &value) in shown.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let style = if entry.givens[cell] == 0 { Style::quiet(size) } else { Style::black(Typeface::Bold, size) };
            let [left, top] = self.corner(shape, [cell % shape.side, cell / shape.side]);
            let place = [left + cell_size / 2.0, top + (cell_size + size * CAP_HEIGHT) / 2.0];
            page.write(&shape.symbols[usize::from(value) - 1], place, Anchor::Middle, style);
        }
    }
}

/// The cell edges that are, or are not, the border of a region. Those in a row are joined.
fn edges(shape: &GridShape, are_borders: bool) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for is_upright in [false, true] {
        let corner = |line: usize, along: usize| if is_upright { [line, along] } else { [along, line] };
        let region = |[column, row]: [usize; 2]| shape.regions[row * shape.side + column];
        for (line, along) in (0..=shape.side).flat_map(|line| (0..shape.side).map(move |along| (line, along))) {
            let is_border = line % shape.side == 0 || region(corner(line - 1, along)) != region(corner(line, along));
            let [start, end] = [corner(line, along), corner(line, along + 1)];
            match segments.last_mut() {
                _ if is_border != are_borders => {}
                Some(last) if along > 0 && last[1] == start => last[1] = end,
                _ => segments.push([start, end]),
            }
        }
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_get_whole_lines() {
        let shape = GridShape::of_boxes(2, 3);
        let across = [0, 2, 4, 6].map(|row| [[0, row], [6, row]]);
        let down = [0, 3, 6].map(|column| [[column, 0], [column, 6]]);
        assert_eq!(edges(&shape, true), [&across[..], &down[..]].concat());
        assert_eq!(edges(&shape, false).len(), 3 + 4);
    }

    #[test]
    fn a_border_follows_an_irregular_region() {
        let shape = GridShape { regions: vec![0, 0, 0, 1], ..GridShape::of_boxes(1, 2) };
        assert_eq!(edges(&shape, false), [[[0, 1], [1, 1]], [[1, 0], [1, 1]]]);
        assert!(edges(&shape, true).contains(&[[1, 1], [2, 1]]));
    }
}
