//! Each game joins the conformance suite in one line, and has one golden playthrough.

use crate::support::Lab;

macro_rules! conforms {
    ($game:ident, $playthrough:literal) => {
        #[test]
        fn $game() {
            lab::Catalog::built_in().conform(stringify!($game)).unwrap();
            let lab = Lab::new(concat!("game = '", stringify!($game), "'\n", $playthrough));
            insta::assert_snapshot!(lab.succeed(&["replay", "x.toml"]).out);
        }
    };
}

conforms!(tavern, "rules.bonus = 3107");
conforms!(flip7, "players = 3");
conforms!(second_best, "table.agents = ['perfect']");
conforms!(potions, "table.agents = ['beam', 'first_order']");
conforms!(blackjack, "agents.optimal.betting = 'streak'");
