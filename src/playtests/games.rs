//! The rows of the sheet, as games.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Invalid, MAX_SEATS, Seat, SeatSet, suggest};
use lab_sheet::{Cell, Sheet, folded, quoted};
use lab_text::language::tr;
use lab_text::words::either;

use super::bad_rows::BadRows;
use super::column::{SeatFact, SheetColumn};
use super::columns::SheetColumns;
use super::facts::{Facts, Known, beyond_the_table, is_dash, whole_number};
use super::logged::{self, Order, SheetGame};
use super::simulation::{Simulated, Simulation};
use super::winner::{WinnerReader, WinningSide, has_won};

const FINISHED: &str = "finished";
const UNFINISHED: [&str; 2] = ["capped", "forfeited"];

pub struct RealGame {
    pub(crate) facts: Facts,
    /// Those who share the win; none if nobody won.
    pub winners: Vec<WinningSide>,
    /// So many of the first seats are known to be where they are. The rest are in any order.
    pub seats_known: usize,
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
    /// The rows in which somebody has a better score than the winner.
    pub rows_won_from_behind: Vec<usize>,
    pub hidden_rows: Vec<usize>,
}

impl Playtests {
    pub fn read(sheet: &Sheet, simulation: &Simulation<'_>) -> Result<Self, Invalid> {
        let columns = SheetColumns::new(sheet, simulation)?;
        let mut bad_rows = BadRows::default();
        let entries = logged::games(sheet, &columns, &mut bad_rows);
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
            rows_won_from_behind: Vec::new(),
            hidden_rows: sheet.hidden_rows(),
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
        let game = entry.game(simulated, &self.columns, &self.known)?;
        if let Some(scores) = game.facts.all_scores().filter(|_| simulated.has_margins()) {
            let top = scores.by_side(&simulated.sides()).top();
            let is_behind = |side: &WinningSide| top.iter().all(|seat| *side != WinningSide::Seat(seat));
            self.rows_won_from_behind.extend(game.winners.iter().any(is_behind).then(|| entry.row.number()));
        }
        self.games.push(game);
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
    if counts.len() > 1
        && columns.place_of(SheetColumn::Players).is_none()
        && entries.iter().all(|entry| entry.players.is_none())
    {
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

impl SheetGame<'_> {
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
        let mut winners = self.winners(&WinnerReader { facts: &facts, simulated, known }, columns)?;
        let players = simulated.players;
        let seats_known = match self.order {
            Order::AsListed => players,
            // A log that gives its winners by their seats goes by seats.
            Order::Unstated if !columns.has_row_per_player() && !columns.names_winners => players,
            Order::Unstated => usize::from(players == 1),
            Order::StartedBy(starter) if starter.index() >= players => {
                return Err(self.row.address(0).locate(beyond_the_table(starter.number(), players)));
            }
            Order::StartedBy(starter) => {
                facts.start_from(starter, known);
                for side in &mut winners {
                    if let WinningSide::Seat(seat) = side {
                        *seat = Seat::new((seat.index() + players - starter.index()) % players);
                    }
                }
                winners.sort();
                if players == 2 { 2 } else { 1 }
            }
        };
        Ok(RealGame { facts, winners, seats_known })
    }

    fn winners(&self, reader: &WinnerReader<'_>, columns: &SheetColumns) -> Result<Vec<WinningSide>, Invalid> {
        let first_column =
            columns.at.iter().find(|(_, column)| column.tells_the_winner()).map_or(0, |(&place, _)| place);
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

    /// The seats with a share of the win; `None` if no seat has a cell that says.
    fn marked_seats(&self) -> Result<Option<SeatSet>, Invalid> {
        let mut marked = None;
        for seat in Seat::all(MAX_SEATS) {
            let cell = |fact| self.cells.get(&SheetColumn::OfSeat(seat, fact)).filter(|cell| !is_dash(cell));
            let won = match (cell(SeatFact::Win), cell(SeatFact::Rank)) {
                (Some(cell), _) => has_won(&cell.text()?).map_or_else(|| has_share(cell), Ok)?,
                (None, Some(rank)) => whole_number(rank, &["st", "nd", "rd", "th", "位"])? == 1.0,
                (None, None) => continue,
            };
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
