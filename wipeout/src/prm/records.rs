//! The parts of a PRM file that have a fixed layout.

use byteflip::Record;
use bytemuck::{Pod, Zeroable};

/// The start of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Header {
    /// It ends at a NUL, if it has one.
    pub name: [u8; 15],
    /// Padding.
    pub junk_0: u8,
    /// How many vertices follow the header.
    pub vertex_count: u16,
    /// Padding and a stale pointer.
    pub junk_1: [u8; 6],
    /// How many normals follow the vertices.
    pub normal_count: u16,
    /// Padding and a stale pointer.
    pub junk_2: [u8; 6],
    /// How many primitives follow the normals.
    pub primitive_count: u16,
    /// Padding and stale pointers.
    pub junk_3: [u8; 18],
    /// How far the object reaches.
    pub extent: i32,
    /// The object's flags.
    pub flags: u16,
    /// Padding and a stale pointer.
    pub junk_4: [u8; 6],
    /// Its place relative to its parent.
    pub relative: Transform,
    /// Its place in the world.
    pub absolute: Transform,
    /// The update flag.
    pub update: u16,
    /// Padding and stale pointers.
    pub junk_5: [u8; 14],
}

/// A rotation and a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Transform {
    /// A 3x3 matrix.
    pub rotation: [[i16; 3]; 3],
    /// Padding.
    pub junk: [u8; 2],
    /// x, y and z.
    pub position: [i32; 3],
}

/// A vertex, a normal or a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vector {
    /// x, y and z.
    pub xyz: [i16; 3],
    /// Padding.
    pub junk: [u8; 2],
}

/// A position in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Point {
    /// x, y and z.
    pub xyz: [i32; 3],
    /// Padding.
    pub junk: [u8; 4],
}

/// How a primitive is drawn. Bits without a name are kept, and a sprite's are garbage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct PrimitiveFlags(u16);

bitflags::bitflags! {
    impl PrimitiveFlags: u16 {
        /// It is seen from the front only.
        const ONE_SIDED = 0x1;
        /// It is part of a ship's engine.
        const ENGINE = 0x2;
        /// What is behind it shows through.
        const TRANSLUCENT = 0x4;
        const _ = !0;
    }
}

/// Red, green, blue, and a fourth byte that is no alpha.
pub type Colour = [u8; 4];

/// An image that faces the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Sprite {
    /// The vertex that it is anchored to.
    pub vertex: u16,
    /// How wide it is drawn.
    pub width: i16,
    /// How high it is drawn.
    pub height: i16,
    /// A member of the CMP file with the model's name.
    pub texture: u16,
    /// Its tint.
    pub colour: Colour,
}

/// A point of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Spline {
    /// The first control point.
    pub control_before: Point,
    /// The point itself.
    pub position: Point,
    /// The second control point.
    pub control_after: Point,
    /// Its colour.
    pub colour: Colour,
}

/// A light with a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct DistantLight {
    /// Where it shines.
    pub direction: Vector,
    /// Its colour.
    pub colour: Colour,
}

/// A light with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct PointLight {
    /// Where it is.
    pub position: Point,
    /// Its colour.
    pub colour: Colour,
    /// How it fades with distance.
    pub falloff: [i16; 2],
}

/// A light with a position and a cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct SpotLight {
    /// Where it is.
    pub position: Point,
    /// Where it shines.
    pub direction: Vector,
    /// Its colour.
    pub colour: Colour,
    /// How it fades with distance.
    pub falloff: [i16; 2],
    /// The angle of its cone.
    pub cone: i16,
    /// The angle of its spread.
    pub spread: i16,
}
