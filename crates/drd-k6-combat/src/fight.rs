use std::iter::repeat_n;

use dice_core::{
    Chance, Contest, Flow, Game, Group, Rounds, Targeting, Who, Within, checked, setup,
};
use smallvec::SmallVec;

use crate::{
    Caution, Effects, Error, Event, Fighter, FirstEnemies, Intent, Item, Offer, Problem, Situation,
    State, Tactics, Variant, Warning, course_of_a_round::Actor, fighter::Fall, intents::Decider,
    scene::Scene, set::Set,
};

setup! {
    /// A whole encounter, until at most one side stands. The crate's front page shows one.
    pub struct FightSetup {
        required {
            /// Who fights. All start in contact, unless they have positions.
            fighters: Vec<Fighter>,
        }
        optional {
            /// After this many rounds, from 1 to 1,000, the fight is undecided.
            max_rounds: i32 {1..=1000} = 50,
            /// Whose intents resolve first in each round. Without it, all is simultaneous.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
            /// What lies about, or is held by somebody other than as his weapon.
            items: Vec<Item> = Vec::new(),
            /// Other numbers than those that the author chose.
            variant: Variant = Variant::new(),
        }
    }
}

impl FightSetup {
    /// Checks the fight, in which everybody attacks as the [`FirstEnemies`] do.
    pub fn check(self) -> Result<Fight, Error> {
        self.check_with(Group::EMPTY)
    }

    /// Checks the scene of a saved play. That has to open, so what looks like a slip is taken at its word.
    pub fn reopen(self) -> Result<Fight, Error> {
        self.check_with(Group::first_few(Group::CAPACITY))
    }

    /// Those who are `settled` are known to be as they are meant.
    pub(crate) fn check_with(self, settled: Group) -> Result<Fight, Error> {
        self.check_ranges()?;
        let written = self
            .fighters
            .iter()
            .flat_map(|it| repeat_n(it.side.clone(), it.count.unwrap_or(1).clamp(0, 128) as usize));
        let written = Vec::from_iter(written.take(Group::CAPACITY));
        let mut scene = Scene::of_list(self.fighters, 2, self.serious_wounds)?;
        scene.variant = self.variant.checked()?;
        scene.check_sides(&written, settled)?;
        let is_settled = |path: &String| match path.starts_with("items") {
            true => !settled.is_empty(),
            false => Who::each(&scene.paths)
                .any(|(who, own)| settled.contains(who) && path.starts_with(&format!("{own}."))),
        };
        if let Some(path) =
            scene.timeless_poisons(&self.items).into_iter().find(|it| !is_settled(it))
        {
            return Err(Error::new(path, Problem::NoLatency));
        }
        if let Some(order) = &self.order {
            scene.resolve_in(order)?;
        }
        scene.lay_out(self.items)?;
        scene.warnings = scene.warn_of_tactics();
        Ok(Fight {
            scene,
            max_rounds: self.max_rounds as u32,
            tactics: FirstEnemies,
            has_own_tactics: false,
        })
    }
}

impl Scene {
    /// `written` is each one's `side`, as it was before a `count` filled it in.
    fn check_sides(&mut self, written: &[String], settled: Group) -> Result<(), Error> {
        self.sides.check().map_err(|error| Error::new("fighters", error.into()))?;
        let given = Vec::from_iter(self.names().iter().zip(written).map(|(a, b)| (&**a, &**b)));
        let slip = self.sides.check_slips(&given, settled);
        slip.map_err(|(who, error)| Error::new("side", error.into()).within(&self.paths[who]))?;
        // Left as they are, the sheets that it hands back would be refused.
        if self.sides.names().len() > 2 && self.sheets.iter().any(|it| !it.side.is_empty()) {
            for sheet in self.sheets.iter_mut().filter(|it| it.side.is_empty()) {
                sheet.side.clone_from(&sheet.name);
            }
        }
        Ok(())
    }

    fn warn_of_tactics(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let mut list_matters = None;
        for (who, sheet) in Who::each(&self.sheets).filter(|(_, sheet)| !sheet.immobile) {
            let most = self.most_targets(&self.start, who, &Intent::WAIT);
            if sheet.targets_at_once() > Some(most) {
                warnings.push(
                    Warning::new("targets", Caution::TooManyTargets { most })
                        .within(&self.paths[who]),
                );
            }
            let enemies = self.sides.enemies_of(who) & self.start.standing();
            let mut enemies = enemies.iter().map(|enemy| self.sheets[enemy].clone().name(""));
            if list_matters.is_none()
                && sheet.tactic.is_none()
                && enemies.next().is_some_and(|first| enemies.any(|other| other != first))
            {
                let caution = Caution::ListOrderMatters { name: sheet.name.clone() };
                list_matters = Some(Warning::new("tactic", caution).within(&self.paths[who]));
            }
        }
        // Fighters who share a sheet share its warnings.
        warnings.dedup();
        warnings.into_iter().chain(list_matters).collect()
    }
}

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = FirstEnemies> {
    pub(crate) scene: Scene,
    pub(crate) max_rounds: u32,
    pub(crate) tactics: T,
    pub(crate) has_own_tactics: bool,
}

