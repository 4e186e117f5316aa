mod honesty;
mod reading;

use std::path::PathBuf;

use lab_api::{Catalog, Loader, RunOptions};
use lab_engine::Invalid;
use lab_playtests::{FigureComparison, Playtests, Simulation, VariantChoice, compare, is_key_heading};
use lab_results::Results;
use lab_sheet::{ReadOptions, Sheet};

/// A saved run of a game of one move, with its `games.parquet`.
struct Run {
    root: tempfile::TempDir,
    results: Results,
}

impl Run {
    /// `rules` has the script's `setup`, and whatever else it declares.
    fn new(rules: &str, experiment: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let script = format!(
            "local game = {{ players = {{ min = 1, max = 4, default = 3 }}, moves = {{ 'go' }} }}
            function game.play(state) state.seat = nil end
            {rules}
            return game"
        );
        std::fs::write(root.path().join("g.luau"), script).unwrap();
        let file = root.path().join("x.toml");
        std::fs::write(&file, format!("game = 'g.luau'\nreport.games = 0\nsearch.confirm = 0\n{experiment}")).unwrap();
        let options = RunOptions { per_game: true, ..RunOptions::default().saved_in(root.path(), "x") };
        Loader::new(&Catalog::built_in()).file(file).unwrap().run_with(&options).unwrap();
        Self { results: Results::read(&root.path().join("results/x")).unwrap(), root }
    }

    fn folder(&self) -> PathBuf {
        self.root.path().join("results/x")
    }

    fn simulation(&self) -> Simulation<'_> {
        let mut simulation = Simulation::new(&self.results, VariantChoice::Baseline).unwrap();
        simulation.read_scores(&self.folder()).unwrap();
        simulation
    }
}

fn read(text: &str, simulation: &Simulation<'_>) -> Result<Playtests, Invalid> {
    Playtests::read(&Sheet::parse("f", text.as_bytes(), ReadOptions::default(), &is_key_heading)?, simulation)
}

#[track_caller]
fn compared(text: &str, simulation: &Simulation<'_>) -> Vec<FigureComparison> {
    compare(&read(text, simulation).unwrap(), simulation)
}

/// Seats for themselves, with ties, a dealt character that matters, an ending, and a length with a long tail.
const HEROES: &str = "
    function game.setup(rules)
        local state = { seat = 1, round = 1, heroes = {}, points = {} }
        while lab.chance(0.8) do state.round += 1 end
        for seat = 1, rules.players do
            state.heroes[seat] = lab.pick({ 'knight', 'ice mage', 'rogue' })
            state.points[seat] = lab.roll(6) + (if state.heroes[seat] == 'knight' then 2 else 0)
        end
        state.points[1] += 1 + (if lab.chance(0.05) then 30 else 0)
        return state
    end
    function game.score(state, seat) return state.points[seat] end
    game.tags = { hero = function(state, seat) return state.heroes[seat] end }
    game.game_tags = { ending = function(state) return if state.round > 12 then 'long' else 'short' end }
    game.japanese = { hero = '英雄', knight = '騎士', ending = '結末' }";

/// One seat is the traitor in two games of three. Allies share a colour, and some games are drawn.
const TRAITOR: &str = "
    function game.setup() return { seat = 1, die = lab.roll(10), lot = lab.roll(3), dark = lab.chance(0.5) } end
    local function team(state, seat) return if seat == state.lot and seat < 3 then '2' else 'crew' end
    game.team = team
    function game.winners(state)
        if state.lot == 3 or state.die <= 5 then return 'crew' end
        return if state.die == 10 then { 'crew', '2' } else '2'
    end
    local function colour(state, seat) return if (team(state, seat) == 'crew') == state.dark then 'black' else 'white' end
    game.tags = { colour = colour }";

const COOPERATIVE: &str = "
    game.cooperative = true
    function game.setup() return { seat = 1, die = lab.roll(10), map = lab.pick({ 'cave', 'sea' }) } end
    function game.winners(state, rules) return state.die <= 2 * rules.players + (if state.map == 'sea' then 2 else 0) end
    game.game_tags = { map = function(state) return state.map end }";
