//! `--then COUNT LAYOUT`, and where its count comes from.

use std::collections::HashMap;

use anyhow::{Result, bail};
use byteflip::{Endian, Layout};

use crate::{
    args::parse_amount,
    report::{Usage, quoted},
    schema::{Group, Slot},
    value::{self, Kind, integer},
};

pub struct Array<'a> {
    pub count_text: &'a str,
    pub layout: Layout<'a>,
    count: Count,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Header {
    First,
    /// The one record of the array at this index.
    Later(usize),
}

/// The headers that hold counts, as they were read.
pub type Headers = HashMap<Header, Vec<u8>>;

enum Count {
    Fixed(u64),
    Rest,
    Field(Header, Slot, Endian),
}

impl<'a> Array<'a> {
    pub fn new(
        count_text: &'a str,
        layout: Layout<'a>,
        first: &Layout,
        earlier: &[Self],
        order: Option<Endian>,
    ) -> Result<Self, Usage> {
        let refuse = |cause: &str| Usage(format!("--then {}: {cause}", quoted(count_text)));
        if let Some(Count::Rest) = earlier.last().map(|array| &array.count) {
            return Err(Usage(
                "`--then rest` leaves nothing for another --then".into(),
            ));
        }
        let count = if count_text == "rest" {
            Count::Rest
        } else if count_text.starts_with(|first: char| first.is_ascii_digit()) {
            Count::Fixed(parse_amount(count_text).map_err(refuse)?)
        } else {
            match (find_field(count_text, first, earlier)?, order) {
                (None, _) => Err("COUNT is a number, `rest`, or a field of the header or of an earlier `--then 1`"),
                (Some((_, slot)), _) if !matches!(slot.kind, Kind::Integer(_)) => Err("that field is no integer"),
                (_, None) => Err("reading a field of the header needs --from big or little"),
                (Some((header, slot)), Some(order)) => Ok(Count::Field(header, slot, order)),
            }
            .map_err(refuse)?
        };
        Ok(Self {
            count_text,
            layout,
            count,
        })
    }

    pub fn is_counted_in(&self, header: Header) -> bool {
        matches!(self.count, Count::Field(own, ..) if own == header)
    }

    /// The number of records. `None` is all that are left.
    pub fn count(&self, headers: &Headers) -> Result<Option<u64>> {
        match self.count {
            Count::Fixed(count) => Ok(Some(count)),
            Count::Rest => Ok(None),
            Count::Field(header, slot, order) => {
                let mut bytes = slot.of(&headers[&header]).to_vec();
                value::reorder(&Layout::parse(&slot.kind.to_string())?, &mut bytes, order)?;
                let count = integer::Value::load(&bytes, slot.kind.is_signed());
                match count.to_u64() {
                    Some(count) => Ok(Some(count)),
                    None => bail!("the header gives a count of {count}; is it {order}-endian?"),
                }
            }
        }
    }
}

/// Searches the first header, and then the arrays of one record, from the nearest.
fn find_field(
    path: &str,
    first: &Layout,
    earlier: &[Array],
) -> Result<Option<(Header, Slot)>, Usage> {
    let later = earlier
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, array)| matches!(array.count, Count::Fixed(1)))
        .map(|(index, array)| (Header::Later(index), &array.layout));
    for (header, layout) in [(Header::First, first)].into_iter().chain(later) {
        if let Some(slot) = Group::of(layout)?.find(path) {
            return Ok(Some((header, slot)));
        }
    }
    Ok(None)
}
