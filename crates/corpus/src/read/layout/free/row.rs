//! One row of a typed grid.

use std::borrow::Cow;

use crate::read::layout::symbols::{count, is_cell, is_clue, is_letter, is_stroke, item_cells};
use crate::read::layout::text::decode;
use crate::read::layout::wide::one_cell;
use ninefold_core::grid::{Digit, DigitSet};

/// Nine cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// A blank has every candidate.
    pub(super) cells: [DigitSet; 9],
    /// The character used for blanks, if there are any. An empty field counts as a space.
    pub(super) blank: Option<u8>,
    /// Whether some cell lists several candidates.
    pub(super) has_candidates: bool,
    /// Whether a name stands before the cells.
    pub(super) has_label: bool,
    /// The row of a solution drawn to its right.
    pub(super) beside: Option<[u8; 9]>,
}

impl Row {
    fn of(cells: [u8; 9]) -> Self {
        let candidates = |byte: u8| Digit::new(byte.wrapping_sub(b'0')).map_or(DigitSet::ALL, DigitSet::only);
        let blank = cells.into_iter().find(|&byte| !is_clue(byte));
        Self { cells: cells.map(candidates), blank, has_candidates: false, has_label: false, beside: None }
    }

    /// Whether it could as well be a rule or a spacer, as `---------` could.
    pub(crate) fn may_be_rule(&self) -> bool {
        self.blank.is_some_and(|blank| is_stroke(blank) || blank == b' ') && self.cells == [DigitSet::ALL; 9]
    }

    /// Whether it reads 1 to 9, as the heading over a grid's columns does.
    pub(super) fn counts_up(&self) -> bool {
        self.cells.into_iter().eq(Digit::all().map(DigitSet::only))
    }

    /// Whether it reads 0 to 8, as the header that pandas writes does.
    pub(super) fn counts_from_zero(&self) -> bool {
        let digits = Digit::all().take(8).map(DigitSet::only);
        self.blank == Some(b'0') && self.cells.into_iter().eq([DigitSet::ALL].into_iter().chain(digits))
    }
}

/// Spells drawn frames, dots and spaces in ASCII, a byte for each character.
pub(super) fn to_ascii(line: &[u8]) -> Cow<'_, [u8]> {
    if line.is_ascii() {
        return Cow::Borrowed(line);
    }
    let spell = |character| match character {
        '\0'..='\x7f' => Some(character as u8),
        '\u{feff}' => None,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{3000}' => Some(b' '),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some(b'|'),
        '─'..='╿' | '–' | '—' => Some(b'='),
        '·' | '•' | '□' => Some(b'.'),
        _ => Some(b'~' + 1),
    };
    decode(line).chars().filter_map(spell).collect()
}

fn is_decoration(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t' | b'|' | b'!' | b',' | b';' | b'"' | b'\'' | b'[' | b']' | b'(' | b')' | b'{' | b'}'
    )
}

fn groups(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|&byte| is_decoration(byte)).filter(|group| !group.is_empty())
}

/// Reads an ASCII line as a row, with any label before it and any note after it.
pub(super) fn read(line: &[u8]) -> Option<Row> {
    let line = without_markup(line);
    let cells = |line| {
        of_cells(line)
            .or_else(|| of_candidates(line))
            .or_else(|| of_fields(line))
            .or_else(|| of_other_bars(line))
    };
    let labelled = |line| cells(without_label(line)?).map(|row| Row { has_label: true, ..row });
    let is_column_heading = || line.starts_with(b"  ") && of_cells(line).is_some_and(|row| row.counts_up());
    // A digit as the label must not pass for a cell of a row that has lost one.
    if is_numbered(line) && !is_column_heading() {
        return labelled(line);
    }
    cells(line).or_else(|| labelled(line)).or_else(|| with_solution(line)).or_else(|| {
        let line = without_note(line)?;
        cells(line).or_else(|| labelled(line))
    })
}

/// Strips what forums and mail put around a pasted grid.
fn without_markup(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix(b"[code]").or_else(|| line.strip_prefix(b"> ")).unwrap_or(line);
    line.trim_ascii_end().strip_suffix(b"[/code]").unwrap_or(line)
}

