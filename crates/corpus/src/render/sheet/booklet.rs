//! Puzzles and answers, laid out on numbered pages.

use std::io;

use super::entry::{PrintedPuzzle, Side};
use super::figure::{CAPTION_HEIGHT, Frame};
use super::font::Fonts;
use super::page::{Anchor, Page, TextStyle};
use super::pdf;
use super::rules::{RULE_HEIGHT, draw_rules, rule_lines};
use super::title::{TITLE_HEIGHT, Title};
use ninefold_core::logic::Language;

const MARGIN: f32 = 48.0;
/// The least room between two figures, or between a figure and the title.
const GUTTER: f32 = 22.0;
const HEADING_SIZE: f32 = 13.0;
const PAGE_NUMBER_SIZE: f32 = 9.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// 210 × 297 mm
    A4,
    /// 8.5 × 11 inches
    Letter,
    /// 148 × 210 mm
    A5,
    /// 6 × 9 inches
    SixByNine,
}

impl Paper {
    fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
            Self::A5 => [419.53, 595.28],
            Self::SixByNine => [432.0, 648.0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerPage {
    One = 1,
    Two = 2,
    Four = 4,
    Six = 6,
}

impl PerPage {
    fn columns_and_rows(self) -> [u8; 2] {
        match self {
            Self::One => [1, 1],
            Self::Two => [1, 2],
            Self::Four => [2, 2],
            Self::Six => [2, 3],
        }
    }
}

/// How a booklet looks.
#[derive(Clone, Debug)]
pub struct Booklet {
    pub title: String,
    pub paper: Paper,
    /// `None` leaves it to the paper and the puzzles.
    pub per_page: Option<PerPage>,
    pub answers: bool,
    pub language: Language,
}

impl Booklet {
    /// How many pages these puzzles take.
    pub(super) fn pages(&self, entries: &[PrintedPuzzle]) -> usize {
        self.sections(entries).map(|(_, per_page)| entries.len().div_ceil(per_page as usize)).sum()
    }

    /// The bytes of a PDF file.
    pub(super) fn pdf(&self, entries: &[PrintedPuzzle], fonts: &Fonts) -> io::Result<Vec<u8>> {
        let width = self.paper.size()[0] - 2.0 * MARGIN;
        let title = Title::fit(&self.title, width, fonts);
        let groups = self.sections(entries).flat_map(|(side, per_page)| {
            let firsts = (1..).step_by(per_page as usize);
            entries.chunks(per_page as usize).zip(firsts).map(move |group| (side, per_page, group))
        });
        let pages = groups.zip(1..).map(|((side, per_page, (entries, first)), page_number)| {
            let (mut page, top) = self.blank_page(&title, side, page_number);
            let rules = rule_lines(entries, first, self.language);
            draw_rules(&mut page, &rules, top - GUTTER * 0.4, width, fonts);
            let top = top + rules.len() as f32 * RULE_HEIGHT;
            for ((entry, frame), number) in entries.iter().zip(frames(&page, top, per_page)).zip(first..) {
                frame.draw(&mut page, entry, side, Some(number), self.language);
            }
            page
        });
        pdf::write(&self.title, self.language, fonts, pages)
    }

    /// Nobody writes in an answer, so a page holds more of those.
    fn sections(&self, entries: &[PrintedPuzzle]) -> impl Iterator<Item = (Side, PerPage)> + use<> {
        let size = entries.iter().map(|entry| entry.geometry.size()).max().unwrap_or(9);
        let (puzzles, answers) = match self.paper {
            Paper::A4 | Paper::Letter if size <= 16 => (PerPage::Four, PerPage::Six),
            _ if size > 12 => (PerPage::One, PerPage::Two),
            _ => (PerPage::Two, PerPage::Four),
        };
        let answers = self.answers.then_some((Side::Answer, answers));
        [(Side::Puzzle, self.per_page.unwrap_or(puzzles))].into_iter().chain(answers)
    }

    /// A page with its title and number, and the top of the room that is left.
    fn blank_page(&self, title: &Title, side: Side, number: usize) -> (Page, f32) {
        let [width, height] = self.paper.size();
        let mut page = Page::new(width, height);
        let mut top = MARGIN * 0.75;
        if !title.is_empty() {
            title.draw(&mut page, top);
            top += TITLE_HEIGHT;
        }
        if side == Side::Answer {
            top += HEADING_SIZE;
            let heading = self.language.pick("Answers", "Soluciones");
            page.write(heading, [width / 2.0, top], Anchor::Middle, TextStyle::quiet(HEADING_SIZE));
        }
        let foot = [width / 2.0, height - MARGIN * 0.7];
        page.write(number, foot, Anchor::Middle, TextStyle::quiet(PAGE_NUMBER_SIZE));
        (page, top + GUTTER * 0.7)
    }
}

/// The largest frames that fit below `top`, in reading order, with spare room shared out evenly.
fn frames(page: &Page, top: f32, per_page: PerPage) -> impl Iterator<Item = Frame> + use<> {
    let [columns, rows] = per_page.columns_and_rows();
    let (across, down) = (f32::from(columns), f32::from(rows));
    let width = page.width - 2.0 * MARGIN - (across - 1.0) * GUTTER;
    let height =
        page.height - MARGIN - PAGE_NUMBER_SIZE - top - (down - 1.0) * GUTTER * 0.7 - down * CAPTION_HEIGHT;
    let size = (width / across).min(height / down);
    let (spare_x, spare_y) =
        ((width - across * size) / (across + 1.0), (height - down * size) / (down + 1.0));
    // The eye finds the middle of a page a little above its true middle.
    let top = top + spare_y * 0.7;
    (0..columns * rows).map(move |k| Frame {
        left: MARGIN + spare_x + f32::from(k % columns) * (size + GUTTER + spare_x),
        top: top + f32::from(k / columns) * (size + CAPTION_HEIGHT + GUTTER * 0.7 + spare_y),
        size,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_stay_inside_the_margins_and_apart() {
        for paper in [Paper::A4, Paper::Letter, Paper::A5, Paper::SixByNine] {
            let least = if matches!(paper, Paper::A4 | Paper::Letter) { 170.0 } else { 110.0 };
            for per_page in [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six] {
                let booklet = Booklet {
                    title: String::new(),
                    paper,
                    per_page: Some(per_page),
                    answers: true,
                    language: Language::English,
                };
                let (page, top) =
                    booklet.blank_page(&Title::fit("Title", 400.0, &Fonts::built_in()), Side::Answer, 1);
                let frames: Vec<Frame> = frames(&page, top, per_page).collect();
                assert_eq!(frames.len(), per_page as usize);
                for (k, a) in frames.iter().enumerate() {
                    assert!(a.size > least && a.top >= top && a.left >= MARGIN);
                    assert!(a.left + a.size < page.width - MARGIN + 0.01);
                    assert!(a.top + a.size + CAPTION_HEIGHT < page.height - MARGIN + 0.01);
                    let apart =
                        |b: &Frame| b.left > a.left + a.size || b.top > a.top + a.size + CAPTION_HEIGHT;
                    assert!(frames[k + 1..].iter().all(apart));
                }
            }
        }
    }
}
