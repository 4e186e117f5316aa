//! An axis of evenly spaced numbers: `from` and `to`, or `by` either side of the present value.

use lab_engine::Value;
use lab_text::language::tr;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::axis::{Levels, Steps};
use super::axis_spec::AxisSpec;
use super::space::Space;
use crate::input::assign::Ranges;
use crate::input::document::TomlNode;
use crate::input::source::InputError;
use crate::settings::patch::{Patch, PatchCompiler};

/// A `by` with decimals and no `step` is cut into this many.
const USUAL_STEPS: u8 = 10;

pub(crate) fn levels(
    axis: &AxisSpec,
    base: &Space,
    compiler: &mut PatchCompiler,
    warnings: &mut Vec<String>,
) -> Result<Levels, InputError> {
    let steps = steps(axis, base, compiler, warnings)?;
    Ok(Levels::Range(steps, Box::new(axis.patch(steps.value(0), compiler)?)))
}

pub(crate) fn steps(
    axis: &AxisSpec,
    base: &Space,
    compiler: &mut PatchCompiler,
    warnings: &mut Vec<String>,
) -> Result<Steps, InputError> {
    axis.node.allow_keys(&axis.name, &["from", "to", "step", "by", "except", "where", "together"])?;
    match axis.node.read("by", decimal)? {
        Some(by) => around(axis, by, base, compiler),
        None => between(axis, warnings),
    }
}

/// The baseline's number.
pub(crate) fn present(axis: &AxisSpec, base: &Space) -> Option<Decimal> {
    base.present(&axis.path()).filter(|value| value.as_number().is_some())?.to_string().parse().ok()
}

fn between(axis: &AxisSpec, warnings: &mut Vec<String>) -> Result<Steps, InputError> {
    let node = &axis.node;
    let end = |key| {
        node.read(key, decimal)?
            .ok_or_else(|| node.span.error(tr!("this range has no `{key}`", "この範囲には `{key}` がありません")))
    };
    let from = end("from")?;
    let to = end("to")?;
    if from > to {
        let error = node.span.error(tr!(
            "this range is reversed: {from} is above {to}",
            "範囲が逆です。{from} は {to} より大きい値です"
        ));
        return Err(error.help(tr!("swap `from` and `to`", "`from` と `to` を入れ替えてください")));
    }
    if node.get("step").is_none() && !(from.is_integer() && to.is_integer()) {
        return Err(node
            .span
            .error(tr!("a range of decimals needs a `step`", "小数の範囲には `step` が必要です"))
            .help(tr!("add one, such as `step = 0.1`", "`step = 0.1` のように足してください")));
    }
    let step = step(node, Decimal::ONE)?;
    let steps = Steps { from, step, count: steps_within(node, to - from, step)? + 1 };
    let last = steps.exact(steps.count - 1);
    if last != to {
        let warning = tr!(
            "`{}` stops at {last}: steps of {step} from {from} never reach {to}. Change `to` or `step`, or list the values",
            "`{}` は {last} で止まります。{from} から {step} ずつ進めても、ちょうど {to} にはなりません。`to` か `step` を変えるか、値をリストで書いてください",
            axis.name
        );
        warnings.push(node.span.warning(&warning));
    }
    Ok(steps)
}

fn around(axis: &AxisSpec, by: Decimal, base: &Space, compiler: &mut PatchCompiler) -> Result<Steps, InputError> {
    let node = &axis.node;
    if let Some(end) = node.get("from").or(node.get("to")) {
        return Err(end
            .span
            .error(tr!(
                "this range has both `by` and an end",
                "この範囲には、`by` と端の値（`from` か `to`）の両方があります"
            ))
            .help(tr!("keep `by`, or else `from` and `to`", "`by` だけにするか、`from` と `to` だけにしてください")));
    }
    let Some(present) = present(axis, base) else {
        // A misspelt path has a better message of its own.
        base.resolve(&base.as_written(), Some(&axis.patch(Value::Int(0), compiler)?), Ranges::Ignored)?;
        let error = node.span.error(tr!(
            "`{}` has no number now for `by` to start from",
            "`{}` には、`by` の起点になる今の数値がありません",
            axis.name
        ));
        return Err(error.help(tr!(
            "give it one outside [sweep], or use `from` and `to`",
            "[sweep] の外で数値を設定するか、`from` と `to` を使ってください"
        )));
    };
    if by <= Decimal::ZERO {
        return Err(node.span.error(tr!("`by` is {by}", "`by` が {by} です")).help(tr!(
            "it goes both ways: use a number above zero",
            "`by` は上下の両方に動かす幅です。0 より大きい数にしてください"
        )));
    }
    let step = step(node, if by.is_integer() { Decimal::ONE } else { by / Decimal::from(USUAL_STEPS) })?;
    let reach = steps_within(node, by, step)?;
    let patch = axis.patch(Value::Int(0), compiler)?;
    let upwards = Steps { from: present, step, count: reach + 1 };
    // Whole numbers cannot take a step with decimals, and that is no matter of range.
    if patch_at(&patch, upwards, 1, base).is_err() && !step.is_integer() {
        patch_at(&patch, Steps { step: -step, ..upwards }, 1, base)?;
    }
    let below = room(&patch, Steps { step: -step, ..upwards }, base);
    let above = room(&patch, upwards, base);
    if reach == 0 {
        return Err(node
            .span
            .error(tr!("a `step` of {step} is more than `by`", "`step` の {step} が `by` より大きくなっています"))
            .help(tr!("use a smaller step", "`step` を小さくしてください")));
    }
    Ok(Steps { from: present - step * Decimal::from(below), step, count: below + above + 1 })
}

fn patch_at(patch: &Patch, steps: Steps, level: u64, base: &Space) -> Result<(), InputError> {
    base.resolve(&base.as_written(), Some(&patch.with_leaf(&steps.value(level))), Ranges::Checked).map(drop)
}

/// How many of these steps stay within the setting's own range.
fn room(patch: &Patch, steps: Steps, base: &Space) -> u64 {
    let mut allowed = 0;
    let mut refused = steps.count;
    while refused - allowed > 1 {
        let middle = allowed.midpoint(refused);
        if patch_at(patch, steps, middle, base).is_ok() { allowed = middle } else { refused = middle }
    }
    allowed
}

fn step(node: &TomlNode, usual: Decimal) -> Result<Decimal, InputError> {
    let step = node.read("step", decimal)?.unwrap_or(usual);
    if step <= Decimal::ZERO {
        return Err(node
            .span
            .error(tr!("the `step` of this range is {step}", "この範囲の `step` が {step} です"))
            .help(tr!("use a step above zero", "`step` は 0 より大きくしてください")));
    }
    Ok(step)
}

pub(crate) fn steps_within(node: &TomlNode, length: Decimal, step: Decimal) -> Result<u64, InputError> {
    let steps = length.checked_div(step).and_then(|steps| steps.floor().to_i64());
    let steps = steps.ok_or_else(|| {
        node.span
            .error(tr!("this range has too many values", "この範囲は値が多すぎます"))
            .help(tr!("use a larger step", "`step` を大きくしてください"))
    })?;
    Ok(steps as u64)
}

fn decimal(end: &TomlNode, key: &str) -> Result<Decimal, InputError> {
    end.number(key, &(-9e18..=9e18))?;
    let exact = Decimal::from_str_exact(&end.to_value().to_string());
    exact.map_err(|_| end.span.error(tr!("`{key}` has too many decimals", "`{key}` の小数点以下の桁数が多すぎます")))
}
