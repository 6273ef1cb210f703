//! Being put out (Czech: vyřazení z boje a bezvědomí), and being healed.

use dice_core::{Chance, Group, Who};

use crate::{Event, Lasts, State, course_of_a_round::Actor, fighter::Fall, scene::Scene, set::Set};

impl Scene {
    /// What has been done to him takes hold: at once in a given order, and else at the round's end.
    pub(crate) fn take_stock(&self, who: Who, state: &mut State, chance: &mut impl Chance<Event>) {
        state.enforce(who);
        if std::mem::take(&mut state.plan_mut(who).is_disarmed) {
            self.drop_weapon(who, state);
        }
        let Actor { status, plan } = &mut state.fighters[who];
        status.serious_wounds = status.serious_wounds.union(plan.serious_wounds);
        plan.serious_wounds = Set::EMPTY;
        let has_fallen = status.fall() > plan.fall;
        plan.fall = status.fall();
        if has_fallen {
            match status.fall() {
                _ if status.dead => {}
                Fall::Unconscious => chance.tell(|| Event::Faints { who }),
                _ => chance.tell(|| Event::IsOut { who }),
            }
            state.end_holds_by(who);
        }
    }

    /// A blow that he has yet to strike comes with what he has left, but a shot is lost.
    fn drop_weapon(&self, who: Who, state: &mut State) {
        let shoots = self.arms(state, who, state.intent(who)).takes_ammunition();
        let is_loose = state.status(who).wields.is_some_and(|item| self.things[item].is_loose);
        // One who has charged is hit at his target.
        let at =
            state.plan(who).charged.map_or(state.stood_at(who), |it| state.status(it).position);
        if is_loose {
            self.lose_weapon(who, at, state);
        }
        let Actor { status, plan } = &mut state.fighters[who];
        if is_loose && shoots {
            (plan.pending, plan.intent.targets, status.aim) = (Group::EMPTY, Group::EMPTY, None);
        }
    }

    /// Gives hit points back, up to his full number, and says how many. The dead get none.
    pub(crate) fn heal(&self, who: Who, points: i32, state: &mut State) -> i32 {
        let (sheet, status) = (&self.sheets[who], state.status_mut(who));
        // One who came into the scene out has shown nothing of his full number.
        let full = sheet.max_hp.or((sheet.hp > 0).then_some(sheet.hp)).unwrap_or(i32::MAX);
        let healed = if status.dead { 0 } else { points.min(full.saturating_sub(status.hp)) };
        status.hp += healed;
        if status.hp == full && points > 0 {
            state.recover(who);
        }
        healed
    }
}

impl State {
    /// With all his hit points back, serious wounds are gone.
    pub(crate) fn recover(&mut self, who: Who) {
        let Actor { status, plan } = &mut self.fighters[who];
        (status.serious_wounds, plan.serious_wounds) = (Set::EMPTY, Set::EMPTY);
        self.conditions.retain(|c| c.on != who || c.lasts != Lasts::UntilHealed);
    }
}
