//! What must hold for any bytes at all. The tests and the fuzzers share these.

use byteflip::Endian::{Big, Little};
use byteflip_wipeout::{
    Error, Format, Level, check, cmp, prm, tex, tile, tim, trf, trs, trv, ttf, vew,
};

use super::plain;

/// Returns the little-endian form. A refused file is unchanged, and any other converts back.
fn there_and_back(format: Format, file: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = file.to_vec();
    let result = format.convert(&mut bytes, Big, Little);
    assert_eq!(result, format.validate(file, Big));
    let little = result.ok().map(|()| bytes.clone());
    if little.is_some() {
        match format.convert(&mut bytes, Little, Big) {
            // Indices beyond any archive can spell a font's signature.
            Err(Error::Font) => return None,
            back => assert_eq!(back, Ok(())),
        }
    }
    assert_eq!(bytes, file);
    little
}

/// The formats that are arrays of records, each alone and all as one track.
pub fn tables(file: &[u8]) {
    for format in [
        Format::Ttf,
        Format::Trv,
        Format::Trf,
        Format::Trs,
        Format::Vew,
        Format::Tex,
    ] {
        if let Some(little) = there_and_back(format, file) {
            let opposite = format.detect_order(file).map(|order| order.opposite());
            assert!(format == Format::Ttf || format.detect_order(&little) == opposite);
        }
    }
    let whole = |size: usize| &file[..file.len() / size * size];
    let track = check::Track {
        library: cmp::Archive::parse(file).ok(),
        tiles: ttf::view(whole(42), Big).ok(),
        vertices: trv::view(whole(16), Big).ok(),
        faces: trf::view(whole(20), Big).ok(),
        face_textures: tex::view(file, Big).ok(),
        sections: trs::view(whole(156), Big).ok(),
        runs: vew::view(whole(4), Big).ok(),
    };
    track.check(|problem| assert!(problem.record <= file.len()));
}

/// A model converts as it does field by field, and reads the same in both orders.
pub fn model(file: &[u8]) {
    let mut expected = file.to_vec();
    let expected = plain::swap_prm::<true>(&mut expected).map(|()| expected);
    assert_eq!(there_and_back(Format::Prm, file), expected);
    let Some(little) = expected else { return };
    let [big, little] = [(file, Big), (&little, Little)].map(|(bytes, order)| {
        let model = prm::Model::parse(bytes, order).unwrap();
        let mut contents = Vec::new();
        check::model(&model, None, |problem| contents.push(problem.to_string()));
        for object in model.objects() {
            assert_eq!(
                object.primitives().count(),
                object.header.primitive_count.into()
            );
            contents.extend(
                object
                    .primitives()
                    .map(|primitive| format!("{primitive:?}")),
            );
        }
        contents
    });
    assert_eq!(big, little);
}

/// An archive unpacks as it does through a ring, and its members are found by index.
pub fn archive(file: &[u8]) {
    let Ok(archive) = cmp::Archive::parse(file) else {
        return;
    };
    assert!(archive.unpacked_len() <= 8 * file.len());
    let mut expected = vec![0; archive.unpacked_len()];
    let is_good = plain::unpack(&file[4 + 4 * archive.len()..], &mut expected);
    let mut buffer = vec![0xA5; archive.unpacked_len()];
    let members = archive.unpack(&mut buffer);
    assert_eq!(
        members.as_ref().ok().map(cmp::Members::as_bytes),
        is_good.then_some(&*expected)
    );
    let Ok(members) = members else { return };
    assert!(
        members
            .iter()
            .eq((0..).map_while(|index| members.get(index)))
    );
    let drawn = tile::to_rgba(&bytemuck::zeroed(), Level::Far, &members, &mut [0; 4096]).is_ok();
    assert_eq!(
        drawn,
        members
            .image(0)
            .is_ok_and(|image| (image.width(), image.height()) == (32, 32))
    );
}

/// An image gives the pixels that it gives one at a time.
pub fn image(file: &[u8]) {
    let (mut expected, mut buffer) = (vec![0; 8 * file.len()], vec![0xA5; 8 * file.len()]);
    let expected = plain::tim_to_rgba(file, &mut expected).map(|len| &expected[..len]);
    let rgba = tim::Image::parse(file).map(|image| &*image.to_rgba(&mut buffer).unwrap());
    assert_eq!(rgba.ok(), expected);
}
