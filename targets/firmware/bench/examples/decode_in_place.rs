//! Decodes TTF where it lies.

#![no_std]
#![no_main]

mod shared;

use core::hint::black_box;

use byteflip::Endian;
use byteflip_wipeout::ttf::{self, TexTemplate};

fn measured_work(file: &mut [u8], _: &mut [TexTemplate]) -> bool {
    black_box(ttf::decode_in_place(file, Endian::Big)).is_ok()
}
