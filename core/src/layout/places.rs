use super::FieldType;

/// Every offset in a record at which one field stands: one for each element of each array around
/// it. With these, a description is read once however long its arrays are.
#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    /// The offsets of the arrays that hold the elements, if there is more than one.
    outer: Option<&'a Places<'a>>,
    offset: usize,
    elements: usize,
    stride: usize,
    /// `elements` for each of `outer`.
    count: usize,
}

impl Places<'_> {
    /// The start of the record.
    pub(super) const START: Self = Self {
        outer: None,
        offset: 0,
        elements: 1,
        stride: 0,
        count: 1,
    };

    /// The places of the field at `offset` in each element of the field of type `ty` at `self`.
    pub(super) const fn within(&self, ty: &FieldType<'_>, offset: usize) -> Places<'_> {
        match ty.count {
            None | Some(1) => Places {
                offset: self.offset + offset,
                ..*self
            },
            Some(elements) => Places {
                outer: Some(self),
                offset,
                elements,
                stride: ty.element.size(),
                count: self.count * elements,
            },
        }
    }

    pub(super) const fn count(&self) -> usize {
        self.count
    }

    pub(super) const fn nth(&self, index: usize) -> usize {
        match (self.outer, index.checked_div(self.elements)) {
            (Some(outer), Some(array)) => {
                outer.nth(array) + self.offset + (index - array * self.elements) * self.stride
            }
            _ => self.offset,
        }
    }
}
