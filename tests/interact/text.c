/* Typing on the canvas. */
#include "document/text-layer.h"
#include "interact/rig.h"
#include "io/values.h"
#include "support/own-font.h"

enum { CONTROL = SCU_HELD_CONTROL, SHIFT = SCU_HELD_SHIFT };

/* In DejaVu Sans Mono at 100 pixels. */
enum { ADVANCE = 60, LINE = 116 };

static Rig *rig_with_caret(void)
{
    Rig *rig = rig_new();
    rig_activate(rig, "text");
    rig_set(rig, "tool", "font", "'DejaVu Sans Mono'");
    rig_set(rig, "tool", "size", "%f", 100 * 72 / scu_editor_canvas(rig->editor)->dpi);
    RIG_DRAG(rig, {20, 100});
    return rig;
}

static void type(Rig *rig, const char *words)
{
    for (; *words; words = g_utf8_next_char(words)) {
        g_autofree char *one = g_utf8_substring(words, 0, 1);
        rig_set(rig, "tool", "insert", "{'text': %s}", one);
    }
}

static void tap(Rig *rig, double x, double y)
{
    rig_wait(rig, 1);
    RIG_DRAG(rig, {x, y});
}

static const char *typing(Rig *rig, const char *member)
{
    return scu_json_get_text(scu_member(rig_panel(rig, "tool"), "typing"), member);
}

static json_object *finish(Rig *rig)
{
    rig_activate(rig, "done");
    const ScuText *text = scu_layer_text(scu_editor_active_layer(rig->editor));
    g_assert_nonnull(text);
    return scu_text_describe(text);
}

static void assert_finishes_as(Rig *rig, const char *words)
{
    g_autoptr(json_object) text = finish(rig);
    g_assert_cmpstr(scu_json_get_text(text, "text"), ==, words);
}

SCU_TEST(typing_shows_at_once_and_is_one_undo_step)
{
    g_autoptr(Rig) rig = rig_with_caret();
    int steps = rig_steps(rig);
    type(rig, "█");
    rig_key(rig, "Return", 0);
    rig_key(rig, "e", 0);
    type(rig, " █");
    assert_black(rig_shown(rig, 50, 70));
    assert_black(rig_shown(rig, 50 + ADVANCE, 70 + LINE));
    assert_white(rig_pixel(rig, 50, 70));
    rig_key(rig, "Escape", 0);
    assert_black(rig_pixel(rig, 50, 70));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    g_assert_false(rig_is_on(rig, "text"));
}

SCU_TEST(keys_move_select_and_delete)
{
    static const struct {
        const char *name;
        unsigned held;
        const char *before, *selection;
    } keys[] = {
        {"BackSpace", 0, "one two\nab 👍🏽e", ""},
        {"Left", 0, "one two\nab 👍🏽", ""},
        {"Left", SHIFT, "one two\nab ", "👍🏽"},
        {"Delete", 0, "one two\nab ", ""},
        {"Up", 0, "one", ""},
        {"Right", CONTROL | SHIFT, "one", " two"},
        {"Right", 0, "one two", ""},
        {"Down", 0, "one two\nab e", ""},
        {"Up", 0, "one two", ""},
        {"BackSpace", CONTROL, "one ", ""},
        {"Home", SHIFT, "", "one "},
        {"End", CONTROL, "one \nab e", ""},
        {"a", CONTROL, "", "one \nab e"},
    };
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "one two\nab 👍🏽e\u0301");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        rig_key(rig, keys[i].name, keys[i].held);
        g_assert_cmpstr(typing(rig, "before"), ==, keys[i].before);
        g_assert_cmpstr(typing(rig, "selection"), ==, keys[i].selection);
    }
}

static void insert_in_haste(Rig *rig, const char *words)
{
    scu_studio_send(rig->studio, "text", "insert", scu_json_format("{'text': %s}", words));
}

