//! The name of a column, with the type of its cells.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use lab_engine::{Seat, Value};
use lab_stats::Estimate;
use serde::{Deserialize, Serialize};

/// A column whose cells are `T`, which is an `Option` if a cell can be empty or a table can lack the column.
///
/// `schema` declares those with fixed names. The manifest has those that depend on the run.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Column<T> {
    name: Cow<'static, str>,
    #[serde(skip)]
    cells: PhantomData<fn() -> T>,
}

/// It is stored as three: the estimate, and the ends of its interval.
pub type EstimateColumn = Column<Option<Estimate>>;

/// Its stored type follows from its values, as that of a swept setting does.
pub type ValueColumn = Column<Option<Value>>;

impl<T> Column<T> {
    pub const fn fixed(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), cells: PhantomData }
    }

    /// For whoever lays out a table with names that depend on the run.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), cells: PhantomData }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// `seat2_agent`, for `agent`.
    pub fn of_seat(&self, seat: Seat) -> Self {
        Self::named(name_for_seat(seat, &self.name))
    }

    /// The same column, in a table where its cells can be empty.
    pub fn optional(&self) -> Column<Option<T>> {
        Column { name: self.name.clone(), cells: PhantomData }
    }
}

pub(crate) fn name_for_seat(seat: Seat, name: &str) -> String {
    format!("seat{}_{name}", seat.number())
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), cells: PhantomData }
    }
}

impl<T> PartialEq for Column<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Eq for Column<T> {}

impl<T> Hash for Column<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl<T> fmt::Debug for Column<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.name(), out)
    }
}

impl<T> fmt::Display for Column<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A map of columns can be searched for a name that a user wrote.
impl<T> Borrow<str> for Column<T> {
    fn borrow(&self) -> &str {
        self.name()
    }
}
