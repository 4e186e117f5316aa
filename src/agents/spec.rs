//! An agent as an experiment describes it.

use lab_engine::{Settings, Value};

/// An agent's checked settings: its `kind`, then that kind's parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSpec {
    pub name: String,
    pub settings: Settings,
}

impl AgentSpec {
    pub fn kind(&self) -> &str {
        self.settings.text("kind")
    }

    /// One whose settings lie within another's.
    pub(crate) fn within(settings: &Value) -> Self {
        let settings = Settings(settings.clone());
        Self { name: settings.text("name").to_owned(), settings }
    }
}
