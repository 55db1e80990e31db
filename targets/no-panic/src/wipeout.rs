//! The `byteflip-wipeout` crate.

use core::fmt::Display;

use byteflip::View;
use byteflip_wipeout::{
    Error, Format, Level,
    check::{self, Problem, Track},
    cmp::{Archive, Members, Unpacked},
    prm::{self, Kind, Model, Object, OwnedModel, Primitive},
    tex, tile,
    tim::{Depth, Image},
    trf, trs, trv, ttf, vew,
};

use crate::outside::Heap;

pub fn all() {
    tables();
    pictures();
    models();
    files();
}

/// Runs an iterator to its end, so that all of its code is kept.
fn drain<T>(items: impl Iterator<Item = T>) {
    items.for_each(|item| drop(core::hint::black_box(item)));
}

fn tables() {
    macro_rules! prove_tables {
        ($($table:ident),+) => {$(
            prove! {
                $table::view => (_, _);
                $table::decode => (_, _, _);
                $table::decode_in_place => (_, _);
                $table::decode_array::<3> => (_, _);
                $table::decode_append::<usize> => (_, _, _);
                $table::decode_buffer::<Heap> => (_, _);
                $table::encode => (_, _, _);
                $table::convert => (_, _, _);
            }
        )+};
    }
    prove_tables!(tex, trf, trs, trv, ttf, vew);
    prove! {
        tex::is_text => (_);
        trs::Section::faces => (_);
        ttf::TexTemplate::members => (_, _);
        vew::Run::sections => (_);
        |sections: View<trs::Section>, runs| drain(vew::lists(sections, runs)) => (_, _);
    }
}

fn pictures() {
    prove! {
        Archive::parse => (_);
        Archive::len => (_);
        Archive::is_empty => (_);
        Archive::sizes => (_);
        Archive::unpacked_len => (_);
        Archive::unpack => (_, _);
        Archive::unpack_in::<Heap> => (_, _);
        Unpacked::<Heap>::members => (_);
        Members::len => (_);
        Members::is_empty => (_);
        Members::get => (_, _);
        Members::image => (_, _);
        Members::as_bytes => (_);
        |members| drain(Members::iter(members)) => (_);

        Depth::bits => (_);
        Image::parse => (_);
        Image::with_palette => (_, _);
        Image::depth => (_);
        Image::width => (_);
        Image::height => (_);
        Image::is_empty => (_);
        Image::palette_count => (_);
        Image::trailing => (_);
        Image::rgba_len => (_);
        Image::to_rgba => (_, _);
        Image::to_rgba_in::<Heap> => (_, _);

        Level::side => (_);
        Level::rgba_len => (_);
        tile::to_rgba => (_, _, _, _);
    }
}

fn models() {
    prove! {
        prm::convert => (_, _, _);
        prm::decode_buffer::<Heap> => (_, _);
        OwnedModel::<Heap>::model => (_);
        Model::parse => (_, _);
        Model::is_textured => (_);
        |model| drain(Model::objects(model)) => (_);
        Object::name => (_);
        |object| drain(Object::primitives(object)) => (_);
        Primitive::texture => (_);
        Kind::from_code => (_);
        Kind::code => (_);
    }
}

fn files() {
    prove! {
        Format::extension => (_);
        Format::from_name => (_);
        Format::identify => (_, _);
        Format::has_order => (_);
        Format::validate => (_, _, _);
        Format::convert => (_, _, _, _);
        Format::detect_order => (_, _);
        Format::expect_order => (_, _, _);
        |track, report: fn(Problem)| Track::check(track, report) => (_, _);
        |model, textures, report: fn(Problem)| check::model(model, textures, report) => (_, _, _);
        Error::fmt => (_, _);
        Format::fmt => (_, _);
        Level::fmt => (_, _);
        Problem::fmt => (_, _);
    }
}
