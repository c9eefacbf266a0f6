//! Bar and line charts as inline SVG. The report's style sheet gives the classes their colours.

use crate::write::escape_markup;

const WIDTH: f64 = 760.0;

/// How many classes `series-0`, `series-1`, … there are.
const COLOURS: usize = 8;

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) value: f64,
    /// Written after the bar.
    pub(super) caption: String,
    pub(super) class: &'static str,
}

/// Horizontal bars from zero, on a linear scale.
pub(super) fn bars(title: &str, bars: &[Bar]) -> String {
    const LABELS: f64 = 230.0;
    const CAPTIONS: f64 = 100.0;
    const PITCH: f64 = 26.0;
    let longest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    let mut body = String::new();
    for (index, bar) in bars.iter().enumerate() {
        let top = index as f64 * PITCH;
        let length = (bar.value / longest * (WIDTH - LABELS - CAPTIONS)).ceil();
        body += &text(LABELS - 8.0, top + 17.0, "end", &bar.label);
        body += &format!(
            r#"<rect class="{}" x="{LABELS}" y="{}" width="{length}" height="18"/>"#,
            bar.class,
            top + 3.0
        );
        body += &text(LABELS + length + 6.0, top + 17.0, "start", &bar.caption);
    }
    svg(title, bars.len() as f64 * PITCH, &body)
}

/// An axis runs from its first tick to its last.
pub(super) struct Axis {
    pub(super) title: &'static str,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Round steps from zero to at least `most`.
    pub(super) fn from_zero(title: &'static str, most: f64, label: impl Fn(f64) -> String) -> Self {
        let rough = most.max(f64::EPSILON) / 5.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= rough).unwrap_or(10.0) * power;
        let values = (0..=(most / step).ceil().max(1.0) as u32).map(|index| f64::from(index) * step);
        Self { title, ticks: values.map(|value| (value, label(value))).collect() }
    }

    /// How far along `value` lies, from 0 to 1.
    fn fraction(&self, value: f64) -> f64 {
        match self.ticks.as_slice() {
            [(first, _), .., (last, _)] => (value - first) / (last - first),
            _ => 0.5,
        }
    }
}

pub(super) struct Line {
    pub(super) label: String,
    /// Which of the [`COLOURS`] it has. `None` is a dashed guide.
    pub(super) colour: Option<usize>,
    pub(super) points: Vec<(f64, f64)>,
}

/// Lines over a grid, with a key on the right.
pub(super) fn lines(title: &str, x_axis: &Axis, y_axis: &Axis, lines: &[Line]) -> String {
    const LEFT: f64 = 64.0;
    const RIGHT: f64 = 520.0;
    const TOP: f64 = 30.0;
    const BOTTOM: f64 = 230.0;
    const KEY_PITCH: f64 = 20.0;
    let x = |value| LEFT + x_axis.fraction(value) * (RIGHT - LEFT);
    let y = |value| BOTTOM - y_axis.fraction(value) * (BOTTOM - TOP);

    let mut body = text(0.0, 14.0, "start", y_axis.title);
    body += &text((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", x_axis.title);
    for (value, label) in &x_axis.ticks {
        body += &polyline("grid", [(x(*value), TOP), (x(*value), BOTTOM)]);
        body += &text(x(*value), BOTTOM + 18.0, "middle", label);
    }
    for (value, label) in &y_axis.ticks {
        body += &polyline("grid", [(LEFT, y(*value)), (RIGHT, y(*value))]);
        body += &text(LEFT - 8.0, y(*value) + 4.0, "end", label);
    }
    for (index, line) in lines.iter().enumerate() {
        let class = line.colour.map_or("guide".into(), |colour| format!("series-{}", colour % COLOURS));
        let key = TOP + 4.0 + index as f64 * KEY_PITCH;
        body += &polyline(&class, line.points.iter().map(|&(across, up)| (x(across), y(up))));
        body += &polyline(&class, [(RIGHT + 16.0, key), (RIGHT + 36.0, key)]);
        body += &text(RIGHT + 42.0, key + 4.0, "start", &line.label);
    }
    svg(title, (BOTTOM + 48.0).max(TOP + lines.len() as f64 * KEY_PITCH), &body)
}

fn svg(title: &str, height: f64, body: &str) -> String {
    format!(
        r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{}">{body}</svg>"#,
        escape_markup(title)
    )
}

fn polyline(class: &str, points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!(r#"<polyline class="{class}" points="{}"/>"#, points.join(" "))
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape_markup(words))
}
