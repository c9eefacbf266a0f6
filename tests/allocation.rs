//! No engine allocates per puzzle. This is a crate of its own because it replaces the allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use ninefold::{Engine, Grid, Solver, Status};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system allocator unchanged. Growing and zeroing go through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn after_first_use_no_engine_allocates() {
    let lines =
        include_str!("../data/sample.txt").lines().chain(include_str!("fixtures/stubborn.csv").lines());
    let mut puzzles: Vec<Grid> = lines.filter_map(|line| line.get(..81)?.parse().ok()).collect();
    puzzles.push(format!("{:.<81}", "55").parse().unwrap());
    let puzzles = puzzles.repeat(5);
    for (engine, limit) in [(Engine::Batch, 2), (Engine::Batch, 500), (Engine::Bitboard, 2), (Engine::Dlx, 2)]
    {
        let mut solver = Solver::new().with_engine(engine).with_limit(limit);
        let mut outcomes = Vec::with_capacity(puzzles.len());
        let before_first_use = ALLOCATIONS.get();
        solver.solve_batch(&[puzzles[0]; 64], &mut outcomes);
        let before = ALLOCATIONS.get();
        assert!(before > before_first_use, "the counter is not counting");

        solver.solve_batch(&puzzles, &mut outcomes);
        let single = solver.solve(&Grid::EMPTY);
        assert_eq!(ALLOCATIONS.get(), before, "{engine:?} allocated");

        assert_eq!(single.solutions(), limit);
        for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
            assert!(outcomes.iter().any(|outcome| outcome.status() == status));
        }
    }
}
