//! The primitives on classes, instances and functions.

use goto::FunctionKind;

use super::Native;
use crate::Machine;
use crate::code::Origin;
use crate::flow::Flow;
use crate::heap::Payload;
use crate::objects::ClassId;
use crate::value::{Function, Name, Seq, Value};

pub(super) const NATIVES: &[Native] = &[
    Native::raw("type_of", 1, type_of),
    Native::raw("is_instance", 2, |m, a| m.split(&a[1], |m, classes| is_instance(m, &a[0], classes))),
    Native::split("is_subclass", 2, is_subclass),
    Native::raw("isinstance_", 2, isinstance),
    Native::raw("exception_matches", 2, exception_matches),
    Native::raw("exact", 1, |m, a| Ok(m.map(&a[0], |m, value| m.exact(value)))),
    Native::split("new_object", 1, |m, a| class(m, &a[0]).and_then(|class| m.new_object(class, Payload::Empty))),
    Native::raw("box", 2, |m, a| m.split(&a[0], |m, class| boxed(m, class, &a[1]))),
    Native::raw("get_slot", 2, get_slot).optional(1),
    Native::raw("set_slot", 3, set_slot),
    Native::split("slot_names", 1, slot_names),
    Native::split("instance_dict", 1, instance_dict),
    Native::split("identity", 1, identity),
    Native::variadic("instantiate", 1, instantiate).method(),
    Native::split("new_class", 4, new_class),
    Native::variadic("build_class", 2, |m, a, keywords| m.build_class(a, keywords)),
    Native::split("subclasses", 1, subclasses),
    Native::raw("bind", 2, |_, a| Ok(Value::method(a[0].clone(), a[1].clone()))),
    Native::split("is_immutable", 1, is_immutable),
    Native::split("function_info", 1, function_info),
];

fn class(m: &mut Machine, value: &Value) -> Flow<ClassId> {
    match value {
        Value::Class(class) => Ok(*class),
        _ => m.reject(&[value], &format!("expected a type object, not '{}'", m.class_name_of(value))),
    }
}

fn type_of(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.refuse_unknown_input(&arguments[0])?;
    Ok(m.map(&arguments[0], |m, value| Value::Class(m.class_of(value))))
}

/// A class, or the members of a flat tuple of classes.
pub(super) fn classes_in(value: &Value) -> Option<smallvec::SmallVec<[ClassId; 4]>> {
    let items = match value {
        Value::Tuple(seq) if seq.length.is_none() => seq.items.as_slice(),
        _ => std::slice::from_ref(value),
    };
    items.iter().map(|item| if let Value::Class(class) = item { Some(*class) } else { None }).collect()
}

fn instance_of_any(m: &mut Machine, value: &Value, classes: &[ClassId]) -> Value {
    let matching: smallvec::SmallVec<[&Value; 4]> = value
        .alternatives()
        .map(|(_, value)| value)
        .filter(|value| classes.iter().any(|&class| m.is_subclass(m.class_of(value), class)))
        .collect();
    let guard = m.guard_of(value, |value| matching.iter().any(|&other| std::ptr::eq(other, value)));
    m.bool_value(guard)
}

fn is_instance(m: &mut Machine, value: &Value, classes: &Value) -> Flow<Value> {
    m.refuse_unknown_input(value)?;
    match classes_in(classes) {
        Some(classes) => Ok(instance_of_any(m, value, &classes)),
        None => m.misused("a test against the classes", classes),
    }
}

fn is_subclass(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match (&arguments[0], classes_in(&arguments[1])) {
        (Value::Class(class), Some(bases)) => Ok(Value::Bool(bases.iter().any(|&base| m.is_subclass(*class, base)))),
        (_, Some(_)) => Ok(Value::Bool(false)),
        (_, None) => m.misused("a test against the classes", &arguments[1]),
    }
}

