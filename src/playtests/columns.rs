//! What each column of the sheet holds, by its heading.

use std::collections::BTreeMap;

use lab_engine::{Invalid, MAX_SEATS, Rivalry, Seat, suggest};
use lab_results::FigureName;
use lab_sheet::{SheetRow, folded, quoted};
use lab_text::language::tr;

use super::names::{Translations, seat_number};
use super::quantity::SCORE;
use super::simulation::Simulation;

const WINNER: [&str; 9] = ["winner", "winners", "勝者", "勝利者", "勝利陣営", "勝利チーム", "result", "結果", "勝敗"];
const PLAYERS: [&str; 5] = ["players", "playercount", "人数", "プレイ人数", "プレイヤー数"];
const ROUNDS: [&str; 3] = ["rounds", "ラウンド数", "ラウンド"];
const SCORES: [&str; 6] = [SCORE, "standing", "points", "得点", "点数", "スコア"];
const TEAM: [&str; 3] = ["team", "チーム", "陣営"];
const WIN: &str = "win";
/// Columns for people only, besides those whose heading starts with `#`.
const NOTES: [&str; 20] = [
    "date",
    "time",
    "place",
    "id",
    "no",
    "no.",
    "note",
    "notes",
    "comment",
    "comments",
    "remarks",
    "memo",
    "日付",
    "日時",
    "場所",
    "番号",
    "メモ",
    "備考",
    "感想",
    "コメント",
];
/// The columns by which `games.parquet` tells its games apart.
const BOOKKEEPING: [&str; 5] = ["variant", "stage", "robustness", "lineup", "game"];
/// `games.parquet` adds it to a tag whose name another column has.
const TAG_SUFFIX: &str = "tag";

/// Tags are numbered as in the manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SheetColumn {
    Winner,
    Players,
    Rounds,
    /// Whether the game was finished.
    Outcome,
    GameTag(usize),
    OfSeat(Seat, SeatFact),
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SeatFact {
    Win,
    Score,
    /// It gives way to a `Score` where a sheet has both, as `games.parquet` may.
    Standing,
    Team,
    Tag(usize),
}

pub(crate) struct SheetColumns {
    /// By their place in a row.
    pub at: BTreeMap<usize, SheetColumn>,
    /// The headings of those that are not compared.
    pub skipped: Vec<String>,
}

/// A heading without what may or may not stand between its words.
fn squeezed(heading: &str) -> String {
    folded(heading).replace([' ', '-'], "")
}

/// Whether a row with this in it is the sheet's headings.
pub fn is_key_heading(heading: &str) -> bool {
    let heading = squeezed(heading);
    WINNER.contains(&heading.as_str()) || seat_in(&heading, WIN).is_some()
}

/// The seat of `seat1score`, `score1` or `1番手の得点`, given the name of the fact.
fn seat_in(heading: &str, fact: &str) -> Option<Seat> {
    let before = heading.strip_suffix(fact).map(|seat| seat.trim_end_matches('の'));
    let number = before.and_then(seat_number).or_else(|| seat_number(heading.strip_prefix(fact)?))?;
    (1..=MAX_SEATS).contains(&number).then(|| Seat::new(number - 1))
}

impl SheetColumns {
    pub fn new(headings: &SheetRow, simulation: &Simulation<'_>) -> Result<Self, Invalid> {
        let typed = headings.cells.iter().map(|cell| cell.text()).collect::<Result<Vec<_>, _>>()?;
        let vocabulary = HeadingWords { simulation, headings: typed.iter().map(|heading| squeezed(heading)).collect() };
        let mut columns = Self { at: BTreeMap::new(), skipped: Vec::new() };
        for (cell, heading) in headings.cells.iter().zip(typed) {
            let column = vocabulary.column(&squeezed(&heading));
            let column = column.ok_or_else(|| cell.address.locate(vocabulary.unknown(&heading)))?;
            if column == SheetColumn::Skipped {
                columns.skipped.push(heading);
            } else if let Some(first) = columns.place_of(column) {
                let message = tr!(
                    "{} repeats the heading at {}",
                    "{} は、{} の見出しと重複しています",
                    quoted(&heading),
                    headings.address(first)
                );
                return Err(cell.address.refuse(message).help(tr!(
                    "remove one, or put # in front of it",
                    "どちらかを削除するか、先頭に # を付けてください"
                )));
            }
            columns.at.insert(cell.address.column, column);
        }
        if !columns
            .at
            .values()
            .any(|column| matches!(column, SheetColumn::Winner | SheetColumn::OfSeat(_, SeatFact::Win)))
        {
            return Err(Invalid::new(tr!(
                "row {} has no `winner` heading",
                "{}行目に、見出し `winner`（勝者）がありません",
                headings.number()
            ))
            .help(tr!("add a column headed winner or 勝者", "見出しが「勝者」か winner の列を加えてください")));
        }
        Ok(columns)
    }

    pub fn place_of(&self, wanted: SheetColumn) -> Option<usize> {
        self.at.iter().find(|(_, column)| **column == wanted).map(|(&place, _)| place)
    }
}

