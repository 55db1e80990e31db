//! Layout text: fields separated by spaces or commas, each `[name:]type[[count]]`.

use super::{
    Element, Field, FieldType, Group, Layout, ParseError,
    ParseErrorKind::{self, *},
    Scalar,
    field::Members,
    shape::Shape,
};

/// Checks all of `text`, and returns the group that it describes.
pub(super) const fn parse(text: &str) -> Result<Group<'_>, ParseError> {
    let mut parser = FieldParser::new(text, false);
    let fault = match parser.group() {
        Ok(group) if parser.rest.is_empty() => return Ok(group),
        Ok(_) => parser.fault(UnopenedGroup),
        Err(fault) => fault,
    };
    Err(ParseError::locate(
        fault.kind,
        text,
        text.len().saturating_sub(fault.rest_len),
    ))
}

/// A cause, and its place as the length of the text from there on.
pub(super) struct Fault {
    kind: ParseErrorKind,
    rest_len: usize,
}

/// Reads the fields of one group.
#[derive(Clone)]
pub(super) struct FieldParser<'a> {
    rest: &'a str,
    c_padding: bool,
    /// The fields so far.
    shape: Shape,
    depth: usize,
    /// Fields so far in the whole text.
    fields: usize,
}

impl<'a> FieldParser<'a> {
    pub(super) const fn new(text: &'a str, c_padding: bool) -> Self {
        Self {
            rest: text,
            c_padding,
            shape: Shape::EMPTY,
            depth: 0,
            fields: 0,
        }
    }

