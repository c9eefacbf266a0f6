//! Making text from the input harmless to whatever shows the output.

use std::io::Write as _;

use crate::read::{is_formula, spell_out};

/// Appends one field of CSV or TSV that is neither a spreadsheet formula nor a terminal escape.
pub(super) fn write_csv(out: &mut Vec<u8>, text: &str, separator: u8) {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != separator) & (byte != b'"');
    let is_formula = is_formula(text);
    if text.bytes().fold(!is_formula, |plain, byte| plain & is_plain(byte)) {
        return out.extend_from_slice(text.as_bytes());
    }
    let text = text.replace("\r\n", "\n");
    let mut field = spell_out(&text, |c| c.is_control() && c != '\n' && c != '\t');
    if is_formula {
        field.to_mut().insert(0, '\'');
    }
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).buffer_capacity(256).from_writer(&mut *out);
    writer.write_record([field.as_bytes()]).expect("writing to memory cannot fail");
    drop(writer);
    out.pop(); // The record's line feed.
}

/// Appends a JSON string. Control characters that JSON would allow bare are escaped too.
pub(super) fn write_json(out: &mut Vec<u8>, text: &str) {
    let start = out.len();
    serde_json::to_writer(&mut *out, text).expect("writing to memory cannot fail");
    escape_controls(out, start);
}

/// Appends a value that is JSON already, with the same characters escaped as [`write_json`] does.
pub(super) fn write_json_value(out: &mut Vec<u8>, json: &[u8]) {
    let start = out.len();
    out.extend_from_slice(json);
    escape_controls(out, start);
}

/// Escapes the control characters that JSON allows bare in a string.
fn escape_controls(out: &mut Vec<u8>, start: usize) {
    // In UTF-8, each is 0x7f or starts with 0xc2.
    if memchr::memchr2(0x7f, 0xc2, &out[start..]).is_some() {
        for c in String::from_utf8_lossy(&out.split_off(start)).chars() {
            let is_control = matches!(c, '\u{7f}'..='\u{9f}');
            let _ = if is_control { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::printable;

    fn write_csv(out: &mut Vec<u8>, text: &str) {
        super::write_csv(out, text, b',');
    }

    fn written(write: fn(&mut Vec<u8>, &str), text: &str) -> String {
        let mut out = Vec::new();
        write(&mut out, text);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn formulas_get_an_apostrophe() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "-inf"] {
            assert_eq!(written(write_csv, formula), format!("'{formula}"));
        }
        assert_eq!(written(write_csv, "=IF(A1,\"x\")"), "\"'=IF(A1,\"\"x\"\")\"");
        assert_eq!(written(write_csv, "\r=1"), "'\\x0d=1");
    }

    #[test]
    fn numbers_puzzles_and_words_are_left_alone() {
        for text in ["-1", "+2.5", "-6.0E+79", &format!("{:-<81}", "-5"), "año", "a=b", ""] {
            assert_eq!(written(write_csv, text), text);
        }
    }

    #[test]
    fn no_terminal_escape_survives() {
        let text = "\x1b[2Jé\u{9b}\x7f\r\n";
        assert_eq!(written(write_csv, text), "\"\\x1b[2Jé\\x9b\\x7f\n\"");
        assert_eq!(written(write_json, text), r#""\u001b[2Jé\u009b\u007f\r\n""#);
        assert_eq!(printable(text), r"\x1b[2Jé\x9b\x7f\x0d\x0a");
    }
}
