//! Draws a full grid, almost uniformly and with no backtracking.
//!
//! A *triad* is the three digits that a row or a column has in one box. Given one box's triads, the
//! other two boxes along those lines can have theirs in exactly 56 ways. So:
//!
//! 1. Draw the top band: a box, one of the 56 ways for its rows, and an order within each triad.
//! 2. In each stack, draw one of the 56 ways for its columns. That settles which digits each column
//!    has in each lower band, but not in which row.
//! 3. List each lower band's arrangements of those digits into rows (96 to 1,728), and draw one.
//!
//! That alone would favour grids whose lower bands have few arrangements. So step 3 draws from at
//! least [`TICKETS`] tickets, and a ticket with no arrangement sends us back to step 1. All grids whose
//! lower bands have at most that many arrangements are then exactly equally likely. Grids with a band of more are
//! 5.5% of all grids, and 3.4% of those drawn.
//!
//! Stored seeds depend on every draw here, and on the order of every list.

use std::array;

use crate::grid::Grid;
use crate::random::Random;

/// A set of digits: bit 0 stands for 1.
type Digits = u32;
const ALL_DIGITS: Digits = 0x1ff;

/// One box as three lines of three cells, each cell a set of one digit.
type Square = [[Digits; 3]; 3];

/// A row of a band, as its triad in each box.
///
/// ```text
/// bit 26 … 18   17 … 9    8 … 0
///     right     middle    left box
/// ```
type Row = u32;
const WHOLE_BAND: Row = (1 << 27) - 1;

/// Counted without the six orders of a band's rows: 60 tickets cover 360 arrangements.
const TICKETS: usize = 60;

const ORDERS_OF_THREE: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The 27 ways to pick one cell from each line of a box.
const PICKS: [[usize; 3]; 27] = {
    let mut picks = [[0; 3]; 27];
    let mut n = 0;
    while n < 27 {
        picks[n] = [n / 9, n / 3 % 3, n % 3];
        n += 1;
    }
    picks
};

/// For each cell of a box, the set of the [`PICKS`] that take it.
const PICKS_TAKING: [[u32; 3]; 3] = {
    let mut sets = [[0; 3]; 3];
    let mut n = 0;
    while n < 27 * 3 {
        let (pick, line) = (n / 3, n % 3);
        sets[line][PICKS[pick][line]] |= 1 << pick;
        n += 1;
    }
    sets
};

/// Full grid number `index` of a seed. It is the solution of the same puzzle of `Generator::new(seed)`.
///
/// ```
/// let grid = ninefold::generate::full_grid(7, 0);
/// assert!(grid.solves(&ninefold::Grid::EMPTY));
/// ```
pub fn full_grid(seed: u64, index: u64) -> Grid {
    fill(&mut Random::new(seed, index))
}

pub(super) fn fill(random: &mut Random) -> Grid {
    loop {
        if let Some(grid) = try_to_fill(random) {
            return grid;
        }
    }
}

fn try_to_fill(random: &mut Random) -> Option<Grid> {
    let top = top_band(random).map(transposed);
    let stacks = top.map(|columns| other_triads(&columns, random));
    let middle = arrange(&stacks.map(|[triads, _]| triads.map(members)), random)?;
    let bottom = arrange(&stacks.map(|[_, triads]| triads.map(members)), random)?;
    let mut values = [0; 81];
    for (band, boxes) in [top, middle, bottom].iter().enumerate() {
        for (column, cells) in boxes.as_flattened().iter().enumerate() {
            for (row, digit) in cells.iter().enumerate() {
                values[(band * 3 + row) * 9 + column] = digit.trailing_zeros() as u8 + 1;
            }
        }
    }
    Some(Grid::from_valid_values(values))
}

/// A uniformly drawn band, each box as its rows.
fn top_band(random: &mut Random) -> [Square; 3] {
    let mut left: Square = array::from_fn(|row| array::from_fn(|column| 1 << (row * 3 + column)));
    random.shuffle(left.as_flattened_mut());
    let [middle, right] =
        other_triads(&left, random).map(|triads| triads.map(|triad| shuffled(members(triad), random)));
    [left, middle, right]
}

/// Draws the triads that the other two boxes have along a box's three lines.
///
/// Either every digit moves on by one line, or all but one from each line do, and those move back.
/// The third box takes the opposite moves, and the two boxes may change places: (1 + 27) × 2 ways.
fn other_triads(lines: &Square, random: &mut Random) -> [[Digits; 3]; 2] {
    let way = random.below(56);
    let contrary = PICKS.get(way / 2).map_or(0, |&pick| picked(lines, pick));
    let triads = lines.map(|[a, b, c]| a | b | c);
    let moved = |forward: Digits| {
        array::from_fn(|line| triads[(line + 2) % 3] & forward | triads[(line + 1) % 3] & !forward)
    };
    let forward = if way.is_multiple_of(2) { !contrary } else { contrary };
    [moved(forward), moved(!forward)]
}

/// Draws a ticket for the order within each column of a band. `None` if the ticket is a blank.
fn arrange(band: &[Square; 3], random: &mut Random) -> Option<[Square; 3]> {
    let (firsts, seconds) = (Rows::through(band, 0), Rows::through(band, 1));
    // Any two rows with no cell in common leave a third.
    let mut counts = [0; Rows::MOST];
    for (count, &first) in counts.iter_mut().zip(firsts.all()) {
        *count = seconds.count_apart_from(first) as usize;
    }
    let mut ticket = random.below(TICKETS.max(counts.iter().sum()));
    let mut at = 0;
    while ticket >= *counts[..firsts.len].get(at)? {
        ticket -= counts[at];
        at += 1;
    }
    let first = firsts.rows[at];
    let second = *seconds.all().iter().filter(|&&second| first & second == 0).nth(ticket)?;
    let rows = shuffled([first, second, WHOLE_BAND ^ first ^ second], random);
    Some(array::from_fn(|at| band[at].map(|[a, b, c]| rows.map(|row| (row >> (9 * at)) & (a | b | c)))))
}

