//! Expressions over a variant's settings, as in `where` and `prefer`.

use indexmap::IndexSet;
use lab_engine::{GameInfo, Invalid, Value, suggest};
use lab_expr::{Expr, Meaning, text_code};
use lab_text::language::tr;

use super::space::Space;
use crate::input::document::TomlNode;
use crate::input::keys::Path;
use crate::input::source::{InputError, Span};
use crate::settings::resolved::Resolved;

const CHANGES: &str = "changes";

/// What an expression can know of a variant before any game.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Setting(Path),
    /// How many settings differ from the baseline.
    Changes,
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: String,
    expr: Expr<Operand>,
    span: Span,
}

impl Formula {
    pub fn parse(node: &TomlNode, key: &str, space: &Space) -> Result<Self, InputError> {
        let text = node.text(key)?;
        let expr = Expr::parse(text, &mut |name| Operand::named(space, name, &[]).map(Meaning::Variable));
        Ok(Self {
            text: text.to_owned(),
            expr: expr.map_err(|invalid| node.span.refuse(invalid))?,
            span: node.span.clone(),
        })
    }

    /// The value for one variant.
    pub fn eval(&self, space: &Space, resolved: &Resolved) -> Result<f64, InputError> {
        self.expr.eval(&|operand| operand.value(space, resolved)).map_err(|_| {
            let error =
                self.span.error(tr!("division by zero, for one of the variants", "案の1つで、0 で割っています"));
            error.help(tr!(
                "divide by something that cannot be 0, such as `max(x, 1)`",
                "`max(x, 1)` のように、0 にならないもので割ってください"
            ))
        })
    }
}

impl Operand {
    /// `other_names` are those that the expression could have meant too.
    pub fn named(space: &Space, name: &str, other_names: &[String]) -> Result<Self, Invalid> {
        if name == CHANGES { Ok(Self::Changes) } else { setting_named(space, name, other_names).map(Self::Setting) }
    }

    /// A setting that the variant lacks counts as 0.
    pub fn value(&self, space: &Space, resolved: &Resolved) -> f64 {
        match self {
            Self::Setting(path) => as_number(space.game.info(), resolved, path).unwrap_or(0.0),
            Self::Changes => space.count_changes(resolved) as f64,
        }
    }
}

fn setting_named(space: &Space, name: &str, other_names: &[String]) -> Result<Path, Invalid> {
    if let Some(swept) = space.paths().find(|swept| swept.join(".") == name) {
        return Ok(swept.clone());
    }
    let info = space.game.info();
    let is_single = |path: &Path| as_number(info, &space.baseline, path).is_some();
    let path: Path = name.split('.').map(str::to_owned).collect();
    if is_single(&path) {
        return Ok(path);
    }
    let rules = info.params.iter().map(|param| vec!["rules".to_owned(), param.name.clone()]);
    let paths = space.paths().cloned().chain(rules.filter(is_single)).map(|path| path.join("."));
    let known: IndexSet<String> =
        other_names.iter().cloned().chain(paths).chain(["players".into(), CHANGES.into()]).collect();
    Err(Invalid::new(tr!("unknown name `{name}`", "`{name}` という名前はありません")).help(suggest(name, known)))
}

fn as_number(info: &GameInfo, resolved: &Resolved, path: &Path) -> Option<f64> {
    match resolved.get(info, path)? {
        Value::Bool(flag) => Some(flag.into()),
        Value::Text(text) => Some(text_code(&text)),
        other => other.as_number(),
    }
}
