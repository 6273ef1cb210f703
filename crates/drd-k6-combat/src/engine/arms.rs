//! What a fighter attacks with, here and now.

use dice_core::Who;

use super::{Arena, State, state::Actor};
use crate::{
    Activity, BodyPart, DamageType, Effect, Intent, Means, Preset, Range, Restriction, Traits, Use,
    Weight, attribute::Attempt, spell::Bolt,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub(crate) attempt: Attempt,
    /// The weapon in his main hand.
    pub(crate) weapon: Traits,
    pub(crate) bolt: Option<Bolt>,
    pub(crate) damage: i32,
    pub(crate) damage_type: DamageType,
    /// `None` for an attack hand to hand.
    pub(crate) reach: Option<Range>,
    /// The prop whose poison, if it has any, comes with a wound.
    pub(crate) prop: Option<u8>,
}

impl Arms {
    #[inline]
    pub(crate) fn activity(&self) -> Activity {
        if self.reach.is_some() { Activity::Shooting } else { Activity::Melee }
    }

    /// Whether the attack uses up a missile.
    #[inline]
    pub(crate) fn is_missile(&self) -> bool {
        self.reach.is_some() && self.bolt.is_none()
    }

    /// Whether he throws a weapon that is made for the hand, such as a spear.
    #[inline]
    pub(crate) fn leaves_his_hand(&self) -> bool {
        self.is_missile() && self.weapon.used == Use::Melee
    }

    /// -1 for each target after the first, but not for an area or a spell made for that many.
    #[inline]
    pub(crate) fn spread_penalty(&self, targets: usize) -> i32 {
        let is_free =
            self.bolt.map_or(self.weapon.area, |bolt| bolt.area || targets <= bolt.targets);
        if is_free { 0 } else { 1 - targets.max(1) as i32 }
    }
}

impl Arena {
    #[inline]
    pub(crate) fn means(&self, who: Who, intent: &Intent) -> Means {
        intent.means.unwrap_or(if self.kits[who].bolt.is_some() {
            Means::Spell
        } else {
            Means::Weapon
        })
    }

    #[inline]
    pub(crate) fn arms(&self, state: &State, who: Who, intent: &Intent) -> Arms {
        const BARE: Traits = Preset::Unarmed.traits();
        let (kit, means) = (&self.kits[who], self.means(who, intent));
        if let (Means::Spell, Some(bolt)) = (means, kit.bolt) {
            let Bolt { damage_type, reach, .. } = bolt;
            let (attempt, bolt, reach) = (Attempt::Spell, Some(bolt), Some(reach));
            return Arms { attempt, weapon: BARE, bolt, damage: 0, damage_type, reach, prop: None };
        }
        let prop = match means {
            Means::Item => intent.item(),
            Means::Unarmed => None,
            _ => state.fighters[who].status.wields,
        };
        let traits_of = |prop: u8| Some(self.props.get(usize::from(prop))?.weapon.as_ref()?.1);
        let weapon = prop.and_then(traits_of).unwrap_or(BARE);
        let is_thrown = means == Means::Throw || weapon.used == Use::Thrown;
        let reach = (is_thrown || weapon.used != Use::Melee).then_some(weapon.reach);

        let both_arms = state.has_both_arms(who);
        let second =
            kit.off_hand.filter(|_| both_arms && reach.is_none() && means != Means::Unarmed);
        let hand_free =
            both_arms && !is_thrown && !self.sheets[who].shield && kit.off_hand.is_none();
        let (better, damage) = match second {
            None => (weapon, weapon.damage(hand_free)),
            Some(second) if weapon.weight == Weight::None => (second, second.damage(false)),
            // Two weapons give the better one +1.
            Some(second) if second.damage(false) > weapon.damage(false) => {
                (second, second.damage(false) + 1)
            }
            Some(_) => (weapon, weapon.damage(false) + 1),
        };
        let heavy =
            weapon.weight == Weight::Heavy || second.is_some_and(|w| w.weight == Weight::Heavy);
        let attempt = match *intent.aims {
            _ if reach.is_some() || intent.aims.contains(&Effect::Wound) => {
                Attempt::Weapon { traits: better, heavy }
            }
            [Effect::Push | Effect::PushIntoChasm, ..] => Attempt::Struggle,
            _ => Attempt::Manoeuvre,
        };
        let damage_type =
            intent.damage_type.filter(|kind| better.can_do(*kind)).unwrap_or(better.damage_type);
        // The poison of one who has no weapon is in his bite or his touch.
        let prop = prop.or((kit.weapon == BARE).then_some(who.0));
        Arms { attempt, weapon, bolt: None, damage, damage_type, reach, prop }
    }
}

impl Actor {
    /// Uses up a missile for one target. One that strikes an area goes with the first.
    #[inline]
    pub(super) fn loose(&mut self, arms: &Arms, is_first: bool) {
        let status = &mut self.status;
        if is_first || !arms.weapon.area {
            status.ammunition = status.ammunition.map(|left| left.saturating_sub(1));
        }
        status.loaded &= arms.weapon.used != Use::Crossbow;
        // A thrown spear is gone, unless he has counted more of them.
        let was_last = self.plan.pending.is_empty() && status.ammunition.unwrap_or(0) == 0;
        if arms.leaves_his_hand() && was_last {
            status.wields = None;
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn has_both_arms(&self, who: Who) -> bool {
        !self.fighters[who].status.is_hurt_in(BodyPart::Arm)
            && !self.is(who, Restriction::ArmPinned)
    }
}
