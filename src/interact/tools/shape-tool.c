#include "interact/core/messages.h"
#include "interact/tools/figure-tool.h"
#include "interact/tools/tools.h"

/* In the order of ScuFigureKind. */
static const ScuChoice kinds[] = {{N_("Rectangle"), "shape-rectangle", "rectangle"},
                                  {N_("Ellipse"), "shape-ellipse", "ellipse"},
                                  {N_("Polygon"), "polygon", "polygon"},
                                  {N_("Curve"), "shape-curve", "curve"},
                                  {0}};
static const ScuChoice alignments[] = {{N_("Centred")}, {N_("Inside")}, {N_("Outside")}, {0}};

typedef struct {
    ScuFigureTool base;
    int kind, align;
    bool has_fill, has_outline, has_round_corners, is_closed, is_corner;
    ScuColor fill, outline;
    double width, radius;
} Shapes;

static void apply_style(const Shapes *self, ScuFigure *figure)
{
    figure->fill = self->has_fill ? self->fill : (ScuColor){0};
    figure->outline = self->has_outline ? self->outline : (ScuColor){0};
    figure->width = self->width;
    figure->radius = self->radius;
    figure->align = self->align;
    figure->corners = self->has_round_corners ? SCU_CORNERS_ROUND : SCU_CORNERS_SHARP;
}

static ScuFigure *make(void *tool)
{
    Shapes *self = tool;
    ScuFigure *figure = scu_figure_new(self->kind, 0);
    apply_style(self, figure);
    return figure;
}

static void show(void *tool)
{
    Shapes *self = tool;
    const ScuFigure *figure = self->base.figure;
    self->has_fill = figure->fill.a > 0;
    self->has_outline = figure->outline.a > 0;
    self->fill = self->has_fill ? figure->fill : self->fill;
    self->outline = self->has_outline ? figure->outline : self->outline;
    self->width = figure->width;
    self->radius = figure->kind == SCU_FIGURE_RECTANGLE ? figure->radius : self->radius;
    self->align = figure->align;
    self->has_round_corners = figure->corners == SCU_CORNERS_ROUND;
}

static void restyle(void *tool)
{
    Shapes *self = tool;
    if (!self->base.figure)
        return;
    apply_style(self, self->base.figure);
    scu_figure_tool_update(self);
}

/* A shape with neither could not be seen. */
static void toggle_fill(void *tool)
{
    Shapes *self = tool;
    self->has_outline |= !self->has_fill;
    restyle(self);
}

static void toggle_outline(void *tool)
{
    Shapes *self = tool;
    self->has_fill |= !self->has_outline;
    restyle(self);
}

static void tint_fill(void *tool)
{
    Shapes *self = tool;
    self->fill = scu_kit_color(scu_panel_kit(self));
    self->has_fill = true;
    restyle(self);
}

static void tint_outline(void *tool)
{
    Shapes *self = tool;
    self->outline = scu_kit_color(scu_panel_kit(self));
    self->has_outline = true;
    restyle(self);
}

/* --- Nodes --- */

static bool has_nodes(void *tool)
{
    return scu_figure_tool_has_chosen(tool) && scu_figure_has_nodes(((Shapes *)tool)->base.figure);
}

static bool has_chosen_node(void *tool)
{
    return has_nodes(tool) && ((Shapes *)tool)->base.node >= 0;
}

static bool has_curve_node(void *tool)
{
    return has_chosen_node(tool) && ((Shapes *)tool)->base.figure->kind == SCU_FIGURE_CURVE;
}

static bool can_remove_node(void *tool)
{
    return has_chosen_node(tool) && ((Shapes *)tool)->base.figure->nodes->len > 2;
}

static void remove_node(void *tool)
{
    Shapes *self = tool;
    g_array_remove_index(self->base.figure->nodes, self->base.node);
    self->base.node = -1;
    scu_figure_tool_apply(self);
}

static void toggle_corner(void *tool)
{
    Shapes *self = tool;
    ScuNode *node = scu_figure_node(self->base.figure, self->base.node);
    *node = (ScuNode){node->at, self->is_corner};
    scu_figure_tool_apply(self);
}

static void toggle_closed(void *tool)
{
    Shapes *self = tool;
    self->base.figure->closed = self->is_closed;
    scu_figure_tool_apply(self);
}

static void refresh(void *tool)
{
    Shapes *self = tool;
    const ScuFigure *figure = self->base.figure;
    const ScuNode *node = has_curve_node(self) ? scu_figure_node(figure, self->base.node) : NULL;
    self->is_closed = figure && figure->closed;
    self->is_corner =
        node && node->has_handles && point_length(node->in) + point_length(node->out) == 0;
}

static bool has_radius(void *tool)
{
    Shapes *self = tool;
    return (self->base.figure ? (int)self->base.figure->kind : self->kind) == SCU_FIGURE_RECTANGLE;
}

