//! From the text of a priority line to a [`Line`], and on to its definition.

use super::line::{Feature, Line};
use crate::AgentSpec;
use crate::vocabulary::Vocabulary;
use lab_engine::{ActionId, FeatureId, Invalid, Term, Value, suggest};
use lab_expr::{Expr, Meaning, Parser, quoted_texts};
use lab_text::language::tr;

fn position(terms: &[Term], name: &str) -> Option<usize> {
    terms.iter().position(|term| term.name == name)
}

fn form() -> String {
    tr!(
        "a line is `ACTION [CARD] [if CONDITION] [by SCORE]`",
        "各行は `アクション [カード] [if 条件] [by 点数]` の形で書きます"
    )
}

fn unknown_word(word: &str) -> Invalid {
    Invalid::new(tr!(
        "neither the script nor its rules have the word `{word}`",
        "`{word}` という語は、スクリプトにもルールにもありません"
    ))
    .help(tr!("check its spelling; {}", "つづりを確認してください。{}", form()))
}

fn with_form(error: Invalid) -> Invalid {
    if error.help.is_some() { error } else { error.help(form()) }
}

impl Vocabulary<'_> {
    pub(super) fn lines(self, spec: &AgentSpec) -> Result<Vec<Line>, Invalid> {
        let vars = spec.settings.value("vars");
        let compile = |(index, text)| self.line(text, vars).map_err(|error| error.under(index).under("list"));
        spec.settings.texts("list").enumerate().map(compile).collect()
    }

    fn line(self, text: &str, vars: &Value) -> Result<Line, Invalid> {
        let mut parser = Parser::new(text)?;
        let mut line = self.moves_of_line(&mut parser)?;
        if parser.keyword("if") {
            let condition = parser.expression(&mut |name| self.meaning(name, vars, &mut line)).map_err(with_form)?;
            line.condition = Some(condition);
        }
        let tests_moves = line.tests_moves;
        if parser.keyword("by") {
            let score = parser.expression(&mut |name| self.meaning(name, vars, &mut line)).map_err(with_form)?;
            line.score = Some(score);
        }
        parser.finish().map_err(with_form)?;
        let unknown = quoted_texts(text).into_iter().find(|quoted| !line.names.is_empty() && !self.knows(quoted));
        unknown.map_or(Ok(Line { tests_moves, ..line }), |word| Err(unknown_word(word)))
    }

    /// Reads the action, and any words after it.
    fn moves_of_line(self, parser: &mut Parser<'_>) -> Result<Line, Invalid> {
        let actions = &self.info.actions;
        let (name, place) = parser.name(&tr!("an action", "アクション名")).map_err(with_form)?;
        let mut line = match position(actions, name) {
            Some(action) => Line::of(ActionId(action)),
            // With no actions declared, all moves have the first, and the name is one more word of theirs.
            None if actions.is_empty() && self.knows(name) => {
                Line { words: vec![name.into()], ..Line::of(ActionId(0)) }
            }
            None => {
                let help = suggest(name, actions.iter().map(|term| &term.name));
                return Err(Invalid::new(tr!("unknown action `{name}`", "`{name}` というアクションはありません"))
                    .help(help)
                    .within(place));
            }
        };
        while let Some((word, place)) = self.knows.and_then(|_| parser.word()) {
            if let Some(unknown) = word.as_text().filter(|text| !self.knows(text)) {
                return Err(unknown_word(unknown).within(place));
            }
            line.words.push(word);
        }
        Ok(line)
    }

    /// A declared feature, else a variable, else whatever the script has under that name.
    fn meaning(self, name: &str, vars: &Value, line: &mut Line) -> Result<Meaning<Feature>, Invalid> {
        let info = self.info;
        if let Some(index) = position(&info.features, name) {
            return Ok(Meaning::Variable(Feature::OfState(FeatureId(index))));
        }
        if let Some(index) = position(&info.move_features, name) {
            line.tests_moves = true;
            return Ok(Meaning::Variable(Feature::OfMove(FeatureId(index))));
        }
        if let Some(number) = vars.get(name.strip_prefix("vars.").unwrap_or(name)).and_then(Value::as_number) {
            return Ok(Meaning::Constant(number));
        }
        let is_key = |key: &str| {
            ["move", "option", "rules", "me"].contains(&key) || key.parse::<u8>().is_ok() || self.knows(key)
        };
        if self.knows.is_some() && name.split('.').all(is_key) {
            line.tests_moves = true;
            line.names.push(name.to_owned());
            return Ok(Meaning::Variable(Feature::Named(line.names.len() - 1)));
        }
        let features = info.features.iter().chain(&info.move_features).map(|term| term.name.as_str());
        let known = vars.entries().map(|(name, _)| name).chain(features);
        let help = match self.knows {
            Some(_) if known.clone().next().is_none() => {
                tr!(
                    "the script has no field of that name either; check its spelling",
                    "スクリプトにもその名前の項目はありません。つづりを確認してください"
                )
            }
            _ => suggest(name, known),
        };
        Err(Invalid::new(tr!("unknown feature or variable `{name}`", "`{name}` という特徴量や変数はありません"))
            .help(help))
    }

    /// The lines of a list as data. `None` if they do not compile.
    pub(crate) fn definitions(self, spec: &AgentSpec) -> Option<Value> {
        let lines = self.lines(spec).ok()?;
        Some(Value::list(
            lines.iter().enumerate().map(|(index, line)| self.definition(line, division_by_zero(spec, index))),
        ))
    }

    fn definition(self, line: &Line, refusal: String) -> Value {
        let variable = |feature: &Feature| {
            Value::list(match *feature {
                Feature::OfState(id) => ["feature", &self.info.features[id.0].name],
                Feature::OfMove(id) => ["move_feature", &self.info.move_features[id.0].name],
                Feature::Named(index) => ["named", &line.names[index]],
            })
        };
        let clause = |key, expr: &Option<Expr<Feature>>| Some((key, expr.as_ref()?.as_data(&variable)));
        let mut entries = vec![
            ("action", Value::Int(line.action.0 as i64 + 1)),
            ("words", Value::list(line.words.iter().cloned())),
            ("tests_moves", line.tests_moves.into()),
            ("refusal", refusal.as_str().into()),
        ];
        entries.extend(clause("condition", &line.condition));
        entries.extend(clause("score", &line.score));
        Value::table(entries)
    }
}

pub(super) fn division_by_zero(spec: &AgentSpec, line: usize) -> String {
    tr!(
        "division by zero in line {} of the agent `{}`: `{}`. Divide by something that cannot be 0, such as `max(x, 1)`",
        "エージェント `{1}` の{0}行目 `{2}` で、0 で割っています。`max(x, 1)` のように、0 にならないもので割ってください",
        line + 1,
        spec.name,
        spec.settings.texts("list").nth(line).unwrap_or_default(),
    )
}
