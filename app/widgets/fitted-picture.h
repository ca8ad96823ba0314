/* A picture as large as fits in the widget, with round corners, over checks where it is clear. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_DERIVABLE_TYPE(StudioFittedPicture, studio_fitted_picture, STUDIO, FITTED_PICTURE,
                         GtkWidget)

struct _StudioFittedPictureClass {
    GtkWidgetClass parent;
    /* Optional: is called each time that the widget is about to be drawn. */
    void (*refresh)(StudioFittedPicture *picture);
};

/* That is its least size. */
GtkWidget *studio_fitted_picture_new(int width, int height);
/* The texture may be NULL. */
void studio_fitted_picture_set(void *picture, GdkTexture *texture);

/* From rows of straight 8-bit RGBA. */
GdkTexture *studio_texture_from_rgba(GBytes *pixels, int width, int height);
