//! Single values as text, in both directions. The spellings are a stored format: see docs/cli.md.

use std::fmt;

use anyhow::{Context, Result, ensure};
use byteflip::{Endian, Layout, Scalar};

use crate::report::quoted;

pub mod float;
pub mod integer;
pub mod text;

/// Marks a CSV cell as text, so that a spreadsheet neither computes nor rounds it.
pub const TEXT_MARK: char = '\'';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Integer(Scalar),
    Float(Scalar),
    /// So many bytes of padding.
    Pad(usize),
    /// So many bytes of text.
    Text(usize),
}

impl Kind {
    pub fn number(scalar: Scalar) -> Self {
        match scalar {
            Scalar::F32 | Scalar::F64 => Self::Float(scalar),
            _ => Self::Integer(scalar),
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Integer(scalar) | Self::Float(scalar) => scalar.size(),
            Self::Pad(len) | Self::Text(len) => len,
        }
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        use Scalar::{I8, I16, I24, I32, I48, I64, I128};
        matches!(self, Self::Integer(I8 | I16 | I24 | I32 | I48 | I64 | I128))
    }

    /// Stores a value that has been freed of its format's quotes and escapes.
    pub fn parse(self, text: &str, dest: &mut [u8]) -> Result<()> {
        match self {
            Self::Integer(_) => integer::parse(text, self, dest),
            Self::Float(Scalar::F32) => float::parse::<f32>(text, dest),
            Self::Float(_) => float::parse::<f64>(text, dest),
            Self::Text(_) => text::store(text.as_bytes(), dest),
            Self::Pad(len) => {
                let bytes = parse_hex(text)?;
                ensure!(
                    bytes.len() == len || bytes.is_empty(),
                    "{self} needs {} hexadecimal digits, not {}",
                    2 * len,
                    quoted(text)
                );
                text::store(&bytes, dest)
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(scalar) | Self::Float(scalar) => write!(f, "{scalar}"),
            Self::Pad(len) => write!(f, "pad[{len}]"),
            Self::Text(len) => write!(f, "str[{len}]"),
        }
    }
}

/// Converts records between `order` and little-endian, in which this module takes its values on
/// every machine: there, the bytes of a narrow integer are the first bytes of a wide one.
pub fn reorder(layout: &Layout, records: &mut [u8], order: Endian) -> Result<(), byteflip::Error> {
    match order {
        Endian::Big => layout.swap(records),
        Endian::Little => Ok(()),
    }
}

#[inline(always)]
pub fn write_hex(out: &mut Vec<u8>, bytes: &[u8]) {
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    hex::encode_to_slice(bytes, &mut out[start..]).expect("there are two digits for each byte");
}

pub fn parse_hex(text: &str) -> Result<Vec<u8>> {
    let bytes = hex::decode(text.trim()).ok();
    bytes.with_context(|| format!("expected pairs of hexadecimal digits, not {}", quoted(text)))
}

/// Why `text` is no number, as far as its looks tell.
fn not_a_number(text: &str) -> anyhow::Error {
    let is_grouped = text.contains(|it: char| it.is_ascii_digit())
        && text
            .chars()
            .all(|it| it.is_ascii_digit() || it.is_whitespace() || "+-.,'".contains(it))
        && text.ends_with(|it: char| it.is_ascii_digit());
    anyhow::Error::msg(match text {
        "" => "the value is empty".into(),
        _ if is_grouped => format!(
            "{} is not a plain number; write it without thousands separators",
            quoted(text)
        ),
        _ => format!("{} is not a number", quoted(text)),
    })
}

/// Whether a number starts with a minus, plain or typographic, and the rest of it.
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Whether the one `.` or `,` in a number could separate thousands, as in `1,000`.
pub fn may_be_thousands(text: &str) -> bool {
    split_sign(text)
        .1
        .split_once(['.', ','])
        .is_some_and(|(whole, fraction)| {
            matches!(whole.as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
                && fraction.len() == 3
                && fraction.bytes().all(|digit| digit.is_ascii_digit())
        })
}
