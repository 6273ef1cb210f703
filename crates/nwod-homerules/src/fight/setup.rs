use dice_core::{Roster, Who, Within, choice, in_range, setup};

use super::{Arena, Fight, FirstEnemy, Order};
use crate::{
    Character, Error, Options, Preset, Problem, Weapon,
    cast::Cast,
    error::{MAX_DISTANCE_M, require},
    weapon::Arm,
};

setup! {
    /// A whole fight (Czech: souboj), until one side stands.
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::{Character, FightSetup, Fighter, Initiative, Options, Preset};
    ///
    /// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
    /// let duel = FightSetup::new(Options::house(), 10, [gunman("fast"), gunman("slow")])
    ///     .initiative(Initiative::Listed)
    ///     .check()?;
    /// let wins = duel.simulate(100_000, 1)?.share(|end| end.winner == Some(0));
    /// assert!((wins - 0.85).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct FightSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// How far apart enemies are, in metres.
            distance_m: f64,
            /// Who fights.
            fighters: Vec<Fighter>,
        }
        optional {
            /// After this many turns, from 1 to 1,000, the fight is undecided.
            max_turns: i32 = 20,
            /// Who acts first.
            initiative: Initiative = Initiative::Rolled,
            /// Everybody's name in order of initiative, if that is already settled.
            order: Option<Vec<String>> = None,
        }
    }
}

setup! {
    /// A character in a fight.
    pub struct Fighter {
        extends {
            /// Who he is.
            character: Character,
        }
        required {}
        optional {
            /// His side. Without one, he fights for himself.
            side: String = String::new(),
            /// What he fights with.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// The bullets that he fires in a turn.
            bullets: i32 = 1,
        }
    }
}

choice! {
    /// Who acts first.
    pub enum Initiative {
        /// By d10 + Dexterity + Composure, once for the fight.
        Rolled = "rolled",
        /// In listed order.
        Listed = "listed",
    }
}

impl FightSetup {
    /// Checks the fight, in which everybody attacks the [`FirstEnemy`].
    pub fn check(self) -> Result<Fight, Error> {
        let distance_m = self.distance_m;
        let arena = self.into_arena(2)?;
        arena.sides.check().map_err(|error| Error::new("fighters", error.into()))?;
        for who in Who::all(arena.fighters.len()) {
            match &arena.arms[who] {
                Arm::Gun(gun) => _ = gun.band(distance_m, true)?,
                Arm::Melee(_) => arena.check_charge(who)?,
            }
        }
        Ok(Fight { arena, tactics: FirstEnemy })
    }

    /// The checks that a single turn shares.
    pub(super) fn into_arena(self, least_fighters: usize) -> Result<Arena, Error> {
        in_range("distance_m", self.distance_m, 0.0..=MAX_DISTANCE_M)?;
        in_range("max_turns", self.max_turns, 1..=1000)?;
        let sheets = self.fighters.iter().map(|fighter| &fighter.character);
        let cast = Cast::of_list(self.options, "fighters", least_fighters, sheets)?;
        let arms = self.fighters.iter().enumerate().map(|(at, fighter)| {
            fighter.check_arm(&cast.options).within(format_args!("fighters.{at}"))
        });
        let sides = self.fighters.iter().zip(cast.names()).map(|(fighter, name)| {
            if fighter.side.is_empty() { name.as_str() } else { fighter.side.as_str() }
        });
        let order = match (self.order, self.initiative) {
            (Some(names), _) => Some(settled_order(&names, &cast.roster)?),
            (None, Initiative::Listed) => Some(Who::all(self.fighters.len()).collect()),
            (None, Initiative::Rolled) => None,
        };
        Ok(Arena {
            arms: arms.collect::<Result<_, _>>()?,
            sides: sides.collect(),
            distances_m: vec![self.distance_m; self.fighters.len()],
            max_turns: self.max_turns as u32,
            order,
            to_the_last: true,
            fighters: self.fighters,
            cast,
        })
    }
}

impl Fighter {
    fn check_arm(&self, options: &Options) -> Result<Arm, Error> {
        let arm = self.weapon.check(options.rules)?;
        if let Arm::Gun(gun) = &arm {
            gun.check_bullets(self.bullets, gun.rounds())?;
            in_range("rounds_left", self.character.rounds_left.unwrap_or(0), 0..=gun.rounds())?;
        } else {
            in_range("bullets", self.bullets, 1..=1)?;
        }
        Ok(arm)
    }
}

impl Arena {
    /// Movement is not played out, so a blow reaches as far as he can run in a turn.
    #[inline]
    pub(super) fn check_charge(&self, who: Who) -> Result<(), Error> {
        let sheet = self.cast.sheet(who);
        let reach_m = f64::from(2 * (sheet.strength + sheet.dexterity + 5));
        let distance_m = self.distances_m[who];
        if distance_m <= reach_m {
            return Ok(());
        }
        Err(Error::new(
            "distance_m",
            Problem::TooFarToStrike { name: sheet.name.clone(), distance_m, reach_m },
        ))
    }
}

fn settled_order(names: &[String], roster: &Roster) -> Result<Order, Error> {
    let (given, wanted) = (names.len(), roster.names().len());
    require(given == wanted, "order", Problem::WrongCount { given, wanted })?;
    let mut seen = Roster::default();
    let order = names.iter().map(|name| seen.add(name).and_then(|_| roster.find(name)));
    order.collect::<Result<_, _>>().map_err(|error| Error::new("order", error.into()))
}
