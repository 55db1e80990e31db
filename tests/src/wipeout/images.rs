//! The sample archives, images and tiles.

use core::fmt::Write;

use byteflip::Endian;
use byteflip_wipeout::{
    Level,
    cmp::{Archive, Members},
    tile,
    tim::Image,
    ttf,
};
use sha2::{Digest, Sha256};

use crate::Transcript;

pub(super) static SCENE: &[u8] = fixture!("big/TRACK01/SCENE.CMP");

/// The Cortex-M0 board lacks the RAM for its case, and the flash to carry it in vain.
static LIBRARY: &[u8] = match cfg!(all(target_arch = "arm", not(target_has_atomic = "32"))) {
    true => &[],
    false => fixture!("big/TRACK01/LIBRARY.CMP"),
};

fn expect_hash(t: &mut Transcript, field: &str, hash: Sha256, want: &str) {
    let mut hex = heapless::String::<64>::new();
    hash.finalize()
        .iter()
        .for_each(|byte| write!(hex, "{byte:02x}").unwrap());
    t.expect(field, hex.as_str(), want);
}

/// Takes the members, the bytes and the empty members, then the hashes unpacked and as RGBA.
/// Returns the members, and the scratch memory that they leave.
fn archive<'a>(
    t: &mut Transcript,
    file: &'a [u8],
    scratch: &'a mut [u8],
    counts: [usize; 3],
    [unpacked_hash, rgba_hash]: [&str; 2],
) -> (Members<'a>, &'a mut [u8]) {
    let archive = Archive::parse(file).unwrap();
    let (buffer, rgba) = scratch.split_at_mut(archive.unpacked_len());
    let members = archive.unpack(buffer).unwrap();
    let empty = members.iter().filter(|member| member.is_empty()).count();
    t.record("archive");
    t.expect(
        "members, bytes, empty members",
        [members.len(), members.as_bytes().len(), empty],
        counts,
    );
    expect_hash(
        t,
        "unpacked",
        Sha256::new_with_prefix(members.as_bytes()),
        unpacked_hash,
    );
    let mut hash = Sha256::new();
    for member in members.iter().filter(|member| !member.is_empty()) {
        hash.update(Image::parse(member).unwrap().to_rgba(rgba).unwrap());
    }
    expect_hash(t, "rgba", hash, rgba_hash);
    (members, rgba)
}

pub(super) fn scene(t: &mut Transcript, scratch: &mut [u8]) {
    let hashes = [
        "8861a22f1427829f7638e8ca16e3cedcffacfeefda3c6e099b3b4373f9c25fe7",
        "0cd34102772ce415ba878124183ada3705e0e44a1e5dc1f5c347f6c6ba36bf61",
    ];
    archive(t, SCENE, scratch, [4, 740, 1], hashes);
    super::transcribe::archive(t, SCENE, scratch);
}

pub(super) fn library(t: &mut Transcript, scratch: &mut [u8]) {
    let hashes = [
        "f6ccf46926b08dae418c152df28e35b2cb5cf3c6579c2f883356be6ae895fb7d",
        "0a46e8385206a54e57b2283a64ff17f6f51df9a55a67877e9c40cedbb1efc8df",
    ];
    let (members, rgba) = archive(t, LIBRARY, scratch, [275, 158_400, 0], hashes);
    let tiles = ttf::view(fixture!("big/TRACK01/LIBRARY.TTF"), Endian::Big).unwrap();
    let hashes = [
        "00b36e1a7e4f58961c7ccfe2c43c7598fe90901537b20636f2e684a8a015994e",
        "7d6d07d311ad6a7df447a3e9e164a96196e772bc70f205b59f806e296dbc6177",
        "859414c4e81d19e148fa0f363de348e8b642ea05ea18dad8338bf44b45839152",
    ];
    for (level, want) in Level::ALL.into_iter().zip(hashes) {
        let mut hash = Sha256::new();
        for template in tiles {
            hash.update(tile::to_rgba(&template, level, &members, rgba).unwrap());
        }
        t.record(level);
        expect_hash(t, "tiles", hash, want);
    }
}

pub(super) fn textures(t: &mut Transcript, rgba: &mut [u8]) {
    let samples = [
        (
            "BPP4.TIM",
            &fixture!("big/TEXTURES/BPP4.TIM")[..],
            [4, 8, 4, 4],
            "4a70566e4d395f138a4ed6b28f071334fccfbf888d7f2a27139eb05e25c53dcd",
        ),
        (
            "BPP8.TIM",
            &fixture!("big/TEXTURES/BPP8.TIM")[..],
            [8, 6, 2, 0],
            "019c4a5f57b32c9e4c9052811cc991929d1c2435ac8e7ace43054e7fa8c2cc39",
        ),
        (
            "BPP16.TIM",
            &fixture!("big/TEXTURES/BPP16.TIM")[..],
            [16, 5, 3, 0],
            "3d045306a768adbc9656bd3463edc704af07d0636e5f05f5ca2257cdb62dddb4",
        ),
        (
            "BPP24.TIM",
            &fixture!("big/TEXTURES/BPP24.TIM")[..],
            [24, 5, 2, 0],
            "106c814f367158576285bcbd1d2bdd6a1fce64a829ab8a9ae7799b30cff52c90",
        ),
        (
            "PALETTES.TIM",
            &fixture!("big/TEXTURES/PALETTES.TIM")[..],
            [4, 8, 4, 0],
            "6286c6d63b711d9621ca7cab307b250daf549ebacdba89335526b07db6cb5678",
        ),
    ];
    for (name, file, shape, want) in samples {
        let image = Image::parse(file).unwrap();
        let got = [
            image.depth().bits(),
            image.width(),
            image.height(),
            image.trailing() as u32,
        ];
        t.record(name);
        t.expect("bits, width, height, trailing", got, shape);
        expect_hash(
            t,
            "rgba",
            Sha256::new_with_prefix(image.to_rgba(rgba).unwrap()),
            want,
        );
    }

    t.record("the colour 1F 00");
    let file = [
        0x10, 0, 0, 0, 2, 0, 0, 0, 14, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0x1F, 0,
    ];
    let pixel = Image::parse(&file).unwrap().to_rgba(rgba).unwrap();
    t.expect("rgba", &*pixel, &[255, 0, 0, 255]);

    t.record("the palette entry 1F 00");
    let file = [
        &[0x10, 0, 0, 0, 8, 0, 0, 0][..],
        &[16, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0x7C, 0x1F, 0],
        &[14, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0x01, 0],
    ];
    let file: heapless::Vec<u8, 38> = file.into_iter().flatten().copied().collect();
    let pixels = Image::parse(&file).unwrap().to_rgba(rgba).unwrap();
    t.expect("red, blue", &pixels[..8], &[255, 0, 0, 255, 0, 0, 255, 255]);
}
