"""Holds today's libraries to the programs that the last release showed.

Each must compile and run, with all its assertions, unless every error is about a name that the
changelog has under "Upgrading".
"""

import json
import re
import subprocess
import sys
from pathlib import Path

RELEASE = "4468197"


def released(path: str) -> str:
    return subprocess.check_output(["git", "show", f"{RELEASE}:{path}"], text=True)


def blocks(page: str) -> list[str]:
    """A page's Rust, with the lines that rustdoc would hide."""
    found = re.findall(r"^```rust\n(.*?)^```$", released(page), re.MULTILINE | re.DOTALL)
    return [re.sub(r"^# ", "", block, flags=re.MULTILINE) for block in found]


def programs(folder: Path) -> list[Path]:
    """Writes them out, and gives the root of each."""
    files = subprocess.check_output(["git", "ls-tree", "-r", "--name-only", RELEASE, "examples"], text=True)
    texts = {name: released(name) for name in files.split() if name.endswith((".rs", ".txt", ".toml"))}
    rules, main, _ = blocks("docs/guides/own-game.md")
    texts |= {"examples/guide/rules.rs": rules, "examples/guide/main.rs": main}
    texts["examples/readme.rs"] = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{ {blocks('README.md')[0]} }}"
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "examples/scenarios").symlink_to(Path("examples/scenarios").resolve())
    return [folder / name for name in texts if re.fullmatch(r"examples/(\w+|\w+/main)\.rs", name)]


def libraries(built: Path) -> list[str]:
    """The flags that give rustc what the root package has, from cargo's messages about its build."""
    wanted = {"dice_core", "drd_k6_combat", "drdplus_bonus", "kostky", "kostky_cli", "nwod_homerules"}
    wanted |= {"rand", "serde", "serde_json", "thiserror"}
    artifacts = (it for it in map(json.loads, built.read_text().splitlines()) if it["reason"] == "compiler-artifact")
    rlibs = {it["target"]["name"]: file for it in artifacts for file in it["filenames"] if file.endswith(".rlib")}
    folders = {f"-Ldependency={Path(file).parent}" for file in rlibs.values()}
    return [f"--extern={name}={rlibs[name]}" for name in wanted] + sorted(folders)


def names(text: str) -> set[str]:
    """What the text has in backticks, without paths: `Game::rounds` is `rounds`."""
    return {quoted.split("::")[-1] for quoted in re.findall(r"`([^`]+)`", text)}


def faults(program: Path, flags: list[str], steps: set[str]) -> list[str]:
    binary = program.with_suffix("")
    rustc = ["rustc", "--edition=2024", "--error-format=json", "-Copt-level=1", *flags, "-o", str(binary), str(program)]
    compiled = subprocess.run(rustc, text=True, capture_output=True, check=False)
    if compiled.returncode:
        errors = [it for it in map(json.loads, compiled.stderr.splitlines()) if it["level"] == "error"]
        return [error["rendered"] for error in [it for it in errors if it["spans"]] or errors if not about(error) & steps]
    # A game's own command has nothing to do without a verb.
    argument = "example" if "kostky_cli::run" in program.read_text(encoding="utf-8") else str(program.parent)
    ran = subprocess.run([binary, argument], stdin=subprocess.DEVNULL, text=True, capture_output=True, check=False)
    return [f"{program}: {ran.stderr}"] if ran.returncode else []


def about(error: dict) -> set[str]:
    """The first name in its message, and the words that it points at."""
    marked = (line["text"][line["highlight_start"] - 1 : line["highlight_end"] - 1]
              for span in error["spans"] if span["is_primary"] for line in span["text"])
    return names("`".join(error["message"].split("`")[:2]) + "`") | set(marked)


if __name__ == "__main__":
    upgrading = re.findall(r"^### Upgrading\n(.*?)^#", Path("CHANGELOG.md").read_text("utf-8"), re.MULTILINE | re.DOTALL)
    flags, roots = libraries(Path(sys.argv[1])), programs(Path(sys.argv[2]))
    found = [fault for program in roots for fault in faults(program, flags, names("".join(upgrading)))]
    print(*found, f"{len(roots)} programs, and {len(found)} faults that have no upgrade step", sep="\n")
    sys.exit(bool(found))
