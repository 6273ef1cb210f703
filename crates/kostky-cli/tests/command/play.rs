//! `play` through pipes, and its saved files.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{ODD_NAME, Ran, example, feed, finish, run, start};

/// A folder with the scenario in `fight`.
pub(crate) fn folder(scenario: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fight"), scenario).unwrap();
    folder
}

/// Plays one of the folder's files. A flag's `@` stands for the folder.
fn play(folder: &Path, file: &str, flags: &str, answers: &str) -> Ran {
    let flags = Vec::from_iter(
        flags.split_whitespace().map(|it| it.replace('@', &format!("{}/", folder.display()))),
    );
    let file = folder.join(file);
    let arguments = Vec::from_iter(
        [file.to_str().unwrap()].into_iter().chain(flags.iter().map(String::as_str)),
    );
    finish(feed(start("play", &arguments), answers))
}

fn replies(ran: Ran) -> Vec<Value> {
    ran.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_person_plays_in_either_language() {
    let duel = folder(example("western-duel"));
    let answers = "shot\nshoot\n8 0 3 1 2 9\n8031\nundo\n=2\n\nodds\nset slow damage.lethal=7\n\n";
    let english = play(
        duel.path(),
        "fight",
        "--seed 4 --dice mine --control fast --set max_turns=3",
        answers,
    );
    let swords = folder(example("k6-duel"));
    let answers = "srazit zranit\n5\nzranit\nvíce\nzpět 3\nplná obrana\n\nkonec\n";
    let czech =
        play(swords.path(), "fight", "--seed 1 --dice mine --control strong --lang cs", answers);
    insta::assert_snapshot!(english.text() + "\n" + &czech.text());
}

#[test]
fn a_program_gets_a_line_for_each_line() {
    let folder = folder(example("k6-duel"));
    let long = "x".repeat(3 << 20);
    let lines =
        format!("\n{long}\n{{\"choose\": 0}}\r\n{{\"odds\": {{\"trials\": 9}}}}\n{{\"undo\": 1}}");
    let replies = replies(play(folder.path(), "fight", "--json", &lines));
    let codes = Vec::from_iter(replies.iter().map(|reply| reply["error"]["code"].as_str()));
    assert_eq!(codes, [None, Some("syntax"), Some("too-large"), None, None, None]);
    assert_eq!(
        (&replies[4]["odds"]["trials"], &replies[4]["needs"]),
        (&9.into(), &replies[3]["needs"])
    );
    assert_eq!(replies[5]["needs"], replies[0]["needs"]);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let text = play(folder(ODD_NAME).path(), "fight", "--seed 1", "more\nB\nx\nauto\nlog\n").text();
    assert!(text.contains("The end") && !text.contains(['\u{1b}', '\u{9b}']), "{text}");
}

#[test]
fn a_resumed_play_goes_on_saving_and_gives_its_odds() {
    let folder = folder(example("k6-duel"));
    let first = replies(play(folder.path(), "fight", "--json --save @saved", "{\"choose\": 0}\n"));
    assert!(play(folder.path(), "saved", "", "wait\n").text().contains("Saved in"));
    let last = replies(play(folder.path(), "saved", "--json", "{\"undo\": 0}\n"));
    assert_eq!((&last[0]["round"], &last[0]["seed"]), (&2.into(), &first[0]["seed"]));
    let saved = folder.path().join("saved");
    let odds = finish(feed(start("odds --json", &[saved.to_str().unwrap()]), "")).json();
    assert!(odds["measures"]["wins.strong"]["mean"].as_f64().unwrap() > 0.9);
}

#[test]
fn a_file_that_is_not_this_play_is_left_alone() {
    let folder = folder(example("k6-duel"));
    play(folder.path(), "fight", "--save @saved", "").text();
    let saved = fs::read(folder.path().join("saved")).unwrap();
    fs::write(folder.path().join("cut"), &saved[..saved.len() - 9]).unwrap();
    let all = || ["fight", "saved", "cut"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = all();
    for other in ["fight", "saved"] {
        play(folder.path(), "fight", &format!("--save @{other}"), "\n")
            .refused_with("is not this play");
    }
    play(folder.path(), "cut", "", "\n").refused_with("line 1: EOF");
    assert_eq!(all(), before);
}

#[test]
fn a_save_is_one_commands_at_a_time() {
    let folder = folder(example("k6-duel"));
    let [fight, saved] =
        ["fight", "saved"].map(|name| folder.path().join(name).display().to_string());
    let mut first = start("play --json", &[&fight, "--save", &saved]);
    let mut replies = BufReader::new(first.stdout.take().unwrap());
    replies.read_line(&mut String::new()).unwrap();
    play(folder.path(), "saved", "", "wait\n").refused_with("another command is playing");
    writeln!(first.stdin.as_ref().unwrap(), r#"{{ "choose": 0 }}"#).unwrap();
    replies.read_line(&mut String::new()).unwrap();
    play(folder.path(), "saved", "", "wait\n").refused_with("another command is playing");
    // Nor does it write over what an editor has saved.
    let theirs = b"{}";
    fs::write(&saved, theirs).unwrap();
    writeln!(first.stdin.as_ref().unwrap(), r#"{{ "choose": 0 }}"#).unwrap();
    finish(first).refused_with("something else has changed this file");
    assert_eq!(fs::read(&saved).unwrap(), theirs);
}

#[test]
fn a_play_that_is_killed_loses_at_most_the_answer_in_hand() {
    let folder = folder(example("party-encounter"));
    let fight = folder.path().join("fight").display().to_string();
    let request = "{\"choose\": 0}\n";
    let unbroken = replies(play(folder.path(), "fight", "--json --seed 1", &request.repeat(40)));
    for heard in [1, 2, 11, 25] {
        let saved = folder.path().join(heard.to_string()).display().to_string();
        // It is busy with the answers after these, wherever the blow falls.
        let mut child =
            feed(start("play --json --seed 1", &[&fight, "--save", &saved]), &request.repeat(40));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.by_ref().take(heard).count(), heard);
        child.kill().unwrap();
        child.wait().unwrap();
        let resumed = replies(play(folder.path(), &heard.to_string(), "--json", "")).remove(0);
        let is_it = |reply: &Value| {
            ["round", "state", "needs"].iter().all(|key| reply[key] == resumed[key])
        };
        assert!(unbroken[heard - 1..].iter().any(is_it), "after {heard} replies");
    }
    assert!(cfg!(not(target_os = "linux")) || fs::read_dir(folder.path()).unwrap().count() == 5);
}

#[test]
fn advice_is_told_in_either_language() {
    let duel = "advise - --for fast --only shoot,aim,reload --set distance_m=25 --set max_turns=9";
    let texts = [("--lang en", duel), ("--lang cs --budget 1 --trials 4000 --seed 1", duel)]
        .map(|(more, line)| run(&format!("{line} {more}"), example("western-duel")).text());
    insta::assert_snapshot!(texts.join("\n"));
}

#[test]
fn including_a_save_begins_a_new_fight_and_writes_nothing() {
    let folder = folder(example("western-duel"));
    let old =
        replies(play(folder.path(), "fight", "--json --seed 1 --save @saved", "{\"choose\": 0}\n"));
    let next = r#"{ "include": ["saved"], "fighters": [{ "name": "deputy", "side": "fast", "weapon": "pistol" }] }"#;
    fs::write(folder.path().join("next.json"), next).unwrap();
    let new = replies(play(folder.path(), "next.json", "--json --seed 1", "{\"choose\": 0}\n"));
    assert_eq!(new[0]["round"], 1);
    assert_eq!(
        new[0]["state"]["fighters"][0]["rounds_left"],
        old[1]["state"]["fighters"][0]["rounds_left"]
    );
    assert_eq!(fs::read_to_string(folder.path().join("next.json")).unwrap(), next);
}

#[test]
fn a_typed_save_takes_quotes_and_its_own_file_again() {
    let folder = folder(example("k6-duel"));
    let saved = folder.path().join("my game.json");
    let save = format!("save \"{}\"\n", saved.display());
    let said = play(folder.path(), "fight", "", &format!("{save}wait\n{save}")).text();
    assert!(said.matches("Saved in").count() == 3 && saved.is_file(), "{said}");
}

#[test]
fn a_long_play_is_added_to_and_ends_as_plain_json() {
    let crowd = r#"{ "kind": "k6.fight", "fighters": [{ "name": "a", "count": 30, "hp": 900 }, { "name": "b", "hp": 9000 }] }"#;
    let folder = folder(crowd);
    let [fight, saved] =
        ["fight", "saved"].map(|name| folder.path().join(name).display().to_string());
    let mut child = start("play --json --control b", &[&fight, "--save", &saved]);
    let (mut lines, mut most) = (BufReader::new(child.stdout.take().unwrap()).lines(), 0);
    lines.next();
    for _ in 0..12 {
        writeln!(child.stdin.as_ref().unwrap(), r#"{{ "choose": {{}} }}"#).unwrap();
        lines.next();
        most = most.max(fs::read_to_string(&saved).unwrap().lines().count());
    }
    fs::copy(&saved, folder.path().join("as if killed")).unwrap();
    assert_eq!(finish(feed(child, "")).code, Some(0));
    assert!(most > 2 && serde_json::from_slice::<Value>(&fs::read(&saved).unwrap()).is_ok());
    let [killed, whole] =
        ["as if killed", "saved"].map(|name| replies(play(folder.path(), name, "--json", "")));
    assert!(killed == whole && whole[0]["round"] == 13);
}

#[test]
fn a_person_redoes_his_lines_and_takes_the_party_to_the_next_file() {
    let duel = folder(example("k6-duel"));
    let next = duel.path().join("next.toml");
    fs::write(&next, "kind = 'k6.fight'\nfighters = [{ name = 'wolf', count = 2 }]").unwrap();
    let answers = format!(
        "hurt strong 2\n\nundo 2\nredo 2\nredo\nundo\nremove average\nnext {}\n",
        next.display()
    );
    let ran = play(duel.path(), "fight", "--seed 1 --save @play.json", &answers);
    let text = ran.text();
    assert!(
        text.contains("1 requests cannot be redone") && text.contains("The next fight"),
        "{text}"
    );
    let reply = &replies(play(duel.path(), "play.json", "--json", ""))[0];
    let board = reply["board"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"], it["health"]));
    assert_eq!(Vec::from_iter(board), [r#""strong" 18"#, r#""wolf 1" 8"#, r#""wolf 2" 8"#]);
}
