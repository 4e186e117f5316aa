//! `lab advise flip7`: the simulator's own rules, with a person typing in the cards.
//!
//! A move can need several cards. Until all are typed, it is tried again on a copy of the state with the
//! cards so far.

use lab_engine::{CardId, Game, Host, Invalid, Seat, Settings};
use lab_sim::{KeyboardGame, Refusal, Translator, comma};
use lab_text::language::tr;

use super::cards::Card;
use super::config::Flip7;
use super::info::info;
use super::state::{Decision, Move, State};
use super::to_win::ToWin;

/// What may be typed for an entry, and the entry as it is saved.
const SPELLINGS: [(&str, &str); 10] = [
    ("flip three", "t"),
    ("second chance", "sc"),
    (",", " "),
    ("、", " "),
    ("フリーズ", " f "),
    ("フリップスリー", " t "),
    ("セカンドチャンス", " sc "),
    ("ヒット", " h "),
    ("ステイ", " s "),
    ("番手", " "),
];

/// Deals the typed cards. Once they run out, nothing more that the rules say or do counts.
#[derive(Default)]
struct Input<'a> {
    cards: &'a [Card],
    lines: Vec<String>,
    starved: bool,
    due: Option<Seat>,
    impossible: Option<Card>,
}

impl Host for Input<'_> {
    fn roll(&mut self, _: &str, _: usize) -> usize {
        0
    }

    fn draw(&mut self, _: &str, pile: &[CardId]) -> usize {
        let Some(&card) = self.cards.split_off_first() else {
            self.starved = true;
            return 0;
        };
        let position = pile.iter().position(|id| id.0 == card.0);
        self.impossible = self.impossible.or(position.is_none().then_some(card));
        position.unwrap_or(0)
    }

    fn listens(&self) -> bool {
        !self.starved
    }

    fn hear(&mut self, line: String) {
        self.lines.push(line);
    }

    fn counts_cards(&self) -> bool {
        self.starved
    }

    fn count_card(&mut self, seat: Seat, _: &str) {
        self.due.get_or_insert(seat);
    }
}

#[derive(Clone, Default)]
struct Snapshot {
    /// As of the last decision; `None` during the first deal.
    settled: Option<State>,
    /// The move that is waiting for cards, those typed for it, and how many of its lines have been told.
    pending: Option<Move>,
    cards: Vec<Card>,
    told: usize,
    /// Who gets the next card, if one is awaited.
    due: Option<Seat>,
}

struct Advisor {
    game: Flip7,
    to_win: ToWin,
    teller: Translator,
    now: Snapshot,
    history: Vec<Snapshot>,
    news: Vec<String>,
}

pub fn advisor(players: usize, rules: &Settings) -> Result<Box<dyn KeyboardGame>, Invalid> {
    let (game, to_win) = (Flip7::new(players, rules)?, ToWin::new(&Settings::defaults(&ToWin::params())));
    let teller = Translator::new(&info());
    let mut advisor = Advisor {
        game,
        to_win,
        teller: teller.clone(),
        now: Snapshot::default(),
        history: Vec::new(),
        news: Vec::new(),
    };
    advisor.now = teller.say(|| advisor.advance(Snapshot::default())).map_err(Invalid::new)?;
    Ok(Box::new(advisor))
}

fn parse_card(word: &str) -> Option<Card> {
    match word {
        "f" | "freeze" => Some(Card::FREEZE),
        "t" | "f3" | "flip3" | "flipthree" => Some(Card::FLIP_THREE),
        "sc" | "secondchance" => Some(Card::SECOND_CHANCE),
        "×2" | "*2" => Some(Card::DOUBLE),
        _ => Card::all().find(|card| card.to_string() == word),
    }
}

impl Advisor {
    /// Plays as far as the typed cards go.
    fn advance(&mut self, position: Snapshot) -> Result<Snapshot, String> {
        let mut host = Input { cards: &position.cards, ..Input::default() };
        let state = match (position.settled.clone(), position.pending) {
            (Some(mut state), Some(chosen)) => {
                host.hear(tr!("{} {}", "{}: {}", state.actor.words(), self.game.describe(&state, chosen)));
                self.game.apply(&mut state, chosen, &mut host);
                state
            }
            _ => self.game.start(&mut host),
        };
        if let Some(card) = host.impossible {
            return Err(tr!(
                "no {card} is left in the draw pile. If an earlier entry was a slip, undo it",
                "{card}は山札に残っていません。前の入力が間違いなら、undo で取り消してください",
                card = card.words()
            ));
        }
        let (told, due) = (host.lines.len(), host.due);
        self.news.extend(host.lines.into_iter().skip(position.told));
        Ok(if due.is_some() {
            Snapshot { told, due, ..position }
        } else {
            Snapshot { settled: Some(state), ..Snapshot::default() }
        })
    }

