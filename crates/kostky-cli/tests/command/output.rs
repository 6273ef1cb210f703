//! CSV and plots.

use std::{fs, path::Path};

use crate::{ODD_NAME, POOL, Ran, example, feed, finish, run, start};

fn plot(line: &str, input: &str, file: &Path) -> Ran {
    finish(feed(start(line, &["--plot", file.to_str().unwrap()]), input))
}

#[test]
fn csv_has_an_interval_only_when_simulated() {
    let header = |line| run(line, POOL).text().lines().next().unwrap().to_owned();
    assert_eq!(header("odds - --csv"), "measure,mean,sd");
    assert_eq!(header("simulate - --csv --seed 1 --sweep dice=1"), "dice,measure,mean,sd,low,high");
    assert!(run("simulate - --csv", POOL).err.starts_with("Repeat with --seed "));
}

#[test]
fn csv_gives_distributions_and_both_versions() {
    let csv = run("odds d2 --csv --distributions", "").text();
    assert_eq!(csv, "measure,outcome,probability\ntotal,1,0.5\ntotal,2,0.5\n");
    let csv = run("odds - --csv --measure knockout", example("knockout-punch")).text();
    let versions: Vec<_> = csv.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(versions, ["version", "house rules", "as written"]);
}

#[test]
fn csv_guards_names_and_leaves_numbers() {
    let line = r#"odds - --csv --measure hit_pool --sweep modifier=-1 --sweep target.name==1,+a,-a,@a,"\t=a",a;=b"#;
    let csv = run(line, example("pistol-shot")).text();
    let cells: Vec<_> =
        csv.lines().skip(1).filter_map(|row| row.split(",hit_pool").next()).collect();
    assert_eq!(cells, ["-1,'=1", "-1,'+a", "-1,'-a", "-1,'@a", r"-1,\t=a", "-1,a;'=b"]);
}

#[test]
fn plots_are_labelled_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.svg");
    for (line, label) in [
        ("odds -", "chance"),
        ("odds - --lang cs", "šance"),
        ("simulate - --trials 1 --seed 3 --sweep max_rounds=1..3", "seed 3"),
        ("odds - --sweep fighters.B.weapon=axe,knife", "knife"),
        ("odds - --sweep fighters.B.hp=1,2 --distributions", "B › "),
        ("odds - --sweep fighters.B.hp=1,2 --sweep fighters.B.shield=true", "shield"),
    ] {
        assert!(!plot(line, ODD_NAME, &file).text().is_empty());
        let svg = fs::read_to_string(&file).unwrap();
        assert!(svg.contains(label) && svg.contains("&lt;b&gt;") && !svg.contains("<b>"), "{line}");
        assert!(!svg.chars().any(|c| c.is_control() && c != '\n'), "{line}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_plot_that_cannot_be_made_is_refused_and_spoils_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("folder.svg")).unwrap();
    fs::write(at("old.svg"), "old").unwrap();
    for (flags, name, words) in [
        ("", "missing/plot.svg", "no such folder"),
        ("", "plot.png", "must end in .svg"),
        ("", "folder.svg", "not a file"),
        (" --sweep dice=1 --sweep again=9 --sweep rote=true", "old.svg", "swept fields (3)"),
        (" --sweep dice=1..9 --distributions", "old.svg", "at most 8"),
    ] {
        plot(&format!("simulate - --trials 1e12{flags}"), POOL, &at(name)).refused_with(words);
    }
    plot("calc -", POOL, &at("old.svg")).refused_with("nothing to plot");
    assert_eq!(fs::read_to_string(at("old.svg")).unwrap(), "old");
}

#[test]
fn a_fight_s_odds_stop_at_the_verdict_unless_more_is_asked_for() {
    let lines = |line| run(line, example("party-encounter")).text().lines().count();
    assert!(
        lines("simulate - --trials 2000") <= 6 && lines("simulate - --trials 2000 --full") > 50
    );
    let asked =
        run("simulate - --trials 2000 --ask clean=@fallen.party=0", example("party-encounter"))
            .text();
    assert!(asked.starts_with("party wins") && asked.contains("\nclean "), "{asked}");
}

#[test]
fn only_lang_makes_csv_czech() {
    assert_eq!(run("odds d2 --csv --lang cs", "").text().lines().last(), Some("total;1,5;0,5;"));
    assert!(
        run("simulate d1 --rows --trials 2 --seed 1 --lang cs", "")
            .text()
            .eq("\u{feff}trial;total\n1;1\n2;1\n")
    );
    assert!(
        finish(feed(crate::start_in("cs", "odds d2 --csv", &[]), ""))
            .text()
            .ends_with("total,1.5,0.5,\n")
    );
}

#[test]
fn rows_keep_names_as_text_and_stop_when_the_pipe_closes() {
    use std::io::{BufRead, BufReader};
    let mut child = feed(
        start(
            "simulate - --rows --trials 1e12 --seed 1 --set compare.name==B --set compare.max_rounds=1",
            &[],
        ),
        ODD_NAME,
    );
    let lines = Vec::from_iter(
        BufReader::new(child.stdout.take().unwrap()).lines().take(3).map(Result::unwrap),
    );
    assert!(
        lines[0].starts_with("trial,version,wins.=A\\u{1b}") && lines[2].starts_with("1,'=B,"),
        "{lines:?}"
    );
    assert_eq!(finish(child).text(), "");
}

#[test]
fn the_party_after_a_day_goes_into_another_scenario_and_over_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let [party, next] = ["party.json", "next.json"].map(|name| folder.path().join(name));
    let write = |file: &Path, day| {
        finish(feed(
            start("roll - --seed 3 --json --party", &[file.to_str().unwrap()]),
            example(day),
        ))
    };
    let left = write(&party, "goblin-caves").json()["measures"]["hp.Gorondar"].clone();
    fs::write(&next, r#"{ "kind": "k6.fight", "include": ["party.json"], "fighters": [{ "name": "rat", "side": "x" }] }"#).unwrap();
    let first = finish(feed(start("play --json", &[next.to_str().unwrap()]), "")).json();
    assert_eq!(first["board"][0]["health"].as_i64().max(Some(0)), left.as_i64());
    write(&next, "goblin-caves").refused_with("something other than a party");
    write(&party, "k6-duel").refused_with("only a day");
}
