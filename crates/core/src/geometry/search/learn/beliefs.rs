//! Estimating how likely each candidate is, by belief propagation.
//!
//! A candidate's odds are the product of what each of its groups says. A group says that the odds
//! are one over the sum of its other members' odds, leaving out what it told them itself. Only the
//! four basic operations are used, which give the same bits on every CPU.

use super::formula::{Formula, Literal};

/// More rounds than this gained nothing on 25×25 puzzles. None at all took a third longer.
const ROUNDS: usize = 8;

#[derive(Default)]
pub(super) struct Beliefs {
    /// For each variable.
    odds: Vec<f32>,
    /// What each group last said to each of its members.
    messages: Vec<f32>,
}

impl Beliefs {
    /// The chance of each variable.
    pub(super) fn estimate(&mut self, formula: &Formula) -> impl Iterator<Item = f32> {
        self.odds.clear();
        self.odds.resize(formula.candidates.len(), 1.0);
        self.messages.clear();
        self.messages.resize(formula.groups.iter().map(<[Literal]>::len).sum(), 1.0);
        for _ in 0..ROUNDS {
            let mut messages = &mut self.messages[..];
            for group in formula.groups.iter() {
                let said = messages.split_off_mut(..group.len()).unwrap_or_default();
                let mut sum = 0.0;
                for (member, said) in group.iter().zip(&*said) {
                    self.odds[member.variable()] /= said;
                    sum += self.odds[member.variable()];
                }
                for (member, said) in group.iter().zip(said) {
                    // Going only halfway to the new message keeps the estimates from swinging.
                    let odds = &mut self.odds[member.variable()];
                    *said = (2.0 / (sum - *odds + 1.0 / *said)).clamp(1e-4, 1e4);
                    *odds *= *said;
                }
            }
        }
        self.odds.iter().map(|odds| odds / (1.0 + odds))
    }
}
