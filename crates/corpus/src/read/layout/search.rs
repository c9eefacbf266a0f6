//! A puzzle or a solution among other words: in a line, a link or a prompt.

use std::borrow::Cow;
use std::ops::Range;

use super::fault::{Fault, FaultCause};
use super::programs::{hodoku, sudoku_wiki};
use super::sizes::{Notation, is_other_grid};
use super::symbols::{Likeness, STRONG_LENGTH, count, is_cell, is_letter, likeness, words};
use super::text::{offset_in, trim};
use super::value::{self, Reading, Value, bare, exact, spread, unwrap};
use ninefold_core::grid::Grid;

/// A puzzle, whole or damaged, and the field of its line that holds it.
pub(crate) struct Found {
    pub(super) reading: Reading,
    pub(super) field: Range<usize>,
}

impl Found {
    pub(super) fn new(reading: Reading, line: &[u8], field: &[u8]) -> Self {
        let start = offset_in(line, field);
        Self { reading, field: start..start + field.len() }
    }
}

/// Whether a byte separates the fields of a line.
#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' | b'\'')
}

/// The fields of a line. A link is one field.
pub(super) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let separates = |at: &usize| is_separator(line[*at]) && !line[*at..].starts_with(b"://");
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = (at..line.len()).find(|at| !separates(at))?;
        at = (start..line.len()).find(separates).unwrap_or(line.len());
        Some(&line[start..at])
    })
}

/// The grids that a field is, or that stand in it as words.
pub(super) fn grids_in(field: &[u8]) -> Vec<Reading> {
    let grid = |word: &[u8]| exact(word).map(Ok).or_else(|| sudoku_wiki(word));
    match exact(field) {
        Some(value) => vec![Ok(value)],
        None if field.len() < 81 => Vec::new(),
        None => words(field).filter_map(grid).collect(),
    }
}

fn has_blank(text: &[u8]) -> bool {
    text.iter().any(|byte| Grid::BLANKS.contains(byte))
}

/// Finds the puzzle of a line that has a whole one. A full grid is taken only if nothing else on the
/// line could be the puzzle that it solves.
pub(super) fn find(line: &[u8]) -> Option<Found> {
    if let Some((reading, field)) = hodoku(line) {
        return Some(Found::new(reading, line, field));
    }
    let (mut open, mut full, mut damaged): (Option<(Value, &[u8])>, _, _) = (None, None, None);
    for field in fields(line).filter(|field| field.len() >= STRONG_LENGTH) {
        let grids = grids_in(field);
        if grids.is_empty() && open.is_none() && likeness(field) == Likeness::Strong && has_blank(field) {
            damaged = damaged.or(Some(field));
        }
        for reading in grids {
            match (reading, &open) {
                (Err(fault), _) => return Some(Found::new(Err(fault), line, field)),
                (Ok(value), _) if value.is_full() => full = full.or(Some((value, field))),
                (Ok(value), Some((first, _))) if value.is_rival_of(first) => {
                    return Some(Found::new(Err(Fault::new(FaultCause::TwoPuzzles, line)), line, field));
                }
                (Ok(value), Some((first, _))) if value.extends(first) => {}
                (Ok(value), _) => open = Some((value, field)),
            }
        }
    }
    let (value, place) = open.or(full)?;
    let is_its_puzzle = |field: &&[u8]| {
        let is_damaged = grids_in(field).is_empty() && likeness(field) > Likeness::None;
        is_damaged && (field.as_ptr() < place.as_ptr() || has_blank(field))
    };
    Some(match damaged.or_else(|| value.is_full().then(|| fields(line).find(is_its_puzzle))?) {
        Some(field) => Found::new(Err(Fault::of_field(field)), line, field),
        None => Found::new(Ok(value), line, place),
    })
}

/// Reads a typed grid with words around it, as in a prompt. Words on the grid's own lines are a last resort.
fn among_prose(text: &[u8]) -> Option<Value> {
    let lines = || text.split(|&byte| byte == b'\n');
    let is_prose = |line: &[u8]| line.iter().any(|&byte| is_letter(byte));
    let read = |rows: Vec<&[u8]>| spread(trim(&rows.join(&b'\n')))?.ok();
    let beside_words = lines().filter_map(|line| {
        let pieces = line.split(|&byte| is_letter(byte) || b":<>".contains(&byte));
        pieces
            .max_by_key(|piece| count(piece, is_cell))
            .filter(|piece| !is_prose(line) || count(piece, is_cell) >= 9)
    });
    read(lines().filter(|line| !is_prose(line)).collect()).or_else(|| read(beside_words.collect()))
}

