//! The page's charts. Each SVG carries its own colours and sizes, so it can be cut out and used elsewhere. None
//! holds text from the input.

use crate::ops::audit::Evenness;
use crate::ops::words::{commas, percent};
use ninefold_core::grid::Cell;

/// Narrow enough for the text to stay legible on a phone.
const WIDTH: f64 = 360.0;

/// Colours that colour-blind readers can tell apart, on white and on black.
pub(super) const BLUE: &str = "#2b7bba";
pub(super) const ORANGE: &str = "#d55e00";

/// A horizontal bar for each label, count and colour, with its share of `whole`.
pub(super) fn shares(title: &str, bars: &[(&str, u64, &str)], whole: u64) -> String {
    const LEFT: f64 = 82.0;
    const LENGTH: f64 = 140.0;
    const PITCH: f64 = 26.0;
    let mut body = String::new();
    for (row, &(label, count, colour)) in bars.iter().enumerate() {
        let top = row as f64 * PITCH;
        body += &text((0.0, top + 17.0), "start", label);
        body += &rectangle((LEFT, top + 4.0), (LENGTH, 18.0), ("currentColor", 0.08), "");
        body += &rectangle((LEFT, top + 4.0), (length(count, whole as f64, LENGTH), 18.0), (colour, 1.0), "");
        body += &text(
            (WIDTH, top + 17.0),
            "end",
            &format!("{} ({})", commas(count), percent(count, whole).replace("under ", "&lt;")),
        );
    }
    svg(title, bars.len() as f64 * PITCH, &body)
}

/// The frame of a chart of columns.
const LEFT: f64 = 8.0;
const TOP: f64 = 22.0;
const HEIGHT: f64 = 120.0;

/// A column for each number of clues from `least` on.
pub(super) fn histogram(title: &str, least: usize, counts: &[u64]) -> String {
    let tallest = counts.iter().copied().max().unwrap_or(0);
    let body = columns(least, counts, tallest as f64, |_| BLUE) + &level(1.0, &commas(tallest));
    svg(title, TOP + HEIGHT + 22.0, &body)
}

/// A column for each digit, and the band in which chance leaves them.
pub(super) fn digits(title: &str, evenness: &Evenness) -> String {
    let Evenness { counts, expected, margin } = evenness;
    let most = counts.iter().map(|&count| count as f64).fold(expected * 1.25, f64::max).max(1.0);
    let colour = |count: u64| if (count as f64 - expected).abs() > *margin { ORANGE } else { BLUE };
    let y = |count: f64| TOP + HEIGHT * (1.0 - count.clamp(0.0, most) / most);
    let (top, bottom) = (y(expected + margin), y(expected - margin));
    let mut body = rectangle((LEFT, top), (WIDTH - 2.0 * LEFT, bottom - top), ("currentColor", 0.14), "");
    body += &(columns(1, counts, most, colour) + &level(expected / most, ""));
    let (pitch, clues) = ((WIDTH - 2.0 * LEFT) / 9.0, counts.iter().sum::<u64>().max(1) as f64);
    for (digit, &count) in counts.iter().enumerate() {
        body += &text(
            (LEFT + (digit as f64 + 0.5) * pitch, 14.0),
            "middle",
            &format!("{:.1}", 100.0 * count as f64 / clues),
        );
    }
    svg(title, TOP + HEIGHT + 22.0, &body)
}

