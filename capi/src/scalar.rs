//! Swaps of one number.

/// Reverses the two bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_u16(value: u16) -> u16 {
    byteflip::swap_u16(value)
}

/// Reverses the two bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_i16(value: i16) -> i16 {
    byteflip::swap_i16(value)
}

/// Reverses the low three bytes of `value`. The rest of the result is zero.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_u24(value: u32) -> u32 {
    byteflip::swap_u24(value)
}

/// Reverses the low three bytes of `value`, and extends the result's sign.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_i24(value: i32) -> i32 {
    byteflip::swap_i24(value)
}

/// Reverses the four bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_u32(value: u32) -> u32 {
    byteflip::swap_u32(value)
}

/// Reverses the four bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_i32(value: i32) -> i32 {
    byteflip::swap_i32(value)
}

/// Reverses the low six bytes of `value`. The rest of the result is zero.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_u48(value: u64) -> u64 {
    byteflip::swap_u48(value)
}

/// Reverses the low six bytes of `value`, and extends the result's sign.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_i48(value: i64) -> i64 {
    byteflip::swap_i48(value)
}

/// Reverses the eight bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_u64(value: u64) -> u64 {
    byteflip::swap_u64(value)
}

/// Reverses the eight bytes of `value`.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_i64(value: i64) -> i64 {
    byteflip::swap_i64(value)
}

/// The bits of `value` in reverse byte order. The result is no float, because reversed bits may
/// spell a signalling NaN, which an x87 register changes as soon as it loads it.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_f32(value: f32) -> u32 {
    byteflip::swap_f32(value)
}

/// The float whose bytes are those of `bits` in reverse order.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_unswap_f32(bits: u32) -> f32 {
    byteflip::unswap_f32(bits)
}

/// The bits of `value` in reverse byte order.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_swap_f64(value: f64) -> u64 {
    byteflip::swap_f64(value)
}

/// The double whose bytes are those of `bits` in reverse order.
#[unsafe(no_mangle)]
pub extern "C" fn byteflip_unswap_f64(bits: u64) -> f64 {
    byteflip::unswap_f64(bits)
}
