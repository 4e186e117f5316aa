//! What an experiment says of a card list: its file, and how to read that.

use encoding_rs::Encoding;
use indexmap::IndexMap;
use lab_engine::{Param, Value};
use lab_text::language::tr;

use crate::input::document::{Data, TomlNode};
use crate::input::expect::KeyKind;
use crate::input::source::InputError;

pub(crate) const COPIES: &str = "copies";
const KEYS: [&str; 7] = ["file", "sheet", "name", COPIES, "columns", "skip", "encoding"];

pub(crate) struct CardListMapping {
    pub file: String,
    pub sheet: Option<String>,
    pub encoding: Option<&'static Encoding>,
    /// The heading of the cards' names, and of any more columns that are added to them.
    pub name: Vec<String>,
    /// The names of rows that are no cards.
    pub skip: Vec<String>,
    /// By field. `None` for one that is said to have no column.
    pub headings: IndexMap<String, Option<String>>,
}

/// Whether a deck's setting is a card list, and not cards. A card is a table, even one called `file`.
pub(crate) fn is_card_list(setting: &TomlNode) -> bool {
    match &setting.data {
        Data::Scalar(value) => value.as_text().is_some(),
        Data::Table(_) => {
            KEYS.iter().any(|key| setting.get(key).is_some_and(|node| !matches!(node.data, Data::Table(_))))
        }
        Data::List(_) => false,
    }
}

/// The whole mapping, as a table. A file's name alone starts afresh, and a table changes the keys that it has.
pub(crate) fn laid_over(setting: &TomlNode, beneath: Option<&TomlNode>) -> TomlNode {
    if setting.scalar().is_some() {
        return setting.clone().nested(&[("file".to_owned(), setting.span.clone())]);
    }
    let mut whole = TomlNode::empty_table(&setting.span);
    beneath.into_iter().chain([setting]).for_each(|layer| whole.merge(layer));
    whole
}

/// What a level of a sweep is called: its file and its sheet, as far as it gives them.
pub(crate) fn label(level: &TomlNode) -> String {
    let parts = ["file", "sheet"].into_iter().filter_map(|key| level.get(key)?.scalar()?.as_text());
    let parts: Vec<&str> = parts.collect();
    if parts.is_empty() { level.to_value().words() } else { parts.join(", ") }
}

impl CardListMapping {
    /// `whole` comes from [`laid_over`]. The cards have these `fields`.
    pub fn new(whole: &TomlNode, fields: &[Param]) -> Result<Self, InputError> {
        whole.allow_keys("a card list", &KEYS)?;
        let text = |key| whole.read(key, TomlNode::text).map(|text| text.map(str::to_owned));
        let file = text("file")?.ok_or_else(|| {
            whole
                .span
                .error(tr!("this card list has no `file`", "このカードリストには `file` がありません"))
                .help(tr!("add one, such as `file = \"cards.xlsx\"`", "`file = \"cards.xlsx\"` のように足してください"))
        })?;
        let mut headings = IndexMap::new();
        for entry in whole.read("columns", TomlNode::table)?.unwrap_or_default() {
            if fields.iter().all(|field| field.name != entry.key) {
                return Err(entry.unknown(KeyKind::CardField, fields.iter().map(|field| &field.name)));
            }
            let has_column = entry.node.scalar() != Some(&Value::Bool(false));
            let heading = has_column.then(|| entry.node.text(&entry.key)).transpose()?;
            headings.insert(entry.key.clone(), heading.map(str::to_owned));
        }
        if let Some(heading) = text(COPIES)? {
            headings.insert(COPIES.to_owned(), Some(heading));
        }
        Ok(Self {
            file,
            sheet: text("sheet")?,
            encoding: whole.read("encoding", encoding)?,
            name: whole.texts("name")?,
            skip: whole.texts("skip")?,
            headings,
        })
    }
}

fn encoding(node: &TomlNode, key: &str) -> Result<&'static Encoding, InputError> {
    lab_sheet::encoding_named(node.text(key)?).map_err(|invalid| node.span.refuse(invalid))
}
