//! Helvetica, which every PDF reader has: its widths, and the characters that it can show.

use super::page::Weight;

/// Widths of the characters from space to tilde, in thousandths of an em.
const REGULAR_WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
    500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
    556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
    278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const BOLD_WIDTHS: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278,
    556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584,
    556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556,
    333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];

/// An accent, and the letters that the font has it on. Their glyphs are named like `eacute`.
struct Accent {
    name: &'static str,
    /// The accent as a combining character.
    mark: char,
    plain: &'static str,
    accented: &'static str,
}

#[rustfmt::skip]
const ACCENTS: [Accent; 15] = [
    Accent { name: "grave", mark: '\u{300}', plain: "AEIOUaeiou", accented: "ÀÈÌÒÙàèìòù" },
    Accent { name: "acute", mark: '\u{301}', plain: "ACEILNORSUYZaceilnorsuyz", accented: "ÁĆÉÍĹŃÓŔŚÚÝŹáćéíĺńóŕśúýź" },
    Accent { name: "circumflex", mark: '\u{302}', plain: "AEIOUaeiou", accented: "ÂÊÎÔÛâêîôû" },
    Accent { name: "tilde", mark: '\u{303}', plain: "ANOano", accented: "ÃÑÕãñõ" },
    Accent { name: "macron", mark: '\u{304}', plain: "AEIOUaeiou", accented: "ĀĒĪŌŪāēīōū" },
    Accent { name: "breve", mark: '\u{306}', plain: "AGag", accented: "ĂĞăğ" },
    Accent { name: "dotaccent", mark: '\u{307}', plain: "EZezI", accented: "ĖŻėżİ" },
    Accent { name: "dieresis", mark: '\u{308}', plain: "AEIOUYaeiouy", accented: "ÄËÏÖÜŸäëïöüÿ" },
    Accent { name: "ring", mark: '\u{30a}', plain: "AUau", accented: "ÅŮåů" },
    Accent { name: "hungarumlaut", mark: '\u{30b}', plain: "OUou", accented: "ŐŰőű" },
    Accent { name: "caron", mark: '\u{30c}', plain: "CDELNRSTZcdelnrstz", accented: "ČĎĚĽŇŘŠŤŽčďěľňřšťž" },
    Accent { name: "commaaccent", mark: '\u{326}', plain: "STst", accented: "ȘȚșț" },
    Accent { name: "cedilla", mark: '\u{327}', plain: "CScs", accented: "ÇŞçş" },
    Accent { name: "commaaccent", mark: '\u{327}', plain: "GKLNRTgklnrt", accented: "ĢĶĻŅŖŢģķļņŗţ" },
    Accent { name: "ogonek", mark: '\u{328}', plain: "AEIUaeiu", accented: "ĄĘĮŲąęįų" },
];

/// The other characters, each with its glyph's name and its width in bold. Only titles use them.
#[rustfmt::skip]
const OTHERS: [(char, &str, u16); 58] = [
    ('Æ', "AE", 1000), ('æ', "ae", 889), ('Œ', "OE", 1000), ('œ', "oe", 944),
    ('Ø', "Oslash", 778), ('ø', "oslash", 611), ('Ł', "Lslash", 611), ('ł', "lslash", 278),
    ('Ð', "Eth", 722), ('ð', "eth", 611), ('Đ', "Dcroat", 722), ('đ', "dcroat", 611),
    ('Þ', "Thorn", 667), ('þ', "thorn", 611), ('ß', "germandbls", 611), ('ı', "dotlessi", 278),
    ('¡', "exclamdown", 333), ('¿', "questiondown", 611), ('«', "guillemotleft", 556), ('»', "guillemotright", 556),
    ('‹', "guilsinglleft", 333), ('›', "guilsinglright", 333), ('‘', "quoteleft", 278), ('’', "quoteright", 278),
    ('‚', "quotesinglbase", 278), ('“', "quotedblleft", 500), ('”', "quotedblright", 500), ('„', "quotedblbase", 500),
    ('–', "endash", 556), ('—', "emdash", 1000), ('…', "ellipsis", 1000), ('•', "bullet", 350),
    ('·', "periodcentered", 278), ('°', "degree", 400), ('ª', "ordfeminine", 370), ('º', "ordmasculine", 365),
    ('§', "section", 556), ('¶', "paragraph", 556), ('†', "dagger", 556), ('©', "copyright", 737),
    ('®', "registered", 737), ('™', "trademark", 1000), ('€', "Euro", 556), ('£', "sterling", 556),
    ('¥', "yen", 556), ('¢', "cent", 556), ('×', "multiply", 584), ('÷', "divide", 584),
    ('±', "plusminus", 584), ('−', "minus", 584), ('µ', "mu", 611), ('¹', "onesuperior", 333),
    ('²', "twosuperior", 333), ('³', "threesuperior", 333), ('¼', "onequarter", 834), ('½', "onehalf", 834),
    ('¾', "threequarters", 834), ('´', "acute", 333),
];

/// The bold widths of the letters whose caron stands beside them. Other accents add no width.
const WIDENED: [(char, u16); 3] = [('ď', 743), ('ľ', 400), ('ť', 389)];