fn isinstance(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if m.unknown_input_class(&arguments[0]).is_some() {
        return m.split(&arguments[0], |m, value| {
            let arguments = [value.clone(), arguments[1].clone()];
            match m.unknown_input_class(value) {
                Some(_) => m.call_model("_harness.unknowns", "is_input_instance", &arguments),
                None => isinstance(m, &arguments),
            }
        });
    }
    // An object can claim another class through `__class__`, which the model looks at.
    let mut may_pose = false;
    for (_, value) in arguments[0].alternatives() {
        let class = m.class_of(value);
        may_pose |= !class.is_known() && m.traits(class).may_pose;
    }
    match classes_in(&arguments[1]) {
        Some(classes) if !may_pose && classes.iter().all(|&class| m.class(class).metaclass == ClassId::TYPE) => {
            Ok(instance_of_any(m, &arguments[0], &classes))
        }
        _ => m.call_model("_builtins.classes", "check_instance", arguments),
    }
}

fn exception_matches(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let [Value::Object(exception), Value::Class(class)] = arguments
        && m.is_subclass(*class, ClassId::BASE_EXCEPTION)
    {
        return Ok(Value::Bool(m.is_subclass(exception.class(), *class)));
    }
    m.split(&arguments[1], |m, classes| match classes_in(classes) {
        Some(classes) if classes.iter().all(|&class| m.is_subclass(class, ClassId::BASE_EXCEPTION)) => {
            Ok(instance_of_any(m, &arguments[0], &classes))
        }
        _ if !classes.is_concrete() && matches!(classes, Value::Tuple(_)) => {
            m.unsupported("catching classes that depend on the input")
        }
        _ => {
            let members =
                if let Value::Tuple(tuple) = classes { &tuple.items[..] } else { std::slice::from_ref(classes) };
            members.iter().try_for_each(|member| m.refuse_opaque(member))?;
            m.raise("TypeError", "catching classes that do not inherit from BaseException is not allowed")
        }
    })
}

fn boxed(m: &mut Machine, cls: &Value, value: &Value) -> Flow<Value> {
    match class(m, cls)? {
        class if class.is_known() => Ok(value.clone()),
        class => m.forced(value).and_then(|value| m.new_object(class, Payload::Boxed(value))),
    }
}

fn get_slot(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let value = m.each_name(&arguments[1], |m, name| {
        m.split(&arguments[0], |m, object| {
            Ok(match object {
                Value::Object(cell) if cell.class() == ClassId::CELL => m.unbox(cell),
                _ => m.slot_of(object, name),
            })
        })
    })?;
    Ok(m.or_default(value, arguments.get(2).unwrap_or(&Value::MISSING)))
}

fn set_slot(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let is_missing = m.guard_of(&arguments[2], |value| value.is_identical(&Value::MISSING));
    let value = m.choose(is_missing, &Value::Unbound, &arguments[2]);
    m.each_name(&arguments[1], |m, name| {
        m.split(&arguments[0], |m, object| {
            match m.holder(object) {
                Some(cell) if cell.class() == ClassId::CELL => m.store_cell(object, &value)?,
                Some(holder) => m.set_slot(&holder, name, value.clone()),
                None => return m.misused("setting a slot", object),
            }
            Ok(Value::None)
        })
    })
}

fn slot_names(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let slots =
        m.holder(&arguments[0]).map(|holder| m.read(&holder, |contents| contents.slots.clone())).unwrap_or_default();
    let is_public = |(name, value): &(Name, Value)| !value.is_unbound() && name.points.first() != Some(&u32::from('.'));
    Ok(Value::tuple(slots.into_iter().filter(is_public).map(|(name, _)| Value::Str(name)).collect()))
}

fn instance_dict(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Value::Class(class) = arguments[0] {
        // A lookup fills in one of the engine's classes.
        m.lookup(class, &m.names.doc.clone())?;
    }
    let holder = m.class(m.class_of(&arguments[0])).has_dict.then(|| m.holder(&arguments[0])).flatten();
    Ok(holder.map_or(Value::None, |holder| m.namespace(&holder)))
}

fn identity(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let number = match &arguments[0] {
        Value::None => 1,
        Value::NotImplemented => 2,
        Value::Ellipsis => 3,
        Value::Native(native) => crate::value::Text::of(native.name).digest() >> 16 | 1 << 48,
        value => match m.holder(value) {
            Some(holder) => holder.identity() + 4,
            None => return m.misused("the identity", value),
        },
    };
    Ok(Value::Int(number as i64))
}

fn instantiate(m: &mut Machine, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
    m.split(&arguments[0], |m, cls| class(m, cls).and_then(|class| m.instantiate(class, &arguments[1..], keywords)))
}

