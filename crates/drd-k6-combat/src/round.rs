use std::ops::Deref;

use dice_core::{Chance, Flow, Game, NameError, Rounds, Who, Within, checked, setup};
use smallvec::SmallVec;

use crate::{
    Caution, Declaration, Effects, Error, Event, Fighter, InOrder, Intent, Item, Movement, Offer,
    Problem, Spending, State, Task, Variant, Warning,
    error::{at, require},
    intents::{Decider, Object},
    scene::Scene,
};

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
        }
    }
}

impl RoundSetup {
    /// Checks that the rules allow every intent.
    pub fn check(self) -> Result<Round, Error> {
        let mut scene = Scene::of_list(self.fighters, 1, self.serious_wounds)?;
        scene.variant = self.variant.checked()?;
        if let Some(order) = &self.order {
            scene.resolve_in(order)?;
        }
        let timeless = scene.timeless_poisons(&self.items).into_iter();
        scene.warnings.extend(timeless.map(|path| Warning::new(path, Caution::NoLatency)));
        scene.warnings.dedup();
        scene.lay_out(self.items)?;
        let mut answers = vec![Answers::NONE; scene.sheets.len()];
        let mut declarers = Vec::new();
        for (place, declaration) in self.intents.iter().enumerate() {
            let mut read = || {
                let who = scene.names.present.find(&declaration.who).map_err(at("who"))?;
                let twice = NameError::DuplicateName { name: declaration.who.clone() };
                require(!declarers.contains(&who), "who", twice.into())?;
                declarers.push(who);
                Answers::of(declaration, who, &scene).map(|given| answers[who] = given)
            };
            read().within(format_args!("intents.{place}"))?;
        }

        // Intents are declared together, so one who is being let go may already make use of it.
        let mut declared = scene.with_intents(&Vec::from_iter(answers.iter().map(|a| a.intent)));
        declared.let_go();
        scene.start.conditions.clone_from(&declared.conditions);

        let paths = || (0..).map(|place| format!("intents.{place}")).zip(declarers.iter().copied());
        for (path, who) in paths() {
            scene.check_intent(&declared, who, declared.intent(who)).within(path)?;
        }
        for (path, who) in paths() {
            scene.check_reach(&declared, who, declared.intent(who)).within(&path)?;
            scene.check_undisturbed(&declared, who).within(&path)?;
            let warnings = scene.warn_of(&declared, who, &answers[who]);
            scene.warnings.extend(warnings.into_iter().map(|warning| warning.within(&path)));
            // What goes wrong from here on is in his intent, not on his sheet.
            scene.paths[who] = path;
        }
        Ok(Round { scene, answers, spending: InOrder })
    }
}

/// One fighter's decisions, given beforehand.
#[derive(Clone, Debug)]
struct Answers {
    intent: Intent,
    /// Those whom he named, and the rules do not let him attack.
    forbidden: Vec<Who>,
    /// Whether he named a task, though he is immobile.
    is_idle: bool,
    /// What his successes against a target go to.
    choices: Vec<(Who, Effects)>,
}

impl Answers {
    const NONE: Self =
        Self { intent: Intent::WAIT, forbidden: Vec::new(), is_idle: false, choices: Vec::new() };

    fn of(declaration: &Declaration, who: Who, scene: &Scene) -> Result<Self, Error> {
        let mut intent = declaration.to_intent(who, scene)?;
        let mut named = declaration.named(scene)?;
        named.retain(|target| intent.targets.contains(*target));
        require(!named.contains(&who), "targets", Problem::NeedsTarget)?;
        let forbidden =
            named.split_off(named.len().min(scene.most_targets(&scene.start, who, &intent)));
        intent.name_targets(&named);
        let is_idle = scene.sheets[who].immobile && intent.task.is_some();
        if is_idle {
            intent = Intent::WAIT.movement(intent.movement);
        }
        Ok(Self { intent, forbidden, is_idle, choices: declaration.choices(scene)? })
    }
}

impl Scene {
    /// Finishing somebody off takes a round in which nobody attacks him.
    fn check_undisturbed(&self, declared: &State, who: Who) -> Result<(), Error> {
        let attacker =
            declared.everybody().find(|other| declared.intent(*other).targets.contains(who));
        match attacker.filter(|_| declared.intent(who).does(Task::FinishOff)) {
            Some(attacker) => {
                let attacker = self.names()[attacker].clone();
                Err(Error::new("victim", Problem::FinishingUnderAttack { attacker }))
            }
            None => Ok(()),
        }
    }

