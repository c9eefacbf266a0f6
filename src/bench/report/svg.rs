//! Bar and line charts as inline SVG. The report's style sheet gives the classes their colours.

use maud::{Markup, html};

use ninefold_corpus::render::markup::{chart, tenths, text};

/// As narrow as a phone, so that no screen shrinks the text.
const WIDTH: f64 = 340.0;

/// How many classes `series-0`, `series-1`, … there are.
const COLOURS: usize = 8;

pub(super) struct Bar {
    pub(super) label: String,
    /// Its place on the axis. A bar with none has only words.
    pub(super) value: Option<f64>,
    /// Written opposite the label.
    pub(super) caption: String,
    pub(super) class: &'static str,
    /// Whether it is drawn as an outline.
    pub(super) is_hollow: bool,
}

/// Horizontal bars from the axis's first tick, each under its label.
pub(super) fn bars(title: &str, axis: &Axis, bars: &[Bar]) -> Markup {
    const INSET: f64 = 14.0;
    const PITCH: f64 = 36.0;
    let x = |value| INSET + axis.fraction(value) * (WIDTH - 2.0 * INSET);
    let bottom = bars.len() as f64 * PITCH;
    let body = html! {
        @for (index, bar) in bars.iter().enumerate() {
            @let top = index as f64 * PITCH + 18.0;
            (text((INSET, top - 5.0), "start", &bar.label))
            (text((WIDTH - INSET, top - 5.0), "end", &bar.caption))
            @for &(tick, _) in &axis.ticks { (polyline("grid", [(x(tick), top - 1.0), (x(tick), top + 16.0)])) }
            @if let Some(value) = bar.value {
                rect.(bar.class).hollow[bar.is_hollow] x=(INSET) y=(top) width=(tenths(x(value) - INSET)) height="12" {}
            }
        }
        @for (tick, label) in &axis.ticks { (text((x(*tick), bottom + 13.0), "middle", label)) }
        (text((WIDTH / 2.0, bottom + 31.0), "middle", axis.title))
    };
    chart(title, (WIDTH, bottom + 38.0), body)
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

    /// Powers of ten from the `first` to the `last`, for values that are logarithms.
    pub(super) fn of_decades(title: &'static str, first: i32, last: i32) -> Self {
        let label = |decade: i32| match decade {
            ..0 => format!("{:.*}", -decade as usize, 10f64.powi(decade)),
            _ => format!(
                "{}{}",
                10u32.pow(decade as u32 % 3),
                ["", "k", "M", "G", "T"][(decade as usize / 3).min(4)]
            ),
        };
        Self { title, ticks: (first..=last).map(|decade| (f64::from(decade), label(decade))).collect() }
    }

    /// How far along `value` lies, from 0 to 1.
    fn fraction(&self, value: f64) -> f64 {
        match self.ticks.as_slice() {
            [(first, _), .., (last, _)] => (value - first) / (last - first),
            _ => 0.5,
        }
    }
}

pub(super) struct Series {
    pub(super) label: String,
    /// Which of the [`COLOURS`] it has. `None` is a dashed guide.
    pub(super) colour: Option<usize>,
    pub(super) points: Vec<(f64, f64)>,
}

/// Lines over a grid, with a key below.
pub(super) fn lines(title: &str, x_axis: &Axis, y_axis: &Axis, lines: &[Series]) -> Markup {
    const LEFT: f64 = 44.0;
    const RIGHT: f64 = WIDTH - 16.0;
    const TOP: f64 = 30.0;
    const BOTTOM: f64 = 190.0;
    const KEY_PITCH: f64 = 20.0;
    let x = |value| LEFT + x_axis.fraction(value) * (RIGHT - LEFT);
    let y = |value| BOTTOM - y_axis.fraction(value) * (BOTTOM - TOP);

    // Ticks at 1, 2, 4 … 64 threads crowd at the left, where only some get their labels.
    let mut labelled: Vec<_> = x_axis.ticks.iter().collect();
    labelled.dedup_by(|tick, before| x(tick.0) < x(before.0) + 20.0);
    let body = html! {
        (text((0.0, 14.0), "start", y_axis.title))
        (text(((LEFT + RIGHT) / 2.0, BOTTOM + 40.0), "middle", x_axis.title))
        @for &(value, _) in &x_axis.ticks { (polyline("grid", [(x(value), TOP), (x(value), BOTTOM)])) }
        @for (value, label) in labelled { (text((x(*value), BOTTOM + 18.0), "middle", label)) }
        @for (value, label) in &y_axis.ticks {
            (polyline("grid", [(LEFT, y(*value)), (RIGHT, y(*value))]))
            (text((LEFT - 8.0, y(*value) + 4.0), "end", label))
        }
        @for (index, line) in lines.iter().enumerate() {
            @let class = line.colour.map_or("guide".into(), |colour| format!("series-{}", colour % COLOURS));
            @let key = BOTTOM + 58.0 + index as f64 * KEY_PITCH;
            (polyline(&class, line.points.iter().map(|&(across, up)| (x(across), y(up)))))
            (polyline(&class, [(LEFT, key), (LEFT + 20.0, key)]))
            (text((LEFT + 26.0, key + 4.0), "start", &line.label))
        }
    };
    chart(title, (WIDTH, BOTTOM + 52.0 + lines.len() as f64 * KEY_PITCH), body)
}

fn polyline(class: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Markup {
    let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    html! { polyline class=(class) points=(points.join(" ")) {} }
}