    /// Reads up to a `)` or the end of the text.
    const fn group(&mut self) -> Result<Group<'a>, Fault> {
        let start = self.rest;
        while const_try!(self.next_field()).is_some() {}
        if self.shape.size == 0 {
            return Err(self.fault(Empty));
        }
        let members = Members::Text {
            text: start,
            c_padding: self.c_padding,
        };
        Ok(Group {
            members,
            shape: self.padded_to(self.shape.align),
        })
    }

    /// The next field, or `None` at a `)` or the end of the text.
    pub(super) const fn next_field(&mut self) -> Result<Option<Field<'a>>, Fault> {
        self.skip_blanks();
        while self.eat(b',') {
            self.skip_blanks();
        }
        if matches!(self.rest.as_bytes(), [] | [b')', ..]) {
            return Ok(None);
        }
        let rest_len = self.rest.len();
        if self.fields == Layout::MAX_FIELDS {
            return Err(self.fault(TooManyFields));
        }
        self.fields += 1;

        let name = const_try!(self.name());
        let ty = FieldType {
            element: const_try!(self.element()),
            count: const_try!(self.count()),
        };
        if self.eat_after_blanks(b'[') {
            return Err(Fault {
                kind: SecondCount,
                rest_len: self.rest.len() + 1,
            });
        }
        if !matches!(self.rest.as_bytes(), [] | [b',' | b')', ..]) && !self.skip_blanks() {
            return Err(self.fault(ExpectedSeparator));
        }

        let before = self.padded_to(ty.shape().align);
        self.shape = before.followed_by(ty.shape());
        if self.shape.size > Layout::MAX_SIZE {
            return Err(Fault {
                kind: TooLarge,
                rest_len,
            });
        }
        Ok(Some(Field {
            name,
            offset: before.size,
            ty,
        }))
    }

    const fn name(&mut self) -> Result<Option<&'a str>, Fault> {
        let start = self.rest;
        let word = self.word();
        if let [0xC3..=0xEE, ..] = self.rest.as_bytes() {
            return Err(self.fault(NotAscii));
        }
        if word.is_empty() || !self.eat_after_blanks(b':') {
            self.rest = start;
            return Ok(None);
        }
        if let [b'0'..=b'9', ..] = word.as_bytes() {
            return Err(Fault {
                kind: BadName,
                rest_len: start.len(),
            });
        }
        self.skip_blanks();
        Ok(Some(word))
    }

    const fn element(&mut self) -> Result<Element<'a>, Fault> {
        let rest_len = self.rest.len();
        let word = self.word().as_bytes();
        if let Some(scalar) = Scalar::from_name(word) {
            return Ok(Element::Scalar(scalar));
        }
        if !matches!(word, b"" | b"c" | b"C") || !self.eat_after_blanks(b'(') {
            return Err(Fault {
                kind: if word.is_empty() {
                    ExpectedType
                } else {
                    UnknownType
                },
                rest_len,
            });
        }
        let rest_len = self.rest.len() + 1;
        if self.depth == Layout::MAX_DEPTH {
            return Err(Fault {
                kind: TooDeep,
                rest_len,
            });
        }
        let mut inner = Self {
            c_padding: !word.is_empty(),
            shape: Shape::EMPTY,
            depth: self.depth + 1,
            ..*self
        };
        let group = const_try!(inner.group());
        (self.rest, self.fields) = (inner.rest, inner.fields);
        if self.eat(b')') {
            Ok(Element::Group(group))
        } else {
            Err(Fault {
                kind: UnclosedGroup,
                rest_len,
            })
        }
    }

    const fn count(&mut self) -> Result<Option<usize>, Fault> {
        if !self.eat_after_blanks(b'[') {
            return Ok(None);
        }
        self.skip_blanks();
        let rest_len = self.rest.len();
        let (mut digits, radix) = match self.word().as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
            digits => (digits, 10),
        };
        // It saturates, to be refused with the record's size.
        let mut count = 0_usize;
        while let [digit, rest @ ..] = digits
            && let Some(value) = (*digit as char).to_digit(16)
            && value < radix
        {
            count = count
                .saturating_mul(radix as usize)
                .saturating_add(value as usize);
            digits = rest;
        }
        if count == 0 || !digits.is_empty() {
            return Err(Fault {
                kind: BadCount,
                rest_len,
            });
        }
        if self.eat_after_blanks(b']') {
            Ok(Some(count))
        } else {
            Err(self.fault(UnclosedCount))
        }
    }

    const fn padded_to(&self, align: usize) -> Shape {
        if self.c_padding {
            self.shape.padded_to(align)
        } else {
            self.shape
        }
    }

    const fn word(&mut self) -> &'a str {
        let mut after = self.rest.as_bytes();
        while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', rest @ ..] = after {
            after = rest;
        }
        self.advance_to(after)
    }

    /// Passes white space and comments, and tells whether there were any.
    const fn skip_blanks(&mut self) -> bool {
        let mut after = self.rest.as_bytes();
        let mut in_comment = false;
        loop {
            after = match after {
                [byte @ (b'#' | b'\r' | b'\n'), rest @ ..] => {
                    in_comment = *byte == b'#';
                    rest
                }
                [_, rest @ ..] if in_comment => rest,
                // Also a no-break space, as pasted from a page, and the mark that editors put first.
                [b' ' | b'\t', rest @ ..]
                | [0xC2, 0xA0, rest @ ..]
                | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
                _ => return !self.advance_to(after).is_empty(),
            };
        }
    }

    const fn eat(&mut self, wanted: u8) -> bool {
        match self.rest.as_bytes() {
            [byte, after @ ..] if *byte == wanted => !self.advance_to(after).is_empty(),
            _ => false,
        }
    }

    /// Passes nothing unless `wanted` is there.
    const fn eat_after_blanks(&mut self, wanted: u8) -> bool {
        let start = self.rest;
        self.skip_blanks();
        let found = self.eat(wanted);
        if !found {
            self.rest = start;
        }
        found
    }

    /// Moves on until only `after` is left, and returns what was passed.
    const fn advance_to(&mut self, after: &[u8]) -> &'a str {
        let Some((passed, rest)) = self
            .rest
            .split_at_checked(self.rest.len().wrapping_sub(after.len()))
        else {
            return "";
        };
        self.rest = rest;
        passed
    }

    const fn fault(&self, kind: ParseErrorKind) -> Fault {
        Fault {
            kind,
            rest_len: self.rest.len(),
        }
    }
}
