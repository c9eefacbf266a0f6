//! One pass over the records of some inputs.

use std::slice;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::error::{Result, usage};
use super::feed::{ChunkSize, Feed, Piece, Portion};
use super::ordered::{Runner, Turn};
use super::totals::{Malformed, Progress, Totals};
use crate::lock::lock;
use crate::read::{Part, ReadOptions, Reader, Records, Source};
use crate::write::Backlog;
use ninefold_core::geometry::Geometry;

/// Open inputs, ready to be read once.
pub struct Pass {
    feed: Feed,
    sources: Vec<Source>,
    options: ReadOptions,
    runner: Runner,
    on_progress: Box<dyn FnMut(Progress) + Send>,
    started: Instant,
}

impl Pass {
    /// Checks that each source can be read.
    pub fn open(
        sources: Vec<Source>,
        mut options: ReadOptions,
        size: ChunkSize,
        runner: Runner,
    ) -> Result<Self> {
        let started = Instant::now();
        // Unmapping interrupts every other thread. With two, a run that reads is up to a fifth faster.
        options.map &= runner.threads() == 1;
        options.rules.check().map_err(usage)?;
        let mut feed = Feed::new(Reader::open(&sources, &options)?, size, runner.threads());
        if let Some(shard) = options.shard {
            feed.shard_pieces(shard)?;
        }
        let runner = runner.with_lookahead(size.lookahead);
        Ok(Self { feed, sources, options, runner, on_progress: Box::new(drop), started })
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn threads(&self) -> usize {
        self.runner.threads()
    }

    /// See [`Runner::stop_flag`].
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.runner.stop_flag()
    }

    /// See [`Runner::share_work`].
    pub(crate) fn share_work(&mut self, backlog: Backlog) {
        self.runner.share_work(backlog);
    }

    /// Whether progress can be told as a fraction.
    pub fn has_known_length(&mut self) -> bool {
        self.feed.reader().total_bytes().is_some()
    }

    /// Has `report` called after each chunk, on the thread that worked on it.
    pub fn on_progress(&mut self, report: impl FnMut(Progress) + Send + 'static) {
        self.on_progress = Box::new(report);
    }

    /// The first file or archive member. This waits for the first record.
    pub fn first_part(&mut self) -> Result<Option<Arc<Part>>> {
        let part = self.feed.peek()?.map(|chunk| chunk.part().clone());
        if let Some(part) = &part {
            refuse_other_rules(part, &part.roles().geometry, &self.options)?;
        }
        Ok(part)
    }

    /// The size of the first part's puzzles, or with no records the size that was asked for.
    pub fn puzzle_size(&mut self) -> Result<usize> {
        Ok(self.first_part()?.map(|part| part.size()).or(self.options.rules.known_size()).unwrap_or(9))
    }

    /// Whether there are several inputs, or an archive with several members.
    pub(crate) fn has_several_parts(&mut self) -> Result<bool> {
        self.first_part()?;
        Ok(self.feed.reader().has_several_parts())
    }

    /// The parts that can be known before the pass: the first, and those of each file that can be read twice.
    /// The first `skipped` sources are left out.
    pub(crate) fn known_parts(&mut self, skipped: usize) -> Result<Vec<Arc<Part>>> {
        let (first, mut parts) = (self.first_part()?, Vec::new());
        for (index, source) in self.sources.iter().enumerate().skip(skipped) {
            match source {
                Source::File(path) if path.is_file() => parts.extend(self.parts_of(source)?),
                _ => parts.extend(first.clone().filter(|part| part.input() == index)),
            }
        }
        Ok(parts)
    }

    /// The first part of each of the first few inputs. One that cannot be read is left for the pass to report.
    pub(crate) fn first_parts(&mut self) -> Result<Vec<Arc<Part>>> {
        /// Reading ahead in each of many small files would double the time that they take.
        const MOST_FILES: usize = 16;
        let mut parts = Vec::from_iter(self.first_part()?);
        let options = ReadOptions { shard: None, ..self.options.clone() };
        for source in self.sources.iter().take(MOST_FILES).skip(1) {
            if matches!(source, Source::File(path) if path.is_file())
                && let Ok(mut reader) = Reader::open(slice::from_ref(source), &options)
                && let Ok(Some(chunk)) = reader.next_chunk(ChunkSize::QUICK.min)
            {
                parts.push(chunk.part().clone());
            }
        }
        Ok(parts)
    }

