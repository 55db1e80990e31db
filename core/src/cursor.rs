//! Records one after another, such as a header and the arrays that it counts.

use core::slice;

use crate::{
    Endian, Error, Record, View,
    kernel::Span,
    record::{convert_one, decode_exact, record_size},
};

/// Reads records one after another, at any alignment.
///
/// Each read fails with [`Error::Truncated`] if the bytes run out, and then does not move on.
///
/// ```
/// use byteflip::{Endian, Reader};
///
/// let mut reader = Reader::new(&[0, 2, 0, 0, 0, 7, 0, 0, 0, 9], Endian::Big);
/// let count: u16 = reader.read()?;
/// let values = reader.view::<u32>(count.into())?;
/// assert!(values.iter().eq([7, 9]));
/// # Ok::<(), byteflip::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reader<'a> {
    rest: &'a [u8],
    len: usize,
    order: Endian,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`, which are in `order`.
    #[inline]
    pub const fn new(bytes: &'a [u8], order: Endian) -> Self {
        Self {
            rest: bytes,
            len: bytes.len(),
            order,
        }
    }

    /// Decodes the next record.
    #[inline]
    pub fn read<T: Record>(&mut self) -> Result<T, Error> {
        let order = self.order;
        self.bytes(record_size::<T>())
            .map(|bytes| decode_exact(bytes, order))
    }

    /// Decodes as many records as fill `records`.
    #[inline]
    pub fn read_into<T: Record>(&mut self, records: &mut [T]) -> Result<(), Error> {
        crate::decode(self.bytes(size_of_val(records))?, self.order, records)
    }

    /// Passes `count` records, and returns them to be decoded on access.
    #[inline]
    pub fn view<T: Record>(&mut self, count: usize) -> Result<View<'a, T>, Error> {
        let bytes = self.bytes(count.saturating_mul(record_size::<T>()))?;
        Ok(View::of_whole_records(bytes, self.order))
    }

    /// Passes `len` bytes, and returns them as they are.
    #[inline]
    pub const fn bytes(&mut self, len: usize) -> Result<&'a [u8], Error> {
        let Some((bytes, rest)) = self.rest.split_at_checked(len) else {
            return Err(Error::Truncated {
                offset: self.position(),
                needed: len,
                available: self.rest.len(),
            });
        };
        self.rest = rest;
        Ok(bytes)
    }

    /// How many bytes have been read.
    #[inline]
    pub const fn position(&self) -> usize {
        self.len - self.rest.len()
    }

    /// The bytes that have not been read.
    #[inline]
    pub const fn remaining(&self) -> &'a [u8] {
        self.rest
    }
}

/// Writes records one after another, at any alignment.
///
/// Each write fails with [`Error::Truncated`] if the bytes run out, and then writes nothing.
///
/// ```
/// use byteflip::{Endian, Writer};
///
/// let mut packet = [0; 16];
/// let mut writer = Writer::new(&mut packet, Endian::Big);
/// writer.write(&2_u8)?;
/// writer.write_all(&[7_u16, 9])?;
/// let len = writer.position();
/// assert_eq!(packet[..len], [2, 0, 7, 0, 9]);
/// # Ok::<(), byteflip::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Writer<'a> {
    bytes: &'a mut [u8],
    position: usize,
    order: Endian,
}

impl<'a> Writer<'a> {
    /// A writer at the start of `bytes`, which it fills in `order`.
    #[inline]
    pub const fn new(bytes: &'a mut [u8], order: Endian) -> Self {
        Self {
            bytes,
            position: 0,
            order,
        }
    }

    /// Encodes one record.
    #[inline]
    pub fn write<T: Record>(&mut self, record: &T) -> Result<(), Error> {
        convert_one::<T>(
            self.order,
            Span::copying(slice::from_ref(record), self.claim(record_size::<T>())?),
        );
        Ok(())
    }

    /// Encodes all of `records`.
    #[inline]
    pub fn write_all<T: Record>(&mut self, records: &[T]) -> Result<(), Error> {
        let order = self.order;
        crate::encode(records, order, self.claim(size_of_val(records))?)
    }

    /// How many bytes have been written.
    #[inline]
    pub const fn position(&self) -> usize {
        self.position
    }

    #[inline]
    fn claim(&mut self, len: usize) -> Result<&mut [u8], Error> {
        let rest = self.bytes.get_mut(self.position..).unwrap_or_default();
        let truncated = Error::Truncated {
            offset: self.position,
            needed: len,
            available: rest.len(),
        };
        let claimed = rest.get_mut(..len).ok_or(truncated)?;
        self.position += len;
        Ok(claimed)
    }
}
