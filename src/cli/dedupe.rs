//! `ninefold dedupe`.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::batch::Batch;
use super::exit::{Result, usage};
use super::flags::{Format, InputArgs, OutputArgs, RunArgs, source};
use super::summary::{Counts, Summary, commas, counted};
use super::warnings::Warnings;
use crate::ops::classes::{self as dedupe, Classifier, Event, Match, Sieve, Twin, Unclassed, Verdict};
use crate::read::Source;
use crate::read::{Copier, Records};
use crate::run::{ChunkSize, Turn};
use crate::write::{Column, ColumnType, Output, Table, Value};

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --against train.csv.gz --report leaks.csv -o clean.csv
  ninefold dedupe generated.txt --by grid --memory 256MiB -o distinct.txt";

/// Drop puzzles that repeat, even in disguise
///
/// Writes the first record of each class, in input order, byte for byte, under the input's header.
/// Records that cannot be classed (malformed, invalid, or not unique under `--by grid`) are kept, and
/// reported in the summary.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// When two records count as the same
    #[arg(long, value_name = "MATCH", default_value = "isomorph", help_heading = "Matching")]
    by: Match,

    /// Also drop whatever occurs in this file, such as a training set (repeatable)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Matching")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Write a table of the dropped records: file, line, twin_file, twin_line, match
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    run: RunArgs,
}

// How much memory the search for duplicates may take.
#[derive(clap::Args)]
pub(super) struct MemoryArgs {
    /// The memory for finding duplicates; beyond it, temporary files in TMPDIR are used
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = memory_size)]
    memory: usize,
}

impl MemoryArgs {
    pub(super) fn sieve(&self) -> Sieve {
        Sieve::new(self.memory)
    }
}

/// Reads `512MiB`, `1.5G`, `200MB` or a number of bytes.
fn memory_size(text: &str) -> std::result::Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 512MiB or 2GB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let (power, suffix) = (1..)
        .zip(['k', 'm', 'g', 't'])
        .find_map(|(power, prefix)| Some((power, unit.strip_prefix(prefix)?)))
        .unwrap_or((0, &unit));
    let base: f64 = match suffix {
        "" | "ib" => 1024.0,
        "b" => 1000.0,
        _ => return Err(EXPECTED),
    };
    match (number.trim().parse::<f64>().or(Err(EXPECTED))? * base.powi(power)) as usize {
        ..0x1_0000 => Err("the least is 64KiB"),
        bytes => Ok(bytes),
    }
}

pub(super) fn run(args: Args) -> Result {
    // The files of --against are read first, in the same pass.
    let sources: Vec<_> = args.against.iter().map(|path| source(path)).chain(args.input.sources()).collect();
    if sources.iter().filter(|&source| *source == Source::Stdin).count() > 1 {
        return Err(usage("stdin can be read only once: name a file for the other input"));
    }
    let mut batch = Batch::new(sources, args.input.options(), &args.run, ChunkSize::QUICK)?;
    let mut results = Results::open(&mut batch, &args)?;
    let mut sieve = args.memory.sieve();

    let new_worker = || {
        let mut classifier = Classifier::new(args.by).with_closest_match(args.report.is_some());
        let against = args.against.len();
        move |records: &Records, keys: &mut Turn<Option<dedupe::Batch>>| {
            let is_written = records.part().input() >= against;
            **keys = Some(classifier.classify(records, |record, payload| {
                payload.extend_from_slice(if is_written { record.raw() } else { &[] });
            }));
            Ok(())
        }
    };
    let mut summary = batch.run(Option::default, new_worker, |keys| {
        let Some(keys) = keys.take() else { return Ok(()) };
        let is_against = keys.part().input() < args.against.len();
        results.figures.count(&keys, is_against);
        if is_against {
            return Ok(sieve.remember(&keys)?);
        }
        sieve.push(&keys, |event| results.take(event))?;
        Ok(results.output.publish()?)
    })?;
    sieve.finish(|event| results.take(event))?;

    results.finish()?.print(&mut summary, !args.against.is_empty());
    Ok(summary.exit())
}

/// Where verdicts go.
struct Results {
    output: Output,
    copier: Copier,
    report: Option<Table>,
    figures: Figures,
}

impl Results {
    fn open(batch: &mut Batch, args: &Args) -> Result<Self> {
        let output = batch.output_for_copies(args.output.path())?;
        let report = args.report.as_deref().map(|path| Self::open_report(batch, path)).transpose()?;
        Ok(Self { output, copier: Copier::default(), report, figures: Figures::default() })
    }

