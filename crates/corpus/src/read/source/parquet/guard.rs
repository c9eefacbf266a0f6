//! Calling the `parquet` crate, which panics on some corrupt files.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use parquet::errors::ParquetError;

/// Why a file cannot be read. It is text, since every worker that needs a bad page gets a copy.
pub(super) type Decoded<T> = Result<T, String>;

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps the panics that are reported as corrupt files off stderr. It changes the process: call it from `main`.
pub fn quiet_parquet_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_DECODING.get() {
            report(info);
        }
    }));
}

/// Turns any failure of `decode` into one message.
pub(crate) fn guarded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> Decoded<T> {
    let was_decoding = IS_DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    outcome.map_err(|_| "the Parquet data is corrupt")?.map_err(|error| match error.to_string() {
        cause if cause.contains("Disabled feature") => {
            "its Parquet compression is not supported; use snappy, zstd, gzip or lz4".into()
        }
        cause => corrupt(&cause),
    })
}

/// The crate starts a `cause` with the kinds of error that it passed through, which tell a user nothing.
pub(super) fn corrupt(mut cause: &str) -> String {
    while let Some((kind, rest)) = cause.split_once(": ")
        && (kind.ends_with(" error") || matches!(kind, "External" | "Arrow" | "EOF" | "NYI"))
    {
        cause = rest;
    }
    format!("the Parquet data is cut short or corrupt ({cause})")
}
