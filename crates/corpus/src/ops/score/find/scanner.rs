//! Turning tokens into segments, and segments into rows, labels and grids.

use super::damaged::CellLines;
use super::last_grid::LastGrid;
use super::rows::{AdjacentRows, EvenLines, NumberedRows, RowFacts};
use super::segment::{Filler, Segment};
use super::token::{Subject, Token, fills, is_counting};
use super::tokens::for_each_token;
use ninefold_core::geometry::Geometry;

/// The cells of the last grid in `text` as they are written, or else the length of the last near miss.
pub(super) fn last_grid(text: &str, puzzle: &[u8], geometry: &Geometry) -> Result<Vec<u8>, Option<usize>> {
    let mut scanner = Scanner::new(puzzle, geometry);
    for_each_token(
        text,
        geometry.size(),
        #[inline(always)]
        |token| scanner.take(token),
    );
    scanner.finish()
}

/// A number that stands before a row.
#[derive(Clone, Copy)]
struct Label {
    number: u8,
    subject: Subject,
    /// Whether it stands on the current line, and after any row there.
    is_fresh: bool,
}

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    has_prose: bool,
    has_row: bool,
    /// The label of its last row.
    row_label: Option<Label>,
    /// Whether an arrow leads from its last row to the next.
    has_arrow: bool,
}

/// Where the current segment is among the fields of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Filled,
    Unopened,
    EmptyAfterBar,
    EmptyAfterComma,
}

struct Scanner<'a> {
    size: usize,
    segment: Segment,
    /// How many segments have ended.
    segments: usize,
    field: Field,
    /// The length of the segment at its last opening bracket.
    bracket: usize,
    line: Line,
    label: Option<Label>,
    /// What the word just before the segment names.
    subject: Subject,
    /// Whether a word stands just before the segment.
    follows_word: bool,
    starts_block: bool,
    row: Vec<u8>,
    previous_row: Vec<u8>,
    adjacent: AdjacentRows,
    numbered: NumberedRows,
    even: EvenLines,
    lines: CellLines,
    last: LastGrid<'a>,
}

impl<'a> Scanner<'a> {
    fn new(puzzle: &'a [u8], geometry: &'a Geometry) -> Self {
        let size = geometry.size();
        Self {
            size,
            segment: Segment::with_capacity(2 * geometry.cells()),
            segments: 0,
            field: Field::Unopened,
            bracket: 0,
            line: Line::default(),
            label: None,
            subject: Subject::Anything,
            follows_word: false,
            starts_block: true,
            row: Vec::with_capacity(size + 2),
            previous_row: Vec::new(),
            adjacent: AdjacentRows::new(size, geometry.boxes().map_or(1, |(rows, _)| rows)),
            numbered: NumberedRows::new(size),
            even: EvenLines::new(size),
            lines: CellLines::new(size),
            last: LastGrid::new(puzzle, geometry),
        }
    }

    #[inline(always)]
    fn take(&mut self, token: Token) {
        match token {
            Token::Digit(digit) => {
                self.segment.push_digit(digit);
                self.field = Field::Filled;
            }
            Token::Blank => {
                self.segment.push(Filler::Blank);
                self.field = Field::Filled;
            }
            Token::Mark => self.segment.push(Filler::Mark),
            Token::Space => self.end_run(),
            Token::Word(subject, number) => self.take_word(subject, number),
            Token::And if self.segment.whole().len() + 1 == self.size => self.end_run(),
            Token::And => self.take_word(Subject::Anything, None),
            Token::Bar => self.end_field(Field::EmptyAfterBar),
            Token::Comma => self.end_field(Field::EmptyAfterComma),
            _ => self.take_separator(token),
        }
    }

    fn take_separator(&mut self, token: Token) {
        if token == Token::Period {
            self.take_period();
        }
        self.end_run();
        let length = self.segment.whole().len();
        match token {
            Token::OpenBracket if length == 0 => self.end_segment(false),
            Token::OpenBracket => self.bracket = length,
            // Brackets around a few cells only stress them, or group them by box.
            Token::CloseBracket if length - self.bracket > self.size / 2 => self.end_segment(false),
            Token::Pause | Token::Period if length == self.size || length == self.size * self.size => {
                self.end_segment(false)
            }
            // As in `so it is 4. 5 3 4 6 …`.
            Token::Period if self.follows_word && !self.segment.whole().has_blank() => {
                self.end_segment(false)
            }
            Token::Stop => self.end_segment(false),
            Token::Arrow => {
                self.end_segment(false);
                self.line.has_arrow = self.line.has_row;
            }
            Token::Line => self.end_line(),
            _ => {}
        }
    }

    /// A period is a blank where it ends an unspaced row that lacks a cell.
    fn take_period(&mut self) {
        let (run, size) = (self.segment.run(), self.size);
        let is_whole = run.len() == size || run.len() == size * size;
        let is_blank = run.len() + 1 == size || run.has_blank() && !is_whole;
        self.segment.push(if is_blank { Filler::Blank } else { Filler::Mark });
    }

    #[inline(always)]
    fn take_word(&mut self, subject: Subject, number: Option<u8>) {
        self.end_run();
        self.end_segment(true);
        self.even.finish(&mut self.last);
        (self.subject, self.starts_block, self.line.has_prose) = (subject, true, true);
        self.follows_word = true;
        if subject == Subject::OtherUnit {
            self.last.unit_named = self.segments;
        }
        if let Some(number) = number {
            self.take_number(number);
        }
    }

    /// The label of a row is the number after the word "row", or else the first on its line.
    fn take_number(&mut self, number: u8) {
        if self.subject == Subject::Row || !self.label.is_some_and(|label| label.is_fresh) {
            self.label = Some(Label { number, subject: self.subject, is_fresh: true });
        }
    }

