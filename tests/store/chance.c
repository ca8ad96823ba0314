#include "chance.h"

#include "command/table.h"

enum { MOST_LAYERS = 12 };

typedef struct {
    ScuSession *session;
    GRand *rand;
    int side;
    const ScuCommand *command;
} Dice;

#define PICK(dice, ...)                                                                            \
    ((const char *const[]){__VA_ARGS__}[g_rand_int_range(                                          \
        (dice)->rand, 0, G_N_ELEMENTS(((const char *const[]){__VA_ARGS__})))])

static bool one_in(const Dice *dice, int count)
{
    return g_rand_int_range(dice->rand, 0, count) == 0;
}

static bool is_named(const ScuField *field, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, field->name);
}

static double coordinate(const Dice *dice)
{
    return g_rand_double_range(dice->rand, -0.1, 1.1) * dice->side;
}

/* A wide range is a length, and most lengths are short. */
static double number(const Dice *dice, const ScuField *field)
{
    double share =
        one_in(dice, 20) ? g_rand_int_range(dice->rand, 0, 2) : g_rand_double(dice->rand);
    if (field->max - field->min <= 720)
        return field->min + share * (field->max - field->min);
    double value = is_named(field, "x y width height") || field->type == SCU_FIELD_TUPLE
                       ? coordinate(dice)
                       : (pow(share, 3) - 0.02) * dice->side / 8;
    return CLAMP(is_named(field, "steps frame by hold") ? 4 * share : value, field->min,
                 field->max);
}

static json_object *fill_in(const Dice *dice, const char *pattern)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(dice->session));
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *pattern; pattern++) {
        double unit = g_rand_double(dice->rand);
        double value = *pattern == 'X'   ? coordinate(dice)
                       : *pattern == 'U' ? unit
                       : *pattern == 'E' ? (unit - 0.5) / 4
                                         : scu_layer_id(layers->pdata[(int)(unit * layers->len)]);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (strchr("XUEL", *pattern))
            g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.6g", value));
        else
            g_string_append_c(text, *pattern);
    }
    return json_tokener_parse(text->str);
}

static const char *list_pattern(const Dice *dice, const ScuField *field)
{
    const char *op = dice->command->name;
    if (is_named(field, "layers"))
        return PICK(dice, "[L]", "[L,L]", "[L,L,L]");
    if (is_named(field, "stops"))
        return "[[0,[U,U,U,1]],[U,[U,U,U,U]],[1,[U,U,U,U]]]";
    if (is_named(field, "strokes"))
        return PICK(dice, "[{'tool':'push','radius':30,'points':[[X,X],[X,X]]}]",
                    "[{'tool':'twirl','radius':45,'points':[[X,X],[X,X]]}]");
    if (is_named(field, "colors"))
        return "[[U,U,U],[U,U,U]]";
    if (g_str_equal(op, "stroke"))
        return PICK(dice, "[[0,X,X,U],[0.1,X,X,U]]", "[[0,X,X,U,E,E],[0.2,X,X,1],[0.3,X,X,U]]");
    if (g_str_equal(op, "transform.warp"))
        return "[[X,X],[X,X],[X,X],[X,X]]";
    return is_named(field, "points") ? "[[X,X],[X,X],[X,X],[X,X],[X,X]]" : "[[0,U],[0.5,U],[1,U]]";
}

static json_object *tuple(const Dice *dice, const ScuField *field)
{
    if (is_named(field, "matrix"))
        return fill_in(dice, PICK(dice, "[1,E,E,E,1,E,0,0,1]", "[U,E,X,E,U,X,0,0,1]",
                                  "[1,0,17,0,1,-9,0,0,1]", "[-1,0,X,0,1,0,0.001,0,1]"));
    if (is_named(field, "scale"))
        return fill_in(dice, PICK(dice, "[U,U]", "[-1,1.2]"));
    json_object *list = json_object_new_array();
    for (int i = 0; i < field->count; i++)
        json_object_array_add(list, scu_json_number(number(dice, field)));
    return list;
}

static json_object *any_brush(const Dice *dice)
{
    g_autoptr(json_object) reply =
        scu_session_call_text(dice->session, "{'op':'brush.list'}", NULL, NULL);
    json_object *brushes = json_object_object_get(reply, "brushes");
    size_t index = g_rand_int_range(dice->rand, 0, (int)json_object_array_length(brushes));
    return json_object_get(
        json_object_object_get(json_object_array_get_idx(brushes, index), "name"));
}

static const char *any_path(const Dice *dice)
{
    const char *op = dice->command->name;
    if (g_str_has_prefix(op, "palette"))
        return "colors.gpl";
    if (g_str_equal(op, "export.layers"))
        return "layers";
    if (g_str_equal(op, "export.animation"))
        return PICK(dice, "a.gif", "a.apng", "a.webp");
    return PICK(dice, "a.png", "a.png", "a.psd", "a.ora", "a.jpg", "a.tif", "a.pdf", "a.scumble");
}

