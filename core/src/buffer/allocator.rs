//! The allocator interface. No other module names the crate that it comes from.

use core::{
    alloc::{GlobalAlloc, Layout},
    ptr::{self, NonNull},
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

// SAFETY: Blocks come from the heap and go back to it with the same layout. The heap is borrowed,
// so it stays put for as long as any copy of the adapter lives.
unsafe impl<H: GlobalAlloc> Allocator for GlobalAllocAdapter<'_, H> {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let start = match layout.size() {
            0 => ptr::without_provenance_mut(layout.align()),
            // SAFETY: The size is not zero.
            _ => unsafe { self.0.alloc(layout) },
        };
        NonNull::new(ptr::slice_from_raw_parts_mut(start, layout.size())).ok_or(AllocError)
    }

    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        if layout.size() != 0 {
            // SAFETY: A block of this size came from `alloc`, with exactly the size asked for.
            unsafe { self.0.dealloc(start.as_ptr(), layout) }
        }
    }
}
