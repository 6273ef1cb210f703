//! One attack on its own: a fight of two, of which only the attacker's action is played.

use dice_core::{Chance, Flow, Game, Rounds, Who, cast::Stands, tuning::Tuning};

use super::{Character, Harm, harm::Score, stage::Stage};
use crate::fight::{
    Conduct, Decider, Error, FightState, Phase, Problem, Situation, acting::Acting,
    forget::keep_only_harm, legal::legal,
};
use crate::rules::Event;
use crate::sheet::Status;

pub(super) const ATTACKER: Who = Who(0);
pub(super) const TARGET: Who = Who(1);

/// A [`Shot`](crate::format::Shot) or a [`Melee`](crate::format::Melee): a fight of two, in which one acts once.
#[derive(Clone, Debug)]
pub struct LoneAttack<How> {
    pub(super) stage: Stage,
    pub(super) conduct: Conduct,
    pub(super) how: How,
}

dice_core::clone_in_place! {
    /// A [`Shot`](crate::format::Shot) or a [`Melee`](crate::format::Melee) in progress.
    #[derive(Debug, PartialEq, Eq, Hash)]
    pub struct AttackState {
        pub(super) fight: FightState,
        score: Score,
    }
}

impl<How> Decider for LoneAttack<How> {
    fn conduct(&self, _: Situation<'_>, _: &mut impl Chance<Event>) -> Result<Conduct, Error> {
        Ok(self.conduct)
    }
}

impl<How> LoneAttack<How> {
    /// Checks that he can make it, as the scene begins.
    pub(super) fn new(stage: Stage, conduct: Conduct, how: How) -> Result<Self, Error> {
        let (scene, status) = (&stage.scene, stage.scene.statuses[ATTACKER]);
        if !status.stands() || status.shock() > 0 {
            let name = scene.cast.name(ATTACKER).into();
            return Err(Error::new(scene.cast.path(ATTACKER), Problem::CannotAct { name }));
        }
        legal(&Situation::of(ATTACKER, scene, &scene.start()), conduct)?;
        Ok(Self { stage, conduct, how })
    }

    /// The attacker and the target in `state`, ready for the next call.
    pub fn characters(&self, state: &AttackState) -> [Character; 2] {
        [ATTACKER, TARGET]
            .map(|who| self.stage.character(who, &state.fight.statuses[who], &state.fight.ledger))
    }

    /// The names that events point to: the attacker's, then the target's.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }
}

impl<How> Game for LoneAttack<How> {
    type State = AttackState;
    type Outcome = Harm;
    type Event = Event;

    fn start(&self) -> AttackState {
        let mut fight = FightState { phase: Phase::Act(ATTACKER), ..self.stage.start() };
        fight.order.clear();
        AttackState { fight, score: Score::default() }
    }

    #[inline]
    fn step(&self, state: &mut AttackState, chance: &mut impl Chance<Event>) -> Flow {
        let phase = state.fight.phase;
        let mut acting = Acting::new(&self.stage, &mut state.fight, self, chance);
        let rest = match phase {
            Phase::Autofire(volley, stage) => acting.go_on_firing(volley, stage, &[]),
            Phase::Spraying(sweep, spray) => acting.go_on_spraying(sweep, spray),
            _ => acting.carry_out(ATTACKER, self.conduct),
        };
        state.score.add(acting.hit);
        state.fight.phase = rest.unwrap_or(Phase::Over);
        match state.fight.check_abilities() {
            Err(error) => Flow::Illegal(error.into()),
            Ok(()) if rest.is_some() => Flow::Continue,
            Ok(()) => Flow::Over,
        }
    }

    fn outcome(&self, state: &AttackState, _rounds: u32) -> Harm {
        state.score.harm_to(&state.fight.statuses[TARGET])
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }

    /// Once the attack has begun, all that tells is the harm to the target, unless abilities look on.
    fn tuning(&self) -> Tuning<'_, AttackState> {
        Tuning::trusted(!self.stage.abilities.has_own()).forget(
            |AttackState { fight, .. }: &mut AttackState| {
                if fight.phase != Phase::Act(ATTACKER) && self.stage.abilities.is_empty() {
                    fight.statuses[ATTACKER] = Status::default();
                    keep_only_harm(&mut fight.statuses[TARGET]);
                }
            },
        )
    }
}
