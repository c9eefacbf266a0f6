//! The extension module `ninefold._native`. The package in `python/` wraps and documents it.
//!
//! ```text
//! a list, NumPy or Arrow ─► InputColumn ─► a job of `ops`, on its threads ─► Stream ─► lists ─► Arrow
//! objects, memory, import   column, rows   request, jobs, threads            stream    lists    export
//! ```

// A module imports only from those listed above it.
mod wording;

mod error;
mod threads;

mod import;
mod memory;
mod objects;

mod column;
mod rows;
mod rules;

mod request;

mod export;
mod lists;

mod stream;

mod generate;
mod jobs;

mod dataset;
mod single;

mod steps;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        column::InputColumn,
        dataset::{answers, audit, cell_accuracy, score, score_many, split},
        export::export_stream,
        generate::generate,
        jobs::{
            canonical_many, check_many, duplicates, minimize_many, near, rate_many, read, shuffle_many,
            solve_many,
        },
        lists::{SolutionChunks, digits_of},
        objects::cells_of_numbers,
        run,
        single::{canonical, depth, rate, solve},
        steps::{explain, trace_many},
        stream::Stream,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the command, and returns its exit code. Like `main`, it takes charge of the process.
#[pyfunction]
fn run(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| {
        ninefold::cli::take_over_process();
        let code = ninefold::cli::run(args);
        // A Rust program does this as it ends, but Python knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        code
    })
}
