//! The course of a round (Czech: průběh kola), which an attack, a round and a fight all play.
//!
//! 1. Everybody declares his intent.
//! 2. Those in conflict roll against each other, one pair at a time.
//! 3. At the round's end they have moved and done their tasks, and their wounds take their toll.

use std::hash::{Hash, Hasher};

use dice_core::{Chance, Flow, Foul, Group, Lineup, Stands, Who};

use smallvec::SmallVec;

use crate::{
    Error, Event, Intent, Status, Task,
    advantages::Condition,
    distance::Distance,
    intents::{Decider, Plan},
    items::ItemId,
    order_of_rolls::Clash,
    poison::Dose,
    scene::Scene,
};

/// An attack, a round or a fight in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) fighters: Lineup<Actor>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) doses: Vec<Dose>,
    /// Who has hold of which item, other than as his weapon.
    pub(crate) grips: Vec<(ItemId, Who)>,
    /// Where things lie. One that has no place is within everybody's reach.
    pub(crate) ground: Vec<(ItemId, Distance)>,
    /// A thing for each dose of its poison that is gone.
    pub(crate) used_doses: Vec<ItemId>,
    pub(crate) phase: Phase,
    /// For a lone attack, the attacker's margin.
    pub(crate) margin: Option<i32>,
}

dice_core::clone_in_place!(State {
    fighters,
    conditions,
    doses,
    grips,
    ground,
    used_doses,
    phase,
    margin
});

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    BeforeTheFight,
    /// His tactic declares, and then those of the fighters listed after him.
    Intents(Who),
    /// A player has heard those intents, and declares his own.
    Declaring(Who),
    Clash(Clash),
    End,
    Poison,
}

impl Phase {
    pub(crate) const NEW_ROUND: Self = Self::Intents(Who(0));
}

/// A fighter in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    pub(crate) status: Status,
    pub(crate) plan: Plan,
}

impl Stands for Actor {
    fn stands(&self) -> bool {
        self.status.stands()
    }
}

/// Hashes only what sets most states apart, since hashing is most of the work of exact odds.
impl Hash for Actor {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Status { hp, position, wields, half_paid, serious_wounds, ammunition, .. } =
            self.status;
        let Plan { intent, pending, die, spell_damage, .. } = &self.plan;
        (hp, position, wields, half_paid, serious_wounds, ammunition).hash(hasher);
        (intent.targets.first(), pending.first(), die, spell_damage).hash(hasher);
    }
}

impl Scene {
    /// Plays one step. Returns `NextRound` before the first round and after each.
    pub(crate) fn step(
        &self,
        state: &mut State,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Flow {
        match self.play_phase(state, decider, chance) {
            Ok(next) => {
                state.phase = next;
                if next == Phase::NEW_ROUND { Flow::NextRound } else { Flow::Continue }
            }
            Err(error) => Flow::Foul(Foul::new(error)),
        }
    }

    fn play_phase(
        &self,
        state: &mut State,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Result<Phase, Error> {
        match state.phase {
            Phase::BeforeTheFight => Ok(Phase::NEW_ROUND),
            Phase::Intents(first) => {
                if let Some(next) = self.declare_from(first, state, decider, chance)? {
                    return Ok(Phase::Intents(next));
                }
                self.check_tactics_reach(state)?;
                Ok(self.after_an_intent(state, chance))
            }
            Phase::Declaring(who) => {
                self.ask_intent(who, state, chance);
                Ok(self.after_an_intent(state, chance))
            }
            Phase::Clash(clash) => {
                self.clash(clash, state, decider, chance)?;
                Ok(self.next_clash(state, clash.in_turn).map_or(Phase::End, Phase::Clash))
            }
            Phase::End => {
                self.end_round(state, chance);
                Ok(self.work_a_poison(state, chance))
            }
            Phase::Poison => Ok(self.work_a_poison(state, chance)),
        }
    }

    /// The next player declares. After the last, the rolling begins.
    fn after_an_intent(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Phase {
        if let Some(who) = chance.next_to_decide(state.unsettled()) {
            return Phase::Declaring(who);
        }
        self.reveal_intents(state, chance);
        self.contest_items(state, chance);
        self.next_clash(state, None).map_or(Phase::End, Phase::Clash)
    }

    /// Moving and tasks went on while the blows fell, and so come before the toll is taken.
    fn end_round(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        if !self.is_lone_attack {
            self.move_everybody(state, chance);
            state.let_circumstances_run_out();
            state.doses.iter_mut().for_each(Dose::count_down);
        }
        for who in state.everybody() {
            self.use_up_aim_and_spell(who, state);
            state.enforce(who);
        }
        // Finishing off takes the whole round, so without an order any healing comes first.
        let mut in_turn = SmallVec::<[Who; 16]>::from_slice(&self.order);
        in_turn.retain(|who| state.intent(*who).task.is_some());
        in_turn.sort_by_key(|who| !self.has_order && state.intent(*who).does(Task::FinishOff));
        for who in in_turn {
            if let Some(task) = state.intent(who).task {
                self.do_task(who, task, state, chance);
            }
        }
        if !self.is_lone_attack {
            state.let_go();
        }
        for who in state.everybody() {
            self.take_stock(who, state, chance);
            let plan = state.plan_mut(who);
            *plan = Plan::new(Intent::WAIT, plan.fall);
        }
    }
}

impl State {
    pub(crate) fn empty() -> Self {
        let (fighters, conditions, doses, grips, ground, used_doses) = Default::default();
        Self {
            fighters,
            conditions,
            doses,
            grips,
            ground,
            used_doses,
            phase: Phase::BeforeTheFight,
            margin: None,
        }
    }

    /// In bytes.
    pub(crate) fn size(&self) -> usize {
        let Self { fighters, conditions, doses, grips, .. } = self;
        let lists = [
            size_of_val(&**fighters),
            size_of_val(&**conditions),
            size_of_val(&**doses),
            size_of_val(&**grips),
        ];
        size_of::<Self>() + lists.iter().sum::<usize>()
    }

    pub(crate) fn everybody(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        Who::all(self.fighters.len())
    }

    /// Those who are neither out nor gone.
    pub(crate) fn standing(&self) -> Group {
        self.fighters.standing()
    }

    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this scene.
    pub fn status(&self, who: Who) -> &Status {
        &self.fighters[who].status
    }

    pub(crate) fn status_mut(&mut self, who: Who) -> &mut Status {
        &mut self.fighters[who].status
    }

    pub(crate) fn plan(&self, who: Who) -> &Plan {
        &self.fighters[who].plan
    }

    pub(crate) fn plan_mut(&mut self, who: Who) -> &mut Plan {
        &mut self.fighters[who].plan
    }

    pub(crate) fn intent(&self, who: Who) -> &Intent {
        &self.plan(who).intent
    }
}
