//! Numbers as a reader wants them.

use kostky::{
    Lang, Words,
    report::{Difference, Measure},
};
use serde_json::Value;

use super::say;

/// A percentage that never rounds the rare to 0 or the likely to 100.
pub(super) fn percent(probability: f64, lang: Lang) -> String {
    let percent = probability * 100.0;
    let digits = match percent {
        ..=0.0 => "0".into(),
        ..0.0001 => "<0.0001".into(),
        ..0.001 => format!("{percent:.5}"),
        ..0.01 => format!("{percent:.4}"),
        ..0.1 => format!("{percent:.3}"),
        ..99.95 => format!("{percent:.1}"),
        ..99.9995 => format!("{percent:.3}"),
        // What is left over here is no more than exact odds may leave unresolved.
        ..99.999_999_98 => ">99.999".into(),
        _ => "100".into(),
    };
    lang.number(digits) + " %"
}

/// A number with at least four significant digits, and none that it does not have.
pub(super) fn number(value: f64, lang: Lang) -> String {
    lang.figure(value, 4)
}

pub(super) fn value(value: &Value, words: Words) -> String {
    match value {
        Value::String(text) => words.term(text).into(),
        Value::Number(real) if real.is_f64() => {
            number(real.as_f64().unwrap_or_default(), words.lang())
        }
        other => other.to_string(),
    }
}

/// A measure's mean, with its interval if it was simulated.
pub(super) fn mean(measure: &Measure, lang: Lang) -> String {
    with_interval(measure.mean, measure.interval, measure.yes_no, lang)
}

/// A number or a probability, with its interval if it has one.
pub(super) fn with_interval(
    mean: f64,
    interval: Option<(f64, f64)>,
    yes_no: bool,
    lang: Lang,
) -> String {
    let Some((low, high)) = interval else { return as_sure_as(mean, None, yes_no, lang) };
    let [mean, low, high] = [mean, low, high].map(|x| as_sure_as(x, interval, yes_no, lang));
    let [low, high] = [&low, &high].map(|end| end.trim_end_matches(" %"));
    format!("{mean} ({low} {} {high})", say!(lang, "to"))
}

/// With as many decimals as it takes to tell the two ends of the interval apart.
pub(super) fn as_sure_as(x: f64, interval: Option<(f64, f64)>, yes_no: bool, lang: Lang) -> String {
    let Some((low, high)) = interval else {
        return if yes_no { percent(x, lang) } else { number(x, lang) };
    };
    let (scale, unit) = if yes_no { (100.0, " %") } else { (1.0, "") };
    let decimals = (1.0 - ((high - low) * scale).log10().floor()).clamp(0.0, 12.0) as usize;
    lang.number(format!("{:.decimals$}", x * scale)) + unit
}

/// `+4.2 points (3.8 to 4.6)`
pub(super) fn difference(
    &Difference { mean, interval, .. }: &Difference,
    yes_no: bool,
    lang: Lang,
) -> String {
    let (scale, unit) =
        if yes_no { (100.0, format!(" {}", say!(lang, "points"))) } else { (1.0, String::new()) };
    let interval = interval.map(|(low, high)| (low * scale, high * scale));
    let shown = |x: f64| match interval {
        None if yes_no && x.abs() >= 0.1 => lang.number(format!("{x:.1}")),
        // What is left here is no more than exact odds may leave unresolved.
        None if x.abs() < 1e-8 => "0".into(),
        _ => as_sure_as(x, interval, false, lang),
    };
    let range = interval
        .map(|(low, high)| format!(" ({} {} {})", shown(low), say!(lang, "to"), shown(high)));
    format!(
        "{}{}{unit}{}",
        if mean >= 1e-10 { "+" } else { "" },
        shown(mean * scale),
        range.unwrap_or_default()
    )
}
