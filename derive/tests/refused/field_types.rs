use byteflip::Record;

#[derive(Record)]
#[repr(C)]
struct Header {
    visible: bool,
    sizes: [usize; 2],
    step: isize,
    letter: char,
    next: *const Header,
    name: &'static str,
}

fn main() {}
