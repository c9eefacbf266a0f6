//! Choosing the columns from their names and the first rows. A name outranks what the rows show.

use std::ops::Range;

use super::columns::{Column, Columns};
use super::hints::{Hints, Refusal, SolutionUse};
use super::names::{Role, is_sure_solution, may_be_models, model_rank};
use super::search::{holds_puzzle, read_puzzle};
use super::sizes::Notation;
use super::text::trim;
use super::value::{Value, bare};
use super::variants::Declarer;
use super::wide;

/// The most rows that are looked at, while a column that is named like a solution shows no grid.
pub(crate) const SAMPLE_ROWS: usize = 256;

/// The most that the size and the puzzle's column wait for.
const PUZZLE_ROWS: usize = 32;

/// What the rows show of one column.
#[derive(Clone, Default)]
struct Contents {
    /// The first puzzle with blanks.
    open: Option<Value>,
    has_damaged: bool,
    /// Whether it has something that is nothing like a puzzle, and whether that was long enough to be prose.
    has_other: bool,
    has_prose: bool,
}

/// The first rows of an input.
pub(crate) struct Sample {
    hints: Hints,
    columns: Vec<Column>,
    /// Each value with the position of its column.
    rows: Vec<Vec<(usize, Vec<u8>)>>,
    contents: Vec<Contents>,
}

/// The columns of a puzzle's cells, and those of its solution's, which may be none.
type Halves = (Range<usize>, Range<usize>);

fn one(column: Option<usize>) -> Range<usize> {
    column.map_or(0..0, |at| at..at + 1)
}

impl Sample {
    pub fn new(hints: &Hints) -> Self {
        Self { hints: hints.clone(), columns: Vec::new(), rows: Vec::new(), contents: Vec::new() }
    }

    /// Adds a column, and returns its position. An empty name stands for none.
    pub fn column(&mut self, name: &str) -> usize {
        self.columns.push(Column::new(name, self.columns.len()));
        self.columns.len() - 1
    }

    /// Adds unnamed columns until there are `width`.
    pub(super) fn widen(&mut self, width: usize) {
        (self.columns.len()..width).for_each(|_| _ = self.column(""));
    }

    /// Adds a row that has a text for each column in turn.
    pub(crate) fn observe(&mut self, texts: &[&[u8]]) {
        self.observe_some(texts.iter().map(|text| text.to_vec()).enumerate().collect());
    }

    pub(super) fn observe_some(&mut self, values: Vec<(usize, Vec<u8>)>) {
        self.rows.push(values);
    }

    /// Chooses the columns, or returns `None` if more rows could change the choice and none `is_last`.
    pub fn choose(&mut self, is_last: bool) -> Result<Option<Columns>, Refusal> {
        if !is_last && !self.rows.len().is_power_of_two() {
            return Ok(None);
        }
        let owned = std::mem::take(&mut self.rows);
        let chosen = self.choose_by(&owned, is_last || owned.len() >= SAMPLE_ROWS);
        self.rows = owned;
        chosen
    }

