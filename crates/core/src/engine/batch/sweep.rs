//! Inference in all lanes: passes over the nine boxes, until most lanes have settled.
//!
//! A visit to a box spreads its crossings into candidates, finds its singles, and removes the crossings
//! whose triads are left empty. Locked candidates need no rule of their own: crossings are just that.
//!
//! Stronger rules (naked pairs, triads with three digits) cost more in each sweep than the rounds that they save.
//! Lighter sweeps, which skip a kind of single, need so many more that nothing is gained.
//! Gathering `taken` digit by digit, in the 32 registers of AVX-512, gains nothing.

use super::numbers::full_add;
use super::pace::Pace;
use super::sliced::{Candidates, Sliced, for_each_box, keep_lines};
use crate::engine::boxes::{any_and_two, at_least_two, triads};
use crate::engine::simd::{Word, step, zeroed};

/// The active lanes that need attention. The others are still changing.
#[derive(Clone, Copy)]
pub(super) struct Verdicts<W> {
    pub(super) dead: W,
    /// Every cell has a digit that is confined to it, and every digit crosses every band. That is a grid
    /// that keeps the rules, however it was reached.
    pub(super) solved: W,
    /// Nothing more can be deduced.
    pub(super) stuck: W,
    /// No cell has over two candidates. If the lane is stuck, it is then *symmetric*: each missing digit
    /// has exactly two places in each unit, so taking the other digit in every open cell turns one
    /// solution into another. Both sides of a guess have the same count, and only one needs a search.
    pub(super) only_pairs: W,
}

/// What a watched sweep saw in each lane.
#[derive(Clone, Copy)]
struct Progress<W> {
    /// Something was deduced, so another sweep may deduce more.
    changed: W,
    /// Some cell holds no single.
    unfinished: W,
    /// Some such cell has over two candidates.
    crowded: W,
    contradiction: W,
}

pub(super) struct Sweeper<W> {
    /// `[box][place]`: the last watched sweep left the cell with exactly two candidates.
    pub(super) pairs: [[W; 9]; 9],
    // The rest is about the box being visited.
    /// `[digit][place]`, in the free cells.
    candidates: [[W; 9]; 9],
    /// Per digit: it has no second place.
    single: [W; 9],
    /// Per place: it has no second digit.
    lone: [W; 9],
    /// Per place: it is some digit's only place.
    taken: [W; 9],
}

impl<W: Word> Sweeper<W> {
    pub(super) fn new() -> Self {
        Self { candidates: zeroed(), pairs: zeroed(), single: zeroed(), lone: zeroed(), taken: zeroed() }
    }

