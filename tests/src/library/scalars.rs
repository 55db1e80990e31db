//! Single values. `black_box` leaves the work to the target's CPU instead of the compiler.

use core::hint::black_box;

use byteflip::{
    Endian, Feed, I24, I48, Reader, Record, U24, U48, Writer, swap_f32, swap_f64, swap_i16,
    swap_i24, swap_i32, swap_i48, swap_i64, swap_i128, swap_u16, swap_u24, swap_u32, swap_u48,
    swap_u64, swap_u128, unswap_f32, unswap_f64,
};

use crate::{Hex, Transcript};

pub fn integers(t: &mut Transcript, _: &mut [u8]) {
    t.record("unsigned");
    t.expect("u16", Hex(swap_u16(black_box(0x12AB))), Hex(0xAB12));
    t.expect("u24", Hex(swap_u24(black_box(0x12_34AB))), Hex(0xAB_3412));
    t.expect(
        "u32",
        Hex(swap_u32(black_box(0x1234_ABCD))),
        Hex(0xCDAB_3412),
    );
    t.expect(
        "u48",
        Hex(swap_u48(black_box(0x1122_3344_55F6))),
        Hex(0xF655_4433_2211),
    );
    t.expect(
        "u64",
        Hex(swap_u64(black_box(0x1122_3344_5566_77F8))),
        Hex(0xF877_6655_4433_2211),
    );
    t.expect(
        "u128",
        Hex(swap_u128(black_box(
            0x0102_0304_0506_0708_090A_0B0C_0D0E_0FF0,
        ))),
        Hex(0xF00F_0E0D_0C0B_0A09_0807_0605_0403_0201),
    );

    t.record("no sign is shifted in");
    t.expect("i16", swap_i16(black_box(0x8001_u16.cast_signed())), 0x0180);
    t.expect("i24", swap_i24(black_box(-0x01_0001)), -2);
    t.expect("i32", swap_i32(black_box(i32::MIN + 1)), 0x0100_0080);
    t.expect("i48", swap_i48(black_box(-0x0100_0000_0001)), -2);
    t.expect("i64", swap_i64(black_box(i64::MIN)), 0x80);
    t.expect("i128", swap_i128(black_box(i128::MIN)), 0x80);

    t.record("big-endian bytes");
    t.expect("i24", first(&[0xFF, 0xFF, 0xFE]).map(I24::get), Some(-2));
    t.expect(
        "u24",
        first(&[0xFF, 0xFF, 0xFE]).map(U24::get),
        Some(16_777_214),
    );
    t.expect(
        "i32",
        first::<i32>(&[0xFF, 0xFF, 0x73, 0xC3]),
        Some(-35_901),
    );
    t.expect(
        "i48",
        first(&[0xFF, 0xFF, 0xFF, 0xFF, 0xFE, 0]).map(I48::get),
        Some(-512),
    );
    t.expect(
        "u48",
        first(&[1, 0, 0, 0, 0, 2]).map(U48::get),
        Some(1_099_511_627_778),
    );
}

/// An x87 register changes a signalling NaN, and an ordinary number's swapped bits may spell one.
pub fn floats(t: &mut Transcript, _: &mut [u8]) {
    for (bits, swapped) in [(0x0100_807F, 0x7F80_0001), (0x3F80_807F, 0x7F80_803F)] {
        t.record(format_args!("f32 {bits:08X}"));
        let got = black_box(swap_f32(black_box(f32::from_bits(bits))));
        t.expect("swapped", Hex(got), Hex(swapped));
        t.expect("and back", Hex(unswap_f32(got).to_bits()), Hex(bits));
    }

    t.record("f64 3FF000000000F07F");
    let got = black_box(swap_f64(black_box(f64::from_bits(0x3FF0_0000_0000_F07F))));
    t.expect("swapped", Hex(got), Hex(0x7FF0_0000_0000_F03F));
    t.expect(
        "and back",
        Hex(unswap_f64(got).to_bits()),
        Hex(0x3FF0_0000_0000_F07F),
    );

    t.record("f32 NaNs keep their bits");
    let big = [0x7F, 0xA0, 0, 1, 0x7F, 0xC0, 0, 1, 1, 0, 0x80, 0x7F];
    let mut floats = [0_f32; 3];
    byteflip::decode(black_box(&big), Endian::Big, &mut floats).unwrap();
    let bits: &[u32] = bytemuck::cast_slice(&floats);
    t.expect(
        "decoded",
        Hex(bits),
        Hex(&[0x7FA0_0001, 0x7FC0_0001, 0x0100_807F]),
    );
    let mut little = [0; 12];
    byteflip::encode(black_box(&floats), Endian::Little, &mut little).unwrap();
    t.expect(
        "encoded",
        Hex(little),
        Hex([1, 0, 0xA0, 0x7F, 1, 0, 0xC0, 0x7F, 0x7F, 0x80, 0, 1]),
    );

    t.record("f64 NaNs keep their bits");
    let little = [0xA2, 0x07, 0, 0, 0, 0, 0xF0, 0x7F];
    let mut floats = [0_f64];
    byteflip::decode(black_box(&little), Endian::Little, &mut floats).unwrap();
    let bits: &[u64] = bytemuck::cast_slice(&floats);
    t.expect("decoded", Hex(bits), Hex(&[0x7FF0_0000_0000_07A2]));
    let mut big = [0; 8];
    byteflip::encode(black_box(&floats), Endian::Big, &mut big).unwrap();
    t.expect(
        "encoded",
        Hex(big),
        Hex([0x7F, 0xF0, 0, 0, 0, 0, 0x07, 0xA2]),
    );
}

/// These calls pass each record by value.
pub fn floats_by_value(t: &mut Transcript, _: &mut [u8]) {
    by_value::<f32>(t, &[1, 0, 0x80, 0x7F], None);
    by_value::<f64>(t, &[0x3F, 0xF0, 0, 0, 0, 0, 0xF0, 0x7F], None);
    by_value::<f32>(t, &[0x7F, 0xA0, 0, 1], Some(&[0x7F, 0xE0, 0, 1]));
    by_value::<f64>(
        t,
        &[0x7F, 0xF0, 0, 0, 0, 0, 0x07, 0xA2],
        Some(&[0x7F, 0xF8, 0, 0, 0, 0, 0x07, 0xA2]),
    );
}

/// A signalling NaN comes with its `quiet` form, which on x87 any move of a float may give.
fn by_value<T: Record>(t: &mut Transcript, big: &[u8], quiet: Option<&[u8]>) {
    let quiet = quiet.filter(|_| cfg!(all(target_arch = "x86", not(target_feature = "sse2"))));
    t.record(format_args!("{:?}", Hex(big)));
    let mut expect = |call, value: &T| {
        let mut bytes = [0; 8];
        let bytes = &mut bytes[..big.len()];
        let mut writer = Writer::new(bytes, black_box(Endian::Big));
        writer.write(black_box(value)).unwrap();
        t.expect(call, bytes == big || Some(&*bytes) == quiet, true);
    };
    let (big, order) = black_box((big, Endian::Big));
    expect("view", &first(big).unwrap());
    expect("reader", &Reader::new(big, order).read().unwrap());
    let mut feed = Feed::new(order);
    for byte in big.chunks(1) {
        feed.push(byte, |value| expect("feed", &value));
    }
}

fn first<T: Record>(big: &[u8]) -> Option<T> {
    byteflip::view(black_box(big), Endian::Big).ok()?.first()
}
