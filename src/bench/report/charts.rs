//! The three charts of one corpus. A chart is `None` if the rows hold nothing for it.

use maud::Markup;

use super::svg::{self, Axis, Bar, Series};
use crate::bench::figures::{figure, whole};
use crate::bench::row::SolverRow;
use crate::bench::table::marks;
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::write::printable;

/// How many bins of the latency histogram span a factor of ten.
const BINS_PER_DECADE: f64 = 10.0;

/// A bar for each row, from the fastest. A solver that failed or was wrong has only words. A value is log₁₀ of a speed.
pub(super) fn speed_bars(rows: &[SolverRow]) -> Vec<Bar> {
    let shows_threads = rows.iter().any(|row| row.threads > 1);
    let bar = |row: &SolverRow| {
        let (value, caption) = match row.best() {
            Some(rate) if row.is_right() => (Some(rate.log10()), figure(rate)),
            Some(_) => (None, format!("{} wrong", whole(row.mistakes.len()))),
            None => (None, row.status().into()),
        };
        let label = if shows_threads { label_with_threads(row) } else { short_label(row) };
        Bar { label, value, caption, class: row.timing.name(), is_hollow: row.cut_from.is_some() }
    };
    let mut bars: Vec<_> = rows.iter().map(bar).collect();
    bars.sort_by(|first, second| {
        second.value.unwrap_or(f64::MIN).total_cmp(&first.value.unwrap_or(f64::MIN))
    });
    bars
}

pub(super) fn throughput(title: &str, rows: &[SolverRow]) -> Markup {
    let bars = speed_bars(rows);
    let values = || bars.iter().filter_map(|bar| bar.value);
    // The axis starts well short of the slowest bar, so that it too can be seen.
    let first = values().map(|value| (value - 0.3).floor() as i32).min().unwrap_or(0);
    let last = values().map(|value| value.ceil() as i32).max().unwrap_or(1);
    svg::bars(title, &Axis::of_decades("puzzles per second (logarithmic)", first, last), &bars)
}

/// A histogram over a logarithmic axis for each engine that has one, at its first thread count.
pub(super) fn latency(title: &str, rows: &[SolverRow]) -> Option<Markup> {
    let histogram = |(colour, rows): (usize, &[SolverRow])| {
        let points = histogram(rows[0].latency.as_ref()?.micros());
        Some(Series { label: label_with_threads(&rows[0]), colour: Some(colour), points })
    };
    let lines: Vec<_> = by_solver(rows).filter_map(histogram).collect();
    let points = || lines.iter().flat_map(|line| &line.points);
    let first = points().map(|point| point.0.floor() as i32).min()?;
    let last = points().map(|point| point.0.ceil() as i32).max()?;
    let x_axis = Axis::of_decades("microseconds for one puzzle (logarithmic)", first, last);
    let tallest = points().map(|point| point.1).fold(0.0, f64::max);
    let y_axis = Axis::from_zero("share of puzzles", tallest, |percent| format!("{percent:.0}%"));
    Some(svg::lines(title, &x_axis, &y_axis, &lines))
}

/// The outline of a histogram of sorted times: log₁₀ of the time, and the percentage in its bin.
fn histogram(micros: &[f32]) -> Vec<(f64, f64)> {
    // A coarse clock can read zero.
    let bin = |time: &f32| (f64::from(time.max(0.01)).log10() * BINS_PER_DECADE).floor();
    let mut outline: Vec<(f64, f64)> = Vec::new();
    for times in micros.chunk_by(|first, second| bin(first) == bin(second)) {
        let [left, right] = [0.0, 1.0].map(|side| (bin(&times[0]) + side) / BINS_PER_DECADE);
        let height = 100.0 * times.len() as f64 / micros.len() as f64;
        // The outline goes down to the axis only between bins that do not touch.
        if outline.pop_if(|end| end.0 == left).is_none() {
            outline.push((left, 0.0));
        }
        outline.extend([(left, height), (right, height), (right, 0.0)]);
    }
    outline
}

/// Each solver's speed at each thread count, over its speed at the smallest.
pub(super) fn scaling(title: &str, rows: &[SolverRow], threads: &[usize]) -> Option<Markup> {
    let speedup = |(colour, rows): (usize, &[SolverRow])| {
        if rows.len() < 2 || !rows.iter().all(SolverRow::is_right) {
            return None;
        }
        let base = rows[0].best()?;
        let points = rows.iter().filter_map(|row| Some((row.threads as f64, row.best()? / base))).collect();
        Some(Series { label: short_label(&rows[0]), colour: Some(colour), points })
    };
    let mut lines: Vec<_> = by_solver(rows).filter_map(speedup).collect();
    if lines.is_empty() {
        return None;
    }
    let ideal = threads.iter().map(|&count| (count as f64, count as f64 / threads[0] as f64));
    lines.push(Series { label: "in proportion".into(), colour: None, points: ideal.collect() });

    let ticks = threads.iter().map(|&count| (count as f64, count.to_string())).collect();
    let highest = lines.iter().flat_map(|line| &line.points).map(|point| point.1).fold(0.0, f64::max);
    let y_axis = Axis::from_zero("speed-up", highest, |times| format!("{times:.1}×"));
    Some(svg::lines(title, &Axis { title: "threads", ticks }, &y_axis, &lines))
}

/// The rows of each solver, with a number that gives it one colour in every chart.
fn by_solver(rows: &[SolverRow]) -> impl Iterator<Item = (usize, &[SolverRow])> {
    rows.chunk_by(|first, second| first.solver == second.solver).enumerate()
}

/// The solver's name and marks, with its middle left out if it would not fit a chart.
fn short_label(row: &SolverRow) -> String {
    let name: Vec<_> = printable(&row.solver).chars().collect();
    let name: String = match name.len() {
        ..=20 => name.iter().collect(),
        length => name[..12].iter().chain(&['…']).chain(&name[length - 7..]).collect(),
    };
    name + &marks(row)
}

fn label_with_threads(row: &SolverRow) -> String {
    format!("{}, {}", short_label(row), counted(row.threads as u64, "thread"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_histogram_returns_to_the_axis_only_at_gaps() {
        let outline = histogram(&[1.1, 1.1, 1.3, 11.0]);
        let first_two_bins = [(0.0, 0.0), (0.0, 50.0), (0.1, 50.0), (0.1, 25.0), (0.2, 25.0), (0.2, 0.0)];
        assert_eq!(outline[..6], first_two_bins);
        assert_eq!(outline[6..], [(1.0, 0.0), (1.0, 25.0), (1.1, 25.0), (1.1, 0.0)]);
    }
}
