/* The pictures in a brush: its tips and its grain. One never changes, and any thread may use it. */
#pragma once

#include <scumble/core.h>

enum { SCU_MAX_BRUSH_IMAGE_SIDE = 8192 };

typedef struct ScuMipmap ScuMipmap;
typedef struct ScuGrainTraits ScuGrainTraits;

typedef struct {
    gatomicrefcount references;
    int width, height;
    /* 1: coverage, where 255 is full paint in a tip and a peak of the paper in a grain.
     * 4: straight RGBA, for a tip that brings its own colours. */
    int channels;
    GBytes *pixels;         /* 8 bits a channel, in rows with no padding */
    ScuMipmap *mipmaps[2];  /* as a tip and as a grain: see brush/mipmap.h */
    ScuGrainTraits *traits; /* found on first use: see brush/grain.c */
} ScuBrushImage;

/* Takes the pixels. Each side is from 1 to SCU_MAX_BRUSH_IMAGE_SIDE. */
ScuBrushImage *scu_brush_image_new(int width, int height, int channels, GBytes *taken);
/* The part must lie within it. */
ScuBrushImage *scu_brush_image_crop(const ScuBrushImage *image, ScuRect part);
ScuBrushImage *scu_brush_image_ref(ScuBrushImage *image);
void scu_brush_image_unref(ScuBrushImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBrushImage, scu_brush_image_unref)
