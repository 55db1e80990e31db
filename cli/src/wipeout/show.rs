//! `byteflip wipeout show`.

use std::path::Path;

use anyhow::{Context, Result};
use byteflip::{Endian, Layout, Record};
use byteflip_wipeout::{
    Format,
    prm::{Body, Model, Object, Primitive},
    tex,
    tim::Image,
    trf, trs, trv, ttf, vew,
};
use serde_json::{Value, json};

use super::{
    args::ShowFormat,
    asset::{Asset, not_a_game_file},
    grid::{self, Row},
};
use crate::{
    schema::{Group, Item},
    stream::Output,
    value::{integer, text},
};

pub fn run(path: &Path, order: Endian, format: ShowFormat) -> Result<()> {
    let read = || {
        let asset = Asset::read(path, order)?.ok_or_else(not_a_game_file)?;
        anyhow::Ok((asset.format, rows_of(&asset, order)?))
    };
    let (kind, rows) = read().with_context(|| path.display().to_string())?;
    let text = match (format, kind) {
        (ShowFormat::Json, _) => {
            let lines: Vec<_> = rows
                .into_iter()
                .map(|row| format!("\n  {}", Value::Object(row)))
                .collect();
            format!("[{}\n]\n", lines.join(","))
        }
        (ShowFormat::Table, Format::Prm) => model_tables(rows),
        (ShowFormat::Table, _) => numbered_table(rows),
    };
    Output::print(text.as_bytes())
}

fn rows_of(asset: &Asset, order: Endian) -> Result<Vec<Row>> {
    let bytes = &asset.bytes;
    match asset.format {
        Format::Ttf => rows(ttf::view(bytes, order)?),
        Format::Trv => rows(trv::view(bytes, order)?),
        Format::Trf => rows(trf::view(bytes, order)?),
        Format::Trs => rows(trs::view(bytes, order)?),
        Format::Vew => rows(vew::view(bytes, order)?),
        Format::Tex => rows(tex::view(bytes, order)?),
        Format::Prm => Model::parse(bytes, order)?
            .objects()
            .map(|object| object_row(&object))
            .collect(),
        Format::Tim => Ok(vec![image_row(bytes)?]),
        Format::Cmp => asset.with_members(|members| {
            let row =
                |(index, member)| image_row(member).with_context(|| format!("member {index}"));
            members.iter().enumerate().map(row).collect()
        }),
    }
}

/// The fields of each record but its junk, from the library's own description of it.
fn rows<T: Record>(records: impl IntoIterator<Item = T>) -> Result<Vec<Row>> {
    let group = Group::of(&Layout::of::<T>())?;
    let mut bytes = vec![0; group.size];
    let row = |record| {
        byteflip::encode(&[record], Endian::Little, &mut bytes)?;
        Ok(group_row(&group, &bytes))
    };
    records.into_iter().map(row).collect()
}

fn row<T: Record>(record: T) -> Result<Row> {
    Ok(rows([record])?.remove(0))
}

fn group_row(group: &Group, bytes: &[u8]) -> Row {
    let shown = group
        .members
        .iter()
        .filter(|member| !member.name.starts_with("junk"));
    let fields = shown.map(|member| {
        let item = |index| {
            let bytes = &bytes[member.item_offset(index)..][..member.item.size()];
            match &member.item {
                // The game's records hold only integers of 32 bits or fewer.
                Item::Value(kind) => {
                    let value = integer::Value::load(bytes, kind.is_signed());
                    json!(value.magnitude as i64 * if value.negative { -1 } else { 1 })
                }
                Item::Group(inner) => unwrapped(group_row(inner, bytes)),
            }
        };
        (
            member.name.clone(),
            member
                .count
                .map_or_else(|| item(0), |count| (0..count).map(item).collect()),
        )
    });
    fields.collect()
}

