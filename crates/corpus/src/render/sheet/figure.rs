//! One grid with its caption.

use super::entry::{PrintedPuzzle, Side};
use super::font::Typeface;
use super::page::{Anchor, CAP_HEIGHT, Lines, Page, Shade, TextStyle};
use ninefold_core::geometry::{Geometry, Variant, symbol};
use ninefold_core::logic::Language;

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
    pub(super) fn draw(
        self,
        page: &mut Page,
        entry: &PrintedPuzzle,
        side: Side,
        number: Option<usize>,
        language: Language,
    ) {
        self.shade(page, &entry.geometry);
        if entry.geometry.has(Variant::X) {
            self.mark_diagonals(page, &entry.geometry, entry.digits(side));
        }
        self.rule(page, &entry.geometry);
        self.fill(page, entry, side);
        // The longest label and remark are under 16 ems together.
        let size = (self.size / 24.0).clamp(9.5, 13.0).min(self.size / 16.0);
        let baseline = self.top + self.size + 4.0 + size;
        if let Some(number) = number {
            let label = match side {
                Side::Puzzle => language.pick("Puzzle", "Sudoku"),
                Side::Answer => language.pick("Answer", "Solución"),
            };
            let style = TextStyle::black(Typeface::Bold, size);
            page.write(format!("{label} {number}"), [self.left, baseline], Anchor::Start, style);
        }
        page.write(
            entry.remark(language),
            [self.left + self.size, baseline],
            Anchor::End,
            TextStyle::quiet(size),
        );
    }

    /// Where the corner `[column, row]` lies on the page.
    fn corner(self, geometry: &Geometry, [column, row]: [usize; 2]) -> [f32; 2] {
        let offset = |cells: usize| self.size * cells as f32 / geometry.size() as f32;
        [self.left + offset(column), self.top + offset(row)]
    }

    fn shade(self, page: &mut Page, geometry: &Geometry) {
        for cell in geometry.windows().flatten().map(|&cell| usize::from(cell)) {
            let [left, top] = self.corner(geometry, [cell % geometry.size(), cell / geometry.size()]);
            page.shades.push(Shade { left, top, size: self.size / geometry.size() as f32 });
        }
    }

    /// Draws the two diagonals, with a gap for each digit.
    fn mark_diagonals(self, page: &mut Page, geometry: &Geometry, digits: &[u8]) {
        let (side, mut ends) = (geometry.size(), Vec::new());
        for row in 0..side {
            for (from, to) in [(row, row + 1), (side - row, side - row - 1)] {
                let ([x1, y1], [x2, y2]) =
                    (self.corner(geometry, [from, row]), self.corner(geometry, [to, row + 1]));
                let point = |share: f32| [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
                if digits[row * side + from.min(to)] == 0 {
                    ends.push([point(0.0), point(1.0)]);
                } else {
                    ends.extend([[point(0.0), point(0.18)], [point(0.82), point(1.0)]]);
                }
            }
        }
        page.lines.push(Lines { ends, width: self.size / side as f32 / 28.0, grey: 0.6 });
    }

    /// Thin lines between cells, then heavy ones around regions.
    fn rule(self, page: &mut Page, geometry: &Geometry) {
        let heavy = 0.8 + self.size / 220.0;
        let sets = [(edges(geometry, false), heavy / 4.0, 0.35), (edges(geometry, true), heavy, 0.0)];
        for (segments, width, grey) in sets.into_iter().filter(|set| !set.0.is_empty()) {
            let ends =
                segments.into_iter().map(|segment| segment.map(|corner| self.corner(geometry, corner)));
            page.lines.push(Lines { ends: ends.collect(), width, grey });
        }
    }

    fn fill(self, page: &mut Page, entry: &PrintedPuzzle, side: Side) {
        let geometry = &entry.geometry;
        let cell_size = self.size / geometry.size() as f32;
        let size = cell_size * 0.6;
        for (cell, &value) in entry.digits(side).iter().enumerate().filter(|&(_, &value)| value != 0) {
            let style = if entry.givens[cell] == 0 {
                TextStyle::quiet(size)
            } else {
                TextStyle::black(Typeface::Bold, size)
            };
            let [left, top] = self.corner(geometry, [cell % geometry.size(), cell / geometry.size()]);
            let place = [left + cell_size / 2.0, top + (cell_size + size * CAP_HEIGHT) / 2.0];
            page.write(char::from(symbol(value)), place, Anchor::Middle, style);
        }
    }
}

/// The cell edges that are, or are not, the border of a region. Those in a row are joined.
fn edges(geometry: &Geometry, are_borders: bool) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    // The boxes of a Latin square are its rows or columns, and add no rule.
    let has_regions = geometry.boxes().is_none_or(|(rows, columns)| rows.min(columns) > 1);
    for is_upright in [false, true] {
        let corner = |line: usize, along: usize| if is_upright { [line, along] } else { [along, line] };
        let region = |[column, row]: [usize; 2]| geometry.regions()[row * geometry.size() + column];
        for (line, along) in
            (0..=geometry.size()).flat_map(|line| (0..geometry.size()).map(move |along| (line, along)))
        {
            let is_border = line % geometry.size() == 0
                || has_regions && region(corner(line - 1, along)) != region(corner(line, along));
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
        let geometry = Geometry::with_boxes(2, 3).unwrap();
        let across = [0, 2, 4, 6].map(|row| [[0, row], [6, row]]);
        let down = [0, 3, 6].map(|column| [[column, 0], [column, 6]]);
        assert_eq!(edges(&geometry, true), [&across[..], &down[..]].concat());
        assert_eq!(edges(&geometry, false).len(), 3 + 4);
    }

    #[test]
    fn a_border_follows_an_irregular_region() {
        let geometry = Geometry::jigsaw("1112132233423444").unwrap();
        assert!(edges(&geometry, false).contains(&[[0, 1], [1, 1]]));
        assert!(edges(&geometry, true).contains(&[[1, 1], [3, 1]]));
    }
}
