//! The rows of a play log, gathered into games. A log has a row for each game, or one for each player.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use lab_engine::{Invalid, MAX_SEATS, Seat};
use lab_sheet::{Cell, Sheet, SheetRow, is_total, quoted};
use lab_text::language::tr;

use super::bad_rows::BadRows;
use super::column::{SeatFact, SheetColumn};
use super::columns::{SheetColumns, how_to_number_games};
use super::facts::{is_dash, whole_number};
use super::names::{MARKS, person_named, seat_number};
use super::winner::has_won;

type Cells = BTreeMap<SheetColumn, Cell>;

/// What a log says of the order of play.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The players are listed in it.
    AsListed,
    /// The one in this place of the list started.
    StartedBy(Seat),
    /// A list of people may be in any order, unless its headings say otherwise.
    Unstated,
}

/// The cells of one game that are compared. Its seats are the places in which the log lists the players.
pub(crate) struct SheetGame<'a> {
    /// Its first.
    pub row: &'a SheetRow,
    pub cells: Cells,
    pub players: Option<usize>,
    pub order: Order,
}

pub(crate) fn games<'a>(sheet: &'a Sheet, columns: &SheetColumns, bad_rows: &mut BadRows) -> Vec<SheetGame<'a>> {
    let is_sum = |row: &SheetRow| row.cells.first().is_some_and(|label| label.text().is_ok_and(|text| is_total(&text)));
    let mut rows = Vec::new();
    for row in sheet.rows.iter().filter(|row| !is_sum(row)) {
        let cells = bad_rows.note(row, cells_of(row, sheet, columns));
        // A row may be numbered or dated ahead of its game.
        rows.extend(
            cells.filter(|cells| cells.keys().any(|&column| column != SheetColumn::Play)).map(|cells| (row, cells)),
        );
    }
    let starters: BTreeSet<String> =
        rows.iter().filter_map(|(_, cells)| word(cells.get(&SheetColumn::Starter)?)).collect();
    let has_later_seat = |column: &SheetColumn| {
        rows.iter().any(|(_, cells)| cells.get(column).and_then(word).and_then(|word| seat_number(&word)) > Some(1))
    };
    let by_seat: Vec<SheetColumn> =
        [SheetColumn::Winner, SheetColumn::Starter].into_iter().filter(has_later_seat).collect();
    let mut plays: IndexMap<String, (&SheetRow, Vec<Cells>)> = IndexMap::new();
    let mut play = String::new();
    for (row, cells) in rows {
        // Only the first row of a game need have its number.
        play = if columns.has_row_per_player() {
            cells.get(&SheetColumn::Play).and_then(word).unwrap_or(play)
        } else {
            row.number().to_string()
        };
        // Seats would show that two games have been joined. Nothing else does.
        let comes_back = plays.get_index_of(&play).is_some_and(|place| place + 1 < plays.len());
        if comes_back && !cells.contains_key(&SheetColumn::SeatOfPlayer) {
            let invalid = row.address(0).refuse(tr!(
                "game {} comes back after other games",
                "ゲーム {} が、ほかのゲームの後にもう一度出てきます",
                quoted(&play)
            ));
            bad_rows.note::<()>(row, Err(invalid.help(how_to_number_games())));
            continue;
        }
        plays.entry(play.clone()).or_insert((row, Vec::new())).1.push(cells);
    }
    let game = |(row, mut rows): (&'a SheetRow, Vec<Cells>)| {
        let game = if columns.has_row_per_player() {
            SheetGame::of_players(row, rows, &by_seat)
        } else {
            SheetGame::of_row(row, rows.swap_remove(0), sheet, columns)
        };
        bad_rows.note(row, game.and_then(|game| game.with_starter(&starters)))
    };
    plays.into_values().filter_map(game).collect()
}

fn word(cell: &Cell) -> Option<String> {
    Some(person_named(&cell.text().ok()?))
}

fn cells_of(row: &SheetRow, sheet: &Sheet, columns: &SheetColumns) -> Result<Cells, Invalid> {
    let mut cells = Cells::new();
    let merged = columns.at.keys().filter_map(|&place| sheet.merged_into(row.address(place)));
    for cell in merged.chain(&row.cells) {
        let Some(&column) = columns.at.get(&cell.address.column) else {
            let invalid = cell.address.refuse(tr!(
                "{} is in a column with no heading",
                "{} が、見出しのない列にあります",
                quoted(&cell.text()?)
            ));
            return Err(invalid.help(tr!(
                "head the column, with # in front if it is a note. In a CSV file, a cell with a comma needs quotes",
                "列に見出しを付けてください。メモの列なら、見出しの先頭に # を付けます。CSV ファイルでは、カンマを含むセルを引用符で囲む必要があります"
            )));
        };
        cells.extend((column != SheetColumn::Skipped).then(|| (column, cell.clone())));
    }
    Ok(cells)
}

