//! The allocator interface. No other module names the crate that it comes from.

use core::{
    alloc::{GlobalAlloc, Layout},
    ptr::NonNull,
};

#[cfg(feature = "alloc")]
pub use allocator_api2::alloc::Global;
pub use allocator_api2::alloc::{AllocError, Allocator};

/// Makes an [`Allocator`] of a heap that offers only [`GlobalAlloc`], as embedded-alloc's do. The
/// heap need not be the program's global allocator.
///
/// ```
/// use byteflip::{Buffer, GlobalAllocAdapter};
///
/// static HEAP: std::alloc::System = std::alloc::System;
///
/// let words = Buffer::<u16, _>::zeroed(3, GlobalAllocAdapter(&HEAP))?;
/// assert_eq!(*words, [0, 0, 0]);
/// # Ok::<(), byteflip::Error>(())
/// ```
#[derive(Debug)]
pub struct GlobalAllocAdapter<'a, H>(pub &'a H);

impl<H> Clone for GlobalAllocAdapter<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for GlobalAllocAdapter<'_, H> {}

/// The block of `layout` that `take` gets from a heap. Heaps may not be asked for an empty one.
fn block(layout: Layout, take: impl FnOnce() -> *mut u8) -> Result<NonNull<[u8]>, AllocError> {
    let start = match layout.size() {
        0 => layout.dangling_ptr(),
        _ => NonNull::new(take()).ok_or(AllocError)?,
    };
    Ok(NonNull::slice_from_raw_parts(start, layout.size()))
}

impl<H: GlobalAlloc> GlobalAllocAdapter<'_, H> {
    /// Gives a block another layout, where it lies if the heap can.
    ///
    /// # Safety
    ///
    /// The block must have come from this adapter with the layout `old`.
    unsafe fn resize(
        &self,
        start: NonNull<u8>,
        old: Layout,
        new: Layout,
    ) -> Result<NonNull<[u8]>, AllocError> {
        if old.size() != 0 && new.size() != 0 && old.align() == new.align() {
            // SAFETY: The heap gave the block, and `new` shows that the size suits the alignment.
            return block(new, || unsafe {
                self.0.realloc(start.as_ptr(), old, new.size())
            });
        }
        let moved = self.allocate(new)?;
        // SAFETY: Both blocks have that many bytes, and both are allocated, so they are apart.
        unsafe { start.copy_to_nonoverlapping(moved.cast(), old.size().min(new.size())) };
        // SAFETY: The caller's promise.
        unsafe { self.deallocate(start, old) };
        Ok(moved)
    }
}

// SAFETY: Blocks come from the heap and go back to it with the same layout. The heap is borrowed,
// so it stays put for as long as any copy of the adapter lives.
unsafe impl<H: GlobalAlloc> Allocator for GlobalAllocAdapter<'_, H> {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: `block` asks only for a size that is not zero.
        block(layout, || unsafe { self.0.alloc(layout) })
    }

    fn allocate_zeroed(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: As for `allocate`.
        block(layout, || unsafe { self.0.alloc_zeroed(layout) })
    }

    unsafe fn grow(
        &self,
        start: NonNull<u8>,
        old: Layout,
        new: Layout,
    ) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: The caller's promise.
        unsafe { self.resize(start, old, new) }
    }

    unsafe fn grow_zeroed(
        &self,
        start: NonNull<u8>,
        old: Layout,
        new: Layout,
    ) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: The caller's promise.
        let grown = unsafe { self.grow(start, old, new) }?;
        let added = grown.cast::<u8>().as_ptr().wrapping_add(old.size());
        // SAFETY: The block has `new.size()` bytes, which the caller keeps to at least `old.size()`.
        unsafe { added.write_bytes(0, new.size() - old.size()) };
        Ok(grown)
    }

    unsafe fn shrink(
        &self,
        start: NonNull<u8>,
        old: Layout,
        new: Layout,
    ) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: The caller's promise.
        unsafe { self.resize(start, old, new) }
    }

    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        if layout.size() != 0 {
            // SAFETY: A block of this size came from the heap, with exactly the size asked for.
            unsafe { self.0.dealloc(start.as_ptr(), layout) }
        }
    }
}
