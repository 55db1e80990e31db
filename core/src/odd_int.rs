//! Integers of three and six bytes, for use as fields.

use core::{cmp::Ordering, fmt};

use bytemuck::{Pod, Zeroable};

/// An unsigned 24-bit integer: three bytes in native order, with no alignment.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct U24([u8; 3]);

/// A signed 24-bit integer: three bytes in native order, with no alignment.
///
/// ```
/// use byteflip::{Endian, I24};
///
/// let samples = byteflip::view::<I24>(&[0xFF, 0xFF, 0xFE], Endian::Big)?;
/// assert_eq!(samples.first().map(I24::get), Some(-2));
/// # Ok::<(), byteflip::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct I24([u8; 3]);

/// An unsigned 48-bit integer: six bytes in native order, with no alignment.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct U48([u8; 6]);

/// A signed 48-bit integer: six bytes in native order, with no alignment.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct I48([u8; 6]);

/// Implements `$name` over `$wide`. `$low` names the bytes that it keeps, least significant first,
/// and `$high` those that it drops.
macro_rules! impl_odd_int {
    ($name:ident in $wide:ty: [$($low:ident),+], [$($high:ident),+]) => {
        impl $name {
            const SPARE_BITS: u32 = <$wide>::BITS - 8 * size_of::<Self>() as u32;

            /// The smallest value.
            pub const MIN: Self = Self::truncate(<$wide>::MIN >> Self::SPARE_BITS);
            /// The largest value.
            pub const MAX: Self = Self::truncate(<$wide>::MAX >> Self::SPARE_BITS);

            /// `value`, or `None` if it does not fit.
            #[inline]
            pub const fn new(value: $wide) -> Option<Self> {
                let narrow = Self::truncate(value);
                if narrow.get() == value { Some(narrow) } else { None }
            }

            /// The value as a built-in integer.
            #[inline]
            pub const fn get(self) -> $wide {
                let [$($low),+] = little_endian(self.0);
                $(let $high = 0;)+
                // Loaded at the top and shifted down, so that a signed type extends its sign.
                <$wide>::from_le_bytes([$($high,)+ $($low),+]) >> Self::SPARE_BITS
            }

            #[inline]
            const fn truncate(value: $wide) -> Self {
                let [$($low,)+ ..] = value.to_le_bytes();
                Self(little_endian([$($low),+]))
            }
        }

        impl From<$name> for $wide {
            fn from(value: $name) -> Self {
                value.get()
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                self.get().cmp(&other.get())
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.get(), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.get(), f)
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name {
            fn format(&self, f: defmt::Formatter<'_>) {
                self.get().format(f);
            }
        }
    };
}

impl_odd_int!(U24 in u32: [a, b, c], [d]);
impl_odd_int!(I24 in i32: [a, b, c], [d]);
impl_odd_int!(U48 in u64: [a, b, c, d, e, f], [g, h]);
impl_odd_int!(I48 in i64: [a, b, c, d, e, f], [g, h]);

/// Converts between native and little-endian order, either way.
#[inline(always)]
const fn little_endian<const N: usize>(mut bytes: [u8; N]) -> [u8; N] {
    if cfg!(target_endian = "big") {
        bytes.reverse();
    }
    bytes
}
