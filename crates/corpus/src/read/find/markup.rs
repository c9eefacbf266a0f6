//! Takes HTML, LaTeX, colours and box drawing out of a text, so that a few ASCII characters say the rest.
//!
//! | Left in the text | Stands for |
//! |---|---|
//! | Letters, digits and `. _ * - ?` | Themselves: words |
//! | `, ; & \|` and tab | The end of a cell or field |
//! | `[ ] /` | Where lists and rows start and end |
//! | `:` | The end of a label |
//! | `=` | An equals sign, an arrow or a rule |
//! | `#` | Any other text |
//! | A line feed; a space | The end of a line; all other punctuation |

use std::ops::Range;

/// Tags that only format. Any other is text, since its attributes may hold a puzzle.
const TAGS: &str = "b i u em strong span font code pre table thead tbody tr td th br p div li row";

/// LaTeX commands whose arguments in braces are not shown, and how many those are.
const COMMANDS: [(&str, usize); 6] =
    [("begin", 2), ("end", 1), ("cline", 1), ("textcolor", 1), ("color", 1), ("cellcolor", 1)];

/// How far a tag or an argument is followed.
const LONGEST_MARKUP: usize = 200;

/// A text with no markup.
pub(super) struct Plain<'a> {
    original: &'a [u8],
    pub(super) text: Vec<u8>,
    /// For each byte and for the end, its position in the original.
    origins: Vec<usize>,
}

impl<'a> Plain<'a> {
    /// Where some of the text is in the original.
    pub(super) fn origin(&self, span: Range<usize>) -> Range<usize> {
        self.origins[span.start]..self.origins[span.end]
    }

    pub(super) fn original(&self, span: Range<usize>) -> &'a [u8] {
        &self.original[self.origin(span)]
    }

    pub(super) fn new(original: &'a [u8]) -> Self {
        let (mut text, mut origins) =
            (Vec::with_capacity(original.len()), Vec::with_capacity(original.len() + 1));
        let (mut at, mut in_list, mut in_table_row, mut last) = (0, false, false, b' ');
        while let rest @ [first, ..] = &original[at..] {
            let awaits_item = in_list && b",[".contains(&last);
            let (mark, length) = match rest {
                [b'n', b'p', b'.', name @ ..] => (b' ', 3 + count(name, u8::is_ascii_alphanumeric)),
                [b'-' | b'=', b'>', ..] => (b'=', 2),
                _ if is_word_byte(first) => (*first, 1),
                [b'+', ..] if matches!(text[..], [.., b'0'..=b'9', b'e' | b'E']) => (0, 1),
                [b'+', ..] if text.last() == Some(&b'-') => (b'=', 1),
                [b'\r' | b'\n', ..] => {
                    // A list or a row of HTML may have a line for each cell.
                    let goes_on = in_table_row || awaits_item;
                    (if goes_on { b' ' } else { b'\n' }, 1 + usize::from(rest.starts_with(b"\r\n")))
                }
                [b'"', b'"', ..] | [b'\'', b'\'', ..] if awaits_item => (b'.', 2),
                [b'"', b' ', b'"', ..] | [b'\'', b' ', b'\'', ..] if awaits_item => (b'.', 3),
                _ if rest.starts_with(b"[/INST]") => (b'\n', 7),
                [b'[' | b']', ..] => {
                    in_list = *first == b'[';
                    (*first, 1)
                }
                [b':', ..] if original[..at].ends_with(b" ") => (b'|', 1),
                [b'!', ..] => (b'|', 1),
                [b':' | b'=' | b',' | b';' | b'&' | b'|' | b'\t' | b'/' | b'#', ..] => (*first, 1),
                [b'<', inside @ ..] => tag(inside, &mut in_table_row).unwrap_or((b' ', 1)),
                [b'\\', command @ ..] => latex(command),
                [0x1b, b'[', code @ ..] => {
                    (0, rest.len().min(3 + count(code, |byte| !byte.is_ascii_alphabetic()).min(20)))
                }
                [b' '..=b'~', ..] => (b' ', 1),
                _ => beyond_ascii(rest),
            };
            if mark != 0 {
                text.push(mark);
                origins.push(at);
            }
            if mark > b' ' {
                last = mark;
            }
            at += length;
        }
        origins.push(at);
        Self { original, text, origins }
    }
}

