#include "formats/color-models.h"

#include "formats/profile.h"
#include "formats/tones.h"
#include "io/packing.h"

enum { SPACE_RGB, SPACE_HSB, SPACE_CMYK, SPACE_LAB = 7, SPACE_GRAY, SPACE_WIDE_CMYK };

ScuColor scu_color_from_inks(double cyan, double magenta, double yellow, double black)
{
    double paper = fmax(1 - black, 0);
    return (ScuColor){fmax(1 - cyan, 0) * paper, fmax(1 - magenta, 0) * paper,
                      fmax(1 - yellow, 0) * paper, 1};
}

ScuColor scu_color_from_lab(double lightness, double a, double b)
{
    g_autoptr(ScuConverter) converter = scu_converter_new(SCU_MODEL_LAB, NULL, NULL);
    const uint16_t lab[] = {scu_sample16(lightness), scu_sample16((a + 128) / 255),
                            scu_sample16((b + 128) / 255), UINT16_MAX};
    uint16_t rgba[SCU_CHANNELS];
    scu_converter_run(converter, lab, rgba, 1);
    return scu_color_from_samples(rgba);
}

bool scu_read_photoshop_color(ScuReader *reader, ScuColor *color)
{
    unsigned space = scu_read_u16(reader);
    uint16_t raw[4];
    double part[4];
    for (int i = 0; i < 4; i++) {
        raw[i] = scu_read_u16(reader);
        part[i] = raw[i] / (space >= SPACE_LAB ? 10000.0 : 65535.0);
    }
    switch (space) {
    case SPACE_RGB:
        *color = (ScuColor){part[0], part[1], part[2], 1};
        break;
    case SPACE_HSB:
        *color = scu_color_from_hsv((ScuHsv){part[0], part[1], part[2]});
        break;
    case SPACE_CMYK:
        *color = scu_color_from_inks(1 - part[0], 1 - part[1], 1 - part[2], 1 - part[3]);
        break;
    case SPACE_LAB:
        *color = scu_color_from_lab(part[0], (int16_t)raw[1] / 100.0, (int16_t)raw[2] / 100.0);
        break;
    case SPACE_GRAY:
        *color = scu_color_from_inks(0, 0, 0, part[0]);
        break;
    case SPACE_WIDE_CMYK:
        *color = scu_color_from_inks(part[0], part[1], part[2], part[3]);
        break;
    default:
        return false;
    }
    return !reader->failed;
}

void scu_put_photoshop_color(GByteArray *to, ScuColor color)
{
    scu_put_u16(to, SPACE_RGB);
    scu_put_u16(to, scu_sample16(color.r));
    scu_put_u16(to, scu_sample16(color.g));
    scu_put_u16(to, scu_sample16(color.b));
    scu_put_u16(to, 0);
}
