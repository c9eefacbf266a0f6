//! One puzzle as an SVG picture.

use maud::{Markup, html};

use super::entry::{PrintedPuzzle, Side};
use super::figure::{CAPTION_HEIGHT, Frame};
use super::font::{Fonts, Typeface};
use super::page::{Anchor, Lines, Page, PlacedText, SHADE_GREY, Shade, rounded};
use super::rules::{RULE_HEIGHT, draw_rules, rule_lines};
use super::title::{TITLE_HEIGHT, Title};
use crate::write::printable;
use ninefold_core::logic::Language;

const GRID_SIZE: f32 = 360.0;
const MARGIN: f32 = 12.0;

/// The text of an SVG file that shows one side of an entry, under a title if that is not empty.
pub(super) fn svg(entry: &PrintedPuzzle, side: Side, title: &str, language: Language) -> String {
    let fonts = Fonts::built_in();
    let heading = Title::fit(title, GRID_SIZE, &fonts);
    let rules = rule_lines(std::slice::from_ref(entry), 1, language);
    let top = if heading.is_empty() { MARGIN } else { TITLE_HEIGHT + MARGIN };
    let bottom = top + GRID_SIZE + CAPTION_HEIGHT;
    let height = bottom + rules.len() as f32 * RULE_HEIGHT + MARGIN / 2.0;
    let mut page = Page::new(GRID_SIZE + 2.0 * MARGIN, height);
    draw_rules(&mut page, &rules, bottom, GRID_SIZE, &fonts);
    heading.draw(&mut page, MARGIN / 2.0);
    Frame { left: MARGIN, top, size: GRID_SIZE }.draw(&mut page, entry, side, None, language);

    let Page { width, height, shades, lines, texts } = page;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width={ (width) "pt" } height={ (height) "pt" }
            viewBox={ "0 0 " (width) " " (height) }
            font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="square" {
            rect width=(width) height=(height) fill="white" {} "\n"
            @for shape in shades.iter().map(square).chain(lines.iter().map(path)).chain(texts.iter().map(text)) {
                (shape) "\n"
            }
        }
    };
    picture.0 + "\n"
}

fn square(shade: &Shade) -> Markup {
    let [x, y, size] = [shade.left, shade.top, shade.size].map(rounded);
    html! { rect x=(x) y=(y) width=(size) height=(size) fill=(colour(SHADE_GREY)) {} }
}

fn path(lines: &Lines) -> Markup {
    let ends = lines.ends.iter().map(|ends| ends.map(|point| point.map(rounded)));
    let steps: String = ends.map(|[[a, b], [c, d]]| format!("M{a} {b}L{c} {d}")).collect();
    html! { path d=(steps) stroke=(colour(lines.grey)) stroke-width=(rounded(lines.width)) {} }
}

fn text(text: &PlacedText) -> Markup {
    let [x, y, size] = [text.x, text.baseline, text.style.size].map(rounded);
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if text.style.typeface == Typeface::Regular { "normal" } else { "bold" };
    html! {
        text x=(x) y=(y) font-size=(size) font-weight=(weight) text-anchor=(anchor) fill=(colour(text.style.grey)) {
            (printable(&text.text))
        }
    }
}

fn colour(grey: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}
