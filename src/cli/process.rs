//! All that changes the process as a whole. A library call never comes here.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_OURS: AtomicBool = AtomicBool::new(false);

/// Installs the signal handlers and the panic hook. Only a program's entry point may call it.
pub fn take_over_process() {
    IS_OURS.store(true, Ordering::Relaxed);
    crate::write::install_signal_handlers();
    #[cfg(unix)]
    crate::read::guard_mapped_files();
    #[cfg(feature = "parquet")]
    crate::read::quiet_parquet_panics();
}

/// The allocator asks for huge pages. They speed up a few threads, but each thread holds its own.
pub(super) fn suit_to_threads(threads: usize) {
    if threads > 2 && IS_OURS.load(Ordering::Relaxed) {
        #[cfg(target_os = "linux")]
        crate::read::refuse_huge_pages();
    }
}
