//! Cutting text into [`Token`]s.

use super::markup;
use super::token::{PROSE, Subject, Token};

/// Shows `take` each token of `text`, for grids of `size` digits.
pub(super) fn for_each_token(text: &str, size: usize, mut take: impl FnMut(Token)) {
    let bytes = text.as_bytes();
    let (mut at, mut is_in_html_row) = (0, false);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let (before, after) = (at.checked_sub(1).map_or(b' ', |at| bytes[at]), *rest.get(1).unwrap_or(&b' '));
        let (token, length) = match byte {
            b' ' => (Token::Space, 1),
            b'0'..=b'9' if size <= 9 && after == b' ' => {
                take(Token::Digit(byte - b'0'));
                (Token::Space, 2)
            }
            b'0'..=b'9' if float_length(before, rest, size) > 0 => {
                let digits = rest.iter().take_while(|byte| byte.is_ascii_digit());
                (
                    Token::Digit(digits.fold(0, |value, byte| 10 * value + (byte - b'0'))),
                    float_length(before, rest, size),
                )
            }
            b'a' if matches!(rest, [_, b'n', b'd', b' ', b'0'..=b'9', ..]) && before == b' ' => {
                (Token::And, 4)
            }
            b'n' if after == b'p' && numpy_scalar_length(rest) > 0 => {
                (Token::Space, numpy_scalar_length(rest))
            }
            b'0'..=b'9' if size <= 9 && !after.is_ascii_alphanumeric() => (Token::Digit(byte - b'0'), 1),
            b'a'..=b'z' | b'A'..=b'Z' if size <= 9 && !byte.eq_ignore_ascii_case(&b'x') => word(rest),
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
                let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                let is_among_dots = before == b'.' || is_dot_of_a_row(&rest[length..]);
                alphanumeric(&rest[..length], size, is_among_dots, &mut take);
                at += length;
                continue;
            }
            b'\n' | b'\r' if is_in_html_row => (Token::Space, 1),
            b'\r' if after == b'\n' => (Token::Line, 2),
            b'\n' | b'\r' => (Token::Line, 1),
            b'.' if after.is_ascii_whitespace() && ends_in_a_word(&bytes[..at]) => (Token::Period, 1),
            b'.' | b'?' => (Token::Blank, 1),
            b'_' if before != b'_' && after != b'_' && !is_beside_a_digit(before, after) => (Token::Blank, 1),
            b'-' | b'=' if after == b'>' => (Token::Arrow, 2),
            b'*' | b'-' | b'_' => (Token::Mark, 1),
            b'|' if after == b'|' => (Token::Space, 1),
            b'|' => (Token::Bar, 1),
            b',' | b'\t' => (Token::Comma, 1),
            b'[' if after == b'[' => (Token::Stop, 1),
            b'[' => (Token::OpenBracket, 1),
            b']' => (Token::CloseBracket, 1),
            b';' | b'(' | b'/' | b'#' => (Token::Pause, 1),
            b':' | b'=' => (Token::Stop, 1),
            b'`' if rest.starts_with(b"```") => (PROSE, 3),
            b'\\' => markup::backslash(rest),
            b'<' => markup::html_tag(rest, &mut is_in_html_row),
            b'&' => markup::ampersand(rest),
            ..0x80 => (Token::Space, 1),
            _ => text[at..].chars().next().map_or((Token::Space, 1), |c| (beyond_ascii(c), c.len_utf8())),
        };
        take(token);
        at += length;
    }
}

/// The length of a whole number that is written as a float, as in `6.0` or `[6., 2.]`, or 0.
#[inline(always)]
fn float_length(before: u8, bytes: &[u8], size: usize) -> usize {
    let point = match bytes {
        _ if before == b'.' || before.is_ascii_alphanumeric() => return 0,
        [_, b'.', ..] => 1,
        [_, b'0'..=b'9', b'.', ..] if size > 9 => 2,
        _ => return 0,
    };
    match bytes[point + 1..] {
        [b']' | b',' | b')', ..] => point + 1,
        [b'0'] => point + 2,
        [b'0', next, ..] if next != b'.' && !next.is_ascii_alphanumeric() => point + 2,
        _ => 0,
    }
}

/// The length of the `np.int64(` that NumPy prints before a single number, or 0.
fn numpy_scalar_length(bytes: &[u8]) -> usize {
    let Some(rest) = bytes.strip_prefix(b"np.") else { return 0 };
    let name = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if matches!(rest[name..], [b'(', b'0'..=b'9', ..]) { "np.(".len() + name } else { 0 }
}

/// Whether `bytes` end in a letter or a digit, other than that of an escaped line end.
fn ends_in_a_word(bytes: &[u8]) -> bool {
    bytes.last().is_some_and(u8::is_ascii_alphanumeric) && !bytes.ends_with(b"\\n")
}

fn is_beside_a_digit(before: u8, after: u8) -> bool {
    before.is_ascii_alphanumeric() || after.is_ascii_alphanumeric()
}

