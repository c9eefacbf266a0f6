//! LaTeX, HTML and string escapes. Each function takes the bytes from the character that starts its syntax,
//! and returns a token and how many bytes it stands for.

use super::token::{PROSE, Token};

/// How far to look for the end of an argument or a tag. The limit keeps the time linear.
const LONGEST: usize = 256;

/// How deeply the braces of an argument may nest, as in `{|*{3}{>{$}c}|}`.
const DEEPEST: i32 = 4;

/// A LaTeX command or line break, or an escape such as `\n` that was never decoded.
pub(super) fn backslash(bytes: &[u8]) -> (Token, usize) {
    let slashes = bytes.iter().take_while(|&&byte| byte == b'\\').count();
    let name = letters(&bytes[slashes..]);
    if slashes > 1 {
        // A command that follows keeps the last backslash, as text that is escaped twice has `\\hline`.
        return match name.first() {
            Some(b'a'..=b'z') if slashes == 2 => (Token::Space, 1),
            Some(b'a'..=b'z') => (Token::Line, slashes - 1),
            _ => (Token::Line, slashes + spacing(&bytes[slashes..])),
        };
    }
    let length = 1 + name.len();
    let with_arguments = |count| (0..count).fold(length, |end, _| end + argument(&bytes[end..]));
    match name {
        b"" => match bytes.get(1) {
            Some(b'_') => (Token::Blank, 2),
            Some(b',' | b';' | b':' | b'!' | b'[' | b']' | b'(' | b')') => (Token::Space, 2),
            _ => (Token::Space, 1),
        },
        b"begin" if bytes[length..].starts_with(b"{array}") || bytes[length..].starts_with(b"{tabular}") => {
            (PROSE, with_arguments(2))
        }
        b"begin" | b"end" => (PROSE, with_arguments(1)),
        b"boxed" | b"fbox" => (Token::Pause, length),
        b"multicolumn" | b"rule" => (Token::Space, with_arguments(2)),
        b"color" | b"textcolor" | b"cellcolor" | b"colorbox" | b"cline" | b"hspace" | b"vspace"
        | b"phantom" | b"noalign" => (Token::Space, with_arguments(1)),
        b"cdot" | b"square" | b"Box" | b"bullet" => (Token::Blank, length),
        b"to" | b"rightarrow" | b"Rightarrow" => (Token::Arrow, length),
        b"newline" | b"cr" => (Token::Line, length),
        [b'n', ..] => (Token::Line, 2),
        [b't' | b'r', b'A'..=b'Z', ..] => (Token::Space, 2),
        _ => (Token::Space, length),
    }
}

fn letters(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().take(LONGEST).take_while(|byte| byte.is_ascii_alphabetic()).count()]
}

/// The length of the `[2pt]` that may follow a line break.
fn spacing(bytes: &[u8]) -> usize {
    match bytes.iter().take(10).position(|&byte| byte == b']') {
        Some(end) if bytes[0] == b'[' && bytes[end - 1].is_ascii_lowercase() => end + 1,
        _ => 0,
    }
}

/// The length of the group in braces that starts `bytes`, or 0.
fn argument(bytes: &[u8]) -> usize {
    let mut depth = 0;
    for (at, &byte) in bytes.iter().take(LONGEST).enumerate() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        match depth {
            ..=0 if at > 0 => return at + 1,
            1..=DEEPEST => {}
            _ => break,
        }
    }
    0
}

/// An HTML tag. Between `<tr>` and `</tr>`, `is_in_row` is set, since line ends there mean nothing.
pub(super) fn html_tag(bytes: &[u8], is_in_row: &mut bool) -> (Token, usize) {
    let is_closing = bytes.get(1) == Some(&b'/');
    let name = letters(&bytes[1 + usize::from(is_closing)..]);
    let end = bytes.iter().take(LONGEST).skip(1).position(|byte| matches!(byte, b'<' | b'>' | b'\n'));
    let is_one_of = |names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
    let Some(end) = end.filter(|&end| bytes[end + 1] == b'>') else { return (Token::Space, 1) };
    let token = if is_one_of(&["td", "th", "cell"]) {
        if is_closing { Token::Space } else { Token::Comma }
    } else if is_one_of(&["b", "i", "u", "em", "strong", "span", "font", "mark"]) {
        Token::Space
    } else if is_one_of(&["tr", "row"]) {
        *is_in_row = !is_closing;
        Token::Line
    } else if is_one_of(&["br", "p", "div", "li", "thead", "tbody"]) {
        Token::Line
    } else {
        // Any other name is read as a word, and so is a grid in angle brackets.
        return (Token::Space, 1);
    };
    (token, end + 2)
}

/// An HTML entity such as `&nbsp;`, or else LaTeX's separator of cells.
pub(super) fn ampersand(bytes: &[u8]) -> (Token, usize) {
    let name = letters(&bytes[1..]).len();
    if name > 1 && bytes.get(1 + name) == Some(&b';') { (Token::Space, name + 2) } else { (Token::Comma, 1) }
}
