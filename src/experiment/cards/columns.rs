//! Which column of a card list is which.

use lab_engine::{Invalid, Param, nearest, suggest};
use lab_sheet::{Cell, CellAddress, Sheet, folded, quoted};
use lab_text::language::{Language, tr};
use lab_text::toml;
use lab_text::words::printable;

use super::mapping::{COPIES, CardListMapping};

/// Headings that always mean the cards' names.
const NAMES: [&str; 3] = ["name", "名前", "カード名"];
/// Those that do unless a field is so called, the likeliest first.
const OTHER_NAMES: [&str; 9] =
    ["card name", "cardname", "card title", "title", "名称", "タイトル", "card", "カード", "なまえ"];
const COUNTS: [&str; 9] = [COPIES, "qty", "quantity", "count", "card count", "枚数", "カード枚数", "数量", "個数"];
/// These may or may not be numbers of copies.
const DOUBTFUL_COUNTS: [&str; 5] = ["amount", "copy", "cards", "num", "数"];
/// Columns that are plainly for people, besides those whose heading starts with `#`.
const NOTES: [&str; 8] = ["note", "notes", "comment", "comments", "remarks", "memo", "メモ", "備考"];

/// For comparing headings, names and choices.
pub(crate) fn plain(text: &str) -> String {
    folded(&folded(text).replace('-', " "))
}

#[derive(Clone)]
pub(crate) struct ColumnHeading {
    pub place: CellAddress,
    pub text: String,
    plain: String,
}

impl ColumnHeading {
    fn new(cell: &Cell) -> Self {
        let text = || cell.text().unwrap_or_else(|_| cell.address.to_string());
        // Which column is which must not depend on the language.
        Self { place: cell.address, plain: plain(&Language::stored(text)), text: text() }
    }

    /// Whether it is marked to be skipped, so that nobody need be told that it was.
    pub fn is_for_people(&self) -> bool {
        match self.plain.strip_prefix('#') {
            Some(rest) => !COUNTS.contains(&rest),
            None => NOTES.contains(&self.plain.as_str()),
        }
    }

    /// Whether it is a slip for `name`, or has that among its words.
    fn is_nearly(&self, name: &str) -> bool {
        let name = plain(name);
        let words = format!(" {} ", self.plain.replace(|c: char| !c.is_alphanumeric(), " "));
        words.contains(&format!(" {name} "))
            || (!name.is_ascii() && self.plain.contains(&name))
            || nearest(&self.plain, &[name]).is_some()
    }

    fn may_be(&self, field: &Param) -> bool {
        let may_count =
            || DOUBTFUL_COUNTS.contains(&self.plain.as_str()) || COUNTS.iter().any(|count| self.is_count_of(count));
        self.is_nearly(&field.name) || (field.name == COPIES && may_count())
    }

    /// As in `Qty (2 players)`.
    fn is_count_of(&self, count: &str) -> bool {
        self.plain.split(|c: char| !c.is_alphanumeric()).any(|word| word == count)
    }
}

/// Such as `Qty`, `# copies` or `Number of cards`.
fn is_count(plain: &str) -> bool {
    let counted = ["# of ", "number of ", "no. of ", "# "].iter().find_map(|start| plain.strip_prefix(start));
    COUNTS.contains(&counted.unwrap_or(plain)) || counted == Some("cards")
}

/// What a heading matches, which decides how sure it is that its row is the row of headings. A title above may well say `Card`.
#[derive(Clone, Copy)]
pub(crate) enum HeadingMatch {
    Name,
    Field,
    OtherName,
}

impl HeadingMatch {
    pub const SUREST_FIRST: [Self; 3] = [Self::Name, Self::Field, Self::OtherName];

    pub fn is_in(self, heading: &str, mapping: &CardListMapping, fields: &[Param]) -> bool {
        let heading = plain(heading);
        match (self, mapping.name.first()) {
            (Self::Name, Some(name)) => heading == plain(name),
            (Self::Name, None) => NAMES.contains(&heading.as_str()),
            (Self::Field, _) => {
                let mut known = mapping.headings.values().flatten().chain(fields.iter().map(|field| &field.name));
                is_count(&heading) || known.any(|name| plain(name) == heading)
            }
            (Self::OtherName, _) => OTHER_NAMES.contains(&heading.as_str()),
        }
    }
}

