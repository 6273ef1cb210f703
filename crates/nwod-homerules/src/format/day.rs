//! A day of encounters: the fight, several times over, with one party.

use dice_core::ability::{AnyAbility, Counts};
use dice_core::day::{CarryOver, Encounter, Lasting, Muster, Rest};
use dice_core::{Chance, Group, Who, Within, pass_on, setup, tactic::Targeting, tuning::Tuning};

use super::{Fight, FightSetup, Fighter, Initiative, Order};
use crate::fight::{Error, FightState, afterwards};
use crate::rules::{BurstRounding, DefenseRule, Event, Options, RuleSet, ShockRoll, Variant};
use crate::sheet::ranges;
use crate::tactic::{BySheet, Tactics};

/// Fights in a row, from a [`DaySetup`].
pub type Day<T = BySheet> = dice_core::day::Day<Fight<T>>;

setup! {
    /// Fights in a row, until the first that the party does not win. Its `fighters` are the party.
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::*;
    ///
    /// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
    /// let street = EncounterSetup::new("street", [gunman("Bob")]);
    /// let roof = EncounterSetup::new("roof", [gunman("Cyril")]).rest([("minutes".into(), 5)]);
    /// let night = DaySetup::new(FightSetup::new(Options::house(), 10, [gunman("Ann")]));
    /// let tally = night.encounters([street, roof]).check()?.simulate(10_000, 1)?;
    /// assert!(tally.share(|end| end.is_won) < 0.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct DaySetup {
        extends {
            /// The party, and whatever holds in each encounter that does not say otherwise.
            fight: FightSetup,
        }
        required {}
        optional {
            /// From 1 to 128 of them, in order.
            encounters: Vec<EncounterSetup> = Vec::new(),
        }
    }
}

setup! {
    /// One fight of a day. A field that it leaves out is as the day has it.
    pub struct EncounterSetup {
        required {
            /// Its name.
            name: String,
            /// The party's enemies. Unless they have positions, those of the party do not count.
            fighters: Vec<Fighter>,
        }
        optional {
            /// Before it `minutes` pass. Then each gets back `heals` and any counter, up to what he began the day with.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            rest: Counts = Counts::new(),
            /// How far apart enemies are, in metres.
            distance_m: Option<f64> {ranges::DISTANCE_M} = None,
            /// After this many turns, from 1 to 1,000, it is undecided, and the day ends.
            max_turns: Option<i32> {ranges::TURNS} = None,
            /// Who acts first.
            initiative: Option<Initiative> = None,
            /// Everybody's name in order of initiative.
            order: Option<Vec<String>> = None,
            /// How those choose who have no `tactic` of their own.
            tactic: Option<Targeting> = None,
            /// Which rules are played.
            rules: Option<RuleSet> = None,
            /// Which attacks on a shooter let their maker keep his Defense.
            defense: Option<DefenseRule> = None,
            /// When the first roll against shock is made.
            shock_roll: Option<ShockRoll> = None,
            /// How the number of threatening bullets is rounded.
            burst_rounding: Option<BurstRounding> = None,
            /// Other numbers than those that the authors chose.
            variant: Option<Variant> = None,
            /// Abilities that everybody has here, beside the day's.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
        }
    }
}

impl DaySetup {
    /// Checks the party, and its fight in each encounter.
    pub fn check(self) -> Result<Day, Error> {
        self.fight.check_ranges()?;
        let enemies = self.encounters.iter().map(|it| (&*it.name, &*it.fighters));
        let mut muster = Muster::new(&self.fight.fighters, enemies).map_err(|it| it.widen())?;
        let mut checked = Vec::new();
        for (at, encounter) in self.encounters.iter().enumerate() {
            encounter.check_ranges().within(format_args!("encounters.{at}"))?;
            let inherited = [
                ("distance_m", encounter.distance_m.is_none() && self.fight.distance_m.is_some()),
                ("order", encounter.order.is_none()),
                ("variant", encounter.variant.is_none()),
            ];
            let locate = |error| {
                Muster::<Fighter>::locate(error, at, &inherited, self.fight.options.abilities.len())
            };
            let fight = self.fight_of(at, &muster).map_err(locate)?;
            muster.bring_counters(at, fight.abilities(), |it| &mut it.character.counters);
            checked.push(Encounter::new(&encounter.name, fight).rest(encounter.rest.clone()));
        }
        Day::new(&muster.side, muster.party, checked).map_err(|it| it.widen())
    }

