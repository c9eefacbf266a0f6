//! The table of `solve --stats`.

use std::io;

use ninefold_corpus::ops::solve::{Solve, SolveFigures, SolveTally};
use ninefold_corpus::write::{ColumnType, OutputColumn, OutputValue, TableWriter};

/// The statuses that have their columns side by side.
const STATUSES: [&str; 6] = ["unique", "multiple", "unsolvable", "invalid", "solved", "malformed"];

/// The names of a distribution's figures, in the order that the job gives them.
pub(super) const TIMES: [&str; 7] = ["min", "mean", "p50", "p90", "p99", "p99.9", "max"];

pub(super) fn header() -> Vec<OutputColumn> {
    let integer = |name: &str| OutputColumn::new(name, ColumnType::Integer);
    let mut columns = vec![OutputColumn::new("file", ColumnType::Text), integer("records")];
    columns.extend(STATUSES.map(integer));
    columns.extend([
        OutputColumn::new("seconds", ColumnType::Decimal),
        OutputColumn::new("puzzles_per_second", ColumnType::Decimal),
        integer("threads"),
        OutputColumn::new("engine", ColumnType::Word),
        OutputColumn::new("simd", ColumnType::Word),
        integer("limit"),
        OutputColumn::new("mean_guesses", ColumnType::Decimal),
        integer("max_guesses"),
    ]);
    columns.extend(TIMES.map(|time| integer(&format!("{}_nanos", time.replace('.', "_")))));
    columns.push(integer("timeout"));
    columns
}

/// How a run was made.
pub(super) struct Setting<'a> {
    pub(super) job: &'a Solve,
    pub(super) threads: usize,
    pub(super) inputs: Vec<String>,
}

impl Setting<'_> {
    /// Writes a row for each input, and one for all together.
    pub(super) fn write(&self, table: &mut TableWriter, tally: &SolveTally, seconds: f64) -> io::Result<()> {
        let total = tally.total();
        for (input, name) in self.inputs.iter().enumerate() {
            // Inputs overlap in time, so each gets the share of the clock that it took of the workers' time.
            let figures = tally.of_input(input);
            let share = figures.busy.as_secs_f64() / total.busy.as_secs_f64().max(1e-9);
            table.write_row(self.row(name, &figures, seconds * share))?;
        }
        table.write_row(self.row("total", &total, seconds))
    }

    fn row<'a>(&self, name: &'a str, figures: &SolveFigures, seconds: f64) -> Vec<OutputValue<'a>> {
        let counts = figures.counts();
        let (records, puzzles) = (counts.total(), counts.total() - counts.get("malformed"));
        let ratio = |amount: u64, of: f64, places| {
            (of > 0.0).then(|| OutputValue::Decimal(amount as f64 / of, places))
        };
        let mut row = vec![OutputValue::Text(name), records.into()];
        row.extend(STATUSES.map(|status| OutputValue::Integer(counts.get(status))));
        row.extend([
            OutputValue::Decimal(seconds, 6),
            ratio(records, seconds, 1).into(),
            self.threads.into(),
            OutputValue::Word(self.job.engine().name()),
            OutputValue::Word(self.job.simd.name()),
            if self.job.limit == Solve::NO_LIMIT { OutputValue::Empty } else { self.job.limit.into() },
            ratio(figures.guesses, puzzles as f64, 3).into(),
            figures.most_guesses.into(),
        ]);
        row.extend(
            figures
                .times
                .as_ref()
                .map_or([OutputValue::Empty; 7], |times| times.values().map(OutputValue::Integer)),
        );
        row.push(counts.get("timeout").into());
        row
    }
}
