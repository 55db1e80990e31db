use std::io::Write;

use super::{Style, Template, digits::write_spaces};
use crate::{
    schema::Group,
    value::{Kind, text, write_hex},
};

/// Columns for people, after each record's offset in hexadecimal.
pub struct Table;

impl Style for Table {
    const SEPARATOR: &str = "  ";
    const ALIGNS: bool = true;
    const MAX_PLAIN_INTEGER: u64 = u64::MAX;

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

    #[inline(always)]
    fn begin_record(&self, out: &mut Vec<u8>, offset: u64, _: bool) {
        match u32::try_from(offset) {
            Ok(offset) => {
                let nibble = |index: usize| (offset >> (28 - 4 * index)) as usize % 16;
                out.extend_from_slice(&std::array::from_fn::<_, 8, _>(|index| {
                    b"0123456789abcdef"[nibble(index)]
                }));
            }
            Err(_) => write!(out, "{offset:x}").expect("a vector takes any bytes"),
        }
        out.extend_from_slice(Self::SEPARATOR.as_bytes());
    }

    #[inline(always)]
    fn end_record(&self, out: &mut Vec<u8>) {
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    }

    fn word(&self, out: &mut Vec<u8>, word: &str, width: usize) {
        self.number(out, word, width);
    }

    fn pad(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
        write_spaces(out, width.saturating_sub(2 * bytes.len()));
        write_hex(out, bytes);
    }

    fn text(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
        let start = out.len();
        text::write_escaped(out, bytes, &[]);
        let used = String::from_utf8_lossy(&out[start..]).chars().count();
        write_spaces(out, width.saturating_sub(used));
    }
}
