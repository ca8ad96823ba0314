/* A ScuStudio on GLib's main loop. What the studio asks of its host comes as signals:
 *
 *     "redraw"   (unsigned parts)
 *     "panel"    (const char *name, json_object *description)
 *     "request"  (int id, json_object *request)
 */
#pragma once

#include "widgets/basics.h"

#include <scumble/studio.h>

G_DECLARE_FINAL_TYPE(StudioHost, studio_host, STUDIO, HOST, GObject)

/* Given a parent, it is the pad of that panel. */
StudioHost *studio_host_new(StudioHost *parent, const char *panel);
/* Frees the studio, whoever still holds the host. */
void studio_host_stop(StudioHost *self);
/* NULL once it has stopped. */
ScuStudio *studio_host_studio(StudioHost *self);
