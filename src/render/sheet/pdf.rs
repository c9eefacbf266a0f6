//! Pages as a PDF file. The file holds no date, so the same booklet is always the same bytes.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::font::{self, Encoding};
use super::page::{Anchor, Page, Text, Weight, rounded};

const WEIGHTS: [Weight; 2] = [Weight::Regular, Weight::Bold];

pub(super) fn write(title: &str, pages: impl Iterator<Item = Page>) -> io::Result<Vec<u8>> {
    let mut next = Ref::new(1);
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    let fonts = WEIGHTS.map(|weight| (weight, next.bump()));
    let (mut pdf, mut encoding, mut kids) = (Pdf::new(), Encoding::default(), Vec::new());
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&font::tidy(title))).producer(TextStr("Ninefold"));
    for page in pages {
        let (id, contents) = (next.bump(), next.bump());
        kids.push(id);
        let mut writer = pdf.page(id);
        writer.parent(tree).media_box(Rect::new(0.0, 0.0, page.width, page.height)).contents(contents);
        writer.resources().fonts().pairs(fonts.map(|(weight, id)| (font_name(weight), id)));
        writer.finish();
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&draw(&page, &mut encoding))?;
        pdf.stream(contents, &packer.finish()?).filter(Filter::FlateDecode);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    for (weight, id) in fonts {
        describe_font(&mut pdf, id, weight, &encoding);
    }
    Ok(pdf.finish())
}

fn font_name(weight: Weight) -> Name<'static> {
    Name(if weight == Weight::Bold { b"Helvetica-Bold" } else { b"Helvetica" })
}

fn describe_font(pdf: &mut Pdf, id: Ref, weight: Weight, encoding: &Encoding) {
    let mut font = pdf.type1_font(id);
    font.base_font(font_name(weight));
    let names = encoding.extra_glyphs();
    if names.is_empty() {
        font.encoding_predefined(Name(b"WinAnsiEncoding"));
    } else {
        let names = names.iter().map(|name| Name(name.as_bytes()));
        let mut table = font.encoding_custom();
        table.base_encoding(Name(b"WinAnsiEncoding")).differences().consecutive(Encoding::FIRST_EXTRA, names);
    }
}

/// The page's content stream. PDF measures upwards from the bottom.
fn draw(page: &Page, encoding: &mut Encoding) -> Vec<u8> {
    let mut content = Content::new();
    let up = |y: f32| rounded(page.height - y);
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for lines in &page.lines {
        content.set_line_width(rounded(lines.width)).set_stroke_gray(lines.grey);
        for &[x1, y1, x2, y2] in &lines.ends {
            content.move_to(rounded(x1), up(y1)).line_to(rounded(x2), up(y2));
        }
        content.stroke();
    }
    for text in &page.texts {
        content.set_fill_gray(text.style.grey).begin_text();
        content.set_font(font_name(text.style.weight), rounded(text.style.size));
        content.next_line(rounded(left_edge(text)), up(text.baseline));
        content.show(Str(&encoding.encode(&text.text))).end_text();
    }
    content.finish().into_vec()
}

fn left_edge(text: &Text) -> f32 {
    let width = font::width(&text.text, text.style.weight) * text.style.size;
    match text.anchor {
        Anchor::Start => text.x,
        Anchor::Middle => text.x - width / 2.0,
        Anchor::End => text.x - width,
    }
}
