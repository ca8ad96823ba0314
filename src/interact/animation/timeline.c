#include "document/animation.h"
#include "interact/animation/animation.h"
#include "interact/layers/thumbnails.h"

static const double TINT_STRENGTH = 0.8;

typedef struct {
    ScuPanel panel;
    unsigned revision; /* goes up whenever any frame may differ */
    char *position;
    double hold, frame_rate, onion_count, onion_opacity;
    int playback;
    bool tinted, fixed_background, fixed_foreground;
    ScuColor onion_before, onion_after; /* opaque, to be shown */
} Timeline;

/* --- Frames --- */

/* The top-level layer that holds the active one, or that it is clipped to. */
static const ScuLayer *active_frame(const ScuDocument *document)
{
    int top = scu_document_top_index(document, document->active);
    return scu_layer_child(document->root, scu_clipping_base(document->root, top));
}

/* -1 if the active layer is in no frame. */
static int active_index(const ScuDocument *document, GPtrArray *frames)
{
    guint index = 0;
    return g_ptr_array_find(frames, active_frame(document), &index) ? (int)index : -1;
}

static json_object *list_frames(void *panel, json_object *range)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(panel));
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    const ScuLayer *active = active_frame(document);
    json_object *list = json_object_new_array();
    guint first = scu_json_get_int(range, "first"), count = scu_json_get_int(range, "count");
    for (guint i = first; i < frames->len && i - first < count; i++) {
        const ScuLayer *frame = frames->pdata[i];
        g_autofree char *hold =
            frame->props.hold > 0 ? g_strdup_printf("×%d", frame->props.hold + 1) : NULL;
        json_object_array_add(
            list, scu_json_format("{'id': %u, 'name': %s, 'hold': %s, 'active': %i, 'picture': %p}",
                                  frame->id, frame->props.name, hold, frame == active,
                                  scu_layer_picture(scu_panel_editor(panel), frame, false)));
    }
    return list;
}

static json_object *click(void *panel, json_object *request)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(panel));
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    const ScuLayer *frame = scu_document_find(document, scu_json_get_int(request, "id"));
    guint index = 0;
    if (g_ptr_array_find(frames, frame, &index))
        scu_editor_run(scu_panel_editor(panel), "{'op': 'animation.go', 'frame': %u}", index);
    return NULL;
}

static void set_hold(void *panel)
{
    scu_editor_run(scu_panel_editor(panel), "{'op': 'animation.hold', 'hold': %d}",
                   (int)((Timeline *)panel)->hold);
}

static void choose_play_icon(void *panel, ScuControl *control)
{
    control->icon = scu_is_playing(scu_panel_editor(panel)) ? "pause" : "play";
}

static void turn_off(void *panel)
{
    scu_editor_run(scu_panel_editor(panel), "{'op': 'animation.set', 'enabled': false}");
}

/* --- Settings --- */

static const ScuChoice playbacks[] = {{N_("Loop"), NULL, "loop"},
                                      {N_("Ping-Pong"), NULL, "ping-pong"},
                                      {N_("Once"), NULL, "once"},
                                      {0}};

/* Playback goes on while these are adjusted; it settled the tool when it began. */
static json_object *timing_command(Timeline *self)
{
    if (!scu_is_playing(scu_panel_editor(self)))
        scu_editor_settle(scu_panel_editor(self));
    return scu_json_format("{'op': 'animation.set', 'playback': %s, 'frame_rate': %f, "
                           "'onion_count': %d, 'onion_opacity': %f}",
                           playbacks[self->playback].value, self->frame_rate,
                           (int)self->onion_count, self->onion_opacity);
}

static void preview_timing(void *panel)
{
    scu_editor_preview(scu_panel_editor(panel), timing_command(panel));
}

static void commit_timing(void *panel)
{
    scu_editor_commit(scu_panel_editor(panel), timing_command(panel));
}

static void set_fixed_layers(void *panel)
{
    Timeline *self = panel;
    scu_editor_run(scu_panel_editor(self),
                   "{'op': 'animation.set', 'fixed_background': %i, 'fixed_foreground': %i}",
                   self->fixed_background, self->fixed_foreground);
}

static void set_tints(void *panel)
{
    Timeline *self = panel;
    ScuColor before = self->onion_before, after = self->onion_after;
    before.a = after.a = self->tinted ? TINT_STRENGTH : 0;
    scu_editor_run(scu_panel_editor(self),
                   "{'op': 'animation.set', 'onion_before': %p, 'onion_after': %p}",
                   scu_json_color(before), scu_json_color(after));
}

static void tint_earlier(void *panel)
{
    ((Timeline *)panel)->onion_before = scu_kit_color(scu_panel_kit(panel));
    set_tints(panel);
}

static void tint_later(void *panel)
{
    ((Timeline *)panel)->onion_after = scu_kit_color(scu_panel_kit(panel));
    set_tints(panel);
}

static bool is_tinted(void *panel)
{
    return ((Timeline *)panel)->tinted;
}

