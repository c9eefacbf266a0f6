//! The `<answer>` tag.

const NAME: &[u8] = b"answer";

const PLACEHOLDER_WORDS: &str = "and your my the final answer solution solved grid board digits goes here";

/// Fewer digits than this are not even half of the smallest grid.
const FEW_DIGITS: usize = 8;

/// What the last tags of a text hold.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Tagged<'a> {
    /// The inside of the last pair. If the prompt held the opening tag, all that precedes the closing one.
    pub(super) closed: Option<&'a str>,
    /// All that follows an opening tag that comes after that pair, or else the pair, if it only shows the format.
    pub(super) after_mention: Option<&'a str>,
    /// Whether that is after an opening tag.
    pub(super) is_unclosed: bool,
}

pub(super) fn last_tag(text: &str) -> Tagged<'_> {
    let (mut closed, mut opened, mut after) = (None, None, "");
    for (start, _) in text.match_indices('<') {
        let Some((is_closing, length)) = tag_at(&text.as_bytes()[start + 1..]) else { continue };
        let end = start + 1 + length;
        if !is_closing {
            opened = Some(end);
            continue;
        }
        let inside = opened.take().map(|inside| &text[inside..start]);
        let is_mention = starts_with_the_word_tag(&text[end..]) && inside.is_none_or(is_placeholder);
        if !is_mention && (inside.is_some() || closed.is_none()) {
            (closed, after) = (inside.or(Some(&text[..start])), &text[end..]);
        }
    }
    let shows_format = |inside: &str| {
        let is_in_thought =
            || after.contains("</think") && inside.bytes().filter(u8::is_ascii_digit).count() < FEW_DIGITS;
        is_placeholder(inside) || is_in_thought()
    };
    let after_mention =
        opened.map(|inside| &text[inside..]).or_else(|| closed.is_some_and(shows_format).then_some(after));
    Tagged { closed, after_mention, is_unclosed: opened.is_some() }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn starts_with_the_word_tag(text: &str) -> bool {
    words(text)
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("tag") || word.eq_ignore_ascii_case("tags"))
}

/// Whether the inside of a pair only stands for an answer, as `...` and `your grid here` do.
fn is_placeholder(inside: &str) -> bool {
    words(inside).all(|word| PLACEHOLDER_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// If the bytes after a `<` are the tag, in any letter case: whether it closes, and their length.
fn tag_at(bytes: &[u8]) -> Option<(bool, usize)> {
    let end = bytes.iter().position(|byte| matches!(byte, b'<' | b'>' | b'\n'))?;
    let inside = bytes[..end].trim_ascii_start();
    // JSON may escape the slash.
    let closing = inside.strip_prefix(b"/").or(inside.strip_prefix(b"\\/"));
    let (name, rest) = closing.unwrap_or(inside).trim_ascii_start().split_at_checked(NAME.len())?;
    let is_tag = name.eq_ignore_ascii_case(NAME) && rest.first().is_none_or(u8::is_ascii_whitespace);
    (is_tag && bytes[end] == b'>').then_some((closing.is_some(), end + 1))
}
