//! Whether the indices in a track's files and in a model point at something.

use core::fmt;

use byteflip::View;

use crate::{
    Error, Format,
    cmp::Archive,
    prm::{Body, Model},
    tex::FaceTexture,
    trf::Face,
    trs::Section,
    trv::Vertex,
    ttf::TexTemplate,
    vew::{self, Run},
};

/// A field that points at nothing. It displays all but `file`, whose name only the caller knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problem {
    /// The file that holds the field.
    pub file: Format,
    /// In a model, the object.
    pub object: Option<usize>,
    /// The record, or in a model the primitive, counted from 0.
    pub record: usize,
    /// The field's name.
    pub field: &'static str,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault {
    /// It names something that is not there.
    #[error("there is no {target} {index}: the count is {count}")]
    OutOfRange {
        /// What it should name, such as "vertex".
        target: &'static str,
        /// What it holds; of a range, the last index.
        index: i32,
        /// How many of those there are.
        count: usize,
    },
    /// A TEX file does not have one record for each face.
    #[error("there are {records} records for {faces} faces")]
    FaceCount {
        /// Records in the TEX file.
        records: usize,
        /// Records in the TRF file.
        faces: usize,
    },
    /// The sections' view lists do not add up to the VEW file.
    #[error(transparent)]
    Lists(Error),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.object {
            Some(object) => write!(f, "object {object}, primitive")?,
            None => f.write_str("record")?,
        }
        write!(f, " {}, field {}: {}", self.record, self.field, self.fault)
    }
}

impl core::error::Error for Problem {}

/// The files of one track. Any may be missing, and then references to it go unchecked.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Track<'a> {
    /// LIBRARY.CMP.
    pub library: Option<Archive<'a>>,
    /// LIBRARY.TTF.
    pub tiles: Option<View<'a, TexTemplate>>,
    /// TRACK.TRV.
    pub vertices: Option<View<'a, Vertex>>,
    /// TRACK.TRF.
    pub faces: Option<View<'a, Face>>,
    /// The sequel's TRACK.TEX. With it, the faces' own tiles do not count.
    pub face_textures: Option<View<'a, FaceTexture>>,
    /// TRACK.TRS.
    pub sections: Option<View<'a, Section>>,
    /// TRACK.VEW.
    pub runs: Option<View<'a, Run>>,
}

impl Track<'_> {
    /// Reports every problem, file by file.
    pub fn check(&self, mut report: impl FnMut(Problem)) {
        self.check_tiles(&mut report);
        self.check_faces(&mut report);
        self.check_sections(&mut report);
        self.check_runs(&mut report);
    }

    fn check_tiles(&self, report: &mut impl FnMut(Problem)) {
        let members = ("member", self.library.map(|library| library.len()));
        for (record, tile) in self.tiles.into_iter().flatten().enumerate() {
            let mut place = Place::new(Format::Ttf, record, report);
            place.indices("tex16", tile.tex16, members);
            place.indices("tex4", tile.tex4, members);
            place.indices("tex1", tile.tex1, members);
        }
    }

    fn check_faces(&self, report: &mut impl FnMut(Problem)) {
        let vertices = ("vertex", self.vertices.map(|vertices| vertices.len()));
        let tiles = ("tile", self.tiles.map(|tiles| tiles.len()));
        for (record, face) in self.faces.into_iter().flatten().enumerate() {
            let mut place = Place::new(Format::Trf, record, report);
            place.indices("vertices", face.vertices, vertices);
            if self.face_textures.is_none() {
                place.indices("tile", [face.tile], tiles);
            }
        }
        for (record, texture) in self.face_textures.into_iter().flatten().enumerate() {
            Place::new(Format::Tex, record, report).indices("tile", [texture.tile], tiles);
        }
        if let (Some(textures), Some(faces)) = (self.face_textures, self.faces)
            && textures.len() != faces.len()
        {
            let (records, faces) = (textures.len(), faces.len());
            Place::new(Format::Tex, records.min(faces), report)
                .fault("tile", Fault::FaceCount { records, faces });
        }
    }

    fn check_sections(&self, report: &mut impl FnMut(Problem)) {
        const NO_JUNCTION: i32 = -1;
        let faces = ("face", self.faces.map(|faces| faces.len()));
        for (record, section) in self.sections.into_iter().flatten().enumerate() {
            let mut place = Place::new(Format::Trs, record, report);
            if section.junction != NO_JUNCTION {
                place.indices("junction", [section.junction], self.section_target());
            }
            place.indices("previous", [section.previous], self.section_target());
            place.indices("next", [section.next], self.section_target());
            place.range(
                ("first_face", section.first_face),
                ("face_count", section.face_count),
                faces,
            );
        }
    }

    fn check_runs(&self, report: &mut impl FnMut(Problem)) {
        let (Some(sections), Some(runs)) = (self.sections, self.runs) else {
            return;
        };
        if let Some(error) = vew::lists(sections, runs).find_map(Result::err) {
            let (file, record, field) = match error {
                Error::ViewList { section, .. } => (Format::Trs, section, "view_lengths"),
                Error::UnlistedRuns { runs: unlisted } => {
                    (Format::Vew, runs.len() - unlisted, "first")
                }
                _ => (Format::Vew, 0, "first"),
            };
            Place::new(file, record, report).fault(field, Fault::Lists(error));
        }
        for (record, run) in runs.iter().enumerate() {
            let mut place = Place::new(Format::Vew, record, report);
            place.range(
                ("first", run.first),
                ("count", run.count),
                self.section_target(),
            );
        }
    }

    fn section_target(&self) -> Target {
        ("section", self.sections.map(|sections| sections.len()))
    }
}

