//! One puzzle as an SVG picture.

use super::entry::{Entry, Side};
use super::figure::{CAPTION_HEIGHT, Frame};
use super::font::{Fonts, Typeface};
use super::page::{Anchor, Lines, Page, SHADE_GREY, Shade, Text, rounded};
use super::title::{TITLE_HEIGHT, Title};
use crate::write::escape_markup;
use ninefold_core::logic::Language;

const GRID_SIZE: f32 = 360.0;
const MARGIN: f32 = 12.0;

/// The text of an SVG file that shows one side of an entry, under a title if that is not empty.
pub fn svg(entry: &Entry, side: Side, title: &str, language: Language) -> String {
    let heading = Title::fit(title, GRID_SIZE, &Fonts::built_in());
    let top = if heading.is_empty() { MARGIN } else { TITLE_HEIGHT + MARGIN };
    let mut page = Page::new(GRID_SIZE + 2.0 * MARGIN, top + GRID_SIZE + CAPTION_HEIGHT + MARGIN / 2.0);
    heading.draw(&mut page, MARGIN / 2.0);
    Frame { left: MARGIN, top, size: GRID_SIZE }.draw(&mut page, entry, side, None, language);

    let Page { width, height, shades, lines, texts } = page;
    let head = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"
     font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="square">
<rect width="{width}" height="{height}" fill="white"/>
"#
    );
    let shapes = shades.iter().map(square).chain(lines.iter().map(path)).chain(texts.iter().map(text));
    head + &shapes.collect::<String>() + "</svg>\n"
}

fn square(shade: &Shade) -> String {
    let ([x, y, size], fill) = ([shade.left, shade.top, shade.size].map(rounded), colour(SHADE_GREY));
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\" fill=\"{fill}\"/>\n")
}

fn path(lines: &Lines) -> String {
    let ends = lines.ends.iter().map(|ends| ends.map(|point| point.map(rounded)));
    let steps = ends.map(|[[a, b], [c, d]]| format!("M{a} {b}L{c} {d}"));
    let (steps, width) = (steps.collect::<String>(), rounded(lines.width));
    format!("<path d=\"{steps}\" stroke=\"{}\" stroke-width=\"{width}\"/>\n", colour(lines.grey))
}

fn text(text: &Text) -> String {
    let [x, y, size] = [text.x, text.baseline, text.style.size].map(rounded);
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if text.style.typeface == Typeface::Regular { "normal" } else { "bold" };
    let fill = colour(text.style.grey);
    let words = escape_markup(&text.text);
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"{weight}\" text-anchor=\"{anchor}\" \
         fill=\"{fill}\">{words}</text>\n"
    )
}

fn colour(grey: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}
