/* Places are u across and v down, from -1 to 1. */
#include "color/color-field.h"

#include "color/hsv.h"
#include "color/swatch.h"
#include "widgets/fitted-picture.h"

#include <scumble/formats.h>

/* The ring's hole, as a share of its width. */
static const double HOLE = 0.76;

typedef struct {
    const char *name;
    /* Sets the parts that a place stands for; beyond the edge, the nearest place does. */
    void (*read)(double u, double v, StudioHsv *hsv);
    ScuPoint (*place)(StudioHsv hsv);
    bool is_round;
    bool shows_pure_hues;
} Kind;

static double share(double coordinate)
{
    return CLAMP((coordinate + 1) / 2, 0, 1);
}

static double hue_at(double u, double v)
{
    return fmod(1 + atan2(-v, u) / (2 * G_PI), 1);
}

static ScuPoint at_hue(double hue, double radius)
{
    return (ScuPoint){radius * cos(2 * G_PI * hue), -radius * sin(2 * G_PI * hue)};
}

static void read_ring(double u, double v, StudioHsv *hsv)
{
    hsv->h = hue_at(u, v);
}

static ScuPoint place_in_ring(StudioHsv hsv)
{
    return at_hue(hsv.h, (1 + HOLE) / 2);
}

static void read_square(double u, double v, StudioHsv *hsv)
{
    hsv->s = share(u);
    hsv->v = share(-v);
}

static ScuPoint place_in_square(StudioHsv hsv)
{
    return (ScuPoint){2 * hsv.s - 1, 1 - 2 * hsv.v};
}

/* The disc is the square with its grid bent into ellipses, which leaves no crease. */
static ScuPoint place_in_disc(StudioHsv hsv)
{
    ScuPoint p = place_in_square(hsv);
    return (ScuPoint){p.x * sqrt(1 - p.y * p.y / 2), p.y * sqrt(1 - p.x * p.x / 2)};
}

static double unbend(double along, double across)
{
    double base = 2 + along * along - across * across, lean = 2 * G_SQRT2 * along;
    return (sqrt(fmax(base + lean, 0)) - sqrt(fmax(base - lean, 0))) / 2;
}

static void read_disc(double u, double v, StudioHsv *hsv)
{
    /* A little more than all, so that pure white and the full hue are easy to hit. */
    const double reach = 1.03;
    double shrink = 1 / fmax(hypot(u, v), 1);
    read_square(reach * unbend(u * shrink, v * shrink), reach * unbend(v * shrink, u * shrink),
                hsv);
}

static void read_wheel(double u, double v, StudioHsv *hsv)
{
    hsv->h = hue_at(u, v);
    hsv->s = fmin(hypot(u, v), 1);
}

static ScuPoint place_in_wheel(StudioHsv hsv)
{
    return at_hue(hsv.h, hsv.s);
}

static void read_hue(double u, G_GNUC_UNUSED double v, StudioHsv *hsv)
{
    hsv->h = share(u);
}

static ScuPoint place_by_hue(StudioHsv hsv)
{
    return (ScuPoint){2 * hsv.h - 1, 0};
}

static void read_brightness(double u, G_GNUC_UNUSED double v, StudioHsv *hsv)
{
    hsv->v = share(u);
}

static ScuPoint place_by_brightness(StudioHsv hsv)
{
    return (ScuPoint){2 * hsv.v - 1, 0};
}

static const Kind kinds[] = {
    {N_("Hue"), read_ring, place_in_ring, true, true},
    {N_("Saturation and Brightness"), read_disc, place_in_disc, true},
    {N_("Saturation and Brightness"), read_square, place_in_square},
    {N_("Hue and Saturation"), read_wheel, place_in_wheel, true},
    {N_("Hue"), read_hue, place_by_hue, false, true},
    {N_("Brightness"), read_brightness, place_by_brightness},
};

G_DECLARE_FINAL_TYPE(StudioColorField, studio_color_field, STUDIO, COLOR_FIELD, GtkWidget)

