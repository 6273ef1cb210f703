//! What makes a large game quicker to solve. No game needs any of it.

use std::fmt;

/// What a [`Game`](crate::Game) tells the engine besides its rules.
///
/// ```
/// use dice_core::{Chance, Die, Flow, Game, Rounds, testing, tuning::Tuning};
///
/// /// Is 20 damage dealt with a d6 in five rounds?
/// struct Chopping;
///
/// impl Game for Chopping {
///     // …
/// #   type State = i32;
/// #   type Outcome = bool;
/// #   type Event = ();
/// #   fn start(&self) -> i32 { 20 }
/// #   fn step(&self, left: &mut i32, chance: &mut impl Chance<()>) -> Flow {
/// #       *left -= chance.roll(Die::D6);
/// #       if *left > 0 { Flow::NextRound } else { Flow::Over }
/// #   }
/// #   fn outcome(&self, left: &i32, _rounds: u32) -> bool { *left <= 0 }
/// #   fn rounds(&self) -> Rounds { Rounds::at_most(5) }
///     fn tuning(&self) -> Tuning<'_, i32> {
///         Tuning::trusted(true).forget(|left: &mut i32| *left = (*left).max(0))
///     }
/// }
///
/// testing::check_hints(&Chopping)?;
/// # Ok::<(), testing::Mismatch>(())
/// ```
#[must_use]
pub struct Tuning<'a, S> {
    pub(crate) is_trusted: bool,
    pub(crate) bulk: usize,
    pub(crate) effort: usize,
    pub(crate) keeps_growing: bool,
    size: Option<Size<'a, S>>,
    pub(crate) forget: Forget<'a, S>,
    pub(crate) forget_for_advice: Forget<'a, S>,
}

type Size<'a, S> = Box<dyn Fn(&S) -> usize + 'a>;
type Forget<'a, S> = Box<dyn Fn(&mut S) + 'a>;

/// Whether a game's `forget`, its `merge` keys and its rolls' `pick` are relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hints {
    Taken,
    Ignored,
}

impl<'a, S: 'a> Tuning<'a, S> {
    /// Says whether the game's own tests show that it keeps its promises, so that they need no check.
    ///
    /// A hint may make a game quicker, and never wrong. The hints are what it [forgets](Self::forget),
    /// the keys of [`Chance::merge`](crate::Chance::merge), and [`Roll::pick`](crate::Roll::pick).
    /// Until a game is trusted:
    ///
    /// - its first steps are played twice, to see that they depend on nothing outside its state;
    /// - a simulation takes no hint, and exact odds take them only past a tenth of their budget;
    /// - the answer is held against plays in which every die is thrown, and may be refused as
    ///   [`Contradicted`](crate::GameError::Contradicted). Where hints were taken, that shows an error
    ///   of about a percentage point.
    ///
    /// Say yes once [`check_game`](crate::testing::check_game) and
    /// [`check_hints`](crate::testing::check_hints) pass, if you need the time back.
    pub fn trusted(is_trusted: bool) -> Self {
        let (forget, forget_for_advice) = (Box::new(|_: &mut S| {}), Box::new(|_: &mut S| {}));
        Self {
            is_trusted,
            bulk: 1,
            effort: 1,
            keeps_growing: false,
            size: None,
            forget,
            forget_for_advice,
        }
    }

    /// Wipes from a state what can no longer change the outcome, so that more states merge. A table
    /// never does, so the state that it hands back is whole.
    pub fn forget(self, forget: impl Fn(&mut S) + 'a) -> Self {
        Self { forget: Box::new(forget), ..self }
    }

    /// Wipes what cannot change the outcome, whichever options are taken, and not only the tactics'.
    ///
    /// A [`Policy`](crate::Policy) finds its move by forgetting the state of a game that has forgotten
    /// nothing. So forgetting only now must give the same as forgetting at every step.
    /// [`check_advice`](crate::testing::check_advice) tests both.
    pub fn forget_for_advice(self, forget: impl Fn(&mut S) + 'a) -> Self {
        Self { forget_for_advice: Box::new(forget), ..self }
    }

    /// How many states of about 300 bytes one of the game's counts as, against a budget of states.
    pub fn bulk(self, bulk: usize) -> Self {
        Self { bulk: bulk.max(1), ..self }
    }

    /// How many steps of a duel, at a fifth of a microsecond each, one of its steps costs. Advice goes by
    /// this and not by a clock, so that it is quick and can still be repeated.
    pub fn effort(self, effort: usize) -> Self {
        Self { effort: effort.max(1), ..self }
    }

    /// The bytes that a state takes with all that it owns, for states that can grow in play.
    pub fn size(self, size: impl Fn(&S) -> usize + 'a) -> Self {
        Self { size: Some(Box::new(size)), ..self }
    }

    /// Says that its states go on multiplying from round to round, as where each round spends
    /// ammunition. Exact odds then give up as soon as that growth points far past their budget.
    pub fn keeps_growing(self, keeps_growing: bool) -> Self {
        Self { keeps_growing, ..self }
    }

    /// The same for a game whose state holds an `S`. Nothing is forgotten where `part_mut` gives none.
    pub fn within<W>(
        self,
        part: fn(&W) -> &S,
        part_mut: fn(&mut W) -> Option<&mut S>,
    ) -> Tuning<'a, W>
    where
        W: 'a,
    {
        let Self { is_trusted, bulk, effort, keeps_growing, size, forget, forget_for_advice } =
            self;
        let [forget, forget_for_advice] = [forget, forget_for_advice].map(|forget| {
            Box::new(move |whole: &mut W| part_mut(whole).into_iter().for_each(&forget)) as _
        });
        let size = size.map(|size| Box::new(move |whole: &W| size(part(whole))) as _);
        Tuning { is_trusted, bulk, effort, keeps_growing, size, forget, forget_for_advice }
    }

    /// Whether it is [trusted](Self::trusted).
    pub const fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    pub(crate) fn hints(&self) -> Hints {
        if self.is_trusted { Hints::Taken } else { Hints::Ignored }
    }

    pub(crate) fn size_of(&self, state: &S) -> usize {
        self.size.as_ref().map_or(size_of::<S>().max(300 * self.bulk), |size| size(state))
    }
}

impl<S> fmt::Debug for Tuning<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tuning").field("is_trusted", &self.is_trusted).finish_non_exhaustive()
    }
}
