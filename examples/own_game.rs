//! A game of your own, written once, then rolled, simulated and solved: a chase over the rooftops.

use dice_core::{Chance, Die, Flow, Game, Pool, Rounds, Table};

/// The thief starts two roofs ahead. He is away at five, and caught at none.
struct Chase;

impl Game for Chase {
    /// His lead, and whether he has slipped.
    type State = (i32, bool);
    /// Whether he got away, whether he slipped, and the rounds begun.
    type Outcome = (bool, bool, u32);
    type Event = &'static str;

    fn start(&self) -> Self::State {
        (2, false)
    }

    fn step(
        &self,
        (lead, slipped): &mut Self::State,
        chance: &mut impl Chance<&'static str>,
    ) -> Flow {
        *lead += chance.roll_for(Pool::d10(5), || "thief").count();
        *lead -= chance.roll_for(Pool::d10(4), || "guard").count();
        if chance.roll_for(Die::D6, || "loose tiles") == 1 {
            chance.tell(|| "the thief slips");
            (*lead, *slipped) = (*lead - 1, true);
        }
        if (1..5).contains(lead) { Flow::NextRound } else { Flow::Over }
    }

    fn outcome(&self, (lead, slipped): &Self::State, rounds: u32) -> Self::Outcome {
        (*lead >= 5, *slipped, rounds)
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let played = Chase.roll(&mut Table::seeded(3))?;
    for throw in played.record.throws() {
        let faces: Vec<_> = throw.dice.iter().map(|die| die.face).collect();
        println!("{}: {faces:?}", throw.purpose.unwrap_or_default());
    }
    println!("rolled: got away = {}\n", played.outcome.0);

    let sampled = Chase.simulate(1_000_000, 1)?.map(|(away, ..)| *away);
    println!("simulated: away in {:.4} ± {:.4}", sampled.mean(), sampled.stderr());

    let odds = Chase.odds()?;
    println!("exact:     away in {:.4}", odds.probability(|(away, ..)| *away));
    let both = odds.probability(|(away, _, rounds)| *away && *rounds <= 2);
    println!("           away and within two rounds in {both:.4}");
    let after_slip = odds.given(|(_, slipped, _)| *slipped).ok_or("he never slips")?;
    println!("           away, given a slip, in {:.4}", after_slip.probability(|(away, ..)| *away));
    Ok(())
}
