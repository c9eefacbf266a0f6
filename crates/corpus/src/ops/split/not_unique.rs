//! Puzzles without exactly one solution, whose grid only their record can tell.

use crate::ops::answers::AnyGrid;
use crate::ops::check::why_wrong;
use crate::ops::words::counted;
use crate::read::{Puzzle, Record};

/// What `read` makes of the solution that a record states, if that is a solution.
pub(super) fn with_valid_solution<T>(record: Record, read: impl FnOnce(AnyGrid) -> T) -> Option<T> {
    let if_valid = |grid: AnyGrid| why_wrong(record, Ok(grid.cells())).is_none().then(|| read(grid));
    match record.puzzle() {
        Puzzle::Other(_) => if_valid(AnyGrid::Other(&record.other_solution()?.ok()?)),
        _ => if_valid(AnyGrid::Classic(&record.solution()?.ok()?)),
    }
}

/// How many such records were grouped by their stated solution, and how many had no valid one.
#[derive(Default)]
pub struct NotUnique {
    grouped: u64,
    ungrouped: u64,
}

impl NotUnique {
    pub(super) fn add(&mut self, is_grouped: bool) {
        self.merge(Self { grouped: is_grouped.into(), ungrouped: (!is_grouped).into() });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.grouped += other.grouped;
        self.ungrouped += other.ungrouped;
    }

    /// What the summary says of them.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let notes = [
            (
                self.grouped,
                "with several solutions: grouped by the stated one, so a copy that states another may be in another part.",
            ),
            (
                self.ungrouped,
                "could not be grouped by grid, having neither a unique solution nor a valid stated one: kept with isomorphs only.",
            ),
        ];
        notes
            .into_iter()
            .filter(|note| note.0 > 0)
            .map(|(count, note)| format!("{} {note}", counted(count, "puzzle")))
    }
}
