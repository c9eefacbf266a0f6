//! Any JSON that is neither JSON Lines nor one array of records. It is parsed whole, and written again as one
//! list, with each record on the line where it was.

use super::view::{RECORD_LIMIT, count_lines, offset_in};
use crate::read::error::Failure;
use crate::read::find::{Context, Notation};
use crate::read::json::{TOO_DEEP, are_records, describe, entries, flatten, is_too_deep, text, value_at};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::roles::{FieldKind, SAMPLE_ROWS, rule_of, rules_of, stem};
use crate::read::rules::RuleChoice;

pub(crate) const DOCUMENT_LIMIT: usize = 64 << 20;

/// A longer list or object is searched for grids by its first entries.
const SEARCHED_BYTES: usize = 4 << 10;

/// A member of an object, or an item of an array with no key.
type Entry<'a> = (&'a [u8], &'a [u8]);

pub(crate) struct Document {
    /// An array of the records, or an object if they have keys.
    pub(crate) list: Vec<u8>,
    /// What stands before and after the records, unless they come from several lists or columns.
    pub(crate) frame: Option<[Vec<u8>; 2]>,
    /// Whether `--puzzle-column` named one of its lists.
    pub(crate) is_list_named: bool,
    /// What the members beside the records say of the rules.
    pub(crate) rules: RuleChoice,
}

/// Some of a document's records.
enum List<'a> {
    Entries(Vec<Entry<'a>>),
    /// Lists of one length, each with its key in quotes. The first has the puzzles.
    Columns(Vec<(&'a [u8], Vec<&'a [u8]>)>),
}

/// Which grids a value starts with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Nothing,
    FullGrids,
    Puzzles,
}

/// The value must not be [too deep](is_too_deep).
fn holds(value: &[u8]) -> Holds {
    if value.len() < 16 {
        return Holds::Nothing;
    }
    if value.len() > SEARCHED_BYTES && !value.starts_with(b"\"") {
        let held = entries(value).take(SAMPLE_ROWS).map(|(key, value)| holds(key).max(holds(value)));
        let first: Vec<Holds> = held.filter(|&held| held != Holds::Nothing).take(8).collect();
        // One grid may be long, with a line for each cell.
        if !first.is_empty() || value.len() > 16 * SEARCHED_BYTES {
            return first.into_iter().max().unwrap_or(Holds::Nothing);
        }
    }
    let value = &value[..value.len().min(RECORD_LIMIT)];
    let Ok(notation) = Notation::of(&[value], None) else { return Holds::Puzzles };
    let mut grids = notation.grids(value, Context::Field);
    // A list of numbers may come near a grid by chance.
    grids.retain(|grid| grid.reading.is_ok() || (grid.is_long && !value[grid.span.clone()].contains(&b',')));
    match grids.iter().any(|grid| !grid.is_full) {
        true => Holds::Puzzles,
        false if grids.is_empty() => Holds::Nothing,
        false => Holds::FullGrids,
    }
}

/// Whether a value is an array of grids or records.
fn is_list(value: &[u8]) -> bool {
    value.starts_with(b"[")
        && are_records(&entries(value).take(SAMPLE_ROWS).map(|(_, item)| item).collect::<Vec<_>>())
}

/// The names of an object's fields that may be the puzzle, each with whether it is a list.
fn puzzle_fields(object: &[u8]) -> Vec<(String, bool)> {
    let mut fields = Vec::new();
    if !is_too_deep(object) {
        _ = flatten("", object, 0, &mut fields);
    }
    fields.retain(|(name, _)| FieldKind::of(name) <= FieldKind::Unknown);
    let held: Vec<Holds> =
        fields.iter().map(|(name, field)| holds(&field.text).max(holds(name.as_bytes()))).collect();
    let most = held.iter().fold(Holds::FullGrids, |most, &own| most.max(own));
    let best = fields.into_iter().zip(held).filter(|(_, own)| *own == most);
    best.map(|((name, field), _)| (name, field.is_json && is_list(&field.text))).collect()
}

/// Whether an element of a list is an object that holds lists of records, and so is no record itself.
pub(super) fn is_wrapper(element: &[u8]) -> bool {
    let fields = if element.starts_with(b"{") { puzzle_fields(element) } else { Vec::new() };
    let is_puzzle = |(name, is_list): &(String, bool)| !is_list && FieldKind::of(name) == FieldKind::Puzzle;
    fields.iter().any(|(_, is_list)| *is_list) && !fields.iter().any(is_puzzle)
}