    /// Reads ahead in a file: its start, or all of an archive with several members.
    fn parts_of(&self, source: &Source) -> Result<Vec<Arc<Part>>> {
        let options = ReadOptions { shard: None, ..self.options.clone() };
        let mut reader = Reader::open(slice::from_ref(source), &options)?;
        let mut parts = Vec::new();
        while let Some(chunk) = reader.next_chunk(ChunkSize::QUICK.max)? {
            parts.push(chunk.part().clone());
            parts.dedup_by(|a, b| Arc::ptr_eq(a, b));
            if !reader.has_several_parts() {
                break;
            }
        }
        Ok(parts)
    }

    /// Has workers turn each chunk of records into a product, and consumes those in input order, as
    /// `Runner::run` does. Finish the outputs only after this has succeeded.
    pub fn run<Product: Send, Worker>(
        self,
        new_product: impl Fn() -> Product + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        consume: impl FnMut(&mut Product) -> Result<()> + Send,
    ) -> Result<Totals>
    where
        Worker: FnMut(&Records, &mut Turn<Product>) -> Result<()>,
    {
        let of_whole_chunks = || {
            let mut worker = new_worker();
            move |records: &Records, _: Piece, turn: &mut Turn<Product>| worker(records, turn)
        };
        self.run_in_pieces(new_product, of_whole_chunks, consume)
    }

    /// As [`Self::run`], for workers that are told which [piece](ChunkSize::in_pieces) of the chunk is theirs.
    pub(crate) fn run_in_pieces<Product: Send, Worker>(
        mut self,
        new_product: impl Fn() -> Product + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        consume: impl FnMut(&mut Product) -> Result<()> + Send,
    ) -> Result<Totals>
    where
        Worker: FnMut(&Records, Piece, &mut Turn<Product>) -> Result<()>,
    {
        let has_lines = !self.options.no_line_numbers || self.options.shard.is_none();
        let progress = Progress { total_bytes: self.feed.reader().total_bytes(), ..Progress::default() };
        let seen = Mutex::new((progress, Malformed::default(), self.on_progress));
        let options = &self.options;
        let new_parser = || {
            let (mut own, mut worker, seen) = (Records::default(), new_worker(), &seen);
            move |(portion, bytes): (Portion, u64), turn: &mut Turn<Product>| {
                let (records, piece) = match portion {
                    Portion::Whole(chunk) => chunk.parse(&mut own).map(|()| (&own, Piece::WHOLE))?,
                    Portion::Piece(ref records, piece) => (&**records, piece),
                };
                if let Some(geometry) = records.batch().other_rules().next() {
                    refuse_other_rules(records.part(), geometry, options)?;
                }
                worker(records, piece, turn)?;
                let counted = piece.share(records.len() as u128);
                let counted = counted.start as usize..counted.end as usize;
                let among = Malformed::among(records, counted.clone(), turn.ticket(), has_lines);
                let (progress, malformed, report) = &mut *lock(seen);
                malformed.merge(among);
                progress.records += counted.len() as u64;
                progress.bytes += bytes;
                report(*progress);
                Ok(())
            }
        };
        let serial = self.runner.run(&mut self.feed, new_product, new_parser, consume)?;

        let (progress, malformed, _) = seen.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Totals {
            records: progress.records,
            malformed: malformed.count,
            faults: malformed.into_faults(),
            notes: self.feed.reader().finish()?,
            elapsed: self.started.elapsed(),
            serial,
        })
    }
}

fn refuse_other_rules(part: &Part, geometry: &Geometry, options: &ReadOptions) -> Result<()> {
    if options.any_rules || geometry.is_classic() {
        return Ok(());
    }
    Err(usage(format!("{}: this works only on classic 9×9 puzzles, not on {geometry}", part.name())))
}
