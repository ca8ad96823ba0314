#include "interact/tools/cage.h"
#include "interact/tools/tools.h"

enum { INSIDE = -1, OUTSIDE = -2 };

/* A box cannot be previewed, since the canvas would change under it. So that it outlasts a crash,
 * it is kept among the settings until it is used or dropped. */
static const char KEPT_BOX[] = "crop-box";

typedef struct {
    double x, y, width, height;
} Box;

typedef struct {
    ScuCanvasTool tool;
    Box box, box_at_press;
    double width, height, angle; /* the sliders' */
    bool keeps_shape, keeps_paint, changed, changed_at_press;
    int handle;
    ScuPoint pressed;
} Crop;

static ScuCage cage_of(const Crop *self)
{
    Box box = self->box;
    ScuCage upright = scu_cage_round((double[]){box.x, box.y, box.width, box.height});
    return scu_cage_turned(&upright, self->angle);
}

static void keep_box(Crop *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    ScuSettings *settings = scu_editor_settings(editor);
    Box box = self->box;
    if (self->changed)
        scu_settings_keep(settings, KEPT_BOX,
                          scu_json_format("[%f, %f, %f, %f, %f, %d, %d]", box.x, box.y, box.width,
                                          box.height, self->angle, canvas->width, canvas->height));
    else if (scu_settings_recall(settings, KEPT_BOX))
        scu_settings_keep(settings, KEPT_BOX, NULL);
}

