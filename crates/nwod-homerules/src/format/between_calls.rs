//! From a character as he is written to his [`Status`], and back. No rule lives here.

use dice_core::cast::Cast;

use super::{Attack, Bleeding, Character, Shock};
use crate::rules::MAX_AIM;
use crate::sheet::{Attacked, DamageType, Nature, Status, Track};

/// His sheet, with `status` written on it.
pub(super) fn write(sheet: &Character, status: &Status, cast: &Cast) -> Character {
    let attack = |Attacked { target, melee }| Attack::new(cast.name_of(target)).melee(melee);
    let bleeding = || Bleeding::new(status.bleeding).next_in_turns(status.bleeds_in);
    Character {
        damage: status.track.damage(),
        shock: Shock::new()
            .lasting(status.lasting_shock)
            .brief(status.brief_shock)
            .began_this_turn(status.shock_is_new),
        bleeding: status.is_bleeding().then(bleeding),
        unconscious: status.unconscious,
        surrendered: status.surrendered && !sheet.escaped,
        escaped: status.surrendered && sheet.escaped,
        knocked_out_turns: status.knocked_out.into(),
        rounds_left: status.rounds_left.map(i32::from),
        aimed_turns: status.aimed.into(),
        defense_spent: status.defense_spent.into(),
        dodging: status.dodging,
        attacked_this_turn: status.attacked_now.map(attack),
        attacked_last_turn: status.attacked_before.map(attack),
        ..sheet.clone()
    }
}

/// Reads the status off a checked sheet, whose numbers all fit.
pub(super) fn read(sheet: &Character, cast: &mut Cast) -> Status {
    let mut attacked =
        |attack: &Attack| Attacked { target: cast.somebody(&attack.target), melee: attack.melee };
    let mut track = Track::new(sheet.health() as u8);
    track.mark(DamageType::Aggravated, sheet.damage.aggravated as u32);
    track.mark(DamageType::Lethal, sheet.damage.lethal as u32);
    track.mark(DamageType::Bashing, sheet.damage.bashing as u32);
    // The dead neither bleed nor are in shock. Nor does a vampire bleed, or gauru keep his shock.
    let bleeding =
        sheet.bleeding.as_ref().filter(|_| !track.is_dead() && sheet.nature != Nature::Vampire);
    let has_none = track.is_dead() || sheet.nature == Nature::Gauru;
    let shock = if has_none { &Shock::new() } else { &sheet.shock };
    Status {
        track,
        lasting_shock: shock.lasting as u16,
        brief_shock: shock.brief as u16,
        shock_is_new: shock.began_this_turn,
        bleeding: bleeding.map_or(0, |bleeding| bleeding.successes_needed as u16),
        bleeds_in: bleeding.map_or(0, |bleeding| bleeding.next_in_turns as u8),
        doomed: false,
        unconscious: sheet.unconscious,
        surrendered: sheet.surrendered || sheet.escaped,
        knocked_out: sheet.knocked_out_turns as u16,
        rounds_left: sheet.rounds_left.map(|rounds| rounds as u16),
        aimed: sheet.aimed_turns.min(MAX_AIM.into()) as u8,
        defense_spent: sheet.defense_spent as u8,
        dodging: sheet.dodging,
        attacked_now: sheet.attacked_this_turn.as_ref().map(&mut attacked),
        attacked_before: sheet.attacked_last_turn.as_ref().map(&mut attacked),
    }
}
