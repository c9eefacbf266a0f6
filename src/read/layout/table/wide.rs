//! Tables with a column for each cell.

use std::ops::Range;

use super::split::Delimiter;
use crate::read::layout::columns::Role;
use crate::read::layout::detect::Refusal;
use crate::read::layout::field::{from_cells, one_cell};
use crate::read::layout::text::{decode, trim};

/// The first rows of a table, as fields.
pub(super) type Rows<'a> = Vec<Vec<&'a [u8]>>;

/// The longest run of positions below `count` that pass a test.
fn longest_run(count: usize, test: impl Fn(usize) -> bool) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for at in 0..count {
        if !test(at) {
            start = at + 1;
        } else if at + 1 - start > longest.len() {
            longest = start..at + 1;
        }
    }
    longest
}

fn is_whole(run: &Range<usize>) -> bool {
    matches!(run.len(), 81 | 162)
}

/// Whether a line names a column for each cell: `c1,c2,…`, `r1c1,r1c2,…` or `0,1,…,80`.
pub(super) fn is_header(line: &[u8], delimiter: Delimiter) -> bool {
    let names = delimiter.fields(line).map(|field| trim(field.text));
    names.filter(|name| one_cell(name).is_none() && name.last().is_some_and(u8::is_ascii_digit)).count() >= 70
}

/// Whether some 81 columns hold a cell each.
pub(super) fn is_row(fields: &[&[u8]]) -> bool {
    let cells = fields.iter().filter(|text| one_cell(text).is_some());
    cells.clone().count() >= 75 && cells.clone().any(|text| !trim(text).is_empty())
}

/// The number of columns that most rows have, less an empty one at the end.
pub(super) fn width(rows: &Rows) -> usize {
    let rows_as_wide = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
    let width = rows.iter().rev().map(Vec::len).max_by_key(rows_as_wide).unwrap_or(0);
    let ends_empty = rows.iter().all(|row| row.get(width - 1).is_none_or(|text| trim(text).is_empty()));
    width - usize::from(width > 81 && width % 81 != 0 && ends_empty)
}

/// The columns that hold cells: 81, or 162 with a solution. `None` if more rows could settle it.
pub(super) fn cells(names: &[String], rows: &Rows, last: bool) -> Result<Option<Range<usize>>, Refusal> {
    let named = longest_run(names.len(), |at| names[at].ends_with(|last: char| last.is_ascii_digit()));
    let width = width(rows);
    let is_cell =
        |at: usize| rows.iter().filter(|row| row.get(at).and_then(|text| one_cell(text)).is_some()).count();
    let shown = longest_run(width, |at| is_cell(at) * 2 > rows.len());
    let number = |row: &Vec<&[u8]>| decode(trim(row.get(shown.start)?)).parse::<u64>().ok();
    let counts_up =
        rows.len() > 1 && rows.is_sorted_by(|a, b| number(a).is_some_and(|a| number(b) == a.checked_add(1)));
    let after_index = shown.start + usize::from(last && counts_up)..shown.end;
    match [named, shown, 0..if last { width.max(81) } else { width }, after_index].into_iter().find(is_whole)
    {
        None if last => Err(Refusal::Usage(format!(
            "cannot tell which 81 of its {width} columns are the cells; name the first with --puzzle-column"
        ))),
        found => Ok(found),
    }
}

/// Divides the columns of cells into the puzzle's and the solution's.
pub(super) fn halves(
    cells: Range<usize>,
    names: &[String],
    row: &[&[u8]],
) -> (Range<usize>, Option<Range<usize>>) {
    let (first, second) = (cells.start..cells.start + 81, cells.start + 81..cells.end);
    let clues =
        |half: &Range<usize>| from_cells(row.iter().copied().skip(half.start)).map(|grid| grid.clues());
    let is_named_solution = names.get(first.start).is_some_and(|name| Role::of(name).is_solution());
    match second.is_empty() {
        true => (first, None),
        false if is_named_solution || (clues(&first) == Ok(81) && clues(&second) != Ok(81)) => {
            (second, Some(first))
        }
        false => (first, Some(second)),
    }
}
