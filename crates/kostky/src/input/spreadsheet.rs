//! Fighters from a spreadsheet's CSV: a row each, under a row of field names.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    Document,
    document::{Lines, Source},
    include::FIGHTERS,
    path, text,
};
use crate::{error::Error, wording::Words};

/// A row's line and its cells.
type Row = (usize, csv::StringRecord);

pub(super) fn parse(bytes: &[u8], words: Words) -> Result<Document, Error> {
    let text = text::decode(bytes)?;
    // The header is the first row with a `name`, so a title above it does no harm.
    let tables = [b'\t', b',', b';'].into_iter().filter_map(|delimiter| {
        let is_header =
            |(_, cells): &Row| cells.iter().any(|cell| words.key(cell, &["name"]) == "name");
        let mut rows = rows(&text, delimiter).skip_while(move |row| !is_header(row));
        Some((rows.next()?, rows))
    });
    let widest = tables.max_by_key(|((_, header), _)| header.len());
    let ((line, header), rows) = widest.ok_or_else(|| Error::new("no-header", "", json!({})))?;
    let fields = Vec::from_iter(header.iter().map(|it| field_of(it, words)));
    let mut seen = std::collections::HashSet::new();
    if let Some(twice) = fields.iter().find(|field| !field.is_empty() && !seen.insert(*field)) {
        return Err(Error::new("duplicate-key", "", json!({ "key": twice })).on_line(Some(line)));
    }
    let (mut fighters, mut lines) = (Vec::new(), Vec::new());
    for (line, cells) in rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())) {
        fighters.push(fighter(&fields, &cells).map_err(|error| error.on_line(Some(line)))?);
        lines.push(line);
    }
    // Such a row is more likely the totals than one who is everybody's enemy.
    if let Some(alone) = fighters.iter().position(|it| it["side"].is_null())
        && fighters.iter().any(|it| !it["side"].is_null())
    {
        return Err(Error::new("row-without-side", "", json!({})).on_line(Some(lines[alone])));
    }
    let source = Source { file: None, lines: Lines::Rows(lines), value: Value::Null };
    Ok(Document { sources: vec![Arc::new(source)], ..json!({ FIGHTERS: fighters }).into() })
}

/// A heading in either language as a path. What follows `counters` or `timers` is a name of the user's.
fn field_of(heading: &str, words: Words) -> String {
    let mut steps = Vec::<String>::new();
    for step in heading.split('.') {
        let is_a_name = steps.last().is_some_and(|it| ["counters", "timers"].contains(&&**it));
        steps.push(if is_a_name { step.into() } else { words.field(step) });
    }
    steps.join(".")
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Rows of any length, from a text in memory, cannot fail.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|cells| {
        // A record's position is before any empty lines.
        let (line, byte) =
            cells.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        (line + text.bytes().skip(byte).take_while(|it| *it == b'\n').count(), cells)
    })
}

/// An empty cell leaves its field at the default. A list or a table is written in JSON. A
/// heading that begins with `#` is over notes.
fn fighter(fields: &[String], cells: &csv::StringRecord) -> Result<Value, Error> {
    let mut sheet = json!({});
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let refuse = |code| Error::new(code, "", json!({ "column": column + 1 }));
        let field =
            fields.get(column).filter(|it| !it.is_empty()).ok_or_else(|| refuse("no-heading"))?;
        let value = match cell {
            _ if field.starts_with('#') => continue,
            _ if cell.contains('\n') => return Err(refuse("cell-of-many-lines")),
            _ if cell.starts_with(['[', '{']) && field != "name" => Document::typed(field, cell)?,
            text => text.into(),
        };
        path::set(&mut sheet, field, &value)?;
    }
    Ok(sheet)
}
