//! What the first records have in each column, and which column that gives each role.

use std::ops::Range;

use super::names::{FieldKind, is_fact, is_shared, is_sure, numbered};
use super::record::{is_absent, joined};
use super::sample::{COLUMNS_NAMED, Sample, listed};
use crate::read::error::Failure;
use crate::read::find::{Context, Notation, Value, has_word, is_scientific};
use crate::read::options::SolutionUse;

/// A column, or a series that may hold a grid between them.
pub(super) struct Candidate {
    pub(super) columns: Range<usize>,
    pub(super) name: String,
    pub(super) kind: FieldKind,
    pub(super) content: Content,
}

#[derive(Default)]
pub(super) struct Content {
    /// For each row, its last grid with blanks.
    puzzles: Vec<Option<Value>>,
    /// How many rows have a grid with blanks, how many end with a full one, and how many have any.
    pub(super) with_blanks: usize,
    pub(super) with_full: usize,
    pub(super) with_grids: usize,
    pub(super) has_prose: bool,
    has_numbers: bool,
    pub(super) has_text: bool,
}

impl Content {
    fn add(&mut self, text: &[u8], notation: Notation) {
        let mut grids = notation.grids(text, Context::Field);
        grids.retain(|grid| grid.is_long && (grid.reading.is_ok() || grid.span.len() > 40));
        let puzzle = grids.iter().rfind(|grid| !grid.is_full);
        self.puzzles.push(puzzle.and_then(|grid| grid.reading.clone().ok()));
        self.with_blanks += usize::from(puzzle.is_some());
        self.with_full += usize::from(grids.last().is_some_and(|grid| grid.is_full));
        self.with_grids += usize::from(!grids.is_empty() || is_scientific(text));
        self.has_prose |= text.trim_ascii().contains(&b' ') && has_word(text);
        let is_number = text.len() < 24 && text.iter().all(|byte| b"0123456789.,-+% ".contains(byte));
        self.has_numbers |= is_number;
        self.has_text |= !is_number;
    }
}

impl Candidate {
    pub(super) fn new(sample: &Sample, columns: Range<usize>, notation: &dyn Fn(&[u8]) -> Notation) -> Self {
        let mut content = Content::default();
        for text in sample.rows.iter().map(|row| joined(row, &columns)) {
            if !is_absent(&text) {
                content.add(&text, notation(&text));
            }
        }
        let name = sample.names[columns.start].clone();
        Self { kind: FieldKind::of(&name), columns, name, content }
    }

    fn has_grids(&self) -> bool {
        self.content.with_grids > 0
    }

    fn has_blanks(&self) -> bool {
        self.content.with_blanks > 0
    }

    /// Whether it has only numbers, or has neither a name nor any value.
    fn is_numbers(&self) -> bool {
        let Content { has_numbers, has_text, .. } = self.content;
        !has_text && !self.has_grids() && (has_numbers || self.name == numbered(self.columns.start))
    }

    /// Whether its grids are mostly not puzzles, though its name does not say so.
    fn has_unnamed_solutions(&self) -> bool {
        match self.kind {
            FieldKind::Unknown => self.content.with_grids > self.content.with_blanks,
            FieldKind::LikelyPuzzle => self.content.with_full > self.content.with_blanks,
            _ => false,
        }
    }
}

type Test<'a> = &'a dyn Fn(&Candidate) -> bool;

/// The columns that pass the first test that any passes.
fn first_to_pass<'a>(all: &'a [Candidate], tests: &[Test]) -> Vec<&'a Candidate> {
    let test = tests.iter().find(|test| all.iter().any(test));
    all.iter().filter(|own| test.is_some_and(|test| test(own))).collect()
}

/// The position of the puzzles' column among `all`.
pub(super) fn choose_puzzle(all: &[Candidate], sample: &Sample) -> Result<usize, Failure> {
    let are_all_full = !all.iter().any(Candidate::has_blanks);
    let mut found = first_to_pass(
        all,
        &[
            &|own| own.kind == FieldKind::Puzzle && own.has_grids(),
            &|own| own.kind == FieldKind::LikelyPuzzle && own.has_blanks(),
            &|own| own.kind == FieldKind::Unknown && own.content.with_blanks >= own.content.with_full.max(1),
            // The puzzles may all be damaged, or all be full grids.
            &|own| own.kind == FieldKind::Puzzle && !own.is_numbers(),
            &|own| own.kind <= FieldKind::Unknown && own.has_grids() && are_all_full,
        ],
    );
    // Two ways to write the same puzzles are no choice.
    found.dedup_by(|a, b| a.has_blanks() && a.content.puzzles == b.content.puzzles);
    if found.len() > 1 {
        return Err(rivals(&found, "hold puzzles", "--puzzle-column"));
    }
    if let Some(at) = all.iter().position(|own| found.iter().any(|only| only.columns == own.columns)) {
        return Ok(at);
    }
    if all.first().is_some_and(|first| sample.rows.is_empty() || first.name.is_empty()) {
        return Ok(0);
    }
    Err(match all.iter().filter(|own| own.has_grids()).max_by_key(|own| own.content.with_blanks) {
        Some(Candidate { name, .. }) => Failure::OnlySolutions(format!(
            "the grids of column {name:?} are not named as puzzles; pass --puzzle-column {name:?} to read them"
        )),
        None if all.is_empty() => Failure::Foreign("it holds no puzzles".into()),
        None => Failure::Foreign(format!(
            "no puzzles were found in its columns {}; name one with --puzzle-column",
            listed(sample.names.iter())
        )),
    })
}

