//! One attack: a round of two, in which no time passes.

use dice_core::ability::AnyAbility;
use dice_core::{
    Chance, Flow, Game, Illegal, Rounds, Who, Within, cast::Cast, checked, setup, tuning::Tuning,
};

use super::{
    Fighter, Spell, Warning, WarningKind, fighter::check_place, intents::find_spell, stage::Stage,
};
use crate::fight::{
    Decider, Error, Intent, Means, Offer, Problem, Situation, State, View, clash,
    course_of_a_round::{check_abilities, take_the_toll},
    legal::legal,
    moments::begin_rolling,
    next_clash, require, reveal_intents,
};
use crate::rules::{Effects, Event, Task, Variant};
use crate::sheet::{DamageType, Distance, ranges};

const ATTACKER: Who = Who(0);
const TARGET: Who = Who(1);

setup! {
    /// One attack, with every hit spent on a wound. The crate's front page shows one.
    pub struct AttackSetup {
        required {
            /// Who attacks.
            attacker: Fighter,
            /// Who is attacked. If he has a defensive spell, he defends with it.
            target: Fighter,
        }
        optional {
            /// How far apart they are, in rounds of running.
            distance: f64 {0.0..=Distance::FURTHEST} = 0.0,
            /// Whether the target attacks back.
            mutual: bool = false,
            /// The game master's modifier to the attacker's roll.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// What the attacker uses: by default his spell, or his weapon, thrown if it can be and the target is too far to charge.
            means: Option<Means> = None,
            /// The type of damage, where the attacker's weapon has several.
            damage_type: Option<DamageType> = None,
            /// Whether the target, not attacking, is in full defence.
            full_defence: bool = false,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
            /// The spell that the attacker casts, of those that he has.
            spell: Option<Spell> = None,
            /// Other numbers than those that the author chose.
            variant: Variant = Variant::new(),
            /// House rules: abilities that everybody has.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
        }
    }
}

impl AttackSetup {
    /// Checks that the attack can be made.
    pub fn check(self) -> Result<Attack, Error> {
        self.check_ranges()?;
        check_place("distance", self.distance)?;
        let positions = [self.attacker.position, self.target.position];
        let mut roles = [("attacker", self.attacker), ("target", self.target)];
        for ((role, fighter), place) in roles.iter_mut().zip([0.0, self.distance]) {
            require(fighter.count.is_none(), "count", Problem::CountOfOne).within(*role)?;
            check_place("position", std::mem::replace(&mut fighter.position, place))
                .within(*role)?;
        }
        let mut stage = Stage::new(
            Cast::of_roles(roles)?,
            &[],
            (self.variant, self.abilities),
            self.serious_wounds,
        )?;

        let spell =
            self.spell.map(|spell| find_spell(&stage.fighters[ATTACKER], &spell)).transpose()?;
        let (means, damage_type, modifier) = (self.means, self.damage_type, self.modifier as i8);
        let attack = Intent { means, spell, damage_type, modifier, ..Intent::attack([TARGET]) };
        let (scene, mut answer) =
            (&mut stage.scene, Intent::attack(self.mutual.then_some(ATTACKER)));
        let can_ward = scene.sheets[TARGET].has_defensive_spell()
            && Situation::of(View { scene, state: &scene.start }, TARGET)
                .can(&answer.task(Task::Ward));
        if self.full_defence {
            answer.task = Some(Task::FullDefence);
        } else if can_ward && !self.mutual {
            answer.task = Some(Task::Ward);
        }

        let mut warnings = Vec::new();
        for (who, intent) in Who::each([attack, answer]) {
            if !scene.sheets[who].immobile {
                let means = View { scene, state: &scene.start }.means(who, &intent);
                scene.start.declare(who, &intent.means(means));
            } else if intent != Intent::WAIT {
                let kind = WarningKind::Immobile { name: scene.cast.name(who).into() };
                warnings.push(Warning::new("immobile", kind).within(scene.cast.path(who)));
            }
        }
        let view = View { scene, state: &scene.start };
        for who in [ATTACKER, TARGET] {
            let checked = legal(view, who, view.intent(who), scene.cast.everybody());
            checked.map_err(|error| in_our_fields(error, scene.cast.path(who)))?;
        }
        let mut start = scene.start.clone();
        reveal_intents(scene, &mut start, &mut |_, _, _| {});
        scene.start = start;
        Ok(Attack { stage, positions, warnings })
    }
}

