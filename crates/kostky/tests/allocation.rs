//! Once its tables are built, the sampler plays without allocating.

use allocation_counter::measure;
use dice_core::{Bonus, BonusSum, Flow, Game, Sampler};
use {drd_k6_combat as k6, nwod_homerules as nwod};

fn allocations(game: &impl Game) -> u64 {
    let (start, mut state, mut sampler) = (game.start(), game.start(), Sampler::seeded(1));
    let mut play = |trials| {
        for _ in 0..trials {
            state.clone_from(&start);
            let mut rounds = 0;
            while rounds <= game.rounds().most() {
                match game.step(&mut state, &mut sampler) {
                    Flow::Continue => {}
                    Flow::NextRound => rounds += 1,
                    _ => break,
                }
            }
            std::hint::black_box(game.outcome(&state, rounds));
        }
    };
    play(5000);
    measure(|| play(200)).count_total
}

#[test]
fn a_sampled_k6_fight_allocates_nothing() {
    let fighter =
        |name: &str, side: &str| k6::Fighter::named(name).side(side).weapon(k6::Preset::Sword);
    let caster = fighter("c", "us")
        .spell(k6::format::Spell::from(k6::SpellPreset::BlueLightning))
        .position(-2);
    let fighters =
        [fighter("a", "us"), fighter("b", "them"), caster, fighter("d", "them").position(1)];
    assert_eq!(allocations(&k6::FightSetup::new(fighters).check().unwrap()), 0);
}

#[test]
fn a_sampled_nwod_fight_allocates_nothing() {
    let gunman = |name| {
        nwod::Fighter::new(nwod::Character::named(name).firearms(2)).weapon(nwod::Preset::Pistol)
    };
    let duel = nwod::FightSetup::new(nwod::Options::house(), 10, [gunman("a"), gunman("b")]);
    assert_eq!(allocations(&duel.check().unwrap()), 0);
}

#[test]
fn bonuses_allocate_nothing() {
    let sum = || (1..200).map(|n| Bonus::of_value(n.into()).unwrap()).collect::<BonusSum>().round();
    assert_eq!(measure(|| assert_eq!(sum(), Ok(86.into()))).count_total, 0);
}
