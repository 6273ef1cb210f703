use dice_core::{Roster, Targeting, Within, in_range, setup};

use crate::{
    Character, Error, Options, Position, Preset, Problem, Swing, Trigger, Weapon,
    error::require,
    ranges,
    spray::{FieldOfFire, SECTOR_DEG, USUAL_BURST},
    weapon::Arm,
};

setup! {
    /// A character in a fight, and how he fights.
    pub struct Fighter {
        extends {
            /// Who he is.
            character: Character,
        }
        required {}
        optional {
            /// His side. Without one, he fights for himself.
            side: String = String::new(),
            /// What he fights with.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// The bullets that he fires in a turn.
            bullets: i32 {1..=ranges::MAX_ROUNDS} = 1,
            /// Where he stands, as `[x, y]` in metres. Give it to everybody, or to nobody.
            position: Option<[f64; 2]> {ranges::COORDINATE_M} = None,
            /// How hidden he is from aimed shots: 1 barely, 2 partly, 3 mostly. It ends when he moves.
            cover: i32 {0..=3} = 0,
            /// Whom he attacks in a fight; the first listed enemy if left out.
            tactic: Option<Targeting> = None,
            /// How many of him there are. They are numbered, and share a side.
            count: Option<i32> {Roster::COUNT} = None,
            /// Whether his gun is mounted. It has no recoil, and he does not leave it to give chase.
            mounted: bool = false,
            /// Whether he sprays the bullets that are left after a miss.
            spray_rest: bool = false,
            /// He fires bursts over an arc of this many degrees, instead of aimed shots: of his `bullets`, or else of ten.
            arc_deg: Option<i32> {1..=ranges::MAX_ARC_DEG} = None,
            /// Whether his blows go for the head.
            head: bool = false,
            /// Whether he strikes with the fist, whatever he holds.
            unarmed: bool = false,
            /// The game master's modifier to his shots and blows.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// In a fight, he spends his action on healing a fallen friend of so many lethal points.
            heals: i32 {0..=255} = 0,
            /// The points that heal by themselves as each turn begins: bashing first, then lethal.
            regeneration: i32 {0..=255} = 0,
        }
    }
}

impl Fighter {
    /// His usual shot.
    pub(super) fn trigger(&self) -> Trigger {
        let trigger = Trigger::bullets(self.bullets).mounted(self.mounted);
        trigger.spray_rest(self.spray_rest).modifier(self.modifier)
    }

    /// His usual blow.
    pub(super) fn swing(&self) -> Swing {
        Swing::default().head(self.head).unarmed(self.unarmed).modifier(self.modifier)
    }

    /// The bullets in his usual burst, with so many `rounds` in his gun. One alone is no burst.
    pub(super) fn burst(&self, rounds: i32) -> i32 {
        if self.bullets > 1 { self.bullets } else { USUAL_BURST }.min(rounds.max(1))
    }

    /// The width of his usual burst, in degrees.
    pub(super) fn arc(&self) -> i32 {
        self.arc_deg.unwrap_or(SECTOR_DEG.into())
    }

    pub(super) fn side_or<'a>(&'a self, name: &'a str) -> &'a str {
        if self.side.is_empty() { name } else { &self.side }
    }

    /// One sheet for each that this one stands for.
    pub(super) fn counted_out(self) -> Result<Vec<Self>, Error> {
        let Some(count) = self.count else { return Ok(vec![self]) };
        let each = self.clone().side(self.side_or(&self.character.name)).count(None);
        let numbered = |(name, number)| {
            let id = self.character.id.as_ref().map(|id| format!("{id} {number}"));
            Self { character: self.character.clone().name(name).id(id), ..each.clone() }
        };
        Ok(Roster::numbered(&self.character.name, count)?
            .into_iter()
            .zip(1..)
            .map(numbered)
            .collect())
    }

    /// Checks that his weapon can do what he means to do with it.
    pub(super) fn check(&self, options: &Options, has_map: bool) -> Result<Arm, Error> {
        self.position.map(Position::new).transpose().within("position")?;
        self.check_ranges()?;
        let arm = self.weapon.check(options)?;
        let Arm::Gun(gun) = &arm else {
            in_range("bullets", self.bullets, 1..=1)?;
            require(!self.mounted, "mounted", Problem::NotAGun)?;
            require(!self.spray_rest, "spray_rest", Problem::NotAGun)?;
            require(self.arc_deg.is_none(), "arc_deg", Problem::NotAGun)?;
            return Ok(arm);
        };
        gun.check_bullets(self.bullets, gun.rounds())?;
        in_range("rounds_left", self.character.rounds_left.unwrap_or(0), 0..=gun.rounds())?;
        require(!self.head || self.unarmed, "head", Problem::NotForMelee)?;
        if let Some(arc_deg) = self.arc_deg {
            require(options.is_house(), "arc_deg", Problem::NoBurstAsWritten)?;
            gun.check_bursts("arc_deg")?;
            require(has_map, "arc_deg", Problem::NeedsMap)?;
            FieldOfFire::new(arc_deg.into())?;
        }
        Ok(arm)
    }
}
