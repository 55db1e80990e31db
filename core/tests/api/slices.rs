use byteflip::{
    Endian::{Big, Little},
    Error, decode, decode_append, decode_array, decode_in_place, encode, encode_array, swap,
    swap_array, swap_bytes, to_native, view,
};

#[test]
fn both_orders_decode_and_encode_at_an_odd_address() {
    let bytes = [0, 0x12, 0x34, 0x56, 0x78];
    for (order, values) in [(Big, [0x1234_u16, 0x5678]), (Little, [0x3412, 0x7856])] {
        let mut decoded = [0_u16; 2];
        decode(&bytes[1..], order, &mut decoded).unwrap();
        assert_eq!(decoded, values);

        let mut encoded = [0; 5];
        encode(&values, order, &mut encoded[1..]).unwrap();
        assert_eq!(encoded, bytes);

        let raw = [
            u16::from_ne_bytes([0x12, 0x34]),
            u16::from_ne_bytes([0x56, 0x78]),
        ];
        let (mut typed, mut untyped) = (raw, raw);
        to_native(&mut typed, order);
        assert_eq!(typed, values);
        assert_eq!(
            decode_in_place::<u16>(bytemuck::cast_slice_mut(&mut untyped), order).unwrap(),
            values
        );
    }
}

#[test]
fn swap_reverses_on_every_machine() {
    let mut values = [0x0102_0304_u32; 100];
    swap(&mut values);
    assert_eq!(values, [0x0403_0201; 100]);
    let mut bytes = *b"ABCD";
    swap_bytes::<u16>(&mut bytes).unwrap();
    assert_eq!(&bytes, b"BADC");
}

#[test]
fn a_failed_call_names_the_sizes_and_changes_nothing() {
    let ragged = Error::Ragged {
        len: 5,
        record_size: 2,
    };
    assert_eq!(
        ragged.to_string(),
        "5 bytes are not a whole number of 2-byte records: 1 left over"
    );
    let (mut bytes, mut values) = (*b"ABCDE", [7_u16; 2]);
    assert_eq!(swap_bytes::<u16>(&mut bytes), Err(ragged));
    assert_eq!(decode_in_place::<u16>(&mut bytes, Big), Err(ragged));
    assert_eq!(decode(&bytes, Big, &mut values), Err(ragged));
    assert_eq!(view::<u16>(&bytes, Big).unwrap_err(), ragged);
    assert_eq!(
        decode(&bytes[..2], Big, &mut values),
        Err(Error::SizeMismatch {
            input: 2,
            output: 4
        })
    );
    assert_eq!(
        encode(&values, Big, &mut bytes),
        Err(Error::SizeMismatch {
            input: 4,
            output: 5
        })
    );
    assert_eq!((&bytes, values), (b"ABCDE", [7, 7]));
}

#[test]
fn only_decoding_in_place_needs_alignment() {
    let mut words = [0_u32; 2];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
    assert_eq!(
        decode_in_place::<u32>(&mut bytes[2..6], Big),
        Err(Error::Misaligned {
            needed: 4,
            found: 2
        })
    );
    assert_eq!(decode_in_place::<u32>(&mut bytes[1..1], Big).unwrap(), []);
}

#[test]
fn a_heapless_vec_is_extended_or_left_alone() {
    let mut values = heapless::Vec::<u16, 3>::from_array([9]);
    assert_eq!(
        decode_append(&[0; 6], Big, &mut values),
        Err(Error::Capacity {
            needed: 3,
            available: 2
        })
    );
    assert_eq!(values, [9]);
    decode_append(&[0, 1, 0, 2], Big, &mut values).unwrap();
    assert_eq!(values, [9, 1, 2]);
}

#[test]
fn constants() {
    const DECODED: [Result<[u32; 1], Error>; 2] = [
        decode_array(&[1, 2, 3, 4], Big),
        decode_array(&[1, 2, 3, 4], Little),
    ];
    const ENCODED: [Result<[u8; 2], Error>; 2] = [
        encode_array(&[0x0102_u16], Big),
        encode_array(&[0x0102_u16], Little),
    ];
    const SWAPPED: [u16; 2] = swap_array([0x0102, 0x0304]);
    assert_eq!(DECODED, [Ok([0x0102_0304]), Ok([0x0403_0201])]);
    assert_eq!(ENCODED, [Ok([1, 2]), Ok([2, 1])]);
    assert_eq!(SWAPPED, [0x0201, 0x0403]);
    assert_eq!(
        decode_array::<u16, 1>(&[0; 4], Big),
        Err(Error::SizeMismatch {
            input: 4,
            output: 2
        })
    );
}

#[test]
fn a_large_constant_needs_no_attribute() {
    const LEN: usize = 200 * 1024;
    static TABLE: Result<[u16; LEN / 2], Error> =
        decode_array(&[1; LEN], byteflip::Endian::NATIVE.opposite());
    assert!(TABLE.as_ref().unwrap().iter().all(|word| *word == 0x0101));
}

#[test]
fn a_view_decodes_on_access() {
    let bytes = [0, 1, 0, 2, 0, 3, 0, 4];
    let words = view::<u16>(&bytes, Big).unwrap();
    assert_eq!(
        (
            words.len(),
            words.is_empty(),
            words.as_bytes(),
            words.order()
        ),
        (4, false, &bytes[..], Big)
    );
    assert_eq!(
        [words.first(), words.get(2), words.last()],
        [Some(1), Some(3), Some(4)]
    );
    assert_eq!(
        [
            words.get(4),
            words.get(usize::MAX),
            words.get(usize::MAX / 2 + 1)
        ],
        [None; 3]
    );
    assert_eq!(
        format!("{:?} {:?}", words.slice(1..=2), words.slice(..1)),
        "Some([2, 3]) Some([1])"
    );
    assert!(words.slice(4..).unwrap().is_empty() && words.slice(2..5).is_none());

    let mut iter = words.iter();
    assert_eq!(iter.len(), 4);
    assert_eq!(
        (iter.next_back(), iter.nth(1), iter.len()),
        (Some(4), Some(2), 1)
    );
    assert_eq!(
        (iter.nth(5), iter.next(), iter.next_back()),
        (None, None, None)
    );
    assert_eq!(view::<u16>(&bytes, Little).unwrap().first(), Some(0x0100));
}

#[test]
fn generic_code_may_send_a_view_to_another_thread() {
    fn count_elsewhere<T: byteflip::Record>(view: byteflip::View<T>) -> usize {
        let count = || std::panic::catch_unwind(|| view.iter().count()).unwrap();
        std::thread::scope(|scope| scope.spawn(count).join().unwrap())
    }
    let view = byteflip::view::<u16>(&[0; 6], byteflip::Endian::Big).unwrap();
    assert_eq!(count_elsewhere(view), 3);
}
