use byteflip::Record;

#[derive(Clone, Copy, bytemuck::Zeroable, Record)]
#[repr(C)]
struct Entry {
    tag: u8,
    length: u32,
    flags: u16,
}

// By hand, so that only our errors are compared.
unsafe impl bytemuck::Pod for Entry {}

fn main() {}
