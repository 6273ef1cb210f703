//! A pull of the trigger: what is declared, and the pool that follows from it.

use dice_core::{Who, in_range};

use crate::{
    DefenseRule, Error, Gun, Source, Status, bullet::Bullet, cast::Cast, event::Dice, ranges,
    status::Statuses, status::Whom, volley::Volley,
};

/// The most dice that aiming gives.
pub(crate) const MAX_AIM: u8 = 3;
/// The dice that a point of Willpower gives.
pub(crate) const WILLPOWER: i32 = 3;

/// How a shot is fired.
///
/// ```
/// let run = nwod_homerules::Trigger::bullets(3).willpower(true);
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
    /// A plain shot of this many bullets.
    pub const fn bullets(bullets: i32) -> Self {
        Self { bullets, mounted: false, willpower: false, modifier: 0, spray_rest: false }
    }

    /// Whether the gun is mounted.
    pub const fn mounted(self, mounted: bool) -> Self {
        Self { mounted, ..self }
    }

    /// Whether a point of Willpower is spent.
    pub const fn willpower(self, willpower: bool) -> Self {
        Self { willpower, ..self }
    }

    /// The game master's modifier.
    pub const fn modifier(self, modifier: i32) -> Self {
        Self { modifier, ..self }
    }

    /// Whether the bullets left after a miss are sprayed at the target's sector.
    pub const fn spray_rest(self, spray_rest: bool) -> Self {
        Self { spray_rest, ..self }
    }

    /// Checks it against the gun, and the rounds in that.
    pub(crate) fn check(self, gun: &Gun, shooter: &Status) -> Result<(), Error> {
        in_range("modifier", self.modifier, ranges::MODIFIER)?;
        gun.check_bullets(self.bullets, shooter.rounds_in(gun))
    }
}

/// A shot as declared.
pub(crate) struct Firing<'a> {
    pub(crate) shooter: Who,
    pub(crate) target: Who,
    pub(crate) gun: &'a Gun,
    pub(crate) distance_m: f64,
    pub(crate) cover: i32,
    pub(crate) trigger: Trigger,
    /// The target has attacked the shooter, whatever their sheets say.
    pub(crate) shooter_attacked: bool,
}

impl Firing<'_> {
    /// Checks the shot, works out its pools, and spends the shooter's aim and the target's Defense.
    pub(crate) fn begin(&self, cast: &Cast, statuses: &mut impl Statuses) -> Result<Volley, Error> {
        let Self { shooter: who, target, gun, distance_m, trigger, .. } = *self;
        let (sheet, status, house) = (cast.sheet(who), statuses[who], cast.options.is_house());
        trigger.check(gun, &status)?;
        let band = gun.band(distance_m, status.aimed > 0)?;
        let bullets = statuses[who].take_up(gun, trigger.bullets)?;

        let defense = match self.defense_counts(cast, &statuses[target]) {
            true => cast.sheet(target).spend_defense(&mut statuses[target]),
            false => 0,
        };
        statuses[who].note_attack(target, false);
        let as_written = |dice| if house { 0 } else { dice };
        let pool = [
            (Source::Dexterity, sheet.dexterity),
            if sheet.firearms > 0 { (Source::Firearms, sheet.firearms) } else { UNSKILLED },
            (Source::Weapon, gun.to_hit + as_written(band.damage)),
            (Source::Range, band.modifier),
            (Source::Cover, -self.cover),
            (Source::TooWeak, -i32::from(sheet.strength < gun.strength)),
            (Source::Wounds, sheet.wound_penalty(&status)),
            (Source::Defense, -defense),
            (Source::Armor, as_written(-cast.sheet(target).armor.ratings().ballistic)),
            (Source::Autofire, as_written(autofire_as_written(trigger.bullets))),
            (Source::Modifier, trigger.modifier),
        ];
        let first_only = [
            (Source::Aiming, status.aimed.into()),
            (Source::Willpower, if trigger.willpower { WILLPOWER } else { 0 }),
        ];
        let [weak, middling, steady] = cast.options.variant.recoil;
        let recoil = match sheet.strength {
            _ if trigger.mounted => steady,
            ..=4 => weak,
            5 => middling,
            6.. => steady,
        };
        Ok(Volley {
            shooter: who,
            bullet: Bullet::new(Some(who), gun, band, (target, cast.sheet(target))),
            bullets,
            pool,
            first_only,
            recoil,
            again: gun.again,
            sprays: trigger.spray_rest,
        })
    }

    /// House rules: only if he attacked this shooter in this turn or the last. As written: within 2 m.
    fn defense_counts(&self, cast: &Cast, target: &Status) -> bool {
        if !cast.options.is_house() {
            return self.distance_m <= 2.0;
        }
        let any_kind = cast.options.defense == DefenseRule::AnyAttack;
        let mut attacks = [target.attacked_now, target.attacked_before].into_iter().flatten();
        self.shooter_attacked
            || attacks.any(|a| a.target == Whom::Here(self.shooter) && (a.melee || any_kind))
    }
}

/// A combat skill at 0.
pub(crate) const UNSKILLED: Dice = (Source::Unskilled, -1);

fn autofire_as_written(bullets: i32) -> i32 {
    match bullets {
        ..3 => 0,
        3..10 => 1,
        10..20 => 2,
        20.. => 3,
    }
}
