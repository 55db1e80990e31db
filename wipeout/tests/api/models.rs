use byteflip::{
    Endian::{Big, Little},
    Global,
};
use byteflip_wipeout::{
    Error,
    prm::{self, Body, Kind, Model},
};

use crate::{laws, path, sample};

/// An object with no vertices and one primitive, whose bytes after the type count up from 2.
pub fn object(code: u16, size: u8) -> Vec<u8> {
    let mut file = vec![0; 144];
    file[..16].copy_from_slice(b"fifteen letters!");
    file[33] = 1;
    file.extend(code.to_be_bytes().into_iter().chain(2..size));
    file
}

fn body(file: &[u8]) -> Body<'_> {
    let object = Model::parse(file, Big).unwrap().objects().next().unwrap();
    assert_eq!(object.name(), b"fifteen letters");
    object.primitives().next().unwrap().body
}

#[test]
fn every_type_has_its_size_and_no_other_type_exists() {
    const SIZES: [u8; 25] = [
        0, 16, 28, 16, 32, 24, 36, 28, 44, 0, 16, 16, 16, 28, 20, 32, 28, 40, 36, 52, 56, 16, 28,
        40, 0,
    ];
    for (code, size) in (0..).zip(SIZES) {
        let file = object(code, size);
        laws::model(&file);
        assert_eq!(
            Kind::from_code(code).map(Kind::code),
            (size > 0).then_some(code)
        );
        if size == 0 {
            let unknown = Error::UnknownPrimitive {
                object: 0,
                primitive: 0,
                code,
                offset: 144,
            };
            assert_eq!(Model::parse(&file, Big).err(), Some(unknown));
        } else if let Body::Polygon(polygon) = body(&file) {
            assert_eq!(polygon.colours.last().unwrap()[3], size - 1, "type {code}");
        }
    }
}

#[test]
fn a_lit_textured_quad_has_every_field() {
    let file = object(19, 52);
    let Body::Polygon(quad) = body(&file) else {
        panic!()
    };
    assert!(quad.vertices.iter().eq([0x0405, 0x0607, 0x0809, 0x0A0B]));
    assert!(quad.normals.iter().eq([0x0C0D, 0x0E0F, 0x1011, 0x1213]));
    let texture = quad.texture.unwrap();
    assert_eq!(
        (texture.member, texture.uvs),
        (0x1415, &[[26, 27], [28, 29], [30, 31], [32, 33]][..])
    );
    assert_eq!((quad.colours.len(), quad.colours[0]), (4, [36, 37, 38, 39]));
}

#[test]
fn sprites_and_lights_have_their_fields() {
    let (sprite, light) = (object(10, 16), object(23, 40));
    let (Body::Sprite(fields), Body::SpotLight(spot)) = (body(&sprite), body(&light)) else {
        panic!()
    };
    assert_eq!(
        (fields.vertex, fields.height, fields.texture),
        (0x0405, 0x0809, 0x0A0B)
    );
    assert_eq!(
        (spot.position.xyz[2], spot.direction.xyz[0]),
        (0x0C0D_0E0F, 0x1415)
    );
    assert_eq!((spot.colour, spot.spread), ([28, 29, 30, 31], 0x2627));
    assert_eq!(
        [&sprite, &light].map(|file| Model::parse(file, Big).unwrap().is_textured()),
        [true, false]
    );
}

#[test]
fn a_refusal_says_that_the_layout_may_be_old() {
    for name in ["bad/CUT.PRM", "bad/TYPE9.PRM"] {
        let message = prm::load(path(name), Global).unwrap_err().to_string();
        assert!(message.contains("older layout"), "{message}");
    }
}

#[test]
fn a_loaded_model_equals_the_file() {
    let (loaded, file) = (
        prm::load(path("big/TRACK01/SCENE.PRM"), Global).unwrap(),
        sample("little/TRACK01/SCENE.PRM"),
    );
    let headers = |model: Model| Vec::from_iter(model.objects().map(|object| object.header));
    assert_eq!(
        headers(loaded.model()),
        headers(Model::parse(&file, Little).unwrap())
    );
}

#[test]
fn a_name_that_starts_like_a_primitive_begins_the_next_object() {
    // One object of a single type 6, and then an empty one whose name has that type's bytes.
    let mut file = [0; 144 + 36 + 144];
    (file[33], file[145], file[181]) = (1, 6, 6);
    assert_eq!(Model::parse(&file, Big).unwrap().objects().count(), 2);

    let cut = Error::CutObject {
        object: 1,
        part: "header",
        offset: 180,
    };
    assert_eq!(Model::parse(&file[..300], Big).err(), Some(cut));
}
