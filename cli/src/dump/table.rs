use std::io::Write;

use super::{Style, Template};
use crate::{
    schema::Group,
    value::{Kind, text, write_hex},
};

/// Columns for people, after each record's offset in hexadecimal.
pub struct Table;

impl Style for Table {
    const SEPARATOR: &str = "  ";
    const MAX_PLAIN_INTEGER: u128 = u128::MAX;

    fn head(&self, out: &mut Vec<u8>, record: &Group) {
        out.extend_from_slice(b"offset  ");
        let mut paths = record.values().map(|(path, _)| path);
        Template::new::<Self>(record).for_each_column(&mut |kind, width| {
            let path = paths.next().unwrap_or_default();
            out.extend_from_slice(Self::SEPARATOR.as_bytes());
            match kind {
                Kind::Text(_) => self.text(out, path.as_bytes(), width),
                _ => self.number(out, &path, width),
            }
        });
        self.end_record(out);
    }

    fn begin_record(&self, out: &mut Vec<u8>, offset: u64, _: bool) {
        match u32::try_from(offset) {
            Ok(offset) => write_hex(out, &offset.to_be_bytes()),
            Err(_) => write!(out, "{offset:x}").expect("a vector takes any bytes"),
        }
        out.extend_from_slice(Self::SEPARATOR.as_bytes());
    }

    fn end_record(&self, out: &mut Vec<u8>) {
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    }

    #[inline(always)]
    fn number(&self, out: &mut Vec<u8>, digits: &str, width: usize) {
        fill(out, width, digits.len());
        out.extend_from_slice(digits.as_bytes());
    }

    fn word(&self, out: &mut Vec<u8>, word: &str, width: usize) {
        self.number(out, word, width);
    }

    fn pad(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
        fill(out, width, 2 * bytes.len());
        write_hex(out, bytes);
    }

    fn text(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
        let start = out.len();
        text::write_escaped(out, bytes, &[]);
        let used = String::from_utf8_lossy(&out[start..]).chars().count();
        fill(out, width, used);
    }
}

#[inline(always)]
fn fill(out: &mut Vec<u8>, width: usize, used: usize) {
    out.resize(out.len() + width.saturating_sub(used), b' ');
}
