//! What an attack is worth: the harm that its target does in a turn, times the share of him that it takes.

use dice_core::Who;

use crate::fight::acting::{blow, field_of_fire};
use crate::fight::{Situation, Sweep, moments::Assault};
use crate::rules::{Aimed, Blow, Swing, Trigger};
use crate::sheet::{Gun, Status};

/// So that there is still a best choice against the harmless, and among those out of reach.
pub(super) const TRACE: f32 = 1e-4;

/// An attacker and his target, each as he is or might be.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) who: [Who; 2],
    pub(super) statuses: [&'a Status; 2],
    pub(super) distance_m: f64,
}

impl<'a> Pair<'a> {
    /// He who chooses, and an enemy.
    #[inline(always)]
    pub(super) fn with(now: &Situation<'a>, enemy: Who) -> Self {
        let who = [now.who, enemy];
        Self { who, statuses: who.map(|it| now.status(it)), distance_m: now.distance_to(enemy) }
    }

    /// The share of the target that the attacker's usual shot takes.
    #[inline(always)]
    pub(super) fn shot(&self, now: &Situation<'_>, gun: &Gun) -> f32 {
        let (Self { who: [shooter, target], statuses, distance_m }, sheets) =
            (*self, &now.scene.sheets);
        let Some(band) = gun.band(distance_m, statuses[0].aimed > 0) else { return 0.0 };
        let cover = now.scene.cover(now.state, target);
        let aimed = Aimed { shooter, target, distance_m, band, cover, is_provoked: false };
        let mut volley = aimed.volley(gun, Trigger::usual(&sheets[shooter]), sheets, statuses);
        let defends = aimed.defense_counts(&sheets.options, statuses[1]).then_some(statuses[1]);
        let (bearing, dice) = Assault::from(&volley.bullet).foresee(now.scene, now.state, defends);
        volley.abilities = dice as i16;
        volley.share_of(statuses[1].track, gun, sheets, &bearing)
    }

    /// The same for his usual blow, once he has closed in.
    pub(super) fn blow(&self, now: &Situation<'_>) -> f32 {
        let [who, target] = self.who;
        let blow = blow(now.scene, who, target, Swing::with_what_he_has(now.sheet(who)));
        let (bearing, abilities) =
            Assault::from(&blow).foresee(now.scene, now.state, Some(self.statuses[1]));
        Blow { abilities, ..blow }.share_of(&now.scene.sheets, self.statuses, &bearing)
    }
}

/// What somebody could do to him who chooses. Each point of shock puts that off.
#[inline(always)]
pub(super) fn threat(now: &Situation<'_>, other: Who) -> f32 {
    // What lasts only a turn is left out, since exact odds forget it.
    let (who, distance_m) = ([other, now.who], now.distance_to(other));
    let lasting = who.map(|it| Status::fresh(now.status(it).track));
    let pair = Pair { who, statuses: lasting.each_ref(), distance_m };
    let harm =
        now.sheet(other).gun_in_use().map_or_else(|| pair.blow(now), |gun| pair.shot(now, gun));
    (harm + TRACE) / (1.0 + now.status(other).shock() as f32)
}

/// What his usual burst at `target` is worth: all that it does to enemies, less what it does to friends.
pub(super) fn burst(
    now: &Situation<'_>,
    gun: &Gun,
    target: Who,
    (bullets, arc_deg): (i32, i32),
) -> f32 {
    let sweep = Sweep { shooter: now.who, target, arc_deg: arc_deg as i16, split: None };
    let field = field_of_fire(now.scene, now.state, sweep);
    let each = field.threatened(bullets as u16, gun, &now.scene.sheets).map(|(bullet, count)| {
        let (who, status) = (bullet.target, now.status(bullet.target));
        let (bearing, _) = Assault { attacker: Some(now.who), ..(&bullet).into() }
            .foresee(now.scene, now.state, None);
        let worth = if status.is_down() {
            0.0
        } else {
            threat(now, who) * bullet.share_of(status.track, count, &bearing)
        };
        if now.allies().contains(who) { -worth } else { worth }
    });
    each.sum()
}