/// The columns of the stated solutions. A check judges all that are named as such, and this is the first.
pub(super) fn choose_solution(others: &[Candidate], solutions: SolutionUse) -> Result<Range<usize>, Failure> {
    let is_named = |own: &Candidate| matches!(own.kind, FieldKind::Solution | FieldKind::Answer);
    let mut found = first_to_pass(
        others,
        &[
            &|own| own.kind == FieldKind::Solution && own.has_grids() && is_sure(&own.name),
            &|own| own.kind == FieldKind::Solution && own.has_grids(),
            &|own| is_named(own) && own.has_grids(),
            &|own| is_named(own) && is_sure(&own.name) && !own.is_numbers(),
            &Candidate::has_unnamed_solutions,
        ],
    );
    if solutions != SolutionUse::Stated || !found.iter().any(|own| own.has_grids()) {
        found.truncate(1);
    }
    if solutions == SolutionUse::Checked {
        found.retain(|own| is_named(own));
        found.extend(others.iter().filter(|own| own.has_unnamed_solutions()));
    }
    match found[..] {
        [] => Ok(0..0),
        [only] => Ok(only.columns.clone()),
        _ => Err(rivals(&found, "may hold the solutions", "--solution-column")),
    }
}

/// The columns of a model's answers. The truth is taken only if nothing else could be them.
pub(super) fn choose_answers(others: &[Candidate]) -> Result<Range<usize>, Failure> {
    let is_named = |own: &Candidate| {
        own.kind == FieldKind::Answer && (own.has_grids() || own.content.has_prose || is_sure(&own.name))
    };
    let is_unnamed = |own: &Candidate| {
        (own.kind == FieldKind::Unknown && !own.is_numbers() && !is_fact(&own.name))
            || own.has_unnamed_solutions()
    };
    let is_any = |own: &Candidate| is_unnamed(own) || (own.kind >= FieldKind::Unknown && !own.is_numbers());
    let mut found = first_to_pass(others, &[&is_named, &is_unnamed, &is_any]);

    // A column with no name, or with one that training sets use for the truth, may be the truth beside a model's.
    if let [only] = found[..]
        && (is_unnamed(only) || (is_named(only) && is_shared(&only.name)))
    {
        let is_bare = !only.content.has_prose;
        let is_rival = |own: &&Candidate| match own.kind {
            _ if own.columns == only.columns => false,
            FieldKind::Solution => is_shared(&own.name) && (own.content.has_prose || is_unnamed(only)),
            FieldKind::Answer => is_bare && !own.is_numbers(),
            _ => is_unnamed(own) && (own.content.with_full > 0 || (is_bare && own.content.has_prose)),
        };
        found.extend(others.iter().filter(is_rival));
    }
    match found[..] {
        [] => return Ok(0..0),
        [only]
            if is_named(only)
                || is_sure(&only.name)
                || (only.has_grids() && only.kind != FieldKind::Aside) =>
        {
            return Ok(only.columns.clone());
        }
        [first, ..] if !is_named(first) => found = first_to_pass(others, &[&is_any]),
        _ => {}
    }
    let names = listed(found.into_iter().map(|own| &own.name));
    Err(Failure::Usage(format!(
        "cannot tell which column has a model's answers; name one of {names} with --answer-column"
    )))
}

fn rivals(columns: &[&Candidate], claim: &str, flag: &str) -> Failure {
    let named = columns.iter().take(COLUMNS_NAMED);
    let names: Vec<_> = named.map(|own| format!("{} ({:?})", own.columns.start + 1, own.name)).collect();
    let each = if names.len() == 2 { "both" } else { "all" };
    Failure::Usage(format!("columns {} {each} {claim}; choose one with {flag}", names.join(" and ")))
}
