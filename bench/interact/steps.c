#include "scripts.h"

#include "brush/pen/plane.h"
#include "support/measure.h"

#include <scumble/json.h>
#include <stdio.h>

enum { MOVES = 24, SAMPLES_A_MOVE = 4, MOST_NUMBERS = 16 };
static const double FRAME_SECONDS = 1.0 / 60, REST_SECONDS = 0.25;

static void pass_time(FrontEnd *self, double seconds)
{
    front_end_begin_event(self);
    self->clock += seconds;
    front_end_finish_event(self);
}

static int read_numbers(const char *text, double numbers[MOST_NUMBERS])
{
    int count = 0;
    for (char *end = NULL; *text && count < MOST_NUMBERS; text = end)
        numbers[count++] = g_ascii_strtod(text, &end);
    return count;
}

/* --- The pen --- */

static void feed_pen(FrontEnd *self, ScuPhase phase, ScuPoint place, bool is_down)
{
    double zoom = scu_studio_picture(self->studio).view.zoom;
    double side =
        fmin(zoom * scu_document_canvas(scu_studio_document(self->studio))->width, WINDOW_HEIGHT);
    ScuPoint at = {WINDOW_WIDTH / 2.0 + side * (place.x - 0.5),
                   WINDOW_HEIGHT / 2.0 + side * (place.y - 0.5)};
    self->clock += FRAME_SECONDS / SAMPLES_A_MOVE;
    scu_studio_input(self->studio,
                     &(ScuInput){phase, SCU_PEN, self->clock, at, 0.8 * is_down,
                                 .button = SCU_HELD_PRIMARY, .held = is_down * SCU_HELD_PRIMARY});
}

static void touch(FrontEnd *self, ScuPhase phase, ScuPoint place)
{
    front_end_begin_event(self);
    feed_pen(self, phase, place, phase == SCU_PRESS);
    front_end_finish_event(self);
}

static void move_pen(FrontEnd *self, const char *places, bool is_down)
{
    double numbers[MOST_NUMBERS] = {0};
    int last = read_numbers(places, numbers) / 2 - 1;
    ScuPoint at = {numbers[0], numbers[1]};
    if (is_down)
        touch(self, SCU_PRESS, at);
    for (int move = 0; last > 0 && move < MOVES; move++) {
        front_end_begin_event(self);
        for (int sample = 1; sample <= SAMPLES_A_MOVE; sample++) {
            double along = last * (move + (double)sample / SAMPLES_A_MOVE) / MOVES;
            int piece = MIN((int)along, last - 1);
            const double *from = numbers + 2 * piece;
            at = point_between((ScuPoint){from[0], from[1]}, (ScuPoint){from[2], from[3]},
                               along - piece);
            feed_pen(self, SCU_MOTION, at, is_down);
        }
        front_end_finish_event(self);
    }
    if (is_down && last > 0)
        pass_time(self, REST_SECONDS);
    touch(self, is_down ? SCU_RELEASE : SCU_LEAVE, at);
}

static void drag(FrontEnd *self, char *places)
{
    move_pen(self, places, true);
}

static void hover(FrontEnd *self, char *places)
{
    move_pen(self, places, false);
}

static void scroll(FrontEnd *self, char *notches)
{
    double by[MOST_NUMBERS] = {0};
    read_numbers(notches, by);
    front_end_begin_event(self);
    scu_studio_scroll(
        self->studio,
        &(ScuScroll){SCU_WHEEL, {WINDOW_WIDTH / 2.0, WINDOW_HEIGHT / 2.0}, by[0], by[1]});
    front_end_finish_event(self);
}

/* --- Panels, actions and commands --- */

/* Cuts the first word off. */
static char *take_word(char **text)
{
    char *word = *text;
    *text += strcspn(word, " ");
    if (**text)
        *(*text)++ = '\0';
    return word;
}

static void complain(FrontEnd *self, const char *what, const char *why)
{
    if (!self->problem)
        self->problem = g_strconcat(what, ": ", why, NULL);
}

static void send_value(FrontEnd *self, const char *panel, const char *name, json_object *taken)
{
    if (!g_hash_table_lookup(self->panels, panel))
        complain(self, panel, "it is not open");
    front_end_begin_event(self);
    json_object_put(scu_studio_send(self->studio, panel, name, taken));
    front_end_finish_event(self);
}

static void send(FrontEnd *self, char *words)
{
    const char *panel = take_word(&words), *name = take_word(&words);
    send_value(self, panel, name, json_tokener_parse(words));
}

static void slide(FrontEnd *self, char *words)
{
    const char *panel = take_word(&words), *name = take_word(&words);
    double ends[MOST_NUMBERS] = {0};
    read_numbers(words, ends);
    for (int move = 1; move <= MOVES; move++) {
        self->clock += FRAME_SECONDS;
        send_value(self, panel, name,
                   scu_json_format("{'position': %f, 'held': true}",
                                   ends[0] + (ends[1] - ends[0]) * move / MOVES));
    }
    pass_time(self, REST_SECONDS);
    send_value(self, panel, name, NULL);
}

static void type(FrontEnd *self, char *text)
{
    for (; *text; text++) {
        self->clock += 0.1;
        send_value(self, "text", "insert", scu_json_format("{'text': %s}", (char[]){*text, '\0'}));
    }
}

static void activate(FrontEnd *self, char *action)
{
    front_end_begin_event(self);
    if (!scu_studio_activate(self->studio, action))
        complain(self, action, "it is disabled");
    front_end_finish_event(self);
}

static void check_result(void *self, G_GNUC_UNUSED json_object *reply, const GError *error)
{
    if (error)
        complain(self, "A command failed", error->message);
}

static void run(FrontEnd *self, char *command)
{
    front_end_begin_event(self);
    scu_studio_run(self->studio, json_tokener_parse(command), check_result, self);
    front_end_finish_event(self);
}

static void take_brush(FrontEnd *self, char *words)
{
    const char *name = take_word(&words);
    g_autofree char *steps = g_strdup_printf(
        "do brushes; send brushes search '%s'; send brushes enter; send side-bar size %s", name,
        words);
    play_steps(self, steps);
    if (g_hash_table_lookup(self->panels, "brushes"))
        complain(self, name, "there is no such brush");
}

static void wait(FrontEnd *self, char *seconds)
{
    for (int frame = (int)(g_ascii_strtod(seconds, NULL) / FRAME_SECONDS); frame > 0; frame--)
        pass_time(self, FRAME_SECONDS);
}

static void repeat(FrontEnd *self, char *words)
{
    for (int count = (int)g_ascii_strtod(take_word(&words), NULL); count > 0; count--)
        play_steps(self, words);
}

void play_steps(FrontEnd *front_end, const char *steps)
{
    static const struct {
        const char *word;
        void (*play)(FrontEnd *self, char *rest);
    } verbs[] = {{"do", activate}, {"run", run},       {"brush", take_brush}, {"send", send},
                 {"slide", slide}, {"type", type},     {"drag", drag},        {"hover", hover},
                 {"tap", drag},    {"scroll", scroll}, {"wait", wait},        {"times", repeat}};
    g_auto(GStrv) each = g_strsplit(steps, ";", 0);
    for (char **step = each; *step; step++) {
        char *rest = g_strstrip(*step);
        const char *word = take_word(&rest);
        size_t verb = 0;
        while (verb < G_N_ELEMENTS(verbs) && !g_str_equal(verbs[verb].word, word))
            verb++;
        g_assert(verb < G_N_ELEMENTS(verbs));
        verbs[verb].play(front_end, rest);
    }
}
