//! The text of a record with holes for its values, worked out once for all records.

use byteflip::Scalar;

use super::{
    page::{Literal, Page},
    style::{Style, column_width},
};
use crate::{
    schema::{Group, Item},
    value::{
        Kind,
        float::{self, Float, Spelling},
        integer, text,
    },
};

pub struct Template {
    steps: Vec<Step>,
    closing: Literal,
}

/// One member: the text before it, and its items.
struct Step {
    opening: Literal,
    offset: usize,
    count: usize,
    item_size: usize,
    hole: Hole,
}

enum Hole {
    Value { kind: Kind, width: usize },
    Group(Template),
}

impl Template {
    pub fn new<S: Style>(record: &Group) -> Self {
        Self::nested::<S>(record, 0)
    }

    fn nested<S: Style>(group: &Group, path_len: usize) -> Self {
        let mut steps = Vec::new();
        let mut pending = S::GROUP[0].to_owned();
        for member in &group.members {
            let [open, close] = if member.count.is_some() {
                S::ARRAY
            } else {
                ["", ""]
            };
            let separator = if steps.is_empty() { "" } else { S::SEPARATOR };
            let count = member.count.unwrap_or(1);
            let path_len = path_len + member.step(count - 1).len();
            steps.push(Step {
                opening: Literal::new(&format!(
                    "{pending}{separator}{}{open}",
                    S::key(&member.name)
                )),
                offset: member.offset,
                count,
                item_size: member.item.size(),
                hole: match &member.item {
                    &Item::Value(kind) => Hole::Value {
                        kind,
                        width: column_width::<S>(path_len, kind),
                    },
                    Item::Group(inner) => {
                        Hole::Group(Self::nested::<S>(inner, path_len + ".".len()))
                    }
                },
            });
            pending = close.to_owned();
        }
        Self {
            steps,
            closing: Literal::new(&(pending + S::GROUP[1])),
        }
    }

    /// The most bytes that a record's text takes, with quotes, escapes and separators.
    pub fn max_len(&self) -> usize {
        self.steps.iter().fold(self.closing.len(), |len, step| {
            let item_len = match &step.hole {
                Hole::Value {
                    kind: Kind::Text(len),
                    width,
                } => width + r"\u0000".len() * len + r#"{"hex": ""}"#.len(),
                Hole::Value { width, .. } => width + 2,
                Hole::Group(inner) => inner.max_len(),
            };
            len.saturating_add(step.opening.len())
                .saturating_add(step.count.saturating_mul(item_len + 2))
        })
    }

    /// The kind and the width of each column.
    pub fn for_each_column(&self, visit: &mut impl FnMut(Kind, usize)) {
        for step in &self.steps {
            for _ in 0..step.count {
                match &step.hole {
                    Hole::Value { kind, width } => visit(*kind, *width),
                    Hole::Group(inner) => inner.for_each_column(visit),
                }
            }
        }
    }

    #[inline(always)]
    pub fn write<S: Style>(&self, style: &S, page: &mut Page, record: &[u8]) {
        for step in &self.steps {
            page.literal(&step.opening);
            let items = &record[step.offset..][..step.count * step.item_size];
            match &step.hole {
                Hole::Value { kind, width } => write_values(style, page, *kind, items, *width),
                Hole::Group(inner) => {
                    page.lend(|page| inner.write_all(style, page, items, step.item_size))
                }
            }
        }
        page.literal(&self.closing);
    }

    fn write_all<S: Style>(&self, style: &S, page: &mut Page, groups: &[u8], size: usize) {
        for (index, group) in groups.chunks_exact(size).enumerate() {
            separate::<S>(page, index);
            self.write(style, page, group);
        }
    }
}