pub(crate) struct FieldColumn<'a> {
    pub field: &'a Param,
    pub heading: ColumnHeading,
}

pub(crate) struct CardColumns<'a> {
    /// Without it, cards are named by their rows.
    pub name: Option<ColumnHeading>,
    /// What is added to each name.
    pub rest_of_name: Vec<ColumnHeading>,
    /// From left to right.
    pub fields: Vec<FieldColumn<'a>>,
    pub skipped: Vec<ColumnHeading>,
    /// The fields that have no column, though the mapping does not say so.
    pub absent: Vec<&'a Param>,
}

impl<'a> CardColumns<'a> {
    /// The mapping has the first choice, then the fields' own names, and then the common headings.
    pub fn new(sheet: &Sheet, mapping: &CardListMapping, fields: &'a [Param]) -> Result<Self, Invalid> {
        let all: Vec<ColumnHeading> = sheet.headings.cells.iter().map(ColumnHeading::new).collect();
        let mut columns =
            Self { name: None, rest_of_name: Vec::new(), fields: Vec::new(), skipped: all.clone(), absent: Vec::new() };
        if let [name, rest @ ..] = &mapping.name[..] {
            columns.name = Some(columns.take_mapped(&all, name)?);
            // These may be fields too, so they stay free.
            columns.rest_of_name = rest.iter().map(|heading| mapped(&all, heading)).collect::<Result<_, _>>()?;
        }
        for field in fields {
            if let Some(Some(heading)) = mapping.headings.get(&field.name) {
                let heading = columns.take_mapped(&all, heading)?;
                columns.fields.push(FieldColumn { field, heading });
            }
        }
        columns.find_name(|heading| NAMES.contains(&heading))?;
        for field in fields.iter().filter(|field| !mapping.headings.contains_key(&field.name)) {
            let name = plain(&field.name);
            match columns.take(&field.name, |heading| heading == name)? {
                Some(heading) => columns.fields.push(FieldColumn { field, heading }),
                None => columns.absent.push(field),
            }
        }
        for other in OTHER_NAMES {
            columns.find_name(|heading| heading == other)?;
        }
        if let Some(index) = columns.absent.iter().position(|field| field.name == COPIES)
            && let Some(heading) = columns.take(COPIES, is_count)?
        {
            let field = columns.absent.remove(index);
            columns.fields.push(FieldColumn { field, heading });
        }
        columns.skipped.retain(|heading| columns.rest_of_name.iter().all(|used| used.place != heading.place));
        columns.fields.sort_by_key(|column| column.heading.place);
        columns.ensure_none_missed(sheet)?;
        Ok(columns)
    }

    fn find_name(&mut self, fits: impl Fn(&str) -> bool) -> Result<(), Invalid> {
        if self.name.is_none() {
            self.name = self.take("name", fits)?;
        }
        Ok(())
    }

    /// The one column that is still free and `fits`.
    fn take(&mut self, what: &str, fits: impl Fn(&str) -> bool) -> Result<Option<ColumnHeading>, Invalid> {
        let found: Vec<ColumnHeading> = self.skipped.extract_if(.., |heading| fits(&heading.plain)).collect();
        only(what, found)
    }

    /// A mapping may give one column to several fields.
    fn take_mapped(&mut self, all: &[ColumnHeading], wanted: &str) -> Result<ColumnHeading, Invalid> {
        self.skipped.retain(|heading| heading.plain != plain(wanted));
        mapped(all, wanted)
    }

    /// A skipped column that could be the copies, where none is.
    pub fn possible_count(&self, sheet: &Sheet) -> Option<&ColumnHeading> {
        let lacks_copies = self.absent.iter().any(|field| field.name == COPIES);
        self.skipped.iter().find(|heading| lacks_copies && !heading.is_for_people() && holds_numbers(sheet, heading))
    }

