//! Finding the lists of records in a document of JSON.

use super::shape::{Entry, Holds, holds, is_like, is_record, is_wrapper};
use crate::read::json::{entries, flatten, text};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::roles::{FieldKind, SAMPLE_ROWS, rule_of, rules_of};
use crate::read::rules::RuleChoice;

/// Some of a document's records.
pub(super) enum List<'a> {
    Entries(Vec<Entry<'a>>),
    /// Lists of one length, each with its key in quotes. The first has the puzzles.
    Columns(Vec<(&'a [u8], Vec<&'a [u8]>)>),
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

pub(super) struct Search<'a> {
    pub(super) lists: Vec<List<'a>>,
    /// The key of the only list that is wanted, until it is found.
    pub(super) wanted: Option<&'a str>,
    pub(super) options: &'a ReadOptions,
    /// The rules of the lists so far.
    pub(super) rules: Option<RuleChoice>,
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

    pub(super) fn add_elements(
        &mut self,
        elements: Vec<Entry<'a>>,
        rules: &RuleChoice,
    ) -> Result<(), String> {
        if elements.first().is_some_and(|(_, first)| is_wrapper(first)) {
            return elements.into_iter().try_for_each(|(_, wrapper)| self.add(wrapper, rules));
        }
        self.push(List::Entries(elements), rules)
    }

    /// Adds the records of an array or object that is not one record.
    pub(super) fn add(&mut self, value: &'a [u8], rules: &RuleChoice) -> Result<(), String> {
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
