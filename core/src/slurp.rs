//! All of a file or stream, or an error: never a part.

use core::slice;
#[cfg(feature = "std")]
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{Allocator, Buffer, Error};

/// How far a stream may outrun the length that was expected, so that an endless one is refused
/// before it takes all memory.
const MAX_UNEXPECTED: usize = 1 << if usize::BITS > 16 { 30 } else { 14 };

/// Why a file or stream was not read whole. `E` is its own error type.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SlurpError<E> {
    /// Opening or reading failed.
    #[error(transparent)]
    Io(E),
    /// The allocator had no room for it.
    #[error(transparent)]
    Memory(Error),
    /// There is more than the caller's slice holds, or a stream went on for 1 GiB more than was
    /// expected.
    #[error("the input is longer than the {capacity} bytes there is room for")]
    TooLong {
        /// Bytes read before giving up.
        capacity: usize,
    },
    /// The file was being written while it was read.
    #[error("the file changed from {before} to {after} bytes while it was read")]
    Changed {
        /// Its size when it was opened.
        before: u64,
        /// Its size afterwards.
        after: u64,
    },
}

/// Reads a whole file or pipe into a [`Buffer`]. A regular file takes one allocation, of its size.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("words.bin");
/// # std::fs::write(&path, [0x12, 0x34])?;
/// let mut words = byteflip::slurp(path, byteflip::Global)?.cast::<u16>()?;
/// byteflip::to_native(&mut words, byteflip::Endian::Big);
/// assert_eq!(*words, [0x1234]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Any [`SlurpError`].
#[cfg(feature = "std")]
pub fn slurp<A: Allocator>(
    path: impl AsRef<Path>,
    allocator: A,
) -> Result<Buffer<u8, A>, SlurpError<io::Error>> {
    with_file(path.as_ref(), |read, len| {
        read_growing(read, len, allocator)
    })
}

/// Reads a whole file or pipe into `bytes`, and returns the part that it fills.
///
/// # Errors
///
/// Any [`SlurpError`] but `Memory`. `bytes` may then have been written to.
#[cfg(feature = "std")]
pub fn slurp_into(
    path: impl AsRef<Path>,
    bytes: &mut [u8],
) -> Result<&mut [u8], SlurpError<io::Error>> {
    with_file(path.as_ref(), |read, _| read_fixed(read, bytes))
}

/// Reads to the end of `reader` into a [`Buffer`].
///
/// If `expected_len` is right there is one allocation. If not, or if it is zero, the buffer is
/// resized to what arrives.
///
/// # Errors
///
/// Any [`SlurpError`] but `Changed`.
#[cfg(feature = "embedded-io")]
pub fn slurp_reader<R: embedded_io::Read, A: Allocator>(
    mut reader: R,
    expected_len: usize,
    allocator: A,
) -> Result<Buffer<u8, A>, SlurpError<R::Error>> {
    read_growing(|bytes| reader.read(bytes), expected_len, allocator)
}

/// Reads to the end of `reader` into `bytes`, and returns the part that it fills.
///
/// # Errors
///
/// [`SlurpError::Io`] or [`SlurpError::TooLong`]. `bytes` may then have been written to.
#[cfg(feature = "embedded-io")]
pub fn slurp_reader_into<R: embedded_io::Read>(
    mut reader: R,
    bytes: &mut [u8],
) -> Result<&mut [u8], SlurpError<R::Error>> {
    read_fixed(|bytes| reader.read(bytes), bytes)
}

/// Calls `consume` with a way to read the file and with its likely length, then checks that the
/// file kept its size.
#[cfg(feature = "std")]
fn with_file<T>(
    path: &Path,
    consume: impl FnOnce(
        &mut dyn FnMut(&mut [u8]) -> io::Result<usize>,
        usize,
    ) -> Result<T, SlurpError<io::Error>>,
) -> Result<T, SlurpError<io::Error>> {
    let file = File::open(path).map_err(SlurpError::Io)?;
    let size = || {
        file.metadata()
            .map(|about| if about.is_file() { about.len() } else { 0 })
            .map_err(SlurpError::Io)
    };
    let mut read = |bytes: &mut [u8]| loop {
        match (&file).read(bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    };
    let before = size()?;
    let content = consume(&mut read, usize::try_from(before).unwrap_or(usize::MAX))?;
    let after = size()?;
    if before == after {
        Ok(content)
    } else {
        Err(SlurpError::Changed { before, after })
    }
}

fn read_fixed<E>(
    mut read: impl FnMut(&mut [u8]) -> Result<usize, E>,
    bytes: &mut [u8],
) -> Result<&mut [u8], SlurpError<E>> {
    match fill(&mut read, bytes, 0)? {
        Filled::UpTo(len) => Ok(bytes.get_mut(..len).unwrap_or_default()),
        Filled::ButFor(_) => Err(SlurpError::TooLong {
            capacity: bytes.len(),
        }),
    }
}

fn read_growing<E, A: Allocator>(
    mut read: impl FnMut(&mut [u8]) -> Result<usize, E>,
    expected_len: usize,
    allocator: A,
) -> Result<Buffer<u8, A>, SlurpError<E>> {
    let limit = expected_len.saturating_add(MAX_UNEXPECTED);
    let mut buffer = Buffer::zeroed(expected_len, allocator).map_err(SlurpError::Memory)?;
    let mut len = 0;
    loop {
        match fill(&mut read, &mut buffer, len)? {
            Filled::UpTo(len) => {
                return buffer
                    .resize(len)
                    .map(|()| buffer)
                    .map_err(SlurpError::Memory);
            }
            Filled::ButFor(_) if buffer.len() >= limit => {
                return Err(SlurpError::TooLong { capacity: limit });
            }
            Filled::ButFor(next) => {
                len = buffer.len();
                buffer
                    .resize(len.saturating_mul(2).max(64).min(limit))
                    .map_err(SlurpError::Memory)?;
                if let Some(slot) = buffer.get_mut(len) {
                    *slot = next;
                }
                len += 1;
            }
        }
    }
}

enum Filled {
    /// The input ended after this many bytes.
    UpTo(usize),
    /// The slice is full, and this byte came next.
    ButFor(u8),
}

/// Reads on into `bytes`, of which `len` are filled already.
fn fill<E>(
    read: &mut impl FnMut(&mut [u8]) -> Result<usize, E>,
    bytes: &mut [u8],
    mut len: usize,
) -> Result<Filled, SlurpError<E>> {
    while let Some(rest @ [_, ..]) = bytes.get_mut(len..) {
        match read(rest).map_err(SlurpError::Io)? {
            0 => return Ok(Filled::UpTo(len)),
            count => len += count.min(rest.len()),
        }
    }
    let mut next = 0;
    Ok(
        match read(slice::from_mut(&mut next)).map_err(SlurpError::Io)? {
            0 => Filled::UpTo(len),
            _ => Filled::ButFor(next),
        },
    )
}
