//! The rows of the sheet, as games.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Invalid, MAX_SEATS, Seat, SeatSet, suggest};
use lab_sheet::{Cell, Sheet, SheetRow, folded, quoted};
use lab_text::language::tr;
use lab_text::words::either;

use super::bad_rows::BadRows;
use super::columns::{SeatFact, SheetColumn, SheetColumns};
use super::facts::{Facts, Known, is_dash, whole_number};
use super::simulation::{Simulated, Simulation};
use super::winner::{WinnerReader, WinningSide, has_won};

const FINISHED: &str = "finished";
const UNFINISHED: [&str; 2] = ["capped", "forfeited"];

pub struct RealGame {
    pub(crate) facts: Facts,
    /// Those who share the win; none if nobody won.
    pub winners: Vec<WinningSide>,
}

pub struct Playtests {
    pub games: Vec<RealGame>,
    pub(crate) columns: SheetColumns,
    pub(crate) known: Known,
    /// The number of players that was taken for rows that give none, if any such were compared.
    pub assumed_players: Option<usize>,
    /// How many games were left out at each number of players that the simulation lacks.
    pub unsimulated: BTreeMap<usize, u64>,
    /// The rows that were left out because they give no number of players.
    pub rows_without_players: Vec<usize>,
    /// The rows that were left out because their `outcome` is not `finished`.
    pub unfinished_rows: Vec<usize>,
}

/// The cells of one row that are compared.
struct SheetGame<'a> {
    row: &'a SheetRow,
    cells: BTreeMap<SheetColumn, &'a Cell>,
    players: Option<usize>,
}

impl Playtests {
    pub fn read(sheet: &Sheet, simulation: &Simulation<'_>) -> Result<Self, Invalid> {
        let columns = SheetColumns::new(&sheet.headings, simulation)?;
        let mut entries = Vec::new();
        let mut bad_rows = BadRows::default();
        for row in &sheet.rows {
            entries.extend(bad_rows.note(row, SheetGame::new(row, &columns)));
        }
        // A row may be numbered or dated ahead of its game.
        entries.retain(|entry| !entry.cells.is_empty());
        if entries.is_empty() {
            bad_rows.ensure_none()?;
            return Err(Invalid::new(tr!("there are no games below the headings", "見出しの下にゲームがありません"))
                .help(tr!("add a row for each game", "1ゲームにつき1行を加えてください")));
        }
        let usual = usual_players(&entries, &columns, simulation)?;
        let mut playtests = Self {
            games: Vec::new(),
            columns,
            known: Known::new(simulation),
            assumed_players: None,
            unsimulated: BTreeMap::new(),
            rows_without_players: Vec::new(),
            unfinished_rows: Vec::new(),
        };
        for entry in &entries {
            bad_rows.note(entry.row, playtests.add(entry, usual, simulation));
        }
        bad_rows.ensure_none()?;
        Ok(playtests)
    }

    fn add(&mut self, entry: &SheetGame<'_>, usual: Option<usize>, simulation: &Simulation<'_>) -> Result<(), Invalid> {
        if !entry.is_finished()? {
            self.unfinished_rows.push(entry.row.number());
            return Ok(());
        }
        let Some(players) = entry.players.or(usual) else {
            self.rows_without_players.push(entry.row.number());
            return Ok(());
        };
        let Some(simulated) = simulation.variants.get(&players) else {
            *self.unsimulated.entry(players).or_default() += 1;
            return Ok(());
        };
        if entry.players.is_none() {
            self.assumed_players = usual;
        }
        self.games.push(entry.game(simulated, &self.columns, &self.known)?);
        Ok(())
    }

    /// How many games are compared, by number of players.
    pub fn counts(&self) -> BTreeMap<usize, u64> {
        let mut counts = BTreeMap::new();
        for game in &self.games {
            *counts.entry(game.facts.players()).or_default() += 1;
        }
        counts
    }

    pub fn skipped_columns(&self) -> &[String] {
        &self.columns.skipped
    }

    /// Games whose rows give some seat's team or tag, but not every seat's team. A seat's result is then unknown.
    pub fn games_lacking_teams(&self) -> u64 {
        let says_something = |facts: &Facts| {
            let has_tag = |seat| self.known.seat_tags().any(|(number, _)| facts.tag(number, seat).is_some());
            facts.teams.iter().any(Option::is_some) || Seat::all(facts.players()).any(has_tag)
        };
        let lacking = self.games.iter().filter(|game| game.facts.teams.contains(&None) && says_something(&game.facts));
        if self.known.teams.all.is_empty() { 0 } else { lacking.count() as u64 }
    }

    pub fn has_scores(&self) -> bool {
        self.games.iter().any(|game| game.facts.scores.iter().any(Option::is_some))
    }
}

