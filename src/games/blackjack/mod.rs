//! Blackjack as in paiza's "Bot de Jackpot": one player against the dealer, over several hands with bets.
//!
//! The rules are in `docs/games/blackjack.md`.

mod analysis;
mod betting;
mod bots;
mod cards;
mod glossary;
mod odds;
mod policy;
mod protocol;
mod rules;
mod solved;
mod table;
#[cfg(test)]
mod tests;

use super::wording::english_unless_read;
pub use analysis::analyse;
use bots::Bot;
use cards::Shoe;
use lab_engine::{
    ActionId, Contest, FeatureId, Game, GameInfo, Host, Invalid, Measures, Metric, Outcome, Param, Playable, Seat,
    SeatSet, Settings, Unit, terms,
};
use lab_text::language::tr;
use rules::{Move, Phase, State};
use table::{Payout, Table};

/// With the other ranges, this keeps the chips within what a metric can hold.
const MAX_BET: i64 = 10_000;
const CAVEAT: &str =
    "The dealer's rule, the shuffle and the streak bonus are assumptions: the contest did not publish them.";

terms! {
    enum MoveKind {
        Bet = "bet": "bet before a hand; pick the amount with `by`",
        Hit = "hit": "take a card",
        Stand = "stand": "take no more",
    }
}

terms! {
    enum Feature {
        Total = "total": "my total; 0 when betting",
        Soft = "soft": "1 if an ace of mine counts 11",
        Dealer = "dealer": "the total of the dealer's face-up cards",
        Chips = "chips": "my chips, the bet in play included",
        Hand = "hand": "the hand, from 1",
        Streak = "streak": "hands won in a row",
    }
}

terms! {
    enum MoveFeature {
        Amount = "amount": "the chips of a bet",
    }
}

/// The rules in force.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blackjack {
    table: Table,
    payout: Payout,
    streak_bonus: Payout,
    hands: u32,
    max_bet: u32,
    chips: u32,
}

pub fn info() -> GameInfo {
    GameInfo {
        summary: "Bet, then hit or stand against the dealer; the match is won by ending with more chips".to_owned(),
        caveat: Some(CAVEAT.to_owned()),
        params: vec![
            Param::int("decks", 1, 0..=Shoe::MAX_DECKS, "decks, shuffled each hand; 0 is an infinite deck"),
            Param::choice("dealer_draws", &["in_step", "afterwards"], "with each hit, or only after the stand"),
            Param::flag("dealer_hits_soft_17", false, "whether the dealer draws on a soft 17"),
            Param::choice("dealer_shows", &["all", "one", "none"], "the dealer's face-up cards"),
            Param::choice("ties", &["lose", "push"], "a push returns the bet and keeps the streak"),
            Param::number("payout", 2.0, 1.0..=10.0, "what a win returns for each chip, stake included"),
            Param::number("streak_bonus", 0.0, 0.0..=1.0, "added to `payout` for each win in a row so far"),
            Param::int("hands", 5, 1..=100, "hands in a match"),
            Param::int("max_bet", 400, 1..=MAX_BET, "the highest bet"),
            Param::int("chips", 1000, 1..=10_000_000, "chips at the start"),
        ],
        agents: bots::kinds(),
        default_agent: "optimal".to_owned(),
        metrics: vec![
            Metric::new("hands_won", Unit::Rate, "the share of hands won").ratio(),
            Metric::new(
                "return_per_chip",
                Unit::Amount,
                "chips returned for each chip bet; below 1, the house has an edge",
            )
            .ratio(),
            Metric::new("final_chips", Unit::Amount, "chips at the end"),
            Metric::new("ruin", Unit::Rate, "the share of matches that end with no chips"),
        ],
        actions: MoveKind::terms(),
        features: Feature::terms(),
        move_features: MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("blackjack", "Blackjack", 1..=1))
    }
}

