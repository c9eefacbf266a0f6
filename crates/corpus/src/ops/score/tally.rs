//! Accuracy, over all answers and by label.

use std::collections::HashMap;

use super::verdict::{AnswerVerdict, Scored};
use crate::ops::tally::Tally;
use crate::run::Result;
use crate::write::{ColumnType, OutputColumn, OutputValue, TableWriter};
use ninefold_core::logic::Difficulty;

/// How many decimals a share is written with.
pub const ACCURACY_PLACES: u8 = 6;

/// Labels past this many share one row, so that memory stays flat.
const MOST_LABELS: usize = 1000;

/// Cell accuracies are summed as whole numbers of this size, so that the order of the sum does not matter.
const UNIT: f64 = 1e-9;

/// The normal distribution has 95% within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// The results of some answers.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    /// By [`AnswerVerdict`].
    pub verdicts: [u64; AnswerVerdict::ALL.len()],
    /// The records, and those with at least one correct answer.
    pub puzzles: u64,
    pub solved: u64,
    /// The answers that have a cell accuracy, and the sum of those.
    measured: u64,
    cell_units: u128,
}

impl Scorecard {
    fn add(&mut self, answers: &[Scored]) {
        self.puzzles += 1;
        self.solved += u64::from(answers.iter().any(|scored| scored.verdict() == AnswerVerdict::Correct));
        for scored in answers {
            self.verdicts[scored.verdict() as usize] += 1;
            self.measured += u64::from(scored.cell_accuracy().is_some());
            self.cell_units +=
                u128::from(scored.cell_accuracy().map_or(0, |share| (share / UNIT).round() as u64));
        }
    }

    fn merge(&mut self, other: &Self) {
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(total, count)| *total += count);
        self.puzzles += other.puzzles;
        self.solved += other.solved;
        self.measured += other.measured;
        self.cell_units += other.cell_units;
    }

    pub fn answers(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn correct(&self) -> u64 {
        self.verdicts[AnswerVerdict::Correct as usize]
    }

    /// The share that is correct, then the ends of Wilson's 95% interval for it.
    pub fn accuracy(&self) -> Option<[f64; 3]> {
        let (correct, answers) = (self.correct() as f64, self.answers() as f64);
        let reach = Z * (correct * (answers - correct) / answers + Z * Z / 4.0).sqrt();
        let end = |reach: f64| ((correct + Z * Z / 2.0 + reach) / (answers + Z * Z)).clamp(0.0, 1.0);
        (answers > 0.0).then(|| [correct / answers, end(-reach), end(reach)])
    }

    /// The mean over the answers.
    pub fn cell_accuracy(&self) -> Option<f64> {
        (self.measured > 0).then(|| self.cell_units as f64 * UNIT / self.measured as f64)
    }
}

#[derive(Default)]
pub struct ScoreTally {
    pub all: Scorecard,
    /// Answers to puzzles that have no solution.
    pub unsolvable: u64,
    /// Each label, with its place in order of appearance.
    labels: HashMap<String, (usize, Scorecard)>,
    other_labels: Scorecard,
}

impl ScoreTally {
    /// Adds the answers of one record.
    pub(super) fn add(&mut self, scored: &[Scored], label: Option<&str>) {
        self.all.add(scored);
        let Some(label) = label else { return };
        if !self.labels.contains_key(label) {
            self.labels.insert(label.to_owned(), (self.labels.len(), Scorecard::default()));
        }
        if let Some((_, card)) = self.labels.get_mut(label) {
            card.add(scored);
        }
    }

    /// The results for each label: difficulties and numbers rising, and then other text.
    pub fn by_label(&self) -> Vec<(&str, &Scorecard)> {
        let rank = |piece: &str| {
            piece
                .parse::<Difficulty>()
                .map(|band| f64::from(band as u8))
                .or(piece.parse())
                .unwrap_or(f64::INFINITY)
        };
        let mut rows: Vec<_> = self.labels.iter().map(|(label, (_, card))| (label.as_str(), card)).collect();
        rows.sort_by(|(a, _), (b, _)| {
            let mut orders =
                a.split(" / ").zip(b.split(" / ")).map(|(a, b)| rank(a).total_cmp(&rank(b)).then(a.cmp(b)));
            orders.find(|order| order.is_ne()).unwrap_or(a.cmp(b))
        });
        rows.extend((self.other_labels.answers() > 0).then_some(("(other labels)", &self.other_labels)));
        rows
    }

    /// The columns of [`Self::write_summary`].
    pub fn summary_header() -> Vec<OutputColumn> {
        let shares = ["accuracy", "accuracy_low", "accuracy_high", "cell_accuracy"]
            .map(|name| OutputColumn::new(name, ColumnType::Decimal));
        let counts = AnswerVerdict::ALL.map(|verdict| OutputColumn::new(verdict.name(), ColumnType::Integer));
        let start =
            [OutputColumn::new("label", ColumnType::Text), OutputColumn::new("answers", ColumnType::Integer)];
        let end = [
            OutputColumn::new("puzzles", ColumnType::Integer),
            OutputColumn::new("any_correct", ColumnType::Decimal),
        ];
        start.into_iter().chain(shares).chain(counts).chain(end).collect()
    }

    /// Writes a row for all answers, whose label is `(all)`, and then one for each label.
    pub fn write_summary(&self, table: &mut TableWriter) -> Result<()> {
        for (label, card) in [("(all)", &self.all)].into_iter().chain(self.by_label()) {
            let accuracy = [0, 1, 2].map(|index| card.accuracy().map(|shares| shares[index]));
            let shares = accuracy
                .into_iter()
                .chain([card.cell_accuracy()])
                .map(|share| share.map(|share| OutputValue::Decimal(share, ACCURACY_PLACES)).into());
            let start = [OutputValue::Text(label), card.answers().into()];
            let any_correct = (card.puzzles > 0)
                .then(|| OutputValue::Decimal(card.solved as f64 / card.puzzles as f64, ACCURACY_PLACES));
            let end = [card.puzzles.into(), any_correct.into()];
            table.write_row(
                start.into_iter().chain(shares).chain(card.verdicts.map(OutputValue::Integer)).chain(end),
            )?;
        }
        Ok(())
    }
}

impl Tally for ScoreTally {
    fn merge(&mut self, other: Self) {
        self.all.merge(&other.all);
        self.unsolvable += other.unsolvable;
        self.other_labels.merge(&other.other_labels);
        let mut labels = Vec::from_iter(other.labels);
        labels.sort_by_key(|(_, (place, _))| *place);
        for (label, (_, card)) in labels {
            let place = self.labels.len();
            if place < MOST_LABELS || self.labels.contains_key(&label) {
                self.labels.entry(label).or_insert((place, Scorecard::default())).1.merge(&card);
            } else {
                self.other_labels.merge(&card);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        for (correct, answers, expected) in
            [(81, 263, "0.2553 0.3662"), (15, 148, "0.0624 0.1605"), (0, 20, "0.0000 0.1611")]
        {
            let card = Scorecard { verdicts: [correct, 0, 0, answers - correct, 0], ..Scorecard::default() };
            let [_, low, high] = card.accuracy().unwrap();
            assert_eq!(format!("{low:.4} {high:.4}"), expected);
        }
        assert_eq!(Scorecard::default().accuracy(), None);
    }
}
