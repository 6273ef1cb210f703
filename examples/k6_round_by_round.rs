//! A Dračí doupě k6 fight played round by round, as a virtual tabletop would: intents go in, and
//! the fighters and items that come out are the next round's input.

use dice_core::{Game, Table, Who};
use drd_k6_combat::{
    Declaration, Effect, Event, Fighter, Item, Means, Preset, Restriction, RoundSetup, Task, Worn,
};

/// Gorondar knocks the axe away and the orc down, and Naria aims before each shot.
fn declare([_, naria, orc]: &[Fighter; 3], items: &[Item]) -> Vec<Declaration> {
    let is_floored = orc.circumstances.iter().any(|c| c.restricts == Some(Restriction::Floored));
    let aims = match (items.is_empty(), is_floored) {
        (true, _) => [Effect::Disarm, Effect::Wound],
        (false, false) => [Effect::Floor, Effect::Wound],
        (false, true) => [Effect::Prevent, Effect::Wound],
    };
    let shot = match naria.aimed {
        true => Declaration::attack("Naria", "orc"),
        false => Declaration::new("Naria").task(Task::Aim),
    };
    let blow = Declaration::attack("orc", "Gorondar");
    let blow = match items.first() {
        _ if is_floored => blow.task(Task::StandUp),
        Some(axe) => blow.item(axe.name.clone()).means(Means::Item),
        None => blow,
    };
    vec![Declaration::attack("Gorondar", "orc").aims(aims), shot, blow]
}

fn tell(event: &Event, names: &[String]) -> Option<String> {
    let name = |who: &Who| &names[*who];
    Some(match event {
        Event::Attacks { who, target, .. } => format!("{} attacks {}", name(who), name(target)),
        Event::Compares { own, other, margin, .. } => {
            format!("  {own} against {other}, margin {margin}")
        }
        Event::Begins { who, effect, .. } => format!("  {} is halfway to: {effect}", name(who)),
        Event::Buys { who, effect, .. } => format!("  {} buys: {effect}", name(who)),
        Event::Wounded { who, points, hp, .. } => {
            format!("  {} takes {points}, and is at {hp}", name(who))
        }
        Event::Does { who, task } => format!("{}: {task}", name(who)),
        Event::Takes { who, item, .. } => format!("{} picks up {item}", name(who)),
        Event::IsPrevented { who } => format!("{} is stopped", name(who)),
        Event::IsOut { who } | Event::Faints { who } => format!("{} is out", name(who)),
        _ => return None,
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gorondar = Fighter::named("Gorondar").physique(3).hp(9).weapon(Preset::Hammer);
    let mut fighters = vec![
        gorondar.armor(Worn::Heavy).shield(true),
        Fighter::named("Naria").finesse(3).hp(7).weapon(Preset::ShortBow).position(2),
        Fighter::named("orc").physique(4).hp(14).weapon(Preset::Greataxe).armor(Worn::Light),
    ];
    let (mut items, mut table) = (Vec::new(), Table::seeded(7));

    for number in 1..=20 {
        println!("== round {number}");
        let intents = declare(fighters.as_slice().try_into()?, &items);
        // Gorondar goes first, so that what he wins counts for Naria's shot.
        let setup = RoundSetup::new(fighters).items(items).order(vec!["Gorondar".to_owned()]);
        let round = setup.intents(intents).check()?;

        let played = round.roll(&mut table)?;
        for line in played.record.events().filter_map(|event| tell(event, round.names())) {
            println!("{line}");
        }
        (fighters, items) = (round.fighters(&played.state), round.items(&played.state));
        if played.outcome.iter().any(|fighter| fighter.out) {
            break;
        }
    }
    Ok(())
}