/// The number of players, if the run and the sheet between them have only one.
fn usual_players(
    entries: &[SheetGame<'_>],
    columns: &SheetColumns,
    simulation: &Simulation<'_>,
) -> Result<Option<usize>, Invalid> {
    let mut counts: BTreeSet<usize> = simulation.variants.keys().copied().collect();
    if counts.len() > 1 && columns.place_of(SheetColumn::Players).is_none() {
        let message = tr!(
            "the run has games of {} players, and the sheet does not say which these were",
            "実行結果には{}人のゲームがありますが、シートには人数が書かれていません",
            either(counts)
        );
        return Err(Invalid::new(message)
            .help(tr!("add a column headed players or 人数", "見出しが「人数」か players の列を加えてください")));
    }
    counts.extend(entries.iter().filter_map(|entry| entry.players));
    Ok(counts.first().copied().filter(|_| counts.len() == 1))
}

impl<'a> SheetGame<'a> {
    fn new(row: &'a SheetRow, columns: &SheetColumns) -> Result<Self, Invalid> {
        let mut cells = BTreeMap::new();
        for cell in &row.cells {
            let Some(&column) = columns.at.get(&cell.address.column) else {
                return Err(cell.address.refuse(tr!(
                    "{} is in a column with no heading",
                    "{} が、見出しのない列にあります", quoted(&cell.text()?))).help(
                    tr!(
                        "head the column, with # in front if it is a note. In a CSV file, a cell with a comma needs quotes",
                        "列に見出しを付けてください。メモの列なら、見出しの先頭に # を付けます。CSV ファイルでは、カンマを含むセルを引用符で囲む必要があります"
                    ),
                ));
            };
            cells.insert(column, cell);
        }
        cells.remove(&SheetColumn::Skipped);
        let players = cells.get(&SheetColumn::Players).filter(|cell| !is_dash(cell)).map(|cell| players_in(cell));
        Ok(Self { row, players: players.transpose()?, cells })
    }

    fn is_finished(&self) -> Result<bool, Invalid> {
        let Some(cell) = self.cells.get(&SheetColumn::Outcome) else { return Ok(true) };
        let typed = cell.text()?;
        let word = folded(&typed);
        if word == FINISHED || UNFINISHED.contains(&word.as_str()) {
            return Ok(word == FINISHED);
        }
        let known = suggest(&word, [FINISHED].iter().chain(&UNFINISHED));
        Err(cell.address.refuse(tr!("unknown outcome {}", "{} は outcome の値として読めません", quoted(&typed))).help(
            tr!(
                "{known}. Who won goes under `winner`",
                "{known}\n誰が勝ったかは、`winner`（勝者）の列に書いてください"
            ),
        ))
    }

    fn game(&self, simulated: &Simulated<'_>, columns: &SheetColumns, known: &Known) -> Result<RealGame, Invalid> {
        let mut facts = Facts::new(simulated.players, known);
        for (&column, cell) in &self.cells {
            facts.note(column, cell, known)?;
        }
        let winners = self.winners(&WinnerReader { facts: &facts, simulated, known }, columns)?;
        Ok(RealGame { facts, winners })
    }

    fn winners(&self, reader: &WinnerReader<'_>, columns: &SheetColumns) -> Result<Vec<WinningSide>, Invalid> {
        let is_of_winner =
            |column: &SheetColumn| matches!(column, SheetColumn::Winner | SheetColumn::OfSeat(_, SeatFact::Win));
        let first_column = columns.at.iter().find(|(_, column)| is_of_winner(column)).map_or(0, |(&place, _)| place);
        let place = self.row.address(columns.place_of(SheetColumn::Winner).unwrap_or(first_column));
        let marked = self.marked_seats()?.map(|seats| reader.sides_of(seats)).transpose();
        let marked = marked.map_err(|invalid| place.locate(invalid))?;
        let Some(cell) = self.cells.get(&SheetColumn::Winner) else {
            let help = tr!(
                "say who won. Remove the row if it is a total, or a game that was not finished",
                "勝者を書いてください。合計の行や、途中で終わったゲームの行なら削除してください"
            );
            return marked.ok_or_else(|| {
                place.refuse(tr!("this game has no winner", "このゲームには勝者が書かれていません")).help(help)
            });
        };
        let named = reader.winners(&cell.text()?).map_err(|invalid| place.locate(invalid))?;
        if marked.is_some_and(|marked| marked != named) {
            return Err(place
                .refuse(tr!(
                    "this is not the winner that the `seatN_win` columns give",
                    "`seatN_win` の列が示す勝者と一致しません"
                ))
                .help(tr!("correct one of them", "どちらかを修正してください")));
        }
        Ok(named)
    }

    /// The seats with a share of the win; `None` if the row has no `seatN_win` cell.
    fn marked_seats(&self) -> Result<Option<SeatSet>, Invalid> {
        let mut marked = None;
        for seat in Seat::all(MAX_SEATS) {
            let Some(cell) = self.cells.get(&SheetColumn::OfSeat(seat, SeatFact::Win)).filter(|cell| !is_dash(cell))
            else {
                continue;
            };
            let won = has_won(&cell.text()?).map_or_else(|| has_share(cell), Ok)?;
            let others = marked.unwrap_or(SeatSet::EMPTY);
            marked = Some(if won { others.with(seat) } else { others });
        }
        Ok(marked)
    }
}

fn has_share(cell: &Cell) -> Result<bool, Invalid> {
    let share = cell.number(&[])?;
    if (0.0..=1.0).contains(&share) {
        return Ok(share > 0.0);
    }
    Err(cell
        .address
        .refuse(tr!("{share} is not a share of a win", "{share} は勝ちの割合として読めません"))
        .help(tr!("write 1 for a win, and 0 for a loss", "勝ちは 1、負けは 0 と書いてください")))
}

fn players_in(cell: &Cell) -> Result<usize, Invalid> {
    let players = whole_number(cell, &["players", "player", "p", "人"])? as usize;
    if (1..=MAX_SEATS).contains(&players) {
        return Ok(players);
    }
    let help = tr!(
        "write 1 to {MAX_SEATS}, or remove the row if it is a total",
        "1〜{MAX_SEATS} の数を書いてください。合計の行なら削除してください"
    );
    Err(cell.address.refuse(tr!("a game cannot have {players} players", "{players}人のゲームは扱えません")).help(help))
}
