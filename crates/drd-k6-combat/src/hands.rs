//! What a fighter has in his hands, and what falls from them.

use dice_core::Who;

use crate::{
    BodyPart, Error, Grip, Preset, Problem, Restriction, State, Traits, distance::Distance,
    error::require, items::ItemId, scene::Scene,
};

/// Checks that he has hands enough for all this.
pub(crate) fn check_hands(
    weapon: Traits,
    second: Option<Traits>,
    shield: bool,
) -> Result<(), Error> {
    let two_handed = [weapon].iter().chain(&second).any(|it| it.grip == Grip::TwoHanded);
    require(!(shield && (two_handed || second.is_some())), "shield", Problem::ShieldNeedsAHand)?;
    require(!(two_handed && second.is_some()), "off_hand", Problem::NeedsBothHands)
}

impl Scene {
    pub(crate) fn traits_of(&self, item: Option<ItemId>) -> Option<Traits> {
        self.things.get(item?)?.weapon
    }

    /// What he wields when he holds nothing: his claws, but not his bare hands.
    pub(crate) fn claws(&self, who: Who) -> Option<ItemId> {
        let natural = self.things.own(who).natural;
        natural.filter(|_| self.traits_of(natural) != Some(Preset::Unarmed.traits()))
    }

    /// It becomes his weapon. The old one drops, and for a two-handed one all else in his hands too.
    pub(crate) fn wield(&self, who: Who, item: ItemId, at: Distance, state: &mut State) {
        let status = state.status_mut(who);
        let mut dropped = [status.wields.replace(item), None, None];
        if self.traits_of(Some(item)).is_some_and(|weapon| weapon.grip == Grip::TwoHanded) {
            (dropped[1], dropped[2]) = (status.off_hand.take(), status.shield.take());
        }
        dropped.into_iter().for_each(|old| self.drop(old, at, state));
    }

    /// The weapon in his main hand leaves it, and lies at that place.
    pub(crate) fn lose_weapon(&self, who: Who, at: Distance, state: &mut State) {
        let lost = std::mem::replace(&mut state.status_mut(who).wields, self.claws(who));
        self.drop(lost, at, state);
    }

    /// What is dropped lies where it fell.
    pub(crate) fn drop(&self, item: Option<ItemId>, at: Distance, state: &mut State) {
        if let Some(item) = item.filter(|item| self.things[*item].is_loose) {
            state.ground.retain(|(other, _)| *other != item);
            state.ground.push((item, at));
        }
    }
}

impl State {
    pub(crate) fn has_both_arms(&self, who: Who) -> bool {
        !self.status(who).is_hurt_in(BodyPart::Arm) && !self.is(who, Restriction::ArmPinned)
    }

    /// Whether both his arms are pinned.
    pub(crate) fn has_no_arm(&self, who: Who) -> bool {
        self.in_force_on(who).filter(|it| it.restricts == Some(Restriction::ArmPinned)).count() > 1
    }

    /// Where he stood as the round began.
    pub(crate) fn stood_at(&self, who: Who) -> Distance {
        self.plan(who).came_from.unwrap_or(self.status(who).position)
    }

    pub(crate) fn lies_at(&self, item: ItemId) -> Option<Distance> {
        self.ground.iter().find(|(lying, _)| *lying == item).map(|(_, place)| *place)
    }

    /// Where a thing is for `who` to pick up, unless it is at his own hand.
    pub(crate) fn place_of(&self, item: ItemId, who: Who) -> Option<Distance> {
        let holders = self.holders(item);
        let has_it =
            |other: &Who| holders.contains(*other) || self.status(*other).wields == Some(item);
        let with_somebody = self.everybody().find(has_it).map(|other| self.status(other).position);
        let is_elsewhere =
            |place: &Distance| *place != self.status(who).position && !holders.contains(who);
        with_somebody.or(self.lies_at(item)).filter(is_elsewhere)
    }
}
