//! House rules as `KEY=VALUE`, for both games.

use super::Result;
use super::names::not_found;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, to_value};

pub struct HouseRule {
    pub key: &'static str,
    pub values: &'static str,
    pub meaning: &'static str,
}

pub trait HouseRules: Default + Serialize + DeserializeOwned {
    const ALL: &'static [HouseRule];

    fn value(&self, key: &str) -> String {
        match to_value(self).unwrap_or_default().get(key) {
            Some(Value::String(word)) => word.clone(),
            value => value.map(Value::to_string).unwrap_or_default(),
        }
    }

    /// Each key that differs, with its value `before` and now.
    fn changes_from(&self, before: &Self) -> impl Iterator<Item = (String, String, String)> {
        let each =
            |rule: &HouseRule| (rule.key.into(), before.value(rule.key), self.value(rule.key));
        Self::ALL.iter().map(each).filter(|(_, from, to)| from != to)
    }

    /// `KEY=VALUE` for each that is not as usual.
    fn unusual(&self) -> Vec<String> {
        self.changes_from(&Self::default()).map(|(key, _, to)| format!("{key}={to}")).collect()
    }

    /// Applies one `KEY=VALUE`, and gives the key.
    fn set(&mut self, setting: &str) -> Result<&'static str> {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let (key, value) = (key.trim().to_lowercase().replace('-', "_"), value.trim());
        let Some(HouseRule { key, values, .. }) = Self::ALL.iter().find(|rule| rule.key == key)
        else {
            return Err(not_found("house rule", &key, Self::ALL.iter().map(|r| r.key).collect()));
        };
        let read = match value.trim_matches('"').to_lowercase().as_str() {
            "true" | "yes" | "on" => Value::Bool(true),
            "false" | "no" | "off" => Value::Bool(false),
            word => word.parse::<u64>().map_or_else(|_| word.into(), Value::from),
        };
        let mut all = to_value(&*self).unwrap_or_default();
        if let Some(slot) = all.get_mut(key) {
            *slot = read;
        }
        *self = serde_json::from_value(all).map_err(|_| {
            error!(
                Invalid,
                "the house rule {key} cannot be \"{value}\"", "Write {key}= and {values}."
            )
        })?;
        Ok(key)
    }

    fn set_all(&mut self, settings: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        settings.into_iter().try_for_each(|setting| self.set(setting.as_ref()).map(drop))
    }

    fn with(settings: &[String]) -> Result<Self> {
        let mut rules = Self::default();
        rules.set_all(settings).map(|()| rules)
    }
}
