//! The search for the smallest isomorph.
//!
//! The result is built a row at a time. All the ways of reaching the smallest first `n` rows are kept,
//! each is tried with every line that may come next, and those that give the smallest row survive.
//! Three things keep their number small:
//!
//! - A digit gets its label where it first appears, as any other label would make a larger string.
//! - Columns that have been blank so far stay *loose*: their order is left open until a row has a clue
//!   in them, and then sorting gives the best order. Only new digits tie, and only ties branch.
//! - Of the empty lines in a band, only the first is tried.
//!
//! Full grids would tie in 23,328 ways on the first row, so they have [a search of their own](super::full).

use super::full::{full_minlex, lines_of};
use crate::grid::Grid;

/// Stands for a digit with no label yet. It sorts after every label, as its own label will.
const NEW: u8 = 15;

/// Nine values of four bits, the leftmost in the highest bits, so that rows compare as numbers.
///
/// ```text
/// bit  35      24 23      12 11       0
///      [ stack 0 ][ stack 1 ][ stack 2 ]
///        0  1  2    3  4  5    6  7  8     position
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row(u64);

impl Row {
    const IN_ORDER: Self = Self(0x012_345_678);
    const LARGEST: Self = Self(u64::MAX);

    /// The `width` values from position `start`.
    #[inline(always)]
    fn span(self, start: usize, width: usize) -> u64 {
        self.0 >> (4 * (9 - start - width)) & ((1 << (4 * width)) - 1)
    }

    #[inline(always)]
    fn get(self, position: usize) -> usize {
        self.span(position, 1) as usize
    }

    /// Exchanges the `width` values from position `left` with those from `right`.
    #[inline]
    fn swapped(self, left: usize, right: usize, width: usize) -> Self {
        let difference = self.span(left, width) ^ self.span(right, width);
        let at = |start| difference << (4 * (9 - start - width));
        Self(self.0 ^ at(left) ^ at(right))
    }
}

/// The grid's nine rows, then its nine columns. Lines are padded so that four bits index them unchecked.
struct Lines {
    cells: [[u8; 16]; 18],
    /// A bit for each line with no clue.
    empty: u32,
}

impl Lines {
    const ROWS: u32 = 0o000_777;
    const COLUMNS: u32 = 0o777_000;

    fn new(grid: &Grid) -> Self {
        let cells = lines_of(grid);
        let empty = cells.iter().rev().fold(0, |empty, line| empty << 1 | u32::from(*line == [0; 16]));
        Self { cells, empty }
    }

    /// The lines worth trying as the next row of `way`.
    #[inline]
    fn choices(&self, way: &Way, starts_band: bool) -> u32 {
        let allowed = if starts_band { way.unused } else { way.unused & 0o7 << (way.line / 3 * 3) };
        let empty = allowed & self.empty;
        allowed & !(self.empty & (empty << 1 & 0o666_666 | empty << 2 & 0o444_444))
    }
}

/// One way of making the rows found so far.
#[derive(Clone, Copy)]
struct Way {
    /// The label of each digit, or [`NEW`]. A blank's is 0.
    labels: [u8; 16],
    /// Which cell of a line goes to each position.
    columns: Row,
    /// A bit for each line that can still become a row.
    unused: u32,
    /// The line that became the latest row.
    line: u32,
}

impl Way {
    const START: Self = {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        Self { labels, columns: Row::IN_ORDER, unused: Lines::ROWS | Lines::COLUMNS, line: 0 }
    };

    /// This way, with `line` as its next row and its columns in a new order.
    #[inline]
    fn then(&self, line: u32, columns: Row) -> Self {
        let direction = if line < 9 { Lines::ROWS } else { Lines::COLUMNS };
        Self { labels: self.labels, columns, unused: self.unused & direction & !(1 << line), line }
    }

    /// The smallest row that `cells` can make, and an order of the columns that makes it.
    #[inline(always)]
    fn arrange(&self, cells: &[u8; 16], loose: Loose) -> (Row, Row) {
        // Labels sit 12 bits above their columns, so sorting by label carries the columns along.
        let cell = |position| {
            let column = self.columns.get(position);
            u64::from(self.labels[usize::from(cells[column] & 15)]) << 12 | column as u64
        };
        let stack = |stack: usize| {
            let cells = [cell(3 * stack), cell(3 * stack + 1), cell(3 * stack + 2)];
            let [a, b, c] = sort_first(loose.columns(stack), cells);
            a << 8 | b << 4 | c
        };
        let [a, b, c] = sort_first(loose.stacks(), [stack(0), stack(1), stack(2)]);
        let join =
            |shift: u32| Row((a >> shift & 0xfff) << 24 | (b >> shift & 0xfff) << 12 | c >> shift & 0xfff);
        (join(12), join(0))
    }
}

