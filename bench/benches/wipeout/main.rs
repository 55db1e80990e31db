//! wipEout's formats beside the plain way to read each, at the real sizes and at ten times those.

mod files;
#[path = "../../../wipeout/tests/api/plain.rs"]
mod plain;

use std::hint::black_box;

use byteflip::{Endian, Record};
use byteflip_bench::{Table, contender, race, wanted, worst};
use byteflip_wipeout::{Format, cmp::Archive, prm, tim::Image, trf, trs, trv, ttf, vew};
use fastrand::Rng;

/// A CPU learns the branches of a small file that it sees again and again. So each race is over as
/// many different files as make up this many bytes, as when a game loads a track.
const BATCH_BYTES: usize = 128 << 10;

fn batch(mut make: impl FnMut() -> Vec<u8>) -> Vec<Vec<u8>> {
    let first = make();
    let mut files: Vec<_> = (1..BATCH_BYTES / first.len()).map(|_| make()).collect();
    files.push(first);
    files
}

/// Prints a row, and returns the ratio.
fn row(table: &Table, case: &str, bytes: usize, [ours, rival]: [f64; 2]) -> f64 {
    table.row(
        &[case],
        &[bytes as f64 / ours, bytes as f64 / rival, rival / ours],
    );
    rival / ours
}

fn lzss(rng: &mut Rng) -> f64 {
    let table = Table::new(
        "LZSS, GB/s unpacked",
        &["Archive", "byteflip", "Ring decoder", "Ratio"],
    );
    worst([570, 5_700, 118_035, 1_180_350].map(|len| {
        let files = batch(|| files::archive(rng, len));
        let lens: Vec<_> = files
            .iter()
            .map(|file| Archive::parse(file).unwrap().unpacked_len())
            .collect();
        let times = race(
            &mut *vec![0; 8 * len],
            [
                contender(|output| {
                    for file in &files {
                        black_box(Archive::parse(file).unwrap().unpack(output).unwrap());
                    }
                }),
                contender(|output: &mut [u8]| {
                    for (file, len) in files.iter().zip(&lens) {
                        assert!(plain::unpack(&file[8..], black_box(&mut output[..*len])));
                    }
                }),
            ],
        );
        row(&table, &format!("{len} B"), lens.iter().sum(), times)
    }))
}

/// The worst ratios for indexed and for direct colour.
fn images(rng: &mut Rng) -> [f64; 2] {
    let table = Table::new(
        "TIM, GB/s of RGBA",
        &["Image", "byteflip", "Per pixel", "Ratio"],
    );
    let indexed = [
        (4, 16, 16),
        (4, 32, 32),
        (4, 192, 192),
        (4, 608, 608),
        (8, 64, 64),
        (8, 140, 128),
        (8, 428, 428),
    ];
    let direct = [
        (16, 32, 32),
        (16, 96, 96),
        (16, 304, 304),
        (24, 78, 78),
        (24, 248, 248),
    ];
    [&indexed[..], &direct].map(|sizes| {
        worst(sizes.iter().map(|&(bits, width, height)| {
            let files = batch(|| files::image(rng, bits, width, height));
            let len = 4 * usize::from(width) * usize::from(height);
            let times = race(
                &mut *vec![0; len],
                [
                    contender(|rgba| {
                        for file in &files {
                            black_box(Image::parse(file).unwrap().to_rgba(rgba).unwrap());
                        }
                    }),
                    contender(|rgba: &mut [u8]| {
                        for file in &files {
                            plain::tim_to_rgba(file, black_box(&mut *rgba)).unwrap();
                        }
                    }),
                ],
            );
            let case = format!("{bits} bits, {width}x{height}, {} B", files[0].len());
            row(&table, &case, len * files.len(), times)
        }))
    })
}

fn there_and_back(files: &mut [Vec<u8>], there: impl Fn(&mut [u8]), back: impl Fn(&mut [u8])) {
    files.iter_mut().for_each(|file| there(file));
    files.iter_mut().for_each(|file| back(file));
}

fn models(rng: &mut Rng) -> f64 {
    let table = Table::new(
        "PRM conversion, GB/s",
        &["Model", "byteflip", "Field by field", "Ratio"],
    );
    worst([840, 8_400, 510_528, 5_105_280].map(|len| {
        let mut files = batch(|| files::model(rng, len));
        let times = race(
            &mut *files,
            [
                contender(|files| {
                    there_and_back(
                        files,
                        |file| prm::convert(file, Endian::Big, Endian::Little).unwrap(),
                        |file| prm::convert(file, Endian::Little, Endian::Big).unwrap(),
                    )
                }),
                contender(|files| {
                    there_and_back(
                        files,
                        |file| plain::swap_prm::<true>(file).unwrap(),
                        |file| plain::swap_prm::<false>(file).unwrap(),
                    )
                }),
            ],
        );
        let bytes = 2 * files.iter().map(Vec::len).sum::<usize>();
        row(&table, &format!("{len} B"), bytes, times)
    }))
}

/// Each race goes there and back, so that the file stays valid.
fn records<T: Record>(table: &Table, format: Format, record: T, real_len: usize) -> f64 {
    worst([real_len, 10 * real_len].map(|len| {
        let mut file = bytemuck::bytes_of(&record).repeat(len / size_of::<T>());
        let (native, other) = (Endian::NATIVE, Endian::NATIVE.opposite());
        let times = race(
            &mut *file,
            [
                contender(|file| {
                    format.convert(file, native, other).unwrap();
                    format.convert(black_box(file), other, native).unwrap();
                }),
                contender(|file| {
                    byteflip::swap_bytes::<T>(file).unwrap();
                    byteflip::swap_bytes::<T>(black_box(file)).unwrap();
                }),
            ],
        );
        row(table, &format!("{format}, {len} B"), 2 * len, times)
    }))
}

fn tables() -> f64 {
    use bytemuck::zeroed;
    let table = Table::new(
        "Fixed records, GB/s",
        &["File", "Checked and converted", "The engine alone", "Ratio"],
    );
    let section = trs::Section {
        version: trs::Section::VERSION,
        ..zeroed()
    };
    worst([
        records::<ttf::TexTemplate>(&table, Format::Ttf, zeroed(), 966),
        records::<trv::Vertex>(&table, Format::Trv, zeroed(), 52_048),
        records::<trf::Face>(&table, Format::Trf, zeroed(), 52_880),
        records(&table, Format::Trs, section, 92_508),
        records::<vew::Run>(&table, Format::Vew, zeroed(), 59_696),
    ])
}

fn main() {
    let rng = &mut Rng::with_seed(1995);
    let lzss = wanted("lzss").then(|| lzss(rng));
    let images = wanted("tim").then(|| images(rng));
    let models = wanted("prm").then(|| models(rng));
    let tables = wanted("tables").then(tables);

    let goals = Table::of_goals("wipEout: the worst ratio in each table");
    for (case, goal, measured) in [
        ("LZSS, against a ring decoder", 3.0, lzss),
        (
            "TIM with a palette, against a per-pixel loop",
            3.0,
            images.map(|[indexed, _]| indexed),
        ),
        (
            "TIM of 16 and 24 bits, the same",
            3.0,
            images.map(|[_, direct]| direct),
        ),
        ("PRM, against field by field", 2.0, models),
        ("fixed records, against the engine alone", 0.9, tables),
    ] {
        goals.goal(case, goal, measured.unwrap_or(f64::NAN));
    }
}
