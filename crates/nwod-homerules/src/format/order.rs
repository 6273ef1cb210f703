use dice_core::setup;

use super::Declaration;

setup! {
    /// What a fighter does in place of his tactic, whenever its condition holds and it is legal.
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::*;
    ///
    /// let gunman = |it: Character| Fighter::new(it.firearms(2)).weapon(Preset::Pistol);
    /// let tries_hard = Order::new(Declaration::unnamed(Deed::Shoot).willpower(true));
    /// let ann = gunman(Character::named("Ann").counter("willpower", 2)).orders([tries_hard]);
    /// let duel = FightSetup::new(Options::house(), 20, [ann, gunman(Character::named("Bob"))]).check()?;
    /// assert!(duel.simulate(10_000, 1)?.share(|end| end.winner == Some(0)) > 0.6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Order {
        extends {
            /// What he does. Where it names no target his tactic picks one, and `@other` is that one.
            action: Declaration,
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
        let Declaration { target, toward, away_from, .. } = &self.action;
        [target].into_iter().chain(toward).chain(away_from)
    }
}
