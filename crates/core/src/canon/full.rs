//! The ways that the smallest isomorph of a full grid can start.
//!
//! Its first row is `123456789`, so a digit's label is the position of its column in that row. Say that a
//! column *leads to* the column in which the first row holds its second row's digit. That is always in
//! another stack, so at least two columns of any stack lead to the same stack, and the second row can start
//! with `45`. Once those two columns are chosen, the smallest second row fixes all the others: each column
//! that is led to takes the first free position of its stack.

/// A way of making the first two rows.
pub(super) struct Start {
    /// The lines that become the two rows.
    pub(super) lines: [usize; 2],
    /// Which cell of a line goes to each position.
    pub(super) columns: [u8; 9],
}

/// The smallest second row that the 18 `lines` of a full grid can make, and every way of making it.
pub(super) fn smallest_starts(lines: &[[u8; 16]; 18]) -> ([u8; 9], Vec<Start>) {
    let mut starts = Vec::with_capacity(32);
    let (mut smallest, mut best_opening) = (u64::MAX, u8::MAX);
    for first in 0..18 {
        let mut column_of = [0; 16];
        for (column, &digit) in (0..9).zip(&lines[first]) {
            column_of[usize::from(digit & 15)] = column;
        }
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            let leads = Leads::new(&lines[second], &column_of);
            let mut pairs = leads.promising_pairs(&mut best_opening);
            while pairs != 0 {
                let [a, b] = PAIRS[pairs.trailing_zeros() as usize];
                pairs &= pairs - 1;
                let columns = leads.order_from(a, b);
                let row = leads.second_row(columns);
                if row < smallest {
                    smallest = row;
                    starts.clear();
                }
                if row == smallest {
                    starts.push(Start { lines: [first, second], columns });
                }
            }
        }
    }
    (std::array::from_fn(|position| (smallest >> (32 - 4 * position) & 15) as u8 + 1), starts)
}

/// The ordered pairs of columns that share a stack.
const PAIRS: [[u8; 2]; 18] = {
    let mut pairs = [[0; 2]; 18];
    let mut index = 0;
    while index < 18 {
        let a = index / 2;
        pairs[index as usize] = [a, a / 3 * 3 + (a + 1 + index % 2) % 3];
        index += 1;
    }
    pairs
};

/// The column that each column leads to.
struct Leads([u8; 16]);

impl Leads {
    #[inline(always)]
    fn new(second_row: &[u8; 16], column_of: &[u8; 16]) -> Self {
        let mut leads = [0; 16];
        for (lead, &digit) in leads[..9].iter_mut().zip(second_row) {
            *lead = column_of[usize::from(digit & 15)];
        }
        Self(leads)
    }

    #[inline(always)]
    fn from(&self, column: u8) -> u8 {
        self.0[usize::from(column & 15)]
    }

    /// A bit for each of [`PAIRS`] that may start the smallest second row. `best_opening` is the best class
    /// of row seen so far: 0 for those that start `456`, 1 for `4571`, and 2 for the rest.
    #[inline(always)]
    fn promising_pairs(&self, best_opening: &mut u8) -> u32 {
        let (mut together, mut returning) = (0_u32, 0_u32);
        for (index, &[a, b]) in PAIRS.iter().enumerate() {
            together |= u32::from(same_stack(self.from(a), self.from(b))) << index;
            returning |= u32::from(self.from(self.from(a)) == a) << index;
        }
        let classes = [if together == (1 << 18) - 1 { together } else { 0 }, together & returning, together];
        let opening = u8::from(classes[0] == 0) + u8::from(classes[0] | classes[1] == 0);
        *best_opening = opening.min(*best_opening);
        classes[usize::from(*best_opening)]
    }

    /// The best order of the columns that starts with `a` and `b`, which lead to the same stack.
    #[inline(always)]
    fn order_from(&self, a: u8, b: u8) -> [u8; 9] {
        let (c, d, e) = (third(a, b), self.from(a), self.from(b));
        let f = third(d, e);
        let (g, h) = if self.from(c) == f {
            // `456`: the second stack leads wholly to the third.
            (self.from(d), self.from(e))
        } else {
            // `457`: one column of the second stack leads back to the first, and two to the third.
            (self.from(c), if same_stack(self.from(d), a) { self.from(e) } else { self.from(d) })
        };
        [a, b, c, d, e, f, g, h, third(g, h)]
    }

    /// The position, in four bits, that each column leads to; the first column's is highest.
    #[inline(always)]
    fn second_row(&self, columns: [u8; 9]) -> u64 {
        let mut position_of = [0_u8; 16];
        for (position, column) in (0..9).zip(columns) {
            position_of[usize::from(column & 15)] = position;
        }
        let position = |column| u64::from(position_of[usize::from(self.from(column) & 15)]);
        columns.iter().fold(0, |row, &column| row << 4 | position(column))
    }
}

/// The first column of each column's stack.
const STACK: [u8; 16] = [0, 0, 0, 3, 3, 3, 6, 6, 6, 0, 0, 0, 0, 0, 0, 0];

#[inline(always)]
fn same_stack(a: u8, b: u8) -> bool {
    STACK[usize::from(a & 15)] == STACK[usize::from(b & 15)]
}

/// The remaining column of the stack that holds `a` and `b`.
#[inline(always)]
fn third(a: u8, b: u8) -> u8 {
    3 * STACK[usize::from(a & 15)] + 3 - a - b
}