    fn open_report(batch: &mut Batch, path: &Path) -> Result<Table> {
        let columns = [
            Column::new("file", ColumnType::Text),
            Column::new("line", ColumnType::Integer),
            Column::new("twin_file", ColumnType::Text),
            Column::new("twin_line", ColumnType::Integer),
            Column::new("match", ColumnType::Text),
        ];
        let encoding = Format::of_path(path).unwrap_or(Format::Csv).encoding()?;
        Ok(Table::new(batch.output(Some(path))?, encoding, &columns)?)
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Part(part) => self.copier.begin(part, &mut self.output)?,
            Event::Record(Verdict { payload, twin: None, .. }) => {
                self.figures.kept += 1;
                self.copier.record(payload, &mut self.output)?;
            }
            Event::Record(Verdict { part, line, twin: Some(twin), .. }) => {
                self.drop(part.name(), line, &twin)?
            }
        }
        Ok(())
    }

    fn drop(&mut self, file: &str, line: u64, twin: &Twin) -> Result<()> {
        *if twin.remembered { &mut self.figures.leaked } else { &mut self.figures.duplicates } += 1;
        if let Some(report) = &mut self.report {
            let (twin_file, kind) = (twin.part.name(), Value::Word(twin.kind.name()));
            report.write_row([file.into(), line.into(), twin_file.into(), twin.line.into(), kind])?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Figures> {
        self.copier.finish(&mut self.output)?;
        let (output, report) = (self.output.close()?, self.report.map(Table::close).transpose()?);
        report.into_iter().chain([output]).try_for_each(|file| file.commit())?;
        Ok(self.figures)
    }
}

/// What the summary says.
#[derive(Default)]
struct Figures {
    kept: u64,
    /// Dropped for matching an earlier record of the input.
    duplicates: u64,
    /// Dropped for matching a record of `--against`.
    leaked: u64,
    against: u64,
    /// The records with no class, by status: those of the input, then those of `--against`.
    unclassed: [Counts; 2],
    /// The malformed records are named by the summary itself, and the others here.
    warnings: Warnings,
}

impl Figures {
    fn count(&mut self, keys: &dedupe::Batch, is_against: bool) {
        self.against += if is_against { keys.len() as u64 } else { 0 };
        for (line, why) in keys.unclassed() {
            self.unclassed[usize::from(is_against)].add(why.name(), 1);
            if !matches!(why, Unclassed::Malformed(_)) {
                self.warnings.add(format_args!("{}:{line}: {}: {why}", keys.part().name(), why.name()));
            }
        }
    }

    fn print(self, summary: &mut Summary, has_against: bool) {
        summary.records -= self.against;
        self.warnings.print();
        let (kept, duplicates, leaked) =
            (commas(self.kept), counted(self.duplicates, "duplicate"), commas(self.leaked));
        if has_against {
            summary.print(format_args!("{kept} kept, {duplicates}, {leaked} leaked"));
            let (share, records) = (percent(self.leaked, summary.records), commas(summary.records));
            let against = counted(self.against, "record");
            summary.say(format_args!("Leaked: {leaked} of {records} ({share}), against {against}."));
        } else {
            summary.print(format_args!("{kept} kept, {duplicates}"));
        }
        let headings =
            ["Kept, as they cannot be classed", "Not compared in --against, as they cannot be classed"];
        for (heading, counts) in headings.iter().zip(self.unclassed.map(|counts| counts.to_string())) {
            if !counts.is_empty() {
                summary.say(format_args!("{heading}: {counts}. `ninefold check` lists them."));
            }
        }
    }
}

/// A share to two decimals, never rounded to none or to all.
fn percent(part: u64, whole: u64) -> String {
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
    fn sizes_take_binary_and_decimal_units() {
        let sizes = ["1MiB", "1m", "1.5 GiB", "200MB", "64K", "100000", "100000B"].map(memory_size);
        assert_eq!(sizes, [1 << 20, 1 << 20, 3 << 29, 200_000_000, 1 << 16, 100_000, 100_000].map(Ok));
        assert!(
            ["", "MiB", "1", "-1G", "1XB", "1e9", "nan", "1 2M"]
                .map(memory_size)
                .iter()
                .all(|size| size.is_err())
        );
    }

    #[test]
    fn a_small_leak_is_not_shown_as_none() {
        let shares =
            [(0, 0), (1, 1_000_000), (1, 3), (999_999, 1_000_000), (5, 5)].map(|(a, b)| percent(a, b));
        assert_eq!(shares, ["0.00%", "under 0.01%", "33.33%", "99.99%", "100.00%"]);
    }
}
