//! The commonest uses of `re` on a concrete `str`. The slots are those of `re/_pattern.py` and `re/_match.py`.

use std::rc::Rc;

use super::program::Program;
use super::{Mode, run_concrete};
use crate::Machine;
use crate::heap::Contents;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::text::LONGEST;
use crate::value::{Name, Seq, Text, Value};

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("re._pattern:new_pattern", new_pattern),
    Shortcut::new("re._pattern:Pattern.match", |m, arguments| run(m, arguments, Mode::Match)),
    Shortcut::new("re._pattern:Pattern.fullmatch", |m, arguments| run(m, arguments, Mode::FullMatch)),
    Shortcut::new("re._pattern:Pattern.search", |m, arguments| run(m, arguments, Mode::Search)),
    Shortcut::new("re._pattern:Pattern.findall", find_all),
    Shortcut::new("re._pattern:Pattern.sub", substitute),
    Shortcut::new("re._match:Match.group", group),
    Shortcut::new("re._match:Match.__getitem__", |m, arguments| group(m, arguments).filter(|_| arguments.len() == 2)),
];

/// An instance of a class of a model, if that has been loaded.
fn instance(m: &mut Machine, module: &str, class: &Name, slots: Vec<(Name, Value)>) -> Option<Value> {
    let Value::Class(class) = m.loaded_global(module, class)? else { return None };
    Some(Value::Object(m.allocate(class, Contents { slots, ..Contents::default() })))
}

/// A pattern that has been compiled before, and has no named groups.
fn new_pattern(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [source @ Value::Str(text), Value::Int(flags)] = arguments else { return None };
    let Value::Tuple(known) = m.world.patterns.known.get(&(text.points.to_vec(), false, *flags))?.clone() else {
        return None;
    };
    let [handle, flags, groups, Value::Tuple(named), shortest, overlap] = known.items.as_slice() else { return None };
    let (names, no_names) = (m.names.clone(), named.items.is_empty().then(|| m.new_table(ClassId::DICT))?);
    let slots = [
        (&names.pattern, source),
        (&names.handle, handle),
        (&names.flags, flags),
        (&names.groups, groups),
        (&names.shortest, shortest),
        (&names.overlap, overlap),
        (&names.group_names, &Value::Object(no_names)),
    ];
    instance(m, "re._pattern", &names.pattern_class, slots.map(|(name, value)| (name.clone(), value.clone())).into())
}

/// The program of a `str` pattern, and the number of its groups.
fn compiled(m: &Machine, pattern: &Value) -> Option<(Rc<Program>, usize)> {
    let (Value::Object(pattern), names) = (pattern, &*m.names) else { return None };
    m.read(pattern, |it| match [&names.pattern, &names.handle, &names.groups].map(|name| it.find_slot(name)) {
        [Some(Value::Str(_)), Some(&Value::Int(handle)), Some(&Value::Int(groups))] => {
            Some((m.world.patterns.programs.get(handle as usize)?.clone(), groups as usize))
        }
        _ => None,
    })
}

fn run(m: &mut Machine, arguments: &[Value], mode: Mode) -> Option<Value> {
    let [pattern, string @ Value::Str(text)] = arguments else { return None };
    let (program, _) = compiled(m, pattern)?;
    let Some(spans) = run_concrete(m, &program, &text.points, 0, mode, false).ok()? else { return Some(Value::None) };
    let names = m.names.clone();
    let slots = vec![
        (names.re.clone(), pattern.clone()),
        (names.string.clone(), string.clone()),
        (names.pos.clone(), Value::Int(0)),
        (names.endpos.clone(), Value::size(text.points.len())),
        (names.matched_text.clone(), string.clone()),
        (names.spans.clone(), super::spans_value(spans)),
    ];
    instance(m, "re._match", &names.match_class, slots)
}

/// Passes the spans of each match in turn to `visit`.
fn scan(m: &mut Machine, program: &Program, text: &[u32], mut visit: impl FnMut(&[i32]) -> Option<()>) -> Option<()> {
    let (mut start, mut was_empty) = (0, false);
    while let Some(spans) = run_concrete(m, program, text, start, Mode::Search, was_empty).ok()? {
        visit(&spans)?;
        (start, was_empty) = (spans[1] as usize, spans[0] == spans[1]);
    }
    Some(())
}

/// What a group has matched. A slice of everything is the text itself.
fn piece(text: &Rc<Text>, start: i64, end: i64) -> Value {
    match usize::try_from(start).ok().and_then(|start| text.points.get(start..end as usize)).unwrap_or_default() {
        points if points.len() == text.points.len() => Value::Str(text.clone()),
        points => Value::Str(Text::new(points)),
    }
}

fn find_all(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [pattern, Value::Str(text)] = arguments else { return None };
    let ((program, groups), mut found, most) = (compiled(m, pattern)?, Vec::new(), m.settings.size_limit);
    scan(m, &program, &text.points, |spans| {
        let group = |group: usize| piece(text, spans[2 * group].into(), spans[2 * group + 1].into());
        found.push(if groups < 2 { group(groups) } else { Value::tuple((1..=groups).map(group).collect()) });
        (found.len() < most).then_some(())
    })?;
    Some(m.new_list(Seq::of(found)))
}

/// Replaces every match by a text with no escapes.
fn substitute(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let ([pattern, Value::Str(new), Value::Str(text)] | [pattern, Value::Str(new), Value::Str(text), Value::Int(0)]) =
        arguments
    else {
        return None;
    };
    let (program, _) = compiled(m, pattern).filter(|_| !new.points.contains(&u32::from('\\')))?;
    let (mut out, mut end, longest) = (Vec::new(), None, LONGEST.min(m.settings.size_limit));
    scan(m, &program, &text.points, |spans| {
        out.extend_from_slice(&text.points[end.replace(spans[1] as usize).unwrap_or(0)..spans[0] as usize]);
        out.extend_from_slice(&new.points);
        (out.len() + text.points.len() < longest).then_some(())
    })?;
    Some(Value::Str(end.map_or(text.clone(), |end| Text::new([out.as_slice(), &text.points[end..]].concat()))))
}

fn group(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (found, group) = match arguments {
        [Value::Object(found)] => (found, 0),
        [Value::Object(found), Value::Int(group)] => (found, usize::from(u16::try_from(*group).ok()?)),
        _ => return None,
    };
    m.read(found, |it| match (it.find_slot(&m.names.matched_text)?, it.find_slot(&m.names.spans)?) {
        (Value::Str(text), Value::Tuple(spans)) if spans.length.is_none() => {
            match *spans.items.get(2 * group..2 * group + 2)? {
                [Value::Int(..0), _] => Some(Value::None),
                [Value::Int(start), Value::Int(end)] => Some(piece(text, start, end)),
                _ => None,
            }
        }
        _ => None,
    })
}