SCU_TEST(keys_that_outrun_the_layout_keep_their_order)
{
    g_autoptr(Rig) rig = rig_with_caret();
    insert_in_haste(rig, "ab\ncd");
    scu_studio_key(rig->studio, &(ScuKey){"Up", .down = true});
    insert_in_haste(rig, "1");
    scu_studio_key(rig->studio, &(ScuKey){"Home", .down = true});
    insert_in_haste(rig, "2");
    rig_settle(rig);
    insert_in_haste(rig, "3");
    scu_studio_key(rig->studio, &(ScuKey){"Right", .down = true});
    insert_in_haste(rig, "4");
    assert_finishes_as(rig, "23a4b1\ncd");
}

SCU_TEST(the_pointer_places_the_caret_and_selects)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "one two\nthree");
    tap(rig, 20 + 5.2 * ADVANCE, 70);
    g_assert_cmpstr(typing(rig, "before"), ==, "one t");
    RIG_DRAG(rig, {20 + 5.2 * ADVANCE, 70});
    g_assert_cmpstr(typing(rig, "selection"), ==, "two");
    rig_wait(rig, 1);
    RIG_DRAG(rig, {20 + 1.9 * ADVANCE, 70}, {20 + 3.1 * ADVANCE, 70 + LINE});
    g_assert_cmpstr(typing(rig, "selection"), ==, "e two\nthr");
}

SCU_TEST(a_composition_stands_in_the_text_until_it_is_replaced)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "a");
    rig_set(rig, "tool", "insert", "{'text': '██', 'composing': true}");
    assert_black(rig_shown(rig, 50 + 2 * ADVANCE, 70));
    rig_set(rig, "tool", "insert", "{'text': '', 'composing': true}");
    assert_white(rig_shown(rig, 50 + 2 * ADVANCE, 70));
    rig_set(rig, "tool", "insert", "{'text': 'にほ', 'composing': true, 'caret': 1}");
    rig_set(rig, "tool", "insert", "{'text': '日本'}");
    rig_set(rig, "tool", "insert", "{'text': '', 'composing': true}");
    rig_set(rig, "tool", "insert", "{'text': '曜', 'erase': 1}");
    assert_finishes_as(rig, "a日曜");
}

SCU_TEST(the_clipboard_has_the_selection_and_undo_takes_back_words)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "one two");
    rig_key(rig, "Left", CONTROL | SHIFT);
    rig_key(rig, "x", CONTROL);
    g_autoptr(json_object) copy = rig_take_request(rig, "copy-text");
    g_assert_cmpstr(scu_json_get_text(copy, "text"), ==, "two");
    rig_key(rig, "v", CONTROL);
    json_object_put(rig_take_request(rig, "paste-text"));
    rig_set(rig, "tool", "insert", "{'text': %s}", "a\r\nb\a");
    static const char *const before[] = {"one a\nb", "one ", "one ", "one ", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++) {
        if (i > 0)
            rig_key(rig, "z", CONTROL);
        g_assert_cmpstr(typing(rig, "before"), ==, before[i]);
        g_assert_cmpstr(typing(rig, "selection"), ==, i == 2 ? "two" : "");
    }
    rig_key(rig, "y", CONTROL);
    rig_key(rig, "z", CONTROL | SHIFT);
    assert_finishes_as(rig, "one two");
}

SCU_TEST(options_go_to_the_selection_or_the_whole_and_emphasis_to_what_comes_next)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "a");
    rig_key(rig, "b", CONTROL);
    type(rig, "b");
    rig_press(rig, "tool", "bold");
    type(rig, "c");
    rig_set(rig, "tool", "tracking", "0.1");
    rig_key(rig, "Left", SHIFT);
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0, 0, 1});
    g_autoptr(json_object) text = finish(rig);
    g_assert_cmpfloat(scu_json_get_number(text, "tracking"), ==, 100);
    g_assert_cmpfloat_with_epsilon(scu_json_get_number(text, "size"), 100, 1e-9);
    g_assert_cmpstr(scu_json_text(scu_member(text, "runs")), ==,
                    "[{\"start\":1,\"end\":2,\"bold\":true},"
                    "{\"start\":2,\"end\":3,\"color\":[1,0,0,1]}]");
}

