//! The searches of the families: which assumptions to follow, and what their runs prove.

use super::family::{Family, rating_at};
use super::found::{FROM_FALSE, FROM_TRUE, FoundChain, ProofMethod, Ranking};
use super::group::{CELL, Group};
use super::ids::{Id, IdSet, Literal};
use super::position::Position;
use super::run::{Run, RunEnd};
use super::searcher::{Interrupted, Searcher};
use super::simple::SimpleSearch;
use crate::logic::technique::TechniqueSet;
use crate::logic::units::size;

impl<const W: usize> Searcher<'_, W> {
    /// Offers `ranking` every chain of `family` that it may want. Only simple chains heed `allowed`.
    pub(super) fn search(
        &mut self,
        family: Family,
        position: &Position<W>,
        allowed: TechniqueSet,
        ranking: &mut impl Ranking<W>,
    ) -> Result<(), Interrupted> {
        self.check_interrupt()?;
        if family == Family::Simple {
            SimpleSearch { numbering: &self.numbering, position, graph: &mut self.graph }
                .run(allowed, ranking);
            return Ok(());
        }
        let mut search = ForcingSearch { searcher: self, family, position, ranking, runs: Vec::new() };
        match family {
            Family::Nishio => search.nishio()?,
            Family::Multiple => search.multiple()?,
            Family::Dynamic => search.dynamic()?,
            _ => search.with_patterns()?,
        }
        let runs = search.runs;
        self.spare_runs.extend(runs.into_iter().flatten());
        Ok(())
    }
}

/// A search of one of the families that use runs.
struct ForcingSearch<'s, 'a, R, const W: usize> {
    searcher: &'s mut Searcher<'a, W>,
    family: Family,
    position: &'s Position<W>,
    ranking: &'s mut R,
    /// By candidate, the run from its being true, which serves all four of its groups.
    runs: Vec<Option<Box<Run<W>>>>,
}

impl<R: Ranking<W>, const W: usize> ForcingSearch<'_, '_, R, W> {
    fn nishio(&mut self) -> Result<(), Interrupted> {
        for id in self.position.open.iter() {
            for holds in [true, false] {
                if holds || self.has_partner(id) {
                    let run = self.follow(Literal { id, holds })?;
                    self.searcher.spare_runs.push(run);
                }
            }
        }
        Ok(())
    }

    fn multiple(&mut self) -> Result<(), Interrupted> {
        let Searcher { numbering, graph, .. } = &mut *self.searcher;
        let consequences = graph.consequences(numbering, self.position);
        let position = self.position;
        // A true conclusion has false ones after it, so those alone tell which groups prove something.
        let is_promising = |&group: &Group| {
            let mask = position.choices(group);
            let common = |common, id| common & consequences[id];
            size(mask) >= 2
                && !numbering.members_at(group, mask).fold(position.open, common).is_empty()
                && size(position.choices(numbering.group(numbering.member(group, mask), CELL))) > 2
        };
        let groups: Vec<Group> = Group::all().filter(is_promising).collect();
        groups.into_iter().try_for_each(|group| self.offer_group(group))
    }

    fn dynamic(&mut self) -> Result<(), Interrupted> {
        let Searcher { numbering, trials, .. } = &mut *self.searcher;
        let trials = trials.get_or_insert_default();
        let failing = trials.try_all(numbering, self.position);
        let groups = trials.agreeing_groups(numbering, self.position);
        for id in failing.iter() {
            self.true_run(id)?;
        }
        // If a candidate's being false proves anything, then so does each of its groups.
        for id in self.position.open.iter() {
            let memberships = &self.searcher.numbering.memberships[id];
            if self.has_partner(id)
                && memberships.iter().all(|membership| groups.contains(membership.group.0))
            {
                self.offer_both_ways(id)?;
            }
        }
        groups.iter().try_for_each(|group| self.offer_group(Group(group)))
    }

    fn with_patterns(&mut self) -> Result<(), Interrupted> {
        for id in self.position.open.iter() {
            self.true_run(id)?;
        }
        for id in self.position.open.iter() {
            if self.may_follow_from_false(id) {
                self.offer_both_ways(id)?;
            }
        }
        Group::all().try_for_each(|group| self.offer_group(group))
    }

    fn has_partner(&self, id: Id) -> bool {
        let memberships = &self.searcher.numbering.memberships[id];
        memberships.iter().any(|membership| size(self.position.choices(membership.group)) == 2)
    }

    /// Whether the candidate's being false could end in a contradiction, or in something that its being
    /// true gives too. All that follows from it follows from each rival's being true.
    fn may_follow_from_false(&self, id: Id) -> bool {
        let run = |id: Id| self.runs[usize::from(id)].as_deref();
        let rivals = self.searcher.numbering.rivals[id] & self.position.open;
        let mut whole =
            rivals.iter().filter_map(run).filter(|run| matches!(run.ending, RunEnd::Stalled)).peekable();
        whole.peek().is_none() || {
            let common = whole.chain(run(id)).fold(self.position.open, |common, run| common & run.falses.set);
            !common.is_empty() || run(id).is_some_and(|run| !matches!(run.ending, RunEnd::Stalled))
        }
    }