/// A vector, or a row of a matrix, is a group around one array.
fn unwrapped(group: Row) -> Value {
    match group.len() {
        1 => group.into_values().next().unwrap_or_default(),
        _ => Value::Object(group),
    }
}

fn image_row(tim: &[u8]) -> Result<Row> {
    let image = (!tim.is_empty()).then(|| Image::parse(tim)).transpose()?;
    let image = image.as_ref();
    Ok(fields([
        ("bytes", json!(tim.len())),
        ("bits", json!(image.map(|image| image.depth().bits()))),
        ("width", json!(image.map_or(0, |image| image.width()))),
        ("height", json!(image.map_or(0, |image| image.height()))),
        (
            "palettes",
            json!(image.map_or(0, |image| image.palette_count())),
        ),
    ]))
}

fn object_row(object: &Object) -> Result<Row> {
    let mut name = Vec::new();
    text::write_escaped(&mut name, object.name(), &[]);
    let mut shown = row(object.header)?;
    shown.insert("name".into(), json!(String::from_utf8(name)?));
    let points = |rows: Vec<Row>| rows.into_iter().map(unwrapped).collect();
    let primitives = object
        .primitives()
        .map(|primitive| primitive_row(&primitive));
    shown.extend(fields([
        ("vertices", points(rows(object.vertices)?)),
        ("normals", points(rows(object.normals)?)),
        ("primitives", primitives.collect::<Result<_>>()?),
    ]));
    Ok(shown)
}

fn primitive_row(primitive: &Primitive) -> Result<Row> {
    let mut shown = fields([
        ("type", json!(primitive.kind.code())),
        ("flags", json!(primitive.flags.bits())),
    ]);
    shown.extend(match primitive.body {
        Body::Polygon(polygon) => {
            let mut shown = fields([("vertices", polygon.vertices.iter().collect())]);
            if !polygon.normals.is_empty() {
                shown.insert("normals".into(), polygon.normals.iter().collect());
            }
            if let Some(texture) = polygon.texture {
                shown.extend(fields([
                    ("texture", json!(texture.member)),
                    ("uvs", json!(texture.uvs)),
                ]));
            }
            shown.insert("colours".into(), json!(polygon.colours));
            shown
        }
        Body::Sprite(sprite) => row(sprite)?,
        Body::Spline(spline) => row(spline)?,
        Body::DistantLight(light) => row(light)?,
        Body::PointLight(light) => row(light)?,
        Body::SpotLight(light) => row(light)?,
    });
    Ok(shown)
}

fn fields<const N: usize>(fields: [(&str, Value); N]) -> Row {
    fields
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

fn numbered_table(rows: Vec<Row>) -> String {
    let numbered = |(index, row): (usize, Row)| {
        fields([("#", json!(index))])
            .into_iter()
            .chain(row)
            .collect()
    };
    grid::render(
        &rows
            .into_iter()
            .enumerate()
            .map(numbered)
            .collect::<Vec<_>>(),
    )
}

/// The objects' headers, then the primitives of each. Vertices and normals are only counted.
fn model_tables(mut objects: Vec<Row>) -> String {
    let mut primitive_tables = String::new();
    for (index, object) in objects.iter_mut().enumerate() {
        object.retain(|name, _| name != "vertices" && name != "normals");
        let Some(Value::Array(primitives)) = object.shift_remove("primitives") else {
            continue;
        };
        // Their fields differ from type to type, so they share a column.
        let rows = primitives.into_iter().filter_map(|mut primitive| {
            let rest = primitive.as_object_mut()?;
            let (code, flags) = (rest.shift_remove("type")?, rest.shift_remove("flags")?);
            Some(fields([
                ("type", code),
                ("flags", flags),
                ("fields", primitive),
            ]))
        });
        primitive_tables += &format!(
            "\nPrimitives of object {index}:\n{}",
            numbered_table(rows.collect())
        );
    }
    numbered_table(objects) + &primitive_tables
}
