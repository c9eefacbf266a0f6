//! How long `logic::rate` takes, its proof of uniqueness included, for puzzles of each difficulty.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::Grid;
use ninefold::generate::Generator;
use ninefold::logic::{self, Difficulty};

/// Enough different puzzles that the CPU cannot learn their branches.
const PUZZLES: u64 = 1000;

fn rate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rate");
    group.throughput(Throughput::Elements(PUZZLES)).sample_size(20);
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Diabolical] {
        let made = Generator::new(1).with_difficulty(difficulty).puzzles(0..PUZZLES).unwrap();
        let puzzles: Vec<Grid> = made.map(|made| *made.puzzle()).collect();
        group.bench_function(difficulty.to_string(), |bencher| {
            bencher
                .iter(|| black_box(&puzzles).iter().map(|puzzle| logic::rate(puzzle).steps()).sum::<usize>());
        });
    }
    group.finish();
}

criterion_group!(benches, rate);
criterion_main!(benches);
