//! Byte orders. They cross the boundary as plain integers, since C lets an enum hold any value.

use byteflip::Endian;

use crate::status::{Result, byteflip_status::BYTEFLIP_BAD_ORDER};

/// `BYTEFLIP_BIG` or `BYTEFLIP_LITTLE`.
pub type byteflip_order = i32;

/// Most significant byte first.
pub const BYTEFLIP_BIG: byteflip_order = 1;

/// Least significant byte first.
pub const BYTEFLIP_LITTLE: byteflip_order = 2;

/// The byte order of this machine.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_native_order() -> byteflip_order {
    match Endian::NATIVE {
        Endian::Big => BYTEFLIP_BIG,
        Endian::Little => BYTEFLIP_LITTLE,
    }
}

#[inline]
pub(crate) fn endian(order: byteflip_order) -> Result<Endian> {
    match order {
        BYTEFLIP_BIG => Ok(Endian::Big),
        BYTEFLIP_LITTLE => Ok(Endian::Little),
        _ => Err(BYTEFLIP_BAD_ORDER),
    }
}
