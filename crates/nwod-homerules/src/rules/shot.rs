//! A shot, or a run of autofire, bullet by bullet (Czech: střelecký souboj, střelba dávkou).

use dice_core::{Chance, Lineup, Who};

use super::defense::{WILLPOWER, defense_left, skill, spend_defense, wound_penalty};
use super::event::{Dice, Named, roll_naming};
use super::{DefenseRule, Event, Hit, Options, Purpose, Sheets, Source, bullet::Bullet};
use crate::sheet::{Gun, Habits, RangeBand, Sheet, Status};

/// The most dice that aiming gives.
pub(crate) const MAX_AIM: u8 = 3;

/// How a shot is fired.
///
/// ```
/// let run = nwod_homerules::rules::Trigger::bullets(3).willpower(true);
/// assert_eq!(run.bullets, 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Trigger {
    /// How many bullets; more than one is autofire.
    pub bullets: i32,
    /// Whether the gun is mounted.
    pub mounted: bool,
    /// Whether a point of Willpower is spent.
    pub willpower: bool,
    /// The game master's modifier.
    pub modifier: i32,
    /// Whether the bullets left after a miss are sprayed at the target's sector.
    pub spray_rest: bool,
}

impl Trigger {
    /// His usual shot.
    pub(crate) const fn usual(sheet: &Sheet) -> Self {
        let Habits { bullets, mounted, spray_rest, modifier, .. } = sheet.habits;
        Self { bullets, mounted, spray_rest, modifier, willpower: false }
    }

    /// A plain shot of this many bullets.
    pub const fn bullets(bullets: i32) -> Self {
        Self { bullets, mounted: false, willpower: false, modifier: 0, spray_rest: false }
    }

    dice_core::setters!(mounted: bool, willpower: bool, modifier: i32, spray_rest: bool);
}

/// Who aims at whom, and how the two stand.
pub(crate) struct Aimed {
    pub(crate) shooter: Who,
    pub(crate) target: Who,
    pub(crate) distance_m: f64,
    pub(crate) band: RangeBand,
    pub(crate) cover: i32,
    /// The table's word that the target has attacked the shooter, whatever their sheets say.
    pub(crate) is_provoked: bool,
}

impl Aimed {
    /// He pulls the trigger, which spends his aim and the target's Defense.
    #[inline(always)]
    pub(crate) fn fire(
        &self,
        gun: &Gun,
        trigger: Trigger,
        sheets: &Sheets,
        statuses: &mut Lineup<Status>,
    ) -> Volley {
        let Self { shooter, target, .. } = *self;
        let volley = self.volley(gun, trigger, sheets, [&statuses[shooter], &statuses[target]]);
        if volley.defense > 0 {
            spend_defense(&sheets[target], &mut statuses[target]);
        }
        statuses[shooter].note_attack(target, false);
        volley
    }

    /// What he would fire, with him and his target as they are.
    #[inline(always)]
    pub(crate) fn volley(
        &self,
        gun: &Gun,
        trigger: Trigger,
        sheets: &Sheets,
        [status, his]: [&Status; 2],
    ) -> Volley {
        let Self { shooter, target, band, cover, .. } = *self;
        let sheet = &sheets[shooter];
        let defends = self.defense_counts(&sheets.options, his);
        let defense = if defends { defense_left(&sheets[target], his) } else { 0 };
        let (aim, wounds) = (status.aimed, wound_penalty(sheet, status));

        Volley {
            shooter,
            bullet: Bullet::new(Some(shooter), gun, band.damage as u8, (target, sheets)),
            bullets: trigger.bullets as u16,
            dexterity: sheet.dexterity as i16,
            firearms: sheet.firearms as i16,
            range: band.modifier as i16,
            damage: band.damage as i16,
            cover: cover as i16,
            wounds: wounds as i16,
            defense: defense as i16,
            modifier: trigger.modifier as i16,
            recoil: recoil(sheet, trigger.mounted, &sheets.options) as i16,
            abilities: 0,
            aim,
            is_too_weak: sheet.strength < gun.strength,
            willpower: trigger.willpower,
            spray_rest: trigger.spray_rest,
        }
    }

    /// House rules: only if he attacked this shooter in this turn or the last. As written: within 2 m.
    #[inline]
    pub(crate) fn defense_counts(&self, options: &Options, target: &Status) -> bool {
        if !options.is_house() {
            return self.distance_m <= 2.0;
        }
        let any_kind = options.defense == DefenseRule::AnyAttack;
        let mut attacks = [target.attacked_now, target.attacked_before].into_iter().flatten();
        self.is_provoked
            || attacks.any(|it| it.target == self.shooter.into() && (it.melee || any_kind))
    }
}

