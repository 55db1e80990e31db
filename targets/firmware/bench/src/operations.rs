//! Each operation, as byteflip does it and as plain loops do.
//!
//! Contenders have the same signature, so each knows as much about alignment as the others.

use core::hint::black_box;

use byteflip::Endian;
use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::{
    loops::{copy_fields, decode_records, encode_records, swap_fields, swap_records},
    measure,
    plain::Plain,
};

const FOREIGN: Endian = Endian::NATIVE.opposite();

#[derive(Clone, Copy)]
pub enum Operation {
    InPlace,
    Decode,
    Encode,
}

pub enum Contender<T> {
    Records(fn(&mut [T])),
    Bytes(fn(&mut [u8])),
    Decoder(fn(&[u8], &mut [T])),
    Encoder(fn(&[T], &mut [u8])),
}

impl Operation {
    pub const ALL: [Self; 3] = [Self::InPlace, Self::Decode, Self::Encode];

    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in place",
            Self::Decode => "decode",
            Self::Encode => "encode",
        }
    }

    /// byteflip, and then plain loops that move a record, a number and a byte at a time.
    pub fn contenders<T: Plain>(self, offset: usize) -> [Contender<T>; 4] {
        use Contender::{Bytes, Decoder, Encoder, Records};
        match self {
            Self::InPlace if offset == 0 => [
                Records(byteflip::swap),
                Records(|records| records.iter_mut().for_each(T::swap)),
                Records(|records| swap_fields::<T, false>(cast_slice_mut(records))),
                Records(|records| swap_fields::<T, true>(cast_slice_mut(records))),
            ],
            Self::InPlace => [
                Bytes(|bytes| byteflip::swap_bytes::<T>(bytes).unwrap()),
                Bytes(swap_records::<T>),
                Bytes(swap_fields::<T, false>),
                Bytes(swap_fields::<T, true>),
            ],
            Self::Decode => [
                Decoder(|from, to| byteflip::decode(from, FOREIGN, to).unwrap()),
                Decoder(decode_records),
                Decoder(|from, to| copy_fields::<T, false>(from, cast_slice_mut(to))),
                Decoder(|from, to| copy_fields::<T, true>(from, cast_slice_mut(to))),
            ],
            Self::Encode => [
                Encoder(|from, to| byteflip::encode(from, FOREIGN, to).unwrap()),
                Encoder(encode_records),
                Encoder(|from, to| copy_fields::<T, false>(cast_slice(from), to)),
                Encoder(|from, to| copy_fields::<T, true>(cast_slice(from), to)),
            ],
        }
    }
}

impl<T: Pod> Contender<T> {
    /// Records are at the start of their buffer, and bytes at `offset`.
    pub fn run(self, input: &[u128], output: &mut [u128], offset: usize, len: usize) {
        output.copy_from_slice(input);
        let (input, output): (&[u8], &mut [u8]) = (cast_slice(input), cast_slice_mut(output));
        let (records, bytes) = (..len, offset..offset + len);
        match black_box(self) {
            Self::Records(swap) => {
                let records = cast_slice_mut(&mut output[records]);
                measure(&mut || swap(records));
            }
            Self::Bytes(swap) => {
                let bytes = &mut output[bytes];
                measure(&mut || swap(bytes));
            }
            Self::Decoder(decode) => {
                let (bytes, records) = (&input[bytes], cast_slice_mut(&mut output[records]));
                measure(&mut || decode(bytes, records));
            }
            Self::Encoder(encode) => {
                let (records, bytes) = (cast_slice(&input[records]), &mut output[bytes]);
                measure(&mut || encode(records, bytes));
            }
        }
    }
}
