//! Chains: assume that a candidate is true or false, and follow what that implies.
//!
//! Every rule comes from one fact. A *group* (a cell's candidates, or a digit's places in a unit) has
//! exactly one true member. So a true candidate makes its *rivals*, the other members of its four groups,
//! false; and a group's last member is true.
//!
//! A family's step is its shortest chain, and a chain's length depends on the order in which statements
//! were derived. Finding that is slow, so each search first works out with bit sets, for all assumptions
//! at once, which can prove anything, and follows only those in order.

// A module imports only from those listed above it.
mod family;
mod group;
mod ids;

mod found;
mod numbering;

mod position;

mod graph;
mod overlap;
mod trials;

mod run;
mod tree;

mod simple;

mod searcher;

mod forcing;
mod measure;
mod proof_builder;

mod depth;
mod finder;

#[cfg(test)]
mod test_checker;
#[cfg(test)]
mod tests;

pub(super) use depth::trial_depth;
pub(super) use family::Family;
pub(super) use finder::ChainFinder;
