/* Where letters go, against the font's own metrics, and where a caret may. */
#include "text/layout.h"
#include "text/kit.h"

static ScuBox ink_for(const char *arguments)
{
    g_autoptr(ScuSession) session = session_with_text(arguments);
    return ink_of(session);
}

SCU_TEST(lines_lie_where_the_font_and_the_leading_put_them)
{
    const double left = 20 + 60 * H_LEFT, right = 20 + 60 * (H_ADVANCE + H_RIGHT);
    const double baseline = 30 + 60 * ASCENT, top = baseline - 60 * H_HEIGHT;
    const struct {
        const char *arguments;
        double wider, pitch;
    } cases[] = {{"'tracking':0", 0, 60 * LINE},
                 {"'line_spacing':1.5,'letter_spacing':10", 10, 90 * LINE},
                 {"'leading':100,'line_spacing':2,'tracking':500", 30, 100},
                 {"'auto_leading':2,'paragraph_spacing':7", 0, 127}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *all =
            g_strconcat("'text':'HH\\r\\nH','size':60,", cases[i].arguments, NULL);
        assert_box(ink_for(all), left, top, right + cases[i].wider, baseline + cases[i].pitch, 1);
    }
}

SCU_TEST(points_go_by_the_resolution)
{
    g_autoptr(ScuSession) session = test_session(10, 10);
    test_run(session, "{'op':'new','width':600,'height':400,'dpi':360}");
    test_run(session,
             "{'op':'text','new_layer':true,'font':'DejaVu Sans','x':0,'y':0,'unit':'pt',"
             "'text':'H\\nH','size':12,'leading':20,'runs':[{'start':2,'end':3,'size':6}]}");
    assert_box(ink_of(session), 30 * H_LEFT, 60 * (ASCENT - H_HEIGHT), 60 * H_RIGHT,
               60 * ASCENT + 100, 1);
    test_run(session, "{'op':'text.set','size':9,'unit':'pt'}");
    g_autoptr(json_object) text = described_text(session);
    g_assert_cmpfloat(scu_json_get_number(text, "size"), ==, 45);
    g_assert_cmpfloat(scu_json_get_number(text, "leading"), ==, 100);
}

SCU_TEST(a_box_wraps_and_places_its_lines)
{
    const double width = 50 * (H_ADVANCE + H_RIGHT - H_LEFT), height = 50 * (LINE + H_HEIGHT);
    const char *const aligns[] = {"left", "center", "right"}, *const valigns[] = {"top", "middle",
                                                                                  "bottom"};
    for (int i = 0; i < 3; i++) {
        g_autofree char *arguments = g_strdup_printf(
            "'text':'HH HH','size':50,'width':120,'height':300,'align':'%s','valign':'%s'",
            aligns[i], valigns[i]);
        double left = 20 + 50 * H_LEFT + (120 - 100 * H_ADVANCE) * i / 2;
        double top = 30 + 50 * (ASCENT - H_HEIGHT) + (300 - 100 * LINE) * i / 2;
        assert_box(ink_for(arguments), left, top, left + width, top + height, 1);
    }
    assert_within(ink_for("'text':'H H H HHHH','size':50,'width':200,'align':'justify'").right,
                  220 - 50 * (H_ADVANCE - H_RIGHT), 1);
    assert_within(ink_for("'text':'H\\nH\\nH','size':50,'width':99,'height':120,"
                          "'hide_overflow':true")
                      .bottom,
                  30 + 50 * (ASCENT + LINE), 1);
}

SCU_TEST(a_baseline_anchor_stays_at_the_aligned_side)
{
    assert_box(ink_for("'text':'HH','size':20,'anchor':'baseline','align':'right','rise':5"),
               20 - 20 * (2 * H_ADVANCE - H_LEFT), 25 - 20 * H_HEIGHT,
               20 - 20 * (H_ADVANCE - H_RIGHT), 25, 1);
}

SCU_TEST(runs_have_their_own_colours_faces_and_rules)
{
    g_autoptr(ScuSession) session = session_with_text(
        "'text':'█h█','size':100,'color':'#ff0000','runs':[{'start':1,'end':2,'capitals':true,"
        "'underline':true},{'start':2,'end':3,'color':[0,0,1,0.5]}]");
    const int block = 77, baseline = (int)(30 + 100 * ASCENT);
    assert_color_near(test_pixel(session, "layer", 50, 90), 1, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "layer", 50 + block + (int)(100 * H_ADVANCE), 90), 0, 0,
                      1, 0.5, 0);
    /* The top of an H's right stem, where an h has none; and its underline. */
    assert_color_near(
        test_pixel(session, "layer", 16 + block + (int)(100 * H_RIGHT), baseline - 70), 1, 0, 0, 1,
        0);
    assert_color_near(test_pixel(session, "layer", 60 + block, baseline + 4), 1, 0, 0, 1, 0);

    /* In the bold face an H advances by 1714 units, and ends at 1526. */
    assert_within(ink_for("'text':'HH','size':100,'runs':[{'start':0,'end':1,'bold':true}]").right,
                  20 + 100 * (1714 / 2048.0 + H_RIGHT), 1);
}

