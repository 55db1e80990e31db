//! TTF in the two kinds of memory that firmware has beside a plain array.

use byteflip::{Buffer, Endian, GlobalAllocAdapter};
use byteflip_conformance::{Case, Transcript};
use byteflip_wipeout::ttf::{self, TexTemplate};

const FILE: &[u8] = include_bytes!("../../../../tests/fixtures/big/TRACK01/LIBRARY.TTF");

pub const CASES: &[Case] = &[
    Case {
        name: "board/heapless-vec",
        ram: 0,
        run: into_a_heapless_vec,
    },
    Case {
        name: "board/heap",
        // Room for the file once, but not twice.
        ram: 1536,
        run: onto_a_heap,
    },
];

fn into_a_heapless_vec(t: &mut Transcript, _: &mut [u8]) {
    let mut tiles = heapless::Vec::<TexTemplate, 24>::new();
    let mut append = || ttf::decode_append(FILE, Endian::Big, &mut tiles).is_ok();
    t.expect("fits once", [append(), append()], [true, false]);
    expect_the_sample(t, &tiles);
}

fn onto_a_heap(t: &mut Transcript, ram: &mut [u8]) {
    board::with_heap(ram, |heap| {
        let allocator = GlobalAllocAdapter(heap);
        let bytes = byteflip::slurp_reader(FILE, FILE.len(), allocator).unwrap();
        let tiles = ttf::decode_buffer(bytes, Endian::Big).unwrap();
        t.expect("bytes in use", heap.used(), 924);
        let second = Buffer::<TexTemplate, _>::zeroed(22, allocator).err();
        let no_room = byteflip::Error::OutOfMemory { bytes: 924 };
        t.expect("a second table", second, Some(no_room));
        expect_the_sample(t, &tiles);
        drop(tiles);
        t.record("after the drop");
        t.expect("bytes in use", heap.used(), 0);
    });
}

/// The values are those of `tests/fixtures/expected.json`.
fn expect_the_sample(t: &mut Transcript, tiles: &[TexTemplate]) {
    t.expect("records", tiles.len(), 22);
    for (index, near, medium, far) in [(0, 0, 16, 20), (21, 168, 184, 274)] {
        let tile = TexTemplate {
            tex16: core::array::from_fn(|cell| near + cell as u16),
            tex4: core::array::from_fn(|cell| medium + cell as u16),
            tex1: [far],
        };
        t.record(index);
        t.expect("all", tiles.get(index), Some(&tile));
    }
}
