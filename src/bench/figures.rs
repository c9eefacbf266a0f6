//! Numbers as people read them.

/// A whole number, with its thousands separated by commas.
pub(super) fn whole(number: usize) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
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
