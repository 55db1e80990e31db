#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| byteflip_fuzz::laws::image(file));