static void set_box(Crop *self, Box box, bool is_change)
{
    ScuPoint corner = point_within_reach((ScuPoint){round(box.x), round(box.y)});
    self->width = CLAMP(round(box.width), 1, SCU_MAX_SIDE);
    self->height = CLAMP(round(box.height), 1, SCU_MAX_SIDE);
    self->box = (Box){corner.x, corner.y, self->width, self->height};
    self->changed = is_change;
    keep_box(self);
    scu_panel_changed(self);
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

static bool recall_box(Crop *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    double n[7];
    if (!scu_json_read_numbers(scu_settings_recall(scu_editor_settings(editor), KEPT_BOX), n, 7) ||
        !(fabs(n[4]) <= 45) || n[5] != canvas->width || n[6] != canvas->height)
        return false;
    self->angle = n[4];
    set_box(self, (Box){n[0], n[1], n[2], n[3]}, true);
    return true;
}

static bool discard(void *tool)
{
    Crop *self = tool;
    const ScuCanvas *canvas = scu_editor_canvas(scu_panel_editor(tool));
    bool had_change = self->changed;
    self->angle = 0;
    set_box(self, canvas ? (Box){0, 0, canvas->width, canvas->height} : self->box, false);
    return had_change;
}

static void commit(void *tool)
{
    Crop *self = tool;
    if (!self->changed)
        return;
    scu_editor_commit(
        scu_panel_editor(tool),
        scu_json_format("{'op': 'canvas.crop', 'rect': [%f, %f, %f, %f], 'angle': %f, 'trim': %i}",
                        self->box.x, self->box.y, self->box.width, self->box.height, self->angle,
                        !self->keeps_paint));
    set_box(self, self->box, false);
}

static int list_handles(void *tool, ScuPoint *handles)
{
    ScuCage cage = cage_of(tool);
    scu_cage_handles(&cage, handles);
    return SCU_CAGE_HANDLES;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Crop *self = tool;
    ScuCage cage = cage_of(self);
    ScuPoint handles[SCU_CAGE_HANDLES], place = scu_cage_place(&cage, pointer->at);
    self->handle = scu_canvas_tool_find_handle(tool, handles, list_handles(tool, handles), pointer);
    /* While the box is still the whole canvas, a drag inside it draws a new one. */
    if (self->handle == INSIDE &&
        (!self->changed || fabs(place.x - 0.5) > 0.5 || fabs(place.y - 0.5) > 0.5))
        self->handle = OUTSIDE;
    self->box_at_press = self->box;
    self->changed_at_press = self->changed;
    self->pressed = pointer->at;
}

/* The side or corner opposite the handle stays where it is. */
static Box stretch(const Crop *self, ScuPoint by, bool keeps_shape)
{
    Box from = self->box_at_press;
    ScuPoint across = point_at_angle(self->angle * SCU_DEGREE), down = point_quarter_turn(across);
    ScuPoint side = point_along((ScuPoint){-1, -1}, scu_cage_handle_places[self->handle], 2);
    double width = fmax(from.width + side.x * point_dot(by, across), 1);
    double height = fmax(from.height + side.y * point_dot(by, down), 1);
    if (keeps_shape && side.x != 0)
        height = width * from.height / from.width;
    else if (keeps_shape)
        width = height * from.width / from.height;
    ScuPoint growth = {round(width) - from.width, round(height) - from.height};
    ScuPoint corner = point_along((ScuPoint){from.x, from.y}, growth, -0.5);
    corner = point_along(corner, across, side.x * growth.x / 2);
    corner = point_along(corner, down, side.y * growth.y / 2);
    return (Box){corner.x, corner.y, width, height};
}

static Box moved(Box box, ScuPoint by)
{
    return (Box){box.x + by.x, box.y + by.y, box.width, box.height};
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double least_new_box = 6;
    Crop *self = tool;
    ScuViewport *viewport = scu_panel_viewport(tool);
    ScuPoint by = point_sub(pointer->at, self->pressed);
    if (self->handle >= 0)
        set_box(self, stretch(self, by, self->keeps_shape || pointer->held & SCU_HELD_SHIFT), true);
    else if (self->handle == INSIDE)
        set_box(self, moved(self->box_at_press, by), true);
    else if (fmin(fabs(by.x), fabs(by.y)) * scu_viewport_magnification(viewport) > least_new_box)
        set_box(self,
                (Box){self->pressed.x + fmin(by.x, 0), self->pressed.y + fmin(by.y, 0), fabs(by.x),
                      fabs(by.y)},
                true);
}

static void cancel(void *tool)
{
    Crop *self = tool;
    set_box(self, self->box_at_press, self->changed_at_press);
}

static bool nudge(void *tool, double dx, double dy)
{
    set_box(tool, moved(((Crop *)tool)->box, (ScuPoint){dx, dy}), true);
    return true;
}

/* One outline goes round the widget and then round the box, which the even-odd rule leaves clear.
 */
static void dim_outside(const ScuCage *cage, ScuViewport *viewport, ScuOverlay *overlay)
{
    ScuPoint outline[10], size = point_scale(scu_viewport_middle(viewport), 2);
    for (int i = 0; i < 5; i++) {
        ScuPoint place = scu_cage_handle_places[i % 4];
        outline[i] =
            scu_viewport_to_canvas(viewport, (ScuPoint){place.x * size.x, place.y * size.y});
        outline[5 + i] = cage->corners[i % 4];
    }
    scu_overlay_path(overlay, (ScuPath){SCU_PATH_CLOSED, outline, 10, .color = {0, 0, 0, 0.55}});
}

static void draw(void *tool, ScuOverlay *overlay)
{
    ScuCage cage = cage_of(tool);
    dim_outside(&cage, scu_panel_viewport(tool), overlay);
    ScuPoint thirds[16], handles[SCU_CAGE_HANDLES], *end = thirds;
    for (int i = 0; i <= 3; i++) {
        const ScuPoint places[] = {{i / 3.0, 0}, {i / 3.0, 1}, {0, i / 3.0}, {1, i / 3.0}};
        for (size_t j = 0; j < G_N_ELEMENTS(places); j++)
            *end++ = scu_cage_point(&cage, places[j]);
    }
    scu_overlay_lines(overlay, SCU_PATH_SEGMENTS, thirds, G_N_ELEMENTS(thirds), SCU_LINE_SOLID);
    scu_cage_handles(&cage, handles);
    for (int i = 0; i < SCU_CAGE_HANDLES; i++)
        scu_overlay_handle(overlay, handles[i], i < 4 ? SCU_HANDLE_PLAIN : SCU_HANDLE_SMALL);
}

/* About its middle. */
static void follow_sliders(void *tool)
{
    Crop *self = tool;
    Box box = self->box;
    double width = self->width, height = self->height;
    if (self->keeps_shape && width != box.width)
        height = width * box.height / box.width;
    else if (self->keeps_shape)
        width = height * box.width / box.height;
    set_box(self,
            (Box){box.x + trunc((box.width - width) / 2), box.y + trunc((box.height - height) / 2),
                  width, height},
            true);
}

static void take_selection(void *tool, json_object *reply)
{
    double rect[4];
    if (!((Crop *)tool)->changed &&
        scu_json_read_numbers(json_object_object_get(reply, "rect"), rect, 4))
        set_box(tool, (Box){rect[0], rect[1], rect[2], rect[3]}, true);
}

static void start(void *tool)
{
    if (recall_box(tool))
        return;
    discard(tool);
    scu_editor_query(scu_panel_editor(tool), scu_json_format("{'op': 'select.bounds'}"),
                     take_selection, tool);
}

static void follow_document(void *tool, ScuEvent event)
{
    if (event == SCU_EVENT_OPENED || !((Crop *)tool)->changed)
        discard(tool);
}

#define SIDE_SLIDER(member, title)                                                                 \
    {                                                                                              \
#member, SCU_CONTROL_SLIDER, title, .offset = offsetof(Crop, member), .min = 1,            \
                                            .max = SCU_MAX_SIDE, .unit = SCU_UNIT_WHOLE_PIXELS,    \
                                            .scale = SCU_SCALE_CUBIC, .changed = follow_sliders    \
    }

static const ScuControl controls[] = {
    SIDE_SLIDER(width, N_("Width")),
    {"keep-shape", SCU_CONTROL_TOGGLE, N_("Keep the Shape"), "link",
     .offset = offsetof(Crop, keeps_shape)},
    SIDE_SLIDER(height, N_("Height")),
    {"angle", SCU_CONTROL_SLIDER, N_("Straighten"), .offset = offsetof(Crop, angle), .min = -45,
     .max = 45, .unit = SCU_UNIT_DEGREES, .changed = follow_sliders},
    {"keep-paint", SCU_CONTROL_TOGGLE, N_("Keep Outside"),
     .help = N_("The paint that is cut off stays in the file, out of sight"),
     .offset = offsetof(Crop, keeps_paint)},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_crop_tool = {
    {"crop", N_("Crop"), SCU_PLACE_TOOL, sizeof(Crop), .controls = controls, .start = start,
     .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT, .on_event = follow_document},
    .press = press,
    .drag = drag,
    .cancel = cancel,
    .draw = draw,
    .commit = commit,
    .discard = discard,
    .nudge = nudge,
    .handles = list_handles,
};
