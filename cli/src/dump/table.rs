use std::io::Write;

use super::{Page, Style, Template};
use crate::{
    schema::Group,
    value::{Kind, text, write_hex},
};

const HEX_PAIRS: [[u8; 2]; 256] = {
    let (digits, mut pairs, mut byte) = (b"0123456789abcdef", [[0; 2]; 256], 0);
    while byte < pairs.len() {
        pairs[byte] = [digits[byte / 16], digits[byte % 16]];
        byte += 1;
    }
    pairs
};

/// Columns for people, after each record's offset in hexadecimal.
pub struct Table<const HEX: bool> {
    ends_with_text: bool,
}

impl<const HEX: bool> Table<HEX> {
    pub fn new(record: &Group) -> Self {
        let (_, last) = record.value_at(record.size - 1);
        Self {
            ends_with_text: matches!(last.kind, Kind::Text(_)),
        }
    }
}

impl<const HEX: bool> Style for Table<HEX> {
    const SEPARATOR: &str = "  ";
    const ALIGNS: bool = true;
    const HEX: bool = HEX;
    const MAX_PLAIN_INTEGER: u64 = u64::MAX;

    fn head(&self, out: &mut Vec<u8>, record: &Group) {
        out.extend_from_slice(b"offset  ");
        let mut paths = record.values().map(|(path, _)| path);
        Template::new::<Self>(record).for_each_column(&mut |kind, width| {
            let path = paths.next().unwrap_or_default();
            out.extend_from_slice(Self::SEPARATOR.as_bytes());
            match kind {
                Kind::Text(_) => self.text(out, path.as_bytes(), width),
                _ => self.word(out, &path, width),
            }
        });
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    }

    #[inline(always)]
    fn begin_record(&self, page: &mut Page, offset: u64, _: bool) {
        match u32::try_from(offset) {
            Ok(offset) => page.put(
                offset
                    .to_be_bytes()
                    .map(|byte| HEX_PAIRS[usize::from(byte)])
                    .as_flattened(),
            ),
            Err(_) => {
                page.draft(|out| write!(out, "{offset:x}").expect("a vector takes any bytes"))
            }
        }
        page.put(Self::SEPARATOR.as_bytes());
    }

    #[inline(always)]
    fn end_record(&self, page: &mut Page) {
        if self.ends_with_text {
            page.trim_end();
        }
        page.put(b"\n");
    }

    fn word(&self, out: &mut Vec<u8>, word: &str, width: usize) {
        fill(out, width, word.len());
        out.extend_from_slice(word.as_bytes());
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

fn fill(out: &mut Vec<u8>, width: usize, used: usize) {
    out.resize(out.len() + width.saturating_sub(used), b' ');
}
