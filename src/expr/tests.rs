use lab_engine::Invalid;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Bounds, DivisionByZero, Expr, Meaning};

fn compile(text: &str) -> Result<Expr<()>, Invalid> {
    Expr::parse(text, &mut |name| match name {
        "x" => Ok(Meaning::Variable(())),
        _ => Err(Invalid::new(format!("unknown `{name}`"))),
    })
}

fn at(text: &str, x: f64) -> Result<f64, DivisionByZero> {
    compile(text).unwrap().eval(&|()| x)
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for (text, expected) in [
        ("1 + 2 * x", 7.0),
        ("10 - x - 2", 5.0),
        ("12 / x / 2", 2.0),
        ("-x + 5", 2.0),
        ("(1 + 2) * x", 9.0),
        ("not x > 5 and x == 3", 1.0),
        ("x > 1 or x > 5 and x > 9", 1.0),
        ("min(x, 2, 7) + max(x, 4) + abs(1 - x)", 8.0),
        ("count_bits(3106) + `x`", 7.0),
        ("'a' == \"a\" and 'a' != 'b'", 1.0),
    ] {
        assert_eq!(at(text, 3.0), Ok(expected), "{text}");
    }
}

#[test]
fn a_guard_protects_a_division() {
    assert_eq!(at("1 / x", 0.0), Err(DivisionByZero));
    assert_eq!(at("x != 0 and 1 / x > 1", 0.0), Ok(0.0));
}

#[test]
fn mistakes_are_named_at_their_place() {
    for (text, message, place) in [
        ("x + y", "unknown `y`", 4..5),
        ("x = 1", "no meaning", 2..3),
        ("1 < x < 3", "chained", 6..7),
        ("x / (2 - 2)", "division by zero", 2..3),
        ("x +", "the line ends", 3..3),
        ("mni(x, 1)", "no function", 0..3),
    ] {
        let error = compile(text).unwrap_err();
        assert!(error.message.contains(message), "{text}: {error}");
        assert_eq!(error.within, Some(place), "{text}");
    }
}

#[test]
fn nesting_stops_at_64_levels() {
    let nested = |depth| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    assert!(compile(&nested(64)).is_ok());
    assert!(compile(&nested(65)).unwrap_err().message.contains("64 levels"));
    assert!(compile(&format!("{}x", "-".repeat(65))).unwrap_err().message.contains("64 levels"));
}

#[test]
fn a_condition_is_sure_only_across_the_whole_range() {
    let over = |low, high| compile("x <= 14").unwrap().bounds(&|()| Bounds { low, high });
    assert!(over(13.0, 14.0).surely_true());
    assert!(over(14.1, 15.0).surely_false());
    assert!(!over(13.9, 14.1).surely_true() && !over(13.9, 14.1).surely_false());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn no_text_panics(text in "([x0-9.(),+*/<>=!`' あ-]|not |and |min\\(){0,16}") {
        if let Err(Invalid { within: Some(place), .. }) = compile(&text) {
            prop_assert!(text.get(place).is_some());
        }
    }

    #[test]
    fn bounds_hold_every_value(
        text in "(not |-)?(x|2|abs\\(x\\))( (\\+|-|\\*|/|and|or) (x|3|\\(x (<|>=|==|!=) 1\\)|min\\(x, 1\\))){0,4}",
        low in -3i32..3,
        width in 0i32..4,
    ) {
        let expr = compile(&text).unwrap();
        let range = expr.bounds(&|()| Bounds { low: low.into(), high: (low + width).into() });
        for value in (low..=low + width).filter_map(|x| expr.eval(&|()| x.into()).ok()) {
            prop_assert!(range.low <= value && value <= range.high, "{value} outside {range:?}");
        }
    }
}
