//! Binds the arguments of a call to a function's parameters, with CPython's errors.

use std::rc::Rc;

use super::calls::Arguments;
use crate::Machine;
use crate::code::Body;
use crate::flow::Flow;
use crate::objects::ClassId;
use crate::value::{Function, Name, Value};

impl Machine<'_> {
    /// Turns the arguments in `registers` into the parameters.
    pub(super) fn bind_arguments(
        &mut self,
        function: &Function,
        body: &Body,
        registers: &mut Vec<Value>,
        keywords: &[Name],
    ) -> Flow<()> {
        let signature = body.function().signature;
        let (positional, named) = (signature.positional as usize, body.parameters.len());
        let given = registers.len() - keywords.len();
        if keywords.is_empty()
            && let Some(defaults) = plain_defaults(function, body, given)
        {
            defaults.iter().for_each(|default| registers.push(default.copy()));
            return Ok(());
        }
        // Draining keeps the registers' allocation, which `split_off(0)` would replace.
        let by_name: Arguments = registers.drain(given..).collect();
        let extra: Vec<_> = registers.drain(given.min(positional)..).collect();
        registers.resize_with(named, Value::default);

        let rest = signature.var_keyword.then(|| self.new_table(ClassId::DICT));
        for (name, value) in keywords.iter().zip(by_name) {
            let skipped = signature.positional_only as usize;
            match (body.parameters[skipped..].iter().position(|parameter| Rc::ptr_eq(parameter, name)), &rest) {
                (Some(index), _) if registers[skipped + index].is_unbound() => registers[skipped + index] = value,
                (Some(_), _) => {
                    return self.refuse(function, body, &format!("got multiple values for argument '{name}'"));
                }
                (None, Some(rest)) => self.table_set(rest, &Value::Str(name.clone()), &value)?,
                (None, None) => {
                    return self.refuse(
                        function,
                        body,
                        &unexpected_keyword(&body.parameters[..skipped], keywords, name),
                    );
                }
            }
        }
        if function.code.is_native() && !extra.is_empty() && !signature.var_positional {
            return self.refuse_native_count(function, body, given);
        }
        if !extra.is_empty() && !signature.var_positional {
            let by_name = registers[positional..].iter().filter(|value| !value.is_unbound()).count();
            return self.refuse_count(function, body, &too_many(positional, function.defaults.len(), given, by_name));
        }
        if registers.iter().any(Value::is_unbound) {
            self.fill_defaults(function, body, registers)?;
        }
        if signature.var_positional {
            registers.push(Value::tuple(extra));
        }
        registers.extend(rest.map(Value::Object));
        Ok(())
    }

    fn fill_defaults(&mut self, function: &Function, body: &Body, registers: &mut [Value]) -> Flow<()> {
        let (positional, keyword_only) = registers.split_at_mut(body.function().signature.positional as usize);
        let (positional_names, keyword_names) = body.parameters.split_at(positional.len());
        let (replaced, replaced_by_name) = match self.function_holder(function) {
            Some(object) => (
                self.slot(&object, &self.names.defaults.clone()),
                self.slot(&object, &self.names.keyword_defaults.clone()),
            ),
            None => (Value::Unbound, Value::Unbound),
        };
        let defaults = match &replaced {
            Value::Unbound => function.defaults.as_slice(),
            Value::None => &[],
            Value::Tuple(defaults) if defaults.length.is_none() => &defaults.items,
            _ => return self.unsupported("defaults that depend on the input"),
        };
        for (parameter, default) in positional.iter_mut().rev().zip(defaults.iter().rev()) {
            if parameter.is_unbound() {
                *parameter = default.clone();
            }
        }
        if function.code.is_native()
            && let Some(given) = positional.iter().position(Value::is_unbound)
            && given < body.function().signature.positional_only as usize
        {
            return self.refuse_native_count(function, body, given);
        }
        self.check_missing(function, body, positional, positional_names, "positional")?;
        for (index, parameter) in keyword_only.iter_mut().enumerate().filter(|(_, parameter)| parameter.is_unbound()) {
            *parameter = match &replaced_by_name {
                Value::Unbound => function.keyword_defaults.get(index).cloned().unwrap_or_default(),
                Value::None => Value::Unbound,
                Value::Object(dict) => self.table_get(dict, &Value::Str(keyword_names[index].clone()))?,
                _ => return self.unsupported("defaults that depend on the input"),
            };
        }
        self.check_missing(function, body, keyword_only, keyword_names, "keyword-only")
    }

    fn check_missing(
        &mut self,
        function: &Function,
        body: &Body,
        values: &[Value],
        names: &[Name],
        kind: &str,
    ) -> Flow<()> {
        let missing: Vec<_> =
            names.iter().zip(values).filter(|pair| pair.1.is_unbound()).map(|(name, _)| format!("'{name}'")).collect();
        let list = match missing.as_slice() {
            [] => return Ok(()),
            [only] => only.clone(),
            [first, second] => format!("{first} and {second}"),
            [most @ .., last] => format!("{}, and {last}", most.join(", ")),
        };
        self.refuse_count(
            function,
            body,
            &format!("missing {} required {kind} argument{}: {list}", missing.len(), plural(missing.len())),
        )
    }

    /// The usual wording of CPython's C code, which does not count the receiver.
    fn refuse_native_count<T>(&mut self, function: &Function, body: &Body, given: usize) -> Flow<T> {
        let code = body.function();
        let (owner, method) = code.qualified_name.rsplit_once('.').unwrap_or(("", &code.name));
        let is_constructor = matches!(method, "__new__" | "__init__");
        let skipped = usize::from(is_constructor || function.code.is_method.get());
        let (most, given) =
            ((code.signature.positional as usize).saturating_sub(skipped), given.saturating_sub(skipped));
        let least = most.saturating_sub(function.defaults.len());
        let name = if is_constructor { owner } else { method };
        let is_fixed = least == most && !code.signature.var_positional;
        self.raise_misfit(&match (is_fixed, most) {
            (true, 0) if !is_constructor => format!("{}() takes no arguments ({given} given)", code.qualified_name),
            (true, 1) if !is_constructor => {
                format!("{}() takes exactly one argument ({given} given)", code.qualified_name)
            }
            (true, _) => format!("{name} expected {most} argument{}, got {given}", plural(most)),
            _ if given < least => format!("{name} expected at least {least} argument{}, got {given}", plural(least)),
            _ => format!("{name} expected at most {most} argument{}, got {given}", plural(most)),
        })
    }

    /// The `__qualname__` of a function, which may have been assigned.
    fn title(&mut self, function: &Function, body: &Body) -> String {
        match self.function_holder(function).map(|holder| self.slot(&holder, &self.names.qualname.clone())) {
            Some(Value::Str(name)) => name.to_string(),
            _ => body.function().qualified_name.clone(),
        }
    }

    fn refuse_count<T>(&mut self, function: &Function, body: &Body, complaint: &str) -> Flow<T> {
        let name = self.title(function, body);
        self.raise_misfit(&format!("{name}() {complaint}"))
    }

    fn refuse<T>(&mut self, function: &Function, body: &Body, complaint: &str) -> Flow<T> {
        let name = &self.title(function, body);
        let class = name.strip_suffix(".__init__").or(name.strip_suffix(".__new__")).filter(|_| body.source.is_builtin);
        self.raise("TypeError", &format!("{}() {complaint}", class.unwrap_or(name)))
    }
}

