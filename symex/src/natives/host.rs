//! The primitives on modules, source code and the driver.

use std::rc::Rc;

use goto::Mode;
use serde_json::Value as Json;

use super::Native;
use super::classes::dict_of;
use crate::Machine;
use crate::code::{Linked, Origin, Source};
use crate::flow::Flow;
use crate::objects::ClassId;
use crate::value::{Function, Name, Seq, Value};

pub(super) const NATIVES: &[Native] = &[
    Native::raw("load_model", 1, load_model),
    Native::raw("builtin_names", 0, |_, _| {
        Ok(Value::tuple(opmodels::builtin_names().into_iter().map(Value::str).collect()))
    }),
    Native::raw("load_builtin", 1, |m, a| {
        m.each_name(&a[0], |m, name| m.builtin(name)).map(|found| m.or_missing(found))
    }),
    Native::split("compile_file", 3, compile_file),
    Native::split("compile_text", 3, compile_text),
    Native::raw("globals_of_caller", 0, globals_of_caller),
    Native::raw("caller_location", 0, caller_location),
    Native::split("recursion_limit", 0, recursion_limit).optional(1),
    Native::variadic("host", 1, host),
];

fn load_model(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.each_name(&arguments[0], |m, name| Ok(m.load_model(&name.to_string())?.map_or(Value::None, Value::Object)))
}

fn compile_file(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let [Value::Str(path), Value::Str(origin), globals] = arguments else {
        return m.misused("compiling", &arguments[0]);
    };
    let origin = match origin.to_string().as_str() {
        "user" => Origin::User,
        "library" => Origin::Library,
        _ => Origin::Model,
    };
    let path = path.to_string();
    let bytes = match m.host.read(&path) {
        Ok(bytes) => bytes,
        Err(error) => return m.unsupported(&format!("reading {path}: {error}")),
    };
    let mut is_set = |option: &str| origin == Origin::User && m.host.request("option", vec![option.into()]) == true;
    let checks = goto::TypeChecks { strict_types: is_set("strict_types"), is_instance: is_set("is_instance_check") };
    let compiled = goto::decode(&bytes).and_then(|source| match origin {
        Origin::Model => goto::compile(&source, &path, Mode::Model { module: String::new(), is_package: false }),
        Origin::User | Origin::Library => goto::compile_checked(&source, checks),
    });
    function_for(m, compiled, &path, origin, globals)
}

fn compile_text(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let [Value::Str(source), Value::Str(mode), globals] = arguments else {
        return m.unsupported("running source code that depends on the input");
    };
    let mode = if mode.to_string() == "eval" { Mode::Eval } else { Mode::Exec };
    // It has no lines of its own to report, so it is followed like a library.
    function_for(m, goto::compile(&source.to_string(), "<string>", mode), "<string>", Origin::Library, globals)
}

fn function_for(
    m: &mut Machine,
    compiled: Result<Rc<goto::Code>, goto::Diagnostic>,
    file: &str,
    origin: Origin,
    globals: &Value,
) -> Flow<Value> {
    let code = match compiled {
        Ok(code) => code,
        Err(diagnostic) if diagnostic.exception().is_none() => return m.cut(irep::Reason::Limit, &diagnostic.message),
        Err(diagnostic) => {
            let [line, column] =
                [diagnostic.span.line, diagnostic.span.column].map(|number| Value::Int(i64::from(number)));
            let place = Value::tuple(vec![Value::str(file), line, column, Value::None]);
            return m.raise_with(
                diagnostic.exception().unwrap_or("SyntaxError"),
                &[Value::str(&diagnostic.message), place],
            );
        }
    };
    match m.exact(globals) {
        Value::Object(globals) if globals.class() == ClassId::DICT => {
            let source = Source { file: file.into(), origin, is_builtin: false, is_native: false };
            Ok(Function::of_module(Linked::new(code, Rc::new(source)), globals))
        }
        _ => m.misused("running code in the globals", globals),
    }
}

fn globals_of_caller(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let caller = m
        .frames
        .iter()
        .rev()
        .find(|frame| frame.body.source.origin != Origin::Model)
        .map(|frame| frame.globals.clone());
    Ok(Value::Object(caller.unwrap_or_else(|| m.new_table(ClassId::DICT))))
}

fn caller_location(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let location = m.location();
    Ok(Value::tuple(vec![
        Value::str(&location.file),
        Value::Int(i64::from(location.line)),
        Value::str(&location.function),
    ]))
}

fn recursion_limit(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match arguments {
        [] | [Value::None] => {}
        [Value::Int(limit)] if !m.frames.iter().any(|frame| frame.is_divided) => {
            m.recursion_limit = (*limit).clamp(1, i64::from(i32::MAX)) as u32
        }
        _ => return m.unsupported("a recursion limit that depends on the input"),
    }
    Ok(Value::Int(i64::from(m.recursion_limit)))
}

fn host(m: &mut Machine, arguments: &[Value], _: &[Name]) -> Flow<Value> {
    let Value::Str(request) = &arguments[0] else { return m.misused("a request", &arguments[0]) };
    let sent = arguments[1..].iter().map(|argument| to_json(m, argument)).collect::<Flow<_>>()?;
    let answer = m.host.request(&request.to_string(), sent);
    from_json(m, answer)
}

fn to_json(m: &mut Machine, value: &Value) -> Flow<Json> {
    let value = m.forced(value)?;
    let value = if value.is_bool() { m.resolve(value) } else { m.exact(&value) };
    Ok(match &value {
        Value::None => Json::Null,
        Value::Bool(truth) => Json::from(*truth),
        Value::Int(number) => Json::from(*number),
        Value::Big(number) => Json::from(number.to_string()),
        Value::Float(number) => Json::from(*number),
        Value::Str(text) => Json::from(text.to_string()),
        Value::Object(dict) if dict.class() == ClassId::DICT => {
            let table = m.read_table(dict, Clone::clone);
            let mut fields = serde_json::Map::new();
            for entry in table.entries() {
                match (m.decide(entry.present), &entry.key) {
                    (Some(false), _) => {}
                    (Some(true), Value::Str(key)) => drop(fields.insert(key.to_string(), to_json(m, &entry.value)?)),
                    _ => return m.misused("sending to the driver", &value),
                }
            }
            Json::Object(fields)
        }
        _ => match m.sequence(&value) {
            Some(seq) if seq.length.is_none() => {
                Json::Array(seq.items.iter().map(|item| to_json(m, item)).collect::<Flow<_>>()?)
            }
            _ => return m.misused("sending to the driver", &value),
        },
    })
}

fn from_json(m: &mut Machine, json: Json) -> Flow<Value> {
    Ok(match json {
        Json::Null => Value::None,
        Json::Bool(truth) => Value::Bool(truth),
        Json::Number(number) => {
            number.as_i128().map_or_else(|| Value::Float(number.as_f64().unwrap_or(0.0)), |int| Value::big(int.into()))
        }
        Json::String(text) => Value::str(&text),
        Json::Array(items) => {
            let items = items.into_iter().map(|item| from_json(m, item)).collect::<Flow<_>>()?;
            m.new_list(Seq::of(items))
        }
        Json::Object(fields) => {
            let entries = fields
                .into_iter()
                .map(|(key, value)| Ok((Value::str(&key), from_json(m, value)?)))
                .collect::<Flow<Vec<_>>>()?;
            return dict_of(m, entries.into_iter());
        }
    })
}