/// `53.+.7.+...`, `5 3 . : . 7 . : . . .`
fn of_other_bars(line: &[u8]) -> Option<Row> {
    let boxes = || line.split(|byte| b":+".contains(byte));
    let has_three_cells = |text: &[u8]| count(text, is_cell) == 3;
    let joined = boxes().all(has_three_cells).then(|| boxes().collect::<Vec<_>>().join(&b'|'))?;
    of_cells(&joined).filter(|row| !row.may_be_rule())
}

/// A row, then at least three spaces, then a row with no blank.
fn with_solution(line: &[u8]) -> Option<Row> {
    let start = (0..line.len()).rev().filter(|&at| is_cell(line[at])).nth(8)?;
    let (left, right) = line.split_at(start);
    let gap = &left[left.iter().rposition(|&byte| is_cell(byte))?..];
    let solution =
        of_cells(right).filter(|row| row.blank.is_none() && gap.windows(3).any(|three| three == b"   "))?;
    let beside = Some(solution.cells.map(|digits| digits.first().map_or(0, Digit::get)));
    of_cells(left).or_else(|| of_candidates(left)).map(|row| Row { beside, ..row })
}

/// Whether one digit stands before a frame of three boxes.
fn is_numbered(line: &[u8]) -> bool {
    let boxes = line.split(|&byte| byte == b'|').skip(1).filter(|text| !text.trim_ascii().is_empty());
    matches!(line.trim_ascii_start(), [b'0'..=b'9', b'|', ..] | [b'0'..=b'9', b' ', b'|', ..])
        && boxes.count() == 3
}

/// `53..7....`, `5 3 . | . 7 . | . . .`, `[5, 3, 0, 0, 7, 0, 0, 0, 0],`
fn of_cells(line: &[u8]) -> Option<Row> {
    let (mut cells, mut count, mut even) = ([0; 9], 0, true);
    let is_list = groups(line).count() == 9;
    for group in groups(line).map(|group| if is_list { item_cells(group) } else { group }) {
        cells.get_mut(count..count + group.len())?.copy_from_slice(group);
        even &= group.len() == 1 || (count % 3 == 0 && group.len() % 3 == 0);
        count += group.len();
    }
    // Neither `---- 1 ----` nor `2020-1-15` is a row.
    let has_strokes = cells.into_iter().any(is_stroke);
    let is_title = has_strokes && (!even || cells.contains(&b'0'));
    let is_edge = has_strokes && !cells.into_iter().any(is_clue) && cells != [cells[0]; 9];
    let is_row =
        cells.into_iter().all(is_cell) || cells.into_iter().all(|cell| is_clue(cell) || cell == b'?');
    (count == 9 && is_row && !is_title && !is_edge).then(|| Row::of(cells))
}

/// `| 245  6  2459 | 2458  458  3 | 1  248  4789 |`. In `.sdx`, a digit that the player placed is `u6`.
fn of_candidates(line: &[u8]) -> Option<Row> {
    let (mut cells, mut count, mut sorted) = ([DigitSet::EMPTY; 9], 0, true);
    for group in groups(line) {
        let group = if let [b'u' | b'U', _] = group { &group[1..] } else { group };
        let digits = group.iter().map(|byte| Digit::new(byte.wrapping_sub(b'0')));
        let candidates: DigitSet = digits.collect::<Option<_>>()?;
        *cells.get_mut(count).filter(|_| candidates.len() == group.len())? = candidates;
        sorted &= group.is_sorted();
        count += 1;
    }
    let is_whole_solution = !sorted && cells == [DigitSet::ALL; 9];
    let has_candidates = cells.iter().any(|digits| digits.len() > 1);
    (count == 9 && !is_whole_solution).then(|| Row { cells, has_candidates, ..Row::of([b'1'; 9]) })
}

