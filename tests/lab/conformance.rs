//! Each game joins the conformance suite in one line, and has one golden playthrough.

use lab::engine::{
    Choose, Game, GameInfo, Host, Measures, Metric, NoBot, Outcome, Playable, Seat, SeatSet, Stream, Unit,
};
use lab::{Catalog, Entry};

use crate::support::{Lab, shipped};

macro_rules! conforms {
    ($game:ident, $playthrough:literal) => {
        #[test]
        fn $game() {
            Catalog::built_in().conform(stringify!($game)).unwrap();
            let lab = Lab::new(concat!("game = '", stringify!($game), "'\n", $playthrough));
            insta::assert_snapshot!(lab.succeed(&["replay", "x.toml"]).out);
        }
    };
}

conforms!(tavern, "rules.bonus = 3107");
conforms!(flip7, "players = 3");
conforms!(second_best, "table.agents = ['perfect']");
conforms!(potions, "table.agents = ['beam', 'first_order']");
conforms!(blackjack, "agents.optimal.betting = 'streak'");

/// A script's playthrough is kept under the version of the lab's Luau. If one changes and its script has not, then a
/// seed gives another game, and stored games are out of date: raise `lab_script::VERSION`.
#[test]
fn the_shipped_scripts_conform_and_play_as_their_version_did() {
    let scripts = ["pig", "tricks", "workshop", "caravan", "bridge", "lifeboat", "derby", "../templates/starter"];
    for script in scripts {
        let lab = Lab::new("game = 'g.luau'");
        lab.write("g.luau", shipped(&format!("{script}.luau")));
        assert!(lab.succeed(&["check", "x.toml"]).out.contains("it conforms"), "{script}");
        let name = format!("{}_v{}", script.rsplit('/').next().unwrap(), lab_script::VERSION);
        insta::assert_snapshot!(name, lab.succeed(&["replay", "x.toml"]).out);
    }
}

#[test]
fn a_script_whose_story_changes_its_game_is_caught() {
    let lab = Lab::new("game = 'g.luau'");
    lab.write(
        "g.luau",
        "local game = { players = 2, moves = { 'go' } }
        function game.setup() return { seat = 1, told = 0 } end
        function game.describe(s) s.told += 1 return 'goes' end
        function game.play(s) s.seat = nil end
        function game.score(s, seat) return seat * s.told end
        return game",
    );
    let failed = lab.call(&["check", "x.toml"]);
    assert!(failed.status == Some(1) && failed.err.contains("when its story was not told"), "{}", failed.err);
}

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    PlayOnSkipsARoll,
    PlayOnTellsMore,
    UnattendedSharesLuck,
    UnattendedMiscounts,
}

/// Two seats take turns to pick 1 or 2, and score that many times a die. Its faster ways may have a flaw.
struct Dice(Flaw);

#[derive(Clone, Default)]
struct Totals {
    scores: [usize; 2],
    turns: usize,
    sixes: u32,
}

impl Game for Dice {
    type State = Totals;
    type Move = usize;
    type Bot = NoBot;

    fn start(&self, _: &mut impl Host) -> Totals {
        Totals::default()
    }

    fn turn(&self, state: &Totals) -> Option<Seat> {
        (state.turns < 10).then(|| Seat::new(state.turns % 2))
    }

    fn legal_moves(&self, _: &Totals, moves: &mut impl Extend<usize>) {
        moves.extend([1, 2]);
    }

    fn apply(&self, state: &mut Totals, times: usize, host: &mut impl Host) {
        let die = host.roll("die", 6) + 1;
        state.scores[state.turns % 2] += times * die;
        state.sixes += u32::from(die == 6);
        state.turns += 1;
    }

    fn outcome(&self, state: &Totals) -> Outcome {
        Outcome::Won(SeatSet::best(2, |seat| state.scores[seat.index()]))
    }

    fn rounds(&self, state: &Totals) -> u32 {
        state.turns.div_ceil(2) as u32
    }

    fn score(&self, state: &Totals, seat: Seat) -> f64 {
        state.scores[seat.index()] as f64
    }

    fn describe(&self, _: &Totals, times: usize) -> String {
        format!("picks {times}")
    }

    fn measure(&self, state: &Totals, measures: &mut impl Measures) {
        measures.value(state.sixes.into());
    }
}

impl Playable for Dice {
    const PLAYS_UNATTENDED: bool = true;

    fn play_on<H: Host>(&self, state: &mut Totals, host: &mut H, mut choose: impl Choose<Self, H>) {
        while let Some(times) = self.turn(state).and_then(|seat| choose(state, seat, host)) {
            match self.0 {
                Flaw::PlayOnSkipsARoll => drop(host.roll("die", 6)),
                Flaw::PlayOnTellsMore => host.narrate(|| "The die spins".to_owned()),
                _ => {}
            }
            self.apply(state, times, host);
        }
    }

    fn play_unattended(&self, state: &mut Totals, seats: &[(Option<&NoBot>, Stream)], chance: &Stream, _: u32) {
        let mut luck: Vec<Stream> = seats.iter().map(|(_, stream)| stream.clone()).collect();
        let mut chance = chance.clone();
        while let Some(seat) = self.turn(state) {
            let owner = if self.0 == Flaw::UnattendedSharesLuck { 0 } else { seat.index() };
            self.apply(state, luck[owner].pick(&[1, 2]), &mut chance);
        }
        state.sixes += u32::from(self.0 == Flaw::UnattendedMiscounts);
    }
}

fn conform(flaw: Flaw) -> Result<(), lab::TestError> {
    let mut info = GameInfo::new("dice", "Dice", 2..=2);
    info.metrics.push(Metric::new("sixes", Unit::Amount, "sixes rolled"));
    Catalog::default().with(Entry::playable(info, move |_, _| Ok(Dice(flaw)))).conform("dice")
}

#[test]
fn a_faster_way_that_plays_another_game_is_caught() {
    conform(Flaw::None).unwrap();
    for (flaw, way, difference) in [
        (Flaw::PlayOnSkipsARoll, "`play_on`", "Final scores"),
        (Flaw::PlayOnTellsMore, "`play_on`", "\"The die spins\" in place of \"seat 2 picks"),
        (Flaw::UnattendedSharesLuck, "`play_unattended`", "Final scores"),
        (Flaw::UnattendedMiscounts, "`play_unattended`", "metric 1"),
    ] {
        let error = conform(flaw).unwrap_err().to_string();
        assert!(error.contains(way) && error.contains(difference), "{error}");
    }
}
