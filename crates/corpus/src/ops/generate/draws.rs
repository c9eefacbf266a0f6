//! Makes a range of a seed's list for rules other than the classic ones.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::odds::Odds;
use super::rows::Style;
use crate::run::{Result, Runner, Turn, usage};
use crate::write::Table;
use ninefold_core::geometry::{GeneratedPuzzle, GeometryError, Maker, Plan, Repeats};

/// A draw is `None` if time ran out.
type Draws = Vec<std::result::Result<Option<GeneratedPuzzle>, GeometryError>>;

/// Writes the puzzles with these indices, or the first of them until the deadline. Returns how many.
pub(super) fn write_draws(
    (plan, style): (&Plan, &Style),
    indices: Range<u64>,
    deadline: Option<Instant>,
    runner: Runner,
    table: &mut Table,
    report: &mut (dyn FnMut(Odds) + Send),
) -> Result<u64> {
    // Where repeats are skipped, a puzzle's index is known only by making all those before it.
    let numbers = if plan.may_repeat() { 0..u64::MAX } else { indices.clone() };
    let task_size = (1_000_000 / plan.geometry().cells().pow(3)).max(1);
    let (is_done, stop) = (AtomicBool::new(indices.is_empty()), runner.stop_flag());
    let starts = numbers.clone().step_by(task_size).take_while(|_| !is_done.load(Relaxed));
    let (mut index, mut repeats, mut rows) = (numbers.start, Repeats::default(), table.rows());
    let written = |index: u64| index.saturating_sub(indices.start);
    runner.run(
        starts.map(|start| Ok(start..numbers.end.min(start.saturating_add(task_size as u64)))),
        Draws::new,
        || {
            let (mut maker, stop) = (Maker::new(plan), &stop);
            move |task: Range<u64>, draws: &mut Turn<Draws>| {
                let time_left =
                    || deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                for number in task {
                    draws.push(maker.draw(plan, number, time_left(), Some(stop)));
                    if !matches!(draws.last(), Some(Ok(Some(_)))) {
                        break;
                    }
                }
                draws.check()
            }
        },
        |draws| {
            for draw in draws.drain(..).take_while(|_| !is_done.load(Relaxed)) {
                let draw = draw.map_err(usage)?;
                if let Some(made) = &draw
                    && repeats.is_new(plan, made).map_err(usage)?
                {
                    if index >= indices.start {
                        style.write_other(&mut rows, index, plan.geometry(), made);
                    }
                    index += 1;
                }
                is_done.store(draw.is_none() || index == indices.end, Relaxed);
            }
            report(Odds { attempts: written(index), hits: written(index) });
            Ok(table.write(&mut rows)?)
        },
    )?;
    Ok(written(index))
}
