#include "layout/layout.h"

#include "tools/cage.h"
#include "tools/overlay.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

enum { HANDLES = 8, INSIDE = -1, OUTSIDE = -2 };
static const ScuPoint handle_places[HANDLES] = {{0, 0},   {1, 0},   {1, 1},   {0, 1},
                                                {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};

typedef struct {
    double x, y, width, height;
} Box;

G_DECLARE_FINAL_TYPE(StudioCropTool, studio_crop_tool, STUDIO, CROP_TOOL, StudioTool)

struct _StudioCropTool {
    StudioTool parent;
    Studio *studio;
    Box box, box_at_press;
    bool changed;
    int handle;
    ScuPoint pressed;
    GtkWidget *width, *height, *keep_shape, *angle, *trim;
};

G_DEFINE_FINAL_TYPE(StudioCropTool, studio_crop_tool, studio_tool_get_type())

static double lean_of(StudioCropTool *self)
{
    return studio_slider_value(self->angle) * G_PI / 180;
}

static StudioCage cage_of(StudioCropTool *self, Box box)
{
    StudioCage upright = studio_cage_round((double[]){box.x, box.y, box.width, box.height});
    return studio_cage_turned(&upright, lean_of(self));
}

static void set_box(StudioCropTool *self, Box box, bool is_change)
{
    self->box = (Box){round(box.x), round(box.y), CLAMP(round(box.width), 1, SCU_MAX_SIDE),
                      CLAMP(round(box.height), 1, SCU_MAX_SIDE)};
    self->changed = is_change;
    studio_slider_set_value(self->width, self->box.width);
    studio_slider_set_value(self->height, self->box.height);
    studio_redraw_overlay(self->studio);
}

static void start_over(StudioCropTool *self)
{
    if (!studio_document(self->studio))
        return;
    const ScuCanvas *canvas = scu_document_canvas(studio_document(self->studio));
    studio_slider_set_value(self->angle, 0);
    set_box(self, (Box){0, 0, canvas->width, canvas->height}, false);
}

static bool discard(StudioTool *tool)
{
    bool had_change = STUDIO_CROP_TOOL(tool)->changed;
    start_over(STUDIO_CROP_TOOL(tool));
    return had_change;
}

static void commit(StudioTool *tool)
{
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    if (self->changed)
        studio_engine_run(
            self->studio->engine,
            studio_json("{'op': 'canvas.crop', 'rect': [%f, %f, %f, %f], 'angle': %f, 'trim': %i}",
                        self->box.x, self->box.y, self->box.width, self->box.height,
                        studio_slider_value(self->angle),
                        gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->trim))));
    self->changed = false;
}

static void list_handles(StudioCropTool *self, ScuPoint handles[HANDLES])
{
    StudioCage cage = cage_of(self, self->box);
    for (int i = 0; i < HANDLES; i++)
        handles[i] = studio_cage_point(&cage, handle_places[i].x, handle_places[i].y);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    ScuPoint handles[HANDLES];
    list_handles(self, handles);
    StudioCage cage = cage_of(self, self->box);
    ScuPoint place = studio_cage_place(&cage, pointer->at);
    self->handle = studio_find_handle(self->studio->view, handles, HANDLES, pointer);
    /* While the box is still the whole canvas, a drag inside it draws a new one. */
    if (self->handle == INSIDE &&
        (!self->changed || fabs(place.x - 0.5) > 0.5 || fabs(place.y - 0.5) > 0.5))
        self->handle = OUTSIDE;
    self->box_at_press = self->box;
    self->pressed = pointer->at;
}

/* The side or corner opposite the handle stays where it is. */
static Box stretch(StudioCropTool *self, double dx, double dy, bool keeps_shape)
{
    Box from = self->box_at_press;
    double cosine = cos(lean_of(self)), sine = sin(lean_of(self));
    ScuPoint side = {2 * handle_places[self->handle].x - 1, 2 * handle_places[self->handle].y - 1};
    double width = fmax(from.width + side.x * (dx * cosine + dy * sine), 1);
    double height = fmax(from.height + side.y * (dy * cosine - dx * sine), 1);
    if (keeps_shape && side.x != 0)
        height = width * from.height / from.width;
    else if (keeps_shape)
        width = height * from.width / from.height;
    width = round(width);
    height = round(height);
    double along = side.x * (width - from.width) / 2, down = side.y * (height - from.height) / 2;
    return (Box){from.x + (from.width - width) / 2 + along * cosine - down * sine,
                 from.y + (from.height - height) / 2 + along * sine + down * cosine, width, height};
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    const double least_new_box = 6;
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    Box from = self->box_at_press;
    double dx = pointer->at.x - self->pressed.x, dy = pointer->at.y - self->pressed.y;
    bool keeps_shape = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->keep_shape)) ||
                       pointer->keys & GDK_SHIFT_MASK;
    if (self->handle >= 0)
        set_box(self, stretch(self, dx, dy, keeps_shape), true);
    else if (self->handle == INSIDE)
        set_box(self, (Box){from.x + dx, from.y + dy, from.width, from.height}, true);
    else if (fmin(fabs(dx), fabs(dy)) * studio_view_magnification(self->studio->view) >
             least_new_box)
        set_box(
            self,
            (Box){self->pressed.x + fmin(dx, 0), self->pressed.y + fmin(dy, 0), fabs(dx), fabs(dy)},
            true);
}

