//! One field's text as a 9×9 puzzle.

use super::fault::{Fault, FaultCause};
use super::symbols::{count, is_cell, is_clue, is_rule, item_cells};
use super::text::{decode, trim};
use ninefold_core::geometry::to_text;
use ninefold_core::grid::{Digit, DigitSet, Grid, Marks};

/// The fewest question marks that are taken for blanks, and not for damage.
const LEAST_QUESTION_MARKS: usize = 17;

/// A puzzle or solution as its record states it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Grid(Grid),
    Marks(Marks),
    /// The cells of a grid that is not 9×9, with 0 for a blank.
    Other(Vec<u8>),
}

pub type Reading = Result<Value, Fault>;

/// A grid that has changed fewer of a puzzle's clues than this was meant as its solution.
pub(super) const FEW_CLUES: usize = 6;

impl Value {
    /// An ordinary puzzle, unless some cell has had candidates eliminated and has several left.
    pub(super) fn of_candidates(cells: [DigitSet; 81]) -> Self {
        let is_plain = cells.iter().all(|digits| matches!(digits.len(), 1 | 9));
        if is_plain { Self::Grid(Marks::new(cells).givens()) } else { Self::Marks(Marks::new(cells)) }
    }

    /// The value without any pencil marks.
    pub(super) fn into_givens(self) -> Self {
        if let Self::Marks(marks) = self { Self::Grid(marks.givens()) } else { self }
    }

    /// The givens of a 9×9 grid.
    pub(crate) fn into_grid(self) -> Result<Grid, Fault> {
        match self {
            Self::Grid(grid) => Ok(grid),
            Self::Marks(marks) => Ok(marks.givens()),
            Self::Other(cells) => {
                Err(Fault::new(FaultCause::of_count(cells.len(), 9), to_text(&cells).as_bytes()))
            }
        }
    }

    fn with_cells<T>(&self, look: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Grid(grid) => look(grid.values()),
            Self::Marks(marks) => look(marks.givens().values()),
            Self::Other(cells) => look(cells),
        }
    }

    /// Whether it has no blank, and so may be a solution.
    pub(super) fn is_full(&self) -> bool {
        !matches!(self, Self::Marks(_)) && self.with_cells(|cells| !cells.contains(&0))
    }

    /// How many clues of `other` it lacks or changes.
    pub(super) fn lost_clues(&self, other: &Self) -> usize {
        let is_lost = |(own, clue): &(&u8, &u8)| **clue != 0 && own != clue;
        self.with_cells(|own| other.with_cells(|clues| own.iter().zip(clues).filter(is_lost).count()))
    }

    /// Whether it keeps every clue of `other`, as a solution does, finished or not.
    pub(super) fn extends(&self, other: &Self) -> bool {
        self.lost_clues(other) == 0
    }

    /// Whether it is a puzzle in its own right, and no stage in solving `other`.
    pub(super) fn is_rival_of(&self, other: &Self) -> bool {
        !self.is_full() && !self.extends(other) && !other.extends(self)
    }
}

/// Reads exactly 81 cells, or 729 pencil marks.
#[inline]
pub(super) fn exact(text: &[u8]) -> Option<Value> {
    let has_question_marks = || count(text, |byte| byte == b'?') >= LEAST_QUESTION_MARKS;
    match text.try_into().map(Grid::from_ascii) {
        Ok(Some(grid)) => Some(Value::Grid(grid)),
        Ok(None) => with_only_blank(b'?', text).filter(|_| has_question_marks()),
        Err(_) => marks(text.try_into().ok()?).map(Value::Marks),
    }
}

fn marks(text: &[u8; 729]) -> Option<Marks> {
    let mut cells = [DigitSet::EMPTY; 81];
    for (candidates, places) in cells.iter_mut().zip(text.chunks_exact(9)) {
        for (digit, &byte) in Digit::all().zip(places) {
            if byte == b'0' + digit.get() {
                candidates.insert(digit);
            } else if is_clue(byte) || !is_cell(byte) {
                return None;
            }
        }
    }
    Some(Marks::new(cells))
}

