//! CMP: an archive of TIM images, packed as one LZSS stream. It is always little-endian.
//!
//! ```
//! use byteflip_wipeout::cmp::Archive;
//!
//! let file = [2, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0xA0, 0xD0, 0x80, 0x01, 0x20, 0, 0];
//! let archive = Archive::parse(&file)?;
//! let mut buffer = vec![0; archive.unpacked_len()];
//! let members = archive.unpack(&mut buffer)?;
//! assert!(members.iter().eq([&b"ABA"[..], b"BABA"]));
//! # Ok::<(), byteflip_wipeout::Error>(())
//! ```

mod lzss;

use byteflip::{Allocator, Buffer, View};

use crate::{Error, error::room, little_endian::Parts, tim::Image};

/// An archive that is still packed.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Archive<'a> {
    sizes: View<'a, u32>,
    stream: &'a [u8],
    unpacked_len: usize,
}

impl<'a> Archive<'a> {
    /// Reads the table of members, and refuses one that claims more than the stream could give.
    /// Only [`Self::unpack`] finds faults in the stream itself.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut parts = Parts::new(bytes);
        let count = parts.read("member count")?;
        let sizes = parts.view::<u32>("member table", count)?;
        let stream = parts.remaining();
        let claimed = sizes.iter().map(u64::from).sum::<u64>();
        if claimed.div_ceil(lzss::MAX_GROWTH) > stream.len() as u64 {
            return Err(Error::ImpossibleSize {
                claimed,
                stream_len: stream.len(),
            });
        }
        Ok(Self {
            sizes,
            stream,
            // No buffer is as long as that, so `unpack` refuses it.
            unpacked_len: usize::try_from(claimed).unwrap_or(usize::MAX),
        })
    }

    /// The number of members.
    pub const fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Whether there are no members.
    pub const fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The bytes in each member.
    pub const fn sizes(&self) -> View<'a, u32> {
        self.sizes
    }

    /// The bytes that [`Self::unpack`] needs: at most 8 times the file's size.
    pub const fn unpacked_len(&self) -> usize {
        self.unpacked_len
    }

    /// Unpacks all members to the start of `buffer`.
    pub fn unpack<'b>(&self, buffer: &'b mut [u8]) -> Result<Members<'b>, Error>
    where
        'a: 'b,
    {
        let bytes = room(buffer, self.unpacked_len)?;
        lzss::unpack(self.stream, bytes)?;
        Ok(Members::new(self.sizes.as_bytes().as_chunks().0, bytes))
    }

    /// Unpacks all members into one allocation, which outlives the file.
    pub fn unpack_in<A: Allocator>(&self, allocator: A) -> Result<Unpacked<A>, Error> {
        let table = self.sizes.as_bytes();
        let mut buffer = Buffer::zeroed(self.unpacked_len.saturating_add(table.len()), allocator)?;
        self.unpack(&mut buffer)?;
        for (copy, byte) in buffer.iter_mut().skip(self.unpacked_len).zip(table) {
            *copy = *byte;
        }
        Ok(Unpacked {
            buffer,
            table_at: self.unpacked_len,
        })
    }
}

/// The file has only sizes. With the starts of this many members at hand, finding any other adds up
/// few of them.
const LANDMARKS: usize = 16;

/// An entry of the table, as the file has it.
type Size = [u8; 4];

fn len_of(size: &Size) -> usize {
    u32::from_le_bytes(*size) as usize
}

/// The members of an archive, unpacked. One may be empty, or longer than its image.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Members<'a> {
    /// They add up to the length of `bytes`.
    sizes: &'a [Size],
    bytes: &'a [u8],
    /// The starts of members 0, `1 << spacing_log2`, and so on.
    landmarks: [usize; LANDMARKS],
    spacing_log2: u32,
}

impl<'a> Members<'a> {
    fn new(sizes: &'a [Size], bytes: &'a [u8]) -> Self {
        let spacing = sizes.len().div_ceil(LANDMARKS).next_power_of_two();
        let (mut unpassed, mut start) = (sizes.iter(), 0);
        let landmarks = core::array::from_fn(|_| {
            let landmark = start;
            start += unpassed.by_ref().take(spacing).map(len_of).sum::<usize>();
            landmark
        });
        Self {
            sizes,
            bytes,
            landmarks,
            spacing_log2: spacing.trailing_zeros(),
        }
    }

    /// The number of members.
    pub const fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Whether there are no members.
    pub const fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The member at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        let landmark = index >> self.spacing_log2;
        let between = self.sizes.get(landmark << self.spacing_log2..index)?;
        let start = self.landmarks.get(landmark)? + between.iter().map(len_of).sum::<usize>();
        self.bytes
            .get(start..)?
            .get(..len_of(self.sizes.get(index)?))
    }

    /// The member at `index`, as an image.
    pub fn image(&self, index: usize) -> Result<Image<'a>, Error> {
        Image::parse(self.get(index).ok_or(Error::NoMember {
            member: index,
            count: self.len(),
        })?)
    }

    /// The members, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone + use<'a> {
        let mut rest = self.bytes;
        self.sizes
            .iter()
            .map(move |size| rest.split_off(..len_of(size)).unwrap_or_default())
    }

    /// All members, joined.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

/// Owns the members of an archive.
#[derive(Debug)]
pub struct Unpacked<A: Allocator> {
    /// The members, and then their sizes as the file had them.
    buffer: Buffer<u8, A>,
    table_at: usize,
}

impl<A: Allocator> Unpacked<A> {
    /// The members. It reads the whole table, so keep the result.
    pub fn members(&self) -> Members<'_> {
        let (bytes, table) = self
            .buffer
            .split_at_checked(self.table_at)
            .unwrap_or_default();
        Members::new(table.as_chunks().0, bytes)
    }
}

/// Reads and unpacks an archive. The packed file is freed before this returns.
#[cfg(feature = "std")]
pub fn load<A: Allocator + Clone>(
    path: impl AsRef<std::path::Path>,
    allocator: A,
) -> Result<Unpacked<A>, crate::LoadError> {
    let file = byteflip::slurp(path, allocator.clone())?;
    Ok(Archive::parse(&file)?.unpack_in(allocator)?)
}
