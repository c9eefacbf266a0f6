//! What the reader needs of Unix: memory maps that survive truncation, and pipes that need not block.
//!
//! Touching a mapped page that another process has cut off the file raises SIGBUS. The handler here
//! puts zeros in place of such a map and marks it, so the reader can fail with a message instead.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::{mem, ptr};

use memmap2::{Mmap, MmapOptions};

use super::file::OpenFile;

/// The addresses of one live map. Only atomics, since the signal handler reads it.
struct Slot {
    is_taken: AtomicBool,
    start: AtomicUsize,
    length: AtomicUsize,
    has_faulted: AtomicBool,
}

static SLOTS: [Slot; 512] = [const {
    Slot {
        is_taken: AtomicBool::new(false),
        start: AtomicUsize::new(0),
        length: AtomicUsize::new(0),
        has_faulted: AtomicBool::new(false),
    }
}; 512];

/// The action that ours replaced, and the size of a page. `None` if ours could not be installed.
static INSTALLED: OnceLock<Option<(libc::sigaction, usize)>> = OnceLock::new();

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    let Some(Some((previous, page))) = INSTALLED.get() else { return };
    // SAFETY: the kernel passes a valid `siginfo_t` to a handler installed with `SA_SIGINFO`.
    let address = unsafe { (*info).si_addr() } as usize;
    for slot in &SLOTS {
        let (start, length) = (slot.start.load(SeqCst), slot.length.load(SeqCst));
        if address.wrapping_sub(start) < length && slot.start.load(SeqCst) == start {
            slot.has_faulted.store(true, SeqCst);
            let from = address - address % page;
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
            // SAFETY: these pages belong to a `Map` that the interrupted thread is reading, so it is live,
            // and it unmaps them when dropped. `mmap` is a plain system call, safe in a handler.
            let zeros =
                unsafe { libc::mmap(from as _, start + length - from, libc::PROT_READ, flags, -1, 0) };
            if zeros != libc::MAP_FAILED {
                return;
            }
        }
    }
    // SAFETY: `previous` is what `sigaction` returned. The fault is not ours, and recurs under that action.
    unsafe { libc::sigaction(signal, previous, ptr::null_mut()) };
}

/// Installs the handler for SIGBUS, without which no file is mapped. It changes the process: call it from `main`.
pub fn guard_mapped_files() {
    INSTALLED.get_or_init(install_handler);
}

fn install_handler() -> Option<(libc::sigaction, usize)> {
    // SAFETY: all zeros is a valid `sigaction`, both pointers are to live values, and the handler has the
    // signature that `SA_SIGINFO` calls for.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = (mem::zeroed(), mem::zeroed());
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        let page = usize::try_from(libc::sysconf(libc::_SC_PAGESIZE)).ok()?;
        (libc::sigaction(libc::SIGBUS, &action, &mut previous) == 0).then_some((previous, page))
    }
}

/// A stretch of a file in memory. Where the file is cut short meanwhile, it reads as zeros.
pub(super) struct Map {
    bytes: Mmap,
    slot: &'static Slot,
    file: Arc<OpenFile>,
}

impl Map {
    /// `None` if the file cannot be mapped, or not safely.
    pub(super) fn new(file: &Arc<OpenFile>, offset: u64, length: usize) -> Option<Self> {
        INSTALLED.get()?.as_ref()?;
        // SAFETY: another process may still change the file, so no check of these bytes is relied on later:
        // they are read as `u8`s through checked indexing, and copied before they become a `str` or a grid.
        // Truncation is handled above. So the worst outcome is a misread record.
        let bytes =
            unsafe { MmapOptions::new().offset(offset).len(length).populate().map(&file.file) }.ok()?;
        let slot = SLOTS.iter().find(|slot| !slot.is_taken.swap(true, SeqCst))?;
        slot.has_faulted.store(false, SeqCst);
        slot.start.store(bytes.as_ptr() as usize, SeqCst);
        slot.length.store(length, SeqCst);
        Some(Self { bytes, slot, file: file.clone() })
    }

    /// Tells the file if some of the map was read after it was cut off.
    pub(super) fn report_faults(&self) {
        self.file.has_lost_pages.fetch_or(self.slot.has_faulted.load(SeqCst), SeqCst);
    }
}

impl AsRef<[u8]> for Map {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        self.report_faults();
        self.slot.length.store(0, SeqCst);
        self.slot.is_taken.store(false, SeqCst);
    }
}

/// Whether reading would return at once.
pub(super) fn is_ready(file: &File) -> bool {
    let mut request = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: `request` is one live `pollfd`, and its descriptor is open.
    unsafe { libc::poll(&mut request, 1, 0) > 0 }
}

/// Lets the writer of a pipe run a whole chunk ahead. Anything else is left as it is.
pub(super) fn widen_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and the call takes no pointer.
    unsafe {
        libc::fcntl(_file.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20);
    }
}

/// Stops the kernel from backing this process's memory with huge pages. Failure only costs memory.
#[cfg(target_os = "linux")]
pub fn refuse_huge_pages() {
    let (on, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
    // SAFETY: this option takes only integers, and changes nothing that the program can observe in memory.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, on, unused, unused, unused) };
}
