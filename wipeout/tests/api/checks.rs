use byteflip::Endian::Big;
use byteflip_wipeout::{
    Level,
    check::{self, Track},
    cmp::Archive,
    prm::Model,
    tex, trf, trs, trv, ttf, vew,
};

use crate::{models::object, sample};

/// The problems of the sample track, after `damage` to the file whose name ends in `extension`.
fn problems(extension: &str, damage: impl Fn(&mut Vec<u8>)) -> Vec<String> {
    let names = [
        "LIBRARY.CMP",
        "LIBRARY.TTF",
        "TRACK.TRV",
        "TRACK.TRF",
        "TRACK.TRS",
        "TRACK.VEW",
    ];
    let [library, tiles, vertices, faces, sections, runs] = names.map(|name| {
        let mut file = sample(&format!("big/TRACK01/{name}"));
        if name.ends_with(extension) {
            damage(&mut file);
        }
        file
    });
    listed(Track {
        library: Archive::parse(&library).ok(),
        tiles: ttf::view(&tiles, Big).ok(),
        vertices: trv::view(&vertices, Big).ok(),
        faces: trf::view(&faces, Big).ok(),
        face_textures: None,
        sections: trs::view(&sections, Big).ok(),
        runs: vew::view(&runs, Big).ok(),
    })
}

fn listed(track: Track) -> Vec<String> {
    let mut found = Vec::new();
    track.check(|problem| found.push(format!("{}, {problem}", problem.file)));
    found
}

#[test]
fn the_sample_track_has_no_problem_even_with_a_file_missing() {
    for missing in ["none", "CMP", "TTF", "TRV", "TRF", "TRS", "VEW"] {
        assert_eq!(problems(missing, |file| file.truncate(1)), [""; 0]);
    }
}

#[test]
fn each_reference_names_its_file_record_and_field() {
    let cases: [(&str, usize, &[u8], &str); 12] = [
        (
            "TTF",
            42 + 40,
            &[1, 19],
            "record 1, field tex1: there is no member 275: the count is 275",
        ),
        (
            "TRF",
            6,
            &[0, 192],
            "record 0, field vertices: there is no vertex 192: the count is 192",
        ),
        (
            "TRF",
            40 + 14,
            &[22],
            "record 2, field tile: there is no tile 22: the count is 22",
        ),
        (
            "TRS",
            0,
            &[255, 255, 255, 254],
            "record 0, field junction: there is no section -2: the count is 48",
        ),
        (
            "TRS",
            4,
            &[255; 4],
            "record 0, field previous: there is no section -1: the count is 48",
        ),
        (
            "TRS",
            8,
            &[0, 0, 0, 48],
            "record 0, field next: there is no section 48: the count is 48",
        ),
        (
            "TRS",
            142,
            &[0, 144],
            "record 0, field first_face: there is no face 144: the count is 144",
        ),
        (
            "TRS",
            142,
            &[0, 143, 0, 2],
            "record 0, field face_count: there is no face 144: the count is 144",
        ),
        (
            "TRS",
            96,
            &[0, 3],
            "record 0, field view_lengths: section 0 has a view list of 3 words, but a list is made of pairs",
        ),
        (
            "TRS",
            96,
            &[16, 0],
            "record 0, field view_lengths: section 0 has a view list of 4096 words, but 2142 are left in the VEW file",
        ),
        (
            "VEW",
            4,
            &[0, 48],
            "record 1, field first: there is no section 48: the count is 48",
        ),
        (
            "VEW",
            0,
            &[0, 47, 0, 2],
            "record 0, field count: there is no section 48: the count is 48",
        ),
    ];
    for (extension, offset, bytes, expected) in cases {
        let found = problems(extension, |file| {
            file[offset..][..bytes.len()].copy_from_slice(bytes)
        });
        assert_eq!(found, [format!("{extension}, {expected}")]);
    }
    assert_eq!(
        problems("VEW", |file| file.extend([0; 8])),
        ["VEW, record 1071, field first: 2 runs are left after the last section's view lists"]
    );
}

#[test]
fn the_sequels_tiles_replace_those_of_the_faces() {
    let track = Track {
        tiles: ttf::view(&[0; 42], Big).ok(),
        faces: trf::view(&[9; 60], Big).ok(),
        face_textures: tex::view(&[0, 0, 1, 0], Big).ok(),
        ..Track::default()
    };
    assert_eq!(
        listed(track),
        [
            "TEX, record 1, field tile: there is no tile 1: the count is 1",
            "TEX, record 2, field tile: there are 2 records for 3 faces",
        ]
    );
}

#[test]
fn view_lists_are_the_transpose_of_the_table() {
    let mut section: trs::Section = bytemuck::zeroed();
    (section.view_lengths[0][1], section.view_lengths[4][0]) = (4, 2);
    let runs = vew::view(&[0, 7, 0, 1, 0, 8, 0, 1, 0, 9, 0, 1], Big).unwrap();
    let lists = vew::lists([section], runs).map(Result::unwrap);
    let starts =
        lists.filter_map(|list| Some((list.level, list.direction, list.runs.first()?.sections())));
    assert!(starts.eq([(Level::Near, 4, 7..8), (Level::Medium, 0, 8..9)]));
}

#[test]
fn a_primitive_names_its_bad_vertices_normals_and_texture() {
    let (file, textures) = (
        [object(13, 28), object(11, 16)].concat(),
        sample("big/TRACK01/SCENE.CMP"),
    );
    let mut found = Vec::new();
    let (model, textures) = (
        Model::parse(&file, Big).unwrap(),
        Archive::parse(&textures).unwrap(),
    );
    check::model(&model, Some(&textures), |problem| found.push(problem));
    let fields = found.iter().map(|problem| problem.field);
    assert!(fields.eq([
        "vertices", "vertices", "vertices", "normals", "texture", "vertex", "texture"
    ]));
    assert_eq!(
        found[6].to_string(),
        "object 1, primitive 0, field texture: there is no member 2571: the count is 4"
    );
}
