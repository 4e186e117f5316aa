//! A game with known win rates.
//!
//! Each seat bids 0 or 1 in turn. A lone bidder of 1 wins. Otherwise the win is drawn by lot, with seat
//! 1 ahead of every other seat by `edge - cure`, plus `players × crowding` where that applies.

use lab_engine::{
    Agent, AgentKind, Fault, Game, GameInfo, Host, Invalid, Luck, Outcome, Param, Seat, SeatSet, Settings,
};
use lab_sim::{Entry, GameRegistry};

pub(super) fn catalog() -> GameRegistry {
    let number = |name| Param::number(name, 0.0, -1.0..=1.0, "");
    let info = GameInfo {
        params: vec![
            number("edge"),
            number("cure"),
            number("crowding"),
            Param::int("rounds", 10, 1..=100, ""),
            Param::int("idle", 0, 0..=i64::MAX, "changes nothing"),
            Param::choice("ending", &["lot", "tie", "never"], ""),
        ],
        agents: vec![AgentKind::new("passer", "", Vec::new()), AgentKind::new("strong", "", Vec::new())],
        default_agent: "passer".to_owned(),
        usual_players: 2,
        ..GameInfo::new("toy", "Toy", 1..=6)
    };
    GameRegistry::default().with(Entry::new(info, |players, rules| {
        let gap = rules.number("edge") - rules.number("cure") + players as f64 * rules.number("crowding");
        Ok(Toy { players, gap, rounds: rules.int("rounds"), ending: rules.text("ending").to_owned() })
    }))
}

struct Toy {
    players: usize,
    gap: f64,
    rounds: u32,
    ending: String,
}

#[derive(Clone)]
struct State {
    bids: usize,
    bidders: SeatSet,
    lot: Seat,
    extra_round: bool,
}

struct Bidder(bool);

impl Agent<Toy> for Bidder {
    fn choose(&mut self, _: &Toy, _: &State, _: Seat, _: &mut Luck) -> Result<bool, Fault> {
        Ok(self.0)
    }
}

impl Game for Toy {
    type State = State;
    type Move = bool;
    type Bot = Bidder;

    fn start(&self, host: &mut impl Host) -> State {
        let (roll, others) =
            (host.roll("lot", 1 << 30) as f64 / f64::from(1 << 30), (1.0 - self.gap) / self.players as f64);
        let lot = Seat::new(((roll - self.gap).max(0.0) / others) as usize);
        State { bids: 0, bidders: SeatSet::EMPTY, lot, extra_round: host.roll("length", 2) == 1 }
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        (state.bids < self.players || self.ending == "never").then(|| Seat::new(state.bids % self.players))
    }

    fn legal_moves(&self, _: &State, moves: &mut impl Extend<bool>) {
        moves.extend([false, true]);
    }

    fn apply(&self, state: &mut State, bids: bool, _: &mut impl Host) {
        if bids {
            state.bidders = state.bidders.with(Seat::new(state.bids % self.players));
        }
        state.bids += 1;
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::Won(match state.bidders.len() {
            _ if self.ending == "tie" => SeatSet::all(self.players),
            1 => state.bidders,
            _ => SeatSet::only(state.lot),
        })
    }

    fn rounds(&self, state: &State) -> u32 {
        self.rounds + u32::from(state.extra_round)
    }

    fn score(&self, _: &State, _: Seat) -> f64 {
        0.0
    }

    fn describe(&self, _: &State, bids: bool) -> String {
        format!("bids {}", u8::from(bids))
    }

    fn bot(&self, kind: &str, _: &Settings) -> Result<Bidder, Invalid> {
        Ok(Bidder(kind == "strong"))
    }
}
