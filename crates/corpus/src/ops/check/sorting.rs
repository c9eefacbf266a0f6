//! A check whose verdicts are reached, or used, in input order: to find duplicates, and to copy records.

use std::sync::Arc;

use super::job::Check;
use super::note::Note;
use super::report::CheckReport;
use super::tally::CheckTally;
use crate::ops::classes::{Classifier, Event, Keys, Match, Sieve};
use crate::ops::columns::Needs;
use crate::ops::copies::Copies;
use crate::ops::job::Job;
use crate::ops::tabulate::TableRun;
use crate::ops::tally::Tally;
use crate::read::{Part, Record, Records};
use crate::run::{Result, Totals, Turn};
use crate::write::Closed;

/// What a check does beyond judging each record by itself. The default is nothing.
#[derive(Default)]
pub struct Sorting<'a> {
    /// Fail duplicates too, and find them in this many bytes of memory.
    pub distinct: Option<usize>,
    pub passed: Option<&'a mut Copies>,
    pub failed: Option<&'a mut Copies>,
}

/// The [`Note`]s on one chunk.
enum ChunkNotes {
    /// Each with its record's line. A record that nothing will be written about has none.
    Plain(Arc<Part>, Vec<u8>, Vec<(u64, usize)>),
    /// Each with its record's key.
    Keyed(Keys),
}

impl Sorting<'_> {
    /// What it takes to copy records.
    pub const COPYING: Needs = Needs { line_numbers: false, ..Needs::ALL };

    /// As [`TableRun::run`].
    pub fn run(self, run: TableRun<Check>) -> Result<(Totals, CheckTally, Closed)> {
        let Self { distinct, mut passed, mut failed } = self;
        let copies = passed.is_some() || failed.is_some();
        if distinct.is_none() && !copies {
            return run.run();
        }
        let TableRun { job, mut pass, ref columns, mut table, .. } = run;
        Copies::look_ahead(
            passed.as_deref_mut().into_iter().chain(failed.as_deref_mut()).collect(),
            &mut pass,
            0,
        )?;
        pass.share_work(table.backlog());
        passed.iter().chain(&failed).for_each(|copies| pass.share_work(copies.backlog()));
        let (stop, notes_passes) = (pass.stop_flag(), passed.is_some() || job.lists_passes);
        let mut sieve = distinct.map(Sieve::new);
        let index = sieve.as_ref().map(Sieve::index);
        let new_worker = || {
            let mut inspector = job.worker(stop.clone());
            let mut classifier = index.as_ref().map(|index| Classifier::new(Match::Isomorph, index));
            move |records: &Records, turn: &mut Turn<Option<(ChunkNotes, CheckTally)>>| {
                inspector.prepare(records);
                let (writer, mut tally) = (columns.of_records(records)?, CheckTally::default());
                let stated = tally.of(records.part());
                // Tells whether it wrote a note.
                let mut note = |record: Record, is_wanted: bool, out: &mut Vec<u8>| {
                    let problems = inspector.problems(record, stated);
                    let is_noted = is_wanted || problems.gravest().is_some();
                    if is_noted {
                        Note::write(out, record, &problems, copies, &writer.kept_values(record));
                    }
                    is_noted
                };
                let notes = match &mut classifier {
                    Some(classifier) => ChunkNotes::Keyed(
                        classifier.classify(records, |record, out| _ = note(record, true, out))?,
                    ),
                    None => {
                        let (mut bytes, mut lines) = (Vec::new(), Vec::new());
                        for record in records.iter() {
                            let start = bytes.len();
                            lines.extend(
                                note(record, notes_passes, &mut bytes).then(|| (record.line(), start)),
                            );
                        }
                        ChunkNotes::Plain(records.part().clone(), bytes, lines)
                    }
                };
                **turn = Some((notes, tally));
                Ok(())
            }
        };

        let mut report = CheckReport::new(
            &mut table,
            columns,
            [passed.as_deref_mut(), failed.as_deref_mut()],
            job.lists_passes,
        );
        let mut totals = pass.run(Option::default, new_worker, |product| {
            let Some((notes, tally)) = product.take() else { return Ok(()) };
            report.tally.merge(tally);
            match notes {
                ChunkNotes::Keyed(keys) => {
                    let sieve = sieve.as_mut().expect("keys are made for a sieve");
                    sieve.push(&keys, |event| report.event(event))?;
                }
                ChunkNotes::Plain(part, bytes, lines) => {
                    report.event(Event::Part(&part))?;
                    lines
                        .iter()
                        .try_for_each(|&(line, at)| report.record(line, Note::read(&bytes[at..]), None))?;
                }
            }
            report.flush()
        })?;
        if let Some(sieve) = sieve {
            sieve.finish(|event| report.event(event))?;
        }
        report.flush()?;
        let tally = report.tally;
        totals.notes.extend(passed.or(failed).and_then(|copies| copies.note()));
        Ok((totals, tally, table.close()?))
    }
}
