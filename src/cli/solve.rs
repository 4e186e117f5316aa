//! `lab solve`.

use indicatif::{ProgressBar, ProgressStyle};

use super::args::SolveArgs;
use super::console::say;
use super::progress::Meter;
use super::telling::tell;
use crate::api::{Error, Solving};
use crate::sim::Catalog;
use crate::solve::Request;

pub(super) fn solve(args: &SolveArgs, catalog: &Catalog) -> Result<(), Error> {
    let bar = if args.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let style = ProgressStyle::with_template("solving {wide_bar} {human_pos}/{human_len} positions");
    bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
    let progress = |done, all| {
        bar.set_length(all);
        bar.set_position(done);
    };
    let solving = Solving {
        game: &args.game,
        rules: &args.set,
        request: Request { position: args.position.as_deref(), to_move: args.to_move.as_deref(), progress: &progress },
        root: args.out.clone(),
        name: args.name.clone(),
    };
    let solved = solving.solve(catalog, &Meter::new(true).options());
    bar.finish_and_clear();
    let solved = solved?;
    match &solved.published {
        _ if args.json => say(&solved.json),
        Some(published) => tell(published, false),
        None => say(&solved.text),
    }
}
