//! Reading the fields of one record by their roles.

use std::borrow::Cow;
use std::ops::Range;

use super::names::{FieldKind, is_own, is_sure, rule_of};
use super::parsed::{Field, OtherGrid, Parsed, has_turns};
use crate::read::fault::Fault;
use crate::read::find::{Context, Notation, TextGrid, Value, final_answer, has_word};
use crate::read::options::SolutionUse;
use crate::read::printable::decode;
use crate::read::rules::RuleChoice;
use ninefold_core::geometry::{Geometry, symbol};

/// What each field of an input is. It is decided once, and holds for every record.
#[derive(Clone, Debug)]
pub struct Roles {
    pub(crate) names: Vec<String>,
    /// One column, or one for each cell or row.
    pub puzzle: Range<usize>,
    /// The same for the stated solution, or for the answers to score. It is empty if there is none.
    pub solution: Range<usize>,
    /// The columns that give rules, each with the rule's name.
    pub(crate) rule_columns: Vec<(usize, &'static str)>,
    /// The columns that a check searches for other grids.
    pub(crate) searched: Vec<Range<usize>>,
    /// What flags and comments say of the rules.
    pub(crate) given_rules: RuleChoice,
    /// The same with what the first record adds, and the geometry that they make.
    pub(crate) usual_rules: RuleChoice,
    pub geometry: Geometry,
    /// Whether the columns of rules, if there are any, say the same in all the first records.
    pub(crate) has_even_rules: bool,
    pub(crate) notation: Notation,
    pub(crate) solutions: SolutionUse,
    /// Whether a check must judge every full grid, and every grid with blanks. A flag that names the solution's
    /// column waives both, and one that names the puzzle's the second.
    pub(crate) judges_full_grids: bool,
    pub(super) judges_puzzles: bool,
    /// Whether the first records have puzzles with blanks, if they have any grid. A check overlooks a few among
    /// many full grids.
    pub(crate) has_blanks: Option<bool>,
    /// Whether they state solutions.
    pub(crate) has_solutions: bool,
}

/// The text of one column, or of several that hold a grid between them.
pub(super) fn joined<'a>(fields: &'a [Field], columns: &Range<usize>) -> Cow<'a, [u8]> {
    match fields.get(columns.start..columns.end.min(fields.len())).unwrap_or_default() {
        [only] => Cow::Borrowed(&only.text),
        group if group.iter().all(|field| field.text.trim_ascii().is_empty()) => Cow::default(),
        group => {
            let cell = |field: &'a Field| {
                Some(field.text.trim_ascii()).filter(|text| !text.is_empty()).unwrap_or(b"null")
            };
            group.iter().map(cell).collect::<Vec<_>>().join(&b',').into()
        }
    }
}

/// Whether a field says that there is no value.
pub(super) fn is_absent(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), b"" | b"null")
}

/// Whether one of these columns gives each record's variant, so that prose need not.
pub(crate) fn names_variant(rule_columns: &[(usize, &str)]) -> bool {
    rule_columns.iter().any(|&(_, rule)| rule == "variant" || rule == "regions")
}

/// The rules that a record's columns add to those that were `given`.
pub(crate) fn rules_of<'a>(
    given: &RuleChoice,
    columns: impl Iterator<Item = (&'a str, &'static str, &'a [u8])>,
) -> Result<RuleChoice, String> {
    let (mut own, mut height) =
        (RuleChoice { regions: given.regions.clone(), ..RuleChoice::default() }, String::new());
    for (name, rule, value) in columns {
        let value = decode(value.trim_ascii());
        let is_false = ["", "0", "0.0", "false", "no", "none", "null", "nan", "[]", "{}"]
            .contains(&&*value.to_lowercase());
        let set = match rule {
            "regions" if is_false && given.region_column.is_some() => Err("it has no regions".into()),
            _ if is_false => Ok(()),
            "other" if given.variants.is_some() || (given.has_shapes() && name.contains("jigsaw")) => Ok(()),
            "other" => Err("it gives rules that Ninefold does not read".into()),
            "variant" if given.variants.is_some() => Ok(()),
            "size" if given.size.is_some() || given.is_any_size => Ok(()),
            "box" | "box_height" | "box_width" if given.has_shapes() => Ok(()),
            "box_height" => {
                height = value;
                Ok(())
            }
            "box_width" => own.set("box", &format!("{height}x{value}")),
            _ => own.set(rule, &value),
        };
        let flag = if rule.starts_with("box") {
            "--box"
        } else if rule == "size" {
            "--size"
        } else {
            "--variant"
        };
        set.map_err(|cause| format!("column {name:?}: {cause}; {flag} overrides the column"))?;
    }
    Ok(given.or(own))
}

