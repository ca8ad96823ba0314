#include "brush/grain.h"

#include "base/mix.h"

/* A picture smaller than this both ways is too small to be anything but a pattern. */
enum { LEAST_TEXTURE_SIDE = 32 };

struct ScuGrainTraits {
    float mean;
    int feature_size;       /* in texels */
    int period_x, period_y; /* its sides, unless it repeats within itself */
};

static bool matches_when_shifted(const ScuBrushImage *image, int dx, int dy)
{
    const int tolerance = 2;
    const uint8_t *texels = g_bytes_get_data(image->pixels, NULL);
    for (int y = 0; y + dy < image->height; y++) {
        const uint8_t *row = texels + (size_t)y * image->width;
        const uint8_t *other = row + (size_t)dy * image->width + dx;
        for (int x = 0; x + dx < image->width; x++) {
            if (abs(row[x] - other[x]) > tolerance)
                return false;
        }
    }
    return true;
}

/* The least shift, along one axis, that divides the side and changes nothing. */
static int find_period(const ScuBrushImage *image, bool down)
{
    int side = down ? image->height : image->width, period = side;
    for (int factor = 2, rest = side; rest > 1; factor++) {
        for (bool divides = true; rest % factor == 0; rest /= factor) {
            int shift = period / factor;
            divides = divides && matches_when_shifted(image, down ? 0 : shift, down ? shift : 0);
            period = divides ? shift : period;
        }
    }
    return period;
}

/* Whether texels that far apart, along one axis, are still much alike. A grid of them tells. */
static bool is_correlated(const ScuBrushImage *image, double mean, int dx, int dy)
{
    enum { SAMPLES = 48 };
    const uint8_t *texels = g_bytes_get_data(image->pixels, NULL);
    double products = 0, squares = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int x = i % SAMPLES * (image->width - dx) / SAMPLES;
        int y = i / SAMPLES * (image->height - dy) / SAMPLES;
        const uint8_t *here = texels + (size_t)y * image->width + x;
        double a = *here - mean, b = here[(size_t)dy * image->width + dx] - mean;
        products += a * b;
        squares += (a * a + b * b) / 2;
    }
    return products > 0.35 * squares;
}

static int find_feature_size(const ScuBrushImage *image, double mean)
{
    int size = 1;
    while (2 * size < MIN(image->width, image->height) &&
           (is_correlated(image, mean, size, 0) || is_correlated(image, mean, 0, size)))
        size *= 2;
    return size;
}

static const ScuGrainTraits *traits_of(ScuBrushImage *image)
{
    if (g_once_init_enter(&image->traits)) {
        size_t area;
        const uint8_t *texels = g_bytes_get_data(image->pixels, &area);
        uint64_t sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < area; i++)
            sum += texels[i];
        double mean = (double)sum / (double)area;
        ScuGrainTraits traits = {(float)(mean / 255), find_feature_size(image, mean),
                                 find_period(image, false), find_period(image, true)};
        g_once_init_leave(&image->traits, g_memdup2(&traits, sizeof traits));
    }
    return image->traits;
}

static bool is_pattern(const ScuBrush *brush, const ScuGrainTraits *traits)
{
    const ScuBrushImage *image = brush->grain;
    return brush->settings.grain_repeats || MAX(image->width, image->height) < LEAST_TEXTURE_SIDE ||
           (traits->period_x < image->width && traits->period_y < image->height);
}

static float to_whole_pixels(double scale, int period)
{
    return (float)(scale * period < 2 ? scale : rint(scale * period) / period);
}

ScuCanvasGrain scu_canvas_grain(const ScuBrush *brush, const ScuPaper *paper, double growth,
                                uint32_t seed)
{
    const ScuBrushSettings *settings = &brush->settings;
    if (settings->paper)
        return (ScuCanvasGrain){.grain.contrast = scu_grain_contrast(settings), .paper = paper};

    const ScuGrainTraits *traits = traits_of(brush->grain);
    double scale = settings->grain_scale * pow(growth, settings->grain_zoom);
    uint64_t shift = settings->grain_shift ? scu_mix(seed, 0) : 0;
    if (is_pattern(brush, traits)) {
        ScuPose pose = {to_whole_pixels(scale, traits->period_x),
                        to_whole_pixels(scale, traits->period_y), .cos = 1,
                        .anchor_x = (float)(shift & 0xffff) / 0x10000,
                        .anchor_y = (float)(shift >> 48) / 0x10000};
        return (ScuCanvasGrain){scu_grain_place(brush, &pose)};
    }
    /* A band much narrower than the picture's features would show as an edge across them. */
    ScuPatchwork patchwork =
        scu_patchwork_for(scale * MIN(brush->grain->width, brush->grain->height));
    while (patchwork.band < patchwork.cell && patchwork.band < 4 * scale * traits->feature_size)
        patchwork.band *= 2;
    ScuPose pose = {(float)scale, (float)scale, .cos = 1};
    return (ScuCanvasGrain){scu_grain_place(brush, &pose), .patchwork = patchwork,
                            .mean = traits->mean, .shift = shift};
}

void scu_canvas_grain_lay(const ScuCanvasGrain *grain, ScuTilePos pos, uint16_t *plane)
{
    SCU_KERNELS(scu_grain_kernels)->lay(grain, pos, plane);
}
