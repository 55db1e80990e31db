#![no_std]
#![no_main]

use byteflip::Endian;
use byteflip_wipeout::ttf::{self, TexTemplate};
use semihosting::process::exit;
use {cortex_m as _, defmt_semihosting as _};

static FILE: &[u8] = include_bytes!("../LIBRARY.TTF");

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut tiles = heapless::Vec::<TexTemplate, 32>::new();
    if let Err(error) = ttf::decode_append(FILE, Endian::Big, &mut tiles) {
        defmt::println!("LIBRARY.TTF: {}", error);
        exit(1);
    }
    let far = tiles.last().map(|tile| tile.tex1);
    defmt::println!("{} tiles; last far texture: {}", tiles.len(), far);
    exit(0)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    defmt::println!("{}", info);
    exit(101)
}
