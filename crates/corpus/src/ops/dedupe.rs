//! `dedupe`: the first record of each class, and what the others repeat.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::classes::{Classifier, Event, Keys, Match, Sieve, Unclassed, Verdict};
use super::columns::Needs;
use super::copies::Copies;
use super::tally::{Counts, Warnings};
use crate::read::SolutionUse;
use crate::read::{Part, Records};
use crate::run::{ChunkSize, Pass, Result, Totals, Turn, usage};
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
    /// `None` finds duplicates as isomorphs, and leaks by their grids too.
    #[doc(hidden)]
    pub by: Option<Match>,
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
    /// Those of them that share only a solution grid with it.
    pub leaked_grids: u64,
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
        Self { by: Some(by), against: 0, memory: 1 << 30 }
    }

    /// Takes this many bytes of memory, and beyond that temporary files.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The loosest sense in which any two records are compared.
    fn loosest(&self) -> Match {
        self.by.unwrap_or(if self.against > 0 { Match::Grid } else { Match::Isomorph })
    }

    /// What it needs of the reader, apart from whole records if it copies them.
    #[doc(hidden)]
    pub fn needs(&self) -> Needs {
        Needs {
            line_numbers: true,
            solutions: if self.loosest() == Match::Grid { SolutionUse::Stated } else { SolutionUse::Ignored },
            any_rules: true,
            ..Needs::default()
        }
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
        let mut results =
            DedupeOutputs { kept, report, by: self.by, twin: None, tally: DedupeTally::default() };
        let mut sieve = Sieve::new(self.memory);
        let index = sieve.index();
        let new_worker = || {
            let mut classifier = Classifier::new(self.loosest(), &index)
                .with_closest_match(has_report)
                .with_isomorphs(self.by.is_none())
                .with_invariants(self.by.is_none() && self.against > 0);
            move |records: &Records, keys: &mut Turn<Option<Keys>>| {
                let is_copied = copies && records.part().input() >= self.against;
                **keys = Some(classifier.classify(records, |record, payload| {
                    payload.push(RECORD);
                    payload.extend_from_slice(if is_copied { record.raw() } else { &[] });
                })?);
                Ok(())
            }
        };
        let (mut rules, mut lacks_forms) = (<[BTreeSet<_>; 2]>::default(), false);
        let mut totals = pass.run(Option::default, new_worker, |keys| {
            let Some(keys) = keys.take() else { return Ok(()) };
            let is_against = keys.part().input() < self.against;
            results.tally.count(&keys, is_against);
            rules[usize::from(is_against)].extend(keys.rules.iter().cloned());
            lacks_forms |= keys.lacks_forms;
            if is_against {
                return sieve.remember(&keys);
            }
            sieve.push(&keys, |event| results.take(event))?;
            if let Some(kept) = &mut results.kept {
                kept.publish()?;
            }
            Ok(())
        })?;
        require_shared_rules(&rules)?;
        sieve.finish(|event| results.take(event))?;
        if lacks_forms {
            totals.notes.push("At this size, only exact repeats count as duplicates.".into());
        }
        totals.notes.extend(results.kept.and_then(|kept| kept.note()));
        totals.records -= results.tally.against;
        Ok((totals, results.tally))
    }
}

/// Puzzles match only under the same rules, so a side whose rules were never stated would hide every leak.
fn require_shared_rules([own, against]: &[BTreeSet<(usize, String)>; 2]) -> Result<()> {
    for (size, rules) in own {
        let is_shared = own.intersection(against).any(|(shared, _)| shared == size);
        if !is_shared && let Some((_, other)) = against.iter().find(|(other, _)| other == size) {
            return Err(usage(format!(
                "the input is {rules}, and cannot be compared against {other}; give the rules of both with --variant, --box or --regions"
            )));
        }
    }
    Ok(())
}

/// Starts the payload of a record's own key, and is no [`Match`].
const RECORD: u8 = u8::MAX;

/// An earlier record for whose sake a record is dropped.
struct Original {
    part: Arc<Part>,
    line: u64,
    kind: Match,
    /// Whether it is only compared against.
    is_against: bool,
}

/// Where verdicts go.
struct DedupeOutputs<'a, 'b> {
    kept: Option<&'a mut Copies>,
    report: Option<&'b mut TableWriter>,
    by: Option<Match>,
    /// What the keys of the current record have matched so far.
    twin: Option<Original>,
    tally: DedupeTally,
}

impl DedupeOutputs<'_, '_> {
    fn take(&mut self, event: Event) -> Result<()> {
        let Verdict { part, line, payload, twin } = match event {
            Event::Part(part) => return self.kept.as_mut().map_or(Ok(()), |kept| kept.begin(part)),
            Event::Record(verdict) => verdict,
        };
        let (&role, raw) = payload.split_first().expect("a payload starts with its role");
        if let Some(twin) = twin {
            let kind = if role == RECORD { twin.kind } else { Match::ALL[usize::from(role)] };
            let counts =
                twin.remembered || role == RECORD || kind == Match::Grid && self.by == Some(Match::Grid);
            // A leak comes before a duplicate. The record's own key is last, and the closest.
            if counts && self.twin.as_ref().is_none_or(|earlier| twin.remembered || !earlier.is_against) {
                self.twin = Some(Original {
                    part: twin.part.clone(),
                    line: twin.line,
                    kind,
                    is_against: twin.remembered,
                });
            }
        }
        if role != RECORD {
            return Ok(());
        }
        if let Some(twin) = self.twin.take() {
            return self.drop(part.name(), line, &twin);
        }
        self.tally.kept += 1;
        if let Some(kept) = &mut self.kept {
            kept.record(raw)?;
        }
        Ok(())
    }

    fn drop(&mut self, file: &str, line: u64, twin: &Original) -> Result<()> {
        if twin.is_against {
            self.tally.leaked += 1;
            self.tally.leaked_grids += u64::from(twin.kind == Match::Grid);
        } else {
            self.tally.duplicates += 1;
        }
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
