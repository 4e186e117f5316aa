//! The contest's text protocol, for outside bots.

use lab_engine::{Contest, Lifetime, Seat};

use super::cards::spaced;
use super::config::Blackjack;
use super::rules::{Move, Phase, State};
use super::table::Shows;

impl Contest<Blackjack> for Blackjack {
    fn lifetime(&self) -> Lifetime {
        Lifetime::Decision
    }

    /// Real bots count the lines, so there is no newline after the last.
    fn prompt(&self, state: &State, _: Seat) -> String {
        let betting = state.phase == Phase::Betting;
        let first = if betting { format!("0 {}", state.chips) } else { spaced(&state.player.cards) };
        let common = format!("{first}\n{}\n{}", state.hand, state.streak);
        if betting || self.table.shows == Shows::None {
            return common;
        }
        format!("{common}\n{}\n{}", self.max_bet, spaced(self.face_up(state)))
    }

    /// A bot is not told the limit when it bets, so a higher bet is cut down to it.
    fn read(&self, state: &State, _: Seat, line: &str) -> Option<Move> {
        match (state.phase, line.trim().to_ascii_uppercase().as_str()) {
            (Phase::Betting, bet) => {
                Some(Move::Bet(bet.parse::<u64>().ok()?.min(self.highest_bet(state).into()) as u32))
            }
            (_, "HIT") => Some(Move::Hit),
            (_, "STAND") => Some(Move::Stand),
            _ => None,
        }
    }
}
