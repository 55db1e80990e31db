//! The one walk over a file that finds its faults, and that can swap each part as it passes.

use core::mem::offset_of;

use byteflip::{Endian, Record};

use super::{
    DistantLight, Header, Kind, PointLight, Spline, SpotLight, Sprite, Vector, kind::Shape,
};
use crate::Error;

/// The type and the flags.
type Prefix = [u16; 2];

/// The bytes that a walk has yet to pass. It swaps mutable ones.
pub(super) trait Ahead: Sized {
    fn bytes(&self) -> &[u8];

    /// Splits off the first `len` bytes, if there are that many.
    fn split(&mut self, len: usize) -> Option<Self>;

    /// Passes `count` records, which the caller has made sure of.
    fn pass<T: Record>(&mut self, count: usize);
}

impl Ahead for &[u8] {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn split(&mut self, len: usize) -> Option<Self> {
        self.split_off(..len)
    }

    #[inline(always)]
    fn pass<T: Record>(&mut self, count: usize) {
        self.split(count * size_of::<T>());
    }
}

impl Ahead for &mut [u8] {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn split(&mut self, len: usize) -> Option<Self> {
        if len > self.len() {
            return None;
        }
        self.split_off_mut(..len)
    }

    #[inline(always)]
    fn pass<T: Record>(&mut self, count: usize) {
        if let Some(records) = self.split(count * size_of::<T>()) {
            // Whole records are never ragged.
            let _ = byteflip::swap_bytes::<T>(records);
        }
    }
}

/// Walks to the end of the file, or stops before the part that is at fault. It has then touched
/// nothing that is still `ahead`.
#[inline]
pub(super) fn objects(ahead: &mut impl Ahead, order: Endian) -> Result<(), Error> {
    let (len, mut object) = (ahead.bytes().len(), 0);
    while !ahead.bytes().is_empty() {
        if let Err(fault) = one_object(ahead, order) {
            let offset = len - ahead.bytes().len();
            return Err(match fault {
                Fault::Cut(part) => Error::CutObject {
                    object,
                    part,
                    offset,
                },
                Fault::Unknown { primitive, code } => Error::UnknownPrimitive {
                    object,
                    primitive,
                    code,
                    offset,
                },
            });
        }
        object += 1;
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Cut(&'static str),
    Unknown { primitive: u16, code: u16 },
}

#[inline(always)]
pub(super) fn one_object(ahead: &mut impl Ahead, order: Endian) -> Result<(), Fault> {
    let mut header = ahead
        .split(size_of::<Header>())
        .ok_or(Fault::Cut("header"))?;
    let [vertices, normals, primitives] = [
        offset_of!(Header, vertex_count),
        offset_of!(Header, normal_count),
        offset_of!(Header, primitive_count),
    ]
    .map(|offset| word(header.bytes(), offset, order).unwrap_or_default());
    header.pass::<Header>(1);

    vectors(ahead, vertices).ok_or(Fault::Cut("vertices"))?;
    vectors(ahead, normals).ok_or(Fault::Cut("normals"))?;

    let mut left = primitives;
    while left > 0 {
        // Seven in eight real primitives have these two types.
        let before = left;
        run_of(Kind::GouraudTexturedTriangle, ahead, order, &mut left);
        run_of(Kind::GouraudTexturedQuad, ahead, order, &mut left);
        if left == before {
            let (primitive, cut) = (primitives - left, Fault::Cut("primitives"));
            let code = word(ahead.bytes(), 0, order).ok_or(cut)?;
            let kind = Kind::from_code(code).ok_or(Fault::Unknown { primitive, code })?;
            one_primitive(ahead, kind).ok_or(cut)?;
            left -= 1;
        }
    }
    Ok(())
}

#[inline(always)]
fn vectors(ahead: &mut impl Ahead, count: u16) -> Option<()> {
    let len = usize::from(count).saturating_mul(size_of::<Vector>());
    ahead.split(len)?.pass::<Vector>(count.into());
    Some(())
}

/// Passes primitives for as long as they are of one kind. With a constant size, the CPU starts on
/// the next one before it has read this one's type.
#[inline(always)]
fn run_of(kind: Kind, ahead: &mut impl Ahead, order: Endian, left: &mut u16) {
    let code = match order {
        Endian::Big => kind.code().to_be_bytes(),
        Endian::Little => kind.code().to_le_bytes(),
    };
    while *left > 0
        && ahead.bytes().first_chunk() == Some(&code)
        && one_primitive(ahead, kind).is_some()
    {
        *left -= 1;
    }
}

#[inline(always)]
fn one_primitive(ahead: &mut impl Ahead, kind: Kind) -> Option<()> {
    match kind.shape() {
        Shape::Polygon(shape) => {
            let mut polygon = ahead.split(size_of::<Prefix>() + shape.size())?;
            polygon.pass::<u16>(size_of::<Prefix>() / 2 + shape.words());
            Some(())
        }
        Shape::Sprite => with_body::<Sprite>(ahead),
        Shape::Spline => with_body::<Spline>(ahead),
        Shape::DistantLight => with_body::<DistantLight>(ahead),
        Shape::PointLight => with_body::<PointLight>(ahead),
        Shape::SpotLight => with_body::<SpotLight>(ahead),
    }
}

#[inline(always)]
fn with_body<T: Record>(ahead: &mut impl Ahead) -> Option<()> {
    let mut primitive = ahead.split(size_of::<Prefix>() + size_of::<T>())?;
    primitive.pass::<Prefix>(1);
    primitive.pass::<T>(1);
    Some(())
}

#[inline(always)]
fn word(bytes: &[u8], offset: usize, order: Endian) -> Option<u16> {
    byteflip::Reader::new(bytes.get(offset..)?, order)
        .read()
        .ok()
}
