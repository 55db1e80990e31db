//! What an object is drawn from.

use byteflip::{Reader, View};

use super::{
    Colour, DistantLight, Kind, PointLight, PrimitiveFlags, Spline, SpotLight, Sprite,
    kind::{PolygonShape, Shape},
};

/// A polygon, a sprite, a point of a curve or a light.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Primitive<'a> {
    /// Which of the 22 types it has.
    pub kind: Kind,
    /// How it is drawn.
    pub flags: PrimitiveFlags,
    /// The fields of its type.
    pub body: Body<'a>,
}

/// The fields of a primitive.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Body<'a> {
    /// Any of the 16 types of triangle and quad.
    Polygon(Polygon<'a>),
    /// Either type of sprite.
    Sprite(Sprite),
    /// A point of a curve.
    Spline(Spline),
    /// A light with a direction.
    DistantLight(DistantLight),
    /// A light with a position.
    PointLight(PointLight),
    /// A light with a position and a cone.
    SpotLight(SpotLight),
}

/// A triangle or a quad, which stays in its file's bytes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Polygon<'a> {
    /// Three or four of the object's vertices.
    pub vertices: View<'a, u16>,
    /// The object's normals: none if it is unlit, or one for each colour.
    pub normals: View<'a, u16>,
    /// Its image, if it has one.
    pub texture: Option<Texture<'a>>,
    /// One colour, or one for each corner.
    pub colours: &'a [Colour],
}

/// The image on a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Texture<'a> {
    /// A member of the CMP file with the model's name.
    pub member: u16,
    /// Garbage, though it changes order with the file.
    pub junk: [u16; 2],
    /// The pixel at each corner.
    pub uvs: &'a [[u8; 2]],
}

impl Primitive<'_> {
    /// The member of the CMP file that a textured polygon or a sprite shows.
    pub fn texture(&self) -> Option<u16> {
        match self.body {
            Body::Polygon(polygon) => polygon.texture.map(|texture| texture.member),
            Body::Sprite(sprite) => Some(sprite.texture),
            _ => None,
        }
    }
}

#[inline]
pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Option<Primitive<'a>> {
    let kind = Kind::from_code(reader.read().ok()?)?;
    let flags = reader.read().ok()?;
    let body = match kind.shape() {
        Shape::Polygon(shape) => read_polygon(reader, shape).map(Body::Polygon),
        Shape::Sprite => reader.read().map(Body::Sprite),
        Shape::Spline => reader.read().map(Body::Spline),
        Shape::DistantLight => reader.read().map(Body::DistantLight),
        Shape::PointLight => reader.read().map(Body::PointLight),
        Shape::SpotLight => reader.read().map(Body::SpotLight),
    };
    Some(Primitive {
        kind,
        flags,
        body: body.ok()?,
    })
}

#[inline]
fn read_polygon<'a>(
    reader: &mut Reader<'a>,
    shape: PolygonShape,
) -> Result<Polygon<'a>, byteflip::Error> {
    let vertices = reader.view(shape.corners)?;
    let normals = reader.view(shape.normals)?;
    let texture = match shape.textured {
        true => Some(Texture {
            member: reader.read()?,
            junk: reader.read()?,
            uvs: reader.bytes(2 * shape.corners)?.as_chunks().0,
        }),
        false => None,
    };
    reader.bytes(shape.padding())?;
    let colours = reader.bytes(4 * shape.colours)?.as_chunks().0;
    Ok(Polygon {
        vertices,
        normals,
        texture,
        colours,
    })
}
