//! The outline of a table: its delimiter, its header and its first rows.

use std::ops::Range;

use super::csv::{self, column_name};
use super::outline::Outline;
use super::plan::{Format, fitted};
use super::view::{Line, View, is_comment, is_empty_or_rule, trim};
use crate::read::find::{Context, Notation, TextGrid, is_scientific, is_spreadsheet_error};
use crate::read::json::holds_grid;
use crate::read::roles::{Field, FieldKind, SAMPLE_ROWS, Sample, numbered};
use ninefold_core::geometry::size_of_cells;

/// The fewest columns of a table that has one for each cell.
const WIDE: usize = 16;

/// The span of the first thing in a text that is like a grid: one of any size, a damaged one, or what a
/// spreadsheet left of one.
pub(super) fn like_grid(text: &[u8], notation: Notation) -> Option<Range<usize>> {
    // A short run of digits may be any number.
    let has_dots = text.iter().filter(|&&byte| byte == b'.').count() > 2;
    let is_cells = |grid: &TextGrid| {
        let is_short = grid.span.len() * 3 <= notation.size.pow(2);
        grid.is_long || (!text.contains(&b' ') && (has_dots || !is_short))
    };
    if let Some(grid) = notation.grids(text, Context::Field).into_iter().find(is_cells) {
        return Some(grid.span);
    }
    (is_scientific(trim(text)) || is_spreadsheet_error(trim(text)) || holds_grid(text))
        .then_some(0..text.len())
}

struct Row<'a> {
    line: Line<'a>,
    fields: Vec<Field<'a>>,
}

impl Row<'_> {
    fn names(&self) -> impl Iterator<Item = String> {
        self.fields.iter().map(column_name)
    }

    fn filled(&self) -> usize {
        self.names().filter(|name| !name.is_empty()).count()
    }

    /// How much text stands beside the grid in its tightest field, if it has any grid.
    fn spare_text(&self, notation: Notation) -> Option<usize> {
        let spare = |field: &Field| {
            Some(trim(&field.text).len().saturating_sub(like_grid(&field.text, notation)?.len()))
        };
        self.fields.iter().filter_map(spare).min()
    }

    /// Whether it has a field for each cell. Numbers that count up are the names of such columns.
    fn is_wide(&self) -> bool {
        let numbers: Vec<Option<f64>> = self.names().map(|name| name.parse().ok()).collect();
        let counts_up =
            numbers.iter().rev().take(12).is_sorted_by(|a, b| a.is_some() && **a == b.map(|b| b + 1.0));
        let is_cell = |name: &String| {
            name.len() <= 2 && !name.ends_with(char::is_numeric) || name.parse::<f64>().is_ok()
        };
        self.fields.len() >= WIDE
            && !counts_up
            && self.names().filter(is_cell).count() * 4 >= self.fields.len() * 3
    }

    /// Whether it could name the columns of rows that have so many fields.
    fn may_be_header(&self, width: usize) -> bool {
        if self.fields.len() == 1 {
            return width <= 1 && self.names_puzzles() && !is_comment(trim(self.line.text));
        }
        let has_number = self.fields.len() < WIDE && self.names().any(|name| name.parse::<f64>().is_ok());
        let is_remark = is_comment(trim(self.line.text))
            && (self.fields.len() != width || self.names().any(|name| name.contains(' ')));
        let is_data = has_number && !self.names_puzzles();
        width != 1 && !is_data && !is_remark && self.filled() * 2 >= width.min(self.fields.len())
    }

    fn has_known_name(&self) -> bool {
        self.names().any(|name| FieldKind::of(&name) != FieldKind::Unknown)
    }

    fn names_puzzles(&self) -> bool {
        self.names()
            .any(|name| FieldKind::of(&name) == FieldKind::Puzzle && name.chars().all(char::is_alphabetic))
    }
}

/// What is known of a text that may be a table.
pub(super) struct Search<'a> {
    pub(super) view: View<'a>,
    pub(super) start: usize,
    pub(super) notation: Notation,
    /// Whether it has grids that take several lines.
    pub(super) is_typed: bool,
    /// Whether a flag names a column, so that the words of lines are columns too.
    pub(super) names_columns: bool,
}

