//! Bytes as lines. A line ends in LF, CRLF or CR.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

/// The most bytes that one record may take.
pub(crate) const RECORD_LIMIT: usize = 1 << 20;

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Why nothing could be read at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The input is over.
    End,
    /// The answer depends on bytes that are not in view yet.
    More,
    /// The record here is over [`RECORD_LIMIT`].
    TooLong,
    /// The JSON here nests deeper than any corpus would.
    TooDeep,
    /// The text here declares rules that the caller does not apply.
    OtherRules(&'static str),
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
    pub(super) start: usize,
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

    /// The same, or `None` at the end of the input or at a line that is too long.
    pub(super) fn line_if_any(self, start: usize) -> Result<Option<Line<'a>>, Stop> {
        match self.line(start) {
            Err(Stop::More) => Err(Stop::More),
            line => Ok(line.ok()),
        }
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
    pub(super) fn line_reaching(self, position: usize) -> Option<Line<'a>> {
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

/// Strips white space of all kinds, and the unseen marks that joining or padding files leaves.
pub(super) fn trim(mut text: &[u8]) -> &[u8] {
    const UNSEEN: [&[u8]; 5] = [BOM, "\u{a0}".as_bytes(), "\u{200b}".as_bytes(), b"\0", b"\x1a"];
    loop {
        text = text.trim_ascii();
        if text.first().is_none_or(u8::is_ascii_graphic) && text.last().is_none_or(u8::is_ascii_graphic) {
            return text;
        }
        match UNSEEN.iter().find_map(|mark| text.strip_prefix(*mark).or_else(|| text.strip_suffix(*mark))) {
            Some(shorter) => text = shorter,
            None => return text,
        }
    }
}

/// Copies UTF-8 as text. A stray byte is read as Windows-1252, which it is in a file whose start is all ASCII.
pub(crate) fn decode(text: &[u8]) -> String {
    // The copy comes first: mapped bytes could change after they were validated.
    String::from_utf8(text.to_vec()).unwrap_or_else(|error| {
        let stray = |bytes| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
        error.as_bytes().utf8_chunks().flat_map(|run| [run.valid().into(), stray(run.invalid())]).collect()
    })
}

/// The position in `whole` of a slice of it.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Whether a trimmed line is a comment, or a fence that Markdown puts around code.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let first_word = line.split(|byte| b",;\t :|".contains(byte)).next().unwrap_or_default();
    let has_hash_blanks = || {
        let cells = || line.iter().filter(|byte| !b" ,|".contains(byte));
        let is_grid = cells().count() == 81 || (cells().count() == 9 && !matches!(line.len(), 10..17));
        is_grid
            && cells().all(|byte| matches!(byte, b'#' | b'1'..=b'9'))
            && line.iter().any(u8::is_ascii_digit)
            && line[1..].contains(&b'#')
    };
    (line.starts_with(b"#") && !is_spreadsheet_error(first_word) && !has_hash_blanks())
        || line.starts_with(b"//")
        || line.starts_with(b"```")
}

/// What stands before the first comma, semicolon or tab.
pub(super) fn first_field(line: &[u8]) -> &[u8] {
    line.split(|byte| b",;\t".contains(byte)).next().unwrap_or_default()
}

/// Whether a field is what a spreadsheet leaves of a formula that failed: `#N/A`, `#NAME?`, `#DIV/0!`, …
pub(super) fn is_spreadsheet_error(field: &[u8]) -> bool {
    match field {
        b"#N/A" => true,
        [b'#', b'A'..=b'Z', name @ .., b'!' | b'?'] => {
            (2..=5).contains(&name.len()) && name.iter().all(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0'))
        }
        _ => false,
    }
}

/// Whether a field is what some program writes in place of a value that it lacks.
pub(super) fn is_missing_value(field: &[u8]) -> bool {
    const WORDS: [&[u8]; 7] = [b"null", b"none", b"nan", b"n/a", b"na", b"undefined", b"error"];
    is_spreadsheet_error(field) || WORDS.iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Whether a text is a whole number short enough to be a count or an id.
pub(super) fn is_count(text: &[u8]) -> bool {
    (1..=8).contains(&text.len()) && text.iter().all(u8::is_ascii_digit)
}