/// Each type has a loop of its own, in which its size and sign are constants.
#[inline(always)]
fn write_values<S: Style>(style: &S, page: &mut Page, kind: Kind, items: &[u8], width: usize) {
    match kind {
        Kind::Integer(scalar) => match scalar {
            Scalar::U8 => write_integers::<S, 1, false>(style, page, items, width),
            Scalar::I8 => write_integers::<S, 1, true>(style, page, items, width),
            Scalar::U16 => write_integers::<S, 2, false>(style, page, items, width),
            Scalar::I16 => write_integers::<S, 2, true>(style, page, items, width),
            Scalar::U24 => write_integers::<S, 3, false>(style, page, items, width),
            Scalar::I24 => write_integers::<S, 3, true>(style, page, items, width),
            Scalar::U32 => write_integers::<S, 4, false>(style, page, items, width),
            Scalar::I32 => write_integers::<S, 4, true>(style, page, items, width),
            Scalar::U48 => write_integers::<S, 6, false>(style, page, items, width),
            Scalar::I48 => write_integers::<S, 6, true>(style, page, items, width),
            Scalar::U64 => write_integers::<S, 8, false>(style, page, items, width),
            Scalar::I64 => write_integers::<S, 8, true>(style, page, items, width),
            Scalar::U128 => write_integers::<S, 16, false>(style, page, items, width),
            _ => write_integers::<S, 16, true>(style, page, items, width),
        },
        Kind::Float(Scalar::F32) => {
            page.lend(|page| write_floats::<S, f32>(style, page, items, width))
        }
        Kind::Float(_) => page.lend(|page| write_floats::<S, f64>(style, page, items, width)),
        Kind::Pad(_) => page.draft(|out| style.pad(out, items, width)),
        Kind::Text(_) => page.draft(|out| style.text(out, text::load(items), width)),
    }
}

#[inline(always)]
fn separate<S: Style>(page: &mut Page, index: usize) {
    if index > 0 {
        page.put(S::SEPARATOR.as_bytes());
    }
}

#[inline(always)]
fn write_integers<S: Style, const SIZE: usize, const SIGNED: bool>(
    style: &S,
    page: &mut Page,
    items: &[u8],
    width: usize,
) {
    for (index, bytes) in items.as_chunks::<SIZE>().0.iter().enumerate() {
        separate::<S>(page, index);
        if S::HEX {
            let mut highest_first = *bytes;
            highest_first.reverse();
            page.draft(|out| style.pad(out, &highest_first, width));
            continue;
        }
        let value = integer::Value::load(bytes, SIGNED);
        match u64::try_from(value.magnitude) {
            Ok(magnitude) if magnitude <= S::MAX_PLAIN_INTEGER => {
                page.decimal(value.negative, magnitude, S::ALIGNS.then_some(width));
            }
            Ok(magnitude) => {
                page.put(S::LONG_INTEGER[0].as_bytes());
                page.decimal(value.negative, magnitude, None);
                page.put(S::LONG_INTEGER[1].as_bytes());
            }
            Err(_) => page.draft(|out| write_wide_integer(style, out, value, width)),
        }
    }
}

fn write_wide_integer<S: Style>(style: &S, out: &mut Vec<u8>, value: integer::Value, width: usize) {
    let mut digits = itoa::Buffer::new();
    let digits = if value.negative {
        digits.format(value.magnitude.wrapping_neg().cast_signed())
    } else {
        digits.format(value.magnitude)
    };
    style.word(out, digits, width);
}

fn write_floats<S: Style, F: Float>(style: &S, page: &mut Page, items: &[u8], width: usize) {
    for (index, bytes) in items.chunks_exact(F::SIZE).enumerate() {
        separate::<S>(page, index);
        match float::spell::<F>(bytes, &mut zmij::Buffer::new()) {
            Spelling::Finite(digits) => {
                if S::ALIGNS {
                    page.spaces(width.saturating_sub(digits.len()));
                }
                page.put(digits.as_bytes());
            }
            Spelling::Word(word) => page.draft(|out| style.word(out, &word, width)),
        }
    }
}
