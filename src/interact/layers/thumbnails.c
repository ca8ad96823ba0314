/* Averaging a large canvas down to forty pixels leaves next to nothing of a thin line. So a layer's
 * thumbnail is strengthened, by as much as a typical pixel of it has lost against the real paint
 * there. Washes and flats lose nothing, and stay as they are. */
#include "interact/layers/thumbnails.h"

#include "base/mix.h"
#include "document/document.h"
#include "formats/picture.h"
#include "look/look.h"

#include <scumble/formats.h>

/* How much of its real strength a typical line is given. */
static const double LINE_STRENGTH = 0.6;
/* Paint that is lighter than this on the whole is shown on dark checks. */
static const double LIGHT_PAINT = 0.85;

/* A picture that changes with every stroke. It is counted, and the lock guards the cache. */
typedef struct {
    GMutex lock;
    ScuLookCache *cache;
} LivePicture;

typedef struct {
    ScuDocument *document;
    GBytes *screen_profile;
    ScuLook look;
    LivePicture *live; /* or NULL */
} Subject;

typedef struct {
    ScuColor *pixels;
    int width, height;
} Image;

static void image_clear(Image *image)
{
    g_free(image->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_clear)

/* At 16 bits, as a hairline's share of a pixel may be less than 1/255. */
static bool take_look(LivePicture *live, const ScuDocument *document, ScuLook look, Image *image,
                      ScuProgress *progress, GError **error)
{
    g_auto(ScuLookImage) taken = {0};
    g_autoptr(GMutexLocker) locker = live ? g_mutex_locker_new(&live->lock) : NULL;
    if (!scu_look_take_again(live ? live->cache : NULL, document, look, &taken, progress, error))
        return false;
    g_autofree uint16_t *samples =
        scu_picture_pixels(&(ScuPicture){taken.rect, .tiles = taken.tiles}, 16, error);
    if (!samples)
        return false;
    size_t area = scu_rect_area(taken.rect);
    *image = (Image){g_new(ScuColor, area), taken.rect.width, taken.rect.height};
    for (size_t i = 0; i < area; i++) {
        const uint16_t *s = samples + 4 * i;
        image->pixels[i] =
            (ScuColor){s[0] / 65535.0, s[1] / 65535.0, s[2] / 65535.0, s[3] / 65535.0};
    }
    return true;
}

/* --- Strengthening thin paint --- */

/* A mask is opaque, so its paint is how far it is from the grey of its unpainted parts. */
typedef struct {
    bool is_mask;
    double unpainted;
} Measure;

static double strength_of(Measure measure, ScuColor pixel)
{
    return measure.is_mask ? fabs(pixel.g - measure.unpainted) : pixel.a;
}

static ScuColor strengthened(Measure measure, ScuColor pixel, double gain)
{
    if (!measure.is_mask)
        return (ScuColor){pixel.r, pixel.g, pixel.b, pixel.a * gain};
    double grey = measure.unpainted + (pixel.g - measure.unpainted) * gain;
    return (ScuColor){grey, grey, grey, 1};
}

typedef struct {
    double strength;
    int index;
} Ranked;

static int by_strength(const void *a, const void *b)
{
    double difference = ((const Ranked *)a)->strength - ((const Ranked *)b)->strength;
    return (difference > 0) - (difference < 0);
}

/* The median of the painted pixels; of no strength if there are none. */
static Ranked typical_pixel(const Image *image, Measure measure)
{
    const double rounding_error = 1e-4;
    g_autoptr(GArray) painted = g_array_new(false, false, sizeof(Ranked));
    for (int i = 0; i < image->width * image->height; i++) {
        Ranked pixel = {strength_of(measure, image->pixels[i]), i};
        if (pixel.strength > rounding_error)
            g_array_append_val(painted, pixel);
    }
    g_array_sort(painted, by_strength);
    return painted->len > 0 ? g_array_index(painted, Ranked, painted->len / 2) : (Ranked){0};
}

static ScuRect area_under(const Image *image, int index, const ScuCanvas *canvas)
{
    int x = index % image->width, y = index / image->width;
    double across = (double)canvas->width / image->width;
    double down = (double)canvas->height / image->height;
    return scu_rect_from_edges((int)(x * across), (int)(y * down), (int)ceil((x + 1) * across),
                               (int)ceil((y + 1) * down));
}

static bool strengthen(Image *image, const Subject *subject, ScuProgress *progress, GError **error)
{
    const ScuLayer *layer = scu_document_find(subject->document, subject->look.layer);
    Measure measure = {subject->look.mask, scu_layer_props(layer)->mask_unpainted};
    Ranked typical = typical_pixel(image, measure);
    if (typical.strength == 0 || typical.strength >= LINE_STRENGTH)
        return true;

    const int closest_side = 256;
    ScuLook close_up = {subject->look.layer, subject->look.mask,
                        area_under(image, typical.index, scu_document_canvas(subject->document)),
                        closest_side};
    g_auto(Image) paint = {0};
    if (!take_look(NULL, subject->document, close_up, &paint, progress, error))
        return false;
    double peak = 0;
    for (int i = 0; i < paint.width * paint.height; i++)
        peak = fmax(peak, strength_of(measure, paint.pixels[i]));

    double gain = LINE_STRENGTH * peak / typical.strength;
    for (int i = 0; gain > 1 && i < image->width * image->height; i++) {
        double strength = strength_of(measure, image->pixels[i]);
        if (strength > 0 && strength < peak)
            image->pixels[i] = strengthened(measure, image->pixels[i], fmin(gain, peak / strength));
    }
    return true;
}

/* --- The checks behind it --- */

static bool is_light(const Image *image)
{
    double light = 0, paint = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        ScuColor pixel = image->pixels[i];
        light += (0.3 * pixel.r + 0.59 * pixel.g + 0.11 * pixel.b) * pixel.a;
        paint += pixel.a;
    }
    return light > LIGHT_PAINT * paint;
}

