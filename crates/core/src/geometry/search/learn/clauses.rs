//! The clauses, and drawing their consequences by watching two literals of each.

use super::formula::{Formula, Literal};
use super::trail::{FALSE, OPEN, Reason, TRUE, Trail};

/// A clause to look at when one of its first two literals turns false.
#[derive(Clone, Copy)]
struct Watch {
    start: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
    is_pair: bool,
}

/// A clause whose literals are all false: `literal`, and those of the reason that would make it true.
pub(super) struct Conflict {
    pub(super) literal: Literal,
    pub(super) reason: Reason,
}

/// The glue of a clause that is never forgotten.
pub(super) const PERMANENT: u16 = 0;
const HEADER: usize = 3;

/// All clauses, end to end. A clause's *glue* is the number of levels that it spanned when learned.
///
/// ```text
/// | length | glue | used lately | watched | watched | other literals ... |
/// ```
#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
    /// How many may be forgotten.
    pub(super) learned: usize,
}

impl Clauses {
    pub(super) fn load(&mut self, formula: &Formula) {
        self.words.clear();
        self.watches.iter_mut().for_each(Vec::clear);
        self.watches.resize_with(self.watches.len().max(2 * formula.candidates.len()), Vec::new);
        self.learned = 0;
        for group in formula.groups.iter() {
            self.add(group, PERMANENT);
        }
    }

    /// Adds a clause of two literals or more, and returns it as the reason for its first.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u16) -> Reason {
        let start = self.words.len() as u32;
        self.words.extend([literals.len() as u16, glue, 1].map(Literal));
        self.words.extend_from_slice(literals);
        self.learned += usize::from(glue != PERMANENT);
        self.watch(start);
        if literals.len() == 2 { Reason::Pair(literals[1]) } else { Reason::Clause(start) }
    }

    fn watch(&mut self, start: u32) {
        let literals = self.literals(start);
        let (a, b, is_pair) = (literals[0], literals[1], literals.len() == 2);
        self.watches[a.index()].push(Watch { start, blocker: b, is_pair });
        self.watches[b.index()].push(Watch { start, blocker: a, is_pair });
    }

    #[inline(always)]
    fn literals(&self, start: u32) -> &[Literal] {
        &self.words[start as usize + HEADER..][..self.words[start as usize].index()]
    }

    /// The false literals that made another one true.
    #[inline(always)]
    pub(super) fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Guess => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            Reason::Clause(start) => &self.literals(*start)[1..],
        }
    }

    #[inline(always)]
    pub(super) fn note_use(&mut self, reason: Reason) {
        if let Reason::Clause(start) = reason {
            self.words[start as usize + 2] = Literal(1);
        }
    }

    /// Draws every consequence of the trail, unless it meets a conflict.
    pub(super) fn propagate(&mut self, formula: &Formula, trail: &mut Trail) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals.get(trail.done) {
            trail.done += 1;
            if literal.is_positive() {
                let reason = Reason::Pair(!literal);
                for &excluded in formula.exclusions.get(literal.variable()) {
                    match trail.truth(excluded) {
                        OPEN => trail.set(excluded, reason),
                        FALSE => return Err(Conflict { literal: excluded, reason }),
                        _ => {}
                    }
                }
            }
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            let result = self.visit(!literal, &mut watches, trail);
            self.watches[(!literal).index()] = watches;
            result?;
        }
        Ok(())
    }

    /// Looks at the clauses that watch `failed`, which has turned false.
    #[inline(always)]
    fn visit(
        &mut self,
        failed: Literal,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            if trail.truth(watch.blocker) == TRUE {
                continue;
            }
            let mut reason = Reason::Pair(failed);
            if !watch.is_pair {
                let (start, length) = (watch.start as usize, self.words[watch.start as usize].index());
                let (watched, others) = self.words[start + HEADER..][..length].split_at_mut(2);
                watch.blocker = Literal(watched[0].0 ^ watched[1].0 ^ failed.0);
                if trail.truth(watch.blocker) == TRUE {
                    continue;
                }
                watched[0] = watch.blocker;
                if let Some(other) = others.iter_mut().find(|other| trail.truth(**other) != FALSE) {
                    watched[1] = std::mem::replace(other, failed);
                    at -= 1;
                    self.watches[watched[1].index()].push(watches.swap_remove(at));
                    continue;
                }
                watched[1] = failed;
                reason = Reason::Clause(watch.start);
            }
            if trail.truth(watch.blocker) == FALSE {
                return Err(Conflict { literal: watch.blocker, reason });
            }
            trail.set(watch.blocker, reason);
        }
        Ok(())
    }

    /// Forgets the half of the learned clauses that promise least, except those that are reasons.
    pub(super) fn forget(&mut self, trail: &mut Trail) {
        let old = std::mem::take(&mut self.words);
        let next =
            |&start: &usize| Some(start + HEADER + old[start].index()).filter(|&next| next < old.len());
        let starts = || std::iter::successors(Some(0), next);
        let cost = |start: usize| (old[start + 2].0 == 0, old[start + 1].0, old[start].0, !start);
        let mut costs: Vec<_> = starts().filter(|&start| old[start + 1].0 != PERMANENT).map(cost).collect();
        let median = *costs.select_nth_unstable(self.learned / 2).1;

        self.watches.iter_mut().for_each(Vec::clear);
        self.learned = 0;
        for start in starts() {
            let (glue, literals) = (old[start + 1].0, &old[start + HEADER..][..old[start].index()]);
            let is_reason = trail.truth(literals[0]) == TRUE
                && trail.reason_of(literals[0]) == Reason::Clause(start as u32);
            if is_reason || glue <= 2 || cost(start) < median {
                let moved_to = self.words.len();
                let reason = self.add(literals, glue);
                self.words[moved_to + 2] = Literal(0);
                if is_reason {
                    trail.set_reason(literals[0], reason);
                }
            }
        }
    }
}
