//! All that changes in a fight.

use dice_core::{Group, Lineup, Who, ability::Ledger, cast::Stands};
use enumset::EnumSet;

use super::{Intent, Plan, Status, status::Fall};
use crate::rules::{BodyPart, Conditions, Dose, Lasts, Restriction};
use crate::sheet::{Distance, ItemId};

dice_core::clone_in_place! {
    /// A round or a fight in progress.
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    pub struct State {
        pub(crate) statuses: Lineup<Status>,
        pub(crate) plans: Vec<Plan>,
        /// Those who have declared for themselves, and are not asked again in this round.
        pub(crate) settled: Group,
        /// Those for whom this round has to be worked out in full. Each of the others only waits, or wounds
        /// those beside him with his usual arms. Whatever does more to somebody than take hit points adds him.
        pub(crate) stirring: Group,
        /// Whether those who stand may be in more than one place.
        pub(crate) is_spread: bool,
        pub(crate) conditions: Conditions,
        pub(crate) doses: Vec<Dose>,
        /// Who has hold of which item, other than as his weapon.
        pub(crate) grips: Vec<(ItemId, Who)>,
        /// Where things lie. One that has no place is within everybody's reach.
        pub(crate) ground: Vec<(ItemId, Distance)>,
        /// A thing for each dose of its poison that is gone.
        pub(crate) used_doses: Vec<ItemId>,
        pub(crate) ledger: Ledger,
        pub(crate) phase: Phase,
    }
}

/// What comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    #[default]
    BeforeTheFight,
    /// Tactics declare, from this place in their order on.
    Intents(u8),
    /// A player has heard those intents, and declares his own.
    Declaring(Who),
    Clash(Clash),
    End,
    Poison,
}

impl Phase {
    pub(crate) const NEW_ROUND: Self = Self::Intents(0);
}

/// One attacker against one of his targets, who may be attacking him back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clash {
    pub(crate) who: Who,
    pub(crate) target: Who,
    /// Once nobody is left who could stop another, his place in the order. Nobody before it attacks any more.
    pub(crate) in_turn: Option<u8>,
}

impl State {
    pub(crate) fn of(statuses: Lineup<Status>) -> Self {
        let plans = statuses.iter().map(|status| Plan::idle(status.fall())).collect();
        Self { is_spread: are_spread(&statuses), statuses, plans, ..Self::default() }
    }

    /// In bytes.
    pub(crate) fn size(&self) -> usize {
        let fighters = self.plans.len() * (size_of::<Status>() + size_of::<Plan>());
        let rare = size_of_val(&*self.conditions.all)
            + size_of_val(&*self.doses)
            + size_of_val(&*self.grips);
        size_of::<Self>() + fighters + rare + self.ledger.size()
    }

    #[inline]
    pub(crate) fn everybody(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        Who::all(self.plans.len())
    }

    /// Those who are neither out nor gone.
    #[inline]
    pub(crate) fn standing(&self) -> Group {
        self.statuses.standing()
    }

    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this scene.
    pub fn status(&self, who: Who) -> &Status {
        &self.statuses[who]
    }

    pub(crate) fn intent(&self, who: Who) -> &Intent {
        &self.plans[who].intent
    }

    #[inline(always)]
    pub(crate) fn declare(&mut self, who: Who, intent: &Intent) {
        let plan = &mut self.plans[who];
        (plan.intent, plan.pending) = (*intent, intent.targets);
    }

    /// How far along the line `to` is from `from`.
    pub(crate) fn offset(&self, from: Who, to: Who) -> Distance {
        self.statuses[to].position - self.statuses[from].position
    }

    #[inline]
    pub(crate) fn gap(&self, a: Who, b: Who) -> Distance {
        self.offset(a, b).abs()
    }

    #[inline]
    pub(crate) fn in_contact(&self, a: Who, b: Who) -> bool {
        self.offset(a, b) == Distance::CONTACT
    }

