//! Where bytes go: stdout or a file, plain or compressed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Seek, Write};
use std::mem;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use same_file::Handle;

use super::atomic::{self, Draft};
use super::backlog::Backlog;
use super::codec::Codec;
use super::compress::Compressor;
use crate::reworded::reword_as;

const BUFFER_BYTES: usize = 1 << 15;

/// A buffered destination. A regular file appears, complete, only at [`finish`](Self::finish):
/// dropping the output leaves any earlier file as it was.
///
/// Every error names the destination. Only stdout, by any name, reports [`ErrorKind::BrokenPipe`].
pub struct Output {
    writer: BufWriter<Stream>,
    place: Place,
    backlog: Backlog,
}

/// An output whose bytes are all safely written, and which only waits to take its name.
#[must_use]
pub struct Closed(Place);

struct Place {
    /// `None` for stdout.
    path: Option<PathBuf>,
    draft: Option<Draft>,
    is_stdout: bool,
}

impl Output {
    /// Opens `path`, or stdout for `None` or `-`. A name that ends in `.gz` or `.zst` is compressed.
    ///
    /// `inputs` are the files that the command reads, with `-` for stdin. Writing to one is refused.
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> io::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let mut place = Place { path: path.map(Path::to_owned), draft: None, is_stdout: path.is_none() };
        let backlog = Backlog::default();
        match place.open(inputs).and_then(|file| Stream::new(file, path, &backlog)) {
            Ok(stream) => Ok(Self { writer: BufWriter::with_capacity(BUFFER_BYTES, stream), place, backlog }),
            Err(error) => Err(place.explain(error)),
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.writer.get_ref().file.file.is_terminal()
    }

    /// The compressing that other threads can take over. Whatever they leave is done while writing.
    pub(crate) fn backlog(&self) -> Backlog {
        self.backlog.clone()
    }

    /// Writes `bytes` and empties them. Unlike [`Write::write_all`], it never copies a large buffer.
    pub(crate) fn write_out(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if bytes.len() >= BUFFER_BYTES {
            self.flush()?;
            if let Stream { compressor: Some(compressor), file } = self.writer.get_mut() {
                let owned = mem::replace(bytes, Vec::with_capacity(bytes.len()));
                return compressor.append(owned.into(), file).map_err(|error| self.explain(error));
            }
            #[cfg(target_os = "linux")]
            if bytes.len() >= 8 * BUFFER_BYTES {
                super::unix::reserve(&self.writer.get_ref().file.file, bytes.len());
            }
        }
        self.write_all(bytes).map(|()| bytes.clear())
    }

    /// Lets a reader at the other end of a pipe see everything written so far, unless it is compressed.
    pub fn publish(&mut self) -> io::Result<()> {
        if self.place.draft.is_none() { self.flush() } else { Ok(()) }
    }

    /// Whether [`Self::rewrite_start`] works.
    pub(super) fn can_rewrite(&self) -> bool {
        self.place.draft.is_some() && self.writer.get_ref().compressor.is_none()
    }

    /// Overwrites the first bytes, as the last step before closing.
    pub(super) fn rewrite_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.flush()?;
        self.writer.get_mut().file.file.rewind().map_err(|error| self.explain(error))?;
        self.write_all(bytes)
    }

    /// `error`, with this output's name.
    pub(super) fn explain(&self, error: io::Error) -> io::Error {
        self.place.explain(error)
    }

    /// Writes out everything and gives the file its name.
    pub fn finish(self) -> io::Result<()> {
        self.close()?.commit()
    }

    /// The half of [`finish`](Self::finish) that a full disk fails. A command with several outputs
    /// closes them all before it commits any.
    pub fn close(self) -> io::Result<Closed> {
        let file = self.writer.into_inner().map_err(|error| error.into_error()).and_then(Stream::finish);
        match file.and_then(|file| self.place.draft.as_ref().map_or(Ok(()), |draft| draft.close(file))) {
            Ok(()) => Ok(Closed(self.place)),
            Err(error) => Err(self.place.explain(error)),
        }
    }
}

