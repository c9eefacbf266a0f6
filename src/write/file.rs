//! Where bytes go: stdout or a file, plain or compressed.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use super::Refusal;
use super::atomic::{self, Draft};

/// A buffered destination. A regular file appears, complete, only at [`finish`](Self::finish):
/// dropping the output leaves any earlier file as it was.
///
/// Every error names the destination. Only stdout ever reports [`ErrorKind::BrokenPipe`].
pub(crate) struct Output {
    writer: BufWriter<Encoder>,
    place: Place,
}

/// An output whose bytes are all safely written, and which only waits to take its name.
#[must_use]
pub(crate) struct Closed(Place);

struct Place {
    /// `None` for stdout.
    path: Option<PathBuf>,
    draft: Option<Draft>,
    is_terminal: bool,
}

impl Output {
    /// Opens `path`, or stdout for `None` or `-`. A name that ends in `.gz` or `.zst` is compressed.
    ///
    /// `inputs` are the files that the command reads, with `-` for stdin. Writing to one is refused.
    pub(crate) fn create(path: Option<&Path>, inputs: &[PathBuf]) -> io::Result<Self> {
        let path = path.filter(|&path| path != "-").map(Path::to_owned);
        let mut place = Place { path, draft: None, is_terminal: false };
        match place.open(inputs) {
            Ok(encoder) => Ok(Self { writer: BufWriter::with_capacity(1 << 15, encoder), place }),
            Err(error) => Err(place.explain(error)),
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.place.is_terminal
    }

    /// Lets a reader at the other end of a pipe see everything written so far.
    pub(crate) fn publish(&mut self) -> io::Result<()> {
        let is_live = self.place.draft.is_none() && matches!(self.writer.get_ref(), Encoder::Plain(_));
        if is_live { self.flush() } else { Ok(()) }
    }

    /// Writes out everything and gives the file its name.
    pub(crate) fn finish(self) -> io::Result<()> {
        self.close()?.commit()
    }

    /// The half of [`finish`](Self::finish) that a full disk fails. A command with several outputs
    /// closes them all before it commits any.
    pub(crate) fn close(self) -> io::Result<Closed> {
        let file = self.writer.into_inner().map_err(|error| error.into_error()).and_then(Encoder::finish);
        match file.and_then(|file| self.place.draft.as_ref().map_or(Ok(()), |draft| draft.close(file))) {
            Ok(()) => Ok(Closed(self.place)),
            Err(error) => Err(self.place.explain(error)),
        }
    }
}

impl Closed {
    pub(crate) fn commit(mut self) -> io::Result<()> {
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
        self.writer.write_all(bytes).map_err(|error| self.place.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.place.explain(error))
    }
}

impl Place {
    fn open(&mut self, inputs: &[PathBuf]) -> io::Result<Encoder> {
        #[cfg(unix)]
        super::unix::survive_file_size_limit();
        let file = match &self.path {
            None => {
                let stdout = duplicate(io::stdout())?;
                refuse_input(stdout.metadata(), inputs)?;
                stdout
            }
            Some(path) => {
                refuse_input(fs::metadata(path), inputs)?;
                match atomic::resolve(path)? {
                    None => OpenOptions::new().append(true).open(path)?,
                    Some(target) => {
                        let (file, draft) = Draft::create(target)?;
                        self.draft = Some(draft);
                        file
                    }
                }
            }
        };
        self.is_terminal = file.is_terminal();
        Encoder::new(file, self.path.as_deref().and_then(Compression::of))
    }

    #[cold]
    fn explain(&self, error: io::Error) -> io::Error {
        let (name, kind) = match &self.path {
            None => ("stdout".into(), error.kind()),
            Some(path) => (path.to_string_lossy(), ErrorKind::Other),
        };
        io::Error::new(kind, format!("cannot write {name}: {error}"))
    }
}

/// A standard stream as a file: unlike [`io::Stdout`], it has no lock and does not buffer by line.
#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

fn refuse_input(output: io::Result<Metadata>, inputs: &[PathBuf]) -> io::Result<()> {
    let Some(output) = output.ok().filter(Metadata::is_file) else { return Ok(()) };
    let metadata = |input: &PathBuf| match input.as_os_str() == "-" {
        true => duplicate(io::stdin())?.metadata(),
        false => fs::metadata(input),
    };
    match inputs.iter().flat_map(metadata).any(|input| is_same_file(&input, &output)) {
        true => Err(io::Error::other(Refusal::AlsoInput)),
        false => Ok(()),
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Stable Rust shows no file identity here, so this goes by size and by two exact times.
#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    let traits = |file: &Metadata| (file.len(), file.created().ok(), file.modified().ok());
    traits(a) == traits(b)
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }
}

/// The extension that tells a file's format, in lower case: `csv` for `x.CSV` and for `x.csv.gz`.
pub(crate) fn format_extension(path: &Path) -> Option<String> {
    let name = if Compression::of(path).is_some() { Path::new(path.file_stem()?) } else { path };
    name.extension()?.to_str().map(str::to_ascii_lowercase)
}

enum Encoder {
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Encoder {
    fn new(file: File, compression: Option<Compression>) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(file),
            Some(Compression::Gzip) => {
                Self::Gzip(Box::new(GzEncoder::new(file, flate2::Compression::new(2))))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, 1)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }

    fn finish(self) -> io::Result<File> {
        match self {
            Self::Plain(file) => Ok(file),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
        }
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.writer().write(bytes) {
                // Some parents, such as Node.js, hand their children a pipe that does not block.
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    std::thread::sleep(std::time::Duration::from_micros(200));
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
