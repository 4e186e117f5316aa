//! How the file, one of its cases and the command line's overrides lie over each other.

use indexmap::IndexMap;
use lab_text::language::tr;

use super::document::{NamedLayer, TomlNode};
use super::keys::{CASE_KEYS, ROOTS};
use super::source::InputError;

#[derive(Clone, Copy)]
pub(crate) struct Sections<'a> {
    pub file: &'a TomlNode,
    pub case: Option<&'a TomlNode>,
    pub overrides: &'a [TomlNode],
}

impl<'a> Sections<'a> {
    /// The lowest first.
    pub fn layers(self) -> impl Iterator<Item = &'a TomlNode> {
        std::iter::once(self.file).chain(self.case).chain(self.overrides)
    }

    /// The layers that make the baseline of the case of this name. Each `[[change]]` lies just beneath the overrides.
    pub fn settings(self, case: &str) -> Result<Vec<TomlNode>, InputError> {
        let mut layers: Vec<TomlNode> = std::iter::once(self.file).chain(self.case).cloned().collect();
        let cases = Self { case: None, ..self }.named_layers("case", &CASE_KEYS)?;
        let changes = self.read("change", TomlNode::list).map_err(|error| {
            error.help(tr!("start each one with [[change]]", "それぞれを [[change]] で始めてください"))
        })?;
        for change in changes.unwrap_or_default() {
            let NamedLayer { layer, .. } = NamedLayer::new("change", change, &[&["case"], ROOTS.as_slice()].concat())?;
            let names: Vec<&String> = cases.keys().collect();
            let only_for = layer.read("case", |node, key| node.choice(key, &names))?;
            layers.extend(only_for.is_none_or(|index| names[index] == case).then_some(layer));
        }
        layers.extend_from_slice(self.overrides);
        Ok(layers)
    }

    /// The value that stands for a key that is not a section.
    pub fn last(self, key: &str) -> Option<&'a TomlNode> {
        self.layers().filter_map(|layer| layer.get(key)).last()
    }

    pub fn read<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a TomlNode, &str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.last(key).map(|node| read(node, key)).transpose()
    }

    /// The section of the case, or else of the file, then each override of it.
    pub fn replaced(self, key: &'a str) -> impl Iterator<Item = &'a TomlNode> {
        let own = self.case.and_then(|case| case.get(key)).or(self.file.get(key));
        own.into_iter().chain(self.overrides.iter().filter_map(move |layer| layer.get(key)))
    }

    /// A section that every layer adds to.
    pub fn section(self, key: &str) -> TomlNode {
        self.merged(self.layers().filter_map(|layer| layer.get(key)))
    }

    pub fn merged(self, nodes: impl Iterator<Item = &'a TomlNode>) -> TomlNode {
        let mut merged = TomlNode::empty_table(&self.file.span);
        nodes.for_each(|node| merged.merge(node));
        merged
    }

    /// The tables of `[[key]]` by name. They may have no keys but `name` and `keys`.
    pub fn named_layers(self, key: &str, keys: &[&str]) -> Result<IndexMap<String, TomlNode>, InputError> {
        let items = self.read(key, TomlNode::list).map_err(|error| {
            error.help(tr!("start each one with [[{key}]]", "それぞれを [[{key}]] で始めてください"))
        })?;
        let mut layers = IndexMap::new();
        for (index, item) in items.unwrap_or_default().iter().enumerate() {
            let NamedLayer { name, layer } = NamedLayer::new(key, item, keys)?;
            let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{key} {}", index + 1));
            if layers.contains_key(&name) {
                let error = layer.get("name").unwrap_or(item).span.error(tr!(
                    "there are two of [[{key}]] called `{name}`",
                    "`{name}` という名前の [[{key}]] が2つあります"
                ));
                return Err(error.help(tr!("give each a name of its own", "それぞれに別の名前を付けてください")));
            }
            layers.insert(name, layer);
        }
        Ok(layers)
    }
}
