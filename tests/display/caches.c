/* What is recomposed and when, and that a cache never changes the picture. */
#include "base/parallel.h"
#include "display/display.h"
#include "display/watching.h"
#include "gpu/stacks.h"

static ScuDisplay *cpu_display(size_t budget)
{
    return scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU, budget});
}

/* What it takes to bring a view up to date. */
static ScuDisplayStats work_for(ScuDisplay *display, ScuPainting *painting, const ScuView *view)
{
    ScuDisplayStats before = scu_display_stats(display);
    scu_frame_unref(settled_frame(display, painting, view));
    ScuDisplayStats after = scu_display_stats(display);
    after.tiles_composed -= before.tiles_composed;
    after.layers_read -= before.layers_read;
    return after;
}

static void assert_shows_the_painting(ScuDisplay *display, ScuPainting *painting,
                                      const ScuView *view, int tolerance)
{
    ScuScreenStyle style = scu_screen_default_style();
    g_autoptr(ScuFrame) frame = settled_frame(display, painting, view);
    g_autofree uint32_t *cached = draw_frame(frame, view, &style);
    g_autofree uint32_t *fresh = draw_afresh(painting, view);
    g_assert_cmpint(window_difference(cached, fresh, view), <=, tolerance);
}

SCU_TEST(only_a_changed_tile_is_recomposed)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(640, 320, 2, true));
    g_autoptr(ScuDisplay) display = cpu_display(0);
    ScuView view = scu_view_fit(200, 100, 640, 320);
    g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, ==, 50);

    g_autoptr(ScuFrame) first = settled_frame(display, painting, &view);
    g_autoptr(ScuFrame) second = settled_frame(display, painting, &view);
    g_assert_true(first == second);

    put_tile(painting, (ScuTilePos){9, 2}, picture_noise_tile(1));
    g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, ==, 1);
    assert_shows_the_painting(display, painting, &view, 0);

    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    scu_document_add(draft, scu_layer_new(SCU_LAYER_PAINT, "Empty"));
    scu_painting_commit(painting, draft, "layer.add");
    g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, ==, 0);
}

SCU_TEST(moving_the_view_recomposes_nothing_that_is_cached)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(1100, 600, 1, false));
    g_autoptr(ScuDisplay) display = cpu_display(0);
    ScuView view = corner_view(128, 128, 1);
    size_t composed = work_for(display, painting, &view).tiles_composed;
    g_assert_cmpuint(composed, ==, 9);
    view = scu_view_fit(128, 128, 1100, 600);
    composed += work_for(display, painting, &view).tiles_composed;
    g_assert_cmpuint(composed, ==, 18 * 10);

    for (int move = 0; move < 40; move++) {
        scu_view_zoom_at(&view, move < 25 ? 1.2 : 0.6, 60, 70);
        scu_view_rotate_at(&view, 0.3, 50, 50);
        scu_view_pan(&view, 5, -2);
        g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, ==, 0);
    }
}

SCU_TEST(painting_on_a_deep_stack_reads_three_tiles)
{
    for (int mixed = 0; mixed <= 1; mixed++) {
        ScuDocument *draft = picture_document(64, 64, 100, mixed);
        draft->active = scu_layer_id(scu_layer_child(draft->root, 50));
        g_autoptr(ScuPainting) painting = scu_painting_new(draft);
        g_autoptr(ScuDisplay) display = cpu_display(0);
        ScuView view = corner_view(64, 64, 1);
        g_assert_cmpuint(work_for(display, painting, &view).layers_read, ==, 100);
        for (int dab = 0; dab < 3; dab++) {
            put_tile(painting, (ScuTilePos){0, 0}, picture_noise_tile(dab));
            size_t reads = work_for(display, painting, &view).layers_read;
            if (dab > 0)
                g_assert_cmpuint(reads, ==, mixed ? 51 : 3);
        }
        assert_shows_the_painting(display, painting, &view, 1);
    }
}

/* The last two positions share what is kept of their strips. */
SCU_TEST(dabs_under_layers_in_mixed_modes_show_in_every_row)
{
    static const ScuTilePos positions[] = {{1, 0}, {0, 0}, {16, 0}};
    ScuDocument *draft = picture_document(17 * SCU_TILE_SIDE, SCU_TILE_SIDE, 16, true);
    draft->active = scu_layer_id(scu_layer_child(draft->root, 0));
    ScuLayerId top = scu_layer_id(scu_layer_child(draft->root, 15));
    g_autoptr(ScuPainting) painting = scu_painting_new(draft);
    g_autoptr(ScuDisplay) display = cpu_display(0);
    ScuView view = corner_view(17 * SCU_TILE_SIDE, SCU_TILE_SIDE, 1);
    for (int dab = 0; dab < 24; dab++) {
        const ScuDocument *document = scu_painting_document(painting);
        ScuTilePos pos = positions[dab / 2 % 3];
        ScuDraft *tile = scu_draft_copy(
            scu_tile_map_get(scu_document_find(document, document->active)->pixels, pos), NULL);
        scu_draft_write(tile)->plane[dab % 3][dab * 1237 % SCU_TILE_AREA] = 0;
        put_tile(painting, pos, scu_draft_freeze(tile));
        if (dab == 12) {
            draft = scu_document_copy(scu_painting_document(painting));
            scu_document_edit_layer(draft, top)->props.opacity = 0.3;
            scu_painting_commit(painting, draft, "layer.set");
        }
        assert_shows_the_painting(display, painting, &view, 1);
    }
}

