//! Owned memory, on an allocator that checks.

use byteflip::{Buffer, Error};

use super::Arena;
use crate::Transcript;

pub fn buffers(t: &mut Transcript, scratch: &mut [u8]) {
    let arena = Arena::new(scratch);

    t.record("no records");
    let empty = Buffer::<u8, _>::zeroed(0, &arena).and_then(Buffer::cast::<u32>);
    t.expect("length", empty.map(|words| words.len()), Ok(0));
    t.expect("requests", arena.requests(), 0);

    t.record("half the address space in records");
    let error = Buffer::<u32, _>::zeroed(usize::MAX / 2, &arena).err();
    t.expect(
        "too large",
        matches!(error, Some(Error::TooLarge { .. })),
        true,
    );
    t.expect("requests", arena.requests(), 0);

    t.record("8 bytes to u32 and back");
    let words = Buffer::<u8, _>::zeroed(8, &arena)
        .and_then(Buffer::cast::<u32>)
        .unwrap();
    t.expect("words", &*words, &[0, 0]);
    let bytes = words.cast::<u8>().unwrap();
    t.expect("bytes", bytes.len(), 8);
    let (error, bytes) = bytes.try_cast::<[u8; 3]>().unwrap_err();
    t.expect(
        "no fit",
        error,
        Error::Ragged {
            len: 8,
            record_size: 3,
        },
    );
    t.expect("requests", arena.requests(), 1);
    drop(bytes);
    t.expect("blocks after the drop", arena.blocks_in_use(), 0);

    t.record("22 records of 42 bytes");
    let records = Buffer::<[u16; 21], _>::zeroed(22, &arena).unwrap();
    t.expect("bytes allocated", arena.bytes_in_use(), 924);
    t.expect(
        "initialised",
        records.iter().all(|record| *record == [0; 21]),
        true,
    );
    t.expect("address mod 16", records.as_ptr().addr() % 16, 0);

    t.record("more than the arena holds");
    let error = Buffer::<u16, _>::zeroed(2048, &arena).err();
    t.expect("error", error, Some(Error::OutOfMemory { bytes: 4096 }));
}
