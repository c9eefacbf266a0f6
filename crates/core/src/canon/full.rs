//! The smallest isomorph of a full grid.
//!
//! Its first row is `123456789`, so a digit's label is the position of its column in that row. Say that a
//! column *leads to* the column in which the first row holds its second row's digit. That is always in
//! another stack, so at least two columns of any stack lead to the same stack, and the second row can start
//! with `45`. Once those two columns are chosen, the smallest second row fixes all the others: each column
//! that is led to takes the first free position of its stack. That leaves only the last six rows to sort.
//!
//! The cycles in which two lines' columns lead to each other [tell](Leads::promise) which lines are worth trying.

use std::hint::select_unpredictable;

use crate::grid::Grid;

/// The grid's nine rows, then its nine columns. Lines are padded so that four bits index them unchecked.
pub(super) type Lines = [[u8; 16]; 18];

pub(super) fn lines_of(grid: &Grid) -> Lines {
    let mut lines = [[0; 16]; 18];
    for (row, values) in grid.values().as_chunks::<9>().0.iter().enumerate() {
        lines[row][..9].copy_from_slice(values);
        for (column, &value) in values.iter().enumerate() {
            lines[9 + column][row] = value;
        }
    }
    lines
}

/// A way of making the first two rows.
#[derive(Clone, Copy)]
struct Start {
    /// The lines that become the two rows.
    lines: [usize; 2],
    /// Which cell of a line goes to each position.
    columns: [u8; 9],
}

/// The smallest isomorph of a full grid that has no clash. With it, the smallest that the moves to it make of a
/// `puzzle` that it solves. If that is the puzzle's only solution, all its isomorphs give the same.
pub fn full_minlex(grid: &Grid, puzzle: Option<&Grid>) -> (Grid, Option<Grid>) {
    let (lines, clues) = (lines_of(grid), puzzle.map(lines_of));
    let (mut smallest, mut moved) = ([u64::MAX; 9], [0; 9]);
    for start in smallest_starts(&lines) {
        let (labels, [first, second]) = (start.labels(&lines), start.lines);
        let third = first / 3 * 9 + 3 - first - second;
        let third_row = start.row(&lines[third], &labels);
        if third_row > smallest[2] {
            continue;
        }
        // The other rows sort by their first cells, which differ. A key has the line in its low byte.
        let band = |step: usize| {
            let top = first / 9 * 9 + (first / 3 + step) % 3 * 3;
            let key = |line: usize| usize::from(at(&labels, at(&lines[line], start.columns[0]))) << 8 | line;
            sorted([key(top), key(top + 1), key(top + 2)])
        };
        let (one, other) = (band(1), band(2));
        let ([d, e, f], [g, h, i]) = if one[0] < other[0] { (one, other) } else { (other, one) };
        let order = [first, second, third, d, e, f, g, h, i].map(|key| key % 256);
        let rows = |lines: &Lines| order.map(|line| start.row(&lines[line], &labels));
        if (third_row, start.row(&lines[order[3]], &labels)) > (smallest[2], smallest[3]) {
            continue;
        }
        let own = rows(&lines);
        if own <= smallest {
            (smallest, moved) = (own, clues.as_ref().map_or([0; 9], rows)).min((smallest, moved));
        }
    }
    (to_grid(smallest), puzzle.map(|_| to_grid(moved)))
}

fn sorted([a, b, c]: [usize; 3]) -> [usize; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(high.min(c)), high.max(c)]
}

fn to_grid(rows: [u64; 9]) -> Grid {
    let mut values = [0; 81];
    for (cells, row) in values.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
        for (position, cell) in cells.iter_mut().enumerate() {
            *cell = (row >> (32 - 4 * position)) as u8 & 15;
        }
    }
    Grid::from_valid_values(values)
}

impl Start {
    /// The label of each digit. A blank's is 0.
    #[inline(always)]
    fn labels(&self, lines: &Lines) -> [u8; 16] {
        let mut labels = [0; 16];
        for (label, column) in (1..10).zip(self.columns) {
            labels[at(&lines[self.lines[0]], column) as usize & 15] = label;
        }
        labels
    }

    /// The row that a line makes, at four bits a cell, with the first highest.
    #[inline(always)]
    fn row(&self, line: &[u8; 16], labels: &[u8; 16]) -> u64 {
        self.columns.iter().fold(0, |row, &column| row << 4 | u64::from(at(labels, at(line, column))))
    }
}

#[inline(always)]
fn at(table: &[u8; 16], index: u8) -> u8 {
    table[usize::from(index & 15)]
}

