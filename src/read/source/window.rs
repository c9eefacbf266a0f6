//! A moving view of a text, mapped or streamed.
//!
//! A file is mapped a few MiB at a time, and each map goes when its last chunk does. So neither
//! resident memory nor address space grows with the file. Streams fill recycled buffers instead.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::error::Failure;
use super::item::{Section, Stream};
use super::watch::{Mapped, Watch};
use crate::read::layout::View;
use crate::read::records::Bytes;

/// A shorter file is read, which is quicker than mapping it.
const LEAST_MAPPED: u64 = 64 << 10;
const MAP_BYTES: Range<usize> = 256 << 10..4 << 20;
const FIRST_READ: usize = 16 << 10;
const LEAST_READ: usize = 64 << 10;

enum Held {
    Buffer(Arc<Vec<u8>>),
    Map(Arc<Mapped>),
}

pub(super) struct Window {
    held: Held,
    /// The part of `held` that has arrived and is not yet consumed.
    visible: Range<usize>,
    complete: bool,
    /// Where `visible` starts in the text.
    position: u64,
    /// The file, if the text is simply its bytes.
    watch: Option<Arc<Watch>>,
    /// `None` while the file is mapped.
    stream: Option<Stream>,
    /// The pipe or terminal under the stream, which can keep it waiting.
    pipe: Option<Arc<File>>,
    spare: Vec<Arc<Vec<u8>>>,
}

impl Window {
    fn new(stream: Option<Stream>, pipe: Option<Arc<File>>, watch: Option<Arc<Watch>>) -> Self {
        let held = Held::Buffer(Arc::default());
        Self { held, visible: 0..0, complete: false, position: 0, watch, stream, pipe, spare: Vec::new() }
    }

    pub(super) fn of_stream(stream: Stream, pipe: Option<Arc<File>>) -> Self {
        Self::new(Some(stream), pipe, None)
    }

    pub(super) fn of_file(file: Arc<File>, length: u64, may_map: bool) -> Self {
        let mut window = Self::new(None, None, Some(Arc::new(Watch::new(file, length))));
        if !may_map || length < LEAST_MAPPED {
            window.stream_from(0);
        }
        window
    }

    fn stream_from(&mut self, position: u64) {
        let rest = |watch: &Arc<Watch>| Section::new(watch.file.clone(), position..watch.length);
        self.stream = self.watch.as_ref().map(|watch| Box::new(rest(watch)) as Stream);
    }

    pub(super) fn view(&self) -> View<'_> {
        let bytes = match &self.held {
            Held::Buffer(buffer) => buffer.as_slice(),
            Held::Map(map) => (**map).as_ref(),
        };
        View { bytes: &bytes[self.visible.clone()], complete: self.complete }
    }

    /// The bytes in view, for a chunk to keep.
    pub(super) fn share(&self) -> (Bytes, Range<usize>) {
        match &self.held {
            Held::Buffer(buffer) => (buffer.clone(), self.visible.clone()),
            Held::Map(map) => (map.clone(), self.visible.clone()),
        }
    }

    pub(super) fn map(&self) -> Option<Arc<Mapped>> {
        if let Held::Map(map) = &self.held { Some(map.clone()) } else { None }
    }

    pub(super) fn watch(&self) -> Option<&Arc<Watch>> {
        self.watch.as_ref()
    }

    /// Fails if the file has shrunk.
    pub(super) fn check(&self) -> Result<(), Failure> {
        match (&self.held, &self.watch) {
            (Held::Map(map), _) => map.check(),
            (_, Some(watch)) => watch.check(),
            (_, None) => Ok(()),
        }
    }

    pub(super) fn position(&self) -> u64 {
        self.position
    }

    pub(super) fn advance(&mut self, length: usize) {
        self.visible.start += length;
        self.position += length as u64;
    }

    /// Moves to any position, in a window that has a [`Self::watch`].
    pub(super) fn seek(&mut self, position: u64) {
        (self.visible, self.complete, self.position) = (0..0, false, position);
        if self.stream.is_some() {
            self.stream_from(position);
        }
    }

    /// Brings more into view, or finds the end, waiting if it must.
    pub(super) fn extend(&mut self) -> io::Result<()> {
        self.load((self.visible.len() * 2).max(FIRST_READ))
    }

    /// Brings up to `wanted` bytes into view, as far as they are there without waiting.
    pub(super) fn top_up(&mut self, wanted: usize) -> io::Result<()> {
        let is_short = !self.complete && self.visible.len() < wanted;
        if is_short && is_ready(self.pipe.as_deref()) { self.load(wanted.max(LEAST_READ)) } else { Ok(()) }
    }

    fn load(&mut self, wanted: usize) -> io::Result<()> {
        if let (None, Some(watch)) = (&self.stream, &self.watch) {
            let left = watch.length.saturating_sub(self.position);
            let length = left.min((wanted * 16).clamp(MAP_BYTES.start, MAP_BYTES.end).max(wanted) as u64);
            if let Some(map) =
                (length > 0).then(|| Mapped::new(watch, self.position, length as usize)).flatten()
            {
                (self.held, self.visible) = (Held::Map(Arc::new(map)), 0..length as usize);
                self.complete = length == left;
                return Ok(());
            }
            self.stream_from(self.position + self.visible.len() as u64);
        }
        self.fill(wanted)
    }

    /// Moves what is in view to the start of a buffer that no chunk holds, and reads on after it.
    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        let free = self.spare.iter().position(|buffer| Arc::strong_count(buffer) == 1);
        let mut shared = free.map_or_else(Arc::default, |at| self.spare.swap_remove(at));
        let buffer = Arc::make_mut(&mut shared);
        buffer.resize(buffer.len().max(wanted), 0);
        let mut length = self.visible.len();
        buffer[..length].copy_from_slice(self.view().bytes);
        while let Some(stream) = &mut self.stream {
            match stream.read(&mut buffer[length..wanted]) {
                Ok(0) => self.complete = true,
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            }
            if self.complete || length == wanted || !is_ready(self.pipe.as_deref()) {
                break;
            }
        }
        if let Held::Buffer(old) = std::mem::replace(&mut self.held, Held::Buffer(shared)) {
            self.spare.push(old);
        }
        self.visible = 0..length;
        Ok(())
    }
}

fn is_ready(pipe: Option<&File>) -> bool {
    #[cfg(unix)]
    return pipe.is_none_or(super::os::is_ready);
    #[cfg(not(unix))]
    return pipe.is_none();
}
