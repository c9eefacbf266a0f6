//! The length of a chain that is made of runs.
//!
//! A statement's *size* counts it and all the distinct statements behind it. A chain's length is the sum
//! of its ends' sizes, and of the lengths of the distinct inner chains behind them.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::family::Family;
use super::found::{CYCLE, FROM_TRUE, FoundChain, ProofMethod};
use super::ids::{Id, IdSet, Literal};
use super::position::Position;
use super::run::{Derived, Footprint, InnerElimination, InnerSearch, Rule, Run, RunEnd};
use super::searcher::{Interrupted, Searcher};
use super::simple::{PathStep, SimpleSearch};

/// A chain's branches, found again.
pub(super) enum Replay<const W: usize> {
    Path(Vec<PathStep>),
    Runs(Vec<Box<Run<W>>>),
}

/// The identity and length of each inner chain behind a conclusion.
type InnerChains = Vec<(u64, u32)>;

impl<const W: usize> Searcher<'_, W> {
    /// The length of the contradiction between `last`, which is not recorded, and its opposite.
    pub(super) fn contradiction_length(
        &mut self,
        run: &mut Run<W>,
        last: Derived,
    ) -> Result<u32, Interrupted> {
        let (before, opposite) = (self.behind_reasons(run, last)?, self.behind(run, last.id)?);
        let mut inner = InnerChains::new();
        self.add_inner_chains(run, before | opposite, &mut inner)?;
        Ok((1 + before.len() + opposite.len()) as u32 + total_length(inner))
    }

    /// The length of the chain whose branches all reach the statement about `id`.
    pub(super) fn common_length(&mut self, branches: &mut [&mut Run<W>], id: Id) -> Result<u32, Interrupted> {
        let (mut sizes, mut inner) = (0, InnerChains::new());
        for run in branches {
            let behind = self.behind(run, id)?;
            sizes += behind.len() as u32;
            self.add_inner_chains(run, behind, &mut inner)?;
        }
        Ok(sizes + total_length(inner))
    }

    #[inline]
    fn add_inner_chains(
        &mut self,
        run: &Run<W>,
        statements: IdSet<W>,
        inner: &mut InnerChains,
    ) -> Result<(), Interrupted> {
        for id in (statements & run.from_inner).iter() {
            if let Some((search, elimination)) = inner_cause(run, run.entry(id)) {
                inner.push((self.footprint(search, elimination)?.identity, elimination.found.length));
            }
        }
        Ok(())
    }

    /// A recorded statement, and all those behind it.
    #[inline]
    fn behind(&mut self, run: &mut Run<W>, id: Id) -> Result<IdSet<W>, Interrupted> {
        if !run.measured.contains(id) {
            self.measure(run, id)?;
        }
        Ok(run.behind[usize::from(id)])
    }

    fn measure(&mut self, run: &mut Run<W>, id: Id) -> Result<(), Interrupted> {
        let all = self.behind_reasons(run, run.entry(id))? | IdSet::only(id);
        run.behind.resize(self.numbering.candidates.len(), IdSet::EMPTY);
        run.behind[usize::from(id)] = all;
        run.measured.insert(id);
        Ok(())
    }

    #[inline]
    fn behind_reasons(&mut self, run: &mut Run<W>, entry: Derived) -> Result<IdSet<W>, Interrupted> {
        if let Rule::Rival(id) = entry.rule {
            return self.behind(run, id);
        }
        self.reasons(run, entry)?.iter().try_fold(IdSet::EMPTY, |all, id| Ok(all | self.behind(run, id)?))
    }

    /// The statements that one follows from directly.
    #[inline]
    pub(super) fn reasons(&mut self, run: &Run<W>, entry: Derived) -> Result<IdSet<W>, Interrupted> {
        Ok(match entry.rule {
            Rule::Assumed => IdSet::EMPTY,
            Rule::Rival(id) => IdSet::only(id),
            Rule::Last(group) => (self.numbering.members(group) & run.start) - IdSet::only(entry.id),
            Rule::Overlap(at) => run.overlaps[usize::from(at)].obstacles(&self.numbering) & run.start,
            Rule::Inner(_) => match inner_cause(run, entry) {
                Some((search, elimination)) => {
                    (self.footprint(search, elimination)?.touched & run.start) - search.open
                }
                None => IdSet::EMPTY,
            },
        })
    }

    pub(super) fn footprint(
        &mut self,
        search: &InnerSearch<W>,
        elimination: &InnerElimination<W>,
    ) -> Result<Footprint<W>, Interrupted> {
        if let Some(&footprint) = elimination.footprint.get() {
            return Ok(footprint);
        }
        let (found, mut touched, mut hasher) = (elimination.found, IdSet::EMPTY, DefaultHasher::new());
        match self.replay(search.family, &Position::new(&self.numbering, search.open), found)? {
            Replay::Path(path) => {
                for (literal, group) in path {
                    literal.hash(&mut hasher);
                    if let Some(group) = group
                        && (literal.holds || found.turn == CYCLE)
                    {
                        touched |= self.numbering.members(group);
                    }
                }
            }
            Replay::Runs(runs) => {
                if matches!(found.method, ProofMethod::Cell | ProofMethod::Unit) {
                    touched = self.numbering.members(self.numbering.group(found.source, found.turn.into()));
                }
                found.conclusion.hash(&mut hasher);
                for mut run in runs {
                    let (statements, last) = self.branch(&mut run, found)?;
                    (statements, statements & run.trues.set).hash(&mut hasher);
                    for entry in statements.iter().map(|id| run.entry(id)).chain(last) {
                        if let Rule::Last(group) = entry.rule {
                            touched |= self.numbering.members(group);
                        }
                    }
                    self.spare_runs.push(run);
                }
            }
        }
        Ok(*elimination.footprint.get_or_init(|| Footprint { touched, identity: hasher.finish() }))
    }

    /// The recorded statements of a run that a chain needs, and in a contradiction the one that clashes.
    fn branch(
        &mut self,
        run: &mut Run<W>,
        found: FoundChain,
    ) -> Result<(IdSet<W>, Option<Derived>), Interrupted> {
        Ok(match (found.method, run.ending) {
            (ProofMethod::Contradiction, RunEnd::Clash(last, _)) => {
                (self.behind_reasons(run, last)? | self.behind(run, last.id)?, Some(last))
            }
            _ => (self.behind(run, found.conclusion.id)?, None),
        })
    }

    pub(super) fn replay(
        &mut self,
        family: Family,
        position: &Position<W>,
        found: FoundChain,
    ) -> Result<Replay<W>, Interrupted> {
        let source = |holds| Literal { id: found.source, holds };
        let assumptions = match found.method {
            ProofMethod::Simple(links) => {
                let mut search =
                    SimpleSearch { numbering: &self.numbering, position, graph: &mut self.graph };
                return Ok(Replay::Path(search.replay(links, found)));
            }
            ProofMethod::BothWays => vec![source(true), source(false)],
            ProofMethod::Contradiction => vec![source(found.turn == FROM_TRUE)],
            ProofMethod::Cell | ProofMethod::Unit => {
                let members = self.numbering.members(self.numbering.group(found.source, found.turn.into()));
                (members & position.open).iter().map(|id| Literal { id, holds: true }).collect()
            }
        };
        let runs = assumptions.into_iter().map(|assumption| self.run(family, position, assumption, u16::MAX));
        runs.collect::<Result<_, _>>().map(Replay::Runs)
    }
}

/// The search and the chain that gave a statement, if an inner chain did.
pub(super) fn inner_cause<const W: usize>(
    run: &Run<W>,
    entry: Derived,
) -> Option<(&InnerSearch<W>, &InnerElimination<W>)> {
    let Rule::Inner(at) = entry.rule else { return None };
    let search = &run.inner_searches[usize::from(at)];
    Some((search, search.eliminations.iter().find(|elimination| elimination.id == entry.id)?))
}

fn total_length(mut inner: InnerChains) -> u32 {
    inner.sort_unstable();
    inner.dedup_by_key(|&mut (identity, _)| identity);
    inner.iter().map(|&(_, length)| length).sum()
}
