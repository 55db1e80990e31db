//! wipEout's tile tables, through every way of decoding them.

use core::{array, hint::black_box};

use byteflip::Endian;
use byteflip_wipeout::{
    Error,
    ttf::{self, TexTemplate},
};

use crate::{Case, Transcript, library::Arena};

const TILES: usize = 22;
const BYTES: usize = 924;
static BIG: [u8; BYTES] = *fixture!("big/TRACK01/LIBRARY.TTF");
static LITTLE: [u8; BYTES] = *fixture!("little/TRACK01/LIBRARY.TTF");

pub(crate) const CASES: &[Case] = &[
    Case {
        name: "TRACK01/LIBRARY.TTF",
        ram: BYTES,
        run: sample,
    },
    Case {
        name: "ttf/decoders",
        ram: 2 * BYTES + 4,
        run: decoders,
    },
    Case {
        name: "ttf/owned",
        ram: 1024,
        run: owned,
    },
    Case {
        name: "ttf/refusals",
        ram: BYTES,
        run: refusals,
    },
];

pub(crate) fn transcribe(t: &mut Transcript, file: &mut [u8]) {
    let tiles = match ttf::decode_in_place(file, Endian::Big) {
        Ok(tiles) => tiles,
        Err(error) => return t.refused(error),
    };
    for (index, tile) in tiles.iter().enumerate() {
        t.record(index);
        t.value("tex16", tile.tex16);
        t.value("tex4", tile.tex4);
        t.value("tex1", tile.tex1);
    }
}

fn sample(t: &mut Transcript, file: &mut [u8]) {
    file.copy_from_slice(&BIG);
    transcribe(t, file);
}

fn decoders(t: &mut Transcript, scratch: &mut [u8]) {
    static COMPILED: Result<[TexTemplate; TILES], Error> = ttf::decode_array(&BIG, Endian::Big);
    let compiled = COMPILED.as_ref().unwrap();
    t.record("at compile time");
    t.expect("right tiles", right_tiles(compiled.iter().copied()), TILES);
    t.expect(
        "first",
        compiled[0],
        TexTemplate {
            tex16: array::from_fn(|index| index as u16),
            tex4: [16, 17, 18, 19],
            tex1: [20],
        },
    );
    t.expect(
        "last",
        compiled[21],
        TexTemplate {
            tex16: array::from_fn(|index| 168 + index as u16),
            tex4: [184, 185, 186, 187],
            tex1: [274],
        },
    );

    let (tiles, room) = scratch.split_at_mut(BYTES);
    let tiles: &mut [TexTemplate] = bytemuck::cast_slice_mut(tiles);
    for (order, file) in [(Endian::Big, &BIG), (Endian::Little, &LITTLE)] {
        for offset in 0..4 {
            t.record(format_args!("{order}, at offset {offset}"));
            let bytes = black_box(&mut room[offset..][..BYTES]);
            bytes.copy_from_slice(file);
            t.expect(
                "right tiles in a view",
                right_tiles(ttf::view(bytes, order).unwrap()),
                TILES,
            );

            tiles.fill(bytemuck::zeroed());
            ttf::decode(bytes, order, tiles).unwrap();
            t.expect(
                "right tiles in a slice",
                right_tiles(tiles.iter().copied()),
                TILES,
            );

            bytes.fill(0);
            ttf::encode(tiles, order, bytes).unwrap();
            t.expect("encodes as the file", bytes == file, true);
        }
    }
}

fn owned(t: &mut Transcript, scratch: &mut [u8]) {
    t.record("heapless::Vec");
    let mut tiles = heapless::Vec::<_, TILES>::new();
    ttf::decode_append(black_box(&BIG), Endian::Big, &mut tiles).unwrap();
    t.expect("right tiles", right_tiles(tiles.iter().copied()), TILES);

    t.record("Buffer");
    let arena = Arena::new(scratch);
    let file = byteflip::slurp_reader(&BIG[..], BYTES, &arena).unwrap();
    let tiles = ttf::decode_buffer(file, Endian::Big).unwrap();
    t.expect("right tiles", right_tiles(tiles.iter().copied()), TILES);
    t.expect("allocations", arena.requests(), 1);
    t.expect("bytes allocated", arena.bytes_in_use(), 924);
    drop(tiles);
    t.expect("blocks after the drop", arena.blocks_in_use(), 0);
}

fn refusals(t: &mut Transcript, scratch: &mut [u8]) {
    let ragged = byteflip::Error::Ragged {
        len: 923,
        record_size: 42,
    };
    let files: [(&str, &[u8], Error); 2] = [
        ("CUT.TTF", fixture!("bad/CUT.TTF"), Error::Bytes(ragged)),
        ("FONT.TTF", fixture!("bad/FONT.TTF"), Error::Font),
    ];
    for (name, file, error) in files {
        t.record(name);
        let bytes = &mut scratch[..file.len()];
        bytes.copy_from_slice(file);
        t.expect(
            "error",
            ttf::decode_in_place(bytes, Endian::Big).err(),
            Some(error),
        );
        t.expect("unchanged", bytes == file, true);
    }
}

/// How many tiles equal a naive reading of the sample.
fn right_tiles(tiles: impl IntoIterator<Item = TexTemplate>) -> usize {
    let naive = BIG.chunks(42).map(|record| {
        let word =
            |index: usize| 256 * u16::from(record[2 * index]) + u16::from(record[2 * index + 1]);
        TexTemplate {
            tex16: array::from_fn(word),
            tex4: array::from_fn(|index| word(16 + index)),
            tex1: [word(20)],
        }
    });
    naive
        .zip(tiles)
        .filter(|(naive, tile)| naive == tile)
        .count()
}
