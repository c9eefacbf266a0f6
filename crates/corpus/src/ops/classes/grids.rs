//! The solution grids that a record gives away.

use std::borrow::Cow;

use crate::read::{Record, Records};
use ninefold_core::engine::Status;
use ninefold_core::geometry::{Answer, Geometry};

/// The rules of a record's grids. A malformed record has those of its file.
pub(crate) fn geometry_of<'a>(record: Record<'a>, records: &'a Records) -> &'a Geometry {
    match record.puzzle() {
        Ok(puzzle) => puzzle.geometry(),
        Err(_) => &records.part().roles().geometry,
    }
}

/// The only solution of a record's puzzle, and then any other full grid that it states, right or wrong.
pub(crate) fn solution_grids<'a>(
    record: Record<'a>,
    geometry: &Geometry,
    answer: Option<Answer<'a>>,
) -> impl Iterator<Item = Cow<'a, [u8]>> + use<'a> {
    let only = answer.filter(|answer| answer.status() == Status::Unique).and_then(Answer::solution);
    let is_another =
        |cells: &Cow<[u8]>| only != Some(cells) && !cells.contains(&0) && geometry.check_fits(cells).is_ok();
    let stated = record.solution().and_then(Result::ok).filter(is_another);
    only.map(Cow::Borrowed).into_iter().chain(stated)
}
