"""What only Windows can get wrong. `.ci/windows` runs it with the folder of lab.exe and its helpers."""

import csv
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rehearse import Lab, expect

BUILT = Path(sys.argv[1])


def windows_path(name):
    return "Z:" + str(BUILT / name).replace("/", "\\")


def ctrl_c_is_no_forfeit(lab):
    lab.append("x.toml", "game = 'flip7'\nplayers = 2\ngames = 60\nreport.games = 0\ntable.agents = ['process']\n")
    lab.append("x.toml", f"agents.process = {{ command = ['{windows_path('bot.exe')}'], move_ms = 20000 }}\n")
    lab.append("x.toml", "rules.max_rounds = 10\n")
    run = f'"{windows_path("lab.exe")}" run x.toml --allow-exec'
    keyboard = Lab(["wine", str(BUILT / "ctrl_c.exe")], lab.folder)
    keyboard.call(r"results\x\ledger\unrepeatable-v2.log", run, status=130)
    assert (lab.folder / "results/x/partial/summary.csv").exists()
    expect("Played 60 games", lab.call("run", "x.toml", "--allow-exec"))
    with open(lab.folder / "results/x/summary.csv", encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert float(row["forfeit_rate"]) == 0, row


def a_table_open_in_excel_loses_nothing(lab):
    lab.append("x.toml", "game = 'flip7'\nreport.games = 0\n")
    lab.call("run", "x.toml", "--games", "1000")
    before = lab.hashes("results/x/*.csv")
    holder = ["wine", BUILT / "hold_open.exe", "results/x/summary.csv"]
    with subprocess.Popen(holder, cwd=lab.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as excel:
        assert excel.stdout.readline().strip() == b"held"
        refusal = lab.call("run", "x.toml", "--games", "2000", status=1)
        expect("summary.csv", refusal)
        expect("close", refusal)
        assert lab.hashes("results/x/*.csv") == before
    expect("reused 2,000", lab.call("run", "x.toml", "--games", "2000"))
    assert list(lab.hashes("results/x/previous/*.csv").values()) == list(before.values())


def a_printed_command_works_in_the_command_prompt(lab):
    def in_prompt(line):
        (lab.folder / "typed.bat").write_text(f"set PROMPT=$G\nset PATH={windows_path('')}\n{line}\n", newline="\r\n")
        return Lab(["wine", "cmd"], lab.folder).call("/c", "typed.bat")

    [command] = re.findall(r"Next: (.*)", in_prompt('''lab new "it's a & b"'''))
    expect("Turn order is unfair", in_prompt(command.strip()))


def a_deep_script_has_stack_enough(lab):
    lab.append("deep.luau", "return " + "(" * 5000 + "1" + ")" * 5000)
    expect("recursion", lab.call("games", "deep.luau", status=2))


for test in [
    ctrl_c_is_no_forfeit,
    a_table_open_in_excel_loses_nothing,
    a_printed_command_works_in_the_command_prompt,
    a_deep_script_has_stack_enough,
]:
    with tempfile.TemporaryDirectory() as folder:
        test(Lab(["wine", str(BUILT / "lab.exe")], Path(folder)))
    print("ok", test.__name__)
