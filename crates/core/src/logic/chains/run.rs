//! A run: one assumption, and all that follows from it, in order.

use std::cell::OnceCell;
use std::rc::Rc;

use super::family::Family;
use super::found::FoundChain;
use super::group::{BOX, CELL, Group};
use super::ids::{ById, Id, IdSet, Literal};
use super::numbering::Numbering;
use super::overlap::Overlap;
use super::position::GroupMasks;

/// How a statement was first derived.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Assumed,
    /// This rival is true.
    Rival(Id),
    /// It is the last member of the group.
    Last(Group),
    /// By the pattern at this position in [`Run::overlaps`].
    Overlap(u16),
    /// By a chain of the search at this position in [`Run::inner_searches`].
    Inner(u16),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Derived {
    pub(super) id: Id,
    /// The statements on one path back, itself included. That is its size on a fixed grid, and else no more.
    pub(super) depth: u16,
    pub(super) rule: Rule,
}

/// A search within a run that had stalled.
pub(super) struct InnerSearch<const W: usize> {
    pub(super) family: Family,
    /// The position that was searched.
    pub(super) open: IdSet<W>,
    pub(super) eliminations: Rc<[InnerElimination<W>]>,
}

/// A candidate, and the best inner chain against it.
pub(super) struct InnerElimination<const W: usize> {
    pub(super) id: Id,
    pub(super) found: FoundChain,
    /// Few chains turn out to matter, so each is replayed only once it does.
    pub(super) footprint: OnceCell<Footprint<W>>,
}

/// What a run needs to know about an inner chain in order to measure a statement that rests on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Footprint<const W: usize> {
    /// The members of the groups that it relies on. Those that the run made false are its reasons.
    pub(super) touched: IdSet<W>,
    /// A hash of its statements, which tells whether two chains are the same.
    pub(super) identity: u64,
}

/// Why a run is not going on.
#[derive(Clone, Copy, Debug)]
pub(super) enum RunEnd {
    /// Nothing more follows.
    Stalled,
    /// Nothing more could make a chain short enough.
    TooDeep,
    /// This statement, with this truth, is the opposite of one that is recorded.
    Clash(Derived, bool),
}

/// The statements of one truth, in the order that they were derived.
pub(super) struct StatementQueue<const W: usize> {
    pub(super) set: IdSet<W>,
    entries: ById<Derived, W>,
    count: u16,
    /// How many have had their implications drawn.
    taken: u16,
}

