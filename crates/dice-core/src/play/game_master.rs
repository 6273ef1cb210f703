//! What the game master may do at any moment, beside answering.

use super::{Play, PlayError, Wound, history::Request};
use crate::{Playable, Table, table::Throw};

impl<G: Playable> Play<G> {
    /// The game master's word: changes the [scene](Self::scene), and puts `note` into the record.
    ///
    /// It holds from the start of the step in hand, which keeps those of its answers that still
    /// fit. A play that is over goes on, if there is more to play.
    pub fn amend(
        &mut self,
        note: impl Into<String>,
        change: impl FnOnce(&mut G::Scene),
    ) -> Result<(), PlayError> {
        let mut scene = self.scene();
        change(&mut scene);
        self.request(Request::Amend { scene, note: note.into(), told: Vec::new() })
    }

    /// [Amends](Self::amend) the scene by a wound or its healing, with all that follows by the rules.
    /// The machine throws any dice for that.
    pub fn improvise(&mut self, note: impl Into<String>, wound: &Wound) -> Result<(), PlayError> {
        let notes = self.game().notes(self.state());
        let (game, mut state) = self.game().resume(&self.scene(), &notes, self.round())?;
        let played = self.side_table().run(|chance| game.improvise(&mut state, wound, chance));
        let played = played.map_err(|_| PlayError::TooLong)?;
        played.outcome.ok_or(PlayError::NoWounds)??;
        let (scene, told) = (game.scene(&state), played.record.entries);
        self.request(Request::Amend { scene, note: note.into(), told })
    }

    /// Once it is over, goes on with another `game` in the same record. The events so far point to
    /// those of these `names`.
    pub fn next_scene(&mut self, game: &G, names: &[String]) -> Result<(), PlayError> {
        let (start, (number, _)) = (game.start(), game.rounds().at_start()?);
        let (scene, notes) = (game.scene(&start), game.notes(&start));
        self.request(Request::Next { number, scene, notes, names: names.into() })
    }

    /// Dice that do not move the play's own on, and that fall the same after an undo.
    pub(crate) fn side_table(&self) -> Table {
        let end = self.history.end();
        Table::seeded(!self.seating().seed ^ ((end.round as u64) << 32 | end.requests as u64))
    }

    pub(crate) fn note_aside(&mut self, throw: Throw<G::Event>) {
        self.request(Request::Aside(throw)).expect("a roll aside changes nothing");
    }

    /// The scene in hand as it began, and as it was before and after each amendment.
    pub(crate) fn amendments(&self) -> (&G::Scene, Vec<[G::Scene; 2]>) {
        let rounds = &self.history.rounds;
        let rounds = &rounds[rounds.iter().rposition(|it| it.number == 0).unwrap_or(0)..];
        let mut all = Vec::new();
        for round in rounds {
            let is_amendment = |it: &Request<G>| matches!(it, Request::Amend { .. });
            let Some(last) = round.requests.iter().rposition(is_amendment) else { continue };
            let mut again = Self::replay(self.game(), self.seating(), round, &[]);
            for request in &round.requests[..=last] {
                if let Request::Amend { scene, .. } = request {
                    all.push([
                        again.as_ref().map_or(round.scene.clone(), Self::scene),
                        scene.clone(),
                    ]);
                }
                again = again.and_then(|mut it| it.take(request.clone()).ok().map(|()| it));
            }
        }
        (&rounds[0].scene, all)
    }
}
