#include "interact/files/memo.h"

static const double WRITE_AFTER_SECONDS = 0.7;

json_object *scu_read_memo(ScuPainting *painting)
{
    g_autofree char *text = scu_painting_memo(painting);
    g_autoptr(json_object) memo = json_tokener_parse(text);
    return json_object_is_type(memo, json_type_object) ? g_steal_pointer(&memo)
                                                       : json_object_new_object();
}

void scu_update_memo(ScuPainting *painting, json_object *members)
{
    g_autoptr(json_object) memo = scu_read_memo(painting);
    bool differs = false;
    json_object_object_foreach(members, name, value) {
        differs |= !json_object_equal(value, json_object_object_get(memo, name));
        if (value)
            json_object_object_add(memo, name, json_object_get(value));
        else
            json_object_object_del(memo, name);
    }
    if (differs)
        scu_painting_set_memo(painting, scu_json_text(memo));
    json_object_put(members);
}

json_object *scu_memo_of_editor(ScuEditor *editor)
{
    ScuViewport *viewport = scu_editor_viewport(editor);
    const ScuView *view = scu_viewport_get(viewport);
    ScuSymmetry symmetry = scu_editor_symmetry(editor);
    json_object *memo = scu_json_format("{'view': null, 'symmetry': null}");
    if (!scu_viewport_is_fitted(viewport))
        scu_json_add(memo, "{'view': [%f, %f, %f, %f, %d]}", view->center_x, view->center_y,
                     view->zoom, view->rotation, view->mirrored);
    if (symmetry.kind != SCU_SYMMETRY_NONE)
        scu_json_add(memo, "{'symmetry': [%d, %f, %f, %f, %d]}", symmetry.kind, symmetry.x,
                     symmetry.y, symmetry.angle, symmetry.count);
    return memo;
}

void scu_restore_from_memo(ScuEditor *editor, json_object *memo, bool with_view)
{
    double n[5];
    if (with_view && scu_json_read_numbers(json_object_object_get(memo, "view"), n, 5))
        scu_viewport_restore(scu_editor_viewport(editor),
                             &(ScuView){0, 0, n[0], n[1], n[2], n[3], n[4] != 0});
    if (scu_json_read_numbers(json_object_object_get(memo, "symmetry"), n, 5) && n[0] >= 0 &&
        n[0] <= SCU_SYMMETRY_KALEIDOSCOPE && fabs(n[1]) + fabs(n[2]) < SCU_MAX_COORDINATE &&
        fabs(n[3]) <= 360 && n[4] >= 2 && n[4] <= SCU_MAX_SYMMETRY_COUNT)
        scu_editor_set_symmetry(editor, (ScuSymmetry){(int)n[0], n[1], n[2], n[3], (int)n[4]});
}

static bool update(ScuSession *session, void *members, G_GNUC_UNUSED ScuProgress *progress,
                   G_GNUC_UNUSED GError **error)
{
    scu_update_memo(scu_session_painting(session), json_object_get(members));
    return true;
}

static void free_members(void *members)
{
    json_object_put(members);
}

static void write_now(void *owner)
{
    ScuPaintingFile *file = owner;
    /* While another painting is on its way in, the memo would end up in the wrong one. */
    if (file->path && file->pending_switches == 0)
        scu_engine_post(
            scu_editor_engine(file->panel.editor),
            &(ScuJob){update, .data = scu_memo_of_editor(file->panel.editor), free_members});
}

static void write_soon(void *file, G_GNUC_UNUSED ScuEvent event)
{
    scu_loop_after(scu_panel_loop(file), WRITE_AFTER_SECONDS, write_now, file);
}

void scu_flush_memo(ScuPaintingFile *file)
{
    if (scu_loop_cancel(scu_editor_loop(file->panel.editor), write_now, file))
        write_now(file);
}

void scu_keep_memo(ScuPaintingFile *file)
{
    scu_loop_listen(scu_editor_loop(file->panel.editor), SCU_EVENT_VIEW | SCU_EVENT_SYMMETRY,
                    write_soon, file);
}
