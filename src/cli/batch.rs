//! One pass over the input's records: the frame of every per-record command.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use std::{mem, slice};

use super::columns::Columns;
use super::exit::{Result, usage};
use super::flags::{BatchArgs, Format, OutputArgs, RunArgs, create_output};
use super::progress::Progress;
use super::summary::{Summary, Tally, say};
use crate::read::{Chunk, ReadOptions, Reader, Source};
use crate::read::{Part, Puzzle, Records};
use crate::run::{self as pipeline, ChunkSize, Feed, Turn};
use crate::write::{Output, Rows, Table};

/// How many malformed records the summary names.
const FAULTS_SHOWN: usize = 3;

/// What a command uses of each record, beyond its puzzle. The reader can skip the rest.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub(super) line_numbers: bool,
    /// The raw bytes, or fields other than the stated solution.
    pub(super) whole_records: bool,
}

impl Needs {
    pub(super) const ALL: Self = Self { line_numbers: true, whole_records: true };
}

/// The rows made of one chunk, and what was counted in it.
pub(super) struct Page<T> {
    pub(super) rows: Rows,
    pub(super) tally: T,
}

/// Open inputs, ready for one pass.
pub(super) struct Batch {
    feed: Feed,
    sources: Vec<Source>,
    options: ReadOptions,
    threads: usize,
    quiet: bool,
    /// Whether puzzles come from the terminal or results go to it, so that a bar would garble them.
    uses_terminal: bool,
    uses_stdout: bool,
    started: Instant,
}

impl Batch {
    pub(super) fn open(args: &BatchArgs, size: ChunkSize, needs: Needs) -> Result<Self> {
        let options = ReadOptions {
            shard: args.shard.shard,
            no_line_numbers: !needs.line_numbers,
            puzzles_only: !needs.whole_records,
            ..args.input.options()
        };
        Self::new(args.input.sources(), options, &args.run, size)
    }

