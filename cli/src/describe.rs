//! `byteflip layout`.

use std::io::Write;

use anyhow::Result;

use crate::{
    layout_text::LayoutText,
    schema::{Group, Item},
    stream::Output,
};

pub fn run(layout: &str) -> Result<()> {
    let record = Group::of(&LayoutText::read(layout)?.parse()?)?;
    let mut table = Vec::new();
    let width = record.size.to_string().len().max("offset".len());
    writeln!(
        table,
        "{:>width$}  {:>width$}  {:12}  name",
        "offset", "size", "type"
    )?;
    add_rows(&mut table, width, &record, "", 0)?;
    writeln!(table, "record size: {0} (0x{0:x})", record.size)?;
    Output::print(&table)
}

/// An array of groups shows the fields of its first element.
fn add_rows(
    table: &mut Vec<u8>,
    width: usize,
    group: &Group,
    path: &str,
    start: usize,
) -> Result<()> {
    for member in &group.members {
        let mut ty = match &member.item {
            Item::Value(kind) => kind.to_string(),
            Item::Group(_) => "group".into(),
        };
        ty.extend(member.count.map(|count| format!("[{count}]")));
        let (offset, size, name) = (start + member.offset, member.size(), &member.name);
        writeln!(
            table,
            "{offset:width$}  {size:width$}  {ty:12}  {path}{name}"
        )?;
        if let Item::Group(inner) = &member.item {
            add_rows(
                table,
                width,
                inner,
                &format!("{path}{}.", member.step(0)),
                offset,
            )?;
        }
    }
    Ok(())
}
