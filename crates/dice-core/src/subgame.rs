use crate::{Chance, Game, Roll, chance::by_the_tactics, game::play_out, halt::halt};

/// Plays `game` to its end on the dice of `outer`, which is told each event as `wrap` has it.
pub(crate) fn play<G: Game + ?Sized, E>(
    outer: &mut (impl Chance<E> + ?Sized),
    game: &G,
    wrap: impl Fn(G::Event) -> E,
) -> G::Outcome {
    let mut state = game.start();
    let played = game.rounds().at_start().and_then(|(begun, _)| {
        play_out(game, &mut state, begun, &mut Inner { outer, wrap }, |_, _| true)
    });
    match played {
        Ok(rounds) => game.outcome(&state, rounds),
        Err(error) => halt(error),
    }
}

/// The outer game's chance, as the inner game sees it.
struct Inner<'a, C: ?Sized, W> {
    outer: &'a mut C,
    wrap: W,
}

impl<I, E, C: Chance<E> + ?Sized, W: Fn(I) -> E> Chance<I> for Inner<'_, C, W> {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.outer.roll(roll)
    }

    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> I) -> R::Outcome {
        self.outer.roll_for(roll, || (self.wrap)(purpose()))
    }

    fn tell(&mut self, event: impl FnOnce() -> I) {
        self.outer.tell(|| (self.wrap)(event()));
    }

    by_the_tactics!(I);
}
