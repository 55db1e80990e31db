//! TRACK.TRS: the sections that a track is strung from.

use core::{mem::offset_of, ops::Range};

use byteflip::{Endian, Record};
use bytemuck::{Pod, Zeroable};

use crate::{Error, table::table_functions};

/// A slice across the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Section {
    /// The section where a branch leaves or joins, or -1.
    pub junction: i32,
    /// The section before this one.
    pub previous: i32,
    /// The section after this one.
    pub next: i32,
    /// x, y and z.
    pub centre: [i32; 3],
    /// Always [`Self::VERSION`].
    pub version: i16,
    /// Padding and stale pointers.
    pub junk: [u8; 70],
    /// The words in each of its lists in TRACK.VEW, by direction and then by level.
    pub view_lengths: [[i16; 3]; 5],
    /// The high list. It may hold garbage.
    pub high: [i16; 4],
    /// The medium list. It may hold garbage.
    pub medium: [i16; 4],
    /// Its first record in TRACK.TRF.
    pub first_face: u16,
    /// How many faces it has.
    pub face_count: u16,
    /// Its two radii.
    pub radii: [i16; 2],
    /// Jumps and branches.
    pub flags: SectionFlags,
    /// Its number, though many hold 0.
    pub number: u16,
    /// Bytes that never move.
    pub tail: [u8; 2],
}

impl Section {
    /// The version of every section in this layout.
    pub const VERSION: i16 = 8;

    /// Its records in TRACK.TRF.
    pub const fn faces(&self) -> Range<usize> {
        let first = self.first_face as usize;
        first..first.saturating_add(self.face_count as usize)
    }
}

/// Jumps and branches. Bits without a name are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct SectionFlags(u16);

bitflags::bitflags! {
    impl SectionFlags: u16 {
        /// Ships leave the ground here.
        const JUMP = 0x01;
        /// A branch ends here.
        const JUNCTION_END = 0x08;
        /// A branch starts here.
        const JUNCTION_START = 0x10;
        /// It lies on a branch.
        const BRANCH = 0x20;
        const _ = !0;
    }
}

table_functions!(Section, refuse_other_layouts);

const fn refuse_other_layouts(bytes: &[u8], order: Endian) -> Result<(), Error> {
    const OLD_SIZE: usize = 48;
    const VERSION_AT: usize = offset_of!(Section, version);

    let (mut records, left_over) = bytes.as_chunks::<{ size_of::<Section>() }>();
    if !left_over.is_empty() && bytes.len().is_multiple_of(OLD_SIZE) {
        return Err(Error::OldSections { len: bytes.len() });
    }
    let mut section = 0;
    while let [record, rest @ ..] = records {
        let version = [record[VERSION_AT], record[VERSION_AT + 1]];
        let version = match order {
            Endian::Big => i16::from_be_bytes(version),
            Endian::Little => i16::from_le_bytes(version),
        };
        if version != Section::VERSION {
            return Err(Error::SectionVersion { section, version });
        }
        (records, section) = (rest, section + 1);
    }
    Ok(())
}
