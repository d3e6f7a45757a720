//! The JSON of bounds, in which a size that has no bound is `null`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use crate::Bounds;

const SIZES: [&str; 2] = ["str_length", "items"];

impl Serialize for Bounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = Self::serialize(self, serde_json::value::Serializer).map_err(ser::Error::custom)?;
        if self.any_length {
            SIZES.into_iter().for_each(|size| fields[size] = Value::Null);
        }
        fields.serialize(serializer)
    }
}

impl<'d> Deserialize<'d> for Bounds {
    fn deserialize<D: Deserializer<'d>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut fields, default) = (Value::deserialize(deserializer)?, Self::default());
        let any_length = SIZES.into_iter().all(|size| fields.get(size).is_some_and(Value::is_null));
        if any_length {
            SIZES.into_iter().zip([default.str_length, default.items]).for_each(|(size, it)| fields[size] = it.into());
        }
        Ok(Self { any_length, ..Self::deserialize(fields).map_err(de::Error::custom)? })
    }
}