    fn choose_by(
        &mut self,
        values: &[Vec<(usize, Vec<u8>)>],
        is_last: bool,
    ) -> Result<Option<Columns>, Refusal> {
        let is_enough = is_last || values.len() >= PUZZLE_ROWS;
        let rows: Vec<Vec<&[u8]>> = values
            .iter()
            .take(PUZZLE_ROWS)
            .map(|row| row.iter().map(|(_, text)| &text[..]).collect())
            .collect();
        let is_full = |text: &[u8]| bare(text).is_some_and(|value| value.is_full());
        let is_wide = rows.iter().any(|row| wide::is_row(row))
            && !rows.iter().flatten().any(|text| text.len() >= 81 && !is_full(text));
        let is_open = |text: &&[u8]| text.len() >= 81 && read_puzzle(text, Notation::CLASSIC).is_ok();
        let notation = match self.hints.size {
            Some(size @ ..=9) => Notation { size, ..Notation::CLASSIC },
            None if is_wide || rows.iter().flatten().any(is_open) => Notation::CLASSIC,
            _ if is_enough => Notation::decide(&self.hints, |_| rows.clone())?,
            _ => return Ok(None),
        };
        self.survey(values, notation);
        if is_wide {
            self.widen(wide::width(&rows).max(81));
        }
        let wanted = [
            (&self.hints.puzzle_column, "--puzzle-column"),
            (&self.hints.solution_column, "--solution-column"),
            (&self.hints.region_column, "--region-column"),
        ];
        let [puzzle, solution, regions] = match wanted
            .map(|(name, flag)| self.position(name.as_deref(), flag))
        {
            [Ok(puzzle), Ok(solution), Ok(regions)] => [puzzle, solution, regions],
            [Err(refusal), ..] | [_, Err(refusal), _] | [.., Err(refusal)] if is_last => return Err(refusal),
            _ => return Ok(None),
        };
        let (puzzle, beside) = match puzzle {
            _ if is_wide => match self.cells(&rows, puzzle, is_enough)? {
                Some(halves) => halves,
                None => return Ok(None),
            },
            Some(_) => (one(puzzle), 0..0),
            None => match self.puzzle([solution, regions], is_enough)? {
                None if !is_enough => return Ok(None),
                found => (one(found), 0..0),
            },
        };
        let solution = match solution {
            Some(at) if puzzle.contains(&at) => {
                return Err(Refusal::Usage("--solution-column names the column of the puzzles".into()));
            }
            Some(at) if is_wide && at + 81 <= self.columns.len() && !self.columns[at].has_grids => {
                at..at + 81
            }
            None if !beside.is_empty() => beside,
            None => match self.solution(|at| !puzzle.contains(&at) && regions != Some(at)) {
                (_, true) if !is_last && self.hints.wants_solutions() => return Ok(None),
                (None, _) if self.hints.solutions == SolutionUse::Stated => {
                    self.spread_solution(values, &puzzle)
                }
                (found, _) => one(found),
            },
            Some(_) => one(solution),
        };
        Ok(Some(Columns {
            all: self.columns.clone(),
            has_declarers: self.columns.iter().any(|column| column.declarer.is_some()),
            puzzle,
            solution,
            regions,
            notation,
            hints: self.hints.clone(),
        }))
    }

    fn survey(&mut self, rows: &[Vec<(usize, Vec<u8>)>], notation: Notation) {
        self.contents = vec![Contents::default(); self.columns.len()];
        for (at, text) in rows.iter().flatten().filter(|(_, text)| !trim(text).is_empty()) {
            let (Some(column), Some(contents)) = (self.columns.get_mut(*at), self.contents.get_mut(*at))
            else {
                continue;
            };
            column.has_values = true;
            match (text.len() >= 16).then(|| read_puzzle(text, notation)) {
                Some(Ok(value)) if value.is_full() => column.has_full_grids = true,
                Some(Ok(value)) => _ = contents.open.get_or_insert(value),
                _ if holds_puzzle(text) => contents.has_damaged = true,
                _ => {
                    (contents.has_other, contents.has_prose) =
                        (true, contents.has_prose || text.contains(&b' '))
                }
            }
            column.has_grids = column.has_full_grids || contents.open.is_some() || contents.has_damaged;
        }
    }

    /// The columns that pass a test, best name first.
    fn ranked(&self, test: impl Fn(&Column, &Contents) -> bool) -> Vec<usize> {
        let passing =
            self.columns.iter().zip(&self.contents).filter(|(column, contents)| test(column, contents));
        let mut columns: Vec<usize> = passing.map(|(column, _)| column.position).collect();
        columns.sort_by_key(|&at| self.columns[at].role);
        columns
    }

