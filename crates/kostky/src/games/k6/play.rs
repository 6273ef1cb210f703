//! A fight at the table: its board, its options in words, and the words that choose one.

use dice_core::{Group, Playable, Who};
use drd_k6_combat::{
    Choice, Declaration, Effect, Fight, FightSetup, Fighter, Preset, SpellPreset, State, Task,
    fight::Move,
};
use serde_json::{Map, Value, json};

use super::{fight, rulings};
use crate::{
    Error, Host, Standing, Words,
    games::{abilities, tactics},
    play::{Phrase, Prompt, Storable},
    report::Offered,
};

const MEANS: &[&str] = &["throw", "spell", "unarmed", "weapon"];

pub(super) fn host() -> Host<Fight> {
    let host = Host::new(|setup: FightSetup| Ok(setup.check()?.counting_damage(true)), fight::plan);
    in_words(host)
        .reopen(|setup| Ok(setup.reopen()?.counting_damage(true)))
        .board(board)
        .situation(situation)
        .came_and_left(|play| play.came_and_left(play.game(), play.state()))
        .declared(declared)
}

/// What a fight and a day share.
pub(super) fn in_words<G: Storable<Choice = Choice, Scene = FightSetup>>(host: Host<G>) -> Host<G> {
    rulings::allow(host)
        .vocabulary(&[
            Effect::NAMES,
            Task::NAMES,
            Move::NAMES,
            MEANS,
            Preset::NAMES,
            SpellPreset::NAMES,
            &["wait", "off_hand", "use"],
        ])
        .kinds_of_option(&[Effect::NAMES, Task::NAMES, Move::NAMES, &["wait"]])
        .offer(offer)
        .read(read)
        .understand(understand)
        .ask(spend)
}

pub(super) fn board(fight: &Fight, state: &State, words: Words) -> Vec<Standing> {
    let sheets = fight.fighters(state);
    let are_apart = sheets.iter().any(|sheet| sheet.position != sheets[0].position);
    let rows = Who::each(&sheets).map(|(who, sheet)| {
        let full = sheet.max_hp.unwrap_or(sheet.hp);
        let mut row = Standing::new(&sheet.name, &sheet.side, sheet.hp, full);
        row.is_out = state.status(who).is_out() || sheet.escaped || sheet.surrendered;
        let place = ("position", json!({ "value": sheet.position }));
        let notes = notes(sheet, state.status(who)).into_iter().chain(are_apart.then_some(place));
        row.notes = notes.map(|(key, params)| words.say("board", key, &params)).collect();
        row
    });
    rows.collect()
}

pub(super) fn situation(fight: &Fight, state: &State, who: Who, words: Words) -> Vec<String> {
    let (sheets, enemies) = (fight.fighters(state), fight.opponents(Group::of(who)));
    let sheet = &sheets[who];
    let own =
        notes(sheet, state.status(who)).into_iter().map(|(key, it)| words.say("board", key, &it));
    let stands = |enemy: &Who| {
        !state.status(*enemy).is_out() && !sheets[*enemy].escaped && !sheets[*enemy].surrendered
    };
    let standing = Vec::from_iter(enemies.iter().filter(stands).map(|enemy| &sheets[enemy].name));
    let against =
        (enemies.len() > 1).then(|| words.say("board", "against", &json!({ "names": standing })));
    let health = tactics::health(sheet.hp, sheet.max_hp.unwrap_or(sheet.hp), words);
    [health].into_iter().chain(own).chain(against).collect()
}

/// The only question that the rules put is what successes go to.
fn spend(prompt: Prompt, question: &Value) -> Prompt {
    let (who, label) = (prompt.who().unwrap_or_default().into(), prompt.label().into());
    let (target, successes) = (
        question["target"].as_str().unwrap_or_default().into(),
        question["successes"].as_u64().unwrap_or_default(),
    );
    Prompt::Spend { who, label, target, successes, options: prompt.options().to_vec() }
}