SCU_TEST(a_tap_on_turned_text_edits_it_and_one_elsewhere_starts_another)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "Helo");
    rig_activate(rig, "done");
    ScuLayerId id = scu_editor_active_layer(rig->editor)->id;
    rig_run(rig, "{'op': 'transform.by', 'rotate': 90, 'pivot': [20, 100], 'move': [0, -80]}");
    rig_activate(rig, "text");
    tap(rig, 300, 300);
    type(rig, "Other");
    tap(rig, 50, 20 + 3 * ADVANCE);
    int steps = rig_steps(rig);
    type(rig, "l");
    assert_finishes_as(rig, "Hello");
    g_assert_cmpuint(scu_editor_active_layer(rig->editor)->id, ==, id);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    g_assert_nonnull(scu_document_find_named(scu_editor_document(rig->editor), "Other", NULL));
}

SCU_TEST(a_double_tap_on_its_row_selects_the_words_and_no_words_is_no_layer)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "Fox");
    rig_activate(rig, "done");
    ScuLayerId id = scu_editor_active_layer(rig->editor)->id;
    int steps = rig_steps(rig);
    for (int deletes = 0; deletes < 2; deletes++) {
        rig_activate(rig, "layers");
        rig_set(rig, "layers", "click", "{'id': %u, 'count': 2}", id);
        g_assert_cmpstr(typing(rig, "selection"), ==, "Fox");
        if (deletes)
            rig_key(rig, "BackSpace", 0);
        rig_activate(rig, "done");
        g_assert_cmpint(rig_steps(rig), ==, steps + deletes);
    }
    g_assert_null(scu_document_find(scu_editor_document(rig->editor), id));
}

SCU_TEST(a_drag_makes_a_box_whose_handles_move_and_resize_it)
{
    g_autoptr(Rig) rig = rig_with_caret();
    RIG_DRAG(rig, {300, 250}, {50, 50});
    type(rig, "ab █");
    assert_black(rig_shown(rig, 80 + 3 * ADVANCE, 110));
    RIG_DRAG(rig, {310, 260}, {210, 300});
    assert_black(rig_shown(rig, 80, 110 + LINE));
    RIG_DRAG(rig, {40, 40}, {70, 45});
    g_autoptr(json_object) text = finish(rig);
    g_autoptr(json_object) box = scu_json_format("{'x': 80, 'y': 55, 'width': 150, 'height': 240}");
    json_object_object_foreach(box, name, value)
        g_assert_cmpfloat_with_epsilon(scu_json_get_number(text, name),
                                       json_object_get_double(value), 1e-6);
}

SCU_TEST(lines_that_a_box_hides_can_be_shown)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(json_object) reply =
        rig_ask(rig,
                "{'op': 'text', 'new_layer': true, 'text': %s, 'x': 0, 'y': 0, 'size': 100, "
                "'width': 200, 'height': 150, 'hide_overflow': true}",
                "a\n█");
    g_assert_true(scu_json_get_bool(reply, "hides_lines"));
    rig_activate(rig, "text");
    tap(rig, 30, 60);
    assert_white(rig_shown(rig, 30, 180));
    rig_press(rig, "tool", "show-overflow");
    assert_black(rig_shown(rig, 30, 180));
}

SCU_TEST(the_view_follows_the_caret_above_a_keyboard)
{
    g_autoptr(Rig) rig = rig_with_caret();
    rig_set(rig, "tool", "keyboard", "400");
    type(rig, "a\nb\nc");
    double caret[4];
    scu_json_read_numbers(scu_member(scu_member(rig_panel(rig, "tool"), "typing"), "caret"), caret,
                          4);
    g_assert_cmpfloat(caret[1], >, 0);
    g_assert_cmpfloat(caret[1] + caret[3], <, 300);
}

