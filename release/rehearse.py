"""Uses a built lab as a designer would, in an empty folder with a Japanese name.

    python release/rehearse.py lab
    python release/rehearse.py wine /path/to/lab.exe

It prints a hash of each table that was written. Every system must print the same.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


@dataclass
class Lab:
    """The program, and the folder that it is run in."""

    program: list[str]
    folder: Path

    def inside(self, name: str) -> "Lab":
        (self.folder / name).mkdir()
        return Lab(self.program, self.folder / name)

    def call(self, *arguments: str, typed: str = "", status: int = 0) -> str:
        """Gives all that it printed."""
        command = [*self.program, *arguments]
        done = subprocess.run(command, cwd=self.folder, input=typed, capture_output=True, encoding="utf-8")
        printed = done.stdout + done.stderr
        assert done.returncode == status, f"{command} ended with {done.returncode}:\n{printed}"
        return printed

    def append(self, name: str, text: str) -> None:
        """With Notepad's line ends."""
        with open(self.folder / name, "a", encoding="utf-8", newline="\r\n") as file:
            file.write(text)

    def copy(self, shipped: str, name: str | None = None) -> None:
        shutil.copy(PROJECT / "experiments" / shipped, self.folder / (name or shipped))

    def hashes(self, pattern: str) -> dict[str, str]:
        files = {path.relative_to(self.folder).as_posix(): path for path in self.folder.glob(pattern)}
        return {name: hashlib.sha256(files[name].read_bytes()).hexdigest() for name in sorted(files)}


def expect(words: str, printed: str) -> None:
    assert words in printed, f"{words}\nis not in\n{printed}"


def tavern_charts(lab: Lab) -> None:
        lab.call("new", "--examples")
    lab.call("check", "experiments/tavern_bonus.toml")
    lab.call("new", "bonuses", "--game", "tavern")
    expect("Recommended", lab.call("run", "bonuses.toml", "--set", "search.budget=400_000"))
    assert (lab.folder / "plots/bonuses/seats.png").read_bytes().startswith(b"\x89PNG")
    assert (lab.folder / "plots/bonuses/report.html").exists()


def tutorial(lab: Lab, page: str) -> None:
    """Types each command, adds each piece of TOML, and looks for each line of output."""
    printed = ""
    blocks = re.findall(r"```(\w+)\n(.*?)```", (PROJECT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    for kind, text in blocks:
        for line in text.splitlines():
            if kind == "sh":
                printed = lab.call(*line.split()[1:])
            elif kind == "toml":
                lab.append("dash.toml", line + "\n")
            else:
                expect(line, printed)
    assert (lab.folder / "plots/dash/sweep.png").exists()


def resume_after_a_kill(lab: Lab) -> None:
    lab.append("long.toml", 'game = "tavern"\ngames = 1_500_000\n')
    command = [*lab.program, "run", "long.toml", "--threads", "1", "--quiet"]
    run = subprocess.Popen(command, cwd=lab.folder, stdout=subprocess.DEVNULL)
    while not any(log.read_bytes().count(b"\n") for log in lab.folder.glob("results/long/ledger/*.log")):
        assert run.poll() is None, "it ended before it could be stopped"
        time.sleep(0.01)
    run.kill()
    run.wait()
    printed = lab.call("run", "long.toml")
    assert re.search(r"Played [1-9].*reused [1-9]", printed), printed
    lab.call("run", "long.toml", "--name", "unbroken")
    resumed = lab.hashes("results/long/*.csv")
    assert resumed and list(resumed.values()) == list(lab.hashes("results/unbroken/*.csv").values())


def workbook(lab: Lab) -> None:
    lab.copy("caravan.luau")
    lab.copy("caravan.xlsx", "カード 表.xlsx")
    lab.copy("caravan_silk.toml", "絹の値段.toml")
    run = ["run", "絹の値段.toml", "--set", "rules.cards.file=カード 表.xlsx", "--set", "search.confirm_games=1000"]
    expect("絹の値段", lab.call(*run, "--games", "300", "--lang", "ja", "--per-game"))
    lab.call("slice", "results/絹の値段", "--by", "variant,seat")
    lab.call(*run, "--games", "400")
    lab.call("compare", "results/絹の値段")


def learned_players(lab: Lab) -> None:
    lab.copy("tricks.luau")
    for name, game in [("script", "tricks.luau"), ("built_in", "flip7")]:
        lab.append(f"{name}.toml", f'game = "{game}"\nplayers = 3\ngames = 3000\nreport.games = 0\n')
        lab.append(f"{name}.toml", 'agents.learned.games = 2000\ntable.agents = ["learned", "random", "random"]\n')
        expect("Training", lab.call("run", f"{name}.toml"))


def optimiser(lab: Lab) -> None:
    lab.copy("tavern_optimize.toml")
    expect("Recommended", lab.call("run", "tavern_optimize.toml", "--set", "search.budget=300_000"))


def a_saved_game(lab: Lab) -> None:
    lab.call("new", "dash")
    lab.call("play", "dash.toml", "--game", "1", typed="1\n")
    played = lab.call("play", "dash.toml", "--replay")
    lab.append("dash.play.log", "a line cut sho")
    lab.call("play", "dash.toml", typed="1\n")
    assert len(lab.call("play", "dash.toml", "--replay")) > len(played)


def main(program: list[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        lab = Lab(program, Path(temporary)).inside("ボード ゲーム")
        tavern_charts(lab.inside("tavern"))
        tutorial(lab.inside("tutorial"), "tutorial.md")
        tutorial(lab.inside("チュートリアル"), "tutorial.ja.md")
        resume_after_a_kill(lab.inside("resume"))
        workbook(lab.inside("workbook"))
        learned_players(lab.inside("learned"))
        optimiser(lab.inside("optimiser"))
        a_saved_game(lab.inside("play"))
        for pattern in ["*/results/*/*.csv", "*/results/*/*.parquet"]:
            for name, digest in lab.hashes(pattern).items():
                sys.stdout.buffer.write(f"{digest}  {name}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1:])