/// The typed grids of a text in which words or empty lines stand between them.
fn typed_grids(text: &[u8]) -> Vec<Value> {
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    let read = |lines: &[&[u8]]| {
        Some(lines.join(&b'\n')).filter(|text| text.len() >= 81).and_then(|text| among_prose(&text))
    };
    let grids = |passage: &[&[u8]]| match read(passage) {
        Some(grid) => vec![grid],
        None => passage.split(|line| trim(line).is_empty()).filter_map(read).collect(),
    };
    lines.chunk_by(|_, next| !next.iter().any(|&byte| is_letter(byte))).flat_map(grids).collect()
}

/// Reads the field that should hold a puzzle. It may hold a link to one, or words around it.
pub(super) fn read_puzzle(text: &[u8], notation: Notation) -> Reading {
    if notation != Notation::CLASSIC {
        return notation.read(text);
    }
    let found = bare(text).map(Ok).or_else(|| Some(find(text)?.reading));
    found.or_else(|| among_prose(text).map(Ok)).unwrap_or_else(|| Err(value::fault(text)))
}

/// Reads the field that should hold the solution of `puzzle`. It may repeat the puzzle first.
/// Of several full grids, one that does not solve the puzzle is taken, so that none goes unjudged.
pub(super) fn read_solution(text: &[u8], puzzle: &Reading, notation: Notation) -> Reading {
    if let (Ok(Value::Grid(puzzle)), true) = (puzzle, text.len() > 162) {
        let is_right = |value: &Value| matches!(value, Value::Grid(grid) if grid.solves(puzzle));
        let typed = if text.contains(&b'\n') { typed_grids(text) } else { Vec::new() };
        let others =
            words(text).filter_map(exact).chain(typed).filter(|value| *value != Value::Grid(*puzzle));
        if let Some(worst) = others.filter(Value::is_full).min_by_key(is_right) {
            return Ok(worst);
        }
    }
    read_puzzle(text, notation).map(Value::into_givens)
}

/// Reads one value of a caller's array as a column of a file would be read.
pub fn puzzle_of_field(text: &[u8]) -> Reading {
    read_puzzle(text, Notation::CLASSIC)
}

/// Whether a whole field is a puzzle of any size, or looks like a damaged one.
pub(super) fn resembles_puzzle(field: &[u8]) -> bool {
    let inner = unwrap(field);
    let is_long_list = || count(inner, is_cell) >= 60 && spread(inner).is_some();
    field.len() > 4
        && (bare(field).is_some()
            || likeness(inner) > Likeness::None
            || is_long_list()
            || is_other_grid(inner))
}

/// Whether a field holds a puzzle, whole or damaged, perhaps among words.
pub(super) fn holds_puzzle(text: &[u8]) -> bool {
    resembles_puzzle(text) || (text.len() > 40 && (find(text).is_some() || among_prose(text).is_some()))
}

/// The fields around the puzzle at `puzzle`, at most `most` of them: the last takes whatever is left.
/// They are separated by white space, and by whatever separates them from the puzzle.
pub(super) fn other_fields<'a>(line: &'a [u8], puzzle: &Range<usize>, most: usize) -> Vec<Cow<'a, [u8]>> {
    let (before, after) = (&line[..puzzle.start], &line[puzzle.end..]);
    let separates =
        |byte: &u8| byte.is_ascii_whitespace() || [before.last(), after.first()].contains(&Some(byte));
    let texts = [before, after].into_iter().flat_map(|side| side.split(separates)).map(trim);
    let mut texts = texts.filter(|text| !text.is_empty());
    let mut others: Vec<Cow<[u8]>> = texts.by_ref().take(most).map(Cow::Borrowed).collect();
    if let Some(last) = others.last_mut() {
        texts.for_each(|text| last.to_mut().extend(b" ".iter().chain(text)));
    }
    others
}

/// A field of a line, by the number that `--solution-column` takes.
pub(super) fn field_name(line: &[u8], field: &[u8]) -> String {
    format!("field {}", 1 + fields(&line[..offset_in(line, field)]).count())
}

/// What the first line shows of the fields beside its puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineFields {
    pub(super) count: usize,
    /// The position among them of the solution, and its name.
    pub(super) solution: Option<(usize, String)>,
}

impl LineFields {
    /// `chosen` is the position in the line of the solution that the user named.
    pub(super) fn of(
        line: &[u8],
        others: &[Cow<[u8]>],
        chosen: Option<usize>,
        is_solution: impl Fn(&[u8]) -> bool,
    ) -> Self {
        let solution = others.iter().enumerate().find_map(|(at, field)| {
            let Cow::Borrowed(field) = field else { return None };
            let name = field_name(line, field);
            chosen
                .map_or_else(|| is_solution(field), |chosen| name == format!("field {}", chosen + 1))
                .then_some((at, name))
        });
        Self { count: others.len(), solution }
    }
}
