//! A job's rows as an iterator.

use std::iter::FusedIterator;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::{fmt, mem, panic, vec};

use super::error::Error;
use super::jobs::RowJob;
use super::row::{Row, RowGrid};
use ninefold_corpus::ops::{Findings, Tally};
use ninefold_corpus::read::{Record, Records};
use ninefold_corpus::run::{Cancelled, Pass, Result, Totals, Turn};

/// The rows of a job, in input order. Threads work a bounded way ahead of it, and stop when it is dropped.
///
/// An error is the last item. Everything before the place of the error comes first.
///
/// ```
/// use ninefold::corpus::{Corpus, Solve};
///
/// let mut rows = Corpus::file("data/sample.txt").solve(Solve::new());
/// assert_eq!(rows.by_ref().count(), 100);
/// assert!(rows.notes()[0].starts_with("data/sample.txt: "));
/// ```
#[must_use = "dropping the rows stops the job"]
pub struct Rows<T> {
    chunk: vec::IntoIter<Row<T>>,
    /// `None` once the job has ended.
    job: Option<Running<T>>,
    failure: Option<anyhow::Error>,
    notes: Vec<String>,
}

struct Running<T> {
    chunks: Receiver<Vec<Row<T>>>,
    thread: JoinHandle<Result<Vec<String>>>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Rows<T> {
    pub(super) fn start(job: impl RowJob<Own = T>, pass: Result<Pass>) -> Self {
        let started = pass.and_then(|pass| {
            let (stop, (sender, chunks)) = (pass.stop_flag(), mpsc::sync_channel(1));
            let thread = thread::Builder::new().spawn(move || {
                let (totals, tally) = send_rows(&job, pass, sender)?;
                job.conclude(totals, tally)
            })?;
            Ok(Running { chunks, thread, stop })
        });
        let (job, failure) = started.map_or_else(|error| (None, Some(error)), |job| (Some(job), None));
        Self { chunk: Vec::new().into_iter(), job, failure, notes: Vec::new() }
    }
}

impl<T> Rows<T> {
    /// What the command's summary would say of the inputs: each one's layout, and any lines that were
    /// skipped. Empty until the last row has been taken.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl<T> Iterator for Rows<T> {
    type Item = std::result::Result<Row<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(row) = self.chunk.next() {
                return Some(Ok(row));
            }
            let Some(chunk) = self.job.as_ref().and_then(|job| job.chunks.recv().ok()) else { break };
            self.chunk = chunk.into_iter();
        }
        match self.job.take().map(|job| job.thread.join()) {
            Some(Ok(Ok(notes))) => self.notes = notes,
            Some(Ok(Err(error))) => self.failure = Some(error),
            Some(Err(panicked)) => panic::resume_unwind(panicked),
            None => {}
        }
        self.failure.take().map(|error| Err(Error(error)))
    }
}

impl<T> FusedIterator for Rows<T> {}

impl<T> Drop for Rows<T> {
    fn drop(&mut self) {
        if let Some(Running { chunks, thread, stop }) = self.job.take() {
            stop.store(true, Ordering::Relaxed);
            drop(chunks);
            drop(thread.join());
        }
    }
}

impl<T> fmt::Debug for Rows<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").finish_non_exhaustive()
    }
}

fn send_rows<J: RowJob<Own = T>, T: Send>(
    job: &J,
    pass: Pass,
    sender: SyncSender<Vec<Row<T>>>,
) -> Result<(Totals, J::Tally)> {
    let (stop, mut total) = (pass.stop_flag(), J::Tally::default());
    let new_worker = || {
        let mut worker = job.worker(stop.clone());
        move |records: &Records, turn: &mut Turn<(Vec<Row<T>>, J::Tally)>| {
            let (rows, tally) = &mut **turn;
            rows.reserve(records.len());
            job.work(&mut worker, records, tally, &mut Converter { rows, file: records.part().name().into() })
        }
    };
    let totals = pass.run(Default::default, new_worker, |product| {
        let (rows, tally) = mem::take(product);
        total.merge(tally);
        Ok(sender.send(rows).or(Err(Cancelled))?)
    })?;
    Ok((totals, total))
}

/// Turns the findings of one chunk into rows.
struct Converter<'a, T> {
    rows: &'a mut Vec<Row<T>>,
    file: Arc<str>,
}

impl<J: RowJob> Findings<J> for Converter<'_, J::Own> {
    fn add<'a>(&mut self, record: Record<'a>, finding: &'a J::Finding<'a>) {
        let (detail, finding) = J::convert(finding);
        let file = self.file.clone();
        let puzzle = record.puzzle().ok();
        self.rows.push(Row {
            file,
            line: record.line(),
            puzzle: puzzle.map(|puzzle| RowGrid::from(&*puzzle.givens())),
            is_classic: puzzle.is_some_and(|puzzle| puzzle.geometry().is_classic()),
            detail: detail.unwrap_or_default().into(),
            finding,
        });
    }

    /// These jobs have one finding for each record, so a chunk bounds them.
    fn make_room(&mut self) -> Result<()> {
        Ok(())
    }
}
