//! Damage (Czech: zranění) = max(0, margin + weapon or spell - armour - shield).

use dice_core::{Chance, Who, ability::Added};
use enumset::EnumSet;

use super::event::{Term, total};
use super::{Arms, BodyPart, Effect, Event, Purpose, Source, Variant};
use crate::sheet::{Attribute, DamageType, Sheet, Thing};

/// A success that has been spent on a wound.
#[derive(Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub(crate) who: Who,
    pub(crate) arms: &'a Arms,
    pub(crate) margin: i32,
    /// All that was bought along with it.
    pub(crate) bought: EnumSet<Effect>,
    /// What brings added damage with it.
    pub(crate) coated: Option<&'a Thing>,
    /// Whether that has a dose of poison on it.
    pub(crate) is_poisoned: bool,
    /// Where a serious wound lands, if that rule is in play.
    pub(crate) part: Option<BodyPart>,
}

/// The one who is hit, and what comes of it.
#[derive(Clone, Copy)]
pub(crate) struct Victim<'a> {
    pub(crate) who: Who,
    pub(crate) sheet: &'a Sheet,
    pub(crate) shield_is_up: bool,
    pub(crate) hp: i32,
    pub(crate) serious_wound: Option<BodyPart>,
    pub(crate) is_poisoned: bool,
}

/// Where abilities have their say in a hit. With `()`, none do.
pub(crate) trait Moments {
    /// What they add to a wound of so many points: the hit's own, or one that `is_added` to it.
    #[inline(always)]
    fn add(
        &mut self,
        _wound: (DamageType, i32),
        _is_added: bool,
        _: &mut impl Chance<Event>,
    ) -> Added<'_> {
        Added::NONE
    }

    /// It has landed.
    #[inline(always)]
    fn note(&mut self, _wound: (DamageType, i32)) {}
}

impl Moments for () {}

impl Hit<'_> {
    /// A spell's dice are rolled once for all its targets, and kept in `spell_damage`.
    #[inline(always)]
    pub(crate) fn land(
        &self,
        victim: &mut Victim<'_>,
        spell_damage: &mut Option<u8>,
        (variant, moments): (&Variant, &mut impl Moments),
        chance: &mut impl Chance<Event>,
    ) {
        let points = self.wound(victim, spell_damage, (variant, moments), chance);
        for added in self.coated.iter().flat_map(|thing| &thing.added) {
            self.add_damage(*added, victim, (variant, moments), chance);
        }
        // Poison needs a wound of at least 1, or bare skin.
        if self.is_poisoned
            && (points > 0 || total(&victim.protection(self.arms.damage_type, self.bought)) == 0)
        {
            victim.is_poisoned = true;
            chance.tell(|| Event::Poisoned { who: victim.who });
        }
    }

    /// The wound of the weapon or the spell itself.
    #[inline(always)]
    pub(crate) fn wound(
        &self,
        victim: &mut Victim<'_>,
        spell_damage: &mut Option<u8>,
        (variant, moments): (&Variant, &mut impl Moments),
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let rolled = self.arms.spell.and_then(|spell| spell.dice).map_or(0, |dice| {
            *spell_damage.get_or_insert_with(|| self.roll(dice, Purpose::Spell, variant, chance))
        });
        let terms = self.terms(victim, rolled);
        self.inflict((self.arms.damage_type, &terms), false, victim, moments, chance)
    }

    /// What that wound is made up of, with so much `rolled` on a spell's dice.
    #[inline(always)]
    pub(crate) fn terms(&self, victim: &Victim<'_>, rolled: u8) -> [Term; 5] {
        let flat = if self.arms.spell.is_some() { Source::Spell } else { Source::Weapon };
        let [armor, shield] = victim.protection(self.arms.damage_type, self.bought);
        let (margin, damage) = ((Source::Margin, self.margin), (flat, self.arms.damage.into()));
        [margin, damage, (Source::DamageDice, rolled.into()), armor, shield]
    }

    /// Added damage has no margin, and the armour against its own type counts afresh.
    pub(crate) fn add_damage(
        &self,
        (dice, damage_type): (u8, DamageType),
        victim: &mut Victim<'_>,
        (variant, moments): (&Variant, &mut impl Moments),
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let rolled = self.roll(dice, Purpose::Added, variant, chance);
        let [armor, shield] = victim.protection(damage_type, self.bought);
        let terms = [(Source::DamageDice, rolled.into()), armor, shield];
        self.inflict((damage_type, &terms), true, victim, moments, chance)
    }

    #[inline(always)]
    fn inflict(
        &self,
        (damage_type, terms): (DamageType, &[Term]),
        is_added: bool,
        victim: &mut Victim<'_>,
        moments: &mut impl Moments,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let abilities = moments.add((damage_type, total(terms)), is_added, chance);
        let points = victim.harm(damage_type, (terms, &abilities), self.part, chance);
        moments.note((damage_type, points));
        points
    }

    fn roll(
        &self,
        dice: u8,
        purpose: Purpose,
        variant: &Variant,
        chance: &mut impl Chance<Event>,
    ) -> u8 {
        let purpose = || Event::roll(self.who, purpose, None, &[]);
        chance.roll_for(variant.damage_dice(dice), purpose).count() as u8
    }
}

impl<'a> Victim<'a> {
    pub(crate) fn new(who: Who, sheet: &'a Sheet, hp: i32, shield_is_up: bool) -> Self {
        Self { who, sheet, shield_is_up, hp, serious_wound: None, is_poisoned: false }
    }

    /// What his armour and his shield take off one type of damage, unless they were bypassed.
    #[inline]
    pub(crate) fn protection(&self, damage_type: DamageType, bought: EnumSet<Effect>) -> [Term; 2] {
        let armor =
            if bought.contains(Effect::BypassArmor) { 0 } else { self.sheet.soaks(damage_type) };
        let shields = self.shield_is_up
            && damage_type.is_stopped_by_armor()
            && !bought.contains(Effect::BypassShield);
        [(Source::Armor, -armor), (Source::Shield, -i32::from(shields))]
    }

    /// Takes the sum of `terms`, not below 0, off his hit points.
    #[inline]
    pub(crate) fn harm(
        &mut self,
        damage_type: DamageType,
        (terms, abilities): (&[Term], &Added<'_>),
        part: Option<BodyPart>,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let (who, points) = (self.who, (total(terms) + abilities.total).max(0));
        self.hp = self.hp.saturating_sub(points);
        chance.tell(|| {
            let terms = terms.iter().copied().collect();
            Event::Wounded { who, damage_type, terms, points, hp: self.hp }.naming(&abilities.parts)
        });
        let is_bodily = !matches!(damage_type, DamageType::Psychic | DamageType::Incorporeal);
        self.judge_wound(points, part.filter(|_| is_bodily), chance);
        points
    }

    /// One wound greater than his Physique is serious, if it has a `part` to land on.
    #[inline]
    pub(crate) fn judge_wound(
        &mut self,
        points: i32,
        part: Option<BodyPart>,
        chance: &mut impl Chance<Event>,
    ) {
        if let Some(part) = part
            && points > self.sheet.attribute(Attribute::Physique).max(0)
        {
            self.serious_wound = Some(part);
            chance.tell(|| Event::SeriouslyWounded { who: self.who, part });
        }
    }
}
