//! What a fighter attacks with, here and now, and its damage (Czech: zranění zbraní).

use dice_core::Who;

use crate::{
    Activity, DamageType, Effect, Grip, Intent, Means, Preset, Range, State, Traits, Use, Weight,
    attribute::Attempt, distance::Distance, items::ItemId, scene::Scene, spell::Bolt,
};

const BARE_HANDS: Traits = Preset::Unarmed.traits();

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub(crate) means: Means,
    pub(crate) attempt: Attempt,
    /// The weapon in his main hand.
    pub(crate) weapon: Traits,
    pub(crate) spell: Option<Bolt>,
    pub(crate) damage: i32,
    pub(crate) damage_type: DamageType,
    /// `None` for an attack hand to hand.
    pub(crate) reach: Option<Range>,
    pub(crate) is_thrown: bool,
    /// Whether he has yet to draw it or pick it up.
    pub(crate) is_fetched: bool,
    /// The item whose poison and added damage come with a hit.
    pub(crate) coated: Option<ItemId>,
    /// Whether that has a dose left.
    pub(crate) is_poisoned: bool,
    /// Whether he has a shield on his other arm.
    pub(crate) has_shield: bool,
}

impl Arms {
    pub(crate) fn is_melee(&self) -> bool {
        self.reach.is_none()
    }

    pub(crate) fn activity(&self) -> Activity {
        if self.is_melee() { Activity::Melee } else { Activity::Shooting }
    }
}

impl Scene {
    pub(crate) fn arms(&self, state: &State, who: Who, intent: &Intent) -> Arms {
        let (spells, status) = (&self.equipment[who].spells, state.status(who));
        let spell = match intent.spell {
            Some(named) => named.among(spells).copied().flatten(),
            None => spells.iter().copied().flatten().next(),
        };
        let casts = spell.is_some() && status.casts != Some(0) && intent.spare().is_none();
        let usual = || match self.traits_of(status.wields) {
            _ if casts || intent.spell.is_some() => Means::Spell,
            Some(weapon)
                if weapon.used == Use::Melee
                    && intent.spare().is_none()
                    && self.would_throw(state, who, intent, weapon) =>
            {
                Means::Throw
            }
            _ => Means::Weapon,
        };
        match (intent.means.unwrap_or_else(usual), spell) {
            (Means::Spell, Some(spell)) => Arms {
                means: Means::Spell,
                attempt: Attempt::Spell,
                weapon: BARE_HANDS,
                spell: Some(spell),
                damage: spell.damage,
                damage_type: spell.damage_type,
                reach: Some(spell.reach),
                is_thrown: false,
                is_fetched: false,
                coated: self.coated(who, None).filter(|_| status.wields.is_none()),
                is_poisoned: false,
                has_shield: false,
            },
            (means, _) => self.weapon_arms(state, who, intent, means),
        }
    }

    fn weapon_arms(&self, state: &State, who: Who, intent: &Intent, means: Means) -> Arms {
        let status = state.status(who);
        let fetched = match means {
            Means::Item => intent.item(),
            Means::Weapon | Means::Throw => intent.spare().and_then(|s| self.things.spare(who, s)),
            Means::Unarmed | Means::Spell => None,
        };
        let (fetched, drawn_second) =
            if intent.off_hand { (None, fetched) } else { (fetched, None) };
        let in_hand = status.wields.filter(|_| means != Means::Unarmed);
        let item = if means == Means::Item { fetched } else { fetched.or(in_hand) };
        let weapon = item.and_then(|item| self.things.get(item)?.weapon).unwrap_or(BARE_HANDS);

        let is_thrown = means == Means::Throw
            || match fetched {
                Some(_) => self.would_throw(state, who, intent, weapon),
                None => weapon.used == Use::Thrown,
            };
        let is_shot = matches!(weapon.used, Use::Bow | Use::Crossbow);
        let reach = (is_thrown || is_shot).then_some(weapon.reach);

        let both_arms = state.has_both_arms(who);
        let uses_both = both_arms && reach.is_none() && means != Means::Unarmed;
        // For a two-handed weapon that he takes, he drops what was on his other arm.
        let keeps_the_rest = weapon.grip != Grip::TwoHanded || is_thrown;
        let off_hand = self.traits_of(drawn_second.or(status.off_hand)).filter(|_| keeps_the_rest);
        let has_shield = status.shield.is_some() && keeps_the_rest;
        let second = off_hand.filter(|_| uses_both);
        let hand_free = both_arms && !is_thrown && !has_shield && off_hand.is_none();
        let (better, damage) = better_of(weapon, second, hand_free);

        let heavy = [weapon].iter().chain(&second).any(|each| each.weight == Weight::Heavy);
        let attempt = match *intent.aims {
            _ if reach.is_some() || intent.aims.contains(&Effect::Wound) => {
                Attempt::Weapon { traits: better, heavy }
            }
            [Effect::Push | Effect::PushIntoChasm, ..] => Attempt::Struggle,
            _ => Attempt::Manoeuvre,
        };
        let coated = self.coated(who, item);
        let picked = intent.damage_type.filter(|picked| better.can_do(*picked));
        Arms {
            means,
            attempt,
            weapon,
            spell: None,
            damage,
            damage_type: picked.unwrap_or(better.damage_type),
            reach,
            is_thrown,
            is_fetched: fetched.is_some(),
            coated,
            has_shield,
            is_poisoned: coated.is_some_and(|item| self.doses_left(state, item) != Some(0)),
        }
    }

    /// He throws a weapon that is made for that, if the target is out of contact. With a spear he
    /// would rather charge, from as far as anybody can.
    fn would_throw(&self, state: &State, who: Who, intent: &Intent, weapon: Traits) -> bool {
        let run = self.sheets[who].speed.run().max(Distance::RUN);
        let strikes_within = if weapon.used == Use::Melee { run } else { Distance::CONTACT };
        let target = intent.targets_as_named().find(|target| self.others(who).contains(*target));
        weapon.can_be_thrown()
            && target.is_some_and(|target| self.gap(state, who, target) > strikes_within)
    }

    /// Poison and added damage go with the weapon. Those of one who has none are in his touch, and
    /// in his spell.
    pub(crate) fn coated(&self, who: Who, weapon: Option<ItemId>) -> Option<ItemId> {
        weapon.or_else(|| self.things.own(who).natural.filter(|_| self.claws(who).is_none()))
    }
}

/// The weapon that counts, and its damage. Two weapons give the better one +1.
fn better_of(main: Traits, second: Option<Traits>, hand_free: bool) -> (Traits, i32) {
    match second {
        None => (main, main.damage(hand_free)),
        Some(second) if main.weight == Weight::None => (second, second.damage(false)),
        Some(second) if second.damage(false) > main.damage(false) => {
            (second, second.damage(false) + 1)
        }
        Some(_) => (main, main.damage(false) + 1),
    }
}