/* --- The whole --- */

static void refresh(void *panel)
{
    Timeline *self = panel;
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    const ScuAnimation *animation = &document->canvas.animation;
    self->playback = animation->playback;
    self->frame_rate = animation->frame_rate;
    self->onion_count = animation->onion_count;
    self->onion_opacity = animation->onion_opacity;
    self->tinted = animation->onion_before.a > 0;
    self->onion_before = animation->onion_before;
    self->onion_after = animation->onion_after;
    self->onion_before.a = self->onion_after.a = 1;
    self->fixed_background = animation->fixed_background;
    self->fixed_foreground = animation->fixed_foreground;

    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    const ScuLayerProps *props = &active_frame(document)->props;
    int index = active_index(document, frames);
    self->hold = props->hold;
    g_free(self->position);
    self->position = index >= 0 ? g_strdup_printf(_("Frame %u of %u"), index + 1U, frames->len)
                                : g_strdup(props->name);
}

static void describe(void *panel, json_object *description)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(panel));
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    scu_json_add(description, "{'list': {'count': %u, 'revision': %u, 'focus': %d, 'focusId': %u}}",
                 frames->len, ((Timeline *)panel)->revision, active_index(document, frames),
                 active_frame(document)->id);
}

static void on_event(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    ((Timeline *)panel)->revision++;
    scu_panel_set_open(panel, scu_is_animated(scu_panel_editor(panel)));
}

#define MEMBER(name) .offset = offsetof(Timeline, name)

static const ScuControl settings[] = {
    {"playback", SCU_CONTROL_CHOICE, MEMBER(playback), .choices = playbacks,
     .changed = commit_timing},
    {"frame-rate", SCU_CONTROL_SLIDER, N_("Frames a Second"), MEMBER(frame_rate), .min = 1,
     .max = 60, SCU_UNIT_COUNT, .changed = preview_timing, .settled = commit_timing},
    {"onion-count", SCU_CONTROL_SLIDER, N_("Onion Skins"), MEMBER(onion_count), .max = 12,
     SCU_UNIT_COUNT, .changed = preview_timing, .settled = commit_timing},
    {"onion-opacity", SCU_CONTROL_SLIDER, N_("Their Opacity"), MEMBER(onion_opacity), .max = 1,
     SCU_UNIT_PERCENT, .changed = preview_timing, .settled = commit_timing},
    {"tinted", SCU_CONTROL_TOGGLE, N_("Tint Them"), MEMBER(tinted), .changed = set_tints},
    {"onion-before", SCU_CONTROL_SWATCH, N_("Earlier"),
     .help = N_("Give Earlier Frames the Present Colour"), MEMBER(onion_before),
     .changed = tint_earlier, .enabled = is_tinted},
    {"onion-after", SCU_CONTROL_SWATCH, N_("Later"),
     .help = N_("Give Later Frames the Present Colour"), MEMBER(onion_after), .changed = tint_later,
     .enabled = is_tinted},
    {"fixed-background", SCU_CONTROL_TOGGLE, N_("Lowest Layer Is a Background"),
     MEMBER(fixed_background), .changed = set_fixed_layers},
    {"fixed-foreground", SCU_CONTROL_TOGGLE, N_("Highest Layer Is a Foreground"),
     MEMBER(fixed_foreground), .changed = set_fixed_layers},
    {0},
};

static const ScuControl controls[] = {
    {"frame-previous", SCU_CONTROL_ACTION},
    {"play", SCU_CONTROL_ACTION, .adapt = choose_play_icon},
    {"frame-next", SCU_CONTROL_ACTION},
    {"position", SCU_CONTROL_LABEL, MEMBER(position)},
    {"hold", SCU_CONTROL_SLIDER, N_("Hold"), MEMBER(hold), .max = 120, SCU_UNIT_COUNT,
     SCU_SCALE_CUBIC, .settled = set_hold},
    {"frame-earlier", SCU_CONTROL_ACTION},
    {"frame-later", SCU_CONTROL_ACTION},
    {"frame-delete", SCU_CONTROL_ACTION},
    {"frame-duplicate", SCU_CONTROL_ACTION},
    {"frame-add", SCU_CONTROL_ACTION},
    {"settings", SCU_CONTROL_MENU, N_("Speed and Onion Skins"), "onion", .members = settings},
    {"close", SCU_CONTROL_BUTTON, N_("Turn Animation Off"), "close", .changed = turn_off},
    {0},
};

static const ScuPanelRequest requests[] = {{"rows", list_frames}, {"click", click}, {0}};

const ScuPanelClass scu_timeline = {
    "timeline",
    .place = SCU_PLACE_BOTTOM,
    .size = sizeof(Timeline),
    .controls = controls,
    .requests = requests,
    .events = SCU_EVENT_DOCUMENT | SCU_EVENT_PROFILE,
    .on_event = on_event,
    .refresh = refresh,
    .describe = describe,
    .thumbnail = scu_layer_thumbnail,
};
