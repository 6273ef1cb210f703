use crate::{ODD_NAME, POOL, example, feed, finish, run, start};

#[test]
fn reads_json_from_standard_input() {
    let odds = run("odds - --json --set dice=9", POOL).json();
    assert!((odds["measures"]["successes"]["mean"].as_f64().unwrap() - 3.0).abs() < 1e-8);
}

#[test]
fn points_at_bad_notation() {
    run("roll 2d6+?", "").refused_with("\n  2d6+?\n      ^\n");
}

#[test]
fn speaks_czech() {
    assert!(run("odds d6 --lang cs", "").text().contains("průměr  3,5"));
    run("odds - --set dise=3 --lang cs", POOL).refused_with("chyba: dise: neznámé pole");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["odds -", "odds - --json", "odds - --sweep dice=1..30 --csv --distributions"] {
        let mut child = start(line, &[]);
        drop(child.stdout.take());
        assert_eq!(finish(feed(child, POOL)).text(), "", "{line}");
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let sweep = "odds - --sweep fighters.B.hp=1,2";
    for line in ["roll -", "roll - --json", "odds -", "odds - --csv", sweep] {
        let text = run(line, ODD_NAME).text();
        assert!(text.contains("[2J"), "{line}");
        assert!(!text.chars().any(|c| c.is_control() && c != '\n'), "{line}");
    }
    run("odds - --sweep fighters.C.hp=1", ODD_NAME).refused_with(r"=A\u{1b}[2J");
}

#[test]
fn warnings_reach_people_once_and_programs_as_data() {
    let poisoner = r#"{ "kind": "k6.round", "fighters": [{ "name": "a", "poison": { "strength": 1, "damage": 1 } }] }"#;
    let json = run("calc - --json", poisoner).json();
    assert_eq!(json["warnings"][0]["code"], "no-latency");
    for line in
        ["calc -", "roll -", "odds -", "simulate - --trials 9", "calc - --sweep fighters.a.hp=3,4"]
    {
        let ran = run(&format!("{line} --lang cs"), poisoner);
        assert_eq!((ran.code, ran.err.matches("upozornění: ").count()), (Some(0), 1), "{line}");
        assert!(ran.err.contains("bez pole `latency`"), "{}", ran.err);
    }
}

#[test]
fn a_fight_tells_its_tactics_and_when_asked_its_costs() {
    let ambush = example("warehouse-ambush");
    let text = run("simulate - --trials 9 --full --set fighters.thug.count=2", ambush).text();
    assert!(text.contains("Tactic of thug 1, thug 2: the best attack that he has"), "{text}");
    let measures = |flags| {
        run(&format!("odds - --json --set max_turns=3{flags}"), ambush).json()["measures"].take()
    };
    let (plain, costs) = (measures(""), measures(" --measure damage,down"));
    assert!(plain["damage.Marek"].is_null() && costs["damage.Marek"]["mean"].as_f64() > Some(0.0));
    let down = |measures: &serde_json::Value| measures["down.Marek"]["mean"].as_f64().unwrap();
    assert!((down(&plain) - down(&costs)).abs() < 1e-9);
}

#[test]
fn a_seed_tells_the_same_story() {
    insta::assert_snapshot!(run("roll - --seed 7", example("western-duel")).text());
}

#[test]
fn lists_and_prints_examples() {
    assert_eq!(run("example", "").text().lines().count(), kostky::EXAMPLES.len());
    assert_eq!(run("example kayak", "").text(), example("kayak"));
    assert_eq!(run("example kayak --json", "").json()["toml"], example("kayak"));
    run("example canoe", "").refused_with("kayak");
}

#[test]
fn completes_in_shells() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").text().contains("sweep"), "{shell}");
    }
}

#[test]
fn a_fate_die_is_given_as_it_lies_and_a_key_is_no_file() {
    let total = |line| run(line, "").json()["measures"]["total"].clone();
    assert_eq!(total("roll 4dF+1d6 --faces -,0,+,+,5 --json"), 6);
    assert_eq!(total("roll @str.mod*1d6 --set data.str.mod=3 --faces 2 --json"), 6);
    for line in ["roll 1dF+1d6 --faces +,+", "roll 1dF+1d6 --faces 0,0"] {
        assert!(run(line, "").err.contains("face 2 is that of a Fate die"), "{line}");
    }
}
