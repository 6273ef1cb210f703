//! Fights played decision by decision.

mod advice;
mod days;
mod improvised;
mod k6;
mod nwod;
mod properties;
mod saved;

use kostky::{Document, Options, Play, Request, Syntax, options::Thrower, play::Reply};
use serde_json::{Value, json};

fn example(name: &str) -> Value {
    let example = kostky::EXAMPLES.iter().find(|example| example.name == name).unwrap();
    let mut scenario = Value::from(Document::parse(example.toml, Syntax::Toml).unwrap());
    scenario.as_object_mut().unwrap().remove("compare");
    scenario
}

/// A play in which everybody is asked, and throws his own dice.
fn by_hand(scenario: Value) -> Play {
    Play::new(&scenario.into(), &Options::new().seed(1).dice(Thrower::Mine)).unwrap()
}

fn restore(saved: &str) -> Result<Play, kostky::Error> {
    Play::new(&Document::parse(saved, Syntax::Json)?, &Options::new())
}

fn send(play: &mut Play, request: Value) -> Result<Reply, kostky::Error> {
    play.send(&Request::from_value(&request)?)
}

/// Types each of the lines between the bars, and gives the last reply as JSON.
#[track_caller]
fn typed(play: &mut Play, lines: &str) -> Value {
    let replies = lines.split('|').map(|line| {
        let reply = play.understand(line).and_then(|request| play.send(&request));
        json!(reply.unwrap_or_else(|error| panic!("`{line}`: {error}")))
    });
    replies.fold(Value::Null, |_, reply| reply)
}

/// The code of the error that a line gets. Both languages have words for it.
#[track_caller]
fn refusal(play: &mut Play, line: &str) -> String {
    let error = play.understand(line).and_then(|request| play.send(&request)).expect_err(line);
    let czech = error.clone().in_language(kostky::Lang::Cs).message();
    assert!(czech != error.message() && !(czech + &error.message()).contains('⟦'), "{error}");
    error.code().into()
}

fn labels(play: &Play) -> Vec<&str> {
    let options = play.reply().needs.as_ref().unwrap().options();
    options.iter().map(|option| option.label.as_str()).collect()
}

/// All of a reply but what has just happened.
fn position(reply: &Reply) -> Value {
    json!([reply.round, reply.state, reply.board, reply.needs, reply.measures])
}
