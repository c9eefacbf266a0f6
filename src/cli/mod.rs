//! The command line. It is public only so that the binary can call it.

use std::ffi::OsString;

/// Runs the command that `args` name, and returns its exit code.
pub fn run(_args: impl IntoIterator<Item = OsString>) -> u8 {
    2
}
