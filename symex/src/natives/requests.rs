//! Carries requests from the models to the host, and its answers back.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::classes::dict_of;
use crate::Machine;
use crate::flow::Flow;
use crate::host::{Console, Job, Message, Setup, Source};
use crate::objects::ClassId;
use crate::value::{Seq, Value};

impl Machine<'_> {
    /// Reads an argument of a request.
    pub(crate) fn sent<T: DeserializeOwned>(&mut self, argument: &Value) -> Flow<T> {
        serde_json::from_value(to_json(self, argument)?)
            .or_else(|error| self.broken_protocol(&format!("a request with a bad argument ({error})")))
    }

    /// In a model of ours this is a bug. One of the user's is bad input.
    pub(crate) fn broken_protocol<T>(&mut self, what: &str) -> Flow<T> {
        let is_ours = self.calls.frames.last().is_none_or(|frame| frame.body.source.is_ours());
        assert!(!is_ours, "a model made {what}");
        self.unsupported(what)
    }

    pub(crate) fn ask_about_setup(&mut self, question: Setup) -> Flow<Value> {
        let answer = self.host.about_setup(question);
        from_json(self, answer)
    }

    pub(crate) fn ask_about_job(&mut self, question: Job) -> Flow<Value> {
        self.check_job()?;
        let answer = self.host.about_job(question);
        from_json(self, answer)
    }

    pub(crate) fn ask_about_source(&mut self, question: Source) -> Flow<Value> {
        let answer = self.host.about_source(question);
        from_json(self, answer)
    }

    pub(crate) fn use_console(&mut self, request: Console) -> Flow<Value> {
        self.check_job()?;
        let answer = self.host.console(request);
        from_json(self, answer)
    }

    pub(crate) fn tell_host(&mut self, message: Message) -> Flow<Value> {
        if !self.host_may_listen {
            return self.wait_for_the_job();
        }
        self.host.tell(message);
        Ok(Value::None)
    }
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
