use serde::Serialize;
use serde_json::{Value, json};

use super::Sweep;
use crate::{
    error::Error,
    input::Document,
    wording::{Lang, Words},
};

/// One swept field, and the values that it takes.
///
/// ```
/// use kostky::Axis;
///
/// assert_eq!(Axis::parse("dice=1..3,10")?, Axis::new("dice", [1, 2, 3, 10]));
/// assert_eq!(Axis::parse("dice=5..1").unwrap_err().code(), "empty-range");
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Axis {
    /// The field, as [`Document::set`] takes it. If it ends in `+` or `-`, its values are added to what stands there, or taken from it.
    pub path: String,
    /// Its values, in order.
    pub values: Vec<Value>,
    /// The caller's own words for the field, and for each value.
    #[serde(skip)]
    words: Option<(String, Vec<String>)>,
}

impl Axis {
    /// The field at `path`, with these values.
    pub fn new(path: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        Self { path: path.into(), values, words: None }
    }

    /// The same with a title and a label for each value, for values too large to show.
    pub fn labelled(
        title: &str,
        path: &str,
        values: impl IntoIterator<Item = (impl ToString, impl Into<Value>)>,
    ) -> Self {
        let (labels, values) =
            values.into_iter().map(|(label, value)| (label.to_string(), value.into())).unzip();
        Self { path: path.into(), values, words: Some((title.into(), labels)) }
    }

    /// The axis `version`, if there is more than one.
    pub(super) fn of_versions(labels: Vec<String>, lang: Lang) -> Option<Self> {
        let title = Words::common(lang).say("plot", "version", &Value::Null);
        (labels.len() > 1)
            .then(|| Self::labelled(&title, "version", labels.iter().map(|it| (it, it.as_str()))))
    }

    /// Reads `path=1..5`, which includes both ends, `path=0..1:0.25` with a step, `path=a,b,c`,
    /// or a mix of them.
    ///
    /// A list, a table or a text with a comma in it is written in JSON.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let Some((path, list)) = text.split_once('=') else {
            return Err(Error::new("bad-sweep", "", json!({ "value": text })));
        };
        let (path, mut values) = (path.trim(), Vec::new());
        let mut stepped_to = None;
        for item in items(list) {
            // In `0..10:2,5` the comma is more likely a decimal one.
            if stepped_to
                .take()
                .zip(item.parse::<u32>().ok())
                .is_some_and(|(last, it)| i64::from(it) <= last)
            {
                return Err(Error::new("bad-range", path, json!({ "value": list })));
            }
            if item.is_empty() {
                return Err(Error::new("missing-value", path, json!({})));
            }
            let range = item.split_once("..").filter(|_| !item.starts_with(['"', '[', '{']));
            let Some((first, last)) = range else {
                values.push(Document::typed(path, item)?);
                continue;
            };
            let refuse = |code| Error::new(code, path, json!({ "value": item }));
            let (last, step) =
                last.split_once(':').map_or((last, None), |(last, step)| (last, Some(step)));
            // Counted in the last decimal place that is written, so that no step drifts.
            let places = |text: &str| text.trim().split_once('.').map_or(0, |(_, part)| part.len());
            let most =
                step.map_or(0, |step| places(first).max(places(last)).max(places(step))).min(9);
            let count = |text: &str| {
                let digits = text.trim().replacen('.', "", 1).parse::<i64>().ok();
                let scaled = digits.zip(most.checked_sub(places(text)));
                scaled
                    .and_then(|(it, by)| it.checked_mul(10_i64.pow(by as u32)))
                    .ok_or_else(|| refuse("bad-range"))
            };
            let (first, last) = (count(first)?, count(last)?);
            let step = usize::try_from(step.map_or(Ok(1), count)?).ok().filter(|step| *step > 0);
            let step = step.ok_or_else(|| refuse("bad-range"))?;
            if first > last {
                return Err(refuse("empty-range"));
            }
            Sweep::check_size(
                path,
                values.len() as f64 + (last.abs_diff(first) / step as u64) as f64 + 1.0,
            )?;
            let unit = 10_i64.pow(most as u32);
            stepped_to = item.contains(':').then_some((last / unit).max(9));
            let value = |it: i64| {
                if it % unit == 0 { json!(it / unit) } else { json!(it as f64 / unit as f64) }
            };
            values.extend((first..=last).step_by(step).map(value));
        }
        Ok(Self::new(path, values))
    }

    /// The field in words.
    pub fn title(&self, words: Words) -> String {
        if let Some((title, _)) = &self.words {
            return title.clone();
        }
        let (field, sign) = self.path.split_at(self.path.trim_end_matches(['+', '-']).len());
        let steps = field.trim_end().split('.').filter(|step| *step != "*");
        Vec::from_iter(steps.map(|step| words.term(step))).join(" › ")
            + &if sign.is_empty() { String::new() } else { format!(" {sign}=") }
    }

    /// The value at this place in words; empty past the end.
    pub fn label(&self, place: usize, words: Words) -> String {
        match (self.own_label(place), self.values.get(place)) {
            (Some(label), _) => label.into(),
            (_, Some(Value::Number(number))) => words.lang().number(number.to_string()),
            (_, Some(word @ (Value::String(_) | Value::Null))) => words.setting(&self.path, word),
            (_, other) => other.map(Value::to_string).unwrap_or_default(),
        }
    }

    /// The same where it stands without the title: a word speaks for itself, but a number does not.
    pub fn full_label(&self, place: usize, words: Words) -> String {
        let label = self.label(place, words);
        let is_switch = self.words.is_none() && self.values.iter().all(Value::is_boolean);
        match is_switch || self.number(place).is_some() {
            true => format!("{} {label}", self.title(words)),
            false => label,
        }
    }

    /// The number that the value at this place shows as, if it does.
    pub(crate) fn number(&self, place: usize) -> Option<f64> {
        match self.own_label(place) {
            Some(label) => label.parse().ok().filter(|number: &f64| number.is_finite()),
            None => self.values.get(place)?.as_f64(),
        }
    }

    fn own_label(&self, place: usize) -> Option<&str> {
        Some(self.words.as_ref()?.1.get(place)?)
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    let is_separator = move |c| {
        match c {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            '[' | '{' | '(' if !quoted => depth += 1,
            ']' | '}' | ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    };
    list.split(is_separator).map(str::trim)
}
