//! What output needs of Unix: signal handlers, room on the disk, and a `close` that reports errors.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::fs::File;
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::{io, mem, ptr};

/// Signals whose default action ends the process. A failed allocation raises `SIGABRT`, and schedulers
/// send `SIGUSR1`, `SIGUSR2`, `SIGALRM` or `SIGXCPU` before they kill a job.
const FATAL: [c_int; 14] = {
    use libc::*;
    [
        SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGVTALRM, SIGPROF,
        SIGSYS, SIGILL, SIGFPE,
    ]
};

static HAS_HANDLERS: AtomicBool = AtomicBool::new(false);

/// Each slot is null or points to a path that is never freed. A handler may not lock or allocate.
static DOOMED: [AtomicPtr<c_char>; 256] = [const { AtomicPtr::new(ptr::null_mut()) }; 256];

/// While this lives, a fatal signal removes the file.
pub(super) struct RemoveOnSignal(&'static AtomicPtr<c_char>);

impl RemoveOnSignal {
    /// Returns `None` in a process that has not [installed the handlers](install_signal_handlers).
    pub(super) fn new(path: &Path) -> io::Result<Option<Self>> {
        if !HAS_HANDLERS.load(Ordering::SeqCst) {
            return Ok(None);
        }
        // The path is leaked, because a handler on another thread may be reading it at any time.
        let path = CString::new(path.as_os_str().as_bytes())?.into_raw();
        let claim = |slot: &&AtomicPtr<c_char>| {
            slot.compare_exchange(ptr::null_mut(), path, Ordering::SeqCst, Ordering::SeqCst).is_ok()
        };
        DOOMED
            .iter()
            .find(claim)
            .map(|slot| Some(Self(slot)))
            .ok_or_else(|| io::Error::other("too many files are being written"))
    }
}

impl Drop for RemoveOnSignal {
    fn drop(&mut self) {
        self.0.store(ptr::null_mut(), Ordering::SeqCst);
    }
}

/// Closes a file. A network file system may report a full disk only now, which `drop` would ignore.
pub(super) fn close(file: File) -> io::Result<()> {
    // SAFETY: `into_raw_fd` gives up the descriptor, so it is closed once.
    if unsafe { libc::close(file.into_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Asks for the room of the next write all at once, which spares the file system a quarter of its work. If that
/// fails, the write finds its own room, or reports that there is none.
#[cfg(target_os = "linux")]
pub(super) fn reserve(mut file: &File, length: usize) {
    use std::io::Seek;
    use std::os::fd::AsRawFd;

    let Ok(Ok(start)) = file.stream_position().map(libc::off_t::try_from) else { return };
    // SAFETY: the descriptor is open, and the call takes no pointer.
    unsafe { libc::fallocate(file.as_raw_fd(), libc::FALLOC_FL_KEEP_SIZE, start, length as libc::off_t) };
}

pub(super) fn install_signal_handlers() {
    HAS_HANDLERS.store(true, Ordering::SeqCst);
    let signals = FATAL.into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals.chain([libc::SIGIO, libc::SIGPWR]).chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    for signal in signals.filter(|&signal| has_default_action(signal)) {
        // SAFETY: the handler loads atomics and calls only async-signal-safe functions.
        unsafe { libc::signal(signal, remove_and_die as extern "C" fn(c_int) as libc::sighandler_t) };
    }
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Whether nobody has a use for this signal: `nohup` ignores one, and a profiler handles another.
fn has_default_action(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_DFL
    }
}

extern "C" fn remove_and_die(signal: c_int) {
    for path in DOOMED.iter().map(|slot| slot.load(Ordering::SeqCst)).filter(|path| !path.is_null()) {
        // SAFETY: a slot that is not null points to a C string that is never freed.
        unsafe { libc::unlink(path) };
    }
    // The kernel drops a signal with the default action that is sent to process 1, as in a container.
    // SAFETY: both calls are async-signal-safe, and take no pointer.
    unsafe {
        if libc::getpid() == 1 {
            libc::_exit(128 + signal);
        }
    }
    // Dying of the signal itself, as soon as this handler returns, tells a shell to stop its script too.
    // SAFETY: the default action is no code of ours.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
