//! All the sources of a run, as one sequence of chunks.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::chunk::{Chunk, Cutter};
use super::file::OpenFile;
use super::item::{Item, RECORD_BYTES, Source};
use super::open::{Opened, open};
use super::stream::{Counter, Stream};
use crate::read::error::{Failure, InputError};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::part::Part;
use crate::read::printable::printable;
use crate::read::shard::spread;
use ninefold_core::grid::Grid;

/// The part being read.
struct Current {
    item: Item,
    part: Arc<Part>,
    cutter: Box<dyn Cutter>,
    has_given_chunk: bool,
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
            Account::Skipped { name, cause } => (name.as_str(), format!("skipped; {cause}")),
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
pub struct Reader {
    options: ReadOptions,
    waiting: VecDeque<Item>,
    current: Option<Current>,
    accounts: Vec<Account>,
    /// The name of an archive that has been entered, and has not given a part yet.
    barren_archive: Option<String>,
    /// Files whose chunks may still be in use.
    files: Vec<(String, Arc<OpenFile>)>,
    /// Whether the first grids of all had blanks.
    has_blanks: Option<bool>,
    total_bytes: Option<u64>,
    /// The stored bytes of the items that are done.
    done_bytes: u64,
}

impl Reader {
    /// Checks that each source can be read. Nothing is read yet, unless a stream has to be sharded.
    pub fn open(sources: &[Source], options: &ReadOptions) -> Result<Self, InputError> {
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
        Ok(Self::of_items(items, options.clone()))
    }

    /// A reader of all the input, of which this one has a shard and has read nothing yet.
    pub(crate) fn without_shard(&self) -> Self {
        let items = self.waiting.iter().map(|item| Item { share: None, ..item.clone() });
        Self::of_items(items.collect(), ReadOptions { shard: None, ..self.options.clone() })
    }

    fn of_items(items: VecDeque<Item>, options: ReadOptions) -> Self {
        Self {
            options,
            total_bytes: items.iter().map(Item::weight).sum(),
            waiting: items,
            current: None,
            accounts: Vec::new(),
            barren_archive: None,
            files: Vec::new(),
            has_blanks: None,
            done_bytes: 0,
        }
    }

    /// The next chunk, of about `records` records, or fewer if a pipe has no more yet.
    /// Every part gives at least one chunk, which may be empty.
    pub fn next_chunk(&mut self, records: usize) -> Result<Option<Chunk>, InputError> {
        loop {
            let Some(Current { part, cutter, has_given_chunk, .. }) = &mut self.current else {
                if self.open_next()? { continue } else { return Ok(None) }
            };
            let mut fill = cutter.next(records.max(1));
            if !std::mem::replace(has_given_chunk, true) && fill.is_none() {
                fill = Some(Box::new(|part, records| {
                    records.read_rows(part, Arc::new(Vec::<Grid>::new()), 0..0, 1);
                    Ok(())
                }));
            }
            if let Some(fill) = fill {
                return Ok(Some(Chunk { part: part.clone(), fill }));
            }
            self.done_bytes = self.consumed_bytes();
            self.current = None;
        }
    }

    /// The number of rows in the puzzles that are being read. This waits for the first record.
    pub(crate) fn puzzle_size(&mut self) -> Result<usize, InputError> {
        while self.current.is_none() && self.open_next()? {}
        Ok(self.current.as_ref().map_or(9, |current| current.part.size()))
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
        let Some(Current { item, cutter, .. }) = &self.current else {
            return self.total_bytes.filter(|_| self.waiting.is_empty()).unwrap_or(self.done_bytes);
        };
        let own = cutter.position().saturating_sub(item.share.as_ref().map_or(0, |share| share.start));
        (self.done_bytes + own.min(item.weight().unwrap_or(own))).min(self.total_bytes.unwrap_or(u64::MAX))
    }

    /// About how many records have not been handed out yet. `None` for a stream of unknown length.
    pub(crate) fn records_left(&self) -> Option<u64> {
        let weight =
            self.current.as_ref().map_or(RECORD_BYTES as f64, |current| current.cutter.record_weight());
        Some((self.total_bytes?.saturating_sub(self.consumed_bytes()) as f64 / weight) as u64)
    }

    /// Call when the last chunk has been used, before committing output: it fails if a mapped file
    /// shrank meanwhile. Returns lines for the summary: each part's layout, and what was skipped.
    pub fn finish(&mut self) -> Result<Vec<String>, InputError> {
        self.files
            .drain(..)
            .try_for_each(|(name, file)| file.check().map_err(|error| Failure::Io(error).of(&name)))?;
        Ok(summarise(&self.accounts, self.options.shard.is_none()))
    }

    /// Takes up the next item. Returns whether there was one.
    fn open_next(&mut self) -> Result<bool, InputError> {
        for (name, file) in self.files.extract_if(.., |(_, file)| Arc::strong_count(file) == 1) {
            file.check().map_err(|error| Failure::Io(error).of(&name))?;
        }
        let item = self.waiting.pop_front();
        if let Some(name) =
            self.barren_archive.as_ref().filter(|_| item.as_ref().is_none_or(|item| item.depth == 0))
        {
            return Err(Failure::Unreadable("no member of the zip archive holds puzzles".into()).of(name));
        }
        let Some(item) = item else { return Ok(false) };
        match open(&item, &self.options) {
            Ok(Opened::Archive(members)) => {
                members.into_iter().rev().for_each(|member| self.waiting.push_front(member));
                self.barren_archive = self.barren_archive.take().or((item.depth == 0).then_some(item.name));
            }
            Ok(Opened::Part { mut part, cutter, file }) => {
                part.follows_blanks = self.has_blanks;
                let part = Arc::new(part);
                (self.barren_archive, self.has_blanks) = (None, part.has_blanks());
                self.accounts.push(Account::Read(part.clone()));
                self.files.extend(file.map(|file| (item.name.clone(), file)));
                self.current = Some(Current { item, part, cutter, has_given_chunk: false });
            }
            // A check passes over no solutions.
            Err(failure @ Failure::OnlySolutions(_)) if self.options.solutions == SolutionUse::Checked => {
                return Err(failure.of(&item.name));
            }
            Err(Failure::Foreign(cause) | Failure::OnlySolutions(cause)) if item.depth > 0 => {
                // Corruption can look like foreign content, so the member's checksum has the last word.
                let verified = item.open(&Counter::default()).and_then(Stream::length);
                verified.map_err(|error| Failure::Io(error).of(&item.name))?;
                self.accounts.push(Account::Skipped { name: item.name, cause });
            }
            Err(failure) => return Err(failure.of(&item.name)),
        }
        Ok(true)
    }
}
