//! A geometry's rules, arranged for searching.

use super::overlaps::Overlaps;
use crate::geometry::shape::Geometry;

/// A set of digits: bit `d - 1` stands for the digit `d`.
pub(in crate::geometry) type Digits = u32;

/// The tables that every engine reads.
pub(in crate::geometry) struct Network {
    pub(in crate::geometry) size: usize,
    pub(in crate::geometry) cells: usize,
    /// `size` cells for each unit.
    units: Vec<u16>,
    /// The cells that must differ though they share no unit.
    pub(super) pairs: Vec<[u16; 2]>,
    /// Those of cell `c` are `peers[first_peer[c]..first_peer[c + 1]]`.
    peers: Vec<u16>,
    first_peer: Vec<u32>,
    /// The order in which cells are considered for a guess: those with the most peers first.
    pub(super) guess_order: Vec<u16>,
    pub(super) overlaps: Overlaps,
}

impl Network {
    pub(in crate::geometry) fn new(geometry: &Geometry) -> Self {
        let (size, cells) = (geometry.size(), geometry.cells());
        let mut units: Vec<u16> = geometry.units().flatten().copied().collect();
        if matches!(geometry.boxes(), Some((1, _) | (_, 1))) {
            units.drain(2 * cells..3 * cells);
        }
        units.extend(implied_windows(geometry));

        // One bit for each two cells, set where they must differ.
        let limbs = cells.div_ceil(64);
        let mut differ = vec![0u64; cells * limbs];
        let mut members = vec![0u64; limbs];
        for unit in units.chunks_exact(size) {
            members.fill(0);
            unit.iter().for_each(|&cell| members[usize::from(cell) / 64] |= 1 << (cell % 64));
            for &cell in unit {
                differ[usize::from(cell) * limbs..]
                    .iter_mut()
                    .zip(&members)
                    .for_each(|(row, more)| *row |= more);
            }
        }
        let mut join = |a: u16, b: u16| {
            let (limb, bit) = (&mut differ[usize::from(a) * limbs + usize::from(b) / 64], 1 << (b % 64));
            std::mem::replace(limb, *limb | bit) & bit == 0
        };
        let pairs =
            geometry.pairs().iter().map(|pair| pair.0).filter(|&[a, b]| join(a, b) & join(b, a)).collect();

        let (mut peers, mut first_peer) = (Vec::with_capacity(3 * size * cells), vec![0]);
        for (cell, row) in differ.chunks_exact_mut(limbs).enumerate() {
            row[cell / 64] &= !(1 << (cell % 64));
            for (limb, &bits) in row.iter().enumerate() {
                peers.extend(ones(bits).map(|bit| (limb * 64 + bit) as u16));
            }
            first_peer.push(peers.len() as u32);
        }

        let peer_count = |cell: usize| first_peer[cell + 1] - first_peer[cell];
        let guess_order =
            in_order((0..cells).map(|cell| (u32::MAX - peer_count(cell), cell as u16)).collect());
        let mut overlaps = Overlaps::default();
        for unit in units.chunks_exact(size).skip(2 * size) {
            overlaps
                .add(unit, cells, |cell| &peers[first_peer[cell] as usize..first_peer[cell + 1] as usize]);
        }
        Self { size, cells, units, pairs, peers, first_peer, guess_order, overlaps }
    }

    #[inline(always)]
    pub(in crate::geometry) fn all_digits(&self) -> Digits {
        (1 << self.size) - 1
    }

    #[inline(always)]
    pub(in crate::geometry) fn units(&self) -> std::slice::ChunksExact<'_, u16> {
        self.units.chunks_exact(self.size)
    }

    /// The cells that must differ from `cell`.
    #[inline(always)]
    pub(in crate::geometry) fn peers(&self, cell: usize) -> &[u16] {
        &self.peers[self.first_peer[cell] as usize..self.first_peer[cell + 1] as usize]
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(in crate::geometry) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The units that Windoku's windows imply. The rows of a line of windows hold each digit once more
/// than those windows do, so the cells between the windows hold every digit too. So do the cells
/// between them in columns, and then those that are left.
fn implied_windows(geometry: &Geometry) -> Vec<u16> {
    let (size, side) = (geometry.size(), geometry.size().isqrt());
    if geometry.windows().next().is_none() {
        return Vec::new();
    }
    let strip = |line: usize| if line.is_multiple_of(side + 1) { 0 } else { 1 + line / (side + 1) };
    let mut between = Vec::new();
    for cell in 0..geometry.cells() {
        let (down, across) = (strip(cell / size), strip(cell % size));
        if down == 0 || across == 0 {
            between.push(((down * size + across) as u32, cell as u16));
        }
    }
    in_order(between)
}

/// Cells by their keys, and among equals in reading order. Each type that is sorted adds to the build time.
fn in_order(mut keyed: Vec<(u32, u16)>) -> Vec<u16> {
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, cell)| cell).collect()
}
