//! What is assumed and what follows, in the order in which it was found.

use super::formula::Literal;

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Guess,
    /// A clause of two, whose other literal is this false one.
    Pair(Literal),
    /// The clause that starts here. The literal is its first.
    Clause(u32),
}

pub(super) const TRUE: i8 = 1;
pub(super) const OPEN: i8 = 0;
pub(super) const FALSE: i8 = -1;

#[derive(Default)]
pub(super) struct Trail {
    /// For each literal.
    truths: Vec<i8>,
    /// For each variable that is set: how many guesses were open at the time, and its reason.
    origins: Vec<(u16, Reason)>,
    pub(super) literals: Vec<Literal>,
    /// Where each guess stands in `literals`.
    pub(super) guesses: Vec<usize>,
    /// How many of `literals` have had their consequences drawn.
    pub(super) done: usize,
}

impl Trail {
    pub(super) fn reset(&mut self, variables: usize) {
        self.truths.clear();
        self.truths.resize(2 * variables, OPEN);
        self.origins.resize(variables, (0, Reason::Guess));
        self.literals.clear();
        self.guesses.clear();
        self.done = 0;
    }

    #[inline(always)]
    pub(super) fn truth(&self, literal: Literal) -> i8 {
        self.truths[literal.index()]
    }

    #[inline(always)]
    pub(super) fn level(&self) -> usize {
        self.guesses.len()
    }

    #[inline(always)]
    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0.into()
    }

    #[inline(always)]
    pub(super) fn reason_of(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].1
    }

    pub(super) fn set_reason(&mut self, literal: Literal, reason: Reason) {
        self.origins[literal.variable()].1 = reason;
    }

    #[inline(always)]
    pub(super) fn set(&mut self, literal: Literal, reason: Reason) {
        self.truths[literal.index()] = TRUE;
        self.truths[(!literal).index()] = FALSE;
        self.origins[literal.variable()] = (self.guesses.len() as u16, reason);
        self.literals.push(literal);
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.set(literal, Reason::Guess);
    }

    /// Keeps only the first `level` guesses, and shows each literal that is undone to `undone`.
    pub(super) fn undo(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.guesses.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.truths[literal.index()] = OPEN;
            self.truths[(!literal).index()] = OPEN;
            undone(literal);
        }
        self.guesses.truncate(level);
        self.done = start;
    }
}