impl<'a> Search<'a> {
    /// The best delimiter is one that gives a header, and leaves the least text beside the grids.
    pub(super) fn best_table(&self) -> Option<Outline<'a>> {
        let delimiters: &[u8] = if self.names_columns { b",;\t| :" } else { b",;\t|" };
        let rank = |(spare, table): &(usize, Outline)| {
            (table.start == table.titles_end, *spare, usize::MAX - table.sample.names.len())
        };
        Some(delimiters.iter().filter_map(|&delimiter| self.table(delimiter)).min_by_key(rank)?.1)
    }

    fn table(&self, delimiter: u8) -> Option<(usize, Outline<'a>)> {
        let row_at = |at: usize| csv::row(self.view, at, delimiter).ok();
        let rows = std::iter::successors(row_at(self.start), |(line, _)| row_at(line.next));
        let rows = rows.map(|(line, fields)| Row {
            line,
            fields: fields.unwrap_or_else(|_| csv::plain_fields(line, delimiter)),
        });
        let mut rows =
            rows.filter(|row| !is_empty_or_rule(trim(row.line.text))).take(4 * SAMPLE_ROWS).peekable();

        let is_data = |row: &Row| {
            !is_comment(trim(row.line.text))
                && (row.spare_text(self.notation).is_some() || (!self.is_typed && row.is_wide()))
        };
        let above: Vec<Row> = std::iter::from_fn(|| rows.next_if(|row| !is_data(row))).collect();
        let first = rows.peek();
        let (width, spare) =
            first.map_or((0, 0), |row| (row.fields.len(), row.spare_text(self.notation).unwrap_or(0)));

        // The header is the last line of text above the data. One with known names may have damaged rows below it.
        let candidates = || (0..above.len()).filter(|&at| above[at].may_be_header(width));
        let header = match first {
            Some(_) => {
                let wide = || candidates().filter(|&at| above[at].fields.len() + 1 >= width);
                let named = wide().rfind(|&at| above[at].names_puzzles());
                named.or(wide().rfind(|&at| above[at].has_known_name())).or(candidates().next_back())
            }
            None if self.is_typed => return None,
            None => Some(candidates().find(|&at| self.names_columns || above[at].names_puzzles())?),
        };
        // Without a header, a table's grids fill their fields. Among other words they are lines.
        let is_quoted = first.is_some_and(|row| {
            row.fields.iter().map(|field| field.text.len() + 1).sum::<usize>() <= row.line.text.len()
        });
        if header.is_none()
            && (width < 2 || (spare > 0 && !is_quoted) || (delimiter == b'|' && !self.names_columns))
        {
            return None;
        }
        let is_title =
            |row: &Row| row.fields.len() != width || row.filled() < 2 || is_comment(trim(row.line.text));
        let skipped = header.or_else(|| above.iter().rposition(is_title)).map_or(0, |at| at + 1);
        let start = header.map_or_else(
            || above.get(skipped).or(first).map_or(0, |row| row.line.start),
            |at| above[at].line.next,
        );
        let titles_end = header.map_or(start, |at| above[at].line.start);
        let mut names: Vec<String> = header.map_or_else(Vec::new, |at| above[at].names().collect());

        let body = above.into_iter().skip(skipped).chain(rows).filter(|row| !is_comment(trim(row.line.text)));
        let mut body: Vec<Vec<Field>> = body.take(SAMPLE_ROWS).map(|row| row.fields).collect();
        // The last column may hold a list of cells that was never quoted.
        if header.is_some() && size_of_cells((usual_width(&body) + 1).saturating_sub(names.len())).is_some() {
            body = body.into_iter().map(|row| fitted(row, names.len(), delimiter)).collect();
        }
        names.resize(names.len().max(usual_width(&body)), String::new());
        for (at, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            *name = numbered(at);
        }
        let format = Format::Table { delimiter, has_header: header.is_some() };
        Some((spare, Outline { titles_end, ..Outline::new(format, start, Sample::new(names, body)) }))
    }
}

/// How many fields the middle row has. A row of 81 cells may end with a delimiter.
fn usual_width(rows: &[Vec<Field>]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let ends_empty = |row: &Vec<Field>| row.last().is_some_and(|last| last.text.is_empty());
    width - usize::from(width % 81 == 1 && width > 1 && rows.iter().all(ends_empty))
}
