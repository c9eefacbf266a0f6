//! All the sources of a run, as one sequence of chunks.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::archive;
use super::cursor::{Cursor, detect_format};
use super::error::{Failure, InputError};
use super::item::{Counter, Item, ROW_BYTES, Raw, Stored};
use super::options::{ReadOptions, Source};
use super::shard::spread;
use super::unpack::{Unpacked, unpack};
use super::watch::Watch;
use super::window::Window;
use crate::read::layout::{Hints, Origin, printable};
use crate::read::records::{Encoding, Part, PuzzleRows, Records};

type Fill = Box<dyn FnOnce(&Arc<Part>, &mut Records) -> Result<(), Failure> + Send>;

/// Whole records of one part, not yet parsed.
pub(crate) struct Chunk {
    part: Arc<Part>,
    fill: Fill,
}

impl Chunk {
    pub(crate) fn part(&self) -> &Arc<Part> {
        &self.part
    }

    /// Replaces the contents of `records`.
    pub(crate) fn parse(self, records: &mut Records) -> Result<(), InputError> {
        (self.fill)(&self.part, records).map_err(|failure| failure.of(self.part.name()))
    }
}

/// The part being read.
struct Current {
    item: Item,
    part: Arc<Part>,
    place: Place,
    counter: Counter,
    has_given_chunk: bool,
}

enum Place {
    Text(Box<Cursor>),
    Rows(Arc<dyn PuzzleRows>, Range<usize>),
}

impl Place {
    fn next(&mut self, records: usize, is_first: bool) -> Result<Option<Fill>, Failure> {
        match self {
            Self::Text(cursor) => {
                let (line, mut piece) = (cursor.line, cursor.next(records));
                if !matches!(piece, Ok(Some(_))) {
                    // Zeros in place of a truncated file would otherwise be blamed on its content.
                    piece = cursor.window.check().and(piece);
                }
                let Some(piece) = piece?.or_else(|| is_first.then(|| cursor.piece(0, None))) else {
                    return Ok(None);
                };
                let map = cursor.window.map();
                Ok(Some(Box::new(move |part, records| {
                    let parsed =
                        records.read_text(part, piece, line).map_err(|stop| Failure::of_stop(stop, line));
                    map.map_or(Ok(()), |map| map.check()).and(parsed)
                })))
            }
            Self::Rows(_, left) if left.start == left.end && !is_first => Ok(None),
            Self::Rows(array, left) => {
                let (array, rows) = (array.clone(), left.start..left.end.min(left.start + records.max(1)));
                left.start = rows.end;
                Ok(Some(Box::new(move |part, records| {
                    records.read_rows(part, array, rows.clone(), rows.start as u64 + 1);
                    Ok(())
                })))
            }
        }
    }
}

/// What came of an item.
enum Account {
    Read(Arc<Part>),
    /// A member of an archive that holds no puzzles, and why.
    Skipped {
        name: String,
        cause: String,
    },
}

/// A line for each different thing that there is to say, naming the first part that it is true of.
fn summarise(accounts: &[Account], is_whole: bool) -> Vec<String> {
    let mut remarks: HashMap<String, (usize, &str, usize)> = HashMap::new();
    for (order, account) in accounts.iter().enumerate() {
        let (name, remark) = match account {
            Account::Skipped { name, cause } => (name.as_str(), format!("passed over; {cause}")),
            Account::Read(part) => match part.miscount().filter(|_| is_whole) {
                Some(warning) => (part.name(), format!("{}; {warning}", part.description())),
                None => (part.name(), part.description()),
            },
        };
        remarks.entry(remark).and_modify(|(.., more)| *more += 1).or_insert((order, name, 0));
    }
    let mut remarks: Vec<_> = remarks.into_iter().collect();
    remarks.sort_by_key(|(_, (order, ..))| *order);
    let line = |(remark, (_, name, more))| match more {
        0 => printable(&format!("{name}: {remark}")).into_owned(),
        _ => printable(&format!("{name} and {more} more: {remark}")).into_owned(),
    };
    remarks.into_iter().map(line).collect()
}

/// Reads sources one after another, and cuts them into chunks.
pub(crate) struct Reader {
    options: ReadOptions,
    waiting: VecDeque<Item>,
    current: Option<Current>,
    accounts: Vec<Account>,
    /// The name of an archive that has been entered, and has not given a part yet.
    barren_archive: Option<String>,
    /// Files whose chunks may still be in use.
    watches: Vec<(String, Arc<Watch>)>,
    total_bytes: Option<u64>,
    /// The stored bytes of the items that are done.
    done_bytes: u64,
}

