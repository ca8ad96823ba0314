#include "layers/thumbnail.h"

#include "widgets/fitted-picture.h"

#include <scumble/look.h>

enum { MOST_KEPT = 600 };

G_DECLARE_FINAL_TYPE(StudioThumbnail, studio_thumbnail, STUDIO, THUMBNAIL, StudioFittedPicture)

struct _StudioThumbnail {
    StudioFittedPicture parent;
    Studio *studio;
    ScuLayerId layer;
    bool mask;
    uint64_t shown; /* the fingerprint of its picture, or 0 */
};

G_DEFINE_FINAL_TYPE(StudioThumbnail, studio_thumbnail, studio_fitted_picture_get_type())

/* One for each studio. Rows of a list are used again, so pictures are kept apart from widgets. */
typedef struct {
    GHashTable *pictures; /* from a fingerprint to a GdkTexture, or to NULL after a failure */
    GQueue waiting;       /* of thumbnails, the latest to ask first */
    bool working;
} Workshop;

typedef struct {
    StudioThumbnail *thumbnail;
    ScuDocument *document;
    ScuLook look;
    uint64_t fingerprint;
    GdkTexture *texture;
} Order;

static void drop_texture(void *texture)
{
    if (texture)
        g_object_unref(texture);
}

static void free_workshop(void *data)
{
    g_hash_table_unref(((Workshop *)data)->pictures);
    g_free(data);
}

static Workshop *workshop_of(Studio *studio)
{
    Workshop *workshop = g_object_get_data(G_OBJECT(studio), "thumbnails");
    if (!workshop) {
        workshop = g_new0(Workshop, 1);
        workshop->pictures =
            g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, drop_texture);
        g_object_set_data_full(G_OBJECT(studio), "thumbnails", workshop, free_workshop);
    }
    return workshop;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_share(uint64_t hash, double share)
{
    return mix(hash, (uint64_t)llrint(share * 65536));
}

/* A group looks as its children's properties make it. */
static uint64_t mix_children(uint64_t hash, const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *child = scu_layer_child(group, i);
        const ScuLayerProps *props = scu_layer_props(child);
        hash = mix(hash, (uint64_t)scu_layer_id(child) << 32 | props->blend << 3 |
                             props->visible << 2 | props->clip << 1 | props->mask_enabled);
        hash =
            mix_share(mix_share(hash, props->opacity * props->fill_opacity), props->mask_density);
        hash = mix_children(mix_share(hash, props->mask_unpainted), child);
    }
    return hash;
}

