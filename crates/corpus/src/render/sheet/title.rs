//! Fitting a title to the width of a page.

use super::font::{self, Fonts, Typeface};
use super::page::{Anchor, CAP_HEIGHT, Page, TextStyle};

const LARGEST: f32 = 22.0;
/// A title that would have to be smaller than this is broken into two lines.
const SMALLEST_ON_ONE_LINE: f32 = 15.0;
/// Two lines that would have to be smaller than this are cut short.
const SMALLEST: f32 = 10.0;
const LINE_SPACING: f32 = 1.2;

/// The height that any title fits in.
pub(super) const TITLE_HEIGHT: f32 = 36.0;

/// A title, broken and sized.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Title {
    lines: Vec<String>,
    size: f32,
}

impl Title {
    pub(super) fn fit(text: &str, width: f32, fonts: &Fonts) -> Self {
        let text = font::tidy(text);
        let size_for = |line: &str| width / ems(line, fonts).max(1.0);
        if size_for(&text) >= SMALLEST_ON_ONE_LINE {
            return Self { size: size_for(&text).min(LARGEST), lines: vec![text] };
        }
        let room = width / SMALLEST;
        let (first, second) = break_evenly(&text, room, fonts);
        let lines = vec![first.to_owned(), cut_short(second, room, fonts)];
        let size = lines.iter().map(|line| size_for(line)).fold(SMALLEST_ON_ONE_LINE, f32::min);
        Self { lines, size }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.iter().all(String::is_empty)
    }

    /// Centres the title across the page, in the [`TITLE_HEIGHT`] below `top`.
    pub(super) fn draw(&self, page: &mut Page, top: f32) {
        let height = self.size * (CAP_HEIGHT + LINE_SPACING * (self.lines.len() - 1) as f32);
        let mut baseline = top + (TITLE_HEIGHT - height) / 2.0 + self.size * CAP_HEIGHT;
        for line in self.lines.iter().filter(|line| !line.is_empty()) {
            page.write(
                line,
                [page.width / 2.0, baseline],
                Anchor::Middle,
                TextStyle::black(Typeface::Title, self.size),
            );
            baseline += self.size * LINE_SPACING;
        }
    }
}

/// Breaks at the space nearest the middle that keeps the first line within `room` ems; with no such
/// space, within a word.
fn break_evenly<'a>(text: &'a str, room: f32, fonts: &Fonts) -> (&'a str, &'a str) {
    let width = |text: &str| ems(text, fonts);
    let half = width(text) / 2.0;
    let spaces = prefix(text, room, fonts).match_indices(' ').map(|(at, _)| at);
    let imbalance = |at: &usize| (width(&text[..*at]) - half).abs();
    match spaces.min_by(|a, b| imbalance(a).total_cmp(&imbalance(b))) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => text.split_at(prefix(text, half.min(room), fonts).len()),
    }
}

fn cut_short(text: &str, room: f32, fonts: &Fonts) -> String {
    if prefix(text, room, fonts) == text {
        return text.to_owned();
    }
    format!("{}…", prefix(text, room - ems("…", fonts), fonts).trim_end())
}

fn ems(text: &str, fonts: &Fonts) -> f32 {
    text.chars().map(|character| fonts.title_advance(character)).sum()
}

/// The longest start of `text` that fits in `room` ems.
fn prefix<'a>(text: &'a str, mut room: f32, fonts: &Fonts) -> &'a str {
    let overflow = text.char_indices().find(|&(_, character)| {
        room -= fonts.title_advance(character);
        room < 0.0
    });
    overflow.map_or(text, |(at, _)| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_of_any_length_stays_on_the_page() {
        let fonts = Fonts::built_in();
        for word in ["W", "Wide é ", "i"] {
            for repeats in (0..300).step_by(7) {
                let Title { lines, size } = Title::fit(&word.repeat(repeats), 500.0, &fonts);
                assert!(lines.len() <= 2 && size >= SMALLEST - 0.01);
                assert!(lines.iter().all(|line| ems(line, &fonts) * size <= 500.01));
            }
        }
    }

    #[test]
    fn a_long_title_breaks_near_its_middle_and_a_huge_one_is_cut() {
        assert_eq!(Title::fit("aaa bbb\n ccc  ddd", 90.0, &Fonts::built_in()).lines, ["aaa bbb", "ccc ddd"]);
        assert!(Title::fit(&"word ".repeat(100), 500.0, &Fonts::built_in()).lines[1].ends_with('…'));
    }
}