fn columns(first: usize, counts: &[u64], most: f64, colour: impl Fn(u64) -> &'static str) -> String {
    let pitch = (WIDTH - 2.0 * LEFT) / counts.len() as f64;
    let step = [1, 2, 5].into_iter().find(|&step| pitch * step as f64 >= 22.0).unwrap_or(10);
    let mut body = String::new();
    for (index, &count) in counts.iter().enumerate() {
        let (left, height, number) =
            (LEFT + index as f64 * pitch, length(count, most, HEIGHT), first + index);
        let hint = format!("{number}: {}", commas(count));
        body += &rectangle(
            (left + 0.12 * pitch, TOP + HEIGHT - height),
            (0.76 * pitch, height),
            (colour(count), 1.0),
            &hint,
        );
        if number.is_multiple_of(step) {
            body += &text((left + pitch / 2.0, TOP + HEIGHT + 16.0), "middle", &number.to_string());
        }
    }
    body + &format!(
        r#"<path d="M{LEFT} {}H{}" stroke="currentColor" opacity=".5"/>"#,
        TOP + HEIGHT,
        WIDTH - LEFT
    )
}

/// A dashed line across the columns, at a fraction of their height.
fn level(fraction: f64, label: &str) -> String {
    let y = TOP + HEIGHT * (1.0 - fraction);
    let line = format!(
        r#"<path d="M{LEFT} {y:.1}H{}" stroke="currentColor" stroke-dasharray="4 4"/>"#,
        WIDTH - LEFT
    );
    line + &text((LEFT, y - 6.0), "start", label)
}

/// A Sudoku grid. `cell` gives the index of the count that a cell shows, and its text. Cells within the margin
/// stay pale, so that noise never looks like a pattern.
pub(super) fn board(title: &str, evenness: &Evenness, cell: impl Fn(usize) -> (usize, String)) -> String {
    const SIDE: f64 = (WIDTH - 2.0 * LEFT) / 9.0;
    let excess = |index: usize| evenness.counts[index] as f64 - evenness.expected;
    let furthest = (0..81).map(|at| excess(cell(at).0).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let mut body = String::new();
    for at in 0..81 {
        let ((index, label), corner) =
            (cell(at), (LEFT + (at % 9) as f64 * SIDE, 2.0 + (at / 9) as f64 * SIDE));
        let strength = match excess(index).abs() {
            distance if distance > evenness.margin => 0.25 + 0.45 * distance / furthest,
            distance => 0.15 * distance / evenness.margin.max(f64::MIN_POSITIVE),
        };
        let hint = format!("{}: {:.2} times chance", Cell::from_index(at), evenness.ratio(index));
        body += &rectangle(
            corner,
            (SIDE, SIDE),
            (if excess(index) > 0.0 { ORANGE } else { BLUE }, strength),
            &hint,
        );
        body += &text((corner.0 + SIDE / 2.0, corner.1 + SIDE / 2.0 + 4.5), "middle", &label);
    }
    for line in 0..=9 {
        let (offset, span, opacity) =
            (f64::from(line) * SIDE, 9.0 * SIDE, if line % 3 == 0 { 0.9 } else { 0.2 });
        let path = format!("M{:.1} 2v{span:.1}M{LEFT} {:.1}h{span:.1}", LEFT + offset, 2.0 + offset);
        body += &format!(r#"<path d="{path}" stroke="currentColor" opacity="{opacity}"/>"#);
    }
    svg(title, 9.0 * SIDE + 4.0, &body)
}

/// A count that is not zero stays visible.
fn length(count: u64, most: f64, longest: f64) -> f64 {
    if count == 0 { 0.0 } else { (count as f64 / most * longest).max(1.5) }
}

fn svg(title: &str, height: f64, body: &str) -> String {
    let look = r#"font-family="system-ui, sans-serif" font-size="13" fill="currentColor""#;
    format!(r#"<svg viewBox="0 0 {WIDTH} {height:.0}" role="img" aria-label="{title}" {look}>{body}</svg>"#)
}

fn rectangle(
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    (colour, opacity): (&str, f64),
    hint: &str,
) -> String {
    let hint = if hint.is_empty() { String::new() } else { format!("<title>{hint}</title>") };
    let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
    format!(r#"<rect {place} fill="{colour}" opacity="{opacity:.2}">{hint}</rect>"#)
}

fn text((x, y): (f64, f64), anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
