use kostky::{Error, Registry, Request};
use serde_json::Value;

/// A request with the scenario in place of its file's name, if it is for the next fight.
pub(super) fn read_in(request: Request, registry: &Registry) -> Result<Request, Error> {
    let Request::Next(Value::String(file)) = &request else { return Ok(request) };
    Ok(Request::Next(registry.read(file)?.value().clone()))
}
