//! The primitives on attributes, iterators and generators.

use super::Native;
use crate::Machine;
use crate::control::Resumption;
use crate::flow::Flow;
use crate::objects::ClassId;
use crate::value::{Name, Value};

/// The most spellings that the input may give the name of an attribute.
const NAME_CHOICES: usize = 64;

pub(super) const NATIVES: &[Native] = &[
    Native::raw("same", 2, |m, a| m.same(&a[0], &a[1]).map(|same| m.bool_value(same))),
    Native::raw("is_identical", 2, |m, a| m.identity_test(&a[0], &a[1], true).map(|truth| m.bool_value(truth))),
    Native::variadic("call_in_frames", 2, call_in_frames),
    Native::split("copy_iterator", 1, copy_iterator),
    Native::split("cursor_parts", 1, |m, a| m.cursor_parts(&a[0])),
    Native::split("move_cursor", 2, |m, a| m.move_cursor(&a[0], &a[1])),
    Native::raw("lookup", 2, lookup),
    Native::raw("special", 2, |m, a| {
        m.refuse_unknown_input(&a[0])?;
        m.each_name(&a[1], |m, name| m.special(&a[0], name)).map(|found| m.or_missing(found))
    }),
    Native::raw("get_attribute", 2, get_attribute).optional(1),
    Native::raw("set_attribute", 3, set_attribute),
    Native::raw("delete_attribute", 2, set_attribute),
    Native::raw("generic_get", 2, generic_get).method(),
    Native::raw("generic_set", 3, generic_set).method(),
    Native::raw("generic_delete", 2, generic_set).method(),
    Native::raw("object_set", 3, object_set).method(),
    Native::raw("object_delete", 2, object_set).method(),
    Native::raw("length", 1, |m, a| m.length(&a[0])),
    Native::raw("to_index", 1, |m, a| m.index_value(&a[0])),
    Native::raw("hash_of", 1, |m, a| m.hash(&a[0])),
    Native::raw("iterate", 1, |m, a| m.iterate(&a[0])),
    Native::raw("step", 1, |m, a| m.step(&a[0])),
    Native::raw("advance", 1, |m, a| m.advance(&a[0], a.get(1))).optional(1),
    Native::raw("resume", 3, resume),
    Native::split("generator_state", 1, generator_state),
    Native::raw("current_exception", 0, |m, _| Ok(m.or_default(m.current_exception(), &Value::None))),
];

impl Machine<'_> {
    /// Runs `action` on each spelling that the name of an attribute can have.
    pub(crate) fn each_name(
        &mut self,
        name: &Value,
        mut action: impl FnMut(&mut Self, &Name) -> Flow<Value>,
    ) -> Flow<Value> {
        let name =
            self.map(
                name,
                |m, name| if m.class(m.class_of(name)).layout == ClassId::STR { m.exact(name) } else { name.clone() },
            );
        self.each(&name, |m, name| {
            if !name.is_str() {
                return m.reject(&[name], &format!("attribute name must be string, not '{}'", m.class_name_of(name)));
            }
            m.concretize(name, NAME_CHOICES, |m, name| {
                let Value::Str(name) = name else { unreachable!("a concrete string") };
                let name = m.world.interner.intern(name);
                action(m, &name)
            })
        })
    }
}

fn call_in_frames(m: &mut Machine, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
    let Value::Int(count @ 0..=64) = arguments[0] else { return m.misused("a count of frames", &arguments[0]) };
    m.in_frames(count as u32, |m| m.call(&arguments[1], &arguments[2..], keywords))
}

fn copy_iterator(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Object(iterator) = &arguments[0] else { return m.misused("a copy", &arguments[0]) };
    let contents = m.read(iterator, Clone::clone);
    Ok(Value::Object(m.allocate(iterator.class(), contents)))
}

fn lookup(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let found = m.each_name(&arguments[1], |m, name| {
        m.split(&arguments[0], |m, class| match class {
            Value::Class(class) => m.lookup(*class, name),
            _ => m.misused("a lookup", class),
        })
    })?;
    Ok(m.or_missing(found))
}

