//! Throughput of the library on one thread, on puzzles that it generates itself.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::canon::{self, Transform};
use ninefold::generate::{Generated, Generator};
use ninefold::{Cell, Engine, Grid, Solver};

const PUZZLES: usize = 4096;
const SEED: u64 = 1;

fn generated(count: usize) -> Vec<Generated> {
    Generator::new(SEED).puzzles(0..count as u64).expect("the default request is possible").collect()
}

fn cells() -> impl Iterator<Item = Cell> {
    (1..=9).flat_map(|row| (1..=9).filter_map(move |column| Cell::new(row, column)))
}

/// The puzzle with every fourth cell filled in.
fn eased(made: &Generated) -> Grid {
    let mut puzzle = *made.puzzle();
    cells().step_by(4).for_each(|cell| puzzle.set(cell, made.solution().get(cell)));
    puzzle
}

/// A minimal puzzle less one clue has several solutions.
fn loosened(made: &Generated) -> Grid {
    let mut puzzle = *made.puzzle();
    puzzle.set(cells().find(|&cell| puzzle.get(cell).is_some()).expect("a puzzle has clues"), None);
    puzzle
}

/// Isomorphs of the one puzzle in a hundred that takes the most guesses.
fn hard(minimal: &[Grid]) -> Vec<Grid> {
    let (mut solver, mut ranked) = (Solver::new(), minimal.to_vec());
    ranked.sort_by_cached_key(|puzzle| std::cmp::Reverse(solver.solve(puzzle).guesses()));
    let hardest = ranked[..minimal.len() / 100].iter().cycle();
    hardest
        .zip(0..PUZZLES as u64)
        .map(|(puzzle, index)| Transform::seeded(SEED, index).apply(puzzle))
        .collect()
}

fn solving(criterion: &mut Criterion) {
    let made = generated(PUZZLES);
    let minimal: Vec<Grid> = made.iter().map(|made| *made.puzzle()).collect();
    let multiple: Vec<Grid> = made.iter().map(loosened).collect();
    let corpora = [
        ("easy", &made.iter().map(eased).collect(), 2),
        ("minimal", &minimal, 2),
        ("hard", &hard(&minimal), 2),
        ("multiple", &multiple, 2),
        ("count", &multiple[..16].to_vec(), u64::MAX),
    ];
    for (name, puzzles, limit) in corpora {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
        for (name, engine) in [("batch", Engine::Batch), ("bitboard", Engine::Bitboard), ("dlx", Engine::Dlx)]
        {
            let (mut solver, mut outcomes) =
                (Solver::new().with_engine(engine).with_limit(limit), Vec::new());
            group.bench_function(name, |b| b.iter(|| solver.solve_batch(black_box(puzzles), &mut outcomes)));
        }
    }
}

fn other_work(criterion: &mut Criterion) {
    let puzzles: Vec<Grid> = generated(1024).iter().map(|made| *made.puzzle()).collect();
    let mut group = criterion.benchmark_group("minimal");
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
    group.bench_function("generate", |b| b.iter(|| generated(puzzles.len())));
    group
        .bench_function("canonical", |b| b.iter(|| puzzles.iter().map(canon::canonical).collect::<Vec<_>>()));
}

criterion_group!(benches, solving, other_work);
criterion_main!(benches);
