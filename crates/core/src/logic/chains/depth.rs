//! How deeply trial and error with singles must nest to solve a puzzle.

use super::group::Group;
use super::ids::{Id, IdSet};
use super::numbering::Numbering;
use super::position::{Position, SETTLED};
use super::trials::Trials;
use crate::grid::Grid;
use crate::logic::board::LogicBoard;
use crate::logic::rater::Interrupt;
use crate::logic::units::size;

/// The depth of a board that singles do not solve: 1, 2, or 3 for any more, or if interrupted.
pub(crate) fn trial_depth(board: &LogicBoard, solution: &Grid, interrupt: Interrupt) -> u8 {
    match board.all_candidates().len() {
        ..=256 => DepthSearch::<4>::new(board).depth(board, solution, interrupt),
        _ => DepthSearch::<12>::new(board).depth(board, solution, interrupt),
    }
}

/// A position has no solution.
struct Contradiction;

struct DepthSearch<const W: usize> {
    numbering: Numbering<W>,
    trials: Trials<W>,
}

impl<const W: usize> DepthSearch<W> {
    fn new(board: &LogicBoard) -> Box<Self> {
        Box::new(Self { numbering: Numbering::new(board), trials: Trials::default() })
    }

    fn depth(&mut self, board: &LogicBoard, solution: &Grid, interrupt: Interrupt) -> u8 {
        let mut position = Position::of_board(&self.numbering, board);
        if self.eliminate_by_trials(&mut position).is_ok() && position.open.is_empty() {
            return 1;
        }
        // Only a wrong candidate can fail.
        let mut wrong = IdSet::EMPTY;
        for (id, &(cell, digit)) in (0..).zip(&self.numbering.candidates) {
            if solution.get(cell) != Some(digit) {
                wrong.insert(id);
            }
        }
        let mut untried = wrong;
        let mut has_gained = false;
        while !position.open.is_empty() {
            let Some(id) = self.most_promising(&position, untried) else {
                if !std::mem::take(&mut has_gained) {
                    return 3;
                }
                untried = wrong;
                continue;
            };
            if interrupt() {
                return 3;
            }
            untried -= IdSet::only(id);
            let mut trial = position.clone();
            let outcome = self.eliminate(&mut trial, self.numbering.rivals[id]);
            if outcome.and_then(|()| self.eliminate_by_trials(&mut trial)).is_err() {
                has_gained = true;
                // The position has a solution, so neither of these can fail.
                let outcome = self.eliminate(&mut position, IdSet::only(id));
                let _ = outcome.and_then(|()| self.eliminate_by_trials(&mut position));
            }
        }
        2
    }

    /// The candidate whose elimination would leave the smallest groups. The order changes only the time.
    fn most_promising(&self, position: &Position<W>, among: IdSet<W>) -> Option<Id> {
        let gain = |group: Group| [0, 0, 27, 9, 3, 1, 0, 0, 0, 0][size(position.choices(group))];
        let total = |&id: &Id| self.numbering.memberships[id].iter().map(|it| gain(it.group)).sum::<u32>();
        (among & position.open).iter().max_by_key(total)
    }

    /// Eliminates the candidates that fail with singles alone, until none does.
    fn eliminate_by_trials(&mut self, position: &mut Position<W>) -> Result<(), Contradiction> {
        loop {
            let failing = self.trials.try_all(&self.numbering, position);
            if failing.is_empty() {
                return Ok(());
            }
            self.eliminate(position, failing)?;
        }
    }

    /// Eliminates candidates, and fills in the singles that follow.
    fn eliminate(&self, position: &mut Position<W>, mut victims: IdSet<W>) -> Result<(), Contradiction> {
        let mut trues = IdSet::EMPTY;
        victims &= position.open;
        while !victims.is_empty() {
            position.open -= victims;
            let mut next = IdSet::EMPTY;
            for membership in victims.iter().flat_map(|id| self.numbering.memberships[id]) {
                let left = position.masks[membership.group] & !membership.bit;
                position.masks[membership.group] = left;
                if left == 0 {
                    return Err(Contradiction);
                } else if left < SETTLED && size(left) == 1 {
                    let last = self.numbering.member(membership.group, left);
                    trues.insert(last);
                    next |= self.numbering.rivals[last];
                }
            }
            victims = next & position.open;
        }
        position.open -= trues;
        trues.iter().for_each(|id| position.masks.settle(&self.numbering.memberships[id]));
        Ok(())
    }
}
