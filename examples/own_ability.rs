//! An ability that a scenario file cannot say, since it falls on a third party: lightning that leaps on
//! from its target to the weakest of his friends.

use drd_k6_combat::dice_core::ability::{Ability, AnyAbility, Moment, Occasion};
use drd_k6_combat::dice_core::{Game, Table};
use drd_k6_combat::{FightSetup, Fighter, Preset, SpellPreset, format::Spell};

#[derive(Debug)]
struct Arcing;

impl Ability for Arcing {
    fn name(&self) -> &str {
        "arcing"
    }

    fn moments(&self) -> &[Moment] {
        &[Moment::Dealt]
    }

    fn names(&self) -> Vec<&str> {
        vec!["hp", "points"]
    }

    fn damage_type(&self) -> Option<&str> {
        Some("lightning")
    }

    fn act(&self, now: &mut Occasion<'_>) {
        let others = now.enemies().iter().filter(|enemy| Some(*enemy) != now.other());
        if let Some(next) = others.min_by_key(|enemy| now.get(*enemy, "hp")) {
            now.harm(next, (now.get(now.who(), "points") / 2).into());
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mage = Fighter::named("Ivo").soul(4).hp(9).spell(Spell::from(SpellPreset::BlueLightning));
    let goblins = Fighter::named("goblin").count(2).hp(5).weapon(Preset::Dagger);
    let plain = FightSetup::new([mage.clone(), goblins.clone()]).check()?;
    let arcing = FightSetup::new([mage.abilities([AnyAbility::own(Arcing)]), goblins]).check()?;

    for event in arcing.roll(&mut Table::seeded(3))?.record.events() {
        println!("{}", event.text(arcing.names()));
    }

    let without = plain.odds()?.probability(|end| end.winner == Some(0));
    let exact = arcing.odds()?.probability(|end| end.winner == Some(0));
    let sampled = arcing.simulate(50_000, 1)?.share(|end| end.winner == Some(0));
    println!("Ivo wins {:.1} % with it, and {:.1} % without.", 100.0 * exact, 100.0 * without);
    assert!(exact > without && (sampled - exact).abs() < 0.01);
    Ok(())
}
