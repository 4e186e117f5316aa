//! What each column of the sheet holds, by its heading.

use std::collections::BTreeMap;

use lab_engine::{Invalid, Seat};
use lab_sheet::{Cell, Sheet, folded, is_total, quoted};
use lab_text::language::tr;

use super::column::{SeatFact, SheetColumn};
use super::headings::{HeadingWords, TITLE, person_in, squeezed};
use super::simulation::Simulation;

pub(crate) struct SheetColumns {
    /// By their place in a row.
    pub at: BTreeMap<usize, SheetColumn>,
    /// The headings of those that are not compared.
    pub skipped: Vec<String>,
    /// Whether the people are under headings such as `seat 1`, which are surely in the order of play, as `P1` is not.
    pub names_seats: bool,
    /// Whether any winner is given by a person's name.
    pub names_winners: bool,
}

impl SheetColumns {
    pub fn new(sheet: &Sheet, simulation: &Simulation<'_>) -> Result<Self, Invalid> {
        let headings = &sheet.headings;
        let typed = headings.cells.iter().map(|cell| cell.text()).collect::<Result<Vec<_>, _>>()?;
        let vocabulary = HeadingWords::new(sheet, simulation, &typed);
        let mut columns = Self { at: BTreeMap::new(), skipped: Vec::new(), names_seats: false, names_winners: false };
        for (cell, heading) in headings.cells.iter().zip(typed) {
            let (place, plain) = (cell.address.column, squeezed(&heading));
            let column = vocabulary.column(&plain).map_or_else(|| vocabulary.of_unknown(&heading, place), Ok);
            let column = column.map_err(|invalid| cell.address.locate(invalid))?;
            columns.names_winners |= vocabulary.names_a_winner(column, place);
            if matches!(column, SheetColumn::OfSeat(_, SeatFact::Person)) {
                columns.names_seats |= plain.contains("seat") || plain.contains(['席', '手', '攻']);
            }
            if column == SheetColumn::Skipped && TITLE.contains(&plain.as_str()) {
                ensure_one_title(sheet, cell)?;
            }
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
        if !columns.at.values().any(|column| column.tells_the_winner()) {
            return Err(Invalid::new(tr!(
                "row {} has no `winner` heading",
                "{}行目に、見出し `winner`（勝者）がありません",
                headings.number()
            ))
            .help(tr!(
                "add a column headed winner or 勝者. With a row for each player, head it `won` or `rank`",
                "見出しが「勝者」の列を加えてください。1人1行の記録なら「勝敗」か「順位」です"
            )));
        }
        if vocabulary.has_row_per_player && !columns.has_row_per_player() {
            let invalid = Invalid::new(tr!(
                "each row is a player, but no column says of which game",
                "各行がプレイヤーですが、どのゲームのものかを示す列がありません"
            ));
            return Err(invalid.help(how_to_number_games()));
        }
        Ok(columns)
    }

    pub fn has_row_per_player(&self) -> bool {
        self.place_of(SheetColumn::Play).is_some()
    }

    /// The columns of people's scores, each with its person's name.
    pub fn people<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = (usize, Cell)> {
        self.at.values().filter_map(|column| {
            let SheetColumn::ScoreOfPerson(place) = *column else { return None };
            let heading = sheet.headings.cell(place)?;
            Some((place, heading.part(person_in(&heading.text().ok()?))))
        })
    }

    /// Whether the log has a place for this fact of this seat.
    pub fn has(&self, seat: Seat, fact: SeatFact) -> bool {
        self.at.values().any(|&column| match column {
            SheetColumn::ScoreOfPerson(_) => fact == SeatFact::Score,
            _ => column == SheetColumn::OfSeat(seat, fact) || column == SheetColumn::OfPlayer(fact),
        })
    }

    pub fn place_of(&self, wanted: SheetColumn) -> Option<usize> {
        self.at.iter().find(|(_, column)| **column == wanted).map(|(&place, _)| place)
    }
}

/// An app's log may hold every game that a group plays.
fn ensure_one_title(sheet: &Sheet, heading: &Cell) -> Result<(), Invalid> {
    // `Game 1` and `Game 2` are of one game.
    let unnumbered = |text: &str| folded(text).replace(|letter: char| !letter.is_alphabetic(), "");
    let cells = sheet.rows.iter().filter_map(|row| row.cell(heading.address.column));
    let mut titles = cells
        .filter_map(|cell| Some((cell, cell.text().ok()?)))
        .filter(|(_, text)| !is_total(text) && !unnumbered(text).is_empty());
    let Some((_, first)) = titles.next() else { return Ok(()) };
    let Some((cell, other)) = titles.find(|(_, text)| unnumbered(text) != unnumbered(&first)) else { return Ok(()) };
    let invalid = cell.address.refuse(tr!(
        "the log has both {} and {}",
        "記録に {} と {} の両方があります",
        quoted(&first),
        quoted(&other)
    ));
    Err(invalid.help(tr!(
        "copy the rows of this run's game to a sheet of their own. If all are of it, put # in front of the column's heading",
        "この実行のゲームの行だけを別のシートにコピーしてください。すべて同じゲームなら、その列の見出しの先頭に # を付けてください"
    )))
}

pub(crate) fn how_to_number_games() -> String {
    tr!(
        "with a row for each player, give each game a number of its own, in a column headed `play`, and keep its rows together",
        "1人1行の記録では、見出しが「ゲーム番号」の列に、ゲームごとに別の番号を書き、同じゲームの行は続けて並べてください"
    )
}
