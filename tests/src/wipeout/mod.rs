//! wipEout's formats other than TTF. The literals come from `fixtures/expected.json`.

mod images;
mod models;
mod refusals;
mod section;
pub(crate) mod transcribe;

use byteflip::Endian::{Big, Little};
use byteflip_wipeout::{Format, check, tex, trf, trs, trv, vew};

use crate::{Case, Transcript};

/// A file of the sample track, in both orders.
struct Sample {
    format: Format,
    big: &'static [u8],
    little: &'static [u8],
}

macro_rules! sample {
    ($format:ident, $big:literal, $little:literal) => {
        Sample {
            format: Format::$format,
            big: fixture!($big),
            little: fixture!($little),
        }
    };
}

static TRV: Sample = sample!(Trv, "big/TRACK01/TRACK.TRV", "little/TRACK01/TRACK.TRV");
static TRF: Sample = sample!(Trf, "big/TRACK01/TRACK.TRF", "little/TRACK01/TRACK.TRF");
static TRS: Sample = sample!(Trs, "big/TRACK01/TRACK.TRS", "little/TRACK01/TRACK.TRS");
static VEW: Sample = sample!(Vew, "big/TRACK01/TRACK.VEW", "little/TRACK01/TRACK.VEW");
static PRM: Sample = sample!(Prm, "big/TRACK01/SCENE.PRM", "little/TRACK01/SCENE.PRM");

pub(crate) const CASES: &[Case] = &[
    Case {
        name: "TRACK01/TRACK.TRV",
        ram: 3072 + 1,
        run: |t, ram| TRV.run(t, ram, transcribe::vertices),
    },
    Case {
        name: "TRACK01/TRACK.TRF",
        ram: 2880 + 1,
        run: |t, ram| TRF.run(t, ram, transcribe::faces),
    },
    Case {
        name: "TRACK01/TRACK.TRS",
        ram: 7488 + 1,
        run: |t, ram| TRS.run(t, ram, transcribe::sections),
    },
    Case {
        name: "TRACK01/TRACK.VEW",
        ram: 4284 + 1,
        run: |t, ram| VEW.run(t, ram, transcribe::runs),
    },
    Case {
        name: "TRACK01/SCENE.PRM",
        ram: 3776 + 1,
        run: |t, ram| PRM.run(t, ram, transcribe::model),
    },
    Case {
        name: "wipeout/track",
        ram: 0,
        run: track,
    },
    Case {
        name: "wipeout/section",
        ram: 156,
        run: section::fields,
    },
    Case {
        name: "wipeout/model",
        ram: 0,
        run: models::counts,
    },
    Case {
        name: "TRACK01/SCENE.CMP",
        ram: 2048,
        run: images::scene,
    },
    Case {
        name: "TRACK01/LIBRARY.CMP",
        ram: 158_400 + 65_536,
        run: images::library,
    },
    Case {
        name: "TEXTURES",
        ram: 128,
        run: images::textures,
    },
    Case {
        name: "wipeout/refusals",
        ram: 3770,
        run: refusals::bad_files,
    },
];

impl Sample {
    /// Converts at an odd address.
    fn run(&self, t: &mut Transcript, scratch: &mut [u8], transcribe: fn(&mut Transcript, &[u8])) {
        transcribe(t, self.big);
        let file = &mut scratch[1..];
        file.copy_from_slice(self.big);
        for (from, to, expected) in [(Big, Little, self.little), (Little, Big, self.big)] {
            t.record(format_args!("{from} to {to}"));
            t.expect(
                "detected",
                self.format.detect_order(file) == Some(from),
                true,
            );
            self.format.convert(file, from, to).unwrap();
            t.expect("equals the sample", file == expected, true);
        }
    }
}

fn track(t: &mut Transcript, _: &mut [u8]) {
    let vertices = trv::view(TRV.big, Big).unwrap();
    let faces = trf::view(TRF.big, Big).unwrap();
    let sections = trs::view(TRS.big, Big).unwrap();
    let runs = vew::view(VEW.big, Big).unwrap();
    t.record("counts");
    t.expect("vertices", vertices.len(), 192);
    t.expect("faces", faces.len(), 144);
    t.expect("sections", sections.len(), 48);
    t.expect("runs", runs.len(), 1071);
    t.expect(
        "lists",
        vew::lists(sections, runs).flatten().count(),
        48 * 15,
    );

    t.record("the same in the little-endian file");
    t.expect(
        "vertices",
        trv::view(TRV.little, Little).unwrap().iter().eq(vertices),
        true,
    );
    t.expect(
        "faces",
        trf::view(TRF.little, Little).unwrap().iter().eq(faces),
        true,
    );
    t.expect(
        "sections",
        trs::view(TRS.little, Little).unwrap().iter().eq(sections),
        true,
    );
    t.expect(
        "runs",
        vew::view(VEW.little, Little).unwrap().iter().eq(runs),
        true,
    );

    let mut track = check::Track {
        vertices: Some(vertices),
        faces: Some(faces),
        sections: Some(sections),
        runs: Some(runs),
        ..Default::default()
    };
    for (name, faces, expected) in [
        ("all faces", Some(faces), 0),
        ("one face short", faces.slice(1..), 1),
    ] {
        t.record(name);
        track.faces = faces;
        let mut problems = 0;
        track.check(|problem| {
            t.value("problem", format_args!("{}, {problem}", problem.file));
            problems += 1;
        });
        t.expect("problems", problems, expected);
    }

    t.record("TEX");
    t.expect(
        "SCENE.TEX is text",
        tex::is_text(fixture!("big/TRACK01/SCENE.TEX")),
        true,
    );
    transcribe::face_textures(t, &[3, 0x01, 21, 0xA4]);
}