/// Rows whose blanks are left empty: `5,3,,,7,,,,`, `| 5 | 3 |   | …`, `| 5 3   |   7   |       |`
fn of_fields(line: &[u8]) -> Option<Row> {
    let Some(delimiter) = [b',', b';', b'\t', b'|'].into_iter().find(|delimiter| line.contains(delimiter))
    else {
        let is_spaced =
            line.iter().all(|&byte| byte == b' ' || is_clue(byte)) && !line.trim_ascii().is_empty();
        return line.try_into().ok().filter(|_| is_spaced).map(Row::of);
    };
    let is_framed = count(line, |byte| byte == b'|') > 2;
    let inner = match line.trim_ascii() {
        [b'|', inner @ .., b'|'] if is_framed => inner,
        _ => line,
    };
    let fields: Vec<&[u8]> = inner.split(|&byte| byte == delimiter).take(10).collect();
    let cell = |field: &[u8]| match field.trim_ascii() {
        b"" | b"\"\"" => Some(b' '),
        [b'"', inner @ .., b'"'] | inner => one_cell(inner),
    };
    let cells: Vec<u8> = match fields[..] {
        [first, second, third] if delimiter == b'|' && first.len() == second.len() => {
            of_boxes([first, second, third])?
        }
        // With no frame, the outer boxes lack the space that would stand next to it.
        [first @ [.., b' '], second, third @ [b' ', ..]]
            if delimiter == b'|' && first.len() + 1 == second.len() =>
        {
            of_boxes([&[b" ", first].concat(), second, &[third, b" "].concat()])?
        }
        _ => fields.into_iter().map(cell).collect::<Option<_>>()?,
    };
    cells.try_into().ok().map(Row::of)
}

/// The nine cells of three boxes that are equally wide.
fn of_boxes(boxes: [&[u8]; 3]) -> Option<Vec<u8>> {
    let [left, middle, right] = boxes.map(|text| box_cells(text, boxes[1].len()));
    Some([left?, middle?, right?].concat())
}

/// The three cells of a box `width` characters wide, whose blanks are spaces.
fn box_cells(text: &[u8], width: usize) -> Option<[u8; 3]> {
    let cells = match *text {
        [a, b, c] | [a, b' ', b, b' ', c] | [b' ', a, b' ', b, b' ', c, b' '] => [a, b, c],
        [b' ', a, b' ', b' ', b, b' ', b' ', c, b' '] => [a, b, c],
        _ => return None,
    };
    (text.len() == width && cells.into_iter().all(|byte| byte == b' ' || is_clue(byte))).then_some(cells)
}

/// What follows a label: `A 5 3 …`, `r1: 5 3 …`, `1 | 5 3 …`, `board = [[5, 3, …`
fn without_label(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_start();
    let length = match line {
        [b'R' | b'r', b'o', b'w', b' ', b'0'..=b'9', b':', ..] => 6,
        [b'A'..=b'J' | b'a'..=b'j', b' ' | b'|', ..] => 1,
        [b'r' | b'R', b'1'..=b'9', b' ' | b'|', ..] => 2,
        [b'r' | b'R', b'1'..=b'9', b':', ..] => 3,
        _ if is_numbered(line) => 1,
        [b'a'..=b'z' | b'A'..=b'Z', ..] => line.iter().position(|&byte| byte == b'[')?,
        _ => return None,
    };
    Some(&line[length..])
}

/// What comes before a note, which starts after a frame's edge or two spaces, or with `#`.
fn without_note(line: &[u8]) -> Option<&[u8]> {
    let first_cell = line.iter().position(|&byte| is_cell(byte))?;
    let note = (first_cell..line.len()).find(|&at| !is_cell(line[at]) && !is_decoration(line[at]))?;
    let cells = &line[..note];
    let is_apart = cells.ends_with(b"  ") || cells.trim_ascii_end().ends_with(b"|") || line[note] == b'#';
    is_apart.then_some(cells)
}

/// The number of cells in an ASCII line that is no row, if it looks like a damaged one.
pub(super) fn doubtful_width(line: &[u8]) -> Option<usize> {
    let (characters, cells) = (groups(line).map(<[u8]>::len).sum::<usize>(), count(line, is_cell));
    let (number, widest) = (groups(line).count(), groups(line).map(<[u8]>::len).max()?);
    let is_mostly_cells = cells * 4 >= characters * 3;
    let mut blanks = groups(line).filter(|group| !matches!(group, [b'1'..=b'9']));
    let has_one_blank = blanks.next().is_some_and(|first| blanks.all(|group| group == first));
    if number >= 8 && (has_one_blank || ((widest <= 2 || is_mostly_cells) && cells >= 2)) {
        return Some(number);
    }
    // Clues among one other character: the letter O, say, for blanks.
    let mut others = groups(line).flatten().filter(|&&byte| !is_clue(byte));
    let has_other_blank = others.next().is_some_and(|first| others.all(|byte| byte == first));
    let is_word = |group: &[u8]| group.len() >= 3 && count(group, is_letter) == group.len();
    let is_damaged = cells >= 3 && is_mostly_cells && !groups(line).any(is_word);
    (is_damaged || (has_other_blank && (8..=10).contains(&characters))).then_some(characters)
}
