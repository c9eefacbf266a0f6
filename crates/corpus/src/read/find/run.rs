//! Reading a run: words of cells with only separators between them.

use std::borrow::Cow;
use std::ops::Range;

use super::cell::{Cell, Stretch, wrong_count};

pub(super) struct Word<'a> {
    pub(super) span: Range<usize>,
    pub(super) text: Cow<'a, [u8]>,
    /// The word as one cell.
    pub(super) cell: Option<Cell>,
    /// Whether a list or a row closes after it.
    pub(super) ends_group: bool,
}

/// The rows, grids and damaged grids of one line.
#[derive(Default)]
pub(super) struct Finds {
    pub(super) rows: Vec<Stretch>,
    pub(super) grids: Vec<Stretch>,
    /// The word that was taken for a label or a bullet, since the row has one too many.
    pub(super) label: Option<Cell>,
}

/// A cell for each word, or else for each character if the words are equally wide.
pub(super) fn readings(words: &[Word], size: usize) -> [Option<Vec<Cell>>; 2] {
    let by_word = words.iter().map(|word| word.cell).collect();
    let is_even = words.iter().all(|word| word.text.len() == words[0].text.len());
    let symbols = words.iter().flat_map(|word| word.text.iter());
    [by_word, is_even.then(|| symbols.map(|&symbol| Cell::of_symbol(symbol, size)).collect()).flatten()]
}

impl Finds {
    pub(super) fn add_run(&mut self, words: &[Word], size: usize) {
        if words.is_empty() || self.add_whole(words, size) {
            return;
        }
        if size == 9
            && words.len() == 9
            && let Some(cells) = words.iter().map(|word| Cell::of_candidates(&word.text)).collect()
        {
            return self.rows.push(Stretch::new(span_of(words), cells));
        }
        // An id or a rating may stand beside the cells.
        let width = |word: &Word| if word.cell.is_some() { 1 } else { word.text.len() };
        let found = self.rows.len() + self.grids.len();
        for group in
            words.chunk_by(|a, b| width(a) == width(b) || (a.text.len() == b.text.len() && a.text.len() > 2))
        {
            if !self.add_whole(group, size) && width(&group[0]) * 2 > size * size {
                group.chunks(1).for_each(|word| self.add_damaged(word, size));
            }
        }
        if self.rows.len() + self.grids.len() == found {
            self.add_damaged(words, size);
        }
    }

    /// Adds the words if they make rows or grids, with no cell to spare.
    fn add_whole(&mut self, words: &[Word], size: usize) -> bool {
        for mut cells in readings(words, size).into_iter().flatten() {
            let mut words = words;
            let is_by_word = cells.len() == words.len();
            if is_by_word && cells.len() == size + 2 && cells[0] == cells[size + 1] {
                cells.pop();
            }
            if is_by_word && cells.len() == size + 1 {
                (self.label, words) = (Some(cells.remove(0)), &words[1..]);
            }
            let (width, is_row) = if cells.len() <= 2 * size { (size, true) } else { (size * size, false) };
            let words_each = words.len() * width / cells.len();
            let is_plain_list =
                cells.len() > 2 * width && words_each > 1 && !words[words_each - 1].ends_group;
            if !cells.len().is_multiple_of(width) || words_each == 0 || is_plain_list {
                continue;
            }
            for (cells, words) in cells.chunks(width).zip(words.chunks(words_each)) {
                let stretch = Stretch::new(span_of(words), cells.to_vec());
                match uneven_group(words, width) {
                    _ if is_row => self.rows.push(stretch),
                    Some(length) => self
                        .grids
                        .push(stretch.with_flaw(format!("a row has {length} cells, expected {size}"))),
                    None => self.grids.push(stretch),
                }
            }
            return true;
        }
        false
    }

    /// Adds the words as a damaged grid, if they have more cells than two rows.
    fn add_damaged(&mut self, words: &[Word], size: usize) {
        let mut cells = Vec::new();
        for word in words {
            match word.cell {
                Some(cell) => cells.push(cell),
                None => cells.extend(word.text.iter().filter_map(|&symbol| Cell::of_symbol(symbol, size))),
            }
        }
        // Numbers of all lengths, as in a list of times, are no cells.
        let is_regular =
            |width| words.iter().filter(|word| word.text.len() == width).count() * 2 >= words.len();
        let is_long = |word: &Word| word.text.len() > size;
        if cells.len() > 2 * size
            && (cells.len() < 2 * words.len() || is_regular(size) || words.iter().any(is_long))
        {
            let flaw = wrong_count(cells.len(), size);
            self.grids.push(Stretch::new(span_of(words), cells).with_flaw(flaw));
        }
    }
}

pub(super) fn span_of(words: &[Word]) -> Range<usize> {
    words[0].span.start..words[words.len() - 1].span.end
}

/// The number of cells in a list or row that is shorter than another, among words that hold `cells`.
fn uneven_group(words: &[Word], cells: usize) -> Option<usize> {
    let lengths = || words.split_inclusive(|word| word.ends_group).map(<[Word]>::len);
    let shortest = lengths().min().filter(|&least| Some(least) != lengths().max())?;
    Some(shortest * cells / words.len())
}