/// What the moment of the shot has settled, for all its bullets, whatever the game master changes meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Volley {
    pub(crate) shooter: Who,
    pub(crate) bullet: Bullet,
    pub(super) bullets: u16,
    dexterity: i16,
    firearms: i16,
    range: i16,
    damage: i16,
    cover: i16,
    wounds: i16,
    defense: i16,
    modifier: i16,
    recoil: i16,
    /// The dice that abilities add.
    pub(crate) abilities: i16,
    aim: u8,
    is_too_weak: bool,
    willpower: bool,
    pub(crate) spray_rest: bool,
}

/// How far aimed fire has come. Hit and damage are steps of their own, so that states merge between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// The next bullet rolls to hit, with the successes `carried` from the one before.
    Hit { fired: u16, carried: u32 },
    /// The last one fired has hit, and rolls for damage.
    Damage { fired: u16, hit: u32 },
    /// Aimed fire has ended. A miss can leave some bullets `unfired`.
    Over { unfired: u16 },
}

impl Stage {
    pub(crate) const FIRST: Self = Self::Hit { fired: 0, carried: 0 };
    const ALL_FIRED: Self = Self::Over { unfired: 0 };
}

impl Volley {
    /// The pool to hit. Aim and Willpower count for the first bullet. Each further one loses the
    /// recoil so far, and gains the successes `carried` from the bullet before.
    #[inline]
    pub(crate) fn pool(&self, fired: u16, carried: u32, gun: &Gun, sheets: &Sheets) -> [Dice; 14] {
        let as_written = |dice| if sheets.options.is_house() { 0 } else { dice };
        let [this, that] = match fired {
            0 => [
                (Source::Aiming, self.aim.into()),
                (Source::Willpower, if self.willpower { WILLPOWER } else { 0 }),
            ],
            _ => [
                (Source::Recoil, -i32::from(self.recoil) * i32::from(fired)),
                (Source::Carried, carried.cast_signed()),
            ],
        };
        [
            (Source::Dexterity, self.dexterity.into()),
            skill(Source::Firearms, self.firearms.into()),
            (Source::Weapon, gun.to_hit + as_written(self.damage.into())),
            (Source::Range, self.range.into()),
            (Source::Cover, -i32::from(self.cover)),
            (Source::TooWeak, -i32::from(self.is_too_weak)),
            (Source::Wounds, self.wounds.into()),
            (Source::Defense, -i32::from(self.defense)),
            (Source::Armor, as_written(-sheets[self.bullet.target].armor.ballistic)),
            (Source::Autofire, as_written(autofire_as_written(self.bullets))),
            (Source::Modifier, self.modifier.into()),
            (Source::Ability, self.abilities.into()),
            this,
            that,
        ]
    }

    /// Plays one stage. Gives the next, and any bullet that has hit in this one. Each is a wound of its own.
    #[inline]
    pub(crate) fn step(
        &self,
        (stage, named): (Stage, Named<'_>),
        gun: &Gun,
        sheets: &Sheets,
        statuses: &mut Lineup<Status>,
        chance: &mut impl Chance<Event>,
    ) -> (Stage, Option<Hit>) {
        let Self { shooter: who, bullet: bullet @ Bullet { target, .. }, bullets, .. } = *self;
        match stage {
            // As written there is one roll for all the bullets, whose successes are the damage.
            Stage::Hit { .. } if !sheets.options.is_house() => {
                statuses[who].spend_rounds(gun, bullets);
                let pool = self.pool(0, 0, gun, sheets);
                let points = roll_naming(chance, who, Purpose::Attack, (&pool, named), gun.again);
                if points == 0 {
                    chance.tell(|| Event::Missed { who: target });
                }
                (Stage::ALL_FIRED, Hit::of(points))
            }
            // The first miss ends aimed fire, and the bullet that missed is spent.
            Stage::Hit { fired, carried } => {
                statuses[who].spend_rounds(gun, 1);
                let (pool, fired) = (self.pool(fired, carried, gun, sheets), fired + 1);
                if fired == bullets {
                    // The last carries nothing over, so it needs no second step.
                    (Stage::ALL_FIRED, bullet.fire((&pool, named), chance))
                } else if let Some(hit) = bullet.roll_hit((&pool, named), chance) {
                    (Stage::Damage { fired, hit }, None)
                } else {
                    (Stage::Over { unfired: bullets - fired }, None)
                }
            }
            Stage::Damage { fired, hit } => {
                (Stage::Hit { fired, carried: hit }, Some(bullet.roll_damage(hit, chance)))
            }
            Stage::Over { .. } => (stage, None),
        }
    }
}

/// The dice that each further bullet loses: 2; 1 at Strength 5; none from 6, or with a mounted gun.
#[inline]
fn recoil(shooter: &Sheet, mounted: bool, options: &Options) -> i32 {
    let [weak, middling, steady] = options.variant.recoil;
    match shooter.strength {
        _ if mounted => steady,
        ..=4 => weak,
        5 => middling,
        6.. => steady,
    }
}

fn autofire_as_written(bullets: u16) -> i32 {
    match bullets {
        ..3 => 0,
        3..10 => 1,
        10..20 => 2,
        20.. => 3,
    }
}
