//! The ways of moving cells that keep a geometry's rules.

use super::error::GeometryError;
use super::search::network::Network;
use super::shape::Geometry;
use super::variant::Variant;
use crate::random::Random;

const MOST_LINES: usize = 50;

/// A rearrangement of whole rows and columns, which may also turn rows into columns.
///
/// *Lines* are the N rows and then the N columns. Entry `k` is the line that moves to line `k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LineMove([u8; MOST_LINES]);

impl LineMove {
    pub(super) fn none() -> Self {
        Self(std::array::from_fn(|line| line as u8))
    }

    fn swapping(swaps: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut moved = Self::none();
        swaps.into_iter().for_each(|(a, b)| moved.0.swap(a, b));
        moved
    }

    /// This move, and then `next`.
    pub(super) fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|line| self.0[usize::from(line)]))
    }

    /// For each cell in reading order, the cell that moves there.
    pub(super) fn sources(&self, size: usize) -> impl Iterator<Item = usize> {
        let offset =
            move |&line: &u8| usize::from(line).checked_sub(size).unwrap_or(usize::from(line) * size);
        let (rows, columns) = self.0[..2 * size].split_at(size);
        rows.iter().map(offset).flat_map(move |row| columns.iter().map(move |column| row + offset(column)))
    }

    /// Whether cells that must differ still must.
    fn keeps_rules(&self, network: &Network) -> bool {
        let sources: Vec<usize> = self.sources(network.size).collect();
        sources.iter().enumerate().all(|(cell, &source)| {
            let peers = network.peers(source);
            network
                .peers(cell)
                .iter()
                .all(|&peer| peers.binary_search(&(sources[usize::from(peer)] as u16)).is_ok())
        })
    }
}

/// Moves that keep the rules, and that combine into all the moves which `shuffle` and `dedupe` use.
///
/// They are those of these that do: a turn or reflection; a swap of two lines, or of two bands or
/// stacks; and for X, such a swap made in rows and columns alike, with its mirror image.
pub(super) fn basic_moves(geometry: &Geometry) -> Vec<LineMove> {
    let size = geometry.size();
    let across =
        |swaps: &[(usize, usize)]| swaps.iter().map(|&(a, b)| (size + a, size + b)).collect::<Vec<_>>();
    let flip: Vec<_> = (0..size / 2).map(|line| (line, size - 1 - line)).collect();
    let mut moves = vec![LineMove::none()];
    for next in [flip.clone(), across(&flip), (0..size).map(|line| (line, size + line)).collect()] {
        moves.extend(moves.clone().iter().map(|moved| moved.then(&LineMove::swapping(next.clone()))));
    }
    moves.remove(0);

    let (high, wide) = geometry.boxes().unwrap_or((1, 1));
    for width in (1..=size).filter(|width| [1, high, wide].contains(width)) {
        for (a, b) in (0..size / width).flat_map(|b| (0..b).map(move |a| (a * width, b * width))) {
            let mut swaps: Vec<_> = (0..width).map(|k| (a + k, b + k)).collect();
            moves.extend([LineMove::swapping(swaps.clone()), LineMove::swapping(across(&swaps))]);
            if geometry.has(Variant::X) {
                if a + b + width == size {
                    swaps = (0..width).map(|k| (a + k, size - 1 - a - k)).collect();
                } else {
                    swaps.extend((0..width).map(|k| (size - 1 - a - k, size - 1 - b - k)));
                }
                moves.push(LineMove::swapping(across(&swaps).into_iter().chain(swaps)));
            }
        }
    }
    let network = Network::new(geometry);
    moves.retain(|moved| moved.keeps_rules(&network));
    moves
}

/// Turns puzzles into others that have the same logic, by moving cells and relabelling digits in ways
/// that keep a [`Geometry`]'s rules.
///
/// ```
/// use ninefold::geometry::{Geometry, Shuffler, Variant};
///
/// let geometry = Geometry::new(4)?.with_variant(Variant::X)?;
/// let grid = geometry.parse("1234 3412 4321 2143")?;
/// let shuffled = Shuffler::new(&geometry).shuffle(&grid, 7, 0)?;
/// assert!(shuffled != grid && geometry.solves(&shuffled, &[0; 16]));
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffler {
    geometry: Geometry,
    moves: Vec<LineMove>,
}

/// A move and a relabelling.
pub(crate) struct Disguise {
    pub(super) moved: LineMove,
    labels: [u8; 26],
}

impl Shuffler {
    /// Finds the moves that keep the rules.
    pub fn new(geometry: &Geometry) -> Self {
        Self { geometry: geometry.clone(), moves: basic_moves(geometry) }
    }

    /// Applies the transform that a seed and a number stand for, in this and every later release.
    /// Give a puzzle and its solution the same two.
    pub fn shuffle(&self, grid: &[u8], seed: u64, number: u64) -> Result<Vec<u8>, GeometryError> {
        self.geometry.check_fits(grid)?;
        let mut shuffled = Vec::with_capacity(grid.len());
        self.draw(&mut Random::new(seed, number)).apply(grid, &mut shuffled);
        Ok(shuffled)
    }

    /// Goes through the basic moves several times, and makes each or not by the toss of a coin.
    pub(crate) fn draw(&self, random: &mut Random) -> Disguise {
        const PASSES: usize = 6;
        let mut moved = LineMove::none();
        for moves in (0..PASSES).flat_map(|_| self.moves.chunks(16)) {
            let tosses = random.below(1 << 16);
            for (_, next) in moves.iter().enumerate().filter(|(k, _)| tosses >> k & 1 != 0) {
                moved = moved.then(next);
            }
        }
        let mut labels = std::array::from_fn(|value| value as u8);
        random.shuffle(&mut labels[1..=self.geometry.size()]);
        Disguise { moved, labels }
    }
}

impl Disguise {
    /// Replaces the contents of `shuffled` with the image of `grid`.
    pub(crate) fn apply(&self, grid: &[u8], shuffled: &mut Vec<u8>) {
        shuffled.clear();
        self.moved
            .sources(grid.len().isqrt())
            .for_each(|cell| shuffled.push(self.labels[usize::from(grid[cell])]));
    }
}
