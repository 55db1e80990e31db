use super::{Page, Style};
use crate::{
    schema::Group,
    value::{text, write_hex},
};

/// An array of objects, one to a line.
pub struct Json;

impl Style for Json {
    const SEPARATOR: &str = ", ";
    const GROUP: [&str; 2] = ["{", "}"];
    const ARRAY: [&str; 2] = ["[", "]"];
    const END: &str = "\n]\n";
    /// Most JSON tools hold numbers as `f64`.
    const MAX_PLAIN_INTEGER: u64 = (1 << 53) - 1;
    const LONG_INTEGER: [&str; 2] = ["\"", "\""];

    fn key(name: &str) -> String {
        format!("\"{name}\": ")
    }

    fn head(&self, out: &mut Vec<u8>, _: &Group) {
        out.push(b'[');
    }

    #[inline(always)]
    fn begin_record(&self, page: &mut Page, _: u64, is_first: bool) {
        if is_first {
            page.put(b"\n  ")
        } else {
            page.put(b",\n  ")
        }
    }

    #[inline(always)]
    fn end_record(&self, _: &mut Page) {}

    fn word(&self, out: &mut Vec<u8>, word: &str, _: usize) {
        out.push(b'"');
        out.extend_from_slice(word.as_bytes());
        out.push(b'"');
    }

    fn pad(&self, out: &mut Vec<u8>, bytes: &[u8], _: usize) {
        out.push(b'"');
        write_hex(out, bytes);
        out.push(b'"');
    }

    fn text(&self, out: &mut Vec<u8>, bytes: &[u8], _: usize) {
        text::write_json(out, bytes);
    }
}
