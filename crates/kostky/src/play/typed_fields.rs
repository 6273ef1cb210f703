//! Fields as a person types them: `set orc hp-=3`, `join wolf side=raiders`.

use serde_json::{Map, Value, json};

use super::{Play, Request, phrase::is_declined, sheets::unnumbered};
use crate::{error::Error, input::Document, names::fold};

impl Play {
    /// `orc hp=3`, `orc goblin 1 hp-=3`, `max_rounds=99`, or a whole path.
    pub(super) fn read_set(&self, text: &str) -> Result<Request, Error> {
        let (named, settings) = settings(&text.replace(" -=", "-=").replace(" +=", "+="))?;
        let ((scene, list), names) = (self.session.scene(), self.session.names());
        let malformed = || Error::new("bad-set", "", json!({}));
        let is_signed = |value: &Value| value.as_str().is_some_and(|text| text.starts_with('+'));
        if settings.is_empty() || settings.values().any(is_signed) {
            return Err(malformed());
        }
        let phrase = Some(self.names().read(&named)?)
            .filter(|it| it.numbers.is_empty())
            .ok_or_else(malformed)?;
        let mut paths = Map::new();
        for (field, value) in &settings {
            let own = field.split_once('.').filter(|(name, _)| names.iter().any(|it| it == name));
            let (whose, field) = match own {
                Some((name, field)) if phrase.names.is_empty() => (vec![name], field),
                _ => (phrase.names.iter().map(|(_, name)| name.as_str()).collect(), field.as_str()),
            };
            if whose.is_empty() {
                paths.extend([self.setting(field, value, &scene).ok_or_else(malformed)?]);
            }
            for (place, name) in
                names.iter().enumerate().filter(|(_, it)| whose.contains(&it.as_str()))
            {
                let (path, value) =
                    self.setting(field, value, &scene[list][place]).ok_or_else(malformed)?;
                // A name that has a dot in it, or is a number, cannot stand in a path.
                let is_plain = !name.contains(['.', '*']) && name.parse::<usize>().is_err();
                let step = if is_plain { name.clone() } else { place.to_string() };
                paths.insert(format!("{list}.{step}.{path}"), value);
            }
        }
        Ok(Request::Set(paths))
    }

    /// `wolf side=raiders hp=6`, or `goblin` or `2 goblins` for more like those of that name.
    pub(super) fn read_join(&self, text: &str) -> Result<Request, Error> {
        let ((name, settings), (scene, list)) = (settings(text)?, self.session.scene());
        let counted =
            name.split_once(' ').and_then(|(count, name)| Some((count.parse::<u32>().ok()?, name)));
        let name = counted.map_or(&*name, |it| it.1);
        let kin = || self.session.names().iter().flat_map(|it| [it, unnumbered(it)]);
        let like = kin()
            .find(|it| fold(it) == fold(name))
            .or_else(|| kin().find(|it| is_declined(&fold(name), &fold(it))));
        let mut sheet =
            Document::from(like.map_or(json!({ "name": name }), |it| json!({ "like": it })));
        counted.map(|(count, _)| sheet.set("count", count)).transpose()?;
        for (field, value) in settings {
            let (path, like) = self.find_field(&field, &scene[list][0]);
            sheet.set(&path, shaped(&value, like))?;
        }
        Ok(Request::Join(sheet.value().as_object().cloned().unwrap_or_default()))
    }

    /// The path into `table` and the new value; `None` if it adds to what is no whole number.
    fn setting(&self, field: &str, value: &Value, table: &Value) -> Option<(String, Value)> {
        let (path, now) = self.find_field(field.trim_end_matches(['+', '-']), table);
        let value = match field.chars().next_back() {
            Some('+') => now.as_i64()?.checked_add(value.as_i64()?)?.into(),
            Some('-') => now.as_i64()?.checked_sub(value.as_i64()?)?.into(),
            _ => shaped(value, now),
        };
        Some((path, value))
    }

    /// A path with each field that is named in words as its key, and what `table` has there.
    /// `lethal` will do for `damage.lethal`.
    fn find_field<'a>(&self, path: &str, mut table: &'a Value) -> (String, &'a Value) {
        let key_in = |table: &Value, step: &str| {
            let keys = Vec::from_iter(table.as_object()?.keys().map(String::as_str));
            Some(self.words.key(step, &keys)).filter(|key| keys.contains(&key.as_str()))
        };
        let mut steps = Vec::new();
        for step in path.split('.') {
            let mut inner =
                table.as_object().into_iter().flatten().filter(|_| key_in(table, step).is_none());
            if let Some((outer, fields)) = inner.find(|(_, fields)| key_in(fields, step).is_some())
            {
                steps.push(outer.clone());
                table = fields;
            }
            // A field that is left out of the sheet can still be named in words.
            let key = key_in(table, step).unwrap_or_else(|| {
                if steps.is_empty() { self.words.field(step) } else { step.into() }
            });
            table = &table[&key];
            steps.push(key);
        }
        (steps.join("."), table)
    }
}

/// `5, 0` is a list where the field is one.
fn shaped(value: &Value, like: &Value) -> Value {
    let text = value.as_str().filter(|_| like.is_array());
    text.and_then(|text| serde_json::from_str(&format!("[{text}]")).ok())
        .unwrap_or_else(|| value.clone())
}

/// The words before the first `field=value`, and those fields. A value goes on to the next field.
pub(super) fn settings(text: &str) -> Result<(String, Map<String, Value>), Error> {
    let (mut parts, mut fields) = (text.split('=').map(str::trim).peekable(), Map::new());
    let (mut head, mut field) = (String::new(), None::<&str>);
    while let Some(part) = parts.next() {
        let (own, next) = match parts.peek() {
            Some(_) => part.rsplit_once(char::is_whitespace).unwrap_or(("", part)),
            None => (part, ""),
        };
        match field.replace(next) {
            Some(field) => {
                let value = Document::typed(field, own.trim().trim_end_matches(','))?;
                if fields.insert(field.into(), value).is_some() {
                    return Err(Error::new("duplicate-key", "", json!({ "key": field })));
                }
            }
            None => head = own.trim().into(),
        }
    }
    Ok((head, fields))
}
