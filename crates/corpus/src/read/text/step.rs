//! Reading on from one record boundary to the next, in each format.

use super::csv;
use super::element::{Element, element};
use super::found::{Found, Step};
use super::plan::{Format, TextPlan, fitted, json_fields};
use super::typed::typed_grids;
use super::view::{Line, Stop, View, is_comment, is_empty_or_rule, trim};
use crate::read::fault::Fault;
use crate::read::find::{Context, has_word, is_spreadsheet_error};
use crate::read::json::{describe, skip_space, value_at};
use crate::read::roles::{Field, Parsed};

/// How far past a puzzle its solution is sought.
const LOOK_AHEAD: usize = 64 << 10;

fn record(parsed: Parsed, line: Line) -> Step {
    (vec![Found::Record { parsed, position: line.start, raw: line.start..line.next }], line.next)
}

impl TextPlan {
    /// Reads on from `at`. Unless `is_wanted`, it may leave out the records, and only find their end.
    pub(super) fn step(&self, view: View, at: usize, is_wanted: bool) -> Result<Step, Stop> {
        let (found, next) = self.step_unpaired(view, at, is_wanted || self.is_paired)?;
        if !self.is_paired {
            return Ok((found, next));
        }
        let mut found = paired(found);
        if !found.iter().rev().find_map(Found::parsed).is_some_and(Parsed::awaits_solution) {
            return Ok((found, next));
        }
        // The solution of the last puzzle may be in a later step.
        let (mut ahead, mut between) = (next, Vec::new());
        while ahead < next + LOOK_AHEAD {
            let (more, end) = match self.step_unpaired(view, ahead, true) {
                Err(Stop::End | Stop::TooLong) => break,
                step => step?,
            };
            for item in more {
                match &item {
                    Found::Record { parsed, .. } if !parsed.is_solution() => return Ok((found, next)),
                    Found::Record { raw, .. } => {
                        let end = if self.format == Format::Typed { raw.end } else { end };
                        found.extend(between.into_iter().chain([item]));
                        return Ok((paired(found), end));
                    }
                    _ => between.push(item),
                }
            }
            ahead = end;
        }
        Ok((found, next))
    }

    pub(super) fn step_unpaired(&self, view: View, at: usize, is_wanted: bool) -> Result<Step, Stop> {
        match self.format {
            Format::Typed => typed_grids(self, view, at),
            Format::JsonList { is_keyed } => Ok(match element(view, at, is_keyed)? {
                Err((position, cause)) => (vec![Found::Fatal(position, cause)], view.bytes.len()),
                Ok(Element { next, .. }) if !is_wanted => (Vec::new(), next),
                Ok(Element { key, value, end, next }) => {
                    let (parsed, position) = (self.read_json(key, value), skip_space(view.bytes, at));
                    (vec![Found::Record { parsed, position, raw: at..end }], next)
                }
            }),
            Format::Table { delimiter, has_header } => {
                let (row, fields) = csv::row(view, at, delimiter)?;
                Ok(if is_wanted {
                    self.read_row(row, fields, delimiter, has_header)
                } else {
                    (Vec::new(), row.next)
                })
            }
            Format::Lines | Format::JsonLines => {
                let line = view.line(at)?;
                let text = trim(line.text);
                let parsed = match self.format {
                    _ if !is_wanted || text.is_empty() => return Ok((Vec::new(), line.next)),
                    _ if is_comment(text) => {
                        return Ok((Vec::from_iter(Found::in_skipped(self, line)), line.next));
                    }
                    Format::Lines if is_empty_or_rule(text) => return Ok((Vec::new(), line.next)),
                    Format::Lines => self.read_line(line.text),
                    _ => match value_at(text, 0).expect("it is not empty") {
                        Ok(value) if value.end == text.len() => self.read_json(b"", text),
                        Ok(_) => self.fault("more text follows the JSON record on its line", text),
                        Err(error) => self.fault(&describe(&error), text),
                    },
                };
                Ok(record(parsed, line))
            }
        }
    }

    fn fault(&self, cause: &str, text: &[u8]) -> Parsed {
        Fault::new(cause, text).cut_to(self.roles.geometry.cells() * 3 / 4).into()
    }

