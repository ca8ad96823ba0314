{"marker/chisel", "An alcohol marker: flat, clear colour that darkens where strokes overlap.",
 0x1a9aa8, {SCU_TIP_CHISEL}, SCU_GRAIN_NONE,
 PAPER "'radius': 17, 'angle': 25, 'dabs_per_actual_radius': 10, 'opaque': 0.6, 'opacity': 0.7,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_depth': 0.08, 'smoothing': 0.2,"
 " 'opacity_pressure': 0.15, 'wet_edge': 0.12",
 ""},
{"marker/felt-tip", "A bullet tip that bleeds a little into the paper.", 0x6a34a8,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 ROUGH_EDGED "'radius': 5, 'hardness': 0.8, 'dabs_per_actual_radius': 4, 'opaque': 0.55,"
 " 'opacity': 0.92, 'blend': 'multiply', 'grain_depth': 0.35, 'smoothing': 0.2",
 "'radius': {'pressure': [[0, -0.2], [1, 0.05]]}, " FLOW_SOON},
{"marker/highlighter", "Bright and clear, so that what is under it still shows.", 0xf5e400,
 {SCU_TIP_CHISEL}, SCU_GRAIN_NONE,
 "'radius': 15, 'angle': 8, 'dabs_per_actual_radius': 10, 'opacity': 0.65, 'blend': 'multiply',"
 " 'smoothing': 0.4", ""},
{"marker/dried-out", "A broad marker near the end of its ink, which streaks.", 0xb3261e,
 {SCU_TIP_BRISTLES}, SCU_GRAIN_NONE,
 DRAGGED PAPER "'radius': 17, 'dabs_per_actual_radius': 8, 'opaque': 0.45, 'opacity': 0.9,"
 " 'blend': 'multiply', 'grain_depth': 0.5, 'smoothing': 0.2",
 FLOW_FROM_FAINT},
