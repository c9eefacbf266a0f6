//! Turning a chunk of records into keys. This is the costly half, and runs on the workers.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::form::{Form, Unclassed, require_canonical_forms, sound_puzzle};
use super::grids::{geometry_of, solution_grids};
use super::index::{ClassNumber, Firsts, KeyIndex};
use super::invariant::invariant;
use crate::read::{Part, Record, Records};
use crate::run;
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};
use ninefold_core::engine::Status;
use ninefold_core::geometry::Answer;

/// The bytes that say where a record is: its part and its line.
const PLACE_BYTES: usize = size_of::<u32>() + size_of::<u64>();

/// A sense in which two puzzles are the same. Each implies those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Match {
    /// The same clues in the same cells, however blanks are written
    Exact,
    /// The same after transposing, reordering rows and columns, and relabelling digits
    Isomorph,
    /// Isomorphic puzzles or solution grids, which catches a puzzle reissued with extra clues
    Grid,
}

impl Match {
    /// When two puzzles match, for the command's help.
    #[doc(hidden)]
    pub fn description(self) -> &'static str {
        match self {
            Self::Exact => "The same clues in the same cells, however blanks are written",
            Self::Isomorph => {
                "The same after transposing, reordering rows and columns, and relabelling digits"
            }
            Self::Grid => {
                "Isomorphic puzzles or solution grids, which catches a puzzle reissued with extra clues"
            }
        }
    }

    /// From the closest to the loosest.
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Exact, Self::Isomorph, Self::Grid];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Isomorph => "isomorph",
            Self::Grid => "grid",
        }
    }
}

/// The keys of one chunk of records, for a [`Sieve`](super::Sieve).
///
/// Under [`Match::Grid`] a record has further keys, which come before its own. Each gets a verdict, whose payload
/// is one byte: the [`Match`] that the key stands for.
pub(crate) struct Keys {
    part: Arc<Part>,
    /// The sense of each record's own key.
    pub(super) by: Match,
    records: usize,
    /// Whether some puzzles have no canonical form, so that their own keys match only exact repeats.
    pub(crate) lacks_forms: bool,
    /// The size of each kind of puzzle that is among them, and the rest of its rules.
    pub(crate) rules: BTreeSet<(usize, String)>,
    bytes: Vec<u8>,
    spans: Vec<Spans>,
    unclassed: Vec<(u64, Unclassed)>,
}

struct Spans {
    line: u64,
    class: Option<ClassNumber>,
    key: Range<usize>,
    exact_key: Range<usize>,
    payload: Range<usize>,
}

/// One record of a chunk.
pub(super) struct Keyed<'a> {
    pub(super) line: u64,
    /// `None` if the record has no key, or the index has no room for it.
    pub(super) class: Option<ClassNumber>,
    /// Empty if the record cannot be classed.
    pub(super) key: &'a [u8],
    /// Its key under [`Match::Exact`], if that is kept beside another.
    pub(super) exact_key: &'a [u8],
    pub(super) payload: &'a [u8],
}

impl Keys {
    pub(crate) fn part(&self) -> &Arc<Part> {
        &self.part
    }

    pub(crate) fn len(&self) -> usize {
        self.records
    }

    /// The line of each record that has no class, and why.
    pub(crate) fn unclassed(&self) -> &[(u64, Unclassed)] {
        &self.unclassed
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Keyed<'_>> {
        self.spans.iter().map(|spans| Keyed {
            line: spans.line,
            class: spans.class,
            key: &self.bytes[spans.key.clone()],
            exact_key: &self.bytes[spans.exact_key.clone()],
            payload: &self.bytes[spans.payload.clone()],
        })
    }

    /// Adds one of a record's further keys. They end in a byte that keeps them from matching any puzzle's own.
    fn push_further(&mut self, line: u64, sense: Match, write: impl FnOnce(&mut Vec<u8>)) {
        let key = self.append(|bytes| {
            write(bytes);
            bytes.push(u8::MAX);
        });
        let payload = self.append(|bytes| bytes.push(sense as u8));
        self.spans.push(Spans { line, class: None, key, exact_key: 0..0, payload });
    }

    fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
        let start = self.bytes.len();
        write(&mut self.bytes);
        start..self.bytes.len()
    }
}

/// Makes [`Keys`]. Give each worker its own.
pub(crate) struct Classifier {
    by: Match,
    /// Whether an isomorph's exact cells are kept too.
    tells_exact: bool,
    /// Whether a unique puzzle needs a key of its own, though its grid would find every match.
    tells_isomorph: bool,
    /// Whether puzzles with no canonical form get further keys from their [`invariant`], and are not refused.
    takes_invariants: bool,
    solver: AnySolver,
    canonicalizer: AnyCanonicalizer,
    index: KeyIndex,
}

impl Classifier {
    /// `index` is that of the sieve that will take the keys.
    pub(crate) fn new(by: Match, index: &KeyIndex) -> Self {
        Self {
            by,
            tells_exact: false,
            tells_isomorph: false,
            takes_invariants: false,
            solver: AnySolver::default(),
            canonicalizer: AnyCanonicalizer::default(),
            index: index.clone(),
        }
    }

