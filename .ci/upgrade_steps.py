"""Fails unless each of the compiler's errors is about a name that the changelog's "Upgrading" has."""

import json
import re
import sys
from pathlib import Path


def names(text: str) -> set[str]:
    """What the text has in backticks, without paths: `Game::rounds` is `rounds`."""
    return {quoted.split("::")[-1] for quoted in re.findall(r"`([^`]+)`", text)}


def errors(messages: Path) -> list[dict[str, str]]:
    lines = map(json.loads, messages.read_text(encoding="utf-8").splitlines())
    said = (line["message"] for line in lines if line["reason"] == "compiler-message")
    return [message for message in said if message["level"] == "error" and message["spans"]]


if __name__ == "__main__":
    changelog = Path(sys.argv[1]).read_text(encoding="utf-8")
    steps = names("".join(re.findall(r"^### Upgrading\n(.*?)^#", changelog, re.MULTILINE | re.DOTALL)))
    broken = errors(Path(sys.argv[2]))
    # The first name in a message is what it is about; the rest say where.
    unexplained = [e for e in broken if not names("`".join(e["message"].split("`")[:2]) + "`") & steps]
    for error in unexplained:
        print(error["rendered"])
    print(f"{len(broken)} errors, of which {len(unexplained)} have no upgrade step")
    sys.exit(bool(unexplained))
