//! Records of mixed fields, described by text and planned into storage that the caller provides.

use core::{
    ffi::{CStr, c_char, c_void},
    fmt::{self, Write},
    mem::MaybeUninit,
};

use byteflip::{Endian, Layout};

use crate::{
    memory,
    order::{byteflip_order, endian},
    status::{Result, byteflip_status, byteflip_status::*, report},
};

/// The size of a layout in words. These CPUs have no byte shuffle, and so carry no tables.
#[cfg(any(
    target_arch = "arm",
    target_arch = "mips",
    target_arch = "mips64",
    target_arch = "riscv32",
    target_arch = "riscv64"
))]
pub const BYTEFLIP_LAYOUT_WORDS: usize = 128;

/// The size of a layout in words.
#[cfg(not(any(
    target_arch = "arm",
    target_arch = "mips",
    target_arch = "mips64",
    target_arch = "riscv32",
    target_arch = "riscv64"
)))]
pub const BYTEFLIP_LAYOUT_WORDS: usize = 576;

/// The size of a parse error's message, with its terminator.
pub const BYTEFLIP_MESSAGE_SIZE: usize = 192;

/// Storage for a parsed layout. It needs no clean-up, and may be copied, or shared by threads.
#[repr(C)]
pub struct byteflip_layout {
    opaque: [MaybeUninit<usize>; BYTEFLIP_LAYOUT_WORDS],
}

/// What is wrong with layout text, and where.
#[repr(C)]
pub struct byteflip_parse_error {
    /// The place, in bytes from the start of the text.
    pub offset: usize,
    /// A string such as "line 1, column 6: expected `]`".
    pub message: [c_char; BYTEFLIP_MESSAGE_SIZE],
}

/// What a [`byteflip_layout`] holds once it is parsed.
#[repr(C)]
struct Parsed<'a> {
    mark: usize,
    layout: Layout<'a>,
}

/// Tells a parsed layout from zeroed storage. It fits a 16-bit word.
const MARK: usize = 0xB17F;

const _: () = assert!(
    size_of::<Parsed<'_>>() <= size_of::<byteflip_layout>()
        && align_of::<Parsed<'_>>() <= align_of::<byteflip_layout>()
);

/// Reads layout text, such as "id:u16 flags:u8 position:f32[3]", into `layout`.
///
/// Fields are packed; "c(u8 u32 u16)" pads them as a C struct is. On any failure, `error` is
/// filled unless it is null.
///
/// # Safety
///
/// `text` is a string. The layout points into it, so it must stay in place and unchanged for as
/// long as the layout is used, as a string literal does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_parse(
    layout: *mut byteflip_layout,
    text: *const c_char,
    error: *mut byteflip_parse_error,
) -> byteflip_status {
    let refuse = |status, offset, cause: &dyn fmt::Display| {
        if let Ok(error) = memory::object(error) {
            // SAFETY: The caller lends `error`, which is aligned and not null.
            unsafe { error.write(byteflip_parse_error::new(offset, cause)) };
        }
        status
    };
    report(|| {
        let bad_pointer =
            |status| refuse(status, 0, &"the layout or the text is null or misaligned");
        let storage = memory::object(layout).map_err(bad_pointer)?;
        let text = memory::object(text).map_err(bad_pointer)?;
        // SAFETY: The caller promises a string that outlasts the layout.
        let text = unsafe { CStr::from_ptr(text.as_ptr()) }.to_str();
        let text = text.map_err(|cause| refuse(BYTEFLIP_BAD_TEXT, cause.valid_up_to(), &cause))?;
        let layout =
            Layout::parse(text).map_err(|cause| refuse(BYTEFLIP_BAD_TEXT, cause.offset, &cause))?;
        // SAFETY: The caller lends the storage, and the assertion above shows that this fits it.
        unsafe { storage.cast().write(Parsed { mark: MARK, layout }) };
        Ok(())
    })
}

/// The size of one record in bytes, or 0 if `layout` is null or not parsed.
///
/// # Safety
///
/// `layout` is parsed, or all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_size(layout: *const byteflip_layout) -> usize {
    // SAFETY: The contract is the same.
    unsafe { parsed(layout) }.map_or(0, Layout::size)
}

/// Reverses every field of every record in `size` bytes, on any machine.
///
/// # Safety
///
/// `layout` is parsed, or all zeros. `bytes` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_swap(
    layout: *const byteflip_layout,
    bytes: *mut c_void,
    size: usize,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    report(|| unsafe { convert_in_place(layout, bytes, size, Endian::NATIVE.opposite()) })
}

