//! Stored bytes that wait to be read: a source, or a member of an archive.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::archive::Member;
use super::file::OpenFile;
use super::stream::{Counter, Stream};
use crate::read::error::Failure;
use crate::read::rows::PuzzleRows;
use crate::read::shard::{scale, spread};
use ninefold_core::grid::Grid;

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    Stdin,
    /// Text from the command line.
    Text(String),
    /// An array in memory.
    Rows(Arc<dyn PuzzleRows>),
}

impl Source {
    /// The name used in messages.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Text(_) => "-p".into(),
            Self::Rows(array) => array.name().into(),
        }
    }
}

/// What a record is taken to weigh until one has been seen, and what a row of an array counts for.
pub(super) const RECORD_BYTES: u64 = 82;

#[derive(Clone)]
pub(super) enum Stored {
    /// A regular file, opened only when its turn comes.
    Path(PathBuf),
    /// A pipe, a device, or a file that hides its length.
    Special(PathBuf),
    Stdin,
    /// A stream, saved to a temporary file.
    Saved(Arc<OpenFile>),
    Text(String),
    Member(Member),
    Rows(Arc<dyn PuzzleRows>),
}

#[derive(Clone)]
pub(super) struct Item {
    pub(super) name: String,
    /// The position of its source among all.
    pub(super) input: usize,
    pub(super) stored: Stored,
    /// Its length as stored, if that is known.
    pub(super) size: Option<u64>,
    /// The share of `0..size` that belongs to this shard. `None` for all of it.
    pub(super) share: Option<Range<u64>>,
    /// How many archives it is inside.
    pub(super) depth: usize,
}

impl Item {
    /// Fails at once for a source that could never be read.
    pub(super) fn of_source(source: &Source, input: usize) -> Result<Self, Failure> {
        let (stored, size) = match source {
            Source::Rows(rows) => (Stored::Rows(rows.clone()), Some(rows.len() as u64 * RECORD_BYTES)),
            Source::Stdin => (Stored::Stdin, None),
            Source::Text(text) => (Stored::Text(text.clone()), Some(text.len() as u64)),
            Source::File(path) if path.to_string_lossy().parse::<Grid>().is_ok() && !path.exists() => {
                return Err(Failure::Unreadable("no such file; to give a puzzle, use -p".into()));
            }
            Source::File(path) => match fs::metadata(path)? {
                about if about.is_dir() => {
                    let advice = "it is a directory; name the files in it";
                    return Err(io::Error::new(io::ErrorKind::IsADirectory, advice).into());
                }
                about if about.is_file() && about.len() > 0 => {
                    File::open(path)?;
                    (Stored::Path(path.clone()), Some(about.len()))
                }
                about => (Stored::Special(path.clone()), about.is_file().then_some(0)),
            },
        };
        Ok(Self { name: source.name(), input, stored, size, share: None, depth: 0 })
    }

    /// Saves a stream to a temporary file, so that it has a size and can be read twice.
    pub(super) fn make_rereadable(&mut self) -> Result<(), Failure> {
        if matches!(self.stored, Stored::Stdin | Stored::Special(_)) {
            let file = self.open(&Counter::default())?.into_file()?;
            (self.size, self.stored) = (Some(file.length), Stored::Saved(file));
        }
        Ok(())
    }

    /// How many stored bytes this shard reads.
    pub(super) fn weight(&self) -> Option<u64> {
        self.share.as_ref().map(|share| share.end - share.start).or(self.size)
    }

    /// Whether a shard has some of it, but not all.
    pub(super) fn is_divided(&self) -> bool {
        self.share
            .as_ref()
            .is_some_and(|share| !share.is_empty() && Some(share.end - share.start) != self.size)
    }

    /// This shard's share of its `length` bytes or rows once unpacked. The last share has no end.
    pub(super) fn share_of(&self, length: u64) -> Range<u64> {
        let size = self.size.unwrap_or(0);
        match &self.share {
            None => 0..u64::MAX,
            Some(share) if share.is_empty() => 0..0,
            Some(share) if share.end == size => scale(share.start, size, length)..u64::MAX,
            Some(share) => scale(share.start, size, length)..scale(share.end, size, length),
        }
    }

    /// The members of the archive that it unpacks to, each with its share of the shard.
    pub(super) fn inner_items(&self, members: Vec<(String, Member)>) -> Vec<Self> {
        let size = |member: &Member| member.packed.end - member.packed.start;
        let sizes: Vec<u64> = members.iter().map(|(_, member)| size(member)).collect();
        let whole = self.share_of(sizes.iter().fold(0, |sum, &size| sum.saturating_add(size)));
        let item = |((name, member), share): ((String, Member), Range<u64>)| Self {
            name: format!("{}/{name}", self.name),
            input: self.input,
            size: Some(size(&member)),
            stored: Stored::Member(member),
            share: self.share.is_some().then_some(share),
            depth: self.depth + 1,
        };
        members.into_iter().zip(spread(whole, sizes.into_iter())).map(item).collect()
    }

    pub(super) fn open(&self, counter: &Counter) -> io::Result<Stream> {
        let of_file = |file: Arc<OpenFile>| Stream {
            file: Some(file.clone()),
            ..Stream::new(file.section(0..file.length))
        };
        let of_pipe = |pipe: File| {
            #[cfg(unix)]
            super::os::widen_pipe(&pipe);
            let pipe = Arc::new(pipe);
            Stream { pipe: Some(pipe.clone()), ..Stream::new(pipe) }
        };
        let stream = match &self.stored {
            Stored::Path(path) => of_file(OpenFile::new(File::open(path)?, self.size.unwrap_or(0))),
            Stored::Saved(file) => of_file(file.clone()),
            Stored::Special(path) => of_pipe(File::open(path)?),
            Stored::Stdin => of_pipe(unbuffered_stdin()?),
            Stored::Text(text) => Stream::new(Cursor::new(text.clone())),
            Stored::Rows(_) => Stream::new(io::empty()),
            Stored::Member(member) => return member.open(counter),
        };
        Ok(stream.counted(counter))
    }
}

fn unbuffered_stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