struct _StudioColorField {
    GtkWidget parent;
    Studio *studio;
    const Kind *kind;
    ScuPoint pressed;
    const double *marked_turns;
    int marked_count;
    GdkTexture *texture;
    StudioHsv texture_base;
};

G_DEFINE_FINAL_TYPE(StudioColorField, studio_color_field, GTK_TYPE_WIDGET)

/* How far inside the shape a place is. */
static double depth_at(const Kind *kind, double u, double v)
{
    double radius = hypot(u, v);
    if (!kind->is_round)
        return 1;
    return kind->read == read_ring ? fmin(1 - radius, radius - HOLE) : 1 - radius;
}

/* The parts of the colour that the field does not set, which are all that its look depends on. */
static StudioHsv base_of(const Kind *kind, StudioHsv hsv)
{
    const double dimmest_wheel = 0.35;
    if (kind->shows_pure_hues)
        return (StudioHsv){0, 1, 1};
    kind->read(0, 0, &hsv);
    hsv.v = kind->read == read_wheel ? fmax(hsv.v, dimmest_wheel) : hsv.v;
    return hsv;
}

static GdkTexture *render(const Kind *kind, StudioHsv base, Studio *studio, int width, int height)
{
    size_t area = (size_t)width * height;
    uint8_t *pixels = g_malloc0_n(area, 4), *pixel = pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixel += 4) {
            double u = (2.0 * x + 1) / width - 1, v = (2.0 * y + 1) / height - 1;
            double coverage = fmin(depth_at(kind, u, v) * width / 2 + 0.5, 1);
            if (coverage <= 0)
                continue;
            kind->read(u, v, &base);
            ScuColor color = studio_hsv_to_color(base);
            const double channels[] = {color.r, color.g, color.b, coverage};
            for (int c = 0; c < 4; c++)
                pixel[c] = (uint8_t)lrint(255 * channels[c]);
        }
    }
    scu_rgba_convert(pixels, area, studio_profile(studio), studio->screen_profile);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, area * 4);
    return studio_texture_from_rgba(bytes, width, height);
}

static void draw_marker(StudioColorField *self, GtkSnapshot *snapshot, StudioHsv hsv, float radius)
{
    ScuPoint place = self->kind->place(hsv);
    StudioHsv shown = self->kind->shows_pure_hues ? (StudioHsv){hsv.h, 1, 1} : hsv;
    studio_draw_marker(snapshot, (place.x + 1) / 2 * gtk_widget_get_width(GTK_WIDGET(self)),
                       (place.y + 1) / 2 * gtk_widget_get_height(GTK_WIDGET(self)), radius,
                       studio_color_on_screen(self->studio, studio_hsv_to_color(shown)));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioColorField *self = STUDIO_COLOR_FIELD(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    StudioHsv hsv = studio_hsv(self->studio), base = base_of(self->kind, hsv);
    if (!self->texture || gdk_texture_get_width(self->texture) != width * scale ||
        gdk_texture_get_height(self->texture) != height * scale || base.h != self->texture_base.h ||
        base.s != self->texture_base.s || base.v != self->texture_base.v) {
        g_clear_object(&self->texture);
        self->texture = render(self->kind, base, self->studio, width * scale, height * scale);
        self->texture_base = base;
    }
    graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, width, height);
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &area, 7));
    gtk_snapshot_append_texture(snapshot, self->texture, &area);
    gtk_snapshot_pop(snapshot);

    for (int i = 0; i < self->marked_count; i++)
        draw_marker(self, snapshot, (StudioHsv){hsv.h + self->marked_turns[i], hsv.s, hsv.v}, 7);
    draw_marker(self, snapshot, hsv, gtk_widget_has_visible_focus(widget) ? 13 : 10);
}

static ScuPoint to_place(GtkWidget *widget, double x, double y)
{
    return (ScuPoint){2 * x / gtk_widget_get_width(widget) - 1,
                      2 * y / gtk_widget_get_height(widget) - 1};
}

