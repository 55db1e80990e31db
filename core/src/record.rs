//! Types whose layout is known at compile time, and the choice of how to swap a row of them.

use core::{marker::PhantomData, num::Wrapping};

use bytemuck::Pod;

use crate::{
    Element, Endian, Field, FieldType, I24, I48, Layout, Scalar, U24, U48,
    kernel::{self, HAS_SHUFFLE, Kernel, Pattern, Span},
    layout::Plan,
};

/// A type whose byte order can be changed: a number, an array of records, or a struct of them.
///
/// Derive it, beside bytemuck's [`Pod`], which proves that the struct has no padding and that any
/// bytes make a valid one.
///
/// ```
/// use byteflip::{Layout, Record};
///
/// #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, Record)]
/// #[repr(C)]
/// struct Vertex {
///     position: [i32; 3],
///     colour: [u8; 4],
/// }
///
/// assert_eq!(Layout::of::<Vertex>().to_string(), "position:i32[3] colour:u8[4]");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no byte order that is the same on every machine",
    label = "not a `Record`",
    note = "records hold integers of a fixed size, floats, arrays and other records",
    note = "for a struct, add `#[derive(byteflip::Record)]`; for an enum, keep its integer in the record and convert after decoding"
)]
pub trait Record: Pod {
    #[doc(hidden)]
    const TYPE: FieldType<'static>;

    /// Swaps the one record in `span`. It sees only bytes, so no float ever holds reversed bits.
    #[doc(hidden)]
    fn swap_one<const COPY: bool>(kernel: Option<Kernel>, span: Span<'_, COPY>);
}

macro_rules! impl_for_scalars {
    ($($ty:ty: $scalar:ident),+) => {$(
        impl Record for $ty {
            const TYPE: FieldType<'static> = FieldType::one(Element::Scalar(Scalar::$scalar));

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn swap_one<const COPY: bool>(_: Option<Kernel>, span: Span<'_, COPY>) {
                span.reverse_one::<{ size_of::<$ty>() }>();
            }
        }
    )+};
}

impl_for_scalars!(u8: U8, u16: U16, U24: U24, u32: U32, U48: U48, u64: U64, u128: U128, f32: F32);
impl_for_scalars!(i8: I8, i16: I16, I24: I24, i32: I32, I48: I48, i64: I64, i128: I128, f64: F64);

impl<T: Record, const N: usize> Record for [T; N] {
    const TYPE: FieldType<'static> = FieldType::array(
        const {
            &[Field {
                name: None,
                offset: 0,
                ty: T::TYPE,
            }]
        },
        N,
    );

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap_one<const COPY: bool>(kernel: Option<Kernel>, mut span: Span<'_, COPY>) {
        // A short array is unrolled into its neighbours, which no call could beat.
        if const { size_of::<Self>() >= 256 || matches!(T::TYPE.shape().width, Some(1)) } {
            swap_records::<T, COPY>(kernel, span);
        } else {
            for index in 0..N {
                T::swap_one(kernel, span.part(index * size_of::<T>(), size_of::<T>()));
            }
        }
    }
}

impl<T: Record> Record for Wrapping<T> {
    const TYPE: FieldType<'static> = T::TYPE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap_one<const COPY: bool>(kernel: Option<Kernel>, span: Span<'_, COPY>) {
        T::swap_one(kernel, span);
    }
}

impl<T: ?Sized + 'static> Record for PhantomData<T> {
    const TYPE: FieldType<'static> = <[u8; 0]>::TYPE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap_one<const COPY: bool>(_: Option<Kernel>, _: Span<'_, COPY>) {}
}

impl Layout<'static> {
    /// The layout of `T`, planned at compile time.
    #[inline]
    pub const fn of<T: Record>() -> Self {
        Self::compiled(
            T::TYPE,
            record_size::<T>(),
            |kernel, source, dest| swap_records::<T, false>(kernel, Span::new(source, dest)),
            |kernel, source, dest| swap_records::<T, true>(kernel, Span::new(source, dest)),
        )
    }
}

/// The size of `T`, checked at compile time against its description and against zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn record_size<T: Record>() -> usize {
    const {
        assert!(size_of::<T>() > 0, "a record must have at least one byte");
        assert!(
            T::TYPE.size() == size_of::<T>(),
            "a record's fields must add up to its size"
        );
        size_of::<T>()
    }
}

/// Stops the build if a `T` would hold reversed bits in a float.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn refuse_floats<T: Record>() {
    const {
        assert!(
            !T::TYPE.shape().has_float,
            "copying a float whose bytes are reversed can change it; keep such records as bytes, and use `decode`, `decode_in_place`, `encode` or `swap_bytes`"
        );
    }
}

/// Holds each type's pattern, which is in the program only if a row of that type is swapped.
struct Planned<T>(PhantomData<T>);

impl<T: Record> Planned<T> {
    const PATTERN: &Option<Pattern> = &Plan::new(T::TYPE.element()).into_pattern();
}

/// Swaps the whole records in `span`, with `kernel` or the best one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn swap_records<T: Record, const COPY: bool>(
    kernel: Option<Kernel>,
    mut span: Span<'_, COPY>,
) {
    if let Some(width) = const { T::TYPE.shape().width } {
        return kernel::reverse(kernel, width, span);
    }
    if HAS_SHUFFLE
        && let Some(pattern) = Planned::<T>::PATTERN
        && span.len() >= const { T::TYPE.shape().shuffle_from(COPY, true) }
        && (span.len() >= const { T::TYPE.shape().shuffle_from(COPY, false) }
            || kernel.unwrap_or_else(Kernel::best).is_wide())
        && kernel::try_shuffle(kernel, pattern, &mut span)
    {
        return;
    }
    span.for_each::<T>(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |record| T::swap_one(kernel, record),
    );
}

/// Copies the records in `span`, from `order` to the native one or the other way.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn convert<T: Record>(order: Endian, span: Span<'_, true>) {
    if order.is_native() {
        span.keep()
    } else {
        swap_records::<T, true>(None, span)
    }
}

/// As [`convert`], for exactly one record.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn convert_one<T: Record>(order: Endian, span: Span<'_, true>) {
    if order.is_native() {
        span.keep()
    } else {
        T::swap_one(None, span)
    }
}

/// The record at the start of `bytes`, if it is whole.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn decode_one<T: Record>(bytes: &[u8], order: Endian) -> Option<T> {
    Some(decode_exact(bytes.get(..record_size::<T>())?, order))
}

/// The record that `bytes` are.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn decode_exact<T: Record>(bytes: &[u8], order: Endian) -> T {
    let mut record = T::zeroed();
    convert_one::<T>(
        order,
        Span::copying(bytes, core::slice::from_mut(&mut record)),
    );
    record
}
