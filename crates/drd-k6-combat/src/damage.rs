//! Damage (Czech: zranění) = max(0, margin + weapon or spell - armour - shield).

use dice_core::{Chance, Who};

use crate::{
    DamageType, Effect, Event, Purpose, Source, State, Task,
    event::{Term, total},
    scene::Scene,
    successes::Win,
};

impl Scene {
    /// A wound, with all else that was `bought` along with it.
    pub(crate) fn wound(
        &self,
        win: &Win,
        bought: &[Effect],
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let Win { who, target, arms, margin, .. } = *win;
        let flat = if arms.spell.is_some() { Source::Spell } else { Source::Weapon };
        // A spell's dice are rolled once, for all its targets.
        let rolled = arms.spell.and_then(|spell| spell.dice).map_or(0, |dice| {
            let purpose = || Event::roll(who, Purpose::Spell, None, &[]);
            *state.plan_mut(who).spell_damage.get_or_insert_with(|| {
                chance.roll_for(self.variant.damage_dice(dice), purpose).count()
            })
        });
        let protection = self.protection(state, target, arms.damage_type, bought);
        let [armor, shield] = protection;
        let terms = [
            (Source::Margin, margin),
            (flat, arms.damage),
            (Source::DamageDice, rolled),
            armor,
            shield,
        ];
        let points = state.harm(target, arms.damage_type, &terms, chance);
        self.maim(win, arms.damage_type, points, state, chance);

        let Some(coated) = arms.coated.map(|item| &self.things[item]) else { return };
        // Added damage has no margin, and the armour against its own type counts afresh.
        for (dice, damage_type) in coated.added.iter().copied() {
            let rolled = chance.roll_for(self.variant.damage_dice(dice), || {
                Event::roll(who, Purpose::Added, None, &[])
            });
            let [armor, shield] = self.protection(state, target, damage_type, bought);
            let terms = [(Source::DamageDice, rolled.count()), armor, shield];
            let points = state.harm(target, damage_type, &terms, chance);
            self.maim(win, damage_type, points, state, chance);
        }
        // Poison needs a wound of at least 1, or bare skin. No spell carries it.
        let gets_through = arms.is_poisoned && (points > 0 || total(&protection) == 0);
        if let Some(poison) = coated.item.poison.as_ref().filter(|_| gets_through) {
            state.doses.push(poison.in_blood_of(target));
            if let Some(item) = arms.coated.filter(|_| arms.is_melee()) {
                self.use_a_dose(state, item);
            }
            chance.tell(|| Event::Poisoned { who: target });
        }
    }

    /// What his armour and his shield take off one type of damage, unless they were bypassed.
    pub(crate) fn protection(
        &self,
        state: &State,
        who: Who,
        damage_type: DamageType,
        bought: &[Effect],
    ) -> [Term; 2] {
        let (sheet, intent) = (&self.sheets[who], state.intent(who));
        let is_stopped = damage_type.is_stopped_by_armor();
        let armor = match sheet.armor_against.get(damage_type) {
            _ if bought.contains(&Effect::BypassArmor) => 0,
            Some(rating) => rating,
            None if is_stopped => sheet.armor.rating(),
            None => 0,
        };
        // Casting takes both hands, and so does a two-handed weapon that he takes.
        let needs_the_arm = || {
            let is_busy = !intent.targets.is_empty();
            intent.does(Task::Ward) || (is_busy && !self.arms(state, who, intent).has_shield)
        };
        let shields = state.status(who).shield.is_some()
            && is_stopped
            && !bought.contains(&Effect::BypassShield)
            && !needs_the_arm()
            && state.has_both_arms(who);
        [(Source::Armor, -armor), (Source::Shield, -i32::from(shields))]
    }

    /// One wound greater than his Physique is serious, unless it is psychic or incorporeal.
    fn maim(
        &self,
        win: &Win,
        damage_type: DamageType,
        points: i32,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let is_bodily = !matches!(damage_type, DamageType::Psychic | DamageType::Incorporeal);
        if self.serious_wounds && is_bodily && points > self.sheets[win.target].physique.max(0) {
            let part = state.intent(win.who).body_part;
            state.plan_mut(win.target).serious_wounds.insert(part);
            chance.tell(|| Event::SeriouslyWounded { who: win.target, part });
        }
    }
}

impl State {
    /// Takes the sum of `terms`, not below 0, off his hit points.
    pub(crate) fn harm(
        &mut self,
        who: Who,
        damage_type: DamageType,
        terms: &[Term],
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let (points, status) = (total(terms).max(0), self.status_mut(who));
        status.hp = status.hp.saturating_sub(points);
        chance.tell(|| {
            let terms = terms.iter().copied().collect();
            Event::Wounded { who, damage_type, terms, points, hp: status.hp }
        });
        points
    }
}
