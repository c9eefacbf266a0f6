//! The candidates of all lanes, and the inference that narrows them.

use crate::engine::boxes::{BOX_CELLS, allowed_lines, any_and_two_of_nine, at_least_two, neighbours, triads};
use crate::engine::simd::{Word, step};

/// One word for each row of the exact-cover matrix.
pub(super) struct Sliced<W> {
    /// `[box][digit][place]`: the lanes in which the digit may stand there.
    pub(super) candidates: [[[W; 9]; 9]; 9],
    /// `[box][digit]`: the lanes in which the digit may stand in each of the box's [`triads`].
    pub(super) triads: [[[W; 6]; 9]; 9],
    singles: Singles<W>,
}

/// What is known of the box being swept. Kept between boxes only so that nothing has to clear it.
struct Singles<W> {
    /// Per digit: it has a second place, so it is no hidden single.
    spread: [W; 9],
    /// Per place: it has a second digit, so it is no naked single.
    several: [W; 9],
    /// Per place: it is some digit's only place.
    taken: [W; 9],
}

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub(super) struct Progress<W> {
    /// Something was deduced, so another sweep may deduce more.
    pub(super) changed: W,
    /// Some cell had several candidates.
    pub(super) open: W,
    /// No contradiction showed.
    pub(super) alive: W,
}

/// How many sweeps to run before watching, going by how many the last call of [`Sliced::settle`] took.
/// It changes only the speed, never a result.
#[derive(Default)]
pub(super) struct Pace(usize);

/// Diagonal by diagonal, so that each box is swept soon after all four of its neighbours.
static SWEEP_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// Sweeps go on while more than one lane in this many is still changing. The rest wait a round.
/// On the public corpora, 3 and 6 each lose a few percent.
const STRAGGLERS: usize = 4;

/// For each cell, the index of its first digit among all 729 candidates. Each next digit is 9 further.
static FIRST_WORD: [u16; 81] = {
    let mut words = [0; 81];
    let mut n = 0;
    while n < 81 {
        words[BOX_CELLS[n / 9][n % 9]] = (n / 9 * 81 + n % 9) as u16;
        n += 1;
    }
    words
};

/// Each digit's word at one place of a box.
#[inline(always)]
pub(super) fn digits_at<W: Word>(square: &[[W; 9]; 9], place: usize) -> [W; 9] {
    let mut digits = [W::none(); 9];
    for digit in 0..9 {
        digits[digit] = square[digit][place];
    }
    digits
}

impl<W: Word> Sliced<W> {
    pub(super) fn new() -> Self {
        let nine = [W::none(); 9];
        let singles = Singles { spread: nine, several: nine, taken: nine };
        Self { candidates: [[nine; 9]; 9], triads: [[[W::none(); 6]; 9]; 9], singles }
    }

    /// The word of one candidate, by its cell in reading order.
    #[inline(always)]
    pub(super) fn word(&mut self, cell: usize, digit: usize) -> &mut W {
        // No cell starts past 656; saying so spares a bounds check for each digit.
        let first = usize::from(FIRST_WORD[cell]).min(656);
        &mut self.candidates.as_flattened_mut().as_flattened_mut()[first + 9 * digit]
    }

    /// Sweeps until few of the `active` lanes have more to gain.
    #[inline(always)]
    pub(super) fn settle(&mut self, active: W, pace: &mut Pace) -> Progress<W> {
        for _ in 0..pace.0 {
            self.sweep::<false>();
        }
        let few = active.count() / STRAGGLERS;
        let mut watched = 0;
        loop {
            let progress = self.sweep::<true>();
            let unsolved = active & progress.open & progress.alive;
            let changing = (unsolved & progress.changed).count();
            watched += 1;
            // With no lane stuck, one more sweep may well finish them all and spare the search.
            if changing == 0 || (changing <= few && changing < unsolved.count()) {
                pace.0 = if watched == 1 && changing <= few / 2 {
                    pace.0.saturating_sub(1)
                } else {
                    pace.0 + watched - 1
                };
                return progress;
            }
        }
    }

