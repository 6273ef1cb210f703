//! A blow (Czech: boj nablízko).

use dice_core::{Chance, Lineup, Who};

use super::defense::{WILLPOWER, defense_left, skill, spend_defense, wound_penalty};
use super::event::{Dice, Named, roll_naming};
use super::{Event, Hit, Purpose, Sheets, Source, body::capped};
use crate::sheet::{Habits, MeleeWeapon, Sheet, Status};

/// How a blow is struck.
///
/// ```
/// assert!(nwod_homerules::rules::Swing::default().head(true).head);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Swing {
    /// Whether it is aimed at the head.
    pub head: bool,
    /// Whether a point of Willpower is spent.
    pub willpower: bool,
    /// The game master's modifier.
    pub modifier: i32,
    /// Whether he strikes with the fist, whatever he holds.
    pub unarmed: bool,
}

impl Swing {
    dice_core::setters!(head: bool, willpower: bool, modifier: i32, unarmed: bool);

    /// His usual blow, with his fist if he holds a gun.
    pub(crate) const fn with_what_he_has(sheet: &Sheet) -> Self {
        Self { unarmed: sheet.habits.unarmed || sheet.gun().is_some(), ..Self::usual(sheet) }
    }

    /// His usual blow.
    pub(crate) const fn usual(sheet: &Sheet) -> Self {
        let Habits { head, modifier, unarmed, .. } = sheet.habits;
        Self { head, modifier, unarmed, willpower: false }
    }
}

/// Who strikes whom, with what and how.
pub(crate) struct Blow {
    pub(crate) attacker: Who,
    pub(crate) target: Who,
    pub(crate) weapon: MeleeWeapon,
    pub(crate) swing: Swing,
    /// The dice that abilities add.
    pub(crate) abilities: i32,
}

impl Blow {
    #[inline]
    pub(crate) fn pool(&self, sheets: &Sheets, [status, his]: [&Status; 2]) -> [Dice; 10] {
        let Self { attacker, target, weapon, swing, abilities } = *self;
        let sheet = &sheets[attacker];
        let (source, dots) = match weapon.brawl {
            true => (Source::Brawl, sheet.brawl),
            false => (Source::Weaponry, sheet.weaponry),
        };
        [
            (Source::Strength, sheet.strength),
            skill(source, dots),
            (Source::Weapon, weapon.dice),
            (Source::Wounds, wound_penalty(sheet, status)),
            (Source::Defense, -defense_left(&sheets[target], his)),
            (Source::Armor, -sheets[target].armor.general),
            (Source::Head, if swing.head { -3 } else { 0 }),
            (Source::Willpower, if swing.willpower { WILLPOWER } else { 0 }),
            (Source::Modifier, swing.modifier),
            (Source::Ability, abilities),
        ]
    }

    /// One roll, whose successes are the damage.
    pub(crate) fn strike(
        &self,
        sheets: &Sheets,
        statuses: &mut Lineup<Status>,
        named: Named<'_>,
        chance: &mut impl Chance<Event>,
    ) -> Option<Hit> {
        let Self { attacker, target: who, weapon, .. } = *self;
        let pool = self.pool(sheets, [&statuses[attacker], &statuses[who]]);
        statuses[attacker].note_attack(who, true);
        spend_defense(&sheets[who], &mut statuses[who]);
        let hit =
            Hit::of(roll_naming(chance, attacker, Purpose::Attack, (&pool, named), weapon.again));
        if hit.is_none() {
            chance.tell(|| Event::Missed { who });
        }
        hit
    }

    /// A wound to the head of enough points can knock him out.
    pub(crate) fn stun(
        &self,
        points: u32,
        sheets: &Sheets,
        status: &mut Status,
        chance: &mut impl Chance<Event>,
    ) {
        let (who, target) = (self.target, sheets.body(self.target, status));
        let stuns_from =
            if sheets.options.is_house() { target.sheet.stamina } else { target.sheet.size };
        if self.swing.head
            && points >= stuns_from.unsigned_abs()
            && target.roll_stamina(Purpose::Knockout, chance) == 0
        {
            target.status.knocked_out = target.status.knocked_out.max(capped(points));
            chance.tell(|| Event::KnockedOut { who, turns: points });
        }
    }
}