    fn warn_of(&self, declared: &State, who: Who, answers: &Answers) -> Vec<Warning> {
        let (intent, name) = (&answers.intent, |who: Who| self.names()[who].clone());
        let arms = self.arms(declared, who, intent);
        let forbidden = match intent.targets.len() {
            _ if answers.forbidden.is_empty() => None,
            0 => Some(Caution::Immobile { name: name(who) }),
            most => Some(Caution::TooManyTargets { most }),
        };
        let is_apart = |target: &Who| {
            let draws_back = declared.intent(*target).movement.draws_back();
            let is_beside = self.in_contact(declared, self.strikes_beside(declared, who), *target);
            // That one outruns him is no mistake in the declaration.
            !(self.reaches(declared, who, *target, &arms) || (draws_back && is_beside))
        };
        let apart =
            intent.targets.iter().filter(is_apart).map(|t| Caution::TargetsApart { name: name(t) });
        let could_be_several = (self.sides.enemies_of(who) & declared.standing()).len() > 1;
        let is_vague =
            intent.does(Task::Aim) && intent.object == Object::Nothing && could_be_several;
        let cautions =
            forbidden.into_iter().chain(apart).chain(is_vague.then_some(Caution::AimsAtNobody));
        let stays = (self.sheets[who].immobile && intent.movement != Movement::Stay)
            .then(|| Warning::new("movement", Caution::Immobile { name: name(who) }));
        let unknown = intent.patient().filter(|patient| self.sheets[*patient].max_hp.is_none());
        let unknown =
            unknown.map(|it| Warning::new("patient", Caution::NoMaxHp { name: name(it) }));
        cautions
            .map(|caution| Warning::new("targets", caution))
            .chain(stays)
            .chain(
                answers
                    .is_idle
                    .then(|| Warning::new("task", Caution::Immobile { name: name(who) })),
            )
            .chain(unknown)
            .collect()
    }
}

/// A round that can be played, from a [`RoundSetup`], with the [`Spending`] `S`.
#[derive(Clone, Debug)]
pub struct Round<S = InOrder> {
    scene: Scene,
    answers: Vec<Answers>,
    spending: S,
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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RoundOutcome(SmallVec<[Aftermath; 16]>);

impl Deref for RoundOutcome {
    type Target = [Aftermath];

    fn deref(&self) -> &[Aftermath] {
        &self.0
    }
}

impl<S> Round<S> {
    /// The same round, with `spending` deciding for all who have not said what they buy.
    pub fn with_spending<T: Spending>(self, spending: T) -> Round<T> {
        Round { scene: self.scene, answers: self.answers, spending }
    }

    /// What in its setup is legal but hardly meant, or was declared and cannot happen.
    pub fn warnings(&self) -> &[Warning] {
        &self.scene.warnings
    }

    /// The names that events point to.
    pub fn names(&self) -> &[String] {
        self.scene.names()
    }

    /// The fighters in `state`, ready for the next round.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        self.scene.fighters(state)
    }

    /// The items in `state`, dropped weapons among them, ready for the next round.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.scene.items(state)
    }
}

impl<S: Spending> Decider for Round<S> {
    fn intent(&self, who: Who, _: &State, chance: &mut impl Chance<Event>) -> Intent {
        for target in self.answers[who].forbidden.iter().copied() {
            chance.tell(|| Event::CannotAttack { who, target });
        }
        if self.answers[who].is_idle {
            chance.tell(|| Event::IsPrevented { who });
        }
        self.answers[who].intent
    }

    fn spend(&self, offer: &Offer<'_>) -> Effects {
        let said =
            self.answers[offer.who].choices.iter().find(|(target, _)| *target == offer.target);
        said.map_or_else(|| self.spending.spend(offer), |(_, effects)| *effects)
    }
}

impl<S: Spending> Game for Round<S> {
    type State = State;
    type Outcome = RoundOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.scene.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        self.scene.step(state, self, chance)
    }

    fn outcome(&self, state: &State, _rounds: u32) -> RoundOutcome {
        let each = state.everybody().map(|who: Who| {
            let (before, after) = (self.scene.start.status(who), state.status(who));
            Aftermath {
                damage: (before.hp - after.hp).max(0),
                out: after.is_out(),
                restricted: state.conditions.iter().any(|c| c.on == who && c.restricts.is_some()),
                disarmed: before.wields != after.wields && after.wields == self.scene.claws(who),
            }
        });
        RoundOutcome(each.collect())
    }

    fn bulk(&self) -> usize {
        self.scene.sheets.len().div_ceil(3)
    }

    fn size_of(&self, state: &State) -> usize {
        state.size()
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(1).after_set_up()
    }

    fn is_trusted(&self) -> bool {
        self.spending.is_trusted()
    }
}
