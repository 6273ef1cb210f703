//! One round, with its answers given beforehand.

use dice_core::ability::AnyAbility;
use dice_core::{
    Chance, Flow, Game, Group, NameError, Rounds, Who, Within, checked, setup, tuning::Tuning,
};
use smallvec::SmallVec;

use super::{Declaration, Fighter, Item, Warning, WarningKind, stage::Stage};
use crate::fight::legal::{legal, undisturbed};
use crate::fight::reach::{reaches, strikes_beside};
use crate::fight::{
    Decider, Error, Intent, Movement, Object, Offer, Problem, Scene, Situation, State, View, at,
    course_of_a_round, require,
};
use crate::rules::{Effects, Event, Task, Variant};
use crate::tactic::targets::{lot_of, pick_targets};

setup! {
    /// One round (Czech: kolo) of declared intents. Its state is the next round's input.
    ///
    /// ```
    /// use drd_k6_combat::dice_core::{Game, Table};
    /// use drd_k6_combat::{Declaration, Effect, Fighter, Restriction, RoundSetup};
    ///
    /// let trip = Declaration::attack("Gorondar", "goblin").aims([Effect::Floor, Effect::Pin]);
    /// let fighters = [Fighter::named("Gorondar").physique(3), Fighter::named("goblin")];
    /// let round = RoundSetup::new(fighters).intents([trip]).check()?;
    ///
    /// // A margin of 1 is one success, which buys only the first of his aims.
    /// let after = round.fighters(&round.roll(&mut Table::scripted([3, 3]))?.state);
    /// assert_eq!(after[1].circumstances[0].restricts, Some(Restriction::Floored));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct RoundSetup {
        required {
            /// Who is there.
            fighters: Vec<Fighter>,
        }
        optional {
            /// What they mean to do. Whoever declares nothing only defends himself.
            intents: Vec<Declaration> = Vec::new(),
            /// What lies about, or is held by somebody other than as his weapon.
            items: Vec<Item> = Vec::new(),
            /// Whose intents resolve first, each taking hold at once. Without it, all is simultaneous.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
            /// Other numbers than those that the author chose.
            variant: Variant = Variant::new(),
            /// House rules: abilities that everybody has.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
        }
    }
}

impl RoundSetup {
    /// Checks that the rules allow every intent.
    pub fn check(self) -> Result<Round, Error> {
        let cast = Stage::cast(self.fighters, 1)?;
        let stage =
            Stage::new(cast, &self.items, (self.variant, self.abilities), self.serious_wounds)?;
        let mut stage = stage.in_order(self.order.as_deref())?;
        let timeless = stage.timeless_poisons(stage.cast.everybody(), &self.items);
        let mut warnings = Vec::from_iter(
            timeless.into_iter().map(|path| Warning::new(path, WarningKind::NoLatency)),
        );
        warnings.dedup();

        let (mut answers, mut declarers) =
            (vec![Answers::default(); stage.fighters.len()], Vec::new());
        let mut declared = stage.scene.start.clone();
        for (place, declaration) in self.intents.iter().enumerate() {
            let path = format!("intents.{place}");
            require(!declaration.who.is_empty(), "who", Problem::MissingField).within(&path)?;
            let who = stage.cast.find(&declaration.who).map_err(at("who")).within(&path)?;
            let twice = NameError::DuplicateName { name: declaration.who.clone() };
            require(!declarers.contains(&who), "who", twice.into()).within(&path)?;
            declarers.push(who);
            let given = Answers::of(declaration, who, &stage).within(&path)?;
            declared.declare(who, &given.intent);
            answers[who] = Answers { path, ..given };
        }
        // Intents are declared together, so one who is being let go may already make use of it.
        declared.let_go();
        stage.scene.start.conditions.clone_from(&declared.conditions);

        let view = View { scene: &stage.scene, state: &declared };
        for who in declarers {
            let Answers { intent, path, .. } = &answers[who];
            legal(view, who, intent, stage.cast.everybody()).within(path)?;
            undisturbed(view, who).within(path)?;
            warnings.extend(
                answers[who].warnings(view, who, &stage).into_iter().map(|it| it.within(path)),
            );
        }
        Ok(Round { stage, warnings, answers })
    }
}

/// One fighter's decisions, given beforehand.
#[derive(Clone, Debug, Default)]
struct Answers {
    /// The field that they came from.
    path: String,
    intent: Intent,
    /// Those whom he named, and the rules do not let him attack.
    forbidden: Vec<Who>,
    /// Whether he named a task, though he is immobile.
    is_idle: bool,
    /// What his successes against a target go to.
    choices: Vec<(Who, Effects)>,
}

impl Answers {
    fn of(declaration: &Declaration, who: Who, stage: &Stage) -> Result<Self, Error> {
        let mut intent = declaration.to_intent(who, stage)?;
        let mut named = declaration.named(stage)?;
        named.retain(|target| intent.targets.contains(*target));
        require(!named.contains(&who), "targets", Problem::NeedsTarget)?;
        let most =
            View { scene: &stage.scene, state: &stage.scene.start }.most_targets(who, &intent);
        let forbidden = named.split_off(named.len().min(most));
        intent.name_targets(&named);
        let is_idle =
            stage.fighters[who].immobile && intent.task.is_some_and(|it| it != Task::Surrender);
        if is_idle {
            intent = Intent::WAIT.movement(intent.movement);
        }
        Ok(Self {
            intent,
            forbidden,
            is_idle,
            choices: declaration.choices(stage)?,
            ..Self::default()
        })
    }