static json_object *any_value(const Dice *dice, const ScuField *field)
{
    switch (field->type) {
    case SCU_FIELD_BOOL:
        /* Or else most paint would be refused, or hidden. */
        return json_object_new_boolean(is_named(field, "locked enabled") ? one_in(dice, 8)
                                                                         : one_in(dice, 2));
    case SCU_FIELD_INT:
        if (is_named(field, "columns rows depth"))
            return json_object_new_int(is_named(field, "depth") ? 16 : 2);
        return json_object_new_int((int)number(dice, field));
    case SCU_FIELD_NUMBER:
        return scu_json_number(number(dice, field));
    case SCU_FIELD_CHOICE:
        return json_object_new_string(field->choices[g_rand_int_range(
            dice->rand, 0, (int)g_strv_length((char **)field->choices))]);
    case SCU_FIELD_COLOR:
        return fill_in(dice, PICK(dice, "[U,U,U,1]", "[U,U,U,U]"));
    case SCU_FIELD_TUPLE:
        return tuple(dice, field);
    case SCU_FIELD_LIST:
        return fill_in(dice, list_pattern(dice, field));
    case SCU_FIELD_LAYER:
        return fill_in(dice, "L");
    case SCU_FIELD_PATH:
        return json_object_new_string(any_path(dice));
    case SCU_FIELD_TEXT:
        return is_named(field, "brush")
                   ? any_brush(dice)
                   : json_object_new_string(PICK(dice, "Sans", "Ink", "it's \"é\";--"));
    default:
        return json_object_new_object();
    }
}

static bool has_paths(const ScuCommand *command)
{
    ScuArgumentTables arguments = scu_command_arguments(command);
    for (const ScuField **table = arguments.tables; *table; table++) {
        for (const ScuField *field = *table; field->name; field++) {
            if (field->type == SCU_FIELD_PATH && field->required)
                return true;
        }
    }
    return false;
}

static bool may_come_up(const ScuCommand *command, Chance chance)
{
    static const char *const leave_the_file[] = {"new", "open", "save", NULL};
    if (g_strv_contains(leave_the_file, command->name))
        return false;
    if (chance == CHANCE_EVERYTHING)
        return true;
    /* Fonts are slow to load, and their cache looks like a leak. */
    return !has_paths(command) && !g_str_has_prefix(command->name, "brush.") &&
           !g_str_equal(command->name, "text") &&
           (chance == CHANCE_NO_FILES || command->kind == SCU_COMMAND_EDIT);
}

static const ScuCommand *any_command(const Dice *dice, Chance chance)
{
#define AREA_TABLE(area, title) scu_##area##_commands,
    static const ScuCommand *const areas[] = {SCU_COMMAND_AREAS(AREA_TABLE)};
    if (one_in(dice, 4))
        return scu_command_find("stroke", NULL);
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        for (const ScuCommand *command = areas[i]; command->name; command++) {
            if (may_come_up(command, chance))
                g_ptr_array_add(commands, (void *)command);
        }
    }
    return commands->pdata[g_rand_int_range(dice->rand, 0, (int)commands->len)];
}

/* NULL if the painting is within bounds. */
static json_object *rein_in(const Dice *dice)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(dice->session));
    const ScuCanvas *canvas = &document->canvas;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    const ScuLayer *largest = NULL;
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        ScuRect bounds = scu_tiles_rect(
            scu_rect_union(scu_tile_map_bounds(layer->pixels), scu_tile_map_bounds(layer->mask)));
        if (MAX(bounds.width, bounds.height) > 4 * dice->side + 4 * SCU_TILE_SIDE)
            largest = layer;
        if (layer->props.locked && one_in(dice, 4)) {
            g_autofree char *text =
                g_strdup_printf("{'op':'layer.set','layer':%u,'locked':false}", layer->id);
            return json_tokener_parse(text);
        }
    }
    g_autofree char *text = NULL;
    if (MAX(canvas->width, canvas->height) > 2 * dice->side ||
        MIN(canvas->width, canvas->height) < dice->side / 2)
        text = g_strdup_printf("{'op':'canvas.crop','rect':[0,0,%d,%d]}", dice->side, dice->side);
    else if (largest && one_in(dice, 2))
        text = g_strdup_printf("{'op':'layer.delete','layer':%u}", largest->id);
    else if (layers->len > MOST_LAYERS && one_in(dice, 2))
        return fill_in(dice, "{'op':'layer.delete','layer':L}");
    else if (scu_document_find(document, document->active)->children && one_in(dice, 2))
        return fill_in(dice, "{'op':'layer.add','layer':L}");
    else if (document->has_selection && one_in(dice, 8))
        text = g_strdup("{'op':'select.none'}");
    return text ? json_tokener_parse(text) : NULL;
}

json_object *chance_command(ScuSession *session, GRand *rand, Chance chance, int side)
{
    Dice dice = {session, rand, side};
    json_object *request = rein_in(&dice);
    if (request)
        return request;
    dice.command = any_command(&dice, chance);
    request = json_object_new_object();
    json_object_object_add(request, "op", json_object_new_string(dice.command->name));
    ScuArgumentTables arguments = scu_command_arguments(dice.command);
    for (const ScuField **table = arguments.tables; *table; table++) {
        for (const ScuField *field = *table; field->name; field++) {
            bool is_wanted =
                field->required || is_named(field, "brush color columns rows") || one_in(&dice, 4);
            bool is_allowed = field->type != SCU_FIELD_PATH || chance == CHANCE_EVERYTHING;
            if (is_wanted && is_allowed && !is_named(field, "backend"))
                json_object_object_add(request, field->name, any_value(&dice, field));
        }
    }
    return request;
}

json_object *chance_from_pattern(ScuSession *session, GRand *rand, const char *pattern, int side)
{
    return fill_in(&(Dice){session, rand, side}, pattern);
}
