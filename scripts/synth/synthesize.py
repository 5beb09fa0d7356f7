"""Synthesizes a shape with Yosys, checks it, and prints the resources of each unit.

The units stay apart, so that each is counted by itself, equal ones are synthesized once, and only
those that changed are synthesized again. Constants and unused signals still cross their boundaries.
"""

import argparse
import hashlib
import subprocess
import sys
from collections import Counter
from collections.abc import Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import rtlil

TOP = "quintet_top"
HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Family:
    script: str  # For the module {top}.
    columns: dict[str, dict[str, float]]  # For each column, how much of it each kind of cell takes.
    units: str  # The rows. Any other module is a part of the unit that holds it.
    maps: str = ""  # The text of the files that the script reads.


ALL_UNITS = """alu_integer alu_float alu_multiplier alu_fma alu_transcendental alu_slot
    register_file forwarding operand_mux reply_port branch_unit simd request_queue lds_splitter
    lds_arbiter lds_banks lds_gather lds access_splitter bounds_check l1_data reply_builder
    memory_client sequencer decoder fetch_unit compute_unit l2_tags l2_data l2_channel memory_system
    dispatcher control_unit"""

# For a column, the places in the hierarchy that must have some of it.
NEEDS_BLOCKS = {
    "Block RAMs": "simd.registers lds.banks cache.bundles client.back.lines channel.back.lines",
    "DSPs": "alu.u_multiplier u_transcendental",
}

FAMILIES = {
    "xilinx": Family(
        # ABC's usual script takes many minutes over each of the widest units.
        """scratchpad -set abc9.script "+&dc2; &if -W 300 -a"
        synth_xilinx -family xc7 -noiopad -noclkbuf -nowidelut -top {top} -run :check""",
        {
            "LUTs": {f"LUT{n}": 1 for n in range(1, 7)} | {"INV": 1},
            "LUTs as RAM": {"RAM32M": 4, "RAM64M": 4, "RAM64X1D": 2, "RAM128X1D": 4}
            | {"SRL16E": 1, "SRLC32E": 1},
            "Flip-flops": {"FDRE": 1, "FDSE": 1},
            "Block RAMs": {"RAMB36E1": 1, "RAMB18E1": 0.5},
            "DSPs": {"DSP48E1": 1},
        },
        ALL_UNITS,
    ),
    "ecp5": Family(
        (HERE / "ecp5.ys").read_text().replace("{here}", str(HERE)),
        {
            "LUTs": {"LUT4": 1, "CCU2C": 2},
            "LUTs as RAM": {"TRELLIS_DPR16X4": 6},
            "Flip-flops": {"TRELLIS_FF": 1},
            "Block RAMs": {"DP16KD": 1},
            "DSPs": {"MULT18X18D": 1},
        },
        # The mapper times each unit alone, so no long path may leave one.
        "alu_reduction alu_transcendental alu_slot simd decoder",
        "".join(file.read_text() for file in sorted(HERE.glob("ecp5_*.v"))),
    ),
    # For simulation. Yosys has no model of either vendor's block RAM, so memories stay whole.
    "generic": Family(
        """synth -top {top} -noalumacc -run :fine
        techmap t:$*dff* t:$mem_v2 %u %n
        opt -fast
        abc -lut 4""",
        {"LUTs": {"$lut": 1}, "Memories": {"$mem_v2": 1}},
        ALL_UNITS,
    ),
}


def yosys(folder: Path, name: str, *commands: str) -> None:
    """Leaves the script and its log in `folder`."""
    (folder / f"{name}.ys").write_text("\n".join(commands) + "\n")
    if subprocess.run(["yosys", "-q", "-l", f"{name}.log", f"{name}.ys"], cwd=folder).returncode:
        sys.exit(f"Yosys failed; see {folder / name}.log")


def read(file: Path) -> dict[str, rtlil.Module]:
    return rtlil.parse(file.read_text())


def write(file: Path, modules: dict[str, rtlil.Module]) -> None:
    file.write_text("".join(module.text() for module in modules.values()))


