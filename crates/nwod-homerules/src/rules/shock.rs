//! Shock (Czech: šok): what keeps a man from running about with a bullet in him.

use dice_core::Chance;

use super::body::{Body, capped};
use super::event::{roll, total};
use super::{Event, Purpose, ShockRoll, Source};
use crate::sheet::{Again, DamageType, Nature, Status};

impl Body<'_> {
    /// A wound leaves its points, less his stimulant, as shock.
    pub(crate) fn take_shock(
        &mut self,
        kind: DamageType,
        wound: u32,
        chance: &mut impl Chance<Event>,
    ) {
        use {DamageType::*, Nature::*};

        let points = wound.saturating_sub(self.sheet.stimulant.unsigned_abs());
        let was_in_shock = self.status.shock() > 0;
        let shock = match (self.sheet.nature, kind) {
            (Gauru, _) | (Vampire | Dalu | Urshul, Bashing) => return,
            (Human | Hishu | Urhan, Bashing) | (Vampire | Dalu | Urshul, Lethal) => {
                &mut self.status.brief_shock
            }
            (Human | Hishu | Urhan, Lethal) | (_, Aggravated) => &mut self.status.lasting_shock,
        };
        if points > 0 {
            *shock = shock.saturating_add(capped(points));
            self.status.shock_is_new |= !was_in_shock;
            chance.tell(|| Event::Shocked { who: self.who, points: self.status.shock() });
        }
    }

    /// At his place in the turn, he rolls against his shock. Returns whether he may act.
    pub(crate) fn shake_off_shock(&mut self, chance: &mut impl Chance<Event>) -> bool {
        let Self { who, sheet, status, options } = self;
        if !status.shock_is_new || options.shock_roll == ShockRoll::AtOnce {
            let pool = [(Source::Resolve, sheet.resolve), (Source::Stamina, sheet.stamina)];
            let shock = status.shock();
            // Successes past his shock are wasted.
            let successes = chance.merge((total(&pool), shock), |chance| {
                capped(roll(chance, *who, Purpose::Shock, &pool, Again::Ten).min(shock))
            });
            let left_over = successes.saturating_sub(status.lasting_shock);
            status.lasting_shock = status.lasting_shock.saturating_sub(successes);
            status.brief_shock = status.brief_shock.saturating_sub(left_over);
        }
        let may_act = status.shock() == 0;
        status.lapse_brief_shock();
        chance.tell(|| match may_act {
            true => Event::Recovers { who: *who },
            false => Event::LosesAction { who: *who, points: status.shock() },
        });
        may_act
    }
}

impl Status {
    /// Brief shock costs one action at most, also one that is lost to a knockout.
    pub(crate) fn lapse_brief_shock(&mut self) {
        self.brief_shock = 0;
        self.shock_is_new &= self.shock() > 0;
    }
}
