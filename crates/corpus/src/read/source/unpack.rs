//! What stored bytes are, known by how they start: compressed, an archive, a binary table or text.

use std::io::Read;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::codec::Codec;
use super::error::Failure;
use super::file::OpenFile;
use super::stream::Stream;

/// The most layers of compression or archiving that are undone.
pub(super) const MOST_LAYERS: usize = 4;

pub(super) enum Unpacked {
    /// UTF-8, and the encoding that it was stored in.
    Text(Stream, &'static Encoding),
    Zip(Arc<OpenFile>),
    Parquet(Arc<OpenFile>),
    Npy(Arc<OpenFile>),
}

pub(super) fn unpack(mut stream: Stream) -> Result<Unpacked, Failure> {
    for _ in 0..=MOST_LAYERS {
        let head = stream.head()?;
        let foreign = |cause: &str| Err(Failure::Foreign(cause.into()));
        let codec = match head[..] {
            [0x1f, 0x8b, ..] => Codec::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Codec::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Codec::Bzip2,
            [0xfd, b'7', b'z', b'X', ..] => Codec::Xz,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return Ok(Unpacked::Zip(stream.into_file()?)),
            _ if head.starts_with(b"PAR1") => return Ok(Unpacked::Parquet(stream.into_file()?)),
            _ if head.starts_with(b"\x93NUMPY") => return Ok(Unpacked::Npy(stream.into_file()?)),
            _ if head.starts_with(b"%PDF") => return foreign("it is a PDF, not text with puzzles"),
            _ if head.starts_with(b"ARROW1") || head.starts_with(b"\xff\xff\xff\xff") => {
                return foreign("it is a binary file, probably Arrow or Feather; save it as Parquet");
            }
            _ => return Ok(as_utf8(stream, &head)),
        };
        stream = Stream { bytes: codec.decoder(stream.bytes)?, file: None, pipe: stream.pipe };
    }
    Err(Failure::Unreadable(format!("it is compressed more than {MOST_LAYERS} times over")))
}

/// Settles a text's encoding from its start, and decodes all of it that way. A byte-order mark stays in it.
fn as_utf8(stream: Stream, head: &[u8]) -> Unpacked {
    let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let encoding = marked.unwrap_or(match head {
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => UTF_16LE,
        [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => UTF_16BE,
        _ if is_mostly_utf8(head) => UTF_8,
        _ => WINDOWS_1252,
    });
    if encoding == UTF_8 {
        return Unpacked::Text(stream, encoding);
    }
    let mark = if marked.is_some() { "\u{feff}" } else { "" };
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream.bytes);
    Unpacked::Text(Stream { pipe: stream.pipe, ..Stream::new(mark.as_bytes().chain(text)) }, encoding)
}

/// Whether any bytes that are not UTF-8 are few enough to be strays.
fn is_mostly_utf8(head: &[u8]) -> bool {
    let letters: usize =
        head.utf8_chunks().map(|run| run.valid().bytes().filter(|&byte| byte >= 0xc0).count()).sum();
    head.utf8_chunks().filter(|run| !run.invalid().is_empty()).count() <= 8 * (letters + 1)
}
