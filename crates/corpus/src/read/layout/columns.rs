//! The columns of a table, of JSON records or of Parquet, once chosen, and reading a row by them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::fault::{Fault, FaultCause};
use super::hints::{Hints, SolutionUse};
use super::names::{Role, is_sure_solution, numbered};
use super::search::{holds_puzzle, read_puzzle, read_solution};
use super::sink::{LateColumn, Parsed};
use super::sizes::Notation;
use super::symbols::{Likeness, STRONG_LENGTH, is_rounded, is_scientific, likeness};
use super::text::{decode, is_count, trim};
use super::value::{FEW_CLUES, Reading, Value, bare};
use super::variants::{Declarer, in_prose};
use super::wide;
use ninefold_core::grid::Grid;

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) name: String,
    /// From 0. A column that the first records lacked comes after all that they had.
    pub(super) position: usize,
    /// Whether the input names it.
    pub(super) is_named: bool,
    pub(super) role: Role,
    pub(super) declarer: Option<Declarer>,
    /// Whether the first records showed a grid in it, whole or damaged, and whether one had no blank.
    pub(super) has_grids: bool,
    pub(super) has_full_grids: bool,
    /// Whether they showed anything at all in it.
    pub(super) has_values: bool,
}

impl Column {
    /// An empty name stands for none.
    pub(super) fn new(name: &str, position: usize) -> Self {
        let (is_named, role, declarer) = (!name.is_empty(), Role::of(name), Declarer::of(name));
        let name = if is_named { name.into() } else { numbered(position) };
        Self {
            name,
            position,
            is_named,
            role,
            declarer,
            has_grids: false,
            has_full_grids: false,
            has_values: false,
        }
    }

    /// Whether full grids in it may be solutions. Ninefold's own `canon` writes others.
    pub(super) fn may_hold_solutions(&self) -> bool {
        self.declarer != Some(Declarer::Regions) && !self.name.eq_ignore_ascii_case("canonical")
    }

    /// Whether its name may as well mean a number: a count of answers, a share completed, a status.
    pub(super) fn may_be_numbers(&self) -> bool {
        ["answers", "completion", "response"].iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }

    /// Whether a value in it is such a number, and not what is left of a solution.
    fn is_tally(&self, text: &[u8]) -> bool {
        let number = text.strip_suffix(b"%").unwrap_or(text);
        let is_number = || !number.is_empty() && number.iter().all(|byte| b"0123456789.,".contains(byte));
        (self.role == Role::Solution(1) && is_count(text))
            || (!self.has_grids && self.may_be_numbers() && text.len() <= 20 && is_number())
    }

    /// Whether no short value in it can change how its row is read.
    pub(super) fn is_inert(&self) -> bool {
        self.declarer.is_none() && !(self.role.is_solution() && is_sure_solution(&self.name))
    }
}

/// One value of a row.
pub(super) struct Field<'a> {
    pub(super) column: Cow<'a, Column>,
    pub(super) text: Cow<'a, [u8]>,
}

/// The columns, and which of them hold what. A grid takes one column, or 81 of one cell each. A solution may take nine.
#[derive(Clone, Debug)]
pub struct Columns {
    pub(super) all: Vec<Column>,
    /// Empty if the first records showed none.
    pub puzzle: Range<usize>,
    /// Likewise.
    pub solution: Range<usize>,
    pub(super) regions: Option<usize>,
    /// Whether some column may declare other rules.
    pub(super) has_declarers: bool,
    pub(super) notation: Notation,
    pub(super) hints: Hints,
}

fn text_at<'a>(fields: &'a [Field], columns: &Range<usize>) -> Option<&'a [u8]> {
    fields.iter().find(|field| columns.contains(&field.column.position)).map(|field| &*field.text)
}

fn cells_at(fields: &[Field], columns: &Range<usize>) -> Reading {
    let texts =
        fields.iter().filter(|field| columns.contains(&field.column.position)).map(|field| &*field.text);
    if columns.len() == 9 { wide::read_spread(&texts.collect::<Vec<_>>()) } else { wide::read(texts) }
}

