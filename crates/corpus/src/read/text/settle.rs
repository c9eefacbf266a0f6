//! Turning an outline into a plan: choosing the roles, reading the titles, and trying the first records.

use std::ops::Range;

use super::found::Found;
use super::learn::skeleton;
use super::outline::{Outline, SAMPLE_BYTES};
use super::plan::{Format, TextPlan};
use super::view::{View, count_lines, has_content, trim};
use crate::read::error::Failure;
use crate::read::options::ReadOptions;
use crate::read::printable::decode;
use crate::read::roles::{Parsed, SAMPLE_ROWS};
use crate::read::rules::RuleChoice;

/// One of the first records, and the step that read it.
type Tried = (Parsed, Range<usize>);

pub(super) fn failure_at(view: View, position: usize, cause: &str) -> Failure {
    Failure::Unreadable(format!("line {}: {cause}", 1 + count_lines(&view.bytes[..position])))
}

impl Outline<'_> {
    /// Unless it `may_pair`, each grid is a record.
    pub(super) fn settle(
        self,
        view: View,
        options: &ReadOptions,
        commented_rules: RuleChoice,
        may_pair: bool,
    ) -> Result<TextPlan, Failure> {
        let Self { format, titles_end, start, sample, has_tuples } = self;
        let roles = sample.choose(options, &options.rules.or(commented_rules.clone()))?;
        let footer = match (format, view.bytes.get(start)) {
            (Format::JsonList { .. }, Some(b'\r' | b'\n')) => "\n]\n",
            (Format::JsonList { .. }, _) => "]\n",
            _ => "",
        };
        let frame = Some([view.bytes[..start].to_vec(), footer.into()]);
        let mut plan = TextPlan {
            has_tuples,
            start,
            frame,
            commented_rules,
            is_strict: options.strict,
            ..TextPlan::new(format, roles)
        };
        if plan.is_by_line() {
            read_titles(&mut plan, View::whole(&view.bytes[..titles_end]))?;
        }

        let (mut tried, mut at): (Vec<Tried>, _) = (Vec::new(), start);
        while tried.len() < SAMPLE_ROWS
            && at < SAMPLE_BYTES
            && let Ok((found, next)) = plan.step_unpaired(view, at, true)
        {
            tried.extend(found.iter().filter_map(|found| Some((found.parsed()?.clone(), at..next))));
            at = next;
        }
        let is_pair = |two: &[Tried]| two[0].0.awaits_solution() && two[1].0.is_solution();
        let pairs = tried.windows(2).filter(|two| is_pair(two)).count();
        let puzzles = tried.iter().filter(|(parsed, _)| parsed.awaits_solution()).count();
        let stated = tried.iter().filter(|(parsed, _)| matches!(parsed.solution, Some(Ok(_)))).count();
        plan.has_records = !tried.is_empty();
        // Solutions may be missing, if every full grid follows a puzzle.
        let full = tried.iter().filter(|(parsed, _)| parsed.is_solution()).count();
        let alternates = pairs * 2 > puzzles || (pairs == full && pairs >= 4 && pairs * 4 > puzzles);
        plan.is_paired =
            may_pair && plan.roles.solution.is_empty() && alternates && !tried[0].0.is_solution();
        plan.roles.has_solutions |= plan.is_paired || stated * 2 > tried.len();
        let steps = 1 + usize::from(plan.is_paired);
        plan.record_bytes = ((at - start) * steps / tried.len().max(1)).max(1);
        if format == Format::Lines {
            plan.words = words_of_lines(&plan, view, &tried);
        }

        let is_usual =
            |(parsed, _): &Tried| parsed.puzzle.is_ok() && parsed.rules.is_none() && parsed.others.is_empty();
        let usual =
            tried.windows(2).filter(|two| two.iter().all(is_usual) && (!plan.is_paired || is_pair(two)));
        // The first element of a list may have other space before it.
        let mut usual = usual.skip(usize::from(!plan.is_by_line())).take(8);
        plan.skeleton =
            usual.find_map(|two| skeleton(&plan, view.bytes, &[two[0].1.clone(), two[1].1.clone()][..steps]));
        Ok(plan)
    }
}

/// Notes the lines above the records. A number alone there is their count.
fn read_titles(plan: &mut TextPlan, above: View) -> Result<(), Failure> {
    for (line, number) in above.lines(0).zip(1..) {
        if let Some(Found::Fatal(position, cause)) = Found::in_skipped(plan, line) {
            return Err(failure_at(above, position, &cause));
        }
        match decode(trim(line.text)).trim_end_matches([',', ';', '\t']).parse() {
            Ok(count) => plan.announced = Some(count),
            Err(_) if has_content(&line) => plan.titles.push(number),
            Err(_) => {}
        }
    }
    Ok(())
}

/// How many words the first line has beside its puzzle, and which is the solution.
fn words_of_lines(plan: &TextPlan, view: View, tried: &[Tried]) -> (usize, Range<usize>) {
    let words = |(_, step): &Tried| {
        let line = &view.bytes[step.clone()];
        plan.other_words(line).into_iter().map(|word| &line[word]).collect::<Vec<_>>()
    };
    let count = tried.iter().find(|(parsed, _)| parsed.puzzle.is_ok()).map_or(0, |first| words(first).len());
    let stating = tried.iter().find(|(parsed, _)| matches!(parsed.solution, Some(Ok(_))));
    match stating.and_then(|line| words(line).iter().position(|word| plan.roles.notation.read(word).is_ok()))
    {
        Some(at) => (count.max(at + 1), at..at + 1),
        None => (count, 0..0),
    }
}
