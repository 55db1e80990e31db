//! Each bad sample is refused with its cause, and stays as it was.

use byteflip::Endian::{Big, Little};
use byteflip_wipeout::{Error, Format, cmp::Archive};

use crate::Transcript;

type IsCause = fn(Error) -> bool;

static BAD: [(&str, &[u8], IsCause); 7] = [
    ("CUT.CMP", fixture!("bad/CUT.CMP"), |error| {
        matches!(
            error,
            Error::ImpossibleSize {
                claimed: 158_400,
                stream_len: 1896
            }
        )
    }),
    ("HUGE.CMP", fixture!("bad/HUGE.CMP"), |error| {
        matches!(
            error,
            Error::ImpossibleSize {
                claimed: 0xFFFF_FFF0,
                stream_len: 7
            }
        )
    }),
    ("LONG.CMP", fixture!("bad/LONG.CMP"), |error| {
        matches!(error, Error::LongStream { expected: 3 })
    }),
    ("CUT.TIM", fixture!("bad/CUT.TIM"), |error| {
        matches!(
            error,
            Error::Cut {
                part: "pixel data",
                ..
            }
        )
    }),
    ("OLD.TRS", fixture!("bad/OLD.TRS"), |error| {
        matches!(error, Error::SectionVersion { section: 0, .. })
    }),
    ("CUT.PRM", fixture!("bad/CUT.PRM"), |error| {
        matches!(error, Error::CutObject { object: 2, .. })
    }),
    ("TYPE9.PRM", fixture!("bad/TYPE9.PRM"), |error| {
        matches!(
            error,
            Error::UnknownPrimitive {
                code: 9,
                offset: 144,
                ..
            }
        )
    }),
];

pub(super) fn bad_files(t: &mut Transcript, scratch: &mut [u8]) {
    for (name, file, is_cause) in BAD {
        let (bytes, spare) = scratch.split_at_mut(file.len());
        bytes.copy_from_slice(file);
        let result = match Format::from_name(name.as_bytes()).unwrap() {
            Format::Cmp => {
                Archive::parse(bytes).and_then(|archive| archive.unpack(spare).map(drop))
            }
            format => format.convert(bytes, Big, Little),
        };
        t.record(name);
        t.expect("refused with its cause", result.is_err_and(is_cause), true);
        if let Err(error) = result {
            t.value("message", format_args!("{error}"));
        }
        t.expect("unchanged", bytes == file, true);
    }
}
