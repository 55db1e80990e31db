//! What a call reports.

use core::ffi::{CStr, c_char};

use byteflip::Error;

/// The outcome of a call. The numbers stay the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum byteflip_status {
    /// Success.
    BYTEFLIP_OK = 0,
    /// A pointer is null, and not that of an empty buffer.
    BYTEFLIP_NULL = 1,
    /// The input and the output share bytes.
    BYTEFLIP_OVERLAP = 2,
    /// The bytes end inside a record.
    BYTEFLIP_RAGGED = 3,
    /// The output has too little room.
    BYTEFLIP_NO_ROOM = 4,
    /// A pointer is not aligned for its type.
    BYTEFLIP_MISALIGNED = 5,
    /// A size does not fit in the address space.
    BYTEFLIP_TOO_LARGE = 6,
    /// No number has that width.
    BYTEFLIP_BAD_WIDTH = 7,
    /// The order is neither `BYTEFLIP_BIG` nor `BYTEFLIP_LITTLE`.
    BYTEFLIP_BAD_ORDER = 8,
    /// The layout text is wrong; `byteflip_parse_error` says how and where.
    BYTEFLIP_BAD_TEXT = 9,
    /// `byteflip_layout_parse` has not filled this layout.
    BYTEFLIP_NOT_PARSED = 10,
    /// The file is a font, and no table of wipEout tiles.
    BYTEFLIP_FONT = 11,
}

use byteflip_status::*;

pub(crate) type Result<T> = core::result::Result<T, byteflip_status>;

/// By status number.
const MESSAGES: [&CStr; BYTEFLIP_FONT as usize + 1] = [
    c"success",
    c"a pointer is null",
    c"the input and the output overlap",
    c"the size is not a whole number of records",
    c"the output has too little room",
    c"a pointer is not aligned for its type",
    c"the size does not fit in the address space",
    c"the width is not 1, 2, 3, 4, 6, 8 or 16 bytes",
    c"the order is neither BYTEFLIP_BIG nor BYTEFLIP_LITTLE",
    c"the layout text is not valid",
    c"the layout has not been parsed",
    c"this is a TrueType or OpenType font, not a wipEout tile table",
];

/// What `status` means, as a constant string. Any number is safe to pass.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_status_message(status: i32) -> *const c_char {
    let message = usize::try_from(status)
        .ok()
        .and_then(|index| MESSAGES.get(index));
    message.unwrap_or(&c"unknown status").as_ptr()
}

/// Runs the body of a C function, so that it can use `?`.
#[inline(always)]
pub(crate) fn report(body: impl FnOnce() -> Result<()>) -> byteflip_status {
    body().err().unwrap_or(BYTEFLIP_OK)
}

impl From<Error> for byteflip_status {
    #[inline]
    fn from(error: Error) -> Self {
        match error {
            Error::Ragged { .. } => BYTEFLIP_RAGGED,
            Error::Misaligned { .. } => BYTEFLIP_MISALIGNED,
            Error::TooLarge { .. } => BYTEFLIP_TOO_LARGE,
            // The others all say that some memory is short.
            _ => BYTEFLIP_NO_ROOM,
        }
    }
}

impl From<byteflip_wipeout::Error> for byteflip_status {
    #[inline]
    fn from(error: byteflip_wipeout::Error) -> Self {
        match error {
            byteflip_wipeout::Error::Bytes(error) => error.into(),
            // No other cause refuses a TTF.
            _ => BYTEFLIP_FONT,
        }
    }
}