/// Whether `bytes` start with a dot that has more cells after it.
fn is_dot_of_a_row(bytes: &[u8]) -> bool {
    matches!(bytes, [b'.', next, ..] if *next == b'.' || next.is_ascii_alphanumeric())
}

fn beyond_ascii(character: char) -> Token {
    let code = u32::from(character);
    match character {
        '│' | '┃' | '║' | '┆' | '┊' | '｜' => Token::Bar,
        '─'..='╿' => Token::Space,
        '·' | '□' | '☐' | '⬜' | '∙' | '．' | '？' => Token::Blank,
        '•' | '–' | '—' => Token::Mark,
        '，' | '、' => Token::Comma,
        '：' => Token::Stop,
        '→' | '⇒' | '⟶' | '➔' => Token::Arrow,
        '✓' | '✔' | '✅' | '（' | '。' => Token::Pause,
        '０'..='９' => Token::Digit((code - u32::from('０')) as u8),
        // Five styles of mathematical digits, such as bold.
        '𝟎'..='𝟿' => Token::Digit(((code - u32::from('𝟎')) % 10) as u8),
        // The scripts of East Asia are looked up without the table, for speed.
        '\u{3041}'..='\u{d7a3}' => PROSE,
        _ if character.is_alphabetic() => PROSE,
        _ => Token::Space,
    }
}

/// A run of letters and digits: cells, a word, or a word with cells stuck to it.
fn alphanumeric(run: &[u8], size: usize, is_among_dots: bool, take: &mut impl FnMut(Token)) {
    if let [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = run
        && size > 9
        && !is_among_dots
    {
        return take(Token::Digit(10 * (tens - b'0') + (ones - b'0')));
    }
    if is_cells(run, size) {
        return run.iter().for_each(|&byte| take(cell(byte, size).unwrap_or(Token::Blank)));
    }
    if is_null(run) {
        return take(Token::Blank);
    }
    let mut subject = Subject::Anything;
    for piece in run.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        match *piece {
            [ones @ b'0'..=b'9'] => take(Token::Word(subject, Some(ones - b'0'))),
            [tens @ b'0'..=b'9', ones] => {
                take(Token::Word(subject, Some(10 * (tens - b'0') + (ones - b'0'))))
            }
            [b'0'..=b'9', ..] => piece.iter().for_each(|byte| take(Token::Digit(byte - b'0'))),
            _ => {
                subject = subject_of(piece);
                take(Token::Word(subject, None));
            }
        }
    }
}

/// The word that starts `bytes`, where letters are never digits, with a number that is stuck to it.
#[inline(always)]
fn word(bytes: &[u8]) -> (Token, usize) {
    let (word, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let is_end = |at: usize| rest.get(at).is_none_or(|byte| !byte.is_ascii_digit());
    match *rest {
        _ if is_null(word) => (Token::Blank, word.len()),
        // A space after a word separates nothing more.
        [b' ', ..] => (Token::Word(subject_of(word), None), word.len() + 1),
        [ones @ b'0'..=b'9', ..] if is_end(1) => {
            (Token::Word(subject_of(word), Some(ones - b'0')), word.len() + 1)
        }
        _ => (Token::Word(subject_of(word), None), word.len()),
    }
}

fn is_null(word: &[u8]) -> bool {
    matches!(word, b"null" | b"None" | b"nan")
}

fn cell(byte: u8, size: usize) -> Option<Token> {
    match byte.to_ascii_uppercase() {
        b'0'..=b'9' => Some(Token::Digit(byte - b'0')),
        b'X' => Some(Token::Blank),
        letter if usize::from(letter - b'A') + 10 <= size => Some(Token::Digit(letter - b'A' + 10)),
        _ => None,
    }
}

/// Whether each character is a cell. In large grids that takes capitals, a digit or a whole row's length, since
/// `final` and `made` are spelt with the digits of a 25×25 grid.
fn is_cells(run: &[u8], size: usize) -> bool {
    let is_dimensions =
        matches!(run, [a, b'x' | b'X', b] | [a, _, b'x' | b'X', b, _] if a == b && *a != b'x');
    let is_prose = || {
        size > 9 && (2..size).contains(&run.len()) && {
            run.iter().all(u8::is_ascii_alphabetic) && run.iter().any(u8::is_ascii_lowercase)
        }
    };
    run.iter().all(|&byte| cell(byte, size).is_some()) && !is_dimensions && !is_prose()
}

#[inline(always)]
fn subject_of(word: &[u8]) -> Subject {
    let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    let starts =
        |name: &str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
    match word[0].to_ascii_lowercase() {
        b'r' if is("r") || is("row") => Subject::Row,
        b'c' if is("c") || starts("col") => Subject::OtherUnit,
        b'b' if starts("box") || starts("block") => Subject::OtherUnit,
        b's' if starts("subgrid") || starts("square") => Subject::OtherUnit,
        _ => Subject::Anything,
    }
}
