//! The headings that a play log may have, and what each means.

use std::collections::BTreeSet;

use lab_engine::{Invalid, MAX_SEATS, Rivalry, Seat, nearest, suggest};
use lab_results::FigureName;
use lab_sheet::{Sheet, folded, is_total, quoted};
use lab_text::language::tr;

use super::column::{SeatFact, SheetColumn};
use super::names::{MARKS, Translations, person_named, seat_number};
use super::quantity::SCORE;
use super::simulation::Simulation;

const WINNER: [&str; 12] =
    ["winner", "winners", "勝者", "勝利者", "勝利陣営", "勝利チーム", "result", "結果", "勝敗", "won", "win", "勝利"];
const PLAYERS: [&str; 5] = ["players", "playercount", "人数", "プレイ人数", "プレイヤー数"];
const ROUNDS: [&str; 3] = ["rounds", "ラウンド数", "ラウンド"];
const SCORES: [&str; 8] = [SCORE, "vp", "勝利点", "standing", "points", "得点", "点数", "スコア"];
const TEAM: [&str; 3] = ["team", "チーム", "陣営"];
const WIN: &str = "win";
const STARTER: [&str; 13] = [
    "スタート",
    "スタp",
    "firstplayer",
    "startplayer",
    "startingplayer",
    "starter",
    "first",
    "wentfirst",
    "先手",
    "先攻",
    "スタートプレイヤー",
    "スタプレ",
    "親",
];
/// With one of these or of the next, a row is a player.
const PERSON: [&str; 7] = ["player", "playername", "name", "プレイヤー", "プレイヤー名", "プレーヤー", "名前"];
const SEAT: [&str; 10] =
    ["席順", "seat", "turnorder", "playerorder", "startposition", "startingposition", "席", "手番", "手番順", "番手"];
const RANK: [&str; 5] = ["rank", "ranking", "placement", "finish", "順位"];
/// What tells such rows' games apart, the likeliest first.
const PLAY: [&str; 18] = [
    "playid",
    "play",
    "play#",
    "matchid",
    "match",
    "gamenumber",
    "gameno",
    "game#",
    "ゲーム番号",
    "試合番号",
    "試合",
    "対戦",
    "gameid",
    "game",
    "ゲーム",
    "id",
    "no",
    "番号",
];
/// A score that is headed so is no person's.
const OF_NOBODY: [&str; 9] = ["winning", "winner", "winner's", "final", "high", "top", "best", "最高", "勝者"];
pub(crate) const TITLE: [&str; 5] = ["game", "gamename", "title", "ゲーム名", "タイトル"];
/// Columns for people only, besides those whose heading starts with `#`.
const NOTES: [&str; 25] = [
    "minutes",
    "duration",
    "length",
    "時間",
    "プレイ時間",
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

/// A heading without what may or may not stand between its words.
pub(crate) fn squeezed(heading: &str) -> String {
    folded(heading).replace([' ', '-', '?'], "")
}

/// Whether a row with this in it is the sheet's headings.
pub fn is_key_heading(heading: &str) -> bool {
    let heading = squeezed(heading);
    WINNER.contains(&heading.as_str()) || RANK.contains(&heading.as_str()) || seat_in(&heading, WIN).is_some()
}

/// The seat of `seat1score`, `score1` or `1番手の得点`, given the name of the fact.
fn seat_in(heading: &str, fact: &str) -> Option<Seat> {
    let before = heading.strip_suffix(fact).map(|seat| seat.trim_end_matches('の'));
    let number = before.and_then(seat_number).or_else(|| seat_number(heading.strip_prefix(fact)?))?;
    (1..=MAX_SEATS).contains(&number).then(|| Seat::new(number - 1))
}

/// The name in `Ann score` or `アンの得点`, or else the whole heading.
pub(crate) fn person_in(heading: &str) -> &str {
    let name = SCORES.iter().find_map(|word| {
        heading.get(..heading.len().checked_sub(word.len())?).filter(|name| folded(&heading[name.len()..]) == *word)
    });
    name.map_or(heading, |name| name.trim_end_matches([' ', '_', 'の']))
}

/// The headings that a run's game allows.
pub(crate) struct HeadingWords<'a> {
    simulation: &'a Simulation<'a>,
    /// All those of the sheet, squeezed.
    headings: Vec<String>,
    sheet: &'a Sheet,
    pub(crate) has_row_per_player: bool,
    /// All that the winners' column names, squeezed.
    winners: BTreeSet<String>,
}

