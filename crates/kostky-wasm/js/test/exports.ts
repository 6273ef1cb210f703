// Every name that a release has exported. This compiles only while all are there: add, and never remove.
export {
  KostkyError, calc, init, label, measureLabel, odds, presets, roll, rollWith, simulate, toFoundryRolls,
} from "kostky";

export type {
  AllTypes, Compared, Die, DrdPlusBoatScenario, DrdPlusConvertScenario, DrdPlusDeafness, DrdPlusListener, DrdPlusPace,
  DrdPlusPitch, DrdPlusQuantity, DrdPlusRowers, DrdPlusRuleSet, DrdPlusSoundScenario, DrdPlusSumScenario,
  DrdPlusTerrain, DrdPlusThunder, DrdPlusTrapScenario, DrdPlusUnit, Event, FoundryRoll, FoundryTerm, Fractions, Input,
  K6Activity, K6Added, K6Armor, K6ArmorAgainst, K6AttackScenario, K6Attribute, K6BodyPart, K6Circumstance,
  K6CustomSpell, K6CustomWeapon, K6DamageType, K6Declaration, K6Effect, K6FightScenario, K6Fighter, K6Grip, K6Item,
  K6Kind, K6Lasts, K6Means, K6Move, K6Poison, K6Preset, K6Range, K6Restriction, K6RoundScenario, K6Source, K6Speed,
  K6Spell, K6SpellPreset, K6Task, K6Use, K6Weapon, K6Weight, K6Worn, Kind, Lang, Line, Measure, Modifier, Needs,
  NotationScenario, NwodAgain, NwodArmor, NwodArmorPreset, NwodArmorRatings, NwodAttack, NwodBleeding,
  NwodBleedingScenario, NwodBurstRounding, NwodBurstScenario, NwodBurstTarget, NwodCharacter, NwodCustomWeapon,
  NwodDamage, NwodDamageType, NwodDeclaration, NwodDeed, NwodDefenseRule, NwodExtendedScenario, NwodFightScenario,
  NwodFighter, NwodInitiative, NwodMeleeScenario, NwodNature, NwodPoolScenario, NwodPreset, NwodRuleSet, NwodShock,
  NwodShockRoll, NwodShotScenario, NwodTurnScenario, NwodWeapon, Odds, Options, Preset, Roll, Rolled, Scalar, Scenario,
  Sheet, State, Thrower, Who,
} from "kostky";