/// Whether a value is one record: a grid, or an object with one puzzle, perhaps under several names.
pub(super) fn is_record(value: &[u8]) -> bool {
    if !value.starts_with(b"{") {
        return !is_list(value);
    }
    if value.len() > RECORD_LIMIT
        || is_too_deep(value)
        || is_wrapper(value)
        || entries(value).any(|(key, _)| holds(key) != Holds::Nothing)
    {
        return false;
    }
    let fields = puzzle_fields(value);
    let mut stems: Vec<String> = fields.iter().map(|(name, _)| stem(name)).collect();
    stems.sort();
    stems.dedup();
    let is_named = |(name, _): &(String, bool)| FieldKind::of(name) < FieldKind::Unknown;
    let count = |kind| fields.iter().filter(|(name, _)| FieldKind::of(name) == kind).count();
    fields.len() <= 1
        || count(FieldKind::Puzzle) == 1
        || (stems.len() == fields.len() && fields.iter().all(is_named))
}

/// Whether a value that holds no grid has the form of a `model` that does, and so is damaged.
fn is_like(value: &[u8], model: &[u8]) -> bool {
    match (value[0], model[0]) {
        (b'{', b'{') => {
            let has =
                |(key, own): Entry| entries(value).any(|it| it.0 == key) && holds(own) != Holds::Nothing;
            entries(model).take(8).any(has)
        }
        (b'[', b'[') => match (entries(value).next(), entries(model).next()) {
            (Some((_, first)), Some((_, model))) => is_like(first, model),
            _ => false,
        },
        (b'"', b'"') => value.len() > 16 && value.iter().all(|byte| b"\"0123456789.".contains(byte)),
        _ => false,
    }
}

