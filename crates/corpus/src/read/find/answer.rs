//! The final answer in what a model wrote.

use std::borrow::Cow;
use std::ops::Range;

use super::cell::{Cell, Stretch, counts_up};
use super::markup::Plain;
use super::scan::{Context, scan};

/// How some models spell the tags of their thinking.
const SPELLINGS: [(&str, &str); 8] = [
    ("[THINK]", "<think>"),
    ("[/THINK]", "</think>"),
    ("◁think▷", "<think>"),
    ("◁/think▷", "</think>"),
    ("<|begin_of_thought|>", "<think>"),
    ("<|end_of_thought|>", "</think>"),
    ("<|channel|>analysis", "<think>"),
    ("<|channel|>final", "</think>"),
];

/// The cells of the answer to `puzzle` in `text`, with 0 for a blank, or why there is none. A value may be past
/// the last digit. Whether a grid keeps the rules never decides which is taken, so offering several gains nothing.
pub(crate) fn final_answer(text: &str, puzzle: &[u8]) -> Result<Vec<u8>, String> {
    let (size, said) = (puzzle.len().isqrt(), without_thoughts(text));
    if text.trim_start().is_empty() {
        return Err("the answer is empty".into());
    }
    let search = |text: &str| scan(&Plain::new(text.as_bytes()), size, Context::Field);
    let (mut place, mut grids, mut rest) = ("text", None, None);
    for (inside, after) in answer_tags(&said).into_iter().rev() {
        let found = search(inside);
        if !found.is_empty() || (after.is_some() && !is_placeholder(inside)) {
            (place, grids) = ("last <answer> tag", Some(found));
            break;
        }
        // A tag that only shows the format may have the answer after it.
        rest = rest.or(after);
    }
    let grids = grids.unwrap_or_else(|| search(rest.unwrap_or(&said)));
    match last_grid(&grids, puzzle) {
        Some(Stretch { flaw: Some(flaw), .. }) => Err(format!("no grid in the {place}: {flaw}")),
        Some(grid) => Ok(values(&grid.cells, puzzle)),
        None if said.len() < text.len() && place == "text" => {
            Err("no grid outside the model's thinking".into())
        }
        None => Err(format!("no grid in the {place}")),
    }
}

struct Tag {
    span: Range<usize>,
    /// As it is among the names that were sought.
    name: &'static str,
    is_closing: bool,
}

/// Each tag of these names, in any letter case and with any prefix, as in `<seed:think>`.
fn tags<'a>(text: &'a str, names: &'a [&'static str]) -> impl Iterator<Item = Tag> + 'a {
    text.match_indices('<').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let length = rest.find(['<', '>', '\n']).filter(|&end| rest[end..].starts_with('>'))?;
        // JSON may escape the slash.
        let inside = rest[..length].trim_start_matches([' ', '\\']);
        let name = inside.trim_start_matches('/').split_whitespace().next()?.rsplit(':').next()?;
        let name = names.iter().find(|known| name.eq_ignore_ascii_case(known))?;
        Some(Tag { span: start..start + length + 2, name, is_closing: inside.starts_with('/') })
    })
}

/// The text outside a model's thinking. The prompt may have held the opening tag, and the text may end before
/// the other.
fn without_thoughts(text: &str) -> Cow<'_, str> {
    if let Some((spelling, tag)) = SPELLINGS.iter().find(|(spelling, _)| text.contains(spelling)) {
        return without_thoughts(&text.replace(spelling, tag)).into_owned().into();
    }
    let (mut said, mut from, mut open) = (String::new(), Some(0), "");
    for Tag { span, name, is_closing } in tags(text, &["think", "thinking", "thought", "reasoning", "answer"])
    {
        match (from, is_closing) {
            // A format that a prompt asks for is often kept only in part.
            (None, false) if name == "answer" && open == "reasoning" => from = Some(span.start),
            _ if name == "answer" => {}
            (Some(start), false) => {
                said.extend([&text[start..span.start], "\n#\n"]);
                (from, open) = (None, name);
            }
            (Some(_), true) => {
                said.clear();
                from = Some(span.end);
            }
            (None, true) if name.starts_with("think") || name == open => from = Some(span.end),
            (None, _) => {}
        }
    }
    match from {
        Some(0) => text.into(),
        _ => (said + from.map_or("", |from| &text[from..])).into(),
    }
}

