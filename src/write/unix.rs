//! What safe output needs of Unix: signal handlers, and a `close` that reports errors.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::fs::File;
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{io, mem, ptr};

use signal_hook::low_level;

/// Signals whose default action ends the process. A failed allocation raises `SIGABRT`.
const FATAL: [c_int; 6] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXCPU, libc::SIGABRT];

/// Each slot is null or points to a path that is never freed. A handler may not lock or allocate.
static DOOMED: [AtomicPtr<c_char>; 256] = [const { AtomicPtr::new(ptr::null_mut()) }; 256];

/// While this lives, a fatal signal removes the file.
pub(super) struct RemoveOnSignal(&'static AtomicPtr<c_char>);

impl RemoveOnSignal {
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| FATAL.into_iter().filter(|&signal| !is_ignored(signal)).for_each(handle));

        // The path is leaked, because a handler on another thread may be reading it at any time.
        let path = CString::new(path.as_os_str().as_bytes())?.into_raw();
        let claim = |slot: &&AtomicPtr<c_char>| {
            slot.compare_exchange(ptr::null_mut(), path, Ordering::SeqCst, Ordering::SeqCst).is_ok()
        };
        DOOMED
            .iter()
            .find(claim)
            .map(Self)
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

/// Makes a write past `ulimit -f` fail like any other, where it would kill the process.
pub(super) fn survive_file_size_limit() {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Whether the parent, such as `nohup`, asked for this signal to be ignored.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

fn handle(signal: c_int) {
    let remove_and_die = move || {
        for path in DOOMED.iter().map(|slot| slot.load(Ordering::SeqCst)).filter(|path| !path.is_null()) {
            // SAFETY: a slot that is not null points to a C string that is never freed.
            unsafe { libc::unlink(path) };
        }
        // Dying of the signal itself tells a shell to stop its script too.
        let _ = low_level::emulate_default_handler(signal);
    };
    // SAFETY: the action loads atomics and calls only async-signal-safe functions.
    let _ = unsafe { low_level::register(signal, remove_and_die) };
}
