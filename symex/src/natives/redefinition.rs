//! The primitives that change what an object or a class was made as. The models check that the change is allowed.

use super::Native;
use super::classes::classes_in;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

pub(super) const NATIVES: &[Native] = &[
    Native::split("set_class", 2, set_class),
    Native::split("set_instance_dict", 2, set_instance_dict),
    Native::split("set_ancestry", 3, set_ancestry),
    Native::raw("set_own_attribute", 3, set_own_attribute),
    Native::split("rename_class", 2, rename_class),
];

/// Classes do not merge, so they change only where no other state could see it.
fn check_alone(m: &mut Machine, attribute: &str) -> Flow<()> {
    if m.is_only_state() { Ok(()) } else { m.unsupported(&format!("assigning {attribute} on only some inputs")) }
}

fn set_class(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    check_alone(m, "__class__")?;
    let (Some(holder), &Value::Class(class)) = (m.holder(&arguments[0]), &arguments[1]) else {
        return m.misused("assigning __class__", &arguments[0]);
    };
    if m.traits(class).has_finalizer {
        return m.refuse_finalizer();
    }
    m.set_class(&holder, class);
    if let Value::Class(instance) = arguments[0] {
        m.redefine_class(instance, |instance| instance.metaclass = class);
    }
    Ok(Value::None)
}

fn set_instance_dict(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(holder) = m.holder(&arguments[0]) else { return m.misused("assigning __dict__", &arguments[0]) };
    m.adopt_namespace(&holder, arguments[1].clone());
    Ok(Value::None)
}

fn set_own_attribute(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let value = Some(&arguments[2]).filter(|value| !value.is_identical(&Value::MISSING));
    m.each_name(&arguments[1], |m, name| {
        m.split(&arguments[0], |m, object| m.set_own(object, name, value, &Value::Unbound).map(|()| Value::None))
    })
}

fn set_ancestry(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    check_alone(m, "__bases__")?;
    let (&Value::Class(id), Some(bases), Some(mro)) =
        (&arguments[0], classes_in(&arguments[1]), classes_in(&arguments[2]))
    else {
        return m.unsupported("a class whose bases depend on the input");
    };
    m.redefine_class(id, |class| (class.bases, class.mro) = (bases.to_vec(), mro.as_slice().into()));
    let (object, names) = (m.class(id).object.clone(), m.names.clone());
    m.set_slot(&object, &names.bases, arguments[1].clone());
    m.set_slot(&object, &names.mro, arguments[2].clone());
    if m.traits(id).has_finalizer { m.refuse_finalizer() } else { Ok(Value::None) }
}

/// The engine uses the name only in messages, so it keeps the old one where the input decides.
fn rename_class(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let (&Value::Class(id), Value::Str(name), true) = (&arguments[0], &arguments[1], m.is_only_state()) {
        m.redefine_class(id, |class| class.name = name.to_string().into());
    }
    Ok(Value::None)
}
