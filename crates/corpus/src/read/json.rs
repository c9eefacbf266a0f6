//! A JSON value as named fields. `serde_json` says what is valid, and where each value ends.

use std::borrow::Cow;
use std::ops::Range;

use serde_core::de::IgnoredAny;

use super::find::{Context, Notation};
use super::printable::decode;
use super::roles::{BETWEEN_TURNS, Field, FieldKind};

/// The deepest that objects may nest.
pub(super) const MOST_DEPTH: usize = 64;
pub(super) const TOO_DEEP: &str = "the JSON nests more than 64 deep";

/// How much of an outer name an inner one keeps, so that a long key is not copied for each of its members.
const OUTER_BYTES: usize = 128;

/// The most names that the items of a list are sorted by.
const MOST_NAMES: usize = 64;

pub(crate) type Fields<'a> = Vec<(String, Field<'a>)>;

pub(super) fn skip_space(json: &[u8], at: usize) -> usize {
    json.len() - json[at..].trim_ascii_start().len()
}

/// The extent of the value that starts at or after `at`, or `None` if only space follows.
pub(super) fn value_at(json: &[u8], at: usize) -> Option<serde_json::Result<Range<usize>>> {
    let start = skip_space(json, at);
    let mut values = serde_json::Deserializer::from_slice(&json[start..]).into_iter::<IgnoredAny>();
    Some(values.next()?.map(|_| start..start + values.byte_offset()))
}

/// Whether the lists and objects of a valid value nest past the limit.
pub(super) fn is_too_deep(json: &[u8]) -> bool {
    let (mut depth, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !in_string && depth > MOST_DEPTH => return true,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    false
}

/// What is wrong with some JSON, without the parser's own count of lines.
pub(super) fn describe(error: &serde_json::Error) -> String {
    let text = error.to_string();
    match error.is_eof() {
        true => "the JSON is cut short".into(),
        false => format!("the JSON is not valid: {}", text.split(" at line ").next().unwrap_or(&text)),
    }
}

/// The members of a valid object, with their keys in quotes, or the items of an array, with empty keys.
pub(crate) fn entries(json: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let (is_object, mut at) = (json.starts_with(b"{"), 0);
    // Passes one bracket, comma or colon, and takes the value after it.
    let mut next = move || {
        json.get(at).filter(|byte| b"[{,:".contains(byte))?;
        let value = value_at(json, at + 1)?.ok()?;
        at = skip_space(json, value.end);
        Some(&json[value])
    };
    std::iter::from_fn(move || Some((if is_object { next()? } else { &json[..0] }, next()?)))
}

/// A valid value as a field.
pub fn field(value: &[u8]) -> Field<'_> {
    match value {
        [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => Field::new(
            serde_json::from_str::<String>(&decode(value))
                .map_or(Cow::Borrowed(inner), |text| text.into_bytes().into()),
        ),
        [b'"', inner @ .., b'"'] => Field::new(inner),
        b"null" => Field { text: Cow::default(), is_json: true },
        _ => Field { text: value.into(), is_json: true },
    }
}

pub(super) fn text(value: &[u8]) -> String {
    decode(&field(value).text)
}

fn member<'a>(object: &'a [u8], keys: &[&str]) -> Option<&'a [u8]> {
    let is_wanted = |key: &[u8]| keys.iter().any(|wanted| *field(key).text == *wanted.as_bytes());
    entries(object).find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
}