impl Roles {
    /// Whether records may differ in their size or rules.
    pub fn has_own_rules(&self) -> bool {
        !self.rule_columns.is_empty() || self.given_rules.is_any_size
    }

    /// Whether a row whose grids are written plainly states nothing more, if its other fields are short and its
    /// rules are the first row's.
    pub fn has_plain_rows(&self) -> bool {
        self.solutions != SolutionUse::Answers
            && !self.notation.starts_at_zero
            && self.geometry.size() == self.notation.size
    }

    /// Whether the solutions are read.
    pub fn reads_solutions(&self) -> bool {
        self.solutions != SolutionUse::Ignored && !self.solution.is_empty()
    }

    /// The length below which a column's text cannot matter, or `None` if it always does.
    pub(crate) fn harmless_length(&self, column: usize) -> Option<usize> {
        if self.rule_columns.iter().any(|&(own, _)| own == column) {
            return None;
        }
        match self.searched.iter().find(|columns| columns.contains(&column)) {
            Some(columns) if columns.len() > 1 => None,
            Some(_) => Some(self.notation.shortest_grid()),
            None => Some(usize::MAX),
        }
    }

    /// The positions of the columns other than the puzzle.
    pub(crate) fn other_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|column| !self.puzzle.contains(column))
    }

    /// Reads a record: a field for each column, and any `late` ones that the first records did not have.
    pub(crate) fn read(&self, fields: &[Field], late: &[(String, Field)]) -> Parsed {
        let text = joined(fields, &self.puzzle);
        let (rules, notation) = match self.own_rules(fields, late, &text) {
            Ok(found) => found,
            Err(cause) => return Fault::new(cause, &text).cut_to(text.len() / 2).into(),
        };
        let (name, grids) = (&self.names[self.puzzle.start], notation.grids(&text, Context::Field));
        let is_prompt =
            !name.is_empty() && !fields[self.puzzle.start].is_json && (has_word(&text) || has_turns(&text));
        let mut parsed = Parsed { rules, ..self.take_puzzle(name, grids, &text, is_prompt, notation) };

        let others = self.other_columns().map(|at| (&self.names[at], &fields[at]));
        let mut others = others.chain(late.iter().map(|(name, field)| (name, field)));
        // Columns that slipped would make a puzzle of the solution.
        let has_puzzle = |(name, field): &(&String, &Field)| {
            let is_puzzle = |grid: &TextGrid| !grid.is_full && grid.reading.is_ok();
            FieldKind::of(name) != FieldKind::Aside
                && notation.grids(&field.text, Context::Field).iter().any(is_puzzle)
        };
        if parsed.is_full
            && self.has_blanks == Some(true)
            && let Some((name, _)) = others.find(has_puzzle)
        {
            return Fault::new(format!("the row's puzzle is in column {name:?}; see --puzzle-column"), b"")
                .into();
        }
        let puzzle = parsed.puzzle.as_ref().map_or_else(|_| vec![0; notation.size.pow(2)], Value::givens);
        if self.reads_solutions() {
            self.take_solution(fields, &puzzle, notation, &mut parsed);
        }
        if let Some(name) = self.late_answer(late, &parsed, notation) {
            let cause =
                format!("its answer is in {name:?}, which the first records lack; give them that key too");
            return Parsed { stops_run: true, ..Fault::new(cause, b"").into() };
        }
        if self.judges_full_grids {
            if is_prompt && self.has_solutions && self.solution.is_empty() && parsed.awaits_solution() {
                parsed.lack_solution();
            }
            for columns in &self.searched {
                let is_json = columns.len() == 1 && fields[columns.start].is_json;
                let field = Field { text: joined(fields, columns), is_json };
                self.search(&self.names[columns.start], &field, &puzzle, notation, &mut parsed);
            }
            // The solution's column may hold several.
            if self.solution.len() == 1 && fields[self.solution.start].text.len() * 2 > 3 * puzzle.len() {
                let (name, field) = (&self.names[self.solution.start], &fields[self.solution.start]);
                self.search(name, field, &puzzle, notation, &mut parsed);
            }
            for (name, field) in late {
                self.search(name, field, &puzzle, notation, &mut parsed);
            }
        }
        parsed
    }

    /// A field that the first records did not have, if it is a model's and the usual one is not.
    fn late_answer<'a>(
        &self,
        late: &'a [(String, Field)],
        parsed: &Parsed,
        notation: Notation,
    ) -> Option<&'a str> {
        let is_models = |name: &str| FieldKind::of(name) == FieldKind::Answer;
        if late.is_empty() {
            return None;
        }
        let answer = parsed.answer.as_ref()?;
        if !is_absent(&answer.text) && self.names[self.solution.clone()].iter().any(|name| is_models(name)) {
            return None;
        }
        let has_answer = |(name, field): &&(String, Field)| {
            is_models(name) && (is_sure(name) || !notation.grids(&field.text, Context::Field).is_empty())
        };
        late.iter().find(has_answer).map(|(name, _)| name.as_str())
    }

    /// Reads grids that stand together with no name: on one line, or side by side.
    pub(crate) fn read_alone(&self, grids: Vec<TextGrid>, text: &[u8]) -> Parsed {
        let mut parsed = self.take_puzzle("", grids, text, false, self.notation);
        let size = parsed.puzzle.as_ref().map_or(self.notation.size, |puzzle| puzzle.givens().len().isqrt());
        if size != self.notation.size {
            if !self.given_rules.is_any_size {
                let cause = format!("a {size}×{size} puzzle among others; see --size");
                return Parsed { is_full: parsed.is_full, ..Fault::new(cause, b"").into() };
            }
            parsed.rules = Some(Box::new(RuleChoice { size: Some(size), ..self.usual_rules.clone() }));
        }
        parsed
    }

    /// A record's rules if they are unusual, and how its grids are written.
    fn own_rules(
        &self,
        fields: &[Field],
        late: &[(String, Field)],
        puzzle: &[u8],
    ) -> Result<(Option<Box<RuleChoice>>, Notation), String> {
        if !self.has_own_rules() && late.is_empty() {
            return Ok((None, self.notation));
        }
        let own = self
            .rule_columns
            .iter()
            .filter_map(|&(at, rule)| Some((&*self.names[at], rule, &*fields.get(at)?.text)));
        let late = late.iter().filter_map(|(name, field)| Some((&**name, rule_of(name)?.1, &*field.text)));
        let mut rules = rules_of(&self.given_rules, own.chain(late))?;
        let size = rules.size.or(rules.boxes.and_then(|_| rules.known_size()));
        let notation = match size {
            _ if size == Some(self.notation.size) || (size.is_none() && !rules.is_any_size) => self.notation,
            _ => Notation::of(&[puzzle], size)?,
        };
        rules.size = Some(notation.size);
        Ok(((rules != self.usual_rules).then(|| Box::new(rules)), notation))
    }

    /// Takes the puzzle, and any solution beside it, out of the grids of the puzzle's field. In a prompt the
    /// puzzle is the last grid with blanks. Elsewhere it is the only one.
    fn take_puzzle(
        &self,
        name: &str,
        mut grids: Vec<TextGrid>,
        text: &[u8],
        is_prompt: bool,
        notation: Notation,
    ) -> Parsed {
        if is_prompt && grids.iter().any(|grid| grid.is_long) {
            grids.retain(|grid| grid.is_long);
        }
        // A grid with no clue only shows the format.
        if is_prompt && grids.iter().any(|grid| !grid.is_full && !grid.is_empty()) {
            grids.retain(|grid| !grid.is_empty());
        }
        // Where a field has a character for each cell, a stray one is the cause, though it may split the others.
        let is_stray =
            |only: &TextGrid| only.reading.is_err() && decode(text).chars().count() == notation.size.pow(2);
        if grids.is_empty() || matches!(&grids[..], [only] if !only.is_full && is_stray(only)) {
            return notation.fault_of(text).into();
        }
        let is_puzzle = |grid: &TextGrid| !grid.is_full && grid.is_long;
        let has_own_answer = self.solutions == SolutionUse::Answers && !self.reads_solutions();
        let refuse = |cause: &str| Fault::new(cause, text).cut_to(notation.size.pow(2) / 2).into();
        if !is_prompt && grids.iter().filter(|grid| is_puzzle(grid)).count() > 1 {
            return refuse(
                "two puzzles stand together; give each a record of its own, or choose one with --puzzle-column",
            );
        }
        if !is_prompt && has_own_answer && grids.iter().filter(|grid| grid.is_long).count() > 2 {
            return refuse("several grids stand beside the puzzle; name the answer's with --answer-column");
        }
        let mut at =
            grids.iter().rposition(is_puzzle).or(grids.iter().position(|grid| grid.is_long)).unwrap_or(0);
        // A grid that only fills in the one before is an attempt at that.
        while at > 0 && is_puzzle(&grids[at - 1]) {
            if !grids[at].fills_in(&grids[at - 1]) {
                if has_own_answer {
                    return refuse(
                        "it has two puzzles, or an unfinished answer; give the answer a field of its own",
                    );
                }
                break;
            }
            at -= 1;
        }
        let puzzle = grids.remove(at);
        let mut parsed = Parsed { is_full: puzzle.is_full, ..puzzle.reading.into() };
        if !self.reads_solutions() {
            // A prompt's solution follows its puzzle.
            let beside = if at < grids.len() { Some(at) } else { at.checked_sub(1).filter(|_| !is_prompt) };
            parsed.solution = beside.map(|at| grids.remove(at).cells());
            let rest = text.get(puzzle.span.end..).unwrap_or_default();
            if has_own_answer
                && (is_prompt
                    || (beside == Some(at) && !text.trim_ascii().contains(&b'\n') && has_word(rest)))
            {
                parsed.answer = Some(Field::new(rest.to_vec()));
            }
        }
        if self.judges_full_grids
            && let Ok(puzzle) = &parsed.puzzle
        {
            parsed.others = other_grids(name, grids, &puzzle.givens(), self.judges_puzzles);
        }
        parsed
    }

    fn take_solution(&self, fields: &[Field], puzzle: &[u8], notation: Notation, parsed: &mut Parsed) {
        let text = joined(fields, &self.solution);
        if self.solutions == SolutionUse::Answers {
            let is_json = self.solution.len() == 1 && fields[self.solution.start].is_json;
            parsed.answer = Some(Field { text: text.into_owned().into(), is_json });
        } else if !is_absent(&text) {
            parsed.solution = Some(read_solution(&text, puzzle, notation));
        }
    }

    /// Notes the grids of another field for a check.
    fn search(&self, name: &str, field: &Field, puzzle: &[u8], notation: Notation, parsed: &mut Parsed) {
        if field.text.len() < notation.shortest_grid() || rule_of(name).is_some() {
            return;
        }
        let (kind, is_prose) = (FieldKind::of(name), !field.is_json && has_word(&field.text));
        // A prompt may show other puzzles, and Ninefold writes other forms of this one.
        let may_differ =
            kind == FieldKind::Aside || is_own(name) || (kind <= FieldKind::LikelyPuzzle && is_prose);
        let judges_puzzles = !may_differ && (self.judges_puzzles || kind > FieldKind::Unknown);
        let mut grids = notation.grids(&field.text, Context::Field);
        if kind <= FieldKind::Unknown {
            grids.retain(|grid| !grid.is_mask());
        }
        // Any list of numbers may have as many digits as a grid. A grid's has an item for each cell or row.
        if kind == FieldKind::Unknown && field.text.contains(&b',') {
            let items = |grid: &TextGrid| field.text[grid.span.clone()].split(|&byte| byte == b',').count();
            let is_listed =
                |grid: &TextGrid| items(grid) <= notation.size || items(grid) * 4 >= puzzle.len() * 3;
            grids.retain(|grid| is_listed(grid) && (grid.is_full || grid.reading.is_ok()));
        }
        let mut others: Vec<OtherGrid> = if kind > FieldKind::Unknown && !may_differ && !is_prose {
            // A list of solutions has no worked example.
            grids.into_iter().flat_map(|grid| other_grids(name, vec![grid], puzzle, true)).collect()
        } else {
            other_grids(name, grids, puzzle, judges_puzzles)
        };
        if has_turns(&field.text) && kind != FieldKind::Aside {
            pair_turns(&mut parsed.others, &mut others);
        } else if is_prose && kind == FieldKind::Solution {
            others.retain(|other| other.cells.as_ref().is_ok_and(|cells| !cells.contains(&0)));
        } else if is_prose && kind > FieldKind::Solution {
            // The grids before the last are working, and the solution's own is judged already.
            let is_judged = self.names[self.solution.clone()] == [name];
            others = if is_judged { Vec::new() } else { Vec::from_iter(others.pop()) };
        }
        others.retain(|other| other.example.is_some() || Some(&other.cells) != parsed.solution.as_ref());
        parsed.others.extend(others);
    }

    /// The columns that were chosen, for the summary. `noun` is what the format calls one.
    pub(crate) fn describe(&self, noun: &str) -> String {
        let mut text = String::new();
        if self.has_own_rules() {
            let names: Vec<_> = self
                .rule_columns
                .iter()
                .filter(|it| it.1 != "other")
                .map(|&(at, _)| format!("{:?}", self.names[at]))
                .collect();
            text += &if names.is_empty() {
                ", any size".into()
            } else {
                format!(", rules from {}", names.join(", "))
            };
        } else if !self.geometry.is_classic() {
            text += &format!(", {}", self.geometry);
        }
        if self.notation.starts_at_zero {
            text += " with digits from 0, written from 1";
        }
        let what = if self.solutions == SolutionUse::Answers { "answers" } else { "solutions" };
        for (what, columns) in [("puzzles", &self.puzzle), (what, &self.solution)] {
            match &self.names[columns.clone()] {
                [name] if self.names.len() == 1 && (name.is_empty() || name == "value") => {}
                [] => {}
                [name] if !name.starts_with("column_") => text += &format!(", {what} in {noun} {name:?}"),
                [_] => text += &format!(", {what} in {noun} {}", columns.end),
                _ => text += &format!(", {what} in {noun}s {} to {}", columns.start + 1, columns.end),
            }
        }
        text
    }
}

