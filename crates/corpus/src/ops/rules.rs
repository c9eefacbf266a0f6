//! Refusing what only classic puzzles have.

use crate::read::Records;
use crate::run::{Result, usage};
use ninefold_core::geometry::Geometry;

/// The error for something that only classic puzzles have. `what` is a plural, such as "ratings".
pub fn only_classic(what: &str, geometry: &Geometry) -> anyhow::Error {
    usage(format!("{what} are only for classic 9×9 puzzles, not for {geometry}"))
}

/// Fails with [`only_classic`] if any of the records has other rules.
pub(super) fn require_classic(what: &str, records: &Records) -> Result<()> {
    match records.batch().other_rules().next() {
        Some(geometry) => Err(only_classic(what, geometry)),
        None => Ok(()),
    }
}
