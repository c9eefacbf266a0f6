//! Bytes as lines. A line ends in LF, CRLF or CR.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use crate::read::find::is_spreadsheet_error;

/// The most bytes that one record may take.
pub(crate) const RECORD_LIMIT: usize = 1 << 20;

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Why nothing could be read at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The input is over.
    End,
    /// The answer depends on bytes that are not in view yet.
    More,
    /// The record here is over [`RECORD_LIMIT`].
    TooLong,
}

/// The bytes that have arrived, from some record boundary on.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub bytes: &'a [u8],
    /// Whether the input ends where `bytes` does.
    pub(crate) complete: bool,
}

/// A line of a [`View`], or a row that spans several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) start: usize,
    /// Without the line end.
    pub(super) text: &'a [u8],
    /// Where the next line starts.
    pub(super) next: usize,
}

impl<'a> View<'a> {
    pub(super) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, complete: true }
    }

    /// The view cut off at `end`, as if nothing after it had arrived.
    pub(super) fn up_to(self, end: usize) -> Self {
        if end < self.bytes.len() { Self { bytes: &self.bytes[..end], complete: false } } else { self }
    }

    /// What running out of bytes means.
    pub(super) fn exhausted(self) -> Stop {
        if self.complete { Stop::End } else { Stop::More }
    }

    /// The line that starts at `start`.
    #[inline]
    pub(super) fn line(self, start: usize) -> Result<Line<'a>, Stop> {
        let rest = &self.bytes[start..];
        match memchr2(b'\n', b'\r', &rest[..rest.len().min(RECORD_LIMIT + 1)]) {
            Some(length) => self.line_between(start, start + length),
            None if rest.len() > RECORD_LIMIT => Err(Stop::TooLong),
            None if rest.is_empty() || !self.complete => Err(self.exhausted()),
            None => self.line_between(start, self.bytes.len()),
        }
    }

    /// The whole lines from `start` on.
    pub(super) fn lines(self, start: usize) -> impl Iterator<Item = Line<'a>> {
        std::iter::successors(self.line(start).ok(), move |line| self.line(line.next).ok())
    }

    /// The line from `start` to a line end, or the end of the input, at `end`.
    #[inline]
    pub(super) fn line_between(self, start: usize, end: usize) -> Result<Line<'a>, Stop> {
        let next = match self.bytes[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\r'] | [] if !self.complete => return Err(Stop::More),
            [] => end,
            _ => end + 1,
        };
        Ok(Line { start, text: &self.bytes[start..end], next })
    }

    /// The line that holds the byte before `position`, or the last whole line if that one is not.
    pub(crate) fn line_reaching(self, position: usize) -> Option<Line<'a>> {
        let mut last = position.min(self.bytes.len()).checked_sub(1)?;
        if self.bytes[last] == b'\n' && self.bytes[..last].ends_with(b"\r") {
            last -= 1;
        }
        let start = memrchr2(b'\n', b'\r', &self.bytes[..last]).map_or(0, |end| end + 1);
        match self.line(start) {
            Err(Stop::More) => self.line_reaching(start),
            line => line.ok(),
        }
    }
}

/// How many line ends there are. `bytes` must not stop between a CR and its LF.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let feeds = memchr_iter(b'\n', bytes).count() as u64;
    if memchr(b'\r', bytes).is_none() {
        return feeds;
    }
    // Sums of bytes, in runs too short to overflow, compile to vectors.
    let lone_returns = bytes.chunks(224).zip(bytes[1..].chunks(224)).map(|(these, following)| {
        let pairs = these.iter().zip(following);
        u64::from(pairs.map(|(&this, &next)| u8::from((this == b'\r') & (next != b'\n'))).sum::<u8>())
    });
    feeds + lone_returns.sum::<u64>() + u64::from(bytes.ends_with(b"\r"))
}

/// Strips white space, and the marks that joining files or saving them for DOS leaves.
pub(super) fn trim(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix(BOM).unwrap_or(text).trim_ascii();
    text.strip_suffix(b"\x1a").unwrap_or(text)
}

/// The position in `whole` of a slice of it.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Whether a trimmed line is a comment, or a fence that Markdown puts around code. A record's number such as `#12`
/// starts none, nor does a spreadsheet's error, nor a grid that has `#` for a blank.
pub(super) fn is_comment(line: &[u8]) -> bool {
    if !line.starts_with(b"#") {
        return line.starts_with(b"//") || line.starts_with(b"```");
    }
    let first_word = line.split(|byte| b",;\t ".contains(byte)).next().unwrap_or_default();
    let has_hash_blanks = memchr_iter(b'#', line).count() >= 3
        && line.iter().any(u8::is_ascii_digit)
        && !line.iter().any(u8::is_ascii_alphabetic);
    !line.get(1).is_some_and(u8::is_ascii_digit) && !is_spreadsheet_error(first_word) && !has_hash_blanks
}

/// Whether a line is more than a comment, a rule or space.
pub(super) fn has_content(line: &Line) -> bool {
    !is_empty_or_rule(trim(line.text)) && !is_comment(trim(line.text))
}

/// Whether a trimmed line has nothing but separators, brackets and rules.
pub(super) fn is_empty_or_rule(line: &[u8]) -> bool {
    let is_drawn = |c: char| {
        c.is_whitespace() || ",;|\"-=+*~:[](){}".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
    };
    line.utf8_chunks().all(|run| run.invalid().is_empty() && run.valid().chars().all(is_drawn))
}
