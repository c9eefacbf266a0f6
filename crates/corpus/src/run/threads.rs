//! How many threads to run.

use std::num::NonZero;
use std::{fs, thread};

/// The address space that a thread may take, most of it an arena that the C library reserves.
const ADDRESS_SPACE_PER_THREAD: usize = 128 << 20;

/// The number `wanted`, or one for each core; but no more than `ulimit -v` has room for, because a
/// failed allocation ends the process.
pub fn thread_count(wanted: Option<usize>) -> usize {
    let wanted = wanted.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
    let room = address_space_limit().map_or(usize::MAX, |bytes| bytes / ADDRESS_SPACE_PER_THREAD);
    wanted.min(room).max(1)
}

/// `None` if there is no limit, or the system is not Linux.
fn address_space_limit() -> Option<usize> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    limits.split_once("Max address space")?.1.split_whitespace().next()?.parse().ok()
}
