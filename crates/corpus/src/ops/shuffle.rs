//! `shuffle`: random isomorphs of each puzzle, with solutions to match.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::answers::{AnyGrid, PerGeometry};
use super::columns::{Columns, Needs, OwnColumn, puzzle_value};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::{Tally, Warnings};
use crate::read::{Fault, Part, Puzzle, Record, Records};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, Value, printable};
use ninefold_core::canon::Transform;
use ninefold_core::geometry::Shuffler;
use ninefold_core::random::Random;

/// Makes random isomorphs of each puzzle, for `Corpus::write`.
#[derive(Clone, Debug)]
pub struct Shuffle {
    #[doc(hidden)]
    pub seed: u64,
    /// At least 1, unless the original is kept.
    #[doc(hidden)]
    pub copies: u64,
    #[doc(hidden)]
    pub keeps_original: bool,
}

impl Shuffle {
    /// One isomorph of each puzzle. The same seed and input always give the same.
    pub fn new(seed: u64) -> Self {
        Self { seed, copies: 1, keeps_original: false }
    }

    /// Makes this many isomorphs of each puzzle; 0 is taken as 1.
    #[must_use]
    pub fn with_copies(self, copies: u64) -> Self {
        Self { copies: copies.max(1), ..self }
    }

    /// Also writes each puzzle as it is, before its isomorphs.
    #[must_use]
    pub fn with_original(self, keeps_original: bool) -> Self {
        Self { keeps_original, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShuffleField {
    Puzzle,
    Solution,
    Copy,
    Original,
    Detail,
}

/// One copy of a record.
pub struct Isomorph<'a> {
    puzzle: Puzzle<'a>,
    solution: Option<AnyGrid<'a>>,
    copy: Option<u64>,
}

#[derive(Default)]
pub struct ShuffleTally {
    pub isomorphs: u64,
    /// The stated solutions that were not grids.
    pub lost_solutions: Warnings,
}

impl Tally for ShuffleTally {
    fn merge(&mut self, other: Self) {
        self.isomorphs += other.isomorphs;
        self.lost_solutions.merge(other.lost_solutions);
    }
}

impl Job for Shuffle {
    type Field = ShuffleField;
    type Finding<'a> = Isomorph<'a>;
    type Tally = ShuffleTally;
    type Worker = PerGeometry<Shuffler>;

    fn columns(&self) -> Vec<OwnColumn<ShuffleField>> {
        vec![
            ("puzzle", ColumnType::Grid, ShuffleField::Puzzle),
            ("solution", ColumnType::Grid, ShuffleField::Solution),
            ("copy", ColumnType::Integer, ShuffleField::Copy),
            ("original", ColumnType::Grid, ShuffleField::Original),
            ("detail", ColumnType::Text, ShuffleField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,solution".into()
    }

    fn prepare(&mut self, columns: &mut Columns<ShuffleField>) -> Result<()> {
        columns.leave_out(Part::solution_fields);
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs { own_solutions_only: true, ..Needs::ALL }
    }

    /// Chunks shrink as copies multiply, so that a chunk's rows seldom wait for their turn.
    fn chunk_size(&self) -> ChunkSize {
        let most = (ChunkSize::QUICK.max as u64 / self.copies.max(1)).max(1) as usize;
        ChunkSize::new(ChunkSize::QUICK.min.min(most), most)
    }

    fn worker(&self, _: Arc<AtomicBool>) -> Self::Worker {
        PerGeometry::default()
    }

    fn work(
        &self,
        shuffler: &mut Self::Worker,
        records: &Records,
        tally: &mut ShuffleTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        let ShuffleTally { isomorphs, lost_solutions } = tally;
        let mut images = [Vec::new(), Vec::new()];
        for record in records.iter() {
            if let puzzle @ Puzzle::Malformed(_) = record.puzzle() {
                out.add(record, &Isomorph { puzzle, solution: None, copy: None });
                continue;
            }
            let mut add = |copy, puzzle: Puzzle, solution: Option<AnyGrid>| {
                if copy > 0 || self.keeps_original {
                    out.add(record, &Isomorph { puzzle, solution, copy: Some(copy) });
                    *isomorphs += 1;
                }
                out.make_room()
            };
            let mut random = Random::new(self.seed, stream(records.part().input(), record));
            if let Puzzle::Other(cells) = record.puzzle() {
                let solution = readable(record, record.other_solution(), lost_solutions);
                add(0, record.puzzle(), solution.as_deref().map(AnyGrid::Other))?;
                let shuffler = shuffler.get(record.geometry(), Shuffler::new);
                for copy in 1..=self.copies {
                    let (disguise, [puzzle, image]) = (shuffler.draw(&mut random), &mut images);
                    disguise.apply(cells, puzzle);
                    solution.iter().for_each(|solution| disguise.apply(solution, image));
                    add(copy, Puzzle::Other(puzzle), solution.is_some().then_some(AnyGrid::Other(image)))?;
                }
                continue;
            }
            let solution = readable(record, record.solution(), lost_solutions);
            add(0, record.puzzle(), solution.as_ref().map(AnyGrid::Classic))?;
            for copy in 1..=self.copies {
                let transform = Transform::random(&mut random);
                let puzzle = match record.puzzle() {
                    Puzzle::Grid(grid) => Puzzle::Grid(&transform.apply(grid)),
                    Puzzle::Marks(marks) => Puzzle::Marks(&transform.apply_to_marks(marks)),
                    other => other,
                };
                add(copy, puzzle, solution.map(|it| transform.apply(&it)).as_ref().map(AnyGrid::Classic))?;
            }
        }
        Ok(())
    }

    fn value<'a>(&self, record: Record<'a>, isomorph: &'a Isomorph<'a>, field: ShuffleField) -> Value<'a> {
        match (field, isomorph.puzzle) {
            (ShuffleField::Puzzle, puzzle) => puzzle_value(puzzle),
            (ShuffleField::Solution, _) => isomorph.solution.into(),
            (ShuffleField::Copy, _) => isomorph.copy.into(),
            (ShuffleField::Original, _) => puzzle_value(record.puzzle()),
            (ShuffleField::Detail, Puzzle::Malformed(fault)) => Value::Display(fault),
            (ShuffleField::Detail, _) => Value::Empty,
        }
    }

    fn write_text(
        &self,
        _: OutputFormat,
        _: Option<&str>,
        _: Record,
        isomorph: &Isomorph,
        out: &mut Vec<u8>,
    ) {
        match isomorph.puzzle {
            Puzzle::Malformed(fault) => out.extend_from_slice(printable(fault.text()).as_bytes()),
            puzzle => puzzle_value(puzzle).write_bare(out),
        }
        if let Some(solution) = isomorph.solution {
            out.push(b',');
            Value::from(solution).write_bare(out);
        }
        out.push(b'\n');
    }
}

/// The solution that a record states, unless it is not a grid. That gets a warning.
fn readable<T>(
    record: Record,
    stated: Option<std::result::Result<T, Fault>>,
    lost: &mut Warnings,
) -> Option<T> {
    let (file, line) = (record.part().name(), record.line());
    stated?
        .map_err(|fault| lost.add(format_args!("{file}:{line}: the stated solution is left out: {fault}")))
        .ok()
}

/// The random stream of a record: FNV-1a of its input's position, its line and its puzzle. Those are known
/// to any thread and any shard, and the puzzle tells apart the records of one line. Stored seeds depend on it.
fn stream(input: usize, record: Record) -> u64 {
    let hash = |start: u64, bytes: &[u8]| {
        bytes.iter().fold(start, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    let place =
        hash(hash(0xcbf2_9ce4_8422_2325, &(input as u64).to_le_bytes()), &record.line().to_le_bytes());
    match record.puzzle() {
        Puzzle::Grid(grid) => hash(place, grid.values()),
        Puzzle::Marks(marks) => hash(place, &marks.to_ascii()),
        Puzzle::Other(cells) => hash(place, cells),
        Puzzle::Malformed(_) => place,
    }
}
