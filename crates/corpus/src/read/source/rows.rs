//! Cutting a table of typed rows into chunks: an array, `.npy` or Parquet.

use std::ops::Range;
use std::sync::Arc;

use super::chunk::{Cutter, Fill};
use super::item::{Item, RECORD_BYTES};
use crate::read::error::Failure;
use crate::read::rows::PuzzleRows;
use crate::read::shard::scale;

/// Decodes a chunk in a worker. It returns an array, and the row of it that is the chunk's first.
pub(super) type Load = Box<dyn FnOnce() -> Result<(Arc<dyn PuzzleRows>, usize), Failure> + Send>;

pub(super) trait RowTable: Send {
    fn rows(&self) -> u64;

    /// Prepares to load `rows`, which follow those of the last call. It may move their end nearer.
    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure>;
}

impl RowTable for Arc<dyn PuzzleRows> {
    fn rows(&self) -> u64 {
        self.len() as u64
    }

    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure> {
        let loaded = (self.clone(), rows.start as usize);
        Ok(Box::new(|| Ok(loaded)))
    }
}

pub(super) struct RowCutter {
    table: Box<dyn RowTable>,
    left: Range<u64>,
    stored_bytes: u64,
}

impl RowCutter {
    pub(super) fn new(table: impl RowTable + 'static, item: &Item) -> Self {
        let share = item.share_of(table.rows());
        let left = share.start..share.end.min(table.rows());
        let stored_bytes = item.size.unwrap_or(table.rows().saturating_mul(RECORD_BYTES));
        Self { table: Box::new(table), left, stored_bytes }
    }
}

impl Cutter for RowCutter {
    fn next(&mut self, records: usize) -> Option<Fill> {
        let mut rows = self.left.start..self.left.end.min(self.left.start.saturating_add(records as u64));
        let load = (!rows.is_empty()).then(|| self.table.take(&mut rows))?;
        self.left.start = if load.is_ok() { rows.end } else { self.left.end };
        Some(Box::new(move |part, records| {
            records.clear(part);
            let (array, first) = load?()?;
            records.read_rows(part, array, first..first + (rows.end - rows.start) as usize, rows.start + 1);
            Ok(())
        }))
    }

    fn position(&self) -> u64 {
        scale(self.left.start, self.table.rows(), self.stored_bytes)
    }

    fn record_weight(&self) -> f64 {
        self.stored_bytes as f64 / self.table.rows().max(1) as f64
    }
}
