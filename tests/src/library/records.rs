//! Records of mixed fields, derived and from text.

use core::hint::black_box;

use byteflip::{Endian, I24, Layout, Record};
use bytemuck::{Pod, Zeroable};

use crate::{Hex, Transcript};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Record)]
#[repr(C)]
pub struct Face {
    corners: [u16; 4],
    normal: [i16; 3],
    tile: u8,
    flags: u8,
    colour: [u8; 4],
}

pub const FACE: Face = Face {
    corners: [1, 0x0203, 0x0405, 0xFFFE],
    normal: [-4096, 2, -2],
    tile: 9,
    flags: 0x81,
    colour: [126, 106, 125, 0],
};
pub const FACE_BIG: [u8; 20] =
    *b"\0\x01\x02\x03\x04\x05\xFF\xFE\xF0\0\0\x02\xFF\xFE\x09\x81\x7E\x6A\x7D\0";
pub const FACE_LITTLE: [u8; 20] =
    *b"\x01\0\x03\x02\x05\x04\xFE\xFF\0\xF0\x02\0\xFE\xFF\x09\x81\x7E\x6A\x7D\0";

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(transparent)]
struct Id(u16);

/// Odd in size, with no field at its natural alignment.
#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
pub struct Sample {
    channel: u8,
    gain: f32,
    level: I24,
    ids: [Id; 2],
    marker: u8,
    time: u64,
}

pub fn derived(t: &mut Transcript, _: &mut [u8]) {
    for (order, bytes) in [(Endian::Big, FACE_BIG), (Endian::Little, FACE_LITTLE)] {
        t.record(format_args!("face, {order}"));
        let mut faces = [Face::zeroed()];
        byteflip::decode(black_box(&bytes), order, &mut faces).unwrap();
        t.expect("decode", faces[0], FACE);

        let mut encoded = [0; 20];
        byteflip::encode(black_box(&[FACE]), order, &mut encoded).unwrap();
        t.expect("encode", Hex(encoded), Hex(bytes));
    }

    t.record("packed sample");
    let big = b"\x07\x3F\x80\x80\x7F\xFF\xFF\xFE\0\x01\x01\0\x55\0\0\0\x01\0\0\0\x02";
    let samples = byteflip::view::<Sample>(black_box(big), Endian::Big).unwrap();
    let Sample {
        channel,
        gain,
        level,
        ids,
        marker,
        time,
    } = samples.first().unwrap();
    t.expect("channel", channel, 7);
    t.expect("gain", Hex(gain.to_bits()), Hex(0x3F80_807F));
    t.expect("level", level.get(), -2);
    t.expect("ids", ids.map(|id| id.0), [1, 256]);
    t.expect("marker", marker, 0x55);
    t.expect("time", time, 4_294_967_298);
}

pub fn layouts(t: &mut Transcript, _: &mut [u8]) {
    t.record("face");
    let mut bytes = [0; 20];
    Layout::of::<Face>()
        .swap_into(black_box(&FACE_BIG), &mut bytes)
        .unwrap();
    t.expect("derived", Hex(bytes), Hex(FACE_LITTLE));
    t.expect(
        "text",
        swapped("u16[4] i16[3] u8 u8 u8[4]", FACE_BIG),
        Hex(FACE_LITTLE),
    );

    t.record("narrow fields are not one wide field");
    t.expect(
        "i16 u16",
        swapped("i16 u16", [0, 0, 0, 4]),
        Hex([0, 0, 4, 0]),
    );

    t.record("c(u8 u32 u16)");
    let layout = Layout::parse(black_box("c(a:u8 b:u32 c:u16)")).unwrap();
    t.expect("size", layout.size(), 12);
    let offsets = ["a", "b", "c"].map(|name| {
        let field = layout.fields().find(|field| field.name == Some(name));
        field.map(|field| field.offset)
    });
    t.expect("offsets", offsets, [Some(0), Some(4), Some(8)]);
    t.expect(
        "swapped",
        swapped("c(u8 u32 u16)", [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
        Hex([0, 1, 2, 3, 7, 6, 5, 4, 9, 8, 10, 11]),
    );

    t.record("bad text");
    for (text, column) in [("u16 u17", 5), ("u8 f16[2]", 4)] {
        let error = Layout::parse(black_box(text)).err();
        t.expect(text, error.map(|error| error.column), Some(column));
    }
    t.expect(
        "overflow",
        Layout::parse(black_box("u64[4294967297]")).is_err(),
        true,
    );
}

fn swapped<const N: usize>(layout: &str, mut bytes: [u8; N]) -> Hex<[u8; N]> {
    Layout::parse(black_box(layout))
        .unwrap()
        .swap(&mut bytes)
        .unwrap();
    Hex(bytes)
}
