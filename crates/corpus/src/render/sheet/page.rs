//! A page as a list of shapes. Lengths are in points, from the top left corner.

use super::font::Typeface;

/// The font's digits and capitals are about this high, as a share of the font size.
pub(super) const CAP_HEIGHT: f32 = 0.7;

/// Light enough to write on in pencil.
pub(super) const SHADE_GREY: f32 = 0.88;

/// Which point of a text its position names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TextStyle {
    pub(super) typeface: Typeface,
    pub(super) size: f32,
    /// From 0 for black to 1 for white.
    pub(super) grey: f32,
}

impl TextStyle {
    pub(super) const fn black(typeface: Typeface, size: f32) -> Self {
        Self { typeface, size, grey: 0.0 }
    }

    /// Regular and a little lighter, for what should not catch the eye.
    pub(super) const fn quiet(size: f32) -> Self {
        Self { typeface: Typeface::Regular, size, grey: 0.3 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct PlacedText {
    pub(super) text: String,
    pub(super) x: f32,
    pub(super) baseline: f32,
    pub(super) anchor: Anchor,
    pub(super) style: TextStyle,
}

/// Straight lines of one look. Their ends are square, so that they meet in clean corners.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    /// Each as two points `[x, y]`.
    pub(super) ends: Vec<[[f32; 2]; 2]>,
    pub(super) width: f32,
    pub(super) grey: f32,
}

/// A grey square, under the lines and the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shade {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) size: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Page {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) shades: Vec<Shade>,
    pub(super) lines: Vec<Lines>,
    pub(super) texts: Vec<PlacedText>,
}

impl Page {
    pub(super) fn new(width: f32, height: f32) -> Self {
        Self { width, height, shades: Vec::new(), lines: Vec::new(), texts: Vec::new() }
    }

    pub(super) fn write(
        &mut self,
        text: impl ToString,
        [x, baseline]: [f32; 2],
        anchor: Anchor,
        style: TextStyle,
    ) {
        self.texts.push(PlacedText { text: text.to_string(), x, baseline, anchor, style });
    }
}

/// Rounds to a hundredth of a point, which no printer can show and which keeps files short.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
