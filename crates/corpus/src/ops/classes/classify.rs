//! Turning a chunk of records into keys. This is the costly half, and runs on the workers.

use std::ops::Range;
use std::sync::Arc;

use super::form::{Form, Unclassed, require_canonical_forms, sound_puzzle};
use super::index::{ClassNumber, Firsts, KeyIndex};
use crate::read::{Part, Record, Records};
use crate::run;
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};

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
    /// Isomorphic solution grids, which catches a puzzle reissued with extra clues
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
            Self::Grid => "Isomorphic solution grids, which catches a puzzle reissued with extra clues",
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
pub(crate) struct Keys {
    part: Arc<Part>,
    pub(super) by: Match,
    bytes: Vec<u8>,
    spans: Vec<Spans>,
    unclassed: Vec<(u64, Unclassed)>,
}

struct Spans {
    line: u64,
    class: Option<ClassNumber>,
    key: Range<usize>,
    closer_keys: Range<usize>,
    payload: Range<usize>,
}

/// One record of a chunk.
pub(super) struct Keyed<'a> {
    pub(super) line: u64,
    /// `None` if the record has no key, or the index has no room for it.
    pub(super) class: Option<ClassNumber>,
    /// Empty if the record cannot be classed.
    pub(super) key: &'a [u8],
    /// Its key in each closer sense, from the closest, each after a byte that gives its length.
    pub(super) closer_keys: &'a [u8],
    pub(super) payload: &'a [u8],
}

impl Keys {
    pub(crate) fn part(&self) -> &Arc<Part> {
        &self.part
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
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
            closer_keys: &self.bytes[spans.closer_keys.clone()],
            payload: &self.bytes[spans.payload.clone()],
        })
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
    closer: &'static [Match],
    solver: AnySolver,
    canonicalizer: AnyCanonicalizer,
    index: KeyIndex,
}

impl Classifier {
    /// `index` is that of the sieve that will take the keys.
    pub(crate) fn new(by: Match, index: &KeyIndex) -> Self {
        Self {
            by,
            closer: &[],
            solver: AnySolver::default(),
            canonicalizer: AnyCanonicalizer::default(),
            index: index.clone(),
        }
    }

    /// Also keeps what it takes to tell the closest sense in which twins match, at a cost in memory.
    pub(crate) fn with_closest_match(self, wanted: bool) -> Self {
        Self { closer: &Match::ALL[..if wanted { self.by as usize } else { 0 }], ..self }
    }

    /// Finds each record's key. What `payload` appends for a record comes back with its verdict.
    pub(crate) fn classify(
        &mut self,
        records: &Records,
        mut payload: impl FnMut(Record, &mut Vec<u8>),
    ) -> run::Result<Keys> {
        if self.by != Match::Exact {
            require_canonical_forms(
                &mut self.canonicalizer,
                records,
                "; `dedupe --by exact` finds exact repeats",
            )?;
        }
        if self.by == Match::Grid {
            self.solver.solve_batch(records.batch());
        }
        let mut keys = Keys {
            part: Arc::clone(records.part()),
            by: self.by,
            bytes: Vec::with_capacity(128 * records.len()),
            spans: Vec::with_capacity(records.len()),
            unclassed: Vec::new(),
        };
        for record in records.iter() {
            let (key, closer_keys) = match self.class_of(record) {
                Ok((puzzle, class)) => (
                    keys.append(|bytes| class.pack(bytes)),
                    keys.append(|bytes| self.pack_closer(puzzle, bytes)),
                ),
                Err(unclassed) => {
                    keys.unclassed.push((record.line(), unclassed));
                    (0..0, 0..0)
                }
            };
            let payload = keys.append(|bytes| payload(record, bytes));
            keys.spans.push(Spans { line: record.line(), class: None, key, closer_keys, payload });
        }
        // In a loop of their own, the table's cache misses overlap.
        for spans in keys.spans.iter_mut().filter(|spans| !spans.key.is_empty()) {
            let upkeep = Firsts::OVERHEAD + PLACE_BYTES + spans.closer_keys.len();
            spans.class = self.index.number(&keys.bytes[spans.key.clone()], upkeep);
        }
        Ok(keys)
    }

    /// The record's puzzle, and the form that stands for its class.
    fn class_of<'a>(&mut self, record: Record<'a>) -> Result<(AnyPuzzle<'a>, Form), Unclassed> {
        let puzzle = sound_puzzle(record)?;
        let class = match self.by {
            Match::Exact => puzzle,
            Match::Isomorph => self.canonicalizer.canonical(puzzle),
            Match::Grid => {
                let answer = record.answer(&self.solver).expect("it is a puzzle");
                let solution = answer.solution().ok_or(Unclassed::Unsolvable)?;
                if answer.solutions() > 1 {
                    return Err(Unclassed::Multiple);
                }
                self.canonicalizer.canonical(AnyPuzzle::Cells(puzzle.geometry(), solution))
            }
        };
        Ok((puzzle, Form::of(class)))
    }

    fn pack_closer(&mut self, puzzle: AnyPuzzle, bytes: &mut Vec<u8>) {
        for &sense in self.closer {
            let start = bytes.len();
            bytes.push(0);
            let class = if sense == Match::Exact { puzzle } else { self.canonicalizer.canonical(puzzle) };
            Form::of(class).pack(bytes);
            bytes[start] = (bytes.len() - start - 1) as u8;
        }
    }
}