/// The members that hold grids, whole or damaged, and the others. Of a long map, the first members decide.
fn holders<'a>(members: &[Entry<'a>]) -> (Vec<(Entry<'a>, Holds)>, Vec<Entry<'a>>) {
    let held = |&(key, value): &Entry<'a>| ((key, value), holds(value).max(holds(key)));
    let first: Vec<_> = members.iter().take(SAMPLE_ROWS).map(held).collect();
    let model = first.iter().find(|(_, held)| *held != Holds::Nothing).copied();
    let (mut holders, mut others) = (Vec::new(), Vec::new());
    for (member @ (key, value), mut held) in first {
        if let (Holds::Nothing, Some(((_, model), usual))) = (held, model)
            && is_like(value, model)
        {
            held = usual;
        }
        match held {
            Holds::Nothing => others.push(member),
            // Solutions may be unfinished.
            _ if model.is_some_and(|(first, _)| first != member)
                && FieldKind::of(&text(key)) == FieldKind::Solution =>
            {
                holders.push((member, Holds::FullGrids));
            }
            _ => holders.push((member, held)),
        }
    }
    (holders, others)
}

/// The lists of an object that make a table: all have the same keys or length, and one has the puzzles.
fn columns<'a>(members: &[Entry<'a>], holders: &[(Entry<'a>, Holds)]) -> Option<List<'a>> {
    let with_puzzles = holders.iter().filter(|(_, held)| *held == Holds::Puzzles).map(|(entry, _)| *entry);
    let mut with_puzzles: Vec<Entry> = with_puzzles.collect();
    let best = with_puzzles.iter().map(|(key, _)| FieldKind::of(&text(key))).min()?;
    with_puzzles.retain(|(key, _)| FieldKind::of(&text(key)) == best);
    let [puzzles @ (_, list)] = with_puzzles[..] else { return None };
    let items: Vec<Entry> = entries(list).collect();
    let is_plain = items.first().is_some_and(|(_, item)| !item.starts_with(b"{") && is_record(item));
    // pandas may give the names apart, and a list for each row.
    if let Some((_, names)) =
        members.iter().find(|(key, _)| *key == b"\"columns\"").filter(|_| !is_plain && holders.len() == 1)
    {
        let rows: Vec<Vec<Entry>> = items.iter().map(|(_, row)| entries(row).collect()).collect();
        let column = |(at, (_, name)): (usize, Entry<'a>)| {
            Some((name, rows.iter().map(|row| Some(row.get(at)?.1)).collect::<Option<_>>()?))
        };
        let named = entries(names).enumerate().map(column).collect::<Option<Vec<_>>>();
        return named
            .filter(|all| !all.is_empty() && all.iter().all(|(name, _)| name.starts_with(b"\"")))
            .map(List::Columns);
    }
    let is_parallel = |(_, value): &&Entry| {
        !value.starts_with(b"\"") && entries(value).map(|it| it.0).eq(items.iter().map(|it| it.0))
    };
    let others: Vec<&Entry> =
        members.iter().filter(|member| **member != puzzles).filter(is_parallel).collect();
    let has_all = holders.iter().all(|(holder, _)| *holder == puzzles || others.contains(&holder));
    let column = |&(key, value): &Entry<'a>| (key, entries(value).map(|(_, item)| item).collect());
    let is_table = has_all && !others.is_empty() && !is_record(list) && (is_plain || holders.len() > 1);
    is_table.then(|| List::Columns([&puzzles].into_iter().chain(others).map(column).collect()))
}

struct Search<'a> {
    lists: Vec<List<'a>>,
    /// The key of the only list that is wanted, until it is found.
    wanted: Option<&'a str>,
    options: &'a ReadOptions,
    /// The rules of the lists so far.
    rules: Option<RuleChoice>,
}

impl<'a> Search<'a> {
    /// Adds a list that has these rules.
    fn push(&mut self, list: List<'a>, rules: &RuleChoice) -> Result<(), String> {
        if self.rules.get_or_insert_with(|| rules.clone()) != rules {
            return Err("its lists of puzzles have different rules; keep them in separate files".into());
        }
        self.lists.push(list);
        Ok(())
    }

    /// The `outer` rules, with those that some members beside the records give.
    fn rules_beside(&self, members: &[Entry], outer: &RuleChoice) -> Result<RuleChoice, String> {
        let mut fields = Vec::new();
        for (key, value) in members {
            flatten(&text(key), value, 0, &mut fields)?;
        }
        let mut named: Vec<_> =
            fields.iter().filter_map(|(name, field)| Some((rule_of(name)?, name, field))).collect();
        named.sort_by_key(|&(rule, ..)| rule);
        let values = named.into_iter().map(|((_, rule), name, field)| (name.as_str(), rule, &*field.text));
        let rules = rules_of(&self.options.rules, values)?.or(outer.clone());
        for (_, field) in fields.iter().filter(|(_, field)| !field.is_json) {
            rules.check_prose(&field.text)?;
        }
        Ok(rules)
    }

    fn add_elements(&mut self, elements: Vec<Entry<'a>>, rules: &RuleChoice) -> Result<(), String> {
        if elements.first().is_some_and(|(_, first)| is_wrapper(first)) {
            return elements.into_iter().try_for_each(|(_, wrapper)| self.add(wrapper, rules));
        }
        self.push(List::Entries(elements), rules)
    }

    /// Adds the records of an array or object that is not one record.
    fn add(&mut self, value: &'a [u8], rules: &RuleChoice) -> Result<(), String> {
        let members: Vec<Entry> = entries(value).collect();
        if value.starts_with(b"[") {
            return self.add_elements(members, rules);
        }
        let (mut holders, mut others) = holders(&members);
        let table = columns(&members, &holders);
        if let Some(List::Columns(columns)) = &table {
            others.retain(|(key, _)| columns.iter().all(|(own, _)| own != key));
        }
        let rules = &self.rules_beside(&others, rules)?;
        if let Some(table) = table {
            return self.push(table, rules);
        }
        let is_wanted = |((key, value), _): &&(Entry, Holds)| {
            self.wanted.is_some_and(|wanted| text(key).eq_ignore_ascii_case(wanted)) && !is_record(value)
        };
        // A check cannot leave the full grids out.
        let has_solutions = holders.iter().any(|(_, held)| *held == Holds::FullGrids);
        let is_check = self.options.solutions >= SolutionUse::Checked;
        if let Some(&named) = holders.iter().find(is_wanted)
            && !(is_check && has_solutions && named.1 == Holds::Puzzles)
        {
            (holders, self.wanted) = (vec![named], None);
        }
        let (records, lists): (Vec<Entry>, Vec<Entry>) =
            holders.iter().map(|it| it.0).partition(|(_, value)| is_record(value));
        match (records.first(), lists.first()) {
            (Some((record, _)), Some((list, _))) => Err(format!(
                "it has puzzles in the list {}, and a grid outside it, in {}; name the list with --puzzle-column",
                text(list),
                text(record)
            )),
            (Some(_), None) => {
                let is_record =
                    |(at, member): &(usize, Entry)| *at >= SAMPLE_ROWS || records.contains(member);
                let records = members.into_iter().enumerate().filter(is_record).map(|(_, member)| member);
                self.push(List::Entries(records.collect()), rules)
            }
            _ if holders.iter().any(|(_, held)| *held != holders[0].1) => {
                let advice = if is_check {
                    "put each solution beside its puzzle"
                } else {
                    "name one with --puzzle-column"
                };
                Err(format!(
                    "its lists of puzzles and of full grids differ in length or in their keys, so they cannot be paired; {advice}"
                ))
            }
            _ => {
                let late =
                    members.into_iter().skip(SAMPLE_ROWS).filter(|(_, value)| holds(value) != Holds::Nothing);
                lists.into_iter().chain(late).try_for_each(|(_, list)| self.add(list, rules))
            }
        }
    }
}

/// The lists and objects that a text has, one after another.
fn outer_values(json: &[u8], start: usize) -> Result<Vec<Entry<'_>>, Failure> {
    let (mut values, mut at) = (Vec::new(), start);
    while let Some(value) = value_at(json, at) {
        let lines_before = || count_lines(&json[..json.len() - json[at..].trim_ascii_start().len()]);
        let value = value.map_err(|error| {
            Failure::Unreadable(format!(
                "line {}: {}",
                lines_before() + error.line() as u64,
                describe(&error)
            ))
        })?;
        if !b"[{".contains(&json[value.start]) {
            return Err(Failure::Unreadable(format!(
                "line {}: expected a list or an object of JSON",
                lines_before() + 1
            )));
        }
        if is_too_deep(&json[value.clone()]) {
            return Err(Failure::Unreadable(format!("line {}: {TOO_DEEP}", lines_before() + 1)));
        }
        values.push((&json[..0], &json[value.clone()]));
        at = value.end;
    }
    Ok(values)
}