impl<'a> HeadingWords<'a> {
    pub(crate) fn new(sheet: &'a Sheet, simulation: &'a Simulation<'a>, typed: &[String]) -> Self {
        let headings: Vec<String> = typed.iter().map(|heading| squeezed(heading)).collect();
        let has_row_per_player =
            headings.iter().any(|own| PERSON.contains(&own.as_str()) || SEAT.contains(&own.as_str()));
        let of_winners = sheet.headings.cells.iter().zip(&headings).filter(|(_, own)| WINNER.contains(&own.as_str()));
        let cells = of_winners
            .flat_map(|(heading, _)| sheet.rows.iter().filter_map(|row| row.cell(heading.address.column)?.text().ok()));
        let winners = cells
            .flat_map(|text| text.split(MARKS).map(|name| squeezed(&person_named(name))).collect::<Vec<_>>())
            .collect();
        Self { simulation, headings, sheet, has_row_per_player, winners }
    }

    pub(crate) fn names_a_winner(&self, column: SheetColumn, place: usize) -> bool {
        let texts = self.sheet.rows.iter().filter_map(|row| row.cell(place)?.text().ok());
        let is_winner =
            |name: &str| self.winners.contains(&squeezed(&person_named(name))) && seat_number(&folded(name)).is_none();
        match column {
            SheetColumn::ScoreOfPerson(_) => true,
            SheetColumn::Players | SheetColumn::Starter | SheetColumn::OfSeat(_, SeatFact::Person) => {
                texts.into_iter().any(|text| text.split(MARKS).any(is_winner))
            }
            _ => false,
        }
    }

    fn of_player(&self, heading: &str) -> Option<SheetColumn> {
        let mut tags = self.simulation.tags().iter();
        let tag = tags.position(|tag| {
            tag.per_seat
                && self
                    .spellings(&tag.name)
                    .iter()
                    .any(|own| own == heading || !own.is_ascii() && heading.contains(own.as_str()))
        });
        let facts = [
            (&PERSON[..], SeatFact::Person),
            (&RANK, SeatFact::Rank),
            (&SCORES, SeatFact::Score),
            (if self.has_teams() { &TEAM } else { &[] }, SeatFact::Team),
        ];
        let fact = tag
            .map(SeatFact::Tag)
            .or_else(|| facts.into_iter().find(|(words, _)| words.contains(&heading)).map(|(_, fact)| fact));
        fact.map(SheetColumn::OfPlayer)
            .or(SEAT.contains(&heading).then_some(SheetColumn::SeatOfPlayer))
            .or(self.is_likeliest(&PLAY, heading).then_some(SheetColumn::Play))
    }

