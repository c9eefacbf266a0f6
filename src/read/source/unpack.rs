//! What stored bytes are, known by how they start: compressed, an archive, Parquet or text.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::error::Failure;
use super::item::{Raw, Stream, save};
use crate::read::records::Encoding;

/// The most layers of compression or archiving that are undone.
pub(super) const MOST_LAYERS: usize = 4;

pub(super) const READ_BYTES: usize = 64 << 10;

pub(super) enum Unpacked {
    Text(Raw, Encoding),
    Zip(Arc<File>),
    Parquet(Arc<File>),
}

pub(super) fn unpack(mut raw: Raw) -> Result<Unpacked, Failure> {
    for _ in 0..=MOST_LAYERS {
        let mut magic = Vec::with_capacity(4);
        raw.stream.by_ref().take(4).read_to_end(&mut magic)?;
        raw.stream = Box::new(Cursor::new(magic.clone()).chain(raw.stream));
        let seekable = |raw: Raw| raw.file.map_or_else(|| save(raw.stream), Ok).map(|(file, _)| file);
        let unsupported =
            |tool| Failure::Unreadable(format!("{tool} is not supported; pipe it through `{tool} -dc`"));
        let stream = match magic[..] {
            [0x1f, 0x8b, ..] => {
                described("gzip", MultiGzDecoder::new(BufReader::with_capacity(READ_BYTES, raw.stream)))
            }
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => zstd(raw.stream)?,
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => return seekable(raw).map(Unpacked::Zip),
            [b'P', b'A', b'R', b'1'] => return seekable(raw).map(Unpacked::Parquet),
            [b'B', b'Z', b'h', b'1'..=b'9'] => return Err(unsupported("bzip2")),
            [0xfd, b'7', b'z', b'X'] => return Err(unsupported("xz")),
            [b'%', b'P', b'D', b'F'] => {
                return Err(Failure::Foreign("it is a PDF, not text with puzzles".into()));
            }
            [0xff, 0xfe, ..] => return Ok(utf16(raw, false, "\u{feff}")),
            [0xfe, 0xff, ..] => return Ok(utf16(raw, true, "\u{feff}")),
            [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => return Ok(utf16(raw, false, "")),
            [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => return Ok(utf16(raw, true, "")),
            _ => return Ok(Unpacked::Text(raw, Encoding::Bytes)),
        };
        raw = Raw { stream, file: None, pipe: raw.pipe };
    }
    Err(Failure::Unreadable(format!("it is compressed more than {MOST_LAYERS} times over")))
}

/// Decoding drops a byte-order mark, so `mark` puts it back for whoever copies the header.
fn utf16(raw: Raw, big_endian: bool, mark: &'static str) -> Unpacked {
    let encoding = if big_endian { UTF_16BE } else { UTF_16LE };
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(raw.stream);
    let stream = Box::new(mark.as_bytes().chain(text));
    Unpacked::Text(Raw { stream, file: None, pipe: raw.pipe }, Encoding::Utf16 { big_endian })
}

pub(super) fn zstd(stream: Stream) -> io::Result<Stream> {
    let mut decoder = zstd::Decoder::new(stream)?;
    // `zstd --long` asks for more than the decoder's default allows.
    decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
    Ok(described("zstd", decoder))
}

/// A decoder's error, already put in the user's terms.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Damage(String);

/// Makes a decoder's errors say what kind of data is damaged, and how.
pub(super) fn described(kind: &'static str, decoder: impl Read + Send + 'static) -> Stream {
    struct Described<R>(&'static str, R);

    impl<R: Read> Read for Described<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let kind = self.0;
            self.1.read(buffer).map_err(|error| match error.kind() {
                _ if error.raw_os_error().is_some()
                    || error.get_ref().is_some_and(|inner| inner.is::<Damage>()) =>
                {
                    error
                }
                io::ErrorKind::UnexpectedEof => {
                    io::Error::other(Damage(format!("the {kind} data is cut short")))
                }
                _ => io::Error::other(Damage(format!("the {kind} data is corrupt ({error})"))),
            })
        }
    }

    Box::new(Described(kind, decoder))
}
