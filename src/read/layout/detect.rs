//! Working out a text's layout from as little of its start as settles it.

use super::columns::holds_puzzle;
use super::field::{STRONG_LENGTH, is_rule};
use super::free::{Free, Kind, Notes};
use super::json;
use super::part::{Family, Format, Layout};
use super::table::detect::{Shape, has_puzzle_column, is_wide_header};
use super::text::{
    BOM, Line, RECORD_LIMIT, Stop, View, count_lines, first_field, is_comment, is_count, is_missing_value,
    trim,
};

/// What a text came out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File,
    /// The command line, where nothing is a title.
    Argument,
    /// Parquet rows, written as CSV under their columns' names.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    Parquet,
}

/// What the caller does with the solutions that records state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SolutionUse {
    #[default]
    Stated,
    /// Nothing, so they need not be read.
    Ignored,
    /// It scores a model's answers, which are preferred to the stated truth and are kept as text.
    Answers,
}

/// What is known of a text before it is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hints<'a> {
    pub(crate) origin: Origin,
    pub(crate) layout: Option<Layout>,
    pub(crate) puzzle_column: Option<&'a str>,
}

/// Why no layout was settled on.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It depends on bytes that are not in view yet.
    More,
    /// The user must choose, or chose what is not there.
    Usage(String),
    /// It has a column of solutions, and none of puzzles.
    OnlySolutions(String),
    Binary,
    Stopped(Stop),
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        if stop == Stop::More { Self::More } else { Self::Stopped(stop) }
    }
}

/// Turns every stop but [`Stop::More`] into `None`.
pub(super) fn seen<T>(result: Result<T, Stop>) -> Result<Option<T>, Refusal> {
    match result {
        Err(Stop::More) => Err(Refusal::More),
        result => Ok(result.ok()),
    }
}

/// What the lines up to the first puzzle show.
#[derive(Default)]
struct Opening<'a> {
    /// The lines before it that are not empty.
    above: Vec<Line<'a>>,
    /// The first line with a puzzle, whole or damaged.
    first: Option<Line<'a>>,
    /// Where the first line that might be the stump of a puzzle starts.
    stump: Option<usize>,
    /// Whether rows of a typed grid came before any such line.
    is_typed: bool,
    /// Whether the whole text was seen.
    is_whole: bool,
}

/// Works out the layout of the text that `view` starts.
pub(crate) fn detect(view: View, hints: Hints) -> Result<Format, Refusal> {
    if !view.complete && view.bytes.len() < BOM.len() {
        return Err(Refusal::More);
    }
    let start = if view.bytes.starts_with(BOM) { BOM.len() } else { 0 };
    if hints.origin == Origin::Parquet {
        return table(view, Shape::of_schema(view)?, &[], hints);
    }
    if matches!(hints.layout, None | Some(Layout::Json))
        && let Some(at) = first_mark(view, start)?
        && (hints.layout.is_some() || json::detect::is_json(view, at)?)
    {
        let (json, body) = json::detect::detect(view, at, hints.puzzle_column)?;
        let is_only_prose = json::detect::has_no_puzzles(view, &json)?;
        let mut format = Format::new(Family::Json(json), view, body, &[]);
        format.is_only_prose = is_only_prose;
        return Ok(format);
    }
    let opening = open(view, start, hints)?;
    if matches!(hints.layout, None | Some(Layout::Table))
        && let Some(shape) = table_shape(view, &opening, hints)?
    {
        return table(view, shape, &opening.above, hints);
    }
    free(view, start, &opening, hints)
}

fn table_shape(view: View, opening: &Opening, hints: Hints) -> Result<Option<Shape>, Refusal> {
    let (above, wanted) = (&opening.above[..], hints.puzzle_column);
    let opens_quote = |line: &Line| line.text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    let shape = match (opening.first, above.iter().rposition(opens_quote)) {
        (Some(first), _) => Shape::find(view, above, first, opening.stump.unwrap_or(first.start), wanted)?,
        // Typed rows inside quotes may be one field of a table.
        (None, Some(at)) if opening.is_typed => {
            Shape::find(view, &above[..at], above[at], above[at].start, wanted)?
        }
        (None, _) if opening.is_typed || hints.origin == Origin::Argument => None,
        (None, _) => Shape::find_by_name(above, wanted),
    };
    let is_forced = hints.layout.is_some();
    Ok(shape.or_else(|| opening.first.or(above.first().copied()).filter(|_| is_forced).map(Shape::assumed)))
}

/// The position of the first byte that is not white space or in a comment.
fn first_mark(view: View, mut at: usize) -> Result<Option<usize>, Refusal> {
    while at < RECORD_LIMIT {
        at = match view.bytes.get(at) {
            None if view.complete => break,
            None => return Err(Refusal::More),
            Some(byte) if byte.is_ascii_whitespace() => at + 1,
            Some(b'#' | b'/' | b'`') => match view.line(at) {
                Err(Stop::More) => return Err(Refusal::More),
                Ok(line) if is_comment(line.text) => line.next,
                _ => return Ok(Some(at)),
            },
            Some(_) => return Ok(Some(at)),
        };
    }
    Ok(None)
}

fn control_bytes(text: &[u8]) -> usize {
    text.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count()
}

