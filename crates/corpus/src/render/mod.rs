//! Pages, booklets and charts, for people to look at.

pub mod fault;
pub mod markdown;
pub mod markup;

pub mod audit;
pub mod explain;
pub mod sheet;
