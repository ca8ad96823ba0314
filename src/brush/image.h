/* The pictures in a brush: its tips and its grain. One never changes, and any thread may use it. */
#pragma once

#include <scumble/core.h>

enum { SCU_MAX_BRUSH_IMAGE_SIDE = 8192 };

typedef struct ScuPyramid ScuPyramid;

typedef struct {
    gatomicrefcount references;
    int width, height;
    /* 1: coverage, where 255 is full paint in a tip and a peak of the paper in a grain.
     * 4: straight RGBA, for a tip that brings its own colours. */
    int channels;
    GBytes *pixels;          /* 8 bits a channel, in rows with no padding */
    ScuPyramid *pyramids[2]; /* made when first painted with, as a tip and as a grain */
} ScuBrushImage;

/* Takes the pixels. Each side is from 1 to SCU_MAX_BRUSH_IMAGE_SIDE. */
ScuBrushImage *scu_brush_image_new(int width, int height, int channels, GBytes *taken);
ScuBrushImage *scu_brush_image_ref(ScuBrushImage *image);
void scu_brush_image_unref(ScuBrushImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBrushImage, scu_brush_image_unref)
