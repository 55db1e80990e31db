//! Why a file is refused.

use byteflip::Endian;

/// Why a file is refused. The call that returned it has changed nothing but an output buffer.
///
/// Records, objects, primitives and members are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The bytes are ragged or misaligned, or the memory for them does not fit.
    #[error(transparent)]
    Bytes(#[from] byteflip::Error),
    /// The caller's buffer cannot hold the result.
    #[error("the result has {needed} bytes, but the buffer has {available}")]
    BufferTooSmall {
        /// Bytes in the result.
        needed: usize,
        /// Bytes in the buffer.
        available: usize,
    },
    /// The content is in the other byte order.
    #[error("the content is {found}-endian, not {}-endian", found.opposite())]
    WrongOrder {
        /// The order that the content shows.
        found: Endian,
    },
    /// A CMP or TIM file ends too early.
    #[error("the file is cut short: its {part} needs {needed} bytes, but {available} are left")]
    Cut {
        /// What was being read.
        part: &'static str,
        /// Bytes in that part.
        needed: u64,
        /// Bytes from its start to the end of the file.
        available: usize,
    },

    /// A font has the same extension as a tile table.
    #[error("this is a TrueType or OpenType font, not a wipEout tile table")]
    Font,
    /// A TEX file is one of the first game's lists of paths.
    #[error("this TEX file is text, not a table of face textures")]
    Text,
    /// A TRS file's size fits only the older layout.
    #[error(
        "{len} bytes are not a whole number of 156-byte sections; the file may have the older layout of 48-byte records"
    )]
    OldSections {
        /// Bytes in the file.
        len: usize,
    },
    /// A section's version is not 8.
    #[error(
        "section {section} has version {version}, not 8; the file may have an older layout, or the other byte order"
    )]
    SectionVersion {
        /// The first such section.
        section: usize,
        /// What it holds.
        version: i16,
    },
    /// A section's view list does not fit the VEW file.
    #[error("section {section} has a view list of {words} words, but {}", list_fault(*words, *available))]
    ViewList {
        /// The section.
        section: usize,
        /// The length that it states.
        words: i16,
        /// Words that the lists before it have left.
        available: usize,
    },
    /// A VEW file is longer than the sections' lists.
    #[error("{runs} runs are left after the last section's view lists")]
    UnlistedRuns {
        /// Runs that belong to no list.
        runs: usize,
    },

    /// A PRM file ends inside an object.
    #[error("object {object} is cut short in its {part}, at offset {offset}; {PRM_CAUSES}")]
    CutObject {
        /// The object.
        object: usize,
        /// What was being read.
        part: &'static str,
        /// Where that starts in the file.
        offset: usize,
    },
    /// A primitive's type is none of the 22.
    #[error(
        "object {object}, primitive {primitive} has the unknown type {code}, at offset {offset}; {PRM_CAUSES}"
    )]
    UnknownPrimitive {
        /// The object.
        object: usize,
        /// The primitive within it.
        primitive: u16,
        /// Its type.
        code: u16,
        /// Where it starts in the file.
        offset: usize,
    },

    /// A CMP file's table claims more than its stream could give.
    #[error(
        "the table claims {claimed} bytes, but a stream of {stream_len} gives at most 8 times that; the file may be cut short"
    )]
    ImpossibleSize {
        /// The sum of the members' sizes.
        claimed: u64,
        /// Bytes in the stream.
        stream_len: usize,
    },
    /// A CMP file ends before its stream's end marker.
    #[error("the stream is cut short, after {unpacked} of {expected} bytes")]
    CutStream {
        /// Bytes that it gave.
        unpacked: usize,
        /// The sum of the members' sizes.
        expected: usize,
    },
    /// A CMP file's stream gives less than its table says.
    #[error("the stream gives {unpacked} bytes, but the table says {expected}")]
    ShortStream {
        /// Bytes that it gave.
        unpacked: usize,
        /// The sum of the members' sizes.
        expected: usize,
    },
    /// A CMP file's stream gives more than its table says.
    #[error("the stream gives more than the {expected} bytes that the table says")]
    LongStream {
        /// The sum of the members' sizes.
        expected: usize,
    },
    /// A CMP file's stream copies from before its start.
    #[error("after {unpacked} bytes the stream copies from slot {slot}, which it has not written")]
    UnwrittenSlot {
        /// Bytes that it gave.
        unpacked: usize,
        /// The slot of the window.
        slot: usize,
    },
    /// An index is past an archive's last member.
    #[error("there is no member {member}: the archive has {count}")]
    NoMember {
        /// The index.
        member: usize,
        /// Members in the archive.
        count: usize,
    },
    /// A tile names a member that is no 32x32 image.
    #[error("member {member} is not an image of 32x32 pixels")]
    NotATileImage {
        /// The member.
        member: u16,
    },

    /// A file does not start as a TIM does.
    #[error("this is not a TIM image: it starts with {magic:#x}, not 0x10")]
    NotTim {
        /// Its first word.
        magic: u32,
    },
    /// A TIM's depth is not 4, 8, 16 or 24 bits.
    #[error("the image has pixel mode {mode}, which is none of 4, 8, 16 and 24 bits")]
    UnknownDepth {
        /// The low three bits of its flags.
        mode: u8,
    },
    /// An indexed TIM lacks the palette that is needed or was asked for.
    #[error("there is no palette {palette}: the image has {count}")]
    NoPalette {
        /// The palette.
        palette: u16,
        /// Palettes in the image.
        count: u16,
    },
    /// A pixel is past the end of the palette.
    #[error("a pixel has colour {index}, but the palette has {colours}")]
    PastPalette {
        /// The highest index in the image.
        index: u8,
        /// Colours in a palette.
        colours: u16,
    },
}

const PRM_CAUSES: &str = "the file may have an older layout, or the other byte order";

fn list_fault(words: i16, available: usize) -> impl core::fmt::Display {
    core::fmt::from_fn(move |f| match words < 0 || words % 2 != 0 {
        true => f.write_str("a list is made of pairs"),
        false => write!(f, "{available} are left in the VEW file"),
    })
}

/// Why a file was not loaded from a path.
#[cfg(feature = "std")]
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It was not read whole.
    #[error(transparent)]
    Read(#[from] byteflip::SlurpError<std::io::Error>),
    /// Its content is refused, or there is no memory for the result.
    #[error(transparent)]
    Content(#[from] Error),
}

/// The first `needed` bytes of the caller's buffer.
#[inline]
pub(crate) fn room(buffer: &mut [u8], needed: usize) -> Result<&mut [u8], Error> {
    let available = buffer.len();
    buffer
        .get_mut(..needed)
        .ok_or(Error::BufferTooSmall { needed, available })
}
