use dice_core::{Itemised, checked, setup};

use super::attack::{ATTACKER, TARGET};
use super::{Character, Fighter, LoneAttack, Weapon, stage::Stage};
use crate::fight::acting::{gun_of, take_aim};
use crate::fight::{Action, Conduct, Error, Situation, moments::Assault};
use crate::rules::{MAX_AIM, Options, Source, Trigger};
use crate::sheet::ranges;

setup! {
    /// A shot (Czech: výstřel), or a run of autofire. The crate's front page shows one.
    pub struct ShotSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// Who shoots.
            shooter: Character,
            /// Who is shot at.
            target: Character,
            /// The gun.
            weapon: Weapon,
            /// How far apart they are, in metres.
            distance_m: f64 {ranges::DISTANCE_M},
        }
        optional {
            /// How many bullets; more than one is autofire.
            bullets: i32 {1..=ranges::MAX_ROUNDS} = 1,
            /// Whether the gun is mounted, which takes away the recoil.
            mounted: bool = false,
            /// The turns spent aiming. If the shooter's sheet has more, those count.
            aim_turns: i32 {0..=1000} = 0,
            /// Whether a point of Willpower is spent.
            willpower: bool = false,
            /// The game master's modifier.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// Whether the target made an attack that counts for his Defense, this turn or the last.
            shooter_attacked: bool = false,
            /// Whether the bullets left after a miss are sprayed at the target's sector.
            spray_rest: bool = false,
        }
    }
}

impl ShotSetup {
    /// Checks that the shot can be fired.
    pub fn check(self) -> Result<Shot, Error> {
        self.check_ranges()?;
        let Self { bullets, mounted, willpower, modifier, spray_rest, distance_m, .. } = self;
        self.weapon.gun(&self.options)?;
        let roles = [
            ("shooter", Fighter::new(self.shooter).weapon(self.weapon)),
            ("target", Fighter::new(self.target)),
        ];
        let mut stage = Stage::of_roles(self.options, roles, distance_m)?;
        let aimed = &mut stage.scene.statuses[ATTACKER].aimed;
        *aimed = (*aimed).max(self.aim_turns.min(MAX_AIM.into()) as u8);
        let trigger = Trigger { bullets, mounted, willpower, modifier, spray_rest };
        let (is_provoked, action) = (self.shooter_attacked, Action::Shoot(TARGET, trigger));
        LoneAttack::new(stage, Conduct { is_provoked, ..action.into() }, trigger)
    }
}

/// A shot that can be fired, from a [`ShotSetup`]. Its outcome is the [`Harm`](crate::format::Harm) to the target.
pub type Shot = LoneAttack<Trigger>;

checked!(Shot, ShotSetup);

impl Shot {
    /// The first bullet's pool to hit. An ability's dice count at their mean.
    pub fn hit_pool(&self) -> Itemised<Source> {
        let (scene, start) = (&self.stage, self.stage.start());
        let aimed =
            take_aim(&Situation::of(ATTACKER, scene, &start), TARGET, self.conduct.is_provoked);
        let (aimed, gun) = (aimed.expect("a checked shot reaches"), gun_of(scene, ATTACKER));
        let mut volley = aimed.volley(
            gun,
            self.how,
            &scene.sheets,
            [ATTACKER, TARGET].map(|it| start.status(it)),
        );
        let his = Some(start.status(TARGET))
            .filter(|his| aimed.defense_counts(&scene.sheets.options, his));
        volley.abilities = Assault::from(&volley.bullet).foresee(scene, &start, his).1 as i16;
        volley.pool(0, 0, gun, &scene.sheets).into_iter().collect()
    }
}
