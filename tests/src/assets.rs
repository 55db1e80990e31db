//! The user's own files.
//!
//! They arrive as one stream, the bundle, which suits targets that have no file system. For each
//! file it holds a name and then the content, each after its length as a big-endian `u32`.

use byteflip_wipeout::Format;
use embedded_io::{Read, ReadExactError};

use crate::{Transcript, run::ALIGN, wipeout::transcribe};

/// How `cargo matrix --assets` decodes a kind of file.
pub(crate) struct Decoder {
    /// The bytes of scratch memory that `transcribe` needs for this file, beside the file itself.
    pub ram: fn(file: &[u8]) -> usize,
    /// Notes the file's values, or why it is refused. Both slices are aligned to 16.
    pub transcribe: fn(&mut Transcript, file: &mut [u8], scratch: &mut [u8]),
}

impl Decoder {
    fn of(format: Format) -> Self {
        let without_scratch = |transcribe| Self {
            ram: |_| 0,
            transcribe,
        };
        match format {
            Format::Ttf => without_scratch(|t, file, _| crate::ttf::transcribe(t, file)),
            Format::Trv => without_scratch(|t, file, _| transcribe::vertices(t, file)),
            Format::Trf => without_scratch(|t, file, _| transcribe::faces(t, file)),
            Format::Trs => without_scratch(|t, file, _| transcribe::sections(t, file)),
            Format::Vew => without_scratch(|t, file, _| transcribe::runs(t, file)),
            Format::Tex => without_scratch(|t, file, _| transcribe::face_textures(t, file)),
            Format::Prm => without_scratch(|t, file, _| transcribe::model(t, file)),
            Format::Cmp => transcribe::CMP,
            Format::Tim => transcribe::TIM,
        }
    }
}

const DAMAGED: &str = "the bundle of assets is damaged";

/// Returns `false` at the end of the bundle.
pub(crate) fn transcribe_next(t: &mut Transcript, bundle: &mut impl Read, ram: &mut [u8]) -> bool {
    let Some(name_len) = read_len(bundle) else {
        return false;
    };
    let name = ram.get_mut(..name_len).expect(DAMAGED);
    bundle.read_exact(name).expect(DAMAGED);
    let name = str::from_utf8(name).expect(DAMAGED);
    t.section("asset", name);
    let decoder = Decoder::of(Format::from_name(name.as_bytes()).expect(DAMAGED));

    let len = read_len(bundle).expect(DAMAGED);
    let padded_len = len.next_multiple_of(ALIGN);
    let Some((file, spare)) = ram.split_at_mut_checked(padded_len) else {
        discard(bundle, len, ram);
        t.line(format_args!("skip\t{padded_len}"));
        return true;
    };
    let file = &mut file[..len];
    bundle.read_exact(file).expect(DAMAGED);
    let needed = (decoder.ram)(file);
    match spare.get_mut(..needed) {
        Some(scratch) => {
            scratch.fill(0);
            (decoder.transcribe)(t, file, scratch);
        }
        None => t.line(format_args!("skip\t{}", padded_len.saturating_add(needed))),
    }
    true
}

fn read_len(bundle: &mut impl Read) -> Option<usize> {
    let mut bytes = [0; 4];
    match bundle.read_exact(&mut bytes) {
        Err(ReadExactError::UnexpectedEof) => return None,
        result => result.expect(DAMAGED),
    }
    Some(u32::from_be_bytes(bytes) as usize)
}

fn discard(bundle: &mut impl Read, mut len: usize, ram: &mut [u8]) {
    while len > 0 {
        let step = len.min(ram.len());
        bundle.read_exact(&mut ram[..step]).expect(DAMAGED);
        len -= step;
    }
}
