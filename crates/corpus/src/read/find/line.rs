//! Reading one line of a text that has no markup.

use std::borrow::Cow;

use super::cell::{Cell, Stretch, flaw_of};
use super::markup::is_word_byte;
use super::programs::packed_marks;
use super::run::{Finds, Word};

/// A line's words, in runs.
pub(super) struct Runs<'a> {
    pub(super) runs: Vec<Vec<Word<'a>>>,
    /// Whether anything but cells and separators is on the line.
    pub(super) has_prose: bool,
    /// Single words that are grids in their own way, or damaged ones.
    spelled: Vec<Stretch>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(line: &'a [u8], size: usize) -> Self {
        let mut all = Self { runs: vec![Vec::new()], has_prose: false, spelled: Vec::new() };
        let (mut at, mut in_sentence) = (0, false);
        while at < line.len() {
            let span = at..at + line[at..].iter().take_while(|byte| is_word_byte(byte)).count().max(1);
            let (text, run) = (&line[span.clone()], all.runs.last_mut().expect("there is one"));
            at = span.end;
            match text {
                b" " => continue,
                b"and" if line[..span.start].ends_with(b", ") => continue,
                b"]" | b"/" | b";" => {
                    if let Some(word) = run.last_mut() {
                        word.ends_group = true;
                    }
                }
                b"[" | b"," | b"&" | b"|" | b"\t" => in_sentence = false,
                b":" | b"=" => {
                    // The key of the next list.
                    if matches!(run[..], [.., Word { ends_group: true, .. }, Word { ends_group: false, .. }])
                    {
                        run.pop();
                    }
                    all.end_run();
                }
                _ => {
                    let text = without_punctuation(text, size, in_sentence);
                    let cell = Cell::of_word(&text, size);
                    let ends_sentence =
                        in_sentence && matches!(*text, [b'1'..=b'9', b'.'] | [b'1', b'-', _, b'.']);
                    let is_cells = || text.iter().all(|&symbol| Cell::of_symbol(symbol, size).is_some());
                    if let Some(cells) = packed_marks(&text).filter(|_| size == 9) {
                        all.spelled.push(Stretch::new(span, cells));
                    } else if !ends_sentence
                        && (cell.is_some() || is_cells() || Cell::of_candidates(&text).is_some())
                    {
                        run.push(Word { span, text, cell, ends_group: false });
                        in_sentence = false;
                    } else {
                        all.spelled.extend(
                            misspelled(&text, size)
                                .map(|cells| Stretch::new(span, cells).with_flaw(flaw_of(&text, size))),
                        );
                        (all.has_prose, in_sentence) = (true, !text.iter().any(u8::is_ascii_digit));
                        all.end_run();
                    }
                }
            }
        }
        all.runs.retain(|run| !run.is_empty());
        all
    }

    fn end_run(&mut self) {
        if self.runs.last().is_some_and(|run| !run.is_empty()) {
            self.runs.push(Vec::new());
        }
    }

    pub(super) fn finds(&mut self, line: &[u8], size: usize) -> Finds {
        let mut finds = Finds { grids: std::mem::take(&mut self.spelled), ..Finds::default() };
        match fields_with_gaps(line, size) {
            Some(cells) if cells.len() == size * size => finds.grids.push(Stretch::new(0..line.len(), cells)),
            Some(mut cells) => {
                finds.label = (cells.len() > size).then(|| cells.remove(0));
                finds.rows.push(Stretch::new(0..line.len(), cells));
            }
            None => self.runs.iter().for_each(|run| finds.add_run(run, size)),
        }
        if finds.rows.is_empty()
            && let Some(cells) = boxes_with_gaps(line, size)
        {
            finds.rows.push(Stretch::new(0..line.len(), cells));
        }
        finds
    }
}

