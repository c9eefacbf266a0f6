//! Delimited text as rows and fields.
//!
//! Quoting follows RFC 4180, but a quote that is never properly closed is an ordinary character. So a
//! stray quote spoils at most its own line, and a row boundary can be proved from the bytes after it.

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use crate::read::layout::text::{Line, RECORD_LIMIT, Stop, View};

/// The byte that separates a table's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delimiter(pub(crate) u8);

/// What follows inside a quoted field.
enum Closing {
    /// Its closing quote, at this position.
    At(usize),
    /// A quote that cannot close it, or the end of the input.
    Never,
    /// Neither is in view.
    Unseen,
}

impl Delimiter {
    pub(crate) const COMMA: Self = Self(b',');
    /// The rarest first, since a field is likelier to hold the others.
    pub(super) const ALL: [Self; 4] = [Self(b'\t'), Self(b';'), Self::COMMA, Self(b'|')];

    fn closing(self, view: View, mut at: usize) -> Closing {
        let unseen = if view.complete { Closing::Never } else { Closing::Unseen };
        while let Some(offset) = memchr(b'"', &view.bytes[at..]) {
            let quote = at + offset;
            let after = &view.bytes[quote + 1..];
            match after.iter().find(|&&byte| byte != b' ') {
                _ if after.starts_with(b"\"") => at = quote + 2,
                None if !view.complete => return Closing::Unseen,
                Some(&byte) if byte != self.0 && byte != b'\n' && byte != b'\r' => return Closing::Never,
                _ => return Closing::At(quote),
            }
        }
        unseen
    }

    /// The row that starts at `start`. Quoted fields may carry it over several lines.
    pub fn row(self, view: View, start: usize) -> Result<Line, Stop> {
        let near = view.up_to(start + RECORD_LIMIT + 1);
        let is_at_limit = near.bytes.len() > start + RECORD_LIMIT;
        let near = View { complete: near.complete && !is_at_limit, ..near };
        let mut at = start;
        while let Some(offset) = memchr3(b'\n', b'\r', b'"', &near.bytes[at..]) {
            at += offset;
            if near.bytes[at] != b'"' {
                return view.line_between(start, at);
            }
            let before = near.bytes[start..at].iter().rfind(|&&byte| byte != b' ');
            at += 1;
            if before.is_none_or(|&byte| byte == self.0) {
                match self.closing(near, at) {
                    Closing::At(quote) => at = quote + 1,
                    Closing::Unseen if !is_at_limit => return Err(Stop::More),
                    Closing::Never | Closing::Unseen => {}
                }
            }
        }
        match near.bytes.len() {
            _ if is_at_limit => view.line(start),
            end if end == start || !near.complete => Err(near.exhausted()),
            end => view.line_between(start, end),
        }
    }

    /// Whether the line that starts at `start` is sure not to be inside a quoted field.
    pub(crate) fn starts_row(self, view: View, start: usize) -> bool {
        let near = view.up_to(start + RECORD_LIMIT + 1);
        match self.closing(near, start) {
            Closing::At(_) => false,
            Closing::Never => true,
            Closing::Unseen => near.bytes.len() > start + RECORD_LIMIT,
        }
    }

    /// The fields of a row, without their outer quotes.
    pub(super) fn fields(self, row: &[u8]) -> impl Iterator<Item = CsvField<'_>> + Clone {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let text = rest?;
            let open = text.iter().take_while(|&&byte| byte == b' ').count();
            let quoted =
                match (text.get(open) == Some(&b'"')).then(|| self.closing(View::whole(text), open + 1)) {
                    Some(Closing::At(close)) => Some(open + 1..close),
                    _ => None,
                };
            let from = quoted.as_ref().map_or(0, |inner| inner.end);
            let end = memchr(self.0, &text[from..]).map_or(text.len(), |offset| from + offset);
            rest = text.get(end + 1..);
            Some(CsvField { is_quoted: quoted.is_some(), text: &text[quoted.unwrap_or(0..end)] })
        })
    }
}

/// One field of a row.
#[derive(Clone, Copy)]
pub(super) struct CsvField<'a> {
    /// With any inner quotes still doubled.
    pub(super) text: &'a [u8],
    is_quoted: bool,
}

impl<'a> CsvField<'a> {
    pub(super) fn unescaped(self) -> Cow<'a, [u8]> {
        if !self.is_quoted || memchr(b'"', self.text).is_none() {
            return Cow::Borrowed(self.text);
        }
        let mut is_second = true;
        let is_kept = |byte: &u8| {
            is_second ^= *byte == b'"';
            *byte != b'"' || is_second
        };
        self.text.iter().copied().filter(is_kept).collect()
    }
}
