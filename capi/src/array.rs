//! Arrays of numbers of one width. They are only ever seen as bytes, so floats are safe in them.

use core::ffi::c_void;

use byteflip::{Endian, Record, U24, U48};
use bytemuck::{Pod, Zeroable};

use crate::{
    memory::{self, size_of_array},
    order::{byteflip_order, endian},
    status::{Result, byteflip_status, report},
};

/// The order whose conversion is a swap.
const FOREIGN: Endian = Endian::NATIVE.opposite();

/// Reverses the bytes of each of `count` values, on any machine.
///
/// `width` is the size of one value: 1, 2, 3, 4, 6, 8 or 16 bytes.
///
/// # Safety
///
/// `values` has `count * width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_swap(
    values: *mut c_void,
    count: usize,
    width: usize,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    unsafe { convert_in_place(values, count, width, FOREIGN) }
}

/// Copies `count` values of `width` bytes from `source` to `dest`, reversing each, on any machine.
///
/// # Safety
///
/// Each buffer has `count * width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_swap_into(
    source: *const c_void,
    dest: *mut c_void,
    count: usize,
    width: usize,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    unsafe { convert(source, dest, count, width, FOREIGN) }
}

/// Makes `count` values of `width` bytes native, where they lie in `order`. The same call turns
/// native values into `order`.
///
/// # Safety
///
/// `values` has `count * width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_to_native(
    values: *mut c_void,
    count: usize,
    width: usize,
    order: byteflip_order,
) -> byteflip_status {
    match endian(order) {
        // SAFETY: The contract is the same.
        Ok(order) => unsafe { convert_in_place(values, count, width, order) },
        Err(status) => status,
    }
}

/// Fills `values` with `count` native values of `width` bytes, from `bytes` in `order`.
///
/// # Safety
///
/// Each buffer has `count * width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_decode(
    bytes: *const c_void,
    values: *mut c_void,
    count: usize,
    width: usize,
    order: byteflip_order,
) -> byteflip_status {
    match endian(order) {
        // SAFETY: The contract is the same.
        Ok(order) => unsafe { convert(bytes, values, count, width, order) },
        Err(status) => status,
    }
}

/// Writes `count` native values of `width` bytes to `bytes`, in `order`.
///
/// # Safety
///
/// Each buffer has `count * width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_encode(
    values: *const c_void,
    bytes: *mut c_void,
    count: usize,
    width: usize,
    order: byteflip_order,
) -> byteflip_status {
    // SAFETY: The contract is the same, and so is the permutation.
    unsafe { byteflip_decode(values, bytes, count, width, order) }
}

/// Calls `$function` for the integer type of `$width` bytes.
macro_rules! by_width {
    ($width:expr, $function:ident($($argument:expr),+)) => {
        match $width {
            1 => $function::<u8>($($argument),+),
            2 => $function::<u16>($($argument),+),
            3 => $function::<U24>($($argument),+),
            4 => $function::<u32>($($argument),+),
            6 => $function::<U48>($($argument),+),
            8 => $function::<u64>($($argument),+),
            16 => $function::<u128>($($argument),+),
            _ => byteflip_status::BYTEFLIP_BAD_WIDTH,
        }
    };
}

/// # Safety
///
/// As for [`byteflip_to_native`].
#[inline(always)]
unsafe fn convert_in_place(
    values: *mut c_void,
    count: usize,
    width: usize,
    order: Endian,
) -> byteflip_status {
    /// Out of line, so that a short array of one width pays for no other's registers.
    #[inline(never)]
    fn typed<T: Record>(bytes: &mut [u8], order: Endian) -> byteflip_status {
        report(|| match order {
            FOREIGN => Ok(byteflip::swap_bytes::<T>(bytes)?),
            _ => Ok(()),
        })
    }
    // SAFETY: The caller lends that many bytes.
    match size_of_array(count, width).and_then(|size| unsafe { memory::in_place(values, size) }) {
        Ok(bytes) => by_width!(width, typed(bytes, order)),
        Err(status) => status,
    }
}

/// # Safety
///
/// As for [`byteflip_decode`].
#[inline(always)]
unsafe fn convert(
    source: *const c_void,
    dest: *mut c_void,
    count: usize,
    width: usize,
    order: Endian,
) -> byteflip_status {
    /// A `T` at any address.
    #[derive(Clone, Copy, Pod, Zeroable, Record)]
    #[repr(C, packed)]
    struct Unaligned<T>(T);

    #[inline(never)]
    fn typed<T: Record>(source: &[u8], dest: &mut [u8], order: Endian) -> byteflip_status {
        let values: &mut [Unaligned<T>] = bytemuck::try_cast_slice_mut(dest).unwrap_or_default();
        report(|| Ok(byteflip::decode(source, order, values)?))
    }
    let buffers: Result<_> = size_of_array(count, width)
        // SAFETY: The caller lends that many bytes of each.
        .and_then(|size| unsafe { memory::apart((source, size), (dest, size)) });
    match buffers {
        Ok((source, dest)) => by_width!(width, typed(source, dest, order)),
        Err(status) => status,
    }
}
