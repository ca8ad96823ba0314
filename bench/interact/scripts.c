/* Each starts on the painting of painting.h, with all of it in view and the layers on show. */
#include "scripts.h"

#define ZIGZAG "drag .2 .3 .4 .7 .6 .3 .8 .7"
#define LOOP "drag .3 .3 .7 .32 .68 .7 .32 .68 .3 .31"
#define BEND(how, y) "send adjust-curves curve {'" #how "': [0.5, " #y "], 'held': true}; "
#define CLOSE_UP "do actual-size; "
#define ON_LINES "run {'op': 'layer.select', 'name': 'Lines'}; "
#define MANY_LAYERS "times 1000 run {'op': 'layer.add'}; "
#define SELECTED "do select; send select kind 3; drag .3 .3 .7 .7; "

const Script scripts[] = {
    {"Ink at 100%", CLOSE_UP "brush ink/studio-pen 24", ZIGZAG},
    {"Ink, all in view", "brush ink/studio-pen 24", ZIGZAG},
    {"Ink, with 1000 more layers", CLOSE_UP MANY_LAYERS "brush ink/studio-pen 24", ZIGZAG},
    {"Ink, in a selection", SELECTED "do done; " CLOSE_UP "brush ink/studio-pen 24", ZIGZAG},
    {"Ink, under a shadow",
     "run {'op': 'layer.set', 'effects': [{'kind': 'drop_shadow'}]}; " CLOSE_UP
     "brush ink/studio-pen 24",
     ZIGZAG},
    {"Ink, in a kaleidoscope",
     CLOSE_UP "brush ink/studio-pen 24; do symmetry; send symmetry kind 5; do done", ZIGZAG},
    {"Watercolour, and a second of its flow", CLOSE_UP "brush watercolor/wash 128",
     ZIGZAG "; wait 1"},
    {"Oil", CLOSE_UP "brush paint/oil-round 128", ZIGZAG},
    {"Oil, moving the light", CLOSE_UP "brush paint/oil-round 128; " ZIGZAG "; do fit",
     "do light; drag .4 .4 .6 .4; do done"},
    {"Smudge", CLOSE_UP "do smudge; send side-bar size 128", ZIGZAG},
    {"Erase", CLOSE_UP "do erase; send side-bar size 128", ZIGZAG},
    {"Clone", CLOSE_UP "brush ink/studio-pen 64; do clone", ZIGZAG},
    {"Pick a colour", "do pick", ZIGZAG},

    {"Lines: draw", ON_LINES CLOSE_UP "brush ink/studio-pen 8", ZIGZAG},
    {"Lines: hover", ON_LINES "do edit-lines; send edit-lines job 'move'", "hover .2 .3 .8 .7"},
    {"Lines: erase to a crossing", ON_LINES CLOSE_UP "do edit-lines; send edit-lines job 'trim'",
     ZIGZAG},
    {"Lines: thicken", ON_LINES CLOSE_UP "do edit-lines; send edit-lines job 'thicken'", ZIGZAG},
    {"Lines: pinch", ON_LINES CLOSE_UP "do edit-lines; send edit-lines job 'pinch'",
     "drag .5 .5 .55 .56"},

    {"Fill one area", "do fill; send fill way 0", "tap .53 .53"},
    {"Fill by dragging across", CLOSE_UP "do fill; send fill way 1", ZIGZAG},
    {"Fill what is enclosed", CLOSE_UP "do fill; send fill way 2",
     "drag .1 .1 .9 .1 .9 .9 .1 .9 .1 .11"},
    {"Fill a lasso", "do fill; send fill way 3", LOOP},
    {"Flats", ON_LINES "do paint", "do flats; drag .4 .4 .45 .45; do done"},
    {"Gradient", "do gradient", "drag .2 .2 .8 .8; do done"},

    {"Select freehand", "do select; send select kind 0", LOOP},
    {"Select an ellipse", "do select; send select kind 3", "drag .3 .3 .7 .7"},
    {"Select with the wand", "do select; send select kind 4", "tap .53 .53"},
    {"Select: feather", SELECTED "wait 0", "slide select feather 0 .4"},
    {"Select: copy, paste and invert", SELECTED "do done",
     "do copy; run {'op': 'clipboard.paste'}; do select-all; do select-invert"},
    {"Transform: move", "do transform", "drag .5 .5 .6 .57; do done"},
    {"Transform: scale", "do transform", "drag .75 .75 .9 .9; do done"},
    {"Transform: warp", "do transform; send transform mode 3", "drag .5 .5 .6 .6; do done"},
    {"Liquify", CLOSE_UP "do liquify", ZIGZAG "; " LOOP "; do done"},
    {"Crop", "do crop", "drag .1 .1 .9 .9; do done"},

    {"Hue and saturation", "do adjust-hsb", "slide adjust-hue hue .5 .8; do done"},
    {"Curves", "wait 0",
     "do adjust-curves; " BEND(press, 0.55) BEND(drag, 0.6) BEND(drag, 0.65) BEND(drag, 0.7)
         BEND(drag, 0.75) BEND(drag, 0.8) BEND(drag, 0.85) "do done"},
    {"Blur", "do blur", "slide blur sigma 0 .4; do done"},
    {"Adjustment layer", "send layers new-hue_saturation", "slide adjust-hue hue .5 .8; do done"},
    {"Effect: drop shadow", "do effects", "send effects drop_shadow; slide effects size .2 .4"},
    {"Effect: screentone", "do effects", "send effects screentone; slide effects angle .5 .7"},

    {"Text", "do text", "type The quick brown fox jumps; do done"},
    {"Shapes", "do shapes; send shapes kind 1", "drag .2 .2 .8 .8; drag .5 .5 .55 .55"},
    {"Comic panels", "do panels",
     "drag 0 .4 1 .4; drag .5 0 .5 .38; send panels mode 1; drag .2 .4 .2 .5"},
    {"Balloons", "do balloons", "drag .3 .3 .6 .5; type Hello there; do done"},
    {"Rulers: a grid", "do guides; send guides kind 'grid'; do done", "times 12 scroll .2 .2"},
    {"Rulers: ink along one",
     "do guides; send guides kind 'radial'; do done; " CLOSE_UP "brush ink/studio-pen 24", ZIGZAG},

    {"Undo and redo a stroke", CLOSE_UP "brush ink/studio-pen 24; " ZIGZAG "; do fit",
     "do undo; do redo; do undo; do redo"},
    {"History: a drag through 24 strokes",
     "brush ink/studio-pen 64; times 24 tap .5 .5; do history", "slide history step 1 0"},
    {"Layers: opacity", "wait 0", "slide layers opacity 1 .4"},
    {"Layers: try a blend mode", "wait 0",
     "send layers try-blend 'multiply'; send layers try-blend 'screen'; send layers blend "
     "'screen'"},
    {"Layers: hide, show, add, choose", "wait 0",
     "do layer-visible; do layer-visible; do layer-add; times 4 do layer-below"},
    {"Layers: the same with 1000 more", MANY_LAYERS "wait 0",
     "do layer-visible; do layer-visible; do layer-add; times 4 do layer-below"},
    {"Layers: duplicate and merge", "wait 0", "do layer-duplicate; do layer-merge"},
    {"Animation: step and play", "do animation", "times 4 do frame-previous; do play; wait .5"},
    {"View: pan at 100%", CLOSE_UP "wait 0", "times 24 scroll .5 .3"},
    {"View: zoom in and out", "wait 0", "times 12 scroll 0 -1; times 12 scroll 0 1"},
    {"View: proof", "wait 0", "do proof; do proof"},

    {"Colours", "wait 0",
     "do colors; send colors pick {'picker': 'disc', 'x': 0.6, 'y': 0.4}; do colors"},
    {"Brush library", "wait 0",
     "do brushes; send brushes choose-set 'watercolor'; send brushes choose-set 'classic'; "
     "send brushes search 'pen'; do brushes"},
    {"Brush editor", "wait 0",
     "do edit-brush; send brush-editor group 1; send brush-editor cancel"},
    {"Gallery",
     "run {'op': 'new', 'width': 512, 'height': 512}; "
     "run {'op': 'save', 'path': 'scumble/gallery/Sketch.scumble', 'overwrite': true}",
     "do gallery"},
    {0},
};
