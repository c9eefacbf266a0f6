//! Numbers as people read them.

/// A number with its thousands marked: `49,158`.
pub fn commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", commas(number / 1000), number % 1000),
    }
}

/// `1 record`, or `2,048 records`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(number), if number == 1 { "" } else { "s" })
}

/// A time to about three figures: `840 ns`, `12.5 ms`, `3.20 s`.
pub fn duration(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0) + usize::from(amount < 100.0))
}

/// `49,158 records in 21.0 ms, 2,340,857 per second`.
pub fn pace(number: u64, noun: &str, seconds: f64) -> String {
    let rate = number as f64 / seconds.max(1e-9);
    let rate = if rate < 10.0 && number > 0 { format!("{rate:.2}") } else { commas(rate.round() as u64) };
    format!("{} in {}, {rate} per second", counted(number, noun), duration(seconds))
}

/// A share to two decimals, never rounded to none or to all.
pub fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    match share {
        ..0.01 if part > 0 => "under 0.01%".into(),
        99.99.. if part < whole => "99.99%".into(),
        _ => format!("{share:.2}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!([0, 999, 1000, 12_003_045].map(commas), ["0", "999", "1,000", "12,003,045"]);
        assert_eq!([8.4e-7, 0.0125, 3.2, 7200.0].map(duration), ["840 ns", "12.5 ms", "3.20 s", "7200 s"]);
        assert_eq!(pace(1, "record", 4.0), "1 record in 4.00 s, 0.25 per second");
    }

    #[test]
    fn a_small_share_is_not_shown_as_none() {
        let shares =
            [(0, 0), (1, 1_000_000), (1, 3), (999_999, 1_000_000), (5, 5)].map(|(a, b)| percent(a, b));
        assert_eq!(shares, ["0.00%", "under 0.01%", "33.33%", "99.99%", "100.00%"]);
    }
}
