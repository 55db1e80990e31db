use byteflip::Record;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Kind {
    Flat,
}

#[derive(Clone, Copy, Record)]
#[repr(C)]
struct Face {
    kind: Kind,
}

// By hand, so that only our errors are compared.
unsafe impl bytemuck::Zeroable for Face {}
unsafe impl bytemuck::Pod for Face {}

fn main() {}
