//! The fields of one JSON record, and their names.

use std::borrow::Cow;

use super::scan::{content, entries};
use crate::read::layout::names::numbered;
use crate::read::layout::search::puzzle_of_field;
use crate::read::layout::symbols::{count, is_cell, is_clue};

/// How many levels of objects inside a record are searched for its fields.
const FIELD_DEPTH: usize = 4;

/// Whether a record has fields, rather than being a puzzle itself.
pub(super) fn has_fields(record: &[u8]) -> bool {
    let [b'[', inner @ ..] = record else { return record.starts_with(b"{") };
    let is_long = |text: &[u8]| text.len() > 35 && !text.contains(&b',');
    let strings = || inner.split(|&byte| byte == b'"').skip(1).step_by(2);
    let is_small_pair = || strings().count() <= 3 && strings().any(|text| text.len() == 16);
    let holds_grids = inner.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"[[");
    holds_grids || inner.contains(&b'{') || strings().any(is_long) || is_small_pair()
}

/// Shows `visit` the name and the value of each field of a record, and of the objects and chats inside it.
/// The name joins the keys by dots. Returns whether the JSON is valid.
pub(super) fn walk<'a>(record: &'a [u8], visit: &mut dyn FnMut(&[u8], &'a [u8])) -> bool {
    fn descend<'a>(
        json: &'a [u8],
        name: &mut Vec<u8>,
        depth: usize,
        visit: &mut dyn FnMut(&[u8], &'a [u8]),
    ) -> bool {
        let (length, chat) = (name.len(), turns(json));
        let rename = |name: &mut Vec<u8>, key: &[u8]| {
            name.truncate(length);
            name.extend(b".".iter().filter(|_| depth > 0).chain(key));
        };
        match (chat, json.first()) {
            (Some(turns), _) if depth < FIELD_DEPTH => {
                for (speaker, said) in chat_turns(&turns) {
                    rename(name, speaker);
                    visit(name, said);
                }
            }
            (_, Some(&bracket)) if depth == 0 || (bracket == b'{' && depth < FIELD_DEPTH) => {
                return entries(json).enumerate().all(|(at, entry)| {
                    let key =
                        if bracket == b'{' { content(entry.key) } else { Cow::Owned(numbered(at).into()) };
                    rename(name, &key);
                    entry.is_valid && descend(entry.value, name, depth + 1, visit)
                });
            }
            _ => visit(name, json),
        }
        true
    }
    descend(record, &mut Vec::with_capacity(32), 0, visit)
}

/// The name and the text of each field of an object or a chat. Other JSON has none.
pub(crate) fn members(json: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
    let mut members = Vec::new();
    if json.starts_with(b"{") || turns(json).is_some() {
        walk(json, &mut |name, value| members.push((name.to_vec(), content(value).into_owned())));
    }
    members
}

/// Who speaks and what is said, in each turn of a chat: `[{"role": "user", "content": …}, …]`.
pub(super) fn turns(json: &[u8]) -> Option<Vec<(&[u8], &[u8])>> {
    json.strip_prefix(b"[").filter(|items| items.trim_ascii_start().starts_with(b"{"))?;
    let member = |object, keys: &[&[u8]]| {
        entries(object).find(|entry| keys.contains(&entry.key)).map(|entry| entry.value)
    };
    let turns = entries(json).map(|turn| {
        let turn = Some(turn.value).filter(|value| turn.is_valid && value.starts_with(b"{"))?;
        let [b'"', speaker @ .., b'"'] = member(turn, &[b"\"role\"", b"\"from\""])? else { return None };
        let said = member(turn, &[b"\"content\"", b"\"value\"", b"\"parts\""])?;
        // What is said may be a list of parts: `[{"type": "text", "text": …}]`.
        let parts = entries(said).take_while(|part| said.starts_with(b"[") && part.value.starts_with(b"{"));
        Some((
            speaker,
            parts
                .filter_map(|part| member(part.value, &[b"\"text\""]))
                .max_by_key(|text| count(text, is_cell))
                .unwrap_or(said),
        ))
    });
    turns.collect()
}

/// The turn of each speaker that counts: the user's puzzle, and the last answer with enough cells for a grid.
/// So greetings and thanks change nothing. A user who asks several puzzles has two turns, the last first.
fn chat_turns<'a, T: AsRef<[u8]> + ?Sized>(turns: &[(&'a T, &'a T)]) -> Vec<(&'a T, &'a T)> {
    let weight = |said: &T| [8, 40].map(|least| count(said.as_ref(), is_clue) >= least);
    let puzzle = |said: &T| puzzle_of_field(said.as_ref()).ok().filter(|value| !value.is_full());
    let (mut chosen, mut earlier): (Vec<(&T, &T)>, _) = (Vec::new(), None);
    for &(speaker, said) in turns {
        let Some(at) = chosen.iter().position(|(known, _)| known.as_ref() == speaker.as_ref()) else {
            chosen.extend((chosen.len() < 16).then_some((speaker, said)));
            continue;
        };
        let is_user = matches!(speaker.as_ref(), b"user" | b"human");
        match [chosen[at].1, said].map(|said| is_user.then(|| puzzle(said)).flatten()) {
            [Some(first), Some(next)] if next.is_rival_of(&first) => {
                earlier = Some(std::mem::replace(&mut chosen[at], (speaker, said)));
            }
            [None, next] if next.is_some() || weight(said) >= weight(chosen[at].1) => chosen[at].1 = said,
            _ => {}
        }
    }
    chosen.extend(earlier);
    chosen
}
