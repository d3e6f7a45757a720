//! `_prim.threads`, on which the models of `threading` and its kin stand.

use irep::Reason;

use super::points::{Operation, Wait};
use super::sites::key_of_text;
use super::{Channel, Thread, digest};
use crate::Machine;
use crate::code::Origin;
use crate::flow::{Dead, Flow};
use crate::natives::Native;
use crate::value::Value;

const MOST_THREADS: usize = 1024;
/// How the methods begin that CPython has in C, and so enters without a chance to give up the GIL.
const NATIVE_CLASSES: &[&str] = &["lock.", "RLock.", "SimpleQueue."];

pub(crate) const NATIVES: &[Native] = &[
    Native::split("spawn", 4, spawn),
    Native::raw("are_running", 0, |m, _| Ok(Value::Bool(m.threads.is_some()))),
    Native::raw("own", 0, |m, _| Ok(m.threads.as_mut().map_or(Value::None, |threads| threads.me().own.clone()))),
    Native::raw("use", 2, |m, arguments| operate(m, arguments, Manner::Use)).optional(2),
    Native::raw("give", 2, |m, arguments| operate(m, arguments, Manner::Give)),
    Native::raw("observe", 3, |m, arguments| operate(m, arguments, Manner::Observe)),
    Native::split("publish", 1, publish),
    Native::variadic("quietly", 1, |m, a, keywords| m.unobserved(|m| m.call(&a[0], &a[1..], keywords))),
    Native::split("matters", 1, |m, arguments| Ok(Value::Bool(matters(m, &arguments[0])))),
    Native::split("insist", 1, insist),
];

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Use,
    Give,
    Observe,
}

fn spawn(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let [own, name, Value::Bool(is_daemon), Value::Bool(is_live)] = arguments else {
        return m.unsupported("a thread that is a daemon on only some inputs");
    };
    if m.threads.is_none() && m.calls.loading == 0 {
        m.begin_threads(*is_live)?;
    } else if m.sees_threads() {
        m.claim()?;
    } else {
        return m.unsupported("starting a thread here");
    }
    if m.threads().all.len() > MOST_THREADS {
        return m.cut(Reason::Limit, &format!("the program starts more than {MOST_THREADS} threads"));
    }
    let fiber = m.new_fiber(own.clone())?;
    let threads = m.threads();
    let index = threads.all.len();
    let mut name = if let Value::Str(name) = name { name.to_string() } else { "Thread".to_owned() };
    if threads.all.iter().any(|thread| thread.name == name) {
        name += &format!(" #{index}");
    }
    let parent = threads.me();
    let (mut clock, history) = (parent.clock.clone(), digest(parent.history, index as u64));
    clock.tick(index);
    (parent.must_tick, parent.has_acted) = (true, true);
    parent.loops.get_mut().iter_mut().for_each(super::Loop::note_effect);
    threads.tick_if_due();
    threads.all.push(Thread { is_daemon: *is_daemon, ..Thread::new(name, own.clone(), fiber, clock, history) });
    Ok(Value::None)
}

fn operate(m: &mut Machine, arguments: &[Value], manner: Manner) -> Flow<Value> {
    if !m.sees_threads() {
        return Ok(Value::None);
    }
    let Value::Str(label) = &arguments[1] else { return m.misused("an operation named by", &arguments[1]) };
    let argument = |index: usize| arguments.get(index).cloned().unwrap_or(Value::None);
    let operate_on = |m: &mut Machine, object: &Value, timeout: &Value| {
        let Value::Object(identity) = object else { return m.misused("waiting for", object) };
        let (identity, now) = (identity.identity(), m.threads().now);
        let deadline = match *timeout {
            Value::None => None,
            Value::Int(seconds) => Some(now + seconds.max(0) as f64),
            Value::Float(seconds) => Some(now + seconds.max(0.0)),
            _ => Some(now),
        };
        let frames = &m.calls.frames;
        let entry = frames.iter().rposition(|frame| frame.body.source.origin != Origin::Model).map_or(0, |it| it + 1);
        let name = frames.get(entry).map_or("", |frame| &frame.body.function().qualified_name);
        let is_python = !NATIVE_CLASSES.iter().any(|class| name.starts_with(class));
        m.threads().me().may_lose_gil |= is_python;
        m.watch_operation(identity, manner == Manner::Give);
        let (is_ready, is_passive) = (argument(2), manner == Manner::Observe);
        let operation = Operation { object: object.clone(), label: label.clone(), is_ready, deadline, is_passive };
        m.pass_point(Wait::Operation(operation))?;
        m.threads().me().may_lose_gil |= is_python;
        m.threads().tick_if_due();
        m.receive(identity, !is_passive);
        if !is_passive {
            m.send(identity);
        }
        Ok(Value::None)
    };
    m.split(&arguments[0], |m, object| m.split(&argument(3), |m, timeout| operate_on(m, object, timeout)))
}

fn publish(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let (Value::Object(object), true) = (&arguments[0], m.sees_threads()) {
        m.claim()?;
        m.threads().me().has_acted = true;
        m.send(object.identity());
    }
    Ok(Value::None)
}

fn matters(m: &mut Machine, topic: &Value) -> bool {
    let (Some(threads), Value::Str(topic)) = (&m.threads, topic) else { return false };
    threads.is_live || threads.learnt.contains(&key_of_text(topic))
}

fn insist(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Str(topic) = &arguments[0] else { return m.misused("insisting on", &arguments[0]) };
    if m.threads.is_none() {
        return Ok(Value::None);
    }
    m.threads().is_contended = true;
    if matters(m, &arguments[0]) {
        return Ok(Value::None);
    }
    let Some(schedules) = m.schedules() else { return m.unsupported(&format!("{topic}, on this schedule")) };
    schedules.learn(key_of_text(topic));
    m.end_run();
    Err(Dead)
}

impl Machine<'_> {
    /// Orders what the thread does next after the last operation on an object.
    fn receive(&mut self, object: u64, is_rival: bool) {
        let threads = self.threads();
        let Some(channel) = threads.channels.get(&object) else { return };
        let thread = &mut threads.all[threads.current];
        threads.is_contended |= thread.clock.absorb(&channel.clock) && is_rival;
        thread.history = digest(thread.history, channel.history);
    }

    /// Orders the next operation on an object after what the thread has done, and what the running model still does.
    fn send(&mut self, object: u64) {
        let threads = self.threads();
        let thread = &mut threads.all[threads.current];
        let Channel { clock, history } = threads.channels.entry(object).or_default();
        clock.absorb(&thread.clock);
        (*history, thread.must_tick) = (digest(thread.history, threads.current as u64), true);
    }
}