    /// As [`Self::open`], for a command that has no `--shard`, or has inputs of its own.
    pub(super) fn new(
        sources: Vec<Source>,
        options: ReadOptions,
        run: &RunArgs,
        size: ChunkSize,
    ) -> Result<Self> {
        let started = Instant::now();
        let threads = run.threads();
        #[cfg(unix)]
        crate::read::guard_mapped_files();
        // The allocator asks for huge pages. They speed up a few threads, but each thread holds its own.
        #[cfg(target_os = "linux")]
        if threads > 2 {
            crate::read::refuse_huge_pages();
        }
        let uses_terminal = sources.contains(&Source::Stdin) && io::stdin().is_terminal();
        if uses_terminal && !run.quiet {
            say("Reading puzzles from the terminal; Ctrl-D ends them.");
        }
        let feed = Feed::new(Reader::open(&sources, &options)?, size, threads);
        Ok(Self {
            feed,
            sources,
            options,
            threads,
            quiet: run.quiet,
            uses_terminal,
            uses_stdout: false,
            started,
        })
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    /// The first file or archive member. This waits for the first record.
    pub(super) fn first_part(&mut self) -> Result<Option<Arc<Part>>> {
        Ok(self.feed.peek()?.map(|chunk| chunk.part().clone()))
    }

    /// Opens `path`, or stdout, unless it is one of the inputs.
    pub(super) fn output(&mut self, path: Option<&Path>) -> Result<Output> {
        if path.is_none_or(|path| path.as_os_str() == "-") && mem::replace(&mut self.uses_stdout, true) {
            return Err(usage("only one output can go to stdout: send the table elsewhere with -o"));
        }
        let output = create_output(path, &self.sources)?;
        self.uses_terminal |= output.is_terminal();
        Ok(output)
    }

    /// As [`Self::output`], for records that are copied as text.
    pub(super) fn output_for_copies(&mut self, path: Option<&Path>) -> Result<Output> {
        match path.filter(|path| Format::of_path(path) == Some(Format::Parquet)) {
            None => self.output(path),
            Some(path) => Err(usage(format!(
                "cannot write {}: records are copied as text, and those of a Parquet file as CSV; name it .csv",
                path.display()
            ))),
        }
    }

    /// Opens the command's table, and adds to `columns` those that depend on the inputs.
    pub(super) fn table<C: Copy>(&mut self, args: &OutputArgs, columns: &mut Columns<C>) -> Result<Table> {
        let output = self.output(args.path())?;
        let encoding = columns.format().encoding_for(&output)?;
        // An input that cannot be read at all fails here, before any header is written.
        let first = self.first_part()?;
        if self.feed.reader().has_several_parts() {
            columns.name_files();
        }
        if columns.keeps_fields() {
            for (index, source) in self.sources.iter().enumerate() {
                let parts = match source {
                    Source::File(path) if path.is_file() => self.parts_of(source)?,
                    _ => first.iter().filter(|part| part.input() == index).cloned().collect(),
                };
                parts.iter().for_each(|part| columns.keep_fields_of(part));
            }
        }
        Ok(Table::new(output, encoding, columns.header())?)
    }

    /// Reads ahead in a file that can be read twice: its start, or all of an archive with several members.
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

    /// Has workers turn each chunk into a [`Page`], then finishes the table and adds up the tallies.
    pub(super) fn tabulate<T: Tally, Worker>(
        self,
        mut table: Table,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Result<(Summary, T)>
    where
        Worker: FnMut(&Records, &mut Turn<Page<T>>) -> Result<()>,
    {
        let (rows, mut total) = (table.rows(), T::default());
        let new_page = || Page { rows: rows.clone(), tally: T::default() };
        let summary = self.run(new_page, new_worker, |page| {
            total.merge(mem::take(&mut page.tally));
            Ok(table.write(&mut page.rows)?)
        })?;
        table.finish()?;
        Ok((summary, total))
    }

    /// Has workers turn each chunk into a product, and consumes those in input order, as
    /// [`pipeline::run`] does. Finish the outputs only after this has succeeded.
    pub(super) fn run<Product: Send, Worker>(
        mut self,
        new_product: impl Fn() -> Product + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(&mut Product) -> Result<()> + Send,
    ) -> Result<Summary>
    where
        Worker: FnMut(&Records, &mut Turn<Product>) -> Result<()>,
    {
        let progress = Progress::new(self.quiet || self.uses_terminal, self.feed.reader().total_bytes());
        let has_lines = !self.options.no_line_numbers || self.options.shard.is_none();
        let census = Mutex::new(Census::default());
        let new_parser = || {
            let (mut records, mut worker) = (Records::default(), new_worker());
            let (progress, census) = (&progress, &census);
            move |(chunk, bytes): (Chunk, u64), turn: &mut Turn<Product>| {
                chunk.parse(&mut records)?;
                worker(&records, turn)?;
                census.lock().unwrap_or_else(PoisonError::into_inner).count(
                    &records,
                    turn.ticket(),
                    has_lines,
                );
                progress.advance(bytes, records.len() as u64);
                Ok(())
            }
        };
        let consume = |product: &mut Product| consume(product).map(ControlFlow::Continue);
        pipeline::run(self.threads, &mut self.feed, new_product, new_parser, consume)?;

        let Census { records, malformed, faults } =
            census.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut notes = self.feed.reader().finish()?;
        notes.extend(faults.into_iter().map(|(_, fault)| fault));
        Ok(Summary { quiet: self.quiet, started: self.started, records, malformed, notes })
    }
}

#[derive(Default)]
struct Census {
    records: u64,
    malformed: u64,
    /// The first few malformed records, each after the ticket of its chunk.
    faults: Vec<(u64, String)>,
}

impl Census {
    fn count(&mut self, records: &Records, ticket: u64, has_lines: bool) {
        let malformed = records.len() - records.grids().len() - records.marks().len();
        self.records += records.len() as u64;
        self.malformed += malformed as u64;
        let faults = records.iter().filter_map(|record| {
            let Puzzle::Malformed(fault) = record.puzzle() else { return None };
            let line = if has_lines { format!(":{}", record.line()) } else { String::new() };
            Some((ticket, format!("{}{line}: malformed: {fault}", records.part().name())))
        });
        self.faults.extend(faults.take(malformed.min(FAULTS_SHOWN)));
        self.faults.sort_by_key(|&(ticket, _)| ticket);
        self.faults.truncate(FAULTS_SHOWN);
    }
}
