//! Noticing that a file shrinks while it is read.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::Failure;

/// A regular file, and the length that it had when it was opened.
pub(super) struct Watch {
    pub(super) file: Arc<File>,
    pub(super) length: u64,
    has_lost_pages: AtomicBool,
}

impl Watch {
    pub(super) fn new(file: Arc<File>, length: u64) -> Self {
        Self { file, length, has_lost_pages: AtomicBool::new(false) }
    }

    /// Fails if the file has shrunk. A mapped file's last page then reads as zeros, with no fault.
    pub(super) fn check(&self) -> Result<(), Failure> {
        if self.has_lost_pages.load(Relaxed) || self.file.metadata()?.len() < self.length {
            return Err(Failure::Unreadable("the file was truncated while it was being read".into()));
        }
        Ok(())
    }
}

/// A mapped stretch of a watched file.
pub(super) struct Mapped {
    #[cfg(unix)]
    map: super::os::Map,
    watch: Arc<Watch>,
}

#[cfg(unix)]
impl Mapped {
    pub(super) fn new(watch: &Arc<Watch>, offset: u64, length: usize) -> Option<Self> {
        Some(Self { map: super::os::Map::new(&watch.file, offset, length)?, watch: watch.clone() })
    }

    fn bytes(&self) -> &[u8] {
        self.map.bytes()
    }

    /// Tells the watch of any fault, in case the file has since grown back.
    fn report(&self) {
        self.watch.has_lost_pages.fetch_or(self.map.has_faulted(), Relaxed);
    }
}

/// Elsewhere, files are streamed.
#[cfg(not(unix))]
impl Mapped {
    pub(super) fn new(_: &Arc<Watch>, _: u64, _: usize) -> Option<Self> {
        None
    }

    fn bytes(&self) -> &[u8] {
        &[]
    }

    fn report(&self) {}
}

impl Mapped {
    pub(super) fn check(&self) -> Result<(), Failure> {
        self.report();
        self.watch.check()
    }
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        self.report();
    }
}
