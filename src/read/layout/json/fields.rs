//! The fields of one JSON record, and their names.

use super::scan::{self, content};
use crate::read::layout::columns::numbered;
use crate::read::layout::text::decode;

/// How many levels of objects inside a record are searched for its fields.
const FIELD_DEPTH: usize = 4;

/// One step on the way from a record to a field of it.
#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Name(&'a [u8]),
    Position(usize),
    /// The turn of a chat in which this role speaks.
    Speaker(&'a [u8]),
}

/// The name of a field: its keys, joined by dots.
pub(super) fn name_of(path: &[Key]) -> String {
    let name = |key: &Key| match *key {
        Key::Name(name) | Key::Speaker(name) => decode(&content(&[b"\"", name, b"\""].concat())).into_owned(),
        Key::Position(position) => numbered(position),
    };
    path.iter().map(name).collect::<Vec<_>>().join(".")
}

pub(super) fn is_named(path: &[Key], name: &str) -> bool {
    match path {
        [Key::Name(key)] if !key.contains(&b'\\') && key.is_ascii() => {
            key.eq_ignore_ascii_case(name.as_bytes())
        }
        _ => name_of(path) == name,
    }
}

/// Whether a record has fields, rather than being a puzzle itself.
pub(super) fn has_fields(record: &[u8]) -> bool {
    match record {
        [b'[', inner @ ..] => {
            let is_long = |text: &[u8]| text.len() > 40 && !text.contains(&b',');
            let holds_grids = inner.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"[[");
            holds_grids
                || inner.contains(&b'{')
                || inner.split(|&byte| byte == b'"').skip(1).step_by(2).any(is_long)
        }
        _ => record.starts_with(b"{"),
    }
}

/// Shows `visit` each field of a whole record, and of the objects and chats inside it.
pub(super) fn walk<'a>(
    record: &'a [u8],
    visit: &mut dyn FnMut(&[Key<'a>], &'a [u8]),
) -> Result<(), &'static str> {
    fn descend<'a>(
        container: &'a [u8],
        mut path: [Key<'a>; FIELD_DEPTH],
        depth: usize,
        visit: &mut dyn FnMut(&[Key<'a>], &'a [u8]),
    ) -> Result<(), &'static str> {
        let mut position = 0;
        scan::members(container, &mut |key, value| {
            path[depth] = key.map_or(Key::Position(position), Key::Name);
            position += 1;
            if value.starts_with(b"{") && depth + 1 < FIELD_DEPTH {
                return descend(value, path, depth + 1, visit);
            }
            match turns(value).filter(|_| depth + 1 < FIELD_DEPTH) {
                None => visit(&path[..=depth], value),
                Some(turns) => turns.into_iter().for_each(|(speaker, said)| {
                    path[depth + 1] = Key::Speaker(speaker);
                    visit(&path[..=depth + 1], said);
                }),
            }
            Ok(())
        })
    }
    descend(record, [Key::Position(0); FIELD_DEPTH], 0, visit)
}

/// Who speaks and what is said, in each turn of a chat: `[{"role": "user", "content": …}, …]`.
fn turns(value: &[u8]) -> Option<Vec<(&[u8], &[u8])>> {
    value.strip_prefix(b"[").filter(|items| items.trim_ascii_start().starts_with(b"{"))?;
    let mut turns = Vec::new();
    let chat = scan::members(value, &mut |_, turn| {
        let (mut speaker, mut said) = (None, None);
        scan::members(turn, &mut |key, value| {
            match (key, value) {
                (Some(b"role" | b"from"), [b'"', name @ .., b'"']) => speaker = Some(name),
                (Some(b"content" | b"value"), _) => said = Some(value),
                _ => {}
            }
            Ok(())
        })?;
        speaker.zip(said).map(|turn| turns.push(turn)).ok_or("it is no chat")
    });
    chat.ok().map(|()| turns)
}