    fn read_line(&self, line: &[u8]) -> Parsed {
        let mut parsed = self.roles.read(&[Field::new(line)], &[]);
        if parsed.puzzle.is_err()
            && has_word(line)
            && !is_spreadsheet_error(trim(line))
            && self.roles.notation.grids(line, Context::Field).is_empty()
        {
            return self.fault(
                "it is not a puzzle; start a note with #, or pass --layout grid to skip all text",
                trim(line),
            );
        }
        // Among lines that state their solutions, each has both grids.
        if self.roles.has_solutions && !self.is_paired && parsed.puzzle.is_ok() {
            if parsed.is_solution() {
                return self.fault("a solution, with no puzzle beside it", b"");
            }
            if parsed.awaits_solution()
                && let Some(word) = self.other_words(line).get(self.words.1.start)
            {
                parsed.solution = Some(Err(self.roles.notation.fault_of(&line[word.clone()])));
            }
        }
        parsed
    }

    fn read_json(&self, key: &[u8], value: &[u8]) -> Parsed {
        let (fields, late) = match json_fields(key, value, self.has_tuples) {
            Ok(named) => self.in_order(named),
            Err(cause) => return self.fault(cause, value),
        };
        let name = &self.roles.names[self.roles.puzzle.start];
        if late.iter().any(|(again, _)| again == name) {
            return self.fault(&format!("the record has {name:?} twice"), value);
        }
        if self.roles.puzzle.len() == 1 && fields[self.roles.puzzle.start].text.is_empty() {
            return self.fault(&format!("the record has no {name:?}"), value);
        }
        self.roles.read(&fields, &late)
    }

    fn read_row(&self, row: Line, fields: Result<Vec<Field>, &str>, delimiter: u8, has_header: bool) -> Step {
        let (text, names) = (trim(row.text), &self.roles.names);
        let is_name = |(field, name): (&Field, &String)| {
            let own = csv::column_name(field);
            own.is_empty() || own.eq_ignore_ascii_case(name)
        };
        let is_header = |fields: &Vec<Field>| {
            has_header && fields.len() > self.roles.puzzle.start && fields.iter().zip(names).all(is_name)
        };
        if is_empty_or_rule(text) || fields.as_ref().is_ok_and(is_header) {
            return (Vec::new(), row.next);
        }
        let has_grid = |field: &Field| {
            self.roles.notation.grids(&field.text, Context::Field).iter().any(|grid| grid.is_long)
        };
        let is_total = |fields: &Vec<Field>| {
            fields.first().is_some_and(|first| trim(&first.text).eq_ignore_ascii_case(b"total"))
        };
        let (is_total, count) = (fields.as_ref().is_ok_and(is_total), fields.as_ref().map_or(0, Vec::len));
        let parsed = match fields {
            Err(cause) => self.fault(cause, text),
            Ok(fields) if fields.iter().skip(names.len()).any(has_grid) || count < self.roles.puzzle.end => {
                let columns = if count == 1 { "1 column".into() } else { format!("{count} columns") };
                self.fault(&format!("{columns}, expected {}", names.len()), text)
            }
            Ok(fields) => self.roles.read(&fitted(fields, names.len(), delimiter), &[]),
        };
        // A row that starts like a comment is a record if it has a puzzle in its place and fills the other columns.
        if is_comment(text) && (parsed.puzzle.is_err() || count < names.len() || self.roles.puzzle.start == 0)
        {
            return (Vec::from_iter(Found::in_skipped(self, row)), row.next);
        }
        if is_total && parsed.puzzle.is_err() && !has_grid(&Field::new(text)) {
            return (vec![Found::Title(row.start..row.next)], row.next);
        }
        record(parsed, row)
    }
}

/// Makes one record of each puzzle and the full grid after it.
fn paired(found: Vec<Found>) -> Vec<Found> {
    let (mut all, mut waiting) = (Vec::<Found>::new(), None::<usize>);
    for item in found {
        let above = waiting.and_then(|at| all.get_mut(at));
        match (item, above) {
            (Found::Record { parsed, raw, .. }, Some(Found::Record { parsed: puzzle, raw: own, .. }))
                if parsed.is_solution() =>
            {
                puzzle.pair_with(parsed);
                (own.end, waiting) = (raw.end, None);
            }
            (item, _) => {
                if let Found::Record { parsed, .. } = &item {
                    waiting = parsed.awaits_solution().then_some(all.len());
                }
                all.push(item);
            }
        }
    }
    all
}