/// Rows that a band could have: one cell from each column, no digit twice.
struct Rows {
    /// Past `len`, these are the whole band, which meets every row.
    rows: [Row; Self::MOST],
    len: usize,
}

impl Rows {
    /// Nine picks from the left box, each leaving at most eight from the middle one.
    const MOST: usize = 72;

    /// All that start with the cell at `place` in the band's first column.
    fn through([left, middle, right]: &[Square; 3], place: usize) -> Self {
        let index = |digit: Digits| digit.trailing_zeros() as usize % 16;
        let mut middle_picks_with = [0; 16];
        for (&digit, &picks) in middle.as_flattened().iter().zip(PICKS_TAKING.as_flattened()) {
            middle_picks_with[index(digit)] = picks;
        }
        let right = right.map(|column| column.map(|digit| (digit, middle_picks_with[index(digit)])));
        let mut found = Self { rows: [WHOLE_BAND; Self::MOST], len: 0 };
        for &pick in &PICKS[place * 9..][..9] {
            let start = picked(left, pick);
            // A pick from the middle box fails if it repeats a digit, or uses up a column on the right.
            let mut failing = 0;
            for column in &right {
                let mut using_up = u32::MAX;
                for &(digit, picks) in column {
                    let taken = if start & digit == 0 { 0 } else { u32::MAX };
                    failing |= picks & taken;
                    using_up &= picks | taken;
                }
                failing |= using_up;
            }
            let mut fitting = !failing & ((1 << PICKS.len()) - 1);
            while fitting != 0 {
                let centre = picked(middle, PICKS[fitting.trailing_zeros() as usize]);
                found.rows[found.len] = start | centre << 9 | (ALL_DIGITS ^ start ^ centre) << 18;
                found.len += 1;
                fitting &= fitting - 1;
            }
        }
        found
    }

    fn all(&self) -> &[Row] {
        &self.rows[..self.len]
    }

    /// How many have no cell in common with `row`. Whole blocks of eight compile to vectors.
    fn count_apart_from(&self, row: Row) -> u32 {
        self.rows[..self.len.next_multiple_of(8)].iter().map(|&other| u32::from(other & row == 0)).sum()
    }
}

fn picked(lines: &Square, [a, b, c]: [usize; 3]) -> Digits {
    lines[0][a] | lines[1][b] | lines[2][c]
}

/// A triad's digits, smallest first.
fn members(triad: Digits) -> [Digits; 3] {
    let upper_two = triad & (triad - 1);
    let largest = upper_two & (upper_two - 1);
    [triad ^ upper_two, upper_two ^ largest, largest]
}

fn shuffled(items: [u32; 3], random: &mut Random) -> [u32; 3] {
    ORDERS_OF_THREE[random.below(6)].map(|at| items[at])
}

fn transposed(square: Square) -> Square {
    array::from_fn(|column| square.map(|row| row[column]))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const IN_ORDER: Square = [[1, 2, 4], [8, 16, 32], [64, 128, 256]];

    #[test]
    fn every_grid_keeps_the_rules_and_none_repeats() {
        let grids: HashSet<Grid> = (0..5000).map(|stream| fill(&mut Random::new(1, stream))).collect();
        assert_eq!(grids.len(), 5000);
        assert!(grids.iter().all(|grid| grid.solves(&Grid::EMPTY)));
    }

    #[test]
    fn a_box_has_56_continuations() {
        let mut random = Random::new(2, 0);
        let ways: HashSet<_> = (0..2000).map(|_| other_triads(&IN_ORDER, &mut random)).collect();
        assert_eq!(ways.len(), 56);
    }

    #[test]
    fn three_equal_boxes_have_all_1728_arrangements() {
        let mut random = Random::new(3, 0);
        let bands: HashSet<_> = (0..30_000).map(|_| arrange(&[IN_ORDER; 3], &mut random).unwrap()).collect();
        assert_eq!(bands.len(), 1728);
    }

    /// Rectangles `ab/ba` in two rows of one band, with cells found by `at(row, column)`.
    fn rectangles(band: usize, at: impl Fn(usize, usize) -> u8) -> usize {
        let in_rows = |(upper, lower)| {
            let columns = (0..9).flat_map(|left| (0..left).map(move |right| (left, right)));
            columns.filter(|&(a, b)| at(upper, a) == at(lower, b) && at(upper, b) == at(lower, a)).count()
        };
        [(0, 1), (0, 2), (1, 2)].map(|(a, b)| in_rows((band * 3 + a, band * 3 + b))).iter().sum()
    }

    /// Bands and stacks are drawn in quite different ways, but in uniform grids they are alike.
    #[test]
    fn bands_and_stacks_hold_about_as_many_rectangles() {
        const GRIDS: u64 = 20_000;
        let mut totals = [0; 6];
        for stream in 0..GRIDS {
            let values = *fill(&mut Random::new(4, stream)).values();
            for band in 0..3 {
                totals[band] += rectangles(band, |row, column| values[row * 9 + column]);
                totals[band + 3] += rectangles(band, |row, column| values[column * 9 + row]);
            }
        }
        let means = totals.map(|total| total as f64 / GRIDS as f64);
        assert!(means.iter().all(|mean| (1.85..2.0).contains(mean)), "{means:?}");
    }
}
