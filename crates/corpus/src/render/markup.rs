//! What the reports share: the frame of a page, and the parts of a chart.
//!
//! `html!` escapes whatever is put into it unless that is `Markup` already, so text from the input stays text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::write::printable;

/// A whole page that loads nothing and runs no script. `style` adds to the style sheet that all pages have.
/// Control characters in the title and the body are spelled out.
pub fn page(title: &str, style: &'static str, body: Markup) -> String {
    let title = printable(title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("markup.css"))) (PreEscaped(style)) }
            }
            body {
                h1 { (title) }
                (PreEscaped(printable(&body.0)))
            }
        }
    };
    page.0 + "\n"
}

/// A list of names, each with its text.
pub fn definitions(items: &[(&str, String)]) -> Markup {
    html! { dl { @for (name, text) in items { dt { (name) } dd { (text) } } } }
}

/// An SVG picture within a page, in the colour of the text around it.
pub fn chart(title: &str, (width, height): (f64, f64), body: Markup) -> Markup {
    html! {
        svg viewBox=(format!("0 0 {width} {height:.0}")) role="img" aria-label=(title)
            font-family="system-ui, sans-serif" font-size="13" fill="currentColor" { (body) }
    }
}

/// Words in a chart, whose `start`, `middle` or `end` is at a point.
pub fn text((x, y): (f64, f64), anchor: &str, words: &str) -> Markup {
    html! { text x=(tenths(x)) y=(tenths(y)) text-anchor=(anchor) { (words) } }
}

/// A length in a chart, as exactly as a screen can show it.
pub fn tenths(length: f64) -> String {
    format!("{length:.1}")
}
