//! A layout as the text formats see it: every byte belongs to a value, and every value has a name.

use std::collections::HashMap;

use byteflip::{Element, FieldType, Fields, Layout, Scalar};

use crate::{report::Usage, value::Kind};

/// `dump` and `pack` hold a whole record and its text in memory.
const MAX_TEXT_RECORD_BYTES: usize = 16 << 20;

/// A record, or a group within one.
pub struct Group {
    /// In order of offset, and without gaps.
    pub members: Vec<Member>,
    pub size: usize,
    index_by_name: HashMap<String, usize>,
}

pub struct Member {
    pub name: String,
    /// From the start of its group.
    pub offset: usize,
    /// The number of items, if it is an array. `pad[4]` and `str[4]` are single values.
    pub count: Option<usize>,
    pub item: Item,
}

pub enum Item {
    Value(Kind),
    Group(Group),
}

/// Where one value lies in a record.
#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: usize,
    pub kind: Kind,
}

impl Group {
    pub fn of(layout: &Layout) -> Result<Self, Usage> {
        Self::new(layout.fields(), layout.size())
    }

    /// The same, for a record that is to be written or read as text.
    pub fn for_text(layout: &Layout) -> Result<Self, Usage> {
        if layout.size() > MAX_TEXT_RECORD_BYTES {
            return Err(Usage(format!(
                "the record has {} bytes, and as text it may have at most {MAX_TEXT_RECORD_BYTES}; \
                 make one element of its array the layout",
                layout.size()
            )));
        }
        Self::of(layout)
    }

    fn new(fields: Fields, size: usize) -> Result<Self, Usage> {
        let mut group = Self {
            members: Vec::new(),
            size: 0,
            index_by_name: HashMap::new(),
        };
        // The user's names are reserved first, so that an invented one never displaces them.
        for name in fields.clone().filter_map(|field| field.name) {
            if group.index_by_name.insert(name.into(), 0).is_some() {
                return Err(Usage(format!("the layout has two fields named `{name}`")));
            }
        }
        for (position, field) in fields.enumerate() {
            group.pad_to(field.offset);
            let name = match field.name {
                Some(name) => name.into(),
                None => group.unused_name(format!("field{position}")),
            };
            let (item, count) = Item::of(field.ty)?;
            group.push(name, item, count);
        }
        group.pad_to(size);
        for (index, member) in group.members.iter().enumerate() {
            let folded = member.name.to_ascii_lowercase();
            group.index_by_name.entry(folded).or_insert(index);
        }
        Ok(group)
    }

    /// Gives the bytes that `c(...)` leaves between fields a member of their own.
    fn pad_to(&mut self, offset: usize) {
        if offset > self.size {
            let name = self.unused_name(format!("pad{}", self.size));
            self.push(name, Item::Value(Kind::Pad(offset - self.size)), None);
        }
    }

    fn unused_name(&self, mut name: String) -> String {
        while self.index_by_name.contains_key(&name) {
            name.push('_');
        }
        name
    }

    fn push(&mut self, name: String, item: Item, count: Option<usize>) {
        self.index_by_name.insert(name.clone(), self.members.len());
        let member = Member {
            name,
            offset: self.size,
            count,
            item,
        };
        self.size += member.size();
        self.members.push(member);
    }

    /// The member spelled exactly so, or else in another letter case.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        let exact = self.index_by_name.get(name);
        exact
            .or_else(|| self.index_by_name.get(&name.to_ascii_lowercase()))
            .copied()
    }

    /// The value at a path such as `corners[2].x`.
    pub fn find(&self, path: &str) -> Option<Slot> {
        let (step, rest) = match path.split_once('.') {
            Some((step, rest)) => (step, Some(rest)),
            None => (path, None),
        };
        let (name, index) = match step.split_once('[') {
            Some((name, index)) => (name, Some(index.strip_suffix(']')?.parse().ok()?)),
            None => (step, None),
        };
        let member = &self.members[self.index_of(name)?];
        let offset = match (index, member.count) {
            (None, None) => member.offset,
            (Some(index), Some(count)) if index < count => member.item_offset(index),
            _ => return None,
        };
        match (&member.item, rest) {
            (&Item::Value(kind), None) => Some(Slot { offset, kind }),
            (Item::Group(group), Some(rest)) => group.find(rest).map(|slot| Slot {
                offset: offset + slot.offset,
                ..slot
            }),
            _ => None,
        }
    }

    /// The path of the value that holds the byte at `offset`, and that value.
    pub fn value_at(&self, offset: usize) -> (String, Slot) {
        let following = self.members.partition_point(|it| it.offset <= offset);
        let member = &self.members[following - 1];
        let index = (offset - member.offset) / member.item.size();
        let (step, start) = (member.step(index), member.item_offset(index));
        match &member.item {
            &Item::Value(kind) => (
                step,
                Slot {
                    offset: start,
                    kind,
                },
            ),
            Item::Group(group) => {
                let (rest, mut slot) = group.value_at(offset - start);
                slot.offset += start;
                (format!("{step}.{rest}"), slot)
            }
        }
    }

    /// Every value with its path, in order of offset.
    pub fn values(&self) -> impl Iterator<Item = (String, Slot)> {
        std::iter::successors(Some(self.value_at(0)), |(_, slot)| {
            let end = slot.offset + slot.kind.size();
            (end < self.size).then(|| self.value_at(end))
        })
    }
}

impl Member {
    pub fn size(&self) -> usize {
        self.item.size() * self.count.unwrap_or(1)
    }

    pub fn item_offset(&self, index: usize) -> usize {
        self.offset + index * self.item.size()
    }

    /// This member's part of a path.
    pub fn step(&self, index: usize) -> String {
        match self.count {
            Some(_) => format!("{}[{index}]", self.name),
            None => self.name.clone(),
        }
    }
}

impl Item {
    fn of(ty: FieldType) -> Result<(Self, Option<usize>), Usage> {
        Ok(match ty.element() {
            Element::Scalar(Scalar::Pad) => (Self::Value(Kind::Pad(ty.size())), None),
            Element::Scalar(Scalar::Str) => (Self::Value(Kind::Text(ty.size())), None),
            Element::Scalar(number) => (Self::Value(Kind::number(number)), ty.count()),
            Element::Group(group) => (
                Self::Group(Group::new(group.fields(), group.size())?),
                ty.count(),
            ),
        })
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Value(kind) => kind.size(),
            Self::Group(group) => group.size,
        }
    }
}

impl Slot {
    pub fn of(self, record: &[u8]) -> &[u8] {
        &record[self.offset..][..self.kind.size()]
    }

    pub fn of_mut(self, record: &mut [u8]) -> &mut [u8] {
        &mut record[self.offset..][..self.kind.size()]
    }
}
