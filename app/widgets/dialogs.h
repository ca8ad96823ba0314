/* Asking the painter for a file or a name. The answer's function is not called if they cancel or
 * the owner, a GObject, has gone. */
#pragma once

#include "core/studio.h"

typedef void (*StudioAnswerFunc)(void *owner, const char *answer);

/* A new filter for extensions, in any case, in a list ended by NULL. */
GtkFileFilter *studio_file_filter(const char *name, const char *const *extensions);
/* The same for every file that can be opened as a painting. */
GtkFileFilter *studio_picture_filter(void);
GtkFileFilter *studio_profile_filter(void);

/* These take the filter, and answer with a path: with `several`, once for each file. */
void studio_ask_to_open(Studio *studio, const char *title, GtkFileFilter *filter, bool several,
                        StudioAnswerFunc answer, void *owner);
void studio_ask_to_save(Studio *studio, const char *title, const char *name, GtkFileFilter *filter,
                        StudioAnswerFunc answer, void *owner);
void studio_ask_for_folder(Studio *studio, const char *title, StudioAnswerFunc answer, void *owner);

void studio_ask_for_name(Studio *studio, const char *heading, const char *name,
                         StudioAnswerFunc answer, void *owner);
/* Tells something too long for a toast. */
void studio_tell(Studio *studio, const char *heading, const char *body);

/* Has the widget take files that are dropped on it, and answer with each one's path. */
void studio_accept_files(GtkWidget *widget, StudioAnswerFunc answer);
