use std::cmp::Ordering;
use std::fmt;

use ustr::Ustr;

/// A team's name, or a tag's value. It is as cheap to copy and compare as a number.
///
/// Make one with `"red".into()`. Each distinct name is kept until the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Ustr);

impl Name {
    /// The text.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// The order that readers expect: numbers by their size, and then text.
    pub fn natural_order(&self, other: &Self) -> Ordering {
        let size = |name: &Self| name.as_str().parse::<f64>().unwrap_or(f64::INFINITY);
        size(self).total_cmp(&size(other)).then(self.cmp(other))
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