/// Copies the records in `size` bytes from `source` to `dest`, reversing every field, on any
/// machine.
///
/// # Safety
///
/// `layout` is parsed, or all zeros. Each buffer has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_swap_into(
    layout: *const byteflip_layout,
    source: *const c_void,
    dest: *mut c_void,
    size: usize,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    report(|| unsafe { convert(layout, source, dest, size, Endian::NATIVE.opposite()) })
}

/// Makes the records in `size` bytes native, where they lie in `order`. The same call turns native
/// records into `order`.
///
/// # Safety
///
/// `layout` is parsed, or all zeros. `bytes` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_to_native(
    layout: *const byteflip_layout,
    bytes: *mut c_void,
    size: usize,
    order: byteflip_order,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    report(|| unsafe { convert_in_place(layout, bytes, size, endian(order)?) })
}

/// Fills `records` with native records, from `size` bytes in `order`.
///
/// # Safety
///
/// `layout` is parsed, or all zeros. Each buffer has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_decode(
    layout: *const byteflip_layout,
    bytes: *const c_void,
    records: *mut c_void,
    size: usize,
    order: byteflip_order,
) -> byteflip_status {
    // SAFETY: The contract is the same.
    report(|| unsafe { convert(layout, bytes, records, size, endian(order)?) })
}

/// Writes `size` bytes of native records to `bytes`, in `order`.
///
/// # Safety
///
/// `layout` is parsed, or all zeros. Each buffer has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn byteflip_layout_encode(
    layout: *const byteflip_layout,
    records: *const c_void,
    bytes: *mut c_void,
    size: usize,
    order: byteflip_order,
) -> byteflip_status {
    // SAFETY: The contract is the same, and so is the permutation.
    unsafe { byteflip_layout_decode(layout, records, bytes, size, order) }
}

/// # Safety
///
/// As for [`byteflip_layout_size`], and the storage stays unchanged for `'a`.
#[inline(always)]
unsafe fn parsed<'a>(layout: *const byteflip_layout) -> Result<&'a Layout<'a>> {
    let storage = memory::object(layout)?;
    // SAFETY: The first word is the mark, or zero.
    if unsafe { storage.cast::<usize>().read() } != MARK {
        return Err(BYTEFLIP_NOT_PARSED);
    }
    // SAFETY: Only `byteflip_layout_parse` writes the mark, and its caller keeps the text alive.
    Ok(&unsafe { storage.cast::<Parsed<'a>>().as_ref() }.layout)
}

/// # Safety
///
/// As for [`byteflip_layout_to_native`].
#[inline]
unsafe fn convert_in_place(
    layout: *const byteflip_layout,
    bytes: *mut c_void,
    size: usize,
    order: Endian,
) -> Result<()> {
    // SAFETY: The caller vouches for the layout.
    let layout = unsafe { parsed(layout) }?;
    // SAFETY: The caller lends that many bytes.
    let bytes = unsafe { memory::in_place(bytes, size) }?;
    if order.is_native() {
        return whole_records(layout, size);
    }
    Ok(layout.swap(bytes)?)
}

/// # Safety
///
/// As for [`byteflip_layout_decode`].
#[inline]
unsafe fn convert(
    layout: *const byteflip_layout,
    source: *const c_void,
    dest: *mut c_void,
    size: usize,
    order: Endian,
) -> Result<()> {
    // SAFETY: The caller vouches for the layout.
    let layout = unsafe { parsed(layout) }?;
    // SAFETY: The caller lends that many bytes of each.
    let (source, dest) = unsafe { memory::apart((source, size), (dest, size)) }?;
    if order.is_native() {
        whole_records(layout, size)?;
        // A plain copy, which unlike `copy_from_slice` has no panic to link.
        return Ok(byteflip::decode::<u8>(source, order, dest)?);
    }
    Ok(layout.swap_into(source, dest)?)
}

/// A ragged size is refused on every machine alike, even on those where no byte would move.
fn whole_records(layout: &Layout<'_>, size: usize) -> Result<()> {
    size.is_multiple_of(layout.size())
        .then_some(())
        .ok_or(BYTEFLIP_RAGGED)
}

impl byteflip_parse_error {
    fn new(offset: usize, cause: &dyn fmt::Display) -> Self {
        let mut message = [0; BYTEFLIP_MESSAGE_SIZE];
        let [room @ .., _terminator] = &mut message;
        // A message that is too long is cut, which is no failure.
        let _ = write!(Characters(room.iter_mut()), "{cause}");
        Self { offset, message }
    }
}

/// The unwritten rest of a C string.
struct Characters<'a>(core::slice::IterMut<'a, c_char>);

impl Write for Characters<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (byte, character) in text.bytes().zip(&mut self.0) {
            *character = byte as c_char;
        }
        Ok(())
    }
}
