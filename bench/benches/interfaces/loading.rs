//! Buffers and loading, beside the standard library's ways.

use std::{
    alloc::System,
    fs::{self, File},
    hint::black_box,
    io::Read,
    path::Path,
};

use byteflip::{Buffer, Global, GlobalAllocAdapter};
use byteflip_bench::{Table, contender, race, size_label};
use byteflip_wipeout::ttf;
use tempfile::NamedTempFile;

/// Each is a whole number of tiles.
const LENS: [usize; 4] = [42, 21 << 10, 672 << 10, 84 << 20];

/// The same bytes in a cached file and in memory.
struct Input {
    file: NamedTempFile,
    bytes: Vec<u8>,
}

impl Input {
    fn new(len: usize) -> Self {
        let file = NamedTempFile::new().unwrap();
        let bytes = Vec::from_iter((0..251).cycle().take(len));
        fs::write(&file, &bytes).unwrap();
        file.as_file().sync_all().unwrap();
        Self { file, bytes }
    }
}

/// Hides the length of a slice, which `read_to_end` would otherwise use.
struct Stream<'a>(&'a [u8]);

impl Read for Stream<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(bytes)
    }
}

fn keep<T>(value: T) {
    black_box(value);
}

fn load_by_hand(path: &Path) -> Vec<u16> {
    let mut file = File::open(path).unwrap();
    let mut words = vec![0_u16; file.metadata().unwrap().len() as usize / 2];
    file.read_exact(bytemuck::cast_slice_mut(&mut words))
        .unwrap();
    words
        .iter_mut()
        .for_each(|word| *word = u16::from_be(*word));
    words
}

pub fn run() {
    let table = Table::with_columns(
        "Buffers and loading, x the rival",
        &["Call", "Rival"],
        LENS.map(size_label),
    );
    let mut inputs = LENS.map(Input::new);
    let mut compare = |labels: [&str; 2], ours: fn(&mut Input), rival: fn(&mut Input)| {
        let ratios = inputs.each_mut().map(|input| {
            let [ours, rival] = race(input, [contender(ours), contender(rival)]);
            rival / ours
        });
        table.row(&labels, &ratios);
    };

    compare(
        ["`Buffer::zeroed`", "`vec![0; len]`"],
        |input| keep(Buffer::<u8, _>::zeroed(input.bytes.len(), Global).unwrap()),
        |input| keep(vec![0_u8; input.bytes.len()]),
    );
    compare(
        ["`slurp`", "`fs::read`"],
        |input| keep(byteflip::slurp(&input.file, Global).unwrap()),
        |input| keep(fs::read(&input.file).unwrap()),
    );
    compare(
        ["`slurp`, through `GlobalAllocAdapter`", "`fs::read`"],
        |input| keep(byteflip::slurp(&input.file, GlobalAllocAdapter(&System)).unwrap()),
        |input| keep(fs::read(&input.file).unwrap()),
    );
    compare(
        ["`slurp_into`", "`read_exact`"],
        |input| keep(byteflip::slurp_into(&input.file, &mut input.bytes).unwrap()),
        |input| {
            let mut file = File::open(&input.file).unwrap();
            file.read_exact(&mut input.bytes).unwrap();
        },
    );
    let read_to_end = |input: &mut Input| {
        let mut bytes = Vec::new();
        Stream(&input.bytes).read_to_end(&mut bytes).unwrap();
        keep(bytes);
    };
    compare(
        ["`slurp_reader`, length unknown", "`read_to_end`"],
        |input| keep(byteflip::slurp_reader(&input.bytes[..], 0, Global).unwrap()),
        read_to_end,
    );
    compare(
        ["the same, through `GlobalAllocAdapter`", "`read_to_end`"],
        |input| {
            let heap = GlobalAllocAdapter(&System);
            keep(byteflip::slurp_reader(&input.bytes[..], 0, heap).unwrap());
        },
        read_to_end,
    );
    compare(
        ["`ttf::load`", "`read_exact`, then a loop in place"],
        |input| keep(ttf::load(&input.file, Global).unwrap()),
        |input| keep(load_by_hand(input.file.path())),
    );
}