impl Columns {
    /// Reads a row that has a text for each column, and the names and texts of any that the first rows lacked.
    pub fn read(&self, texts: &[Cow<[u8]>], late: &[(String, Vec<u8>)]) -> Parsed {
        let known = self.all.iter().zip(texts).map(|(column, text)| (Cow::Borrowed(column), &**text));
        let column = |name: &String| {
            let known = self.all.iter().find(|column| column.name == *name);
            known.map_or_else(|| Cow::Owned(Column::new(name, self.all.len())), Cow::Borrowed)
        };
        let late = late.iter().map(|(name, text)| (column(name), &text[..]));
        let fields = known.chain(late).map(|(column, text)| Field { column, text: text.into() });
        self.read_fields(&fields.collect::<Vec<_>>(), false)
    }

    /// Whether a column's values can change how a row is read. Those of any other may be left empty.
    pub fn needs(&self, column: usize, may_hold_grids: bool) -> bool {
        let Column { role, declarer, has_grids, has_values, .. } = &self.all[column];
        let may_be_solution =
            may_hold_grids && (self.solution.is_empty() || role.is_solution() || *has_grids || !has_values);
        let is_chosen = self.puzzle.contains(&column) || self.regions == Some(column);
        is_chosen
            || declarer.is_some()
            || ((may_be_solution || self.solution.contains(&column)) && self.hints.wants_solutions())
    }

    /// Whether a value of this length in a column that is not chosen cannot matter, if the chosen ones are plain.
    pub(crate) fn ignores(&self, column: usize, length: usize) -> bool {
        let column = &self.all[column];
        column.declarer.is_none()
            && ((column.has_full_grids && !self.solution.is_empty())
                || (column.is_inert() && length < STRONG_LENGTH))
    }

    /// What a row that holds just grids is read for, unless it needs the general way. Rules must be checked apart.
    pub(crate) fn plain_use(&self) -> Option<SolutionUse> {
        Some(self.hints.solutions).filter(|&wanted| wanted != SolutionUse::Answers && self.regions.is_none())
    }

    /// Reads a row. It `is_ragged` if its values may have moved to other columns.
    pub(super) fn read_fields(&self, fields: &[Field], is_ragged: bool) -> Parsed {
        let (own, stated) = (text_at(fields, &self.puzzle), text_at(fields, &self.solution));
        let twice = |columns: &Range<usize>| {
            let mut values =
                fields.iter().filter(|field| columns.len() == 1 && field.column.position == columns.start);
            let cause = "the record has the same key twice, or its chat has several puzzles";
            values.nth(1).map(|field| Fault::new(cause, &field.text))
        };
        let repeated = twice(&self.puzzle).filter(|_| self.hints.solutions != SolutionUse::Answers);
        let puzzle = match self.declared_rules(fields) {
            Some(rules) => Err(Fault::new(FaultCause::OtherRules(rules), own.unwrap_or_default())),
            None if own.zip(stated).is_some_and(|(own, stated)| is_rounded(own) && is_rounded(stated)) => {
                let cause = "a spreadsheet rounded the cells as a number; import the column as text";
                Err(Fault::new(cause, own.unwrap_or_default()))
            }
            None => repeated.map_or_else(|| self.read_puzzle(fields, is_ragged), Err),
        };
        let regions = self.regions.map(|at| decode(text_at(fields, &(at..at + 1)).unwrap_or_default()));
        let mut parsed = Parsed { regions, ..puzzle.into() };
        match self.hints.solutions {
            SolutionUse::Ignored => {}
            SolutionUse::Stated => self.read_solution(fields, is_ragged, &mut parsed),
            SolutionUse::Answers if self.solution.len() > 1 => {
                let cells = fields.iter().filter(|field| self.solution.contains(&field.column.position));
                parsed.answer =
                    Some(cells.map(|cell| char::from(wide::one_cell(&cell.text).unwrap_or(b'.'))).collect());
            }
            SolutionUse::Answers => parsed.answer = stated.map(decode),
        }
        parsed.solution = twice(&self.solution).map(Err).or(parsed.solution);
        parsed
    }

