#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    fs, io,
    path::PathBuf,
    ptr::NonNull,
};

use byteflip::{
    AllocError, Allocator, Error, Global, GlobalAllocAdapter, SlurpError, slurp, slurp_into,
    slurp_reader, slurp_reader_into,
};
use embedded_io::ErrorKind;

use crate::{
    buffer::{CheckingHeap, HEAP_LIMIT},
    reference::distinct_bytes,
};

fn file_with(content: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    file
}

/// Gives at most seven bytes a read, and then `end`.
struct Trickle<'a> {
    rest: &'a [u8],
    end: Result<usize, ErrorKind>,
}

impl embedded_io::ErrorType for Trickle<'_> {
    type Error = ErrorKind;
}

impl embedded_io::Read for Trickle<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        let len = bytes.len().min(7);
        if self.rest.is_empty() {
            self.end
        } else {
            Ok(io::Read::read(&mut self.rest, &mut bytes[..len]).unwrap())
        }
    }
}

#[test]
fn a_file_s_exact_bytes_take_one_allocation() {
    let heap = CheckingHeap::default();
    for content in [&[0x20, 0x0A, 0x0D, 0x1A, 0x00][..], &[]] {
        let file = file_with(content);
        assert_eq!(*slurp(&file, GlobalAllocAdapter(&heap)).unwrap(), *content);
        assert_eq!(slurp_into(&file, &mut [9; 5]).unwrap(), content);
    }
    assert_eq!(*heap.sizes.borrow(), [5]);
}

#[test]
fn a_missing_file_a_folder_and_a_short_slice_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    let missing = slurp(folder.path().join("missing"), Global);
    assert!(
        matches!(missing, Err(SlurpError::Io(error)) if error.kind() == io::ErrorKind::NotFound)
    );
    assert!(matches!(slurp(&folder, Global), Err(SlurpError::Io(_))));
    assert!(matches!(
        slurp_into(file_with(b"12345"), &mut [0; 4]),
        Err(SlurpError::TooLong { capacity: 4 })
    ));
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_is_read_to_its_end() {
    use std::{io::Write, os::fd::AsRawFd};
    let content = distinct_bytes(200_000);
    let (reader, mut writer) = io::pipe().unwrap();
    let sent = content.clone();
    std::thread::spawn(move || writer.write_all(&sent));
    assert!(*slurp(format!("/dev/fd/{}", reader.as_raw_fd()), Global).unwrap() == content);
}

#[test]
fn a_file_that_changes_size_is_an_error() {
    /// Resizes the file between the look at its size and the first read.
    struct Meddler(PathBuf, u64);
    // SAFETY: It passes each request on to the system's allocator.
    unsafe impl GlobalAlloc for Meddler {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            fs::File::options()
                .write(true)
                .open(&self.0)
                .unwrap()
                .set_len(self.1)
                .unwrap();
            // SAFETY: The caller's promise.
            unsafe { System.alloc(layout) }
        }
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: The caller's promise.
            unsafe { System.dealloc(block, layout) }
        }
    }
    for new_len in [0, 4, 200] {
        let file = file_with(&[1; 10]);
        let meddler = Meddler(file.path().into(), new_len);
        let result = slurp(&file, GlobalAllocAdapter(&meddler));
        assert!(
            matches!(result, Err(SlurpError::Changed { before: 10, after }) if after == new_len)
        );
    }
}

#[test]
fn short_reads_give_everything_whatever_was_expected() {
    let heap = CheckingHeap::default();
    for len in [0, 1, 64, 65, 1000] {
        let content = distinct_bytes(len);
        let reader = || Trickle {
            rest: &content,
            end: Ok(0),
        };
        for expected_len in [0, 1, len, 5000] {
            assert_eq!(
                *slurp_reader(reader(), expected_len, GlobalAllocAdapter(&heap)).unwrap(),
                content
            );
        }
        assert_eq!(
            *slurp_reader_into(reader(), &mut [0; 1000]).unwrap(),
            content
        );
    }
}

#[test]
fn a_failure_part_way_gives_no_part() {
    let heap = CheckingHeap::default();
    let failing = Trickle {
        rest: &[1; 100],
        end: Err(ErrorKind::TimedOut),
    };
    assert_eq!(
        slurp_reader(failing, 0, GlobalAllocAdapter(&heap)).unwrap_err(),
        SlurpError::Io(ErrorKind::TimedOut)
    );

    let too_much = vec![1; HEAP_LIMIT + 1];
    let error = slurp_reader(&too_much[..], 0, GlobalAllocAdapter(&heap)).unwrap_err();
    assert_eq!(
        error,
        SlurpError::Memory(Error::OutOfMemory {
            bytes: 2 * HEAP_LIMIT
        })
    );
}

#[test]
fn a_full_arena_keeps_a_block_that_it_cannot_shrink() {
    /// Has room for one block.
    struct OneBlock(std::cell::Cell<bool>, CheckingHeap);
    // SAFETY: It passes each request on to another heap, or refuses it.
    unsafe impl GlobalAlloc for OneBlock {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if self.0.replace(true) {
                return std::ptr::null_mut();
            }
            // SAFETY: The caller's promise.
            unsafe { self.1.alloc(layout) }
        }
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: The caller's promise.
            unsafe { self.1.dealloc(block, layout) }
        }
    }
    let heap = OneBlock(false.into(), CheckingHeap::default());
    assert_eq!(
        *slurp_reader(&b"abc"[..], 100, GlobalAllocAdapter(&heap)).unwrap(),
        *b"abc"
    );
}

#[test]
fn an_allocator_never_sees_an_empty_block() {
    struct NoneEmpty;
    // SAFETY: It passes each request on to the global allocator.
    unsafe impl Allocator for NoneEmpty {
        fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
            assert_ne!(layout.size(), 0);
            Global.allocate(layout)
        }
        unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
            assert_ne!(layout.size(), 0);
            // SAFETY: The caller's promise.
            unsafe { Global.deallocate(block, layout) }
        }
    }
    for (content, expected_len) in [(&b"abc"[..], 0), (b"", 3)] {
        assert_eq!(
            *slurp_reader(content, expected_len, NoneEmpty).unwrap(),
            *content
        );
    }
}

#[test]
#[ignore = "it takes 1 GiB: .ci/hardening runs it"]
fn an_endless_file_is_refused() {
    let error = slurp("/dev/zero", Global).unwrap_err();
    assert!(matches!(error, SlurpError::TooLong { capacity } if capacity == 1 << 30));
}
