use dice_core::{Chance, Flow, Game, Rounds, Who, Within, checked, setup};

use crate::{
    Caution, DamageType, Effects, Error, Event, Fighter, InOrder, Intent, Means, Offer, Problem,
    Spell, Spending, State, Task, Variant, Warning, course_of_a_round::Phase, distance::Distance,
    error::require, intents::Decider, ranges, scene::Scene,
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
        }
    }
}

impl AttackSetup {
    /// Checks that the attack can be made.
    pub fn check(self) -> Result<Attack, Error> {
        self.check_ranges()?;
        let gap = Distance::check("distance", self.distance, 0.0)?;
        let roles = [("attacker", self.attacker), ("target", self.target)];
        for (role, sheet) in &roles {
            require(sheet.count.is_none(), "count", Problem::CountOfOne).within(role)?;
        }
        let positions = [roles[0].1.position, roles[1].1.position];
        let mut placed = roles.map(|(role, sheet)| {
            (role.into(), if sheet.name.is_empty() { sheet.name(role) } else { sheet })
        });
        for ((role, sheet), place) in placed.iter_mut().zip([Distance::CONTACT, gap]) {
            let role: &String = role;
            Distance::check("position", sheet.position, -Distance::FURTHEST).within(role)?;
            sheet.position = place.in_rounds();
        }
        let mut scene = Scene::new(placed, self.serious_wounds)?;
        scene.variant = self.variant.checked()?;
        (scene.is_lone_attack, scene.start.phase) = (true, Phase::NEW_ROUND);

        let spell = self.spell.map(|spell| scene.find_spell(ATTACKER, &spell)).transpose()?;
        let mut attack = Intent::attack([TARGET]);
        (attack.spell, attack.damage_type) = (spell, self.damage_type);
        attack.modifier = self.modifier as i8;
        attack.means = self.means;
        let mut answer = Intent::attack(self.mutual.then_some(ATTACKER));

        let can_ward = scene.equipment[TARGET].has_defensive_spell()
            && scene.check_intent(&scene.start, TARGET, &answer.task(Task::Ward)).is_ok();
        if self.full_defence {
            answer.task = Some(Task::FullDefence);
        } else if can_ward && !self.mutual {
            answer.task = Some(Task::Ward);
        }

        let mut intents = [attack, answer];
        for (who, role) in [(ATTACKER, "attacker"), (TARGET, "target")] {
            if scene.sheets[who].immobile
                && std::mem::replace(&mut intents[who.index()], Intent::WAIT) != Intent::WAIT
            {
                let caution = Caution::Immobile { name: scene.names()[who].clone() };
                scene.warnings.push(Warning::new("immobile", caution).within(role));
            }
        }
        let declared = scene.with_intents(&intents);
        for (who, role) in [(ATTACKER, "attacker"), (TARGET, "target")] {
            let intent = declared.intent(who);
            let checked = scene.check_intent(&declared, who, intent);
            checked
                .and_then(|()| scene.check_reach(&declared, who, declared.intent(who)))
                .map_err(|e| in_our_fields(e, role))?;
        }
        Ok(Attack { scene, intents, positions })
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
    scene: Scene,
    intents: [Intent; 2],
    /// Those on their sheets, which the `distance` stands in for.
    positions: [f64; 2],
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
        [ATTACKER, TARGET]
            .map(|who| self.scene.fighter(state, who).position(self.positions[who.index()]))
    }

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.scene.warnings
    }

    /// The names that events point to: the attacker's, then the target's.
    pub fn names(&self) -> &[String] {
        self.scene.names()
    }
}

impl Decider for Attack {
    fn intent(&self, who: Who, _: &State, _: &mut impl Chance<Event>) -> Intent {
        self.intents[who.index()]
    }

    fn spend(&self, offer: &Offer<'_>) -> Effects {
        InOrder.spend(offer)
    }
}

impl Game for Attack {
    type State = State;
    type Outcome = AttackOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.scene.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        match self.scene.step(state, self, chance) {
            Flow::NextRound => Flow::Over,
            other => other,
        }
    }

    fn outcome(&self, state: &State, _rounds: u32) -> AttackOutcome {
        let margin = state.margin.unwrap_or(0);
        let lost = |who: Who| self.scene.sheets[who].hp - state.status(who).hp;
        let doses = |state: &State| state.doses.iter().filter(|dose| dose.victim == TARGET).count();
        AttackOutcome {
            margin,
            successes: state.margin.map_or(0, |margin| self.scene.variant.successes(margin)),
            damage: lost(TARGET),
            damage_taken: lost(ATTACKER),
            poisoned: doses(state) > doses(&self.scene.start),
            out: state.status(TARGET).is_out(),
        }
    }

    fn is_trusted(&self) -> bool {
        true
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}