pub(super) fn declared(fight: &Fight, state: &State) -> Vec<(Who, Choice)> {
    fight.intents(state).into_iter().map(|(who, intent)| (who, intent.into())).collect()
}

fn offer(choice: &Choice, words: Words) -> Offered {
    let Choice::Intent(intent) = choice else {
        return Offered::new(words.say("option", "spend", &json!(choice)), json!(choice));
    };
    let fields = Offered::fields_of(&**intent, &Declaration::new(""));
    Offered::new(label(intent, &fields, words), fields)
}

fn read(mut fields: Map<String, Value>, who: &str, words: Words) -> Result<Choice, Error> {
    #[derive(serde::Deserialize)]
    struct Spending {
        spend: Vec<Effect>,
    }
    fields.entry("who").or_insert(who.into());
    if fields.len() == 2 && fields["who"] == who && fields.contains_key("spend") {
        fields.remove("who");
        return words.read(&fields.into()).map(|Spending { spend }| Choice::Spend(spend));
    }
    words.read::<Declaration>(&fields.into()).map(Choice::from)
}

fn understand(phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
    let (aims, waits) = (phrase.take(Effect::NAMES), phrase.take_one(&["wait"]).is_some());
    if options.iter().any(|option| option.fields.contains_key("spend")) {
        return Map::from_iter([("spend".into(), aims.into())]);
    }
    let mut fields = Map::new();
    let mut put = |key: &str, value: Option<Value>| fields.extend(value.map(|it| (key.into(), it)));
    let (task, movement) = (phrase.take_one(Task::NAMES), phrase.take_one(Move::NAMES));
    let (means, weapon) = (phrase.take_one(MEANS), phrase.take_one(Preset::NAMES));
    phrase.take(&["use"]);
    let is_listed = |key: &str, name: &String| {
        options.iter().any(|it| it.fields.get(key).is_some_and(|it| it == name))
    };
    let mut thing = phrase.take_thing(if task == Some("drink") { abilities::POTIONS } else { &[] });

    let item = thing.take_if(|it| task == Some("pick-up") || is_listed("item", it));

    let task = task.or(weapon.map(|_| "draw")).or(item.as_ref().map(|_| "pick-up"));
    put("item", item.map(Value::from));
    put("uses", thing.map(Value::from));
    for (key, term) in [("task", task), ("movement", movement), ("means", means), ("draws", weapon)]
    {
        put(key, term.map(Value::from));
    }
    let spell = phrase.take_one(SpellPreset::NAMES);
    put("spell", spell.map(Value::from));
    put("off_hand", phrase.take_one(&["off_hand"]).map(|_| true.into()));
    put("victim", phrase.take_name_after(&["finish-off"]).map(Value::from));
    put("patient", phrase.take_name_after(&["heal"]).map(Value::from));
    put("relative_to", phrase.take_name_after(Move::NAMES).map(Value::from));
    if matches!(task, Some("heal" | "drink")) {
        put("heals", phrase.take_number());
    }
    let says_attack = !aims.is_empty() || means.is_some() || spell.is_some();
    if waits {
        return fields;
    }
    if says_attack || (!phrase.names.is_empty() && task != Some("aim")) {
        return attack(fields, aims, std::iter::from_fn(|| phrase.take_name()).collect(), options);
    }
    put("targets", phrase.take_name().map(|name| json!([name])));
    // What he leaves out is as in the first option that fits, and attacks nobody.
    let is_peaceful = |it: &&Offered| task == Some("aim") || !it.fields.contains_key("targets");
    let listed = options.iter().filter(is_peaceful).find(|option| option.has(&fields));
    let fields = listed.map_or(fields, |option| option.fields.clone());
    phrase.refusal =
        abilities::unless_potion_heals(&fields, "heals").filter(|_| task == Some("drink"));
    fields
}