    fn fight_of(&self, at: usize, muster: &Muster<Fighter>) -> Result<Fight, Error> {
        let (own, day) = (self.encounters[at].clone(), self.fight.clone());
        let has_map = own.fighters.iter().any(|it| it.position.is_some());
        let setup = FightSetup {
            options: Options {
                rules: own.rules.unwrap_or(day.options.rules),
                defense: own.defense.unwrap_or(day.options.defense),
                shock_roll: own.shock_roll.unwrap_or(day.options.shock_roll),
                burst_rounding: own.burst_rounding.unwrap_or(day.options.burst_rounding),
                variant: own.variant.unwrap_or(day.options.variant),
                abilities: [day.options.abilities, own.abilities].concat(),
            },
            distance_m: own.distance_m.or(day.distance_m.filter(|_| !has_map)),
            max_turns: own.max_turns.unwrap_or(day.max_turns),
            initiative: own.initiative.unwrap_or(day.initiative),
            order: own.order.or(day.order),
            tactic: own.tactic.or(day.tactic),
            fighters: Vec::new(),
        };
        // An order about somebody of another encounter waits for that.
        let is_for_here = |order: &Order| !order.names().any(|name| muster.is_elsewhere(name, at));
        let (cast, mut fighters) = muster.casts[at].clone();
        for hero in &mut fighters[..muster.party] {
            hero.orders.retain(is_for_here);
            hero.position = hero.position.filter(|_| has_map);
        }
        setup.check_bounds(&fighters)?;
        setup.among((cast, fighters), Group::EMPTY, 2).map(Fight::on)
    }
}

impl<T: Tactics> CarryOver for Fight<T> {
    fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    fn is_won(&self, end: &FightState, party: Group) -> bool {
        self.cast().sides().have_won(party, end.standing())
    }

    fn fallen(&self, state: &FightState) -> Group {
        self.cast().everybody().iter().filter(|who| state.status(*who).is_down()).collect()
    }

    fn carry_over(&self, start: &mut FightState, party: Group, (old, end): (&Self, &FightState)) {
        afterwards::carry_over(&self.stage, start, party, (&old.stage, end));
    }

    fn supplies(&self, state: &FightState, party: Group) -> Vec<(&str, i64)> {
        let free = party.iter().map(|who| i64::from(state.status(who).track.free())).sum();
        [("hp", free)]
            .into_iter()
            .chain(self.stage.abilities.supplies(&state.ledger, party))
            .collect()
    }

    fn rests(&self, party: Group) -> Vec<&str> {
        let held =
            self.stage.abilities.counters().filter(|(.., holders)| !(*holders & party).is_empty());
        ["minutes", "heals"].into_iter().chain(held.map(|it| it.1)).collect()
    }

    fn rest(
        &self,
        start: &mut FightState,
        rest: Rest<'_, Self>,
        chance: &mut impl Chance<Event>,
    ) -> bool {
        if i32::from(rest.steps) < rest.of("minutes")
            && afterwards::wait_a_minute(&self.stage, start, rest.party, chance)
        {
            return false;
        }
        for who in rest.party.iter() {
            afterwards::rest(&self.stage, start, who, (rest.gives, &rest.morning.stage), chance);
        }
        true
    }

    fn tuning_in_a_day(&self, party: Group, _ahead: &[Encounter<Self>]) -> Tuning<'_, FightState> {
        self.tuning_that_spares(party)
    }
}

impl<T: Tactics + Clone> Lasting for Fight<T> {
    fn pass_on(party: Group, [before, after]: [&FightSetup; 2], later: &mut FightSetup) {
        let each = Who::each(before.fighters.iter().zip(&after.fighters).zip(&mut later.fighters));
        for (_, ((before, after), later)) in each.filter(|(who, _)| party.contains(*who)) {
            if before.weapon != after.weapon {
                (later.character.rounds_left, later.arc_deg) = (None, None);
            }
            pass_on!(before => after => later; weapon, bullets, tactic, mounted, spray_rest, head, unarmed, heals, regeneration);
            let (before, after, later) =
                (&before.character, &after.character, &mut later.character);
            pass_on!(before => after => later; strength, dexterity, stamina, wits, resolve, composure, firearms, brawl, weaponry, size, armor, nature, stimulant, defense_override, health_override, abilities, id);
            for (name, count) in &after.counters {
                later.counters.entry(name.clone()).or_insert(*count);
            }
            for name in after.timers.keys() {
                later.timers.entry(name.clone()).or_insert(0);
            }
        }
    }

    fn enlist(scene: &FightSetup, earlier: &mut FightSetup) {
        earlier.fighters.extend(scene.fighters.iter().skip(earlier.fighters.len()).cloned());
        // A map may have come or gone since, and a new weapon must not be out of reach.
        let usual = earlier.fighters.iter().find_map(|it| it.position);
        for (then, now) in earlier.fighters.iter_mut().zip(&scene.fighters) {
            then.position = then.position.or(now.position).or(usual);
        }
        (earlier.order, earlier.distance_m) = (None, Some(0.0));
    }
}
