//! The one table of techniques: what each says, and the search that finds it.

use super::board::LogicBoard;
use super::chains::{ChainFinder, Family};
use super::deduction::Deduction;
use super::patterns::locked::{BOX_TO_LINE, LINE_TO_BOX};
use super::patterns::{
    aligned, deadly, fish, grave, large_wing, link_path, links, locked, single, subset, wing,
};
use super::rater::{Interrupt, Rater};
use super::technique::Technique::{self, *};
use super::units::Scope;
use crate::grid::UnitKind;

/// These are ranked together, so one search stands for them all.
const SIMPLE_CHAINS: [Technique; 5] = [XCycle, YCycle, XChain, MixedCycle, ForcingChain];

/// Finds techniques on the boards of one walk, each of which has no candidate that the last lacked.
pub(super) struct TechniqueFinder<'a> {
    pub(super) rater: Rater,
    /// Whether chains come with their branches.
    pub(super) explaining: bool,
    chains: ChainFinder<'a>,
}

impl<'a> TechniqueFinder<'a> {
    #[inline]
    pub(super) fn new(rater: Rater, interrupt: Interrupt<'a>) -> Self {
        Self { rater, explaining: false, chains: ChainFinder::new(rater, interrupt) }
    }

    /// The first use of `technique` that makes progress on `board`. It may skip the units and digits outside
    /// `scope`, which have not changed since it last found nothing.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        technique: Technique,
        board: &LogicBoard,
        scope: Scope,
    ) -> Option<Deduction> {
        let rater = &self.rater;
        let mut chain = |family| self.chains.find(family, board, self.explaining);
        match technique {
            // A unit with one empty cell takes the digit that it lacks.
            FullHouse => single::full_house(board),
            // A digit with one place in a unit goes there.
            HiddenSingle => single::hidden(board),
            // A cell with one candidate takes it.
            NakedSingle => single::naked(board),

            // If a box has a digit only in one line, the rest of that line cannot have it.
            Pointing => locked::eliminating(technique, BOX_TO_LINE, board, scope),
            // If a line has a digit only in one box, the rest of that box cannot have it.
            Claiming => locked::eliminating(technique, LINE_TO_BOX, board, scope),

            // If so many cells of a unit have only as many candidates between them, they use those digits
            // up, and no other cell of the unit can have them.
            NakedPair => subset::naked(technique, 2, board, scope),
            NakedTriple => subset::naked(technique, 3, board, scope),
            NakedQuad => subset::naked(technique, 4, board, scope),

            // If so many digits have only as many places in a unit between them, they fill those cells, and
            // no other digit can go there.
            HiddenPair => subset::hidden(technique, 2, board, scope),
            HiddenTriple => subset::hidden(technique, 3, board, scope),
            HiddenQuad => subset::hidden(technique, 4, board, scope),

            // A direct step places a digit, and keeps no eliminations. This one is pointing that leaves the
            // digit one place in another box on the line.
            DirectPointing => locked::direct(technique, BOX_TO_LINE, board, scope),
            // Claiming that leaves the digit one place in a parallel line through the box.
            DirectClaiming => locked::direct(technique, LINE_TO_BOX, board, scope),
            // A hidden set that leaves another digit one place in the unit.
            DirectHiddenPair => subset::direct_hidden(technique, 2, board, scope),
            DirectHiddenTriple => subset::direct_hidden(technique, 3, board, scope),

            // If so many rows have a digit only in as many columns, those rows supply each column's digit,
            // and the rest of the columns cannot have it. Rows and columns may trade roles.
            XWing => fish::find(technique, 2, board, scope),
            Swordfish => fish::find(technique, 3, board, scope),
            Jellyfish => fish::find(technique, 4, board, scope),

            // Two parallel lines have two places each for a digit, and one place of each shares a unit. One
            // of the other two places holds the digit, so no cell that sees both can.
            Skyscraper => links::simple(technique, |a, b| a == b && a != UnitKind::Box, board, scope),
            // The same with a row and a column, of which one place each shares a box.
            TwoStringKite => links::simple(
                technique,
                |a, b| a != b && a != UnitKind::Box && b != UnitKind::Box,
                board,
                scope,
            ),
            // The same with a box and another unit, of which one place each shares a line.
            TurbotFish => {
                links::simple(technique, |a, b| a == UnitKind::Box || b == UnitKind::Box, board, scope)
            }
            // Any of those three in which up to three cells, where a box meets a line, act as one place. The
            // empty rectangle is the best-known form.
            GroupedLinks => links::grouped(technique, board, scope),
            // The same with more links, joined end to end.
            ThreeStrongLinks => link_path::find(technique, 3, board, scope),
            FourStrongLinks => link_path::find(technique, 4, board, scope),

            // A pivot with candidates XY sees a wing with XZ and a wing with YZ. Whichever the pivot is, one
            // wing is Z, so no cell that sees both wings can be.
            XyWing => wing::find(technique, board.cells_of_size::<2>(), board),
            // A pivot with candidates XYZ sees a wing with XZ and a wing with YZ. One of the three is Z, so
            // no cell that sees them all can be.
            XyzWing => wing::find(technique, board.cells_of_size::<3>(), board),
            // Some cells of a unit have one digit more than they need, and another cell has two of those.
            WxyzWing => large_wing::find(technique, 4, board, scope),
            VwxyzWing => large_wing::find(technique, 5, board, scope),
            UvwxyzWing => large_wing::find(technique, 6, board, scope),
            TuvwxyzWing => large_wing::find(technique, 7, board, scope),

            // These three hold only in a puzzle that is proved unique. Four cells in two rows, two columns
            // and two boxes cannot all be left with the same two digits, which could then swap.
            UniqueRectangle => deadly::rectangle(board, rater.scale, rater.techniques.contains(UniqueLoop)),
            // Nor can six cells or more, two in each unit that they touch.
            UniqueLoop => deadly::unique_loop(board, rater.scale),
            // Nor can every empty cell be left with two candidates, and every digit two places in a unit.
            Bug => grave::find(board, rater.scale),

            // Two or three cells must leave a candidate to each cell that sees them all.
            AlignedPair => aligned::pair(board),
            AlignedTriple => aligned::triple(board, rater.scale, scope),

            // An assumption about a candidate, and what follows from it.
            XCycle | YCycle | XChain | MixedCycle | ForcingChain => {
                let first = SIMPLE_CHAINS.into_iter().find(|&simple| rater.techniques.contains(simple));
                if first == Some(technique) { chain(Family::Simple) } else { None }
            }
            Nishio => chain(Family::Nishio),
            MultipleChains => chain(Family::Multiple),
            DynamicChain => chain(Family::Dynamic),
            DynamicChainPlus => chain(Family::Plus),
            NestedChain => {
                let levels = Family::nested(rater.scale).iter().copied();
                levels.take_while(|family| family.base() <= rater.ceiling).find_map(chain)
            }
        }
    }
}