/// An intent's error, at the field of the setup that it comes from.
fn in_our_fields(error: Error, role: &str) -> Error {
    let path = match (&error.problem, error.path.as_str()) {
        (Problem::OutOfReach { .. }, _) => "distance".into(),
        (_, "task") => "full_defence".into(),
        (_, "means" | "damage_type") if role == "attacker" => error.path,
        (_, "weapon" | "loaded" | "ammunition" | "casts") => format!("{role}.{}", error.path),
        _ => role.into(),
    };
    Error::new(path, error.problem)
}

/// An attack that can be made, from an [`AttackSetup`].
#[derive(Clone, Debug)]
pub struct Attack {
    /// Its first state has both intents declared.
    stage: Stage,
    warnings: Vec<Warning>,
    /// Those on their sheets, which the `distance` stands in for.
    positions: [f64; 2],
}

checked!(Attack, AttackSetup);

dice_core::clone_in_place! {
    /// An attack in progress.
    #[derive(Debug, PartialEq, Eq, Hash)]
    pub struct AttackState {
        round: State,
        /// The attacker's margin, if he has got to attack.
        margin: Option<i32>,
    }
}

/// How an attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AttackOutcome {
    /// The attacker's total less the target's.
    pub margin: i32,
    /// The attacker's successes.
    pub successes: u8,
    /// The hit points that the target lost.
    pub damage: i32,
    /// The hit points that the attacker lost.
    pub damage_taken: i32,
    /// Whether poison got into the target's blood. Its own damage comes later.
    pub poisoned: bool,
    /// Whether the target is out.
    pub out: bool,
}

impl Attack {
    /// The attacker and the target in `state`, ready for the next call.
    pub fn fighters(&self, state: &AttackState) -> [Fighter; 2] {
        [ATTACKER, TARGET]
            .map(|who| self.stage.fighter(&state.round, who).position(self.positions[who.index()]))
    }

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The names that events point to: the attacker's, then the target's.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }
}

impl Decider for Attack {
    type Memory = ();

    fn intend(
        &self,
        now: Situation<'_>,
        intent: &mut Intent,
        (): &mut (),
        _: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        *intent = *now.view.intent(now.who);
        Ok(())
    }

    fn spend(&self, offer: &Offer<'_>, _: &mut impl Chance<Event>) -> Effects {
        offer.open
    }
}

impl Game for Attack {
    type State = AttackState;
    type Outcome = AttackOutcome;
    type Event = Event;

    fn start(&self) -> AttackState {
        AttackState { round: self.stage.start.clone(), margin: None }
    }

    fn step(
        &self,
        AttackState { round: state, margin }: &mut AttackState,
        chance: &mut impl Chance<Event>,
    ) -> Flow {
        let scene = &self.stage.scene;

        if !scene.abilities.is_empty() {
            begin_rolling(scene, state, chance);
        }
        while let Some(next) = next_clash(View { scene, state }, Some(0)) {
            match clash(scene, state, next, self, chance) {
                Ok(its_margin) => *margin = its_margin.filter(|_| next.who == ATTACKER).or(*margin),
                Err(error) => return Flow::Illegal(Illegal::new(error)),
            }
        }
        take_the_toll(scene, state, false, chance);
        check_abilities(state).map_or_else(|error| Flow::Illegal(error.into()), |()| Flow::Over)
    }

    fn outcome(
        &self,
        &AttackState { round: ref state, margin }: &AttackState,
        _rounds: u32,
    ) -> AttackOutcome {
        let scene = &self.stage.scene;
        let lost = |who: Who| (scene.start.status(who).hp - state.status(who).hp).max(0);
        let doses = |state: &State| state.doses.iter().filter(|dose| dose.victim == TARGET).count();
        AttackOutcome {
            margin: margin.unwrap_or(0),
            successes: margin.map_or(0, |margin| scene.variant.successes(margin)),
            damage: lost(TARGET),
            damage_taken: lost(ATTACKER),
            poisoned: doses(state) > doses(&scene.start),
            out: state.status(TARGET).is_out(),
        }
    }

    fn tuning(&self) -> Tuning<'_, AttackState> {
        Tuning::trusted(true)
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}
