//! The page's charts. Each SVG carries its own colours and sizes, so it can be cut out and used elsewhere. None
//! holds text from the input.

use maud::{Markup, html};

use crate::ops::audit::Evenness;
use crate::ops::words::{commas, percent};
use crate::render::markup::{chart, tenths, text};
use ninefold_core::grid::Cell;

/// Narrow enough for the text to stay legible on a phone.
const WIDTH: f64 = 360.0;

/// Colours that colour-blind readers can tell apart, on white and on black.
pub(super) const BLUE: &str = "#2b7bba";
pub(super) const ORANGE: &str = "#d55e00";

/// A horizontal bar for each label, count and colour, with its share of `whole`.
pub(super) fn shares(title: &str, bars: &[(&str, u64, &str)], whole: u64) -> Markup {
    const LEFT: f64 = 82.0;
    const LENGTH: f64 = 140.0;
    const PITCH: f64 = 26.0;
    let body = html! {
        @for (row, &(label, count, colour)) in bars.iter().enumerate() {
            @let top = row as f64 * PITCH;
            @let share = percent(count, whole).replace("under ", "<");
            (text((0.0, top + 17.0), "start", label))
            (rectangle((LEFT, top + 4.0), (LENGTH, 18.0), ("currentColor", 0.08), ""))
            (rectangle((LEFT, top + 4.0), (length(count, whole as f64, LENGTH), 18.0), (colour, 1.0), ""))
            (text((WIDTH, top + 17.0), "end", &format!("{} ({share})", commas(count))))
        }
    };
    chart(title, (WIDTH, bars.len() as f64 * PITCH), body)
}

/// The frame of a chart of columns.
const LEFT: f64 = 8.0;
const TOP: f64 = 22.0;
const HEIGHT: f64 = 120.0;
const SIZE: (f64, f64) = (WIDTH, TOP + HEIGHT + 22.0);

/// The width of a digit's column, and the side of a cell.
const NINTH: f64 = (WIDTH - 2.0 * LEFT) / 9.0;

/// A column for each number of clues from `least` on.
pub(super) fn histogram(title: &str, least: usize, counts: &[u64]) -> Markup {
    let tallest = counts.iter().copied().max().unwrap_or(0);
    let body = html! {
        (columns(least, counts, tallest as f64, |_| BLUE))
        (level(TOP))
        (text((LEFT, TOP - 6.0), "start", &commas(tallest)))
    };
    chart(title, SIZE, body)
}

/// A column for each digit, and the band in which chance leaves them.
pub(super) fn digits(title: &str, evenness: &Evenness) -> Markup {
    let Evenness { counts, expected, margin } = evenness;
    let most = counts.iter().map(|&count| count as f64).fold(expected * 1.25, f64::max).max(1.0);
    let colour = |count: u64| if (count as f64 - expected).abs() > *margin { ORANGE } else { BLUE };
    let y = |count: f64| TOP + HEIGHT * (1.0 - count.clamp(0.0, most) / most);
    let (top, bottom) = (y(expected + margin), y(expected - margin));
    let clues = counts.iter().sum::<u64>().max(1) as f64;
    let body = html! {
        (rectangle((LEFT, top), (9.0 * NINTH, bottom - top), ("currentColor", 0.14), ""))
        (columns(1, counts, most, colour))
        (level(y(*expected)))
        @for (digit, &count) in counts.iter().enumerate() {
            (text((LEFT + (digit as f64 + 0.5) * NINTH, 14.0), "middle", &tenths(100.0 * count as f64 / clues)))
        }
    };
    chart(title, SIZE, body)
}

fn columns(first: usize, counts: &[u64], most: f64, colour: impl Fn(u64) -> &'static str) -> Markup {
    let pitch = (WIDTH - 2.0 * LEFT) / counts.len() as f64;
    let step = [1, 2, 5].into_iter().find(|&step| pitch * step as f64 >= 22.0).unwrap_or(10);
    html! {
        @for (index, &count) in counts.iter().enumerate() {
            @let (left, height, number) = (LEFT + index as f64 * pitch, length(count, most, HEIGHT), first + index);
            @let hint = format!("{number}: {}", commas(count));
            (rectangle((left + 0.12 * pitch, TOP + HEIGHT - height), (0.76 * pitch, height), (colour(count), 1.0), &hint))
            @if number.is_multiple_of(step) {
                (text((left + pitch / 2.0, TOP + HEIGHT + 16.0), "middle", &number.to_string()))
            }
        }
        path d=(across(TOP + HEIGHT)) stroke="currentColor" opacity=".5" {}
    }
}

/// A dashed line across the columns.
fn level(y: f64) -> Markup {
    html! { path d=(across(y)) stroke="currentColor" stroke-dasharray="4 4" {} }
}

fn across(y: f64) -> String {
    format!("M{LEFT} {y:.1}H{}", WIDTH - LEFT)
}

/// A Sudoku grid. `cell` gives the index of the count that a cell shows, and its text. Cells within the margin
/// stay pale, so that noise never looks like a pattern.
pub(super) fn board(title: &str, evenness: &Evenness, cell: impl Fn(usize) -> (usize, String)) -> Markup {
    let excess = |index: usize| evenness.counts[index] as f64 - evenness.expected;
    let furthest = (0..81).map(|at| excess(cell(at).0).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let look = |index| {
        let strength = match excess(index).abs() {
            distance if distance > evenness.margin => 0.25 + 0.45 * distance / furthest,
            distance => 0.15 * distance / evenness.margin.max(f64::MIN_POSITIVE),
        };
        (if excess(index) > 0.0 { ORANGE } else { BLUE }, strength)
    };
    let body = html! {
        @for at in 0..81 {
            @let (index, label) = cell(at);
            @let (x, y) = (LEFT + (at % 9) as f64 * NINTH, 2.0 + (at / 9) as f64 * NINTH);
            @let hint = format!("{}: {:.2} times chance", Cell::from_index(at), evenness.ratio(index));
            (rectangle((x, y), (NINTH, NINTH), look(index), &hint))
            (text((x + NINTH / 2.0, y + NINTH / 2.0 + 4.5), "middle", &label))
        }
        @for line in 0..=9 {
            @let offset = f64::from(line) * NINTH;
            path d=(format!("M{:.1} 2v{}{}", LEFT + offset, tenths(9.0 * NINTH), across(2.0 + offset)))
                stroke="currentColor" opacity=(if line % 3 == 0 { 0.9 } else { 0.2 }) {}
        }
    };
    chart(title, (WIDTH, 9.0 * NINTH + 4.0), body)
}

/// A count that is not zero stays visible.
fn length(count: u64, most: f64, longest: f64) -> f64 {
    if count == 0 { 0.0 } else { (count as f64 / most * longest).max(1.5) }
}

fn rectangle(
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    (colour, opacity): (&str, f64),
    hint: &str,
) -> Markup {
    html! {
        rect x=(tenths(x)) y=(tenths(y)) width=(tenths(width)) height=(tenths(height))
            fill=(colour) opacity=(format!("{opacity:.2}")) {
            @if !hint.is_empty() { title { (hint) } }
        }
    }
}
