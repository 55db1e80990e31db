//! What can be done with a file of any format: naming it, telling its order and converting it.

use core::fmt;

use byteflip::{Endian, Record};

use crate::{Error, cmp, prm, tex, tim, trf, trs, trv, ttf, vew};

/// A kind of wipEout file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Format {
    /// Tiles: see [`ttf`].
    Ttf,
    /// The track's vertices: see [`trv`].
    Trv,
    /// The track's faces: see [`trf`].
    Trf,
    /// The track's sections: see [`trs`].
    Trs,
    /// What is seen from each section: see [`vew`].
    Vew,
    /// The sequel's face textures: see [`tex`].
    Tex,
    /// 3D objects: see [`prm`].
    Prm,
    /// An archive of images: see [`cmp`].
    Cmp,
    /// An image: see [`tim`].
    Tim,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Ttf,
        Self::Trv,
        Self::Trf,
        Self::Trs,
        Self::Vew,
        Self::Tex,
        Self::Prm,
        Self::Cmp,
        Self::Tim,
    ];

    /// Its extension, in upper case and without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ttf => "TTF",
            Self::Trv => "TRV",
            Self::Trf => "TRF",
            Self::Trs => "TRS",
            Self::Vew => "VEW",
            Self::Tex => "TEX",
            Self::Prm => "PRM",
            Self::Cmp => "CMP",
            Self::Tim => "TIM",
        }
    }

    /// The format that a file's name or path suggests, in any letter case.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let [b'.', extension @ ..] = name.last_chunk::<4>()? else {
            return None;
        };
        let mut formats = Self::ALL.into_iter();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension().as_bytes()))
    }

    /// As [`Self::from_name`], but a TEX file that holds text is none of these formats.
    pub fn identify(name: &[u8], content: &[u8]) -> Option<Self> {
        Self::from_name(name).filter(|format| *format != Self::Tex || !tex::is_text(content))
    }

    /// Whether it comes in both byte orders. The other formats ignore the order that they are given.
    pub const fn has_order(self) -> bool {
        !matches!(self, Self::Tex | Self::Cmp | Self::Tim)
    }

    /// Refuses what the format's own module would. Of an archive it reads only the table, since the
    /// stream takes a buffer.
    pub fn validate(self, bytes: &[u8], order: Endian) -> Result<(), Error> {
        match self {
            Self::Ttf => ttf::view(bytes, order).map(drop),
            Self::Trv => trv::view(bytes, order).map(drop),
            Self::Trf => trf::view(bytes, order).map(drop),
            Self::Trs => trs::view(bytes, order).map(drop),
            Self::Vew => vew::view(bytes, order).map(drop),
            Self::Tex => tex::view(bytes, order).map(drop),
            Self::Prm => prm::Model::parse(bytes, order).map(drop),
            Self::Cmp => cmp::Archive::parse(bytes).map(drop),
            Self::Tim => tim::Image::parse(bytes).map(drop),
        }
    }

    /// Changes a file's byte order in place. It takes `from` on trust: see [`Self::expect_order`].
    pub fn convert(self, bytes: &mut [u8], from: Endian, to: Endian) -> Result<(), Error> {
        match self {
            Self::Ttf => ttf::convert(bytes, from, to),
            Self::Trv => trv::convert(bytes, from, to),
            Self::Trf => trf::convert(bytes, from, to),
            Self::Trs => trs::convert(bytes, from, to),
            Self::Vew => vew::convert(bytes, from, to),
            Self::Prm => prm::convert(bytes, from, to),
            Self::Tex | Self::Cmp | Self::Tim => self.validate(bytes, from),
        }
    }

    /// The byte order of a file, if its content tells.
    ///
    /// TRS and PRM files are valid in only one order. In the others, the order is the one that makes
    /// the indices or coordinates at least four times smaller.
    pub fn detect_order(self, bytes: &[u8]) -> Option<Endian> {
        let is_valid = |order| self.validate(bytes, order).is_ok();
        match (is_valid(Endian::Big), is_valid(Endian::Little), self) {
            (true, false, _) => Some(Endian::Big),
            (false, true, _) => Some(Endian::Little),
            (true, true, Self::Ttf | Self::Vew) => smaller_order(bytes, |word: u16| word.into()),
            (true, true, Self::Trf) => smaller_order(bytes, |face: trf::Face| {
                face.vertices.into_iter().map(u64::from).sum()
            }),
            (true, true, Self::Trv) => smaller_order(bytes, |vertex: trv::Vertex| {
                vertex
                    .position
                    .into_iter()
                    .map(|axis| u64::from(axis.unsigned_abs()))
                    .sum()
            }),
            _ => None,
        }
    }

    /// Refuses a file whose content shows that it is not in `order`, so that none is swapped twice.
    pub fn expect_order(self, bytes: &[u8], order: Endian) -> Result<(), Error> {
        match self.detect_order(bytes) {
            Some(found) if found != order => Err(Error::WrongOrder { found }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.extension())
    }
}

fn smaller_order<T: Record>(bytes: &[u8], magnitude: impl Fn(T) -> u64) -> Option<Endian> {
    const TELLING_RATIO: u64 = 4;
    let sum = |order| {
        let records = byteflip::view(bytes, order).ok()?;
        Some(records.iter().map(&magnitude).fold(0, u64::saturating_add))
    };
    let (big, little) = (sum(Endian::Big)?, sum(Endian::Little)?);
    match (big <= little / TELLING_RATIO, little <= big / TELLING_RATIO) {
        (true, false) => Some(Endian::Big),
        (false, true) => Some(Endian::Little),
        _ => None,
    }
}
