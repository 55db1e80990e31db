//! The text of a record with holes for its values, worked out once for all records.

use byteflip::Scalar;

use super::style::{Style, column_width};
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
    closing: String,
}

/// One member: the text before it, and its items.
struct Step {
    opening: String,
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
                opening: format!("{pending}{separator}{}{open}", S::key(&member.name)),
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
            closing: pending + S::GROUP[1],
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

    pub fn write<S: Style>(&self, style: &S, out: &mut Vec<u8>, record: &[u8]) {
        for step in &self.steps {
            out.extend_from_slice(step.opening.as_bytes());
            let mut rest = &record[step.offset..];
            for index in 0..step.count {
                if index > 0 {
                    out.extend_from_slice(S::SEPARATOR.as_bytes());
                }
                let item;
                (item, rest) = rest.split_at(step.item_size);
                match &step.hole {
                    Hole::Value { kind, width } => write_value(style, out, *kind, item, *width),
                    Hole::Group(inner) => inner.write(style, out, item),
                }
            }
        }
        out.extend_from_slice(self.closing.as_bytes());
    }
}

#[inline(always)]
fn write_value<S: Style>(style: &S, out: &mut Vec<u8>, kind: Kind, bytes: &[u8], width: usize) {
    // Each size has an arm, in which loading is one instruction and no call.
    let load = |size: usize| integer::Value::load(&bytes[..size], kind.is_signed());
    match kind {
        Kind::Integer(scalar) => {
            let value = match scalar.size() {
                1 => load(1),
                2 => load(2),
                3 => load(3),
                4 => load(4),
                8 => load(8),
                size => load(size),
            };
            write_integer(style, out, value, width);
        }
        Kind::Float(Scalar::F32) => write_float::<S, f32>(style, out, bytes, width),
        Kind::Float(_) => write_float::<S, f64>(style, out, bytes, width),
        Kind::Pad(_) => style.pad(out, bytes, width),
        Kind::Text(_) => style.text(out, text::load(bytes), width),
    }
}

#[inline(always)]
fn write_integer<S: Style>(style: &S, out: &mut Vec<u8>, value: integer::Value, width: usize) {
    let mut digits = itoa::Buffer::new();
    let digits = if value.negative {
        digits.format(value.magnitude.wrapping_neg().cast_signed())
    } else {
        digits.format(value.magnitude)
    };
    if value.magnitude <= S::MAX_PLAIN_INTEGER {
        style.number(out, digits, width);
    } else {
        style.word(out, digits, width);
    }
}

fn write_float<S: Style, F: Float>(style: &S, out: &mut Vec<u8>, bytes: &[u8], width: usize) {
    match float::spell::<F>(bytes, &mut zmij::Buffer::new()) {
        Spelling::Finite(digits) => style.number(out, digits, width),
        Spelling::Word(word) => style.word(out, &word, width),
    }
}
