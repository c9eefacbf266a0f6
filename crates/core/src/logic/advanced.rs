//! The part of a walk that comes after the basic techniques.

use super::board::Board;
use super::chains::{ChainFinder, Family};
use super::deduction::Deduction;
use super::patterns::{aligned, grave, large_wing, link_path};
use super::rater::{Interrupt, Rater};
use super::technique::{Technique, TechniqueSet};
use super::units::Scope;

const SIMPLE_CHAINS: [Technique; 5] =
    [Technique::XCycle, Technique::YCycle, Technique::XChain, Technique::MixedCycle, Technique::ForcingChain];

pub(super) struct Advanced<'a> {
    rater: Rater,
    /// By technique, what has changed since it last found nothing.
    unseen: [Scope; Technique::COUNT],
    chains: ChainFinder<'a>,
}

impl<'a> Advanced<'a> {
    pub(super) fn new(rater: Rater, interrupt: Interrupt<'a>) -> Self {
        Self {
            rater,
            unseen: [Scope::EVERYTHING; Technique::COUNT],
            chains: ChainFinder::new(rater, interrupt),
        }
    }

    /// The first use of a technique past the basic ones, given what has changed since the last call.
    pub(super) fn find(
        &mut self,
        board: &Board,
        changes: Scope,
        allowed: TechniqueSet,
        explaining: bool,
    ) -> Option<Deduction> {
        self.unseen.iter_mut().for_each(|scope| scope.widen(changes));
        // Simple chains are ranked together, so one search stands for them all.
        let simple = SIMPLE_CHAINS.into_iter().find(|&technique| allowed.contains(technique));
        let is_due = |&technique: &Technique| {
            if SIMPLE_CHAINS.contains(&technique) {
                Some(technique) == simple
            } else {
                allowed.contains(technique)
            }
        };
        Technique::ALL[Technique::BASIC_COUNT..].iter().copied().filter(is_due).find_map(|technique| {
            let found = self.try_technique(technique, board, explaining);
            if found.is_none() {
                self.unseen[technique as usize] = Scope::NOTHING;
            }
            found
        })
    }

    fn try_technique(&mut self, technique: Technique, board: &Board, explaining: bool) -> Option<Deduction> {
        let (scope, Rater { scale, ceiling, .. }) = (self.unseen[technique as usize], self.rater);
        let mut chain = |family| self.chains.find(family, board, explaining);
        match technique {
            Technique::ThreeStrongLinks => link_path::find(technique, 3, board, scope),
            Technique::FourStrongLinks => link_path::find(technique, 4, board, scope),
            Technique::WxyzWing => large_wing::find(technique, 4, board, scope),
            Technique::VwxyzWing => large_wing::find(technique, 5, board, scope),
            Technique::UvwxyzWing => large_wing::find(technique, 6, board, scope),
            Technique::TuvwxyzWing => large_wing::find(technique, 7, board, scope),
            Technique::Bug => grave::find(board),
            Technique::AlignedPair => aligned::pair(board),
            Technique::AlignedTriple => aligned::triple(board, scale, scope),
            Technique::Nishio => chain(Family::Nishio),
            Technique::MultipleChains => chain(Family::Multiple),
            Technique::DynamicChain => chain(Family::Dynamic),
            Technique::DynamicChainPlus => chain(Family::Plus),
            Technique::NestedChain => Family::nested(scale)
                .iter()
                .copied()
                .take_while(|family| family.base() <= ceiling)
                .find_map(chain),
            _ => chain(Family::Simple),
        }
    }
}
