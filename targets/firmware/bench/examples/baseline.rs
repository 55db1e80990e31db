//! Decodes nothing.

#![no_std]
#![no_main]

mod shared;

use byteflip_wipeout::ttf::TexTemplate;

fn measured_work(_: &mut [u8], _: &mut [TexTemplate]) -> bool {
    true
}