/// The defaults that complete some positional arguments, if a function has no other kind of parameter.
#[inline]
fn plain_defaults<'f>(function: &'f Function, body: &Body, given: usize) -> Option<&'f [Value]> {
    let signature = body.function().signature;
    let is_plain = signature.keyword_only == 0 && !signature.var_positional && !signature.var_keyword;
    let first = function.defaults.len().checked_sub(body.parameters.len().checked_sub(given)?)?;
    // A function with no holder has not had its defaults replaced.
    (is_plain && function.object.borrow().is_none()).then(|| &function.defaults[first..])
}

fn unexpected_keyword(positional_only: &[Name], keywords: &[Name], name: &Name) -> String {
    let is_passed = |parameter: &&Name| keywords.iter().any(|keyword| Rc::ptr_eq(keyword, parameter));
    let misplaced: Vec<_> = positional_only.iter().filter(is_passed).map(ToString::to_string).collect();
    if misplaced.is_empty() {
        return format!("got an unexpected keyword argument '{name}'");
    }
    format!("got some positional-only arguments passed as keyword arguments: '{}'", misplaced.join(", "))
}

fn too_many(positional: usize, defaults: usize, given: usize, by_name: usize) -> String {
    let takes = match defaults {
        0 => format!("{positional} positional argument{}", plural(positional)),
        _ => format!("from {} to {positional} positional arguments", positional.saturating_sub(defaults)),
    };
    match (given, by_name) {
        (1, 0) => format!("takes {takes} but 1 was given"),
        (_, 0) => format!("takes {takes} but {given} were given"),
        _ => format!(
            "takes {takes} but {given} positional argument{} (and {by_name} keyword-only argument{}) were given",
            plural(given),
            plural(by_name)
        ),
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
