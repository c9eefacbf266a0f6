//! Whether a text is a table: its delimiter, its header and its columns.

use std::cmp::Ordering;
use std::ops::Range;

use super::split::Delimiter;
use super::{Heading, Table, wide};
use crate::read::layout::columns::{self, Role, SAMPLE_ROWS, Sample};
use crate::read::layout::detect::{Refusal, seen};
use crate::read::layout::field::{self, is_rule};
use crate::read::layout::free::line;
use crate::read::layout::text::{
    Line, RECORD_LIMIT, View, decode, is_comment, is_count, is_missing_value, trim,
};

/// The most lines above the first puzzle that are tried as the header, from each end.
const HEADER_CANDIDATES: usize = 16;

/// The most columns that are told apart.
const MOST_COLUMNS: usize = 4096;

/// A table's delimiter and header, before its columns are chosen.
pub(in crate::read::layout) struct Shape {
    delimiter: Delimiter,
    heading: Heading,
    names: Vec<String>,
    /// Where the rows start.
    pub(in crate::read::layout) body: usize,
    /// Where the header starts, or the rows if there is none.
    pub(in crate::read::layout) top: usize,
}

/// The grounds for taking a line as the header, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    CellNames,
    Named,
    /// It names the puzzle, but the row has another number of fields.
    NamedButRagged,
    LikelyNamed,
    OneColumn,
    Unnamed,
}

fn texts(row: &[u8], delimiter: Delimiter) -> Vec<&[u8]> {
    delimiter.fields(row).take(MOST_COLUMNS).map(|field| field.text).collect()
}

/// Whether a line is the header of a table with a column for each cell.
pub(in crate::read::layout) fn is_wide_header(line: &[u8]) -> bool {
    line.len() >= 162 && Delimiter::ALL.into_iter().any(|delimiter| wide::is_header(line, delimiter))
}

/// Whether a line is a row with a puzzle, whole or damaged, in a column or 81 of them.
pub(in crate::read::layout) fn has_puzzle_column(line: &[u8]) -> bool {
    Delimiter::ALL
        .into_iter()
        .any(|delimiter| line.contains(&delimiter.0) && is_puzzle_row(&texts(line, delimiter)))
}

fn is_puzzle_row(fields: &[&[u8]]) -> bool {
    // A puzzle with more fields after it in the same column shows that the delimiter is another.
    let is_one_field = |text: &[u8]| field::bare(text).is_some() || line::find(text).is_none();
    wide::is_row(fields) || fields.iter().any(|text| field::resembles_puzzle(text) && is_one_field(text))
}

impl Shape {
    fn with_header(line: Line, delimiter: Delimiter) -> Self {
        let text = trim(line.text);
        let text = text.strip_prefix(b"# ").map_or(line.text, |_| &text[2..]);
        let fields = delimiter.fields(text).take(MOST_COLUMNS);
        let names = fields.map(|field| decode(trim(&field.unescaped())).into_owned()).collect();
        Self { delimiter, heading: Heading::Row, names, body: line.next, top: line.start }
    }

    fn without_header(body: usize, delimiter: Delimiter) -> Self {
        Self { delimiter, heading: Heading::None, names: Vec::new(), body, top: body }
    }

    /// The shape of the CSV that Parquet is read as.
    pub(in crate::read::layout) fn of_schema(view: View) -> Result<Self, Refusal> {
        let header = Delimiter::COMMA.row(view, 0).map_err(Refusal::from)?;
        Ok(Self { heading: Heading::Schema, ..Self::with_header(header, Delimiter::COMMA) })
    }

    /// The best name in the header. The one that the user `wanted` outranks all.
    fn role(&self, wanted: Option<&str>) -> Role {
        let is_wanted =
            |name: &str| wanted.is_some_and(|wanted| name.to_lowercase() == wanted.to_lowercase());
        let role = |name: &String| if is_wanted(name) { Role::Puzzle(0) } else { Role::of(name) };
        self.names.iter().map(role).min().unwrap_or(Role::Unknown)
    }