    /// A field that kept its default because its heading was not understood would give a wrong game.
    fn ensure_none_missed(&self, sheet: &Sheet) -> Result<(), Invalid> {
        let unused =
            || self.skipped.iter().filter(|heading| !heading.is_for_people() && !heading.plain.starts_with('#'));
        for field in &self.absent {
            if let Some(near) = unused().find(|heading| heading.may_be(field)) {
                let (name, key) = (&field.name, toml::key(&field.name));
                let invalid = near.place.refuse(tr!(
                    "{} is no field, and `{name}` has no column",
                    "{} はカードの項目ではなく、`{name}` の列も見つかりません",
                    quoted(&near.text)
                ));
                let help = tr!(
                    "did you mean `{name}`? Then add `columns = {{ {key} = {} }}` beside `file`. If not, add `columns = {{ {key} = false }}`",
                    "`{name}` のことなら、`file` の隣に `columns = {{ {key} = {} }}` を足してください。違うなら `columns = {{ {key} = false }}` を足してください",
                    toml::string(&near.text)
                );
                return Err(invalid.help(help));
            }
        }
        if self.name.is_none()
            && let Some(near) = unused().find(|heading| heading.is_nearly("name") || heading.plain.ends_with('名'))
        {
            let invalid = near.place.refuse(tr!(
                "{} may be the cards' names",
                "{} はカード名の列かもしれません",
                quoted(&near.text)
            ));
            let help = tr!(
                "if so, add `name = {}` beside `file`. If not, start it with #",
                "カード名なら、`file` の隣に `name = {}` を足してください。違うなら、見出しの先頭に # を付けてください",
                toml::string(&near.text)
            );
            return Err(invalid.help(help));
        }
        let absent: Vec<&str> = self.absent.iter().map(|field| field.name.as_str()).collect();
        let how = tr!(
            "the fields are: {}. Use them as headings, or write `{{ file = \"...\", columns = {{ FIELD = \"HEADING\" }} }}`",
            "カードの項目は {} です。これを見出しにするか、`{{ file = \"...\", columns = {{ 項目 = \"見出し\" }} }}` の形で指定してください",
            absent.join(", ")
        );
        if self.name.is_none() && self.fields.is_empty() {
            return Err(Invalid::new(tr!(
                "it has no header row with a `name` column or a field",
                "`name`（名前）の列やカードの項目がある見出しの行が見つかりません"
            ))
            .help(how));
        }
        let is_all_default =
            self.fields.iter().all(|column| column.field.name == COPIES) && absent.iter().any(|name| *name != COPIES);
        match unused().find(|heading| holds_numbers(sheet, heading)) {
            Some(numbers) if is_all_default => {
                let message = tr!(
                    "{} is no field, so every card would be the same",
                    "{} はカードの項目ではないため、すべてのカードが同じ内容になってしまいます",
                    quoted(&numbers.text)
                );
                Err(numbers.place.refuse(message).help(how))
            }
            _ => Ok(()),
        }
    }
}

fn mapped(all: &[ColumnHeading], wanted: &str) -> Result<ColumnHeading, Invalid> {
    only(wanted, all.iter().filter(|heading| heading.plain == plain(wanted)).cloned().collect())?.ok_or_else(|| {
        Invalid::new(tr!("there is no column {}", "{} という列はありません", quoted(wanted)))
            .help(suggest(wanted, all.iter().map(|heading| printable(&heading.text))))
    })
}

fn only(what: &str, mut found: Vec<ColumnHeading>) -> Result<Option<ColumnHeading>, Invalid> {
    if let [first, second, ..] = found.as_slice() {
        let message = tr!(
            "there are two {} columns, this and {}",
            "{} の列が2つあります。この列と {} です",
            quoted(what),
            quoted(&first.text)
        );
        return Err(second.place.refuse(message).help(tr!(
            "rename one, or choose with `name`, `copies` or `columns`",
            "片方の見出しを変えるか、使う列を `name`、`copies`、`columns` で指定してください"
        )));
    }
    Ok(found.pop())
}

fn holds_numbers(sheet: &Sheet, heading: &ColumnHeading) -> bool {
    sheet.rows.iter().filter_map(|row| row.cell(heading.place.column)).any(|cell| cell.number(&[]).is_ok())
}
