use dice_core::{
    Roster, Within,
    cast::{Identity, Member},
    in_range, setup,
    tactic::Targeting,
};

use super::{Character, Order, Preset, Weapon};
use crate::fight::{Error, Problem, legal, require};
use crate::rules::{Options, Position};
use crate::sheet::{Arm, Habits, Sheet, ranges};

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
            /// How he chooses in a fight; as the scenario says, if left out.
            tactic: Option<Targeting> = None,
            /// What he does in a fight in place of that. He follows the first that holds and is legal.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            orders: Vec<Order> = Vec::new(),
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
            /// His total of initiative, in place of his next roll for it.
            #[serde(skip_serializing_if = "Option::is_none")]
            initiative: Option<i32> {-100..=1000} = None,
        }
    }
}

impl Member for Fighter {
    fn identity(&self) -> Identity {
        let Self { character: Character { name, id, .. }, side, count, .. } = self;
        Identity { name: name.clone(), side: side.clone(), count: *count, id: id.clone() }
    }

    fn with_identity(self, Identity { name, side, count, id }: Identity) -> Self {
        Self { character: self.character.name(name).id(id), side, count, ..self }
    }
}

impl Fighter {
    /// Checks every field, and that his weapon can do what he means to do with it.
    pub(super) fn check(&self, options: &Options, has_map: bool) -> Result<Sheet, Error> {
        let own = &self.character;
        own.check()?;
        self.position.map(Position::new).transpose().within("position")?;
        self.check_ranges()?;
        let arm = self.weapon.check(options)?;
        self.check_habits(&arm, options, has_map)?;

        Ok(Sheet {
            health: own.health(),
            wits: own.wits,
            defense: own.defense(),
            speed: own.speed(),
            regeneration: self.regeneration,
            cover: self.cover,
            initiative: self.initiative,
            armor: own.armor.ratings(),
            habits: Habits {
                tactic: self.tactic.unwrap_or(Targeting::First),
                heals: self.heals as u8,
                bullets: self.bullets,
                mounted: self.mounted,
                spray_rest: self.spray_rest,
                arc_deg: self.arc_deg,
                head: self.head,
                unarmed: self.unarmed,
                modifier: self.modifier,
            },
            arm,
            strength: own.strength,
            dexterity: own.dexterity,
            stamina: own.stamina,
            resolve: own.resolve,
            composure: own.composure,
            firearms: own.firearms,
            brawl: own.brawl,
            weaponry: own.weaponry,
            size: own.size,
            nature: own.nature,
            stimulant: own.stimulant,
        })
    }

    fn check_habits(&self, arm: &Arm, options: &Options, has_map: bool) -> Result<(), Error> {
        let Arm::Gun(gun) = arm else {
            in_range("bullets", self.bullets, 1..=1)?;
            require(!self.mounted, "mounted", Problem::NotAGun)?;
            require(!self.spray_rest, "spray_rest", Problem::NotAGun)?;
            return require(self.arc_deg.is_none(), "arc_deg", Problem::NotAGun);
        };
        legal::can_fire(gun, self.bullets, gun.rounds())?;
        in_range("rounds_left", self.character.rounds_left.unwrap_or(0), 0..=gun.rounds())?;
        require(!self.head || self.unarmed, "head", Problem::NotForMelee)?;
        if self.arc_deg.is_some() {
            require(options.is_house(), "arc_deg", Problem::NoBurstAsWritten)?;
            legal::can_spray(gun, "arc_deg")?;
            require(has_map, "arc_deg", Problem::NeedsMap)?;
        }
        Ok(())
    }
}

impl Position {
    /// The place `[x, y]`, in metres. The map ends 100 km from its middle.
    pub fn new([x, y]: [f64; 2]) -> Result<Self, Error> {
        in_range("0", x, ranges::COORDINATE_M)?;
        in_range("1", y, ranges::COORDINATE_M)?;
        Ok(Self { x: x.into(), y: y.into() })
    }
}
