use dice_core::setup;

use super::Declaration;

setup! {
    /// What a fighter does in place of his tactic, whenever its condition holds and it is legal.
    ///
    /// ```
    /// use drd_k6_combat::dice_core::{Game, Who};
    /// use drd_k6_combat::{Declaration, FightSetup, Fighter, Order};
    ///
    /// let drinks = Order::new(Declaration::unnamed().heals(5).uses("potions")).when("@hp <= 3");
    /// let hero = Fighter::named("hero").counter("potions", 2).orders([drinks]);
    /// let odds = FightSetup::new([hero, Fighter::named("orc")]).check()?.odds()?;
    /// assert!(odds.probability(|end| end.standing.contains(Who(0))) > 0.55);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Order {
        extends {
            /// What he does. Where it names nobody, his tactic picks.
            intent: Declaration,
        }
        required {}
        optional {
            /// What must hold, in dice notation without dice, as in `@hp <= 4`.
            #[serde(skip_serializing_if = "String::is_empty")]
            when: String = String::new(),
        }
    }
}

impl Order {
    /// Those whom it names.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let Declaration { targets, victim, patient, relative_to, .. } = &self.intent;
        targets.iter().chain(victim).chain(patient).chain(relative_to)
    }
}
