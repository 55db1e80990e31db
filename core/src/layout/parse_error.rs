use super::Layout;

/// What is wrong with layout text, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("line {line}, column {column}: {kind}")]
pub struct ParseError {
    /// The cause.
    pub kind: ParseErrorKind,
    /// The place, in bytes from the start of the text.
    pub offset: usize,
    /// Its line, from 1.
    pub line: usize,
    /// Its column, in characters from 1.
    pub column: usize,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text or a group has no fields.
    #[error("expected at least one field, such as `u32` or `name:u16[4]`")]
    Empty,
    /// Something else stands where a type belongs.
    #[error("expected a type or `(`")]
    ExpectedType,
    /// A word that is no type.
    #[error(
        "unknown type; the types are u8 and i8 to u128 and i128 (24 and 48 included), f32, f64, pad and str"
    )]
    UnknownType,
    /// A name that begins with a digit.
    #[error("a name begins with a letter or `_`")]
    BadName,
    /// A letter outside ASCII, other than in a comment.
    #[error("names and types are ASCII letters, digits and `_`")]
    NotAscii,
    /// A field runs into what follows it.
    #[error("expected a space or a comma after the field")]
    ExpectedSeparator,
    /// A count that is no number, or zero.
    #[error("expected a count of 1 or more, such as `[4]` or `[0x40]`")]
    BadCount,
    /// A count after a count.
    #[error("an array of arrays is written `(u16[3])[5]`")]
    SecondCount,
    /// A `[` without its `]`.
    #[error("expected `]`")]
    UnclosedCount,
    /// A `(` without its `)`.
    #[error("this `(` is never closed")]
    UnclosedGroup,
    /// A `)` without its `(`.
    #[error("this `)` closes nothing")]
    UnopenedGroup,
    /// Past [`Layout::MAX_SIZE`].
    #[error("a record may have at most {} bytes", Layout::MAX_SIZE)]
    TooLarge,
    /// Past [`Layout::MAX_FIELDS`].
    #[error(
        "a layout may have at most {} fields; an array counts as one",
        Layout::MAX_FIELDS
    )]
    TooManyFields,
    /// Past [`Layout::MAX_DEPTH`].
    #[error("groups may nest at most {} deep", Layout::MAX_DEPTH)]
    TooDeep,
}

impl ParseError {
    pub(super) const fn locate(kind: ParseErrorKind, text: &str, offset: usize) -> Self {
        let (mut line, mut column) = (1_usize, 1_usize);
        let mut before = match text.as_bytes().split_at_checked(offset) {
            Some(([0xEF, 0xBB, 0xBF, before @ ..] | before, _)) => before,
            None => &[],
        };
        while let [byte, rest @ ..] = before {
            match (byte, rest) {
                (b'\r', [b'\n', ..]) => {}
                (b'\r' | b'\n', _) => (line, column) = (line + 1, 1),
                // These continue a character in UTF-8.
                (0x80..=0xBF, _) => {}
                _ => column += 1,
            }
            before = rest;
        }
        Self {
            kind,
            offset,
            line,
            column,
        }
    }
}