fn new_class(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (metaclass, namespace) = (class(m, &arguments[0])?, m.exact(&arguments[3]));
    let (Value::Str(name), Some(bases), Value::Object(namespace)) =
        (m.exact(&arguments[1]), classes_in(&arguments[2]), namespace)
    else {
        return m.unsupported("a class whose name or bases depend on the input");
    };
    let is_users = m.stack().any(|(frame, _)| frame.body.is_users());
    let origin = if is_users { Origin::User } else { Origin::Library };
    m.new_class(metaclass, &name, bases.to_vec(), &namespace, (origin, false)).map(Value::Class)
}

fn subclasses(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let base = class(m, &arguments[0])?;
    let found: Vec<_> = m.world.classes.subclasses(base).collect();
    if found.iter().any(|&class| m.class(class).is_conditional) {
        return m.unsupported("the subclasses of a class, when the input decides which exist");
    }
    Ok(m.new_list(Seq::of(found.into_iter().map(Value::Class).collect())))
}

fn is_immutable(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let id = class(m, &arguments[0])?;
    Ok(Value::Bool(m.is_immutable(id)))
}

fn function_info(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let fields = match &arguments[0] {
        Value::Native(native) => vec![("name", Value::str(native.name)), ("binds", Value::Bool(native.binds))],
        Value::Function(function) => describe_function(m, function)?,
        other => return m.misused("a description", other),
    };
    dict_of(m, fields.into_iter().map(|(key, value)| (Value::str(key), value)))
}

fn describe_function(m: &mut Machine, function: &Function) -> Flow<Vec<(&'static str, Value)>> {
    let (code, source) = (function.code.code().header(), &function.code.source);
    let signature = code.signature;
    let mut names = code.registers.iter().map(|name| Value::str(name.as_deref().unwrap_or("")));
    let mut take = |count: u32| names.by_ref().take(count as usize).collect::<Vec<_>>();
    let (positional, keyword_only) = (take(signature.positional), take(signature.keyword_only));
    let [var_positional, var_keyword] =
        [signature.var_positional, signature.var_keyword].map(|has| take(u32::from(has)).pop().unwrap_or(Value::None));
    let keyword_defaults = keyword_only.iter().cloned().zip(function.keyword_defaults.iter().cloned());
    let keyword_defaults = dict_of(m, keyword_defaults.filter(|(_, value)| !value.is_unbound()))?;
    let module = m.table_get(&function.globals, &Value::Str(m.names.name.clone()))?;
    let kind = match code.kind {
        FunctionKind::Generator => "generator",
        FunctionKind::Coroutine => "coroutine",
        FunctionKind::AsyncGenerator => "async_generator",
        FunctionKind::Module | FunctionKind::Class | FunctionKind::Plain => "plain",
    };
    Ok(vec![
        ("name", Value::str(code.name)),
        ("binds", Value::Bool(function.code.binds())),
        ("qualname", Value::str(code.qualified_name)),
        ("doc", code.doc.map_or(Value::None, |doc| m.constant(doc))),
        ("module", m.or_default(module, &Value::None)),
        ("globals", Value::Object(function.globals.clone())),
        ("kind", Value::str(kind)),
        ("origin", Value::str(["user", "library", "model"][source.origin as usize])),
        ("file", Value::str(&source.file)),
        ("line", Value::Int(i64::from(function.code.code().span().line))),
        ("positional_only", Value::Int(i64::from(signature.positional_only))),
        ("positional", Value::tuple(positional)),
        ("keyword_only", Value::tuple(keyword_only)),
        ("var_positional", var_positional),
        ("var_keyword", var_keyword),
        ("defaults", Value::tuple(function.defaults.clone())),
        ("keyword_defaults", keyword_defaults),
        (
            "annotations",
            dict_of(m, function.annotations.iter().map(|(name, value)| (Value::Str(name.clone()), value.clone())))?,
        ),
        ("closure", Value::tuple(function.captures.clone())),
        ("free_names", Value::tuple(take(u32::MAX))),
    ])
}

pub(super) fn dict_of(m: &mut Machine, entries: impl Iterator<Item = (Value, Value)>) -> Flow<Value> {
    let dict = m.new_table(ClassId::DICT);
    for (key, value) in entries {
        m.table_set(&dict, &key, &value)?;
    }
    Ok(Value::Object(dict))
}
