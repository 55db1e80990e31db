use byteflip::Global;
use byteflip_wipeout::{
    Error,
    tim::{self, Image},
};

use crate::{laws, path};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn block(stated_len: u32, rows: u16, words: &[u16]) -> Vec<u8> {
    let header = [0, 0, words.len() as u16 / rows, rows];
    let words = header
        .iter()
        .chain(words)
        .flat_map(|word| word.to_le_bytes());
    stated_len.to_le_bytes().into_iter().chain(words).collect()
}

fn file(flags: u32, blocks: &[&[u8]]) -> Vec<u8> {
    [
        [0x10, flags].map(u32::to_le_bytes).concat(),
        blocks.concat(),
    ]
    .concat()
}

fn pixels(image: Image) -> Vec<[u8; 4]> {
    image
        .to_rgba_in(Global)
        .unwrap()
        .rgba
        .as_chunks()
        .0
        .to_vec()
}

#[test]
fn only_zero_is_transparent() {
    let file = file(2, &[&block(20, 1, &[0, 0x8000, 0x001F, 0x0200])]);
    assert_eq!(
        pixels(Image::parse(&file).unwrap()),
        [[0; 4], [0, 0, 0, 255], RED, [0, 132, 0, 255]]
    );
}

#[test]
fn every_colour_and_width_equals_the_plain_conversion() {
    laws::image(&file(2, &[&block(0, 1, &Vec::from_iter(1..=u16::MAX))]));
    let noise = |count: u16| Vec::from_iter((0..count).map(|index| index.wrapping_mul(40_503)));
    for (mode, words) in (0..4).flat_map(|mode| (0..40).map(move |words| (mode, words))) {
        let file = file(
            8 | mode,
            &[&block(0, 1, &noise(256)), &block(0, 3, &noise(3 * words))],
        );
        assert_eq!(
            Image::parse(&file).unwrap().is_empty(),
            words == 0 || (mode, words) == (3, 1)
        );
        laws::image(&file);
    }
}

#[test]
fn garbage_flags_and_wrong_lengths_do_not_matter() {
    for (palette_len, gap, pixels_len) in [(16, 0, 14), (0, 0, u32::MAX), (21, 5, 0)] {
        let palette = block(palette_len, 1, &[0x001F, 0x7C00]);
        let file = file(
            0xABCD_EFF8,
            &[
                &palette,
                &vec![7; gap],
                &block(pixels_len, 1, &[0x0001]),
                &[9; 3],
            ],
        );
        let image = Image::parse(&file).unwrap();
        assert_eq!(
            (pixels(image), image.trailing()),
            (vec![BLUE, RED, RED, RED], 3)
        );
    }
}

#[test]
fn another_palette_can_be_chosen() {
    let file = file(9, &[&block(16, 2, &[0x001F, 0x7C00]), &block(14, 1, &[0])]);
    let image = Image::parse(&file).unwrap();
    assert_eq!(pixels(image), [RED; 2]);
    assert_eq!(pixels(image.with_palette(1).unwrap()), [BLUE; 2]);
    assert_eq!(
        image.with_palette(2).err(),
        Some(Error::NoPalette {
            palette: 2,
            count: 2
        })
    );
}

#[test]
fn refusals_give_the_cause() {
    let (palette, data) = (block(16, 1, &[1, 2]), block(14, 1, &[0x0020]));
    for (file, error) in [
        (vec![0x11; 8], Error::NotTim { magic: 0x1111_1111 }),
        (file(4, &[&data]), Error::UnknownDepth { mode: 4 }),
        (
            file(0, &[&data]),
            Error::NoPalette {
                palette: 0,
                count: 0,
            },
        ),
        (
            file(8, &[&palette, &data]),
            Error::PastPalette {
                index: 2,
                colours: 2,
            },
        ),
        (
            file(9, &[&palette, &data]),
            Error::PastPalette {
                index: 0x20,
                colours: 2,
            },
        ),
    ] {
        assert_eq!(Image::parse(&file).err(), Some(error));
    }
}

#[test]
fn one_call_loads_a_picture() {
    let picture = tim::load(path("big/TEXTURES/BPP24.TIM"), Global).unwrap();
    assert_eq!(
        (picture.width, picture.height, picture.rgba.len()),
        (5, 2, 40)
    );
}
