//! What one would write without Kostky: a die-by-die loop for one scenario, on the same generator.

use dice_core::table::Generator;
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

/// One of the `foes` who stand, by lot.
fn any_of(
    rng: &mut Generator,
    foes: impl Iterator<Item = usize>,
    stands: impl Fn(usize) -> bool,
) -> Option<usize> {
    let (mut standing, mut count) = ([0; 6], 0);
    for foe in foes.filter(|foe| stands(*foe)) {
        (standing[count], count) = (foe, count + 1);
    }
    (count > 0).then(|| standing[rng.random_range(0..count)])
}

/// The Firearms of six gunmen, in order of initiative. Every other one is on the first side.
pub(crate) const FIREARMS: [i32; 6] = [3, 2, 2, 3, 2, 4];

/// Whether the first side wins with pistols at 10 m, each firing at a random enemy.
pub(crate) fn gunfight(rng: &mut Generator) -> usize {
    let (mut men, mut shot_at_in, mut standing) = ([Gunman::default(); 6], [[-1; 6]; 6], [3, 3]);
    for turn in 1..=20 {
        let mut defense = [2; 6];
        for me in 0..6 {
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
            let him = any_of(rng, (1 - me % 2..6).step_by(2), |foe| men[foe].wounds < 7).unwrap();
            (men[me].fired, shot_at_in[me][him]) = (men[me].fired + 1, turn);
            let mut dice = 2 + FIREARMS[me] - (men[me].wounds - 4).max(0);
            if shot_at_in[him][me] >= turn - 1 {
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
                standing[him % 2] -= i32::from(men[him].wounds >= 7);
                if standing[him % 2] == 0 {
                    return him % 2;
                }
            }
        }
    }
    0
}

/// Whether a mixed party of four beats six, each striking at a random enemy.
pub(crate) fn melee(rng: &mut Generator) -> usize {
    const ATTACK: [i32; 10] = [3, 3, 3, 2, 4, 2, 2, 2, 2, 2];
    const DEFENCE: [i32; 10] = [3, 2, 3, 2, 2, 2, 2, 2, 2, 2];
    const DAMAGE: [i32; 10] = [2, 2, 1, 2, 3, 1, 1, 1, 2, 2];
    const SOAKED: [i32; 10] = [3, 1, 1, 0, 1, 0, 0, 0, 0, 0];
    let mut hp = [9, 8, 8, 7, 10, 4, 4, 4, 5, 5];
    for _ in 0..50 {
        let mut targets = [None; 10];
        for me in (0..10).filter(|me| hp[*me] > 0) {
            targets[me] = any_of(rng, if me < 4 { 4..10 } else { 0..4 }, |foe| hp[foe] > 0);
        }
        for me in 0..10 {
            let Some(him) = targets[me].take() else { continue };
            let is_mutual = targets[him].take_if(|his| *his == me).is_some();
            let his_bonus = if is_mutual { ATTACK[him] } else { DEFENCE[him] };
            let margin = rng.random_range(1..=6) + ATTACK[me] - rng.random_range(1..=6) - his_bonus;
            if margin >= 0 {
                hp[him] -= (margin + DAMAGE[me] - SOAKED[him]).max(0);
            }
            if is_mutual && margin <= 0 {
                hp[me] -= (DAMAGE[him] - margin - SOAKED[me]).max(0);
            }
        }
        let [party, foes] = [&hp[..4], &hp[4..]].map(|side| side.iter().any(|hp| *hp > 0));
        if !(party && foes) {
            return party.into();
        }
    }
    0
}
