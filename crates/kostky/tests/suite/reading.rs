//! Files as people save and type them: the same result as a clean one, or the cause and the line.

use kostky::{Document, EXAMPLES, Error, Lang, Options, Rolled, Syntax};
use serde_json::Value;

fn roll(bytes: &[u8]) -> Result<Rolled, Error> {
    Document::from_bytes(bytes, None)?.check()?.roll(&Options::new().seed(1))
}

const SHOT: &str = "kind = \"nwod.shot\"\nweapon = \"assault-rifle\"\ndistance_m = 7.5\nbullets = 3\n\
                    [shooter]\nname = \"Žofie\"\nfirearms = 2\n[target]\narmor = \"flak-jacket\"\n";

type Retyping<'a> = &'a dyn Fn(&Value) -> Option<String>;

/// Rewrites every number and every choice in a scenario.
fn retype(value: &mut Value, field: &str, write: Retyping<'_>) {
    const NAMES: [&str; 9] =
        ["when", "uses", "name", "side", "who", "target", "targets", "order", "expression"];
    match value {
        Value::Object(table) => table.iter_mut().for_each(|(key, inner)| retype(inner, key, write)),
        Value::Array(list) => list.iter_mut().for_each(|inner| retype(inner, field, write)),
        _ if NAMES.contains(&field) || field == "kind" => {}
        _ => *value = write(value).map_or_else(|| value.clone(), Value::from),
    }
}

#[test]
fn every_example_reads_the_same_however_it_is_saved() {
    for example in EXAMPLES {
        let (text, clean) = (example.toml, roll(example.toml.as_bytes()).unwrap());
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let json = format!("{:#}", Document::parse(text, Syntax::Toml).unwrap().value());
        let unmarked = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(roll(&unmarked).unwrap_err().code(), "encoding");
        let saved: [Vec<u8>; 5] = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}\n{json}").into(),
        ];
        saved
            .iter()
            .for_each(|bytes| assert_eq!(roll(bytes).as_ref(), Ok(&clean), "{}", example.name));
    }
}

#[test]
fn every_example_reads_the_same_however_it_is_typed() {
    for example in EXAMPLES {
        let clean = roll(example.toml.as_bytes()).unwrap();
        let czech = |value: &Value| {
            value.as_str().map(|key| Lang::Cs.term(clean.sheet.kind, key).to_owned())
        };
        let ways: [Retyping<'_>; 5] = [
            &|value| {
                value
                    .as_f64()
                    .map(|number| format!(" {number:.1} ").replace('.', ",").replace('-', "−"))
            },
            &|value| value.as_str().map(|key| key.to_uppercase().replace('-', " ")),
            &|value| value.as_str().map(|key| key.replace('-', "_")),
            &|value| value.as_bool().map(|switch| if switch { "ano" } else { "No" }.into()),
            &czech,
        ];
        for write in ways {
            let mut value = Value::from(Document::parse(example.toml, Syntax::Toml).unwrap());
            retype(&mut value, "", write);
            assert_eq!(roll(value.to_string().as_bytes()).as_ref(), Ok(&clean), "{value}");
        }
    }
}

#[test]
fn names_and_numbers_are_read_as_they_are_meant() {
    for (clean, typed) in [
        ("\"assault-rifle\"", "\"Assault Rifle\""),
        ("\"assault-rifle\"", "\"útočná puška\""),
        ("\"assault-rifle\"", "\"UTOCNA_PUSKA\""),
        ("\"assault-rifle\"", "\"u\u{301}toc\u{30c}na\u{301} pus\u{30c}ka\""),
        ("bullets = 3", "Bullets = 3.0"),
        ("7.5", "\"7,5\""),
        ("distance_m", "distance-m"),
        ("nwod.shot", "NWOD.Shot"),
    ] {
        assert_eq!(roll(SHOT.replace(clean, typed).as_bytes()), roll(SHOT.as_bytes()), "{typed}");
    }
}

#[test]
fn what_cannot_be_read_safely_names_the_cause_and_the_line() {
    for (clean, typed, code, line, hint) in [
        ("7.5", "7,5", "decimal-comma", 3, "write `7.5`"),
        ("7.5", "\"1,000\"", "ambiguous-number", 3, "`1000` or `1.000`"),
        ("7.5", "nan", "out-of-range", 3, "NaN"),
        ("\"Žofie\"", "„Žofie“", "typographic-quotes", 6, "plain"),
        ("bullets = 3", "bullets = 3\nbullets = 4", "duplicate-key", 5, "`bullets`"),
        ("bullets = 3", "bullets = 3\nBullets = 4", "duplicate-key", 4, "`bullets`"),
        ("bullets = 3", "bullets = 2.5", "wrong-type", 4, "a whole number"),
        ("firearms", "firearm", "unknown-field", 7, "did you mean `firearms`?"),
        ("flak-jacket", "flak-jaket", "unknown-name", 9, "did you mean `flak-jacket`?"),
        ("bullets = 3", "format = 2", "newer-format", 4, "update"),
    ] {
        let error = roll(SHOT.replace(clean, typed).as_bytes()).unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(line)), "{typed}");
        assert!(error.to_string().contains(hint), "{error}");
        assert!(error.in_language(Lang::Cs).to_string().starts_with("řádek"));
    }
}

#[test]
fn windows_1250_is_refused() {
    let bytes: Vec<u8> = SHOT.chars().map(|c| if c == 'Ž' { 0x8e } else { c as u8 }).collect();
    let error = roll(&bytes).unwrap_err();
    assert!(error.line() == Some(6) && error.to_string().contains("save it as UTF-8"), "{error}");
}

#[test]
fn json_has_lines_too() {
    for (second_line, code) in [
        (r#""dice": 3, "dice": 4"#, "duplicate-key"),
        (r#""dise": 3"#, "unknown-field"),
        (r#""dice": 7,5"#, "decimal-comma"),
        (r#""dice": 5000"#, "out-of-range"),
    ] {
        let error = roll(
            format!("{{ \"kind\": \"nwod.pool\",\n{second_line},\n\"rote\": true }}").as_bytes(),
        )
        .unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(2)), "{error}");
    }
}
