//! The searches that several techniques share.

pub(super) mod deadly;
pub(super) mod fish;
pub(super) mod links;
pub(super) mod locked;
pub(super) mod subset;
pub(super) mod wing;