    /// Makes a run, and offers its contradiction if it has one that counts.
    fn follow(&mut self, assumption: Literal) -> Result<Box<Run<W>>, Interrupted> {
        // Whatever follows from a false statement is one deeper, and a chain has a statement besides.
        let deepest =
            self.ranking.leader().map_or(u16::MAX, |best| best.length.saturating_sub(2).min(0xffff) as u16);
        let mut run = self.searcher.run(self.family, self.position, assumption, deepest)?;
        if let RunEnd::Clash(last, _) = run.ending
            && self.family != Family::Multiple
        {
            let conclusion = Literal { holds: !assumption.holds, ..assumption };
            let victims = self.position.victims(&self.searcher.numbering, conclusion.id, conclusion.holds);
            if self.wants(u32::from(last.depth + run.entry(last.id).depth), victims) {
                let length = self.searcher.contradiction_length(&mut run, last)?;
                let turn = if assumption.holds { FROM_TRUE } else { FROM_FALSE };
                let (rating, method) = (rating_at(self.family.base(), length), ProofMethod::Contradiction);
                let found =
                    FoundChain { rating, length, method, source: assumption.id, turn, place: 0, conclusion };
                self.ranking.offer(found, victims);
            }
        }
        Ok(run)
    }

    /// Makes sure that there is a run from the candidate's being true.
    fn true_run(&mut self, id: Id) -> Result<(), Interrupted> {
        if self.runs.is_empty() {
            self.runs.resize_with(self.searcher.numbering.candidates.len(), || None);
        }
        if self.runs[usize::from(id)].is_none() {
            self.runs[usize::from(id)] = Some(self.follow(Literal { id, holds: true })?);
        }
        Ok(())
    }

    fn offer_both_ways(&mut self, id: Id) -> Result<(), Interrupted> {
        let mut from_false = self.follow(Literal { id, holds: false })?;
        // In a cell of two candidates, that would be the cell's own chains again.
        if size(self.position.choices(self.searcher.numbering.group(id, CELL))) > 2 {
            self.true_run(id)?;
            if let Some(mut from_true) = self.runs[usize::from(id)].take() {
                self.offer_common(&mut [&mut from_true, &mut from_false], ProofMethod::BothWays, id, 0)?;
                self.runs[usize::from(id)] = Some(from_true);
            }
        }
        self.searcher.spare_runs.push(from_false);
        Ok(())
    }

    fn offer_group(&mut self, group: Group) -> Result<(), Interrupted> {
        let mask = self.position.choices(group);
        if size(mask) < 2 {
            return Ok(());
        }
        let ids: Vec<Id> = self.searcher.numbering.members_at(group, mask).collect();
        ids.iter().try_for_each(|&id| self.true_run(id))?;
        let mut runs = std::mem::take(&mut self.runs);
        let mut branches: Vec<&mut Run<W>> = Vec::with_capacity(ids.len());
        let (mut rest, mut next) = (runs.iter_mut(), 0);
        for &id in &ids {
            branches.extend(rest.nth(usize::from(id - next)).and_then(Option::as_deref_mut));
            next = id + 1;
        }
        let method = if group.kind() == CELL { ProofMethod::Cell } else { ProofMethod::Unit };
        self.offer_common(&mut branches, method, ids[0], group.kind() as u8)?;
        self.runs = runs;
        Ok(())
    }

    /// Offers each statement that all the branches have.
    fn offer_common(
        &mut self,
        branches: &mut [&mut Run<W>],
        method: ProofMethod,
        source: Id,
        turn: u8,
    ) -> Result<(), Interrupted> {
        for holds in [true, false] {
            let of_run = |run: &Run<W>| if holds { run.trues.set } else { run.falses.set };
            for id in branches.iter().fold(self.position.open, |common, run| common & of_run(run)).iter() {
                let least = branches.iter().map(|run| u32::from(run.entry(id).depth)).sum();
                let victims = self.position.victims(&self.searcher.numbering, id, holds);
                if !self.wants(least, victims) {
                    continue;
                }
                let length = match self.family {
                    Family::Multiple => least,
                    _ => self.searcher.common_length(branches, id)?,
                };
                let (rating, conclusion) = (rating_at(self.family.base(), length), Literal { id, holds });
                let place = branches[0].place(conclusion);
                self.ranking
                    .offer(FoundChain { rating, length, method, source, turn, place, conclusion }, victims);
            }
        }
        Ok(())
    }

    #[inline]
    fn wants(&self, length: u32, victims: IdSet<W>) -> bool {
        self.ranking.wants(rating_at(self.family.base(), length), length, victims)
    }
}
