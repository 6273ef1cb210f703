use dice_core::{Itemised, checked, setup};

use super::attack::{ATTACKER, TARGET};
use super::{Character, Fighter, LoneAttack, Preset, Weapon, stage::Stage};
use crate::fight::{Action, Error, acting::blow, moments::Assault};
use crate::rules::{Options, Source, Swing};
use crate::sheet::ranges;

setup! {
    /// A blow (Czech: útok nablízko).
    ///
    /// ```
    /// use nwod_homerules::{Character, MeleeSetup, Options, dice_core::Game};
    ///
    /// let boxer = Character::new().strength(4).brawl(4);
    /// let punch = MeleeSetup::new(Options::house(), boxer, Character::new()).head(true).check()?;
    /// assert!((punch.odds()?.probability(|harm| harm.knocked_out) - 0.127).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct MeleeSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// Who strikes.
            attacker: Character,
            /// Who is struck at.
            target: Character,
        }
        optional {
            /// The weapon.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// Whether it is aimed at the head, at -3 but with a chance of a knockout.
            head: bool = false,
            /// Whether a point of Willpower is spent.
            willpower: bool = false,
            /// The game master's modifier.
            modifier: i32 {ranges::MODIFIER} = 0,
        }
    }
}

impl MeleeSetup {
    /// Checks that the blow can be struck.
    pub fn check(self) -> Result<Melee, Error> {
        self.weapon.check(&self.options)?;
        let swing =
            Swing::default().head(self.head).willpower(self.willpower).modifier(self.modifier);
        let roles = [
            ("attacker", Fighter::new(self.attacker).weapon(self.weapon)),
            ("target", Fighter::new(self.target)),
        ];
        let stage = Stage::of_roles(self.options, roles, 0.0)?;
        LoneAttack::new(stage, Action::Strike(TARGET, swing).into(), swing)
    }
}

/// A blow that can be struck, from a [`MeleeSetup`]. Its outcome is the [`Harm`](crate::format::Harm) to the target.
pub type Melee = LoneAttack<Swing>;

checked!(Melee, MeleeSetup);

impl Melee {
    /// The pool of the blow. An ability's dice count at their mean.
    pub fn hit_pool(&self) -> Itemised<Source> {
        let scene = &self.stage.scene;
        let mut blow = blow(scene, ATTACKER, TARGET, self.how);
        (_, blow.abilities) =
            Assault::from(&blow).foresee(scene, &scene.start(), Some(&scene.statuses[TARGET]));
        blow.pool(&scene.sheets, [&scene.statuses[ATTACKER], &scene.statuses[TARGET]])
            .into_iter()
            .collect()
    }
}
