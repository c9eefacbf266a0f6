//! `solve`'s statistics: the summary, and the table of `--stats`.

use std::io;
use std::path::Path;
use std::time::Duration;

use hdrhistogram::Histogram;

use super::Method;
use crate::cli::batch::Batch;
use crate::cli::exit::Result;
use crate::cli::flags::Format;
use crate::cli::summary::{Counts, Summary, counted, duration};
use crate::engine::Status;
use crate::read::Records;
use crate::read::Source;
use crate::run::{Answers, MALFORMED};
use crate::write::{Column, ColumnType, Table, Value};

/// In the order of their discriminants, which index [`Figures::statuses`].
const STATUSES: [Status; 5] =
    [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::Solved];

const TIMES: [&str; 7] = ["min", "mean", "p50", "p90", "p99", "p99.9", "max"];

/// What was counted in one chunk, or in many.
#[derive(Default)]
pub(super) struct Figures {
    input: usize,
    statuses: [u64; STATUSES.len()],
    malformed: u64,
    guesses: u64,
    most_guesses: u64,
    /// How many puzzles `--all` listed up to the limit.
    pub(super) cut_short: u64,
    /// The time that workers spent.
    pub(super) busy: Duration,
    /// One chunk's times, with `--timing`.
    pub(super) nanos: Vec<u64>,
    /// The times of all chunks added so far.
    times: Option<Times>,
}

impl Figures {
    /// The figures of a chunk, whose records with no outcome are malformed.
    pub(super) fn of_chunk(records: &Records, answers: &Answers) -> Self {
        // Sums in local variables stay in registers, so the commonest status is left to subtraction.
        let (mut statuses, mut guesses, mut most_guesses) = ([0; STATUSES.len()], 0, 0);
        answers.outcomes().for_each(|outcome| {
            if outcome.status() != Status::Unique {
                statuses[outcome.status() as usize] += 1;
            }
            guesses += outcome.guesses();
            most_guesses = outcome.guesses().max(most_guesses);
        });
        let puzzles = answers.outcomes().count() as u64;
        statuses[Status::Unique as usize] = puzzles - statuses.iter().sum::<u64>();
        let (input, malformed) = (records.part().input(), records.len() as u64 - puzzles);
        Self { input, statuses, malformed, guesses, most_guesses, ..Self::default() }
    }

    fn add(&mut self, chunk: &Self) {
        self.statuses.iter_mut().zip(chunk.statuses).for_each(|(sum, more)| *sum += more);
        self.malformed += chunk.malformed;
        self.guesses += chunk.guesses;
        self.most_guesses = self.most_guesses.max(chunk.most_guesses);
        self.cut_short += chunk.cut_short;
        self.busy += chunk.busy;
        chunk.nanos.iter().for_each(|&nanos| self.times.get_or_insert_with(Times::new).record(nanos));
    }

    fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        STATUSES.map(Status::name).into_iter().zip(self.statuses).chain([(MALFORMED, self.malformed)])
    }
}

/// Times in nanoseconds. The percentiles are good to three figures, and the rest is exact.
struct Times {
    histogram: Histogram<u64>,
    min: u64,
    max: u64,
    sum: u64,
}

impl Times {
    fn new() -> Self {
        Self { histogram: Histogram::new(3).expect("3 figures are allowed"), min: u64::MAX, max: 0, sum: 0 }
    }

    fn record(&mut self, nanos: u64) {
        self.histogram += nanos;
        (self.min, self.max, self.sum) = (self.min.min(nanos), self.max.max(nanos), self.sum + nanos);
    }

    /// In the order of [`TIMES`].
    fn values(&self) -> [u64; 7] {
        let at = |quantile| self.histogram.value_at_quantile(quantile).clamp(self.min, self.max);
        [self.min, self.sum / self.histogram.len(), at(0.5), at(0.9), at(0.99), at(0.999), self.max]
    }
}

