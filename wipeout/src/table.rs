//! What the files that are one array of records have in common.

/// Gives a module the functions for a file of `$record`s. `$screen` is a
/// `const fn(&[u8], Endian) -> Result<(), Error>` that refuses files which only look like one.
///
/// A trait would do, but its methods could not run at compile time.
macro_rules! table_functions {
    ($record:ty, $screen:path) => {
        /// Looks at a file in `order`, at any alignment, and decodes each record on access.
        #[inline]
        pub const fn view(
            bytes: &[u8],
            order: byteflip::Endian,
        ) -> Result<byteflip::View<'_, $record>, $crate::Error> {
            match ($screen(bytes, order), byteflip::view(bytes, order)) {
                (Err(error), _) => Err(error),
                (_, Err(error)) => Err($crate::Error::Bytes(error)),
                (_, Ok(view)) => Ok(view),
            }
        }

        /// Fills `records` from a file in `order`, at any alignment. Their sizes must match.
        #[inline]
        pub fn decode(
            bytes: &[u8],
            order: byteflip::Endian,
            records: &mut [$record],
        ) -> Result<(), $crate::Error> {
            $screen(bytes, order)?;
            Ok(byteflip::decode(bytes, order, records)?)
        }

        /// Turns a file in `order` into records where it lies. It must be aligned for them.
        #[inline]
        pub fn decode_in_place(
            bytes: &mut [u8],
            order: byteflip::Endian,
        ) -> Result<&mut [$record], $crate::Error> {
            $screen(bytes, order)?;
            Ok(byteflip::decode_in_place(bytes, order)?)
        }

        /// Decodes a file of exactly `N` records at compile time.
        pub const fn decode_array<const N: usize>(
            bytes: &[u8],
            order: byteflip::Endian,
        ) -> Result<[$record; N], $crate::Error> {
            match ($screen(bytes, order), byteflip::decode_array(bytes, order)) {
                (Err(error), _) => Err(error),
                (_, Err(error)) => Err($crate::Error::Bytes(error)),
                (_, Ok(records)) => Ok(records),
            }
        }

        /// Decodes a file in `order` onto the end of a `heapless::Vec`.
        #[cfg(feature = "heapless")]
        #[inline]
        pub fn decode_append<L: heapless::LenType>(
            bytes: &[u8],
            order: byteflip::Endian,
            records: &mut heapless::VecView<$record, L>,
        ) -> Result<(), $crate::Error> {
            $screen(bytes, order)?;
            Ok(byteflip::decode_append(bytes, order, records)?)
        }

        /// Turns a file in `order` into records in the same allocation, which an error frees.
        pub fn decode_buffer<A: byteflip::Allocator>(
            mut file: byteflip::Buffer<u8, A>,
            order: byteflip::Endian,
        ) -> Result<byteflip::Buffer<$record, A>, $crate::Error> {
            decode_in_place(&mut file, order)?;
            Ok(file.cast()?)
        }

        /// Reads and decodes a big-endian file, as the game has them, with one allocation.
        #[cfg(feature = "std")]
        pub fn load<A: byteflip::Allocator>(
            path: impl AsRef<std::path::Path>,
            allocator: A,
        ) -> Result<byteflip::Buffer<$record, A>, $crate::LoadError> {
            let file = byteflip::slurp(path, allocator)?;
            Ok(decode_buffer(file, byteflip::Endian::Big)?)
        }

        /// Writes `records` as a file in `order`, at any alignment. Their sizes must match.
        #[inline]
        pub fn encode(
            records: &[$record],
            order: byteflip::Endian,
            bytes: &mut [u8],
        ) -> Result<(), $crate::Error> {
            Ok(byteflip::encode(records, order, bytes)?)
        }

        /// Changes a file's byte order in place, at any alignment. Junk stays as it is.
        #[inline]
        pub fn convert(
            bytes: &mut [u8],
            from: byteflip::Endian,
            to: byteflip::Endian,
        ) -> Result<(), $crate::Error> {
            view(bytes, from)?;
            if from != to {
                byteflip::swap_bytes::<$record>(bytes)?;
            }
            Ok(())
        }
    };
    ($record:ty) => {
        $crate::table::table_functions!($record, $crate::table::any_content);
    };
}

pub(crate) use table_functions;

#[inline]
pub(crate) const fn any_content(_: &[u8], _: byteflip::Endian) -> Result<(), crate::Error> {
    Ok(())
}
