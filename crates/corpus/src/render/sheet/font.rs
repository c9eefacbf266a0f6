//! The fonts of a booklet: which glyph shows a character, and how wide it is.

use ttf_parser::{Face, Permissions, os2};
use unicode_normalization::UnicodeNormalization;

/// Arimo has the widths of Helvetica and Arial, so an SVG fits in whichever of them its viewer has.
const REGULAR: &[u8] = include_bytes!("fonts/Arimo-Regular.ttf");
const BOLD: &[u8] = include_bytes!("fonts/Arimo-Bold.ttf");

/// The scripts whose letters change shape or place by their neighbours, which takes a shaping engine:
/// Arabic to Sinhala, Tibetan and Burmese, Khmer and Mongolian.
const SHAPED_SCRIPTS: [std::ops::RangeInclusive<char>; 3] =
    ['\u{600}'..='\u{dff}', '\u{f00}'..='\u{109f}', '\u{1780}'..='\u{18af}'];

/// Which of the [`Fonts`] a text is set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typeface {
    Regular,
    Bold,
    /// The user's font for the characters that it has, and bold for the rest.
    Title,
}

/// Why a file cannot serve as a font.
#[derive(Debug, thiserror::Error)]
pub enum FontError {
    #[error("not a TrueType or OpenType font (.ttf, .otf or .ttc): {0}")]
    Unreadable(#[from] ttf_parser::FaceParsingError),
    #[error("its licence forbids embedding a subset of its outlines in a document")]
    Restricted,
    #[error("it cannot be embedded ({0}); try a font with plain outlines, not a variable or bitmap one")]
    Unembeddable(#[from] subsetter::Error),
}

/// A font file. Of a collection, the first font is taken.
pub(super) struct Font<'a> {
    pub(super) data: &'a [u8],
    pub(super) face: Face<'a>,
}

impl<'a> Font<'a> {
    fn parse(data: &'a [u8]) -> Result<Self, FontError> {
        Ok(Self { data, face: Face::parse(data, 0)? })
    }

    /// A length in the font's own units, in ems.
    pub(super) fn ems(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }
}

/// A character's shape in one of the fonts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub(super) typeface: Typeface,
    pub(super) id: u16,
    pub(super) character: char,
    /// How far it moves the pen, in ems.
    pub(super) advance: f32,
}

/// The two fonts that ship with Ninefold, and perhaps the user's for the title.
pub struct Fonts<'a>(Vec<Font<'a>>);

impl<'a> Fonts<'a> {
    pub fn built_in() -> Self {
        Self([REGULAR, BOLD].map(|data| Font::parse(data).expect("the built-in fonts are valid")).into())
    }

    /// The built-in fonts, with the font file `data` for titles.
    pub fn with_title_font(data: &'a [u8]) -> Result<Self, FontError> {
        let font = Font::parse(data)?;
        // A PDF gets a subset of the outlines, which a licence can forbid in three ways.
        let allows = |os2: os2::Table| {
            os2.permissions() != Some(Permissions::Restricted)
                && os2.is_subsetting_allowed()
                && os2.is_outline_embedding_allowed()
        };
        if !font.face.tables().os2.is_none_or(allows) {
            return Err(FontError::Restricted);
        }
        subsetter::subset(data, 0, &subsetter::GlyphRemapper::new())?;
        let mut fonts = Self::built_in();
        fonts.0.push(font);
        Ok(fonts)
    }

    /// # Panics
    /// For [`Typeface::Title`], unless a [`Glyph`] has named it.
    pub(super) fn font(&self, typeface: Typeface) -> &Font<'a> {
        &self.0[typeface as usize]
    }

    pub(super) fn glyph(&self, character: char, typeface: Typeface) -> Option<Glyph> {
        let own = self.0.get(typeface as usize).and_then(|font| {
            let id = font.face.glyph_index(character).filter(|id| id.0 != 0)?;
            Some(Glyph { typeface, id: id.0, character, advance: font.ems(font.face.glyph_hor_advance(id)?) })
        });
        own.or_else(|| (typeface == Typeface::Title).then(|| self.glyph(character, Typeface::Bold))?)
    }

    /// The width of a character of a title, in ems. One that the fonts lack counts as a whole em,
    /// since an SVG viewer draws it from another font.
    pub(super) fn title_advance(&self, character: char) -> f32 {
        self.glyph(character, Typeface::Title).map_or(1.0, |glyph| glyph.advance)
    }

    /// The characters of a title that have no glyph, each once.
    pub fn lacking(&self, title: &str) -> Vec<char> {
        let mut seen = std::collections::HashSet::new();
        tidy(title).chars().filter(|&c| self.glyph(c, Typeface::Title).is_none() && seen.insert(c)).collect()
    }

    /// Whether the title has letters that should be joined or rearranged, which a PDF shows one by one.
    pub fn needs_shaping(&self, title: &str) -> bool {
        let is_shaped = |c: char| SHAPED_SCRIPTS.iter().any(|script| script.contains(&c));
        title.chars().any(|c| is_shaped(c) && self.glyph(c, Typeface::Title).is_some())
    }
}

/// The text on one line, with single spaces, and with accents that were typed apart joined to their letters.
pub(super) fn tidy(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_greek_and_cyrillic_have_glyphs() {
        let title = "Łódź, Việt, İğne, «€5» – Σουντόκου ὁδός, Судоку ґїєў ђџ әғқ №1…";
        assert_eq!(Fonts::built_in().lacking(title), []);
    }

    #[test]
    fn characters_without_a_glyph_are_named_once() {
        assert_eq!(Fonts::built_in().lacking("数独 Año 数"), ['数', '独']);
    }

    #[test]
    fn each_flag_that_forbids_embedding_is_obeyed() {
        let table =
            Face::parse(REGULAR, 0).unwrap().raw_face().table(ttf_parser::Tag::from_bytes(b"OS/2")).unwrap();
        let flags_at = table.as_ptr().addr() - REGULAR.as_ptr().addr() + 8;
        for (flags, is_allowed) in
            [(0_u16, true), (4, true), (8, true), (2, false), (0x100, false), (0x208, false)]
        {
            let mut font = REGULAR.to_vec();
            font[flags_at..][..2].copy_from_slice(&flags.to_be_bytes());
            assert_eq!(Fonts::with_title_font(&font).is_ok(), is_allowed, "{flags:#x}");
        }
    }

    #[test]
    fn accents_join_their_letters() {
        assert_eq!(tidy(" e\u{301}\tи\u{306}\n"), "é й");
    }
}
