//! One JSON object to one record, led by the layout.

use anyhow::anyhow;
use jiter::{Jiter, JiterError, NumberInt, Peek};

use crate::{
    report::quoted,
    schema::{Group, Item, Member},
    value::{Kind, float, integer, parse_hex, text},
};

/// Boxed wherever it is returned, which keeps the results of the common case in registers.
pub struct Fault {
    pub cause: anyhow::Error,
    /// Its place in the text.
    pub index: usize,
    /// The field, if it lies in one.
    pub path: String,
}

type Result<T> = std::result::Result<T, Box<Fault>>;

impl Fault {
    #[cold]
    fn new(index: usize, cause: anyhow::Error) -> Box<Self> {
        let path = String::new();
        Box::new(Self { cause, index, path })
    }

    #[cold]
    pub fn unexpected(json: &mut Jiter, expected: &str) -> Box<Self> {
        let found = match json.peek() {
            Err(error) => return error.into(),
            Ok(Peek::Null) => "null".into(),
            Ok(Peek::True | Peek::False) => "a truth value".into(),
            Ok(Peek::String) => "a string".into(),
            Ok(Peek::Array) => "an array".into(),
            Ok(Peek::Object) => "an object".into(),
            Ok(peek) if peek.is_num() => "a number".into(),
            Ok(peek) => match peek.into_inner() {
                b'/' | b'#' => "a comment, which JSON does not allow".into(),
                b'`' => "a Markdown code fence".into(),
                other => format!("`{}`", other.escape_ascii()),
            },
        };
        Self::new(
            json.current_index(),
            anyhow!("expected {expected}, but found {found}"),
        )
    }

    #[cold]
    fn within(mut self: Box<Self>, step: &str) -> Box<Self> {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.path = format!("{step}{dot}{}", self.path);
        self
    }
}

impl From<JiterError> for Box<Fault> {
    #[cold]
    fn from(error: JiterError) -> Self {
        let cause = error.error_type.to_string().replace("EOF", "the text ends");
        Fault::new(error.index, anyhow!("not valid JSON: {cause}"))
    }
}

pub fn read_group(json: &mut Jiter, peek: Peek, group: &Group, dest: &mut [u8]) -> Result<()> {
    if peek != Peek::Object {
        return Err(Fault::unexpected(json, "an object"));
    }
    // Keys nearly always come in the layout's order, which needs no search and no record of them.
    let mut key = json.known_object()?;
    let mut in_order = 0;
    while let Some(member) = group.members.get(in_order)
        && key == Some(&member.name)
    {
        read_member(json, member, dest)?;
        in_order += 1;
        key = json.next_key()?;
    }
    if key.is_none() && in_order == group.members.len() {
        return Ok(());
    }

    let mut seen = vec![false; group.members.len()];
    seen[..in_order].fill(true);
    while let Some(name) = key {
        let cause = match group.index_of(name) {
            Some(index) if !std::mem::replace(&mut seen[index], true) => {
                read_member(json, &group.members[index], dest)?;
                key = json.next_key()?;
                continue;
            }
            Some(_) => anyhow!("the key {} is there twice", quoted(name)),
            None => anyhow!("the layout has no field {}", quoted(name)),
        };
        return Err(Fault::new(json.current_index(), cause));
    }
    let is_needed = |member: &Member| !matches!(member.item, Item::Value(Kind::Pad(_)));
    match group
        .members
        .iter()
        .zip(seen)
        .find(|(member, seen)| !seen && is_needed(member))
    {
        Some((member, _)) => {
            Err(Fault::new(json.current_index(), anyhow!("it is missing")).within(&member.name))
        }
        None => Ok(()),
    }
}

#[inline(always)]
fn read_member(json: &mut Jiter, member: &Member, group: &mut [u8]) -> Result<()> {
    let size = member.item.size();
    let mut read_item = |json: &mut Jiter, peek, index| {
        let dest = &mut group[member.offset + index * size..][..size];
        match &member.item {
            Item::Value(kind) => read_value(json, peek, *kind, dest),
            Item::Group(inner) => read_group(json, peek, inner, dest),
        }
        .map_err(|fault| fault.within(&member.step(index)))
    };
    let peek = json.peek()?;
    let Some(count) = member.count else {
        return read_item(json, peek, 0);
    };
    if peek != Peek::Array {
        return Err(Fault::unexpected(json, &format!("an array of {count}")).within(&member.name));
    }
    let mut next = json.known_array()?;
    let mut found = 0;
    while let Some(peek) = next {
        if found < count {
            read_item(json, peek, found)?;
        } else {
            json.known_skip(peek)?;
        }
        found += 1;
        next = json.array_step()?;
    }
    if found != count {
        let cause = anyhow!("expected an array of {count}, but it has {found}");
        return Err(Fault::new(json.current_index(), cause).within(&member.name));
    }
    Ok(())
}

#[inline(always)]
fn read_value(json: &mut Jiter, peek: Peek, kind: Kind, dest: &mut [u8]) -> Result<()> {
    let index = json.current_index();
    let stored = match (kind, peek) {
        (_, Peek::String) => kind.parse(json.known_str()?, dest),
        (Kind::Integer(_), _) if let Ok(NumberInt::Int(number)) = json.known_int(peek) => {
            integer::Value::from(i128::from(number)).store(kind, dest)
        }
        (Kind::Integer(_), _) if peek.is_num() => {
            parse_number(json.known_number_bytes(peek)?, kind, dest)
        }
        (Kind::Float(_), _) if peek.is_num() => {
            if float::try_store(json.known_float(peek)?, dest) {
                return Ok(());
            }
            parse_number(json.slice_to_current(index), kind, dest)
        }
        (Kind::Text(_), Peek::Object) => read_hex_text(json, dest)?,
        (Kind::Text(_) | Kind::Pad(_), _) => return Err(Fault::unexpected(json, "a string")),
        _ => return Err(Fault::unexpected(json, "a number")),
    };
    stored.map_err(|cause| Fault::new(index, cause))
}

fn parse_number(ascii: &[u8], kind: Kind, dest: &mut [u8]) -> anyhow::Result<()> {
    kind.parse(str::from_utf8(ascii)?, dest)
}

fn read_hex_text(json: &mut Jiter, dest: &mut [u8]) -> Result<anyhow::Result<()>> {
    if json.known_object()? == Some(text::HEX_KEY) {
        let bytes = parse_hex(json.next_str()?);
        if json.next_key()?.is_none() {
            return Ok(bytes.and_then(|bytes| text::store(&bytes, dest)));
        }
    }
    Ok(Err(anyhow!(
        "expected a string, or an object with the one key `{}`",
        text::HEX_KEY
    )))
}
