//! Making a skeleton of one of the first records.

use std::borrow::Cow;
use std::ops::Range;

use super::csv;
use super::plan::{Format, TextPlan, is_separator, json_fields};
use super::skeleton::{Gap, Skeleton, number_length};
use super::view::{View, offset_in};
use crate::read::roles::Field;

/// The longest word of any gap.
const LONGEST_WORD: usize = 4 << 10;

type Gaps = Vec<(Range<usize>, Gap)>;

/// The skeleton of the record in these steps: one, or two for a puzzle and its solution.
pub(super) fn skeleton(plan: &TextPlan, bytes: &[u8], steps: &[Range<usize>]) -> Option<Skeleton> {
    let (roles, record) = (&plan.roles, &bytes[steps[0].start..steps[steps.len() - 1].end]);
    if !roles.has_plain_rows()
        || roles.geometry.size() > 9
        || roles.puzzle.len() > 1
        || roles.solution.len() > 1
    {
        return None;
    }
    let mut gaps = Vec::new();
    for (step, grid) in steps.iter().zip([Gap::Puzzle, Gap::Solution]) {
        let text = &bytes[step.clone()];
        gaps.extend(match plan.format {
            Format::Typed => return None,
            Format::Lines => gaps_of_line(plan, record, text, grid)?,
            Format::Table { delimiter, .. } => {
                gaps_of_fields(plan, record, &csv::row(View::whole(text), 0, delimiter).ok()?.1.ok()?, grid)?
            }
            Format::JsonLines | Format::JsonList { .. } => {
                let (key, value) = plan.json_member(text)?;
                let (fields, late) = plan.in_order(json_fields(key, value, plan.has_tuples).ok()?);
                gaps_of_fields(plan, record, &late.is_empty().then_some(fields)?, grid)?
            }
        });
    }
    let count = |wanted| gaps.iter().filter(|(_, gap)| *gap == wanted).count();
    let needs_solution =
        plan.is_paired || roles.reads_solutions() || (roles.has_solutions && plan.format == Format::Lines);
    if count(Gap::Puzzle) != 1 || !(usize::from(needs_solution)..=1).contains(&count(Gap::Solution)) {
        return None;
    }
    Skeleton::new(record, gaps, roles.geometry.cells())
}

fn range_in(record: &[u8], part: &[u8]) -> Range<usize> {
    offset_in(record, part)..offset_in(record, part) + part.len()
}

fn gaps_of_line(plan: &TextPlan, record: &[u8], line: &[u8], grid: Gap) -> Option<Gaps> {
    let words: Vec<&[u8]> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    let (size, mut gaps) = (plan.roles.geometry.size(), Vec::new());
    // Between them, the other words have no room for more than two rows of a grid.
    let limit = 1 + 2 * size / words.iter().filter(|word| word.len() != size * size).count().max(1);
    for word in &words {
        let range = range_in(record, word);
        let gap = match word.len() {
            length
                if length == size * size
                    && (words.len() == 1 || word.iter().any(|byte| b".0".contains(byte))) =>
            {
                grid
            }
            length if length == size * size => Gap::Solution,
            length if length < limit => Gap::Word { ends: [b'"', *record.get(range.end)?], limit },
            _ => return None,
        };
        gaps.push((range, gap));
    }
    Some(gaps)
}

fn gaps_of_fields(plan: &TextPlan, record: &[u8], fields: &[Field], grid: Gap) -> Option<Gaps> {
    let (roles, mut gaps) = (&plan.roles, Vec::new());
    if fields.len() != roles.names.len() {
        return None;
    }
    for (column, field) in fields.iter().enumerate() {
        // A field that was unescaped is not in the record, and stays part of a literal. So do the rules.
        let (Cow::Borrowed(value), Some(limit)) = (&field.text, roles.harmless_length(column)) else {
            continue;
        };
        if !record.as_ptr_range().contains(&value.as_ptr()) {
            continue;
        }
        let (range, limit, is_grid) =
            (range_in(record, value), limit.min(LONGEST_WORD), value.len() == roles.geometry.cells());
        let gap = match plan.format {
            _ if roles.puzzle.contains(&column) => is_grid.then_some(grid)?,
            _ if roles.solution.contains(&column) && is_grid => Gap::Solution,
            _ if value.len() >= limit => return None,
            Format::Table { .. } if record[..range.start].ends_with(b"\"") => {
                Gap::Word { ends: [b'"'; 2], limit }
            }
            Format::Table { delimiter, .. } => Gap::Word { ends: [b'"', delimiter], limit },
            _ if !field.is_json => Gap::Word { ends: [b'"', b'\\'], limit },
            _ if number_length(&record[range.start..]) == Some(value.len()) => Gap::Number,
            _ => continue,
        };
        gaps.push((range, gap));
    }
    Some(gaps)
}