impl Reader {
    /// Checks that each source can be read. Nothing is read yet, unless a stream has to be sharded.
    pub(crate) fn open(sources: &[Source], options: &ReadOptions) -> Result<Self, InputError> {
        let item = |(input, source): (usize, &Source)| {
            Item::of_source(source, input).map_err(|f| f.of(&source.name()))
        };
        let mut items = sources.iter().enumerate().map(item).collect::<Result<VecDeque<_>, _>>()?;
        if let Some(shard) = options.shard {
            for item in &mut items {
                item.make_rereadable().map_err(|failure| failure.of(&item.name))?;
            }
            let sizes: Vec<u64> = items.iter().filter_map(|item| item.size).collect();
            let shares = spread(shard.range(sizes.iter().sum()), sizes.into_iter());
            items.iter_mut().zip(shares).for_each(|(item, share)| item.share = Some(share));
        }
        Ok(Self {
            options: options.clone(),
            total_bytes: items.iter().map(Item::weight).sum(),
            waiting: items,
            current: None,
            accounts: Vec::new(),
            barren_archive: None,
            watches: Vec::new(),
            done_bytes: 0,
        })
    }

    /// The next chunk, of about `records` records, or fewer if a pipe has no more yet.
    /// Every part gives at least one chunk, which may be empty.
    pub(crate) fn next_chunk(&mut self, records: usize) -> Result<Option<Chunk>, InputError> {
        loop {
            let Some(Current { part, place, has_given_chunk, .. }) = &mut self.current else {
                if self.open_next()? { continue } else { return Ok(None) }
            };
            let is_first = !std::mem::replace(has_given_chunk, true);
            match place.next(records, is_first).map_err(|failure| failure.of(part.name()))? {
                Some(fill) => return Ok(Some(Chunk { part: part.clone(), fill })),
                None => {
                    self.done_bytes = self.consumed_bytes();
                    self.current = None;
                }
            }
        }
    }

    /// Whether there is more than one source, or an archive with more than one member.
    /// An archive's members are known once the first chunk has been taken.
    pub(crate) fn has_several_parts(&self) -> bool {
        self.accounts.len() + self.waiting.len() > 1
    }

    /// The bytes to read in all, as stored, if known.
    pub(crate) fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// How many of [`Self::total_bytes`] have been handed out.
    pub(crate) fn consumed_bytes(&self) -> u64 {
        let Some(Current { item, place, counter, .. }) = &self.current else {
            return self.total_bytes.filter(|_| self.waiting.is_empty()).unwrap_or(self.done_bytes);
        };
        let read = match place {
            Place::Text(cursor) if cursor.window.watch().is_some() => cursor.window.position(),
            Place::Text(_) => counter.load(Relaxed),
            Place::Rows(_, left) => left.start as u64 * ROW_BYTES,
        };
        let own = read.saturating_sub(item.share.as_ref().map_or(0, |share| share.start));
        (self.done_bytes + own.min(item.weight().unwrap_or(own))).min(self.total_bytes.unwrap_or(u64::MAX))
    }

    /// About how many records have not been handed out yet. `None` for a stream of unknown length.
    pub(crate) fn records_left(&self) -> Option<u64> {
        let record_bytes = match self.current.as_ref().map(|current| &current.place) {
            Some(Place::Text(cursor)) => cursor.record_bytes as u64,
            _ => ROW_BYTES,
        };
        Some(self.total_bytes?.saturating_sub(self.consumed_bytes()) / record_bytes.max(1))
    }

    /// Call when the last chunk has been used, before committing output: it fails if a mapped file
    /// shrank meanwhile. Returns lines for the summary: each part's layout, and what was passed over.
    pub(crate) fn finish(&mut self) -> Result<Vec<String>, InputError> {
        self.watches
            .drain(..)
            .try_for_each(|(name, watch)| watch.check().map_err(|failure| failure.of(&name)))?;
        Ok(summarise(&self.accounts, self.options.shard.is_none()))
    }

    /// Takes up the next item. Returns whether there was one.
    fn open_next(&mut self) -> Result<bool, InputError> {
        for (name, watch) in self.watches.extract_if(.., |(_, watch)| Arc::strong_count(watch) == 1) {
            watch.check().map_err(|failure| failure.of(&name))?;
        }
        let item = self.waiting.pop_front();
        if let Some(name) =
            self.barren_archive.as_ref().filter(|_| item.as_ref().is_none_or(|item| item.depth == 0))
        {
            return Err(Failure::Unreadable("no member of the zip archive holds puzzles".into()).of(name));
        }
        let Some(item) = item else { return Ok(false) };
        let counter = Counter::default();
        if let Stored::Rows(array) = &item.stored {
            let solution = array.solution_field().map_or(0..0, |field| field..field + 1);
            let part = Arc::new(Part::of_rows(
                item.name.clone(),
                item.input,
                "rows".into(),
                array.field_names(),
                solution,
            ));
            let rows = item.share_of(array.len() as u64);
            let place =
                Place::Rows(array.clone(), rows.start as usize..rows.end.min(array.len() as u64) as usize);
            self.accounts.push(Account::Read(part.clone()));
            self.current = Some(Current { item, part, place, counter, has_given_chunk: false });
            return Ok(true);
        }
        match self.open_item(&item, &counter) {
            Ok(None) => {}
            Ok(Some(cursor)) => {
                self.barren_archive = None;
                self.accounts.push(Account::Read(cursor.part.clone()));
                self.watches.extend(cursor.window.watch().map(|watch| (item.name.clone(), watch.clone())));
                let (part, place) = (cursor.part.clone(), Place::Text(Box::new(cursor)));
                self.current = Some(Current { item, part, place, counter, has_given_chunk: false });
            }
            Err(Failure::Foreign(cause) | Failure::OnlySolutions(cause)) if item.depth > 0 => {
                // Corruption can look like foreign content, so the member's checksum has the last word.
                let verified = item.open(&counter).and_then(length_of);
                verified.map_err(|failure| failure.of(&item.name))?;
                self.accounts.push(Account::Skipped { name: item.name, cause });
            }
            Err(failure) => return Err(failure.of(&item.name)),
        }
        Ok(true)
    }