fn person(seat: Seat) -> SheetColumn {
    SheetColumn::OfSeat(seat, SeatFact::Person)
}

impl<'a> SheetGame<'a> {
    fn of_row(row: &'a SheetRow, mut cells: Cells, sheet: &Sheet, columns: &SheetColumns) -> Result<Self, Invalid> {
        let mut people: Vec<Cell> = Vec::new();
        for (place, heading) in columns.people(sheet) {
            if let Some(score) = cells.remove(&SheetColumn::ScoreOfPerson(place)).filter(|score| !is_dash(score)) {
                ensure_seated(&score, people.len() + 1)?;
                cells.insert(SheetColumn::OfSeat(Seat::new(people.len()), SeatFact::Score), score);
                people.push(heading);
            }
        }
        let mut players = None;
        if let Some(cell) = cells.get(&SheetColumn::Players).filter(|cell| !is_dash(cell)) {
            let text = cell.text()?;
            if text.contains(MARKS) && cell.number(&[]).is_err() {
                people = text
                    .split(MARKS)
                    .map(str::trim)
                    .filter(|name| !name.is_empty())
                    .map(|name| cell.part(name))
                    .collect();
                ensure_seated(cell, people.len())?;
            } else {
                players = Some(players_in(cell)?);
            }
        }
        cells.extend(Seat::all(people.len()).map(person).zip(people));
        let mut listed =
            Seat::all(MAX_SEATS).filter(|&seat| cells.get(&person(seat)).is_some_and(|cell| !is_dash(cell)));
        // One name may be all that was noted.
        let players = players.or(listed.next_back().map(Seat::number).filter(|&count| count > 1));
        Ok(Self { row, cells, players, order: if columns.names_seats { Order::AsListed } else { Order::Unstated } })
    }

    /// In the columns `by_seat`, a 1 is a seat, and not a mark.
    fn of_players(row: &'a SheetRow, mut rows: Vec<Cells>, by_seat: &[SheetColumn]) -> Result<Self, Invalid> {
        let of_row =
            |cells: &Cells, fact| cells.get(&SheetColumn::OfPlayer(fact)).filter(|cell| !is_dash(cell)).cloned();
        let mut names = BTreeSet::new();
        if let Some(again) =
            rows.iter().filter_map(|cells| of_row(cells, SeatFact::Person)).find(|name| !names.insert(word(name)))
        {
            let invalid = again.address.refuse(tr!(
                "{} is in this game twice",
                "{} が同じゲームに2回出てきます",
                quoted(&again.text()?)
            ));
            return Err(invalid.help(how_to_number_games()));
        }
        if rows.len() > MAX_SEATS {
            let invalid =
                row.address(0).refuse(tr!("this game has {} rows", "このゲームの行が{}行あります", rows.len()));
            return Err(invalid.help(how_to_number_games()));
        }
        let seats: Option<Vec<usize>> = rows
            .iter()
            .map(|cells| cells.get(&SheetColumn::SeatOfPlayer).filter(|cell| !is_dash(cell)).map(seat_in).transpose())
            .collect::<Result<_, _>>()?;
        let mut game = Self { row, cells: Cells::new(), players: Some(rows.len()), order: Order::Unstated };
        if let Some(seats) = seats {
            let mut seated: Vec<(usize, Cells)> = seats.into_iter().zip(rows).collect();
            seated.sort_by_key(|(seat, _)| *seat);
            if let Some((due, (_, cells))) = (1..).zip(&seated).find(|(due, (seat, _))| seat != due) {
                let invalid = cells[&SheetColumn::SeatOfPlayer].address.refuse(tr!(
                    "this game has no seat {due}, or has a seat twice",
                    "このゲームには{due}番手がいないか、同じ手番が2回あります"
                ));
                return Err(
                    invalid.help(tr!("number its players from 1, in turn order", "手番順に1から番号を付けてください"))
                );
            }
            (rows, game.order) = (seated.into_iter().map(|(_, cells)| cells).collect(), Order::AsListed);
        }
        for (seat, cells) in Seat::all(rows.len()).zip(rows) {
            cells.into_iter().try_for_each(|(column, cell)| game.add_of_player(seat, column, cell, by_seat))?;
        }
        if let Some(cell) = game.cells.get(&SheetColumn::Players).filter(|cell| !is_dash(cell))
            && Some(players_in(cell)?) != game.players
        {
            let invalid = cell.address.refuse(tr!(
                "this game has another number of rows than of players",
                "このゲームの行数が、人数と一致しません"
            ));
            return Err(invalid.help(tr!("give each player a row", "プレイヤー1人につき1行を書いてください")));
        }
        Ok(game)
    }

