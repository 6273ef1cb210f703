//! What one would write without Kostky: a die-by-die loop for one scenario, on the same generator.

use dice_core::Generator;
use rand::{RngExt, SeedableRng};

/// Tallies `trials` results, and checks their mean.
pub(crate) fn tally(
    trials: u64,
    mean: f64,
    mut play: impl FnMut(&mut Generator) -> usize,
) -> [u64; 256] {
    let mut rng = Generator::seed_from_u64(1);
    let mut counts = [0; 256];
    for _ in 0..trials {
        counts[play(&mut rng).min(255)] += 1;
    }
    let moment = |power| {
        let terms = (0..).zip(counts).map(|(x, times)| f64::from(x).powi(power) * times as f64);
        terms.sum::<f64>() / trials as f64
    };
    let stderr = ((moment(2) - moment(1).powi(2)) / trials as f64).sqrt();
    assert!((moment(1) - mean).abs() < 5.0 * stderr, "{} is not {mean}", moment(1));
    counts
}

/// Successes on d10s with 10-again, or on a chance die.
pub(crate) fn pool(rng: &mut Generator, dice: i32) -> i32 {
    let (mut left, threshold) = if dice > 0 { (dice, 8) } else { (1, 10) };
    let mut successes = 0;
    while left > 0 {
        let face = rng.random_range(1..=10);
        successes += i32::from(face >= threshold);
        left -= i32::from(face != 10);
    }
    successes
}

/// The damage from 21 bullets with 8 dice to hit, 8 for damage and 1 of armour.
pub(crate) fn magazine(rng: &mut Generator) -> usize {
    let (mut damage, mut carried) = (0, 0);
    for bullet in 0..21 {
        carried = pool(rng, 8 - 2 * bullet + carried);
        if carried == 0 {
            break;
        }
        damage += (carried + pool(rng, 8) - pool(rng, 1)).max(0);
    }
    damage as usize
}

#[derive(Clone, Copy, Default)]
struct Gunman {
    wounds: i32,
    shock: i32,
    shocked_in: i32,
    fired: i32,
    last_shot_in: Option<i32>,
}

/// Whether the faster of two average gunmen wins within 20 turns.
pub(crate) fn western_duel(rng: &mut Generator) -> usize {
    let mut men = [Gunman::default(); 2];
    for turn in 1..=20 {
        for (me, him) in [(0, 1), (1, 0)] {
            if men[me].shock > 0 {
                if men[me].shocked_in != turn {
                    men[me].shock = (men[me].shock - pool(rng, 4)).max(0);
                }
                if men[me].shock > 0 {
                    continue;
                }
            }
            if men[me].fired == 6 {
                men[me].fired = 0;
                continue;
            }
            men[me].fired += 1;
            men[me].last_shot_in = Some(turn);
            let defense = if men[him].last_shot_in >= Some(turn - 1) { 2 } else { 0 };
            let hit = pool(rng, 4 - defense - (men[me].wounds - 4).max(0));
            if hit > 0 {
                let damage = hit + pool(rng, 6);
                if men[him].shock == 0 {
                    men[him].shocked_in = turn;
                }
                men[him].shock += damage;
                men[him].wounds += damage;
                if men[him].wounds >= 7 {
                    return usize::from(me == 0);
                }
            }
        }
    }
    0
}

/// Whether Physique 3 beats Physique 2, with swords, light armour and 20 hit points each.
pub(crate) fn k6_duel(rng: &mut Generator) -> usize {
    let (mut strong, mut average) = (20, 20);
    while strong > 0 && average > 0 {
        let margin = (rng.random_range(1..=6) + 3) - (rng.random_range(1..=6) + 2);
        if margin >= 0 {
            average -= margin + 2 - 1;
        }
        if margin <= 0 {
            strong -= -margin + 2 - 1;
        }
    }
    usize::from(strong > 0)
}

/// The turns that three average gunmen and three more take at 10 m, each firing at the first listed.
pub(crate) fn three_pistols_each(rng: &mut Generator) -> usize {
    let mut order = [0, 1, 2, 3, 4, 5];
    // All have the same bonus, so ties are the lots of a second and a third d10.
    order.sort_by_cached_key(|_| (0..3).fold(0, |rank, _| rank * 10 + rng.random_range(0..10)));
    let (mut men, mut aimed_at, mut first_standing) = ([Gunman::default(); 6], [0; 6], [0, 3]);
    for turn in 1..=20 {
        let mut defense = [2; 6];
        for me in order {
            if men[me].wounds >= 7 {
                continue;
            }
            if men[me].shock > 0 && men[me].shocked_in != turn {
                men[me].shock = (men[me].shock - pool(rng, 4)).max(0);
            }
            if men[me].shock > 0 {
                continue;
            }
            if men[me].fired == 6 {
                men[me].fired = 0;
                continue;
            }
            let foes = usize::from(me < 3);
            let him = first_standing[foes];
            (men[me].fired, men[me].last_shot_in, aimed_at[me]) =
                (men[me].fired + 1, Some(turn), him);
            let mut dice = 4 - (men[me].wounds - 4).max(0);
            if aimed_at[him] == me && men[him].last_shot_in >= Some(turn - 1) {
                dice -= defense[him];
                defense[him] = (defense[him] - 1).max(0);
            }
            let hit = pool(rng, dice);
            if hit > 0 {
                let damage = hit + pool(rng, 6);
                if men[him].shock == 0 {
                    men[him].shocked_in = turn;
                }
                men[him].shock += damage;
                men[him].wounds += damage;
                first_standing[foes] += usize::from(men[him].wounds >= 7);
                if first_standing[foes] == 3 * (foes + 1) {
                    return turn as usize;
                }
            }
        }
    }
    20
}

/// Whether four of Physique 3 and 9 hit points beat six of 2 and 8, all with swords and light armour.
pub(crate) fn four_against_six(rng: &mut Generator) -> usize {
    let (mut heroes, mut orcs, mut hero, mut orc) = (4, 6, 9, 8);
    let mut d6 = || rng.random_range(1..=6);
    let wound = |margin: i32| if margin >= 0 { margin + 2 - 1 } else { 0 };
    while heroes > 0 && orcs > 0 {
        // The two who are first attack each other. All the rest attack them, and they dodge with Finesse 2.
        let margin = (d6() + 3) - (d6() + 2);
        orc -= wound(margin) + (1..heroes).map(|_| wound((d6() + 3) - (d6() + 2))).sum::<i32>();
        hero -= wound(-margin) + (1..orcs).map(|_| wound(d6() - d6())).sum::<i32>();
        if hero <= 0 {
            (heroes, hero) = (heroes - 1, 9);
        }
        if orc <= 0 {
            (orcs, orc) = (orcs - 1, 8);
        }
    }
    usize::from(heroes > 0)
}
