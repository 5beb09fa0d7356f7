"""Just enough of Yosys's text format, RTLIL, to take a design apart into its distinct modules."""

import re
from dataclasses import dataclass
from functools import cached_property

INSTANCE = re.compile(r"^  cell \\(\S+) ", re.MULTILINE)
MODULE = re.compile(r"^module \\(\S+)\n(.*?)^end\n", re.MULTILINE | re.DOTALL)
MEMORY_CELL = re.compile(
    r'^  cell \$mem(?P<kind>init|rd|wr)_v2 .*\n.*MEMID "\\\\(?P<memory>.*)"\n(?:    .*\n)*  end\n',
    re.MULTILINE,
)
PORT = re.compile(r"^  wire (?:width (\d+) )?.*?\b(input|output) \d+ .*?\\(\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    name: str
    body: str

    @cached_property
    def named_instances(self) -> list[tuple[str, str]]:
        """Each instance's module or library cell, and its path in the modules flattened here."""
        found = re.findall(INSTANCE.pattern + r"(?:\$flatten)?(\S+)", self.body, re.MULTILINE)
        return [(kind, name.replace("\\", "")) for kind, name in found]

    @cached_property
    def instances(self) -> list[str]:
        return [kind for kind, _ in self.named_instances]

    @cached_property
    def cells(self) -> list[str]:
        """The instances, and the type of each of Yosys's own cells."""
        return re.findall(r"^  cell \\?(\S+) ", self.body, re.MULTILINE)

    def ports(self, direction: str) -> dict[str, int]:
        """The width of each `input` or `output`."""
        found = PORT.findall(self.body)
        return {name: int(width or 1) for width, way, name in found if way == direction}

    def text(self) -> str:
        return f"module \\{self.name}\n{self.body}end\n"

    def black_box(self) -> str:
        ports = "".join(port[0] + "\n" for port in PORT.finditer(self.body))
        return "attribute \\blackbox 1\n" + Module(self.name, ports).text()

    def with_two_readers_to_a_rom(self) -> "Module":
        """Yosys would copy the ROMs too, but its search for how is exponential."""
        body = self.body
        for declaration, name in re.findall(r"^(  memory .* \\(\S+)\n)", body, re.MULTILINE):
            users = [cell for cell in MEMORY_CELL.finditer(body) if cell["memory"] == name]
            if any(cell["kind"] == "wr" for cell in users):
                continue
            contents = "".join(cell[0] for cell in users if cell["kind"] == "init")
            readers = [cell[0] for cell in users if cell["kind"] == "rd"]
            for n, reader in enumerate(readers[2:]):
                copy = "" if n % 2 else declaration + re.sub(r"(  cell .*)", rf"\1.{n}", contents)
                body = body.replace(reader, (copy + reader).replace(name, f"{name}.{n // 2}"))
        return Module(self.name, body)

    def renumbered(self) -> "Module":
        """Without source positions, and with generated names that depend on no other module."""
        body = re.sub(r"^ *attribute \\(src|hdlname) .*\n", "", self.body, flags=re.MULTILINE)
        numbers: dict[str, str] = {}
        generated = r"(?:(?<=\$)|(?<=\$auto_))\d+"
        body = re.sub(generated, lambda n: numbers.setdefault(n[0], str(len(numbers))), body)
        return Module(self.name, body)


def parse(text: str) -> dict[str, Module]:
    return {name: Module(name, body) for name, body in MODULE.findall(text)}


def source_name(module: str) -> str:
    """The front end makes a module for each instance, and names it `module$path`."""
    return re.split(r"[$.]", module)[0]


def distinct(modules: dict[str, Module], top: str) -> dict[str, Module]:
    """Keeps one of each set of equal modules. Unequal ones are `module`, `module.1` and so on."""
    kept: dict[tuple[str, str], Module] = {}

    def visit(name: str) -> str:
        source = source_name(name)
        body = INSTANCE.sub(lambda cell: f"  cell \\{visit(cell[1])} ", modules[name].body)
        body = Module(name, body).renumbered().body
        earlier = sum(other == source for other, _ in kept)
        module = Module(f"{source}.{earlier}" if earlier else source, body)
        return kept.setdefault((source, body), module).name

    visit(top)
    return {module.name: module for module in kept.values()}
