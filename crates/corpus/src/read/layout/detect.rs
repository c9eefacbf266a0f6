//! Deciding a text's layout from as little of its start as settles it.

use std::ops::Range;

use super::fault::{Fault, FaultCause};
use super::format::{Family, TextFormat};
use super::free::{FreeText, LineKind, Notes, OtherSize, classify};
use super::hints::{Hints, Layout, Origin, Refusal, in_view};
use super::json::{detect_json, is_json};
use super::search::fields;
use super::sink::{Parsed, Sink};
use super::sizes::is_other_grid;
use super::symbols::{Likeness, count, is_cell, is_rule, is_scientific, likeness};
use super::table::{Header, has_puzzle_column, is_wide_header};
use super::text::{
    BOM, Line, RECORD_LIMIT, Stop, View, count_lines, decode, first_field, is_comment, is_count,
    is_missing_value, trim,
};
use super::variants::refuse_in;

/// What the lines up to the first puzzle show.
#[derive(Default)]
struct Opening<'a> {
    /// The lines before it that are not empty.
    above: Vec<Line<'a>>,
    /// The first line with a puzzle, whole or damaged.
    first: Option<Line<'a>>,
    /// Where the first line that might be what is left of a puzzle starts.
    fragment: Option<usize>,
    /// Whether rows of a typed grid came before any such line.
    is_typed: bool,
    /// Whether the whole text was seen, and has nothing like a puzzle.
    is_only_prose: bool,
}

/// Decides the layout of the text that `view` starts.
pub(crate) fn detect(view: View, hints: &Hints) -> Result<TextFormat, Refusal> {
    if !view.complete && view.bytes.len() < BOM.len() {
        return Err(Refusal::More);
    }
    let start = if view.bytes.starts_with(BOM) { BOM.len() } else { 0 };
    let format = match first_mark(view, start)? {
        Some(at) if hints.layout == Some(Layout::Json) || (hints.layout.is_none() && is_json(view, at)?) => {
            refuse_in(&view.bytes[..at], hints)?;
            let (json, body, skipped) = detect_json(view, at, hints)?;
            let has_no_field = json.columns.puzzle.is_empty() && !json.columns.all.is_empty();
            let is_only_prose = has_no_field || (view.complete && count(view.bytes, is_cell) < 16);
            TextFormat { is_only_prose, ..new(Family::Json(json), view, body, skipped, hints) }
        }
        _ => of_lines(view, start, hints)?,
    };
    if hints.origin == Origin::File {
        try_reading(view, &format, hints)?;
    }
    Ok(format)
}

/// `titles` are the positions of the lines above `body` that are skipped. The last may be a count.
fn new(family: Family, view: View, body: usize, mut titles: Vec<usize>, hints: &Hints) -> TextFormat {
    let number = |at: &usize| {
        decode(Some(trim(view.line(*at).ok()?.text)).filter(|text| is_count(text))?).parse().ok()
    };
    let announced = titles.last().and_then(number).inspect(|_| _ = titles.pop());
    let lines = titles.iter().scan((0, 1), |(counted, line), &at| {
        *line += count_lines(&view.bytes[std::mem::replace(counted, at)..at]);
        Some(*line)
    });
    let line_bytes = view.up_to(body + 1024).line(body).map_or(0, |line| line.next - line.start);
    let (header, titles, is_strict) = (view.bytes[..body].to_vec(), lines.collect(), hints.strict);
    let mut format =
        TextFormat { family, header, titles, announced, record_bytes: 0, is_only_prose: false, is_strict };
    format.record_bytes = if format.is_multiline() { 160 } else { line_bytes.max(format.size().pow(2) + 1) };
    format
}

/// The position of the first byte that is not white space or in a comment.
fn first_mark(view: View, mut at: usize) -> Result<Option<usize>, Refusal> {
    while at < RECORD_LIMIT {
        at = match view.bytes.get(at) {
            None if view.complete => break,
            None => return Err(Refusal::More),
            Some(byte) if byte.is_ascii_whitespace() => at + 1,
            Some(b'#' | b'/' | b'`') => match in_view(view.line(at))? {
                Some(line) if is_comment(line.text) => line.next,
                _ => return Ok(Some(at)),
            },
            Some(_) => return Ok(Some(at)),
        };
    }
    Ok(None)
}

