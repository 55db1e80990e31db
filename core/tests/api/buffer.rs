#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::RefCell,
};

use byteflip::{Allocator, Buffer, Error, GlobalAllocAdapter};

/// A heap that hands out dirty memory, logs each size, and checks each block's return.
#[derive(Default)]
pub struct CheckingHeap {
    live: RefCell<Vec<(*mut u8, Layout)>>,
    pub sizes: RefCell<Vec<usize>>,
}

pub const HEAP_LIMIT: usize = 1 << 20;

// SAFETY: It passes each request on to the system's allocator, or refuses it.
unsafe impl GlobalAlloc for CheckingHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.sizes.borrow_mut().push(layout.size());
        if layout.size() > HEAP_LIMIT {
            return std::ptr::null_mut();
        }
        // SAFETY: The caller's promise.
        let block = unsafe { System.alloc(layout) };
        // SAFETY: The block has that size.
        unsafe { block.write_bytes(0xDD, layout.size()) };
        self.live.borrow_mut().push((block, layout));
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let mut live = self.live.borrow_mut();
        let index = live
            .iter()
            .position(|entry| *entry == (block, layout))
            .expect("not freed as allocated");
        live.swap_remove(index);
        // SAFETY: It was allocated so.
        unsafe { System.dealloc(block, layout) }
    }
}

impl Drop for CheckingHeap {
    fn drop(&mut self) {
        assert!(self.live.borrow().is_empty(), "a block leaked");
    }
}

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
struct Paragraph([u8; 16]);

#[test]
fn a_new_buffer_is_zeroed_aligned_and_sized_in_elements() {
    let heap = CheckingHeap::default();
    let buffer = Buffer::<[u16; 21], _>::zeroed(22, GlobalAllocAdapter(&heap)).unwrap();
    assert!((&buffer).into_iter().eq(&[[0; 21]; 22]));
    assert_eq!(buffer.as_ptr().addr() % 16, 0);
    assert_eq!(*heap.sizes.borrow(), [924]);
}

#[test]
fn a_cast_keeps_the_memory_and_frees_it_as_allocated() {
    let heap = CheckingHeap::default();
    let mut bytes = Buffer::<u8, _>::zeroed(16, GlobalAllocAdapter(&heap)).unwrap();
    bytes.as_mut().fill(1);
    let address = bytes.as_ptr().addr();
    let bytes = bytes.cast::<Paragraph>().unwrap();
    let words = bytes.cast::<u32>().unwrap();
    assert_eq!(
        (words.as_ptr().addr(), format!("{words:x?}")),
        (address, "[1010101, 1010101, 1010101, 1010101]".into())
    );
    assert_eq!(words.cast::<u8>().unwrap().as_ref(), [1; 16]);
    assert_eq!(*heap.sizes.borrow(), [16]);
}

#[test]
fn a_failed_cast_hands_the_buffer_back() {
    let heap = CheckingHeap::default();
    let bytes = Buffer::<u8, _>::zeroed(64, GlobalAllocAdapter(&heap)).unwrap();
    let (error, bytes) = bytes.try_cast::<[u8; 3]>().unwrap_err();
    assert_eq!(
        error,
        Error::Ragged {
            len: 64,
            record_size: 3
        }
    );
    assert_eq!(
        bytes.cast::<CacheLine>().unwrap_err(),
        Error::Misaligned {
            needed: 64,
            found: 16
        }
    );
}

#[test]
fn empty_and_impossible_buffers_never_reach_the_heap() {
    let heap = CheckingHeap::default();
    let allocator = GlobalAllocAdapter(&heap);
    let empty = Buffer::<u8, _>::zeroed(0, allocator)
        .unwrap()
        .cast::<CacheLine>()
        .unwrap();
    assert_eq!((empty.len(), empty.as_ptr().addr() % 64), (0, 0));
    let count = usize::MAX / 2;
    assert_eq!(
        Buffer::<u32, _>::zeroed(count, allocator).unwrap_err(),
        Error::TooLarge {
            count,
            record_size: 4
        }
    );

    let nothing = Layout::new::<()>();
    let block = allocator.allocate(nothing).unwrap();
    // SAFETY: It was just allocated so.
    unsafe { allocator.deallocate(block.cast(), nothing) };
    assert_eq!(*heap.sizes.borrow(), []);
}

#[test]
fn running_out_of_memory_is_an_error() {
    let heap = CheckingHeap::default();
    let error = Buffer::<u16, _>::zeroed(HEAP_LIMIT, GlobalAllocAdapter(&heap)).unwrap_err();
    assert_eq!(
        error,
        Error::OutOfMemory {
            bytes: 2 * HEAP_LIMIT
        }
    );
}

#[test]
fn the_adapter_keeps_a_block_s_bytes_through_every_change_of_layout() {
    let heap = CheckingHeap::default();
    let allocator = GlobalAllocAdapter(&heap);
    let layouts = [(4, 1), (8, 1), (16, 64), (6, 64), (3, 2), (0, 2), (2, 2)]
        .map(|(size, align)| Layout::from_size_align(size, align).unwrap());
    let mut block = allocator.allocate_zeroed(layouts[0]).unwrap();
    let mut expected = vec![0; 4];
    for &[old, new] in layouts.array_windows() {
        let too_large = Layout::from_size_align(2 * HEAP_LIMIT, new.align()).unwrap();
        // SAFETY: The block has the layout `old`, and it grows.
        assert!(unsafe { allocator.grow(block.cast(), old, too_large) }.is_err());
        // SAFETY: The block is allocated, and every byte of it is initialised.
        let bytes = unsafe { block.as_mut() };
        assert_eq!(*bytes, expected);
        expected = (1..=old.size() as u8).collect();
        bytes.copy_from_slice(&expected);
        expected.resize(new.size(), 0);
        block = match new.size() > old.size() {
            // SAFETY: The block has the layout `old`, and it grows.
            true => unsafe { allocator.grow_zeroed(block.cast(), old, new) },
            // SAFETY: Likewise, and it shrinks.
            false => unsafe { allocator.shrink(block.cast(), old, new) },
        }
        .unwrap();
        assert_eq!(block.addr().get() % new.align(), 0);
    }
    // SAFETY: The block has the last layout.
    unsafe { allocator.deallocate(block.cast(), layouts[6]) };
}