/* The marker hangs over the edge, and can be caught there. */
static gboolean contains(GtkWidget *widget, double x, double y)
{
    const double slack = 0.04;
    ScuPoint place = to_place(widget, x, y);
    return depth_at(STUDIO_COLOR_FIELD(widget)->kind, place.x, place.y) > -slack &&
           fabs(place.x) < 1 + slack && fabs(place.y) < 1 + slack;
}

static void dragged(StudioColorField *self, double dx, double dy)
{
    ScuPoint place = to_place(GTK_WIDGET(self), self->pressed.x + dx, self->pressed.y + dy);
    StudioHsv hsv = studio_hsv(self->studio);
    self->kind->read(place.x, place.y, &hsv);
    /* On black, the wheel would seem to do nothing. */
    if (self->kind->read == read_wheel && hsv.v == 0)
        hsv.v = 0.8;
    studio_set_hsv(self->studio, hsv);
}

static void pressed(StudioColorField *self, double x, double y, GtkGesture *gesture)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    self->pressed = (ScuPoint){x, y};
    dragged(self, 0, 0);
}

/* Arrow keys move the marker; in the ring, round it. */
static gboolean key_pressed(StudioColorField *self, guint key)
{
    const double step = 0.04, turn = 1 / 120.0;
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (across == 0 && down == 0)
        return GDK_EVENT_PROPAGATE;
    StudioHsv hsv = studio_hsv(self->studio);
    /* The disc is the square, bent. */
    const Kind *kind = self->kind->read == read_disc ? &kinds[STUDIO_FIELD_SQUARE] : self->kind;
    ScuPoint place = kind->place(hsv);
    if (kind->read == read_ring)
        hsv.h = fmod(1 + hsv.h + (across - down) * turn, 1);
    else
        kind->read(place.x + across * step, place.y + down * step, &hsv);
    studio_set_hsv(self->studio, hsv);
    return GDK_EVENT_STOP;
}

static void forget_texture(StudioColorField *self)
{
    g_clear_object(&self->texture);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void studio_color_field_mark_hues(GtkWidget *field, const double *turns, int count)
{
    STUDIO_COLOR_FIELD(field)->marked_turns = turns;
    STUDIO_COLOR_FIELD(field)->marked_count = count;
    gtk_widget_queue_draw(field);
}

static void dispose(GObject *object)
{
    g_clear_object(&STUDIO_COLOR_FIELD(object)->texture);
    G_OBJECT_CLASS(studio_color_field_parent_class)->dispose(object);
}

static void studio_color_field_class_init(StudioColorFieldClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    GTK_WIDGET_CLASS(class)->contains = contains;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void studio_color_field_init(StudioColorField *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    studio_watch(drag, "drag-begin", pressed, self);
    studio_watch(drag, "drag-update", dragged, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(keys, "key-pressed", key_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

GtkWidget *studio_color_field_new(Studio *studio, StudioFieldKind kind, int width, int height)
{
    StudioColorField *self =
        g_object_new(studio_color_field_get_type(), "width-request", width, "height-request",
                     height, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    self->studio = studio;
    self->kind = &kinds[kind];
    static const char *const styles[G_N_ELEMENTS(kinds)] = {[STUDIO_FIELD_HUE_RING] = "hue-ring",
                                                            [STUDIO_FIELD_DISC] = "disc",
                                                            [STUDIO_FIELD_SQUARE] = "square",
                                                            [STUDIO_FIELD_WHEEL] = "wheel"};
    if (styles[kind])
        gtk_widget_add_css_class(GTK_WIDGET(self), styles[kind]);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(self->kind->name), -1);
    studio_watch(studio->kit, "color-changed", gtk_widget_queue_draw, self);
    studio_watch(studio, "profile-changed", forget_texture, self);
    return GTK_WIDGET(self);
}