/// Opens the table of `--stats`, before any work is done.
pub(super) fn table(batch: &mut Batch, path: &Path) -> Result<Table> {
    let integer = |name: &str| Column::new(name, ColumnType::Integer);
    let mut columns = vec![Column::new("file", ColumnType::Text), integer("records")];
    columns.extend(Figures::default().counts().map(|(status, _)| integer(status)));
    columns.extend([
        Column::new("seconds", ColumnType::Decimal),
        Column::new("puzzles_per_second", ColumnType::Decimal),
        integer("threads"),
        Column::new("engine", ColumnType::Text),
        Column::new("simd", ColumnType::Text),
        integer("limit"),
        Column::new("mean_guesses", ColumnType::Decimal),
        integer("max_guesses"),
    ]);
    columns.extend(TIMES.map(|time| integer(&format!("{}_nanos", time.replace('.', "_")))));
    let encoding = Format::of_path(path).unwrap_or(Format::Csv).encoding()?;
    Ok(Table::new(batch.output(Some(path))?, encoding, &columns)?)
}

/// The figures of each input, and of all together.
pub(super) struct Stats {
    inputs: Vec<(String, Figures)>,
    total: Figures,
    method: Method,
    threads: usize,
}

impl Stats {
    pub(super) fn new(sources: Vec<Source>, method: Method, threads: usize) -> Self {
        let inputs = sources.iter().map(|source| (source.name(), Figures::default())).collect();
        Self { inputs, total: Figures::default(), method, threads }
    }

    pub(super) fn add(&mut self, chunk: Figures) {
        self.inputs[chunk.input].1.add(&chunk);
        self.total.add(&chunk);
    }

    pub(super) fn write(&self, mut table: Table, summary: &Summary) -> io::Result<Table> {
        // Inputs overlap in time, so each gets the share of the clock that it took of the workers' time.
        let elapsed = summary.started.elapsed().as_secs_f64();
        for (name, figures) in &self.inputs {
            let share = figures.busy.as_secs_f64() / self.total.busy.as_secs_f64().max(1e-9);
            table.write_row(self.row(name, figures, elapsed * share))?;
        }
        table.write_row(self.row("total", &self.total, elapsed))?;
        Ok(table)
    }

    fn row<'a>(&self, name: &'a str, figures: &Figures, seconds: f64) -> Vec<Value<'a>> {
        let puzzles: u64 = figures.statuses.iter().sum();
        let records = puzzles + figures.malformed;
        let ratio =
            |amount: u64, of: f64, places| (of > 0.0).then(|| Value::Decimal(amount as f64 / of, places));
        let mut row = vec![Value::Text(name), records.into()];
        row.extend(figures.counts().map(|(_, count)| Value::Integer(count)));
        row.extend([
            Value::Decimal(seconds, 6),
            ratio(records, seconds, 1).into(),
            self.threads.into(),
            Value::Word(self.method.engine.name()),
            Value::Word(self.method.simd.name()),
            self.method.limit.into(),
            ratio(figures.guesses, puzzles as f64, 3).into(),
            figures.most_guesses.into(),
        ]);
        row.extend(
            figures.times.as_ref().map_or([Value::Empty; 7], |times| times.values().map(Value::Integer)),
        );
        row
    }

    pub(super) fn print(&self, summary: &Summary) {
        let mut counts = Counts::default();
        self.total.counts().for_each(|(status, count)| counts.add(status, count));
        summary.print(counts);
        if let Some(times) = &self.total.times {
            let shown = |(name, nanos)| format!("{name} {}", duration(nanos as f64 / 1e9));
            let times: Vec<String> = TIMES.into_iter().zip(times.values()).map(shown).collect();
            summary.say(format_args!("Time per puzzle: {}", times.join(", ")));
        }
        if self.total.cut_short > 0 {
            let (puzzles, limit) = (counted(self.total.cut_short, "puzzle"), self.method.limit);
            summary.say(format_args!("{puzzles} reached --limit {limit} and may have more solutions."));
        }
    }
}
