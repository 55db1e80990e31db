//! The plain loops over bytes of any alignment. Which is best depends on the CPU and the record.

use core::mem;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::plain::{Plain, Visitor};

/// Loads and stores as `from_ne_bytes` and `to_ne_bytes` do, for any type.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Unaligned<T>(T);

#[inline(always)]
fn swapped<T: Plain>(mut record: T) -> T {
    record.swap();
    record
}

#[inline(always)]
pub fn swap_records<T: Plain>(bytes: &mut [u8]) {
    for record in cast_slice_mut::<u8, Unaligned<T>>(bytes) {
        record.0 = swapped(record.0);
    }
}

#[inline(always)]
pub fn decode_records<T: Plain>(bytes: &[u8], records: &mut [T]) {
    for (from, to) in cast_slice::<u8, Unaligned<T>>(bytes).iter().zip(records) {
        *to = swapped(from.0);
    }
}

#[inline(always)]
pub fn encode_records<T: Plain>(records: &[T], bytes: &mut [u8]) {
    for (from, to) in records
        .iter()
        .zip(cast_slice_mut::<u8, Unaligned<T>>(bytes))
    {
        to.0 = swapped(*from);
    }
}

#[inline(always)]
pub fn swap_fields<T: Plain, const BY_BYTE: bool>(bytes: &mut [u8]) {
    struct InPlace<'a, const BY_BYTE: bool>(&'a mut [u8]);

    impl<const BY_BYTE: bool> Visitor for InPlace<'_, BY_BYTE> {
        #[inline(always)]
        fn numbers<N: Plain>(&mut self, count: usize) {
            let field;
            (field, self.0) = mem::take(&mut self.0).split_at_mut(count * size_of::<N>());
            if BY_BYTE {
                field
                    .chunks_exact_mut(size_of::<N>())
                    .for_each(<[u8]>::reverse);
            } else {
                swap_records::<N>(field);
            }
        }
    }

    for record in bytes.chunks_exact_mut(size_of::<T>()) {
        T::fields(&mut InPlace::<BY_BYTE>(record));
    }
}

#[inline(always)]
pub fn copy_fields<T: Plain, const BY_BYTE: bool>(source: &[u8], dest: &mut [u8]) {
    struct Copying<'a, const BY_BYTE: bool>(&'a [u8], &'a mut [u8]);

    impl<const BY_BYTE: bool> Visitor for Copying<'_, BY_BYTE> {
        #[inline(always)]
        fn numbers<N: Plain>(&mut self, count: usize) {
            let (width, from, to) = (size_of::<N>(), self.0, mem::take(&mut self.1));
            let ((from, from_rest), (to, to_rest)) =
                (from.split_at(count * width), to.split_at_mut(count * width));
            *self = Self(from_rest, to_rest);
            if width == 1 {
                return to.copy_from_slice(from);
            }
            let pairs = cast_slice::<u8, Unaligned<N>>(from).iter();
            for (from, to) in pairs.zip(cast_slice_mut::<u8, Unaligned<N>>(to)) {
                if BY_BYTE {
                    let reversed = bytemuck::bytes_of(from).iter().rev();
                    for (from, to) in reversed.zip(bytemuck::bytes_of_mut(to)) {
                        *to = *from;
                    }
                } else {
                    to.0 = swapped(from.0);
                }
            }
        }
    }

    let size = size_of::<T>();
    for (from, to) in source.chunks_exact(size).zip(dest.chunks_exact_mut(size)) {
        T::fields(&mut Copying::<BY_BYTE>(from, to));
    }
}
