//! Undoing compression.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder};
use lzma_rust2::{LzmaReader, XzReader};

type Input = BufReader<Box<dyn Read + Send>>;

/// A way of compressing a file, or a member of a zip archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Codec {
    Gzip,
    Zstd,
    Bzip2,
    Xz,
    Deflate,
    Deflate64,
    /// LZMA as a zip archive holds it, with the length that it expands to.
    ZipLzma(u64),
}

impl Codec {
    pub(super) fn decoder(self, bytes: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
        let mut input = BufReader::with_capacity(64 << 10, bytes);
        Ok(match self {
            Self::Gzip => described("gzip", GzipMembers(Some(GzDecoder::new(input)))),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(input)?;
                // `zstd --long` asks for more than the decoder's default allows.
                decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
                described("zstd", decoder)
            }
            Self::Bzip2 => described("bzip2", bzip2::bufread::MultiBzDecoder::new(input)),
            Self::Xz => described("xz", XzReader::new_mem_limit(input, true, LZMA_WINDOW_LIMIT >> 10)),
            Self::Deflate => Box::new(DeflateDecoder::new(input)),
            Self::Deflate64 => Box::new(deflate64::Deflate64Decoder::with_buffer(input)),
            Self::ZipLzma(length) => {
                // The encoder's version, the length of its settings, and those: one byte and the window's size.
                let mut header = [0; 9];
                input.read_exact(&mut header)?;
                let [.., settings, a, b, c, d] = header;
                let window = u32::from_le_bytes([a, b, c, d]).min(LZMA_WINDOW_LIMIT);
                Box::new(LzmaReader::new_with_props(input, length, settings, window, None)?)
            }
        })
    }
}

/// Eight times what `xz -9` needs.
const LZMA_WINDOW_LIMIT: u32 = 512 << 20;

/// Gzip members end to end, among any zeros that a tape or a block device padded them with.
struct GzipMembers(Option<GzDecoder<Input>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let input = member.get_mut();
            match (input.fill_buf()?.len(), input.buffer().iter().take_while(|&&byte| byte == 0).count()) {
                (0, _) => self.0 = None,
                (_, 0) => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                (_, zeros) => input.consume(zeros),
            }
        }
        Ok(0)
    }
}

/// A decoder's error, already put in the user's terms.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Damage(String);

/// Makes a decoder's errors say what kind of data is damaged, and how.
pub(super) fn described(kind: &'static str, decoder: impl Read + Send + 'static) -> Box<dyn Read + Send> {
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
