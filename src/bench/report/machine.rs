//! The machine that the figures were measured on.

use std::env::consts::{ARCH, OS};

use crate::engine::Simd;

/// Each fact that this system tells, with its name.
pub(super) fn facts(simd: Simd) -> Vec<(&'static str, String)> {
    let build = if cfg!(debug_assertions) { ", a debug build, which is far slower" } else { "" };
    let facts = [
        ("Processor", processor()),
        ("Logical cores", std::thread::available_parallelism().ok().map(|cores| cores.to_string())),
        ("Memory", memory()),
        ("System", Some(format!("{OS} on {ARCH}"))),
        ("Instruction set of the batch engine", Some(simd.name().into())),
        ("Ninefold", Some(format!("{}{build}", env!("CARGO_PKG_VERSION")))),
    ];
    facts.into_iter().filter_map(|(name, fact)| Some((name, fact?))).collect()
}

fn processor() -> Option<String> {
    proc_field("/proc/cpuinfo", "model name").or_else(|| sysctl("machdep.cpu.brand_string"))
}

fn memory() -> Option<String> {
    let bytes: f64 = match proc_field("/proc/meminfo", "MemTotal") {
        Some(field) => field.strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0,
        None => sysctl("hw.memsize")?.parse().ok()?,
    };
    Some(format!("{:.1} GiB", bytes / f64::from(1 << 30)))
}

/// On Linux, the value in the line `name: value`.
fn proc_field(path: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().into())
}

/// On macOS, a kernel value.
fn sysctl(name: &str) -> Option<String> {
    let output = std::process::Command::new("sysctl").args(["-n", name]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
