//! Printing a corpus: reading, solving and rating its puzzles, and drawing them.

use std::collections::HashMap;

use anyhow::bail;

use super::booklet::Booklet;
use super::entry::{PrintedPuzzle, Side};
use super::font::Fonts;
use super::svg::svg;
use crate::ops::Warnings;
use crate::ops::words::counted;
use crate::read::Records;
use crate::run::{Pass, Result, Totals, Turn, usage};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::Status;
use ninefold_core::geometry::Answer;
use ninefold_core::logic::{Language, NEVER, Rater};

/// What to make of the puzzles.
pub struct Print<'a> {
    pub booklet: Booklet,
    /// Whether to draw the only puzzle as SVG, in place of a PDF.
    pub is_svg: bool,
    pub max_pages: usize,
    pub fonts: Fonts<'a>,
}

/// What goes on the pages.
#[derive(Default)]
pub struct PrintContents {
    entries: Vec<PrintedPuzzle>,
    /// The number of the first puzzle that has each answer.
    answers: HashMap<Vec<u8>, usize>,
    pub warnings: Warnings,
    pub has_omissions: bool,
}

/// A well-formed record: its file and line, and what to print unless it is pencil marks.
type PlacedEntry = (String, Option<PrintedPuzzle>);

impl Print<'_> {
    /// Reads, solves and rates the puzzles. It fails as soon as they need too many pages.
    pub fn gather(&self, pass: Pass) -> Result<(Totals, PrintContents)> {
        let mut contents = PrintContents::default();
        let new_worker = || {
            let mut solver = AnySolver::default();
            move |records: &Records, entries: &mut Turn<Vec<PlacedEntry>>| {
                solver.solve_batch(records.batch());
                let well_formed =
                    records.iter().filter_map(|record| Some((record, record.solved(&solver).ok()?)));
                for (record, (puzzle, answer)) in well_formed {
                    entries.push((
                        format!("{}:{}", records.part().name(), record.line()),
                        entry(puzzle, answer),
                    ));
                }
                Ok(())
            }
        };
        let consume = |entries: &mut Vec<PlacedEntry>| {
            entries.drain(..).for_each(|entry| contents.add(entry));
            if self.is_svg && contents.puzzles() > 1 {
                return Err(usage(
                    "an SVG holds one puzzle, and the input has more; give it one, or write a .pdf",
                ));
            }
            if !self.is_svg && self.pages(&contents) > self.max_pages {
                return Err(usage(format!(
                    "the booklet would have more than {}; print fewer puzzles, as in `head -n 100 FILE | \
                     ninefold print -o book.pdf`, or raise --max-pages",
                    counted(self.max_pages as u64, "page")
                )));
            }
            Ok(())
        };
        Ok((pass.run(Vec::new, new_worker, consume)?, contents))
    }

    /// How many pages the booklet has.
    pub fn pages(&self, contents: &PrintContents) -> usize {
        self.booklet.pages(&contents.entries)
    }

    /// The bytes of the file.
    pub fn draw(&self, contents: &PrintContents) -> Result<Vec<u8>> {
        let Booklet { title, answers, language, .. } = &self.booklet;
        match contents.entries.first() {
            None => bail!("there is no puzzle to print"),
            Some(first) if self.is_svg => {
                Ok(svg(first, if *answers { Side::Answer } else { Side::Puzzle }, title, *language).into())
            }
            Some(_) => Ok(self.booklet.pdf(&contents.entries, &self.fonts)?),
        }
    }
}

impl PrintContents {
    /// How many puzzles are printed.
    pub fn puzzles(&self) -> usize {
        self.entries.len()
    }

    fn add(&mut self, (place, printable): PlacedEntry) {
        let Some(entry) = printable else {
            self.has_omissions = true;
            return self.warnings.add(format_args!("{place}: left out: pencil marks cannot be printed"));
        };
        let number = self.entries.len() + 1;
        if let (Status::Unique, Some(solution)) = (entry.status, &entry.solution) {
            let first = *self.answers.entry(solution.clone()).or_insert(number);
            // Small grids are so few that answers repeat by chance.
            if first != number && entry.geometry.size() >= 8 {
                self.warnings
                    .add(format_args!("{place}: puzzle {number} has the same answer as puzzle {first}"));
            }
        } else {
            let remark = entry.remark(Language::English);
            self.warnings.add(format_args!("{place}: puzzle {number} is not unique: {remark}"));
        }
        self.entries.push(entry);
    }
}

/// `None` for pencil marks.
fn entry(puzzle: AnyPuzzle, answer: Answer) -> Option<PrintedPuzzle> {
    let AnyPuzzle::Cells(geometry, givens) = puzzle else { return None };
    let (status, solution) = (answer.status(), answer.solution().map(Vec::from));
    // A caption needs only the band, and all from 5.0 up is one band.
    let difficulty = puzzle.rate(Rater::DIFFICULTY_ONLY, status, NEVER).and_then(|rated| rated.difficulty());
    Some(PrintedPuzzle { geometry: geometry.clone(), givens: givens.into(), solution, status, difficulty })
}
