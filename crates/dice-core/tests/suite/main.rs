//! One program for all these tests, since each further one would compile the games again.

mod advice;
mod bonus;
mod formulas;
mod mistakes;
mod notation;
mod notation_properties;
mod rolls;
mod rounds;
mod sources;
mod stored;
mod subgames;
