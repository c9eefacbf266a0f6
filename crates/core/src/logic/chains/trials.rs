//! Trying every candidate at once: assume it, and fill in singles until none is left.
//!
//! The sets here are turned on their side. A candidate's set holds the *assumptions* under which
//! something is so of it, and one operation on it advances all of those trials.

use super::group::Group;
use super::ids::{ById, Id, IdSet};
use super::numbering::Numbering;
use super::position::{GroupSet, Position};

pub(super) struct Trials<const W: usize> {
    /// By candidate, the assumptions that make it false.
    false_under: ById<IdSet<W>, W>,
    /// By candidate, the assumptions that make it true.
    true_under: ById<IdSet<W>, W>,
    /// The assumptions that leave some group with no member.
    failing: IdSet<W>,
    /// The open groups' members, one group's after another's.
    members: Vec<Id>,
    /// Each open group, and how many members it has.
    groups: Vec<(Group, u16)>,
}

impl<const W: usize> Default for Trials<W> {
    fn default() -> Self {
        Self {
            false_under: ById::filled(IdSet::EMPTY),
            true_under: ById::filled(IdSet::EMPTY),
            failing: IdSet::EMPTY,
            members: Vec::new(),
            groups: Vec::new(),
        }
    }
}

impl<const W: usize> Trials<W> {
    /// Returns the candidates whose trials end in a contradiction.
    pub(super) fn try_all(&mut self, numbering: &Numbering<W>, position: &Position<W>) -> IdSet<W> {
        for id in position.open.iter() {
            (self.false_under[id], self.true_under[id]) = (numbering.rivals[id], IdSet::only(id));
        }
        self.members.clear();
        self.groups.clear();
        for group in Group::all().filter(|&group| position.choices(group) != 0) {
            let before = self.members.len();
            numbering.members_at(group, position.choices(group)).for_each(|id| self.members.push(id));
            self.groups.push((group, (self.members.len() - before) as u16));
        }
        self.failing = IdSet::EMPTY;
        // A trial that one sweep does not advance is over.
        let mut running = position.open;
        while !running.is_empty() {
            running = self.sweep(numbering, running);
        }
        self.failing
    }

    /// Takes the last member of each group, in each of the running trials. Returns those that advanced.
    fn sweep(&mut self, numbering: &Numbering<W>, mut running: IdSet<W>) -> IdSet<W> {
        let (mut advanced, mut rest) = (IdSet::EMPTY, &self.members[..]);
        for &(_, count) in &self.groups {
            let members;
            (members, rest) = rest.split_at(count.into());
            // The trials that leave the group no member, at most one, and one that is known to be true.
            let (mut none, mut few, mut known) = (running, running, IdSet::EMPTY);
            for &id in members {
                few = none | (few & self.false_under[id]);
                none &= self.false_under[id];
                known |= self.true_under[id];
            }
            self.failing |= none;
            running -= none;
            let single = few - none - known;
            if single.is_empty() {
                continue;
            }
            advanced |= single;
            for &id in members {
                let trials = single - self.false_under[id];
                if !trials.is_empty() {
                    self.true_under[id] |= trials;
                    numbering
                        .rivals_in_order(id, true)
                        .iter()
                        .for_each(|&rival| self.false_under[rival] |= trials);
                }
            }
        }
        advanced & running
    }

    /// After [`Self::try_all`], the groups whose members may all lead to one statement: those with a
    /// member that fails, and those whose members all make one candidate false.
    pub(super) fn agreeing_groups(&self, numbering: &Numbering<W>, position: &Position<W>) -> GroupSet {
        let mut agreeing = GroupSet::EMPTY;
        for id in self.failing.iter() {
            numbering.memberships[id].iter().for_each(|membership| agreeing.insert(membership.group.0));
        }
        let mut falsified = ById::<IdSet<W>, W>::filled(IdSet::EMPTY);
        for id in position.open.iter() {
            for trial in ((self.false_under[id] & position.open) - numbering.rivals[id] - self.failing).iter()
            {
                falsified[trial].insert(id);
            }
        }
        let mut rest = &self.members[..];
        for &(group, count) in &self.groups {
            let members;
            (members, rest) = rest.split_at(count.into());
            let common = |common, &id: &Id| common & (falsified[id] | numbering.rivals[id]);
            if !members.iter().fold(position.open, common).is_empty() {
                agreeing.insert(group.0);
            }
        }
        agreeing
    }
}
