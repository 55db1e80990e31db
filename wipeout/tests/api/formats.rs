use byteflip::{
    Endian::{Big, Little},
    Global,
};
use byteflip_wipeout::{Error, Format, LoadError, tex, trf, trs, ttf};

use crate::{path, sample};

#[test]
fn names_match_in_any_case() {
    assert_eq!(Format::from_name(b"a.b/Library.tTf"), Some(Format::Ttf));
    for name in ["TTF", "XTTF", "A.TTF.bak", "TRACK.INF", ""] {
        assert_eq!(Format::from_name(name.as_bytes()), None, "{name}");
    }
}

#[test]
fn a_list_of_paths_is_no_table() {
    for text in [
        &b"art\\wall.tim\r\n\x1A"[..],
        b"\xEF\xBB\xBFcaf\xE9.tim\n",
        b"",
    ] {
        assert_eq!(Format::identify(b"SKY.TEX", text), None);
    }
    assert_eq!(tex::view(b"ab", Big).err(), Some(Error::Text));
    assert_eq!(
        Format::identify(b"track.tex", &[10, 0x20, 9, 1]),
        Some(Format::Tex)
    );
}

#[test]
fn each_sample_tells_its_order() {
    for name in [
        "LIBRARY.TTF",
        "TRACK.TRV",
        "TRACK.TRF",
        "TRACK.TRS",
        "TRACK.VEW",
        "SCENE.PRM",
    ] {
        let format = Format::from_name(name.as_bytes()).unwrap();
        assert_eq!(format.detect_order(&[]), None);
        for found in [Big, Little] {
            let original = sample(&format!("{found}/TRACK01/{name}"));
            assert_eq!(format.expect_order(&original, found), Ok(()));
            assert_eq!(
                format.expect_order(&original, found.opposite()),
                Err(Error::WrongOrder { found })
            );
            let mut file = original.clone();
            format.convert(&mut file, found, found).unwrap();
            assert_eq!(file, original);
        }
    }
}

#[test]
fn sums_less_than_four_times_apart_do_not_tell() {
    assert_eq!(Format::Vew.detect_order(&[0, 4, 1, 0]), None);
    assert_eq!(Format::Vew.detect_order(&[0, 5, 1, 0]), Some(Big));
}

#[test]
fn fonts_are_told_from_tiles_that_start_alike() {
    for (start, is_font) in [
        (b"OTTO", true),
        (b"true", true),
        (b"ttcf", true),
        (&[0, 1, 0, 0], false),
    ] {
        let file = [&start[..], &[0; 38]].concat();
        assert_eq!(ttf::view(&file, Big).err(), is_font.then_some(Error::Font));
    }
    assert!(matches!(
        ttf::load(path("bad/FONT.TTF"), Global),
        Err(LoadError::Content(Error::Font))
    ));
    assert!(matches!(
        ttf::load(path("MISSING.TTF"), Global),
        Err(LoadError::Read(_))
    ));
}

#[test]
fn sections_are_refused_by_size_or_by_any_version() {
    assert_eq!(
        trs::view(&[0; 480], Big).err(),
        Some(Error::OldSections { len: 480 })
    );
    let mut file = sample("big/TRACK01/TRACK.TRS");
    file[47 * 156 + 25] = 7;
    assert_eq!(
        trs::view(&file, Big).err(),
        Some(Error::SectionVersion {
            section: 47,
            version: 7
        })
    );
}

#[test]
fn narrow_fields_keep_their_places() {
    let mut section = [0; 156];
    (section[25], section[143]) = (8, 4);
    trs::convert(&mut section, Big, Little).unwrap();
    assert_eq!(section[140..144], [0, 0, 4, 0]);

    let file = [&[0; 15][..], &[0xA1, 0x7E, 0x6A, 0x7D, 0]].concat();
    let [face] = trf::decode_array(&file, Big).unwrap();
    assert_eq!((face.colour, face.flags.bits()), ([126, 106, 125], 0xA1));
    assert!(
        face.flags
            .contains(trf::FaceFlags::SURFACE | trf::FaceFlags::BOOST)
    );
}

#[test]
fn the_manuals_layouts_convert_the_samples() {
    let manual = include_str!("../../../docs/wipeout.md");
    for name in [
        "LIBRARY.TTF",
        "TRACK.TRV",
        "TRACK.TRF",
        "TRACK.TRS",
        "TRACK.VEW",
    ] {
        let row = format!("\n| {} |", Format::from_name(name.as_bytes()).unwrap());
        let text = manual
            .split_once(&row)
            .unwrap()
            .1
            .split('`')
            .nth(1)
            .unwrap();
        let mut file = sample(&format!("big/TRACK01/{name}"));
        byteflip::Layout::parse(text)
            .unwrap()
            .swap(&mut file)
            .unwrap();
        assert_eq!(file, sample(&format!("little/TRACK01/{name}")), "{name}");
    }
}

#[test]
fn only_the_big_endian_formats_have_an_order() {
    let ordered = Format::ALL.into_iter().filter(|format| format.has_order());
    assert!(ordered.eq([
        Format::Ttf,
        Format::Trv,
        Format::Trf,
        Format::Trs,
        Format::Vew,
        Format::Prm
    ]));
}

#[test]
fn a_bad_view_list_says_whether_it_is_no_pairs_or_too_long() {
    for (words, cause) in [
        (-2, "made of pairs"),
        (3, "made of pairs"),
        (4, "2 are left in the VEW file"),
    ] {
        let error = Error::ViewList {
            section: 0,
            words,
            available: 2,
        };
        assert!(error.to_string().ends_with(cause), "{error}");
    }
}