    /// Also keeps what it takes to tell the closest sense in which twins match, at a cost in memory.
    pub(crate) fn with_closest_match(self, wanted: bool) -> Self {
        Self { tells_exact: wanted && self.by != Match::Exact, tells_isomorph: wanted, ..self }
    }

    /// Also keeps what it takes to tell isomorphs from puzzles that share only a grid.
    pub(crate) fn with_isomorphs(self, wanted: bool) -> Self {
        Self { tells_isomorph: self.tells_isomorph || wanted, ..self }
    }

    /// Also finds the leaks of puzzles that have no canonical form.
    pub(crate) fn with_invariants(self, wanted: bool) -> Self {
        Self { takes_invariants: wanted, ..self }
    }

    /// Finds each record's key. What `payload` appends for a record comes back with its verdict.
    pub(crate) fn classify(
        &mut self,
        records: &Records,
        mut payload: impl FnMut(Record, &mut Vec<u8>),
    ) -> run::Result<Keys> {
        let mut lacks_forms = false;
        if self.by != Match::Exact {
            let advice =
                "; `dedupe --by exact` finds exact repeats, and `--against` with no --by finds leaks";
            match require_canonical_forms(&mut self.canonicalizer, records, advice) {
                Err(_) if self.takes_invariants => lacks_forms = true,
                required => required?,
            }
        }
        if self.by == Match::Grid {
            self.solver.solve_batch(records.batch());
        }
        let mut keys = Keys {
            part: Arc::clone(records.part()),
            by: if self.by == Match::Grid { Match::Isomorph } else { self.by },
            records: records.len(),
            lacks_forms,
            rules: records.batch().rules().map(|geometry| (geometry.size(), geometry.to_string())).collect(),
            bytes: Vec::with_capacity(128 * records.len()),
            spans: Vec::with_capacity(records.len()),
            unclassed: Vec::new(),
        };
        for record in records.iter() {
            let is_told_by_grid =
                self.by == Match::Grid && self.push_further_keys(record, records, &mut keys);
            let (key, exact_key) = match sound_puzzle(record) {
                Ok(_) if is_told_by_grid && !self.tells_isomorph => (0..0, 0..0),
                Ok(puzzle) => {
                    let is_exact =
                        self.by == Match::Exact || !has_form(&mut self.canonicalizer, puzzle, lacks_forms);
                    let class = if is_exact { puzzle } else { self.canonicalizer.canonical(puzzle) };
                    let key = keys.append(|bytes| Form::of(class).pack(bytes));
                    (
                        key,
                        if self.tells_exact {
                            keys.append(|bytes| Form::of(puzzle).pack(bytes))
                        } else {
                            0..0
                        },
                    )
                }
                Err(unclassed) => {
                    keys.unclassed.push((record.line(), unclassed));
                    (0..0, 0..0)
                }
            };
            let payload = keys.append(|bytes| payload(record, bytes));
            keys.spans.push(Spans { line: record.line(), class: None, key, exact_key, payload });
        }
        // In a loop of their own, the table's cache misses overlap.
        for spans in keys.spans.iter_mut().filter(|spans| !spans.key.is_empty()) {
            let upkeep = Firsts::OVERHEAD + PLACE_BYTES + spans.exact_key.len();
            spans.class = self.index.number(&keys.bytes[spans.key.clone()], upkeep);
        }
        Ok(keys)
    }

    /// Adds a key for each of a record's grids, and for givens that clash. Tells whether its puzzle is unique.
    fn push_further_keys(&mut self, record: Record, records: &Records, keys: &mut Keys) -> bool {
        let (geometry, answer) = (geometry_of(record, records), record.answer(&self.solver).ok());
        for cells in solution_grids(record, geometry, answer) {
            let grid = AnyPuzzle::Cells(geometry, &cells);
            if has_form(&mut self.canonicalizer, grid, keys.lacks_forms || record.puzzle().is_err()) {
                let class = if grid.clash().is_some() { grid } else { self.canonicalizer.canonical(grid) };
                keys.push_further(record.line(), Match::Grid, |key| Form::of(class).pack(key));
            } else {
                keys.push_further(record.line(), Match::Grid, |key| {
                    key.extend(invariant(&cells).to_le_bytes())
                });
            }
        }
        let status = answer.map(Answer::status);
        match (status, record.puzzle()) {
            (Some(Status::Invalid), Ok(puzzle)) => {
                keys.push_further(record.line(), Match::Exact, |key| Form::of(puzzle).pack(key));
            }
            (_, Ok(puzzle)) if !has_form(&mut self.canonicalizer, puzzle, keys.lacks_forms) => {
                let number = invariant(&puzzle.givens());
                keys.push_further(record.line(), Match::Isomorph, |key| key.extend(number.to_le_bytes()));
            }
            _ => {}
        }
        status == Some(Status::Unique)
    }
}

/// Whether a puzzle has a canonical form. That is known already, unless it is `in_doubt`.
fn has_form(canonicalizer: &mut AnyCanonicalizer, puzzle: AnyPuzzle, in_doubt: bool) -> bool {
    !in_doubt || canonicalizer.prepare(puzzle.geometry()).is_ok()
}
