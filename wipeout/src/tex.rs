//! TRACK.TEX of wipEout 2097 and XL: a tile and flags for each face, which override TRACK.TRF's.
//!
//! Its fields are single bytes, so both orders are the same. In the 1995 game every TEX file is a
//! list of paths instead.

use byteflip::{Endian, Record};
use bytemuck::{Pod, Zeroable};

use crate::{Error, table::table_functions, trf::FaceFlags};

/// What replaces the same fields of the face with the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct FaceTexture {
    /// A record of LIBRARY.TTF.
    pub tile: u8,
    /// What the face is for.
    pub flags: FaceFlags,
}

table_functions!(FaceTexture, refuse_text);

/// Whether a TEX file is a list of paths, perhaps an empty one, and so no table.
///
/// A table is full of low tile numbers and flags, which as text would be control characters.
pub const fn is_text(mut bytes: &[u8]) -> bool {
    const DOS_END_OF_FILE: u8 = 0x1A;
    while let [
        b'\t' | b'\n' | b'\r' | DOS_END_OF_FILE | b' '..=u8::MAX,
        rest @ ..,
    ] = bytes
    {
        bytes = rest;
    }
    bytes.is_empty()
}

const fn refuse_text(bytes: &[u8], _: Endian) -> Result<(), Error> {
    if !bytes.is_empty() && is_text(bytes) {
        Err(Error::Text)
    } else {
        Ok(())
    }
}
