//! Records that stay in their bytes, and are decoded on access.

use core::{fmt, iter::FusedIterator, ops::RangeBounds};

use crate::{
    Endian, Error, Record,
    kernel::{Unaligned, unaligned},
    record::decode_exact,
    record_count,
};

/// Looks at `bytes` as records in `order`, at any alignment. It needs no RAM, so it suits flash.
///
/// ```
/// static FLASH: [u8; 6] = [0, 1, 0, 2, 0, 3];
///
/// let words = byteflip::view::<u16>(&FLASH, byteflip::Endian::Big)?;
/// assert_eq!(words.get(2), Some(3));
/// assert_eq!(words.iter().sum::<u16>(), 6);
/// # Ok::<(), byteflip::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Ragged`].
#[inline]
pub const fn view<T: Record>(bytes: &[u8], order: Endian) -> Result<View<'_, T>, Error> {
    const_try!(record_count::<T>(bytes));
    Ok(View::of_whole_records(bytes, order))
}

/// Records that are decoded one at a time, on access. [`view`] makes one.
#[derive(Clone, Copy)]
pub struct View<'a, T> {
    records: &'a [Unaligned<T>],
    order: Endian,
}

impl<'a, T: Record> View<'a, T> {
    #[inline]
    pub(crate) const fn of_whole_records(bytes: &'a [u8], order: Endian) -> Self {
        Self {
            records: unaligned(bytes),
            order,
        }
    }

    #[inline]
    fn decode(&self, record: &Unaligned<T>) -> T {
        decode_exact(bytemuck::bytes_of(record), self.order)
    }

    /// The number of records.
    #[inline]
    pub const fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are no records.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The record at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        Some(self.decode(self.records.get(index)?))
    }

    /// The first record, if there is one.
    #[inline]
    pub fn first(&self) -> Option<T> {
        self.get(0)
    }

    /// The last record, if there is one.
    #[inline]
    pub fn last(&self) -> Option<T> {
        self.iter().next_back()
    }

    /// The records in `range`, if it is within bounds.
    #[inline]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Option<Self> {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        Some(Self {
            records: self.records.get(bounds)?,
            ..*self
        })
    }

    /// The records, in order.
    #[inline]
    pub const fn iter(&self) -> Iter<'a, T> {
        Iter(*self)
    }

    /// The bytes, as they were given.
    #[inline]
    pub const fn as_bytes(&self) -> &'a [u8] {
        bytemuck::must_cast_slice(self.records)
    }

    /// The order of the bytes.
    #[inline]
    pub const fn order(&self) -> Endian {
        self.order
    }
}

impl<'a, T: Record> IntoIterator for View<'a, T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T: Record> IntoIterator for &View<'a, T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T: Record + fmt::Debug> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

#[cfg(feature = "defmt")]
impl<T: Record> defmt::Format for View<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "View {{ len: {=usize}, order: {} }}",
            self.len(),
            self.order
        );
    }
}

/// An iterator over the records of a [`View`].
#[derive(Clone)]
pub struct Iter<'a, T>(View<'a, T>);

impl<T: Record> Iterator for Iter<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let first = self.0.records.split_off_first()?;
        Some(self.0.decode(first))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.0.records = self.0.records.get(skipped..).unwrap_or_default();
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Record> DoubleEndedIterator for Iter<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let last = self.0.records.split_off_last()?;
        Some(self.0.decode(last))
    }
}

impl<T: Record> ExactSizeIterator for Iter<'_, T> {}

impl<T: Record> FusedIterator for Iter<'_, T> {}

impl<T: Record + fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Iter").field(&self.0).finish()
    }
}
