use byteflip::Global;
use byteflip_wipeout::{
    Error, Level,
    cmp::{self, Archive},
    tile,
    ttf::TexTemplate,
};

use crate::{laws, path};

#[derive(Clone, Copy)]
enum Token {
    Literal(u8),
    Match { slot: u32, len: u32 },
}
use Token::*;

fn pack(sizes: &[u32], tokens: impl IntoIterator<Item = Token>) -> Vec<u8> {
    let fields = tokens.into_iter().map(|token| match token {
        Literal(byte) => (0x100 | u32::from(byte), 9),
        Match { slot, len } => (slot << 4 | (len - 3), 18),
    });
    let bits: Vec<_> = fields
        .chain([(0, 14 + 7)])
        .flat_map(|(value, width)| (0..width).rev().map(move |bit| (value >> bit & 1) as u8))
        .collect();
    let stream = bits
        .chunks_exact(8)
        .map(|byte| byte.iter().fold(0, |byte, bit| byte << 1 | bit));
    [&[sizes.len() as u32], sizes]
        .concat()
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .chain(stream)
        .collect()
}

fn unpack(file: &[u8]) -> Result<Vec<u8>, Error> {
    Ok(Archive::parse(file)?
        .unpack_in(Global)?
        .members()
        .as_bytes()
        .to_vec())
}

fn literals(count: u32) -> impl Iterator<Item = Token> {
    (0..count).map(|index| Literal((index % 251) as u8))
}

#[test]
fn a_match_may_overlap_itself() {
    let file = pack(
        &[7],
        [Literal(b'A'), Literal(b'B'), Match { slot: 1, len: 5 }],
    );
    assert_eq!(file[8..], [0xA0, 0xD0, 0x80, 0x01, 0x20, 0, 0]);
    assert_eq!(unpack(&file).unwrap(), b"ABABABA");
}

#[test]
fn a_match_reaches_the_whole_window_back() {
    for after in [0, 40] {
        let tokens = literals(8200)
            .chain([Match { slot: 9, len: 3 }])
            .chain(literals(after));
        assert_eq!(
            unpack(&pack(&[8203 + after], tokens)).unwrap()[8200..8203],
            [8, 9, 10]
        );
    }
}

#[test]
fn each_fault_of_a_stream_has_its_own_error() {
    for after in [0, 40] {
        let tokens = literals(6)
            .chain([Match { slot: 7, len: 3 }])
            .chain(literals(after));
        assert_eq!(
            unpack(&pack(&[9 + after], tokens)),
            Err(Error::UnwrittenSlot {
                unpacked: 6,
                slot: 7
            })
        );
    }
    assert_eq!(
        unpack(&pack(&[90], literals(50))),
        Err(Error::ShortStream {
            unpacked: 50,
            expected: 90
        })
    );
    assert_eq!(
        unpack(&pack(&[49], literals(50))),
        Err(Error::LongStream { expected: 49 })
    );
    let file = pack(&[8], literals(8));
    assert_eq!(
        unpack(&file[..file.len() - 1]),
        Err(Error::CutStream {
            unpacked: 8,
            expected: 8
        })
    );
    let small = Archive::parse(&file).unwrap().unpack(&mut [0; 7]).err();
    assert_eq!(
        small,
        Some(Error::BufferTooSmall {
            needed: 8,
            available: 7
        })
    );
}

#[test]
fn a_table_may_claim_eight_times_the_stream_and_no_more() {
    assert!(Archive::parse(&pack(&[9, 7], [])).is_ok());
    let error = Archive::parse(&pack(&[9, 8], [])).err();
    assert_eq!(
        error,
        Some(Error::ImpossibleSize {
            claimed: 17,
            stream_len: 2
        })
    );
    let error = Archive::parse(&[0xFF; 6]).unwrap_err().to_string();
    assert_eq!(
        error,
        "the file is cut short: its member table needs 17179869180 bytes, but 2 are left"
    );
}

#[test]
fn random_streams_unpack_as_through_a_ring() {
    let mut rng = fastrand::Rng::with_seed(8192);
    for round in 0..200 {
        let (mut tokens, mut sizes, mut unpacked) = (vec![Literal(0)], vec![0, 1], 1);
        for _ in 0..if round == 0 { 4000 } else { round } {
            let reach = unpacked.min(if rng.bool() { 20 } else { 8192 });
            let (slot, len) = ((unpacked + 1 - rng.u32(1..=reach)) % 8192, rng.u32(3..=18));
            let is_match = slot != 0 && rng.u8(..8) < 3;
            tokens.push(if is_match {
                Match { slot, len }
            } else {
                Literal(rng.u8(..))
            });
            sizes.push(if is_match { len } else { 1 });
            unpacked += sizes.last().unwrap();
        }
        let file = pack(&sizes, tokens);
        assert!(unpack(&file).is_ok());
        laws::archive(&file);
    }
}

#[test]
fn a_tile_needs_members_that_are_there_and_32_pixels_square() {
    let scene = cmp::load(path("big/TRACK01/SCENE.CMP"), Global).unwrap();
    let draw = |member, buffer: &mut [u8]| {
        let template = TexTemplate {
            tex1: [member],
            ..bytemuck::zeroed()
        };
        tile::to_rgba(&template, Level::Far, &scene.members(), buffer).err()
    };
    assert_eq!(
        draw(4, &mut [0; 4096]),
        Some(Error::NoMember {
            member: 4,
            count: 4
        })
    );
    assert_eq!(
        draw(0, &mut [0; 4096]),
        Some(Error::NotATileImage { member: 0 })
    );
    assert_eq!(
        draw(0, &mut []),
        Some(Error::BufferTooSmall {
            needed: 4096,
            available: 0
        })
    );
    assert_eq!(scene.members().get(usize::MAX), None);
}

#[test]
fn an_archive_is_empty_only_without_members() {
    for (file, is_empty) in [
        (vec![0; 6], true),
        (crate::sample("big/TRACK01/SCENE.CMP"), false),
    ] {
        let archive = cmp::Archive::parse(&file).unwrap();
        let unpacked = archive.unpack_in(Global).unwrap();
        assert_eq!(
            [archive.is_empty(), unpacked.members().is_empty()],
            [is_empty; 2]
        );
    }
}
