use core::mem;

use bytemuck::{Pod, bytes_of, bytes_of_mut};

use super::{
    cast::{unaligned, unaligned_mut},
    small_cpu::{STRICT_ALIGNMENT, USES_ALIGNMENT, moves_bytes},
};
use crate::scalar::{swap_u16, swap_u32, swap_u64, swap_u128};

/// The bytes of one job: swapped where they lie, or, with `COPY`, on their way from a source.
///
/// Code that is generic over `COPY` is written once and compiles to both loops. Nothing here can
/// panic: a range that is out of bounds gives an empty span.
///
/// Its users are forced inline only in release builds. Unoptimised, every inlined copy would keep
/// its own stack slots, and a large record would overflow the stack.
#[derive(Debug)]
pub struct Span<'a, const COPY: bool> {
    /// As long as `dest` with `COPY`, and empty without.
    pub(crate) source: &'a [u8],
    pub(crate) dest: &'a mut [u8],
    /// Both addresses are multiples of it, which `map` relies on: other modules may read the
    /// slices, but must not move them. It is a constant once all is inlined.
    align: usize,
}

impl<'a> Span<'a, false> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_place<T: Pod>(values: &'a mut [T]) -> Self {
        Self::typed::<T, T>(&[], values)
    }
}

impl<'a> Span<'a, true> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copying<S: Pod, D: Pod>(source: &'a [S], dest: &'a mut [D]) -> Self {
        Self::typed(source, dest)
    }
}

impl<'a, const COPY: bool> Span<'a, COPY> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(source: &'a [u8], dest: &'a mut [u8]) -> Self {
        Self::aligned_to(1, source, dest)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn typed<S: Pod, D: Pod>(source: &'a [S], dest: &'a mut [D]) -> Self {
        Self::aligned_to(
            align_of::<S>().min(align_of::<D>()),
            bytemuck::must_cast_slice(source),
            bytemuck::must_cast_slice_mut(dest),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aligned_to(align: usize, source: &'a [u8], dest: &'a mut [u8]) -> Self {
        let (source, dest): (&[u8], &mut [u8]) = match source.get(..dest.len()) {
            _ if !COPY => (&[], dest),
            Some(source) => (source, dest),
            None => (&[], &mut []),
        };
        Self {
            source,
            dest,
            align,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn len(&self) -> usize {
        self.dest.len()
    }

    /// The `len` bytes at `offset`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn part(&mut self, offset: usize, len: usize) -> Span<'_, COPY> {
        let range = offset..offset.wrapping_add(len);
        let source = if COPY {
            self.source.get(range.clone()).unwrap_or_default()
        } else {
            &[]
        };
        let dest = self.dest.get_mut(range).unwrap_or_default();
        Span::aligned_to(align_after(self.align, offset), source, dest)
    }

    /// Splits off the first `len` bytes, if there are that many.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, len: usize) -> Option<Self> {
        if len > self.len() {
            return None;
        }
        let (dest, dest_rest) = mem::take(&mut self.dest).split_at_mut_checked(len)?;
        let (source, source_rest) = self.source.split_at_checked(if COPY { len } else { 0 })?;
        let align = self.align;
        *self = Self {
            source: source_rest,
            dest: dest_rest,
            align: align_after(align, len),
        };
        Some(Self {
            source,
            dest,
            align,
        })
    }

    /// Splits off as many times `step` bytes as there are, if they are aligned to `align`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_aligned(&mut self, align: usize, step: usize) -> Option<Self> {
        if !self.is_aligned_to(align) {
            return None;
        }
        let taken = self.take(self.len() - self.len().checked_rem(step)?)?;
        self.align = 1;
        Some(Self { align, ..taken })
    }

    /// Leaves the bytes in their order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn keep(self) {
        if COPY && self.source.len() == self.dest.len() {
            self.dest.copy_from_slice(self.source);
        }
    }

