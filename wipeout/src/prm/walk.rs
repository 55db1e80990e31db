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

    for (count, part) in [(vertices, "vertices"), (normals, "normals")] {
        let len = usize::from(count).saturating_mul(size_of::<Vector>());
        ahead
            .split(len)
            .ok_or(Fault::Cut(part))?
            .pass::<Vector>(count.into());
    }

    for primitive in 0..primitives {
        let code = word(ahead.bytes(), 0, order).ok_or(Fault::Cut("primitives"))?;
        // Seven in eight real primitives have these two types. With constant sizes, the CPU starts
        // on the next one before it has read this one's type.
        let passed = if code == Kind::GouraudTexturedTriangle.code() {
            one_primitive(ahead, Kind::GouraudTexturedTriangle)
        } else if code == Kind::GouraudTexturedQuad.code() {
            one_primitive(ahead, Kind::GouraudTexturedQuad)
        } else {
            one_primitive(
                ahead,
                Kind::from_code(code).ok_or(Fault::Unknown { primitive, code })?,
            )
        };
        passed.ok_or(Fault::Cut("primitives"))?;
    }
    Ok(())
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
