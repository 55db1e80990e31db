//! Bytes as records, without the division that a small CPU does in 400 bytes of software.

use core::{panic::RefUnwindSafe, slice};

use bytemuck::{Pod, Zeroable};

/// The bytes of a `T`, at any address and in any order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Unaligned<T>(T);

// SAFETY: Its field is only ever seen as bytes, so no `T` is shared.
unsafe impl<T> Sync for Unaligned<T> {}
impl<T> RefUnwindSafe for Unaligned<T> {}

/// The records in `bytes`, which should be a whole number of them.
#[inline(always)]
pub(crate) const fn unaligned<T: Pod>(bytes: &[u8]) -> &[Unaligned<T>] {
    // SAFETY: They lie within the bytes, any address will do, and any bytes make a `Pod`.
    unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), count_within::<T>(bytes.len())) }
}

#[inline(always)]
pub(super) fn unaligned_mut<T: Pod>(bytes: &mut [u8]) -> &mut [Unaligned<T>] {
    // SAFETY: As in `unaligned`. A `Pod` leaves no byte uninitialised.
    unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), count_within::<T>(bytes.len())) }
}

/// A number of records that fit in `len` bytes: all of them, if nothing is left over.
#[inline(always)]
const fn count_within<T>(len: usize) -> usize {
    match exact_count::<T>(len) {
        _ if size_of::<T>().is_power_of_two() => len >> size_of::<T>().trailing_zeros(),
        Some(count) => count,
        None => 0,
    }
}

/// As bytemuck's `try_cast_slice_mut`.
#[inline(always)]
pub(crate) fn cast_mut<T: Pod>(bytes: &mut [u8]) -> Option<&mut [T]> {
    let (start, count) = (
        bytes.as_mut_ptr().cast::<T>(),
        exact_count::<T>(bytes.len())?,
    );
    // SAFETY: These are the same bytes, and they are aligned. Any bytes make a `Pod`, and a `Pod`
    // leaves no byte uninitialised.
    start
        .is_aligned()
        .then(|| unsafe { slice::from_raw_parts_mut(start, count) })
}

/// `len / size_of::<T>()` if nothing is left over, by one multiplication.
#[inline(always)]
pub(crate) const fn exact_count<T>(len: usize) -> Option<usize> {
    let (twos, inverse, most) = const {
        // A field may be empty, and then so is its span.
        let size = if size_of::<T>() == 0 {
            1
        } else {
            size_of::<T>()
        };
        let twos = size.trailing_zeros();
        let odd = size >> twos;
        // Newton's method: each step doubles the bits in which `odd * inverse` is 1.
        let mut inverse = odd;
        while odd.wrapping_mul(inverse) != 1 {
            inverse = inverse.wrapping_mul(2_usize.wrapping_sub(odd.wrapping_mul(inverse)));
        }
        (twos, inverse, usize::MAX / size)
    };
    // This maps the multiples, in order, onto `0..=most`, so every other length lands above.
    let count = len.wrapping_mul(inverse).rotate_right(twos);
    if count <= most { Some(count) } else { None }
}

#[cfg(test)]
mod tests {
    use super::exact_count;

    fn agrees_with_division<const SIZE: usize>() {
        for len in (0..2000).chain(usize::MAX - 2000..=usize::MAX) {
            let expected = len.is_multiple_of(SIZE).then_some(len / SIZE);
            assert_eq!(exact_count::<[u8; SIZE]>(len), expected, "{len} / {SIZE}");
        }
    }

    #[test]
    fn exact_counts_agree_with_division() {
        agrees_with_division::<1>();
        agrees_with_division::<13>();
        agrees_with_division::<16>();
        agrees_with_division::<42>();
        agrees_with_division::<156>();
    }
}
