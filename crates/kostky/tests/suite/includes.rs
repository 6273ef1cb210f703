//! Scenarios laid over other files, and fighters from a spreadsheet.

use std::fs;

use kostky::{Document, Error};
use serde_json::{Value, json};

/// Writes the files, and checks the first.
fn open(files: &[(&str, &str)]) -> Result<Value, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let document = Document::from_file(folder.path().join(files[0].0))?;
    document.check().map(|_| document.into())
}

#[track_caller]
fn refusal(files: &[(&str, &str)]) -> (String, Option<String>, Option<usize>) {
    let error = open(files).unwrap_err();
    let file = error.file().map(|file| file.rsplit(['/', '\\']).next().unwrap().into());
    (error.code().into(), file, error.line())
}

const FIGHT: (&str, &str) =
    ("fight.toml", "kind = 'k6.fight'\ninclude = ['party.csv']\n[[fighters]]\nname = 'orc'");

#[test]
fn tables_merge_and_their_fighters_come_first() {
    let merged = open(&[
        (
            "fight.toml",
            "Include = 'sub/party.toml'\nMax_Rounds = 3\nvariant.damage_die = 5\nfighters = [{ name = 'orc' }]",
        ),
        (
            "sub/party.toml",
            "include = ['rules.json']\nmax_rounds = 9\nfighters = [{ name = 'Kara' }]",
        ),
        ("sub/rules.json", r#"{ "kind": "k6.fight", "variant": { "extra_target": 0 } }"#),
    ]);
    let expected = json!({
        "kind": "k6.fight", "Max_Rounds": 3, "variant": { "extra_target": 0, "damage_die": 5 },
        "fighters": [{ "name": "Kara" }, { "name": "orc" }],
    });
    assert_eq!(merged.unwrap(), expected);
}

#[test]
fn an_error_names_its_file_and_line() {
    let top = (
        "a.toml",
        "kind = 'k6.fight'\ninclude = ['b.toml']\n[[fighters]]\nname = 'orc'\nhp = 'many'",
    );
    let b = || Some("b.toml".to_owned());
    for (included, code, file, line) in [
        ("[[fighters]]\nname = 'a'\nhpp = 1", "unknown-field", b(), 3),
        ("[[fighters]]\nname = 'a'", "wrong-type", None, 5),
        ("\nfighters = [", "syntax", b(), 2),
        ("\n\ninclude = ['sub/../a.toml']", "include-cycle", b(), 3),
        ("include = ['c.toml']", "unreadable", b(), 1),
        ("format = 9", "newer-format", b(), 1),
    ] {
        assert_eq!(
            refusal(&[top, ("b.toml", included)]),
            (code.into(), file, Some(line)),
            "{included}"
        );
    }
    let many = format!("include = {:?}", ["b.toml"; 65]);
    assert_eq!(refusal(&[("a.toml", &many), ("b.toml", "")]).0, "includes-too-much");
}

#[test]
fn a_spreadsheet_opens_however_it_was_saved() {
    let fighters = |csv| {
        let fight = open(&[FIGHT, ("party.csv", csv)]).unwrap();
        let rolled =
            kostky::Scenario::from_value(&fight).unwrap().roll(&kostky::Options::new().seed(1));
        json!(rolled.unwrap())
    };
    let clean = fighters(
        "name,side,shield,position,carries,armor_against.blunt\nŽibřid,party,true,0.5,\"[\"\"dagger\"\"]\",1\n007,party,,,,\n",
    );
    assert_eq!(clean["state"]["fighters"][1]["name"], "007");
    for saved in [
        "\u{feff}Naše družina, 2. díl;;\r\n;;\r\nName;SIDE;Shield;Position;Carries;Armor against.blunt;\r\nŽibřid;party;PRAVDA;0,5;[\"dagger\"];1;\r\n;;;\r\n\r\n007;party\r\n",
        "sep=\t\nname\tside\tshield\tposition\tcarries\tarmor_against.blunt\n Žibřid \tparty\tyes\t0.5\t[\"dagger\"]\t1.0\n007\tparty",
    ] {
        assert_eq!(fighters(saved), clean);
    }
}

#[test]
fn a_bad_spreadsheet_is_refused_at_its_row() {
    for (csv, code, line) in [
        ("Kara;7\n", "no-header", None),
        ("title\nname;hp;HP\n", "duplicate-key", Some(2)),
        ("name;hp\n\n\nKara;seven\n", "wrong-type", Some(4)),
        ("name;side;# notes\nKara;party;a witch\nTotal;;1\n", "row-without-side", Some(3)),
        ("name,position\nKara,0,5\n", "no-heading", Some(2)),
        ("name,side\n\"Kara,party\nNaria,party\n", "cell-of-many-lines", Some(2)),
    ] {
        assert_eq!(
            refusal(&[FIGHT, ("party.csv", csv)]),
            (code.into(), Some("party.csv".into()), line),
            "{csv}"
        );
    }
}

#[test]
fn a_spreadsheet_may_have_its_headings_in_czech() {
    let czech =
        "Jméno;Strana;Fyzička;Životy;Zbraň;Počet kouzel;počítadla.Síla\nKara;družina;1;7;meč;3;2\n";
    let fighters = &open(&[FIGHT, ("party.csv", czech)]).unwrap()["fighters"];
    let expected = json!({ "name": "Kara", "side": "družina", "physique": "1", "hp": "7", "weapon": "meč", "casts": "3", "counters": { "Síla": "2" } });
    assert_eq!(fighters[0], expected);
}
