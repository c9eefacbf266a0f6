//! Sample geometries, and a slow, obvious solver that works from the rules as they are written down.

use crate::geometry::{Geometry, GeometryGenerator, Variant};
use crate::random::Random;

pub(super) const JIGSAW_5: &str = "AAABB AABBB CCCDD CCEDD EEEED";
pub(super) const JIGSAW_9: &str =
    "111233333 111222333 144442223 114555522 444456666 775555688 977766668 999777888 999997888";

/// From a size, boxes as `2x3` or regions, and then variants after commas.
pub(super) fn geometry(name: &str) -> Geometry {
    let mut words = name.split(',');
    let first = words.next().unwrap();
    let plain = match (first.parse(), first.split_once('x')) {
        (Ok(size), _) => Geometry::new(size),
        (_, Some((rows, columns))) => Geometry::with_boxes(rows.parse().unwrap(), columns.parse().unwrap()),
        _ => Geometry::jigsaw(first),
    };
    words.fold(plain.unwrap(), |geometry, word| geometry.with_variant(word.parse().unwrap()).unwrap())
}

/// Geometries of each kind that have grids.
pub(super) fn samples() -> impl Iterator<Item = Geometry> {
    let names = "4 4,x 4,windoku 4,anti-knight 1x5 6 3x2 6,x 6,anti-king 6,anti-knight 8 8,x,anti-knight 9,x \
                 9,windoku 9,anti-knight,anti-king 9,x,windoku 10 12,anti-king 16 16,x,windoku 20,anti-knight 25";
    names.split(' ').chain([JIGSAW_5, JIGSAW_9]).map(geometry)
}

pub(super) fn full_grid(geometry: &Geometry, seed: u64) -> Vec<u8> {
    let generator = GeometryGenerator::new(geometry, seed).with_clues(geometry.cells()..=geometry.cells());
    generator.puzzles(1).unwrap().next().unwrap().unwrap().solution().to_vec()
}

/// `grid` with only `clues` random cells kept.
pub(super) fn thinned(grid: &[u8], clues: usize, random: &mut Random) -> Vec<u8> {
    let (mut puzzle, mut cells) = (grid.to_vec(), Vec::from_iter(0..grid.len()));
    random.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| puzzle[cell] = 0);
    puzzle
}

fn must_differ(geometry: &Geometry, a: usize, b: usize) -> bool {
    let (size, side) = (geometry.size(), geometry.size().isqrt());
    let [(row_a, column_a), (row_b, column_b)] = [a, b].map(|cell| (cell / size, cell % size));
    let (down, across) = (row_a.abs_diff(row_b), column_a.abs_diff(column_b));
    let window = |line: usize| (!line.is_multiple_of(side + 1)).then_some(line / (side + 1));
    let same_window = |a, b| window(a).is_some() && window(a) == window(b);
    let same_box = match geometry.boxes() {
        Some((high, wide)) => row_a / high == row_b / high && column_a / wide == column_b / wide,
        None => geometry.regions()[a] == geometry.regions()[b],
    };
    let by_variant = |variant: &Variant| match variant {
        Variant::X => {
            row_a == column_a && row_b == column_b
                || row_a + column_a == size - 1 && row_b + column_b == size - 1
        }
        Variant::Windoku => same_window(row_a, row_b) && same_window(column_a, column_b),
        Variant::AntiKnight => down * across == 2,
        Variant::AntiKing => down <= 1 && across <= 1,
    };
    a != b && (down == 0 || across == 0 || same_box || geometry.variants().iter().any(by_variant))
}

pub(super) struct Reference {
    size: u8,
    peers: Vec<Vec<usize>>,
}

impl Reference {
    pub(super) fn new(geometry: &Geometry) -> Self {
        let cells = 0..geometry.cells();
        let peers = |a| cells.clone().filter(|&b| must_differ(geometry, a, b)).collect();
        Self { size: geometry.size() as u8, peers: cells.clone().map(peers).collect() }
    }

    pub(super) fn has_clash(&self, grid: &[u8]) -> bool {
        (0..grid.len())
            .any(|cell| grid[cell] != 0 && self.peers[cell].iter().any(|&peer| grid[peer] == grid[cell]))
    }

    /// The number of solutions, up to `limit`.
    pub(super) fn count(&self, puzzle: &[u8], limit: u64) -> u64 {
        if self.has_clash(puzzle) { 0 } else { self.fill(&mut puzzle.to_vec(), limit) }
    }

    fn fill(&self, grid: &mut [u8], limit: u64) -> u64 {
        let taken = |cell: usize| self.peers[cell].iter().fold(1u32, |taken, &peer| taken | 1 << grid[peer]);
        let blanks = (0..grid.len()).filter(|&cell| grid[cell] == 0).map(|cell| (cell, taken(cell)));
        let Some((cell, taken)) = blanks.max_by_key(|(_, taken)| taken.count_ones()) else { return 1 };
        let mut count = 0;
        for digit in (1..=self.size).filter(|digit| taken >> digit & 1 == 0) {
            if count < limit {
                grid[cell] = digit;
                count += self.fill(grid, limit - count);
            }
        }
        grid[cell] = 0;
        count
    }
}
