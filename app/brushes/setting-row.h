/* The controls for one of a brush's settings, made from its entry in the settings table. */
#pragma once

#include "core/studio.h"

/* Takes the changes, which are as for scu_brush_with_settings(). */
typedef void (*StudioBrushChangeFunc)(void *owner, json_object *changes);

typedef struct {
    json_object *table;  /* from scu_brush_settings_describe() */
    json_object *values; /* from scu_brush_settings(), and kept up to date by the owner */
    StudioBrushChangeFunc change;
    void *owner;
} StudioBrushSettings;

/* The settings must outlive the row. */
GtkWidget *studio_setting_row_new(const StudioBrushSettings *settings, const char *name);
/* The part of such a row in which inputs, such as pressure, are made to bend the setting. */
GtkWidget *studio_setting_curves_new(const StudioBrushSettings *settings, const char *name);
json_object *studio_setting_schema(const StudioBrushSettings *settings, const char *name);
json_object *studio_setting_curves(const StudioBrushSettings *settings, const char *name);
