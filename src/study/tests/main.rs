//! Small games with a planted flaw must raise its alarm, and sound ones must raise none.

use lab_results::schema;
use std::sync::atomic::AtomicBool;

use lab_engine::{ActionId, Game, GameInfo, Host, NoBot, Outcome, Param, Seat, SeatSet, Term};
use lab_experiment::Plan;
use lab_learn::PlayerCache;
use lab_results::{Results, TableName};
use lab_run::{Evidence, Runner};
use lab_sim::{Entry, GameRegistry};
use lab_study::Measure;

const ROUNDS: u32 = 20;
const CARDS: [&str; 4] = ["ale", "bread", "cheese", "crown"];
const CROWN: usize = 3;

/// Two players take turns to play a card and score a die. Then the flaw, if any, has its say.
struct Race {
    flaw: String,
}

#[derive(Clone)]
struct State {
    scores: [f64; 2],
    turns: u32,
}

impl State {
    fn mover(&self) -> usize {
        self.turns as usize % 2
    }

    fn lead(&self) -> f64 {
        self.scores[self.mover()] - self.scores[1 - self.mover()]
    }
}

impl Game for Race {
    type State = State;
    type Move = usize;
    type Bot = NoBot;

    fn start(&self, _: &mut impl Host) -> State {
        State { scores: [0.0; 2], turns: 0 }
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        (state.turns < 2 * ROUNDS).then(|| Seat::new(state.mover()))
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<usize>) {
        match self.flaw.as_str() {
            "dead action" => moves.extend(0..CROWN),
            "leaders may" if state.lead() < 3.0 => moves.extend(0..CROWN),
            "leaders must" => moves.extend(if state.lead() < 3.0 { 0..CROWN } else { CROWN..CROWN + 1 }),

            "overpowered" if !(10..12).contains(&state.turns) => moves.extend(0..CROWN),
            _ => moves.extend(0..=CROWN),
        }
    }

    fn apply(&self, state: &mut State, card: usize, host: &mut impl Host) {
        host.credit(Seat::new(state.mover()), || CARDS[card]);
        let extra = match self.flaw.as_str() {
            "runaway" => (state.lead() / 8.0).max(0.0),

            "overpowered" if card == CROWN => 30.0,
            "strong seat" if state.mover() == 0 => 0.5,
            _ => 0.0,
        };
        state.scores[state.mover()] += host.roll("die", 6) as f64 + extra + host.roll("tie-break", 1000) as f64 * 1e-9;

        state.turns += 1;
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::Won(SeatSet::best(2, |seat| state.scores[seat.index()]))
    }

    fn rounds(&self, state: &State) -> u32 {
        (state.turns / 2 + 1).min(ROUNDS)
    }

    fn score(&self, state: &State, seat: Seat) -> f64 {
        state.scores[seat.index()]
    }

    fn describe(&self, _: &State, card: usize) -> String {
        format!("plays {}", CARDS[card])
    }

    fn action(&self, _: &State, card: usize) -> ActionId {
        ActionId(card)
    }
}

fn run(flaw: &str, seed: u32, games: u32) -> Results {
    let mut info = GameInfo::new("race", "Race", 2..=2);
    info.params = vec![Param::new("flaw", lab_engine::Kind::Text, "", "")];
    info.actions = CARDS.map(|card| Term::new(card, "")).into();
    let catalog =
        GameRegistry::default().with(Entry::new(info, |_, rules| Ok(Race { flaw: rules.text("flaw").to_owned() })));
    let text = format!("game = 'race'\ngames = 10\nseed = {seed}\nrules.flaw = '{flaw}'\nreport.games = {games}");
    let mut plan = Plan::from_text(&text, &catalog).unwrap();
    let stop = AtomicBool::new(false);
    let mut evidence = Evidence::default();
    let answers = lab_search::answer_questions(&mut plan, &Runner::new(&(), &stop), &mut evidence).unwrap();
    let studies = lab_study::study(&plan, &answers, &PlayerCache { run: None, progress: &(), stop: &stop }).unwrap();
    Results::new(&plan, &evidence, Some(answers), &studies, Vec::new())
}

#[test]
fn each_planted_flaw_is_named_and_nothing_else() {
    for (flaw, words) in [
        ("runaway", "Runaway leader"),
        ("dead action", "“crown” is never legal"),
        ("overpowered", "“crown” is too strong"),
    ] {
        let alarms = lab_report::alarms(&run(flaw, 0, 5000));
        assert!(matches!(&alarms[..], [only] if only.contains(words)), "{flaw}: {alarms:?}");
    }
}

#[test]
fn sound_games_raise_an_alarm_for_at_most_one_seed_in_twenty() {
    for flaw in ["", "leaders may", "leaders must", "strong seat"] {
        for games in [200, 2000] {
            let alarmed: Vec<_> = (0..40)
                .map(|seed| lab_report::alarms(&run(flaw, seed, games)))
                .filter(|alarms| !alarms.is_empty())
                .collect();
            assert!(alarmed.len() <= 2, "{flaw}, {games} games: {alarmed:?}");
        }
    }
}

/// The sum of two equal independent halves has the sign of the first with chance 3/4.
#[test]
fn in_a_race_of_pure_luck_the_halfway_leader_wins_three_in_four() {
    let results = run("", 0, 5000);
    let halfway = results.rows(TableName::Design).filter(|row| row.get(schema::AT) == Some(0.5));
    let rates: Vec<_> = halfway
        .filter(|row| {
            row.has(schema::MEASURE, Measure::LeaderWins) || row.has(schema::MEASURE, Measure::LeaderWinsShuffled)
        })
        .filter_map(|row| row.point_estimate(schema::VALUE))
        .collect();
    let error = (0.75f64 * 0.25 / 5000.0).sqrt();
    assert!(rates.len() == 2 && rates.iter().all(|rate| (rate - 0.75).abs() < 4.0 * error), "{rates:?}");
}