    /// Opens an item, or queues its members if it is an archive.
    fn open_item(&mut self, item: &Item, counter: &Counter) -> Result<Option<Cursor>, Failure> {
        match unpack(item.open(counter)?)? {
            Unpacked::Text(raw, encoding) => self.open_text(item, raw, encoding).map(Some),
            Unpacked::Parquet(file) => self.open_parquet(item, &file, counter).map(Some),
            Unpacked::Zip(file) => {
                let members = archive::members(item, &file)?;
                members.into_iter().rev().for_each(|member| self.waiting.push_front(member));
                self.barren_archive =
                    self.barren_archive.take().or((item.depth == 0).then(|| item.name.clone()));
                Ok(None)
            }
        }
    }

    fn hints(&self, origin: Origin) -> Hints<'_> {
        Hints { origin, layout: self.options.layout, puzzle_column: self.options.puzzle_column.as_deref() }
    }

    fn open_text(&self, item: &Item, raw: Raw, encoding: Encoding) -> Result<Cursor, Failure> {
        if item.depth > 0 && archive::is_readme(&item.name) {
            return Err(Failure::Foreign("it describes the archive".into()));
        }
        let mut window = match raw.file {
            Some((file, length)) => Window::of_file(file, length, self.options.map),
            None => Window::of_stream(raw.stream, raw.pipe),
        };
        let origin = if matches!(item.stored, Stored::Text(_)) { Origin::Argument } else { Origin::File };
        let format = detect_format(&mut window, self.hints(origin))?;
        if format.is_only_prose && item.depth > 0 {
            return Err(Failure::Foreign("it holds no puzzles".into()));
        }
        let length = match window.watch() {
            Some(watch) => watch.length,
            // Only unpacking it once tells where in its text a share lies.
            None if item.is_divided() => match unpack(item.open(&Counter::default())?)? {
                Unpacked::Text(raw, _) => length_of(raw)?,
                _ => return Err(Failure::Unreadable("the file changed while it was being read".into())),
            },
            None => 0,
        };
        let share = item.share_of(length);
        let format = Arc::new(format);
        let part = Arc::new(Part::of_text(item.name.clone(), item.input, encoding, format.clone()));
        let mut cursor = Cursor::after_header(part, format, window);
        let confined = cursor.confine(share.start, share.end, !self.options.no_line_numbers);
        cursor.window.check().and(confined).map(|()| cursor)
    }

    #[cfg(feature = "parquet")]
    fn open_parquet(&self, item: &Item, file: &File, counter: &Counter) -> Result<Cursor, Failure> {
        use std::io::Read;

        let parquet = super::parquet::Parquet::open(file, item.size.unwrap_or(0))?;
        let sample = io::Cursor::new(parquet.header()).chain(parquet.sample());
        let format =
            detect_format(&mut Window::of_stream(Box::new(sample), None), self.hints(Origin::Parquet))?;
        let only = self.options.puzzles_only.then(|| format.puzzle_columns());
        let rows = item.share_of(parquet.rows());
        let window = Window::of_stream(parquet.text(rows.clone(), only.as_deref(), counter), None);
        let format = Arc::new(format);
        let part = Arc::new(Part::of_text(item.name.clone(), item.input, Encoding::Bytes, format.clone()));
        Ok(Cursor::new(part, format, window, rows.start + 1))
    }

    #[cfg(not(feature = "parquet"))]
    fn open_parquet(&self, _: &Item, _: &File, _: &Counter) -> Result<Cursor, Failure> {
        let remedy = "install it again with `cargo install --path . --features parquet`";
        Err(Failure::Unreadable(format!("this build cannot read Parquet; {remedy}")))
    }
}

/// Reads a stream to its end.
fn length_of(mut raw: Raw) -> Result<u64, Failure> {
    let mut buffered = io::BufReader::with_capacity(256 << 10, &mut raw.stream);
    Ok(io::copy(&mut buffered, &mut io::sink())?)
}