/// The grids of a field that a check must judge. A full grid after another puzzle is the solution of that.
fn other_grids(field: &str, grids: Vec<TextGrid>, puzzle: &[u8], judges_puzzles: bool) -> Vec<OtherGrid> {
    let (mut grids, mut others) = (grids.into_iter().filter(|grid| grid.is_long).peekable(), Vec::new());
    while let Some(grid) = grids.next() {
        let (is_puzzle, mut example) = (!grid.is_full && grid.reading.is_ok(), None);
        let mut cells = grid.cells();
        if is_puzzle {
            match grids.next_if(|next| next.is_full) {
                Some(solution) => example = std::mem::replace(&mut cells, solution.cells()).ok(),
                None if !judges_puzzles || cells.as_deref() == Ok(puzzle) => continue,
                None => {}
            }
        }
        others.push(OtherGrid { field: field.into(), example, cells });
    }
    others
}

/// Gives the puzzles of a chat's earlier questions to its earlier replies, if they are as many.
fn pair_turns(questions: &mut Vec<OtherGrid>, replies: &mut [OtherGrid]) {
    let is_puzzle = |other: &OtherGrid| other.cells.as_ref().is_ok_and(|cells| cells.contains(&0));
    if questions.len() + 1 == replies.len() && questions.iter().all(is_puzzle) {
        for (question, reply) in questions.drain(..).zip(replies) {
            reply.example = question.cells.ok();
        }
    }
}

/// A stated solution is found as a model's answer is, so that `check` and `score` agree.
fn read_solution(text: &[u8], puzzle: &[u8], notation: Notation) -> Result<Vec<u8>, Fault> {
    // So short a text has room for nothing but the grid.
    if text.len() <= puzzle.len() {
        return notation.read(text).map(|grid| grid.givens());
    }
    let cells = final_answer(&decode(text), puzzle).map_err(|cause| Fault::new(cause, text))?;
    match cells.iter().find(|&&cell| usize::from(cell) > notation.size) {
        Some(&cell) => {
            Err(Fault::new(format!("{:?} is past the last digit", char::from(symbol(cell))), text))
        }
        None => Ok(cells),
    }
}
