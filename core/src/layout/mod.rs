//! A record's fields and their widths, from text or from a type.

use core::fmt;

use crate::{
    Error,
    error::whole_records,
    kernel::{Kernel, Span},
};

mod engine;
mod field;
mod parse;
mod parse_error;
mod places;
mod plan;
mod scalar;
mod shape;

pub use field::{Element, Field, FieldType, Fields, Group};
pub use parse_error::{ParseError, ParseErrorKind};
pub(crate) use plan::Plan;
pub use scalar::Scalar;

/// The fields of a record, and the plan for swapping them.
///
/// The plan is made with the layout, so keep the layout to use it again. It holds no heap memory.
///
/// ```
/// use byteflip::Layout;
///
/// let layout = Layout::parse("id:u16 flags:u8 length:u32")?;
/// let mut bytes = [0, 1, 2, 3, 4, 5, 6];
/// layout.swap(&mut bytes)?;
/// assert_eq!(bytes, [1, 0, 2, 6, 5, 4, 3]);
///
/// let offsets: Vec<_> = layout.fields().map(|field| field.offset).collect();
/// assert_eq!((layout.size(), offsets), (7, vec![0, 2, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Layout<'a> {
    ty: FieldType<'a>,
    size: usize,
    kernel: Option<Kernel>,
    method: Method,
}

#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is no heap to put the plan on"
)]
enum Method {
    /// A plan for one element of the type, since an array of them is swapped as a row of them is.
    Planned(Plan),
    /// A derived type's own swaps.
    Compiled { in_place: SwapFn, copying: SwapFn },
}

/// Takes a source, which is unused in place, and a destination.
pub(crate) type SwapFn = fn(Option<Kernel>, &[u8], &mut [u8]);

impl<'a> Layout<'a> {
    /// The most bytes that text may give a record: 1 GiB, or 16 KiB with 16-bit addresses.
    pub const MAX_SIZE: usize = 1 << if usize::BITS > 16 { 30 } else { 14 };
    /// The most fields in a text. An array counts as one, and a group as one more than it holds.
    pub const MAX_FIELDS: usize = 65_535;
    /// How deep groups may nest in a text.
    pub const MAX_DEPTH: usize = 32;

    /// Reads layout text: fields separated by spaces, commas or line breaks, each
    /// `[name:]type[[count]]`.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `u8` to `u128`, `i8` to `i128` | integers, those of 24 and 48 bits included |
    /// | `f32`, `f64` | floats |
    /// | `pad[4]`, `str[16]` | bytes that never move: padding, and text |
    /// | `(u16 u8 u8)[4]` | a group; its fields are packed, as those outside are |
    /// | `c(u8 u32 u16)` | a group padded as in C: each field to its alignment, the whole to the largest |
    /// | `# ...` | a comment, to the end of the line |
    ///
    /// Types may be in any letter case, and counts decimal or `0x` hexadecimal. In `c(...)`, a
    /// number aligns to its size, a 24- or 48-bit one to a byte, and a group as its largest field.
    ///
    /// # Errors
    ///
    /// If the text breaks that grammar, or passes [`Self::MAX_SIZE`], [`Self::MAX_FIELDS`] or
    /// [`Self::MAX_DEPTH`].
    pub const fn parse(text: &'a str) -> Result<Self, ParseError> {
        let element = Element::Group(const_try!(parse::parse(text)));
        let ty = FieldType::one(element).unwrapped();
        Ok(Self {
            ty,
            size: ty.size(),
            kernel: None,
            method: Method::Planned(Plan::new(ty.element)),
        })
    }

    #[inline(always)]
    pub(crate) const fn compiled(
        ty: FieldType<'a>,
        size: usize,
        in_place: SwapFn,
        copying: SwapFn,
    ) -> Self {
        Self {
            ty,
            size,
            kernel: None,
            method: Method::Compiled { in_place, copying },
        }
    }

    /// The size of one record in bytes. It is never zero.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The fields. If the whole text is one unnamed group, such as `c(...)`, they are that group's.
    pub const fn fields(&self) -> Fields<'a> {
        self.ty.fields()
    }

    /// The same layout, swapped by `kernel` in place of the best one.
    #[must_use]
    pub const fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = Some(kernel);
        self
    }

    /// Reverses the byte order of every field of every record in `bytes`, at any alignment.
    ///
    /// # Errors
    ///
    /// [`Error::Ragged`].
    #[inline]
    pub fn swap(&self, bytes: &mut [u8]) -> Result<(), Error> {
        whole_records(bytes.len(), self.size)?;
        match &self.method {
            Method::Compiled { in_place, .. } => in_place(self.kernel, &[], bytes),
            Method::Planned(plan) => {
                engine::swap(self.kernel, &self.ty.element, plan, Span::in_place(bytes))
            }
        }
        Ok(())
    }

    /// Copies the records in `source` to `dest` with their byte order reversed, at any alignment.
    ///
    /// # Errors
    ///
    /// [`Error::Ragged`] or [`Error::SizeMismatch`].
    #[inline]
    pub fn swap_into(&self, source: &[u8], dest: &mut [u8]) -> Result<(), Error> {
        whole_records(source.len(), self.size)?;
        let (input, output) = (source.len(), dest.len());
        if input != output {
            return Err(Error::SizeMismatch { input, output });
        }
        match &self.method {
            Method::Compiled { copying, .. } => copying(self.kernel, source, dest),
            Method::Planned(plan) => engine::swap(
                self.kernel,
                &self.ty.element,
                plan,
                Span::copying(source, dest),
            ),
        }
        Ok(())
    }
}

/// Layouts are equal if their fields have the same names, types and offsets, and so their sizes.
impl PartialEq for Layout<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty
    }
}

impl Eq for Layout<'_> {}

/// Writes text that [`Layout::parse`] reads back as an equal layout, given that names are ASCII.
impl fmt::Display for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ty.element {
            Element::Group(group) if group.has_c_padding() => write!(f, "{}", self.ty),
            _ => write!(f, "{:?}", self.fields()),
        }
    }
}

impl fmt::Debug for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Layout<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::Display2Format(self).format(f);
    }
}