static uint8_t *lay_on_checks(const Image *image)
{
    static const double greys[2][2] = {{0.96, 0.9}, {0.36, 0.31}};
    const double *checks = greys[is_light(image)];
    int side = CLAMP(MAX(image->width, image->height) / 10, 2, 10);
    uint8_t *rgba = g_malloc_n((size_t)image->width * image->height, 4), *out = rgba;
    for (int i = 0; i < image->width * image->height; i++) {
        ScuColor pixel = image->pixels[i];
        double grey = checks[(i % image->width / side + i / image->width / side) % 2];
        const double channels[] = {pixel.r, pixel.g, pixel.b};
        for (int c = 0; c < 3; c++)
            *out++ = (uint8_t)lrint(255 * (grey + (channels[c] - grey) * pixel.a));
        *out++ = 255;
    }
    return rgba;
}

/* --- Live pictures. Without them, a dab on a large layer would have all of it read again. --- */

typedef struct {
    ScuPanel panel;
    GHashTable *pictures; /* by their panel and their kind */
} LivePictures;

static void clear_live_picture(void *picture)
{
    scu_look_cache_free(((LivePicture *)picture)->cache);
    g_mutex_clear(&((LivePicture *)picture)->lock);
}

static void release_live_picture(void *picture)
{
    g_atomic_rc_box_release_full(picture, clear_live_picture);
}

static void forget_live_pictures(void *panel)
{
    g_clear_pointer(&((LivePictures *)panel)->pictures, g_hash_table_unref);
}

static void painting_opened(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    forget_live_pictures(panel);
}

static const ScuPanelClass live_pictures = {
    "live-pictures", .size = sizeof(LivePictures), .clear = forget_live_pictures,
    .events = SCU_EVENT_OPENED, .on_event = painting_opened};

/* A new reference; NULL unless the look is of the painting, the active layer or its outermost
 * group. */
