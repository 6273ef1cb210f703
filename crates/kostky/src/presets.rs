use serde::Serialize;

use crate::{Lang, Named, short::split, wording::Words};

/// One entry of a menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Preset {
    /// What a scenario calls it.
    pub name: &'static str,
    /// What a person calls it.
    pub label: &'static str,
}

/// The presets and choices for menus, under keys such as `nwod.weapon`.
///
/// ```
/// let menus = kostky::presets(kostky::Lang::Cs);
/// assert_eq!((menus["nwod.weapon"][0].name, menus["nwod.weapon"][0].label), ("pistol", "pistole"));
/// ```
pub fn presets(lang: Lang) -> Named<Vec<Preset>> {
    use {drd_k6_combat as k6, drdplus_bonus as drdplus, nwod_homerules as nwod};

    macro_rules! menus {
        ($($key:literal => $choice:ty,)*) => { &[$(($key, <$choice>::NAMES)),*] };
    }
    const MENUS: &[(&str, &[&str])] = menus! {
        "nwod.weapon" => nwod::Preset,
        "nwod.armor" => nwod::ArmorPreset,
        "nwod.nature" => nwod::Nature,
        "nwod.rules" => nwod::RuleSet,
        "drdplus.quantity" => drdplus::Quantity,
        "drdplus.unit" => drdplus::Unit,
        "drdplus.terrain" => drdplus::Terrain,
        "drdplus.pitch" => drdplus::Pitch,
        "drdplus.pace" => drdplus::Pace,
        "k6.weapon" => k6::Preset,
        "k6.armor" => k6::Worn,
        "k6.spell" => k6::SpellPreset,
        "k6.damage_type" => k6::DamageType,
        "k6.circumstance" => k6::Kind,
        "k6.effect" => k6::Effect,
        "k6.task" => k6::Task,
    };
    let mut menus = Named::default();
    for (key, names) in MENUS {
        let words = Words::new(lang, split(key, b'.').0);
        let menu = names.iter().map(|name| Preset { name, label: words.term(name) });
        menus.insert((*key).into(), menu.collect());
    }
    menus
}