pub(super) fn is_word_byte(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'*' | b'-' | b'?')
}

/// How many bytes at the start pass the test, up to a bound.
fn count(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take(LONGEST_MARKUP).take_while(|byte| test(byte)).count()
}

/// Reads what follows a `<`. Like the functions below, it returns a mark, or 0 for none, and a length.
fn tag(inside: &[u8], in_table_row: &mut bool) -> Option<(u8, usize)> {
    let length = count(inside, |byte| !b"<>\n".contains(byte));
    inside.get(length).filter(|&&end| end == b'>')?;
    // An attribute may hold a grid.
    if inside[..length].split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() >= 16) {
        return None;
    }
    let (is_closing, name) = inside.strip_prefix(b"/").map_or((false, inside), |name| (true, name));
    let name = &name[..count(name, u8::is_ascii_alphabetic)];
    let name = TAGS.split(' ').find(|known| known.as_bytes().eq_ignore_ascii_case(name))?;
    if name == "tr" {
        *in_table_row = !is_closing;
    }
    let mark = match (name, is_closing) {
        ("tr", false) | ("td" | "th", true) => b'|',
        ("br", _) | ("tr" | "p" | "div" | "li" | "row", true) => b'\n',
        _ => b' ',
    };
    Some((mark, length + 2))
}

/// Reads what follows a backslash.
fn latex(command: &[u8]) -> (u8, usize) {
    let name = &command[..count(command, u8::is_ascii_alphabetic)];
    match command {
        [b'\\', b'[', space @ ..] if space.get(count(space, u8::is_ascii_digit)) == Some(&b'p') => {
            (b'\n', 3 + space.len().min(count(space, u8::is_ascii_alphanumeric) + 1))
        }
        // The second is a line end that was never decoded.
        [b'\\' | b'n', ..] => (b'\n', 2),
        [b'_', ..] => (b'_', 2),
        _ if name == b"cdot" || name == b"square" => (b'.', 1 + name.len()),
        [b';' | b',' | b'!' | b':' | b'[' | b']', ..] => (b' ', 2),
        _ => {
            let arguments = COMMANDS.iter().find(|(known, _)| known.as_bytes() == name).map_or(0, |it| it.1);
            // Of the environments, only these have a second argument.
            let has_columns =
                [&b"begin{array}"[..], b"begin{tabular}"].iter().any(|it| command.starts_with(it));
            let mut length = name.len();
            for _ in 0..arguments.min(1 + usize::from(has_columns)) {
                length += braces(&command[length..]);
            }
            (b' ', 1 + length)
        }
    }
}

/// The length of the group in braces that starts a text, or 0.
fn braces(text: &[u8]) -> usize {
    let mut depth = 0;
    for (at, &byte) in text.iter().enumerate().take(LONGEST_MARKUP) {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if depth <= 0 {
            return if at == 0 { 0 } else { at + 1 };
        }
    }
    0
}

fn beyond_ascii(rest: &[u8]) -> (u8, usize) {
    let character = rest[..rest.len().min(4)].utf8_chunks().next().and_then(|run| run.valid().chars().next());
    let Some(character) = character else { return (b'#', 1) };
    let mark = match character {
        '·' | '•' | '∙' | '□' => b'.',
        '−' | '–' | '—' | '‐' | '‑' | '－' => b'-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜' => b'|',
        '０'..='９' => b'0' + (u32::from(character) - u32::from('０')) as u8,
        '，' => b',',
        '：' => b':',
        '→' | '⇒' | '\u{2500}'..='\u{257f}' => b'=',
        '\u{feff}' | '\u{200b}' | '\x1a' => 0,
        _ if character.is_alphanumeric() || character.is_control() => b'#',
        _ => b' ',
    };
    (mark, character.len_utf8())
}
