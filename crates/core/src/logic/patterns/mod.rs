//! The searches for patterns, most of which several techniques share.

pub(super) mod aligned;
pub(super) mod deadly;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod large_wing;
pub(super) mod link_path;
pub(super) mod links;
pub(super) mod locked;
pub(super) mod single;
pub(super) mod subset;
pub(super) mod wing;