fn opening<'a>(view: View<'a>, mut at: usize, hints: &Hints) -> Result<Opening<'a>, Refusal> {
    let control_bytes = |text: &[u8]| count(text, |byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    let (mut opening, mut rows, mut doubtful_rows, mut controls) = (Opening::default(), 0, 0, 0);
    while at < RECORD_LIMIT && rows < 3 {
        let Some(line) = in_view(view.line(at))? else {
            controls += control_bytes(&view.up_to(at + 4096).bytes[at..]);
            opening.is_only_prose = at == view.bytes.len() && opening.fragment.is_none();
            break;
        };
        at = line.next;
        let text = trim(line.text);
        let kind = if is_wide_header(text) { LineKind::Note } else { classify(line.text, true) };
        let is_whole_puzzle = matches!(&kind, LineKind::Record(found) if found.reading.is_ok());
        controls += control_bytes(if is_whole_puzzle { text } else { line.text });
        let is_title =
            hints.origin == Origin::File && (is_date(text) || (is_count(text) && rows + doubtful_rows == 0));
        match kind {
            _ if controls >= 4 => return Err(Refusal::Binary),
            LineKind::Blank => continue,
            LineKind::Record(_) => return Ok(Opening { first: Some(line), ..opening }),
            LineKind::Note | LineKind::Doubtful(_) if has_puzzle_column(text) => {
                return Ok(Opening { first: Some(line), ..opening });
            }
            LineKind::Row(row) => rows += usize::from(!row.may_be_rule()),
            LineKind::Doubtful(_) => doubtful_rows += 1,
            LineKind::Note => (rows, doubtful_rows) = (0, 0),
            LineKind::Comment | LineKind::Rule => {}
        }
        let is_fragment = rows + doubtful_rows > 0 && !is_title && !is_comment(text) && !is_rule(text);
        if is_fragment || (is_rule(text) && text.len() == 81) || is_missing_value(first_field(text)) {
            opening.fragment.get_or_insert(line.start);
        }
        opening.above.push(line);
    }
    if controls > 0 && rows < 3 {
        Err(Refusal::Binary)
    } else {
        Ok(Opening { is_typed: rows >= 3, ..opening })
    }
}

/// Whether a text starts with a date such as `2020-01-15`.
fn is_date(text: &[u8]) -> bool {
    let text = text.split(|byte| b" T".contains(byte)).next().unwrap_or_default();
    let lengths =
        || text.split(|byte| b"-./".contains(byte)).map(|part| if is_count(part) { part.len() } else { 0 });
    lengths().eq([4, 2, 2]) || lengths().eq([2, 2, 4])
}

fn find_header(view: View, opening: &Opening, hints: &Hints) -> Result<Option<Header>, Refusal> {
    let above = &opening.above[..];
    let header = match (
        opening.first,
        above.iter().rposition(|line| count(line.text, |byte| byte == b'"') % 2 == 1),
    ) {
        // The 256 numbers of a 16×16 grid are not the columns of a table.
        (Some(first), _) if fields(first.text).count() > 90 && is_other_grid(trim(first.text)) => None,
        (Some(first), _) => Header::find(view, above, first, opening.fragment.unwrap_or(first.start), hints)?,
        // Typed rows inside quotes may be one field of a table.
        (None, Some(at)) if opening.is_typed => {
            Header::find(view, &above[..at], above[at], above[at].start, hints)?
        }
        (None, _) if opening.is_typed || hints.origin == Origin::Argument => None,
        (None, _) => Header::find_by_name(view, above, hints),
    };
    // Above typed grids of another size, a lone `Puzzle` is a title.
    if let Some(Header { names, body, .. }) = &header
        && names.len() == 1
        && hints.layout.is_none()
        && OtherSize::detect(view, *body, hints)?.is_some_and(|(text, _)| text.is_typed)
    {
        return Ok(None);
    }
    Ok(header.or_else(|| {
        opening.first.or(above.first().copied()).filter(|_| hints.layout.is_some()).map(Header::assumed)
    }))
}