static ScuTextLayout *layout_of(ScuSession *session)
{
    ScuTextLayout *layout = scu_text_lay_out(scu_layer_text(active_layer(session)), NULL, NULL);
    g_assert_nonnull(layout);
    return layout;
}

SCU_TEST(a_paragraph_runs_the_way_of_its_first_letter_unless_told)
{
    g_autoptr(ScuSession) session = session_with_text("'text':'אב ab!'");
    g_autoptr(ScuTextLayout) rtl = layout_of(session);
    const int from_the_left[] = {5, 3, 4, 2, 1, 0}, when_told[] = {1, 0, 2, 3, 4, 5};
    test_run(session, "{'op':'text.set','direction':'ltr'}");
    g_autoptr(ScuTextLayout) ltr = layout_of(session);
    for (int i = 1; i < 6; i++) {
        ScuSetCharacter a = rtl->places[from_the_left[i - 1]], b = rtl->places[from_the_left[i]];
        assert_within((double)fmaxf(a.from, a.to), fminf(b.from, b.to), 0.01);
        a = ltr->places[when_told[i - 1]];
        b = ltr->places[when_told[i]];
        assert_within((double)fmaxf(a.from, a.to), fminf(b.from, b.to), 0.01);
    }
    assert_within(scu_text_layout_x_of(rtl, (ScuCaret){0}), rtl->lines->set.width, 0.01);
}

SCU_TEST(by_default_a_paragraph_keeps_to_the_side_that_it_is_read_from)
{
    g_autoptr(ScuSession) session = session_with_text("'text':'ab\\nאב\\n','width':300");
    g_autoptr(ScuTextLayout) layout = layout_of(session);
    assert_within(layout->lines[0].origin.x, 0, 0.01);
    for (int i = 1; i < 3; i++)
        assert_within(layout->lines[i].origin.x + layout->lines[i].set.width, 300, 0.01);

    g_autofree char *path = test_path("rtl.psd");
    ScuBox before = ink_of(session);
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    test_run(session, "{'op':'layer.select','name':'ab'}");
    test_run(session, "{'op':'text.set'}");
    assert_box(ink_of(session), before.left, before.top, before.right, before.bottom, 1);
    test_run(session, "{'op':'text.set','align':'left'}");
    g_assert_cmpfloat(ink_of(session).right, <, 100);
}

SCU_TEST(an_underline_runs_straight_past_other_fonts)
{
    if (!has_font("Noto Color Emoji"))
        return;
    assert_within(ink_for("'text':'H🍜H','size':100,'underline':true").bottom,
                  ink_for("'text':'H🍜H','size':100").bottom, 0);
}

SCU_TEST(columns_run_down_and_leftwards_with_upright_characters)
{
    if (!has_font("IPAGothic"))
        return;
    /* The numeral one is a level stroke, and the long vowel's mark is one that turns. */
    g_autoptr(ScuSession) session =
        session_with_text("'text':'一','font':'IPAGothic','size':100,'direction':'vertical','width'"
                          ":300,'height':220");
    ScuBox ink = ink_of(session);
    assert_box(ink, 220, 72, 320, 84, 8);
    test_run(session, "{'op':'text.set','text':'ー'}");
    assert_box(ink_of(session), 265, 35, 275, 125, 8);
    test_run(session, "{'op':'text.set','text':'一一一','leading':150}");
    assert_box(ink_of(session), ink.left - 150, ink.top, ink.right, ink.bottom + 100, 1);
}

SCU_TEST(every_caret_is_found_again_where_it_shows)
{
    g_autoptr(ScuSession) session =
        session_with_text("'text':'one two three\\n\\nשלום עולם\\n','width':240,'align':'center'");
    g_autoptr(ScuTextLayout) layout = layout_of(session);
    g_assert_cmpint(layout->line_count, ==, 5);
    for (int position = 0; position <= 25; position++) {
        int line = scu_text_layout_line_of(layout, (ScuCaret){position});
        g_assert_cmpint(scu_text_layout_line_at(layout, layout->lines[line].origin.y), ==, line);
        double x = scu_text_layout_x_of(layout, (ScuCaret){position});
        g_assert_cmpint(scu_text_layout_caret_at(layout, line, x).position, ==, position);
    }
}
