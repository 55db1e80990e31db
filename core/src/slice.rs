//! Slices of records, in the caller's memory.

use crate::{
    Endian, Error, Record,
    kernel::{Span, cast_mut, exact_count},
    record::{convert, record_size, refuse_floats, swap_records},
};

/// Reverses the byte order of every field of every record, on any machine.
///
/// Records with floats do not compile here, since merely copying a reversed float can change it.
/// Keep them as bytes, and use [`swap_bytes`] or [`decode_in_place`].
///
/// ```
/// let mut words = [0x1234_u16, 0xABCD];
/// byteflip::swap(&mut words);
/// assert_eq!(words, [0x3412, 0xCDAB]);
/// ```
///
/// ```compile_fail,E0080
/// byteflip::swap(&mut [1.0_f32]);
/// ```
#[inline]
pub fn swap<T: Record>(records: &mut [T]) {
    refuse_floats::<T>();
    record_size::<T>();
    swap_records::<T, false>(None, Span::in_place(records));
}

/// Makes records that were read in `order` native. Where that is the native order it does nothing.
///
/// The same call turns native records into `order`. Like [`swap`], it takes no floats, on any machine:
///
/// ```compile_fail,E0080
/// byteflip::to_native(&mut [[1.0_f64; 3]], byteflip::Endian::NATIVE);
/// ```
#[inline]
pub fn to_native<T: Record>(records: &mut [T], order: Endian) {
    refuse_floats::<T>();
    if !order.is_native() {
        swap(records);
    }
}

/// Reverses the byte order of the records of type `T` in `bytes`, at any alignment.
///
/// # Errors
///
/// [`Error::Ragged`].
#[inline]
pub fn swap_bytes<T: Record>(bytes: &mut [u8]) -> Result<(), Error> {
    record_count::<T>(bytes)?;
    swap_records::<T, false>(None, Span::in_place(bytes));
    Ok(())
}

/// Fills `records` from `bytes` in `order`, at any alignment, in one pass.
///
/// ```
/// use byteflip::Endian;
///
/// let mut values = [0.0_f32; 2];
/// byteflip::decode(&[0x3F, 0x80, 0, 0, 0xC0, 0, 0, 0], Endian::Big, &mut values)?;
/// assert_eq!(values, [1.0, -2.0]);
/// # Ok::<(), byteflip::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Ragged`] or [`Error::SizeMismatch`], unless both have the same size in bytes.
#[inline]
pub fn decode<T: Record>(bytes: &[u8], order: Endian, records: &mut [T]) -> Result<(), Error> {
    same_size::<T>(bytes, size_of_val(records))?;
    convert::<T>(order, Span::copying(bytes, records));
    Ok(())
}

/// Writes `records` to `bytes` in `order`, at any alignment, in one pass.
///
/// # Errors
///
/// [`Error::SizeMismatch`], unless both have the same size in bytes.
#[inline]
pub fn encode<T: Record>(records: &[T], order: Endian, bytes: &mut [u8]) -> Result<(), Error> {
    same_size::<T>(bytemuck::must_cast_slice(records), bytes.len())?;
    convert::<T>(order, Span::copying(records, bytes));
    Ok(())
}

/// Turns `bytes` in `order` into native records where they lie.
///
/// This is the one call that needs the bytes aligned for `T`, as those of a
/// [`Buffer`](crate::Buffer) are. An empty slice is always aligned enough.
///
/// # Errors
///
/// [`Error::Ragged`] or [`Error::Misaligned`].
#[inline]
pub fn decode_in_place<T: Record>(bytes: &mut [u8], order: Endian) -> Result<&mut [T], Error> {
    if record_count::<T>(bytes)? == 0 {
        return Ok(&mut []);
    }
    let address = bytes.as_ptr().addr();
    let Some(records) = cast_mut::<T>(bytes) else {
        return Err(Error::Misaligned {
            needed: align_of::<T>(),
            found: address & address.wrapping_neg(),
        });
    };
    if !order.is_native() {
        swap_records::<T, false>(None, Span::in_place(records));
    }
    Ok(records)
}

/// Decodes `bytes` in `order` onto the end of a `heapless::Vec`.
///
/// ```
/// let mut words = heapless::Vec::<u16, 8>::new();
/// byteflip::decode_append(&[0x12, 0x34], byteflip::Endian::Big, &mut words)?;
/// assert_eq!(words, [0x1234]);
/// # Ok::<(), byteflip::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Ragged`] or [`Error::Capacity`].
#[cfg(feature = "heapless")]
#[inline]
pub fn decode_append<T: Record, L: heapless::LenType>(
    bytes: &[u8],
    order: Endian,
    records: &mut heapless::VecView<T, L>,
) -> Result<(), Error> {
    let (needed, old_len) = (record_count::<T>(bytes)?, records.len());
    let full = Error::Capacity {
        needed,
        available: records.capacity() - old_len,
    };
    records
        .resize(old_len + needed, T::zeroed())
        .map_err(|_| full)?;
    decode(bytes, order, records.get_mut(old_len..).unwrap_or_default())
}

/// How many records of type `T` are in `bytes`.
///
/// # Errors
///
/// [`Error::Ragged`].
#[inline]
pub const fn record_count<T: Record>(bytes: &[u8]) -> Result<usize, Error> {
    let (len, record_size) = (bytes.len(), record_size::<T>());
    match exact_count::<T>(len) {
        Some(count) => Ok(count),
        None => Err(Error::Ragged { len, record_size }),
    }
}

/// Checks that `input` fills `output` bytes. A ragged input is the likelier cause, so it is named
/// first.
#[inline(always)]
pub(crate) const fn same_size<T: Record>(input: &[u8], output: usize) -> Result<(), Error> {
    if input.len() == output {
        return Ok(());
    }
    const_try!(record_count::<T>(input));
    Err(Error::SizeMismatch {
        input: input.len(),
        output,
    })
}
