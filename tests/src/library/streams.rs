//! Records that come one after another, or in pieces.

use core::{convert::Infallible, hint::black_box};

use byteflip::{Endian, Error, Feed, Reader, SlurpError, Writer};

use super::{
    Arena,
    records::{FACE, FACE_BIG, FACE_LITTLE, Face},
};
use crate::{Hex, Transcript};

pub fn cursors(t: &mut Transcript, _: &mut [u8]) {
    const BIG: [u8; 10] = [2, 0xFF, 0xFF, 0x73, 0xC3, 0x12, 0x34, 0xAB, 0xCD, 0];
    let truncated = Error::Truncated {
        offset: 9,
        needed: 2,
        available: 1,
    };

    t.record("reader");
    let mut reader = Reader::new(black_box(&BIG), Endian::Big);
    t.expect("u8", reader.read::<u8>(), Ok(2));
    t.expect("i32", reader.read::<i32>(), Ok(-35_901));
    t.expect(
        "endless view",
        reader.view::<u32>(usize::MAX / 2 + 1).is_err(),
        true,
    );
    let mut words = [0_u16; 2];
    reader.read_into(&mut words).unwrap();
    t.expect("u16[2]", Hex(words), Hex([0x1234, 0xABCD]));
    t.expect("past the end", reader.read::<u16>(), Err(truncated));
    t.expect("position", reader.position(), 9);

    t.record("writer");
    let mut bytes = [0; 10];
    let mut writer = Writer::new(black_box(&mut bytes), Endian::Big);
    writer.write(&2_u8).unwrap();
    writer.write(&-35_901_i32).unwrap();
    writer.write_all(&[0x1234_u16, 0xABCD]).unwrap();
    t.expect("past the end", writer.write(&u16::MAX), Err(truncated));
    t.expect("bytes", Hex(bytes), Hex(BIG));
}

pub fn feed(t: &mut Transcript, _: &mut [u8]) {
    for (order, face) in [(Endian::Big, FACE_BIG), (Endian::Little, FACE_LITTLE)] {
        let stream = [face; 4];
        let stream = black_box(&stream.as_flattened()[..67]);
        for chunk_len in [1, 7, 20, 33] {
            t.record(format_args!("67 bytes in chunks of {chunk_len}, {order}"));
            let mut feed = Feed::<Face>::new(order);
            let mut right = 0;
            for chunk in stream.chunks(chunk_len) {
                feed.push(chunk, |face| right += u32::from(face == FACE));
            }
            t.expect("right faces from push", right, 3);
            t.expect(
                "finish",
                feed.finish(),
                Err(Error::Ragged {
                    len: 7,
                    record_size: 20,
                }),
            );

            let mut feed = Feed::<Face>::new(order);
            let mut right = 0;
            for mut chunk in stream.chunks(chunk_len) {
                let mut room: [Face; 2] = bytemuck::zeroed();
                let faces = feed.fill(&mut chunk, &mut room);
                right += faces.iter().filter(|face| **face == FACE).count();
            }
            t.expect("right faces from fill", right, 3);
        }
    }
}

pub fn slurp(t: &mut Transcript, scratch: &mut [u8]) {
    const BYTES: &[u8] = &[0x20, 0x0A, 0x0D, 0x1A, 0x00];

    t.record("into a slice");
    let read = byteflip::slurp_reader_into(Trickle(BYTES), &mut scratch[..8]);
    t.expect("room to spare", Hex(read.as_deref()), Hex(Ok(BYTES)));
    let read = byteflip::slurp_reader_into(Trickle(BYTES), &mut scratch[..4]);
    t.expect(
        "too little room",
        read.err(),
        Some(SlurpError::TooLong { capacity: 4 }),
    );

    for expected_len in [0, 3, 5, 9] {
        t.record(format_args!(
            "into a buffer, expecting {expected_len} bytes"
        ));
        let arena = Arena::new(scratch);
        let buffer = byteflip::slurp_reader(Trickle(BYTES), expected_len, &arena).unwrap();
        t.expect("bytes", Hex(&*buffer), Hex(BYTES));
        t.expect("address mod 16", buffer.as_ptr().addr() % 16, 0);
        drop(buffer);
        t.expect("blocks in use", arena.blocks_in_use(), 0);
    }
}

/// A reader that gives at most two bytes at a time.
struct Trickle(&'static [u8]);

impl embedded_io::ErrorType for Trickle {
    type Error = Infallible;
}

impl embedded_io::Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        let len = bytes.len().min(2);
        self.0.read(&mut bytes[..len])
    }
}
