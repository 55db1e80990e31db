//! The values in a big-endian file of each format, or why it is refused.

use core::fmt::Debug;

use byteflip::{Endian::Big, Record, View};
use byteflip_wipeout::{Error, cmp::Archive, prm::Model, tex, tim::Image, trf, trs, trv, vew};

use crate::{Transcript, assets::Decoder};

pub(crate) const CMP: Decoder = Decoder {
    ram: |file| {
        Archive::parse(file).map_or(0, |archive| {
            // A byte of a member gives at most two pixels.
            let largest = archive.sizes().iter().max().unwrap_or(0) as usize;
            archive
                .unpacked_len()
                .saturating_add(largest.saturating_mul(8))
        })
    },
    transcribe: |t, file, scratch| archive(t, file, scratch),
};
pub(crate) const TIM: Decoder = Decoder {
    ram: |file| Image::parse(file).map_or(0, |image| image.rgba_len()),
    transcribe: |t, file, rgba| image(t, file, rgba).unwrap_or_else(|error| t.refused(error)),
};

/// Notes each named field of a struct.
macro_rules! fields {
    ($t:ident, $record:expr, $($field:ident),+) => {{
        $($t.value(stringify!($field), &$record.$field);)+
    }};
}

fn table<T: Record>(
    t: &mut Transcript,
    records: Result<View<T>, Error>,
    note: fn(&mut Transcript, T),
) {
    match records {
        Ok(records) => records.iter().enumerate().for_each(|(index, record)| {
            t.record(index);
            note(t, record);
        }),
        Err(error) => t.refused(error),
    }
}

/// Notes small records eight to a line, to keep the transcript short.
fn rows<T: Record, V: Debug>(t: &mut Transcript, name: &str, records: View<T>, value: fn(T) -> V) {
    for start in (0..records.len()).step_by(8) {
        let row: heapless::Vec<_, 8> = records.iter().skip(start).take(8).map(value).collect();
        t.value(
            format_args!("{name} {start} to {}", start + row.len() - 1),
            row,
        );
    }
}

pub(crate) fn vertices(t: &mut Transcript, file: &[u8]) {
    table(t, trv::view(file, Big), |t, vertex| {
        fields!(t, vertex, position)
    });
}

pub(crate) fn faces(t: &mut Transcript, file: &[u8]) {
    table(t, trf::view(file, Big), |t, face| {
        fields!(t, face, vertices, normal, tile, flags, colour)
    });
}

pub(crate) fn sections(t: &mut Transcript, file: &[u8]) {
    table(t, trs::view(file, Big), |t, section| {
        fields!(t, section, junction, previous, next, centre, view_lengths);
        fields!(t, section, high, medium, first_face, face_count);
        fields!(t, section, radii, flags, number);
    });
}

pub(crate) fn runs(t: &mut Transcript, file: &[u8]) {
    t.record("all");
    match vew::view(file, Big) {
        Ok(runs) => rows(t, "runs", runs, |run| [run.first, run.count]),
        Err(error) => t.refused(error),
    }
}

pub(crate) fn face_textures(t: &mut Transcript, file: &[u8]) {
    if tex::is_text(file) {
        t.record("all");
        t.digest("text", file);
    } else {
        table(t, tex::view(file, Big), |t, texture| {
            fields!(t, texture, tile, flags)
        });
    }
}

pub(crate) fn model(t: &mut Transcript, file: &[u8]) {
    let model = match Model::parse(file, Big) {
        Ok(model) => model,
        Err(error) => return t.refused(error),
    };
    for (number, object) in model.objects().enumerate() {
        t.record(number);
        t.value("name", format_args!("{}", object.name().escape_ascii()));
        fields!(t, object.header, extent, flags, relative, absolute, update);
        rows(t, "vertices", object.vertices, |vertex| vertex.xyz);
        rows(t, "normals", object.normals, |normal| normal.xyz);
        for (index, primitive) in object.primitives().enumerate() {
            t.value(format_args!("primitive {index}"), primitive);
        }
    }
}

pub(crate) fn archive(t: &mut Transcript, file: &[u8], scratch: &mut [u8]) {
    let result = Archive::parse(file).and_then(|archive| {
        let (buffer, rgba) = scratch.split_at_mut(archive.unpacked_len());
        for (index, member) in archive.unpack(buffer)?.iter().enumerate() {
            t.record(index);
            t.digest("bytes", member);
            if !member.is_empty()
                && let Err(error) = image(t, member, rgba)
            {
                t.value("no image", format_args!("{error}"));
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|error| t.refused(error));
}

fn image(t: &mut Transcript, file: &[u8], rgba: &mut [u8]) -> Result<(), Error> {
    let image = Image::parse(file)?;
    t.value(
        "bits, width, height",
        [image.depth().bits(), image.width(), image.height()],
    );
    t.digest("rgba", image.to_rgba(rgba)?);
    Ok(())
}
