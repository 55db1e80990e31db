//! The description of a record, the same whether it was derived or parsed.

use core::fmt;

use super::{Scalar, parse::FieldParser, shape::Shape};

/// One field of a record or group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// Its name, if it has one.
    pub name: Option<&'a str>,
    /// Its distance in bytes from the start of its group.
    pub offset: usize,
    /// What it holds.
    pub ty: FieldType<'a>,
}

/// An element, or an array of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FieldType<'a> {
    pub(super) element: Element<'a>,
    pub(super) count: Option<usize>,
}

/// A scalar or a group of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A number, or a byte of padding or text.
    Scalar(Scalar),
    /// A nested record, or parentheses in layout text.
    Group(Group<'a>),
}

/// Fields in sequence. Groups are equal if their sizes and fields are.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub(super) members: Members<'a>,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy)]
pub(super) enum Members<'a> {
    Listed(&'a [Field<'a>]),
    /// Text that has been checked, and is parsed again on each visit since there is no heap.
    Text {
        text: &'a str,
        c_padding: bool,
    },
}

/// An iterator over the fields of one [`Layout`](super::Layout) or [`Group`], not of those nested
/// in it.
#[derive(Clone)]
pub struct Fields<'a>(Remaining<'a>);

#[derive(Clone)]
enum Remaining<'a> {
    Listed(&'a [Field<'a>]),
    Sole(Option<FieldType<'a>>),
    Text(FieldParser<'a>),
}

impl<'a> FieldType<'a> {
    /// The type of the field, or of each of its elements.
    pub const fn element(&self) -> Element<'a> {
        self.element
    }

    /// The number of elements, if it is an array.
    pub const fn count(&self) -> Option<usize> {
        self.count
    }

    /// Its size in bytes.
    pub const fn size(&self) -> usize {
        self.shape().size
    }

    pub(crate) const fn one(element: Element<'a>) -> Self {
        Self {
            element,
            count: None,
        }
    }

    /// The type of a struct with these fields, for the derive.
    #[doc(hidden)]
    pub const fn record(fields: &'a [Field<'a>]) -> Self {
        let (mut shape, mut rest) = (Shape::EMPTY, fields);
        while let [field, others @ ..] = rest {
            shape = shape.followed_by(field.ty.shape());
            rest = others;
        }
        Self::one(Element::Group(Group {
            members: Members::Listed(fields),
            shape,
        }))
        .unwrapped()
    }

    /// The type of an array of what the one unnamed field in `element` holds.
    pub(crate) const fn array(element: &'a [Field<'a>; 1], count: usize) -> Self {
        let [Field { ty, .. }] = element;
        let element = match ty.count {
            None => ty.element,
            Some(_) => Element::Group(Group {
                members: Members::Listed(element),
                shape: ty.shape(),
            }),
        };
        Self {
            element,
            count: Some(count),
        }
    }

    /// Without the groups around it that hold one unnamed field and nothing else, as newtypes do.
    pub(super) const fn unwrapped(self) -> Self {
        if let (Element::Group(group), None) = (self.element, self.count) {
            let mut fields = group.fields();
            if let Some(Field { name: None, ty, .. }) = fields.advance()
                && ty.size() == group.size()
                && fields.advance().is_none()
            {
                return ty.unwrapped();
            }
        }
        self
    }

    pub(crate) const fn shape(&self) -> Shape {
        match self.count {
            None => self.element.shape(),
            Some(count) => self.element.shape().times(count),
        }
    }

    /// The fields of a record of this type: a plain group's own, or else just this one.
    pub(super) const fn fields(&self) -> Fields<'a> {
        match (self.element, self.count) {
            (Element::Group(group), None) => group.fields(),
            _ => Fields(Remaining::Sole(Some(*self))),
        }
    }
}

impl Element<'_> {
    /// Its size in bytes.
    pub const fn size(&self) -> usize {
        self.shape().size
    }

    pub(super) const fn shape(&self) -> Shape {
        match self {
            Self::Scalar(scalar) => Shape::of(*scalar),
            Self::Group(group) => group.shape,
        }
    }
}

impl<'a> Group<'a> {
    /// Its size in bytes, with any padding.
    pub const fn size(&self) -> usize {
        self.shape.size
    }

    /// Its fields. The padding that `c(...)` adds is not among them.
    pub const fn fields(&self) -> Fields<'a> {
        Fields(match self.members {
            Members::Listed(fields) => Remaining::Listed(fields),
            Members::Text { text, c_padding } => Remaining::Text(FieldParser::new(text, c_padding)),
        })
    }

    /// A bound on how much text a visit of its fields reads.
    pub(super) const fn text_len(&self) -> usize {
        match self.members {
            Members::Listed(_) => 0,
            Members::Text { text, .. } => text.len(),
        }
    }

    pub(super) const fn has_c_padding(&self) -> bool {
        matches!(
            self.members,
            Members::Text {
                c_padding: true,
                ..
            }
        )
    }
}

impl<'a> Fields<'a> {
    /// [`Iterator::next`] for `const fn`.
    pub(crate) const fn advance(&mut self) -> Option<Field<'a>> {
        match &mut self.0 {
            Remaining::Listed([]) => None,
            Remaining::Listed([field, others @ ..]) => {
                self.0 = Remaining::Listed(others);
                // Markers and empty arrays are no part of the bytes, and text cannot say them.
                if field.ty.size() == 0 {
                    self.advance()
                } else {
                    Some(*field)
                }
            }
            Remaining::Sole(ty) => match ty.take() {
                Some(ty) => Some(Field {
                    name: None,
                    offset: 0,
                    ty,
                }),
                None => None,
            },
            Remaining::Text(parser) => match parser.next_field() {
                Ok(field) => field,
                Err(_) => None,
            },
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        self.advance()
    }
}

impl PartialEq for Group<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.fields().eq(other.fields())
    }
}

impl Eq for Group<'_> {}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(f, "{name}:")?;
        }
        write!(f, "{}", self.ty)
    }
}

impl fmt::Display for FieldType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.element {
            Element::Scalar(scalar) => f.write_str(scalar.name())?,
            Element::Group(group) => write!(f, "{group}")?,
        }
        self.count.map_or(Ok(()), |count| write!(f, "[{count}]"))
    }
}

impl fmt::Debug for FieldType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Writes layout text, with the parentheses.
impl fmt::Display for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}({:?})",
            if self.has_c_padding() { "c" } else { "" },
            self.fields()
        )
    }
}

impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clone().enumerate().try_for_each(|(index, field)| {
            write!(f, "{}{field}", if index == 0 { "" } else { " " })
        })
    }
}
