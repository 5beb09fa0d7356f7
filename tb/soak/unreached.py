"""Lists the RTL's coverage points that no instance of any shape reached in Verilator's counts."""

import argparse
import sys
from pathlib import Path

Point = tuple[str, int, str, str]  # File, line, column and kind: "if", "else", "case" or "block".


def reached_points(folder: Path) -> dict[Point, bool]:
    lines: dict[str, bool] = {}
    for file in folder.iterdir():
        # The test of a full disk cuts its file short, so only lines that end count.
        for line in file.read_text().split("\n")[1:-1]:
            name, _, count = line.rpartition("' ")
            lines[name] = lines.get(name, False) or count != "0"

    points: dict[Point, bool] = {}
    for name, reached in lines.items():
        fields = dict(field.split("\2") for field in name.split("\1")[1:])
        point = fields["f"], int(fields["l"]), fields["n"], fields["o"]
        if fields["f"].startswith("rtl/"):
            points[point] = points.get(point, False) or reached
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path)
    parser.add_argument("root", type=Path)
    parser.add_argument("least_percent", type=float)
    arguments = parser.parse_args()

    # The packages that the build generates are tables, and have no source file here.
    points = reached_points(arguments.counts)
    points = {at: reached for at, reached in points.items() if (arguments.root / at[0]).exists()}
    for (file, line, _, kind), reached in sorted(points.items()):
        if not reached:
            text = (arguments.root / file).read_text().splitlines()[line - 1]
            print(f"{file}:{line}: {kind}: {text.strip()}")
    percent = 100 * sum(points.values()) / len(points)
    print(f"coverage: {sum(points.values())} of {len(points)} points, {percent:.1f}%")
    sys.exit(percent < arguments.least_percent)


if __name__ == "__main__":
    main()
