//! Owned memory on the caller's allocator.
#![allow(unsafe_code)]

use core::{
    alloc::Layout,
    fmt,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    ptr::NonNull,
    slice,
};

use bytemuck::Pod;

use crate::{Error, error::whole_records};

mod allocator;
pub use allocator::*;

/// Every buffer has this alignment, so that it can be cast to any number and read by vector units.
const MIN_ALIGN: usize = 16;

/// An owned slice on the allocator `A`: an arena, a firmware heap or the global one.
///
/// It is aligned to at least 16 bytes, and freed on drop exactly as it was allocated, whatever it
/// has been cast to. An empty one never calls the allocator.
///
/// ```
/// use byteflip::Buffer;
///
/// let arena = bumpalo::Bump::new();
/// let bytes = Buffer::<u8, _>::zeroed(8, &arena)?;
/// let words = bytes.cast::<u32>()?;
/// assert_eq!(*words, [0, 0]);
/// # Ok::<(), byteflip::Error>(())
/// ```
pub struct Buffer<T, A: Allocator> {
    block: Block<A>,
    /// This many `T` fit the block, are aligned in it, and are initialised.
    len: usize,
    element: PhantomData<T>,
}

/// One allocation, which remembers its layout.
struct Block<A: Allocator> {
    /// From `allocator` with `layout`, or merely aligned if that has no size.
    start: NonNull<u8>,
    layout: Layout,
    allocator: A,
}

// SAFETY: A block owns its memory, as a `Box` does.
unsafe impl<A: Allocator + Send> Send for Block<A> {}
// SAFETY: A shared block gives no way to change its memory.
unsafe impl<A: Allocator + Sync> Sync for Block<A> {}

impl<A: Allocator> Drop for Block<A> {
    fn drop(&mut self) {
        if self.layout.size() != 0 {
            // SAFETY: The block came from this allocator with this layout.
            unsafe { self.allocator.deallocate(self.start, self.layout) }
        }
    }
}

impl<T: Pod, A: Allocator> Buffer<T, A> {
    /// Allocates `len` elements, all zero.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] or [`Error::OutOfMemory`].
    pub fn zeroed(len: usize, allocator: A) -> Result<Self, Error> {
        let layout = layout_of::<T>(len)?;
        let start = match layout.size() {
            0 => layout.dangling_ptr(),
            bytes => allocator
                .allocate_zeroed(layout)
                .map_err(|_| Error::OutOfMemory { bytes })?
                .cast(),
        };
        Ok(Self {
            block: Block {
                start,
                layout,
                allocator,
            },
            len,
            element: PhantomData,
        })
    }

    /// The same memory as elements of type `U`. No byte is copied or reordered.
    ///
    /// # Errors
    ///
    /// Those of [`Self::try_cast`], and the buffer is freed.
    pub fn cast<U: Pod>(self) -> Result<Buffer<U, A>, Error> {
        self.try_cast().map_err(|(error, _)| error)
    }

    /// As [`Self::cast`], but a failure hands the buffer back.
    ///
    /// # Errors
    ///
    /// [`Error::Ragged`], or [`Error::Misaligned`] if `U` needs more alignment than was allocated.
    pub fn try_cast<U: Pod>(mut self) -> Result<Buffer<U, A>, (Error, Self)> {
        let len = match whole_records(size_of_val(&*self), size_of::<U>()) {
            Ok(len) => len,
            Err(error) => return Err((error, self)),
        };
        // The layout decides, not the address, so that a cast does not work only by luck.
        let (needed, found) = (align_of::<U>(), self.block.layout.align());
        if needed > found {
            if self.block.layout.size() != 0 {
                return Err((Error::Misaligned { needed, found }, self));
            }
            self.block.start = NonNull::<U>::dangling().cast();
        }
        Ok(Buffer {
            block: self.block,
            len,
            element: PhantomData,
        })
    }
}

#[cfg(any(feature = "std", feature = "embedded-io"))]
impl<A: Allocator> Buffer<u8, A> {
    /// Makes the allocation exactly `len` bytes. New ones are zero.
    pub(crate) fn resize(&mut self, len: usize) -> Result<(), Error> {
        let Block {
            start,
            layout: old,
            allocator,
        } = &self.block;
        let new = layout_of::<u8>(len)?;
        let start = match (old.size(), len) {
            (old_len, _) if old_len == len => return Ok(()),
            (0, _) => allocator.allocate_zeroed(new).map(NonNull::cast),
            (_, 0) => {
                // SAFETY: The block came from this allocator with this layout.
                unsafe { allocator.deallocate(*start, *old) };
                Ok(new.dangling_ptr())
            }
            (old_len, _) if old_len < len => {
                // SAFETY: Likewise, and it grows.
                unsafe { allocator.grow_zeroed(*start, *old, new) }.map(NonNull::cast)
            }
            // SAFETY: Likewise, and it shrinks.
            _ => unsafe { allocator.shrink(*start, *old, new) }.map(NonNull::cast),
        };
        match start {
            Ok(start) => (self.block.start, self.block.layout) = (start, new),
            // A block that could not shrink still holds the bytes.
            Err(_) if len <= self.len => {}
            Err(_) => return Err(Error::OutOfMemory { bytes: len }),
        }
        self.len = len;
        Ok(())
    }
}

fn layout_of<T>(count: usize) -> Result<Layout, Error> {
    Layout::array::<T>(count)
        .and_then(|layout| layout.align_to(MIN_ALIGN))
        .map_err(|_| Error::TooLarge {
            count,
            record_size: size_of::<T>(),
        })
}

impl<T, A: Allocator> Deref for Buffer<T, A> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: That is what `len` promises, and any initialised bytes are a valid `Pod`.
        unsafe { slice::from_raw_parts(self.block.start.as_ptr().cast(), self.len) }
    }
}

impl<T, A: Allocator> DerefMut for Buffer<T, A> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: As for `deref`, and the buffer is the only way to its memory.
        unsafe { slice::from_raw_parts_mut(self.block.start.as_ptr().cast(), self.len) }
    }
}

impl<T, A: Allocator> AsRef<[T]> for Buffer<T, A> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T, A: Allocator> AsMut<[T]> for Buffer<T, A> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<'a, T, A: Allocator> IntoIterator for &'a Buffer<T, A> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: fmt::Debug, A: Allocator> fmt::Debug for Buffer<T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl<T: defmt::Format, A: Allocator> defmt::Format for Buffer<T, A> {
    fn format(&self, f: defmt::Formatter<'_>) {
        (**self).format(f);
    }
}
