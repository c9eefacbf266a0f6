//! The next step by chains, for a walk.

use super::family::Family;
use super::found::{BestChain, CYCLE, ProofMethod};
use super::position::Position;
use super::proof_builder::ProofBuilder;
use super::searcher::{Interrupted, Searcher};
use crate::grid::{CellSet, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rater::{Interrupt, Rater};
use crate::logic::technique::TechniqueSet;
use crate::logic::units::size;

/// A searcher whose sets are wide enough. Of the boards that need chains, nearly all but pencil-mark puzzles fit the
/// first. A width between the two saves 8% of the instructions on those, and adds a third to the time of compiling the
/// rater.
enum AnySearcher<'a> {
    Narrow(Box<Searcher<'a, 4>>),
    /// Room for all 729 candidates.
    Wide(Box<Searcher<'a, 12>>),
}

pub(crate) struct ChainFinder<'a> {
    rater: Rater,
    interrupt: Interrupt<'a>,
    /// The searcher, and the number of candidates at which one with fewer dead ones is worth making.
    searcher: Option<(AnySearcher<'a>, usize)>,
}

impl<'a> ChainFinder<'a> {
    pub(crate) fn new(rater: Rater, interrupt: Interrupt<'a>) -> Self {
        Self { rater, interrupt, searcher: None }
    }

    /// The best chain of a family, or `None` if there is none or the search is interrupted. The board
    /// must have no candidate that it lacked at the last call.
    pub(crate) fn find(&mut self, family: Family, board: &LogicBoard, explaining: bool) -> Option<Deduction> {
        let (count, scale) = (board.all_candidates().len(), self.rater.scale);
        self.searcher.take_if(|&mut (_, renew_at)| count <= renew_at);
        let (searcher, _) = self.searcher.get_or_insert_with(|| match count {
            ..=256 => (AnySearcher::Narrow(Searcher::new(board, scale, self.interrupt)), count * 2 / 3),
            _ => (AnySearcher::Wide(Searcher::new(board, scale, self.interrupt)), (count * 2 / 3).max(256)),
        });
        let allowed = self.rater.techniques;
        let found = match searcher {
            AnySearcher::Narrow(searcher) => best_step(searcher, family, board, allowed, explaining),
            AnySearcher::Wide(searcher) => best_step(searcher, family, board, allowed, explaining),
        };
        found.ok().flatten()
    }
}

fn best_step<const W: usize>(
    searcher: &mut Searcher<W>,
    family: Family,
    board: &LogicBoard,
    allowed: TechniqueSet,
    explaining: bool,
) -> Result<Option<Deduction>, Interrupted> {
    searcher.rules.hidden_pair_units = Unit::all().filter(|&unit| size(board.blanks(unit)) >= 5).collect();
    let (position, mut best) = (Position::of_board(&searcher.numbering, board), BestChain::default());
    searcher.search(family, &position, allowed, &mut best)?;
    let Some((found, victims)) = best.0 else { return Ok(None) };
    let candidate = |id| searcher.numbering.candidates[usize::from(id)];
    let (technique, is_cycle) = match found.method {
        ProofMethod::Simple(links) => (links.technique(found.turn == CYCLE), found.turn == CYCLE),
        _ => (None, false),
    };
    let (cell, digit) = candidate(found.conclusion.id);
    let effect = if is_cycle {
        let mut candidates = CandidateSet::EMPTY;
        victims.iter().map(candidate).for_each(|(cell, digit)| candidates[digit].insert(cell));
        Effect::EliminateEach(Box::new(candidates))
    } else if found.conclusion.holds {
        Effect::Place(cell, digit)
    } else {
        Effect::Eliminate(CellSet::only(cell), DigitSet::only(digit))
    };
    let mut builder = ProofBuilder::new(searcher);
    let chain = if explaining { builder.chain(family, &position, found)? } else { builder.outline(found) };
    let (technique, pattern) = (technique.unwrap_or(family.technique()), Pattern::Chain(Box::new(chain)));
    Ok(Some(Deduction { technique, rating: found.rating, pattern, effect }))
}
