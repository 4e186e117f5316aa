"""The runs that guide the compiler in a release build.

    python release/workload.py /path/to/lab

Whatever they leave out is compiled for size, so they cover every game, kind of agent and way to search.
They use one thread, because threads would lose each other's counts.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

EXPERIMENTS = Path(__file__).resolve().parent.parent / "experiments"

RUNS = [
    "blackjack_betting --games 5000",
    "bridge_span --games 1000 --set search.confirm_games=1000",
    "caravan_silk --games 500 --set search.confirm_games=500",
    "derby_animals --games 500 --set search.confirm_games=500 --per-game",
    "flip7_head_to_head --games 20000",
    "flip7_heuristic --games 20000 --set search.confirm_games=20000 --per-game",
    "flip7_priority --games 5000 --set search.confirm_games=5000",
    "flip7_tables --games 20000",
    "flip7_to_win --games 2000",
    "lifeboat_levels --games 100 --set search.confirm_games=200",
    "pig_head_start --games 3000 --set search.confirm_games=3000",
    "potions_ladder --games 4",
    "second_best_skill --games 200",
    "tavern_optimize --set search.budget=200000 --set search.confirm_games=10000",
    "tavern_quick --games 2000",
    "tavern_race --set search.budget=200000 --set search.confirm_games=10000",
    "tricks_skill --games 60",
    "tavern_learned --set search.where=['rules.bonus<4'] --set search.budget=4000 --set search.confirm_games=500"
        " --set agents.learned.games=1500 --set report.challenge=false",
    "workshop_pricing --set search.budget=4000 --set search.confirm_games=500 --set agents.learned.games=1500"
    " --set report.challenge=false",
]


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def lab(*arguments: str | Path) -> None:
            subprocess.run([program, *arguments], cwd=folder, stdout=subprocess.DEVNULL, check=True)

        for run in RUNS:
            name, *flags = run.split()
            lab("run", EXPERIMENTS / f"{name}.toml", "--threads", "1", "--quiet", "--set", "report.games=200", *flags)
        lab("slice", "results/flip7_heuristic", "--by", "variant,seat")
        lab("solve", "second_best", "--threads", "1")
        lab("solve", EXPERIMENTS / "pig.luau", "--set", "rules.goal=30", "--threads", "1")


if __name__ == "__main__":
    main(sys.argv[1])
