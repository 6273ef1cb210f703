//! Our own words, and typed events and errors in them.

use dice_core::{Game, GameError, Table, Who, notation::Expr};
use kostky::{Lang, Registry, Words, games};
use {drd_k6_combat as k6, nwod_homerules as nwod};

#[test]
fn every_line_of_ours_has_both_languages() {
    for text in [
        include_str!("../../src/wording/common.txt"),
        include_str!("../../src/games/nwod/words.txt"),
        include_str!("../../src/games/drdplus/words.txt"),
        include_str!("../../src/games/k6/words.txt"),
        include_str!("../../src/games/notation/words.txt"),
    ] {
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', '['])) {
            assert_eq!(line.split(" | ").count(), 3, "{line}");
        }
    }
    static COMMON: kostky::Wording =
        kostky::Wording::new("", include_str!("../../src/wording/common.txt"));
    assert!(Registry::new().with(kostky::Rulebook::new(&COMMON)).is_ok());
}

#[test]
fn every_preset_is_found_by_its_label() {
    for (menu, presets) in [Lang::En, Lang::Cs].into_iter().flat_map(kostky::presets) {
        let (game, field) = menu.split_once('.').unwrap();
        let kind = kostky::kinds().find(|kind| kind.starts_with(game)).unwrap();
        let words = Registry::builtin().words(kind, Lang::En);
        // Where a table may stand instead, the reader does not know the choices.
        let is_open = ["weapon", "armor", "spell"].contains(&field);
        let among: Vec<_> = presets.iter().map(|preset| preset.name).filter(|_| !is_open).collect();
        for preset in presets {
            assert_eq!(words.key(preset.label, &among), preset.name, "{menu}");
        }
    }
}

#[test]
fn a_typed_record_is_told_as_its_scenario_is() {
    let fighters = ["a", "b"].map(|name| k6::Fighter::named(name).weapon(k6::Preset::Sword));
    let setup = k6::FightSetup::new(fighters);
    let mut scenario = serde_json::json!(setup);
    scenario["kind"] = "k6.fight".into();
    let (scenario, fight) =
        (kostky::Scenario::from_value(&scenario).unwrap(), setup.check().unwrap());
    let record = fight.roll(&mut Table::seeded(3)).unwrap().record;
    for lang in [Lang::En, Lang::Cs] {
        let (words, names) = (games::k6::WORDING.words(lang), fight.names());
        let rolled = scenario.roll(&kostky::Options::new().seed(3).lang(lang)).unwrap();
        assert_eq!(words.story(&record, names), rolled.story);
        assert_eq!(words.event(record.events().next().unwrap(), names), rolled.events[1]);
    }
}

#[test]
fn typed_errors_are_worded_in_czech() {
    let fighters = ["a", "b"].map(|name| nwod::Fighter::new(nwod::Character::named(name)));
    let fight = nwod::FightSetup::new(nwod::Options::house(), 1, fighters).check().unwrap();
    let shoots = |_: &nwod::fight::Situation<'_>| {
        nwod::fight::Action::Shoot(Who(1), nwod::rules::Trigger::bullets(1))
    };
    let illegal = fight.with_tactics(shoots).roll(&mut Table::seeded(1)).unwrap_err();
    let illegal = games::nwod::WORDING.words(Lang::Cs).error(illegal);
    assert!(
        illegal.code() == "not-a-gun" && illegal.to_string().contains("střelná zbraň"),
        "{illegal}"
    );

    let sides = games::notation::WORDING.words(Lang::Cs).error("1d0".parse::<Expr>().unwrap_err());
    assert!(sides.to_string().contains("nemůže mít 0 stěn"), "{sides}");

    for mistake in [
        GameError::EndlessStep,
        GameError::Unrepeatable,
        GameError::Weights { roll: "Coin", total: 2.0 },
        GameError::Misweighed { roll: "Coin", probability: 0.4, share: 0.5 },
        GameError::Contradicted { probability: 0.75, share: 0.125 },
    ] {
        let czech = Words::common(Lang::Cs).error(mistake.clone()).to_string();
        assert!(czech != mistake.to_string() && !czech.contains('⟦'), "{czech}");
    }
}
