//! JSON objects as a table for people.

use serde_json::{Map, Value};

pub type Row = Map<String, Value>;

/// A column for each key of the first row, as wide as its widest cell.
pub fn render(rows: &[Row]) -> String {
    let Some(first) = rows.first() else {
        return String::new();
    };
    let mut lines: Vec<Vec<String>> = vec![first.keys().cloned().collect()];
    lines.extend(rows.iter().map(|row| row.values().map(cell).collect()));
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let columns: Vec<_> = first
        .values()
        .enumerate()
        .map(|(column, value)| (width(column), value.is_number()))
        .collect();

    let mut table = String::new();
    for line in &lines {
        for (cell, &(width, is_number)) in line.iter().zip(&columns) {
            table += &if is_number {
                format!("{cell:>width$}  ")
            } else {
                format!("{cell:width$}  ")
            };
        }
        table.truncate(table.trim_end().len());
        table.push('\n');
    }
    table
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().all(Value::is_number) {
                " "
            } else {
                ", "
            };
            items.iter().map(cell).collect::<Vec<_>>().join(separator)
        }
        Value::Object(fields) => {
            let fields = fields
                .iter()
                .map(|(name, value)| format!("{name} {}", cell(value)));
            fields.collect::<Vec<_>>().join("; ")
        }
        _ => value.to_string(),
    }
}
