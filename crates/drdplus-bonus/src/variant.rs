use dice_core::{Within, in_range, setup};

use crate::{Error, ranges};

pub(crate) const THUNDER_BASE: i32 = 90;
pub(crate) const DEAFNESS: [i32; 2] = [35, 65];
pub(crate) const PACE: [i32; 4] = [23, 26, 32, 36];

setup! {
    /// The numbers that the articles' author chose.
    ///
    /// ```
    /// use drdplus_bonus::{SoundSetup, Thunder, Variant};
    ///
    /// let quieter = Variant::new().thunder_base(50).thunder_per_point(3);
    /// let sound = SoundSetup::new().thunder(Thunder::new(10)).variant(quieter).check()?;
    /// assert_eq!(sound.power.get(), 80);
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    pub struct Variant {
        optional {
            /// The power of the article's Thunder without extra points, from -100 to 1,000.
            thunder_base: i32 {-100..=1000} = THUNDER_BASE,
            /// What each point adds to a Thunder, from 1 to 100.
            thunder_per_point: i32 {1..=100} = 5,
            /// How far Toughness + 2k6+ may be below a fifth of the loudness with no deafness, and with only a temporary one; from -1,000 to 1,000.
            deafness: [i32; 2] {ranges::PROPERTY} = DEAFNESS,
            /// The bonuses for rowing at a walk, a rush, a run and a sprint, each from -100 to 100.
            pace: [i32; 4] {-100..=100} = PACE,
        }
    }
}

impl Variant {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_ranges().within("variant")?;
        let [temporary, permanent] = self.deafness;
        in_range("variant.deafness.1", permanent, temporary + 1..=*ranges::PROPERTY.end())
    }
}