static ScuLayerId random_layer(const ScuDocument *document)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    return scu_layer_id(layers->pdata[g_test_rand_int_range(0, (int)layers->len)]);
}

static void change_at_random(ScuPainting *painting, ScuRect painted)
{
    const ScuDocument *document = scu_painting_document(painting);
    int choice = g_test_rand_int_range(0, 10);
    if (choice < 5) {
        ScuRect tiles = scu_tiles_touching(painted);
        put_tile(painting, scu_nth_tile(tiles, g_test_rand_int_range(0, (int)scu_rect_area(tiles))),
                 choice == 0 ? NULL : picture_noise_tile(g_test_rand_int()));
    } else if (choice == 5) {
        scu_painting_activate(painting, random_layer(document), false);
    } else if (choice == 6 && scu_painting_undo_count(painting) > 0) {
        g_assert_true(scu_painting_travel(painting, -1, NULL));
    } else {
        ScuDocument *draft = scu_document_copy(document);
        ScuLayerId id = choice == 7 ? draft->active : random_layer(draft);
        randomize_layer(scu_document_edit_layer(draft, id), painted, true);
        if (choice == 9)
            draft->canvas.background =
                (ScuColor){1, g_test_rand_double(), 0, g_test_rand_int_range(0, 3) / 2.0};
        scu_painting_commit(painting, draft, "layer.set");
    }
}

SCU_TEST(after_any_changes_it_shows_what_a_new_display_does)
{
    for (int round = 0; round < (g_test_slow() ? 200 : 5); round++) {
        ScuRect painted = {0, 0, 150, 100};
        ScuDocument *draft = random_document(painted.width, painted.height, 14, true);
        draft->canvas.width = 1100;
        g_autoptr(ScuPainting) painting = scu_painting_new(draft);
        g_autoptr(ScuDisplay) display = cpu_display(round % 2 ? 200000 : 0);
        for (int change = 0; change < 20; change++) {
            change_at_random(painting, painted);
            ScuView view = corner_view(160, 100, exp2(-g_test_rand_int_range(0, 3)));
            assert_shows_the_painting(display, painting, &view, 1);
        }
    }
}

SCU_TEST(the_cache_stays_within_its_budget)
{
    const size_t budget = 8 << 20;
    ScuDocument *draft = scu_document_new(4096, 1024, NULL);
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Noise");
    g_autoptr(ScuTile) noise = picture_noise_tile(1);
    for (size_t i = 0; i < 64 * 16; i++)
        scu_tile_map_set(&layer->pixels, scu_nth_tile((ScuRect){0, 0, 64, 16}, i),
                         scu_tile_ref(noise));
    scu_layer_insert_child(draft->root, -1, layer);
    g_assert_true(scu_document_settle(draft, NULL));
    g_autoptr(ScuPainting) painting = scu_painting_new(draft);
    g_autoptr(ScuDisplay) display = cpu_display(budget);

    ScuView view = corner_view(256, 1024, 1);
    for (int step = 0; step < 16; step++) {
        g_assert_cmpuint(work_for(display, painting, &view).cached_bytes, <=, budget);
        scu_view_pan(&view, -256, 0);
    }
    view = corner_view(256, 256, 1);
    g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, >, 0);
    assert_shows_the_painting(display, painting, &view, 0);
}

SCU_TEST(an_empty_canvas_costs_no_pixels)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 16384, 'height': 16384}");
    g_autoptr(ScuDisplay) display = cpu_display(0);
    ScuView view = scu_view_fit(800, 600, 16384, 16384);
    ScuDisplayStats work = work_for(display, scu_session_painting(session), &view);
    g_assert_cmpuint(work.cached_bytes, ==, 0);
    g_assert_cmpuint(work.tiles_composed, ==, 0);
}

SCU_TEST(a_slice_composes_the_middle_of_the_view_first)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(64, 64, 40, false));
    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    draft->canvas.width = 40 * SCU_TILE_SIDE;
    for (int i = 0; i < 40; i++) {
        ScuLayer *layer =
            scu_document_edit_layer(draft, scu_layer_id(scu_layer_child(draft->root, i)));
        ScuTile *tile = scu_tile_map_get(layer->pixels, (ScuTilePos){0, 0});
        for (int x = 1; x < 40; x++)
            scu_tile_map_set(&layer->pixels, (ScuTilePos){x, 0}, scu_tile_ref(tile));
    }
    scu_painting_commit(painting, draft, "repeat");

    scu_set_thread_count(1);
    g_autoptr(ScuDisplay) display =
        scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU, .slice_ms = 1e-6});
    ScuView view = corner_view(40 * SCU_TILE_SIDE, 1, 1);
    g_autoptr(ScuFrame) frame = scu_display_update(display, painting, &view, NULL);
    scu_set_thread_count(0);
    g_assert_false(scu_frame_is_complete(frame));
    ScuScreenStyle style = scu_screen_default_style();
    g_autofree uint32_t *partial = draw_frame(frame, &view, &style);
    g_autofree uint32_t *whole = draw_afresh(painting, &view);
    g_assert_cmphex(partial[view.width / 2], ==, whole[view.width / 2]);
    g_assert_cmphex(partial[view.width - 1], !=, whole[view.width - 1]);
    assert_shows_the_painting(display, painting, &view, 0);
}

