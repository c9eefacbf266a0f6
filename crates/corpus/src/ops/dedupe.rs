//! `dedupe`: the first record of each class, and what the others repeat.

use super::classes::{Classifier, Event, Keys, Match, Sieve, Twin, Unclassed, Verdict};
use super::copies::Copies;
use super::tally::{Counts, Warnings};
use crate::read::Records;
use crate::run::{ChunkSize, Pass, Result, Totals, Turn};
use crate::write::{ColumnType, OutputColumn, OutputValue, TableWriter};

/// How to find the repeated puzzles of a `Corpus`.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Corpus, Dedupe, Match};
///
/// let folder = tempfile::tempdir()?;
/// let twice = Corpus::files(["data/sample.txt"; 2]);
/// assert!(twice.dedupe(Dedupe::new(Match::Isomorph), folder.path().join("distinct.txt"))? < 110);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dedupe {
    #[doc(hidden)]
    pub by: Match,
    /// How many of the pass's first sources are only compared against, and not copied or reported.
    #[doc(hidden)]
    pub against: usize,
    /// In bytes.
    #[doc(hidden)]
    pub memory: usize,
}

#[derive(Default)]
pub struct DedupeTally {
    pub kept: u64,
    /// Dropped for matching an earlier record of the input.
    pub duplicates: u64,
    /// Dropped for matching a record that is only compared against.
    pub leaked: u64,
    /// How many records are only compared against.
    pub against: u64,
    /// The records with no class, by status: those of the input, then those compared against.
    pub unclassed: [Counts; 2],
    /// Names the records with no class, other than malformed ones.
    pub warnings: Warnings,
}

impl Dedupe {
    #[doc(hidden)]
    pub const CHUNK_SIZE: ChunkSize = ChunkSize::QUICK;

    /// Keeps one of all the records that match in this sense, and finds them in 1 GiB of memory.
    pub fn new(by: Match) -> Self {
        Self { by, against: 0, memory: 1 << 30 }
    }

    /// Takes this many bytes of memory, and beyond that temporary files.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The columns of the report on dropped records.
    #[doc(hidden)]
    pub fn report_header() -> [OutputColumn; 5] {
        [
            OutputColumn::new("file", ColumnType::Word),
            OutputColumn::new("line", ColumnType::Integer),
            OutputColumn::new("twin_file", ColumnType::Word),
            OutputColumn::new("twin_line", ColumnType::Integer),
            OutputColumn::new("match", ColumnType::Word),
        ]
    }

    /// Gives `kept` the first record of each class, and `report` a row for each of the others.
    #[doc(hidden)]
    pub fn run(
        &self,
        mut pass: Pass,
        mut kept: Option<&mut Copies>,
        report: Option<&mut TableWriter>,
    ) -> Result<(Totals, DedupeTally)> {
        if let Some(kept) = &mut kept {
            Copies::look_ahead(vec![kept], &mut pass, self.against)?;
            pass.share_work(kept.backlog());
        }
        if let Some(report) = &report {
            pass.share_work(report.backlog());
        }
        let (copies, has_report) = (kept.is_some(), report.is_some());
        let mut results = DedupeOutputs { kept, report, tally: DedupeTally::default() };
        let mut sieve = Sieve::new(self.memory);
        let index = sieve.index();
        let new_worker = || {
            let mut classifier = Classifier::new(self.by, &index).with_closest_match(has_report);
            move |records: &Records, keys: &mut Turn<Option<Keys>>| {
                let is_copied = copies && records.part().input() >= self.against;
                **keys = Some(classifier.classify(records, |record, payload| {
                    payload.extend_from_slice(if is_copied { record.raw() } else { &[] });
                })?);
                Ok(())
            }
        };
        let mut totals = pass.run(Option::default, new_worker, |keys| {
            let Some(keys) = keys.take() else { return Ok(()) };
            let is_against = keys.part().input() < self.against;
            results.tally.count(&keys, is_against);
            if is_against {
                return sieve.remember(&keys);
            }
            sieve.push(&keys, |event| results.take(event))?;
            if let Some(kept) = &mut results.kept {
                kept.publish()?;
            }
            Ok(())
        })?;
        sieve.finish(|event| results.take(event))?;
        totals.records -= results.tally.against;
        Ok((totals, results.tally))
    }
}

/// Where verdicts go.
struct DedupeOutputs<'a, 'b> {
    kept: Option<&'a mut Copies>,
    report: Option<&'b mut TableWriter>,
    tally: DedupeTally,
}

impl DedupeOutputs<'_, '_> {
    fn take(&mut self, event: Event) -> Result<()> {
        match (event, &mut self.kept) {
            (Event::Part(part), Some(kept)) => kept.begin(part)?,
            (Event::Part(_), None) => {}
            (Event::Record(Verdict { payload, twin: None, .. }), kept) => {
                self.tally.kept += 1;
                if let Some(kept) = kept {
                    kept.record(payload)?;
                }
            }
            (Event::Record(Verdict { part, line, twin: Some(twin), .. }), _) => {
                self.drop(part.name(), line, &twin)?
            }
        }
        Ok(())
    }

    fn drop(&mut self, file: &str, line: u64, twin: &Twin) -> Result<()> {
        *if twin.remembered { &mut self.tally.leaked } else { &mut self.tally.duplicates } += 1;
        if let Some(report) = &mut self.report {
            let (twin_file, kind) = (twin.part.name(), OutputValue::Word(twin.kind.name()));
            report.write_row([file.into(), line.into(), twin_file.into(), twin.line.into(), kind])?;
        }
        Ok(())
    }
}

impl DedupeTally {
    fn count(&mut self, keys: &Keys, is_against: bool) {
        self.against += if is_against { keys.len() as u64 } else { 0 };
        for (line, why) in keys.unclassed() {
            self.unclassed[usize::from(is_against)].add(why.name(), 1);
            if !matches!(why, Unclassed::Malformed(_)) {
                self.warnings.add(format_args!("{}:{line}: {}: {why}", keys.part().name(), why.name()));
            }
        }
    }
}
