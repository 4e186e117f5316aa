//! What a row says of a game, apart from who won.

use lab_engine::{Invalid, Scores, Seat, suggest};
use lab_sheet::{Cell, folded, quoted};
use lab_text::language::tr;
use lab_text::words::{Noun, either};

use super::column::{SeatFact, SheetColumn};
use super::names::{Names, Translations, person_named};
use super::simulation::Simulation;

/// What people write for "not recorded".
const DASHES: [&str; 7] = ["-", "–", "—", "―", "ー", "?", "n/a"];

/// The teams and the tags' values that the simulation had.
pub(crate) struct Known {
    pub teams: Names,
    /// In the manifest's order.
    pub tags: Vec<KnownTag>,
}

pub(crate) struct KnownTag {
    pub name: String,
    pub per_seat: bool,
    pub values: Names,
}

impl Known {
    pub fn new(simulation: &Simulation<'_>) -> Self {
        let glossary = Translations(&simulation.results.manifest.game.glossary.japanese);
        let tags = simulation.tags().iter().map(|tag| KnownTag {
            name: tag.name.clone(),
            per_seat: tag.per_seat,
            values: Names::new(simulation.values(&tag.name), glossary),
        });
        Self { teams: Names::new(simulation.teams(), glossary), tags: tags.collect() }
    }

    /// Each with its number.
    pub fn seat_tags(&self) -> impl Iterator<Item = (usize, &KnownTag)> {
        self.tags.iter().enumerate().filter(|(_, tag)| tag.per_seat)
    }
}

/// Each list has a place for each seat. `None` is a blank cell.
pub(crate) struct Facts {
    pub rounds: Option<f64>,
    pub scores: Vec<Option<f64>>,
    pub teams: Vec<Option<String>>,
    /// As [`person_named`] gives them.
    pub people: Vec<Option<String>>,
    /// Tag by tag. A tag of the game is kept at the first seat.
    tags: Vec<Vec<Option<String>>>,
}

pub(crate) fn is_dash(cell: &Cell) -> bool {
    cell.text().is_ok_and(|text| DASHES.contains(&folded(&text).as_str()))
}

pub(crate) fn beyond_the_table(number: usize, players: usize) -> Invalid {
    Invalid::new(tr!(
        "there is no seat {number} in a game of {}",
        "{}のゲームに{number}番手はいません",
        Noun::Player.counted(players as u64)
    ))
    .help(tr!(
        "seats count from 1, in turn order. If the game had another number of players, give it under `players`",
        "手番順に1から数えます。人数が違うゲームなら、`players`（人数）の列に書いてください"
    ))
}

impl Facts {
    pub fn new(players: usize, known: &Known) -> Self {
        let blank = vec![None; players];
        Self {
            rounds: None,
            scores: vec![None; players],
            tags: vec![blank.clone(); known.tags.len()],
            people: blank.clone(),
            teams: blank,
        }
    }

    pub fn players(&self) -> usize {
        self.scores.len()
    }

    /// Moves everyone round the table until `starter` is first.
    pub fn start_from(&mut self, starter: Seat, known: &Known) {
        self.scores.rotate_left(starter.index());
        let tags = self.tags.iter_mut().zip(&known.tags).filter(|(_, tag)| tag.per_seat).map(|(values, _)| values);
        tags.chain([&mut self.teams, &mut self.people]).for_each(|list| list.rotate_left(starter.index()));
    }

    pub fn tag(&self, tag: usize, seat: Seat) -> Option<&str> {
        self.tags[tag][seat.index()].as_deref()
    }

    /// `None` unless every seat has one.
    pub fn all_scores(&self) -> Option<Scores> {
        self.scores.iter().copied().collect::<Option<_>>().map(Scores)
    }

