//! A file of typed grids. A record takes the title above its grid, and the frame, caption and empty lines below.

use super::found::{Found, Step};
use super::plan::TextPlan;
use super::view::{Line, Stop, View, is_comment, trim};
use crate::read::find::{Context, Notation, TextGrid, has_word};

/// How much one step searches, and how near the end of that a grid may be cut off.
const STRETCH_BYTES: usize = 128 << 10;
const MARGIN: usize = 16 << 10;

/// The most lines of a caption.
const CAPTION_LINES: usize = 4;

/// The records in the next stretch of the file.
pub(super) fn typed_grids(plan: &TextPlan, view: View, at: usize) -> Result<Step, Stop> {
    let near = view.up_to(view.line(at)?.next + STRETCH_BYTES);
    if near.bytes.len() == view.bytes.len() && !view.complete {
        return Err(Stop::More);
    }
    let lines: Vec<Line> = near.lines(at).collect();
    let end = lines[lines.len() - 1].next;
    // The lines from this one on are left to the next step.
    let limit = if near.complete {
        lines.len()
    } else {
        lines.partition_point(|line| line.next + MARGIN <= end).max(1)
    };
    let line_at = |position: usize| lines.partition_point(|line| line.next <= at + position);
    let context = if near.complete { Context::File } else { Context::CutFile };
    let mut grids = grids_of_all_sizes(plan.roles.notation, without_comments(&view.bytes[at..end]), context)
        .into_iter()
        .peekable();

    let (mut found, mut done) = (Vec::new(), 0);
    let has_title = |grid: &TextGrid, title: &[u8]| {
        line_at(grid.span.start).checked_sub(1).is_some_and(|above| trim(lines[above].text) == title)
    };
    // SadMan saves the player's progress under the puzzle, and one step takes both.
    let is_state = |grid: &TextGrid| has_title(grid, b"[State]");
    let is_near = |grid: &TextGrid| line_at(grid.span.start) < limit || is_state(grid);
    while let Some(grid) = grids.next_if(is_near) {
        let (is_state, is_solution) = (is_state(&grid), has_title(&grid, b"[Solution]"));
        let (first, mut last) = (line_at(grid.span.start), line_at(grid.span.end - 1));
        let mut side_by_side = vec![grid];
        while let Some(grid) = grids.next_if(|next| line_at(next.span.start) <= last) {
            last = last.max(line_at(grid.span.end - 1));
            side_by_side.push(grid);
        }
        let following = grids.peek().map_or(lines.len(), |next| line_at(next.span.start));
        let is_empty = |line: &&Line| trim(line.text).is_empty();
        let below = &lines[last + 1..following];
        let attached = &below[..below.iter().take_while(|line| !is_empty(line)).count()];
        // Text that touches the grid, and not the next, is its caption.
        let is_caption =
            attached.len() <= CAPTION_LINES && (attached.len() < below.len() || following == lines.len());
        let caption = if is_caption {
            attached
        } else {
            &below[..attached.iter().take_while(|line| !is_text(line)).count()]
        };
        last += caption.len();
        last += lines[last + 1..following].iter().take_while(is_empty).count();
        let (titles, raw) = (&lines[done..first], lines[done].start..lines[last].next);
        done = last + 1;

        if is_state && let Some(Found::Record { raw: above, .. }) = found.last_mut() {
            above.end = raw.end;
            continue;
        }
        add_titles(plan, titles, &mut found);
        let mut parsed = plan.roles.read_alone(side_by_side, &view.bytes[lines[first].start..raw.end]);
        parsed.is_full |= is_solution;
        found.push(Found::Record { parsed, position: lines[first].start, raw });
        add_titles(plan, caption, &mut found);
    }
    // The text after the last grid may be the title of the next.
    let end = if near.complete || done == 0 { limit } else { done };
    add_titles(plan, &lines[done..end], &mut found);
    Ok((found, lines[end - 1].next))
}

/// Those of the file's size, whole or damaged, and the whole ones of any other size, which are no titles.
fn grids_of_all_sizes(usual: Notation, mut text: Vec<u8>, context: Context) -> Vec<TextGrid> {
    let (mut all, mut notation) = (Vec::new(), usual);
    loop {
        let found = notation.grids(&text, context);
        let has_damage = found.iter().any(|grid| grid.reading.is_err());
        // Grids side by side share their span, and stay together.
        let side_by_side = found.chunk_by(|a, b| a.span == b.span);
        let grids = side_by_side.filter(|some| some.iter().any(|grid| grid.reading.is_ok()));
        let grids: Vec<TextGrid> = grids.flatten().cloned().collect();
        if grids.is_empty() && notation != usual {
            break;
        }
        for grid in &grids {
            text[grid.span.clone()].fill(b'#');
        }
        all.extend(grids);
        let is_row = |line: &&[u8]| line.len() >= 4 && !has_word(line) && line.iter().any(u8::is_ascii_digit);
        if !has_damage && text.split(|byte| b"\r\n#".contains(byte)).filter(is_row).count() == 0 {
            break;
        }
        match Notation::of(&[&text], None) {
            Ok(other) if other.size != notation.size && other.size != usual.size => notation = other,
            _ => break,
        }
    }
    all.extend(usual.grids(&text, context));
    all.sort_by_key(|grid| grid.span.start);
    all
}

fn is_text(line: &Line) -> bool {
    line.text.iter().any(u8::is_ascii_alphanumeric)
}

fn add_titles(plan: &TextPlan, lines: &[Line], found: &mut Vec<Found>) {
    let is_row = |line: &Line| is_text(line) && !has_word(line.text) && !is_comment(trim(line.text));
    if let Some(rows) = lines.windows(3).find(|three| three.iter().all(is_row)) {
        let cause = "these lines look like the rows of a grid, but are none; write . or 0 for each blank";
        found.push(Found::Fatal(rows[0].start, cause.into()));
    }
    for &line in lines.iter().filter(|line| is_text(line)) {
        found.extend(Found::in_skipped(plan, line));
        if !is_comment(trim(line.text)) {
            found.push(Found::Title(line.start..line.next));
        }
    }
}

/// A text in which each comment is as long as before, but says nothing.
pub(super) fn without_comments(text: &[u8]) -> Vec<u8> {
    let mut text = text.to_vec();
    for line in text.split_mut(|byte| b"\r\n".contains(byte)).filter(|line| is_comment(trim(line))) {
        line.fill(b'#');
    }
    text
}