fn get_attribute(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if arguments[1].is_concrete() {
        return get_named_attribute(m, arguments);
    }
    let (name, default) = (m.forced(&arguments[1])?, arguments.get(2));
    m.split(&arguments[0], |m, object| {
        let with_name = |m: &mut Machine, name: &Value| {
            get_named_attribute(m, &[object, name].into_iter().chain(default).cloned().collect::<Vec<_>>())
        };
        // The input can spell endless names, but an object has only a few.
        let known = if name.is_str() { attribute_names(m, object)? } else { None };
        let Some(known) = known else { return with_name(m, &name) };
        let mut cases: Vec<_> =
            known.into_iter().filter_map(|it| Some((m.plain_equal(&name, &it)?, Some(it)))).collect();
        cases.push((irep::TermId::TRUE, None));
        m.cases(cases, |m, known| match (known, default) {
            (Some(known), _) => with_name(m, &known),
            (None, Some(default)) => Ok(default.clone()),
            (None, None) => {
                let lead = Value::str(&format!("'{}' object has no attribute '", m.class_name_of(object)));
                let message = m.join_strings(&[lead, name.clone(), Value::str("'")])?;
                m.raise_with("AttributeError", &[message])
            }
        })
    })
}

/// Every name that an instance of a class of the user's may have, unless a hook can give it others.
fn attribute_names(m: &mut Machine, object: &Value) -> Flow<Option<Vec<Value>>> {
    let class = m.class_of(object);
    let Value::Object(instance) = object else { return Ok(None) };
    if m.traits(class).hooks_get
        || m.class(class).layout != ClassId::OBJECT
        || m.class(class).is_builtin
        || instance.has_adopted()
    {
        return Ok(None);
    }
    // A lookup fills in `object`.
    m.lookup(ClassId::OBJECT, &m.names.doc.clone())?;
    let holders = m.class(class).mro.iter().map(|&base| &m.class(base).object).chain([instance]);
    let tables: Vec<_> = holders.map(|holder| m.read(holder, |contents| contents.attributes.clone())).collect();
    let entries = tables.iter().flat_map(|table| table.entries()).filter(|entry| entry.present != irep::TermId::FALSE);
    let names: Vec<_> = entries.map(|entry| entry.key.clone()).collect();
    Ok(names.iter().all(|name| matches!(name, Value::Str(_))).then_some(names))
}

fn get_named_attribute(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.each_name(&arguments[1], |m, name| match arguments.get(2) {
        Some(default) => m.attribute_if_any(&arguments[0], name).map(|found| m.or_default(found, default)),
        None => m.get_attribute(&arguments[0], name),
    })
}

fn set_attribute(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.each_name(&arguments[1], |m, name| m.set_attribute(&arguments[0], name, arguments.get(2)).map(|()| Value::None))
}

fn generic_get(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.each_name(&arguments[1], |m, name| {
        let mark = m.thrown.raised.len();
        let result = m.split(&arguments[0], |m, object| {
            let found = m.generic_find(object, name)?;
            m.or_else(found, |m| m.raise_no_attribute(object, name))
        });
        m.name_the_missing(mark, "AttributeError", name, Some(&arguments[0])).and(result)
    })
}

fn generic_set(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let set = |m: &mut Machine, name: &Name| {
        m.split(&arguments[0], |m, object| m.generic_set(object, name, arguments.get(2)))
    };
    m.each_name(&arguments[1], set).map(|_| Value::None)
}

/// CPython does not let the methods of `object` go past those of `type`.
fn object_set(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let set = |m: &mut Machine, name: &Name| {
        m.split(&arguments[0], |m, object| match object {
            Value::Class(_) => {
                let method = if arguments.len() == 3 { "__setattr__" } else { "__delattr__" };
                m.raise("TypeError", &format!("can't apply this {method} to {} object", m.class_name_of(object)))
            }
            _ => m.generic_set(object, name, arguments.get(2)),
        })
    };
    m.each_name(&arguments[1], set).map(|_| Value::None)
}

fn resume(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let throws = m.truth(&arguments[2])?;
    m.split(&arguments[0], |m, generator| {
        let Value::Object(object) = generator else { return m.misused("resuming", generator) };
        let value = &arguments[1];
        m.branch(throws, |m| m.resume(object, Resumption::Throw(value)), |m| m.resume(object, Resumption::Send(value)))
    })
}

fn generator_state(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match &arguments[0] {
        Value::Object(generator) => Ok(m.generator_state(generator)),
        other => m.misused("the state", other),
    }
}