/// What each `<answer>` tag holds, and if it is closed, the text after it. The prompt may have held the first opening one.
fn answer_tags(text: &str) -> Vec<(&str, Option<&str>)> {
    let (mut insides, mut from) = (Vec::new(), None);
    for Tag { span, is_closing, .. } in tags(text, &["answer"]) {
        if is_closing && let Some(from) = from.or(insides.is_empty().then_some(0)) {
            insides.push((&text[from..span.start], Some(&text[span.end..])));
        }
        from = (!is_closing).then_some(span.end);
    }
    insides.extend(from.map(|from| (&text[from..], None)));
    insides
}

/// Whether the inside of a tag only stands for an answer, as `...` and `your grid here` do.
fn is_placeholder(inside: &str) -> bool {
    const WORDS: &str = "and your my the final answer solution solved grid board digits goes here";
    let mut words =
        inside.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.all(|word| WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// The last grid that is more than a copy of the puzzle, or a check of the one before. It may be a damaged one.
fn last_grid<'a>(grids: &'a [Stretch], puzzle: &[u8]) -> Option<&'a Stretch> {
    let (size, mut last, mut last_whole) = (puzzle.len().isqrt(), None::<&Stretch>, Vec::new());
    for grid in grids.iter().filter(|grid| grid.cells.iter().any(|cell| cell.is_filled())) {
        let cells = values(&grid.cells, puzzle);
        let givens = puzzle.iter().take(cells.len()).filter(|&&given| given != 0).count();
        let kept = puzzle.iter().zip(&cells).filter(|&(&given, &cell)| given != 0 && given == cell).count();
        let counts = match grid.flaw {
            _ if last.is_none() => true,
            _ if cells.len().is_multiple_of(size) && puzzle.starts_with(&cells) => false,
            None => kept == givens || !is_a_check(grid, &cells, &last_whole, size),
            Some(_) if is_a_check(grid, &cells, &last_whole, size) => false,
            // Damage counts if it has nearly all the cells, or a third of them with most givens in place.
            Some(_) if cells.len().abs_diff(puzzle.len()) * 9 <= puzzle.len() => true,
            Some(_) => cells.len() * 3 >= puzzle.len() && kept * 4 > givens * 3,
        };
        if counts {
            last = Some(grid);
            if grid.flaw.is_none() {
                last_whole = cells;
            }
        }
    }
    last
}

/// Whether each row of a grid is a row, column or box of an `earlier` one, or only counts up.
fn is_a_check(grid: &Stretch, cells: &[u8], earlier: &[u8], size: usize) -> bool {
    // Rows and columns are boxes too, that are one cell high or wide.
    let is_box = |row: &[u8], width: usize, unit: usize| {
        let height = size / width;
        let cell =
            |place| (unit / height * height + place / width) * size + unit % height * width + place % width;
        row.len() == size && (0..size).all(|place| earlier.get(cell(place)) == Some(&row[place]))
    };
    let widths = || (1..=size).filter(|&width| size.is_multiple_of(width));
    let is_unit = |row: &[u8]| widths().any(|width| (0..size).any(|unit| is_box(row, width, unit)));
    grid.cells.chunks(size).zip(cells.chunks(size)).all(|(written, row)| counts_up(written) || is_unit(row))
}

/// Reads `0` as a blank, unless the grid is large and fits the givens better as hexadecimal.
fn values(cells: &[Cell], puzzle: &[u8]) -> Vec<u8> {
    let size = puzzle.len().isqrt() as u8;
    let kept = |shift: u8| {
        cells
            .iter()
            .zip(puzzle)
            .filter(|&(&cell, &given)| given != 0 && cell == Cell::Number(given - shift))
            .count()
    };
    let shift = u8::from(size > 9 && !cells.contains(&Cell::Number(size)) && kept(1) >= kept(0));
    cells.iter().map(|cell| if let Cell::Number(number) = cell { number + shift } else { 0 }).collect()
}
