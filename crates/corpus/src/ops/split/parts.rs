//! The parts of a split, and how many records each should get.

use std::str::FromStr;

use crate::ops::words::{commas, counted};

/// Each part is an open file.
const MOST_PARTS: usize = 200;

/// A share of everything. Shares are whole numbers, so that every machine rounds them alike.
const WHOLE: u64 = 1_000_000_000;

/// Shares that are this near to everything, such as three of 0.333333, are everything.
const SLACK: u64 = WHOLE / 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Portion {
    Count(u64),
    /// Of the records that the counts leave, out of [`WHOLE`].
    Share(u64),
    Rest,
}

/// The names and sizes of the parts of a split, parsed from text such as `train=0.8,test=0.2`.
///
/// A size is a count (`1000`), a share of what the counts leave (`0.2`, `20%`, `1/5`), or `rest`.
///
/// ```
/// let parts: ninefold::corpus::SplitParts = "test=1000,valid=10%,train=rest".parse()?;
/// assert!(parts.names().eq(["test", "valid", "train"]));
/// assert!("train=0.8,test=0.3".parse::<ninefold::corpus::SplitParts>().is_err());
/// # Ok::<(), ninefold::corpus::ParsePartsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplitParts(Vec<(String, Portion)>);

/// Why a text does not describe [`SplitParts`].
///
/// ```
/// let error = "a=1,a=2".parse::<ninefold::corpus::SplitParts>().unwrap_err();
/// assert_eq!(error.to_string(), r#"the part "a" is named twice"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePartsError(String);

/// How many records a part should get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quota {
    pub(super) records: u64,
    /// Whether it should rather get a group that fits nowhere than a part with a count should.
    pub(super) takes_surplus: bool,
}

impl SplitParts {
    /// The names of the parts, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    fn portions(&self) -> impl Iterator<Item = Portion> {
        self.0.iter().map(|&(_, portion)| portion)
    }

    fn total_share(&self) -> u64 {
        self.portions().map(|portion| if let Portion::Share(share) = portion { share } else { 0 }).sum()
    }

    /// The quota of each part, and last that of the records that go to none. They add up to `records`.
    pub(super) fn quotas(&self, records: u64) -> Result<Vec<Quota>, String> {
        let count = |portion| if let Portion::Count(count) = portion { count } else { 0 };
        let counts = self.portions().map(count).fold(0, u64::saturating_add);
        let Some(shared) = records.checked_sub(counts) else {
            return Err(format!(
                "the parts ask for {}, but the input has {}",
                counted(counts, "record"),
                commas(records)
            ));
        };
        let whole = Some(self.total_share()).filter(|total| total.abs_diff(WHOLE) <= SLACK).unwrap_or(WHOLE);
        let up_to = |share: u64| {
            ((u128::from(shared) * u128::from(share) + u128::from(whole / 2)) / u128::from(whole)) as u64
        };
        let (mut so_far, mut rest) = (0, shared - up_to(self.total_share()));
        let mut quotas = Vec::new();
        for portion in self.portions() {
            let records = match portion {
                Portion::Count(count) => count,
                Portion::Share(share) => {
                    so_far += share;
                    up_to(so_far) - up_to(so_far - share)
                }
                Portion::Rest => std::mem::take(&mut rest),
            };
            quotas.push(Quota { records, takes_surplus: !matches!(portion, Portion::Count(_)) });
        }
        quotas.push(Quota { records: rest, takes_surplus: true });
        Ok(quotas)
    }
}

impl FromStr for SplitParts {
    type Err = ParsePartsError;

    fn from_str(text: &str) -> Result<Self, ParsePartsError> {
        let refuse = |cause: String| Err(ParsePartsError(cause));
        let mut parts = Self(Vec::new());
        for part in text.split(',').map(str::trim) {
            let Some((name, size)) = part.split_once('=').map(|(name, size)| (name.trim(), size.trim()))
            else {
                return refuse(format!("expected NAME=SIZE, as in train=0.8,test=0.2, but found {part:?}"));
            };
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
                return refuse(format!(
                    "{name:?} cannot name a part: start with a letter or a digit, and use those, -, _ and ."
                ));
            }
            // Some file systems ignore letter case.
            if parts.names().any(|other| other.to_lowercase() == name.to_lowercase()) {
                return refuse(format!("the part {name:?} is named twice"));
            }
            if parts.0.len() == MOST_PARTS {
                return refuse(format!("a split has at most {MOST_PARTS} parts"));
            }
            let Some(portion) = portion(size) else {
                return refuse(format!(
                    "{size:?} is not a count such as 1000, a share such as 0.2 or 20%, or rest"
                ));
            };
            parts.0.push((name.to_owned(), portion));
        }
        if parts.portions().filter(|&portion| portion == Portion::Rest).count() > 1 {
            return refuse("only one part can take the rest".into());
        }
        if parts.total_share() > WHOLE + SLACK {
            return refuse(format!(
                "the shares add up to {}, which is over 1",
                parts.total_share() as f64 / WHOLE as f64
            ));
        }
        Ok(parts)
    }
}

fn portion(size: &str) -> Option<Portion> {
    if size.eq_ignore_ascii_case("rest") {
        return Some(Portion::Rest);
    }
    if let Ok(count) = size.replace('_', "").parse() {
        return Some(Portion::Count(count));
    }
    let (above, below) = size
        .strip_suffix('%')
        .map(|percent| (percent, "100"))
        .or(size.split_once('/'))
        .unwrap_or((size, "1"));
    let share = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    (0.0..=1.0).contains(&share).then(|| Portion::Share((share * WHOLE as f64).round() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotas_add_up_to_the_records() {
        for (parts, records, expected) in [
            ("train=0.8,test=0.2", 101, &[81, 20, 0][..]),
            ("a=1/3, b=1/3, c=0.333333", 1_000_000, &[333_333, 333_334, 333_333, 0]),
            ("sample=10", 100, &[10, 90]),
            ("sample=10%", 55, &[6, 49]),
            ("train=rest,test=1_000,valid=0.1", 2000, &[900, 1000, 100, 0]),
            ("one=1,all=1.0", 5, &[1, 4, 0]),
            ("a=0.5,b=0.5", 0, &[0, 0, 0]),
        ] {
            let quotas = parts.parse::<SplitParts>().unwrap().quotas(records).unwrap();
            assert_eq!(quotas.iter().map(|quota| quota.records).collect::<Vec<_>>(), expected, "{parts}");
        }
        let error = "a=7,b=4".parse::<SplitParts>().unwrap().quotas(10).unwrap_err();
        assert_eq!(error, "the parts ask for 11 records, but the input has 10");
    }

    #[test]
    fn impossible_parts_are_refused() {
        for text in [
            "",
            "a",
            "=1",
            "a=",
            "a=-1",
            "a=1.5",
            "a=nan",
            "a=1/0",
            "../a=1",
            "a=1,A=1",
            "a=rest,b=rest",
            "a=60%,b=0.5",
        ] {
            assert!(text.parse::<SplitParts>().is_err(), "{text}");
        }
    }
}
