//! Pages as a PDF file. The file holds no date, so the same booklet is always the same bytes.

use std::io;

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use unicode_bidi::ParagraphBidiInfo;

use super::embed::{GlyphSubset, deflate};
use super::font::{self, Fonts, Glyph, Typeface};
use super::page::{Anchor, Page, PlacedText, SHADE_GREY, rounded};
use ninefold_core::logic::Language;

/// Each typeface, with its name in a page's resources.
const TYPEFACES: [(Typeface, Name); 3] = [
    (Typeface::Regular, Name(b"Regular")),
    (Typeface::Bold, Name(b"Bold")),
    (Typeface::Title, Name(b"Title")),
];

/// The glyphs used so far, for each of the [`TYPEFACES`] that has been used.
type Subsets = [Option<GlyphSubset>; 3];

pub(super) fn write(
    title: &str,
    language: Language,
    fonts: &Fonts,
    pages: impl Iterator<Item = Page>,
) -> io::Result<Vec<u8>> {
    let mut next = Ref::new(1);
    let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
    let (mut pdf, mut subsets, mut kids) = (Pdf::new(), Subsets::default(), Vec::new());
    pdf.catalog(catalog).pages(tree).lang(TextStr(&language.to_string()));
    pdf.document_info(info).title(TextStr(&font::tidy(title))).producer(TextStr("Ninefold"));
    for page in pages {
        let (id, contents) = (next.bump(), next.bump());
        kids.push(id);
        let paper = Rect::new(0.0, 0.0, page.width, page.height);
        pdf.page(id).parent(tree).media_box(paper).contents(contents).pair(Name(b"Resources"), resources);
        pdf.stream(contents, &deflate(&draw(&page, fonts, &mut subsets))?).filter(Filter::FlateDecode);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    let mut embedded = Vec::new();
    for ((typeface, name), subset) in TYPEFACES.into_iter().zip(subsets) {
        if let Some(subset) = subset {
            embedded.push((name, subset.embed(fonts.font(typeface), &mut pdf, &mut next)?));
        }
    }
    pdf.indirect(resources).dict().insert(Name(b"Font")).dict().pairs(embedded);
    Ok(pdf.finish())
}

/// The page's content stream. PDF measures upwards from the bottom.
fn draw(page: &Page, fonts: &Fonts, subsets: &mut Subsets) -> Vec<u8> {
    let mut content = Content::new();
    let up = |y: f32| rounded(page.height - y);
    if !page.shades.is_empty() {
        content.set_fill_gray(SHADE_GREY);
        for shade in &page.shades {
            content.rect(
                rounded(shade.left),
                up(shade.top + shade.size),
                rounded(shade.size),
                rounded(shade.size),
            );
        }
        content.fill_nonzero();
    }
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for lines in &page.lines {
        content.set_line_width(rounded(lines.width)).set_stroke_gray(lines.grey);
        for &[[x1, y1], [x2, y2]] in &lines.ends {
            content.move_to(rounded(x1), up(y1)).line_to(rounded(x2), up(y2));
        }
        content.stroke();
    }
    for text in &page.texts {
        let glyphs = glyphs(text, fonts);
        content.set_fill_gray(text.style.grey).begin_text();
        content.next_line(rounded(left_edge(text, &glyphs)), up(text.baseline));
        for run in glyphs.chunk_by(|first, second| first.typeface == second.typeface) {
            let typeface = run[0].typeface as usize;
            let subset = subsets[typeface].get_or_insert_default();
            let codes: Vec<u8> = run.iter().flat_map(|&glyph| subset.code(glyph)).collect();
            content.set_font(TYPEFACES[typeface].1, rounded(text.style.size)).show(Str(&codes));
        }
        content.end_text();
    }
    content.finish().into_vec()
}

/// The text's glyphs from left to right.
fn glyphs(text: &PlacedText, fonts: &Fonts) -> Vec<Glyph> {
    let glyph = |character| fonts.glyph(character, text.style.typeface);
    left_to_right(&text.text).into_iter().filter_map(glyph).collect()
}

/// The characters in the order in which they are seen, which for Hebrew is not that in which they are typed.
fn left_to_right(line: &str) -> Vec<char> {
    if line.is_ascii() {
        return line.chars().collect();
    }
    const BRACKETS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    let mirrored =
        |c: char| BRACKETS.iter().position(|&bracket| bracket == c).map_or(c, |at| BRACKETS[at ^ 1]);
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut seen = Vec::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            seen.extend(line[run].chars().rev().map(mirrored));
        } else {
            seen.extend(line[run].chars());
        }
    }
    seen
}

fn left_edge(text: &PlacedText, glyphs: &[Glyph]) -> f32 {
    let width = glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * text.style.size;
    match text.anchor {
        Anchor::Start => text.x,
        Anchor::Middle => text.x - width / 2.0,
        Anchor::End => text.x - width,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
        let seen: String = left_to_right("\u{5d0}\u{5d1} (12)").into_iter().collect();
        assert_eq!(seen, "(12) \u{5d1}\u{5d0}");
    }
}
