//! Forms that run at compile time. They also work at run time, but move one byte at a time.

use crate::{Element, Endian, Error, FieldType, Record, record::refuse_floats, slice::same_size};

/// [`decode`](crate::decode) for constants, such as a table from `include_bytes!`.
///
/// ```
/// use byteflip::Endian;
///
/// const FILE: &[u8] = &[0x12, 0x34, 0xAB, 0xCD];
/// const TABLE: [u16; FILE.len() / 2] = match byteflip::decode_array(FILE, Endian::Big) {
///     Ok(table) => table,
///     Err(_) => panic!("the table is cut short"),
/// };
/// assert_eq!(TABLE, [0x1234, 0xABCD]);
/// ```
///
/// If a large table makes the compiler give up, put `#[allow(long_running_const_eval)]` on it.
///
/// # Errors
///
/// [`Error::Ragged`] or [`Error::SizeMismatch`], unless `bytes` holds exactly `N` records.
pub const fn decode_array<T: Record, const N: usize>(
    bytes: &[u8],
    order: Endian,
) -> Result<[T; N], Error> {
    let mut records: [T; N] = bytemuck::zeroed();
    const_try!(convert::<T>(
        bytes,
        order,
        bytemuck::must_cast_slice_mut(&mut records)
    ));
    Ok(records)
}

/// [`encode`](crate::encode) for constants.
///
/// # Errors
///
/// [`Error::SizeMismatch`], unless the records have exactly `BYTES` bytes.
pub const fn encode_array<T: Record, const BYTES: usize>(
    records: &[T],
    order: Endian,
) -> Result<[u8; BYTES], Error> {
    let mut bytes = [0; BYTES];
    const_try!(convert::<T>(
        bytemuck::must_cast_slice(records),
        order,
        &mut bytes
    ));
    Ok(bytes)
}

/// [`swap`](crate::swap) for constants. It too takes no floats.
#[must_use]
pub const fn swap_array<T: Record, const N: usize>(mut records: [T; N]) -> [T; N] {
    refuse_floats::<T>();
    reverse_elements(&T::TYPE, bytemuck::must_cast_slice_mut(&mut records));
    records
}

const fn convert<T: Record>(source: &[u8], order: Endian, dest: &mut [u8]) -> Result<(), Error> {
    const_try!(same_size::<T>(source, dest.len()));
    dest.copy_from_slice(source);
    if !order.is_native() {
        reverse_elements(&T::TYPE, dest);
    }
    Ok(())
}

/// Swaps `bytes`, a row of the elements of `ty`.
const fn reverse_elements(ty: &FieldType<'_>, mut bytes: &mut [u8]) {
    match (ty.shape().width, ty.element()) {
        (Some(1), _) | (None, Element::Scalar(_)) => {}
        (Some(width), _) => {
            // Indices, since each call counts against the compiler's limit on evaluation.
            let (mut start, len) = (0, bytes.len());
            while start < len {
                let (mut low, mut high) = (start, start + width - 1);
                while low < high && low < len && high < len {
                    (bytes[low], bytes[high]) = (bytes[high], bytes[low]);
                    (low, high) = (low + 1, high - 1);
                }
                start += width;
            }
        }
        (None, Element::Group(group)) => {
            while let Some((mut record, rest)) = bytes.split_at_mut_checked(group.size()) {
                let mut fields = group.fields();
                while let Some(field) = fields.advance()
                    && let Some((value, later)) = record.split_at_mut_checked(field.ty.size())
                {
                    reverse_elements(&field.ty, value);
                    record = later;
                }
                bytes = rest;
            }
        }
    }
}
