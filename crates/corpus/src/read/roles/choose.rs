//! Choosing the role of each field, from the flags, the names and the first records.

use std::ops::Range;

use super::candidate::{Candidate, choose_answers, choose_puzzle, choose_solution};
use super::names::{FieldKind, rule_of};
use super::parsed::Field;
use super::record::{Roles, is_absent, joined, names_variant, rules_of};
use super::sample::Sample;
use crate::read::error::Failure;
use crate::read::find::{Context, Notation, TextGrid};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::rules::RuleChoice;
use ninefold_core::geometry::Geometry;

/// How many records decide the size.
const SIZE_ROWS: usize = 32;

impl Sample<'_> {
    /// `given` is what flags and comments say of the rules.
    pub(crate) fn choose(&self, options: &ReadOptions, given: &RuleChoice) -> Result<Roles, Failure> {
        let size = given.known_size().or(self.size);
        let is_scoring = options.solutions == SolutionUse::Answers;

        // Flags take their columns first, and then the rules do.
        let mut series = self.series();
        let mut take = |wanted: &Option<String>, flag| {
            let Some(wanted) = wanted else { return Ok::<_, Failure>(None) };
            let columns = self.named(wanted, flag, size.unwrap_or(9))?;
            series.retain(|own| !columns.contains(&own.start));
            Ok(Some(columns))
        };
        let named_puzzle = take(&options.puzzle_column, "--puzzle-column")?;
        let solution_flag = if is_scoring { "--answer-column" } else { "--solution-column" };
        let named_solution = take(&options.solution_column, solution_flag)?;
        let named_regions = take(&given.region_column, "--region-column")?;
        let rule_columns = self.take_rule_columns(&mut series, named_regions, given);

        let has_own_sizes = rule_columns.iter().any(|&(_, rule)| rule != "variant" && rule != "other");
        let is_mixed = given.is_any_size || (size.is_none() && has_own_sizes);
        let notation = self.notation(named_puzzle.as_ref(), &series, size)?;
        let notation_of =
            |text: &[u8]| if is_mixed { Notation::of(&[text], size).unwrap_or(notation) } else { notation };
        let candidate = |columns| Candidate::new(self, columns, &notation_of);
        let mut others: Vec<_> = series.into_iter().map(candidate).collect();

        let puzzle = match named_puzzle {
            Some(columns) => candidate(columns),
            None => others.remove(choose_puzzle(&others, self)?),
        };
        if size.is_none() && !has_own_sizes && puzzle.content.has_prose {
            self.refuse_two_sizes(&puzzle.columns, &notation_of)?;
        }
        // A canonical form may be a full grid, but it solves nothing.
        others.retain(|other| other.name != "canonical");
        if !names_variant(&rule_columns) {
            let prose = others.iter().filter(|other| other.kind != FieldKind::Answer).chain([&puzzle]);
            for Candidate { columns, .. } in prose.filter(|own| own.content.has_text) {
                let check = |row: &Vec<Field>| given.check_prose(&joined(row, columns));
                self.rows.iter().try_for_each(check).map_err(Failure::Unreadable)?;
            }
        }
        let solution = match named_solution {
            Some(columns) => columns,
            None if is_scoring => choose_answers(&others)?,
            None => choose_solution(&others, options.solutions)?,
        };

        let (usual_rules, notation, geometry) =
            self.usual_rules(given, &rule_columns, notation, is_mixed.then_some(&puzzle.columns))?;
        let is_even = |&(at, _): &(usize, _)| self.rows.iter().all(|row| row.get(at) == self.rows[0].get(at));
        let judges_all = options.solutions == SolutionUse::Checked && options.solution_column.is_none();
        others.retain(|other| judges_all && other.columns != solution);
        let states_solution = |row: &Vec<Field>| !is_absent(&joined(row, &solution));
        let Candidate { columns, content, .. } = puzzle;
        // To a check, a few blanks in a file of full grids are the damage, and not the full grids.
        let is_damage =
            options.solutions == SolutionUse::Checked && content.with_blanks * 10 < content.with_full;
        Ok(Roles {
            names: self.names.clone(),
            has_blanks: (content.with_grids > 0).then_some(content.with_blanks > 0 && !is_damage),
            has_solutions: self.rows.iter().any(states_solution)
                || (content.with_blanks.min(content.with_full) * 2 > self.rows.len()),
            puzzle: columns,
            searched: others.into_iter().map(|other| other.columns).collect(),
            solution,
            has_even_rules: !given.is_any_size && rule_columns.iter().all(is_even),
            rule_columns,
            given_rules: given.clone(),
            usual_rules,
            geometry,
            notation,
            solutions: options.solutions,
            judges_full_grids: judges_all,
            judges_puzzles: options.puzzle_column.is_none(),
        })
    }

    /// Takes the columns that give rules out of `series`. Each has its rule, in the order in which they apply.
    fn take_rule_columns(
        &self,
        series: &mut Vec<Range<usize>>,
        regions: Option<Range<usize>>,
        given: &RuleChoice,
    ) -> Vec<(usize, &'static str)> {
        let mut found = Vec::from_iter(regions.map(|columns| (0, columns.start, "regions")));
        series.retain(|columns| {
            let (1, Some((rank, rule))) = (columns.len(), rule_of(&self.names[columns.start])) else {
                return true;
            };
            if rule != "regions" || !given.has_shapes() {
                found.push((rank, columns.start, rule));
            }
            false
        });
        found.sort_unstable();
        found.into_iter().map(|(_, at, rule)| (at, rule)).collect()
    }

    /// How the grids are written in the `puzzle`, or else in those of the `series` that may be it.
    fn notation(
        &self,
        puzzle: Option<&Range<usize>>,
        series: &[Range<usize>],
        size: Option<usize>,
    ) -> Result<Notation, Failure> {
        let may_be_puzzle =
            |columns: &&Range<usize>| FieldKind::of(&self.names[columns.start]) <= FieldKind::Solution;
        let sized = puzzle.map_or_else(|| series.iter().filter(may_be_puzzle).collect(), |only| vec![only]);
        let rows = self.rows.iter().take(SIZE_ROWS);
        let texts: Vec<_> = rows.flat_map(|row| sized.iter().map(|columns| joined(row, columns))).collect();
        Notation::of(&texts.iter().map(|text| &**text).collect::<Vec<_>>(), size).map_err(Failure::Unreadable)
    }

    /// Fails if a prompt ends with a puzzle of another size. Either may be only an example.
    fn refuse_two_sizes(
        &self,
        columns: &Range<usize>,
        notation_of: &dyn Fn(&[u8]) -> Notation,
    ) -> Result<(), Failure> {
        let is_puzzle = |grid: &TextGrid| grid.reading.is_ok() && !grid.is_full && !grid.is_empty();
        for text in self.rows.iter().take(SIZE_ROWS).map(|row| joined(row, columns)) {
            let own = notation_of(&text);
            let Some(last) = own.grids(&text, Context::Field).into_iter().rfind(is_puzzle) else { continue };
            let rest = &text[last.span.end..];
            if let Ok(other) = Notation::of(&[rest], None)
                && other.grids(rest, Context::Field).iter().any(is_puzzle)
            {
                let (own, other) = (own.size, other.size);
                return Err(Failure::Usage(format!(
                    "a prompt has both a {own}×{own} and a {other}×{other} puzzle; choose one with --size"
                )));
            }
        }
        Ok(())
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
}