    /// People keep much in a log that the lab has no use for. It is skipped, unless that could change a figure.
    pub(crate) fn of_unknown(&self, heading: &str, place: usize) -> Result<SheetColumn, Invalid> {
        let is_winner = |heading: &str| self.winners.contains(&squeezed(&person_named(person_in(heading))));
        let holds_numbers =
            self.sheet.rows.iter().filter_map(|row| row.cell(place)).any(|cell| cell.number(&[]).is_ok());
        let whose = folded(person_in(heading));
        if whose.is_empty() || is_total(&whose) || OF_NOBODY.contains(&whose.as_str()) {
            return Ok(SheetColumn::Skipped);
        }
        if self.headings.iter().any(|own| is_winner(own) && self.column(own).is_none()) && holds_numbers {
            if is_winner(heading) || person_in(heading) != heading {
                return Ok(SheetColumn::ScoreOfPerson(place));
            }
            let invalid = Invalid::new(tr!(
                "{} may be a player who never won",
                "{} は、一度も勝っていないプレイヤーかもしれません",
                quoted(heading)
            ));
            return Err(invalid.help(tr!(
                "if so, add ` score` to the heading. If not, put # in front of it",
                "プレイヤーなら見出しの末尾に「の得点」を、違うなら先頭に # を付けてください"
            )));
        }
        let typed = folded(heading).replace(' ', "_");
        let known = self.known_headings(&typed);
        if nearest(&typed, &known).is_none() {
            return Ok(SheetColumn::Skipped);
        }
        let help = tr!(
            "{}. To skip the column, put # in front of its heading",
            "{}\nこの列を読み飛ばすには、見出しの先頭に # を付けてください",
            suggest(&typed, known)
        );
        Err(Invalid::new(tr!("unknown column {}", "{} は不明な列です", quoted(heading))).help(help))
    }

    fn has_teams(&self) -> bool {
        self.simulation.results.manifest.game.rivalry == Rivalry::Teams
    }

    fn spellings(&self, name: &str) -> Vec<String> {
        let glossary = Translations(&self.simulation.results.manifest.game.glossary.japanese);
        glossary.spellings(name).iter().map(|spelling| squeezed(spelling)).collect()
    }

    pub(crate) fn column(&self, heading: &str) -> Option<SheetColumn> {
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
            _ if WINNER.contains(&heading) && self.is_likeliest(&WINNER, heading) => Some(SheetColumn::Winner),
            _ if self.has_row_per_player
                && let Some(column) = self.of_player(heading) =>
            {
                Some(column)
            }
            _ => self
                .tag(heading)
                .or_else(|| of_seat(&[WIN], SeatFact::Win))
                .or_else(|| of_seat(&["standing"], SeatFact::Standing))
                .or_else(|| of_seat(&SCORES, SeatFact::Score))
                .or_else(|| of_seat(&TEAM, SeatFact::Team).filter(|_| self.has_teams()))
                .or_else(|| self.other(heading)),
        }
    }

    /// Whether it is the first of `words` that the sheet has.
    fn is_likeliest(&self, words: &[&str], heading: &str) -> bool {
        words.iter().find(|word| self.headings.iter().any(|found| found == *word)) == Some(&heading)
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
        let person = ["", "name", "名前"].iter().find_map(|fact| seat_in(heading, fact));

        match heading {
            "outcome" => Some(SheetColumn::Outcome),
            _ if WINNER.contains(&heading) => Some(SheetColumn::Winner),
            _ if is_solo && SCORES.contains(&heading) => Some(SheetColumn::OfSeat(Seat::FIRST, SeatFact::Score)),
            "後手" | "後攻" => Some(SheetColumn::OfSeat(Seat::new(1), SeatFact::Person)),
            "先手" | "先攻" if self.headings.iter().any(|own| own == "後手" || own == "後攻") => {
                Some(SheetColumn::OfSeat(Seat::FIRST, SeatFact::Person))
            }
            _ if STARTER.contains(&heading) => Some(SheetColumn::Starter),
            _ if let Some(seat) = person => Some(SheetColumn::OfSeat(seat, SeatFact::Person)),
            _ if NOTES.contains(&heading)
                || BOOKKEEPING.contains(&heading)
                || is_metric
                || seat_in(heading, "agent").is_some() =>
            {
                Some(SheetColumn::Skipped)
            }
            _ => None,
        }
    }

    /// For the seat that `typed` seems to be about.
    fn known_headings(&self, typed: &str) -> Vec<String> {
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
        known
    }
}
