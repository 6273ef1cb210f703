//! Somebody else's game, with plain serde types.

use std::collections::BTreeMap;

use dice_core::{Chance, Die, Flow, Game, Illegal, Invalid, Rounds, Who};
use drd_k6_combat as k6;
use kostky::{
    Axis, Document, Error, Example, Kind, Lang, NoDice, Options, Plan, Plot, Registry, Rulebook,
    Scenario, Wording,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Bet {
    players: Vec<String>,
    stake_in_coins: i64,
    pace: Pace,
    debts: BTreeMap<String, i8>,
    seat: (f32, f32),
}

#[derive(Default, Deserialize, Serialize)]
enum Pace {
    #[default]
    Slow,
    VeryQuick,
    Cheating {
        on: i32,
    },
}

#[derive(Serialize)]
enum Event {
    Throws { who: Who },
    Wins { who: Who, coins: i64 },
    Cheers,
}

#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "code", rename = "caught")]
#[error("he is caught with a {face}")]
struct Caught {
    face: i32,
}

impl Game for Bet {
    type State = i64;
    type Outcome = i64;
    type Event = Event;

    fn start(&self) -> i64 {
        0
    }

    fn step(&self, coins: &mut i64, chance: &mut impl Chance<Event>) -> Flow {
        let face = chance.roll_for(Die::D6, || Event::Throws { who: Who(0) });
        if matches!(self.pace, Pace::Cheating { on } if on == face) {
            return Flow::Illegal(Illegal::new(Invalid::new("pace", Caught { face })));
        }
        *coins = self.stake_in_coins * i64::from(face - 3);
        chance.tell(|| Event::Wins { who: Who(0), coins: *coins });
        chance.tell(|| Event::Cheers);
        Flow::Over
    }

    fn outcome(&self, coins: &i64, _rounds: u32) -> i64 {
        *coins
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}

static WORDING: Wording = Wording::new(
    "inn",
    "
    [own-roll]
    Throws | the die | kostkou
    [event]
    Wins | {who} wins {coins/coin/coins}. | {who} bere {coins/minci/mince/mincí}.
    [measure]
    coins | coins won | výhra
    [term]
    stakeInCoins | stake | sázka
    VeryQuick | very quick | úprkem
    [error]
    caught | = | chytili ho, padlo {face}
    ",
)
.problems::<Caught>();

fn inn() -> Rulebook {
    let open = |bet: Bet| {
        let plan = Plan::new(bet).names(|bet| &bet.players).state(|bet, _| json!(bet));
        Ok::<_, Error>(plan.number("coins", |coins| *coins))
    };
    Rulebook::new(&WORDING).kind(Kind::new("inn.bet", open)).menu("pace", &["Slow", "VeryQuick"])
}

fn registry() -> Registry {
    Registry::builtin().with(inn()).unwrap()
}

fn bet(mut fields: Value) -> Result<Scenario, Error> {
    fields["kind"] = "inn.bet".into();
    registry().open(&fields.into())
}

#[test]
fn its_story_is_told_in_both_languages_and_shows_what_has_no_words() {
    let bet = bet(json!({ "players": ["Ann"], "stakeInCoins": 1 })).unwrap();
    let story = |lang| {
        let rolled = bet.clone().roll(&Options::new().faces(vec![5]).lang(lang)).unwrap();
        assert_eq!(
            (rolled.events[0].key.as_str(), &rolled.events[0].params["who"]),
            ("inn.Wins", &json!("Ann"))
        );
        Vec::from_iter(rolled.story.into_iter().map(|line| line.text))
    };
    assert_eq!(story(Lang::En), ["Ann rolls the die: 5.", "Ann wins 2 coins.", "⟦Cheers⟧"]);
    assert_eq!(story(Lang::Cs), ["Ann hází kostkou: 5.", "Ann bere 2 mince.", "⟦Cheers⟧"]);
}

#[test]
fn its_fields_are_read_forgivingly_and_its_names_as_written() {
    let typed = json!({
        "Players": ["Very Quick", 7], "stakeincoins": "1 000", "pace": "ÚPRKEM",
        "debts": { "Old Tom": "−3" }, "seat": ["0,5", 2],
    });
    let read = json!({
        "players": ["Very Quick", "7"], "stakeInCoins": 1000, "pace": "VeryQuick",
        "debts": { "Old Tom": -3 }, "seat": [0.5, 2.0],
    });
    assert_eq!(bet(typed).unwrap().roll(&Options::new()).unwrap().state.unwrap(), read);
}

#[test]
fn what_serde_would_pass_over_is_refused() {
    for (fields, code, path) in [
        (json!({ "playres": [] }), "unknown-field", "playres"),
        (json!({ "seat": [1, 2, 3] }), "wrong-type", "seat"),
        (json!({ "debts": { "a": 300 } }), "number-does-not-fit", "debts.a"),
        (
            json!({ "pace": { "cheating": { "on": 1, "off": 2 } } }),
            "unknown-field",
            "pace.Cheating.off",
        ),
        (json!({ "pace": "fast" }), "unknown-name", "pace"),
    ] {
        let error = bet(fields).unwrap_err();
        assert_eq!((error.code(), error.path()), (code, path));
    }
}

#[test]
fn its_foul_keeps_its_code_under_every_verb() {
    let bet = bet(json!({ "pace": { "cheating": { "on": 6 } } })).unwrap();
    let czech = Options::new().faces(vec![6]).lang(Lang::Cs);
    for error in [bet.roll(&czech).err(), bet.odds(&czech).err(), bet.simulate(&czech).err()] {
        let error = error.unwrap();
        assert_eq!(
            (error.code(), error.to_string().as_str()),
            ("caught", "pace: chytili ho, padlo 6")
        );
        assert_eq!(error.in_language(Lang::En).to_string(), "pace: he is caught with a 6");
    }
}

#[test]
fn it_is_compared_swept_and_plotted_however_wide_its_measures() {
    let options = Options::new().lang(Lang::Cs).seed(1);
    let compared = bet(json!({ "stakeInCoins": 2, "compare": { "stakeInCoins": 4 } })).unwrap();
    assert_eq!(compared.odds(&options).unwrap().compared.unwrap().labels, ["sázka 2", "sázka 4"]);

    let document = Document::from(json!({ "kind": "inn.bet" }));
    let sweep = registry()
        .sweep(&document, [Axis::new("stakeInCoins", [2, 2_000_000_000_000_i64])])
        .unwrap();
    let (exact, sampled) = (sweep.odds(&options).unwrap(), sweep.simulate(&options).unwrap());
    assert!((exact.points[1].mean("coins").unwrap() - 1e12).abs() < 1.0);
    assert!((sampled.points[1].mean("coins").unwrap() - 1e12).abs() < 5e10);
    let svg = Plot::new(&exact).lang(Lang::Cs).svg().unwrap();
    assert!(svg.contains("sázka") && svg.contains("výhra"));
}

#[test]
fn it_is_in_the_menus_and_the_schema_of_its_own_registry_alone() {
    assert_eq!(registry().presets(Lang::Cs)["inn.pace"][1].label, "úprkem");
    let schema = registry().schema();
    assert_eq!(schema["$defs"]["InnBetScenario"]["properties"]["kind"]["const"], "inn.bet");
    assert_eq!(
        schema["$defs"]["Odds"]["properties"]["kind"]["enum"][kostky::kinds().count()],
        "inn.bet"
    );

    assert_eq!(Scenario::from_value(&json!({ "kind": "inn.bet" })).unwrap_err().path(), "kind");
    assert!(Registry::new().with(inn()).unwrap().kinds().eq(["inn.bet"]));
}

#[test]
fn a_rulebook_that_would_mislead_is_refused() {
    static NO_SECTION: Wording = Wording::new("inn", "a | b | c");
    static TWICE: Wording = Wording::new("inn", "[term]\na | b\na | c");
    static ONE_CELL: Wording = Wording::new("inn", "[term]\n\na|b|c");
    let kind = |name| Kind::new(name, |bet: Bet| Ok(Plan::new(bet)));
    for (rulebook, code, line) in [
        (Rulebook::new(&NO_SECTION), "bad-wording", Some(1)),
        (Rulebook::new(&TWICE), "bad-wording", Some(3)),
        (Rulebook::new(&ONE_CELL), "bad-wording", Some(3)),
        (inn().kind(kind("nwod.bet")), "bad-kind-name", None),
        (inn().kind(kind("inn.Bet")), "registered-twice", None),
        (inn().examples(&[Example::new("kayak", "")]), "registered-twice", None),
    ] {
        let error = Registry::builtin().with(rulebook).unwrap_err();
        assert_eq!((error.code(), error.line()), (code, line));
    }
}

#[test]
fn a_name_that_is_taken_is_refused() {
    #[derive(Deserialize)]
    struct Clash {
        format: u8,
    }
    let field =
        Kind::new("inn.field", |clash: Clash| Ok(Plan::new(NoDice).value("n", clash.format)));
    let measure = Kind::new("inn.measure", |_: Value| {
        Ok(Plan::new(NoDice).flag("won", |()| true).flag("won", |()| false))
    });
    let registry = Registry::new().with(inn().kind(field).kind(measure)).unwrap();
    for (kind, path) in [("inn.field", "format"), ("inn.measure", "measures")] {
        let error = registry.open_value(&json!({ "kind": kind })).unwrap_err();
        assert_eq!((error.code(), error.path()), ("registered-twice", path));
    }
}

#[test]
fn a_game_of_ours_is_read_played_and_told_within_it() {
    #[derive(Deserialize)]
    struct Setup {
        fighters: [k6::Fighter; 2],
        prize: Value,
    }

    struct Brawl(k6::Fight);

    #[derive(Serialize)]
    enum Event {
        Pays(u8),
        #[serde(untagged)]
        Duel(k6::Event),
    }

    impl dice_core::Rule for Brawl {
        type Outcome = bool;
        type Event = Event;

        fn resolve(&self, chance: &mut impl Chance<Event>) -> bool {
            let wins = chance.subgame(&self.0, Event::Duel).winner == Some(0);
            chance.tell(|| Event::Pays(3));
            wins
        }
    }

    static BORROWED: [&Wording; 1] = [&kostky::games::k6::WORDING];
    static WORDING: Wording =
        Wording::new("inn", "[deed]\nPays | He pays {value}. | Platí {value}.")
            .borrowing(&BORROWED);
    let open = |Setup { fighters, prize }| {
        let plan = Plan::new(Brawl(k6::FightSetup::new(fighters).check()?));
        Ok(plan.names(|brawl| brawl.0.names()).value("prize", prize).flag("wins", |wins| *wins))
    };
    let registry =
        Registry::new().with(Rulebook::new(&WORDING).kind(Kind::new("inn.brawl", open))).unwrap();
    let fighters = json!([{ "name": "Ann", "weapon": "sekera" }, { "name": "Bob", "hp": 1 }]);
    let brawl = json!({ "kind": "inn.brawl", "fighters": fighters, "prize": "Old Tom's Axe" });
    let options = Options::new().faces(vec![6, 1]).lang(Lang::Cs);
    let rolled = registry.open_value(&brawl).unwrap().roll(&options).unwrap();
    let story = Vec::from_iter(rolled.story.iter().map(|line| line.text.as_str()));
    assert_eq!((story[0], story[story.len() - 1]), ("Ann útočí a Bob útok oplácí.", "Platí 3."));
    assert_eq!(story[1], "Ann hází na úspěch a má 8 (6 + Fyzička 2, s těžkou zbraní).");
    assert_eq!(rolled.sheet.values["prize"], "Old Tom's Axe");
}
