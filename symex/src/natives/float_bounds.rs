//! What is known of a float's range, for models that allow any result near a given one.

use super::Native;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

pub(super) const NATIVES: &[Native] = &[Native::split("float_bounds", 1, float_bounds)];

fn float_bounds(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if !arguments[0].is_float() {
        return m.misused("float_bounds", &arguments[0]);
    }
    let term = m.float_term(&arguments[0]);
    let range = m.state.path().float_bounds(&m.terms, term);
    Ok(Value::tuple(vec![Value::Float(range.low), Value::Float(range.high)]))
}
