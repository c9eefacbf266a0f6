//! The texts that a model's field holds: its one answer, or each of several attempts.

use super::find::has_word;
use super::json::{MOST_DEPTH, are_records, entries, field, flatten, holds_grid, value_at};
use super::printable::decode;
use super::roles::{BETWEEN_TURNS, Field, FieldKind};

/// There is at least one.
pub fn answers(given: &Field) -> Vec<String> {
    let mut all = Vec::new();
    add_answers(given, 0, &mut all);
    if all.is_empty() { vec![String::new()] } else { all }
}

/// The list or object that is all of a text, as JSON or as Python prints it, perhaps in a code fence.
pub(super) fn saved_value(text: &[u8]) -> Option<Field<'static>> {
    let text = text.trim_ascii();
    let text =
        text.strip_prefix(b"```json").and_then(|rest| rest.strip_suffix(b"```")).unwrap_or(text).trim_ascii();
    if !matches!(text, [b'[' | b'{', ..]) {
        return None;
    }
    let (mut json, mut quote, mut rest) = (Vec::new(), None, text);
    while let [byte, ..] = *rest {
        let (written, length): (&[u8], _) = match (quote, rest) {
            (Some(_), [b'\\', b'\'', ..]) => (b"'", 2),
            (Some(_), [b'\\', _, ..]) => (&rest[..2], 2),
            (None, [b'"' | b'\'', ..]) | (Some(b'"'), [b'"', ..]) | (Some(b'\''), [b'\'', ..]) => {
                quote = quote.xor(Some(byte));
                (b"\"", 1)
            }
            (Some(_), [b'"', ..]) => (b"\\\"", 1),
            (None, [b'N', b'o', b'n', b'e', ..]) => (b"null", 4),
            _ => (&rest[..1], 1),
        };
        json.extend(written);
        rest = &rest[length..];
    }
    let is_valid = value_at(&json, 0)?.ok()?.end == json.len();
    is_valid.then(|| Field { text: json.into(), is_json: true })
}

fn add_answers(given: &Field, depth: usize, all: &mut Vec<String>) {
    // A model may write an object as text. A list that it writes is still one attempt.
    let object = if given.is_json { None } else { saved_value(&given.text) };
    let given = object.as_ref().filter(|value| value.text.starts_with(b"{")).unwrap_or(given);
    let mut fields = Vec::new();
    if !given.is_json || depth > MOST_DEPTH || flatten("response", &given.text, 0, &mut fields).is_err() {
        return all.push(decode(&given.text));
    }
    if matches!(&fields[..], [(name, field)] if name == "response" && field == given) {
        return add_items(given, depth, all);
    }
    // A numbered member is only a row.
    let is_reply = |name: &str| FieldKind::of(name) == FieldKind::Answer && !name.ends_with(char::is_numeric);
    if let Some((_, reply)) = fields.iter().rfind(|(name, _)| is_reply(name)) {
        return add_answers(reply, depth + 1, all);
    }
    // A model may answer with an object of its own, such as `{"solution": …}`.
    let is_object = given.text.starts_with(b"{");
    let is_said = |name: &str| match FieldKind::of(name) {
        FieldKind::Aside => false,
        kind => is_object || kind >= FieldKind::Unknown,
    };
    let said: Vec<&[u8]> =
        fields.iter().filter(|(name, _)| is_said(name)).map(|(_, field)| &*field.text).collect();
    let is_all = is_object && said.len() == fields.len();
    all.push(if is_all { decode(&given.text) } else { decode(&said.join(BETWEEN_TURNS)) });
}

/// Adds each item of a list, unless they are the parts of one grid.
fn add_items(given: &Field, depth: usize, all: &mut Vec<String>) {
    let items: Vec<&[u8]> = entries(&given.text).map(|(_, item)| item).collect();
    if items.is_empty() {
        return all.push(decode(&given.text));
    }
    // A grid's cells or rows, whole or damaged, are one answer. The rows of a large grid may have letters too.
    let is_row = |item: &&[u8]| {
        let cells = item.iter().filter(|byte| byte.is_ascii_digit()).count();
        (1..=25).contains(&cells) && !has_word(item) || item.starts_with(b"[") && cells <= 50
    };
    let is_one =
        holds_grid(&given.text) || items.iter().filter(|item| is_row(item)).count() * 2 > items.len();
    if !is_one || are_records(&items) {
        items.iter().for_each(|item| add_answers(&field(item), depth + 1, all));
    } else {
        all.push(decode(&given.text));
    }
}
