//! A balancing lab for board-game designers.
//!
//! Most people use the `lab` program and an experiment file. The program is a thin shell round this
//! library, which can load an experiment, run it, and hand over its answer and its tables:
//!
//! ```
//! use lab::{Catalog, Loader, TableName};
//!
//! let catalog = Catalog::built_in();
//! let experiment = Loader::new(&catalog).set("games=2000").text(
//!     r#"
//!     game = "flip7"
//!     players = 2
//!     sweep.rules.target = [50, 100, 200]
//!     goal.minimize = "rounds"
//!     "#,
//! )?;
//! let findings = experiment.run()?;
//! println!("{}", findings.answer());
//!
//! let summary = findings.frame(TableName::Summary).expect("every run has a summary");
//! let best = findings.conclusions()[0].recommended.expect("every game ended");
//! assert_eq!(summary.column("rules.target")?.i64()?.get(best), Some(50));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a game in Rust, implement [`engine::Game`] and put it in a [`Catalog`]. Handing that to [`main`]
//! gives the whole program with one more game.

#![warn(missing_docs)]

mod cli;

/// The contracts between games, agents and the rest of the lab.
///
/// A [`Game`](engine::Game) holds the rules, an [`Agent`](engine::Agent) only chooses, and a [`Host`](engine::Host)
/// supplies chance. A [`GameInfo`](engine::GameInfo) tells the lab which parameters, agents and metrics the game has.
pub mod engine {
    pub use lab_engine::{
        ActionId, Agent, AgentKind, CardId, Choose, Contest, Fault, FeatureId, Field, Game, GameInfo, Host, Invalid,
        Kind, Lifetime, Luck, MAX_SEATS, Measures, Metric, Name, NoBot, Outcome, Pace, Param, Pile, Playable, Rivalry,
        Seat, SeatSet, Settings, StackedDeck, Stream, Tag, TagId, Term, Unit, Value,
    };
}

pub use cli::main;
pub use lab_api::{Catalog, Conclusion, Error, ErrorKind, Experiment, Findings, Loader, RunOptions, TestError};
pub use lab_results::TableName;
pub use lab_run::Progress;
pub use lab_sim::Entry;
/// The version of polars that [`Findings::frame`] speaks.
pub use polars;
