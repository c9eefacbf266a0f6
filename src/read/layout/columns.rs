//! Which column holds the puzzle, and which the solution: by name, else by content.

use super::detect::Refusal;
use super::fault::Fault;
use super::field::{self, Reading, Value};
use super::free::line;
use super::text::{is_count, trim};
use crate::grid::Grid;

/// The most rows that are looked at before choosing.
pub(super) const SAMPLE_ROWS: usize = 32;

/// Names that can only mean the puzzle, best first.
const PUZZLE_NAMES: [&str; 6] = ["puzzle", "puzzles", "quizzes", "quiz", "question", "questions"];
/// Names that often do.
const LIKELY_NAMES: [&str; 14] = [
    "sudoku", "sudokus", "problem", "givens", "clues", "unsolved", "initial", "start", "mission", "input",
    "inputs", "task", "board", "grid",
];
const SOLUTION_NAMES: [&str; 15] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "sol",
    "completed",
    "target",
    "targets",
    "label",
    "labels",
    "output",
    "completion",
    "response",
    "assistant",
];

/// What a column's name says of it. A lower rank is a surer sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle(usize),
    LikelyPuzzle(usize),
    Unknown,
    Solution(usize),
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let rank = |names: &[&str]| names.iter().position(|name| words.iter().any(|word| word == name));
        let is_phrase = usize::from(words.len() > 1);
        match (rank(&SOLUTION_NAMES), rank(&PUZZLE_NAMES), rank(&LIKELY_NAMES)) {
            (Some(rank), ..) => Self::Solution(rank + 100 * is_phrase),
            (_, Some(rank), _) if words.len() == 1 => Self::Puzzle(rank),
            (_, Some(_), _) => Self::LikelyPuzzle(0),
            (.., Some(_)) => Self::LikelyPuzzle(1 + is_phrase),
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_solution(self) -> bool {
        matches!(self, Self::Solution(_))
    }
}

/// The lower-case words of `puzzle_id`, `Puzzle ID` or `puzzleId`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    let whole = name.trim().to_lowercase();
    let is_known =
        PUZZLE_NAMES.iter().chain(&LIKELY_NAMES).chain(&SOLUTION_NAMES).any(|known| *known == whole);
    if is_known { vec![whole] } else { spaced.split_whitespace().map(str::to_lowercase).collect() }
}

/// Reads the field that should hold a puzzle. It may hold a link to one, or words around it.
pub(crate) fn read_puzzle(text: &[u8]) -> Reading {
    match field::bare(text).or_else(|| among_prose(text)) {
        Some(value) => Ok(value),
        None => line::find(text).map_or_else(|| Err(field::fault(text)), |found| found.reading),
    }
}

/// Reads a typed grid with lines of words above or below it, as in a prompt.
fn among_prose(text: &[u8]) -> Option<Value> {
    memchr::memchr(b'\n', text).filter(|_| line::find(text).is_none())?;
    let is_prose = |line: &[u8]| line.iter().any(|&byte| byte.is_ascii_alphabetic() && !field::is_cell(byte));
    let rows: Vec<&[u8]> = text.split(|&byte| byte == b'\n').filter(|line| !is_prose(line)).collect();
    field::spread(&rows.join(&b'\n'))?.ok()
}

/// Reads the field that should hold a solution. Nothing, or a count of solutions, states none.
pub(crate) fn read_solution(text: &[u8], name: &str) -> Option<Result<Grid, Fault>> {
    let is_unstated =
        trim(text).is_empty() || (is_count(trim(text)) && name.eq_ignore_ascii_case("solutions"));
    (!is_unstated).then(|| read_puzzle(text).map(|value| value.givens()))
}

/// Whether a field holds a puzzle, whole or damaged.
pub(super) fn holds_puzzle(text: &[u8]) -> bool {
    field::resembles_puzzle(text) || line::find(text).is_some() || among_prose(text).is_some()
}

/// What the first rows show of one column.
struct Column {
    name: String,
    role: Role,
    /// The first puzzle with blanks.
    open: Option<Value>,
    has_full: bool,
    has_damaged: bool,
    /// Whether it has something that is nothing like a puzzle.
    has_other: bool,
}

impl Column {
    fn has_grids(&self) -> bool {
        self.open.is_some() || self.has_full || self.has_damaged
    }
}

/// The columns chosen, by position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) puzzle: Option<usize>,
    pub(super) solution: Option<usize>,
}

/// What the first rows show of every column.
#[derive(Default)]
pub(super) struct Sample(Vec<Column>);

