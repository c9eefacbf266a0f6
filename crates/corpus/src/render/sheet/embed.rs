//! Embedding in a PDF just the glyphs that it uses, with the table that lets readers copy its text.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::font::{Font, Glyph};

/// Says that a text's codes are glyph numbers.
const BY_GLYPH: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures glyphs in thousandths of an em.
const UNITS: f32 = 1000.0;

/// The glyphs that a document takes from one font, numbered from 1 as they first appear.
#[derive(Default)]
pub(super) struct GlyphSubset {
    codes: GlyphRemapper,
    glyphs: Vec<Glyph>,
}

impl GlyphSubset {
    /// The two bytes that stand for `glyph` in a text.
    pub(super) fn code(&mut self, glyph: Glyph) -> [u8; 2] {
        if self.codes.get(glyph.id).is_none() {
            self.glyphs.push(glyph);
        }
        self.codes.remap(glyph.id).to_be_bytes()
    }

    /// Writes the subset of `font`, and returns the object that pages refer to.
    pub(super) fn embed(&self, font: &Font, pdf: &mut Pdf, next: &mut Ref) -> io::Result<Ref> {
        let [id, glyphs_id, descriptor_id, characters_id, file_id] = [(); 5].map(|()| next.bump());
        let file = subsetter::subset(font.data, 0, &self.codes)
            .map_err(|error| io::Error::other(format!("cannot embed the font: {error}")))?;
        let name = subset_name(font, &file);
        let name = Name(name.as_bytes());
        let is_truetype = font.face.tables().glyf.is_some();

        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs_id)
            .to_unicode(characters_id);

        let mut glyphs = pdf.cid_font(glyphs_id);
        glyphs.subtype(if is_truetype { CidFontType::Type2 } else { CidFontType::Type0 });
        glyphs.base_font(name).system_info(BY_GLYPH).font_descriptor(descriptor_id);
        glyphs.widths().consecutive(1, self.glyphs.iter().map(|glyph| glyph.advance * UNITS));
        if is_truetype {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        glyphs.finish();

        let (face, length) = (&font.face, |length: i16| (font.ems(length) * UNITS).round());
        let bounds = face.global_bounding_box();
        let mut descriptor = pdf.font_descriptor(descriptor_id);
        descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0);
        descriptor.bbox(Rect::new(
            length(bounds.x_min),
            length(bounds.y_min),
            length(bounds.x_max),
            length(bounds.y_max),
        ));
        descriptor.ascent(length(face.ascender())).descent(length(face.descender()));
        descriptor.cap_height(length(face.capital_height().unwrap_or(face.ascender())));
        // The width of a stem is required, though no font states it and no reader needs it.
        descriptor.stem_v(f32::from(face.weight().to_number()) / 5.0);
        if is_truetype {
            descriptor.font_file2(file_id)
        } else {
            descriptor.font_file3(file_id)
        };
        descriptor.finish();

        let mut characters = UnicodeCmap::new(Name(b"Characters"), BY_GLYPH);
        (1u16..).zip(&self.glyphs).for_each(|(code, glyph)| characters.pair(code, glyph.character));
        pdf.stream(characters_id, &characters.finish());

        let table = ttf_parser::Tag::from_bytes(b"CFF ");
        let outlines = ttf_parser::RawFace::parse(&file, 0).ok().and_then(|face| face.table(table));
        let packed = deflate(outlines.unwrap_or(&file))?;
        let mut stream = pdf.stream(file_id, &packed);
        stream.filter(Filter::FlateDecode);
        if is_truetype {
            stream.pair(Name(b"Length1"), file.len() as i32);
        } else {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        }
        Ok(id)
    }
}

/// The font's name after six capitals, which mark a subset and differ between subsets: `QZKBAE+Arimo-Bold`.
fn subset_name(font: &Font, file: &[u8]) -> String {
    let mut sum = Crc::new();
    sum.update(file);
    let tag: String =
        (0..6).map(|place| char::from(b'A' + (sum.sum() / 26u32.pow(place) % 26) as u8)).collect();
    let mut names =
        font.face.names().into_iter().filter(|name| name.name_id == ttf_parser::name_id::POST_SCRIPT_NAME);
    format!("{tag}+{}", names.find_map(|name| name.to_string()).unwrap_or_else(|| "Font".into()))
}

/// The bytes of a stream with [`Filter::FlateDecode`].
pub(super) fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}
