//! wipEout's tile tables.

use core::{ffi::c_void, mem::offset_of};

use byteflip_wipeout::ttf::{self, TexTemplate};

use crate::{
    memory,
    order::{byteflip_order, endian},
    status::{Result, byteflip_status, byteflip_status::*, report},
};

/// One tile of a wipEout track, as indices of 32x32 images in LIBRARY.CMP, row by row.
#[repr(C)]
pub struct byteflip_tex_template {
    /// Seen from near: a 4x4 grid.
    pub tex16: [u16; 16],
    /// From a medium distance: a 2x2 grid.
    pub tex4: [u16; 4],
    /// From afar.
    pub tex1: [u16; 1],
}

const TILE_SIZE: usize = size_of::<TexTemplate>();

// The header's struct is the library's.
const _: () = assert!(
    size_of::<byteflip_tex_template>() == TILE_SIZE
        && offset_of!(byteflip_tex_template, tex4) == offset_of!(TexTemplate, tex4)
        && offset_of!(byteflip_tex_template, tex1) == offset_of!(TexTemplate, tex1)
);

/// Decodes the `size` bytes of a TTF file into `tiles`, and sets `count` to how many there are.
/// The game's own files are in the order `BYTEFLIP_BIG`.
///
/// # Safety
///
/// `bytes` has `size` bytes, and `tiles` room for `capacity` tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_ttf_decode(
    bytes: *const c_void,
    size: usize,
    tiles: *mut byteflip_tex_template,
    capacity: usize,
    count: *mut usize,
    order: byteflip_order,
) -> byteflip_status {
    report(|| {
        let (count, order) = (memory::object(count)?, endian(order)?);
        let room = (tiles.cast(), size_of_tiles(capacity)?);
        // SAFETY: The caller lends that many bytes of each.
        let (bytes, room) = unsafe { memory::apart((bytes, size), room) }?;
        let decoded = size / TILE_SIZE;
        let tiles = match room.get_mut(..decoded * TILE_SIZE) {
            // With no tiles to fill, `decode` names the likeliest cause: a font, then a ragged size.
            None | Some([]) => &mut [],
            Some(room) => bytemuck::try_cast_slice_mut(room).or(Err(BYTEFLIP_MISALIGNED))?,
        };
        ttf::decode(bytes, order, tiles)?;
        // SAFETY: The caller lends `count`, and no slice is used after this.
        unsafe { count.write(decoded) };
        Ok(())
    })
}

/// Turns the `size` bytes of a TTF file, which were read into `tiles`, into native tiles where they
/// lie. Sets `count` to how many there are.
///
/// # Safety
///
/// `tiles` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_ttf_decode_in_place(
    tiles: *mut byteflip_tex_template,
    size: usize,
    count: *mut usize,
    order: byteflip_order,
) -> byteflip_status {
    report(|| {
        let (count, order) = (memory::object(count)?, endian(order)?);
        // SAFETY: The caller lends that many bytes.
        let bytes = unsafe { memory::in_place(tiles.cast(), size) }?;
        let decoded = ttf::decode_in_place(bytes, order)?.len();
        // SAFETY: The caller lends `count`, and no slice is used after this.
        unsafe { count.write(decoded) };
        Ok(())
    })
}

/// Writes `count` tiles as a TTF file in `order`, to the first `42 * count` of `bytes`.
///
/// # Safety
///
/// `tiles` has `count` tiles, and `bytes` room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_ttf_encode(
    tiles: *const byteflip_tex_template,
    count: usize,
    bytes: *mut c_void,
    capacity: usize,
    order: byteflip_order,
) -> byteflip_status {
    report(|| {
        let (size, order) = (size_of_tiles(count)?, endian(order)?);
        if size > capacity {
            return Err(BYTEFLIP_NO_ROOM);
        }
        // SAFETY: The caller lends at least that many bytes of each.
        let (tiles, bytes) = unsafe { memory::apart((tiles.cast(), size), (bytes, size)) }?;
        let tiles = match tiles {
            [] => &[],
            _ => bytemuck::try_cast_slice(tiles).or(Err(BYTEFLIP_MISALIGNED))?,
        };
        Ok(ttf::encode(tiles, order, bytes)?)
    })
}

/// A comparison, since the smallest CPUs call a library for a checked multiplication.
fn size_of_tiles(count: usize) -> Result<usize> {
    match count <= usize::MAX / TILE_SIZE {
        true => Ok(count * TILE_SIZE),
        false => Err(BYTEFLIP_TOO_LARGE),
    }
}