/// Spaces and question marks are blanks only if nothing else is: otherwise they could hide a lost cell.
fn with_only_blank(blank: u8, text: &[u8]) -> Option<Value> {
    let cells: [u8; 81] = text.try_into().ok()?;
    let fits = cells.iter().all(|&byte| byte == blank || is_clue(byte));
    Grid::from_ascii(&cells.map(|byte| if byte == blank { b'.' } else { byte }))
        .filter(|_| fits)
        .map(Value::Grid)
}

/// Reads a field that holds a puzzle and nothing else, however its cells are spaced.
pub(super) fn bare(field: &[u8]) -> Option<Value> {
    let inner = unwrap(field);
    exact(inner).or_else(|| with_only_blank(b' ', field)).or_else(|| spread(inner)?.ok())
}

/// The fault of a field that is not [`bare`].
pub(super) fn fault(field: &[u8]) -> Fault {
    let inner = unwrap(field);
    spread(inner)
        .and_then(Result::err)
        .map_or_else(|| Fault::of_field(inner), |cause| Fault::new(cause, inner))
}

/// Reads one value of a column as the command would, where there is no place for pencil marks.
pub fn grid_of_field(field: &[u8]) -> Result<Grid, Fault> {
    match bare(field).ok_or_else(|| fault(field))? {
        Value::Grid(grid) => Ok(grid),
        _ => Err(Fault::new("729 pencil marks, which only the command line reads", field)),
    }
}

/// Strips what makes a spreadsheet keep digits as text: `'123` and `="123"`.
pub(super) fn unwrap(field: &[u8]) -> &[u8] {
    match trim(field) {
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] => inner,
        inner => inner,
    }
}

/// Reads cells set apart in equal groups: `5 3 0 …`, `53..7..../6..195.../…`, `[[5, 3, null, …], …]`,
/// or a typed grid inside a string. `None` if the text is not of that kind.
pub(super) fn spread(text: &[u8]) -> Option<Result<Value, FaultCause>> {
    let is_list = text.starts_with(b"[");
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b",|[(){}".contains(byte);
    let ends_row = |byte: &u8| if is_list { *byte == b']' } else { b"\n\r/;".contains(byte) };
    let is_drawn = |row: &[u8]| !is_list && is_rule(row) && (row.contains(&b'+') || count(row, is_cell) != 9);
    let (mut cells, mut groups, mut width, mut uneven) = (Vec::with_capacity(81), 0, None, None);
    for row in text.split(ends_row).filter(|row| !is_drawn(row)) {
        let before = cells.len();
        for group in row.split(is_gap).filter(|group| !group.is_empty()) {
            // Outside a list, `5.0` or `5..` may be three cells.
            let is_item = is_list || group.len() > 9 || group == b"-1";
            let group = if is_item { item_cells(group) } else { group };
            if !group.iter().all(|&byte| is_cell(byte) || byte == b'?') {
                return None;
            }
            if *width.get_or_insert(group.len()) != group.len() && uneven.is_none() {
                let shown = decode(&group[..group.len().min(20)]);
                uneven = Some(format!("{shown:?} is not as wide as the other cells"));
            }
            cells.extend_from_slice(group);
            groups += 1;
        }
        if (cells.len() - before) % 9 != 0 {
            uneven.get_or_insert_with(|| format!("a row has {} cells, expected 9", cells.len() - before));
        }
    }
    (groups >= 3).then(|| match (exact(&cells), uneven) {
        (Some(value), None) => Ok(value),
        (None, _) if groups == 256 => Err(FaultCause::of_count(groups, 9)),
        (value, Some(cause)) if value.is_some() || groups == 81 => Err(cause.into()),
        _ if cells.len() == 81 => Err(FaultCause::of_field(&cells)),
        _ => Err(FaultCause::of_count(cells.len(), 9)),
    })
}
