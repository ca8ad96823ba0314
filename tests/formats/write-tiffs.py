"""Writes one picture as every kind of TIFF, with tifffile, into the current folder.

Beside each NAME.tif is NAME.rgba, the straight 16-bit colours that it means. The folder must hold
curved.icc and linear.icc, two profiles with the same primaries.
"""
from pathlib import Path

import numpy as np
import tifffile

random = np.random.default_rng(1)
RGB = random.uniform(0.1, 0.9, (70, 300, 3))
GRAY = RGB[..., :1]
ALPHA = random.uniform(0.5, 1, GRAY.shape)
SPARE = random.uniform(0, 0.2, GRAY.shape)
LINEAR = ((RGB + 0.055) / 1.055) ** 2.4
# What follows the colours: channels, what they are declared as, and whether alpha is multiplied in.
EXTRAS = {
    "plain": ([], [], False),
    "alpha": ([ALPHA], [2], False),
    "associated": ([ALPHA], [1], True),
    "spare": ([SPARE], [0], False),
    "spare-alpha": ([SPARE, ALPHA], [0, 2], False),
}
LAYOUTS = [
    {},
    {"byteorder": ">", "rowsperstrip": 9},
    {"tile": (32, 48), "compression": "zlib"},
    {"planarconfig": "separate", "compression": "zlib", "rowsperstrip": 33},
    {"planarconfig": "separate", "tile": (16, 16), "bigtiff": True},
    {"bigtiff": True, "byteorder": ">"},
]
count = 0


def quantize(values, kind):
    if kind[0] == "f":
        return values.astype(kind)
    limits = np.iinfo(kind)
    scaled = np.minimum(values, 1 - 1e-12) * (limits.max - limits.min)
    return np.rint(scaled + limits.min).astype(kind)


def write(name, samples, photometric, declared, meaning, profile=None):
    global count
    count += 1
    layout = dict(LAYOUTS[count % len(LAYOUTS)])
    if samples.shape[2] == 1:
        samples = samples[..., 0]
        layout.pop("planarconfig", None)
    elif layout.setdefault("planarconfig", "contig") == "separate":
        samples = np.moveaxis(samples, 2, 0)
    icc = Path(profile).read_bytes() if profile else b""
    tifffile.imwrite(f"{name}.tif", samples, photometric=photometric, extrasamples=declared or None,
                     extratags=[(34675, 7, len(icc), icc, True)] if icc else [], **layout)
    alpha = ALPHA if any(declared) else np.ones_like(ALPHA)
    rgba = np.dstack([np.broadcast_to(meaning, RGB.shape), alpha])
    np.rint(rgba * 65535).astype("=u2").tofile(f"{name}.rgba")


def write_with_extras(name, colors, kind, photometric, meaning, profile=None):
    for extra, (channels, declared, multiplied) in EXTRAS.items():
        samples = quantize(np.dstack([colors * ALPHA if multiplied else colors] + channels), kind)
        write(f"{name}-{extra}-{kind}", samples, photometric, declared, meaning, profile)


def lab_of(linear):
    """Under D50, with the matrix of the ICC's sRGB profile."""
    matrix = np.array([[0.43607, 0.38515, 0.14307],
                       [0.22249, 0.71687, 0.06061],
                       [0.01392, 0.09708, 0.71410]])
    x, y, z = np.moveaxis(np.cbrt(linear @ matrix.T / matrix.sum(axis=1)), 2, 0)
    return np.dstack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def write_lab(kind, photometric):
    size = np.dtype(kind).itemsize
    for extra, (channels, declared, multiplied) in EXTRAS.items():
        lab = lab_of(LINEAR) * (ALPHA if multiplied else 1)
        if kind[0] == "u":
            step, icc = 256 ** (size - 1), photometric == "icclab"
            white = 255 * step if icc else 256 * step - 1
            lab = np.rint((lab + [0, 128 * icc, 128 * icc]) * [white / 100, step, step]).astype(int)
        samples = np.dstack([lab.astype(kind)] + [quantize(channel, kind) for channel in channels])
        write(f"{photometric}-{extra}-{kind}", samples, photometric, declared, RGB)


INKS = np.dstack([1 - RGB, SPARE])
for kind in "u1 u2 u4 u8 i1 i2 i4 f2 f4 f8".split():
    stored = LINEAR if kind[0] == "f" else RGB
    write_with_extras("rgb", stored, kind, "rgb", RGB)
    write_with_extras("gray", stored[..., :1], kind, "minisblack", GRAY)
    write_with_extras("cmyk", INKS, kind, "separated", RGB * (1 - SPARE))
for kind in "u1 u2".split():
    write_with_extras("negative", 1 - GRAY, kind, "miniswhite", GRAY)
for kind in "u2 f2 f4".split():
    write_with_extras("profiled", RGB, kind, "rgb", RGB, "curved.icc")
write_with_extras("profiled-linear", LINEAR, "f4", "rgb", RGB, "linear.icc")
write_lab("u2", "cielab")
write_lab("u2", "icclab")
write_lab("f4", "cielab")
