//! The text of a record with holes for its values, worked out once for all records.

use byteflip::Scalar;

use super::{
    digits::{Literal, write_decimal},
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
                        width: column_width(path_len, kind),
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

    /// About the most bytes that a record's text takes.
    pub fn usual_len(&self) -> usize {
        self.steps.iter().fold(self.closing.len(), |len, step| {
            let item_len = match &step.hole {
                Hole::Value { width, .. } => *width,
                Hole::Group(inner) => inner.usual_len(),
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
    pub fn write<S: Style>(&self, style: &S, out: &mut Vec<u8>, record: &[u8]) {
        for step in &self.steps {
            step.opening.write(out);
            let items = &record[step.offset..][..step.count * step.item_size];
            match &step.hole {
                Hole::Value { kind, width } => write_values(style, out, *kind, items, *width),
                Hole::Group(inner) => inner.write_all(style, out, items, step.item_size),
            }
        }
        self.closing.write(out);
    }

    fn write_all<S: Style>(&self, style: &S, out: &mut Vec<u8>, groups: &[u8], size: usize) {
        write_each::<S>(out, groups, size, |out, group| {
            self.write(style, out, group)
        });
    }
}

/// Each type has a loop of its own, in which its size and sign are constants.
#[inline(always)]
fn write_values<S: Style>(style: &S, out: &mut Vec<u8>, kind: Kind, items: &[u8], width: usize) {
    match kind {
        Kind::Integer(scalar) => match scalar {
            Scalar::U8 => write_integers::<S, 1, false>(style, out, items, width),
            Scalar::I8 => write_integers::<S, 1, true>(style, out, items, width),
            Scalar::U16 => write_integers::<S, 2, false>(style, out, items, width),
            Scalar::I16 => write_integers::<S, 2, true>(style, out, items, width),
            Scalar::U24 => write_integers::<S, 3, false>(style, out, items, width),
            Scalar::I24 => write_integers::<S, 3, true>(style, out, items, width),
            Scalar::U32 => write_integers::<S, 4, false>(style, out, items, width),
            Scalar::I32 => write_integers::<S, 4, true>(style, out, items, width),
            Scalar::U48 => write_integers::<S, 6, false>(style, out, items, width),
            Scalar::I48 => write_integers::<S, 6, true>(style, out, items, width),
            Scalar::U64 => write_integers::<S, 8, false>(style, out, items, width),
            Scalar::I64 => write_integers::<S, 8, true>(style, out, items, width),
            Scalar::U128 => write_integers::<S, 16, false>(style, out, items, width),
            _ => write_integers::<S, 16, true>(style, out, items, width),
        },
        Kind::Float(Scalar::F32) => {
            write_each::<S>(out, items, 4, |out, bytes| {
                write_float::<S, f32>(style, out, bytes, width)
            });
        }
        Kind::Float(_) => {
            write_each::<S>(out, items, 8, |out, bytes| {
                write_float::<S, f64>(style, out, bytes, width)
            });
        }
        Kind::Pad(_) => style.pad(out, items, width),
        Kind::Text(_) => style.text(out, text::load(items), width),
    }
}

#[inline(always)]
fn write_each<S: Style>(
    out: &mut Vec<u8>,
    mut items: &[u8],
    size: usize,
    write: impl Fn(&mut Vec<u8>, &[u8]),
) {
    while let Some((item, rest)) = items.split_at_checked(size) {
        write(out, item);
        if rest.is_empty() {
            break;
        }
        out.extend_from_slice(S::SEPARATOR.as_bytes());
        items = rest;
    }
}

#[inline(always)]
fn write_integers<S: Style, const SIZE: usize, const SIGNED: bool>(
    style: &S,
    out: &mut Vec<u8>,
    items: &[u8],
    width: usize,
) {
    write_each::<S>(out, items, SIZE, |out, bytes| {
        let value = integer::Value::load(bytes, SIGNED);
        match u64::try_from(value.magnitude) {
            Ok(magnitude) if magnitude <= S::MAX_PLAIN_INTEGER => {
                write_decimal(out, value.negative, magnitude, S::ALIGNS.then_some(width));
            }
            Ok(magnitude) => {
                out.extend_from_slice(S::LONG_INTEGER[0].as_bytes());
                write_decimal(out, value.negative, magnitude, None);
                out.extend_from_slice(S::LONG_INTEGER[1].as_bytes());
            }
            Err(_) => write_wide_integer(style, out, value, width),
        }
    });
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

fn write_float<S: Style, F: Float>(style: &S, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
    match float::spell::<F>(bytes, &mut zmij::Buffer::new()) {
        Spelling::Finite(digits) => style.number(out, digits, width),
        Spelling::Word(word) => style.word(out, &word, width),
    }
}