/// The letter and the accent that make up `character`.
fn decompose(character: char) -> Option<(char, &'static Accent)> {
    ACCENTS.iter().find_map(|accent| {
        let (letter, _) =
            accent.plain.chars().zip(accent.accented.chars()).find(|pair| pair.1 == character)?;
        Some((letter, accent))
    })
}

fn compose(letter: char, mark: char) -> Option<char> {
    let accents = ACCENTS.iter().filter(|accent| accent.mark == mark);
    let mut pairs = accents.flat_map(|accent| accent.plain.chars().zip(accent.accented.chars()));
    pairs.find(|pair| pair.0 == letter).map(|pair| pair.1)
}

/// The name of the glyph for a character beyond ASCII, if the font has one.
fn glyph_name(character: char) -> Option<String> {
    match decompose(character) {
        Some((letter, accent)) => Some(format!("{letter}{}", accent.name)),
        None => OTHERS.iter().find(|other| other.0 == character).map(|other| other.1.to_owned()),
    }
}

/// How far a character moves the pen, in ems. One that the font lacks counts as a whole em, since
/// an SVG viewer draws it from another font.
pub(super) fn advance(character: char, weight: Weight) -> f32 {
    let ascii = if weight == Weight::Bold { &BOLD_WIDTHS } else { &REGULAR_WIDTHS };
    let plain = if character.is_ascii() { Some(character) } else { decompose(character).map(|pair| pair.0) };
    let widened = WIDENED.iter().find(|letter| letter.0 == character).map(|letter| letter.1);
    let width = match plain {
        Some(letter) => widened.or(ascii.get((letter as usize).wrapping_sub(32)).copied()),
        None => OTHERS.iter().find(|other| other.0 == character).map(|other| other.2),
    };
    width.map_or(1.0, |width| f32::from(width) / 1000.0)
}

/// The width of a text, in ems.
pub(super) fn width(text: &str, weight: Weight) -> f32 {
    text.chars().map(|character| advance(character, weight)).sum()
}

/// The text on one line, with single spaces, and with accents that were typed apart joined to their letters.
pub(super) fn tidy(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut tidied = String::new();
    for character in words.join(" ").chars() {
        let joined = tidied.chars().next_back().and_then(|letter| compose(letter, character));
        if joined.is_some() {
            tidied.pop();
        }
        tidied.push(joined.unwrap_or(character));
    }
    tidied
}

/// The characters of a title that a PDF shows as `?`, each once.
pub(crate) fn unprintable(title: &str) -> Vec<char> {
    let (mut encoding, mut lacking) = (Encoding::default(), Vec::new());
    for character in tidy(title).chars() {
        if encoding.code(character).is_none() && !lacking.contains(&character) {
            lacking.push(character);
        }
    }
    lacking
}

/// The title as a PDF can show it.
pub(super) fn printable(title: &str) -> String {
    tidy(title).replace(unprintable(title).as_slice(), "?")
}

/// One byte for each character of a document: ASCII as it is, and others numbered as they appear.
#[derive(Debug, Default)]
pub(super) struct Encoding {
    extra_glyphs: Vec<String>,
}

impl Encoding {
    pub(super) const FIRST_EXTRA: u8 = 128;

    pub(super) fn encode(&mut self, text: &str) -> Vec<u8> {
        text.chars().map(|character| self.code(character).unwrap_or(b'?')).collect()
    }

    /// The names of the glyphs from [`Self::FIRST_EXTRA`] on.
    pub(super) fn extra_glyphs(&self) -> &[String] {
        &self.extra_glyphs
    }

    fn code(&mut self, character: char) -> Option<u8> {
        if character.is_ascii() {
            return Some(character as u8);
        }
        let name = glyph_name(character)?;
        let known = self.extra_glyphs.iter().position(|glyph| *glyph == name);
        let code =
            u8::try_from(usize::from(Self::FIRST_EXTRA) + known.unwrap_or(self.extra_glyphs.len())).ok()?;
        if known.is_none() {
            self.extra_glyphs.push(name);
        }
        Some(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_get_their_glyphs_however_they_were_typed() {
        let mut encoding = Encoding::default();
        assert_eq!(encoding.encode(&tidy("é e\u{301}\tŁő")), b"\x80 \x80 \x81\x82");
        assert_eq!(encoding.extra_glyphs(), ["eacute", "Lslash", "ohungarumlaut"]);
        assert!(ACCENTS.iter().all(|accent| accent.plain.len() == accent.accented.chars().count()));
    }

    #[test]
    fn characters_that_the_font_lacks_are_named_and_replaced() {
        assert_eq!(unprintable("数独 Año 数"), ['数', '独']);
        assert_eq!(printable("数独 Año"), "?? Año");
    }

    #[test]
    fn a_title_with_more_characters_than_codes_loses_only_the_last() {
        let accented = ACCENTS.iter().flat_map(|accent| accent.accented.chars());
        let every: String = accented.chain(OTHERS.map(|other| other.0)).collect();
        assert_eq!(printable(&every).chars().position(|character| character == '?'), Some(130));
    }
}
