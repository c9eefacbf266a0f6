//! Choosing the role of each field, from the flags, the names and the first records.

use std::collections::HashMap;
use std::ops::Range;

use super::names::{FieldKind, is_fact, is_shared, is_sure, numbered, rule_of, stem};
use super::parsed::Field;
use super::record::{Roles, is_absent, joined, names_variant, rules_of};
use crate::read::error::Failure;
use crate::read::find::{Context, Notation, Value, has_word, is_scientific};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::rules::RuleChoice;
use ninefold_core::geometry::{Geometry, SIZES, size_of_cells};

/// How many records decide the roles, and how many of those decide the size.
pub(crate) const SAMPLE_ROWS: usize = 256;
const SIZE_ROWS: usize = 32;

/// The most columns that a message names.
const COLUMNS_NAMED: usize = 12;

/// The first records of an input. A row may have fewer fields than there are names.
#[derive(Default)]
pub(crate) struct Sample<'a> {
    pub(crate) names: Vec<String>,
    pub(crate) rows: Vec<Vec<Field<'a>>>,
    /// The size, if the format has found it already.
    pub(crate) size: Option<usize>,
    positions: HashMap<String, usize>,
}

/// A column, or a series that may hold a grid between them, and what the sample has in it.
struct Candidate {
    columns: Range<usize>,
    name: String,
    kind: FieldKind,
    /// For each row, its last grid with blanks.
    puzzles: Vec<Option<Value>>,
    /// How many rows have a grid with blanks, how many end with a full one, and how many have any.
    with_blanks: usize,
    with_full: usize,
    with_grids: usize,
    has_prose: bool,
    /// Whether it has only numbers, or has neither a name nor any value.
    is_numbers: bool,
}

impl<'a> Sample<'a> {
    pub(crate) fn new(names: Vec<String>, rows: Vec<Vec<Field<'a>>>) -> Self {
        Self { names, rows, ..Self::default() }
    }

