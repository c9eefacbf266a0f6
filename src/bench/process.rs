//! Running a shell command that may hang, flood, crash or leave children behind.
//!
//! Its three streams are files, not pipes. So it cannot block on us, nor we on it, and none of our
//! threads competes with it for a core.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// How often the time and the size of the output are checked.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Says that it is ready, learns a process group, and waits for its stdin to close. Then it kills
/// the group and removes the folders `$@`. The pipe closes even if we die by SIGKILL.
const GUARD: &str = r#"echo; read -r group && { read -r _; kill -s KILL -- "-$group"; }; rm -rf -- "$@""#;

/// When a command is stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProcessLimits {
    pub(super) time: Duration,
    /// For stdout and stderr together.
    pub(super) bytes: u64,
}

/// Why a command ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum ProcessEnd {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

/// A command that has ended, along with every process in its group.
#[derive(Debug)]
pub(super) struct EndedProcess {
    pub(super) end: ProcessEnd,
    pub(super) wall_time: Duration,
    pub(super) cpu_time: Duration,
    pub(super) stdout: File,
    pub(super) stderr: File,
}

/// A scratch folder for one command, and a process that cleans up after it.
pub(super) struct GuardedShell {
    guard: Child,
    /// The folder, by a path that needs no quoting.
    path: PathBuf,
    _folders: Vec<TempDir>,
}

impl GuardedShell {
    pub(super) fn new() -> io::Result<Self> {
        let (path, folders) = plainly_named_folder()?;
        let mut command = shell(GUARD)?;
        command.arg("sh").args(folders.iter().map(TempDir::path));
        let mut guard = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        // Wait until it has started, so that starting is over before any clock runs.
        guard.stdout.take().map_or(Ok(()), |mut ready| ready.read_exact(&mut [0]))?;
        Ok(Self { guard, path, _folders: folders })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.path
    }

    /// Runs `script` to its end, or to one of its `limits`.
    pub(super) fn run(
        mut self,
        script: &str,
        stdin: Stdio,
        limits: ProcessLimits,
    ) -> io::Result<EndedProcess> {
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = shell(script)?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut guard_pipe = self.guard.stdin.take().ok_or(io::ErrorKind::NotConnected)?;

        let (cpu_before, start) = (children_cpu_time(), Instant::now());
        let mut child = command.spawn()?;
        guard_pipe.write_all(format!("{}\n", child.id()).as_bytes())?;
        let (running, ended) = mpsc::channel();
        let (end, wall_time) = std::thread::scope(|scope| -> io::Result<_> {
            let streams = [&stdout, &stderr];
            let watcher = move || watch(&ended, guard_pipe, streams, limits);
            let watcher = std::thread::Builder::new().spawn_scoped(scope, watcher)?;
            let (status, wall_time) = (child.wait(), start.elapsed());
            drop(running);
            Ok((watcher.join().ok().flatten().unwrap_or(ProcessEnd::Exited(status?)), wall_time))
        })?;
        let cpu_time = children_cpu_time().saturating_sub(cpu_before);
        Ok(EndedProcess { end, wall_time, cpu_time, stdout, stderr })
    }
}

impl Drop for GuardedShell {
    fn drop(&mut self) {
        // This closes its stdin first.
        let _ = self.guard.wait();
    }
}

/// A new folder in `TMPDIR`, by a path that means the same in a command whether it is bare, quoted,
/// or passed on to another shell. Where its own path is not so, that of a link in `/tmp` is.
fn plainly_named_folder() -> io::Result<(PathBuf, Vec<TempDir>)> {
    let new_folder = |parent: &Path| {
        let folder = tempfile::Builder::new().prefix("ninefold-bench-").tempdir_in(parent);
        folder
            .map_err(|error| io::Error::new(error.kind(), format!("cannot make a temporary folder: {error}")))
    };
    let folder = new_folder(&std::env::temp_dir())?;
    #[cfg(unix)]
    if !folder.path().to_string_lossy().chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
        let links = new_folder(Path::new("/tmp"))?;
        let link = links.path().join("input");
        std::os::unix::fs::symlink(folder.path(), &link)?;
        return Ok((link, vec![links, folder]));
    }
    Ok((folder.path().into(), vec![folder]))
}

/// Returns when the command has `ended` or passed a limit. Closing the pipe has the guard kill
/// whatever is left of it.
fn watch(
    ended: &Receiver<()>,
    _guard_pipe: ChildStdin,
    streams: [&File; 2],
    limits: ProcessLimits,
) -> Option<ProcessEnd> {
    let start = Instant::now();
    loop {
        let is_running = ended.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout);
        if streams.iter().flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>() > limits.bytes
        {
            return Some(ProcessEnd::TooMuchOutput);
        }
        if !is_running {
            return None;
        }
        if start.elapsed() > limits.time {
            return Some(ProcessEnd::OutOfTime);
        }
    }
}

/// A shell that leads a process group of its own.
#[cfg(unix)]
fn shell(script: &str) -> io::Result<Command> {
    use std::os::unix::process::CommandExt;

    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]).process_group(0);
    Ok(command)
}

#[cfg(not(unix))]
fn shell(_script: &str) -> io::Result<Command> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "external solvers need a Unix shell"))
}

/// The CPU time of all child processes that have been waited for.
#[cfg(unix)]
fn children_cpu_time() -> Duration {
    // SAFETY: `rusage` is plain integers, for which zero is valid, and `getrusage` writes only to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

#[cfg(not(unix))]
fn children_cpu_time() -> Duration {
    Duration::ZERO
}
