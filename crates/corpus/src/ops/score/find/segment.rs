//! A stretch of cells on one line, with no word among them, and the ways to read it.

use super::token::BLANK;

/// What stands in a segment beside digits, from the surest blank to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filler {
    Blank = 1,
    Mark,
    /// A field of a table with nothing in it.
    EmptyField,
}

/// How many digits a stretch has, then how many of each [`Filler`].
type Census = [usize; 4];

/// What counts as a cell, by the indexes of a [`Census`]. The first reading that gives the right length holds.
const READINGS: [[bool; 4]; 4] = [
    [true, true, false, false],
    [true, true, true, false],
    [true, true, false, true],
    [true, false, false, false],
];

#[derive(Default)]
pub(super) struct Segment {
    /// Digits as they are, and each filler as `FIRST_FILLER` plus its number.
    items: Vec<u8>,
    census: Census,
    /// Where the last items that have no space between them start.
    run_start: usize,
}

const FIRST_FILLER: u8 = 100;

/// Some items of a segment.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    items: &'a [u8],
    census: Census,
}

impl Segment {
    pub(super) fn with_capacity(items: usize) -> Self {
        Self { items: Vec::with_capacity(items), ..Self::default() }
    }
    #[inline]
    pub(super) fn push_digit(&mut self, digit: u8) {
        self.items.push(digit);
        self.census[0] += 1;
    }

    #[inline]
    pub(super) fn push(&mut self, filler: Filler) {
        self.items.push(FIRST_FILLER + filler as u8);
        self.census[filler as usize] += 1;
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.items.clear();
        (self.census, self.run_start) = Default::default();
    }

    #[inline]
    pub(super) fn whole(&self) -> Stretch<'_> {
        Stretch { items: &self.items, census: self.census }
    }

    /// The items since the last space.
    #[inline]
    pub(super) fn run(&self) -> Stretch<'_> {
        let items = &self.items[self.run_start..];
        let count =
            |filler: Filler| items.iter().filter(|&&item| item == FIRST_FILLER + filler as u8).count();
        let (blanks, marks) = (count(Filler::Blank), count(Filler::Mark));
        Stretch { items, census: [items.len() - blanks - marks, blanks, marks, 0] }
    }

    #[inline]
    pub(super) fn run_length(&self) -> usize {
        self.items.len() - self.run_start
    }

    #[inline]
    pub(super) fn start_run(&mut self) {
        self.run_start = self.items.len();
    }
}

impl<'a> Stretch<'a> {
    /// How many digits and sure blanks it has.
    #[inline]
    pub(super) fn len(self) -> usize {
        self.census[0] + self.census[Filler::Blank as usize]
    }

    /// Its digits and sure blanks.
    pub(super) fn cells(self) -> impl Iterator<Item = u8> + Clone + 'a {
        self.read(READINGS[0])
    }

    /// Whether it is only a table's border, or punctuation.
    pub(super) fn is_decoration(self, size: usize) -> bool {
        let has_marks = self.census[Filler::Mark as usize] > 0;
        self.census[0] == 0 && (self.len() == 0 || has_marks && self.len() != size)
    }

    pub(super) fn has_blank(self) -> bool {
        self.census[Filler::Blank as usize] > 0
    }

    /// Its digit, if it has exactly one.
    pub(super) fn only_digit(self) -> Option<u8> {
        self.items.iter().copied().find(|&item| item < FIRST_FILLER).filter(|_| self.census[0] == 1)
    }

    /// Its cells under each reading that gives from `least` to `most` of them, with their number.
    fn readings(
        self,
        least: usize,
        most: usize,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = u8> + Clone + 'a)> {
        READINGS.into_iter().filter_map(move |reading| {
            let count =
                self.census.iter().zip(reading).map(|(count, is_cell)| count * usize::from(is_cell)).sum();
            (least..=most).contains(&count).then(|| (count, self.read(reading)))
        })
    }

    /// If it is a row, puts its cells in `row` and tells the number that it starts with, if any. It may repeat
    /// that number at its end.
    pub(super) fn as_row(
        self,
        size: usize,
        is_label: impl Fn(u8) -> bool,
        row: &mut Vec<u8>,
    ) -> Option<Option<u8>> {
        if self.items.len() < size {
            return None;
        }
        self.readings(size, size + 2).find_map(|(count, cells)| {
            row.clear();
            cells.for_each(|cell| row.push(cell));
            if count == size {
                return Some(None);
            }
            (is_label(row[0]) && row.get(size + 1).is_none_or(|&end| end == row[0])).then(|| {
                row.truncate(size + 1);
                Some(row.remove(0))
            })
        })
    }

    /// Its cells, if it is a whole grid of `cells`, with or without a period after a final blank.
    pub(super) fn as_grid(self, cells: usize) -> Option<Vec<u8>> {
        if let Some((_, exact)) = self.readings(cells, cells).next() {
            return Some(exact.collect());
        }
        let ends_in_blank = self.items.last() == Some(&(FIRST_FILLER + Filler::Blank as u8));
        (ends_in_blank && self.len() == cells + 1).then(|| self.cells().take(cells).collect())
    }

    fn read(self, reading: [bool; 4]) -> impl Iterator<Item = u8> + Clone + 'a {
        self.items.iter().filter_map(move |&item| match item.checked_sub(FIRST_FILLER) {
            None => Some(item),
            Some(filler) => reading[usize::from(filler)].then_some(BLANK),
        })
    }
}