    pub fn note(&mut self, column: SheetColumn, cell: &Cell, known: &Known) -> Result<(), Invalid> {
        let value_of = |tag: &KnownTag| name_in(cell, &tag.values, &tag.name);
        match column {
            SheetColumn::GameTag(tag) => self.tags[tag][0] = value_of(&known.tags[tag])?,
            SheetColumn::OfSeat(seat, _) if seat.index() >= self.players() && !is_dash(cell) => {
                return Err(cell.address.locate(beyond_the_table(seat.number(), self.players())));
            }
            SheetColumn::OfSeat(seat, _) if seat.index() >= self.players() => {}
            SheetColumn::OfSeat(seat, SeatFact::Tag(tag)) => self.tags[tag][seat.index()] = value_of(&known.tags[tag])?,
            SheetColumn::OfSeat(seat, SeatFact::Team) => {
                self.teams[seat.index()] = name_in(cell, &known.teams, &tr!("team", "チーム"))?
            }
            _ if is_dash(cell) => {}
            SheetColumn::OfSeat(seat, SeatFact::Person) => {
                self.people[seat.index()] = Some(person_named(&cell.text()?))
            }
            SheetColumn::Rounds => self.rounds = Some(whole_number(cell, &["rounds", "round", "ラウンド", "r"])?),
            SheetColumn::OfSeat(seat, SeatFact::Score) => self.scores[seat.index()] = Some(score(cell)?),
            SheetColumn::OfSeat(seat, SeatFact::Standing) => {
                self.scores[seat.index()].get_or_insert(score(cell)?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn score(cell: &Cell) -> Result<f64, Invalid> {
    let number = |cell: &Cell| cell.number(&["points", "pts", "vp", "点"]);
    // A score pad keeps the parts, as in 12+3-4.
    let sum = |not_a_number| {
        let terms = folded(&cell.text()?).replace('-', "+-").replace(' ', "");
        let terms: Vec<&str> =
            terms.trim_start_matches(['=', '+']).split('+').filter(|term| !term.is_empty()).collect();
        // 12-10 is more likely a result than a difference.
        let is_sum = folded(&cell.text()?).contains('+') && terms.len() > 1;
        let sum: Option<f64> = terms.iter().map(|term| number(&cell.part(term)).ok()).sum();
        sum.filter(|_| is_sum).ok_or(not_a_number)
    };
    within_reason(cell, number(cell).or_else(sum)?)
}

pub(crate) fn whole_number(cell: &Cell, units: &[&str]) -> Result<f64, Invalid> {
    let number = cell.number(units)?;
    if number < 0.0 || number.fract() != 0.0 {
        let invalid =
            cell.address.refuse(tr!("{} is not a count", "{} は 0 以上の整数ではありません", quoted(&cell.text()?)));
        return Err(invalid.help(tr!(
            "write a whole number, such as 4, or leave the cell blank",
            "4 のような整数を書くか、空欄にしてください"
        )));
    }
    within_reason(cell, number)
}

/// Squares of these numbers are summed.
fn within_reason(cell: &Cell, number: f64) -> Result<f64, Invalid> {
    if number.abs() < 1e15 {
        return Ok(number);
    }
    Err(cell
        .address
        .refuse(tr!("this number is too large", "この数は大きすぎます"))
        .help(tr!("correct it, or leave the cell blank", "修正するか、空欄にしてください")))
}

/// `None` for a dash that is no name.
fn name_in(cell: &Cell, names: &Names, noun: &str) -> Result<Option<String>, Invalid> {
    let typed = cell.text()?;
    match names.matching(&typed)[..] {
        [only] => Ok(Some(only.to_owned())),
        [] if is_dash(cell) => Ok(None),
        [] => Err(cell
            .address
            .refuse(tr!(
                "the simulation never had the {noun} {}",
                "シミュレーションには、{} という {noun} は出てきませんでした",
                quoted(&typed)
            ))
            .help(tr!(
                "{}. Correct it, leave the cell blank, or add it to the game and run that again",
                "{}\n修正するか、空欄にするか、ゲームに追加して実行し直してください",
                suggest(&typed, names.choices())
            ))),
        ref several => Err(cell
            .address
            .refuse(tr!("{} could be more than one {noun}", "{} に当てはまる {noun} が複数あります", quoted(&typed)))
            .help(tr!("write {}", "{} と書いてください", either(several)))),
    }
}
