"""Prints what psd-tools finds of each text layer in a PSD file."""

import sys

from psd_tools import PSDImage

for layer in PSDImage.open(sys.argv[1]).descendants():
    if layer.kind != "type":
        continue
    engine = layer.engine_dict
    shape = engine["Rendered"]["Shapes"]["Children"][0]["Cookie"]["Photoshop"]
    words = layer.text.encode("utf-16", "surrogatepass").decode("utf-16")
    print(ascii(words), [round(number, 1) for number in layer.transform],
          [round(float(number)) for number in shape.get("BoxBounds", [])],
          [int(run["ParagraphSheet"]["Properties"]["Justification"])
           for run in engine["ParagraphRun"]["RunArray"]])
    for length, run in zip(engine["StyleRun"]["RunLengthArray"], engine["StyleRun"]["RunArray"]):
        style = run["StyleSheet"]["StyleSheetData"]
        print(" ", int(length), layer.resource_dict["FontSet"][int(style["Font"])]["Name"].value,
              float(style["FontSize"]), [float(value) for value in style["FillColor"]["Values"]],
              int(style["Tracking"]), bool(style["Underline"]))