    fn puzzle(&self, taken: [Option<usize>; 2], is_enough: bool) -> Result<Option<usize>, Refusal> {
        let eligible = |test: &dyn Fn(&Column, &Contents) -> bool| {
            self.ranked(|column, contents| {
                let is_answer = self.hints.solutions == SolutionUse::Answers
                    && model_rank(&column.name).is_some_and(|r| r.1);
                let is_taken =
                    taken.contains(&Some(column.position)) || column.declarer == Some(Declarer::Regions);
                !column.role.is_solution() && !is_taken && !is_answer && test(column, contents)
            })
        };
        let named = eligible(&|column, _| matches!(column.role, Role::Puzzle(_)));
        let shown = eligible(&|column, _| matches!(column.role, Role::Puzzle(_)) && column.has_grids);
        let open = eligible(&|_, contents| contents.open.is_some());
        let damaged = eligible(&|column, contents| {
            column.has_grids && contents.open.is_none() && !column.has_full_grids
        });
        if !shown.is_empty() {
            return self.best(&shown).map(Some);
        }
        if !open.is_empty() && (is_enough || (named.is_empty() && damaged.is_empty())) {
            return self.best(&open).map(Some);
        }
        let full = eligible(&|column, _| column.has_full_grids);
        let likely =
            eligible(&|column, contents| matches!(column.role, Role::LikelyPuzzle(_)) && !contents.has_other);
        let fallback = [named, damaged, full, likely].concat().first().copied().filter(|_| is_enough);
        match self.columns.iter().find(|column| column.has_grids) {
            Some(Column { name, .. }) if fallback.is_none() && is_enough => {
                Err(Refusal::OnlySolutions(format!(
                    "only the solution column {name:?} holds grids; to read them, pass --puzzle-column {name:?}"
                )))
            }
            _ => Ok(fallback),
        }
    }

    /// The one of some ranked columns that has the best name, or whose clues all the others keep.
    fn best(&self, columns: &[usize]) -> Result<usize, Refusal> {
        let role = |at: usize| self.columns[at].role;
        let rivals: Vec<usize> = columns.iter().copied().filter(|&at| role(at) == role(columns[0])).collect();
        let is_kept_by =
            |base: usize, other: usize| match (&self.contents[base].open, &self.contents[other].open) {
                (Some(base), Some(other)) => other.extends(base),
                (base, _) => base.is_some(),
            };
        let is_base = |base: &usize| rivals.iter().all(|&other| other == *base || is_kept_by(*base, other));
        rivals.iter().copied().find(is_base).ok_or_else(|| {
            let [first, second] =
                [rivals[0], rivals[1]].map(|at| format!("{} ({:?})", at + 1, self.columns[at].name));
            Refusal::Usage(format!(
                "columns {first} and {second} both hold puzzles; choose one with --puzzle-column"
            ))
        })
    }

    /// The solution's column among those that are free, and whether more rows could change it.
    fn solution(&self, is_free: impl Fn(usize) -> bool) -> (Option<usize>, bool) {
        let free = |test: &dyn Fn(&Column) -> bool| {
            self.ranked(|column, _| is_free(column.position) && test(column))
        };
        let named = free(&|column| column.role.is_solution());
        let shown = free(&|column| column.role.is_solution() && column.has_grids);
        let sure = free(&|column| is_sure_solution(&column.name));
        let unnamed = free(&|column| column.has_full_grids && column.may_hold_solutions());
        let may_be_numbers = self.hints.solutions == SolutionUse::Stated
            && sure.iter().any(|&at| self.columns[at].may_be_numbers());
        let is_settled =
            named.first() == shown.first() || (named == sure[..sure.len().min(1)] && !may_be_numbers);
        let stated = [shown, sure, unnamed].concat().first().copied();
        if self.hints.solutions != SolutionUse::Answers {
            return (stated, !is_settled);
        }
        let answers = self.columns.iter().zip(&self.contents).filter_map(|(column, contents)| {
            let (rank, is_sure) = model_rank(&column.name).filter(|_| is_free(column.position))?;
            let order = (!is_sure, !is_sure && !column.has_grids, rank, column.position);
            (is_sure || column.has_grids || contents.has_prose).then_some(order)
        });
        let model = answers.min().map(|(.., at)| at);
        let answer = free(&|column| column.name.eq_ignore_ascii_case("answer")).first().copied();
        // Beside the truth, the only other column with answers in it is a model's, whatever its name.
        let unknown = self.ranked(|column, contents| {
            let is_unknown =
                column.role == Role::Unknown && column.declarer.is_none() && may_be_models(&column.name);
            let has_answers = column.may_hold_solutions() && (column.has_full_grids || contents.has_damaged);
            is_free(column.position) && is_unknown && has_answers
        });
        let only = unknown.first().copied().filter(|_| unknown.len() == 1);
        (model.or(answer).or(only).or(stated).or(named.first().copied()), model.is_none())
    }

