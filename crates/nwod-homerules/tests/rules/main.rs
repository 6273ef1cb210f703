//! One program for all of them, so that the rules are compiled once.

mod article;
mod attacks;
mod hints;
mod map;
mod properties;
mod sensible;
mod turns;
