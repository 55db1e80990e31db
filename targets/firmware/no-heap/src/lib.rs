//! Keeps every kernel, the layout parser and the game's decoders in a library with no allocator.

#![no_std]

use core::hint::black_box;

use byteflip::{Endian, Layout};
use byteflip_wipeout::{Format, cmp::Archive, tim::Image, trf, ttf};

/// The compiler keeps it, and so all that it calls.
#[used]
static ROOT: fn(&str, &[u8], &mut [u8], Format) = use_everything;

fn use_everything(text: &str, input: &[u8], output: &mut [u8], format: Format) {
    if let Ok(layout) = Layout::parse(text) {
        black_box(layout.swap(output).is_ok());
        black_box(layout.swap_into(input, output).is_ok());
    }
    black_box(ttf::decode_in_place(output, Endian::Big).is_ok());
    black_box(trf::decode_in_place(output, Endian::Little).is_ok());
    black_box(format.convert(output, Endian::Big, Endian::Little).is_ok());
    black_box(Archive::parse(input).is_ok_and(|archive| archive.unpack(output).is_ok()));
    black_box(Image::parse(input).is_ok_and(|image| image.to_rgba(output).is_ok()));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
