//! TIM: the PlayStation's images, of 4, 8, 16 or 24 bits per pixel. They are always little-endian.

mod paint;

use byteflip::{Allocator, Buffer, Record};
use bytemuck::{Pod, Zeroable};

use crate::{Error, error::room, little_endian::Parts};

const MAGIC: u32 = 0x10;
const MODE: u32 = 0b0111;
const HAS_PALETTE: u32 = 0b1000;

/// How an image stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Depth {
    /// One of 16 colours of a palette.
    Indexed4,
    /// One of 256 colours of a palette.
    Indexed8,
    /// Five bits each of red, green and blue.
    Direct16,
    /// A byte each of red, green and blue.
    Direct24,
}

impl Depth {
    /// Bits per pixel.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Indexed4 => 4,
            Self::Indexed8 => 8,
            Self::Direct16 => 16,
            Self::Direct24 => 24,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C)]
struct BlockHeader {
    /// Of the block, with this header. Real files get it wrong both ways.
    len: u32,
    place_in_video_memory: [u16; 2],
    row_words: u16,
    rows: u16,
}

/// Rows of 16-bit words: the pixels, or one palette in each.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Block<'a> {
    bytes: &'a [u8],
    row_words: u16,
    rows: u16,
}

impl<'a> Block<'a> {
    /// Also returns how far the stated length reaches past the data.
    fn read(
        parts: &mut Parts<'a>,
        [header, data]: [&'static str; 2],
    ) -> Result<(Self, u32), Error> {
        let BlockHeader {
            len,
            row_words,
            rows,
            ..
        } = parts.read(header)?;
        let words = u32::from(row_words) * u32::from(rows);
        let bytes = parts.view::<u16>(data, words)?.as_bytes();
        let slack = len
            .saturating_sub(size_of::<BlockHeader>() as u32)
            .saturating_sub(words.saturating_mul(2));
        Ok((
            Self {
                bytes,
                row_words,
                rows,
            },
            slack,
        ))
    }

    fn row_len(&self) -> usize {
        usize::from(self.row_words).saturating_mul(2)
    }

    fn row(&self, index: u16) -> Option<&'a [u8]> {
        let start = self.row_len().checked_mul(index.into())?;
        self.bytes
            .get(start..)?
            .get(..self.row_len())
            .filter(|_| index < self.rows)
    }
}

/// An image that stays in its file's bytes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Image<'a> {
    depth: Depth,
    pixels: Block<'a>,
    palettes: Block<'a>,
    /// The chosen one, which has a colour for every index in `pixels`.
    palette: &'a [u8],
    trailing: usize,
}

impl<'a> Image<'a> {
    /// Reads an image and chooses its first palette. After this, only a short buffer can keep it
    /// from becoming RGBA.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut parts = Parts::new(bytes);
        let [magic, flags] = parts.read("header")?;
        let depth = match (magic, flags & MODE) {
            (MAGIC, 0) => Depth::Indexed4,
            (MAGIC, 1) => Depth::Indexed8,
            (MAGIC, 2) => Depth::Direct16,
            (MAGIC, 3) => Depth::Direct24,
            (MAGIC, mode) => return Err(Error::UnknownDepth { mode: mode as u8 }),
            _ => return Err(Error::NotTim { magic }),
        };
        let mut palettes = Block::default();
        if flags & HAS_PALETTE != 0 {
            let slack;
            (palettes, slack) = Block::read(&mut parts, ["palette header", "palette"])?;
            parts.view::<u8>("palette padding", slack)?;
        }
        let (pixels, _) = Block::read(&mut parts, ["pixel header", "pixel data"])?;
        let image = Self {
            depth,
            pixels,
            palettes,
            palette: &[],
            trailing: parts.remaining().len(),
        };
        match depth {
            Depth::Indexed4 | Depth::Indexed8 => image.with_palette(0)?.refuse_stray_indices(),
            Depth::Direct16 | Depth::Direct24 => Ok(image),
        }
    }

    fn refuse_stray_indices(self) -> Result<Self, Error> {
        let (colours, bytes) = (self.palettes.row_words, self.pixels.bytes.iter().copied());
        let highest = match (self.depth, colours) {
            (Depth::Indexed4, ..16) => bytes
                .map(|pair| (pair >> 4).max(pair & 0xF))
                .reduce(u8::max),
            (Depth::Indexed8, ..256) => bytes.reduce(u8::max),
            _ => None,
        };
        match highest {
            Some(index) if u16::from(index) >= colours => {
                Err(Error::PastPalette { index, colours })
            }
            _ => Ok(self),
        }
    }

    /// The same image in another of its palettes.
    pub fn with_palette(self, palette: u16) -> Result<Self, Error> {
        let missing = Error::NoPalette {
            palette,
            count: self.palette_count(),
        };
        Ok(Self {
            palette: self.palettes.row(palette).ok_or(missing)?,
            ..self
        })
    }

    /// How it stores a pixel.
    pub const fn depth(&self) -> Depth {
        self.depth
    }

    /// Pixels in a row. It may be 0.
    pub const fn width(&self) -> u32 {
        let words = self.pixels.row_words as u32;
        match self.depth {
            Depth::Indexed4 => words * 4,
            Depth::Indexed8 => words * 2,
            Depth::Direct16 => words,
            Depth::Direct24 => words * 2 / 3,
        }
    }

    /// Rows of pixels.
    pub const fn height(&self) -> u32 {
        self.pixels.rows as u32
    }

    /// Whether it has no pixels.
    pub const fn is_empty(&self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    /// How many palettes it has.
    pub const fn palette_count(&self) -> u16 {
        self.palettes.rows
    }

    /// How many bytes follow the pixels.
    pub const fn trailing(&self) -> usize {
        self.trailing
    }

    /// The bytes that [`Self::to_rgba`] needs: at most 8 times the file's size.
    pub fn rgba_len(&self) -> usize {
        let len = u64::from(self.width()) * u64::from(self.height()) * 4;
        usize::try_from(len).unwrap_or(usize::MAX)
    }

    /// Writes red, green, blue and alpha bytes to the start of `buffer`, top row first, and returns
    /// the part that they fill.
    pub fn to_rgba<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b mut [u8], Error> {
        let rgba = room(buffer, self.rgba_len())?;
        self.paint(rgba.as_chunks_mut().0, self.width() as usize);
        Ok(rgba)
    }

    /// As [`Self::to_rgba`], into one allocation.
    pub fn to_rgba_in<A: Allocator>(&self, allocator: A) -> Result<Picture<A>, Error> {
        let mut rgba = Buffer::zeroed(self.rgba_len(), allocator)?;
        self.to_rgba(&mut rgba)?;
        Ok(Picture {
            width: self.width(),
            height: self.height(),
            rgba,
        })
    }
}

/// Owns an image's pixels.
#[derive(Debug)]
pub struct Picture<A: Allocator> {
    /// Pixels in a row.
    pub width: u32,
    /// Rows of pixels.
    pub height: u32,
    /// Red, green, blue and alpha bytes, top row first.
    pub rgba: Buffer<u8, A>,
}

/// Reads an image as RGBA, in its first palette. The file is freed before this returns.
#[cfg(feature = "std")]
pub fn load<A: Allocator + Clone>(
    path: impl AsRef<std::path::Path>,
    allocator: A,
) -> Result<Picture<A>, crate::LoadError> {
    let file = byteflip::slurp(path, allocator.clone())?;
    Ok(Image::parse(&file)?.to_rgba_in(allocator)?)
}
