//! damage = max(0, margin + weapon or spell - armour - shield)

use dice_core::{Chance, Who};

use super::{Arena, Phase, State, spend::Win};
use crate::{
    Attribute, DamageType, Effect, Event, Means, Purpose, Reason, Source, Task,
    event::{Term, d6, total},
};

impl Arena {
    /// `bought` has a bit for each effect that was bought along with the wound.
    #[inline]
    pub(super) fn wound(
        &self,
        win: &Win,
        bought: u16,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let Win { who, target, arms, margin } = *win;
        let damage = match arms.bolt {
            None => (Source::Weapon, arms.damage),
            // Its dice are rolled once, for all its targets.
            Some(bolt) => {
                let roll = || {
                    chance
                        .roll_for(bolt.dice, || Event::roll(who, Purpose::Spell, None, &[]))
                        .count() as u8
                };
                (
                    Source::DamageDice,
                    (*state.fighters[who].plan.spell_damage.get_or_insert_with(roll)).into(),
                )
            }
        };
        let [armor, shield] = self.protection(state, target, arms.damage_type, bought);
        let terms = [(Source::Margin, margin), damage, armor, shield];
        let points = state.harm(target, arms.damage_type, &terms, chance);
        self.maim(win, arms.damage_type, points, state, chance);

        for (dice, kind) in self.kits[who].added.iter().copied() {
            let rolled =
                chance.roll_for(dice, || Event::roll(who, Purpose::Added, None, &[])).count();
            let [armor, shield] = self.protection(state, target, kind, bought);
            let points =
                state.harm(target, kind, &[(Source::DamageDice, rolled), armor, shield], chance);
            self.maim(win, kind, points, state, chance);
        }

        let gets_through = points > 0 || (armor.1 == 0 && shield.1 == 0);
        let poison = arms.prop.and_then(|prop| self.props[usize::from(prop)].poison.as_ref());
        if let Some(poison) = poison.filter(|_| gets_through) {
            state.doses.push(poison.in_blood_of(target));
            chance.tell(|| Event::Poisoned { who: target });
        }
    }

    /// What his armour and his shield take off one type of damage.
    #[inline]
    fn protection(&self, state: &State, who: Who, kind: DamageType, bought: u16) -> [Term; 2] {
        let (sheet, intent) = (&self.sheets[who], &state.fighters[who].plan.intent);
        let counts = |bypass: Effect| kind.is_stopped_by_armor() && bought & bypass.bit() == 0;
        let general = if counts(Effect::BypassArmor) { sheet.armor.rating() } else { 0 };
        let own_rating =
            sheet.armor_against.get(kind).filter(|_| bought & Effect::BypassArmor.bit() == 0);
        // Casting takes both hands.
        let casts = || {
            intent.does(Task::Ward)
                || (!intent.targets.is_empty() && self.means(who, intent) == Means::Spell)
        };
        let shields =
            sheet.shield && counts(Effect::BypassShield) && !casts() && state.has_both_arms(who);
        [(Source::Armor, -own_rating.unwrap_or(general)), (Source::Shield, -i32::from(shields))]
    }

    /// One wound greater than his Physique is serious, unless it is psychic or incorporeal.
    #[inline]
    fn maim(
        &self,
        win: &Win,
        kind: DamageType,
        points: i32,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let is_bodily = !matches!(kind, DamageType::Psychic | DamageType::Incorporeal);
        if self.serious_wounds && is_bodily && points > self.sheets[win.target].physique.max(0) {
            let part = state.fighters[win.who].plan.intent.body_part;
            state.fighters[win.target].plan.new_serious |= 1 << part as u8;
            chance.tell(|| Event::SeriouslyWounded { who: win.target, part });
        }
    }

    /// Works the first poison that is due: its strength + d6 against Physique + d6.
    #[inline]
    pub(super) fn work_a_poison(
        &self,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> Phase {
        let due = |state: &State| state.doses.iter().position(|dose| dose.due_in == Some(0));
        if let Some(at) = due(state) {
            let dose = state.doses.remove(at);
            let who = dose.victim;
            chance.tell(|| Event::PoisonWorks { who });
            let strength = [(Source::Poison, dose.strength.into())];
            let (physique, reason) = self.sheets[who].rolls(Attribute::Physique, Reason::Poison);
            let attack = d6(chance, who, Purpose::Poison, None, &strength) + total(&strength);
            let margin = attack
                - d6(chance, who, Purpose::Resist, Some(reason), &physique)
                - total(&physique);
            if margin >= 0 {
                let resistance = self.protection(state, who, DamageType::Poison, 0)[0];
                let terms =
                    [(Source::Margin, margin), (Source::Poison, dose.damage.into()), resistance];
                state.harm(who, DamageType::Poison, &terms, chance);
                self.take_stock(who, state, chance);
            } else {
                chance.tell(|| Event::Resists { who });
            }
        }
        if due(state).is_some() { Phase::Poison } else { Phase::Declare }
    }
}

impl State {
    /// Takes the sum of `terms`, not below 0, off his hit points.
    #[inline]
    fn harm(
        &mut self,
        who: Who,
        damage_type: DamageType,
        terms: &[Term],
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let (points, hp) = (total(terms).max(0), &mut self.fighters[who].status.hp);
        *hp = hp.saturating_sub(points);
        chance.tell(|| Event::Wounded {
            who,
            damage_type,
            terms: terms.iter().copied().collect(),
            points,
            hp: *hp,
        });
        points
    }
}
