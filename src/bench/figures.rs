//! Numbers as people read them.

use ninefold_corpus::ops::words::commas;

/// A count, with its thousands separated by commas.
pub(super) fn whole(count: usize) -> String {
    commas(count as u64)
}

/// Three significant digits or more.
pub(super) fn figure(number: f64) -> String {
    match number {
        100.0.. | 0.0 => whole(number.round() as usize),
        10.0.. => format!("{number:.1}"),
        1.0.. => format!("{number:.2}"),
        _ => format!("{number:.3}"),
    }
}
