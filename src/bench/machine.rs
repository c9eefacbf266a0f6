//! Where and when the figures were measured.

use std::env::consts::{ARCH, OS};
use std::num::NonZero;

use chrono::{SecondsFormat, Utc};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use ninefold_core::engine::Simd;

/// Ninefold's own version.
pub(super) const VERSION: &str = if cfg!(debug_assertions) {
    concat!(env!("CARGO_PKG_VERSION"), " (debug build)")
} else {
    env!("CARGO_PKG_VERSION")
};

/// The machine and the date of a benchmark.
#[derive(Debug)]
pub(crate) struct Machine {
    /// In UTC, as `2025-01-31T09:30:00Z`.
    pub(super) date: String,
    /// All that decides speed, in one line, which a baseline's must equal.
    pub(super) summary: String,
    /// Each fact with its name, for a report.
    pub(super) facts: [(&'static str, String); 5],
}

impl Machine {
    pub(crate) fn here_and_now(simd: Simd) -> Self {
        let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram()));
        let processor = system.cpus().first().map_or("", |cpu| cpu.brand().trim());
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let (name, kernel) =
            (System::long_os_version().unwrap_or_else(|| OS.into()), System::kernel_long_version());
        Self {
            date: Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true),
            summary: format!("{processor}; {cores} cores; {OS} {ARCH}; {}", simd.name()),
            facts: [
                ("Processor", processor.into()),
                ("Logical cores", cores.to_string()),
                ("Memory", format!("{:.1} GiB", system.total_memory() as f64 / f64::from(1 << 30))),
                ("System", format!("{name}, {kernel}, {ARCH}")),
                ("Instruction set of the batch engine", simd.name().into()),
            ],
        }
    }
}
