//! Showing text from the input without letting it drive a terminal or a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write;

use ninefold_core::grid::Grid;

/// Whether a spreadsheet might evaluate `text`. A number or a puzzle can do no harm.
pub(crate) fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_puzzle = || text.parse::<Grid>().is_ok();
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number() && !is_puzzle()
}

/// Copies bytes as text, with U+FFFD for any that are not UTF-8.
pub(crate) fn decode(text: &[u8]) -> String {
    // The copy comes first: mapped bytes could change after they were validated.
    String::from_utf8(text.to_vec()).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

/// `text` with each control character spelled out, such as `\x1b`, so that it stays on one line and
/// a terminal obeys none of it.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, char::is_control)
}

/// `text` with each harmful character written as `\x` and its code.
pub(crate) fn spell_out(text: &str, is_harmful: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_harmful) {
        return text.into();
    }
    let mut spelled = String::new();
    for c in text.chars() {
        let _ =
            if is_harmful(c) { write!(spelled, "\\x{:02x}", u32::from(c)) } else { spelled.write_char(c) };
    }
    spelled.into()
}
