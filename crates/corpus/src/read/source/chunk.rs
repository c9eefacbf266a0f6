//! Work for one thread: some records that are yet to be read, decoded and parsed.

use std::sync::Arc;

use crate::read::error::{Failure, InputError};
use crate::read::part::Part;
use crate::read::records::Records;

/// Fills records of the given part. It runs in a worker, outside any lock.
pub(super) type Fill = Box<dyn FnOnce(&Arc<Part>, &mut Records) -> Result<(), Failure> + Send>;

/// Cuts one part into chunks. It runs under the reader's lock, so leaves all that it can to the workers.
pub(super) trait Cutter: Send {
    /// The next chunk, of about `records` records.
    fn next(&mut self, records: usize) -> Option<Fill>;

    /// How many of the part's stored bytes lie before the next chunk.
    fn position(&self) -> u64;

    /// About how many stored bytes a record takes.
    fn record_weight(&self) -> f64;
}

/// Whole records of one part, not yet parsed.
pub struct Chunk {
    pub(super) part: Arc<Part>,
    pub(super) fill: Fill,
}

impl Chunk {
    pub fn part(&self) -> &Arc<Part> {
        &self.part
    }

    /// Replaces the contents of `records`. It may wait until the chunk before it has been parsed too,
    /// and fails if that one failed or was dropped.
    pub fn parse(self, records: &mut Records) -> Result<(), InputError> {
        (self.fill)(&self.part, records).map_err(|failure| failure.of(self.part.name()))
    }
}