    /// Whether `other` stands between him and his `goal`, or at it.
    pub(crate) fn is_on_the_way(&self, who: Who, other: Who, goal: Who) -> bool {
        self.gap(who, other) + self.gap(other, goal) == self.gap(who, goal)
    }

    /// Where he stood as the round began.
    pub(crate) fn stood_at(&self, who: Who) -> Distance {
        self.plans[who].came_from.unwrap_or(self.statuses[who].position)
    }

    #[inline]
    pub(crate) fn has_both_arms(&self, who: Who) -> bool {
        !self.statuses[who].is_hurt_in(BodyPart::Arm)
            && !self.conditions.is(who, Restriction::ArmPinned)
    }

    /// Who has hold of an item, other than as his weapon.
    pub(crate) fn holders(&self, item: ItemId) -> Group {
        self.grips.iter().filter(|(held, _)| *held == item).map(|(_, holder)| *holder).collect()
    }

    pub(crate) fn wielder(&self, item: ItemId) -> Option<Who> {
        self.everybody().find(|who| self.statuses[*who].hands.weapon == Some(item))
    }

    pub(crate) fn lies_at(&self, item: ItemId) -> Option<Distance> {
        self.ground.iter().find(|(lying, _)| *lying == item).map(|(_, place)| *place)
    }

    /// Where a thing is for `who` to pick up, unless it is at his own hand.
    pub(crate) fn place_of(&self, item: ItemId, who: Who) -> Option<Distance> {
        let holders = self.holders(item);
        let has_it = (holders | self.wielder(item).into_iter().collect()).first();
        let is_elsewhere =
            |place: &Distance| *place != self.statuses[who].position && !holders.contains(who);
        has_it.map(|it| self.status(it).position).or(self.lies_at(item)).filter(is_elsewhere)
    }

    /// A hold ends when the holder turns to somebody else or is out, or the two have parted.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        let Self { statuses, plans, conditions, .. } = self;
        conditions.all.retain(|it| match (it.lasts, it.by.and_then(|by| by.present())) {
            (Lasts::Held, Some(holder)) => {
                statuses[holder].position == statuses[it.on].position
                    && statuses[holder].stands()
                    && plans[holder].intent.stays_with(it.on)
            }
            _ => true,
        });
    }

    /// Gives hit points back, up to his `full` number, and says how many. The dead get none.
    pub(super) fn heal(&mut self, who: Who, points: i32, full: i32) -> i32 {
        let status = &mut self.statuses[who];
        let healed = if status.dead { 0 } else { points.min(full.saturating_sub(status.hp)) };
        status.hp += healed;
        if status.hp == full && points > 0 {
            self.recover(who);
        }
        healed
    }

    /// With all his hit points back, serious wounds are gone.
    pub(crate) fn recover(&mut self, who: Who) {
        self.statuses[who].serious_wounds.clear();
        self.plans[who].serious_wounds.clear();
        self.conditions.lift(who, |it| it.lasts == Lasts::UntilHealed);
    }

    /// Wipes how far below 0 anybody is, and poisons that will not work within the fight.
    pub(crate) fn forget_the_fallen(&mut self, spared: Group) {
        for who in (Group::first_few(self.plans.len()) - self.standing() - spared).iter() {
            let (status, plan) = (&mut self.statuses[who], &mut self.plans[who]);
            status.hp = status.hp.max(0);
            if !plan.can_act() {
                (plan.fall, plan.began) = (Fall::Out, plan.began.min(Fall::Out));
                (status.loaded, status.aim) = (true, None);
                // One who has only left may be back for a further fight.
                if status.is_out() {
                    status.serious_wounds = EnumSet::new();
                }
            }
        }
        let statuses = &self.statuses;
        let can_feel_it = |who: Who| spared.contains(who) || !statuses[who].is_out();
        self.doses.retain(|dose| dose.venom.latency.is_some() && can_feel_it(dose.victim));
    }
}

pub(super) fn are_spread(statuses: &Lineup<Status>) -> bool {
    let mut places = statuses.standing().iter().map(|who| statuses[who].position);
    places.next().is_some_and(|first| places.any(|place| place != first))
}