/// Every way of making the smallest second row.
fn smallest_starts(lines: &Lines) -> Vec<Start> {
    let next = |line: usize| line / 3 * 3 + (line + 1) % 3;
    let mut promises = [(0, 0); 18];
    for (line, promise) in promises.iter_mut().enumerate() {
        *promise = Leads::new(&lines[line], &lines[next(line)]).promise();
    }
    let best = promises.iter().map(|(rank, _)| *rank).min();
    let (mut starts, mut smallest) = (Vec::with_capacity(32), u64::MAX);
    for line in (0..18).filter(|&line| Some(promises[line].0) == best) {
        for [first, second] in [[line, next(line)], [next(line), line]] {
            let leads = Leads::new(&lines[first], &lines[second]);
            let mut pairs = leads.pairs_from(promises[line].1);
            while pairs != 0 {
                let (a, b) = pair(pairs.trailing_zeros() as u8);
                pairs &= pairs - 1;
                let columns = leads.order_from(a, b);
                let row = leads.second_row(columns);
                // Ties and improvements are too frequent to predict, so this is written without branches.
                let kept = if row < smallest { 0 } else { starts.len() };
                starts.truncate(kept);
                starts.push(Start { lines: [first, second], columns });
                starts.truncate(kept + usize::from(row <= smallest));
                smallest = smallest.min(row);
            }
        }
    }
    starts
}

/// One of the 18 ordered pairs of columns that share a stack. Two in a row start with the same column.
#[inline(always)]
fn pair(index: u8) -> (u8, u8) {
    (index / 2, [1, 2, 2, 0, 0, 1, 4, 5, 5, 3, 3, 4, 7, 8, 8, 6, 6, 7][usize::from(index)])
}

/// The column that each column leads to.
struct Leads([u8; 16]);

impl Leads {
    #[inline(always)]
    fn new(first_row: &[u8; 16], second_row: &[u8; 16]) -> Self {
        let (mut column_of, mut leads) = ([0; 16], [0; 16]);
        for column in 0..9 {
            column_of[usize::from(at(first_row, column) & 15)] = column;
        }
        for (lead, &digit) in leads[..9].iter_mut().zip(second_row) {
            *lead = at(&column_of, digit);
        }
        Self(leads)
    }

    #[inline(always)]
    fn from(&self, column: u8) -> u8 {
        at(&self.0, column)
    }

    /// How small a second row the two lines make in either order, and a bit for each column that may start it.
    ///
    /// | Rank | Second row | Whole stacks lead to each other | Columns on the shortest cycles |
    /// |---|---|---|---|
    /// | 0 | `456789123` | Yes | Nine, in threes |
    /// | 1 | `456789132` | Yes | Three |
    /// | 2 | `456789231` | Yes | Nine, in one cycle |
    /// | 3 | `457189236` | No | Four, in twos |
    /// | 4 | `457189…` | No | Two or six, in twos |
    /// | 5 | Any other | No | None in twos |
    #[inline(always)]
    fn promise(&self) -> (u8, u32) {
        const ALL: u32 = 0o777;
        let returning = |steps: usize| {
            let end = |column| (0..steps).fold(column, |column, _| self.from(column));
            (0..9).fold(0, |all, column| all | u32::from(end(column) == column) << column)
        };
        if same_stack(self.from(0), self.from(1)) & same_stack(self.from(0), self.from(2)) {
            return match returning(3) {
                ALL => (0, ALL),
                0 => (2, ALL),
                columns => (1, columns),
            };
        }
        let columns = returning(2);
        match columns.count_ones() {
            0 => (5, ALL),
            count => (if count == 4 { 3 } else { 4 }, columns),
        }
    }

    /// A bit for each [`pair`] that starts with one of these `columns`, and leads to one stack.
    #[inline(always)]
    fn pairs_from(&self, columns: u32) -> u32 {
        let is_wanted = |(a, b): (u8, u8)| (columns >> a & 1 == 1) & same_stack(self.from(a), self.from(b));
        (0..18).fold(0, |all, index| all | u32::from(is_wanted(pair(index))) << index)
    }

    /// The best order of the columns that starts with `a` and `b`, which lead to the same stack.
    #[inline(always)]
    fn order_from(&self, a: u8, b: u8) -> [u8; 9] {
        let (c, d, e) = (third(a, b), self.from(a), self.from(b));
        let f = third(d, e);
        let (after_c, after_d, after_e) = (self.from(c), self.from(d), self.from(e));
        // After `456` the second stack leads wholly to the third. After `457`, one of its columns leads back.
        let onward = select_unpredictable(same_stack(after_d, a), after_e, after_d);
        let (g, h) = select_unpredictable(after_c == f, (after_d, after_e), (after_c, onward));
        [a, b, c, d, e, f, g, h, third(g, h)]
    }

    /// The second row from its fourth cell on, as the position that each column leads to. The opening gives the rest.
    #[inline(always)]
    fn second_row(&self, columns: [u8; 9]) -> u64 {
        let positions =
            (0..9).zip(columns).fold(0_u64, |all, (position, column)| all | position << (4 * column));
        columns[3..].iter().fold(0, |row, &column| row << 4 | positions >> (4 * self.from(column)) & 15)
    }
}

/// The first column of each column's stack.
const STACK: [u8; 16] = [0, 0, 0, 3, 3, 3, 6, 6, 6, 0, 0, 0, 0, 0, 0, 0];

#[inline(always)]
fn same_stack(a: u8, b: u8) -> bool {
    at(&STACK, a) == at(&STACK, b)
}

/// The remaining column of the stack that holds `a` and `b`.
#[inline(always)]
fn third(a: u8, b: u8) -> u8 {
    3 * at(&STACK, a) + 3 - a - b
}
