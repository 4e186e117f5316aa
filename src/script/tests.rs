//! A priority list must choose alike in Rust and in the driver, which each evaluate its expressions.

use lab_engine::Value;
use lab_expr::{Binary, DivisionByZero, Expr, Unary};
use mlua::{Function, Table};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::frozen::Frozen;
use super::source::Script;
use super::vm::Vm;

const UNARY: [Unary; 4] = [Unary::Negate, Unary::Not, Unary::Abs, Unary::CountBits];
const BINARY: [Binary; 14] = {
    use Binary::*;
    [Add, Subtract, Multiply, Divide, Min, Max, Less, AtMost, Greater, AtLeast, Equal, Unequal, And, Or]
};
/// One of each kind that the driver reads, with its name.
const VARIABLES: [[&str; 2]; 3] = [["feature", "x"], ["move_feature", "y"], ["named", "z"]];
const REFUSAL: &str = "division by zero";
const SCRIPT: &str = "return { players = 2, moves = { 1 }, setup = print, play = print }";
/// As much of a node as the variables need.
const NODE: &str = "return {
    seat = 1,
    state = {},
    game = {
        features = { x = function(state) return state.x end },
        move_features = { y = function(state) return state.y end },
    },
}";

/// Its variables are indices of [`VARIABLES`].
type Expression = Expr<usize>;

fn in_luau(expression: &Expression, values: [f64; 3]) -> Result<f64, DivisionByZero> {
    let vm = Vm::for_script(&Script::new("g.luau", SCRIPT)).unwrap();
    let node = vm.evaluate(NODE).unwrap();
    let state: Table = node.get("state").unwrap();
    for ([_, name], value) in VARIABLES.into_iter().zip(values) {
        state.set(name, value).unwrap();
    }
    let data = expression.as_data(&|&variable| Value::list(VARIABLES[variable]));
    let data = Frozen::new(&vm.lua, &data, None).unwrap().luau;
    let compiled: Function = vm.call(&vm.driver.compile, (data, REFUSAL)).unwrap();
    vm.call(&compiled, (node, 1)).map_err(|message| {
        assert!(message.ends_with(REFUSAL), "{message}");
        DivisionByZero
    })
}

/// The largest overflow when multiplied, which leads to infinities and NaN.
fn number() -> impl Strategy<Value = f64> {
    prop_oneof![
        select(&[0.0, -0.0, 1.0, -1.0, 0.5, -0.1, 1e300, -1e300][..]),
        (-9..=9).prop_map(f64::from),
        -1000.0..1000.0
    ]
}

fn expression() -> impl Strategy<Value = Expression> {
    let leaf = prop_oneof![number().prop_map(Expr::Constant), (0..VARIABLES.len()).prop_map(Expr::Variable)];
    leaf.prop_recursive(4, 16, 2, |operand| {
        prop_oneof![
            1 => (select(&UNARY[..]), operand.clone()).prop_map(|(op, operand)| Expr::Unary(op, Box::new(operand))),
            3 => (select(&BINARY[..]), [operand.clone(), operand]).prop_map(|(op, sides)| Expr::Binary(op, Box::new(sides))),
        ]
    })
}

/// Nothing in the language can tell one NaN from another, or 0 from -0.
fn bits(value: f64) -> Option<u64> {
    (!value.is_nan()).then(|| (value + 0.0).to_bits())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_expression_has_the_same_value_in_rust_and_in_luau(
        expression in expression(),
        values in [number(), number(), number()],
    ) {
        let in_rust = expression.eval(&|&variable| values[variable]);
        prop_assert_eq!(in_rust.map(bits), in_luau(&expression, values).map(bits));
    }
}
