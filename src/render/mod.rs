//! Pages, booklets and charts, for people to look at.

pub(crate) mod audit;
pub(crate) mod explain;
pub(crate) mod sheet;
