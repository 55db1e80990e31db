//! Made-up files with the sizes and the statistics of the game's.

use fastrand::Rng;

fn noise(rng: &mut Rng, file: &mut Vec<u8>, len: usize) {
    file.extend(std::iter::repeat_with(|| rng.u8(..)).take(len));
}

/// An archive of about `len` bytes, with 5 literals for every 3 matches, and matches of 6.6 bytes on
/// average. One match in 16 is from close by, and so may overlap itself.
pub fn archive(rng: &mut Rng, len: usize) -> Vec<u8> {
    let (mut bits, mut unpacked) = (Vec::new(), 0_usize);
    let push = |bits: &mut Vec<u8>, value: usize, width: usize| {
        bits.extend((0..width).rev().map(|bit| (value >> bit & 1) as u8));
    };
    while bits.len() < 8 * len {
        let reach = if rng.u8(..16) == 0 { 16 } else { 8192 };
        let slot = (unpacked + 1 - rng.usize(1..=unpacked.clamp(1, reach))) % 8192;
        if slot == 0 || rng.u8(..8) < 5 {
            push(&mut bits, 0x100 | rng.usize(..256), 9);
            unpacked += 1;
        } else {
            let length = (0..15).take_while(|_| rng.f32() < 0.787).count();
            push(&mut bits, slot << 4 | length, 18);
            unpacked += length + 3;
        }
    }
    push(&mut bits, 0, 14 + 7);
    let stream = bits
        .chunks_exact(8)
        .map(|byte| byte.iter().fold(0, |byte, bit| byte << 1 | bit));
    [1, unpacked as u32]
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .chain(stream)
        .collect()
}

/// An image of `bits` per pixel.
pub fn image(rng: &mut Rng, bits: u16, width: u16, height: u16) -> Vec<u8> {
    let flags = u32::from(bits / 8) | if bits <= 8 { 8 } else { 0 };
    let mut file = [0x10, flags].map(u32::to_le_bytes).concat();
    let palette = (bits <= 8).then(|| (1 << bits, 1));
    for (words, rows) in palette.into_iter().chain([(width * bits / 16, height)]) {
        let len = 2 * usize::from(words) * usize::from(rows);
        file.extend((12 + len as u32).to_le_bytes());
        file.extend([0, 0, words, rows].map(u16::to_le_bytes).concat());
        noise(rng, &mut file, len);
    }
    file
}

/// A model of about `len` bytes. Two thirds of its primitives have type 6 and a fifth type 8, in runs
/// of 1 to 8, and it has two vertices for every three primitives.
pub fn model(rng: &mut Rng, len: usize) -> Vec<u8> {
    const RARE: [(u16, usize); 7] = [
        (1, 16),
        (2, 28),
        (3, 16),
        (4, 32),
        (5, 24),
        (7, 28),
        (11, 16),
    ];
    let mut file = Vec::new();
    while file.len() + 200 < len {
        let primitives = rng.usize(10..150).min((len - file.len() - 144) / 42);
        let (start, vertices) = (file.len(), primitives * 2 / 3);
        noise(rng, &mut file, 144 + 8 * vertices);
        for (offset, count) in [(16, vertices), (24, 0), (32, primitives)] {
            file[start + offset..][..2].copy_from_slice(&(count as u16).to_be_bytes());
        }
        let mut left = primitives;
        while left > 0 {
            let (code, size) = match rng.u8(..15) {
                0..10 => (6, 36),
                10..13 => (8, 44),
                _ => RARE[rng.usize(..RARE.len())],
            };
            for _ in 0..rng.usize(1..=8).min(left) {
                file.extend(code.to_be_bytes());
                noise(rng, &mut file, size - 2);
                left -= 1;
            }
        }
    }
    file
}
