//! The `<answer>` tag.

const NAME: &[u8] = b"answer";

/// What the last tags of a text hold.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Tagged<'a> {
    /// The inside of the last pair. If the prompt held the opening tag, all that precedes the closing one.
    pub(super) closed: Option<&'a str>,
    /// All that follows an opening tag that comes after that pair.
    pub(super) unclosed: Option<&'a str>,
}

pub(super) fn last_tag(text: &str) -> Tagged<'_> {
    let (mut closed, mut opened) = (None, None);
    for (start, _) in text.match_indices('<') {
        match (tag_at(&text.as_bytes()[start + 1..]), opened) {
            (Some((false, length)), _) => opened = Some(start + 1 + length),
            (Some((true, _)), Some(inside)) => (closed, opened) = (Some(&text[inside..start]), None),
            (Some((true, _)), None) => closed = closed.or(Some(&text[..start])),
            (None, _) => {}
        }
    }
    Tagged { closed, unclosed: opened.map(|inside| &text[inside..]) }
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
