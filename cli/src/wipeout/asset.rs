//! One game file, read and found sound in itself.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use byteflip::Endian;
use byteflip_wipeout::{
    Error, Format,
    cmp::{Archive, Members},
    tim::Image,
};

/// The game's largest file has half a megabyte.
const MAX_BYTES: u64 = 64 << 20;

pub const NO_GAME_FILES: &str = "there are no wipEout files here";

pub struct Asset {
    pub format: Format,
    pub bytes: Vec<u8>,
}

pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Asset {
    /// `None` for a file in none of the game's formats. Errors do not name the file.
    pub fn read(path: &Path, order: Endian) -> Result<Option<Self>> {
        if format_by_name(path).is_none() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_BYTES,
            "a game file may have at most {MAX_BYTES} bytes"
        );
        let Some(format) = Format::identify(path.as_os_str().as_encoded_bytes(), &bytes) else {
            return Ok(None);
        };
        format
            .expect_order(&bytes, order)
            .map_err(|error| match error {
                Error::WrongOrder { found } => anyhow!("{error}; it is read with --from {found}"),
                _ => error.into(),
            })?;
        format.validate(&bytes, order)?;
        Ok(Some(Self { format, bytes }))
    }

    /// Its images, decoded. An empty one is `None`. Only this finds the faults inside pixels and
    /// inside an archive's stream.
    pub fn pictures(&self) -> Result<Vec<Option<Picture>>> {
        match self.format {
            Format::Tim => Ok(vec![Picture::decode(&self.bytes)?]),
            Format::Cmp => self.with_members(|members| {
                let decode = |(index, member)| {
                    Picture::decode(member).with_context(|| format!("member {index}"))
                };
                members.iter().enumerate().map(decode).collect()
            }),
            _ => Ok(Vec::new()),
        }
    }

    pub fn with_members<T>(&self, visit: impl FnOnce(&Members) -> Result<T>) -> Result<T> {
        let archive = Archive::parse(&self.bytes)?;
        let mut unpacked = vec![0; archive.unpacked_len()];
        visit(&archive.unpack(&mut unpacked)?)
    }
}

impl Picture {
    /// A transparent one, of the size of a tile or a sheet.
    pub fn blank(width: usize, height: usize) -> Self {
        Self {
            width: width as u32,
            height: height as u32,
            rgba: vec![0; 4 * width * height],
        }
    }

    fn decode(tim: &[u8]) -> Result<Option<Self>, Error> {
        if tim.is_empty() {
            return Ok(None);
        }
        let image = Image::parse(tim)?;
        let mut rgba = vec![0; image.rgba_len()];
        image.to_rgba(&mut rgba)?;
        Ok((!image.is_empty()).then(|| Self {
            width: image.width(),
            height: image.height(),
            rgba,
        }))
    }
}

pub fn format_by_name(path: &Path) -> Option<Format> {
    Format::from_name(path.as_os_str().as_encoded_bytes())
}

pub fn not_a_game_file() -> anyhow::Error {
    anyhow!(
        "this is none of wipEout's binary formats, which are told by their extension: {}",
        Format::ALL.map(Format::extension).join(", ")
    )
}