/// Adds the fields of a valid value that has this name, which is empty for a whole record.
///
/// | Value | Fields |
/// |---|---|
/// | An object | Those of each member, as `name.key` |
/// | A chat | `name.user`, `name.assistant`, …, each with all the turns of that speaker |
/// | A model's blocks of text, or its choices | Those of the objects, joined: blocks as one text, choices as a list |
/// | Anything else | Itself |
pub(super) fn flatten<'a>(
    name: &str,
    value: &'a [u8],
    depth: usize,
    fields: &mut Fields<'a>,
) -> Result<(), &'static str> {
    if depth > MOST_DEPTH {
        return Err(TOO_DEEP);
    }
    if value.starts_with(b"{") {
        // A block of a reply may say that it is reasoning.
        let name = if !name.is_empty() && is_reasoning(value) { &inner(name, "reasoning") } else { name };
        return entries(value)
            .try_for_each(|(key, value)| flatten(&inner(name, &text(key)), value, depth + 1, fields));
    }
    let first = entries(value).next().map(|(_, item)| item).filter(|item| item.starts_with(b"{"));
    let has = |keys| first.is_some_and(|item| member(item, keys).is_some());
    let is_chat = has(&["role", "from"]) && has(&["content", "value", "parts"]);
    let is_blocks = (has(&["type"]) && has(&["text", "thinking", "summary", "content"]))
        || (has(&["text"]) && (has(&["thought"]) || name.ends_with("parts")));
    let is_text = is_chat || is_blocks;
    if first.is_none() || !(is_text || FieldKind::of(name) == FieldKind::Answer) {
        fields.push((if name.is_empty() { "value".into() } else { name.into() }, field(value)));
        return Ok(());
    }
    // The values of each name, each with the number of its item.
    let (mut all, mut count) = (Vec::<(String, Vec<(usize, Field)>)>::new(), 0);
    for (_, item) in entries(value) {
        let mut own = Vec::new();
        match member(item, &["role", "from"]) {
            Some(speaker) if is_chat => flatten_turn(name, &text(speaker), item, depth + 1, &mut own)?,
            _ => flatten(name, item, depth + 1, &mut own)?,
        }
        for (name, field) in own {
            match all.iter_mut().take(MOST_NAMES).find(|(known, _)| *known == name) {
                Some((_, values)) => values.push((count, field)),
                None => all.push((name, vec![(count, field)])),
            }
        }
        count += 1;
    }
    for (at, (name, mut values)) in all.into_iter().enumerate() {
        let joined = if values.len() == 1 && (count == 1 || is_text || at >= MOST_NAMES) {
            values.remove(0).1
        } else if is_text {
            Field::new(values.iter().map(|(_, field)| &*field.text).collect::<Vec<_>>().join(BETWEEN_TURNS))
        } else {
            // A choice that lacks the field is an attempt too.
            let mut items = vec![b"null".to_vec(); count];
            for (item, field) in values {
                items[item] = encode(&field);
            }
            Field { text: [&b"["[..], &items.join(&b','), b"]"].concat().into(), is_json: true }
        };
        fields.push((name, joined));
    }
    Ok(())
}

fn inner(outer: &str, key: &str) -> String {
    let start = (outer.len().saturating_sub(OUTER_BYTES)..).find(|&at| outer.is_char_boundary(at));
    if outer.is_empty() { key.into() } else { format!("{}.{key}", &outer[start.unwrap_or(0)..]) }
}

fn is_reasoning(object: &[u8]) -> bool {
    entries(object).any(|(key, value)| match key {
        b"\"type\"" => value.starts_with(b"\"reasoning") || value.starts_with(b"\"thinking"),
        b"\"thought\"" => value == b"true",
        _ => false,
    })
}

/// Adds what a turn of a chat says, to a person or a tool, and any other member that holds a grid.
fn flatten_turn<'a>(
    chat: &str,
    speaker: &str,
    turn: &'a [u8],
    depth: usize,
    fields: &mut Fields<'a>,
) -> Result<(), &'static str> {
    let name = inner(chat, if speaker == "model" { "assistant" } else { speaker });
    for (key, value) in entries(turn) {
        match &*text(key) {
            "content" | "value" => flatten(&name, value, depth, fields)?,
            "parts" => flatten(&inner(&name, "parts"), value, depth, fields)?,
            "tool_calls" | "function_call" if value != b"null" => {
                fields.push((name.clone(), Field::new(value)))
            }
            key if holds_grid(value) => fields.push((inner(&name, key), Field::new(field(value).text))),
            _ => {}
        }
    }
    Ok(())
}

/// A field as valid JSON on one line.
pub(crate) fn encode(field: &Field) -> Vec<u8> {
    match field {
        Field { is_json: false, text } => serde_json::Value::from(decode(text)).to_string().into(),
        Field { text, .. } if text.is_empty() => b"null".into(),
        Field { text, .. } => text.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect(),
    }
}

/// Whether a text holds a whole grid of any size.
pub(super) fn holds_grid(text: &[u8]) -> bool {
    let has_whole =
        |notation: Notation| notation.grids(text, Context::Field).iter().any(|grid| grid.reading.is_ok());
    text.len() >= 16 && Notation::of(&[text], None).map_or(true, has_whole)
}

/// Whether the first items of an array are grids or records, and not the cells or rows of one grid.
pub(super) fn are_records(items: &[&[u8]]) -> bool {
    // A row of a 16×16 grid may pass for a 4×4 one.
    let least = if items.len() == 16 && items[0].starts_with(b"[") { 9 } else { 1 };
    items.iter().filter(|item| holds_grid(&field(item).text)).nth(least - 1).is_some()
}