impl Document {
    pub(crate) fn new(json: &[u8], start: usize, options: &ReadOptions) -> Result<Self, Failure> {
        let (values, wanted) = (outer_values(json, start)?, options.puzzle_column.as_deref());
        let (mut search, rules) =
            (Search { lists: Vec::new(), wanted, options, rules: None }, &options.rules);
        let is_wrapped =
            matches!(values[..], [(_, only)] if !is_record(only) || entries(only).next().is_none());
        let searched =
            if is_wrapped { search.add(values[0].1, rules) } else { search.add_elements(values, rules) };
        searched.map_err(Failure::Usage)?;
        if search.lists.is_empty() {
            return Err(Failure::Foreign("its JSON holds no puzzles".into()));
        }

        let mut frame = None;
        let mut is_keyed = false;
        if matches!(&search.lists[..], [List::Entries(all)] if all.is_empty()) {
            frame = Some([b"[".into(), b"]\n".into()]);
        }
        if let [List::Entries(all)] = &search.lists[..]
            && let (Some(first), Some(last)) = (all.first(), all.last())
        {
            is_keyed = !first.0.is_empty();
            let (start, end) = (
                offset_in(json, if is_keyed { first.0 } else { first.1 }),
                offset_in(json, last.1) + last.1.len(),
            );
            let around = [json[..start].trim_ascii_end(), &json[end..]];
            frame = Some(if is_wrapped { around.map(Vec::from) } else { [b"[".into(), b"]\n".into()] });
        }
        let (list, is_list_named) =
            (one_list(json, &search.lists, is_keyed), wanted.is_some() && search.wanted.is_none());
        Ok(Self {
            list,
            frame,
            is_list_named,
            rules: search.rules.unwrap_or_default().beside(&options.rules),
        })
    }
}

/// The records of `json` as one array, or as one object if they keep their keys.
fn one_list(json: &[u8], lists: &[List], is_keyed: bool) -> Vec<u8> {
    let (mut list, mut written) = (vec![if is_keyed { b'{' } else { b'[' }], 0);
    // Puts a record on the line of `anchor`, with the space that was before it.
    let mut add = |anchor: &[u8], pieces: &[&[u8]]| {
        let start = offset_in(json, anchor).max(written);
        let space = json[..start].trim_ascii_end().len().max(written);
        list.extend(std::iter::repeat_n(b'\n', count_lines(&json[written..space]) as usize));
        list.extend(&json[space..start]);
        pieces.iter().for_each(|piece| list.extend(*piece));
        list.push(b',');
        written = start + if pieces.len() == 1 { pieces[0].len() } else { 0 };
    };
    for records in lists {
        match records {
            List::Entries(all) => {
                for &(key, value) in all {
                    let member = if is_keyed {
                        &json[offset_in(json, key)..offset_in(json, value) + value.len()]
                    } else {
                        value
                    };
                    add(member, &[member]);
                }
            }
            List::Columns(columns) => {
                for (row, anchor) in columns[0].1.iter().enumerate() {
                    let member = |(key, items): &(&[u8], Vec<&[u8]>)| [key, &b":"[..], items[row]].concat();
                    let mut members = columns.iter().map(member).collect::<Vec<_>>().join(&b',');
                    members.retain(|byte| !b"\r\n".contains(byte));
                    add(anchor, &[b"{", &members, b"}"]);
                }
            }
        }
    }
    list.pop_if(|last| *last == b',');
    list.push(if is_keyed { b'}' } else { b']' });
    list
}