impl Blackjack {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        Ok(Self {
            table: Table::new(rules),
            payout: Payout::new(rules.number("payout")),
            streak_bonus: Payout::new(rules.number("streak_bonus")),
            hands: rules.int("hands"),
            max_bet: rules.int("max_bet"),
            chips: rules.int("chips"),
        })
    }
}

impl Game for Blackjack {
    type State = State;
    type Move = Move;
    type Bot = Bot;

    const ALWAYS_ENDS: bool = true;

    fn start(&self, _: &mut impl Host) -> State {
        self.set_up()
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        (state.phase != Phase::Over).then_some(Seat::FIRST)
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        match state.phase {
            Phase::Betting => moves.extend((0..=self.highest_bet(state)).map(Move::Bet)),
            _ => moves.extend([Move::Hit, Move::Stand]),
        }
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        self.play(state, chosen, host);
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::Won(if state.chips > self.chips { SeatSet::only(Seat::FIRST) } else { SeatSet::EMPTY })
    }

    fn rounds(&self, state: &State) -> u32 {
        state.hand
    }

    fn score(&self, state: &State, _: Seat) -> f64 {
        state.chips.into()
    }

    fn describe(&self, _: &State, chosen: Move) -> String {
        english_unless_read(|| match chosen {
            Move::Bet(bet) => tr!("bets {bet}", "ベット {bet}"),
            Move::Hit => tr!("hits", "ヒット"),
            Move::Stand => tr!("stands", "スタンド"),
        })
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| {
            let heading = tr!(
                "Hand {} of {}, with {} chips and a streak of {}",
                "ハンド{}（全{}回）、チップ{}枚、{}連勝中",
                state.hand,
                self.hands,
                state.chips,
                state.streak
            );
            if state.phase != Phase::Playing {
                return heading;
            }
            tr!(
                "{heading}\nFor a bet of {}, {}",
                "{heading}\nベット{}枚、{}",
                state.bet,
                self.hands_words(state, self.face_up(state))
            )
        })
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        count("chips", state.chips);
        count("cards on the table", (state.player.cards.len() + state.dealer.cards.len()) as u32);
    }

    fn bot(&self, kind: &str, settings: &Settings) -> Result<Bot, Invalid> {
        Bot::new(self, kind, settings)
    }

    fn measure(&self, state: &State, measures: &mut impl Measures) {
        measures.ratio(state.wins.into(), state.hand);
        measures.ratio((state.chips + state.staked - self.chips).into(), state.staked);
        measures.value(state.chips.into());
        measures.value((state.chips == 0).into());
    }

    fn action(&self, _: &State, chosen: Move) -> ActionId {
        ActionId(match chosen {
            Move::Bet(_) => MoveKind::Bet,
            Move::Hit => MoveKind::Hit,
            Move::Stand => MoveKind::Stand,
        } as usize)
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        match Feature::at(feature.0) {
            Feature::Chips => state.chips.into(),
            Feature::Hand => state.hand.into(),
            Feature::Streak => state.streak.into(),
            _ if state.phase != Phase::Playing => 0.0,
            Feature::Total => state.player.count.total().into(),
            Feature::Soft => state.player.count.is_soft().into(),
            Feature::Dealer => self.as_seen(state).0.total().into(),
        }
    }

    fn move_feature(&self, _: &State, chosen: Move, _: FeatureId) -> f64 {
        if let Move::Bet(bet) = chosen { bet.into() } else { 0.0 }
    }

    fn resample_hidden(&self, state: &mut State, _: Seat, host: &mut impl Host) {
        self.redeal_hidden(state, host);
    }

    fn check(&self, state: &State) -> Result<(), String> {
        let dealt = state.player.cards.iter().chain(&state.dealer.cards);
        let whole = dealt.fold(self.table.shoe, |shoe, &card| shoe.without(card)) == state.shoe;
        if whole { Ok(()) } else { Err("a card is lost or doubled".to_owned()) }
    }
}

impl Playable for Blackjack {
    fn contest(&self) -> Option<&dyn Contest<Self>> {
        Some(self)
    }
}
