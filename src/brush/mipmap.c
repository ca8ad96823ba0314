#include "brush/mipmap.h"

enum { LEVELS = 18 }; /* enough to bring the largest image down to nothing */

static const float most_texels_a_pixel = 1.4F;

typedef struct {
    int width, height;
    GBytes *texels; /* interleaved as the image is, but premultiplied */
    ScuLevel *level;
} Reduction;

struct ScuMipmap {
    int channels;
    bool repeats;
    float reach;
    GMutex lock;
    Reduction reductions[LEVELS][LEVELS]; /* by halvings across, then down */
};

static GBytes *premultiplied(const ScuBrushImage *image)
{
    if (image->channels == 1)
        return g_bytes_ref(image->pixels);
    size_t size;
    const uint8_t *straight = g_bytes_get_data(image->pixels, &size);
    uint8_t *texels = g_memdup2(straight, size);
    for (uint8_t *texel = texels; texel < texels + size; texel += SCU_CHANNELS) {
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            texel[channel] = (uint8_t)((texel[channel] * texel[SCU_A] + 127) / 255);
    }
    return g_bytes_new_take(texels, size);
}

static float measure_reach(const ScuBrushImage *image)
{
    const uint8_t *alphas = g_bytes_get_data(image->pixels, NULL);
    alphas += image->channels - 1;
    double farthest = 0;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = alphas + (size_t)y * image->width * image->channels;
        int clear = 0; /* texels at both ends */
        while (2 * clear < image->width && !row[clear * image->channels] &&
               !row[(image->width - 1 - clear) * image->channels])
            clear++;
        if (2 * clear >= image->width)
            continue;
        int from_edge = MIN(y, image->height - 1 - y);
        farthest = fmax(farthest,
                        hypot(1 - 2.0 * clear / image->width, 1 - 2.0 * from_edge / image->height));
    }
    return (float)farthest;
}

static ScuMipmap *mipmap_of(ScuBrushImage *image, bool repeats)
{
    ScuMipmap **slot = &image->mipmaps[repeats];
    if (g_once_init_enter(slot)) {
        ScuMipmap *mipmap = g_new0(ScuMipmap, 1);
        mipmap->channels = image->channels;
        mipmap->repeats = repeats;
        mipmap->reach = measure_reach(image);
        g_mutex_init(&mipmap->lock);
        mipmap->reductions[0][0] = (Reduction){image->width, image->height, premultiplied(image)};
        g_once_init_leave(slot, mipmap);
    }
    return *slot;
}

void scu_mipmap_free(ScuMipmap *mipmap)
{
    if (!mipmap)
        return;
    for (int i = 0; i < LEVELS * LEVELS; i++) {
        Reduction *reduction = &mipmap->reductions[i / LEVELS][i % LEVELS];
        g_bytes_unref(reduction->texels);
        for (int channel = 0; reduction->level && channel < SCU_CHANNELS; channel++)
            g_free(reduction->level->entries[channel]);
        g_free(reduction->level);
    }
    g_mutex_clear(&mipmap->lock);
    g_free(mipmap);
}

float scu_image_reach(ScuBrushImage *image)
{
    return mipmap_of(image, false)->reach;
}

/* What halving.h asks for. */
typedef uint16_t whole;
#define FORMULA static inline
#include "compose/halving.h"

static inline uint8_t mean_of(uint8_t a, uint8_t b)
{
    return (uint8_t)mean_of_two_channels(a, a, b, b);
}

/* Here and along a row, an odd one out is paired with the first if the picture repeats, and with
 * nothing if not. */
static void halve_height(uint8_t *to, const uint8_t *from, size_t row, int height, bool repeats)
{
    g_autofree uint8_t *nothing = g_malloc0(row);
    for (int y = 0; y < height; y += 2, to += row) {
        const uint8_t *upper = from + y * row;
        const uint8_t *lower = y + 1 < height ? upper + row : repeats ? from : nothing;
#pragma omp simd
        for (size_t i = 0; i < row; i++)
            to[i] = mean_of(upper[i], lower[i]);
    }
}

static inline void halve_row(uint8_t *to, const uint8_t *from, size_t width, size_t channels,
                             bool repeats)
{
    for (size_t channel = 0; channel < channels; channel++, to++, from++) {
#pragma omp simd
        for (size_t x = 0; x < width / 2; x++)
            to[x * channels] = mean_of(from[2 * x * channels], from[(2 * x + 1) * channels]);
        if (width % 2)
            to[width / 2 * channels] = mean_of(from[(width - 1) * channels], repeats ? *from : 0);
    }
}

