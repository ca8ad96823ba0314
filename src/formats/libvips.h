/* libvips brings a hundred libraries with it and takes tens of milliseconds to start, so it is not
 * linked but loaded when a file first needs it. Thread-safe. */
#pragma once

#include <scumble/core.h>
#include <vips/vips.h>

#define SCU_LIBVIPS_FUNCTIONS(X)                                                                   \
    X(g_object_unref)                                                                              \
    X(vips_area_unref)                                                                             \
    X(vips_blob_new)                                                                               \
    X(vips_cache_set_max)                                                                          \
    X(vips_call)                                                                                   \
    X(vips_error_buffer_copy)                                                                      \
    X(vips_image_generate)                                                                         \
    X(vips_image_get_array_int)                                                                    \
    X(vips_image_get_blob)                                                                         \
    X(vips_image_get_int)                                                                          \
    X(vips_image_get_n_pages)                                                                      \
    X(vips_image_get_orientation)                                                                  \
    X(vips_image_get_page_height)                                                                  \
    X(vips_image_get_string)                                                                       \
    X(vips_image_get_typeof)                                                                       \
    X(vips_image_init_fields)                                                                      \
    X(vips_image_new)                                                                              \
    X(vips_image_pipelinev)                                                                        \
    X(vips_image_set_array_int)                                                                    \
    X(vips_image_set_blob_copy)                                                                    \
    X(vips_image_set_int)                                                                          \
    X(vips_init)                                                                                   \
    X(vips_region_new)                                                                             \
    X(vips_region_prepare)

typedef struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define SCU_LIBVIPS_MEMBER(name) __typeof__(name) *name;
    SCU_LIBVIPS_FUNCTIONS(SCU_LIBVIPS_MEMBER)
#undef SCU_LIBVIPS_MEMBER
} ScuLibvips;

/* Filled in by the first scu_libvips_load() that succeeds. */
extern ScuLibvips scu_libvips;
bool scu_libvips_load(GError **error);

/* Fails with the sentence, and then the reason that libvips gave. */
bool scu_libvips_fail(GError **error, ScuError code, const char *sentence);

/* Of a region of whole rows. The macro for this would need libvips to be linked. */
static inline uint8_t *scu_libvips_row(const VipsRegion *region, int y)
{
    return region->data + (y - region->valid.top) * VIPS_REGION_LSKIP(region);
}

typedef VipsImage ScuVipsImage;
typedef VipsRegion ScuVipsRegion;
typedef VipsArea ScuVipsArea;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVipsImage, scu_libvips.g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVipsRegion, scu_libvips.g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVipsArea, scu_libvips.vips_area_unref)
