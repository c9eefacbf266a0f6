//! Stored bytes that wait to be read: a source, or a member of an archive.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::archive::Member;
use super::error::Failure;
use super::options::Source;
use super::shard::scale;
use crate::grid::Grid;
use crate::read::records::PuzzleRows;

/// What a row of an array counts for in the progress.
pub(super) const ROW_BYTES: u64 = 81;

pub(super) type Stream = Box<dyn Read + Send>;

/// How many stored bytes of an item have been read.
pub(super) type Counter = Arc<AtomicU64>;

pub(super) enum Stored {
    /// A regular file, opened only when its turn comes.
    Path(PathBuf),
    /// A pipe, a device, or a file that hides its length.
    Special(PathBuf),
    Stdin,
    /// A stream, saved to a temporary file.
    Saved(Arc<File>),
    Text(String),
    Member(Member),
    Rows(Arc<dyn PuzzleRows>),
}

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

/// An item's bytes.
pub(super) struct Raw {
    pub(super) stream: Stream,
    /// The regular file that they are, with its length.
    pub(super) file: Option<(Arc<File>, u64)>,
    /// The pipe or terminal that they come from.
    pub(super) pipe: Option<Arc<File>>,
}

impl Item {
    /// Fails at once for a source that could never be read.
    pub(super) fn of_source(source: &Source, input: usize) -> Result<Self, Failure> {
        let (stored, size) = match source {
            Source::Rows(rows) => (Stored::Rows(rows.clone()), Some(rows.len() as u64 * ROW_BYTES)),
            Source::Stdin => (Stored::Stdin, None),
            Source::Text(text) => (Stored::Text(text.clone()), Some(text.len() as u64)),
            Source::File(path) if path.to_string_lossy().parse::<Grid>().is_ok() && !path.exists() => {
                return Err(Failure::Unreadable("no such file; to give a puzzle, use -p".into()));
            }
            Source::File(path) => match fs::metadata(path)? {
                about if about.is_dir() => {
                    return Err(Failure::Unreadable("it is a directory; name the files in it".into()));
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
            let (file, length) = save(self.open(&Counter::default())?.stream)?;
            (self.stored, self.size) = (Stored::Saved(file), Some(length));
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

    pub(super) fn open(&self, counter: &Counter) -> Result<Raw, Failure> {
        let of_file = |file: Arc<File>| {
            let length = self.size.unwrap_or(0);
            let stream = counted(Section::new(file.clone(), 0..length), counter);
            Raw { stream, file: Some((file, length)), pipe: None }
        };
        let of_pipe = |pipe: File| {
            #[cfg(unix)]
            super::os::widen_pipe(&pipe);
            let pipe = Arc::new(pipe);
            Raw { stream: counted(pipe.clone(), counter), file: None, pipe: Some(pipe) }
        };
        Ok(match &self.stored {
            Stored::Path(path) => of_file(Arc::new(File::open(path)?)),
            Stored::Saved(file) => of_file(file.clone()),
            Stored::Special(path) => of_pipe(File::open(path)?),
            Stored::Stdin => of_pipe(unbuffered_stdin()?),
            Stored::Text(text) => {
                Raw { stream: counted(Cursor::new(text.clone()), counter), file: None, pipe: None }
            }
            Stored::Rows(_) => Raw { stream: Box::new(io::empty()), file: None, pipe: None },
            Stored::Member(member) => Raw { stream: member.open(counter)?, file: None, pipe: None },
        })
    }
}

fn unbuffered_stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

/// Copies a stream to a temporary file that has no name, and so cannot be left behind.
pub(super) fn save(mut stream: Stream) -> Result<(Arc<File>, u64), Failure> {
    let failed = |error: io::Error| match error.raw_os_error() {
        Some(_) => io::Error::other(format!("cannot copy it to {}: {error}", std::env::temp_dir().display())),
        None => error,
    };
    let mut file = io::BufWriter::with_capacity(256 << 10, tempfile::tempfile().map_err(failed)?);
    let length = io::copy(&mut stream, &mut file).map_err(failed)?;
    Ok((Arc::new(file.into_inner().map_err(|error| failed(error.into_error()))?), length))
}

/// A range of a file that others may be reading too, though never at the same moment.
pub(super) struct Section {
    file: Arc<File>,
    left: Range<u64>,
}

impl Section {
    pub(super) fn new(file: Arc<File>, range: Range<u64>) -> Self {
        Self { file, left: range }
    }
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left.is_empty() {
            return Ok(0);
        }
        self.file.seek(SeekFrom::Start(self.left.start))?;
        let count = (&*self.file).take(self.left.end - self.left.start).read(buffer)?;
        self.left.start += count as u64;
        Ok(count)
    }
}

/// Adds the bytes read from `inner` to `counter`.
pub(super) fn counted(inner: impl Read + Send + 'static, counter: &Counter) -> Stream {
    struct Counted<R>(R, Counter);

    impl<R: Read> Read for Counted<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
        }
    }

    Box::new(Counted(inner, counter.clone()))
}
