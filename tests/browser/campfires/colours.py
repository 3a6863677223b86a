"""Colour arithmetic on (red, green, blue) from 0 to 1."""

import re
from math import dist


def over(colour, backdrop=(0, 0, 0), opacity=1):
    """Lay a computed CSS colour over a backdrop."""
    red, green, blue, alpha, *_ = *map(float, re.findall(r"[\d.]+", colour)), 1
    scale, alpha = 1 if colour.startswith("color(") else 255, alpha * opacity
    pairs = zip((red, green, blue), backdrop, strict=True)
    return tuple(top / scale * alpha + under * (1 - alpha) for top, under in pairs)


def contrast(one, other):
    """The WCAG ratio."""
    darker, lighter = sorted(_mix((0.2126, 0.7152, 0.0722), _linear(c)) for c in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def distance(one, other):
    """In OKLab, where black to white is 1 and about 0.02 can just be seen."""
    return dist(_oklab(one), _oklab(other))


def _oklab(colour):
    to_cones = [(0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.63)]
    to_lab = [(0.2105, 0.7936, -0.0041), (1.978, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)]
    cones = [_mix(weights, _linear(colour)) ** (1 / 3) for weights in to_cones]
    return [_mix(weights, cones) for weights in to_lab]


def _linear(colour):
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]


def _mix(weights, values):
    return sum(weight * value for weight, value in zip(weights, values, strict=True))