static void put_in_order(Shapes *self, const char *order)
{
    scu_editor_run(scu_panel_editor(self),
                   "{'op': 'shape.set', 'layer': %u, 'shape': %d, 'order': %s}", self->base.layer,
                   self->base.figure->id, order);
}

static void bring_to_front(void *tool)
{
    put_in_order(tool, "front");
}

static void send_to_back(void *tool)
{
    put_in_order(tool, "back");
}

/* --- The tool --- */

static void change_kind(void *tool)
{
    scu_figure_tool_let_go(tool);
    scu_show_notice(scu_panel_editor(tool), "%s",
                    ((Shapes *)tool)->kind < SCU_FIGURE_POLYGON
                        ? _("Drag out a shape, or tap one to change it")
                        : _("Tap each point, then the first or the last again"));
}

static void start(void *tool)
{
    static const ScuFigureToolKind kind = {false, make, show};
    Shapes *self = tool;
    g_autoptr(ScuFigure) usual =
        scu_figure_new(SCU_FIGURE_RECTANGLE, scu_editor_canvas(scu_panel_editor(tool))->dpi);
    self->base.kind = &kind;
    self->width = usual->width;
    self->has_outline = true;
    self->outline = scu_kit_color(scu_panel_kit(self));
    self->fill = scu_kit_second_color(scu_panel_kit(self));
    change_kind(self);
}

static void on_event(void *tool, ScuEvent event)
{
    Shapes *self = tool;
    if (event == SCU_EVENT_DOCUMENT)
        scu_figure_tool_follow(self);
    else if (!self->base.figure)
        *(self->has_outline ? &self->outline : &self->fill) = scu_kit_color(scu_panel_kit(self));
}

#define AT(member) .offset = offsetof(Shapes, member)

static const ScuControl more[] = {
    {"radius", SCU_CONTROL_SLIDER, N_("Corner Radius"), AT(radius), .max = 2000,
     .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC, .changed = restyle,
     .visible = has_radius},
    {"align", SCU_CONTROL_CHOICE, N_("Outline"), AT(align), .choices = alignments,
     .changed = restyle},
    {"round", SCU_CONTROL_TOGGLE, N_("Round Joins"), AT(has_round_corners), .changed = restyle},
    {"closed", SCU_CONTROL_TOGGLE, N_("Closed"), AT(is_closed), .changed = toggle_closed,
     .visible = has_nodes},
    {"front", SCU_CONTROL_BUTTON, N_("Bring to the Front"), .changed = bring_to_front,
     .enabled = scu_figure_tool_has_chosen},
    {"back", SCU_CONTROL_BUTTON, N_("Send to the Back"), .changed = send_to_back,
     .enabled = scu_figure_tool_has_chosen},
    {0},
};

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_CHOICE, N_("Shape"), AT(kind), .setting = "shape-kind", .choices = kinds,
     .changed = change_kind},
    {"has-fill", SCU_CONTROL_TOGGLE, N_("Fill"), AT(has_fill), .changed = toggle_fill},
    {"fill", SCU_CONTROL_SWATCH, N_("Give the Fill the Present Colour"), AT(fill),
     .changed = tint_fill},
    {"has-outline", SCU_CONTROL_TOGGLE, N_("Outline"), AT(has_outline), .changed = toggle_outline},
    {"outline", SCU_CONTROL_SWATCH, N_("Give the Outline the Present Colour"), AT(outline),
     .changed = tint_outline},
    {"width", SCU_CONTROL_SLIDER, N_("Width"), AT(width), .min = 0.5, .max = 500,
     .unit = SCU_UNIT_PIXELS, .scale = SCU_SCALE_LOGARITHMIC, .changed = restyle},
    {"corner", SCU_CONTROL_TOGGLE, N_("Corner"), AT(is_corner), .changed = toggle_corner,
     .visible = has_curve_node},
    {"remove-point", SCU_CONTROL_BUTTON, N_("Remove the Point"), "remove", .changed = remove_node,
     .visible = can_remove_node},
    {"delete", SCU_CONTROL_BUTTON, N_("Delete the Shape"), "trash",
     .changed = scu_figure_tool_delete, .enabled = scu_figure_tool_has_chosen},
    {"more", SCU_CONTROL_MENU, N_("More"), "more", .members = more},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_shape_tool = {
    {"shapes", N_("Shapes"), SCU_PLACE_TOOL, sizeof(Shapes), .controls = controls, .start = start,
     .clear = scu_figure_tool_clear, .events = SCU_EVENT_DOCUMENT | SCU_EVENT_COLOR,
     .on_event = on_event, .refresh = refresh},
    SCU_FIGURE_TOOL_HANDLERS,
};
