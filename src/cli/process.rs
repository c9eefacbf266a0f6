//! All that changes the process as a whole. A library call never comes here.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_OURS: AtomicBool = AtomicBool::new(false);

/// Installs the signal handlers and the panic hook. Only a program's entry point may call it.
pub fn take_over_process() {
    IS_OURS.store(true, Ordering::Relaxed);
    ninefold_corpus::write::install_signal_handlers();
    #[cfg(unix)]
    ninefold_corpus::read::guard_mapped_files();
    ninefold_corpus::read::quiet_parquet_panics();
}

/// The allocator asks for huge pages. They speed up a few threads, but each thread holds its own.
pub(super) fn suit_to_threads(threads: usize) {
    if threads > 2 && IS_OURS.load(Ordering::Relaxed) {
        #[cfg(target_os = "linux")]
        ninefold_corpus::read::refuse_huge_pages();
    }
}