static ScuLook look_of(StudioThumbnail *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int side = MAX(gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    return (ScuLook){self->layer, self->mask,
                     .max_side = side * gtk_widget_get_scale_factor(widget)};
}

/* Differs whenever the picture would; 0 if there is nothing to show. */
static uint64_t fingerprint(StudioThumbnail *self)
{
    const ScuDocument *document = studio_document(self->studio);
    if (!document)
        return 0;
    const ScuLayer *layer =
        self->layer ? scu_document_find(document, self->layer) : scu_document_root(document);
    if (!layer || (self->mask && !scu_layer_props(layer)->has_mask))
        return 0;
    const ScuCanvas *canvas = scu_document_canvas(document);
    uint64_t hash = mix(mix(self->mask, scu_layer_paint_revision(layer)), look_of(self).max_side);
    hash = mix(mix(mix(hash, canvas->width), canvas->height), (uintptr_t)canvas->profile);
    hash = mix_share(mix(hash, self->layer), scu_layer_props(layer)->mask_unpainted);
    ScuColor paper = self->layer ? (ScuColor){0} : canvas->background;
    hash = mix_share(mix_share(mix_share(mix_share(hash, paper.r), paper.g), paper.b), paper.a);
    return mix_children(hash, layer) | 1;
}

static bool draw_picture(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                         GError **error)
{
    Order *order = data;
    int width = 0, height = 0;
    g_autoptr(GBytes) pixels =
        scu_document_look(order->document, order->look, &width, &height, progress, error);
    if (pixels)
        order->texture = studio_texture_from_rgba(pixels, width, height);
    return pixels != NULL;
}

static void free_order(void *data)
{
    Order *order = data;
    g_object_unref(order->thumbnail);
    scu_document_unref(order->document);
    drop_texture(order->texture);
    g_free(order);
}

static void take_next_order(Studio *studio);

static void picture_drawn(void *studio, void *data, G_GNUC_UNUSED const GError *error)
{
    Order *order = data;
    Workshop *workshop = workshop_of(studio);
    if (g_hash_table_size(workshop->pictures) > MOST_KEPT)
        g_hash_table_remove_all(workshop->pictures);
    /* Even if the paint has moved on, it is nearer than what is on show. */
    if (order->thumbnail->layer == order->look.layer && order->texture)
        studio_fitted_picture_set(order->thumbnail, order->texture);
    g_hash_table_remove(workshop->pictures, &order->thumbnail->shown);
    g_hash_table_insert(workshop->pictures, g_memdup2(&order->fingerprint, sizeof(uint64_t)),
                        g_steal_pointer(&order->texture));
    gtk_widget_queue_draw(GTK_WIDGET(order->thumbnail));
    workshop->working = false;
    take_next_order(studio);
}

static void take_next_order(Studio *studio)
{
    Workshop *workshop = workshop_of(studio);
    while (!workshop->working && workshop->waiting.length > 0) {
        StudioThumbnail *thumbnail = g_queue_pop_head(&workshop->waiting);
        uint64_t wanted = fingerprint(thumbnail);
        if (!wanted || !gtk_widget_get_mapped(GTK_WIDGET(thumbnail)))
            continue;
        Order order = {g_object_ref(thumbnail), scu_document_ref(studio_document(studio)),
                       look_of(thumbnail), wanted};
        workshop->working = true;
        studio_engine_post(studio->engine, &(StudioJob){draw_picture, picture_drawn, studio,
                                                        g_memdup2(&order, sizeof order), free_order,
                                                        .aside = true, .silent = true});
    }
}

static void refresh(StudioFittedPicture *picture)
{
    StudioThumbnail *self = STUDIO_THUMBNAIL(picture);
    Workshop *workshop = workshop_of(self->studio);
    uint64_t wanted = fingerprint(self);
    void *texture = NULL;
    if (!wanted || wanted == self->shown)
        return;
    if (g_hash_table_lookup_extended(workshop->pictures, &wanted, NULL, &texture)) {
        self->shown = wanted;
        studio_fitted_picture_set(self, texture);
    } else {
        g_queue_remove(&workshop->waiting, self);
        g_queue_push_head(&workshop->waiting, self);
        take_next_order(self->studio);
    }
}

static void document_changed(StudioThumbnail *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || fingerprint(self) != self->shown)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

void studio_thumbnail_show(GtkWidget *thumbnail, ScuLayerId layer, bool mask)
{
    StudioThumbnail *self = STUDIO_THUMBNAIL(thumbnail);
    if (self->layer == layer && self->mask == mask)
        return;
    self->layer = layer;
    self->mask = mask;
    self->shown = 0;
    studio_fitted_picture_set(self, NULL);
    gtk_widget_queue_draw(thumbnail);
}

static void unmap(GtkWidget *widget)
{
    g_queue_remove(&workshop_of(STUDIO_THUMBNAIL(widget)->studio)->waiting, widget);
    GTK_WIDGET_CLASS(studio_thumbnail_parent_class)->unmap(widget);
}

static void studio_thumbnail_class_init(StudioThumbnailClass *class)
{
    GTK_WIDGET_CLASS(class)->unmap = unmap;
    STUDIO_FITTED_PICTURE_CLASS(class)->refresh = refresh;
}

static void studio_thumbnail_init(StudioThumbnail *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "thumbnail");
}

GtkWidget *studio_thumbnail_new(Studio *studio, int width, int height)
{
    StudioThumbnail *self = g_object_new(studio_thumbnail_get_type(), "width-request", width,
                                         "height-request", height, NULL);
    self->studio = studio;
    studio_watch(studio->engine, "changed", document_changed, self);
    return GTK_WIDGET(self);
}
