//! A puzzle as something to compare, and its packing into a key.

use crate::ops::answers::MALFORMED;
use crate::ops::fingerprint::fingerprint;
use crate::read::{Fault, Record, Records};
use crate::run::{self, usage};
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle};
use ninefold_core::engine::Status;
use ninefold_core::geometry::{BrokenRule, Geometry};
use ninefold_core::grid::{Cell, Grid, Marks};

/// A puzzle in its one spelling: marks that say no more than their givens are a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Grid(Grid),
    Marks(Marks),
    Other(OtherForm),
}

/// A grid with other rules, packed. Stored splits depend on these bytes.
///
/// ```text
/// [ 10 bytes ][ size ][ the rest ]      the size, at least 4, is where a classic key has 0 or 1
/// ```
///
/// Around the size stand the cells and any jigsaw regions, two to a byte. Past 9×9 they would be too long
/// for a key, and a 256-bit hash of them stands there instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OtherForm {
    bytes: [u8; 82],
    length: u8,
}

impl OtherForm {
    fn new(geometry: &Geometry, cells: &[u8]) -> Self {
        let regions = if geometry.boxes().is_none() { geometry.regions() } else { &[] };
        let (mut bytes, mut length) = ([0; 82], 32);
        if geometry.size() <= 9 {
            cells
                .iter()
                .chain(regions)
                .enumerate()
                .for_each(|(at, value)| bytes[at / 2] |= value << (at % 2 * 4));
            length = (cells.len() + regions.len()).div_ceil(2).max(10);
        } else {
            let whole = [cells, regions].concat();
            for (seed, word) in (0..4).zip(bytes.as_chunks_mut().0) {
                *word = fingerprint(seed, &whole).to_le_bytes();
            }
        }
        bytes.copy_within(10..length, 11);
        bytes[10] = geometry.size() as u8;
        Self { bytes, length: length as u8 + 1 }
    }

    fn key(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// Why a record has no class, and so matches no other. It displays as the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unclassed {
    #[error("{0}")]
    Malformed(Fault),
    #[error("{0}")]
    Invalid(BrokenRule),
}

impl Unclassed {
    /// The status that `solve` gives such a record.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Malformed(_) => MALFORMED,
            Self::Invalid(_) => Status::Invalid.name(),
        }
    }
}

/// A record's puzzle, unless it is malformed or its givens clash.
#[inline]
pub(crate) fn sound_puzzle(record: Record<'_>) -> Result<AnyPuzzle<'_>, Unclassed> {
    let puzzle = record.puzzle().map_err(|fault| Unclassed::Malformed(fault.clone()))?;
    match puzzle.clash() {
        Some(clash) => Err(Unclassed::Invalid(clash)),
        None => Ok(puzzle),
    }
}

/// Fails unless the rules of these records have canonical forms. The error ends with `advice`.
pub(crate) fn require_canonical_forms(
    canonicalizer: &mut AnyCanonicalizer,
    records: &Records,
    advice: &str,
) -> run::Result<()> {
    let prepared = records.batch().other_rules().try_for_each(|geometry| canonicalizer.prepare(geometry));
    prepared.map_err(|why| usage(format!("{}: {why}{advice}", records.part().name())))
}

impl Form {
    #[inline]
    pub(crate) fn of(puzzle: AnyPuzzle) -> Self {
        match (puzzle.to_grid(), puzzle) {
            (Some(grid), _) => Self::Grid(grid),
            (None, AnyPuzzle::Marks(marks)) => Self::Marks(*marks),
            (None, AnyPuzzle::Cells(geometry, cells)) => Self::Other(OtherForm::new(geometry, cells)),
        }
    }

    /// The fingerprint of a puzzle's cells, or of its pencil marks as text.
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        match self {
            Self::Grid(grid) => fingerprint(seed, grid.values()),
            Self::Marks(marks) => fingerprint(seed, &marks.to_ascii()),
            Self::Other(other) => fingerprint(seed, other.key()),
        }
    }

    /// Appends bytes from which the whole form could be read back, so equal keys mean equal forms.
    ///
    /// ```text
    /// grid:    [ a bit for each filled cell: 11 bytes ][ its digits, two to a byte ]     11 to 52 bytes
    /// marks:   [ a bit for each cell that allows 9: 11 bytes ][ a byte for each cell ]   92 bytes
    /// ```
    pub(super) fn pack(&self, key: &mut Vec<u8>) {
        match self {
            Self::Grid(grid) => {
                pack_bits(grid.values().map(|value| value != 0), key);
                let (mut digits, mut count) = ([0; 82], 0);
                for &value in grid.values() {
                    digits[count] = value;
                    count += usize::from(value != 0);
                }
                key.extend(
                    digits.as_chunks().0[..count.div_ceil(2)].iter().map(|[high, low]| high << 4 | low),
                );
            }
            Self::Marks(marks) => {
                let cells = std::array::from_fn(|cell| marks[Cell::from_index(cell)].bits());
                pack_bits(cells.map(|bits| bits > 0xff), key);
                key.extend(cells.map(|bits| bits as u8));
            }
            Self::Other(other) => key.extend_from_slice(other.key()),
        }
    }
}

fn pack_bits(bits: [bool; 81], key: &mut Vec<u8>) {
    key.extend(bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use ninefold_core::grid::Digit;

    #[test]
    fn every_digit_of_every_cell_changes_the_key() {
        let mut forms = vec![Form::Grid(Grid::EMPTY)];
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit))) {
            let (mut sparse, mut marks) = (Grid::EMPTY, Marks::from(&Grid::EMPTY));
            sparse.set(cell, Some(digit));
            marks[cell].remove(digit);
            forms.extend([Form::Grid(sparse), Form::Marks(marks)]);
            if digit.get() != 1 {
                let mut dense = Grid::from_valid_values([1; 81]);
                dense.set(cell, Some(digit));
                forms.push(Form::Grid(dense));
            }
        }
        let key = |form: &Form| {
            let mut key = Vec::new();
            form.pack(&mut key);
            key
        };
        assert_eq!(forms.iter().map(key).collect::<HashSet<_>>().len(), forms.len());
    }
}