/// The headings that a run's game allows.
struct HeadingWords<'a> {
    simulation: &'a Simulation<'a>,
    /// All those of the sheet, squeezed.
    headings: Vec<String>,
}

impl HeadingWords<'_> {
    fn has_teams(&self) -> bool {
        self.simulation.results.manifest.game.rivalry == Rivalry::Teams
    }

    fn spellings(&self, name: &str) -> Vec<String> {
        let glossary = Translations(&self.simulation.results.manifest.game.glossary.japanese);
        glossary.spellings(name).iter().map(|spelling| squeezed(spelling)).collect()
    }

    fn column(&self, heading: &str) -> Option<SheetColumn> {
        let of_seat = |names: &[&str], fact| {
            names.iter().find_map(|name| seat_in(heading, name)).map(|seat| SheetColumn::OfSeat(seat, fact))
        };
        match heading {
            _ if heading.starts_with('#') => Some(SheetColumn::Skipped),
            _ if PLAYERS.contains(&heading) => Some(SheetColumn::Players),
            _ if ROUNDS.contains(&heading) || self.spellings("rounds").iter().any(|own| own == heading) => {
                Some(SheetColumn::Rounds)
            }
            // A tag may be called `result`, if the winner is under another heading.
            _ if WINNER.contains(&heading) && self.is_likeliest_winner(heading) => Some(SheetColumn::Winner),
            _ => self
                .tag(heading)
                .or_else(|| of_seat(&[WIN], SeatFact::Win))
                .or_else(|| of_seat(&["standing"], SeatFact::Standing))
                .or_else(|| of_seat(&SCORES, SeatFact::Score))
                .or_else(|| of_seat(&TEAM, SeatFact::Team).filter(|_| self.has_teams()))
                .or_else(|| self.other(heading)),
        }
    }

    fn is_likeliest_winner(&self, heading: &str) -> bool {
        WINNER.iter().find(|word| self.headings.iter().any(|found| found == *word)) == Some(&heading)
    }

    fn tag(&self, heading: &str) -> Option<SheetColumn> {
        if self.headings.contains(&format!("{heading}{TAG_SUFFIX}")) {
            return None;
        }
        for (index, tag) in self.simulation.tags().iter().enumerate() {
            let mut spellings = self.spellings(&tag.name);
            spellings.push(format!("{}{TAG_SUFFIX}", squeezed(&tag.name)));
            if !tag.per_seat && spellings.iter().any(|spelling| spelling == heading) {
                return Some(SheetColumn::GameTag(index));
            }
            if let Some(seat) = spellings.iter().find_map(|name| seat_in(heading, name)).filter(|_| tag.per_seat) {
                return Some(SheetColumn::OfSeat(seat, SeatFact::Tag(index)));
            }
        }
        None
    }

    fn other(&self, heading: &str) -> Option<SheetColumn> {
        let is_solo = self.simulation.variants.keys().eq(&[1]);
        let mut figures = self.simulation.results.manifest.figures.iter();
        let is_metric = figures.any(|(column, figure)| {
            matches!(figure.name, FigureName::Metric { .. }) && squeezed(column.name()) == heading
        });
        let is_person = ["agent", "name", "名前"].iter().any(|fact| seat_in(heading, fact).is_some());
        match heading {
            "outcome" => Some(SheetColumn::Outcome),
            _ if WINNER.contains(&heading) => Some(SheetColumn::Winner),
            _ if is_solo && SCORES.contains(&heading) => Some(SheetColumn::OfSeat(Seat::FIRST, SeatFact::Score)),
            _ if NOTES.contains(&heading) || BOOKKEEPING.contains(&heading) || is_metric || is_person => {
                Some(SheetColumn::Skipped)
            }
            _ => None,
        }
    }

    fn unknown(&self, heading: &str) -> Invalid {
        // The choices are shown for the seat that it seems to be about.
        let typed = folded(heading).replace(' ', "_");
        let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
        let seat = digits.parse().ok().filter(|seat| (1..=MAX_SEATS).contains(seat)).unwrap_or(1);
        let mut known = ["winner", "players", "rounds"].map(str::to_owned).to_vec();
        known.push(format!("seat{seat}_{SCORE}"));
        known.extend(self.has_teams().then(|| format!("seat{seat}_team")));
        for tag in self.simulation.tags() {
            known.push(if tag.per_seat { format!("seat{seat}_{}", tag.name) } else { tag.name.clone() });
        }
        if !typed.is_ascii() {
            known.extend(["勝者".to_owned(), "人数".to_owned(), "ラウンド数".to_owned(), format!("{seat}番手の得点")]);
        }
        let help = tr!(
            "{}. To skip the column, put # in front of its heading",
            "{}\nこの列を読み飛ばすには、見出しの先頭に # を付けてください",
            suggest(&typed, known)
        );
        Invalid::new(tr!("unknown column {}", "{} は不明な列です", quoted(heading))).help(help)
    }
}
