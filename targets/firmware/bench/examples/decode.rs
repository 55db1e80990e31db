//! Decodes TTF into an array.

#![no_std]
#![no_main]

mod shared;

use core::hint::black_box;

use byteflip::Endian;
use byteflip_wipeout::ttf::{self, TexTemplate};

fn measured_work(file: &mut [u8], tiles: &mut [TexTemplate]) -> bool {
    black_box(ttf::decode(file, Endian::Big, tiles)).is_ok()
}
