//! Cut and damaged samples obey the laws, and so never panic.

use byteflip::Endian;
use byteflip_wipeout::{Format, cmp::Archive};

use crate::{laws, sample};

type Law = fn(&[u8]);

const SMALL: [(&str, Law); 7] = [
    ("big/TRACK01/SCENE.CMP", laws::archive),
    ("big/TRACK01/SCENE.TEX", laws::tables),
    ("big/TEXTURES/BPP4.TIM", laws::image),
    ("big/TEXTURES/BPP8.TIM", laws::image),
    ("big/TEXTURES/BPP16.TIM", laws::image),
    ("big/TEXTURES/BPP24.TIM", laws::image),
    ("big/TEXTURES/PALETTES.TIM", laws::image),
];

#[test]
fn small_files_cut_at_every_length() {
    for (name, law) in SMALL
        .into_iter()
        .chain([("big/TRACK01/SCENE.PRM", laws::model as Law)])
    {
        let file = sample(name);
        (0..=file.len()).for_each(|len| law(&file[..len]));
    }
}

#[test]
fn a_cut_table_is_refused_unless_it_ends_with_a_record() {
    let sizes = [
        ("LIBRARY.TTF", 42),
        ("TRACK.TRV", 16),
        ("TRACK.TRF", 20),
        ("TRACK.TRS", 156),
        ("TRACK.VEW", 4),
    ];
    for (name, size) in sizes {
        let (file, format) = (
            sample(&format!("big/TRACK01/{name}")),
            Format::from_name(name.as_bytes()).unwrap(),
        );
        for len in 0..=file.len() {
            let result = format.validate(&file[..len], Endian::Big);
            assert_eq!(result.is_ok(), len % size == 0, "{name}, {len}");
        }
        laws::tables(&file);
    }
}

fn refuse_the_library_cut_at(stride: usize) {
    let file = sample("big/TRACK01/LIBRARY.CMP");
    let mut buffer = vec![0; 158_400];
    for len in (0..file.len())
        .step_by(stride)
        .chain(file.len() - 10..file.len())
    {
        let result = Archive::parse(&file[..len]).and_then(|archive| archive.unpack(&mut buffer));
        assert!(result.is_err(), "{len}");
    }
    laws::archive(&file);
}

#[test]
fn the_library_cut_here_and_there_is_refused() {
    refuse_the_library_cut_at(4999);
}

#[test]
#[ignore = "it unpacks 7 GB: run it with --release"]
fn the_library_cut_at_every_length_is_refused() {
    refuse_the_library_cut_at(1);
}

#[test]
fn files_with_a_flipped_bit() {
    let mut rng = fastrand::Rng::with_seed(1995);
    for (name, law) in SMALL
        .into_iter()
        .chain([("big/TRACK01/SCENE.PRM", laws::model as Law)])
    {
        let original = sample(name);
        for _ in 0..200 {
            let mut file = original.clone();
            file[rng.u32(..original.len() as u32) as usize] ^= 1 << rng.u8(..8);
            law(&file);
        }
    }
}
