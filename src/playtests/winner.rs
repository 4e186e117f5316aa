//! Reads who won a real game.

use lab_engine::{Invalid, Seat, SeatSet, suggest};
use lab_sheet::{folded, quoted};
use lab_text::language::tr;
use lab_text::words::either;

use super::facts::{Facts, Known, beyond_the_table};
use super::names::{MARKS, person_named, seat_number};
use super::simulation::Simulated;

const DRAW: [&str; 8] = ["draw", "drawn", "tie", "tied", "引き分け", "引分", "引分け", "ドロー"];
const NOBODY: [&str; 7] = ["nobody", "none", "no one", "なし", "無し", "勝者なし", "全員敗北"];
const WON: [&str; 18] = [
    "w",
    "✓",
    "✔",
    "✅",
    "☑",
    "win",
    "won",
    "victory",
    "yes",
    "true",
    "1",
    "勝ち",
    "勝",
    "勝利",
    "成功",
    "クリア",
    "○",
    "〇",
];
const LOST: [&str; 13] = ["l", "loss", "lose", "lost", "defeat", "no", "false", "0", "負け", "負", "敗北", "失敗", "×"];
/// The seats of a game for two.
const FIRST_AND_SECOND: [[&str; 2]; 2] = [["先手", "先攻"], ["後手", "後攻"]];
const AFTER_TEAM: [&str; 4] = ["team", "チーム", "陣営", "側"];

/// One of those who share a win.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WinningSide {
    Seat(Seat),
    Team(String),
    /// All the players of a co-operative or solo game.
    Table,
}

/// One thing that a cell could mean.
struct WinnerCell {
    sides: Vec<WinningSide>,
    /// A way to write it that means nothing else.
    plainly: String,
}

/// A row, but for its winner.
pub(crate) struct WinnerReader<'a> {
    pub facts: &'a Facts,
    pub simulated: &'a Simulated<'a>,
    pub known: &'a Known,
}

/// Whether a cell says win or loss.
pub(crate) fn has_won(typed: &str) -> Option<bool> {
    let word = folded(typed);
    let is_number = |number: f64| word.replace(',', ".").parse() == Ok(number);
    let won = WON.contains(&word.as_str()) || is_number(1.0);
    let lost = LOST.contains(&word.as_str()) || NOBODY.contains(&word.as_str()) || is_number(0.0);
    (won || lost).then_some(won)
}

