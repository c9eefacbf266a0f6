//! Whether a text is a table: its delimiter, its header and its columns.

use super::rows::Table;
use super::split::Delimiter;
use crate::read::layout::hints::{Hints, Refusal, in_view};
use crate::read::layout::names::Role;
use crate::read::layout::sample::Sample;
use crate::read::layout::search::{find, holds_puzzle, resembles_puzzle};
use crate::read::layout::symbols::is_rule;
use crate::read::layout::text::{
    Line, RECORD_LIMIT, View, decode, is_comment, is_count, is_missing_value, trim,
};
use crate::read::layout::value::bare;
use crate::read::layout::wide;

/// The most lines above the first puzzle that are tried as the header, from each end.
const CANDIDATES: usize = 16;

/// A table's delimiter and names, before its columns are chosen. A table with no header has no names.
pub(crate) struct Header {
    delimiter: Delimiter,
    pub names: Vec<String>,
    /// Where the header starts, and where the rows do.
    pub top: usize,
    pub body: usize,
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
    delimiter.fields(row).map(|field| field.text).collect()
}

/// Whether a line names a column for each cell: `c1,c2,…`, `r1c1,r1c2,…` or `0,1,…,80`.
pub(crate) fn is_wide_header(line: &[u8]) -> bool {
    let is_name =
        |name: &&[u8]| wide::one_cell(name).is_none() && trim(name).last().is_some_and(u8::is_ascii_digit);
    let has_names = |delimiter| texts(line, delimiter).into_iter().filter(is_name).count() >= 70;
    line.len() >= 162 && Delimiter::ALL.into_iter().any(has_names)
}

/// Whether a line is a row with a puzzle, whole or damaged, in a column or 81 of them.
pub(crate) fn has_puzzle_column(line: &[u8]) -> bool {
    Delimiter::ALL
        .into_iter()
        .any(|delimiter| line.contains(&delimiter.0) && is_puzzle_row(&texts(line, delimiter)))
}

fn is_puzzle_row(fields: &[&[u8]]) -> bool {
    // A puzzle with more fields after it in the same column shows that the delimiter is another.
    let is_one_field = |text: &[u8]| bare(text).is_some() || find(text).is_none();
    wide::is_row(fields) || fields.iter().any(|text| resembles_puzzle(text) && is_one_field(text))
}

/// Each line that might start the header, split by each delimiter. A quoted name may run on up to `end`.
fn candidates<'a>(
    view: View<'a>,
    above: &[Line<'a>],
    end: usize,
) -> impl Iterator<Item = (Line<'a>, Header)> {
    let is_near_end = |(at, _): &(usize, _)| *at < CANDIDATES || above.len() - at <= CANDIDATES;
    let header = move |line: Line<'a>, delimiter: Delimiter| {
        let row = delimiter.row(View::whole(&view.bytes[..end]), line.start).unwrap_or(line);
        let fields = delimiter.fields(trim(row.text).strip_prefix(b"# ").unwrap_or(row.text));
        let names = fields.map(|field| decode(trim(&field.unescaped()))).collect();
        (line, Header { delimiter, names, top: row.start, body: row.next })
    };
    let lines = above.iter().copied().enumerate().filter(is_near_end);
    // A line of JSON is a damaged record, and no header.
    let lines = lines.filter(|(_, line)| !line.text.windows(2).any(|pair| pair == b"\":"));
    lines.flat_map(move |(_, line)| Delimiter::ALL.map(|delimiter| header(line, delimiter)))
}

impl Header {
    fn none(body: usize, delimiter: Delimiter) -> Self {
        Self { delimiter, names: Vec::new(), top: body, body }
    }

    /// For a text that the user says is a table, though it shows no sign of it.
    pub(crate) fn assumed(first: Line) -> Self {
        let delimiter = Delimiter::ALL.into_iter().find(|delimiter| first.text.contains(&delimiter.0));
        Self::none(first.start, delimiter.unwrap_or(Delimiter::COMMA))
    }

