//! Swaps of one number, as masks and shifts. The compiler knows these forms, and emits the CPU's
//! own swap instruction where there is one.

/// Reverses the two bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_u16(value: u16) -> u16 {
    ((value & 0x00FF) << 8) | ((value & 0xFF00) >> 8)
}

/// Reverses the four bytes of `value`.
///
/// ```
/// const MAGIC: u32 = byteflip::swap_u32(0x1234_ABCD);
/// assert_eq!(MAGIC, 0xCDAB_3412);
/// ```
#[inline(always)]
#[must_use]
pub const fn swap_u32(value: u32) -> u32 {
    ((value & 0x0000_00FF) << 24)
        | ((value & 0x0000_FF00) << 8)
        | ((value & 0x00FF_0000) >> 8)
        | ((value & 0xFF00_0000) >> 24)
}

/// Reverses the eight bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_u64(value: u64) -> u64 {
    ((value & 0x0000_0000_0000_00FF) << 56)
        | ((value & 0x0000_0000_0000_FF00) << 40)
        | ((value & 0x0000_0000_00FF_0000) << 24)
        | ((value & 0x0000_0000_FF00_0000) << 8)
        | ((value & 0x0000_00FF_0000_0000) >> 8)
        | ((value & 0x0000_FF00_0000_0000) >> 24)
        | ((value & 0x00FF_0000_0000_0000) >> 40)
        | ((value & 0xFF00_0000_0000_0000) >> 56)
}

/// Reverses the sixteen bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_u128(value: u128) -> u128 {
    ((swap_u64(value as u64) as u128) << 64) | swap_u64((value >> 64) as u64) as u128
}

/// Reverses the low three bytes of `value`. The top byte is ignored, and zero in the result.
#[inline(always)]
#[must_use]
pub const fn swap_u24(value: u32) -> u32 {
    swap_u32(value) >> 8
}

/// Reverses the low six bytes of `value`. The top two are ignored, and zero in the result.
#[inline(always)]
#[must_use]
pub const fn swap_u48(value: u64) -> u64 {
    swap_u64(value) >> 16
}

/// Reverses the two bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_i16(value: i16) -> i16 {
    swap_u16(value.cast_unsigned()).cast_signed()
}

/// Reverses the four bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_i32(value: i32) -> i32 {
    swap_u32(value.cast_unsigned()).cast_signed()
}

/// Reverses the eight bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_i64(value: i64) -> i64 {
    swap_u64(value.cast_unsigned()).cast_signed()
}

/// Reverses the sixteen bytes of `value`.
#[inline(always)]
#[must_use]
pub const fn swap_i128(value: i128) -> i128 {
    swap_u128(value.cast_unsigned()).cast_signed()
}

/// Reverses the low three bytes of `value`, and extends the result's sign.
///
/// ```
/// assert_eq!(byteflip::swap_i24(0xFE_FF_FF), -2);
/// ```
#[inline(always)]
#[must_use]
pub const fn swap_i24(value: i32) -> i32 {
    swap_i32(value) >> 8
}

/// Reverses the low six bytes of `value`, and extends the result's sign.
#[inline(always)]
#[must_use]
pub const fn swap_i48(value: i64) -> i64 {
    swap_i64(value) >> 16
}

/// The bits of `value` in reverse byte order; [`unswap_f32`] is the way back.
///
/// The result is no `f32`, because reversed bits may spell a signalling NaN, which an x87 register
/// changes as soon as it loads it.
///
/// ```
/// let bits = byteflip::swap_f32(1.0);
/// assert_eq!(bits, 0x0000_803F);
/// assert_eq!(byteflip::unswap_f32(bits), 1.0);
/// ```
#[inline(always)]
#[must_use]
pub const fn swap_f32(value: f32) -> u32 {
    swap_u32(value.to_bits())
}

/// The `f32` whose bytes are those of `bits` in reverse order.
#[inline(always)]
#[must_use]
pub const fn unswap_f32(bits: u32) -> f32 {
    f32::from_bits(swap_u32(bits))
}

/// The bits of `value` in reverse byte order. [`swap_f32`] says why they are no float.
#[inline(always)]
#[must_use]
pub const fn swap_f64(value: f64) -> u64 {
    swap_u64(value.to_bits())
}

/// The `f64` whose bytes are those of `bits` in reverse order.
#[inline(always)]
#[must_use]
pub const fn unswap_f64(bits: u64) -> f64 {
    f64::from_bits(swap_u64(bits))
}