/// Sorts the first `count` of three items.
#[inline(always)]
fn sort_first(count: usize, [a, b, c]: [u64; 3]) -> [u64; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match count {
        3 => [low.min(c), low.max(high.min(c)), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

/// Which positions have been blank in every row so far, as the union of those rows. Blanks sort first,
/// so they are the first columns of each stack, and the wholly blank stacks are the first stacks.
#[derive(Clone, Copy)]
struct Loose(Row);

impl Loose {
    /// How many columns of a stack can still be reordered, if more than one.
    #[inline(always)]
    fn columns(self, stack: usize) -> usize {
        Self::count(self.0.span(3 * stack, 3), self.0.span(3 * stack, 2))
    }

    /// How many stacks can still be reordered, if more than one.
    #[inline(always)]
    fn stacks(self) -> usize {
        Self::count(self.0.0, self.0.span(0, 6))
    }

    #[inline(always)]
    fn count(all_three: u64, first_two: u64) -> usize {
        usize::from(all_three == 0) + 2 * usize::from(first_two == 0)
    }
}

/// The state between rows.
struct Search {
    lines: Lines,
    /// Every way of making the rows found so far.
    ways: Vec<Way>,
    /// Room for the next generation of `ways`.
    spare: Vec<Way>,
    loose: Loose,
    /// How many digits have a label.
    labelled: u8,
}

/// The smallest isomorph of a grid with no clash.
pub(crate) fn minlex(grid: &Grid) -> Grid {
    if grid.clues() == 81 {
        return full_minlex(grid, None).0;
    }
    let mut search = Search {
        lines: Lines::new(grid),
        ways: Vec::with_capacity(32),
        spare: Vec::with_capacity(32),
        loose: Loose(Row(0)),
        labelled: 0,
    };
    let mut rows = [[0; 9]; 9];
    search.ways.push(Way::START);
    for (index, values) in rows.iter_mut().enumerate() {
        let row = search.keep_smallest(index % 3 == 0);
        search.branch_on_ties(row);
        *values = search.label(row);
    }
    let mut values = [0; 81];
    values.copy_from_slice(rows.as_flattened());
    Grid::from_valid_values(values)
}

impl Search {
    /// Extends every way by every line, and keeps those that give the smallest row.
    fn keep_smallest(&mut self, starts_band: bool) -> Row {
        let mut smallest = Row::LARGEST;
        for way in &self.ways {
            let mut choices = self.lines.choices(way, starts_band);
            while choices != 0 {
                let line = choices.trailing_zeros();
                choices &= choices - 1;
                let (row, columns) = way.arrange(&self.lines.cells[line as usize], self.loose);
                // Ties and improvements are too frequent to predict, so this is written without branches.
                let kept = if row < smallest { 0 } else { self.spare.len() };
                self.spare.truncate(kept);
                self.spare.push(way.then(line, columns));
                self.spare.truncate(kept + usize::from(row <= smallest));
                smallest = smallest.min(row);
            }
        }
        std::mem::swap(&mut self.ways, &mut self.spare);
        smallest
    }

    /// Adds the other orders of the loose columns and stacks that hold the same new digits in `row`.
    fn branch_on_ties(&mut self, row: Row) {
        for stack in 0..3 {
            self.branch(row, 3 * stack, 1, self.loose.columns(stack));
        }
        self.branch(row, 0, 3, self.loose.stacks());
        self.loose.0.0 |= row.0;
    }

    /// Adds every order of the equal items among `count` sorted ones, each `width` positions wide.
    #[inline(always)]
    fn branch(&mut self, row: Row, start: usize, width: usize, count: usize) {
        let at = |item| start + item * width;
        let tie = |left, right| {
            let value = row.span(at(left), width);
            (right < count) & (value != 0) & (value == row.span(at(right), width))
        };
        if !(tie(0, 1) | tie(1, 2)) {
            return;
        }
        // Swapping each item with each equal one before it, or with none, gives every order once.
        for right in 1..3 {
            let before = self.ways.len();
            for left in (0..right).filter(|&left| tie(left, right)) {
                for index in 0..before {
                    let way = self.ways[index];
                    self.ways.push(Way { columns: way.columns.swapped(at(left), at(right), width), ..way });
                }
            }
        }
    }

    /// Labels the new digits of `row` from left to right, and returns its values.
    fn label(&mut self, row: Row) -> [u8; 9] {
        let mut values = std::array::from_fn(|position| row.get(position) as u8);
        // Of the values in a row, only `NEW` has both of its top bits set.
        let mut new = row.0 & row.0 << 1 & 0x888_888_888;
        while new != 0 {
            let bit = new.ilog2();
            new ^= 1 << bit;
            let position = 8 - bit as usize / 4;
            self.labelled += 1;
            values[position] = self.labelled;
            for way in &mut self.ways {
                let digit = self.lines.cells[way.line as usize][way.columns.get(position)];
                way.labels[usize::from(digit & 15)] = self.labelled;
            }
        }
        values
    }
}
