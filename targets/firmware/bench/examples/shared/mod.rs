//! All of a program but the function whose flash and stack are measured.

use core::hint::black_box;

use byteflip_wipeout::ttf::TexTemplate;

const FILE: &[u8; 924] = include_bytes!("../../../../../tests/fixtures/big/TRACK01/LIBRARY.TTF");

board::entry!(|_| {
    let mut file = Aligned(*FILE);
    let mut tiles: [TexTemplate; 22] = bytemuck::Zeroable::zeroed();
    // Through a pointer, so that the function knows neither the sizes nor the alignment.
    let work: fn(&mut [u8], &mut [TexTemplate]) -> bool = black_box(crate::measured_work);
    if !work(&mut file.0, &mut tiles) {
        semihosting::process::exit(1);
    }
});

#[repr(align(4))]
struct Aligned<T>(T);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    semihosting::process::exit(101)
}