impl Sample {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.0.iter().map(|column| column.name.clone()).collect()
    }

    pub(super) fn add_column(&mut self, name: String) {
        let role = Role::of(&name);
        self.0.push(Column { name, role, open: None, has_full: false, has_damaged: false, has_other: false });
    }

    pub(super) fn observe(&mut self, column: usize, text: &[u8]) {
        let column = &mut self.0[column];
        match read_puzzle(text) {
            Ok(value) if value.is_full() => column.has_full = true,
            Ok(value) => column.open = column.open.or(Some(value)),
            Err(_) if holds_puzzle(text) => column.has_damaged = true,
            Err(_) => column.has_other |= !trim(text).is_empty(),
        }
    }

    /// Chooses the columns, or returns `None` if more rows could change the choice and this is not the `last`.
    pub(super) fn choose(&self, wanted: Option<&str>, last: bool) -> Result<Option<Choice>, Refusal> {
        let puzzle = match wanted {
            Some(wanted) => match position(&self.names(), wanted) {
                Err(_) if !last => None,
                found => Some(found?),
            },
            None => self.puzzle(last)?,
        };
        Ok((puzzle.is_some() || last).then(|| Choice { puzzle, solution: self.solution(puzzle) }))
    }

    /// The columns that pass a test, best name first.
    fn ranked(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..self.0.len()).filter(|&at| test(&self.0[at])).collect();
        columns.sort_by_key(|&at| self.0[at].role);
        columns
    }

    fn puzzle(&self, last: bool) -> Result<Option<usize>, Refusal> {
        let is_named = |column: &Column| matches!(column.role, Role::Puzzle(_));
        let eligible =
            |test: fn(&Column) -> bool| self.ranked(|column| !column.role.is_solution() && test(column));
        let (named, open) = (self.ranked(is_named), eligible(|column| column.open.is_some()));
        let named_with_grids = self.ranked(|column| is_named(column) && column.has_grids());
        let damaged = eligible(|column| column.has_damaged && column.open.is_none() && !column.has_full);
        if !named_with_grids.is_empty() {
            return self.best(&named_with_grids).map(Some);
        }
        if !open.is_empty() && (last || (named.is_empty() && damaged.is_empty())) {
            return self.best(&open).map(Some);
        }
        if !last {
            return Ok(None);
        }
        let likely = eligible(|column| matches!(column.role, Role::LikelyPuzzle(_)) && !column.has_other);
        let fallback = [named, damaged, eligible(|column| column.has_full), likely].concat().first().copied();
        match (fallback, self.0.iter().find(|column| column.has_grids())) {
            (None, Some(Column { name, .. })) => Err(Refusal::OnlySolutions(format!(
                "only the solution column {name:?} holds grids; to read them, pass --puzzle-column {name:?}"
            ))),
            _ => Ok(fallback),
        }
    }

    /// The one of some ranked columns that has the best name, or whose clues all the others keep.
    fn best(&self, columns: &[usize]) -> Result<usize, Refusal> {
        let role = |at: usize| self.0[at].role;
        let rivals: Vec<usize> = columns.iter().copied().filter(|&at| role(at) == role(columns[0])).collect();
        let is_kept_by = |base: usize, other: usize| match (&self.0[base].open, &self.0[other].open) {
            (Some(base), Some(other)) => other.extends(base),
            (base, _) => base.is_some(),
        };
        let is_base = |base: &usize| rivals.iter().all(|&other| other == *base || is_kept_by(*base, other));
        rivals.iter().copied().find(is_base).ok_or_else(|| {
            let name = |at: usize| format!("{} ({:?})", at + 1, self.0[at].name);
            let (first, second) = (name(rivals[0]), name(rivals[1]));
            Refusal::Usage(format!(
                "columns {first} and {second} both hold puzzles; choose one with --puzzle-column"
            ))
        })
    }

    fn solution(&self, puzzle: Option<usize>) -> Option<usize> {
        let is_named = |column: &Column| column.role.is_solution();
        let shown = self.ranked(|column| is_named(column) && column.has_grids());
        let unnamed = self.ranked(|column| column.has_full && !column.name.eq_ignore_ascii_case("canonical"));
        // With no grid in the first rows, it takes a plain name, and no sign of holding something else.
        let by_name_alone = self.ranked(|column| match column.role {
            Role::Solution(0) => true,
            Role::Solution(1..=3) => !column.has_other,
            _ => false,
        });
        [shown, by_name_alone, unnamed].concat().into_iter().find(|&at| Some(at) != puzzle)
    }
}

/// The position of the column that the user named, in any case, or numbered from 1.
pub(super) fn position(names: &[String], wanted: &str) -> Result<usize, Refusal> {
    let by_name = names.iter().position(|name| name == wanted);
    let in_any_case = || names.iter().position(|name| name.to_lowercase() == wanted.trim().to_lowercase());
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    by_name.or_else(in_any_case).or_else(by_number).ok_or_else(|| {
        let shown: Vec<String> = names.iter().take(12).map(|name| format!("{name:?}")).collect();
        let more = if names.len() > shown.len() { ", …" } else { "" };
        Refusal::Usage(format!(
            "--puzzle-column {wanted:?} is none of its columns: {}{more}",
            shown.join(", ")
        ))
    })
}

/// The name of a column that has none.
pub(super) fn numbered(position: usize) -> String {
    format!("column_{}", position + 1)
}
