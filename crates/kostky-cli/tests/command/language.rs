//! English and Czech: who gets which, and what they read.

use crate::{example, run};

#[test]
fn a_story_of_each_game_reads_well_in_both_languages() {
    for (name, seed) in [
        ("pistol-shot", 3),
        ("bleeding-out", 3),
        ("bridge-skirmish", 3),
        ("thunder-level-15", 3),
        ("trireme", 3),
    ] {
        let told = |lang| run(&format!("roll - --seed {seed} --lang {lang}"), example(name)).text();
        insta::assert_snapshot!(name, told("en") + "\n" + &told("cs"));
    }
}

#[test]
fn every_story_is_whole_sentences() {
    for example in kostky::EXAMPLES.iter().filter(|it| it.name != "ability-score") {
        let scenario = kostky::Scenario::from_toml(example.toml).unwrap();
        for (seed, lang) in (0..20).flat_map(|it| [(it, kostky::Lang::En), (it, kostky::Lang::Cs)])
        {
            let rolled = scenario.roll(&kostky::Options::new().seed(seed).lang(lang)).unwrap();
            for kostky::report::Line { text, depth, .. } in rolled.story {
                let is_whole = !text.starts_with(char::is_lowercase) && text.ends_with('.');
                assert!((is_whole || depth == 0) && !text.contains(['⟦', '{', '%']), "{text}");
            }
        }
    }
}

#[test]
fn a_healer_is_in_the_story_of_his_healing() {
    let turn = r#"{ "kind": "nwod.turn", "initiative": "listed",
        "fighters": [{ "name": "Ann", "damage": { "lethal": 1 } }, { "name": "Bob", "damage": { "lethal": 3 } }],
        "actions": [{ "who": "Ann", "action": "heal", "target": "Bob", "points": 2 },
                    { "who": "Bob", "action": "heal", "target": "Bob", "points": 1 }] }"#;
    let story = run("roll -", turn).text();
    assert!(story.contains("Ann tends to Bob.\n    Bob is healed of 2 lethal damage."), "{story}");
    let story = run("roll - --lang cs", turn).text();
    assert!(story.contains("Bob si léčí rány.\n    Bob se zbavuje 1 bodu letálního zranění."));
}

// Elsewhere the locale is not the environment's.
#[cfg(target_os = "linux")]
#[test]
fn text_follows_the_locale_and_json_does_not() {
    let czech =
        |line| crate::finish(crate::feed(crate::start_in("cs_CZ.UTF-8", line, &[]), crate::POOL));
    assert!(czech("odds -").text().contains("úspěchy"));
    assert!(czech("odds - --lang en").text().contains("successes"));
    assert_eq!(czech("odds - --json").json(), run("odds - --json", crate::POOL).json());
    assert_eq!(czech("odds - --csv").text(), run("odds - --csv", crate::POOL).text());
    assert!(czech("odds --help").text().contains("Spočítá přesné šance"));
}

#[test]
fn the_parsers_complain_in_czech() {
    for (line, input, words) in [
        ("odd", "", "příkaz `odd` neznám; nemá to být `odds`?"),
        ("roll 3d6 --sed 1", "", "`--sed` sem nepatří; nemá to být `--seed`?"),
        ("roll", "", "chybí <INPUT>"),
        ("play x --dice my", "", "hodnotu `my` neznám; povoleno: mine, machine"),
        ("simulate 3d6 --trials x", "", "napiš celé číslo, třeba 1000000"),
        ("odds 3d6 --csv --fractions", "", "--csv nejde zadat spolu s --fractions"),
        ("roll nic.toml", "", "nic.toml: takový soubor neexistuje"),
        ("roll -", "kind = pool", "řádek 1: chybný zápis: text patří do uvozovek"),
        ("roll -", "dice = [1, 2", "seznamu chybí na konci `]`"),
        ("roll -", r#"{ "dice": 1, }"#, "za poslední položkou se čárka nepíše"),
    ] {
        run(&format!("{line} --lang=cs"), input).refused_with(words);
    }
}

#[test]
fn every_example_has_a_czech_summary() {
    let [english, czech] =
        ["en", "cs"].map(|it| run(&format!("example --json --lang {it}"), "").json());
    for example in kostky::EXAMPLES {
        assert_ne!(english[example.name], czech[example.name]);
    }
}