def elaborate(family: Family, folder: Path) -> dict[str, rtlil.Module]:
    """The distinct units, which have no loop, no net without one driver and no stray latch."""
    yosys(
        folder,
        "elaborate",
        f"read_slang -f files.f --top {TOP} --best-effort-hierarchy --ignore-assertions"
        " --unroll-limit 1000000 -Wno-implicit-port-type-mismatch",
        "write_rtlil elaborated.il",
    )
    modules = rtlil.distinct(read(folder / "elaborated.il"), TOP)
    write(folder / "elaborated.il", modules)
    units = [name for name in modules if rtlil.source_name(name) in family.units.split()]
    yosys(
        folder,
        "check",
        "read_rtlil elaborated.il",
        f"hierarchy -top {TOP}",
        "opt_clean -purge",
        "select -assert-none t:$*latch* clock_gate %d",
        f"setattr -mod -set keep_hierarchy 1 {' '.join(units)}",
        "flatten -noscopeinfo",
        "opt -fast -purge -nodffe -nosdff",
        "design -push-copy",
        "setattr -mod -unset keep_hierarchy",
        "flatten -noscopeinfo",
        "check -assert",
        "design -pop",
        *["opt_hier; opt_clean"] * 4,  # Each goes one level further.
        "write_rtlil units.il",
    )
    checked = read(folder / "units.il")
    return {name: unit.renumbered().with_two_readers_to_a_rom() for name, unit in checked.items()}


def synthesize(family: Family, units: dict[str, rtlil.Module], name: str, cache: Path) -> Path:
    """Maps one unit, with those inside it as black boxes, unless the cache has the result."""
    inside = sorted(set(units[name].instances))
    source = "".join(units[other].black_box() for other in inside) + units[name].text()
    digest = hashlib.sha256((family.script + family.maps + source).encode()).hexdigest()
    stem = f"{name}-{digest[:16]}"
    netlist = cache / f"{stem}.mapped.il"
    if not netlist.exists():
        print(f"synthesizing {name}", file=sys.stderr)
        (cache / f"{stem}.il").write_text(source)
        yosys(
            cache,
            stem,
            f"read_rtlil {stem}.il",
            "scratchpad -set abc9.verify false",
            family.script.format(top=name),
            "opt_clean -purge",
            f"select {name}",
            f"write_rtlil -selected {stem}.il",
        )
        (cache / f"{stem}.il").rename(netlist)
    return netlist


def resources(family: Family, units: dict[str, rtlil.Module]) -> dict[str, dict[str, float]]:
    """What all instances of each unit take, without the units inside them."""
    cells: dict[str, Counter[str]] = {unit: Counter() for unit in [*family.units.split(), TOP]}

    def visit(name: str) -> None:
        cells[rtlil.source_name(name)].update([*units[name].cells, "instance"])
        for cell in units[name].instances:
            if cell in units:
                visit(cell)

    visit(TOP)
    columns = [("Instances", {"instance": 1.0}), *family.columns.items()]
    return {
        unit: {title: sum(used[c] * n for c, n in sizes.items()) for title, sizes in columns}
        for unit, used in cells.items()
        if used
    }


def paths_of(kinds: Container[str], units: dict[str, rtlil.Module], name: str) -> Iterator[str]:
    """Where the cells of these kinds are, in and below a unit."""
    for kind, cell in units[name].named_instances:
        if kind in kinds:
            yield cell
        elif kind in units:
            yield from (f"{cell}.{path}" for path in paths_of(kinds, units, kind))


def print_table(table: dict[str, dict[str, float]]) -> None:
    titles = list(table[TOP])
    print("| Unit |", " | ".join(titles), "|")
    print("|---" + "|---:" * len(titles) + "|")
    for unit, row in table.items():
        print(f"| `{unit}` |", " | ".join(f"{n:,.7g}" for n in row.values()), "|")
    totals = (sum(row[title] for row in table.values()) for title in titles[1:])
    print("| Total | |", " | ".join(f"{n:,.7g}" for n in totals), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("folder", type=Path, help="holds files.f, and gets the netlist, mapped.il")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--need-blocks", action="store_true", help="of RAM and DSP, where due")
    arguments = parser.parse_args()
    family, folder = FAMILIES[arguments.family], arguments.folder.resolve()
    cache = folder.parent / "units"
    cache.mkdir(exist_ok=True)

    units = elaborate(family, folder)
    mapped: dict[str, rtlil.Module] = {}
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for netlist in pool.map(lambda name: synthesize(family, units, name, cache), units):
            mapped |= read(netlist)
    write(folder / "mapped.il", mapped)

    print_table(resources(family, mapped))
    for column, places in NEEDS_BLOCKS.items() if arguments.need_blocks else ():
        found = "\n".join(paths_of(family.columns[column], mapped, TOP))
        if lacking := [place for place in places.split() if place not in found]:
            sys.exit(f"no {column} in {', '.join(lacking)}")


if __name__ == "__main__":
    main()
