use dice_core::{Die, Pool, setup};

use crate::sheet::Range;

setup! {
    /// The numbers that the author chose.
    ///
    /// ```
    /// use drd_k6_combat::dice_core::{Game, Table};
    /// use drd_k6_combat::{AttackSetup, Fighter, Variant};
    ///
    /// let attack = AttackSetup::new(Fighter::new(), Fighter::new());
    /// let attack = attack.variant(Variant::new().ladder([0, 2, 4])).check()?;
    /// assert_eq!(attack.roll(&mut Table::scripted([5, 1]))?.outcome.successes, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Variant {
        optional {
            /// The least margin for one, two and three successes, each from -20 to 100 and none below the one before.
            ladder: [i32; 3] {-20..=100} = [0, 3, 6],
            /// The lowest face of a damage die that counts, from 1 to 6.
            damage_die: i32 {1..=6} = 4,
            /// The modifier to a ranged attack up to the short, medium and long distance, each from -20 to 20.
            range: [i32; 3] {-20..=20} = [0, -1, -2],
            /// The modifier for each target after the first, from -20 to 0.
            extra_target: i32 {-20..=0} = -1,
            /// The modifier for shooting at a melee attacker, from -20 to 0.
            point_blank: i32 {-20..=0} = -1,
        }
    }
}

impl Variant {
    /// The successes that a margin earns.
    ///
    /// ```
    /// let by_the_book = drd_k6_combat::Variant::new();
    /// assert_eq!([-1, 0, 2, 3, 6, 9].map(|margin| by_the_book.successes(margin)), [0, 1, 1, 2, 3, 3]);
    /// ```
    pub const fn successes(&self, margin: i32) -> u8 {
        let [one, two, three] = self.ladder;
        (margin >= one) as u8 + (margin >= two) as u8 + (margin >= three) as u8
    }

    /// The modifier to a ranged attack within a band of distance.
    pub const fn at_range(&self, range: Range) -> i32 {
        let [short, medium, long] = self.range;
        match range {
            Range::Contact | Range::Short => short,
            Range::Medium => medium,
            Range::Long => long,
        }
    }

    /// Damage dice (Czech: kostky zranění, kz): d6s, each worth 1 if it shows enough.
    pub(crate) fn damage_dice(&self, dice: u8) -> Pool {
        Pool::new(dice.into(), Die::D6, self.damage_die as u16)
            .expect("a scene's variant is checked")
    }
}
