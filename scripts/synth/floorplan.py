"""Chooses the sites of a netlist's block RAMs and multipliers on an LFE5U-85F.

nextpnr scatters blocks that belong together, and the wires between them then fill the part. So this
places the whole netlist roughly, by the electrostatic method: wires pull cells together, and cells
repel each other like charges. The blocks are drawn ever more strongly to the nearest sites, and
nextpnr then places the logic around them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage, optimize  # type: ignore

Floats = NDArray[np.float64]
Cells = dict[str, dict[str, Any]]  # As in Yosys's JSON.

SIZE = np.array([126.0, 95.0])  # In tiles.
BINS = np.array([63, 48])
COLUMNS = [*range(4, 59, 9), *range(69, 115, 9)]
SITES = {
    "DP16KD": {
        f"X{x + 2 * n}/Y{y}/EBR{n}": (x + 2 * n, y)
        for y in (22, 46, 70, 82) for x in COLUMNS for n in range(4)
    },
    "MULT18X18D": {
        f"X{x + n}/Y{y}/MULT18_{n}": (x + n, y)
        for y in (10, 34, 58) for x in COLUMNS for n in (0, 1, 4, 5)
    },
}  # fmt: skip
AREAS = {"LUT4": 1.0, "CCU2C": 2.0, "TRELLIS_DPR16X4": 6.0, "TRELLIS_FF": 0.2}
STEPS = 900


class Wires:
    """The nets, and the pull of each towards a small bounding box."""

    def __init__(self, cells: Cells) -> None:
        nets: dict[int, set[int]] = {}
        for index, cell in enumerate(cells.values()):
            for bits in cell["connections"].values():
                for bit in bits:
                    if isinstance(bit, int):
                        nets.setdefault(bit, set()).add(index)
        kept = [sorted(net) for net in nets.values() if 1 < len(net) < 1000]
        self.sizes = np.array([len(net) for net in kept])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.cells = np.concatenate(kept)
        # A net with many pins needs more wire than the half-perimeter of its box.
        self.weights = np.maximum(1, 0.5 + 0.25 * np.sqrt(self.sizes))
        self.pins = np.bincount(self.cells, minlength=len(cells))

    def over_net(self, combine: Any, values: Floats) -> Floats:
        return np.repeat(combine.reduceat(values, self.starts), self.sizes)

    def pull(self, places: Floats, softness: float) -> Floats:
        """Along one axis. The edges of a box are soft maxima, so that all near them are pulled."""
        pull = np.zeros(len(self.cells))
        for sign in (1, -1):
            at = sign * places[self.cells]
            share = np.exp((at - self.over_net(np.maximum, at)) / softness)
            pull -= sign * share / self.over_net(np.add, share)
        pull *= np.repeat(self.weights, self.sizes)
        return np.asarray(np.bincount(self.cells, pull, len(places)), float)


def push(areas: Floats, places: Floats) -> Floats:
    """The force that drives each cell out of the bins that have more than their share."""
    at = (places / SIZE * BINS).T
    edges = [np.arange(n + 1) for n in BINS]
    excess = np.histogram2d(at[0], at[1], edges, weights=areas)[0] - areas.sum() / BINS.prod()
    x, y = np.meshgrid(*(np.arange(n) * np.pi / n for n in BINS), indexing="ij")
    spectrum = fft.dctn(ndimage.gaussian_filter(excess, 0.5))
    slopes = np.gradient(fft.idctn(spectrum / np.maximum(x**2 + y**2, 1e-3)))
    field = [ndimage.map_coordinates(slope, at - 0.5, order=1, mode="nearest") for slope in slopes]
    return np.asarray(-np.array(field).T * areas[:, None], float)


def choose_sites(cells: Cells, seed: int) -> dict[str, str]:
    """The site of each block, by the cell's name."""
    types = np.array([cell["type"] for cell in cells.values()])
    wires = Wires(cells)
    areas = np.array([AREAS.get(kind, 0.0) for kind in types])
    places = SIZE / 2 + np.random.default_rng(seed).normal(size=(len(cells), 2))
    speeds = np.zeros_like(places)
    blocks = {kind: np.flatnonzero(types == kind) for kind in SITES}
    sites = {kind: np.array(list(SITES[kind].values()), float) for kind in SITES}
    chosen = {}

    for step in range(STEPS):
        progress = step / STEPS
        softness = 8 * 0.1**progress
        pull = np.array([wires.pull(axis, softness) for axis in places.T]).T
        strength = 5e-5 * 4000**progress
        force = (pull + strength * push(areas, places)) / (wires.pins + 1)[:, None]
        speeds = 0.9 * speeds + 0.6 * softness * force
        places = np.clip(places + speeds, 1, SIZE - 1)
        for kind, members in blocks.items():
            distances = ((places[members, None] - sites[kind]) ** 2).sum(axis=2)
            chosen[kind] = optimize.linear_sum_assignment(distances)[1]
            places[members] += progress**4 * (sites[kind][chosen[kind]] - places[members])

    names = list(cells)
    return {
        names[cell]: list(SITES[kind])[site]
        for kind in SITES
        for cell, site in zip(blocks[kind], chosen[kind], strict=True)
    }