static LivePicture *find_live_picture(const ScuPanel *panel, ScuLook look)
{
    const ScuDocument *document = scu_editor_document(panel->editor);
    const ScuLayer *top =
        scu_layer_child(document->root, scu_document_top_index(document, document->active));
    const char *kind = !look.layer                      ? "painting"
                       : look.layer == document->active ? "active"
                       : look.layer == top->id          ? "top"
                                                        : NULL;
    if (!kind)
        return NULL;
    LivePictures *self = scu_panel_get(panel->editor, &live_pictures);
    if (!self->pictures)
        self->pictures =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_live_picture);
    g_autofree char *key = g_strdup_printf("%s %s %d", panel->class->name, kind, look.mask);
    LivePicture *picture = g_hash_table_lookup(self->pictures, key);
    if (!picture) {
        picture = g_atomic_rc_box_new0(LivePicture);
        g_mutex_init(&picture->lock);
        picture->cache = scu_look_cache_new();
        g_hash_table_insert(self->pictures, g_steal_pointer(&key), picture);
    }
    return g_atomic_rc_box_acquire(picture);
}

/* --- Drawing --- */

static GBytes *draw(void *data, int *width, int *height, ScuProgress *progress, GError **error)
{
    Subject *subject = data;
    const ScuCanvas *canvas = scu_document_canvas(subject->document);
    double scale = fmin((double)*width / canvas->width, (double)*height / canvas->height);
    subject->look.max_side = (int)fmax(round(scale * MAX(canvas->width, canvas->height)), 1);
    g_auto(Image) image = {0};
    if (!take_look(subject->live, subject->document, subject->look, &image, progress, error) ||
        (subject->look.layer && !strengthen(&image, subject, progress, error)))
        return NULL;
    size_t area = (size_t)image.width * image.height;
    uint8_t *rgba = lay_on_checks(&image);
    scu_rgba_convert(rgba, area, NULL, subject->screen_profile);
    *width = image.width;
    *height = image.height;
    return g_bytes_new_take(rgba, area * 4);
}

static void free_subject(void *data)
{
    Subject *subject = data;
    scu_document_unref(subject->document);
    g_bytes_unref(subject->screen_profile);
    g_clear_pointer(&subject->live, release_live_picture);
    g_free(subject);
}

ScuThumbnail scu_layer_thumbnail(void *panel, json_object *picture)
{
    ScuEditor *editor = scu_panel_editor(panel);
    GBytes *screen = scu_editor_screen_profile(editor);
    if (!scu_editor_document(editor))
        return (ScuThumbnail){0};
    Subject subject = {scu_document_ref(scu_editor_document(editor)),
                       screen ? g_bytes_ref(screen) : NULL,
                       {scu_json_get_int(picture, "layer"), scu_json_get_bool(picture, "mask")}};
    subject.live = find_live_picture(panel, subject.look);
    return (ScuThumbnail){draw, g_memdup2(&subject, sizeof subject), free_subject};
}

json_object *scu_layer_picture(ScuEditor *editor, const ScuLayer *layer, bool mask)
{
    const ScuDocument *document = scu_editor_document(editor);
    const ScuCanvas *canvas = scu_document_canvas(document);
    ScuColor paper = layer ? (ScuColor){0} : canvas->background;
    const double looks[] = {canvas->width, canvas->height, paper.r, paper.g, paper.b, paper.a};
    uint64_t revision = scu_layer_paint_revision(layer ? layer : scu_document_root(document));
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++)
        revision = scu_mix(revision, llrint(looks[i] * 65536));
    revision = scu_mix(revision, (uintptr_t)canvas->profile);
    revision = scu_mix(revision, (uintptr_t)scu_editor_screen_profile(editor));
    /* An animation shows the frame that holds the active layer. */
    if (!layer && canvas->animation.enabled)
        revision = scu_mix(revision, scu_document_active(document));
    /* As text, since a JSON number may not hold 64 bits. */
    g_autofree char *text = g_strdup_printf("%" G_GINT64_MODIFIER "x", revision);
    return scu_json_format("{'layer': %u, 'mask': %i, 'revision': %s}",
                           layer ? scu_layer_id(layer) : 0, mask, text);
}
