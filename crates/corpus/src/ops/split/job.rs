//! The job.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::ensure;

use super::assign::{Assigner, Assignment};
use super::joins::Tie;
use super::parts::{Quota, SplitParts};
use super::spool::Spool;
use crate::ops::classes::{Form, Match, geometry_of, invariant, solution_grids};
use crate::ops::columns::Needs;
use crate::ops::copies::Copies;
use crate::ops::fingerprint::fingerprint;
use crate::ops::label::Labeller;
use crate::ops::outputs::Outputs;
use crate::ops::spill::pack;
use crate::ops::words::{commas, counted};
use crate::read::{Part, Record, Records};
use crate::run::{Cancelled, ChunkSize, Pass, Result, Totals, Turn, usage};
use crate::write::Closed;
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::geometry::{Answer, Geometry};

/// How to split a `Corpus`.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Corpus, Split};
///
/// let folder = tempfile::tempdir()?;
/// let job = Split::new("train=0.8,test=0.2".parse()?, 7).with_strata(["difficulty"]);
/// let counts = Corpus::file("data/sample.txt").split(job, folder.path().join("{}.txt"))?;
/// assert_eq!(counts, [80, 20]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Split {
    #[doc(hidden)]
    pub parts: SplitParts,
    seed: u64,
    by: Match,
    strata: Vec<String>,
    memory: usize,
}

pub struct SplitTally {
    /// How many records each part should have got, and last how many should have gone to none.
    pub quotas: Vec<u64>,
    pub assignment: Assignment,
}

/// What a worker makes of a chunk.
#[derive(Default)]
struct Sifted {
    input: Option<Arc<Part>>,
    /// The fingerprints of each record's group and stratum. A malformed record may have no group.
    fingerprints: Vec<(Option<u64>, u64, Option<Tie>)>,
    packed: Vec<u8>,
}

impl Split {
    #[doc(hidden)]
    pub const CHUNK_SIZE: ChunkSize = ChunkSize::new(ChunkSize::QUICK.min, 2048);

    #[doc(hidden)]
    pub const NEEDS: Needs = Needs::ALL;

    /// Keeps together the records that share a puzzle or a solution grid. A seed gives the same split in every release.
    pub fn new(parts: SplitParts, seed: u64) -> Self {
        Self { parts, seed, by: Match::Grid, strata: Vec::new(), memory: 1 << 30 }
    }

    /// Keeps together the puzzles that match in this sense.
    #[must_use]
    pub fn with_match(self, by: Match) -> Self {
        Self { by, ..self }
    }

