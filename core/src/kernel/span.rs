use core::{mem, slice};

use bytemuck::{Pod, Zeroable};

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
}

impl<'a> Span<'a, false> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_place<T: Pod>(values: &'a mut [T]) -> Self {
        assume_aligned(values);
        Self::new(&[], bytemuck::must_cast_slice_mut(values))
    }
}

impl<'a> Span<'a, true> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copying<S: Pod, D: Pod>(source: &'a [S], dest: &'a mut [D]) -> Self {
        assume_aligned(source);
        assume_aligned(dest);
        Self::new(
            bytemuck::must_cast_slice(source),
            bytemuck::must_cast_slice_mut(dest),
        )
    }
}

impl<'a, const COPY: bool> Span<'a, COPY> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(source: &'a [u8], dest: &'a mut [u8]) -> Self {
        match source.get(..dest.len()) {
            _ if !COPY => Self { source: &[], dest },
            Some(source) => Self { source, dest },
            None => Self {
                source: &[],
                dest: &mut [],
            },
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
        Span::new(source, self.dest.get_mut(range).unwrap_or_default())
    }

    /// Splits off the first `len` bytes, if there are that many.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, len: usize) -> Option<Self> {
        if len > self.len() {
            return None;
        }
        let (dest, dest_rest) = mem::take(&mut self.dest).split_at_mut_checked(len)?;
        let (source, source_rest) = self.source.split_at_checked(if COPY { len } else { 0 })?;
        *self = Self {
            source: source_rest,
            dest: dest_rest,
        };
        Some(Self { source, dest })
    }

    /// Leaves the bytes in their order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn keep(self) {
        if COPY && self.source.len() == self.dest.len() {
            self.dest.copy_from_slice(self.source);
        }
    }

    /// Replaces the first `N` bytes with what `change` makes of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn map<const N: usize>(self, change: impl FnOnce([u8; N]) -> [u8; N]) {
        match (self.source.first_chunk(), self.dest.first_chunk_mut()) {
            (_, Some(dest)) if !COPY => *dest = change(*dest),
            (Some(source), Some(dest)) => *dest = change(*source),
            _ => {}
        }
    }

    /// Reverses the one value of `WIDTH` bytes that this span holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reverse_one<const WIDTH: usize>(self) {
        match WIDTH {
            2 => self.map(|bytes| swap_u16(u16::from_ne_bytes(bytes)).to_ne_bytes()),
            3 => self.reverse_thirds::<1>(),
            4 => self.map(|bytes| swap_u32(u32::from_ne_bytes(bytes)).to_ne_bytes()),
            6 => self.reverse_thirds::<2>(),
            8 => self.map(|bytes| swap_u64(u64::from_ne_bytes(bytes)).to_ne_bytes()),
            16 => self.map(|bytes| swap_u128(u128::from_ne_bytes(bytes)).to_ne_bytes()),
            _ => self.keep(),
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

    /// Visits the bytes of each `T`, if the span is a whole number of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn for_each<T: Pod>(self, mut visit: impl FnMut(Span<'_, COPY>)) {
        /// A loop over a slice of these is counted, so the compiler unrolls it as it does a user's.
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C, packed)]
        struct Unaligned<T>(T);

        let sources: &[Unaligned<T>] = bytemuck::try_cast_slice(self.source).unwrap_or_default();
        let dests: &mut [Unaligned<T>] =
            bytemuck::try_cast_slice_mut(self.dest).unwrap_or_default();
        if COPY {
            for (source, dest) in sources.iter().zip(dests) {
                visit(Span::new(
                    bytemuck::must_cast_slice(slice::from_ref(source)),
                    bytemuck::must_cast_slice_mut(slice::from_mut(dest)),
                ));
            }
        } else {
            for dest in dests {
                visit(Span::new(
                    &[],
                    bytemuck::must_cast_slice_mut(slice::from_mut(dest)),
                ));
            }
        }
    }
}

/// Keeps the alignment known after a cast to bytes. CPUs that fault on unaligned words would
/// otherwise get a load and a store for every byte.
#[cfg_attr(not(debug_assertions), inline(always))]
fn assume_aligned<T>(values: &[T]) {
    // SAFETY: A reference is aligned.
    unsafe { core::hint::assert_unchecked(values.as_ptr().addr() & (align_of::<T>() - 1) == 0) }
}
