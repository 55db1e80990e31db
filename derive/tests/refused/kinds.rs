use byteflip::Record;

#[derive(Record)]
#[repr(u8)]
enum Kind {
    Flat,
}

#[derive(Record)]
#[repr(C)]
union Either {
    word: u16,
    bytes: [u8; 2],
}

#[derive(Record)]
struct Unordered {
    word: u16,
}

#[derive(Record)]
#[repr(C)]
struct Nothing;

fn main() {}