    /// Gives each part the same mix of these: `difficulty`, `clues`, `file`, or columns of the input.
    #[must_use]
    pub fn with_strata(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { strata: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Uses temporary files beyond this many bytes, rather than beyond 1 GiB.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The path of each part: `pattern` with its name in place of `{}`. A single part needs no `{}`.
    #[doc(hidden)]
    pub fn paths(&self, pattern: &Path) -> Result<Vec<PathBuf>> {
        match pattern.to_str().filter(|pattern| pattern.contains("{}")) {
            Some(pattern) => Ok(self.parts.names().map(|name| pattern.replace("{}", name).into()).collect()),
            None if self.parts.names().len() == 1 => Ok(vec![pattern.to_owned()]),
            None => Err(usage("each part needs a file: put {} where its name goes, as in -o '{}.csv'")),
        }
    }

    #[doc(hidden)]
    pub fn open(&self, outputs: &mut Outputs, pattern: &Path) -> Result<Vec<Copies>> {
        self.paths(pattern)?.iter().map(|path| outputs.copies(Some(path))).collect()
    }

    /// Assigns each record to a part. Unless `files` is empty, it has one for each part, and they are filled.
    #[doc(hidden)]
    pub fn run(&self, mut pass: Pass, mut files: Vec<Copies>) -> Result<(Totals, SplitTally)> {
        Copies::look_ahead(files.iter_mut().collect(), &mut pass, 0)?;
        let (stop, threads, is_copying) = (pass.stop_flag(), pass.threads(), !files.is_empty());
        let new_worker = || {
            let mut solver = AnySolver::new(SolverOptions::until(stop.clone()));
            let mut canonicalizer = AnyCanonicalizer::default();
            move |records: &Records, sifted: &mut Turn<Sifted>| {
                self.sift(records, &mut solver, &mut canonicalizer, is_copying, sifted)
            }
        };
        let (mut assigner, mut spool) = (Assigner::new(self.memory), Spool::new());
        let mut totals =
            pass.run(Sifted::default, new_worker, |Sifted { input, fingerprints, packed }| {
                input.take().map_or(Ok(()), |input| spool.push(&input, fingerprints.len() as u64, packed))?;
                packed.clear();
                for (group, stratum, tie) in fingerprints.drain(..) {
                    let alone = || fingerprint(self.seed, &assigner.records().to_le_bytes());
                    assigner.push(group.unwrap_or_else(alone), stratum, tie)?;
                }
                Ok(())
            })?;

        let quotas = self.parts.quotas(assigner.records()).map_err(usage)?;
        let assignment = assigner.finish(&quotas)?;
        self.require_sizes(&quotas, &assignment)?;
        if is_copying {
            let mut parts = assignment.parts()?;
            spool.deal(&mut files, threads, || {
                ensure!(!stop.load(Ordering::Relaxed), Cancelled);
                Ok(parts.next().transpose()?.unwrap_or(usize::MAX))
            })?;
            totals.notes.extend(files[0].note());
            // No file takes its name until all are whole.
            let closed = files.into_iter().map(Copies::close).collect::<std::io::Result<Vec<_>>>()?;
            closed.into_iter().try_for_each(Closed::commit)?;
        }
        Ok((totals, SplitTally { quotas: quotas.iter().map(|quota| quota.records).collect(), assignment }))
    }

    /// Fails if a part is empty, or misses its size by over a tenth and over one record.
    fn require_sizes(&self, quotas: &[Quota], assignment: &Assignment) -> Result<()> {
        for ((name, quota), &count) in self.parts.names().zip(quotas).zip(&assignment.counts) {
            let wanted = quota.records;
            if count.abs_diff(wanted) > (wanted / 10).max(1) || count == 0 && wanted > 0 {
                return Err(usage(format!(
                    "{name} would get {}, not {}: those that match stay together, in {} of up to {}; \
                     choose other sizes, or a stricter --by (isomorph or exact)",
                    counted(count, "record"),
                    commas(wanted),
                    counted(assignment.groups, "group"),
                    commas(assignment.largest_group),
                )));
            }
        }
        Ok(())
    }

    fn sift(
        &self,
        records: &Records,
        solver: &mut AnySolver,
        canonicalizer: &mut AnyCanonicalizer,
        is_copying: bool,
        sifted: &mut Sifted,
    ) -> Result<()> {
        sifted.input = Some(records.part().clone());
        if records.is_empty() {
            return Ok(());
        }
        let mut labeller = Labeller::new(&self.strata, records.part())?;
        labeller.check(records)?;

        let is_solved = self.by == Match::Grid || labeller.needs_status();
        if is_solved {
            solver.solve_batch(records.batch());
        }
        for record in records.iter() {
            let answer = if is_solved { record.answer(solver).ok() } else { None };
            let stratum =
                fingerprint(self.seed, labeller.label(record, answer.map(Answer::status)).as_bytes());
            let (group, tie) = self.groups(record, geometry_of(record, records), answer, canonicalizer);
            sifted.fingerprints.push((group, stratum, tie));
            if is_copying {
                pack(record.raw(), &mut sifted.packed);
            }
        }
        Ok(())
    }

    /// A record's group is that of its first solution grid, if grids count, and else that of its puzzle.
    fn groups(
        &self,
        record: Record,
        geometry: &Geometry,
        answer: Option<Answer>,
        canonicalizer: &mut AnyCanonicalizer,
    ) -> (Option<u64>, Option<Tie>) {
        let mut class = |puzzle: AnyPuzzle| self.class(puzzle, canonicalizer);
        if self.by != Match::Grid {
            return (record.puzzle().ok().map(class), None);
        }
        let mut grids =
            solution_grids(record, geometry, answer).map(|cells| class(AnyPuzzle::Cells(geometry, &cells)));
        let (first, second) = (grids.next(), grids.next());
        if answer.is_some_and(|answer| answer.status() == Status::Unique) {
            return (first, second.map(Tie::Group));
        }
        let puzzle = record.puzzle().ok().map(class);
        (first.or(puzzle), puzzle.map(Tie::Puzzle))
    }

    /// The fingerprint that a puzzle or a grid shares with its matches. Givens that clash are taken as they stand.
    fn class(&self, puzzle: AnyPuzzle, canonicalizer: &mut AnyCanonicalizer) -> u64 {
        let (geometry, givens) = (puzzle.geometry(), puzzle.givens());
        if self.by != Match::Exact && canonicalizer.prepare(geometry).is_err() {
            return fingerprint(self.seed, &invariant(&givens).to_le_bytes());
        }
        let class = match self.by {
            _ if puzzle.clash().is_some() => AnyPuzzle::Cells(geometry, &givens),
            Match::Exact => puzzle,
            _ => canonicalizer.canonical(puzzle),
        };
        Form::of(class).fingerprint(self.seed)
    }
}