checked!(Fight, FightSetup);

/// How a fight ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightOutcome {
    /// The rounds begun.
    pub rounds: u32,
    /// The only side left standing, as a place in [`Fight::sides`].
    pub winner: Option<u8>,
    /// Who still stands.
    pub standing: Group,
    /// Who is out. Those in neither group have escaped.
    pub out: Group,
    hp_lost: SmallVec<[u16; 24]>,
}

impl FightOutcome {
    /// The hit points that somebody lost, down to 0 and no further.
    pub fn hp_lost(&self, who: Who) -> u16 {
        self.hp_lost.get(who.index()).copied().unwrap_or(0)
    }
}

impl<T> Fight<T> {
    /// The same fight, with other tactics for everybody.
    pub fn with_tactics<U: Tactics>(self, tactics: U) -> Fight<U> {
        Fight { scene: self.scene, max_rounds: self.max_rounds, tactics, has_own_tactics: true }
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.scene.names()
    }

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.scene.warnings
    }

    /// How each fighter picks his targets under the [`FirstEnemies`].
    pub fn targeting(&self) -> impl Iterator<Item = Targeting> {
        self.scene.sheets.iter().map(|sheet| sheet.tactic.unwrap_or(Targeting::First))
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.scene.sides.names()
    }

    /// Everybody on the side at this place in [`sides`](Self::sides).
    pub fn members(&self, side: u8) -> Group {
        self.scene.sides.members(side)
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        let mut sheets = self.scene.fighters(state);
        // What held against one opponent would keep a sheet out of any fight without him.
        if self.is_decided(state) {
            sheets
                .iter_mut()
                .for_each(|sheet| sheet.circumstances.retain(|it| it.against.is_none()));
        }
        sheets
    }

    /// The weapons that have been dropped or thrown in `state`.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.scene.items(state)
    }

    pub(crate) fn is_decided(&self, state: &State) -> bool {
        self.scene.sides.is_decided(state.standing())
    }
}

impl<T: Tactics> Decider for Fight<T> {
    fn intent(&self, who: Who, state: &State, chance: &mut impl Chance<Event>) -> Intent {
        if !state.status(who).stands() {
            return Intent::WAIT;
        }
        let scene = &self.scene;
        let mut now = Situation { who, scene, state, standing: state.standing(), by_lot: None };
        // Tactics have no dice, so his lot is cast before they are asked.
        if scene.sheets[who].tactic == Some(Targeting::Random) {
            now.by_lot = Some(now.by_the_sheet(&mut Scene::lot_of(who, chance)));
        }
        self.tactics.declare(&now)
    }

    fn spend(&self, offer: &Offer<'_>) -> Effects {
        self.tactics.spend(offer)
    }
}

impl<T: Tactics> Game for Fight<T> {
    type State = State;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.scene.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        match self.scene.step(state, self, chance) {
            Flow::NextRound if self.is_decided(state) => Flow::Over,
            flow => flow,
        }
    }

    fn outcome(&self, state: &State, rounds: u32) -> FightOutcome {
        let (standing, status) = (state.standing(), |who: Who| state.status(who));
        let lost = |who: Who| (self.scene.entrances[who].hp - status(who).hp.max(0)).max(0) as u16;
        FightOutcome {
            rounds,
            winner: self.scene.sides.winner(standing),
            standing,
            out: state.everybody().filter(|who| status(*who).is_out()).collect(),
            hp_lost: state.everybody().map(lost).collect(),
        }
    }

    fn bulk(&self) -> usize {
        self.scene.sheets.len().div_ceil(3)
    }

    fn size_of(&self, state: &State) -> usize {
        state.size()
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.max_rounds).after_set_up()
    }

    fn forget(&self, state: &mut State) {
        if self.tactics.ignores_the_fallen() {
            state.forget_the_fallen();
        }
    }

    fn is_trusted(&self) -> bool {
        self.tactics.is_trusted()
    }
}

impl<T: Tactics> Contest for Fight<T> {
    fn has_won(&self, side: Group, end: &State) -> bool {
        self.scene.sides.have_won(side, end.standing())
    }

    fn opponents(&self, side: Group) -> Group {
        self.scene.sides.opponents(side)
    }

    /// No option that is tried touches the fallen.
    fn forget_for_advice(&self, state: &mut State) {
        self.forget(state);
    }
}

impl State {
    /// Wipes how far below 0 anybody is, and poisons that will not work within the fight.
    fn forget_the_fallen(&mut self) {
        for Actor { status, plan } in self.fighters.iter_mut() {
            status.hp = status.hp.max(0);
            if !plan.can_act() {
                (plan.fall, plan.began) = (Fall::Out, plan.began.min(Fall::Out));
                (status.serious_wounds, status.loaded, status.aim) = (Set::EMPTY, true, None);
            }
        }
        let fighters = &self.fighters;
        self.doses
            .retain(|dose| dose.works_within_a_fight() && !fighters[dose.victim].status.is_out());
    }
}