fn open<'a>(view: View<'a>, mut at: usize, hints: Hints) -> Result<Opening<'a>, Refusal> {
    let lines = Free { notes: Notes::All, column: None, other_fields: 0, solution_field: None };
    let mut opening = Opening::default();
    let (mut rows, mut doubtful_rows, mut controls) = (0, 0, 0);
    while at < RECORD_LIMIT {
        let line = match view.line(at) {
            Ok(line) => line,
            Err(Stop::More) => return Err(Refusal::More),
            Err(stop) => {
                controls += control_bytes(&view.up_to(at + 4096).bytes[at..]);
                opening.is_whole = stop == Stop::End;
                break;
            }
        };
        at = line.next;
        let text = trim(line.text);
        let kind = if is_wide_header(text) { Kind::Note } else { lines.classify(line.text) };
        let is_whole_puzzle = matches!(&kind, Kind::Record(found) if found.reading.is_ok());
        controls += control_bytes(if is_whole_puzzle { text } else { line.text });
        if controls >= 4 {
            return Err(Refusal::Binary);
        }
        let is_title =
            hints.origin == Origin::File && (is_date(text) || (is_count(text) && rows + doubtful_rows == 0));
        match kind {
            Kind::Blank => continue,
            Kind::Record(_) => opening.first = Some(line),
            Kind::Note | Kind::Doubtful(_) if has_puzzle_column(text) => opening.first = Some(line),
            Kind::Row(row) => rows += usize::from(!row.may_be_rule()),
            Kind::Doubtful(_) => doubtful_rows += 1,
            Kind::Note => (rows, doubtful_rows) = (0, 0),
            Kind::Comment | Kind::Rule => {}
        }
        if opening.first.is_some() {
            return Ok(opening);
        }
        let is_empty_puzzle = is_rule(text) && text.len() == 81;
        let is_fragment = rows + doubtful_rows > 0 && !is_title && !is_comment(text) && !is_rule(text);
        if is_empty_puzzle || is_fragment || is_missing_value(first_field(text)) {
            opening.stump.get_or_insert(line.start);
        }
        opening.above.push(line);
        if rows >= 3 {
            opening.is_typed = true;
            return Ok(opening);
        }
    }
    if controls > 0 { Err(Refusal::Binary) } else { Ok(opening) }
}

/// Whether a text starts with a date such as `2020-01-15`.
fn is_date(text: &[u8]) -> bool {
    let text = text.split(|byte| b" T".contains(byte)).next().unwrap_or_default();
    let lengths =
        || text.split(|byte| b"-./".contains(byte)).map(|part| if is_count(part) { part.len() } else { 0 });
    lengths().eq([4, 2, 2]) || lengths().eq([2, 2, 4])
}

/// The lines that start before `end` and count as passed over.
fn titles<'a>(above: &[Line<'a>], end: usize) -> Vec<Line<'a>> {
    let is_title = |line: &Line| line.start < end && !is_comment(trim(line.text)) && !is_rule(line.text);
    above.iter().copied().filter(is_title).collect()
}

fn table(view: View, shape: Shape, above: &[Line], hints: Hints) -> Result<Format, Refusal> {
    let (top, body) = (shape.top, shape.body);
    let mut table = shape.into_table(view, hints.puzzle_column)?;
    table.titles = titles(above, body).iter().rev().take(16).map(|line| trim(line.text).to_vec()).collect();
    Ok(Format::new(Family::Table(table), view, body, &titles(above, top)))
}

fn free(view: View, start: usize, opening: &Opening, hints: Hints) -> Result<Format, Refusal> {
    let is_typed = hints.layout.map_or(opening.is_typed, |layout| layout == Layout::Grid);
    let is_only_prose = opening.is_whole && opening.stump.is_none();
    let column = match hints.puzzle_column.map(|wanted| (wanted, wanted.parse::<usize>())) {
        Some((_, Ok(number @ 1..))) if !is_typed => Some(number - 1),
        Some((wanted, _)) if !is_only_prose => {
            let cause =
                if is_typed { "typed grids have no columns" } else { "no header names it; give its number" };
            return Err(Refusal::Usage(format!("--puzzle-column {wanted:?}: {cause}")));
        }
        _ => None,
    };
    let (notes, body) = match (opening.first, &opening.above[..]) {
        _ if is_typed => (Notes::All, start),
        _ if hints.origin == Origin::Argument => (Notes::None, start),
        (Some(first), _) => (Notes::Headings, opening.stump.unwrap_or(first.start)),
        _ if opening.is_typed => (Notes::Headings, start),
        (None, [count]) if trim(count.text) == b"0" => (Notes::None, count.next),
        (None, _) => (Notes::None, start),
    };
    let mut free = Free { notes, column, other_fields: 0, solution_field: None };
    let fields = opening.first.map_or_else(Vec::new, |first| free.fields(first.text, 256));
    free.other_fields = fields.len();
    free.solution_field =
        fields.iter().position(|text| text.len() >= STRONG_LENGTH && holds_puzzle(text.as_bytes()));
    let mut format = Format::new(Family::Free(free), view, body, &titles(&opening.above, body));
    format.is_only_prose = is_only_prose;
    format.record_bytes =
        opening.first.map_or(if is_typed { 160 } else { 82 }, |first| first.next - first.start);
    Ok(format)
}

/// The number, from 1, of the line that starts at `position`.
pub(super) fn line_number(view: View, position: usize) -> u64 {
    1 + count_lines(&view.bytes[..position])
}