    /// Replaces the first number with what `change` makes of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn map<N: Pod>(self, change: impl FnOnce(N) -> N) {
        let dest = self.dest.as_mut_ptr().cast::<N>();
        let (source, source_len) = match COPY {
            true => (self.source.as_ptr().cast::<N>(), self.source.len()),
            false => (dest.cast_const(), self.dest.len()),
        };
        if source_len.min(self.dest.len()) < size_of::<N>() {
            return;
        }
        #[allow(clippy::multiple_unsafe_ops_per_block, reason = "one proof serves all")]
        // SAFETY: Both hold an `N`, which any bytes make, and `align` holds for both.
        unsafe {
            if USES_ALIGNMENT && self.align >= align_of::<N>() {
                dest.write(change(source.read()));
            } else {
                dest.write_unaligned(change(source.read_unaligned()));
            }
        }
    }

    /// Reverses the one value of `WIDTH` bytes that this span holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reverse_one<const WIDTH: usize>(self) {
        match WIDTH {
            2.. if moves_bytes(WIDTH, self.align) => self.reverse_bytes::<WIDTH>(),
            2 => self.map(swap_u16),
            3 => self.reverse_thirds::<1>(),
            4 => self.map(swap_u32),
            6 => self.reverse_thirds::<2>(),
            8 => self.map(swap_u64),
            16 => self.map(swap_u128),
            _ => self.keep(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reverse_bytes<const WIDTH: usize>(self) {
        let source = self.source.first_chunk::<WIDTH>();
        match (source, self.dest.first_chunk_mut::<WIDTH>()) {
            (_, Some(dest)) if !COPY => {
                for low in 0..WIDTH / 2 {
                    let high = WIDTH - 1 - low;
                    (dest[low], dest[high]) = (dest[high], dest[low]);
                }
            }
            (Some(source), Some(dest)) => {
                for index in 0..WIDTH {
                    dest[index] = source[WIDTH - 1 - index];
                }
            }
            _ => {}
        }
    }

    /// Reverses a value of three parts, each of which a CPU loads and stores at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reverse_thirds<const PART: usize>(self) {
        let reversed = |mut part: [u8; PART]| {
            if let Some(pair) = part.first_chunk_mut() {
                *pair = swap_u16(u16::from_ne_bytes(*pair)).to_ne_bytes();
            }
            part
        };
        let [a, b, c, ..] = *(if COPY { self.source } else { &*self.dest })
            .as_chunks::<PART>()
            .0
        else {
            return;
        };
        if let [first, middle, last, ..] = self.dest.as_chunks_mut::<PART>().0 {
            (*first, *middle, *last) = (reversed(c), reversed(b), reversed(a));
        }
    }

    /// Reverses each value of `WIDTH` bytes, one after another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reverse_each<const WIDTH: usize>(mut self) {
        while let Some(value) = self.take(WIDTH) {
            value.reverse_one::<WIDTH>();
        }
    }

    /// Visits the bytes of each `T`, where the span is a whole number of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn for_each<T: Pod>(self, visit: impl FnMut(Span<'_, COPY>)) {
        let align = align_of::<T>();
        if STRICT_ALIGNMENT && self.align < align && self.is_aligned_to(align) {
            Self { align, ..self }.for_each_as_aligned::<T>(visit);
        } else {
            self.for_each_as_aligned::<T>(visit);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_as_aligned<T: Pod>(self, mut visit: impl FnMut(Span<'_, COPY>)) {
        // A loop over slices of records is counted, so the compiler unrolls it as it does a user's.
        let align = align_after(self.align, size_of::<T>());
        let sources = unaligned::<T>(self.source);
        let dests = unaligned_mut::<T>(self.dest);
        if COPY {
            for (source, dest) in sources.iter().zip(dests) {
                visit(Span::aligned_to(
                    align,
                    bytes_of(source),
                    bytes_of_mut(dest),
                ));
            }
        } else {
            for dest in dests {
                visit(Span::aligned_to(align, &[], bytes_of_mut(dest)));
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_aligned_to(&self, align: usize) -> bool {
        let source = if COPY { self.source.as_ptr().addr() } else { 0 };
        (source | self.dest.as_ptr().addr()) & (align - 1) == 0
    }
}

/// What is left of an alignment, a power of two, `offset` bytes on.
#[cfg_attr(not(debug_assertions), inline(always))]
const fn align_after(align: usize, offset: usize) -> usize {
    (align | offset) & (align | offset).wrapping_neg()
}

/// Only CPUs with strict alignment depend on these, so no result on the host would show a fault.
#[cfg(test)]
mod tests {
    use super::*;

    #[repr(align(16))]
    struct Memory([u8; 48]);

    #[test]
    fn parts_claim_the_alignment_that_is_left() {
        let mut words = [0_u32; 8];
        for (offset, expected) in [(0, 4), (1, 1), (2, 2), (4, 4), (6, 2), (8, 4), (13, 1)] {
            let mut span = Span::in_place(&mut words);
            assert_eq!(span.part(offset, 1).align, expected, "at {offset}");
            assert_eq!(span.take(offset).unwrap().align, 4);
            assert_eq!(span.align, expected, "after {offset}");
        }
    }

    #[test]
    fn a_span_is_aligned_only_if_both_its_sides_are() {
        let (source, mut dest) = (Memory([0; 48]), Memory([0; 48]));
        for (from, to) in (0..9).flat_map(|from| (0..9).map(move |to| (from, to))) {
            let mut span = Span::<true>::new(&source.0[from..][..11], &mut dest.0[to..][..11]);
            let taken = span.take_aligned(4, 4).map(|it| (it.align, it.len()));
            let expected = (from % 4 == 0 && to % 4 == 0).then_some((4, 8));
            assert_eq!(taken, expected, "from {from} to {to}");
        }
    }

    #[test]
    fn no_record_claims_more_alignment_than_it_has() {
        let mut memory = Memory([0; 48]);
        for offset in 0..8 {
            let span = Span::in_place(&mut memory.0[offset..][..24]);
            span.for_each::<[u32; 3]>(|it| assert_eq!(it.dest.as_ptr().addr() % it.align, 0));
        }
    }

    #[test]
    fn bytes_are_reversed_one_by_one() {
        let mut bytes = [1, 2, 3, 4, 5, 6_u8];
        Span::in_place(&mut bytes).reverse_bytes::<6>();
        assert_eq!(bytes, [6, 5, 4, 3, 2, 1]);
        Span::copying(&[7, 8, 9_u8], &mut bytes[..3]).reverse_bytes::<3>();
        assert_eq!(bytes, [9, 8, 7, 3, 2, 1]);
    }

    #[test]
    fn a_number_that_does_not_fit_is_left_alone() {
        let mut bytes = [1, 2, 3, 4_u8];
        Span::in_place(&mut bytes[..3]).map(swap_u32);
        assert_eq!(bytes, [1, 2, 3, 4]);
    }
}
