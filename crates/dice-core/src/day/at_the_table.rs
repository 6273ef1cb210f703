//! A day in a [`Play`](crate::Play). Its scene is that of the fight in hand, and the rest is in its notes.

use super::course::Stage;
use super::{Day, DayState, Encounter, Lasting, Passage, Problem};
use crate::{
    Chance, Group, Illegal, NameError, Play, Playable, Who, declare::require, in_range, play::Wound,
};

/// What a [`Play`](crate::Play) keeps of a [`Day`] beside the scene `S` of the fight in hand.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Notes<S, N> {
    /// That fight's own notes.
    fight: N,
    side: String,
    party: u8,
    /// Each as it was set up.
    encounters: Vec<Encounter<S>>,
    at: u8,
    were_out: Group,
    log: Vec<Passage>,
}

impl<S, N: Default> Default for Notes<S, N> {
    fn default() -> Self {
        let (fight, side, party, encounters, at, were_out, log) = Default::default();
        Self { fight, side, party, encounters, at, were_out, log }
    }
}

impl<F: Lasting> Day<F> {
    fn as_written(&self) -> Vec<Encounter<F::Scene>> {
        let each = self.encounters.iter().enumerate().map(|(at, it)| (it, self.as_set_up(at)));
        each.map(|(it, fight)| it.with(fight.scene(&fight.start()))).collect()
    }

    /// The fight whose tactics that of this place is to have.
    fn like(&self, at: usize) -> &F {
        &self.encounters.get(at).unwrap_or(&self.encounters[self.first]).fight
    }

    /// The day that is written down, with this `fight` in hand.
    fn take_up(&self, notes: &Notes<F::Scene, F::Notes>, mut fight: F) -> Result<Self, Illegal> {
        let each = notes.encounters.iter().enumerate().map(|(at, it)| {
            self.like(at).resume(&it.fight, &Default::default(), 0).map(|(fight, _)| it.with(fight))
        });
        let mut day =
            Self::new(&notes.side, notes.party.into(), each.collect::<Result<Vec<_>, _>>()?)?;
        in_range::<_, Problem>("at", notes.at, 0..=day.encounters.len() as u8 - 1)?;
        require(fight.names().starts_with(day.party()), "fighters", Problem::OtherParty)?;
        day.first = notes.at.into();
        std::mem::swap(&mut fight, &mut day.encounters[day.first].fight);
        Ok(Self { as_set_up: Some(fight), keeps_a_log: self.keeps_a_log, ..day })
    }
}

impl<G: Playable> Play<G> {
    /// The scene of the `fight` in hand with everybody as he came to it, and then as he would come
    /// to a further one from `now`. Both have the game master's lasting changes.
    pub fn came_and_left<F: Lasting<Scene = G::Scene>>(
        &self,
        fight: &F,
        now: &F::State,
    ) -> Result<[G::Scene; 2], Illegal> {
        let ((first, amendments), everybody) =
            (self.amendments(), Group::first_few(fight.names().len()));
        let mut came = first.clone();
        for [before, after] in &amendments {
            F::pass_on(everybody, [before, after], &mut came);
            F::enlist(after, &mut came);
        }
        F::enlist(&self.scene(), &mut came);
        let (fresh, mut start) = fight.resume(&came, &Default::default(), 0)?;
        fresh.carry_over(&mut start, everybody, (fight, now));
        Ok([came, fresh.scene(&start)])
    }
}

impl<F: Lasting> Playable for Day<F> {
    type Choice = F::Choice;
    type Scene = F::Scene;
    type Notes = Notes<F::Scene, F::Notes>;

    /// The party's enemies are one side for this, whichever encounter they are in.
    fn has_won(&self, side: Group, end: &Self::State) -> bool {
        let fight = self.fight(end);
        match (side & self.party).is_empty() {
            true => {
                fight.has_won(Group::first_few(fight.names().len()) - self.party, &end.fight)
                    && !self.is_won(end)
            }
            false => self.is_won(end),
        }
    }

    fn opponents(&self, side: Group) -> Group {
        let fight = self.like(self.first);
        let still_to_come =
            Group::first_few(Group::CAPACITY) - Group::first_few(fight.names().len());
        fight.opponents(side)
            | if (side & self.party).is_empty() { Group::EMPTY } else { still_to_come }
    }

    fn scene(&self, now: &Self::State) -> F::Scene {
        self.fight(now).scene(&now.fight)
    }

    fn notes(&self, now: &Self::State) -> Self::Notes {
        Notes {
            fight: self.fight(now).notes(&now.fight),
            side: self.side.clone(),
            party: self.party.len() as u8,
            encounters: self.as_written(),
            at: now.at,
            were_out: now.were_out,
            log: now.log.clone(),
        }
    }

    fn resume(
        &self,
        scene: &F::Scene,
        notes: &Self::Notes,
        round: u32,
    ) -> Result<(Self, Self::State), Illegal> {
        let (fight, state) = self.like(notes.at.into()).resume(scene, &notes.fight, round)?;
        let stage = if round == 0 { Stage::Arriving } else { Stage::Fighting };
        let log = notes.log.iter().take(notes.at.into()).cloned().collect();
        let now =
            DayState { fight: state, at: notes.at, stage, round, were_out: notes.were_out, log };
        Ok((self.take_up(notes, fight)?, now))
    }

    fn amend(
        &self,
        before: &Self::State,
        scene: &F::Scene,
        round: u32,
    ) -> Result<(Self, Self::State), Illegal> {
        let (fight, state) = self.fight(before).amend(&before.fight, scene, round)?;
        let (mut notes, old) = (self.notes(before), self.scene(before));
        for later in &mut notes.encounters[before.at.into()..] {
            F::pass_on(self.party, [&old, scene], &mut later.fight);
        }
        let stage = match before.stage {
            Stage::Over { has_run_out: true } => Stage::BetweenRounds,
            Stage::Over { has_run_out: false } => Stage::Fighting,
            stage => stage,
        };
        let log = before.log.iter().take(before.at.into()).cloned().collect();
        Ok((self.take_up(&notes, fight)?, DayState { fight: state, stage, log, ..*before }))
    }

    fn volunteer(
        &self,
        now: &mut Self::State,
        choice: &F::Choice,
        is_over: bool,
    ) -> Option<Result<Vec<F::Event>, Illegal>> {
        self.fight(now).volunteer(&mut now.fight, choice, is_over)
    }

    fn improvise(
        &self,
        now: &mut Self::State,
        wound: &Wound,
        chance: &mut impl Chance<F::Event>,
    ) -> Option<Result<(), Illegal>> {
        self.fight(now).improvise(&mut now.fight, wound, chance)
    }

    fn has_own_tactics(&self) -> bool {
        self.encounters.iter().any(|it| it.fight.has_own_tactics())
    }

    /// Those of another encounter are nobody as yet.
    fn group(&self, name: &str) -> Result<Group, NameError> {
        let is_elsewhere = || self.encounters.iter().any(|it| it.fight.group(name).is_ok());
        self.like(self.first)
            .group(name)
            .or_else(|error| if is_elsewhere() { Ok(Group::EMPTY) } else { Err(error) })
    }

    fn roller(purpose: &F::Event) -> Option<Who> {
        F::roller(purpose)
    }
}
