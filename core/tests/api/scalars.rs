use byteflip::*;

#[test]
fn integers() {
    const MAGIC: u32 = swap_u32(0x1234_ABCD);
    assert_eq!(MAGIC, 0xCDAB_3412);
    assert_eq!(swap_u16(0x12AB), 0xAB12);
    assert_eq!(swap_u64(0x0102_0304_F5F6_F7F8), 0xF8F7_F6F5_0403_0201);
    assert_eq!(
        swap_u128(0x0001_0203_0405_0607_0809_0A0B_0C0D_0EFF),
        0xFF0E_0D0C_0B0A_0908_0706_0504_0302_0100
    );
    assert_eq!(swap_u24(0xEE_12_34_F6), 0xF6_34_12);
    assert_eq!(swap_u48(0xEEEE_0102_0304_05F6), 0xF605_0403_0201);
}

#[test]
fn signs_come_from_the_result() {
    assert_eq!(swap_i16(0x8001_u16.cast_signed()), 0x0180);
    assert_eq!(swap_i32(0xC373_FFFF_u32.cast_signed()), -35_901);
    assert_eq!(swap_i64(0xFE), -2 << 56);
    assert_eq!(swap_i128(0xFE), -2 << 120);
    assert_eq!(swap_i24(0xFE_FF_FF), -2);
    assert_eq!(swap_i24(-256), 0x00_FF_FF);
    assert_eq!(swap_i48(0xFEFF_FFFF_FFFF), -2);
}

#[test]
fn floats_keep_bits_that_spell_a_signalling_nan_when_reversed() {
    assert_eq!(swap_f32(f32::from_bits(0x0100_807F)), 0x7F80_0001);
    assert_eq!(unswap_f32(0x7F80_0001).to_bits(), 0x0100_807F);
    assert_eq!(
        swap_f64(f64::from_bits(0x0100_0000_0000_F07F)),
        0x7FF0_0000_0000_0001
    );
    assert_eq!(
        unswap_f64(0x7FF0_0000_0000_0001).to_bits(),
        0x0100_0000_0000_F07F
    );
}

#[test]
#[ignore = "2^32 values: run it with --release --ignored"]
fn every_32_bit_value() {
    for value in 0..=u32::MAX {
        let [a, b, c, d] = std::hint::black_box(value).to_le_bytes();
        let reversed = u32::from_le_bytes([d, c, b, a]);
        assert_eq!(swap_u32(value), reversed);
        assert_eq!(swap_i32(value.cast_signed()), reversed.cast_signed());
        assert_eq!(swap_f32(f32::from_bits(value)), reversed);
        assert_eq!(unswap_f32(value).to_bits(), reversed);
    }
}

#[test]
fn odd_integers_know_their_range() {
    assert_eq!((U24::MIN.get(), U24::MAX.get()), (0, 16_777_215));
    assert_eq!((I24::MIN.get(), I24::MAX.get()), (-8_388_608, 8_388_607));
    assert_eq!((U48::MIN.get(), U48::MAX.get()), (0, 281_474_976_710_655));
    assert_eq!(
        (I48::MIN.get(), I48::MAX.get()),
        (-140_737_488_355_328, 140_737_488_355_327)
    );
    assert_eq!(U24::new(16_777_216), None);
    assert_eq!(I24::new(-8_388_609), None);
    assert_eq!(I48::new(-2).map(i64::from), Some(-2));
    assert!(I24::new(-1) < I24::new(1) && U24::new(255) < U24::new(256));
    assert_eq!(format!("{0} {0:?}", I24::MIN), "-8388608 -8388608");
}

#[test]
fn odd_integers_encode_in_their_own_width() {
    let mut bytes = [0; 6];
    encode(
        &[U48::new(0x0102_0304_0506).unwrap()],
        Endian::Big,
        &mut bytes,
    )
    .unwrap();
    assert_eq!(bytes, [1, 2, 3, 4, 5, 6]);
    encode(
        &[I24::new(-2).unwrap(), I24::new(0x01_02_03).unwrap()],
        Endian::Little,
        &mut bytes,
    )
    .unwrap();
    assert_eq!(bytes, [0xFE, 0xFF, 0xFF, 3, 2, 1]);
}

#[test]
fn the_native_order_is_the_machine_s() {
    let order = if 1_u16.to_ne_bytes() == [0, 1] {
        Endian::Big
    } else {
        Endian::Little
    };
    assert_eq!(Endian::NATIVE, order);
    assert!(order.is_native() && !order.opposite().is_native());
    assert_eq!(
        format!("{} {}", Endian::Big, Endian::Big.opposite()),
        "big little"
    );
}