static void cancel(StudioTool *tool)
{
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    set_box(self, self->box_at_press, self->changed);
}

static bool nudge(StudioTool *tool, double dx, double dy)
{
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    set_box(self, (Box){self->box.x + dx, self->box.y + dy, self->box.width, self->box.height},
            true);
    return true;
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioCropTool *self = STUDIO_CROP_TOOL(tool);
    StudioView *view = self->studio->view;
    StudioCage cage = cage_of(self, self->box);
    ScuPoint middle = studio_view_middle(view), handles[HANDLES];
    cairo_rectangle(cr, 0, 0, 2 * middle.x, 2 * middle.y);
    studio_trace(cr, view, cage.corners, 4, true);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.55);
    cairo_fill(cr);

    for (int i = 0; i <= 3; i++) {
        double at = i / 3.0;
        studio_trace(cr, view,
                     (ScuPoint[]){studio_cage_point(&cage, at, 0), studio_cage_point(&cage, at, 1)},
                     2, false);
        studio_trace(cr, view,
                     (ScuPoint[]){studio_cage_point(&cage, 0, at), studio_cage_point(&cage, 1, at)},
                     2, false);
    }
    studio_draw_outline(cr);
    list_handles(self, handles);
    for (int i = 0; i < HANDLES; i++)
        studio_draw_handle(cr, view, handles[i], i < 4 ? STUDIO_HANDLE_PLAIN : STUDIO_HANDLE_SMALL);
}

static void slider_changed(StudioCropTool *self, GtkWidget *slider)
{
    Box box = self->box;
    double width = studio_slider_value(self->width), height = studio_slider_value(self->height);
    bool keeps_shape = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->keep_shape));
    if (keeps_shape && slider == self->width)
        height = width * box.height / box.width;
    else if (keeps_shape && slider == self->height)
        width = height * box.width / box.height;
    set_box(self,
            (Box){box.x + trunc((box.width - width) / 2), box.y + trunc((box.height - height) / 2),
                  width, height},
            true);
}

static void selection_known(void *owner, json_object *reply)
{
    double rect[4];
    if (studio_json_read_numbers(json_object_object_get(reply, "rect"), rect, 4))
        set_box(owner, (Box){rect[0], rect[1], rect[2], rect[3]}, true);
}

static void studio_crop_tool_class_init(StudioCropToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->cancel = cancel;
    tool_class->nudge = nudge;
    tool_class->draw = draw;
    tool_class->commit = commit;
    tool_class->discard = discard;
}

static GtkWidget *add_slider(StudioCropTool *self, StudioSliderSpec spec)
{
    GtkWidget *slider = studio_slider_new(&spec);
    studio_watch(slider, "changed", slider_changed, self);
    studio_tool_add(self, slider);
    return slider;
}

static void studio_crop_tool_init(StudioCropTool *self)
{
    studio_tool_add_title(self, _("Crop"));
    self->width = add_slider(
        self, (StudioSliderSpec){_("Width"), 1, SCU_MAX_SIDE, 1, STUDIO_WHOLE_PIXELS, true});
    self->keep_shape = studio_icon_toggle("link", _("Keep the Shape"));
    studio_tool_add(self, self->keep_shape);
    self->height = add_slider(
        self, (StudioSliderSpec){_("Height"), 1, SCU_MAX_SIDE, 1, STUDIO_WHOLE_PIXELS, true});
    self->angle = add_slider(self, (StudioSliderSpec){_("Straighten"), -45, 45, 0, STUDIO_DEGREES});
    self->trim = studio_icon_toggle("cut", _("Drop the Paint Outside"));
    studio_tool_add(self, self->trim);
    studio_tool_add_ending(self, true);
}

StudioTool *studio_crop_tool_new(Studio *studio)
{
    StudioCropTool *self = g_object_new(studio_crop_tool_get_type(), NULL);
    self->studio = studio;
    start_over(self);
    studio_watch(studio->engine, "changed", start_over, self);
    studio_engine_ask(studio->engine, studio_json("{'op': 'select.bounds'}"), selection_known,
                      self);
    return STUDIO_TOOL(self);
}
