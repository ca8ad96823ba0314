#include "document/page.h"
#include "interact/print/print.h"

/* Never opened: it knows what is on show. */
typedef struct {
    ScuPanel panel;
    bool shows;
    ScuPage page;
} PageGuides;

static bool same_box(ScuBox a, ScuBox b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static bool find_page(ScuEditor *editor, ScuPage *page)
{
    return scu_editor_document(editor) && scu_editor_flag(editor, "page-guides") &&
           scu_document_page(scu_editor_document(editor), page);
}

static void on_event(void *panel, ScuEvent event)
{
    PageGuides *self = panel;
    ScuPage page;
    bool shows = find_page(self->panel.editor, &page);
    if (shows != self->shows ||
        (shows &&
         (event == SCU_EVENT_VIEW || !same_box(page.trim, self->page.trim) ||
          !same_box(page.safe, self->page.safe) || !same_box(page.bleed, self->page.bleed))))
        scu_loop_emit(scu_panel_loop(self), SCU_EVENT_GUIDES);
}

static const ScuPanelClass page_guides = {
    "page-guides",
    .place = SCU_PLACE_BAR,
    .size = sizeof(PageGuides),
    .events = SCU_EVENT_DOCUMENT | SCU_EVENT_SETTINGS | SCU_EVENT_VIEW,
    .on_event = on_event,
};

/* Unless it lies on the box around it. */
static void draw_box(ScuOverlay *overlay, ScuBox box, ScuBox around, ScuColor color, double dash)
{
    ScuPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    if (!same_box(box, around))
        scu_overlay_path(overlay, (ScuPath){SCU_PATH_CLOSED, corners, G_N_ELEMENTS(corners),
                                            .color = color, .width = 1, .dash = dash});
}

void scu_page_guides_draw(ScuEditor *editor, ScuOverlay *overlay)
{
    const ScuColor red = {0.9, 0.3, 0.3, 0.7}, blue = {0.1, 0.55, 0.9, 0.85};
    PageGuides *self = scu_panel_get(editor, &page_guides);
    const ScuPage *page = &self->page;
    self->shows = find_page(editor, &self->page);
    if (!self->shows)
        return;
    ScuBox canvas = scu_box_of_rect(scu_document_rect(scu_editor_document(editor)));
    if (!same_box(page->bleed, page->trim))
        draw_box(overlay, page->bleed, canvas, red, 0);
    draw_box(overlay, page->trim, canvas, blue, 0);
    draw_box(overlay, page->safe, page->trim, blue, 5);
}