/// His targets, his means and his getting up are as in the first such attack that is listed.
fn attack(
    mut fields: Map<String, Value>,
    aims: Vec<&str>,
    names: Vec<String>,
    options: &[Offered],
) -> Map<String, Value> {
    let has_aim = |option: &&Offered| match option.fields.get("aims") {
        Some(listed) => aims.iter().any(|aim| *aim != "wound" && listed[0] == *aim),
        None => aims.iter().all(|aim| *aim == "wound"),
    };
    let is_attack = |it: &&Offered| {
        it.fields.contains_key("targets") && it.fields.get("task") != Some(&"aim".into())
    };
    let attacks = || options.iter().filter(is_attack).filter(|option| option.has(&fields));
    let listed = attacks().find(has_aim).or_else(|| attacks().next()).map(|it| it.fields.clone());
    let usual_targets = || {
        options.iter().find(is_attack).map(|it| ("targets".into(), it.fields["targets"].clone()))
    };
    fields = listed.unwrap_or_else(|| fields.clone().into_iter().chain(usual_targets()).collect());
    fields.extend((!names.is_empty()).then(|| ("targets".into(), names.into())));
    fields.insert("aims".into(), if aims.is_empty() { json!(["wound"]) } else { aims.into() });
    fields
}

/// His task, his move and his attack, as in `draw dagger + wound orc`.
fn label(intent: &Declaration, fields: &Value, words: Words) -> String {
    let name_of = |field: &'static str| {
        let preset = fields[field].as_str().or(fields[field]["based_on"].as_str());
        preset.or(fields[field].is_object().then_some(field))
    };
    let mut params = fields.clone();
    params["aims"] = json!(intent.aims);
    params["draws"] = name_of("draws").map(|it| if it == "draws" { "weapon" } else { it }).into();
    let means = name_of("spell").or(name_of("means")).filter(|means| *means != "item");
    params["with"] = means.map(|means| words.term(means)).into();

    let attacks = !intent.targets.is_empty() && intent.task != Some(Task::Aim);
    let keys =
        [intent.task.map(Task::name), intent.movement.map(Move::name), attacks.then_some("attack")];
    let parts = keys
        .into_iter()
        .flatten()
        .map(|key| words.try_say("option", key, &params).unwrap_or_else(|| words.term(key).into()));
    let label = parts
        .reduce(|all, part| format!("{all} + {part}"))
        .unwrap_or_else(|| words.term("wait").into());
    label + &words.say("option", "uses", &params)
}

/// The notes of the board that hold for him.
fn notes(sheet: &Fighter, status: &drd_k6_combat::fight::Status) -> Vec<(&'static str, Value)> {
    let falls = [
        (sheet.dead, "dead"),
        (sheet.escaped, "escaped"),
        (sheet.surrendered, "surrendered"),
        (status.is_unconscious(), "unconscious"),
        (status.is_out(), "out"),
    ];
    if let Some((_, fall)) = falls.into_iter().find(|(holds, _)| *holds) {
        return vec![(fall, json!({}))];
    }
    let circumstances = sheet.circumstances.iter().map(|it| {
        let what = it.restricts.map_or(json!(it.kind), |restriction| json!(restriction));
        (if it.by.is_some() { "held" } else { "term" }, json!({ "what": what, "by": it.by }))
    });
    let others = [
        (!status.is_armed() && sheet.spell.is_none(), "term", json!({ "what": "unarmed" })),
        (!sheet.serious_wounds.is_empty(), "serious", json!({ "parts": sheet.serious_wounds })),
        (!sheet.poisoned.is_empty(), "poisoned", json!({})),
        (!sheet.loaded, "unloaded", json!({})),
        (sheet.ammunition.is_some(), "ammunition", json!({ "value": sheet.ammunition })),
        (sheet.casts.is_some(), "casts", json!({ "value": sheet.casts })),
        (sheet.aimed, "aimed", json!({})),
    ];
    let others =
        others.into_iter().filter(|(holds, ..)| *holds).map(|(_, key, params)| (key, params));
    circumstances.chain(others).chain(abilities::notes(&sheet.counters, &sheet.timers)).collect()
}
