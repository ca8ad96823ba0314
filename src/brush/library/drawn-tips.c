/* Tips that are drawn a mark at a time: hairs, plants and stars. */
#include "brush/library/drawn-tips.h"

#define TURN ((float)(2 * G_PI))
#define UP (-TURN / 4)
#define CHANCE(least, most) scu_sketch_chance(sketch, least, most)

/* Dragged, each dot draws a line. */
void scu_sketch_rake(ScuSketch *sketch)
{
    enum { TEETH = 6 };
    for (int i = 0; i < TEETH; i++) {
        float y = 0.86F * (2 * (float)i / (TEETH - 1) - 1) + CHANCE(-0.035F, 0.035F);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_PEN, -0.2F, y, .length = 0.4F,
                                          .radius = CHANCE(0.04F, 0.062F)});
    }
}

void scu_sketch_strands(ScuSketch *sketch)
{
    enum { STRANDS = 30 };
    for (int i = 0; i < STRANDS; i++) {
        float place = 2 * ((float)i + CHANCE(0, 1)) / STRANDS - 1;
        float y = 0.95F * place * (0.6F + 0.4F * place * place);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_PEN, CHANCE(-0.3F, 0), y, .length = 0.3F,
                                          .radius = CHANCE(0.012F, 0.028F),
                                          .faintness = CHANCE(0, 0.4F + 0.5F * fabsf(y)),
                                          .light = CHANCE(-0.9F, 0.6F)});
    }
}

/* A run of quick, parallel pen strokes. */
void scu_sketch_hatches(ScuSketch *sketch)
{
    enum { LINES = 4 };
    for (int i = 0; i < LINES; i++) {
        float x = 0.24F * ((float)i - (LINES - 1) / 2.0F) + CHANCE(-0.025F, 0.025F);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_PEN, x - 0.38F, CHANCE(0.58F, 0.8F),
                                          UP + CHANCE(0.4F, 0.46F), 0.14F, CHANCE(1.3F, 1.65F),
                                          CHANCE(0.028F, 0.038F)});
    }
}

void scu_sketch_cross_hatches(ScuSketch *sketch)
{
    enum { LINES = 7 };
    float angle = sketch->variant % 2 ? 0.45F : -1;
    for (int i = 0; i < LINES; i++) {
        float across = 0.21F * ((float)i - (LINES - 1) / 2.0F) + CHANCE(-0.02F, 0.02F);
        float reach = sqrtf(0.92F - across * across), along = -reach * CHANCE(0.75F, 1);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_PEN, along * cosf(angle) - across * sinf(angle),
                                          along * sinf(angle) + across * cosf(angle),
                                          angle - CHANCE(0.02F, 0.06F), 0.08F,
                                          reach * CHANCE(0.8F, 1) - along, CHANCE(0.017F, 0.022F)});
    }
}

void scu_sketch_fur(ScuSketch *sketch)
{
    for (int i = 0; i < 40; i++) {
        float y = CHANCE(-0.5F, 0.5F);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_BLADE, CHANCE(-0.85F, -0.25F), y,
                                          0.3F * y + CHANCE(-0.16F, 0.16F), CHANCE(-0.5F, 0.5F),
                                          CHANCE(0.6F, 1.1F), CHANCE(0.008F, 0.018F),
                                          CHANCE(0, 0.4F), CHANCE(-0.5F, 0.5F)});
    }
}

void scu_sketch_grass(ScuSketch *sketch)
{
    for (int i = 0; i < 7; i++) {
        float lean = CHANCE(-0.3F, 0.3F), length = CHANCE(0.7F, 1.75F);
        scu_sketch_draw(sketch,
                        (ScuMark){SCU_MARK_BLADE, CHANCE(-0.2F, 0.2F), CHANCE(0.8F, 0.95F),
                                  UP + lean / 2, 1.7F * lean + CHANCE(-0.25F, 0.25F), length,
                                  CHANCE(0.018F, 0.036F), .light = CHANCE(-0.4F, 0.4F)});
    }
}

void scu_sketch_leaf(ScuSketch *sketch)
{
    float bend = CHANCE(-0.7F, 0.7F);
    scu_sketch_draw(
        sketch, (ScuMark){SCU_MARK_LEAF, -0.92F, 0, -bend / 2, bend, 1.85F, CHANCE(0.4F, 0.58F)});
}

/* A clump of small leaves that point outwards and droop, lit from above. The lowest come first. */
void scu_sketch_foliage(ScuSketch *sketch)
{
    enum { LEAVES = 110 };
    for (int i = 0; i < LEAVES; i++) {
        float y = 0.55F - 1.2F * ((float)i + CHANCE(0, 1)) / LEAVES;
        float x = CHANCE(-1, 1) * sqrtf(0.5F - y * y);
        float outwards = atan2f(y + 0.45F, x);
        scu_sketch_draw(sketch,
                        (ScuMark){SCU_MARK_LEAF, x, y, outwards + CHANCE(-1.1F, 1.1F),
                                  CHANCE(-0.6F, 0.6F), CHANCE(0.2F, 0.3F), CHANCE(0.06F, 0.09F),
                                  .light = CHANCE(-0.3F, 0.2F) - 0.8F * y - 0.2F * x});
    }
}

void scu_sketch_needles(ScuSketch *sketch)
{
    scu_sketch_draw(sketch, (ScuMark){SCU_MARK_PEN, -0.8F, 0, .length = 1.1F, .radius = 0.035F,
                                      .light = -0.9F});
    for (int i = 0; i < 26; i++) {
        float side = i % 2 ? 1 : -1;
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_BLADE, CHANCE(-0.75F, 0.1F), 0,
                                          side * CHANCE(0.3F, 1.1F), -side * CHANCE(0, 0.3F),
                                          CHANCE(0.6F, 0.88F), CHANCE(0.02F, 0.03F),
                                          .light = CHANCE(-0.5F, 0.4F)});
    }
}

/* A few points of light, one of them with rays. */
void scu_sketch_stars(ScuSketch *sketch)
{
    for (int i = 0; i < 9; i++) {
        float size = CHANCE(0, 1);
        scu_sketch_draw(sketch, (ScuMark){SCU_MARK_DOT, CHANCE(-0.9F, 0.9F), CHANCE(-0.9F, 0.9F),
                                          .radius = 0.018F + 0.036F * size * size * size,
                                          .faintness = CHANCE(0, 0.5F)});
    }
    float x = CHANCE(-0.4F, 0.4F), y = CHANCE(-0.4F, 0.4F), size = CHANCE(0.3F, 1);
    for (int ray = 0; ray < 4; ray++) {
        for (int part = 1; part <= 4; part++) {
            float reach = (float)part / 4;
            scu_sketch_draw(sketch, (ScuMark){SCU_MARK_BLADE, x, y, TURN * (float)ray / 4,
                                              .length = 0.5F * size * size * reach * reach,
                                              .radius = 0.016F * size / reach});
        }
    }
}