    /// One pass of inference, box by box. Without `WATCH` it is faster, and reports nothing.
    #[inline(always)]
    fn sweep<const WATCH: bool>(&mut self) -> Progress<W> {
        step!(W, Sweep, {
            let mut progress = Progress { changed: W::none(), open: W::none(), alive: W::all() };
            let Self { candidates, triads, singles } = self;
            for &square in &SWEEP_ORDER {
                let candidates = &mut candidates[square];
                singles.lock_candidates(candidates, neighbours(triads, square));
                singles.find::<WATCH>(candidates, &mut progress);
                singles.place::<WATCH>(candidates, &mut triads[square], &mut progress);
            }
            progress
        })
    }
}

impl<W: Word> Singles<W> {
    /// Removes what the neighbouring boxes rule out, and notes the digits that still have several places.
    #[inline(always)]
    fn lock_candidates(&mut self, square: &mut [[W; 9]; 9], [p, q, u, v]: [&[[W; 6]; 9]; 4]) {
        for (digit, places) in square.iter_mut().enumerate() {
            let [p, q, u, v] = [&p[digit], &q[digit], &u[digit], &v[digit]];
            let rows = allowed_lines([p[0], p[1], p[2]], [q[0], q[1], q[2]]);
            let columns = allowed_lines([u[3], u[4], u[5]], [v[3], v[4], v[5]]);
            for place in 0..9 {
                places[place] = places[place] & rows[place / 3] & columns[place % 3];
            }
            self.spread[digit] = at_least_two(places);
        }
    }

    /// Notes the places that hold a naked or a hidden single.
    #[inline(always)]
    fn find<const WATCH: bool>(&mut self, square: &[[W; 9]; 9], progress: &mut Progress<W>) {
        let spread = self.spread;
        for place in 0..9 {
            let digits = digits_at(square, place);
            let several = at_least_two(&digits);
            let taken = if WATCH {
                let mut hidden = digits;
                for digit in 0..9 {
                    hidden[digit] = digits[digit].without(spread[digit]);
                }
                let (taken, twice) = any_and_two_of_nine(&hidden);
                progress.open = progress.open.or_without(several, taken);
                progress.alive = progress.alive.without(twice);
                taken
            } else {
                any_without(&digits, &spread)
            };
            (self.taken[place], self.several[place]) = (taken, several);
        }
    }

    /// A hidden single evicts other digits from its place, and a naked single evicts its digit from
    /// other places. Then the box's triads are brought up to date.
    #[inline(always)]
    fn place<const WATCH: bool>(
        &self,
        square: &mut [[W; 9]; 9],
        lines: &mut [[W; 6]; 9],
        progress: &mut Progress<W>,
    ) {
        let Singles { spread, several, taken } = self;
        let (several, taken) = (*several, *taken);
        for digit in 0..9 {
            let (places, before) = (&mut square[digit], &mut lines[digit]);
            let placed = any_without(places, &several);
            let spread = spread[digit];
            for place in 0..9 {
                places[place] =
                    places[place].without_both(taken[place], spread).without_both(placed, several[place]);
            }
            let after = triads(places);
            if WATCH {
                let mut changed = before[0].without(after[0]);
                for line in 1..6 {
                    changed = changed.or_without(before[line], after[line]);
                }
                progress.changed = progress.changed | changed;
                progress.alive = progress.alive & W::any(after[0], after[1], after[2]);
            }
            *before = after;
        }
    }
}

/// Where any word of `x` is set and its partner in `not` is clear.
#[inline(always)]
fn any_without<W: Word>(x: &[W; 9], not: &[W; 9]) -> W {
    let mut thirds = [W::none(); 3];
    for k in 0..3 {
        thirds[k] = x[k].without(not[k]).or_without(x[k + 3], not[k + 3]).or_without(x[k + 6], not[k + 6]);
    }
    W::any(thirds[0], thirds[1], thirds[2])
}