    /// Numbered columns that hold a solution's rows or cells, such as `solution.row1` or `s0` and those after.
    fn spread_solution(&self, rows: &[Vec<(usize, Vec<u8>)>], puzzle: &Range<usize>) -> Range<usize> {
        let stem = |column: &Column| column.name.replace(|c: char| c.is_ascii_digit(), "");
        let is_solution = |run: &Range<usize>| {
            let stem = stem(&self.columns[run.start]);
            let is_grid = |row: &Vec<(usize, Vec<u8>)>| {
                let texts: Vec<&[u8]> =
                    row.iter().filter(|(at, _)| run.contains(at)).map(|(_, text)| &text[..]).collect();
                wide::read_spread(&texts).is_ok_and(|grid| grid.is_full())
            };
            matches!(run.len(), 9 | 81)
                && !run.contains(&puzzle.start)
                && (Role::of(&stem).is_solution() || stem.trim_end_matches('_').eq_ignore_ascii_case("s"))
                && rows.iter().any(is_grid)
        };
        let runs = self.columns.chunk_by(|a, b| stem(a) == stem(b));
        runs.map(|run| run[0].position..run[0].position + run.len()).find(is_solution).unwrap_or(0..0)
    }

    /// The 81 columns of the puzzle's cells, and those of the solution's if it has them.
    fn cells(
        &self,
        rows: &[Vec<&[u8]>],
        first: Option<usize>,
        is_last: bool,
    ) -> Result<Option<Halves>, Refusal> {
        let names: Vec<&str> =
            self.columns.iter().map(|column| if column.is_named { &column.name[..] } else { "" }).collect();
        let cells = match first {
            Some(first) if first + 81 > names.len() => {
                return Err(Refusal::Usage("fewer than 81 columns start at --puzzle-column".into()));
            }
            Some(first) => {
                let is_cell = |text: &&&[u8]| wide::one_cell(text).is_some();
                let has_solution =
                    rows[0].iter().skip(first).filter(is_cell).count() >= 162 && first + 162 <= names.len();
                return Ok(Some((
                    first..first + 81,
                    if has_solution { first + 81..first + 162 } else { 0..0 },
                )));
            }
            None => wide::cells(&names, rows, is_last)?,
        };
        Ok(cells.map(|cells| {
            let (first, second) = (cells.start..cells.start + 81, cells.start + 81..cells.end);
            let full_rows = |half: &Range<usize>| {
                rows.iter()
                    .filter(|row| wide::read(row.iter().copied().skip(half.start)).is_ok_and(|v| v.is_full()))
                    .count()
            };
            let is_solution =
                || self.columns[first.start].role.is_solution() || full_rows(&first) > full_rows(&second);
            if !second.is_empty() && is_solution() { (second, first) } else { (first, second) }
        }))
    }

    /// The position of the column that the user named, in any case, or numbered from 1.
    fn position(&self, wanted: Option<&str>, flag: &str) -> Result<Option<usize>, Refusal> {
        let Some(wanted) = wanted else { return Ok(None) };
        let names = || self.columns.iter().map(|column| &column.name);
        let lower = wanted.trim().to_lowercase();
        let in_any_case = || names().position(|name| name.to_lowercase() == lower);
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.columns.len());
        names().position(|name| name == wanted).or_else(in_any_case).or_else(by_number).map(Some).ok_or_else(
            || {
                let shown: Vec<String> = names().take(12).map(|name| format!("{name:?}")).collect();
                let more = if self.columns.len() > shown.len() { ", …" } else { "" };
                Refusal::Usage(format!(
                    "{flag} {wanted:?} is none of its columns: {}{more}",
                    shown.join(", ")
                ))
            },
        )
    }
}
