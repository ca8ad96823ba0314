"""Prints a line for each PSD file: the kinds, text, effects and masks that psd-tools finds.

A layer named "Ours" is left out.
"""

import logging
import sys
import warnings

from psd_tools import PSDImage

# It complains of the newer blocks in Photoshop's own files.
logging.disable(logging.WARNING)
warnings.simplefilter("ignore")

for path in sys.argv[1:]:
    print([(layer.name, layer.kind, getattr(layer, "text", None),
            [type(effect).__name__ for effect in layer.effects],
            layer.has_mask(), layer.has_vector_mask())
           for layer in PSDImage.open(path).descendants() if layer.name != "Ours"])
