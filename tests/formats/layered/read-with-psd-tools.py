"""Prints the layers of a PSD file as psd-tools sees them, as JSON, lowest first.

Each channel's samples go to a file of their own in a folder. Any warning is an error.
"""

import json
import logging
import sys
import tempfile
import warnings

from psd_tools import PSDImage
from psd_tools.api.layers import Layer
from psd_tools.constants import Tag


def save(samples: bytes) -> str:
    with tempfile.NamedTemporaryFile(dir=sys.argv[2], delete=False) as file:
        file.write(samples)
        return file.name


def describe(layer: Layer, image: PSDImage) -> dict[str, object]:
    mask = layer.mask
    channels = {}
    for info, data in zip(layer._record.channel_info, layer._channels):
        width, height = mask.size if info.id == -2 else layer._record.channel_sizes[0]
        if width > 0:
            channels[int(info.id)] = save(data.get_data(width, height, image.depth, image.version))
    parameters = mask.parameters if mask else None
    return {
        "name": layer.name,
        "blend": layer.blend_mode.name.lower().replace("_", "-").replace("linear-dodge", "add"),
        "opacity": layer.opacity,
        "fill": layer.tagged_blocks.get_data(Tag.BLEND_FILL_OPACITY, 255),
        "visible": layer.visible,
        "clip": bool(layer._record.clipping),
        "box": layer.bbox,
        "channels": channels,
        "mask": mask
        and {
            "box": mask.bbox,
            "outside": mask.background_color,
            "enabled": not mask.disabled,
            "density": parameters.user_mask_density if parameters else 255,
        },
        "children": describe_children(layer, image) if layer.is_group() else None,
    }


def describe_children(group: Layer, image: PSDImage) -> list[dict[str, object]]:
    # Some releases list clipped layers only under their base.
    layers: list[Layer] = []
    for layer in group:
        layers += [each for each in (layer, *layer.clip_layers) if each not in layers]
    return [describe(layer, image) for layer in layers]


def main() -> None:
    warnings.simplefilter("error")
    logging.basicConfig(level=logging.WARNING)
    image = PSDImage.open(sys.argv[1])
    merged = [save(plane) for plane in image._record.image_data.get_data(image._record.header)]
    json.dump({"children": describe_children(image, image), "merged": merged}, sys.stdout)


main()