impl Closed {
    /// What closing leaves where there is no file.
    pub(super) const NOTHING: Self = Self(Place { path: None, draft: None, is_stdout: false });

    pub fn commit(mut self) -> io::Result<()> {
        self.0.draft.take().map_or(Ok(()), Draft::commit).map_err(|error| self.0.explain(error))
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes).map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

impl Place {
    fn open(&mut self, inputs: &[PathBuf]) -> io::Result<File> {
        let Some(path) = &self.path else {
            let stdout = duplicate_stdout()?;
            if stdout.metadata().is_ok_and(|metadata| metadata.is_file()) {
                refuse_input(Handle::stdout().ok(), inputs)?;
            }
            return Ok(stdout);
        };
        refuse_input(regular_file(path), inputs)?;
        if let Some(target) = atomic::resolve(path)? {
            let (file, draft) = Draft::create(target)?;
            self.draft = Some(draft);
            return Ok(file);
        }
        let file = OpenOptions::new().append(true).open(path)?;
        let handles = (file.try_clone().and_then(Handle::from_file), Handle::stdout());
        self.is_stdout = matches!(handles, (Ok(file), Ok(stdout)) if file == stdout);
        Ok(file)
    }

    #[cold]
    fn explain(&self, error: io::Error) -> io::Error {
        let name = self.path.as_deref().map_or("stdout".into(), Path::to_string_lossy);
        let kind = if self.is_stdout { error.kind() } else { ErrorKind::Other };
        reword_as(kind, format!("cannot write {name}"), error)
    }
}

/// Stdout as a file: unlike [`io::Stdout`], it has no lock and does not buffer by line.
fn duplicate_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let stdout = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let stdout = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    stdout.map(File::from)
}

/// The identity of a regular file. Nothing else is opened, since that would disturb a FIFO.
fn regular_file(path: &Path) -> Option<Handle> {
    fs::metadata(path).ok()?.is_file().then(|| Handle::from_path(path).ok())?
}

fn refuse_input(output: Option<Handle>, inputs: &[PathBuf]) -> io::Result<()> {
    let identity =
        |input: &PathBuf| if input.as_os_str() == "-" { Handle::stdin().ok() } else { regular_file(input) };
    if output.is_some() && inputs.iter().any(|input| identity(input) == output) {
        return Err(io::Error::other("it is also an input; choose another name"));
    }
    Ok(())
}

/// An open file, behind its compressor if it has one.
struct Stream {
    file: BlockingFile,
    compressor: Option<Compressor>,
}

impl Stream {
    /// `path` is `None` for stdout.
    fn new(file: File, path: Option<&Path>, backlog: &Backlog) -> io::Result<Self> {
        let is_console = cfg!(windows) && path.is_none() && file.is_terminal();
        let (mut file, codec) = (BlockingFile { file, is_console }, path.and_then(Codec::of_path));
        let compressor =
            codec.map(|codec| Compressor::start(codec, backlog.clone(), &mut file)).transpose()?;
        Ok(Self { file, compressor })
    }

    fn finish(mut self) -> io::Result<File> {
        self.compressor.map_or(Ok(()), |compressor| compressor.finish(&mut self.file))?;
        Ok(self.file.file)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(compressor) = &mut self.compressor else { return self.file.write(bytes) };
        compressor.append(Bytes::copy_from_slice(bytes), &mut self.file).map(|()| bytes.len())
    }

    /// A compressed block ends only when it is full, so that flushing never changes the file.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Waits for room. Some parents, such as Node.js, hand their children a pipe that does not block.
struct BlockingFile {
    file: File,
    /// Whether it is a Windows console, for which only [`io::Stdout`] converts UTF-8.
    is_console: bool,
}

impl Write for BlockingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_console {
            let mut console = io::stdout().lock();
            return console.write_all(bytes).and_then(|()| console.flush()).map(|()| bytes.len());
        }
        loop {
            match self.file.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    std::thread::sleep(std::time::Duration::from_micros(200));
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
