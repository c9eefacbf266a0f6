//! Tables with a column for each cell.

use std::ops::Range;

use super::fault::{Fault, FaultCause};
use super::hints::Refusal;
use super::symbols::{is_cell, item_cells};
use super::text::{decode, trim};
use super::value::{self, Reading, Value, bare};
use ninefold_core::grid::Grid;

/// Reads a field of one cell. A column with gaps is often saved as decimals.
pub(super) fn one_cell(field: &[u8]) -> Option<u8> {
    if let [cell] = *item_cells(trim(field)) { is_cell(cell).then_some(cell) } else { None }
}

/// Reads the first 81 of some fields, where an empty field is a blank.
pub(super) fn read<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> Reading {
    let (fields, mut cells, mut count) = (fields.take(81), [b'.'; 81], 0);
    let fault = |cause| Fault::new(cause, &fields.clone().collect::<Vec<_>>().join(&b','));
    for field in fields.clone() {
        let shown = || decode(&field[..field.len().min(20)]);
        cells[count] = one_cell(field).ok_or_else(|| fault(FaultCause::of_symbol(shown(), count, 9)))?;
        count += 1;
    }
    let grid = Grid::from_ascii(&cells).filter(|_| count == 81);
    grid.map(Value::Grid).ok_or_else(|| fault(FaultCause::of_count(count, 9)))
}

/// Reads a grid that takes a field for each cell, or nine for its rows.
pub(super) fn read_spread(fields: &[&[u8]]) -> Reading {
    match fields.len() {
        9 if fields.iter().all(|row| trim(row).is_empty()) => Ok(Value::Grid(Grid::EMPTY)),
        9 => {
            let rows = fields.join(&b'\n');
            bare(&rows).ok_or_else(|| value::fault(&rows))
        }
        _ => read(fields.iter().copied()),
    }
}

/// Whether some 81 columns hold a cell each.
pub(super) fn is_row(fields: &[&[u8]]) -> bool {
    let cells = fields.iter().filter(|text| one_cell(text).is_some());
    fields.len() >= 75
        && cells.clone().filter(|text| !trim(text).is_empty()).count() > 0
        && cells.count() >= 75
}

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

/// The number of columns that most rows have, less an empty one at the end.
pub(super) fn width(rows: &[Vec<&[u8]>]) -> usize {
    let rows_as_wide = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
    let width = rows.iter().rev().map(Vec::len).max_by_key(rows_as_wide).unwrap_or(0);
    let ends_empty = || rows.iter().all(|row| row.get(width - 1).is_none_or(|text| trim(text).is_empty()));
    width - usize::from(width > 81 && width % 81 != 0 && ends_empty())
}

/// The columns that hold cells: 81, or 162 with a solution. `None` if more rows could settle it.
/// `names` are those of the header, if there is one.
pub(super) fn cells(
    names: &[&str],
    rows: &[Vec<&[u8]>],
    is_last: bool,
) -> Result<Option<Range<usize>>, Refusal> {
    let named = longest_run(names.len(), |at| names[at].ends_with(|last: char| last.is_ascii_digit()));
    let width = width(rows);
    let cells_in = |at: usize| rows.iter().filter_map(|row| one_cell(row.get(at)?)).count();
    let shown = longest_run(width, |at| cells_in(at) * 2 > rows.len());
    let number = |row: &Vec<&[u8]>| decode(trim(row.get(shown.start)?)).parse::<u64>().ok();
    let counts_up =
        rows.len() > 1 && rows.is_sorted_by(|a, b| number(a).is_some_and(|a| number(b) == a.checked_add(1)));
    let after_index = shown.start + usize::from(is_last && counts_up)..shown.end;
    let all = 0..if is_last { width.max(81) } else { width };
    match [named, shown, all, after_index].into_iter().find(|run| matches!(run.len(), 81 | 162)) {
        None if is_last => Err(Refusal::Usage(format!(
            "cannot tell which 81 of its {width} columns are the cells; name the first with --puzzle-column"
        ))),
        found => Ok(found),
    }
}