    fn warnings(&self, view: View<'_>, who: Who, stage: &Stage) -> Vec<Warning> {
        let (intent, name, arms) =
            (&self.intent, |who: Who| stage.cast.names()[who].clone(), view.armed(who));
        let (immobile, mut warnings) = (|| WarningKind::Immobile { name: name(who) }, Vec::new());
        let mut warn = |field: &str, kind| warnings.push(Warning::new(field, kind));
        match intent.targets.len() {
            _ if self.forbidden.is_empty() => {}
            0 => warn("targets", immobile()),
            most => warn("targets", WarningKind::TooManyTargets { most }),
        }
        for target in intent.targets.iter().filter(|it| !reaches(view, who, *it, &arms)) {
            // That one outruns him is no mistake in the declaration.
            if !(view.intent(target).movement.draws_back()
                && view.in_contact(strikes_beside(view, who), target))
            {
                warn("targets", WarningKind::TargetsApart { name: name(target) });
            }
        }
        if intent.does(Task::Aim)
            && intent.object == Object::Nothing
            && view.enemies(who).has_several()
        {
            warn("targets", WarningKind::AimsAtNobody);
        }
        if view.sheet(who).immobile && intent.movement != Movement::Stay {
            warn("movement", immobile());
        }
        if self.is_idle {
            warn("task", immobile());
        }
        if let Some(patient) = intent.patient().filter(|it| stage.fighters[*it].max_hp.is_none()) {
            warn("patient", WarningKind::NoMaxHp { name: name(patient) });
        }
        warnings
    }
}

/// A round that can be played, from a [`RoundSetup`].
#[derive(Clone, Debug)]
pub struct Round {
    stage: Stage,
    warnings: Vec<Warning>,
    answers: Vec<Answers>,
}

checked!(Round, RoundSetup);

/// How one fighter comes out of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Aftermath {
    /// The hit points that he lost.
    pub damage: i32,
    /// Whether he is out.
    pub out: bool,
    /// Whether he is floored, held, blocked or silenced.
    pub restricted: bool,
    /// Whether he had a weapon, and now has none.
    pub disarmed: bool,
}

/// Each fighter's [`Aftermath`], in listed order. It reads as a slice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Deref)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[deref(forward)]
pub struct RoundOutcome(SmallVec<[Aftermath; 16]>);

impl Round {
    /// What in its setup is legal but hardly meant, or was declared and cannot happen.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The names that events point to.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    /// The fighters in `state`, ready for the next round.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        self.stage.fighters(state)
    }

    /// The items in `state`, dropped weapons among them, ready for the next round.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.stage.items(state)
    }
}

impl Decider for Round {
    type Memory = ();

    fn intend(
        &self,
        Situation { who, .. }: Situation<'_>,
        intent: &mut Intent,
        (): &mut (),
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        for target in self.answers[who].forbidden.iter().copied() {
            chance.tell(|| Event::CannotAttack { who, target });
        }
        if self.answers[who].is_idle {
            chance.tell(|| Event::IsPrevented { who });
        }
        *intent = self.answers[who].intent;
        Ok(())
    }

    fn strike_back(
        &self,
        now: Situation<'_>,
        intent: &mut Intent,
        chargers: Group,
        chance: &mut impl Chance<Event>,
    ) {
        let arms = now.view.arms(now.who, intent);
        pick_targets(
            &now,
            intent,
            &arms,
            (chargers, std::iter::empty()),
            &mut lot_of(now.who, chance),
        );
    }

    fn spend(&self, offer: &Offer<'_>, _: &mut impl Chance<Event>) -> Effects {
        let said =
            self.answers[offer.who].choices.iter().find(|(target, _)| *target == offer.target);
        said.map_or_else(|| offer.in_order(), |(_, effects)| *effects)
    }

    fn path<'a>(&'a self, _: &Scene, who: Who) -> &'a str {
        &self.answers[who].path
    }
}

impl Game for Round {
    type State = State;
    type Outcome = RoundOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.stage.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        course_of_a_round::step(&self.stage.scene, state, self, chance)
    }

    fn outcome(&self, state: &State, _rounds: u32) -> RoundOutcome {
        let each = state.everybody().map(|who: Who| {
            let (before, after) = (self.stage.start.status(who), state.status(who));
            let mut his = state.conditions.all.iter().filter(|condition| condition.on == who);
            Aftermath {
                damage: (before.hp - after.hp).max(0),
                out: after.is_out(),
                restricted: his.any(|condition| condition.restricts.is_some()),
                disarmed: before.hands.weapon != after.hands.weapon
                    && after.hands.weapon == self.stage.sheets[who].claws,
            }
        });
        RoundOutcome(each.collect())
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(1).after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, State> {
        self.stage.tuning(true)
    }
}
