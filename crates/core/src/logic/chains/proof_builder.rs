//! Turns a chain that was found into a [`Chain`] that can be told and drawn.

use std::collections::HashMap;
use std::sync::Arc;

use super::family::Family;
use super::found::{CYCLE, FoundChain, ProofMethod};
use super::group::{CELL, Group};
use super::ids::{Id, Literal};
use super::measure::{Replay, inner_cause};
use super::overlap::Overlap;
use super::position::Position;
use super::run::{Derived, Footprint, Rule, Run, RunEnd};
use super::searcher::{Interrupted, Searcher};
use super::simple::PathStep;
use crate::logic::proof::{Branch, Cause, Chain, ChainForm, Closure, Inference, Statement};
use crate::logic::shapes::Subset;

pub(super) struct ProofBuilder<'s, 'a, const W: usize> {
    searcher: &'s mut Searcher<'a, W>,
    /// The inner chains told so far, by their statements and the groups that they rely on.
    told: HashMap<Footprint<W>, Arc<Chain>>,
}

/// A branch that is being written.
#[derive(Default)]
struct BranchDraft {
    branch: Branch,
    positions: HashMap<Id, usize>,
}

impl<'s, 'a, const W: usize> ProofBuilder<'s, 'a, W> {
    pub(super) fn new(searcher: &'s mut Searcher<'a, W>) -> Self {
        Self { searcher, told: HashMap::new() }
    }

    pub(super) fn chain(
        &mut self,
        family: Family,
        position: &Position<W>,
        found: FoundChain,
    ) -> Result<Chain, Interrupted> {
        let mut chain = self.outline(found);
        match self.searcher.replay(family, position, found)? {
            Replay::Path(mut path) => {
                if found.turn == CYCLE
                    && let Some((_, Some(group))) = path.pop()
                    && group.kind() != CELL
                {
                    chain.form = ChainForm::Cycle(Closure::LastPlace(group.unit()));
                }
                chain.branches.push(self.path(&path));
            }
            Replay::Runs(runs) => {
                for run in runs {
                    chain.branches.push(self.branch(&run, found)?);
                }
            }
        }
        Ok(chain)
    }

    /// The chain without its branches.
    pub(super) fn outline(&self, found: FoundChain) -> Chain {
        let group = || self.searcher.numbering.group(found.source, found.turn.into());
        let form = match found.method {
            ProofMethod::Simple(_) if found.turn == CYCLE => ChainForm::Cycle(Closure::LastCandidate),
            ProofMethod::Simple(_) | ProofMethod::Contradiction => ChainForm::Contradiction,
            ProofMethod::BothWays => ChainForm::BothWays,
            ProofMethod::Cell => ChainForm::Cell(group().cell()),
            ProofMethod::Unit => ChainForm::Unit(group().unit(), group().digit()),
        };
        Chain { form, length: found.length as usize, branches: Vec::new() }
    }

    fn path(&self, path: &[PathStep]) -> Branch {
        let inference = |(at, &(literal, group)): (usize, &PathStep)| Inference {
            statement: self.statement(literal),
            cause: group.map_or(Cause::Assumption, |group| link_cause(group, literal.holds)),
            reasons: at.checked_sub(1).into_iter().collect(),
        };
        path.iter().enumerate().map(inference).collect()
    }

    fn branch(&mut self, run: &Run<W>, found: FoundChain) -> Result<Branch, Interrupted> {
        let mut draft = BranchDraft::default();
        self.add_recorded(&mut draft, run, run.assumption())?;
        if let (ProofMethod::Contradiction, RunEnd::Clash(last, holds)) = (found.method, run.ending) {
            self.add_recorded(&mut draft, run, last.id)?;
            self.add(&mut draft, run, last, holds)?;
        } else {
            self.add_recorded(&mut draft, run, found.conclusion.id)?;
        }
        Ok(draft.branch)
    }

    /// Adds a statement of the run unless it is there already, and returns its position.
    fn add_recorded(&mut self, draft: &mut BranchDraft, run: &Run<W>, id: Id) -> Result<usize, Interrupted> {
        if !draft.positions.contains_key(&id) {
            self.add(draft, run, run.entry(id), run.trues.set.contains(id))?;
            draft.positions.insert(id, draft.branch.len() - 1);
        }
        Ok(draft.positions[&id])
    }

    /// Adds a statement after its reasons, so that a reader follows one line of thought at a time.
    fn add(
        &mut self,
        draft: &mut BranchDraft,
        run: &Run<W>,
        entry: Derived,
        holds: bool,
    ) -> Result<(), Interrupted> {
        // Each is first its place in the run above its candidate, and then its position in the branch.
        let mut reasons = Vec::new();
        for id in self.searcher.reasons(run, entry)?.iter() {
            reasons.push(usize::from(run.place(Literal { id, holds: false })) << Id::BITS | usize::from(id));
        }
        reasons.sort_unstable();
        for reason in &mut reasons {
            *reason = self.add_recorded(draft, run, *reason as Id)?;
        }
        reasons.sort_unstable();
        let (statement, cause) = (self.statement(Literal { id: entry.id, holds }), self.cause(run, entry)?);
        draft.branch.push(Inference { statement, cause, reasons });
        Ok(())
    }

    fn cause(&mut self, run: &Run<W>, entry: Derived) -> Result<Cause, Interrupted> {
        if let Some((search, elimination)) = inner_cause(run, entry) {
            let footprint = self.searcher.footprint(search, elimination)?;
            if !self.told.contains_key(&footprint) {
                let position = Position::new(&self.searcher.numbering, search.open);
                let chain = self.chain(search.family, &position, elimination.found)?;
                self.told.insert(footprint, Arc::new(chain));
            }
            return Ok(Cause::Nested(Arc::clone(&self.told[&footprint])));
        }
        Ok(match entry.rule {
            Rule::Rival(id) => {
                let group = self.searcher.numbering.shared_groups(id, entry.id).next();
                link_cause(group.unwrap_or_default(), false)
            }
            Rule::Last(group) => link_cause(group, true),
            Rule::Overlap(at) => overlap_cause(run.overlaps[usize::from(at)]),
            Rule::Assumed | Rule::Inner(_) => Cause::Assumption,
        })
    }

    fn statement(&self, Literal { id, holds }: Literal) -> Statement {
        let (cell, digit) = self.searcher.numbering.candidates[usize::from(id)];
        Statement { cell, digit, holds }
    }
}

/// Why a statement follows from the other members of a group.
fn link_cause(group: Group, holds: bool) -> Cause {
    match (group.kind() == CELL, holds) {
        (true, true) => Cause::LastCandidate,
        (true, false) => Cause::SameCell,
        (false, true) => Cause::LastPlace(group.unit()),
        (false, false) => Cause::SameUnit(group.unit()),
    }
}

fn overlap_cause(Overlap { bases, covers }: Overlap) -> Cause {
    let subset = |cells: [Group; 2], digits: [Group; 2]| Subset {
        unit: digits[0].unit(),
        cells: cells.into_iter().map(Group::cell).collect(),
        digits: digits.into_iter().map(Group::digit).collect(),
    };
    let units = |groups: [Group; 2]| groups.into_iter().map(Group::unit).collect();
    if bases[0] == bases[1] {
        Cause::Locked { base: bases[0].unit(), cover: covers[0].unit() }
    } else if bases[0].kind() == CELL {
        Cause::NakedPair(subset(bases, covers))
    } else if covers[0].kind() == CELL {
        Cause::HiddenPair(subset(covers, bases))
    } else {
        Cause::XWing { base: units(bases), cover: units(covers) }
    }
}