impl<const W: usize> StatementQueue<W> {
    fn new() -> Self {
        let entries = ById::filled(Derived { id: 0, depth: 0, rule: Rule::Assumed });
        Self { set: IdSet::EMPTY, entries, count: 0, taken: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Derived) {
        self.set.insert(entry.id);
        self.entries[self.count] = entry;
        self.count += 1;
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Derived> {
        (self.taken < self.count).then(|| {
            self.taken += 1;
            self.entries[self.taken - 1]
        })
    }
}

/// A run records a candidate at most once, as true or as false, so its number names the statement.
pub(super) struct Run<const W: usize> {
    /// The candidates that were open before the assumption.
    pub(super) start: IdSet<W>,
    pub(super) trues: StatementQueue<W>,
    pub(super) falses: StatementQueue<W>,
    pub(super) ending: RunEnd,
    pub(super) overlaps: Vec<Overlap>,
    pub(super) inner_searches: Vec<InnerSearch<W>>,
    /// The statements that come straight from an inner chain.
    pub(super) from_inner: IdSet<W>,
    /// Where each statement stands in its queue, once the run has ended.
    positions: ById<u16, W>,
    /// For each statement in `measured`, itself and all those behind it.
    pub(super) behind: Vec<IdSet<W>>,
    pub(super) measured: IdSet<W>,
}

impl<const W: usize> Run<W> {
    pub(super) fn new() -> Self {
        Self {
            start: IdSet::EMPTY,
            trues: StatementQueue::new(),
            falses: StatementQueue::new(),
            ending: RunEnd::Stalled,
            overlaps: Vec::new(),
            inner_searches: Vec::new(),
            from_inner: IdSet::EMPTY,
            positions: ById::filled(0),
            behind: Vec::new(),
            measured: IdSet::EMPTY,
        }
    }

    /// Forgets everything but a new assumption.
    #[inline]
    pub(super) fn assume(&mut self, start: IdSet<W>, Literal { id, holds }: Literal) {
        for queue in [&mut self.trues, &mut self.falses] {
            (queue.set, queue.count, queue.taken) = (IdSet::EMPTY, 0, 0);
        }
        (self.start, self.from_inner, self.measured) = (start, IdSet::EMPTY, IdSet::EMPTY);
        self.overlaps.clear();
        self.inner_searches.clear();
        let queue = if holds { &mut self.trues } else { &mut self.falses };
        queue.push(Derived { id, depth: 1, rule: Rule::Assumed });
    }

    /// Draws implications, from true statements before false ones. If `DYNAMIC`, a false candidate leaves
    /// `masks` as it is taken. Unless `IN_CELLS`, nothing follows within a cell.
    #[inline]
    pub(super) fn follow<const DYNAMIC: bool, const IN_CELLS: bool>(
        &mut self,
        numbering: &Numbering<W>,
        masks: &mut GroupMasks,
        deepest: u16,
    ) -> RunEnd {
        loop {
            while let Some(entry) = self.trues.take() {
                if DYNAMIC {
                    masks.settle(&numbering.memberships[entry.id]);
                }
                if let Some(clash) = self.refute_rivals::<IN_CELLS>(numbering, entry) {
                    return RunEnd::Clash(clash, false);
                }
            }
            let Some(Derived { id, depth, .. }) = self.falses.take() else { return RunEnd::Stalled };
            if depth > deepest {
                return RunEnd::TooDeep;
            }
            for membership in &numbering.memberships[id][if IN_CELLS { CELL } else { BOX }..] {
                let (group, left) = (membership.group, masks[membership.group] & !membership.bit);
                if DYNAMIC {
                    masks[group] = left;
                }
                if left & left.wrapping_sub(1) == 0 && left != 0 {
                    let last = Derived {
                        id: numbering.member(group, left),
                        depth: depth + 1,
                        rule: Rule::Last(group),
                    };
                    if self.falses.set.contains(last.id) {
                        return RunEnd::Clash(last, true);
                    } else if !self.trues.set.contains(last.id) {
                        self.trues.push(last);
                    }
                }
            }
        }
    }

    /// Makes the rivals of a true candidate false, up to the first that is true, which it returns.
    #[inline(always)]
    fn refute_rivals<const IN_CELLS: bool>(
        &mut self,
        numbering: &Numbering<W>,
        truth: Derived,
    ) -> Option<Derived> {
        let rivals = if IN_CELLS { numbering.rivals[truth.id] } else { numbering.peers(truth.id) };
        let fresh = (rivals & self.start) - self.falses.set;
        let in_order = numbering.rivals_in_order(truth.id, IN_CELLS);
        let refuted = |id| Derived { id, depth: truth.depth + 1, rule: Rule::Rival(truth.id) };
        if fresh.meets(self.trues.set) {
            for &id in in_order.iter().filter(|&&id| fresh.contains(id)) {
                if self.trues.set.contains(id) {
                    return Some(refuted(id));
                }
                self.falses.push(refuted(id));
            }
        }
        let mut count = self.falses.count;
        for &id in in_order {
            // Written either way, as a branch would often be mispredicted.
            self.falses.entries[count] = refuted(id);
            count += u16::from(fresh.contains(id));
        }
        self.falses.count = count;
        self.falses.set |= fresh;
        None
    }

    /// Ends the run, after which its statements can be looked up.
    #[inline]
    pub(super) fn end(&mut self, ending: RunEnd) {
        self.ending = ending;
        for queue in [&self.trues, &self.falses] {
            (0..queue.count).for_each(|at| self.positions[queue.entries[at].id] = at);
        }
    }

    /// The candidate of the assumption.
    pub(super) fn assumption(&self) -> Id {
        let is_true = self.trues.count > 0 && matches!(self.trues.entries[0].rule, Rule::Assumed);
        if is_true { self.trues.entries[0].id } else { self.falses.entries[0].id }
    }

    /// The statement about a candidate, which must be recorded.
    #[inline(always)]
    pub(super) fn entry(&self, id: Id) -> Derived {
        let queue = if self.trues.set.contains(id) { &self.trues } else { &self.falses };
        queue.entries[self.positions[id]]
    }

    /// A statement's place in the run's order, with true ones first.
    pub(super) fn place(&self, Literal { id, holds }: Literal) -> u16 {
        self.positions[id] + if holds { 0 } else { self.trues.count }
    }

    /// The candidates that are neither true nor false.
    #[inline]
    pub(super) fn open(&self) -> IdSet<W> {
        self.start - self.trues.set - self.falses.set
    }
}
