#include "brushes/brush-row.h"

#include "brushes/brush-editor.h"
#include "brushes/brush-files.h"
#include "brushes/brush-preview.h"
#include "widgets/controls.h"
#include "widgets/lists.h"

G_DECLARE_FINAL_TYPE(StudioBrushRow, studio_brush_row, STUDIO, BRUSH_ROW, AdwBin)

struct _StudioBrushRow {
    AdwBin parent;
    Studio *studio;
    char *name;
    bool favorite;
    GtkWidget *button, *title, *preview, *star;
};

G_DEFINE_FINAL_TYPE(StudioBrushRow, studio_brush_row, ADW_TYPE_BIN)

static bool is_in_hand(StudioBrushRow *self)
{
    return g_strcmp0(self->name, studio_brush_in_hand(self->studio)) == 0;
}

static void refresh(StudioBrushRow *self)
{
    studio_set_style(GTK_WIDGET(self), "active", is_in_hand(self));
    studio_set_style(self->star, "favorite", self->favorite);
    studio_set_icon(self->star, self->favorite ? "starred" : "star");
}

static void clicked(StudioBrushRow *self)
{
    if (is_in_hand(self))
        studio_edit_brush(self->studio);
    else
        studio_choose_brush(self->studio, self->name);
}

static void toggle_favorite(StudioBrushRow *self)
{
    g_autoptr(GError) error = NULL;
    if (scu_library_set_favorite(self->name, !self->favorite, &error))
        self->favorite = !self->favorite;
    else
        studio_problem(self->studio, "%s", error->message);
    refresh(self);
}

static gboolean describe(StudioBrushRow *self, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                         G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    StudioKit *kit = self->studio->kit;
    const char *words = scu_brush_description(studio_kit_brush(kit, studio_kit_mode(kit)));
    gtk_tooltip_set_text(tooltip, words);
    return is_in_hand(self) && *words;
}

void studio_brush_row_show(GtkWidget *row, void *item)
{
    StudioBrushRow *self = STUDIO_BRUSH_ROW(row);
    g_free(self->name);
    self->name = g_strdup(gtk_string_object_get_string(item));
    g_autofree char *title = scu_library_title(self->name);
    gtk_label_set_text(GTK_LABEL(self->title), title);
    studio_brush_preview_show(self->preview, self->name);
    g_auto(GStrv) favorites = scu_library_favorites();
    self->favorite = g_strv_contains((const char *const *)favorites, self->name);
    refresh(self);
}

static void finalize(GObject *object)
{
    g_free(STUDIO_BRUSH_ROW(object)->name);
    G_OBJECT_CLASS(studio_brush_row_parent_class)->finalize(object);
}

static void studio_brush_row_class_init(StudioBrushRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void studio_brush_row_init(StudioBrushRow *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "brush-row");
}

GtkWidget *studio_brush_row_new(Studio *studio)
{
    StudioBrushRow *self = g_object_new(studio_brush_row_get_type(), NULL);
    self->studio = studio;
    GtkWidget *content = studio_column(0);
    self->title = studio_add(content, studio_label(NULL, NULL));
    g_object_set(self->title, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "margin-end",
                 24, NULL);
    self->preview = studio_add(content, studio_brush_preview_new(studio, 54));
    self->button = g_object_new(GTK_TYPE_BUTTON, "child", content, "focus-on-click", FALSE,
                                "has-tooltip", TRUE, NULL);
    gtk_widget_add_css_class(self->button, "stroke");
    self->star = studio_icon_button("star", _("Favourite"));
    g_object_set(self->star, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(self->star, "star");

    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->button, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->star);
    adw_bin_set_child(ADW_BIN(self), overlay);
    studio_watch(self->button, "clicked", clicked, self);
    studio_watch(self->button, "query-tooltip", describe, self);
    studio_watch(self->star, "clicked", toggle_favorite, self);
    studio_watch(studio->kit, "brush-changed", refresh, self);
    return GTK_WIDGET(self);
}
