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
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_BYTES) as usize + 1);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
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

    /// What `visit` makes of each of its images. An empty one gives `None`.
    pub fn map_images<T>(
        &self,
        visit: impl Fn(&Image) -> Result<T, Error>,
    ) -> Result<Vec<Option<T>>> {
        let parse = |tim: &[u8]| {
            let image = (!tim.is_empty()).then(|| Image::parse(tim)).transpose()?;
            let image = image.filter(|image| !image.is_empty());
            image.as_ref().map(&visit).transpose()
        };
        match self.format {
            Format::Tim => Ok(vec![parse(&self.bytes)?]),
            Format::Cmp => self.with_members(|members| {
                let parse =
                    |(index, member)| parse(member).with_context(|| format!("member {index}"));
                members.iter().enumerate().map(parse).collect()
            }),
            _ => Ok(Vec::new()),
        }
    }

    /// Finds the faults inside an archive's stream and members, which reading it does not.
    pub fn check_images(&self) -> Result<()> {
        self.map_images(|_| Ok(())).map(drop)
    }

    pub fn with_members<T>(&self, visit: impl FnOnce(&Members) -> Result<T>) -> Result<T> {
        let archive = Archive::parse(&self.bytes)?;
        let mut unpacked = vec![0; archive.unpacked_len()];
        visit(&archive.unpack(&mut unpacked)?)
    }
}

impl Picture {
    /// A transparent one.
    pub fn blank(width: usize, height: usize) -> Self {
        Self {
            width: width as u32,
            height: height as u32,
            rgba: vec![0; 4 * width * height],
        }
    }

    pub fn of(image: &Image) -> Result<Self, Error> {
        let mut picture = Self::blank(image.width() as usize, image.height() as usize);
        image.to_rgba(&mut picture.rgba)?;
        Ok(picture)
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
