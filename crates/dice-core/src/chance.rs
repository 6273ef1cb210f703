use std::hash::Hash;

use crate::{Decision, Game, Group, Playable, Roll, Who, decision::Listed, subgame};

/// Where a rule gets its rolls and its decisions, and where it tells what happened, in events of type `E`.
///
/// A rule sees only the summary of each roll. That lets one text run on real faces
/// ([`Table`](crate::Table)), on alias tables ([`Sampler`](crate::Sampler)) and along every branch
/// ([`Enumerator`](crate::Enumerator)). In return it must depend on nothing but its inputs and its
/// rolls.
///
/// ```
/// use dice_core::{Chance, Die, Table};
///
/// fn advantage(chance: &mut impl Chance<&'static str>) -> i32 {
///     let best = chance.roll(Die::D20).max(chance.roll(Die::D20));
///     if best == 20 {
///         chance.tell(|| "critical");
///     }
///     best
/// }
///
/// let played = Table::scripted([3, 20]).run(|chance| advantage(chance))?;
/// assert_eq!(played.outcome, 20);
/// assert!(played.record.events().eq([&"critical"]));
/// # Ok::<(), dice_core::table::RollError<&'static str>>(())
/// ```
///
/// An adaptor of your own passes every required method on to the source that it wraps. None has a
/// default, since one that was forgotten would lose a record or a decision in silence.
pub trait Chance<E> {
    /// Makes a roll.
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome;

    /// Makes a roll, and says who rolls and what for. Only a table calls `purpose`.
    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> E) -> R::Outcome;

    /// Tells what happened. Only a table calls `event`, so elsewhere it costs nothing.
    fn tell(&mut self, event: impl FnOnce() -> E);

    /// Has `who` choose: his `tactic`'s choice, unless a [`Play`](crate::Play) asks him or an
    /// [`Adviser`](crate::Adviser) tries every option.
    ///
    /// Only then are the `options` listed, so elsewhere they cost nothing. The game that asks gives
    /// them their type. [`Playable`] has an example.
    #[inline]
    fn choose<G, I>(
        &mut self,
        _game: &G,
        who: Who,
        tactic: G::Choice,
        options: impl Fn() -> I,
    ) -> G::Choice
    where
        G: Playable<Event = E>,
        I: IntoIterator<Item = G::Choice>,
    {
        self.decide(Listed::<G, _> { who, tactic, options })
    }

    /// Asks for any [`Decision`]. Ask for none within a [`merge`](Self::merge). In a
    /// [subgame](Self::subgame), the tactic always answers.
    fn decide<D: Decision<Game: Game<Event = E>>>(&mut self, decision: D) -> D::Move;

    /// Whom to ask next, `among` several who decide at the same time; nobody, if their tactics
    /// answer for them all. A rule can then let those who are asked see what the others have chosen.
    fn next_to_decide(&mut self, among: Group) -> Option<Who>;

    /// Runs `rolls`, of which the rule needs only the result.
    ///
    /// The enumerator then branches on that result alone: 11 ways for the difference of two d6,
    /// not 36. The `key` is a [hint](crate::tuning::Tuning::trusted): it promises to hold all that `rolls`
    /// captures and the result depends on, so that this closure's odds can be kept for each key.
    #[inline(always)]
    fn merge<K, T>(&mut self, key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        let _ = key;
        rolls(self)
    }

    /// Plays another game from its start to its end, and gives its outcome.
    ///
    /// A table records its dice, and its events as `wrap` has them. The enumerator solves it apart
    /// and branches on its outcome, so its states still merge. An error in it ends the whole play.
    ///
    /// ```
    /// use dice_core::{Chance, Die, Extended, Game, Pool, Rule};
    ///
    /// /// A guard comes by after a d6 of minutes, and each try at the lock takes one.
    /// struct Burglary {
    ///     lock: Extended,
    /// }
    ///
    /// impl Rule for Burglary {
    ///     type Outcome = bool;
    ///     type Event = String;
    ///
    ///     fn resolve(&self, chance: &mut impl Chance<String>) -> bool {
    ///         let picking = chance.subgame(&self.lock, |so_far| format!("{so_far} pins are set"));
    ///         picking.rolls <= chance.roll(Die::D6) as u32
    ///     }
    /// }
    ///
    /// let odds = Burglary { lock: Extended::new(Pool::d10(1), 1)? }.odds()?;
    /// let caught: f64 = (1..=6).map(|minutes| 0.7_f64.powi(minutes) / 6.0).sum();
    /// assert!((odds.exactly(&false) - caught).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn subgame<G>(&mut self, game: &G, wrap: impl Fn(G::Event) -> E) -> G::Outcome
    where
        G: Game<Outcome: Send + Sync + 'static> + ?Sized,
    {
        subgame::play(self, game, wrap)
    }
}

/// The methods of a source that keeps no record.
macro_rules! unrecorded {
    ($event:ty) => {
        #[inline]
        fn roll_for<R: Roll>(&mut self, roll: R, _: impl FnOnce() -> $event) -> R::Outcome {
            Chance::<$event>::roll(self, roll)
        }

        #[inline]
        fn tell(&mut self, _: impl FnOnce() -> $event) {}
    };
}

/// The methods of a source that asks nobody.
macro_rules! by_the_tactics {
    ($event:ty) => {
        #[inline]
        fn decide<D: $crate::Decision>(&mut self, decision: D) -> D::Move {
            decision.by_tactic()
        }

        #[inline]
        fn next_to_decide(&mut self, _: $crate::Group) -> Option<$crate::Who> {
            None
        }
    };
}

pub(crate) use {by_the_tactics, unrecorded};
