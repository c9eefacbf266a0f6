//! Pages, booklets and charts, for people to look at.

pub(crate) mod fault;

#[cfg(feature = "cli")]
pub(crate) mod audit;
pub(crate) mod explain;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
