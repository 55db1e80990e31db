//! An allocator that checks how it is used.

#![allow(unsafe_code, reason = "`Allocator` is an unsafe trait")]

use core::{
    alloc::Layout,
    cell::{Cell, RefCell},
    ptr::NonNull,
};

use allocator_api2::alloc::{AllocError, Allocator};

/// Hands out dirty blocks that are aligned no better than asked, and panics unless each is freed
/// once, exactly as it was allocated.
pub(crate) struct Arena<'a> {
    unused: Cell<&'a mut [u8]>,
    in_use: RefCell<heapless::Vec<(NonNull<u8>, Layout), 4>>,
    requests: Cell<usize>,
}

impl<'a> Arena<'a> {
    pub fn new(memory: &'a mut [u8]) -> Self {
        memory.fill(0xA5);
        Self {
            unused: Cell::new(memory),
            in_use: RefCell::default(),
            requests: Cell::new(0),
        }
    }

    pub fn requests(&self) -> usize {
        self.requests.get()
    }

    pub fn blocks_in_use(&self) -> usize {
        self.in_use.borrow().len()
    }

    pub fn bytes_in_use(&self) -> usize {
        let blocks = self.in_use.borrow();
        blocks.iter().map(|(_, layout)| layout.size()).sum()
    }
}

// SAFETY: Each block is split off the borrowed memory for good, so blocks never overlap, and they
// stay valid for as long as the arena does.
unsafe impl Allocator for Arena<'_> {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        self.requests.update(|count| count + 1);
        let mut unused = self.unused.take();
        let odd_multiple = layout.align() + unused.as_ptr().align_offset(2 * layout.align());
        let block = unused.split_off_mut(..odd_multiple.saturating_add(layout.size()));
        self.unused.set(unused);
        let block = NonNull::from(&mut block.ok_or(AllocError)?[odd_multiple..]);
        let mut in_use = self.in_use.borrow_mut();
        in_use
            .push((block.cast(), layout))
            .map_err(|_| AllocError)?;
        Ok(block)
    }

    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        let mut in_use = self.in_use.borrow_mut();
        let index = in_use.iter().position(|block| *block == (start, layout));
        in_use.swap_remove(index.expect("a block was not freed as it was allocated"));
    }
}
