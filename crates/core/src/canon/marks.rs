//! A canonical form for pencil marks.
//!
//! Marks have no agreed minlex form, so this uses the usual method for graphs: individualisation and
//! refinement. Rows and columns are ranked by what they hold and by the ranks of what they cross, until the
//! ranks settle. While some lines still tie, each is put first in turn and the ranking goes on. Once none
//! tie, the ranks give one arrangement of the cells, and the smallest arrangement reached is the form.
//!
//! Ranks come from hashes, but they only choose which arrangements to compare. Every arrangement is a true
//! isomorph and is compared whole, so a collision could cost time but never join two different puzzles.
//! Users store these forms: the hash and the order of the steps must not change.

use std::array::from_fn;

use crate::grid::{Cell, DigitSet, Marks};

/// The candidates of each cell, by row and column.
type Cells = [[DigitSet; 9]; 9];

/// For each digit the cells that allow it, r1c1 in the highest bit. Sorting them undoes any relabelling.
type Planes = [u128; 9];

/// For rows, columns and digits: how many of the nine come strictly before each. Equal ranks are ties.
type Ranks = [[u8; 9]; 3];

const ROWS: usize = 0;
const COLUMNS: usize = 1;
const DIGITS: usize = 2;

/// An isomorph of `marks` that is the same for all their isomorphs.
pub(crate) fn canonical_marks(marks: &Marks) -> Marks {
    let mut smallest = [u128::MAX; 9];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        let cells =
            from_fn(|row| from_fn(|column| marks[Cell::from_index(row * row_step + column * column_step)]));
        search(&cells, [[0; 9]; 3], &mut smallest);
    }
    Marks::new(from_fn(|cell| {
        DigitSet::from_bits((0..9).map(|digit| ((smallest[digit] >> (80 - cell) & 1) as u16) << digit).sum())
    }))
}

/// Lowers `smallest` to the smallest arrangement that breaking the ties in `ranks` reaches.
fn search(cells: &Cells, mut ranks: Ranks, smallest: &mut Planes) {
    settle(cells, &mut ranks);
    let Some((axis, rank)) = first_tie(&ranks) else {
        *smallest = arrange(cells, &ranks).min(*smallest);
        return;
    };
    let line = |index: usize| if axis == ROWS { cells[index] } else { cells.map(|row| row[index]) };
    let tied = |index: usize| ranks[axis][index] == rank;
    for chosen in (0..9).filter(|&index| tied(index)) {
        // Equal lines of one band can be exchanged, so only the first needs trying.
        if (chosen / 3 * 3..chosen).any(|earlier| tied(earlier) && line(earlier) == line(chosen)) {
            continue;
        }
        let mut split = ranks;
        split[axis] = from_fn(|index| ranks[axis][index] + u8::from(tied(index) && index != chosen));
        search(cells, split, smallest);
    }
}

/// The axis and rank of the first rows or columns that tie.
fn first_tie(ranks: &Ranks) -> Option<(usize, u8)> {
    let is_shared = |axis: usize, rank| ranks[axis].iter().filter(|&&other| other == rank).count() > 1;
    [ROWS, COLUMNS].into_iter().find_map(|axis| Some((axis, (0..9).find(|&rank| is_shared(axis, rank))?)))
}

/// Splits ties by their surroundings, until no line ties or nothing changes.
fn settle(cells: &Cells, ranks: &mut Ranks) {
    while first_tie(ranks).is_some() {
        let hashes = surroundings(cells, ranks);
        let refined = from_fn(|axis| {
            let keys: [_; 9] = from_fn(|index| (ranks[axis][index], hashes[axis][index]));
            keys.map(|key| keys.iter().filter(|&&other| other < key).count() as u8)
        });
        if refined == *ranks {
            return;
        }
        *ranks = refined;
    }
}

/// For each row, column and digit, a hash of its cells that depends on ranks but not on positions.
fn surroundings(cells: &Cells, ranks: &Ranks) -> [[u64; 9]; 3] {
    let [rows, columns] = [ROWS, COLUMNS]
        .map(|axis| with_bands(ranks[axis].map(|rank| mix((axis as u64 + 1) << 8 | u64::from(rank)))));
    let digits = ranks[DIGITS].map(|rank| mix(u64::from(rank) + 1));
    let mut hashes = [[0_u64; 9]; 3];
    for row in 0..9 {
        for column in 0..9 {
            let candidates = cells[row][column].iter().map(|digit| digit.index());
            let held = candidates.clone().fold(0_u64, |sum, digit| sum.wrapping_add(digits[digit]));
            let hash = mix(held.wrapping_add(rows[row]).wrapping_add(columns[column]));
            let mut add =
                |axis: usize, index: usize| hashes[axis][index] = hashes[axis][index].wrapping_add(hash);
            add(ROWS, row);
            add(COLUMNS, column);
            candidates.for_each(|digit| add(DIGITS, digit));
        }
    }
    [with_bands(hashes[ROWS]), with_bands(hashes[COLUMNS]), hashes[DIGITS]]
}

/// Mixes each line's hash with that of its whole band.
fn with_bands(hashes: [u64; 9]) -> [u64; 9] {
    let bands: [u64; 3] =
        from_fn(|band| mix(hashes[3 * band..][..3].iter().fold(0, |sum, &h| h.wrapping_add(sum))));
    from_fn(|line| mix(hashes[line] ^ bands[line / 3]))
}

/// The finaliser of SplitMix64.
fn mix(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The cells with bands in order of their first-ranked line, and the lines of a band in order of rank.
fn arrange(cells: &Cells, ranks: &Ranks) -> Planes {
    let [rows, columns] = [ranks[ROWS], ranks[COLUMNS]].map(|ranks| {
        let mut lines: [usize; 9] = from_fn(|line| line);
        lines.sort_by_key(|&line| (ranks[line / 3 * 3..][..3].iter().min(), ranks[line]));
        lines
    });
    let mut planes = [0; 9];
    for row in rows {
        let bits = columns.map(|column| cells[row][column].bits());
        for (digit, plane) in planes.iter_mut().enumerate() {
            *plane =
                *plane << 9 | u128::from(bits.iter().fold(0, |line, cell| line << 1 | cell >> digit & 1));
        }
    }
    planes.sort_unstable();
    planes
}