    fn add_of_player(
        &mut self,
        seat: Seat,
        column: SheetColumn,
        cell: Cell,
        by_seat: &[SheetColumn],
    ) -> Result<(), Invalid> {
        let flag = cell.text().ok().and_then(|text| has_won(&text)).filter(|_| !by_seat.contains(&column));
        let column = match column {
            SheetColumn::OfPlayer(fact) => SheetColumn::OfSeat(seat, fact),
            SheetColumn::Winner if flag.is_some() => SheetColumn::OfSeat(seat, SeatFact::Win),
            SheetColumn::Starter if flag.is_some() => {
                if flag == Some(true) && (self.order, seat) != (Order::AsListed, Seat::FIRST) {
                    self.order = Order::StartedBy(seat);
                }
                return Ok(());
            }
            SheetColumn::SeatOfPlayer => return Ok(()),
            of_the_game => of_the_game,
        };
        match self.cells.get(&column) {
            Some(earlier) if word(earlier) != word(&cell) => {
                let invalid = cell.address.refuse(tr!(
                    "this differs from {}, in the same game",
                    "同じゲームの{}と内容が違います",
                    earlier.address
                ));
                Err(invalid.help(tr!("correct one of them", "どちらかを修正してください")))
            }
            _ => {
                self.cells.insert(column, cell);
                Ok(())
            }
        }
    }

    /// `starters` are all those who start any game of the log.
    fn with_starter(mut self, starters: &BTreeSet<String>) -> Result<Self, Invalid> {
        let Some(starter) = self.cells.remove(&SheetColumn::Starter).filter(|cell| !is_dash(cell)) else {
            return Ok(self);
        };
        let name = person_named(&starter.text()?);
        if !self.has_people() && seat_number(&name).is_none() {
            // The log names only who started and who won.
            let other = self
                .cells
                .get(&SheetColumn::Winner)
                .filter(|winner| word(winner).is_some_and(|own| own != name && starters.contains(&own)))
                .cloned();
            self.cells.extend(Seat::all(2).map(person).zip([starter.clone()].into_iter().chain(other)));
        }
        let by_name =
            Seat::all(MAX_SEATS).find(|&seat| self.cells.get(&person(seat)).and_then(word).as_ref() == Some(&name));
        let by_number = || {
            seat_number(&name)
                .filter(|number| (1..=self.players.unwrap_or(MAX_SEATS)).contains(number))
                .map(|number| Seat::new(number - 1))
        };
        let Some(seat) = by_name.or_else(by_number) else {
            let invalid = starter.address.refuse(tr!(
                "{} starts this game, but is none of its players",
                "先手の {} が、このゲームのプレイヤーにいません",
                quoted(&starter.text()?)
            ));
            return Err(invalid
                .help(tr!("spell the name as it is among the players", "プレイヤーの名前と同じ表記にしてください")));
        };
        if (self.order, seat) != (Order::AsListed, Seat::FIRST) {
            self.order = Order::StartedBy(seat);
        }
        Ok(self)
    }

    fn has_people(&self) -> bool {
        self.cells.keys().any(|column| matches!(column, SheetColumn::OfSeat(_, SeatFact::Person)))
    }
}

fn seat_in(cell: &Cell) -> Result<usize, Invalid> {
    let ordinal = ["st", "nd", "rd", "th"];
    word(cell).and_then(|word| seat_number(&word)).map_or_else(|| Ok(whole_number(cell, &ordinal)? as usize), Ok)
}

fn players_in(cell: &Cell) -> Result<usize, Invalid> {
    let players = whole_number(cell, &["players", "player", "p", "人"])? as usize;
    ensure_seated(cell, players).map(|()| players)
}

fn ensure_seated(cell: &Cell, players: usize) -> Result<(), Invalid> {
    if (1..=MAX_SEATS).contains(&players) {
        return Ok(());
    }
    let help = tr!(
        "write 1 to {MAX_SEATS}, or remove the row if it is a total",
        "1〜{MAX_SEATS} の数を書いてください。合計の行なら削除してください"
    );
    Err(cell.address.refuse(tr!("a game cannot have {players} players", "{players}人のゲームは扱えません")).help(help))
}
