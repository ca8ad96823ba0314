/* Moves the light that falls on thick paint. The lamp lies within a circle, as if seen from above:
 * overhead in the middle, and low at the rim. */
#include "document/light.h"
#include "interact/tools/tools.h"

typedef struct {
    ScuCanvasTool tool;
    ScuLight light, at_press;
} LightTool;

static const double lowest = 10, highest = 80;

static ScuPoint zenith(void *tool)
{
    return scu_viewport_to_canvas(scu_panel_viewport(tool),
                                  scu_viewport_middle(scu_panel_viewport(tool)));
}

/* In canvas pixels, for each degree from the zenith. */
static double spread(void *tool)
{
    const double widget_pixels = 2;
    return widget_pixels / scu_panel_magnification(tool);
}

static int list_handles(void *tool, ScuPoint *handles)
{
    const ScuLight *light = &((LightTool *)tool)->light;
    handles[0] = point_along(zenith(tool), point_at_angle(-light->angle * SCU_DEGREE),
                             (90 - light->altitude) * spread(tool));
    return 1;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    LightTool *self = tool;
    ScuPoint way = point_sub(pointer->at, zenith(tool));
    double altitude = 90 - hypot(way.x, way.y) / spread(tool);
    self->light.angle = fmod(round(atan2(-way.y, way.x) / SCU_DEGREE) + 360, 360);
    self->light.altitude = round(CLAMP(altitude, lowest, highest));
    scu_canvas_tool_update(tool);
}

static void press(void *tool, const ScuPointer *pointer)
{
    LightTool *self = tool;
    self->at_press = self->light;
    drag(tool, pointer);
}

static void cancel(void *tool)
{
    LightTool *self = tool;
    self->light = self->at_press;
    scu_canvas_tool_update(tool);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    ScuPoint ray[] = {zenith(tool), {0}};
    list_handles(tool, &ray[1]);
    scu_overlay_circle(overlay, ray[0], (90 - lowest) * spread(tool), SCU_LINE_SOLID);
    scu_overlay_lines(overlay, SCU_PATH_SEGMENTS, ray, 2, SCU_LINE_SOLID);
    scu_overlay_handle(overlay, ray[1], SCU_HANDLE_TURN);
}

static const ScuLight *painting_light(void *tool)
{
    return scu_document_light(scu_editor_document(scu_panel_editor(tool)));
}

static json_object *command(void *tool)
{
    const ScuLight *light = &((LightTool *)tool)->light;
    if (scu_fields_equal(scu_light_fields, light, painting_light(tool)))
        return NULL;
    json_object *command = scu_fields_write(scu_light_fields, light, NULL);
    scu_json_add(command, "{'op': 'light.set'}");
    return command;
}

static void reset(void *tool)
{
    if (scu_editor_document(scu_panel_editor(tool)))
        ((LightTool *)tool)->light = *painting_light(tool);
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    if (!((ScuCanvasTool *)tool)->is_previewing)
        reset(tool);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static const ScuControl controls[] = {
    {"depth", SCU_CONTROL_SLIDER, N_("Depth"), .offset = offsetof(LightTool, light.depth), .max = 3,
     .unit = SCU_UNIT_PERCENT},
    {"gloss", SCU_CONTROL_SLIDER, N_("Gloss"), .offset = offsetof(LightTool, light.gloss), .max = 3,
     .unit = SCU_UNIT_PERCENT},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_light_tool = {
    {"light", N_("Light on Thick Paint"), SCU_PLACE_TOOL, sizeof(LightTool), .controls = controls,
     .start = reset, .events = SCU_EVENT_DOCUMENT, .on_event = on_event},
    .press = press,
    .drag = drag,
    .cancel = cancel,
    .draw = draw,
    .command = command,
    .reset = reset,
    .handles = list_handles,
};
