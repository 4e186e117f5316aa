//! `report.html`: one file that needs nothing else. The template escapes all text.

mod facets;
mod row;
mod variants;

use lab_results::Results;
use lab_study::MOST_QUESTIONS;
use lab_text::language::{local, tr};
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::Charts;
use super::answer::{overview, passages};
use super::charts::PageSection;
use super::crosstab::Digest;
use super::design::{StudiedVariant, Topic, alarms};
use super::numbers::capitalised;
use super::passage::Detail;
use super::view::View;

const TEMPLATE: &str = include_str!("report.html");
const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");
/// This many answers are given in full.
const MOST_ANSWERS: usize = 100;

fn question(index: usize, view: &View<'_>, charts: &Charts) -> Value {
    let studied = if index < MOST_QUESTIONS { StudiedVariant::all(view) } else { Vec::new() };
    let sections: Vec<_> = Topic::ALL.into_iter().filter_map(|topic| section(index, topic, &studied, charts)).collect();
    json!({
        "heading": view.heading().join("; "),
        "passages": passages(view, Detail::Page),
                "is_alarmed": !alarms(view).is_empty(),
        "charts": figures(charts, index, PageSection::Answer),
        "sections": sections,
    })
}

/// `None` when nothing was found on the topic.
fn section(question: usize, topic: Topic, studied: &[StudiedVariant<'_>], charts: &Charts) -> Option<Value> {
    let mut findings = Vec::new();
    for of in studied {
        if let Some(finding) = topic.finding(of) {
            findings.push(json!({ "name": of.name().as_deref().map(capitalised), "finding": finding }));
        }
    }
    if findings.is_empty() {
        return None;
    }
    let charts = figures(charts, question, PageSection::Design(topic));
    let who = studied.first()?.contestants();
    Some(json!({ "title": topic.title(who), "method": topic.method(who), "findings": findings, "charts": charts }))
}

fn figures(charts: &Charts, question: usize, section: PageSection) -> Vec<Value> {
    let own = charts.rendered.iter().filter(|chart| chart.question == question && chart.section == section);
    own.map(|chart| json!({ "finding": chart.finding, "svg": charts.svg(chart), "narrow": chart.svg_for_a_phone }))
        .collect()
}

/// The page may be passed on, so it names no path of this machine.
fn folder_words(results: &Results) -> String {
    let file = results.manifest.arguments.first().map_or("", String::as_str);
    tr!(
        "Type this page's commands in the folder where the run was started: the one from which `{file}` leads to the experiment.",
        "このページのコマンドは、実行を始めたフォルダ（`{file}` で実験ファイルを指せるフォルダ）で入力してください。"
    )
}

fn words(results: &Results) -> Value {
    let manifest = &results.manifest;
    let version = &manifest.lab_version;
    let seed = manifest.cases.first().map_or(0, |case| case.seed);
    let repeat = if manifest.repeatable {
        tr!(
            "With lab {version} and the same files, this command gives the same tables on any number of threads (seed {seed}).",
            "lab {version} と同じファイルがあれば、このコマンドでスレッド数によらず同じ表が得られます（シード {seed}）。"
        )
    } else {
        tr!(
            "This command runs it again with lab {version}. Outside bots play, so the figures may differ.",
            "lab {version} で、このコマンドから再実行できます。外部ボットが参加するため、数値は変わることがあります。"
        )
    };
    json!({
        "answer": tr!("The answer", "結論"),
        "in_full": tr!("Each answer in full", "それぞれの結論の詳細"),
        "other_charts": tr!("The other charts", "その他のグラフ"),
                "charts": tr!("Charts", "グラフ"),
        "charts_on_paper": tr!("Only the main charts are printed. The page on a screen has them all.", "印刷されるのは主なグラフだけです。すべてのグラフは画面で見られます。"),
        "design": tr!("How the game plays", "ゲームの手ざわり"),
        "variants": tr!("Every variant", "すべての案"),
        "reproduce": tr!("To reproduce it", "再現するには"),
        "alarm": tr!("Alarm", "注意"),
        "figures": tr!("The figures", "数値を見る"),
        "filter": tr!("Filter by words", "語句で絞り込む"),
        "by_setting": tr!("Filter by each setting and figure", "設定や数値で絞り込む"),
        "any": tr!("any", "すべて"),
        "from": tr!("from", "下限"),
        "to": tr!("to", "上限"),
        "clear": tr!("Clear", "解除"),
        "printed": tr!(
            "Printed here are the main figures of %1 of %2 variants: those that the answer is about, and any that you have picked out. summary.csv has them all.",
            "印刷されるのは%2案のうち%1案（結論に関わる案と、絞り込んだ案）の主な数値です。全件は summary.csv にあります。"
        ),
        "scroll": tr!("Scroll sideways to see all of this chart.", "横にスクロールするとグラフの全体が見られます。"),
        "previous": tr!("Previous", "前へ"),
        "next": tr!("Next", "次へ"),
        "count": tr!("Rows %1 to %2 of %3", "%3件中 %1〜%2件目"),
        "no_script": tr!("This table needs JavaScript. It is also in summary.csv.", "この表には JavaScript が必要です。同じ内容は summary.csv にもあります。"),
        "settings": tr!("The experiment, with its overrides", "実験の設定（上書きを含む）"),
        "agents": tr!("These results describe the agents that played, and people may play otherwise.", "結果は参加したエージェントについてのものです。人が遊ぶと異なることがあります。"),
                "repeat": repeat,
        "folder": folder_words(results),
    })
}

pub(crate) fn html(results: &Results, charts: &Charts, warnings: &[String]) -> Result<String, minijinja::Error> {
    let manifest = &results.manifest;
    let views = View::all(results);
    let table = variants::table(results, &views);
    let digest = Digest::of(&views);
    let shown = views.iter().enumerate().take(MOST_ANSWERS);
    let questions: Vec<_> = shown.map(|(index, view)| question(index, view, charts)).collect();
    let more = views.len() - questions.len();
    let page = json!({
        "lang": manifest.lang,
        "title": manifest.heading(),
        "overview": overview(results),
        "caveat": manifest.game.caveat.as_deref().map(local),
        "warnings": warnings.iter().collect::<indexmap::IndexSet<_>>().into_iter().collect::<Vec<_>>(),
        "players": super::learned::player_summaries(results),
        "digest": digest,
        "digest_charts": figures(charts, 0, PageSection::Digest),
        "questions": questions,
        "more": (more > 0).then(|| tr!("{more} more answers are in answers.csv.", "ほか{more}件の結論は answers.csv にあります。")),
        // Inside a script element, only `<` can end the data early.
        "table": table.json.replace('<', "\\u003c"),
        "table_note": table.note,
        "command": results.run_command(&[]),
        "experiment": toml::to_string(&manifest.experiment).unwrap_or_default(),
        "words": words(results),
        "style": STYLE,
        "script": SCRIPT,
    });
    minijinja::Environment::new().template_from_named_str(super::PAGE, TEMPLATE)?.render(Serde(page))
}
