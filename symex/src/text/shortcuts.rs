//! Faster ways to run the most common text builtins. Each takes only concrete arguments on which nothing can go wrong.

use super::case::{self, Method};
use super::operators::character;
use super::unicode::{self, Ranges};
use super::{LONGEST, codes, concrete, cutting, formatting, replace, search};
use crate::Machine;
use crate::flow::Flow;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::value::{Text, Value};

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("str.find", |m, arguments| find(m, arguments, search::find_in, false)),
    Shortcut::new("str.rfind", |m, arguments| find(m, arguments, search::find_in, true)),
    Shortcut::new("str.index", |m, arguments| {
        find(m, arguments, search::find_in, false).filter(|found| !matches!(found, Value::Int(-1)))
    }),
    Shortcut::new("str.count", |m, arguments| find(m, arguments, search::count_in, false)),
    Shortcut::new("str.startswith", |m, arguments| find(m, arguments, search::has_affix, false)),
    Shortcut::new("str.endswith", |m, arguments| find(m, arguments, search::has_affix, true)),
    Shortcut::new("str.strip", |m, arguments| strip(m, arguments, true, true)),
    Shortcut::new("str.lstrip", |m, arguments| strip(m, arguments, true, false)),
    Shortcut::new("str.rstrip", |m, arguments| strip(m, arguments, false, true)),
    Shortcut::new("str.split", split),
    Shortcut::new("str.partition", partition),
    Shortcut::new("str.replace", replace),
    Shortcut::new("str.join", join),
    Shortcut::new("str.lower", |m, arguments| change_case(m, arguments, Method::Lower)),
    Shortcut::new("str.upper", |m, arguments| change_case(m, arguments, Method::Upper)),
    Shortcut::new("str.isalpha", |_, arguments| is_all(arguments, &unicode::ALPHA)),
    Shortcut::new("str.isalnum", |_, arguments| is_all(arguments, &unicode::ALNUM)),
    Shortcut::new("str.isdigit", |_, arguments| is_all(arguments, &unicode::DIGIT)),
    Shortcut::new("str.isspace", |_, arguments| is_all(arguments, &unicode::SPACE)),
    Shortcut::new("str.islower", |_, arguments| has_case(arguments, &unicode::LOWER, &unicode::UPPER_OR_TITLE)),
    Shortcut::new("str.isupper", |_, arguments| has_case(arguments, &unicode::UPPER, &unicode::LOWER_OR_TITLE)),
    Shortcut::new("str.format", formatting::braces),
    Shortcut::new("str.__mod__", formatting::percent),
    Shortcut::new("str.__new__", |_, arguments| match arguments {
        [Value::Class(ClassId::STR), value] => formatting::plain(value),
        _ => None,
    }),
    Shortcut::new("format_field", |_, arguments| match arguments {
        [value, Value::Str(conversion), Value::Str(spec)] if conversion.points.is_empty() => {
            formatting::field(value, &spec.points)
        }
        _ => None,
    }),
    Shortcut::new("ord", |_, arguments| match arguments {
        [Value::Str(text)] if text.points.len() == 1 => Some(Value::Int(text.points[0].into())),
        _ => None,
    }),
    Shortcut::new("chr", |_, arguments| match *arguments {
        [Value::Int(code)] => u32::try_from(code).ok().filter(|&code| code <= codes::LAST_CODE_POINT).map(character),
        _ => None,
    }),
];

fn find(
    m: &mut Machine,
    arguments: &[Value],
    primitive: fn(&mut Machine, &[Value]) -> Flow<Value>,
    from_right: bool,
) -> Option<Value> {
    let [text @ Value::Str(_), part @ Value::Str(_), ends @ ..] = arguments else { return None };
    if ends.len() > 2 || !ends.iter().all(|end| matches!(end, Value::Int(_))) {
        return None;
    }
    let end = |index| ends.get(index).cloned().unwrap_or(Value::None);
    primitive(m, &[text.clone(), part.clone(), end(0), end(1), Value::Bool(from_right)]).ok()
}

fn strip(m: &mut Machine, arguments: &[Value], left: bool, right: bool) -> Option<Value> {
    let chars = match arguments {
        [Value::Str(_)] => Value::None,
        [Value::Str(_), chars @ Value::Str(_)] => chars.clone(),
        _ => return None,
    };
    cutting::strip_ends(m, &[arguments[0].clone(), chars, Value::Bool(left), Value::Bool(right)]).ok()
}

fn split(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (separator, most) = match arguments {
        [Value::Str(_)] => (&Value::None, -1),
        [Value::Str(_), separator @ Value::Str(_)] => (separator, -1),
        [Value::Str(_), separator @ Value::Str(_), Value::Int(most)] => (separator, *most),
        _ => return None,
    };
    if concrete(separator).is_some_and(<[u32]>::is_empty) {
        return None;
    }
    cutting::split_at(m, &[arguments[0].clone(), separator.clone(), Value::Int(most)]).ok()
}

fn partition(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text), Value::Str(separator)] = arguments else { return None };
    let found = search::find(&text.points, &separator.points).filter(|_| !separator.points.is_empty())?;
    let (before, after) = (&text.points[..found], &text.points[found + separator.points.len()..]);
    Some(Value::tuple(vec![Value::Str(Text::new(before)), arguments[1].clone(), Value::Str(Text::new(after))]))
}

fn replace(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text), Value::Str(old), Value::Str(new)] = arguments else { return None };
    if (text.points.len() + 1) * (new.points.len() + 1) > LONGEST {
        return None;
    }
    let points = replace::replace_plain(m, &text.points, &old.points, &new.points, usize::MAX).ok()?;
    Some(Value::Str(Text::new(points)))
}

fn join(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [separator @ Value::Str(_), items] = arguments else { return None };
    let is_exact = matches!(items, Value::Object(_) | Value::Tuple(_))
        && [ClassId::LIST, ClassId::TUPLE].contains(&m.class_of(items));
    replace::join_concrete(separator, &*is_exact.then(|| m.sequence(items))??)
}

fn change_case(m: &mut Machine, arguments: &[Value], method: Method) -> Option<Value> {
    let [text @ Value::Str(_)] = arguments else { return None };
    Some(case::apply(m, text, method))
}

fn is_all(arguments: &[Value], class: &Ranges) -> Option<Value> {
    let [Value::Str(text)] = arguments else { return None };
    Some(Value::Bool(!text.points.is_empty() && text.points.iter().all(|&point| class.has(point))))
}

fn has_case(arguments: &[Value], own: &Ranges, other: &Ranges) -> Option<Value> {
    let [Value::Str(text)] = arguments else { return None };
    let has_any = |class: &Ranges| text.points.iter().any(|&point| class.has(point));
    Some(Value::Bool(has_any(own) && !has_any(other)))
}
