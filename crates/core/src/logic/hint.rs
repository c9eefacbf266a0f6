//! Help with a game in progress, from what the player can see.

use std::ops::ControlFlow::{Break, Continue};

use super::board::LogicBoard;
use super::candidates::CandidateSet;
use super::course::{self, Action};
use super::deduction::{Deduction, Effect, Pattern};
use super::ending::Ending;
use super::explanation::Explanation;
use super::game::{Game, PlayerBoard};
use super::premises::{candidates, premises};
use super::rater::{Interrupt, Rater};
use super::step::Step;
use super::technique::Technique;
use crate::engine::{Outcome, Solver};
use crate::grid::Marks;

/// How far an explanation goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    NextStep,
    /// The next digit, with just the steps that lead to it.
    NextPlacement,
    Whole,
}

impl Rater {
    /// Explains `puzzle` from where the player is, unless an entry is wrong: then it names those.
    #[doc(hidden)]
    pub fn help(
        &self,
        puzzle: &Marks,
        progress: PlayerBoard,
        extent: Extent,
        solver: &mut Solver,
        interrupt: Interrupt,
    ) -> Explanation {
        let of_puzzle = solver.solve_marks(puzzle);
        // No entry is to blame in a puzzle that has no solution.
        let progress = if of_puzzle.solution().is_some() { progress } else { PlayerBoard::default() };
        let game = Game::new(puzzle, progress);
        let mut explanation = Explanation::begin(*self, game.givens, game.board(), of_puzzle.status());
        let mut outcome = of_puzzle;
        if progress.digits.is_some() || progress.marks.is_some() {
            explanation.is_of_a_game = true;
            let wrong = game.wrong_entries(solver);
            if !wrong.is_empty() {
                explanation.ending = Ending::WrongEntries(wrong);
                return explanation;
            }
            outcome = solver.solve_marks(&game.allowed());
        }
        if extent == Extent::Whole {
            return explanation.walk_on(&outcome, interrupt).by_marks(&game);
        }
        let (actions, ending) = self.lead(&game, &outcome, extent, interrupt);
        let actions = if matches!(ending, Ending::Placed(..)) {
            needed(actions)
        } else {
            actions.into_iter().map(|it| it.0).collect()
        };
        explanation.steps =
            actions.into_iter().map(|action| Step::take(action, &mut explanation.last)).collect();
        explanation.ending = ending;
        explanation.by_marks(&game)
    }

    /// The actions up to `extent`, each with what it eliminated, and how they end.
    fn lead(
        &self,
        game: &Game,
        outcome: &Outcome,
        extent: Extent,
        interrupt: Interrupt,
    ) -> (Vec<(Action, CandidateSet)>, Ending) {
        let (seen, mut board) = (game.board(), game.board());
        for (cell, digit) in
            game.likely_entries().givens().filter(|&(cell, _)| seen.grid().get(cell).is_none())
        {
            board.place(cell, digit);
        }
        // A full house would take the likely entries as filled.
        let techniques =
            Technique::ALL.iter().copied().filter(|&it| it != Technique::FullHouse || !game.has_marks());
        let rater = self.with_set(self.techniques & techniques.collect());
        let allowed = game.allowed();
        let mut obvious = None;
        if outcome.solution().is_some() {
            obvious = last_mark(if board.is_full() { &seen } else { &board }, &allowed);
        }
        let mut walk = course::start(&rater, board, outcome, interrupt).explaining();
        let mut actions = Vec::new();
        loop {
            let action = match obvious.take().map_or_else(|| course::next(&mut walk, outcome), Continue) {
                Continue(action) => action,
                Break(ending) => return (actions, ending),
            };
            let effect = action.effect();
            actions.push((action, effect.eliminated(&walk.board)));
            match effect.placement() {
                _ if extent == Extent::NextStep => return (actions, Ending::Unfinished),
                Some((cell, digit)) if outcome.solution().is_some() => {
                    return (actions, Ending::Placed(cell, digit));
                }
                _ => effect.apply(&mut walk.board),
            }
        }
    }
}

impl Explanation {
    /// Has the singles cite pencil marks, where the digits that are surely on the board are not enough.
    fn by_marks(mut self, game: &Game) -> Self {
        self.has_marks = game.has_marks();
        if self.has_marks {
            self.steps.iter_mut().for_each(|step| step.rest_on_marks(game.is_marked));
        }
        self
    }
}

/// The naked single in the first empty cell for which the player has one mark left.
fn last_mark(board: &LogicBoard, marks: &Marks) -> Option<Action> {
    let (cell, digit) = marks.givens().givens().find(|&(cell, _)| board.grid().get(cell).is_none())?;
    Some(Action::Deduce(Deduction::new(
        Technique::NakedSingle,
        Pattern::OnlyCandidate(cell),
        Effect::Place(cell, digit),
    )))
}

/// The last action, and those before it that eliminate something that a kept one rests on.
fn needed(actions: Vec<(Action, CandidateSet)>) -> Vec<Action> {
    let (mut kept, mut wanted) = (Vec::new(), CandidateSet::EMPTY);
    for (action, eliminated) in actions.into_iter().rev() {
        if kept.is_empty() || !(eliminated & wanted).is_empty() {
            wanted |= match action {
                Action::Deduce(ref deduction) => premises(deduction),
                Action::Reveal(cell, _) | Action::Try(cell, _) => candidates([cell]),
            };
            kept.push(action);
        }
    }
    kept.reverse();
    kept
}
