"""Follows a page of the manual as its reader would, in the current folder.

A block whose first line is a comment with a file's name is saved under that name. In a `console`
block, a line after `$ ` is run, and the lines below it must be in its output, in that order. There
`…` stands for anything, and what follows a prompt's `> ` is typed in.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) (\S+\.\w+)\n")
ANSWER = re.compile(r"^[^\s>][^>\n]*>(?: (.*))?$", re.MULTILINE)


def run(command: str, shown: str) -> None:
    typed = "".join(answer + "\n" for answer in ANSWER.findall(shown))
    done = subprocess.run(
        ["bash", "-ec", command], input=typed, text=True, check=False,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    if done.returncode:
        sys.exit(f"$ {command}\n{done.stdout}\nThat failed.")
    left = (line.rstrip() for line in done.stdout.splitlines())
    for line in filter(None, shown.splitlines()):
        pattern = ".*".join(map(re.escape, line.split("…")))
        if line != "…" and not any(re.fullmatch(pattern, got) for got in left):
            sys.exit(f"$ {command}\n{done.stdout}\nThe page has a line that this lacks:\n{line}")


def follow(page: Path) -> int:
    commands = 0
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                run(*step.split("\n", 1))
                commands += 1
        elif name := FILE_NAME.match(text):
            Path(name[1]).write_text(text, encoding="utf-8")
    return commands


if __name__ == "__main__":
    count = follow(Path(sys.argv[1]))
    print(f"{Path(sys.argv[1]).name}: commands followed: {count}")
    sys.exit(count == 0)
