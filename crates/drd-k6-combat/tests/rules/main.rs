//! One program for all of them, so that the rules are compiled once.

mod advice;
mod circumstances;
mod common;
mod damage;
mod items;
mod properties;
mod refusals;
mod rolls;
mod scenes;
mod sensible;
mod successes;
mod tactics;
