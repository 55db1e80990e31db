//! One TRS record with another value in every field, since the sample track leaves many at zero.

use byteflip::Endian;
use byteflip_wipeout::trs::{self, SectionFlags};

use crate::Transcript;

pub(super) fn fields(t: &mut Transcript, file: &mut [u8]) {
    for (offset, byte) in file.iter_mut().enumerate() {
        *byte = offset as u8;
    }
    file[..4].fill(0xFF);
    file[24..26].copy_from_slice(&[0, 8]);
    let read = |file: &[u8]| trs::view(file, Endian::Big).unwrap().first().unwrap();

    let section = read(file);
    t.record("each byte is its offset");
    let links = [section.junction, section.previous, section.next];
    t.expect("links", links, [-1, 0x0405_0607, 0x0809_0A0B]);
    t.expect(
        "centre",
        section.centre,
        [0x0C0D_0E0F, 0x1011_1213, 0x1415_1617],
    );
    let lengths = [section.view_lengths[0][1], section.view_lengths[1][0]];
    t.expect("view lengths", lengths, [0x6263, 0x6667]);
    t.expect(
        "high, medium",
        [section.high[0], section.medium[0]],
        [0x7E7F, -0x7979],
    );
    t.expect(
        "faces",
        [section.first_face, section.face_count],
        [0x8E8F, 0x9091],
    );
    t.expect("radii", section.radii, [-0x6D6D, -0x6B6B]);
    t.expect(
        "flags, number",
        [section.flags.bits(), section.number],
        [0x9697, 0x9899],
    );
    t.expect("tail", section.tail, [0x9A, 0x9B]);

    for (bit, flag) in [
        (0x01, SectionFlags::JUMP),
        (0x08, SectionFlags::JUNCTION_END),
        (0x10, SectionFlags::JUNCTION_START),
        (0x20, SectionFlags::BRANCH),
    ] {
        file[150..152].copy_from_slice(&[0, bit]);
        t.record(format_args!("flags {bit:#04x}"));
        t.expect("flags", read(file).flags, flag);
    }
}
