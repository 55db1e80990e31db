use byteflip::Scalar;

use super::Page;
use crate::{
    schema::Group,
    value::{Kind, integer},
};

/// What sets one output format apart. A `width` is that of the value's column.
pub trait Style: Sync {
    /// Between two values, of a group or of an array.
    const SEPARATOR: &str;
    /// Around a group, and around an array.
    const GROUP: [&str; 2] = ["", ""];
    const ARRAY: [&str; 2] = ["", ""];
    /// Whether numbers are aligned in their columns.
    const ALIGNS: bool = false;
    /// Whether an integer is written as padding is, from its highest byte.
    const HEX: bool = false;
    /// After the last record.
    const END: &str = "";
    /// An integer of greater magnitude is marked as text, lest a reader round it.
    const MAX_PLAIN_INTEGER: u64;
    /// Around such an integer.
    const LONG_INTEGER: [&str; 2] = ["", ""];

    /// What goes before a member's value.
    fn key(_name: &str) -> String {
        String::new()
    }

    /// What goes before the first record.
    fn head(&self, out: &mut Vec<u8>, record: &Group);

    #[inline(always)]
    fn begin_record(&self, _page: &mut Page, _offset: u64, _is_first: bool) {}

    #[inline(always)]
    fn end_record(&self, page: &mut Page) {
        page.put(b"\n");
    }

    /// A value that this format's numbers cannot hold.
    fn word(&self, out: &mut Vec<u8>, word: &str, width: usize);

    fn pad(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize);

    fn text(&self, out: &mut Vec<u8>, bytes: &[u8], width: usize);
}

/// Wide enough for `label`, and for any value but text with escapes.
pub fn column_width<S: Style>(label_len: usize, kind: Kind) -> usize {
    let value_len = match kind {
        Kind::Integer(scalar) if S::HEX => 2 * scalar.size(),
        Kind::Integer(_) => {
            let (min, max) = integer::Value::range(kind.size(), kind.is_signed());
            min.to_string().len().max(max.to_string().len())
        }
        Kind::Float(Scalar::F32) => "-0.00000123456789".len(),
        Kind::Float(_) => "-2.2250738585072014e-308".len(),
        Kind::Pad(len) => 2 * len,
        Kind::Text(len) => len,
    };
    value_len.max(label_len)
}