/// A row or a grid without the stars, hyphens or full stop that a writer put in it. Any other word is unchanged.
fn without_punctuation(word: &[u8], size: usize, in_sentence: bool) -> Cow<'_, [u8]> {
    let fits = |text: &[u8]| text.len() == size || text.len() == size * size;
    if word.len() <= size || fits(word) {
        return word.into();
    }
    // A full grid may be in italics, or follow an ellipsis.
    let mut numbers = word.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if let (Some(digits), None) = (numbers.next(), numbers.next())
        && digits.len() == size * size
        && word.len() > digits.len() + 1
        && !digits.contains(&b'0')
    {
        return digits.into();
    }
    let mut bare = word;
    if let [rest @ .., last @ (b'.' | b'?')] = bare
        && (in_sentence || !rest.contains(last))
    {
        bare = rest;
    }
    if let [b'*', b'*', inner @ .., b'*', b'*'] = bare {
        bare = inner;
    }
    let groups: Vec<&[u8]> = bare.split(|&byte| byte == b'-').collect();
    let is_joined = groups.iter().all(|group| group.len() == groups[0].len());
    let bare = if is_joined && !fits(bare) { groups.concat().into() } else { Cow::from(bare) };
    if fits(&bare) { bare } else { word.into() }
}

/// The cells of a word that is a grid but for some characters. A checksum has too many letters for one.
fn misspelled(word: &[u8], size: usize) -> Option<Vec<Cell>> {
    let strays = word.iter().filter(|&&symbol| Cell::of_symbol(symbol, size).is_none()).count();
    let is_long = word.len() * 2 > size * size && strays * 10 <= word.len();
    let is_exact = word.len() == size * size && !has_word(word) && word.iter().any(u8::is_ascii_digit);
    let cell = |&symbol| Cell::of_symbol(symbol, size).unwrap_or(Cell::Blank(symbol));
    (is_long || is_exact).then(|| word.iter().map(cell).collect())
}

/// Whether three different letters stand together, as they do in prose and not among cells.
pub(crate) fn has_word(text: &[u8]) -> bool {
    let is_word = |three: &[u8]| {
        three.iter().all(u8::is_ascii_alphabetic) && three[0] != three[1] && three[1] != three[2]
    };
    text.windows(3).any(|three| is_word(three) && three[0] != three[2])
}

/// The cells of a row or grid in which some fields are empty, with any label that stands between bars.
fn fields_with_gaps(line: &[u8], size: usize) -> Option<Vec<Cell>> {
    let separator = *line.iter().find(|byte| b",;&|\t".contains(byte))?;
    let mut fields: Vec<&[u8]> = line.split(|&byte| byte == separator).map(<[u8]>::trim_ascii).collect();
    if separator == b'|'
        && let [b"", inner @ .., b""] = &fields[..]
        && inner.len() >= size
    {
        fields = inner.to_vec();
        if fields.len() == size + 1 && Cell::of_word(fields[0], size).is_none() {
            fields.remove(0);
        }
    }
    let fits = fields.len() == size
        || fields.len() == size * size
        || (separator == b'|' && fields.len() == size + 1);
    if !fits || !fields.contains(&&b""[..]) {
        return None;
    }
    fields.iter().map(|field| Cell::of_word(field, size)).collect()
}

/// The cells of a row whose blanks are spaces, where bars between the boxes fix their places.
fn boxes_with_gaps(line: &[u8], size: usize) -> Option<Vec<Cell>> {
    let mut boxes: Vec<&[u8]> = line.split(|&byte| byte == b'|').collect();
    let has_frame = boxes.len() > 3 && boxes[0].trim_ascii().is_empty();
    if has_frame {
        boxes = boxes[1..boxes.len() - 1].to_vec();
    }
    if boxes.len() < 2 || !size.is_multiple_of(boxes.len()) {
        return None;
    }
    let (width, mut cells) = (size / boxes.len(), Vec::new());
    for (index, text) in boxes.iter().enumerate() {
        // An editor may have cut the spaces from the end of the line.
        let is_open = !has_frame && index + 1 == boxes.len();
        let step = if boxes[0].len() == width { 1 } else { 2 };
        let margin = if step == 1 || (!has_frame && index == 0 && text.len() == 2 * width) { 0 } else { 1 };
        if !is_open && text.len() != step * width + margin {
            return None;
        }
        let before = cells.len();
        for place in (0..width).map(|cell| margin + step * cell) {
            cells.push(match text.get(place) {
                None | Some(b' ') => Cell::Blank(b' '),
                Some(&symbol) => Cell::of_symbol(symbol, size).filter(|cell| cell.is_filled())?,
            });
        }
        let written = text.iter().filter(|&&byte| byte != b' ').count();
        if written != cells[before..].iter().filter(|cell| cell.is_filled()).count() {
            return None;
        }
    }
    Some(cells)
}