    /// Adds a row whose fields bring their own names.
    pub(crate) fn push(&mut self, fields: Vec<(String, Field<'a>)>) {
        let mut row = Vec::new();
        for (name, field) in fields {
            let at = *self.positions.entry(name).or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
            row.resize(row.len().max(at + 1), Field::default());
            row[at] = field;
        }
        self.rows.push(row);
    }

    /// Each column, except that numbered ones with a cell or a row in each are joined.
    fn series(&self) -> Vec<Range<usize>> {
        let is_short = |at: usize| {
            let is_long =
                |row: &&Vec<Field>| row.get(at).is_some_and(|field| field.text.trim_ascii().len() > 25);
            self.rows.iter().filter(is_long).count() * 2 <= self.rows.len()
        };
        let stem_at = |at: usize| {
            let name = &self.names[at];
            let is_letter = name.rsplit('.').next().is_some_and(|last| last.len() == 1);
            let is_numbered = is_letter || name.ends_with(|c: char| c.is_ascii_digit());
            (is_numbered && is_short(at)).then(|| stem(name))
        };
        let stems: Vec<_> = (0..self.names.len()).map(stem_at).collect();
        let (mut all, mut start) = (Vec::new(), 0);
        for run in stems.chunk_by(|a, b| a.is_some() && a == b) {
            let has_rows = || {
                self.rows.iter().any(|row| row.get(start).is_some_and(|field| field.text.len() == run.len()))
            };
            let width = match run.len() {
                length if size_of_cells(length).is_some() || (SIZES.contains(&length) && has_rows()) => {
                    length
                }
                length if length.is_multiple_of(2) && size_of_cells(length / 2).is_some() => length / 2,
                _ => 1,
            };
            all.extend((start..start + run.len()).step_by(width).map(|first| first..first + width));
            start += run.len();
        }
        all
    }

    /// The columns that a flag names: one, or the series that starts there.
    fn named(
        &self,
        wanted: &str,
        flag: &str,
        series: &[Range<usize>],
        size: usize,
    ) -> Result<Range<usize>, Failure> {
        let by_name =
            |is_same: fn(&str, &str) -> bool| self.names.iter().position(|name| is_same(name, wanted));
        let by_number = wanted.parse::<usize>().ok().filter(|number| (1..=self.names.len()).contains(number));
        let found = by_name(|a, b| a == b)
            .or(by_name(str::eq_ignore_ascii_case))
            .or(by_number.map(|number| number - 1));
        // `messages` may be all that the user sees of `messages.assistant`.
        let is_inner = |name: &String| name.strip_prefix(wanted).is_some_and(|rest| rest.starts_with('.'));
        let fits = |name: &String| {
            is_inner(name)
                && (FieldKind::of(name) <= FieldKind::LikelyPuzzle) == (flag == "--puzzle-column")
                && (flag == "--puzzle-column" || is_sure(name))
        };
        let inner: Vec<usize> = (0..self.names.len()).filter(|&at| fits(&self.names[at])).collect();
        let Some(at) = found.or(inner.first().copied().filter(|_| inner.len() == 1)) else {
            let names = listed(self.names.iter());
            return Err(Failure::Usage(format!(
                "{flag}: there is no column {wanted:?}; the columns are {names}"
            )));
        };
        let are_cells = |row: &Vec<Field>| {
            row.get(at..at + size * size).is_some_and(|cells| cells.iter().all(|cell| cell.text.len() <= 4))
        };
        Ok(match series.iter().find(|columns| columns.start == at) {
            Some(columns) if columns.len() > 1 => columns.clone(),
            _ if self.rows.first().is_some_and(are_cells) => at..at + size * size,
            _ => at..at + 1,
        })
    }

    fn candidate(&self, columns: Range<usize>, notation: impl Fn(&[u8]) -> Notation) -> Candidate {
        let name = self.names[columns.start].clone();
        let (kind, puzzles) = (FieldKind::of(&name), Vec::new());
        let mut found = Candidate {
            columns,
            name,
            kind,
            puzzles,
            with_blanks: 0,
            with_full: 0,
            with_grids: 0,
            has_prose: false,
            is_numbers: false,
        };
        let mut has_text = false;
        for row in &self.rows {
            let text = joined(row, &found.columns);
            let mut grids =
                if text.len() >= 12 { notation(&text).grids(&text, Context::Field) } else { Vec::new() };
            grids.retain(|grid| grid.is_long && (grid.reading.is_ok() || grid.span.len() > 40));
            let puzzle = grids.iter().rfind(|grid| !grid.is_full);
            found.puzzles.push(puzzle.and_then(|grid| grid.reading.clone().ok()));
            found.with_blanks += usize::from(puzzle.is_some());
            found.with_full += usize::from(grids.last().is_some_and(|grid| grid.is_full));
            found.with_grids += usize::from(!grids.is_empty() || is_scientific(&text));
            found.has_prose |= text.trim_ascii().contains(&b' ') && has_word(&text);
            let is_number = text.len() < 24 && text.iter().all(|byte| b"0123456789.,-+% ".contains(byte));
            has_text |= !is_number && !is_absent(&text);
            found.is_numbers |= is_number && !is_absent(&text);
        }
        found.is_numbers |= found.name == numbered(found.columns.start);
        found.is_numbers &= !has_text && found.with_grids == 0;
        found
    }

    /// `given` is what flags and comments say of the rules.
    pub(crate) fn choose(&self, options: &ReadOptions, given: &RuleChoice) -> Result<Roles, Failure> {
        let (mut series, size) = (self.series(), given.known_size().or(self.size));
        let solution_flag =
            if options.solutions == SolutionUse::Answers { "--answer-column" } else { "--solution-column" };
        let flags = [
            (&options.puzzle_column, "--puzzle-column"),
            (&options.solution_column, solution_flag),
            (&given.region_column, "--region-column"),
        ];
        let mut named = [None, None, None];
        for (columns, (wanted, flag)) in named.iter_mut().zip(flags) {
            *columns = wanted
                .as_ref()
                .map(|wanted| self.named(wanted, flag, &series, size.unwrap_or(9)))
                .transpose()?;
        }
        series.retain(|own| !named.iter().flatten().any(|columns| columns.contains(&own.start)));
        let [named_puzzle, named_solution, named_regions] = named;

        let rule_at =
            |columns: &Range<usize>| rule_of(&self.names[columns.start]).filter(|_| columns.len() == 1);
        let mut rule_columns: Vec<_> =
            series.iter().filter_map(|columns| Some((rule_at(columns)?, columns.start))).collect();
        rule_columns.retain(|((_, rule), _)| *rule != "regions" || !given.has_shapes());
        rule_columns.extend(named_regions.map(|columns| ((0, "regions"), columns.start)));
        rule_columns.sort_unstable();
        let rule_columns: Vec<_> = rule_columns.into_iter().map(|((_, rule), at)| (at, rule)).collect();
        series.retain(|columns| rule_at(columns).is_none());

        let may_be_puzzle =
            |columns: &&Range<usize>| FieldKind::of(&self.names[columns.start]) <= FieldKind::Solution;
        let sized: Vec<_> = named_puzzle
            .as_ref()
            .map_or_else(|| series.iter().filter(may_be_puzzle).collect(), |columns| vec![columns]);
        let texts: Vec<_> = self
            .rows
            .iter()
            .take(SIZE_ROWS)
            .flat_map(|row| sized.iter().map(|columns| joined(row, columns)))
            .collect();
        let is_mixed = given.is_any_size
            || (size.is_none() && rule_columns.iter().any(|it| it.1 != "variant" && it.1 != "other"));
        let of_texts = |texts: &[&[u8]]| Notation::of(texts, size).map_err(Failure::Unreadable);
        let notation = of_texts(&texts.iter().map(|text| &**text).collect::<Vec<_>>())?;
        let notation_of =
            |text: &[u8]| if is_mixed { of_texts(&[text]).unwrap_or(notation) } else { notation };
        let mut others: Vec<_> =
            series.into_iter().map(|columns| self.candidate(columns, notation_of)).collect();

        let puzzle = match named_puzzle {
            Some(columns) => self.candidate(columns, notation_of),
            None => {
                let at = self.choose_puzzle(&others)?;
                others.remove(at)
            }
        };
        // A canonical form may be a full grid, but it solves nothing.
        others.retain(|other| other.name != "canonical");
        if !names_variant(&rule_columns) {
            for column in others.iter().filter(|other| other.kind != FieldKind::Answer).chain([&puzzle]) {
                self.check_prose(column, given).map_err(Failure::Unreadable)?;
            }
        }
        let solution = match named_solution {
            Some(columns) => columns,
            None if options.solutions == SolutionUse::Answers => choose_answers(&others)?,
            None => choose_solution(&others, options.solutions)?,
        };

        let (usual_rules, notation, geometry) =
            self.usual_rules(given, &rule_columns, notation, is_mixed.then_some(&puzzle.columns))?;
        let is_even = |&(at, _): &(usize, _)| self.rows.iter().all(|row| row.get(at) == self.rows[0].get(at));
        let has_even_rules = !given.is_any_size && rule_columns.iter().all(is_even);
        let judges_all = options.solutions == SolutionUse::Checked && options.solution_column.is_none();
        let is_searched = |other: &&Candidate| judges_all && other.columns != solution;
        let states_solution = |row: &Vec<Field>| !is_absent(&joined(row, &solution));
        Ok(Roles {
            names: self.names.clone(),
            has_blanks: (puzzle.with_grids > 0).then_some(puzzle.with_blanks > 0),
            has_solutions: self.rows.iter().any(states_solution)
                || (puzzle.with_blanks.min(puzzle.with_full) * 2 > self.rows.len()),
            puzzle: puzzle.columns,
            searched: others.iter().filter(is_searched).map(|other| other.columns.clone()).collect(),
            solution,
            rule_columns,
            given_rules: given.clone(),
            usual_rules,
            geometry,
            has_even_rules,
            notation,
            solutions: options.solutions,
            judges_full_grids: judges_all,
            judges_puzzles: options.puzzle_column.is_none(),
        })
    }

    /// The rules of the first record whose rules can be read. If sizes are mixed, its `puzzle` gives the size.
    fn usual_rules(
        &self,
        given: &RuleChoice,
        rule_columns: &[(usize, &'static str)],
        notation: Notation,
        puzzle: Option<&Range<usize>>,
    ) -> Result<(RuleChoice, Notation, Geometry), Failure> {
        let rules_in = |row: &Vec<Field>| {
            let value = |&(at, rule): &(usize, _)| Some((&*self.names[at], rule, &*row.get(at)?.text));
            let rules = rules_of(given, rule_columns.iter().filter_map(value))?;
            let own = match puzzle {
                Some(columns) => Notation::of(&[&joined(row, columns)], rules.known_size())?,
                None => notation,
            };
            Ok((rules, own))
        };
        let first =
            self.rows.iter().map(rules_in).find(Result::is_ok).or_else(|| self.rows.first().map(rules_in));
        let (mut rules, notation) = first.unwrap_or(Ok((given.clone(), notation))).map_err(Failure::Usage)?;
        rules.size = Some(notation.size);
        // A record whose regions are wrong spoils only itself.
        if !rule_columns.is_empty() && rules.geometry_at(notation.size).is_err() {
            rules = RuleChoice { boxes: Some((1, notation.size)), ..RuleChoice::default() };
        }
        let geometry = rules.geometry_at(notation.size).map_err(|error| Failure::Usage(error.to_string()))?;
        Ok((rules, notation, geometry))
    }

    /// Fails if a column declares rules that are not `given`.
    fn check_prose(&self, column: &Candidate, given: &RuleChoice) -> Result<(), String> {
        // In these, `killer` is short for the phrase.
        let is_short = ["type", "rules", "constraints"].contains(&&*column.name.to_lowercase());
        if !column.has_prose && !is_short {
            return Ok(());
        }
        let ending: &[u8] = if is_short { b" sudoku" } else { b"" };
        self.rows
            .iter()
            .try_for_each(|row| given.check_prose(&[&joined(row, &column.columns), ending].concat()))
    }

    fn choose_puzzle(&self, all: &[Candidate]) -> Result<usize, Failure> {
        let has_blanks = all.iter().any(|own| own.with_blanks > 0);
        // A name outranks the others only if its column has puzzles, or none has.
        let rank = |own: &Candidate| match own.kind {
            FieldKind::Puzzle if own.with_grids > 0 => Some(0),
            FieldKind::LikelyPuzzle if own.with_blanks > 0 => Some(1),
            FieldKind::Unknown if own.with_blanks > 0 && own.with_blanks >= own.with_full => Some(2),
            FieldKind::Puzzle if !own.is_numbers => Some(3),
            FieldKind::LikelyPuzzle if own.with_grids > 0 && !has_blanks => Some(4),
            FieldKind::Unknown if own.with_grids > 0 && !has_blanks => Some(5),
            _ => None,
        };
        let is_empty = |own: &Candidate| self.rows.is_empty() || own.name.is_empty();
        let best = all.iter().filter_map(rank).min();
        let mut tied: Vec<usize> =
            (0..all.len()).filter(|&at| best.is_some() && rank(&all[at]) == best).collect();
        // Two ways to write the same puzzles are no choice.
        tied.dedup_by(|a, b| all[*a].with_blanks > 0 && all[*a].puzzles == all[*b].puzzles);
        let with_grids = || all.iter().filter(|own| own.with_grids > 0).max_by_key(|own| own.with_blanks);
        match tied[..] {
            [only] => Ok(only),
            [] if all.first().is_some_and(is_empty) => Ok(0),
            [] => Err(match with_grids() {
                Some(Candidate { name, .. }) => Failure::OnlySolutions(format!(
                    "the grids of column {name:?} are not named as puzzles; pass --puzzle-column {name:?} to read them"
                )),
                None if all.is_empty() => Failure::Foreign("it holds no puzzles".into()),
                None => Failure::Foreign(format!(
                    "no puzzles were found in its columns {}; name one with --puzzle-column",
                    listed(self.names.iter())
                )),
            }),
            _ => Err(rivals(tied.iter().map(|&at| &all[at]), "hold puzzles", "--puzzle-column")),
        }
    }
}

/// The columns of the stated solutions. A check judges all that are named as such, and this is the first.
fn choose_solution(others: &[Candidate], solutions: SolutionUse) -> Result<Range<usize>, Failure> {
    let rank = |own: &Candidate| match own.kind {
        FieldKind::Solution if own.with_grids > 0 => Some(u8::from(!is_sure(&own.name))),
        FieldKind::Answer if own.with_grids > 0 => Some(2),
        FieldKind::Solution | FieldKind::Answer if is_sure(&own.name) && !own.is_numbers => Some(3),
        FieldKind::Unknown if own.with_grids > own.with_blanks => Some(4),
        FieldKind::LikelyPuzzle if own.with_full > own.with_blanks => Some(4),
        _ => None,
    };
    let mut ranked: Vec<_> = others.iter().filter(|own| rank(own).is_some()).collect();
    ranked.sort_by_key(|own| rank(own));
    let Some(&best) = ranked.first() else { return Ok(0..0) };
    ranked.retain(|own| match solutions {
        SolutionUse::Checked => std::ptr::eq(*own, best) || rank(own) == Some(4),
        SolutionUse::Stated => std::ptr::eq(*own, best) || (rank(own) == rank(best) && own.with_grids > 0),
        _ => false,
    });
    if ranked.len() > 1 {
        return Err(rivals(ranked.into_iter(), "may hold the solutions", "--solution-column"));
    }
    Ok(best.columns.clone())
}

/// The columns of a model's answers. The truth is taken only if nothing else could be them.
fn choose_answers(others: &[Candidate]) -> Result<Range<usize>, Failure> {
    let rank = |own: &Candidate| match own.kind {
        FieldKind::Answer if own.with_grids > 0 || is_sure(&own.name) => Some(0),
        _ if own.is_numbers => None,
        FieldKind::Answer if own.has_prose => Some(1),
        FieldKind::Unknown if own.with_grids > 0 || (own.has_prose && !is_fact(&own.name)) => Some(2),
        FieldKind::LikelyPuzzle if own.with_full > own.with_blanks => Some(2),
        FieldKind::Puzzle | FieldKind::LikelyPuzzle => None,
        _ => Some(3),
    };
    let best = others.iter().filter_map(rank).min();
    let mut tied: Vec<_> = others.iter().filter(|own| best.is_some() && rank(own) == best).collect();
    if best == Some(0) && tied.iter().all(|own| is_shared(&own.name)) {
        let is_rival = |own: &&Candidate| rank(own) == Some(1) || (rank(own) == Some(2) && own.with_full > 0);
        tied.extend(others.iter().filter(is_rival));
    }
    match tied[..] {
        [] => return Ok(0..0),
        [only]
            if best < Some(2)
                || only.with_grids > 0 && only.kind != FieldKind::Aside
                || is_sure(&only.name) =>
        {
            return Ok(only.columns.clone());
        }
        _ if best >= Some(2) => tied = others.iter().filter(|own| rank(own).is_some()).collect(),
        _ => {}
    }
    let names = listed(tied.into_iter().map(|own| &own.name));
    Err(Failure::Usage(format!(
        "cannot tell which column has a model's answers; name one of {names} with --answer-column"
    )))
}

fn rivals<'a>(columns: impl Iterator<Item = &'a Candidate>, claim: &str, flag: &str) -> Failure {
    let names: Vec<_> = columns
        .take(COLUMNS_NAMED)
        .map(|own| format!("{} ({:?})", own.columns.start + 1, own.name))
        .collect();
    let each = if names.len() == 2 { "both" } else { "all" };
    Failure::Usage(format!("columns {} {each} {claim}; choose one with {flag}", names.join(" and ")))
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(COLUMNS_NAMED).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}