    fn take(&mut self, mut position: Snapshot, word: &str) -> Result<Snapshot, String> {
        let card = || {
            parse_card(word).ok_or_else(|| {
                tr!(
                    "`{word}` is no card; `help` lists them",
                    "`{word}` というカードはありません。`help` で一覧を表示します"
                )
            })
        };
        let Some(state) = position.settled.as_ref().filter(|_| position.due.is_none()) else {
            position.cards.push(card()?);
            return self.advance(position);
        };
        let mut legal = Vec::new();
        self.game.legal_moves(state, &mut legal);
        position.pending = Some(match (state.decision, word) {
            (Decision::Over, _) => return Err(tr!("the game is over", "ゲームは終了しています")),
            (Decision::HitOrStay, "h" | "hit") => Move::Hit,
            (Decision::HitOrStay, "s" | "stay") if legal.contains(&Move::Stay) => Move::Stay,
            (Decision::HitOrStay, "s" | "stay") => {
                return Err(tr!(
                    "{} has no card to stay on",
                    "{}は手札がないので、ステイできません",
                    state.actor.words()
                ));
            }
            (Decision::HitOrStay, _) => {
                position.cards.push(card()?);
                Move::Hit
            }
            _ => legal.iter().copied().find(|&listed| target(listed) == word).ok_or_else(|| {
                let seats: Vec<_> = legal.iter().copied().map(target).collect();
                tr!(
                    "`{word}` is no seat that can take this card. Type one of: {}",
                    "`{word}` はこのカードの対象にできません。次のどれかを入力してください: {}",
                    seats.join(&comma())
                )
            })?,
        });
        self.advance(position)
    }

    fn advice(&self, state: &State) -> String {
        let would = |state: &State| self.to_win.choose(&self.game, state);
        if state.decision != Decision::HitOrStay {
            let mut legal = Vec::new();
            state.list_targets(&mut legal);
            let listed = legal
                .into_iter()
                .map(|listed| format!("  {}: {}\n", target(listed), self.game.describe(state, listed)));
            let listed: String = listed.collect();
            return tr!(
                "{} must choose a seat:\n{listed}to_win would aim at seat {}.",
                "{}が対象を選びます:\n{listed}おすすめは{}番手です。",
                state.actor.words(),
                target(would(state))
            );
        }
        // With the pile empty, the next card comes from the shuffled discards.
        let mut next = state.clone();
        if next.pile.is_empty() {
            next.shuffle_discards(&self.game.deck);
        }
        let aim = |decision| target(would(&State { decision, ..next.clone() }));
        tr!(
            "{} to hit or stay. Bust risk {:.1}%; one more card is worth {:+.2} points on average.\n\
             to_win would {}. It would aim a Freeze at seat {}, and a Flip Three at seat {}.",
            "{}はヒットかステイを選びます。バースト率は{:.1}%、もう1枚の期待値は{:+.2}点です。\n\
             おすすめは{}です。フリーズなら{}番手に、フリップスリーなら{}番手に使います。",
            state.actor.words(),
            100.0 * next.risk(next.hand()),
            self.game.expected_gain(&next),
            if would(state) == Move::Hit { tr!("hit", "ヒット") } else { tr!("stay", "ステイ") },
            aim(Decision::Freeze),
            aim(Decision::FlipThree),
        )
    }
}

/// The seat that a move is aimed at, as it is typed.
fn target(chosen: Move) -> String {
    match chosen {
        Move::Freeze(seat) | Move::FlipThree(seat) | Move::Give(seat) => seat.number().to_string(),
        Move::Hit | Move::Stay => String::new(),
    }
}

impl KeyboardGame for Advisor {
    fn help(&self) -> String {
        tr!(
            "Cards: 0 to 12, +2 to +10, x2, f (Freeze), t (Flip Three), sc (Second Chance). A card at a player's turn \
             is a hit; s stays. An action's target is a seat number. Several can share a line.",
            "カードは 0〜12、+2〜+10、x2、f（フリーズ）、t（フリップスリー）、sc（セカンドチャンス）です。\
             手番でカードを入力するとヒット、s でステイします。アクションの対象は、何番手かを数字で入力します。\
             1行に続けて入力できます。"
        )
    }

    fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        let typed = SPELLINGS.iter().fold(typed.to_owned(), |typed, (spelling, entry)| typed.replace(spelling, entry));
        let told = self.news.len();
        let next = self
            .teller
            .clone()
            .say(|| typed.split_whitespace().try_fold(self.now.clone(), |position, word| self.take(position, word)));
        let next = next.inspect_err(|_| self.news.truncate(told)).map_err(Refusal::Impossible)?;
        self.history.push(std::mem::replace(&mut self.now, next));
        Ok(typed)
    }

    fn take_back(&mut self) {
        if let Some(before) = self.history.pop() {
            self.now = before;
        }
    }

    fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    fn show(&self) -> String {
        self.teller.say(|| match (&self.now.settled, self.now.due) {
            (Some(state), None) if self.is_over() => {
                lab_sim::ending_words(&self.game, state, self.game.players).join("\n")
            }
            (Some(state), None) => format!("{}\n{}", self.game.table_words(state), self.advice(state)),
            (_, due) => tr!("Which card does {} get?", "{}のカードは何ですか？", due.unwrap_or_default().words()),
        })
    }

    fn hint(&mut self) -> Result<String, Refusal> {
        let Some(state) = &self.now.settled else {
            return Ok(tr!("The deck is whole.", "山札はすべて残っています。"));
        };
        let count = |card: Card| tr!("{}: {}", "{}: {}枚", card.words(), state.in_pile.count(card));
        let left: Vec<String> = self.teller.say(|| Card::all().map(count).collect());
        Ok(tr!("In the draw pile at the last decision: {}", "直前の選択の時点の山札: {}", left.join(&comma())))
    }

    fn is_over(&self) -> bool {
        self.now.settled.as_ref().is_some_and(|state| state.decision == Decision::Over)
    }
}
