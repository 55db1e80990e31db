//! TRACK.TRF: the track's faces.

use byteflip::Record;
use bytemuck::{Pod, Zeroable};

use crate::table::table_functions;

/// A quad of the track's surface or walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Face {
    /// Records of TRACK.TRV, in order round the quad.
    pub vertices: [u16; 4],
    /// x, y and z, where 4096 is 1.
    pub normal: [i16; 3],
    /// A record of LIBRARY.TTF.
    pub tile: u8,
    /// What the face is for.
    pub flags: FaceFlags,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Padding.
    pub junk: u8,
}

/// What a face is for. Bits without a name are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct FaceFlags(u8);

bitflags::bitflags! {
    impl FaceFlags: u8 {
        /// Ships drive on it.
        const SURFACE = 0x01;
        /// The first kind of weapon pad.
        const WEAPON_PAD_A = 0x02;
        /// Its texture is mirrored.
        const MIRRORED = 0x04;
        /// The second kind of weapon pad.
        const WEAPON_PAD_B = 0x08;
        /// It speeds ships up.
        const BOOST = 0x20;
        const _ = !0;
    }
}

table_functions!(Face);
