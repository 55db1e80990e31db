//! What callers bring: allocators and readers that may answer anything.

use core::alloc::GlobalAlloc;

use embedded_io::{ErrorKind, ErrorType, Read};

pub type Heap = byteflip::GlobalAllocAdapter<'static, AnyHeap>;

pub struct AnyHeap {
    alloc: fn(core::alloc::Layout) -> *mut u8,
    dealloc: fn(*mut u8, core::alloc::Layout),
}

// SAFETY: None is ever made.
unsafe impl GlobalAlloc for AnyHeap {
    unsafe fn alloc(&self, layout: core::alloc::Layout) -> *mut u8 {
        (self.alloc)(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: core::alloc::Layout) {
        (self.dealloc)(block, layout)
    }
}

pub struct AnyReader(fn(&mut [u8]) -> Result<usize, ErrorKind>);

impl ErrorType for AnyReader {
    type Error = ErrorKind;
}

impl Read for AnyReader {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        (self.0)(bytes)
    }
}