    /// The best name in the header. One that the user gave outranks all.
    fn role(&self, hints: &Hints) -> Role {
        let given = [&hints.puzzle_column, &hints.solution_column];
        let is_given =
            |name: &str| given.into_iter().flatten().any(|given| given.to_lowercase() == name.to_lowercase());
        let role = |name: &String| if is_given(name) { Role::Puzzle(0) } else { Role::of(name) };
        self.names.iter().map(role).min().unwrap_or(Role::Unknown)
    }

    /// Whether the header could be one, whatever its names are.
    fn is_all_names(&self) -> bool {
        let inner = &self.names[usize::from(self.names[0].is_empty())..];
        let inner = inner.strip_suffix(&[String::new()]).unwrap_or(inner);
        inner.first().is_some_and(|name| !is_missing_value(name.as_bytes()))
            && (inner.len() > 1 || self.names[0].is_empty())
            && inner.iter().all(|name| name.contains(char::is_alphabetic))
    }

    /// The row that holds the line at `position`.
    fn row_over<'a>(&self, view: View<'a>, position: usize) -> Result<Option<Line<'a>>, Refusal> {
        let mut at = self.body;
        loop {
            match in_view(self.delimiter.row(view, at))? {
                Some(row) if row.next <= position => at = row.next,
                row => return Ok(row),
            }
        }
    }

    /// How well the header suits the first row with a puzzle, if at all.
    fn fit(&mut self, row: &[u8], hints: &Hints, is_last_line: bool) -> Option<Fit> {
        let fields = texts(row, self.delimiter);
        // R numbers the rows in a first column that its header leaves out.
        let is_shifted = |(name, pair): (&String, &[&[u8]])| {
            matches!(Role::of(name), Role::Puzzle(_))
                && !pair[0].is_empty()
                && !holds_puzzle(pair[0])
                && holds_puzzle(pair[1])
        };
        if fields.len() == self.names.len() + 1
            && is_count(fields[0])
            && self.names.iter().zip(fields.windows(2)).any(is_shifted)
        {
            self.names.insert(0, String::new());
        }
        let names = self.names.len();
        let is_as_wide = names.abs_diff(fields.len()) <= 1 && fields.len() > 1 && names > 1;
        let is_one_column = || {
            let is_whole = Delimiter::ALL[..3].iter().all(|&delimiter| texts(row, delimiter).len() == 1);
            names == 1 && self.delimiter == Delimiter::COMMA && is_whole && is_puzzle_row(&fields)
        };
        let fit = match self.role(hints) {
            _ if names >= 81 && fields.len() >= 75 => Fit::CellNames,
            Role::Puzzle(_) if is_as_wide => Fit::Named,
            Role::Puzzle(_) if names > 1 && self.is_all_names() => Fit::NamedButRagged,
            Role::LikelyPuzzle(_) if is_as_wide && (names == fields.len() || self.is_all_names()) => {
                Fit::LikelyNamed
            }
            Role::Puzzle(_) | Role::LikelyPuzzle(1) if is_one_column() => Fit::OneColumn,
            _ if is_as_wide && self.is_all_names() && (names == fields.len() || is_last_line) => Fit::Unnamed,
            _ => return None,
        };
        (wide::is_row(&fields) || fields.iter().any(|text| holds_puzzle(text))).then_some(fit)
    }

    /// Finds the table, if any, in which `first` is the first line with a puzzle. The lines `above` it are
    /// not empty, and rows with no header would start at `body`.
    pub fn find(
        view: View,
        above: &[Line],
        first: Line,
        body: usize,
        hints: &Hints,
    ) -> Result<Option<Self>, Refusal> {
        let mut best: Option<(Fit, Self)> = None;
        for (line, mut header) in candidates(view, above, first.start) {
            let Some(row) = header.row_over(view, first.start)? else { continue };
            let is_last_line = above.last().is_some_and(|last| last.next == header.body);
            let Some(fit) = header.fit(row.text, hints, is_last_line) else { continue };
            // Of equal named headers the lowest wins. Of unnamed ones the highest of a paragraph does,
            // so that no damaged row is taken for the header.
            let wins = |(rival_fit, rival): &(Fit, Self)| {
                let mut between =
                    above.windows(2).filter(|pair| (rival.top..line.start).contains(&pair[0].start));
                let is_lower = rival.body <= header.top
                    && (fit < Fit::Unnamed || between.any(|pair| pair[0].next != pair[1].start));
                fit < *rival_fit || (fit == *rival_fit && is_lower)
            };
            let is_remark = is_comment(trim(line.text)) && !(is_last_line && fit <= Fit::Named);
            if !is_remark && best.as_ref().is_none_or(wins) {
                best = Some((fit, header));
            }
        }
        if let Some((_, header)) = best {
            return Ok(Some(header));
        }
        // A quoted field may have started the row some lines above its puzzle.
        let top = above.get(above.len().saturating_sub(CANDIDATES)).map_or(body, |line| line.start.min(body));
        for &delimiter in &Delimiter::ALL[..3] {
            let Some(row) = Self::none(top, delimiter).row_over(view, first.start)? else { continue };
            let fields = texts(row.text, delimiter);
            if fields.len() > 1 && is_puzzle_row(&fields) {
                // Rows above it may have an id and have lost their puzzle.
                let is_like_it = |line: &&Line| {
                    let own = texts(line.text, delimiter);
                    own.len() == fields.len() && is_count(trim(own[0])) && is_count(trim(fields[0]))
                };
                let start = above.iter().rev().take_while(is_like_it).last().unwrap_or(&row).start;
                return Ok(Some(Self::none(body.min(row.start).min(start), delimiter)));
            }
        }
        Ok(None)
    }

    /// Finds a header by its names alone, for a table whose first rows have no puzzle.
    pub(crate) fn find_by_name(view: View, above: &[Line], hints: &Hints) -> Option<Self> {
        let is_header = |header: &Self| match header.role(hints) {
            Role::Puzzle(_) => header.names.len() > 1 || header.delimiter == Delimiter::COMMA,
            Role::LikelyPuzzle(_) => header.names.iter().skip(1).any(|name| Role::of(name).is_solution()),
            _ => header.names.len() >= 81,
        };
        let lines =
            candidates(view, above, above.last()?.next).filter(|(line, _)| !is_comment(trim(line.text)));
        lines.map(|(_, header)| header).find(is_header)
    }

    /// Chooses the columns, from as few rows as settle it.
    pub(crate) fn into_table(
        self,
        view: View,
        hints: &Hints,
        titles: Vec<Vec<u8>>,
    ) -> Result<Table, Refusal> {
        let (mut sample, mut at, delimiter) = (Sample::new(hints), self.body, self.delimiter);
        let named = self.names.len() - usize::from(self.names.last().is_some_and(String::is_empty));
        self.names[..named].iter().for_each(|name| _ = sample.column(name));
        sample.widen(1);
        loop {
            let row = if at < self.body + RECORD_LIMIT { in_view(delimiter.row(view, at))? } else { None };
            if let Some(row) = row {
                let text = trim(row.text);
                at = row.next;
                if text.is_empty()
                    || is_rule(text)
                    || (is_comment(text) && !text.get(1).is_some_and(u8::is_ascii_digit))
                {
                    continue;
                }
                let fields: Vec<_> = delimiter.fields(row.text).map(|field| field.unescaped()).collect();
                sample
                    .widen(fields.iter().rposition(|text| !trim(text).is_empty()).map_or(0, |last| last + 1));
                sample.observe(&fields.iter().map(|text| &text[..]).collect::<Vec<_>>());
            }
            if let Some(mut columns) = sample.choose(row.is_none())? {
                columns.puzzle.end = columns.puzzle.end.max(1);
                return Ok(Table { delimiter, named, columns, titles });
            }
        }
    }
}
