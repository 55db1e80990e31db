use core::fmt;

use crate::{
    Endian, Error, Record,
    kernel::Span,
    record::{convert, decode_one, record_size},
};

/// Turns chunks of any length, as DMA and UARTs deliver them, into whole records.
///
/// It holds at most one partial record, and can be built in a `static`.
///
/// ```
/// use byteflip::{Endian, Feed};
///
/// let mut feed = Feed::<u32>::new(Endian::Big);
/// let mut received = Vec::new();
/// feed.push(&[0, 0, 0], |value| received.push(value));
/// feed.push(&[1, 0, 0, 0, 2], |value| received.push(value));
/// feed.finish()?;
/// assert_eq!(received, [1, 2]);
/// # Ok::<(), byteflip::Error>(())
/// ```
#[derive(Clone)]
pub struct Feed<T> {
    /// Bytes as they arrived. An array is moved as plain memory, where a lone float might pass
    /// through a register that changes it.
    partial: [T; 1],
    pending: usize,
    order: Endian,
}

impl<T: Record> Feed<T> {
    /// An empty feed of records in `order`.
    pub const fn new(order: Endian) -> Self {
        Self {
            partial: bytemuck::zeroed(),
            pending: 0,
            order,
        }
    }

    /// Takes all of `chunk`, and calls `receive` with each record that it completes.
    #[inline]
    pub fn push(&mut self, mut chunk: &[u8], mut receive: impl FnMut(T)) {
        if let Some(record) = self.complete(&mut chunk) {
            receive(record);
        }
        while let Some(record) = decode_one(chunk, self.order) {
            receive(record);
            chunk = chunk.get(size_of::<T>()..).unwrap_or_default();
        }
        self.hold(&mut chunk);
    }

    /// Decodes from `chunk` into `records` in bulk, and returns the part of `records` it filled.
    ///
    /// `chunk` is moved past what was taken. That is all of it unless `records` ran out, so call
    /// again, with room for at least one record, until it is empty.
    #[inline]
    pub fn fill<'r>(&mut self, chunk: &mut &[u8], records: &'r mut [T]) -> &'r mut [T] {
        let mut filled = 0;
        if let Some(first) = records.first_mut()
            && let Some(record) = self.complete(chunk)
        {
            *first = record;
            filled = 1;
        }
        let count = (chunk.len() / record_size::<T>()).min(records.len() - filled);
        if let Some(bytes) = chunk.split_off(..count * size_of::<T>())
            && let Some(dest) = records.get_mut(filled..filled + count)
        {
            convert::<T>(self.order, Span::copying(bytes, dest));
        }
        if self.pending + chunk.len() < size_of::<T>() {
            self.hold(chunk);
        }
        records.get_mut(..filled + count).unwrap_or_default()
    }

    /// How many bytes of a partial record it holds.
    pub const fn pending(&self) -> usize {
        self.pending
    }

    /// Checks that the stream ended with a whole record.
    ///
    /// # Errors
    ///
    /// [`Error::Ragged`], with the length of the partial record.
    pub const fn finish(&self) -> Result<(), Error> {
        if self.pending == 0 {
            Ok(())
        } else {
            Err(Error::Ragged {
                len: self.pending,
                record_size: size_of::<T>(),
            })
        }
    }

    /// Drops the partial record, to start again after a gap in the stream.
    pub const fn reset(&mut self) {
        self.pending = 0;
    }

    /// The record that is pending, if `chunk` has the rest of it.
    #[inline]
    fn complete(&mut self, chunk: &mut &[u8]) -> Option<T> {
        if self.pending == 0 {
            return None;
        }
        self.hold(chunk);
        if self.pending < size_of::<T>() {
            return None;
        }
        self.pending = 0;
        decode_one(bytemuck::must_cast_slice(&self.partial), self.order)
    }

    /// Adds as much of `chunk` to the partial record as it has room for.
    #[inline]
    fn hold(&mut self, chunk: &mut &[u8]) {
        // Even a copy of nothing is a call.
        if chunk.is_empty() {
            return;
        }
        let partial: &mut [u8] = bytemuck::must_cast_slice_mut(&mut self.partial);
        let room = partial.get_mut(self.pending..).unwrap_or_default();
        let len = room.len().min(chunk.len());
        if let (Some(bytes), Some(room)) = (chunk.split_off(..len), room.get_mut(..len)) {
            Span::copying(bytes, room).keep();
            self.pending += len;
        }
    }
}

impl<T> fmt::Debug for Feed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed")
            .field("pending", &self.pending)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<T> defmt::Format for Feed<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Feed {{ pending: {=usize}, order: {} }}",
            self.pending,
            self.order
        );
    }
}
