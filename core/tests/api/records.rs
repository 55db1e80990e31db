//! Derived records, against the same fields as text and against the reference.

use std::{marker::PhantomData, num::Wrapping};

use byteflip::{Endian, I24, Kernel, Layout, Record, U48};
use bytemuck::{Pod, Zeroable};

use crate::reference::{distinct_bytes, runs, swapped};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Record)]
#[repr(C)]
struct Face {
    corners: [u16; 4],
    normal: [i16; 3],
    tile: u8,
    r#type: u8,
    colour: [u8; 4],
}

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(transparent)]
struct Id(u32);

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct Pair<A, B>(A, B);

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct Everything {
    tag: u8,
    id: Id,
    sample: I24,
    address: U48,
    mass: f64,
    key: i128,
    grid: [[i16; 3]; 2],
    pairs: [Pair<u8, f32>; 2],
}

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct Counted<const N: usize> {
    count: u8,
    values: [Pair<u16, u8>; N],
}

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(transparent)]
struct Offset<T>(Wrapping<u32>, PhantomData<T>);

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct WithEmptyFields {
    tag: u8,
    nothing: [[Pair<u8, u16>; 0]; 2],
    next: Offset<Face>,
}

fn check<T: Record>(text: &str, widths: &[usize]) {
    assert_eq!(Layout::of::<T>().to_string(), text);
    assert_eq!(Layout::of::<T>(), Layout::parse(text).unwrap());
    let foreign = Endian::NATIVE.opposite();
    for count in [0, 1, 2, 7, 3000 / size_of::<T>()] {
        let input = distinct_bytes(count * size_of::<T>());
        let expected = swapped(widths, &input);

        let mut records = vec![T::zeroed(); count];
        byteflip::decode(&input, foreign, &mut records).unwrap();
        assert!(
            bytemuck::cast_slice::<T, u8>(&records) == expected,
            "decoding {count} of {text}"
        );
        let viewed: Vec<T> = byteflip::view(&input, foreign).unwrap().iter().collect();
        assert!(
            bytemuck::cast_slice::<T, u8>(&viewed) == expected,
            "viewing {count} of {text}"
        );

        for kernel in Kernel::available() {
            for layout in [Layout::of::<T>(), Layout::parse(text).unwrap()] {
                let layout = layout.with_kernel(kernel);
                let (mut in_place, mut copied) = (input.clone(), vec![0; input.len()]);
                layout.swap(&mut in_place).unwrap();
                layout.swap_into(&input, &mut copied).unwrap();
                assert!(
                    in_place == expected && copied == expected,
                    "{count} of {text} on {kernel:?}"
                );
            }
        }
    }
    let input = distinct_bytes(size_of::<T>());
    let [record] = byteflip::decode_array::<T, 1>(&input, foreign).unwrap();
    assert!(
        bytemuck::bytes_of(&record) == swapped(widths, &input),
        "the const form of {text}"
    );
}

#[test]
fn fields_get_their_values() {
    let bytes = [
        0, 1, 0, 2, 0, 3, 1, 0, 0xFF, 0xFE, 0x10, 0, 0, 0, 5, 6, 0x7E, 0x6A, 0x7D, 0,
    ];
    let face = Face {
        corners: [1, 2, 3, 256],
        normal: [-2, 4096, 0],
        tile: 5,
        r#type: 6,
        colour: [126, 106, 125, 0],
    };
    assert_eq!(
        byteflip::view(&bytes, Endian::Big).unwrap().first(),
        Some(face)
    );
}

#[test]
fn every_kind_of_struct() {
    check::<Face>(
        "corners:u16[4] normal:i16[3] tile:u8 type:u8 colour:u8[4]",
        &runs(&[(2, 7), (1, 6)]),
    );
    check::<Id>("u32", &[4]);
    check::<WithEmptyFields>("tag:u8 next:u32", &[1, 4]);
    check::<Pair<u8, u64>>("u8 u64", &[1, 8]);
    check::<[Pair<u8, u64>; 3]>("(u8 u64)[3]", &[1, 8]);
    check::<Counted<200>>(
        "count:u8 values:(u16 u8)[200]",
        &[vec![1], [2, 1].repeat(200)].concat(),
    );
    check::<Everything>(
        "tag:u8 id:u32 sample:i24 address:u48 mass:f64 key:i128 grid:(i16[3])[2] pairs:(u8 f32)[2]",
        &[1, 4, 3, 6, 8, 16, 2, 2, 2, 2, 2, 2, 1, 4, 1, 4],
    );
}

#[test]
fn a_header_of_90_fields_and_30_000_floats() {
    macro_rules! header {
        ($($wide:ident $half:ident $other:ident)+) => {{
            #[derive(Clone, Copy, Pod, Zeroable, Record)]
            #[repr(C)]
            struct Trace {
                $($wide: i32, $half: i16, $other: u16,)+
                samples: [f32; 30_000],
            }
            let text = concat!($(stringify!($wide), ":i32 ", stringify!($half), ":i16 ", stringify!($other), ":u16 ",)+ "samples:f32[30000]");
            assert_eq!(size_of::<Trace>(), 240 + 120_000);
            check::<Trace>(text, &[[4, 2, 2].repeat(30), vec![4; 30_000]].concat());
        }};
    }
    header!(
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9
        d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
        g0 g1 g2 g3 g4 g5 g6 g7 g8 g9 h0 h1 h2 h3 h4 h5 h6 h7 h8 h9 i0 i1 i2 i3 i4 i5 i6 i7 i8 i9
    );
}