static ScuDocument *show_document(void *document, G_GNUC_UNUSED GError **error)
{
    return scu_document_ref(document);
}

SCU_TEST(a_draft_is_shown_as_it_is_written)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(128, 64, 1, false));
    g_autoptr(ScuDisplay) display = cpu_display(0);
    g_autoptr(ScuDocument) live = scu_document_copy(scu_painting_document(painting));
    g_autoptr(ScuDraft) draft = scu_draft_copy(NULL, NULL);
    g_assert_true(scu_painting_begin_edit(painting, show_document, live, NULL));
    ScuView view = corner_view(128, 64, 1);
    for (int dab = 0; dab < 3; dab++) {
        scu_draft_write(draft)->plane[SCU_A][dab] = SCU_FIX15_ONE;
        scu_tile_map_set(&scu_document_edit_layer(live, live->active)->pixels, (ScuTilePos){1, 0},
                         scu_draft_show(draft));
        g_assert_cmpuint(work_for(display, painting, &view).tiles_composed, ==, dab == 0 ? 2 : 1);
        assert_shows_the_painting(display, painting, &view, 0);
    }
    scu_painting_end_edit(painting);
}

SCU_TEST(a_render_does_each_tile_once_unless_it_is_full)
{
    /* Too small to keep them: what was evicted is still not out of date. */
    g_autoptr(ScuDisplay) display = cpu_display(1);
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(1088, 64, 5, false));
    const bool full[] = {false, false, false, true};
    const uint64_t reads[] = {17 * 5, 0, 5 + 1, 17 * 5};
    for (int step = 0; step < 4; step++) {
        if (step == 2)
            put_tile(painting, (ScuTilePos){3, 0}, picture_noise_tile(1));
        uint64_t before = scu_display_stats(display).layers_read;
        g_assert_true(scu_display_render(display, painting, full[step], NULL, NULL));
        g_assert_cmpuint(scu_display_stats(display).layers_read - before, ==, reads[step]);
        g_assert_cmpuint(scu_display_stats(display).cached_bytes, ==, 0);
    }
}

SCU_TEST(a_floating_picture_is_followed_as_it_moves)
{
    g_autoptr(ScuSession) session = test_session(1024, 128);
    picture_put(session, picture_dense((ScuRect){0, 0, 1024, 128}, 1, false));
    test_run(session, "{'op': 'layer.add'}");
    picture_put(session, picture_dense((ScuRect){70, 10, 40, 40}, 2, true));
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDisplay) display = cpu_display(0);
    ScuView view = corner_view(512, 64, 0.5);
    work_for(display, painting, &view);
    for (int step = 1; step < 5; step++) {
        g_autofree char *text = g_strdup_printf(
            "{'op': 'transform.by', 'rotate': %d, 'move': [%d, 0]}", 9 * step, 50 * step * step);
        g_autoptr(json_object) command = json_tokener_parse(text);
        g_assert_true(scu_session_preview(session, command, NULL, NULL, NULL));
        size_t composed = work_for(display, painting, &view).tiles_composed;
        g_assert_true(composed > 0 && composed <= 12);
        assert_shows_the_painting(display, painting, &view, 0);
    }
}

SCU_TEST(a_coarse_preview_starts_from_the_picture_that_was_showing)
{
    ScuDocument *draft = picture_document(2048, 64, 1, false);
    g_autoptr(ScuPainting) painting = scu_painting_new(draft);
    g_autoptr(ScuDisplay) display =
        scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU, .slice_ms = 1e-6});
    ScuView view = corner_view(1024, 1, 0.5);
    ScuScreenStyle style = scu_screen_default_style();
    g_autoptr(ScuFrame) before = settled_frame(display, painting, &view);

    ScuDocument *preview = picture_document(1024, 32, 1, false);
    preview->coarseness = 1;
    for (int i = 0; i < 200; i++)
        scu_document_add(preview, scu_layer_duplicate(scu_layer_child(preview->root, 0)));
    scu_painting_set_preview(painting, preview);
    scu_set_thread_count(1);
    g_autoptr(ScuFrame) first = scu_display_update(display, painting, &view, NULL);
    scu_set_thread_count(0);
    g_autofree uint32_t *old = draw_frame(before, &view, &style);
    g_autofree uint32_t *new = draw_frame(first, &view, &style);
    g_assert_cmphex(new[256], !=, old[256]);
    g_assert_cmphex(new[1000], ==, old[1000]);
}
