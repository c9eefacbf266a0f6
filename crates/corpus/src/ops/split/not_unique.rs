//! Puzzles without exactly one solution, whose grid only their record can tell.

use crate::ops::words::counted;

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