    #[inline(always)]
    fn end_field(&mut self, next: Field) {
        self.end_run();
        if !matches!((self.field, next), (Field::Filled, _) | (Field::Unopened, Field::EmptyAfterBar)) {
            self.segment.push(Filler::EmptyField);
            self.segment.start_run();
        }
        self.field = next;
    }

    /// Cells with no space between them may be a whole grid or a whole row, whatever stands beside them.
    #[inline(always)]
    fn end_run(&mut self) {
        if self.segment.run_length() >= self.size {
            self.end_long_run();
        }
        self.segment.start_run();
    }

    fn end_long_run(&mut self) {
        let run = self.segment.run();
        if run.is_decoration(self.size) {
            return;
        }
        if let Some(grid) = run.as_grid(self.size * self.size) {
            self.segment.clear();
            self.take_grid(&grid);
        } else if run.len() == self.size {
            self.end_segment(false);
        }
    }

    fn take_grid(&mut self, grid: &[u8]) {
        self.even.finish(&mut self.last);
        self.adjacent.finish(&mut self.last);
        self.segments += 1;
        self.last.offer(grid, self.segments);
        self.bracket = 0;
    }

    #[inline(always)]
    fn end_segment(&mut self, starts_prose: bool) {
        if !self.segment.is_empty() {
            self.end_filled_segment(starts_prose);
        }
        (self.field, self.bracket, self.follows_word) = (Field::Unopened, 0, false);
    }

    fn end_filled_segment(&mut self, starts_prose: bool) {
        if self.field == Field::EmptyAfterComma {
            self.segment.push(Filler::EmptyField);
        }
        if !self.segment.whole().is_decoration(self.size) {
            self.read(starts_prose);
            self.subject = Subject::Anything;
        }
        self.segment.clear();
    }

    fn read(&mut self, starts_prose: bool) {
        let (stretch, size) = (self.segment.whole(), self.size);
        self.segments += 1;
        if stretch.len() > size + 2
            && let Some(grid) = stretch.as_grid(size * size)
        {
            return self.take_grid(&grid);
        }
        self.even.push(stretch.cells(), (stretch.len(), self.segments), starts_prose, &mut self.last);
        if let Some(number) = stretch.only_digit().filter(|_| stretch.len() < size - 1) {
            return self.take_number(number);
        }
        let row = stretch.as_row(size, |number| self.numbered.accepts(number), &mut self.row);
        match row {
            _ if self.label.is_some_and(|label| label.is_fresh && label.subject == Subject::OtherUnit) => {}
            Some(_) => self.lines.push(self.row.iter().copied(), size, self.segments),
            None => self.lines.push(stretch.cells(), stretch.len(), self.segments),
        }
        match row {
            Some(None) => self.take_row(),
            Some(Some(number)) => self.take_numbered_row(number),
            None => self.line.has_prose = true,
        }
    }

    fn take_row(&mut self) {
        let mut label = self.label.take();
        // As in `5 3 4 6 7 8 9 1 2 (has 1,2,3,4,5,6,7,8,9)`.
        let is_remark = self.starts_block || self.line.has_arrow;
        if self.line.has_row && is_remark && label.is_none() && is_counting(&self.row) {
            return;
        }
        // As in `Row 1: 53..7.... becomes 534678912`, where the word does what an arrow does.
        let is_filled_in =
            self.starts_block && self.line.row_label.is_some() && fills(&self.row, &self.previous_row);
        let mut starts_block = std::mem::take(&mut self.starts_block);
        if (std::mem::take(&mut self.line.has_arrow) || is_filled_in) && label.is_none() {
            label = self.line.row_label;
            starts_block = self.adjacent.pop().is_none_or(|replaced| replaced.starts_block);
        }
        let is_other_unit = label.is_some_and(|label| label.subject == Subject::OtherUnit);
        let number = label.filter(|label| label.subject == Subject::Row).map(|label| label.number);
        let facts = RowFacts {
            end: self.segments,
            starts_block,
            is_labelled: label.is_some(),
            number,
            is_other_unit,
        };
        self.adjacent.push(&self.row, facts);
        self.previous_row.clone_from(&self.row);
        (self.line.has_row, self.line.row_label) = (true, label);
        if let Some(label) = label.filter(|_| !is_other_unit) {
            self.add_numbered_row(label.number);
        }
    }

    fn take_numbered_row(&mut self, number: u8) {
        self.adjacent.finish(&mut self.last);
        self.label = None;
        self.line.has_row = true;
        self.line.row_label = Some(Label { number, subject: self.subject, is_fresh: false });
        if self.subject != Subject::OtherUnit {
            self.add_numbered_row(number);
        }
    }

    fn add_numbered_row(&mut self, number: u8) {
        if let Some(grid) = self.numbered.push(number, &self.row) {
            self.adjacent.finish(&mut self.last);
            self.last.offer_lines(grid, self.segments, true);
        }
    }

    fn end_line(&mut self) {
        self.end_segment(false);
        let line = std::mem::take(&mut self.line);
        self.lines.end_line(line.has_prose);
        if line.has_prose && !line.has_row {
            self.adjacent.finish(&mut self.last);
        }
        self.starts_block |= !line.has_row;
        self.subject = Subject::Anything;
        self.label = self.label.filter(|_| !line.has_row).map(|label| Label { is_fresh: false, ..label });
    }

    fn finish(mut self) -> Result<Vec<u8>, Option<usize>> {
        self.end_run();
        self.end_line();
        self.even.finish(&mut self.last);
        self.adjacent.finish(&mut self.last);
        self.last.miss(self.numbered.len());
        self.last.finish(&self.lines)
    }
}
