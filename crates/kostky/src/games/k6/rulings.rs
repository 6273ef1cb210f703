//! What a game master can put a fighter under, by a word.

use dice_core::Who;
use drd_k6_combat::{
    Circumstance, FightSetup, Kind,
    rules::{Lasts, Restriction},
    sheet::DamageType,
};
use serde_json::{Map, Value};

use crate::{Error, Host, Words, play::Storable};

pub(super) fn allow<G: Storable<Scene = FightSetup>>(host: Host<G>) -> Host<G> {
    host.damage_types(DamageType::NAMES)
        .circumstances(&[&["sand"], Kind::NAMES, Restriction::NAMES, &["surrender"]])
        .impose(impose)
        .unhurt(unhurt)
        .things(things)
}

fn impose(
    scene: &mut FightSetup,
    who: Who,
    what: &str,
    rounds: Option<i32>,
    words: Words,
) -> Result<(), Error> {
    let (sheet, holds) = (&mut scene.fighters[who], rounds != Some(0));
    let new = match what {
        "escaped" | "surrender" => {
            (sheet.escaped, sheet.surrendered) = (what == "escaped", holds && what == "surrender");
            return Ok(());
        }
        "sand" => Circumstance::from(Kind::PoorVisibility).lasts(Lasts::UntilCleared),
        _ if Kind::NAMES.contains(&what) => words.read::<Kind>(&what.into())?.into(),
        _ => {
            let restriction = words.read(&what.into())?;
            let hinders = matches!(
                restriction,
                Restriction::Floored | Restriction::Pinned | Restriction::ArmPinned
            );
            Circumstance::new()
                .restricts(restriction)
                .kind(hinders.then_some(Kind::HinderedMovement))
        }
    };
    sheet.circumstances.retain(|it| it.restricts != new.restricts || it.kind != new.kind);
    sheet.circumstances.extend(holds.then(|| new.rounds(rounds)));
    Ok(())
}

fn unhurt(sheet: &mut Map<String, Value>) {
    if let Some(full) = sheet.remove("max_hp").filter(Value::is_number) {
        sheet.insert("hp".into(), full);
    }
    sheet.retain(|key, _| {
        !["serious_wounds", "poisoned", "dead", "escaped", "surrendered"].contains(&key.as_str())
    });
}

fn things(scene: &FightSetup, who: Who) -> Vec<String> {
    let items = scene.items.iter().map(|item| &item.name);
    scene.fighters[who].counters.keys().chain(items).cloned().collect()
}
