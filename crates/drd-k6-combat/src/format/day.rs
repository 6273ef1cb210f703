//! A day of encounters: the fight, several times over, with one party.

use dice_core::ability::{AnyAbility, Counts};
use dice_core::day::{CarryOver, Encounter, Lasting, Muster, Rest};
use dice_core::{
    Chance, Group, Who, Within, cast::same_name, pass_on, setup, tactic::Targeting, tuning::Tuning,
};

use super::{Fight, FightSetup, Fighter, Item, Order, stage::Stage};
use crate::fight::{Error, State, Status, View, between_fights};
use crate::rules::{Event, Variant};
use crate::tactic::{BySheet, Tactics};

/// Fights in a row, from a [`DaySetup`].
pub type Day<T = BySheet> = dice_core::day::Day<Fight<T>>;

setup! {
    /// Fights in a row, until the first that the party does not win. Its `fighters` are the party.
    ///
    /// ```
    /// use drd_k6_combat::dice_core::Game;
    /// use drd_k6_combat::{DaySetup, EncounterSetup, FightSetup, Fighter, Preset};
    ///
    /// let hero = Fighter::named("hero").physique(3).hp(12).weapon(Preset::Sword);
    /// let gate = EncounterSetup::new("gate", [Fighter::named("goblin").hp(4)]);
    /// let lair = EncounterSetup::new("lair", [Fighter::named("orc")]).rest([("heals".into(), 3)]);
    /// let odds = DaySetup::new(FightSetup::new([hero])).encounters([gate, lair]).check()?.odds()?;
    /// assert!(odds.probability(|end| end.passed() >= 1) > odds.probability(|end| end.is_won));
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
            /// The party's enemies.
            fighters: Vec<Fighter>,
        }
        optional {
            /// What each gets back before it, up to what he began the day with: `heals`, `casts`, or a counter.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            rest: Counts = Counts::new(),
            /// After this many rounds, from 1 to 1,000, it is undecided, and the day ends.
            max_rounds: Option<i32> {1..=1000} = None,
            /// Whose intents resolve first in each round.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: Option<bool> = None,
            /// What lies about.
            items: Option<Vec<Item>> = None,
            /// Other numbers than those that the author chose.
            variant: Option<Variant> = None,
            /// Abilities that everybody has here, beside the day's.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
            /// How those choose who have no `tactic` of their own.
            tactic: Option<Targeting> = None,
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
                ("order", encounter.order.is_none()),
                ("items", encounter.items.is_none()),
                ("variant", encounter.variant.is_none()),
            ];
            let locate = |error| {
                Muster::<Fighter>::locate(error, at, &inherited, self.fight.abilities.len())
            };
            let fight = self.fight_of(at, &muster).map_err(locate)?;
            muster.bring_counters(at, fight.abilities(), |it| &mut it.counters);
            checked.push(Encounter::new(&encounter.name, fight).rest(encounter.rest.clone()));
        }
        Day::new(&muster.side, muster.party, checked).map_err(|it| it.widen())
    }

    fn fight_of(&self, at: usize, muster: &Muster<Fighter>) -> Result<Fight, Error> {
        let (own, day) = (self.encounters[at].clone(), self.fight.clone());
        let setup = FightSetup {
            max_rounds: own.max_rounds.unwrap_or(day.max_rounds),
            order: own.order.or(day.order),
            serious_wounds: own.serious_wounds.unwrap_or(day.serious_wounds),
            items: own.items.unwrap_or(day.items),
            variant: own.variant.unwrap_or(day.variant),
            abilities: [day.abilities, own.abilities].concat(),
            tactic: own.tactic.or(day.tactic),
            fighters: Vec::new(),
        };
        let has = |items: &[Item], name: &str| items.iter().any(|it| same_name(&it.name, name));
        let lies_elsewhere = |name: &String| {
            !has(&setup.items, name)
                && self
                    .encounters
                    .iter()
                    .any(|it| has(it.items.as_ref().unwrap_or(&self.fight.items), name))
        };
        // An order about somebody or something of another encounter waits for that.
        let is_for_here = |order: &Order| {
            !order.names().any(|name| muster.is_elsewhere(name, at))
                && !order.intent.item.iter().any(lies_elsewhere)
        };
        let (cast, mut fighters) = muster.casts[at].clone();
        fighters[..muster.party].iter_mut().for_each(|it| it.orders.retain(is_for_here));
        setup.among(Stage::check_names((cast, fighters))?, Group::EMPTY)
    }
}

impl<T: Tactics> CarryOver for Fight<T> {
    fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    fn is_won(&self, end: &State, party: Group) -> bool {
        self.cast().sides().have_won(party, end.standing())
    }

    fn fallen(&self, state: &State) -> Group {
        state.everybody().filter(|who| state.status(*who).is_out()).collect()
    }

    fn carry_over(&self, start: &mut State, party: Group, (old, end): (&Self, &State)) {
        between_fights::carry_over(
            &self.stage,
            start,
            party,
            View { scene: &old.stage, state: end },
        );
    }

    fn supplies(&self, state: &State, party: Group) -> Vec<(&str, i64)> {
        let sum = |of: fn(&Status) -> Option<u16>| {
            party.iter().filter_map(|who| of(state.status(who))).map(i64::from).reduce(|a, b| a + b)
        };
        let own = [
            ("hp", sum(|it| Some(if it.dead { 0 } else { it.hp.max(0) as u16 }))),
            ("casts", sum(|it| it.casts)),
            ("ammunition", sum(|it| it.ammunition)),
        ];
        let counted = own.into_iter().filter_map(|(name, sum)| Some((name, sum?)));
        counted.chain(self.stage.abilities.supplies(&state.ledger, party)).collect()
    }

    fn rests(&self, party: Group) -> Vec<&str> {
        let counters =
            self.stage.abilities.supplies(&self.stage.start.ledger, party).map(|it| it.0);
        ["heals", "casts"].into_iter().chain(counters).collect()
    }

    fn rest(
        &self,
        start: &mut State,
        rest: Rest<'_, Self>,
        chance: &mut impl Chance<Event>,
    ) -> bool {
        for who in rest.party.iter() {
            between_fights::rest(
                &self.stage,
                start,
                who,
                (rest.gives, &rest.morning.stage),
                chance,
            );
        }
        true
    }

    /// How far below 0 one is matters if he may yet be healed.
    fn tuning_in_a_day(&self, party: Group, ahead: &[Encounter<Self>]) -> Tuning<'_, State> {
        let may_rise =
            ahead.iter().any(|it| it.rest.contains_key("heals") || !it.fight.ignores_the_fallen());
        self.tuning_that_spares(if may_rise { party } else { Group::EMPTY })
    }
}

impl<T: Tactics + Clone> Lasting for Fight<T> {
    fn pass_on(party: Group, [before, after]: [&FightSetup; 2], later: &mut FightSetup) {
        let each = Who::each(before.fighters.iter().zip(&after.fighters).zip(&mut later.fighters));
        for (_, ((before, after), later)) in each.filter(|(who, _)| party.contains(*who)) {
            pass_on!(before => after => later; physique, finesse, soul, max_hp, armor, armor_against, incomplete_armor, shield, weapon, off_hand, carries, natural_weapon, spell, spells, added, poison, targets, speed, tactic, abilities, id);
            // Where he has lost none, more hit points are a new full number.
            let is_raised = after.max_hp.is_none() && after.hp > before.hp;
            later.hp =
                if is_raised { after.hp } else { later.hp.min(later.max_hp.unwrap_or(later.hp)) };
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
        earlier.order = None;
    }
}
