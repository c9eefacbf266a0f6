//! Replacing a file all at once, or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use crate::lock::lock;
use tempfile::TempPath;

/// A temporary file beside its target. Dropping it removes the file and leaves the target alone.
pub(super) struct Draft {
    path: TempPath,
    target: Claim,
    #[cfg(unix)]
    replaces_a_file: bool,
    #[cfg(unix)]
    _on_signal: Option<super::unix::RemoveOnSignal>,
}

impl Draft {
    /// Starts a replacement for `target`, which [`resolve`] has returned.
    pub(super) fn create(target: PathBuf) -> io::Result<(File, Self)> {
        let target = Claim::new(target)?;
        // A rename would succeed on a file that the user has made read-only.
        let earlier = match OpenOptions::new().write(true).open(&target.0) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        #[cfg(unix)]
        let mut _on_signal = None;
        let create = |path: &Path| {
            #[cfg(unix)]
            {
                _on_signal = super::unix::RemoveOnSignal::new(path)?;
            }
            File::create_new(path)
        };
        let folder = target.0.parent().unwrap_or(Path::new("."));
        let (file, path) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".tmp")
            .make_in(folder, create)?
            .into_parts();
        if let Some(earlier) = &earlier {
            inherit(&file, earlier);
        }
        let draft = Self {
            path,
            target,
            #[cfg(unix)]
            replaces_a_file: earlier.is_some(),
            #[cfg(unix)]
            _on_signal,
        };
        Ok((file, draft))
    }

    /// Closes the draft's file. A sync can take longer than the solving, so it is spent only where a
    /// power cut would otherwise lose an earlier file.
    pub(super) fn close(&self, file: File) -> io::Result<()> {
        #[cfg(unix)]
        if !self.replaces_a_file {
            return super::unix::close(file);
        }
        file.sync_all()
    }

    /// Puts the draft in the target's place.
    pub(super) fn commit(self) -> io::Result<()> {
        Ok(self.path.persist(&self.target.0)?)
    }
}

/// Keeps the owner and mode of the file being replaced, where the user and the file system allow it.
fn inherit(file: &File, earlier: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(earlier.gid()));
        let _ = fchown(file, Some(earlier.uid()), None);
    }
    let _ = file.set_permissions(earlier.permissions());
}

/// The absolute path to rename onto so that `path` names the new file, and symbolic links survive.
/// `None` means that `path` must be written in place: a device, a FIFO or an open descriptor.
pub(super) fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // The last link may dangle, so `canonicalize` can only do the folders. A cycle has failed above.
    let mut path = std::path::absolute(path)?;
    loop {
        let ends_in_slash = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), ends_in_slash) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
}

/// The sole right to a target. Of two outputs with one name, the second would replace the first.
struct Claim(PathBuf);

impl Claim {
    fn all() -> MutexGuard<'static, Vec<PathBuf>> {
        static CLAIMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
        lock(&CLAIMED)
    }

    fn new(target: PathBuf) -> io::Result<Self> {
        let mut claimed = Self::all();
        if claimed.contains(&target) {
            return Err(io::Error::other("two outputs have this name"));
        }
        claimed.push(target.clone());
        Ok(Self(target))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        Self::all().retain(|target| *target != self.0);
    }
}
