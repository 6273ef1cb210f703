use dice_core::{Chance, Flow, Game, Who, checked, in_range, setup};

use crate::{
    DamageType, Error, Event, Fighter, InOrder, Intent, Means, Problem, Range, State, Task, Use,
    distance::in_quarters,
    engine::{Arena, Phase},
    successes,
};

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
            distance: f64 = 0.0,
            /// Whether the target attacks back.
            mutual: bool = false,
            /// The game master's modifier to the attacker's roll.
            modifier: i32 = 0,
            /// What the attacker uses: by default his spell, or his weapon, thrown if it can be and he is not in contact.
            means: Option<Means> = None,
            /// The type of damage, where the attacker's weapon has several.
            damage_type: Option<DamageType> = None,
            /// Whether the target, not attacking, is in full defence.
            full_defence: bool = false,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
        }
    }
}

impl AttackSetup {
    /// Checks that the attack can be made.
    pub fn check(self) -> Result<Attack, Error> {
        in_range("modifier", self.modifier, -100..=100)?;
        let gap = in_quarters("distance", self.distance, 0.0)?;
        let roles = [("attacker", self.attacker), ("target", self.target)];
        let placed = roles.map(|(role, sheet)| {
            (role.into(), if sheet.name.is_empty() { sheet.name(role) } else { sheet })
        });
        let mut arena = Arena::new(placed, self.serious_wounds)?;
        (arena.lone_attack, arena.start.phase) = (Some(gap), Phase::Declare);

        let attack_by = |who: Who, target| {
            let (kit, mut intent) = (&arena.kits[who], Intent::attack([target]));
            let can_throw = kit.bolt.is_none()
                && kit.weapon.used == Use::Melee
                && kit.weapon.reach != Range::Contact;
            intent.means = (can_throw && gap > 0).then_some(Means::Throw);
            intent
        };
        let mut attack = attack_by(ATTACKER, TARGET);
        (attack.means, attack.damage_type) = (self.means.or(attack.means), self.damage_type);
        attack.modifier = self.modifier as i8;
        let mut answer = if self.mutual { attack_by(TARGET, ATTACKER) } else { Intent::WAIT };
        let can_ward = arena.sheets[TARGET].spell.is_some() && arena.kits[TARGET].bolt.is_none();
        if self.full_defence {
            answer.task = Some(Task::FullDefence);
        } else if can_ward
            && !self.mutual
            && arena.check_intent(&arena.start, TARGET, &answer.task(Task::Ward)).is_ok()
        {
            answer.task = Some(Task::Ward);
        }

        for (who, role, intent) in [(ATTACKER, "attacker", &attack), (TARGET, "target", &answer)] {
            arena
                .check_intent(&arena.start, who, intent)
                .map_err(|error| in_our_fields(error, role))?;
        }
        Ok(Attack { arena, intents: [attack, answer] })
    }
}

/// An intent's error, at the field of the setup that it comes from.
fn in_our_fields(error: Error, role: &str) -> Error {
    let path = match (&error.problem, error.path.as_str()) {
        (Problem::OutOfReach { .. }, _) => "distance".into(),
        (_, "task") => "full_defence".into(),
        (_, "means" | "damage_type") if role == "attacker" => error.path,
        (_, "weapon" | "loaded" | "ammunition") => format!("{role}.{}", error.path),
        _ => role.into(),
    };
    Error::new(path, error.problem)
}

/// An attack that can be made, from an [`AttackSetup`].
#[derive(Clone, Debug)]
pub struct Attack {
    arena: Arena,
    intents: [Intent; 2],
}

checked!(Attack, AttackSetup);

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
    pub fn fighters(&self, state: &State) -> [Fighter; 2] {
        [ATTACKER, TARGET].map(|who| self.arena.fighter(state, who))
    }

    /// The names that events point to: the attacker's, then the target's.
    pub fn names(&self) -> &[String] {
        self.arena.names()
    }
}

impl Game for Attack {
    type State = State;
    type Outcome = AttackOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.arena.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        match self.arena.step(state, |who, _| self.intents[who.index()], &InOrder, chance) {
            Flow::NextRound => Flow::Over,
            other => other,
        }
    }

    fn outcome(&self, state: &State, _rounds: u32) -> AttackOutcome {
        let margin = state.margin.map_or(0, i32::from);
        let lost = |who: Who| self.arena.sheets[who].hp - state.fighters[who].status.hp;
        let doses = |state: &State| state.doses.iter().filter(|dose| dose.victim == TARGET).count();
        AttackOutcome {
            margin,
            successes: successes(margin),
            damage: lost(TARGET),
            damage_taken: lost(ATTACKER),
            poisoned: doses(state) > doses(&self.arena.start),
            out: state.fighters[TARGET].status.is_out(),
        }
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