    /// Sweeps until few of the `active` lanes have more to gain. Only `allowed` candidates count.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        sliced: &mut Sliced<W>,
        allowed: Option<&Candidates<W>>,
        active: W,
        pace: &mut Pace,
    ) -> Verdicts<W> {
        for _ in 0..pace.unwatched {
            self.sweep::<false>(sliced, allowed);
        }
        let (mut alive, mut extra) = (active, 0);
        // Seeing which lanes are solved takes a fraction of a watched sweep.
        while pace.is_easy {
            sliced.find_filled_cells(allowed);
            let solved = active & sliced.filled() & sliced.crossable();
            if Pace::is_nearly_all(solved, active) {
                pace.note(extra, true);
                return Verdicts { dead: W::none(), solved, stuck: W::none(), only_pairs: W::none() };
            }
            if extra == 1 {
                break;
            }
            self.sweep::<false>(sliced, allowed);
            extra = 1;
        }
        loop {
            let Progress { changed, unfinished, crowded, contradiction } =
                self.sweep::<true>(sliced, allowed);
            alive = alive.without(contradiction);
            let (solved, unsolved) = (alive.without(unfinished), alive & unfinished);
            let is_easy = Pace::is_nearly_all(solved, active);
            if is_easy || Pace::is_enough(unsolved & changed, unsolved, active) {
                pace.note(extra, is_easy);
                return Verdicts {
                    dead: active.without(alive),
                    solved,
                    stuck: unsolved.without(changed),
                    only_pairs: !crowded,
                };
            }
            extra += 1;
        }
    }

    /// Visits every box. Without `WATCH` it is faster, and reports nothing.
    #[inline(always)]
    fn sweep<const WATCH: bool>(
        &mut self,
        sliced: &mut Sliced<W>,
        allowed: Option<&Candidates<W>>,
    ) -> Progress<W> {
        match (WATCH, allowed) {
            (false, None) => step!(W, Sweep, self.visit_all::<false>(sliced, None)),
            (true, None) => step!(W, WatchedSweep, self.visit_all::<true>(sliced, None)),
            (false, Some(allowed)) => step!(W, SweepMarks, self.visit_all::<false>(sliced, Some(allowed))),
            (true, Some(allowed)) => {
                step!(W, WatchedSweepMarks, self.visit_all::<true>(sliced, Some(allowed)))
            }
        }
    }

    #[inline(always)]
    fn visit_all<const WATCH: bool>(
        &mut self,
        sliced: &mut Sliced<W>,
        allowed: Option<&Candidates<W>>,
    ) -> Progress<W> {
        // See `reload`, which affects only memory that has passed through here.
        let (this, sliced) = std::hint::black_box((self, sliced));
        let none = W::none();
        let mut progress = Progress { changed: none, unfinished: none, crowded: none, contradiction: none };
        for_each_box!(|square, diagonal| {
            this.find_places(sliced, allowed, square, diagonal);
            this.find_singles::<WATCH>(&mut sliced.free[square], square, &mut progress);
            this.narrow::<WATCH>(sliced, square, diagonal, &mut progress);
            if WATCH {
                progress.contradiction = progress.contradiction | sliced.shares_a_cell(square);
            }
        });
        if WATCH {
            progress.contradiction = progress.contradiction | !sliced.crossable();
        }
        progress
    }

    /// Digit by digit: finds its places among the free cells, and whether it has a second.
    #[inline(always)]
    fn find_places(
        &mut self,
        sliced: &Sliced<W>,
        allowed: Option<&Candidates<W>>,
        square: usize,
        diagonal: usize,
    ) {
        for digit in 0..9 {
            reload::<W>();
            let (rows, columns) = sliced.triads(square, diagonal, digit);
            let mut places = [W::none(); 9];
            for place in 0..9 {
                places[place] = sliced.free[square][place] & rows[place / 3] & columns[place % 3];
                if let Some(allowed) = allowed {
                    places[place] = places[place] & allowed[square][digit][place];
                }
            }
            self.candidates[digit] = places;
            self.single[digit] = !at_least_two(&places);
        }
    }

    /// Place by place: finds the singles. A hidden one takes its cell from the free cells. A naked one does
    /// so at the next visit, by when it is a hidden one too.
    #[inline(always)]
    fn find_singles<const WATCH: bool>(
        &mut self,
        free: &mut [W; 9],
        square: usize,
        progress: &mut Progress<W>,
    ) {
        for place in 0..9 {
            reload::<W>();
            let mut digits = [W::none(); 9];
            for digit in 0..9 {
                digits[digit] = self.candidates[digit][place];
            }
            let taken = any_in_both(&digits, &self.single);
            free[place] = free[place].without(taken);
            let several = if WATCH {
                let (odd, several, many) = count_roughly(&digits);
                let (open, crowded) = (several.without(taken), odd | many);
                self.pairs[square][place] = open.without(crowded);
                progress.crowded = progress.crowded.or_both(open, crowded);
                progress.unfinished = progress.unfinished | open;
                progress.contradiction = progress.contradiction.or_without(free[place], odd | several);
                several
            } else {
                at_least_two(&digits)
            };
            (self.lone[place], self.taken[place]) = (!several, taken);
        }
    }

    /// Digit by digit: a hidden single evicts the other digits from its cell, and a naked single evicts
    /// its digit from the other cells.
    #[inline(always)]
    fn narrow<const WATCH: bool>(
        &self,
        sliced: &mut Sliced<W>,
        square: usize,
        diagonal: usize,
        progress: &mut Progress<W>,
    ) {
        for digit in 0..9 {
            reload::<W>();
            let (mut places, spread) = (self.candidates[digit], !self.single[digit]);
            let naked = any_in_both(&places, &self.lone);
            for place in 0..9 {
                let not_evicted = places[place].without_both(self.taken[place], spread);
                places[place] = not_evicted & (self.lone[place] | !naked);
            }
            // A digit that was done has no free cell, and must keep its crossings: a diagonal meets every triad.
            let done = std::mem::replace(&mut sliced.done[square][digit], self.single[digit]);
            (places[0], places[4], places[8]) = (places[0] | done, places[4] | done, places[8] | done);
            let kept = triads(&places);
            if WATCH {
                let has_two = W::majority(kept[0], kept[1], kept[2]) | W::majority(kept[3], kept[4], kept[5]);
                // A digit that is alone in two cells.
                progress.contradiction = progress.contradiction.or_both(has_two, naked);
            }
            let (rows, columns) = ([kept[0], kept[1], kept[2]], [kept[3], kept[4], kept[5]]);
            let lost_row = keep_lines(&mut sliced.bands[square / 3], diagonal, digit, rows);
            let lost_column = keep_lines(&mut sliced.bands[3 + square % 3], diagonal, digit, columns);
            if WATCH {
                progress.changed = W::any(progress.changed, lost_row, lost_column);
            }
        }
    }
}

/// Makes the compiler read words from memory where they are used, which costs nothing. Left alone, it
/// copies them to registers ahead of the loop, runs out, and spills them: a tenth slower with AVX2.
/// With room for them, that is a tenth faster instead.
#[inline(always)]
fn reload<W: Word>() {
    if !W::HAS_SPARE_REGISTERS {
        std::hint::black_box(());
    }
}

/// Where some word of `x` is set, and so is its partner in `y`.
#[inline(always)]
fn any_in_both<W: Word>(x: &[W; 9], y: &[W; 9]) -> W {
    let mut thirds = [W::none(); 3];
    for k in 0..3 {
        thirds[k] = (x[k] & y[k]).or_both(x[k + 3], y[k + 3]).or_both(x[k + 6], y[k + 6]);
    }
    W::any(thirds[0], thirds[1], thirds[2])
}

/// Where an odd number of the words are set, where two or more are, and where four or more are.
#[inline(always)]
fn count_roughly<W: Word>(x: &[W; 9]) -> (W, W, W) {
    let ([a, p], [b, q], [c, r]) =
        (full_add(x[0], x[1], x[2]), full_add(x[3], x[4], x[5]), full_add(x[6], x[7], x[8]));
    let [odd, carry] = full_add(a, b, c);
    let (any, two) = any_and_two(p, q, r);
    (odd, any | carry, two.or_both(any, carry))
}