impl WinnerReader<'_> {
    /// In order, each once. There are none if nobody won.
    pub fn winners(&self, typed: &str) -> Result<Vec<WinningSide>, Invalid> {
        if self.simulated.has_one_side() {
            let won = has_won(typed).ok_or_else(|| self.unknown(typed))?;
            return Ok(if won { vec![WinningSide::Table] } else { Vec::new() });
        }
        if let Some(sides) = self.one_name(typed)? {
            return Ok(in_order(sides));
        }
        let plain = folded(&typed.replace('\n', ","));
        let mut sides = Vec::new();
        for part in plain.split(MARKS).flat_map(|part| part.split(" and ")).map(str::trim) {
            match self.one_name(part)? {
                Some(named) => sides.push(named),
                None => sides.extend(self.run_of_names(part)?.ok_or_else(|| self.unknown(typed))?),
            }
        }
        // A draw, or nobody, cannot be one of several.
        if sides.iter().any(|named| named.len() != 1) {
            return Err(self.unknown(typed));
        }
        Ok(in_order(sides.concat()))
    }

    /// For a sheet that marks each winning seat.
    pub fn sides_of(&self, seats: SeatSet) -> Result<Vec<WinningSide>, Invalid> {
        Ok(in_order(seats.iter().map(|seat| self.side_of(seat)).collect::<Result<_, _>>()?))
    }

    /// Names with only a space or と between them.
    fn run_of_names(&self, text: &str) -> Result<Option<Vec<Vec<WinningSide>>>, Invalid> {
        text.split([' ', 'と'])
            .filter(|name| *name != "seat" && *name != "seats")
            .map(|name| self.one_name(name))
            .collect()
    }

    fn one_name(&self, typed: &str) -> Result<Option<Vec<WinningSide>>, Invalid> {
        let word = folded(typed);
        let mut meanings = self.teams_named(typed);
        meanings.extend(self.holders_of(typed)?);
        // A seat's number keeps its meaning, whatever people are called.
        let is_person =
            |seat: &Seat| self.facts.people[seat.index()] == Some(person_named(typed)) && seat_number(&word).is_none();
        for seat in Seat::all(self.simulated.players).filter(is_person) {
            meanings.push(WinnerCell { sides: vec![self.side_of(seat)?], plainly: plain_seat(seat.number()) });
        }
        if DRAW.contains(&word.as_str()) {
            meanings.push(WinnerCell {
                sides: self.drawn()?,
                plainly: tr!("the seats that drew", "引き分けたプレイヤーの番号"),
            });
        }
        if NOBODY.contains(&word.as_str()) {
            meanings.push(WinnerCell { sides: Vec::new(), plainly: tr!("`nobody`", "`勝者なし`") });
        }
        let players = self.simulated.players;
        match self.seat_named(&word) {
            Some(number) if (1..=players).contains(&number) => match self.side_of(Seat::new(number - 1)) {
                Ok(side) => meanings.push(WinnerCell { sides: vec![side], plainly: plain_seat(number) }),
                Err(invalid) if meanings.is_empty() => return Err(invalid),
                Err(_) => meanings.push(WinnerCell { sides: Vec::new(), plainly: plain_seat(number) }),
            },
            Some(number) if meanings.is_empty() => return Err(beyond_the_table(number, players)),
            _ => {}
        }
        if meanings.windows(2).any(|two| two[0].sides != two[1].sides) {
            let choices = either(meanings.iter().map(|meaning| &meaning.plainly));
            return Err(Invalid::new(tr!(
                "{} could mean more than one winner",
                "{} に当てはまる勝者が複数あります",
                quoted(typed)
            ))
            .help(tr!("write {choices}", "{choices} と書いてください")));
        }
        Ok(meanings.pop().map(|meaning| meaning.sides))
    }

    fn seat_named(&self, word: &str) -> Option<usize> {
        let of_two = FIRST_AND_SECOND.iter().position(|words| words.contains(&word) && self.simulated.players == 2);
        // A spreadsheet may show a seat with decimals.
        let whole = word.split_once(['.', ',']).filter(|(_, decimals)| matches!(*decimals, "0" | "00"));
        of_two.map(|index| index + 1).or_else(|| seat_number(whole.map_or(word, |(number, _)| number)))
    }

    fn teams_named(&self, typed: &str) -> Vec<WinnerCell> {
        let word = folded(typed);
        let bare = word.strip_prefix("team").or(AFTER_TEAM.iter().find_map(|suffix| word.strip_suffix(suffix)));
        let mut teams = self.known.teams.matching(typed);
        if let Some(bare) = bare.filter(|_| teams.is_empty()) {
            teams = self.known.teams.matching(bare.trim());
        }
        let meaning = |team: &str| WinnerCell {
            sides: vec![WinningSide::Team(team.to_owned())],
            plainly: format!("`team {team}`"),
        };
        teams.into_iter().map(meaning).collect()
    }

    /// Each seat that this row gives such a value of a tag.
    fn holders_of(&self, typed: &str) -> Result<Vec<WinnerCell>, Invalid> {
        let mut meanings = Vec::new();
        for (number, tag) in self.known.seat_tags() {
            let named = tag.values.matching(typed);
            for seat in Seat::all(self.simulated.players) {
                if self.facts.tag(number, seat).is_some_and(|held| named.contains(&held)) {
                    meanings.push(WinnerCell { sides: vec![self.side_of(seat)?], plainly: plain_seat(seat.number()) });
                }
            }
        }
        Ok(meanings)
    }

    fn side_of(&self, seat: Seat) -> Result<WinningSide, Invalid> {
        if self.simulated.has_one_side() {
            return Ok(WinningSide::Table);
        }
        if !self.simulated.has_teams() {
            return Ok(WinningSide::Seat(seat));
        }
        self.facts.teams[seat.index()].clone().map(WinningSide::Team).ok_or_else(|| {
            let teams = either(&self.known.teams.all);
            let number = seat.number();
            Invalid::new(tr!(
                "teams win this game, and the row does not say which seat {number} was on",
                "このゲームはチーム戦ですが、この行には{number}番手のチームが書かれていません"
            ))
            .help(tr!(
                "write the team's name ({teams}), or fill in `seat{number}_team`",
                "チーム名（{teams}）を書くか、`seat{number}_team` を埋めてください"
            ))
        })
    }

    /// Who shares a draw that names nobody.
    fn drawn(&self) -> Result<Vec<WinningSide>, Invalid> {
        let all = SeatSet::all(self.simulated.players);
        if self.simulated.draws_have_no_winner() {
            return Ok(Vec::new());
        }
        if !self.simulated.has_teams() {
            let top = self.facts.all_scores().map(|scores| scores.by_side(&self.simulated.sides()).top());
            return self.sides_of(top.filter(|top| top.len() > 1).unwrap_or(all));
        }
        if self.simulated.teams().all(|team| self.simulated.always_has_team(team)) {
            return Ok(in_order(self.simulated.teams().map(|team| WinningSide::Team(team.to_owned())).collect()));
        }
        self.sides_of(all).map_err(|_| {
            Invalid::new(tr!(
                "the row does not say which teams drew",
                "この行には、どのチームが引き分けたかが書かれていません"
            ))
            .help(tr!("write their names, with + between them", "チーム名を + でつないで書いてください"))
        })
    }

    fn unknown(&self, typed: &str) -> Invalid {
        let invalid = Invalid::new(tr!("unknown winner {}", "{} は勝者として読めません", quoted(typed)));
        if self.simulated.has_one_side() {
            return invalid.help(tr!(
                "the players win or lose as one; {}",
                "このゲームは、全員で勝つか負けるかのどちらかです。{}",
                suggest(typed, ["win", "loss", "勝ち", "負け"])
            ));
        }
        let seats = || Seat::all(self.simulated.players);
        let mut known = self.known.teams.choices();
        known.extend(seats().map(|seat| tr!("seat {}", "{}番手", seat.number())));
        for (number, tag) in self.known.seat_tags() {
            if let Some(value) = tag.values.matching(typed).first() {
                let column = format!("seat1_{}", tag.name);
                return invalid.help(tr!(
                    "this row has `{value}` at no seat. Fill in `{column}` and so on, or write the seat",
                    "この行には、`{value}` のプレイヤーがいません。`{column}` などを埋めるか、何番手かを書いてください"
                ));
            }
            known.extend(seats().filter_map(|seat| self.facts.tag(number, seat)).map(str::to_owned));
        }
        known.extend(self.facts.people.iter().flatten().cloned());
        known.extend([tr!("draw", "引き分け"), tr!("nobody", "勝者なし")]);
        invalid.help(tr!(
            "{}. Write a shared win as 1+2. To give winners by name, list each game's people under `P1`, `P2` and so on",
            "{}\n同時勝利は 1+2 のように書いてください。勝者を名前で書くなら、`プレイヤー1`、`プレイヤー2` などの列に参加者の名前を書きます",
            suggest(&folded(typed), known)
        ))
    }
}

fn plain_seat(number: usize) -> String {
    tr!("`seat {number}`", "`{number}番手`")
}

fn in_order(mut sides: Vec<WinningSide>) -> Vec<WinningSide> {
    sides.sort();
    sides.dedup();
    sides
}
