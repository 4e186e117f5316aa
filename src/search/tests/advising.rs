//! A recommendation does no harm, whichever method finds it.

use lab_results::{AnswerInfo, Results, Status};
use lab_search::{Objection, Schedule};

use super::{Shortcuts, plan, run};

const METHODS: [&str; 3] = [
    "games = 4000",
    "search.method = 'race'\nsearch.budget = 40_000",
    "search.method = 'optimize'\nsearch.budget = 40_000",
];

fn changes_nothing(answer: &AnswerInfo) -> bool {
    answer.baseline.is_some() && answer.recommended == answer.baseline && answer.changes.is_empty()
}

fn changed(results: &Results) -> Vec<&str> {
    results.answer().changes.iter().map(|change| change.path[1].as_str()).collect()
}

#[test]
fn the_unchanged_rules_compete_at_every_table_however_the_sweep_is_written() {
    let sweeps = [
        "sweep = { players = [2, 3], rules.edge = [0.3, 0.4] }",
        "sweep = { rules.rounds = [5, 6], rules.edge = [0.3, 0.4] }\ngoal.per = ['rules.rounds']",
        "sweep.both = [{ name = 'a', players = 2, rules.edge = 0.3 }, { name = 'b', players = 3, rules.edge = 0.4 }]",
    ];
    for (method, sweep) in METHODS.iter().flat_map(|method| sweeps.map(|sweep| (method, sweep))) {
        let results = run(&format!("{method}\nrules.edge = 0.05\n{sweep}"));
        let answers = &results.manifest.answers;
        assert!(answers.len() >= 2 && answers.iter().all(changes_nothing), "{method}\n{sweep}\n{answers:?}");
    }
}

#[test]
fn where_no_setting_matters_the_optimiser_advises_no_change() {
    for goal in ["", "goal.maximize = 'seat1_win_rate'", "goal.within.seat1_win_rate = [0.48, 0.52]"] {
        let experiment = format!(
            "rules.edge = 0.1\n{goal}\nsweep.rules.idle = {{ by = 9 }}\nsweep.rules.rounds = {{ by = 3 }}\n\
             search = {{ method = 'optimize', budget = 1500 }}"
        );
        let kept =
            (0..20).filter(|seed| changes_nothing(run(&format!("seed = {seed}\n{experiment}")).answer())).count();
        assert!(kept >= 19, "{goal}: {kept}");
    }
}

#[test]
fn a_change_that_is_worse_at_another_table_is_neither_advised_nor_a_runner_up() {
    // The toy's gap stops at 0, so the goal is a rate. At the other table a cure of 0.3 takes it from 5 points above
    // the aim to 10 below, and one of 0.15 to 2.5 below.
    for method in METHODS {
        let results = run(&format!(
            "{method}\nrules.edge = 0.6\nsweep.rules.cure = [0.15, 0.3]\nsearch.confirm_games = 10_000\n\
             [[robustness]]\nname = 'mild'\nrules.edge = 0.4\n[goal]\ntarget.seat1_win_rate = 0.65"
        ));
        let answer = results.answer();
        assert_eq!((results.best("rules.cure"), answer.status), (0.15, Status::NotMet), "{method}");
        assert_eq!(answer.passed_over[0].objection, Objection::WorseAt(vec!["mild".to_owned()]));
        assert!(!lab_report::answer(&results).contains("Runners-up"));
    }
}

#[test]
fn changes_that_do_nothing_are_dropped_within_the_games_foreseen() {
    // No variant of the sweep leaves `idle` or `rounds` alone.
    let sweep = "rules.edge = 0.3\nsweep.rules = { cure = [0.1, 0.2], idle = [1, 2], rounds = [11, 12] }";
    for method in METHODS {
        let experiment = format!("{method}\n{sweep}");
        let results = run(&experiment);
        assert_eq!((changed(&results), results.best("rules.cure")), (vec!["cure"], 0.2), "{method}");
        let schedule = &Schedule::all(&plan(&experiment))[0];
        assert!(results.manifest.games_played <= schedule.search_total + schedule.fresh_total);
    }
}

#[test]
fn changes_that_each_help_are_all_kept_though_another_figure_cannot_be_mended() {
    let results = run("games = 4000\nrules.edge = 0.3\nsweep.rules = { cure = [0.2], rounds = [20], idle = [1] }\n\
         goal.within = { tie_rate = [0.9, 1], seat1_win_rate = [0.45, 0.56], rounds = [20, 21] }");
    assert_eq!((changed(&results), results.answer().status), (vec!["cure", "rounds"], Status::NotMet));
}

#[test]
fn rules_that_meet_the_goal_need_no_change_and_a_gain_too_small_to_show_names_its_price() {
    let met = run("games = 20_000\nrules.edge = 0.1\nsweep.rules.cure = [0.1]\ngoal.tolerance = 0.2");
    assert!(changes_nothing(met.answer()) && met.answer().status == Status::Met);

    // A gain of 2 points takes about 8,000 games of each to show.
    let small = |seed| {
        run(&format!("seed = {seed}\ngames = 1000\nsweep.rules.edge = [0.04]\ngoal.maximize = 'seat1_win_rate'"))
    };
    let priced = (0..20).map(small).find(|results| results.answer().games_to_show_gain.is_some()).unwrap();
    assert!(changes_nothing(priced.answer()) && lab_report::answer(&priced).contains("search.confirm_games="));
}
