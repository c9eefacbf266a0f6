//! A moving view of a text, mapped or streamed.
//!
//! A file is mapped a little at a time, and each map goes when its last chunk does. So neither
//! resident memory nor address space grows with the file. Streams, and files that are not mapped,
//! fill recycled buffers instead.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::file::OpenFile;
#[cfg(unix)]
use super::os::Map;
use super::stream::Stream;
use crate::read::text::Bytes;
use crate::read::text::View;

/// Fewer bytes are quicker to read than to map.
#[cfg(unix)]
const LEAST_MAPPED: usize = 512 << 10;
const FIRST_READ: usize = 16 << 10;

pub(super) struct Window {
    held: Bytes,
    /// The part of `held` that has arrived and is not yet consumed.
    visible: Range<usize>,
    complete: bool,
    /// Where `visible` starts in the text.
    position: u64,
    stream: Stream,
    #[cfg(unix)]
    may_map: bool,
    #[cfg(unix)]
    map: Option<Arc<Map>>,
    /// Buffers that are filled again once no chunk holds them.
    pub(super) buffers: Vec<Arc<Vec<u8>>>,
}

impl Window {
    #[cfg_attr(not(unix), expect(unused_variables, reason = "files are mapped only on Unix"))]
    pub(super) fn new(stream: Stream, may_map: bool) -> Self {
        Self {
            held: Arc::new([]),
            visible: 0..0,
            complete: false,
            position: 0,
            stream,
            #[cfg(unix)]
            may_map,
            #[cfg(unix)]
            map: None,
            buffers: Vec::new(),
        }
    }

    pub(super) fn of_file(file: &Arc<OpenFile>, position: u64, may_map: bool) -> Self {
        Self {
            position,
            ..Self::new(Stream { file: Some(file.clone()), ..Stream::new(io::empty()) }, may_map)
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        View { bytes: &(*self.held).as_ref()[self.visible.clone()], complete: self.complete }
    }

    /// The bytes in view, for a chunk to keep.
    pub(super) fn share(&self) -> (Bytes, Range<usize>) {
        (self.held.clone(), self.visible.clone())
    }

    /// The file, if the text is simply its bytes.
    pub(super) fn file(&self) -> Option<&Arc<OpenFile>> {
        self.stream.file.as_ref()
    }

    /// Fails if the file has shrunk.
    pub(super) fn check(&self) -> io::Result<()> {
        #[cfg(unix)]
        self.map.iter().for_each(|map| map.report_faults());
        self.file().map_or(Ok(()), |file| file.check())
    }

    pub(super) fn position(&self) -> u64 {
        self.position
    }

    pub(super) fn advance(&mut self, length: usize) {
        self.visible.start += length;
        self.position += length as u64;
    }

    /// Moves to any position, in a window that has a [`Self::file`].
    pub(super) fn seek(&mut self, position: u64) {
        match position.checked_sub(self.position).filter(|&ahead| ahead <= self.visible.len() as u64) {
            Some(ahead) => self.advance(ahead as usize),
            None => (self.visible, self.complete, self.position) = (0..0, false, position),
        }
    }

    /// Whether more can be brought into view without waiting.
    pub(super) fn is_ready(&self) -> bool {
        self.stream.is_ready()
    }

    /// Brings more into view, or finds the end, waiting if it must.
    pub(super) fn extend(&mut self) -> io::Result<()> {
        self.load((self.visible.len() * 2).max(FIRST_READ))
    }

    /// Brings up to `wanted` bytes into view, as far as they are there without waiting.
    pub(super) fn top_up(&mut self, wanted: usize) -> io::Result<()> {
        let is_short = !self.complete && self.visible.len() < wanted;
        if is_short && self.stream.is_ready() { self.load(wanted.max(FIRST_READ)) } else { Ok(()) }
    }

    fn load(&mut self, mut wanted: usize) -> io::Result<()> {
        if let Some(file) = &self.stream.file {
            let left = file.length.saturating_sub(self.position);
            #[cfg(unix)]
            if let length @ LEAST_MAPPED.. = left.min(wanted as u64) as usize
                && let Some(map) = self.may_map.then(|| Map::new(file, self.position, length)).flatten()
            {
                self.held = self.map.insert(Arc::new(map)).clone();
                (self.visible, self.complete) = (0..length, length as u64 == left);
                return Ok(());
            }
            self.stream.bytes =
                Box::new(file.section(self.position + self.visible.len() as u64..file.length));
            wanted = (wanted as u64).min(left + 1) as usize;
        }
        // What is in view moves to the start of a free buffer, and reading goes on after it.
        let free = self.buffers.iter().position(|buffer| Arc::strong_count(buffer) == 1);
        let mut shared = free.map_or_else(Arc::default, |at| self.buffers.swap_remove(at));
        let (buffer, kept) = (Arc::make_mut(&mut shared), self.visible.len());
        buffer.resize(buffer.len().max(wanted), 0);
        buffer[..kept].copy_from_slice(self.view().bytes);
        let (added, complete) = self.stream.fill(&mut buffer[kept..wanted], 1)?;
        (self.held, self.visible, self.complete) = (shared.clone(), 0..kept + added, complete);
        self.buffers.push(shared);
        Ok(())
    }
}
