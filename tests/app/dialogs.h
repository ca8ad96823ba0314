/* Working the studio's forms, file choosers and drop targets. */
#pragma once

#include "app/rig.h"

/* The control beside that title in a form. */
GtkWidget *form_control(const char *title);
void form_choose(const char *title, const char *option);
/* Presses the button with that label, without the trouble of moving the mouse there. */
void press(Rig *rig, const char *label);
/* Types a name into the dialog that asks for one, and accepts it. */
void give_name(Rig *rig, const char *name);
/* Answers the dialog that asks where to save. */
void give_file(Rig *rig, const char *path);
/* Paths, ended by NULL, on the widget or on the nearest one around it that takes files. */
void drop_files(Rig *rig, GtkWidget *widget, const char *const *paths);

/* The last toast must have these words. */
void expect_told(Rig *rig, const char *words);

/* A path in the gallery's folder. */
char *in_gallery(const char *title);
/* Writes a picture of one colour, 60 × 40, in the test's folder and the name's format. */
char *make_picture(const char *name, const char *color);
/* A session that has opened the file. */
ScuSession *open_file(const char *path);
