//! The primitives on modules and source code.

use std::rc::Rc;

use goto::FunctionKind;

use super::Native;
use crate::Machine;
use crate::code::{Linked, Origin, TEXT_FILE};
use crate::flow::Flow;
use crate::host::Uncompiled;
use crate::objects::ClassId;
use crate::value::{Function, Value};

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
    Native::raw("names_of_caller", 0, names_of_caller),
    Native::raw("caller_location", 0, caller_location),
    Native::split("recursion_limit", 0, recursion_limit).optional(1),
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
    let compiled = match m.host.compile(&path, origin) {
        Ok(code) => Ok(m.world.links.of_file(code, &path, origin)),
        Err(Uncompiled::Refused(diagnostic)) => Err(diagnostic),
        Err(Uncompiled::Unreadable(error)) => return m.unsupported(&format!("reading {path}: {error}")),
    };
    function_for(m, compiled, &path, globals)
}

fn compile_text(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let [Value::Str(source), Value::Str(mode), globals] = arguments else {
        return m.unsupported("running source code that depends on the input");
    };
    let mode = mode.to_string();
    let origin = if mode == "model" { Origin::Model } else { Origin::Library };
    let compiled = m.world.links.of_text(source.to_string(), mode == "eval", origin);
    function_for(m, compiled, TEXT_FILE, globals)
}

fn function_for(
    m: &mut Machine,
    compiled: Result<Rc<Linked>, goto::Diagnostic>,
    file: &str,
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
        Value::Object(globals) if globals.class() == ClassId::DICT => Ok(Function::of_module(code, globals)),
        _ => m.misused("running code in the globals", globals),
    }
}

fn globals_of_caller(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let caller = m
        .calls
        .frames
        .iter()
        .rev()
        .find(|frame| frame.body.source.origin != Origin::Model)
        .map(|frame| frame.globals.clone());
    Ok(Value::Object(caller.unwrap_or_else(|| m.new_table(ClassId::DICT))))
}

fn names_of_caller(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let caller = m.calls.frames.iter().rev().find(|frame| frame.body.source.origin != Origin::Model);
    Ok(match caller.map(|frame| frame.body.function()) {
        None | Some(goto::Function { kind: FunctionKind::Class | FunctionKind::Module, .. }) => Value::None,
        Some(function) => Value::tuple(function.registers.iter().flatten().map(|name| Value::str(name)).collect()),
    })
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
        [Value::Int(limit)] if !m.calls.frames.iter().any(|frame| frame.is_divided) => {
            m.world.recursion_limit = (*limit).clamp(1, i64::from(i32::MAX)) as u32
        }
        _ => return m.unsupported("a recursion limit that depends on the input"),
    }
    Ok(Value::Int(i64::from(m.world.recursion_limit)))
}
