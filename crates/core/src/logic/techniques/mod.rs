//! One file for each technique.
//!
//! Each has a `find` that returns the technique's first use on a board, if it makes progress there. It
//! may skip the units and digits outside its scope, which have not changed since it last found nothing.

mod claiming;
mod direct_claiming;
mod direct_hidden_pair;
mod direct_hidden_triple;
mod direct_pointing;
mod full_house;
mod grouped_links;
mod hidden_pair;
mod hidden_quad;
mod hidden_single;
mod hidden_triple;
mod jellyfish;
mod naked_pair;
mod naked_quad;
mod naked_single;
mod naked_triple;
mod pointing;
mod skyscraper;
mod swordfish;
mod turbot_fish;
mod two_string_kite;
mod unique_loop;
mod unique_rectangle;
mod x_wing;
mod xy_wing;
mod xyz_wing;

use super::board::Board;
use super::deduction::Deduction;
use super::technique::Technique;
use super::units::Scope;

/// The first use of `technique` on `board`.
#[inline(always)]
pub(super) fn find(technique: Technique, board: &Board, scope: Scope) -> Option<Deduction> {
    match technique {
        Technique::FullHouse => full_house::find(board, scope),
        Technique::HiddenSingle => hidden_single::find(board, scope),
        Technique::DirectPointing => direct_pointing::find(board, scope),
        Technique::DirectClaiming => direct_claiming::find(board, scope),
        Technique::DirectHiddenPair => direct_hidden_pair::find(board, scope),
        Technique::NakedSingle => naked_single::find(board, scope),
        Technique::DirectHiddenTriple => direct_hidden_triple::find(board, scope),
        Technique::Pointing => pointing::find(board, scope),
        Technique::Claiming => claiming::find(board, scope),
        Technique::NakedPair => naked_pair::find(board, scope),
        Technique::XWing => x_wing::find(board, scope),
        Technique::HiddenPair => hidden_pair::find(board, scope),
        Technique::NakedTriple => naked_triple::find(board, scope),
        Technique::Swordfish => swordfish::find(board, scope),
        Technique::HiddenTriple => hidden_triple::find(board, scope),
        Technique::Skyscraper => skyscraper::find(board, scope),
        Technique::TwoStringKite => two_string_kite::find(board, scope),
        Technique::TurbotFish => turbot_fish::find(board, scope),
        Technique::GroupedLinks => grouped_links::find(board, scope),
        Technique::XyWing => xy_wing::find(board, scope),
        Technique::XyzWing => xyz_wing::find(board, scope),
        Technique::UniqueRectangle => unique_rectangle::find(board, scope),
        Technique::UniqueLoop => unique_loop::find(board, scope),
        Technique::NakedQuad => naked_quad::find(board, scope),
        Technique::Jellyfish => jellyfish::find(board, scope),
        Technique::HiddenQuad => hidden_quad::find(board, scope),
        _ => None,
    }
}