    fn declared_rules(&self, fields: &[Field]) -> Option<&'static str> {
        fields.iter().find_map(|Field { column, text }| match column.declarer {
            _ if self.puzzle.contains(&column.position) => {
                (text.len() > 81 && bare(text).is_none()).then(|| in_prose(text, &self.hints))?
            }
            Some(declarer) if !self.solution.contains(&column.position) => {
                declarer.declared(text, &self.hints)
            }
            _ => None,
        })
    }

    /// The fields that are not chosen for anything.
    fn others<'a, 'b>(&self, fields: &'a [Field<'b>]) -> impl Iterator<Item = &'a Field<'b>> {
        let is_chosen =
            |at: usize| self.puzzle.contains(&at) || self.solution.contains(&at) || self.regions == Some(at);
        fields.iter().filter(move |field| !is_chosen(field.column.position))
    }

    fn read_puzzle(&self, fields: &[Field], is_ragged: bool) -> Reading {
        if self.puzzle.len() > 1 {
            return cells_at(fields, &self.puzzle);
        }
        let own = text_at(fields, &self.puzzle);
        let reading = own.map(|text| read_puzzle(text, self.notation));
        let missing = || {
            let cause = match self.all.get(self.puzzle.start).filter(|_| !self.puzzle.is_empty()) {
                Some(column) if is_ragged => format!("the row ends before column {}", column.position + 1),
                column => format!("no {:?} field", column.map_or("puzzle", |column| &column.name)),
            };
            Err(Fault::new(cause, &fields.iter().take(40).map(|f| &*f.text).collect::<Vec<_>>().join(&b',')))
        };
        if self.hints.puzzle_column.is_some() || matches!(&reading, Some(Ok(value)) if !value.is_full()) {
            return reading.unwrap_or_else(missing);
        }
        let is_answer =
            |at: &usize| self.hints.solutions == SolutionUse::Answers && self.solution.contains(at);
        let rest = fields
            .iter()
            .filter(|f| !self.puzzle.contains(&f.column.position) && !is_answer(&f.column.position));
        let mut puzzles = rest.filter(|field| field.text.len() >= 16).filter_map(|field| {
            Some((
                &*field.column,
                read_puzzle(&field.text, self.notation).ok().filter(|value| !value.is_full())?,
            ))
        });
        match reading {
            // With no header, nothing binds the rows to one shape.
            _ if !self.all.iter().any(|column| column.is_named) && !self.puzzle.is_empty() => {
                puzzles.next().map(|(_, value)| Ok(value)).or(reading).unwrap_or_else(missing)
            }
            Some(Ok(full)) => {
                match puzzles.find(|(column, value)| is_ragged || !column.has_grids || full.extends(value)) {
                    Some((column, _)) => {
                        let cause =
                            format!("the row's puzzle is in column {:?}; see --puzzle-column", column.name);
                        Err(Fault::new(cause, own.unwrap_or_default()))
                    }
                    None => Ok(full),
                }
            }
            Some(damaged) => damaged,
            // A record may call its puzzle something other than the first ones do.
            None => {
                let mut named =
                    fields.iter().filter(|f| f.column.role < Role::Unknown && holds_puzzle(&f.text));
                let only = named.next().filter(|_| named.next().is_none());
                only.map_or_else(missing, |field| read_puzzle(&field.text, self.notation))
            }
        }
    }

    /// Reads the chosen column's solution. A row with none there is judged by any other column that has one.
    fn read_solution(&self, fields: &[Field], is_ragged: bool, parsed: &mut Parsed) {
        let read = |text: &[u8]| read_solution(text, &parsed.puzzle, self.notation);
        let mut stated = if self.solution.len() > 1 {
            Some(cells_at(fields, &self.solution)).filter(|stated| *stated != Ok(Value::Grid(Grid::EMPTY)))
        } else {
            let is_tally = |text: &[u8]| self.all[self.solution.start].is_tally(text);
            text_at(fields, &self.solution)
                .filter(|text| !trim(text).is_empty() && !is_tally(trim(text)))
                .map(read)
        };
        let mut others: Vec<&Field> =
            self.others(fields).filter(|field| self.may_be_solution(field)).collect();
        others.sort_by_key(|field| {
            (!field.column.role.is_solution(), field.column.role, Reverse(field.text.len()))
        });
        for Field { column, text } in others {
            let is_open = self.solution.is_empty() || is_ragged || !column.has_grids;
            let is_full = || read(text).is_ok_and(|value| value.is_full());
            if stated.is_none() && self.hints.solution_column.is_none() && is_open {
                let is_cut = likeness(text) == Likeness::Strong
                    && text.len() < 81
                    && !text.contains(&b'0')
                    && !text.contains(&b'.');
                let is_damaged = !column.is_named
                    && (is_scientific(text) || (text.len() < 100 && likeness(text) == Likeness::Strong));
                let is_named =
                    column.role.is_solution() && (is_sure_solution(&column.name) || holds_puzzle(text));
                if is_named || is_cut || is_damaged || is_full() {
                    stated = Some(read(text));
                    parsed.late_columns.push(LateColumn::Judged(column.name.clone()));
                }
            } else if !column.has_full_grids && is_full() {
                parsed.late_columns.push(LateColumn::Unjudged(column.name.clone()));
            }
        }
        parsed.solution =
            stated.or_else(|| self.solution_within(text_at(fields, &self.puzzle)?, &parsed.puzzle));
    }

    /// The solution that stands in the puzzle's own field: after another separator, under a label, or known by
    /// its clues. Any other full grid in a prompt is an example.
    fn solution_within(&self, text: &[u8], puzzle: &Reading) -> Option<Reading> {
        let grid = (text.len() > 162).then(|| read_solution(text, puzzle, self.notation))?;
        let full = grid.as_ref().ok().filter(|full| full.is_full() && grid != *puzzle)?;
        let is_label = |line: &[u8]| {
            let label = line.split(|&byte| byte == b':').next().filter(|label| label.len() < 20);
            label.is_some_and(|label| is_sure_solution(decode(label).trim_matches(['#', '*', ' '])))
        };
        let below = || text.split(|&byte| byte == b'\n').skip_while(|line| !holds_puzzle(line));
        let is_stated = (text.len() < 400 && !text.contains(&b'\n'))
            || puzzle.as_ref().is_ok_and(|puzzle| full.lost_clues(puzzle) < FEW_CLUES)
            || below().skip(1).skip_while(|line| !is_label(line)).any(holds_puzzle);
        is_stated.then_some(grid)
    }

    fn may_be_solution(&self, Field { column, text }: &Field) -> bool {
        let is_long = text.len() >= STRONG_LENGTH.min(self.size() * self.size());
        let is_named = || {
            column.role.is_solution()
                && is_sure_solution(&column.name)
                && !trim(text).is_empty()
                && !column.is_tally(trim(text))
        };
        let is_puzzle = column.role < Role::Unknown && !column.has_grids && self.all.len() <= column.position;
        !is_puzzle
            && (is_long || is_named() || (!column.is_named && is_scientific(text)))
            && column.may_hold_solutions()
    }

    /// For records that are a puzzle and nothing else.
    pub(super) fn without_fields(self) -> Self {
        Self { all: Vec::new(), puzzle: 0..0, solution: 0..0, regions: None, ..self }
    }

    pub fn size(&self) -> usize {
        self.notation.size
    }

    /// The columns other than the puzzle's.
    pub(crate) fn field_names(&self) -> Vec<String> {
        self.all
            .iter()
            .filter(|column| !self.puzzle.contains(&column.position))
            .map(|c| c.name.clone())
            .collect()
    }

    /// The positions among [`Self::field_names`] that hold the solution.
    pub fn solution_fields(&self) -> Range<usize> {
        let shift = if self.puzzle.start < self.solution.start { self.puzzle.len() } else { 0 };
        self.solution.start - shift..self.solution.end - shift
    }

    /// Whether the first records stated a solution.
    pub(crate) fn shows_solutions(&self) -> bool {
        self.solution.len() > 1 || self.all[self.solution.clone()].iter().any(|column| column.has_grids)
    }

    pub(crate) fn solution_name(&self) -> Option<String> {
        match &self.all[self.solution.clone()] {
            [first, .., last] => Some(format!("{} to {}", first.name, last.name)),
            only => only.first().map(|column| column.name.clone()),
        }
    }

    /// The columns beside the solution's in which the first records showed full grids.
    pub(crate) fn unjudged_names(&self) -> Vec<String> {
        let is_chosen = |at: &usize| self.puzzle.contains(at) || self.solution.contains(at);
        let full = self.all.iter().filter(|column| column.has_full_grids && column.may_hold_solutions());
        full.filter(|column| !is_chosen(&column.position)).map(|column| column.name.clone()).collect()
    }

    /// What the summary adds about the choice. `noun` is "column" or "field".
    pub(crate) fn describe(&self, noun: &str) -> String {
        let place = |what: &str, columns: &Range<usize>| match &self.all[columns.clone()] {
            [] => String::new(),
            [only] if only.is_named => format!(", {what} in {noun} {:?}", only.name),
            [_] => format!(", {what} in {noun} {}", columns.end),
            _ => format!(", {what} in {noun}s {} to {}", columns.start + 1, columns.end),
        };
        let stated = if self.hints.solutions == SolutionUse::Answers { "answers" } else { "solutions" };
        self.notation.describe() + &place("puzzles", &self.puzzle) + &place(stated, &self.solution)
    }
}