static const Reduction *reduce(ScuMipmap *mipmap, int across, int down)
{
    Reduction *made = &mipmap->reductions[across][down];
    if (made->texels)
        return made;
    /* Keeping near the diagonal shares most of the work between sizes. */
    bool narrows = across >= down;
    const Reduction *parent = reduce(mipmap, across - narrows, down - !narrows);
    made->width = narrows ? (parent->width + 1) / 2 : parent->width;
    made->height = narrows ? parent->height : (parent->height + 1) / 2;

    const uint8_t *from = g_bytes_get_data(parent->texels, NULL);
    size_t row = (size_t)made->width * mipmap->channels, width = parent->width;
    uint8_t *texels = g_malloc(row * made->height);
    for (int y = 0; narrows && y < made->height; y++, from += width * mipmap->channels) {
        /* A constant lets the compiler use vectors. */
        if (mipmap->channels == 1)
            halve_row(texels + y * row, from, width, 1, mipmap->repeats);
        else
            halve_row(texels + y * row, from, width, SCU_CHANNELS, mipmap->repeats);
    }
    if (!narrows)
        halve_height(texels, from, row, parent->height, mipmap->repeats);
    made->texels = g_bytes_new_take(texels, row * made->height);
    return made;
}

static int wrap(int index, int size)
{
    return (index % size + size) % size;
}

/* One channel of a row, with its margins. */
static void read_row(uint8_t *padded, const ScuMipmap *mipmap, const Reduction *from, int channel,
                     int y)
{
    int width = from->width;
    memset(padded, 0, width + 2 * SCU_PATCH_SIDE);
    if (!mipmap->repeats && (y < 0 || y >= from->height))
        return;
    const uint8_t *texels = g_bytes_get_data(from->texels, NULL);
    texels += (size_t)wrap(y, from->height) * width * mipmap->channels + channel;
    uint8_t *row = padded + SCU_PATCH_SIDE;
    for (int x = 0; x < width; x++)
        row[x] = texels[x * mipmap->channels];
    for (int x = 0; mipmap->repeats && x < SCU_PATCH_SIDE; x++) {
        row[-1 - x] = row[wrap(-1 - x, width)];
        row[width + x] = row[x % width];
    }
}

static uint32_t *pack_channel(const ScuMipmap *mipmap, const Reduction *from, int channel)
{
    size_t stride = from->width + 2 * SCU_PATCH_SIDE;
    uint32_t *entries = g_new0(uint32_t, stride * (from->height + 2 * SCU_PATCH_SIDE + 1));
    g_autofree uint8_t *padded = g_malloc(stride);
    /* From the bottom up, so that each entry is the one below it with a texel pushed in. */
    for (int y = from->height + SCU_PATCH_SIDE - 1; y >= -SCU_PATCH_SIDE; y--) {
        read_row(padded, mipmap, from, channel, y);
        uint32_t *row = entries + (y + SCU_PATCH_SIDE) * stride;
#pragma omp simd
        for (size_t x = 0; x < stride; x++)
            row[x] = row[stride + x] << 8 | (padded[x] ^ 0x80U);
    }
    return entries;
}

static const ScuLevel *level_at(ScuMipmap *mipmap, int across, int down)
{
    ScuLevel **slot = &mipmap->reductions[across][down].level;
    if (g_once_init_enter(slot)) {
        g_mutex_lock(&mipmap->lock);
        const Reduction *from = reduce(mipmap, across, down);
        g_mutex_unlock(&mipmap->lock);
        ScuLevel *level = g_new(ScuLevel, 1);
        *level = (ScuLevel){from->width, from->height, from->width + 2 * SCU_PATCH_SIDE,
                            mipmap->repeats};
        int first = SCU_CHANNELS - mipmap->channels;
        for (int channel = first; channel < SCU_CHANNELS; channel++)
            level->entries[channel] = pack_channel(mipmap, from, channel - first);
        g_once_init_leave(slot, level);
    }
    return *slot;
}

typedef struct {
    int halvings;
    float side; /* the picture's, in texels of that level */
    float step; /* of those to a pixel */
} Axis;

static Axis choose_axis(int size, float scale, bool repeats)
{
    Axis axis = {0, (float)size, 1 / scale};
    while (fabsf(axis.step) > most_texels_a_pixel && axis.halvings < LEVELS - 1) {
        /* A repeat must stay a whole number of texels. */
        float side = repeats ? ceilf(axis.side / 2) : axis.side / 2;
        axis = (Axis){axis.halvings + 1, side, axis.step * side / axis.side};
    }
    axis.step = CLAMP(axis.step, -most_texels_a_pixel, most_texels_a_pixel);
    return axis;
}

ScuTexelMap scu_image_place(ScuBrushImage *image, bool repeats, const ScuPose *pose)
{
    Axis u = choose_axis(image->width, pose->scale_x, repeats);
    Axis v = choose_axis(image->height, pose->scale_y, repeats);
    return (ScuTexelMap){
        .level = level_at(mipmap_of(image, repeats), u.halvings, v.halvings),
        .u0 = pose->anchor_x * u.side - 0.5F,
        .u_x = pose->cos * u.step,
        .u_y = pose->sin * u.step,
        .v0 = pose->anchor_y * v.side - 0.5F,
        .v_x = -pose->sin * v.step,
        .v_y = pose->cos * v.step,
    };
}
