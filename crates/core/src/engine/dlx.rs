//! Knuth's dancing links in fixed arrays, choosing columns by conflict weight.
//!
//! The matrix has a row for each of the 729 candidates and a column for each of the 324 constraints:
//! every cell has a digit, and every unit has every digit. Each fixed rule for choosing a column has
//! grids that stall it, so this one learns: it takes the least size ÷ (times the column ran empty).
//!
//! ```text
//! link 0..2916     four for each candidate, at 4 × (9 × cell + digit) + 0..4
//! link 2916..3240  the head of each column
//! ```
//! A row's links stand side by side, so only the vertical lists need pointers.

use std::ops::ControlFlow;

use super::stop::{Deadline, Visit};
use crate::grid::{Cell, Digit, Grid, Marks};

const COLUMNS: usize = 324;
const HEADS: usize = 729 * 4;
/// The head of the list of columns that are not yet covered.
const ROOT: usize = COLUMNS;

/// The guesses that it is worth making here once another engine has made `guesses` in vain. Each costs
/// as much as dozens there, so the share shrinks as a puzzle proves to be hard and not just awkward.
pub(super) fn budget_after(guesses: u64) -> u64 {
    16 * guesses.isqrt()
}

static COLUMN_OF: [u16; HEADS] = {
    let mut columns = [0; HEADS];
    let mut link = 0;
    while link < HEADS {
        let (cell, digit) = (link / 36, link / 4 % 9);
        columns[link] = match link % 4 {
            0 => cell,
            k => 81 + Cell::from_index(cell).units()[k - 1].index() * 9 + digit,
        } as u16;
        link += 1;
    }
    columns
};

/// Doubly linked rings over the numbers below `N`. An unlinked item remembers its place.
struct Rings<const N: usize> {
    previous: [u16; N],
    next: [u16; N],
}

impl<const N: usize> Rings<N> {
    const fn new() -> Self {
        Self { previous: [0; N], next: [0; N] }
    }

    fn start(&mut self, head: usize) {
        (self.previous[head], self.next[head]) = (head as u16, head as u16);
    }

    fn append(&mut self, head: usize, item: usize) {
        (self.previous[item], self.next[item]) = (self.previous[head], head as u16);
        self.relink(item);
    }

    fn unlink(&mut self, item: usize) {
        let (previous, next) = (self.previous[item], self.next[item]);
        self.next[usize::from(previous)] = next;
        self.previous[usize::from(next)] = previous;
    }

    fn relink(&mut self, item: usize) {
        self.next[usize::from(self.previous[item])] = item as u16;
        self.previous[usize::from(self.next[item])] = item as u16;
    }

    fn after(&self, item: usize) -> usize {
        self.next[item].into()
    }

    fn before(&self, item: usize) -> usize {
        self.previous[item].into()
    }
}

pub(super) struct Dlx {
    links: Rings<{ HEADS + COLUMNS }>,
    uncovered: Rings<{ COLUMNS + 1 }>,
    size: [u8; COLUMNS],
    /// One more than the times each column has run empty in this search.
    weight: [u64; COLUMNS],
    values: [u8; 81],
    guesses: u64,
}

/// The other three links of a link's row.
fn row_mates(link: usize) -> [usize; 3] {
    [link ^ 1, link ^ 2, link ^ 3]
}

fn column_of(link: usize) -> usize {
    COLUMN_OF[link].into()
}

impl Dlx {
    pub(super) const fn new() -> Self {
        Self {
            links: Rings::new(),
            uncovered: Rings::new(),
            size: [0; COLUMNS],
            weight: [1; COLUMNS],
            values: [0; 81],
            guesses: 0,
        }
    }

    /// Shows each solution to `visit` until it breaks, and returns the number of guesses.
    pub(super) fn search(&mut self, marks: &Marks, deadline: &Deadline<'_>, visit: &mut Visit<'_>) -> u64 {
        self.guesses = 0;
        if self.load(marks) {
            let _ = self.descend(deadline, visit);
        }
        self.guesses
    }

    /// Builds the matrix that is left once the givens are placed. False if they clash.
    fn load(&mut self, marks: &Marks) -> bool {
        let links_of = |cell: Cell, digit: Digit| {
            let first = (cell.index() * 9 + digit.index()) * 4;
            first..first + 4
        };
        let givens = marks.givens();
        let mut satisfied = [false; COLUMNS];
        for link in givens.givens().flat_map(|(cell, digit)| links_of(cell, digit)) {
            if std::mem::replace(&mut satisfied[column_of(link)], true) {
                return false;
            }
        }
        (self.values, self.size, self.weight) = (*givens.values(), [0; COLUMNS], [1; COLUMNS]);
        self.uncovered.start(ROOT);
        for column in (0..COLUMNS).filter(|&column| !satisfied[column]) {
            self.uncovered.append(ROOT, column);
            self.links.start(HEADS + column);
        }
        for row in Cell::all().flat_map(|cell| marks[cell].iter().map(move |digit| links_of(cell, digit))) {
            if row.clone().all(|link| !satisfied[column_of(link)]) {
                for link in row {
                    self.links.append(HEADS + column_of(link), link);
                    self.size[column_of(link)] += 1;
                }
            }
        }
        true
    }

    /// Breaking leaves the matrix half covered, which the next `load` mends.
    fn descend(&mut self, deadline: &Deadline<'_>, visit: &mut Visit<'_>) -> ControlFlow<()> {
        let Some(column) = self.choose() else { return visit(&Grid::from_valid_values(self.values)) };
        if self.size[column] == 0 {
            self.weight[column] += 1;
            return ControlFlow::Continue(());
        }
        self.cover(column);
        let mut link = self.links.after(HEADS + column);
        while link < HEADS {
            let next = self.links.after(link);
            // The last row of a column is forced, not guessed.
            self.guesses += u64::from(next < HEADS);
            if next < HEADS && deadline.stops(self.guesses) {
                return ControlFlow::Break(());
            }
            self.values[link / 36] = Digit::from_index(link / 4 % 9).get();
            row_mates(link).into_iter().for_each(|mate| self.cover(column_of(mate)));
            self.descend(deadline, visit)?;
            row_mates(link).into_iter().rev().for_each(|mate| self.uncover(column_of(mate)));
            link = next;
        }
        self.uncover(column);
        ControlFlow::Continue(())
    }

    /// A column with no choice in it, else the one of least size ÷ weight. `None` when all are covered.
    fn choose(&self) -> Option<usize> {
        let (mut best, mut best_size, mut best_weight) = (None, 1, 0);
        let mut column = self.uncovered.after(ROOT);
        while column != ROOT {
            let (size, weight) = (u64::from(self.size[column]), self.weight[column]);
            if size <= 1 {
                return Some(column);
            }
            if size * best_weight < best_size * weight {
                (best, best_size, best_weight) = (Some(column), size, weight);
            }
            column = self.uncovered.after(column);
        }
        best
    }

    fn cover(&mut self, column: usize) {
        self.uncovered.unlink(column);
        let mut link = self.links.after(HEADS + column);
        while link < HEADS {
            for mate in row_mates(link) {
                self.links.unlink(mate);
                self.size[column_of(mate)] -= 1;
            }
            link = self.links.after(link);
        }
    }

    fn uncover(&mut self, column: usize) {
        let mut link = self.links.before(HEADS + column);
        while link < HEADS {
            for mate in row_mates(link) {
                self.links.relink(mate);
                self.size[column_of(mate)] += 1;
            }
            link = self.links.before(link);
        }
        self.uncovered.relink(column);
    }
}
