"""Random values for a model's coefficients, on the scales that the data show.

A location is drawn among the points. A coefficient of dimension xᵖ·y^q is a length to the power p
times a level of y to the power q. Lengths and locations come from the record as a whole, from its
sharpest features, and from its strongest waves. A power that is not known is drawn too.

The probabilities were chosen by experiment on the problems of benchmarks/starts.py.
"""

import math
from typing import NamedTuple

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._numerics.nonlinear.problem import Bounds
from regress_compat._numerics.starts.custom.structure import Structure
from regress_compat._numerics.starts.projection import fit_rows
from regress_compat._numerics.starts.sample import Sample, strongest_details
from regress_compat._numerics.starts.spectrum import Spectrum, spacing_of

_WAVE_FACTORS = np.array([1.0, 1.0, 2 * math.pi, 2 * math.pi, math.pi, 2.0])
"""Lengths times the frequency, for sin(b·x), sin(2π·x/T), sin(π·x/w) and sin(b·x)²."""
_WAVES = 4


class DataScales(NamedTuple):
    """What the data show along one variable.

    Attributes
    ----------
    x
        The points, in order.
    places, widths, chances
        The features of the response, and the probability with which each is drawn.
    frequencies
        Those of its strongest waves.
    """

    x: Floats
    places: Floats
    widths: Floats
    chances: Floats
    frequencies: Floats


