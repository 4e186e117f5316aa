//! How often a sheet is said to disagree, when it should be and when it should not.

use lab_playtests::Quantity;
use polars::prelude::{CsvWriter, ParquetReader, SerReader, SerWriter};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

const SHEETS: usize = 200;

/// The headings of a run's `games.parquet` and its games, as lines of CSV with the number of players in front.
fn stored_games(run: &Run) -> (String, Vec<String>) {
    let file = std::fs::File::open(run.folder().join("games.parquet")).unwrap();
    let mut games = ParquetReader::new(file).finish().unwrap().sort(["game", "variant"], Default::default()).unwrap();
    let mut csv = Vec::new();
    CsvWriter::new(&mut csv).finish(&mut games).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let (headings, rows) = csv.split_once('\n').unwrap();
    // The variants of these runs are for two players and up.
    let with_players = |row: &str| format!("{},{row}", 2 + row.split(',').next().unwrap().parse::<usize>().unwrap());
    (format!("players,{headings}"), rows.lines().map(with_players).collect())
}

#[test]
fn sheets_drawn_from_the_simulation_itself_disagree_at_most_one_time_in_twenty() {
    let experiment = |games, seed| format!("sweep.players = [2, 3]\ngames = {games}\nseed = {seed}");
    for rules in [HEROES, TRAITOR, COOPERATIVE] {
        let (headings, games) = stored_games(&Run::new(rules, &experiment(SHEETS * 15, 1)));
        let run = Run::new(rules, &experiment(2000, 2));
        let simulation = run.simulation();
        for size in [3, 30] {
            let sheets = games.chunks(size).take(SHEETS).map(|rows| format!("{headings}\n{}", rows.join("\n")));
            let alarms =
                sheets.filter(|sheet| compared(sheet, &simulation).iter().any(FigureComparison::disagrees)).count();
            assert!(alarms <= SHEETS / 20, "{alarms} sheets of {size} of {rules}");
        }
    }
}

const COIN: &str = "game.params = { idle = 0 }
    function game.setup() return { seat = 1, round = lab.roll(6), lot = lab.roll(2) } end
    function game.winners(state) return state.lot end";

/// Games of the coin, as seat 1 would win them at this rate, and this much longer.
fn coin_sheet(random: &mut Xoshiro256PlusPlus, games: usize, first_wins: f64, more_rounds: u32) -> String {
    let mut sheet = "winner,rounds\n".to_owned();
    for _ in 0..games {
        let winner = if random.random_bool(first_wins) { 1 } else { 2 };
        sheet += &format!("{winner},{}\n", random.random_range(1..=6) + more_rounds);
    }
    sheet
}

#[test]
fn a_rough_simulation_is_not_blamed_for_its_own_error() {
    let run = Run::new(COIN, &format!("players = 2\ngames = 30\nsweep.rules.idle = {{ from = 0, to = {SHEETS} }}"));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut alarms = 0;
    for variant in 0..SHEETS {
        let simulation = Simulation::new(&run.results, VariantChoice::Variant(variant)).unwrap();
        let figures = compared(&coin_sheet(&mut random, 300, 0.5, 0), &simulation);
        alarms += usize::from(figures.iter().any(FigureComparison::disagrees));
    }
    assert!(alarms <= SHEETS / 20, "{alarms}");
}

#[test]
fn a_plain_disagreement_is_found_and_one_of_the_size_that_could_be_missed_about_four_times_in_five() {
    let run = Run::new(COIN, "players = 2\ngames = 10_000");
    let simulation = run.simulation();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut play = |games, first_wins, more_rounds| {
        compared(&coin_sheet(&mut random, games, first_wins, more_rounds), &simulation)
    };
    let is_found_higher = |figure: &FigureComparison| figure.disagrees() && figure.difference.value > 0.0;

    let plain: Vec<_> = (0..SHEETS).map(|_| play(30, 0.9, 2)).collect();
    for quantity in [&plain[0][0].quantity, &Quantity::Rounds] {
        let found =
            plain.iter().flatten().filter(|figure| figure.quantity == *quantity && is_found_higher(figure)).count();
        assert!(found >= SHEETS * 95 / 100, "{found}");
    }

    let even = play(60, 0.5, 0).swap_remove(0);
    let just_missable = even.simulated.value + even.could_miss;
    let seen = (0..SHEETS).filter(|_| is_found_higher(&play(60, just_missable, 0)[0])).count();
    // 160 of 200, within three standard errors.
    assert!((143..=177).contains(&seen), "{seen}");
}
