//! `lab games`.

use super::console::say;
use crate::api::Error;
use crate::engine::{GameInfo, Kind, Param, Rivalry, Term, Value};
use crate::experiment::find_game;
use crate::sim::{Catalog, Entry};

pub(super) fn games(name: Option<&str>, catalog: &Catalog) -> Result<(), Error> {
    let Some(name) = name else {
        let line = |entry: &Entry| format!("{:12} {}", entry.info().name, headline(entry.info()));
        let lines: Vec<String> = catalog.entries().iter().map(line).collect();
        return say(&format!("{}\n\n`lab games NAME` shows one in full.", lines.join("\n")));
    };
    say(&describe(&find_game(name, catalog)?).join("\n"))
}

fn headline(info: &GameInfo) -> String {
    let (least, most) = (info.players.start(), info.players.end());
    let players = if least == most {
        crate::words::counted(*most as u64, "player")
    } else if info.players_except.is_empty() {
        format!("{least} to {most} players (usually {})", info.usual_players)
    } else {
        format!("{} players (usually {})", crate::words::either(info.table_sizes()), info.usual_players)
    };
    let sides = match info.rivalry {
        Rivalry::Seats => "",
        Rivalry::Teams => ", in teams",
        Rivalry::Cooperative => ", co-operative",
    };
    format!("{}, {players}{sides}. {}.", info.title, info.summary)
}

fn describe(entry: &Entry) -> Vec<String> {
    let info = entry.info();
    let mut lines = vec![headline(info)];
    lines.extend(info.caveat.clone());
    lines.push("\nParameters, under [rules]".to_owned());
    lines.extend(info.params.iter().flat_map(|param| param_lines(param, 2)));
    lines.push(format!("\nAgents (the default is {})", info.default_agent));
    for kind in entry.kinds() {
        lines.push(format!("  {}: {}", kind.name, kind.help));
        lines.extend(kind.params.iter().flat_map(|param| param_lines(param, 4)));
    }
    let metrics = info.metrics.iter().map(|metric| {
        Term::new(&format!("{}{}", if metric.per_seat { "seatN_" } else { "" }, metric.term.name), &metric.term.help)
    });
    let tags = |per_seat| info.tags.iter().filter(move |tag| tag.per_seat == per_seat).map(|tag| tag.term.clone());
    let sections = [
        (
            "Metrics, besides seat_gap, win rates, rounds, median_rounds, tie_rate, capped_rate and forfeit_rate",
            &metrics.collect(),
        ),
        ("Tags of a seat, in columns TAG_VALUE_win_rate and TAG_VALUE_share", &tags(true).collect()),
        ("Tags of the game, in columns TAG_VALUE_share", &tags(false).collect()),
        ("Actions, for priority rules", &info.actions),
        ("Features of the state", &info.features),
        ("Features of a move", &info.move_features),
    ];
    for (heading, terms) in sections.into_iter().filter(|(_, terms)| !terms.is_empty()) {
        lines.push(format!("\n{heading}"));
        lines.extend(terms.iter().map(|term| format!("  {:20} {}", term.name, term.help)));
    }
    lines
}

fn param_lines(param: &Param, indent: usize) -> Vec<String> {
    let pad = " ".repeat(indent);
    let default = match (&param.kind, &param.default) {
        (Kind::Deck(_), _) => String::new(),
        (_, Some(default)) => format!(" = {default}"),
        (_, None) if param.is_optional => String::new(),
        (_, None) => " (required)".to_owned(),
    };
    let mut lines = vec![format!("{pad}{}{default}: {} ({})", param.name, param.help, kind_words(&param.kind))];
    match &param.kind {
        Kind::Deck(fields) => {
            lines.extend(fields.iter().flat_map(|field| param_lines(field, indent + 2)));
            let cards = param.default.iter().flat_map(Value::entries);
            lines.extend(cards.map(|(name, card)| format!("{pad}    {}.{name} = {card}", param.name)));
        }
        Kind::Packed(fields) => {
            let field = |(bit, field): (usize, &crate::engine::Field)| {
                format!("{pad}  {}.{}.{}: worth {}", param.name, field.group, field.name, 1u64 << bit)
            };
            lines.extend(fields.iter().enumerate().map(field));
        }
        _ => {}
    }
    lines
}

fn kind_words(kind: &Kind) -> String {
    match kind {
        Kind::Flag => "true or false".to_owned(),
        Kind::Int(range) => format!("{} to {}", range.start(), range.end()),
        Kind::Number(range) if range.end().abs() >= 1e15 => "any number".to_owned(),
        Kind::Number(range) => format!("{} to {}, decimals allowed", range.start(), range.end()),
        Kind::Choice(names) => names.join(" | "),
        Kind::Text => "text".to_owned(),
        Kind::List(item, length) if length.start() == length.end() => {
            format!("a list of {}: {}", length.end(), kind_words(item))
        }
        Kind::List(item, length) => format!("a list of {} to {}: {}", length.start(), length.end(), kind_words(item)),
        Kind::Named(item) => format!("a table by name: {}", kind_words(item)),
        Kind::Deck(_) => "a deck".to_owned(),
        Kind::Packed(fields) => format!("0 to {}", (1u64 << fields.len()) - 1),
        Kind::Agent => "an agent's name or kind".to_owned(),
    }
}
