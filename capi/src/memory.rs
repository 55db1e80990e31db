//! Turns C's pointers into slices and references, refusing all that can be seen to be wrong.
//!
//! An output, or a struct's padding, may be uninitialised in C's terms. The archive is machine code,
//! to which all memory holds some bytes; that is why it must not be built for cross-language LTO.

use core::{ffi::c_void, ptr::NonNull, slice};

use crate::status::{Result, byteflip_status::*};

/// The size of `count` things of `width` bytes each.
#[inline(always)]
pub(crate) fn size_of_array(count: usize, width: usize) -> Result<usize> {
    count.checked_mul(width).ok_or(BYTEFLIP_TOO_LARGE)
}

/// `pointer`, if it could point at a `T`.
#[inline(always)]
pub(crate) fn object<T>(pointer: *const T) -> Result<NonNull<T>> {
    if !pointer.is_aligned() {
        return Err(BYTEFLIP_MISALIGNED);
    }
    NonNull::new(pointer.cast_mut()).ok_or(BYTEFLIP_NULL)
}

/// `pointer`, if it could begin a slice of `size` bytes.
#[inline(always)]
fn start(pointer: *const c_void, size: usize) -> Result<*mut u8> {
    if isize::try_from(size).is_err() || pointer.addr().checked_add(size).is_none() {
        return Err(BYTEFLIP_TOO_LARGE);
    }
    match NonNull::new(pointer.cast::<u8>().cast_mut()) {
        Some(start) => Ok(start.as_ptr()),
        None if size == 0 => Ok(NonNull::dangling().as_ptr()),
        None => Err(BYTEFLIP_NULL),
    }
}

/// A buffer that is changed where it lies.
///
/// # Safety
///
/// Unless `bytes` is null, the caller lends `size` writable bytes there for `'a`.
#[inline(always)]
pub(crate) unsafe fn in_place<'a>(bytes: *mut c_void, size: usize) -> Result<&'a mut [u8]> {
    let start = start(bytes, size)?;
    // SAFETY: `start` has checked the pointer and the size, and the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts_mut(start, size) })
}

/// An input and an output, which must not share a byte.
///
/// # Safety
///
/// Unless it is null, each pointer lends its size in bytes for `'a`: `dest` to write, `source` to
/// read.
#[inline(always)]
pub(crate) unsafe fn apart<'a>(
    (source, source_size): (*const c_void, usize),
    (dest, dest_size): (*mut c_void, usize),
) -> Result<(&'a [u8], &'a mut [u8])> {
    let (source, dest) = (start(source, source_size)?, start(dest, dest_size)?);
    let later_start = source.addr().max(dest.addr());
    let earlier_end = (source.addr() + source_size).min(dest.addr() + dest_size);
    if later_start < earlier_end {
        return Err(BYTEFLIP_OVERLAP);
    }
    // SAFETY: `start` has checked the pointer and the size, and the caller vouches for the memory.
    let source = unsafe { slice::from_raw_parts(source, source_size) };
    // SAFETY: Likewise, and it shares no byte with `source`.
    Ok((source, unsafe {
        slice::from_raw_parts_mut(dest, dest_size)
    }))
}
