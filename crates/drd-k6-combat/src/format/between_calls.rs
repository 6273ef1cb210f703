//! A state, written back as fighters and items. No rule lives here.

use dice_core::{Who, cast::Stands};

use super::{
    Circumstance, Fighter, Item, NaturalWeapon, Order, Poison, intents::find_spare, stage::Stage,
};
use crate::fight::{Aim, State, View};
use crate::sheet::{Distance, ItemId, Preset, ranges};

impl Stage {
    pub(super) fn fighters(&self, state: &State) -> Vec<Fighter> {
        state.everybody().map(|who| self.fighter(state, who)).collect()
    }

    pub(super) fn fighter(&self, state: &State, who: Who) -> Fighter {
        let (written, sheet, status) =
            (&self.fighters[who], &self.scene.sheets[who], state.status(who));
        let (hands, cast) = (status.hands, &self.cast);
        let weapon = |item: Option<ItemId>| self.items[item?.place()].weapon.clone();
        let coated = hands.weapon.or(sheet.touch);
        let natural = sheet.claws.or(sheet.touch).filter(|it| Some(*it) != coated).map(|item| {
            let Item { weapon, added, poison, .. } = self.item(state, item);
            NaturalWeapon { weapon: weapon.unwrap_or(Preset::Unarmed.into()), added, poison }
        });
        let coated = coated.map(|item| self.item(state, item));
        // An aim at one who has fallen would keep his sheet out of any fight without that one.
        let aim = status.aim.filter(|aim| match aim {
            Aim::At(target) => {
                status.stands() && target.present().is_none_or(|it| state.status(it).stands())
            }
            Aim::Unnamed => true,
        });
        let doses = state.doses.iter().filter(|dose| dose.victim == who);
        let conditions = state.conditions.all.iter().filter(|condition| condition.on == who);
        let is_hurt = status.hp < written.hp && written.hp > 0;
        let carries = status.spares.iter().map(|spare| written.carries[spare.place()].clone());
        let aimed_at = if let Some(Aim::At(target)) = aim { Some(target) } else { None };
        let keeps_his_second = hands.second == sheet.hands.second;
        let [counters, timers] = self.abilities.written(&state.ledger, who);
        let carries = Vec::from_iter(carries);
        let spent = Fighter::new().carries(carries.clone());
        // An order for a weapon that has been drawn or taken would keep his sheet out of the next call.
        let is_open = |Order { intent, .. }: &&Order| {
            let lies_about = |item| View { scene: self, state }.lying_about().any(|it| it == item);
            intent
                .draws
                .as_ref()
                .is_none_or(|it| find_spare(&spent, it).is_ok() || find_spare(written, it).is_err())
                && intent.item.as_ref().is_none_or(|it| self.find_item(it).map_or(true, lies_about))
        };
        Fighter {
            orders: written.orders.iter().filter(is_open).cloned().collect(),
            counters,
            timers,
            hp: status.hp.max(*ranges::HIT_POINTS.start()),
            max_hp: written.max_hp.or(is_hurt.then_some(written.hp)),
            weapon: weapon(hands.weapon).unwrap_or(Preset::Unarmed.into()),
            poison: coated.as_ref().and_then(|item| item.poison.clone()),
            added: coated.map(|item| item.added).unwrap_or_default(),
            natural_weapon: natural.filter(|it| *it != NaturalWeapon::new()),
            off_hand: if keeps_his_second {
                written.off_hand.clone()
            } else {
                weapon(hands.second)
            },
            shield: hands.shield.is_some(),
            carries,
            position: status.position(),
            loaded: status.loaded,
            ammunition: status.ammunition.map(i32::from),
            casts: status.casts.map(i32::from),
            aimed: aim.is_some(),
            aimed_at: aimed_at.map(|target| cast.name_of(target).into()),
            circumstances: conditions.map(|condition| Circumstance::of(condition, cast)).collect(),
            serious_wounds: status.serious_wounds.iter().collect(),
            poisoned: doses.map(|dose| Poison::of(dose.venom)).collect(),
            half_paid: status.half_paid.iter().collect(),
            dead: status.dead,
            escaped: status.escaped && !status.surrendered,
            surrendered: status.surrendered,
            ..written.clone()
        }
    }

    /// All that is nobody's weapon.
    pub(super) fn items(&self, state: &State) -> Vec<Item> {
        let view = View { scene: self, state };
        view.lying_about().map(|item| self.item(state, item)).collect()
    }

    fn item(&self, state: &State, item: ItemId) -> Item {
        let mut written = self.items[item.place()].clone();
        if state.used_doses.contains(&item) {
            let left = View { scene: &self.scene, state }.doses_left(item);
            written.poison = written.poison.map(|poison| poison.doses(left));
        }
        let holders = state.holders(item).iter().map(|who| self.cast.names()[who].clone());
        written
            .held_by(Vec::from_iter(holders))
            .position(state.lies_at(item).map(Distance::in_rounds))
    }
}