    /// Whether the header could be one, whatever its names are.
    fn is_all_names(&self) -> bool {
        let is_name = |name: &String| name.contains(char::is_alphabetic);
        let inner = &self.names[usize::from(self.names[0].is_empty())..];
        let inner = inner.strip_suffix(&[String::new()]).unwrap_or(inner);
        inner.first().is_some_and(|name| !is_missing_value(name.as_bytes()))
            && (inner.len() > 1 || self.names[0].is_empty())
            && inner.iter().all(is_name)
    }

    /// The row that holds the line at `position`.
    fn row_over<'a>(&self, view: View<'a>, position: usize) -> Result<Option<Line<'a>>, Refusal> {
        let mut at = self.body;
        loop {
            match seen(self.delimiter.row(view, at))? {
                Some(row) if row.next <= position => at = row.next,
                row => return Ok(row),
            }
        }
    }

    /// R numbers the rows in a first column that its header leaves out.
    fn allow_for_row_names(&mut self, row: &[u8]) {
        let fields = texts(row, self.delimiter);
        let is_named = |at: usize| matches!(Role::of(&self.names[at]), Role::Puzzle(_));
        let is_shifted =
            |at: usize| !columns::holds_puzzle(fields[at]) && columns::holds_puzzle(fields[at + 1]);
        if fields.len() == self.names.len() + 1
            && is_count(fields[0])
            && (0..self.names.len()).any(|at| is_named(at) && !fields[at].is_empty() && is_shifted(at))
        {
            self.names.insert(0, String::new());
        }
    }

    /// How well a header suits the first row with a puzzle, if at all.
    fn fit(&self, row: &[u8], wanted: Option<&str>, is_last_line: bool) -> Option<Fit> {
        let fields = texts(row, self.delimiter);
        let (names, role) = (self.names.len(), self.role(wanted));
        let is_as_wide = names.abs_diff(fields.len()) <= 1 && fields.len() > 1 && names > 1;
        let has_puzzle = is_puzzle_row(&fields) || fields.iter().any(|text| columns::holds_puzzle(text));
        let is_one_column = || {
            let is_whole = Delimiter::ALL[..3].iter().all(|&delimiter| texts(row, delimiter).len() == 1);
            names == 1 && self.delimiter == Delimiter::COMMA && is_whole && is_puzzle_row(&fields)
        };
        match role {
            _ if !has_puzzle => None,
            _ if names >= 81 && fields.len() >= 75 => Some(Fit::CellNames),
            Role::Puzzle(_) if is_as_wide => Some(Fit::Named),
            Role::Puzzle(_) if names > 1 && self.is_all_names() => Some(Fit::NamedButRagged),
            Role::LikelyPuzzle(_) if is_as_wide && (names == fields.len() || self.is_all_names()) => {
                Some(Fit::LikelyNamed)
            }
            Role::Puzzle(_) | Role::LikelyPuzzle(1) if is_one_column() => Some(Fit::OneColumn),
            _ if is_as_wide && self.is_all_names() && (names == fields.len() || is_last_line) => {
                Some(Fit::Unnamed)
            }
            _ => None,
        }
    }

    /// Finds the table, if any, in which `first` is the first line with a puzzle. The lines `above` it are
    /// not empty, and rows with no header would start at `body`.
    pub(in crate::read::layout) fn find(
        view: View,
        above: &[Line],
        first: Line,
        body: usize,
        wanted: Option<&str>,
    ) -> Result<Option<Self>, Refusal> {
        let mut best: Option<(Fit, Self)> = None;
        for (line, mut shape) in headers(above) {
            let Some(row) = shape.row_over(view, first.start)? else { continue };
            shape.allow_for_row_names(row.text);
            let is_last_line = above.last().is_some_and(|last| last.start == line.start);
            let Some(fit) = shape.fit(row.text, wanted, is_last_line) else { continue };
            let is_remark = is_comment(trim(line.text)) && !(is_last_line && fit <= Fit::Named);
            // Of equal named headers the lowest wins. Of unnamed ones the highest of a paragraph does,
            // so that no damaged row is taken for the header.
            let wins = |(rival_fit, rival): &(Fit, Self)| match fit.cmp(rival_fit) {
                Ordering::Equal => {
                    rival.top != shape.top && (fit < Fit::Unnamed || has_gap(above, rival.top, line))
                }
                order => order.is_lt(),
            };
            if !is_remark && best.as_ref().is_none_or(wins) {
                best = Some((fit, shape));
            }
        }

        match best {
            Some((_, shape)) => Ok(Some(shape)),
            None => Self::find_headless(view, above, first, body),
        }
    }

    fn find_headless(view: View, above: &[Line], first: Line, body: usize) -> Result<Option<Self>, Refusal> {
        // A quoted field may have started the row some lines above its puzzle.
        let top = above
            .get(above.len().saturating_sub(HEADER_CANDIDATES))
            .map_or(body, |line| line.start.min(body));
        for &delimiter in &Delimiter::ALL[..3] {
            let Some(row) = Self::without_header(top, delimiter).row_over(view, first.start)? else {
                continue;
            };
            let fields = texts(row.text, delimiter);
            if fields.len() > 1 && is_puzzle_row(&fields) {
                // Rows above it may have an id and have lost their puzzle.
                let is_like_it = |line: &&Line| {
                    let own = texts(line.text, delimiter);
                    own.len() == fields.len() && is_count(trim(own[0])) && is_count(trim(fields[0]))
                };
                let start = above.iter().rev().take_while(is_like_it).last().unwrap_or(&row).start;
                return Ok(Some(Self::without_header(body.min(row.start).min(start), delimiter)));
            }
        }
        Ok(None)
    }

    /// Finds a header by its names alone, for a table whose first rows have no puzzle.
    pub(in crate::read::layout) fn find_by_name(above: &[Line], wanted: Option<&str>) -> Option<Self> {
        let is_header = |shape: &Self| match shape.role(wanted) {
            Role::Puzzle(_) => shape.names.len() > 1 || shape.delimiter == Delimiter::COMMA,
            Role::LikelyPuzzle(_) => shape.names.iter().skip(1).any(|name| Role::of(name).is_solution()),
            _ => shape.names.len() >= 81,
        };
        let lines = headers(above).filter(|(line, _)| !is_comment(trim(line.text)));
        lines.map(|(_, shape)| shape).find(is_header)
    }

    /// The shape of a text that the user says is a table, though it shows no sign of it.
    pub(in crate::read::layout) fn assumed(first: Line) -> Self {
        let delimiter = Delimiter::ALL.into_iter().find(|delimiter| first.text.contains(&delimiter.0));
        Self::without_header(first.start, delimiter.unwrap_or(Delimiter::COMMA))
    }

    /// Chooses the columns, from as few rows as settle it.
    pub(in crate::read::layout) fn into_table(
        self,
        view: View,
        wanted: Option<&str>,
    ) -> Result<Table, Refusal> {
        let (mut sample, mut rows, mut at) = (Sample::default(), wide::Rows::new(), self.body);
        let ends_unnamed = self.names.last().is_some_and(String::is_empty);
        self.widen(&mut sample, (self.names.len() - usize::from(ends_unnamed)).max(1));
        loop {
            let row = if rows.len() < SAMPLE_ROWS { self.next_record(view, &mut at)? } else { None };
            if let Some(row) = row {
                let fields = texts(row, self.delimiter);
                let filled = fields.iter().rposition(|text| !trim(text).is_empty());
                self.widen(&mut sample, filled.map_or(0, |last| last + 1));
                for (column, field) in self.delimiter.fields(row).take(sample.len()).enumerate() {
                    sample.observe(column, &field.unescaped());
                }
                rows.push(fields);
            }
            if let Some(Columns { names, puzzle, solution }) =
                self.choose(&mut sample, &rows, wanted, row.is_none())?
            {
                let Self { delimiter, heading, .. } = self;
                let (is_chosen, titles) = (wanted.is_some(), Vec::new());
                return Ok(Table { delimiter, heading, names, puzzle, solution, is_chosen, titles });
            }
        }
    }

    /// The next row from `at` that is a record, if there is one near the top.
    fn next_record<'a>(&self, view: View<'a>, at: &mut usize) -> Result<Option<&'a [u8]>, Refusal> {
        while *at < RECORD_LIMIT {
            let Some(row) = seen(self.delimiter.row(view, *at))? else { break };
            *at = row.next;
            let text = trim(row.text);
            let is_remark = is_comment(text) && !text.get(1).is_some_and(u8::is_ascii_digit);
            if self.heading == Heading::Schema || !(text.is_empty() || is_remark || is_rule(text)) {
                return Ok(Some(row.text));
            }
        }
        Ok(None)
    }

    fn widen(&self, sample: &mut Sample, width: usize) {
        for at in sample.len()..width {
            let name = self.names.get(at).filter(|name| !name.is_empty()).cloned();
            sample.add_column(name.unwrap_or_else(|| columns::numbered(at)));
        }
    }

    /// `None` if more rows could change the choice, and these are not the `last`.
    fn choose(
        &self,
        sample: &mut Sample,
        rows: &wide::Rows,
        wanted: Option<&str>,
        last: bool,
    ) -> Result<Option<Columns>, Refusal> {
        let is_full =
            |text: &&[u8]| text.len() >= 81 && field::bare(text).is_some_and(|value| value.is_full());
        let has_long_field = rows.iter().flatten().any(|text| text.len() >= 81 && !is_full(text));
        if has_long_field || !rows.iter().any(|row| wide::is_row(row)) {
            let one = |column: usize| column..column + 1;
            return Ok(sample.choose(wanted, last)?.map(|choice| Columns {
                names: sample.names(),
                puzzle: one(choice.puzzle.unwrap_or(0)),
                solution: choice.solution.map(one),
            }));
        }
        let width = wide::width(rows).max(81);
        self.widen(sample, width);
        let mut names = sample.names();
        names.truncate(width.max(self.names.len()));
        let cells = match wanted.map(|wanted| columns::position(&names, wanted)).transpose()? {
            Some(first) if first + 81 > names.len() => {
                return Err(Refusal::Usage("fewer than 81 columns start at --puzzle-column".into()));
            }
            Some(first) => Some(first..first + 81),
            None => wide::cells(&self.names, rows, last)?,
        };
        let halves = cells.map(|cells| wide::halves(cells, &self.names, &rows[0]));
        let in_one_column = rows[0].iter().take(names.len()).position(is_full).map(|at| at..at + 1);
        Ok(halves.map(|(puzzle, solution)| Columns { names, puzzle, solution: solution.or(in_one_column) }))
    }
}

struct Columns {
    names: Vec<String>,
    puzzle: Range<usize>,
    solution: Option<Range<usize>>,
}

/// Each line that might be the header, split by each delimiter.
fn headers<'a>(above: &[Line<'a>]) -> impl Iterator<Item = (Line<'a>, Shape)> {
    let is_near_end = |(at, _): &(usize, _)| *at < HEADER_CANDIDATES || above.len() - at <= HEADER_CANDIDATES;
    let lines = above.iter().copied().enumerate().filter(is_near_end);
    lines.flat_map(|(_, line)| Delimiter::ALL.map(|delimiter| (line, Shape::with_header(line, delimiter))))
}

/// Whether an empty line lies between the line at `top` and `line`.
fn has_gap(above: &[Line], top: usize, line: Line) -> bool {
    let between = |pair: &&[Line]| (top..line.start).contains(&pair[0].start);
    above.windows(2).filter(between).any(|pair| pair[0].next != pair[1].start)
}
