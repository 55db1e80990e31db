use super::Style;
use crate::{
    schema::Group,
    value::{Kind, TEXT_MARK, text, write_hex},
};

/// A row of paths, then a row for each record.
pub struct Csv {
    /// A record of nothing but empty text must not look like a blank row.
    marks_empty_text: bool,
}

impl Csv {
    pub fn new(record: &Group) -> Self {
        Self {
            marks_empty_text: record
                .values()
                .all(|(_, slot)| matches!(slot.kind, Kind::Text(_))),
        }
    }
}

impl Style for Csv {
    const SEPARATOR: &str = ",";
    /// Spreadsheets keep 15 digits.
    const MAX_PLAIN_INTEGER: u64 = 999_999_999_999_999;
    const LONG_INTEGER: [&str; 2] = ["'", ""];

    fn head(&self, out: &mut Vec<u8>, record: &Group) {
        for (path, _) in record.values() {
            out.extend_from_slice(path.as_bytes());
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
    }

    fn word(&self, out: &mut Vec<u8>, word: &str, _: usize) {
        if !word.starts_with(char::is_alphabetic) {
            out.push(TEXT_MARK as u8);
        }
        out.extend_from_slice(word.as_bytes());
    }

    fn pad(&self, out: &mut Vec<u8>, bytes: &[u8], _: usize) {
        out.push(TEXT_MARK as u8);
        write_hex(out, bytes);
    }

    fn text(&self, out: &mut Vec<u8>, bytes: &[u8], _: usize) {
        if text::tempts_spreadsheets(bytes) || (bytes.is_empty() && self.marks_empty_text) {
            out.push(TEXT_MARK as u8);
        }
        // Quotes would not do: a spreadsheet that splits at `;` ignores them within a row, and what
        // follows could be a formula.
        text::write_escaped(out, bytes, &[',', ';', '"']);
    }
}