SCU_TEST(a_missing_font_is_named_and_a_dropped_one_is_taken_up)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig,
            "{'op': 'text', 'new_layer': true, 'text': 'Fox', 'font': 'No Such', 'x': 9, 'y': 9}");
    rig_activate(rig, "text");
    tap(rig, 30, 30);
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "No Such"));
    scu_studio_drop(rig->studio, "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf");
    rig_settle(rig);
    g_assert_cmpint(scu_json_length(scu_member(rig_panel(rig, "tool"), "fonts")), ==, 1);
    rig_press(rig, "tool", "remove-font");
    g_assert_cmpint(scu_json_length(scu_member(rig_panel(rig, "tool"), "fonts")), ==, 0);
    g_autoptr(json_object) text = finish(rig);
    g_assert_cmpstr(scu_json_get_text(text, "font"), ==, "DejaVu Serif");
}

SCU_TEST(text_in_a_missing_font_is_found_by_its_pixels_and_shows_what_the_caret_is_in)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *font = write_own_font();
    rig_run(rig, "{'op': 'font.import', 'path': %s}", font);
    /* An i advances by 32 pixels here, and by 28 in DejaVu Sans. */
    rig_run(rig, "{'op': 'text', 'new_layer': true, 'text': 'iiiiiiiiiiii', 'size': 100, "
                 "'font': 'PearVu Serif', 'x': 0, 'y': 0}");
    rig_run(rig, "{'op': 'font.remove', 'family': 'PearVu Serif'}");
    const int last_stem = 368;
    int steps = rig_steps(rig);
    rig_activate(rig, "text");
    tap(rig, last_stem, 70);
    g_free(rig_take_problem(rig));
    g_assert_cmpstr(typing(rig, "before"), ==, "iiiiiiiiiiii");
    assert_white(rig_shown(rig, last_stem, 70));
    rig_activate(rig, "done");
    assert_black(rig_shown(rig, last_stem, 70));
    g_assert_cmpint(rig_steps(rig), ==, steps);
}

SCU_TEST(the_swatch_gives_the_selection_the_colour_that_is_already_in_hand)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'text', 'new_layer': true, 'text': '██', 'font': 'DejaVu Sans Mono', "
                 "'size': 100, 'color': '#ff0000', 'x': 20, 'y': 20}");
    rig_activate(rig, "text");
    tap(rig, 25, 70);
    rig_key(rig, "Right", SHIFT);
    rig_press(rig, "tool", "color");
    rig_activate(rig, "done");
    assert_black(rig_pixel(rig, 50, 70));
    assert_color_near(rig_pixel(rig, 50 + ADVANCE, 70), 1, 0, 0, 1, 0.01);
}

SCU_TEST(hebrew_starts_from_the_right_until_a_side_is_chosen)
{
    g_autoptr(Rig) rig = rig_with_caret();
    type(rig, "אב");
    g_assert_cmpint(scu_json_get_int(rig_control(rig, "tool", "align"), "value"), ==,
                    SCU_ALIGN_RIGHT);
    tap(rig, 300, 300);
    type(rig, "ab");
    g_assert_cmpint(scu_json_get_int(rig_control(rig, "tool", "align"), "value"), ==,
                    SCU_ALIGN_LEFT);
    rig_set(rig, "tool", "align", "'center'");
    g_autoptr(json_object) text = finish(rig);
    g_assert_cmpstr(scu_json_get_text(text, "align"), ==, "center");
}

SCU_TEST(text_remembers_its_font_size_and_alignment)
{
    Rig *first_run = rig_new();
    rig_activate(first_run, "text");
    rig_set(first_run, "tool", "font", "'Serif Bold'");
    rig_set(first_run, "tool", "size", "71");
    rig_set(first_run, "tool", "align", "'right'");
    type(first_run, "Once");
    rig_close(first_run);

    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "text");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "tool", "font"), "value"), ==, "Serif Bold");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "tool", "size"), "text"), ==, "71 pt");
    g_assert_cmpint(scu_json_get_int(rig_control(rig, "tool", "align"), "value"), ==, 2);
    g_assert_cmpstr(typing(rig, "before"), ==, "");
}