/// Reports every primitive's bad vertices, normals and texture. `textures` is the CMP file with the
/// model's name; without it, textures go unchecked.
pub fn model(model: &Model, textures: Option<&Archive>, mut report: impl FnMut(Problem)) {
    let members = ("member", textures.map(Archive::len));
    for (number, object) in model.objects().enumerate() {
        let vertices = ("vertex", Some(object.vertices.len()));
        let normals = ("normal", Some(object.normals.len()));
        for (record, primitive) in object.primitives().enumerate() {
            let mut place = Place {
                object: Some(number),
                ..Place::new(Format::Prm, record, &mut report)
            };
            match primitive.body {
                Body::Polygon(polygon) => {
                    place.indices("vertices", polygon.vertices, vertices);
                    place.indices("normals", polygon.normals, normals);
                }
                Body::Sprite(sprite) => place.indices("vertex", [sprite.vertex], vertices),
                _ => {}
            }
            place.indices("texture", primitive.texture(), members);
        }
    }
}

/// What an index names, and how many of those there are, if their file is at hand.
type Target = (&'static str, Option<usize>);

/// A record whose fields are being checked.
struct Place<'r, R> {
    file: Format,
    object: Option<usize>,
    record: usize,
    report: &'r mut R,
}

impl<'r, R: FnMut(Problem)> Place<'r, R> {
    fn new(file: Format, record: usize, report: &'r mut R) -> Self {
        Self {
            file,
            object: None,
            record,
            report,
        }
    }

    fn fault(&mut self, field: &'static str, fault: Fault) {
        let Self {
            file,
            object,
            record,
            ..
        } = *self;
        (self.report)(Problem {
            file,
            object,
            record,
            field,
            fault,
        });
    }

    fn indices(
        &mut self,
        field: &'static str,
        indices: impl IntoIterator<Item: Into<i32>>,
        target: Target,
    ) {
        for fault in indices
            .into_iter()
            .filter_map(|index| out_of_range(index.into(), target))
        {
            self.fault(field, fault);
        }
    }

    /// Blames the count only if the start is good. An empty range points at nothing, and may.
    fn range(
        &mut self,
        (first_field, first): (&'static str, u16),
        (count_field, count): (&'static str, u16),
        target: Target,
    ) {
        if count == 0 {
            return;
        }
        match out_of_range(first.into(), target) {
            Some(fault) => self.fault(first_field, fault),
            None => self.indices(
                count_field,
                [i32::from(first) + i32::from(count) - 1],
                target,
            ),
        }
    }
}

fn out_of_range(index: i32, (target, count): Target) -> Option<Fault> {
    let count = count?;
    let is_within = usize::try_from(index).is_ok_and(|index| index < count);
    (!is_within).then_some(Fault::OutOfRange {
        target,
        index,
        count,
    })
}
