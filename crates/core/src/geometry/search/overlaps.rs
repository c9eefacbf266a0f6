//! Locked candidates, for any geometry.
//!
//! A cell outside a unit may be a peer of several cells in it. Then it can have a digit only if the unit
//! has a place for that digit among its other cells. On minimal 9×9 puzzles this halves the guesses with X,
//! and cuts them to a quarter with anti-knight. Doing it for rows and columns too costs more than it saves.

/// Cells that see the same part of a unit, and the rest of that unit.
pub(super) struct Overlap<'a> {
    pub(super) rest: &'a [u16],
    pub(super) onlookers: &'a [u16],
}

#[derive(Default)]
pub(super) struct Overlaps {
    /// Each overlap's rest and then its onlookers, end to end.
    cells: Vec<u16>,
    lengths: Vec<[u16; 2]>,
}

impl Overlaps {
    /// Adds those of one unit, in a grid of `cells` cells.
    pub(super) fn add<'a>(&mut self, unit: &[u16], cells: usize, peers: impl Fn(usize) -> &'a [u16]) {
        // For each cell, a bit for each member of the unit that it sees.
        let mut seen: Vec<(u32, u16)> = (0..cells as u16).map(|cell| (0, cell)).collect();
        for (k, &member) in unit.iter().enumerate() {
            peers(member.into()).iter().for_each(|&peer| seen[usize::from(peer)].0 |= 1 << k);
        }
        unit.iter().for_each(|&member| seen[usize::from(member)].0 = 0);
        seen.retain(|(members, _)| members.count_ones() >= 2);
        seen.sort_unstable();
        for alike in seen.chunk_by(|a, b| a.0 == b.0) {
            let members = alike[0].0;
            self.cells
                .extend(unit.iter().enumerate().filter(|(k, _)| members >> k & 1 == 0).map(|(_, cell)| cell));
            self.cells.extend(alike.iter().map(|(_, cell)| cell));
            self.lengths.push([unit.len() as u16 - members.count_ones() as u16, alike.len() as u16]);
        }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Overlap<'_>> {
        let mut later = &self.cells[..];
        self.lengths.iter().map(move |&[rest, onlookers]| {
            let (rest, others) = later.split_at(rest.into());
            let overlap = Overlap { rest, onlookers: &others[..onlookers.into()] };
            later = &others[onlookers.into()..];
            overlap
        })
    }
}