/// The layout of a text that is not JSON.
fn of_lines(view: View, start: usize, hints: &Hints) -> Result<TextFormat, Refusal> {
    let opening = opening(view, start, hints)?;
    let Opening { ref above, first, is_only_prose, .. } = opening;
    let titles = |end: usize| {
        above
            .iter()
            .filter(move |line| line.start < end && !is_comment(trim(line.text)) && !is_rule(line.text))
    };
    let with_titles = |family, top: usize, body: usize| {
        above.iter().take_while(|line| line.start < top).try_for_each(|line| refuse_in(line.text, hints))?;
        Ok(new(family, view, body, titles(top).map(|line| line.start).collect(), hints))
    };
    if matches!(hints.layout, None | Some(Layout::Table))
        && let Some(header) = find_header(view, &opening, hints)?
    {
        first.iter().filter(|_| header.names.is_empty()).try_for_each(|line| refuse_in(line.text, hints))?;
        let (top, body) = (header.top, header.body);
        let repeated = titles(body).rev().take(16).map(|line| trim(line.text).to_vec()).collect();
        return with_titles(Family::Table(header.into_table(view, hints, repeated)?), top, body);
    }
    if (hints.size.is_some_and(|size| size != 9) || (hints.size.is_none() && !opening.is_typed))
        && let Some((text, body)) = OtherSize::detect(view, start, hints)?
    {
        return with_titles(Family::OtherSize(text), body, body);
    }
    let is_typed = hints.layout.map_or(opening.is_typed, |layout| layout == Layout::Grid);
    let number = |wanted: &Option<String>, flag: &str| match wanted
        .as_ref()
        .map(|wanted| (wanted, wanted.parse::<usize>()))
    {
        Some((_, Ok(number @ 1..))) if !is_typed && flag != "region" => Ok(Some(number - 1)),
        Some((wanted, _)) if !is_only_prose => {
            let cause =
                if is_typed { "typed grids have no columns" } else { "no header names it; give its number" };
            Err(Refusal::Usage(format!(
                "--{flag}-column {wanted:?}: {}",
                if flag == "region" { "it needs a table" } else { cause }
            )))
        }
        _ => Ok(None),
    };
    let columns = [number(&hints.puzzle_column, "puzzle")?, number(&hints.solution_column, "solution")?];
    number(&hints.region_column, "region")?;
    let (notes, body) = match (first, &above[..]) {
        _ if is_typed => (Notes::All, start),
        _ if hints.origin == Origin::Argument => (Notes::None, start),
        (Some(first), _) => (Notes::Headings, opening.fragment.unwrap_or(first.start)),
        _ if opening.is_typed => (Notes::Headings, start),
        (None, [count]) if trim(count.text) == b"0" => (Notes::None, count.next),
        (None, _) => (Notes::None, start),
    };
    first.iter().try_for_each(|line| refuse_in(line.text, hints))?;
    let mut text = FreeText::new(notes, columns, first, hints);
    text.find_solutions(view, above, first)?;
    with_titles(Family::Free(text), body, body).map(|format| TextFormat { is_only_prose, ..format })
}

/// The faults of the first records, until one is a puzzle or is damaged in a way that puzzles often are.
#[derive(Default)]
struct Trial {
    faults: Vec<Fault>,
    is_known: bool,
}

impl Sink for Trial {
    fn record(&mut self, record: Parsed, _: usize, _: Range<usize>) {
        let Err(fault) = record.puzzle else { return self.is_known = true };
        let text = fault.text().as_bytes();
        self.is_known |= match fault.cause() {
            FaultCause::OtherRules(_) => false,
            FaultCause::RowLength { .. }
            | FaultCause::RowSymbol(_)
            | FaultCause::RowCount { .. }
            | FaultCause::TwoPuzzles => true,
            _ => is_scientific(text) || fields(text).any(|field| likeness(field) == Likeness::Strong),
        };
        self.faults.push(fault);
    }
}

/// Refuses a text in which no record near the start is a puzzle, so that the user gets one message, and
/// not a malformed row for each line. A few short records speak for themselves.
fn try_reading(view: View, format: &TextFormat, hints: &Hints) -> Result<(), Refusal> {
    let (mut trial, mut nesting, body) = (Trial::default(), format.start(), format.header.len());
    let (rest, mut at) = (View { bytes: &view.bytes[body..], ..view }, 0);
    while at < RECORD_LIMIT && !trial.is_known {
        match format.step(rest, at, &mut nesting, &mut trial) {
            Ok(next) => at = next,
            Err(Stop::End) => break,
            Err(stop) => return in_view(Err::<(), _>(stop)).map(drop),
        }
    }
    let Some(fault) = trial.faults.first().filter(|_| !trial.is_known) else { return Ok(()) };
    let lines = view.bytes.split(|byte| b"\r\n".contains(byte)).map(trim);
    let first_line = lines.take(1000).find(|line| !line.is_empty()).unwrap_or_default();
    let shown = Fault::new("", first_line);
    let message = format!(
        "its layout is not one that Ninefold reads. Its first line is {:?}, and its first record is no puzzle: {fault}. \
         Save a puzzle on each line, or say where they are with --layout, --puzzle-column or --size",
        shown.text()
    );
    match fault.cause() {
        FaultCause::OtherRules(rules) => Err(Stop::OtherRules(rules).into()),
        _ if hints.layout.is_some() || (trial.faults.len() < 4 && (at < 256 || !format.is_only_prose)) => {
            Ok(())
        }
        _ if format.is_only_prose => Err(Refusal::NoPuzzles(message)),
        _ => Err(Refusal::Unsupported(message)),
    }
}