def scales_of(sample: Sample) -> DataScales:
    """The scales of a response along one variable, after its straight trend is taken out."""
    sample = sample.in_order()
    x = sample.t
    last = len(x) - 1
    line = sample.weigh(np.array([np.ones(len(x)), x - x[last // 2]]))
    weighted = sample.weigh(sample.y)
    weighted = weighted - fit_rows(line, weighted).fitted
    detrended = weighted if sample.roots is None else weighted / sample.roots

    strengths, middles, lengths = strongest_details(sample._replace(y=detrended), 2, len(x))
    widths = (x[np.minimum(middles + lengths, last)] - x[middles - lengths]) / 2
    chances = np.sqrt(strengths) + 1e-300

    # A peak's top lies beside its strongest detail, so each feature is also tried at its extreme.
    tops = [
        middle - length + np.abs(detrended[middle - length : middle + length]).argmax()
        for middle, length in zip(middles, lengths, strict=True)
    ]
    return DataScales(
        x=x,
        places=np.append(x[middles], x[tops]),
        widths=np.tile(widths, 2),
        chances=np.tile(chances / chances.sum() / 2, 2),
        frequencies=Spectrum(sample, spacing_of(x)).peaks(weighted, _WAVES),
    )


class Draws:
    """Seeded draws of all the coefficients of a model, within their bounds."""

    def __init__(self, structure: Structure, y: Floats, bounds: Bounds) -> None:
        self.generator = np.random.default_rng(0)
        self._structure = structure
        self._bounds = bounds
        self._levels = np.array([np.abs(y).max(), np.abs(y).mean(), np.ptp(y)])
        self._levels[self._levels == 0] = 1.0

    def like_matlabs(self, count: int) -> Floats:
        """Ones, and then values between 0 and 1, as MATLAB draws them."""
        values = self.generator.uniform(size=(count, len(self._bounds[0])))
        values[0] = 1.0
        return self._within_bounds(values)

    def of_any_size(self, count: int, decades: float) -> Floats:
        """Values of either sign, up to so many powers of ten away from 1."""
        size = (count, len(self._bounds[0]))
        values = self._signs(size) * 10 ** self.generator.uniform(-decades, decades, size)
        return self._within_bounds(values)

    def on_scales(self, count: int, scales: list[DataScales], of_waves: bool = False) -> Floats:
        """Values on the scales of the data, which has a `DataScales` for each variable.

        With `of_waves`, most lengths come from the strongest waves.
        """
        size = (count, len(self._bounds[0]))
        structure = self._structure
        y_powers = self._powers(structure.y_powers, [0, 0, 0, 0, 1, -1], size)
        values = self._signs(size) * self.generator.choice(self._levels, size) ** y_powers

        has_length = np.zeros(size, bool)
        locations = np.full(size, np.nan)
        for along, known, speeds in zip(scales, structure.x_powers, structure.speeds, strict=True):
            powers = self._powers(known, [0, 0, 1, 1, 1, -1, -1, 2, -2], size)
            places, lengths = self._places_and_lengths(along, size, of_waves)
            values *= lengths**powers
            has_length |= powers != 0

            unknown_speeds = self.generator.choice([1, 1, 0, 0, 0], size)
            speeds = np.where(np.isnan(speeds), unknown_speeds, speeds.round(2))
            speeds = np.where(np.isnan(known), np.sign(speeds), speeds)
            is_location = (powers == 1) & (speeds != 0)
            locations = np.where(is_location, speeds * places, locations)

        values *= np.where(has_length, 1.0, self._pure_numbers(size, y_powers == 0))
        return self._within_bounds(np.where(np.isnan(locations), values, locations))

    def _powers(self, known: Floats, choices: list[int], size: tuple[int, int]) -> Floats:
        return np.where(np.isnan(known), self.generator.choice(choices, size), known)

    def _signs(self, size: tuple[int, int]) -> Floats:
        return self.generator.choice([1.0, 1.0, -1.0], size)

    def _pure_numbers(self, size: tuple[int, int], may_be_logarithm: Floats) -> Floats:
        """Exponents and phases, which are near 1; ratios, which may not be; and logarithms of y."""
        small = self.generator.uniform(0.1, 3.0, size)
        wide = 10 ** self.generator.uniform(-2, 3, size)
        logarithm = np.where(may_be_logarithm, math.log(self._levels[0]), 1.0)
        kinds = self.generator.choice([0, 0, 0, 0, 1, 1, 2], size)
        return np.asarray(np.choose(kinds, [small, wide, logarithm]))

    def _places_and_lengths(
        self, along: DataScales, size: tuple[int, int], of_waves: bool
    ) -> tuple[Floats, Floats]:
        generator = self.generator
        x = along.x
        span = x[-1] - x[0] or abs(x[0]) or 1.0

        # In half of the draws all coefficients share a feature, as a line's centre and width must.
        features = generator.choice(len(along.chances), size, p=along.chances)
        features[::2] = features[::2, :1]

        # The start of a root or a logarithm lies outside the points.
        outside = span * 10 ** generator.uniform(-3, 0.5, size)
        places = [
            along.places[features],
            generator.choice(x, size),
            x[0] - outside,
            x[-1] + outside,
        ]
        place_kinds = generator.choice(4, size, p=[0.55, 0.3, 0.1, 0.05])

        frequencies = np.append(along.frequencies[:1], along.frequencies)
        waves = generator.choice(frequencies, size) if len(frequencies) else 1 / span
        lengths = [
            along.widths[features] * 2 ** generator.uniform(-2, 0.5, size),
            span * 10 ** generator.uniform(-1.7, 0.5, size),
            np.abs(generator.choice(x, size)) * 10 ** generator.uniform(-1, 1.5, size),
            generator.choice(_WAVE_FACTORS, size) / waves,
        ]
        chances = [0.0, 0.25, 0.0, 0.75] if of_waves else [0.3, 0.3, 0.15, 0.25]
        length_kinds = generator.choice(4, size, p=chances)
        chosen = np.choose(length_kinds, lengths)
        return np.choose(place_kinds, places), np.where(chosen > 0, chosen, span)

    def _within_bounds(self, values: Floats) -> Floats:
        """A value outside its bounds is drawn between them, or put as far inside the only one."""
        lower, upper = self._bounds
        between = lower + (upper - lower) * self.generator.uniform(size=values.shape)
        beside = np.where(np.isfinite(lower), lower + np.abs(values), upper - np.abs(values))
        inside = np.where(np.isfinite(upper - lower), between, beside)
        return np.where((lower < values) & (values < upper), values, inside)
