//! Slices of plain numbers.

use core::{array, hint::black_box};

use byteflip::{Endian, Error, Record, U24, decode, decode_in_place, encode, swap_bytes, view};

use crate::{Hex, Transcript};

/// Against literal bytes, because a round trip would hide a wrong permutation.
pub fn literal_bytes(t: &mut Transcript, _: &mut [u8]) {
    fn counting_swapped<T: Record, const N: usize>() -> [u8; N] {
        let mut bytes = black_box(array::from_fn(|index| index as u8));
        swap_bytes::<T>(&mut bytes).unwrap();
        bytes
    }
    t.record("0, 1, 2, ... swapped");
    t.expect(
        "u16",
        counting_swapped::<u16, _>(),
        [1, 0, 3, 2, 5, 4, 7, 6, 9, 8],
    );
    t.expect(
        "u24",
        counting_swapped::<U24, _>(),
        [2, 1, 0, 5, 4, 3, 8, 7, 6],
    );
    t.expect(
        "u32",
        counting_swapped::<u32, _>(),
        [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8],
    );
    t.expect(
        "u64",
        counting_swapped::<u64, _>(),
        [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8],
    );
    t.expect(
        "u128",
        counting_swapped::<u128, _>(),
        [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
    );

    t.record("swap");
    let mut words = black_box([0x1234_u16, 0xABCD]);
    byteflip::swap(&mut words);
    t.expect("u16", Hex(words), Hex([0x3412, 0xCDAB]));

    const BYTES: [u8; 4] = [0x12, 0x34, 0xAB, 0xCD];
    for (order, want) in [
        (Endian::Big, [0x1234, 0xABCD]),
        (Endian::Little, [0x3412, 0xCDAB]),
    ] {
        t.record(format_args!("12 34 AB CD, {order}"));
        let mut words: [u16; 2] = bytemuck::cast(black_box(BYTES));
        byteflip::to_native(&mut words, order);
        t.expect("to_native", Hex(words), Hex(want));

        let mut words = heapless::Vec::<u16, 2>::new();
        byteflip::decode_append(black_box(&BYTES), order, &mut words).unwrap();
        t.expect("decode_append", Hex(&words[..]), Hex(&want));

        let mut bytes = [0; 4];
        encode(black_box(&want), order, &mut bytes).unwrap();
        t.expect("encode", Hex(bytes), Hex(BYTES));
    }

    t.record("12 34 AB CD, big, at compile time");
    let table = const { byteflip::decode_array::<u16, 2>(&BYTES, Endian::Big) };
    t.expect("decode_array", Hex(table), Hex(Ok([0x1234, 0xABCD])));
}

/// SPARC, MIPS and the Cortex-M0 fault on a misaligned load.
pub fn odd_addresses(t: &mut Transcript, aligned: &mut [u8]) {
    const BIG: [u8; 16] = [0x12, 0x34, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    for offset in 1..=3 {
        t.record(format_args!("offset {offset}"));
        let bytes = black_box(&mut aligned[offset..][..16]);
        bytes.copy_from_slice(&BIG);
        let first = view::<u16>(bytes, Endian::Big).unwrap().first();
        t.expect("view", Hex(first), Hex(Some(0x1234)));

        let mut words = [0_u64; 2];
        decode(bytes, Endian::Big, &mut words).unwrap();
        t.expect(
            "decode",
            Hex(words),
            Hex([0x1234_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F]),
        );

        encode(&words, Endian::Little, bytes).unwrap();
        t.expect(
            "encode",
            Hex(&bytes[..8]),
            Hex(&[7, 6, 5, 4, 3, 2, 0x34, 0x12]),
        );

        swap_bytes::<u32>(bytes).unwrap();
        t.expect(
            "swap_bytes",
            Hex(&bytes[..8]),
            Hex(&[4, 5, 6, 7, 0x12, 0x34, 2, 3]),
        );
    }

    t.record("no bytes at offset 1");
    let words = decode_in_place::<u32>(&mut aligned[1..1], Endian::Big);
    t.expect("decode_in_place", words.map(|words| words.len()), Ok(0));
}

pub fn refusals(t: &mut Transcript, aligned: &mut [u8]) {
    for order in [Endian::Big, Endian::Little] {
        t.record(format_args!("ABCDE as u16, {order}"));
        let ragged = Some(Error::Ragged {
            len: 5,
            record_size: 2,
        });
        let bytes = &mut aligned[..5];
        bytes.copy_from_slice(b"ABCDE");
        let mut words = [7_u16; 2];
        t.expect("swap_bytes", swap_bytes::<u16>(bytes).err(), ragged);
        t.expect("decode", decode(bytes, order, &mut words).err(), ragged);
        t.expect(
            "decode_in_place",
            decode_in_place::<u16>(bytes, order).err(),
            ragged,
        );
        t.expect("view", view::<u16>(bytes, order).err(), ragged);

        t.record(format_args!("no fit, {order}"));
        t.expect(
            "output too long",
            decode(&bytes[..2], order, &mut words).err(),
            Some(Error::SizeMismatch {
                input: 2,
                output: 4,
            }),
        );
        t.expect(
            "misaligned",
            decode_in_place::<u16>(&mut bytes[1..], order).err(),
            Some(Error::Misaligned {
                needed: 2,
                found: 1,
            }),
        );
        t.expect(
            "full vector",
            byteflip::decode_append(&bytes[..4], order, &mut heapless::Vec::<u16, 1>::new()).err(),
            Some(Error::Capacity {
                needed: 2,
                available: 1,
            }),
        );

        t.record(format_args!("unchanged, {order}"));
        t.expect("bytes", &*bytes, b"ABCDE");
        t.expect("words", words, [7, 7]);
    }
}
