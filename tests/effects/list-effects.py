"""Prints the effects of a PSD file's top layer as psd-tools sees them, a line each."""

import sys

from psd_tools import PSDImage
from psd_tools.api.pil_io import convert_pattern_to_pil
from psd_tools.constants import Tag

SETTINGS = "size distance angle choke scale type position glow_source bevel_style".split()


def text(value):
    return value.decode() if isinstance(value, bytes) else str(value)


psd = PSDImage.open(sys.argv[1])
for effect in psd[-1].effects:
    kind = type(effect).__name__
    is_bevel = kind == "BevelEmboss"
    words = [kind, text(effect.highlight_mode if is_bevel else effect.blend_mode),
             "%g" % (effect.highlight_opacity if is_bevel else effect.opacity)]
    unused = {"Stroke": ["angle", "scale", "type"], "BevelEmboss": ["scale"],
              "OuterGlow": ["angle", "type"], "InnerGlow": ["angle", "type"]}.get(kind, [])
    words += [f"{name}={text(getattr(effect, name))}" for name in SETTINGS
              if hasattr(type(effect), name) and name not in unused]
    if kind == "PatternOverlay":
        wanted = effect.pattern[b"Idnt"].value.rstrip("\0")
        words += ["pixels=" + convert_pattern_to_pil(pattern).tobytes().hex()
                  for pattern in psd.tagged_blocks.get_data(Tag.PATTERNS1)
                  if pattern.pattern_id == wanted]
    print(*words)
