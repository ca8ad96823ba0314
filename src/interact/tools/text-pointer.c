#include "interact/tools/text-tool.h"
#include "text/boundaries.h"

enum { MOVE_HANDLE, SIZE_HANDLE, HANDLE_COUNT };

/* In widget pixels. */
enum { FRAME_MARGIN = 10, TAP_TRAVEL = 6 };

/* Geometry */

static ScuPoint on_canvas(const ScuTextLayout *layout, double x, double y)
{
    return scu_matrix_project(&layout->matrix, (ScuPoint){x, y});
}

static ScuPoint among_lines(const ScuTextLayout *layout, ScuPoint at)
{
    ScuMatrix inverse = layout->matrix;
    scu_matrix_invert(layout->matrix, &inverse);
    return scu_matrix_project(&inverse, at);
}

ScuCaret scu_caret_at(const ScuTextLayout *layout, ScuPoint at)
{
    at = among_lines(layout, at);
    return scu_text_layout_caret_at(layout, scu_text_layout_line_at(layout, at.y), at.x);
}

static bool box_contains(ScuBox box, ScuPoint at)
{
    return at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
}

bool scu_layout_contains(const ScuTextLayout *layout, ScuPoint at, double margin)
{
    at = among_lines(layout, at);
    const ScuTextLine *line = &layout->lines[scu_text_layout_line_at(layout, at.y)];
    return box_contains(scu_box_grow(layout->frame, margin, margin), at) ||
           (!line->is_hidden && box_contains(scu_text_line_box(line), at));
}

static double margin_of(ScuTextTool *self)
{
    return FRAME_MARGIN / scu_panel_magnification(self);
}

/* Clockwise from where the text starts. */
static void box_corners(const ScuTextLayout *layout, ScuBox box, ScuPoint corners[4])
{
    double numbers[8];
    scu_box_corners(box, numbers);
    for (int i = 0; i < 4; i++)
        corners[i] = on_canvas(layout, numbers[2 * i], numbers[2 * i + 1]);
}

static bool shows_frame(const ScuTextTool *self)
{
    return self->layout &&
           (scu_text_length(self->typing->text) > 0 || scu_text_room(self->typing->text) > 0);
}

/* It stands off from the text, so that its handles leave every letter free to be tapped. */
static void frame_corners(ScuTextTool *self, ScuPoint corners[4])
{
    double margin = margin_of(self);
    box_corners(self->layout, scu_box_grow(self->layout->frame, margin, margin), corners);
}

static ScuTextDragKind drag_kind_at(ScuTextTool *self, const ScuPointer *pointer)
{
    if (!shows_frame(self))
        return SCU_TEXT_DRAG_OUTSIDE;
    ScuPoint corners[4];
    frame_corners(self, corners);
    int handle = scu_layout_contains(self->layout, pointer->at, 0)
                     ? -1
                     : scu_canvas_tool_find_handle(self, (ScuPoint[]){corners[0], corners[2]},
                                                   HANDLE_COUNT, pointer);
    if (handle >= 0)
        return handle == MOVE_HANDLE ? SCU_TEXT_DRAG_MOVE : SCU_TEXT_DRAG_RESIZE;
    if (!scu_layout_contains(self->layout, pointer->at, margin_of(self)))
        return SCU_TEXT_DRAG_OUTSIDE;
    return pointer->held & SCU_HELD_CONTROL ? SCU_TEXT_DRAG_MOVE : SCU_TEXT_DRAG_SELECT;
}

/* Drags */

static void select_at_press(ScuTextTool *self, const ScuPointer *pointer)
{
    ScuTyping *typing = self->typing;
    scu_typing_move(typing, scu_caret_at(self->layout, pointer->at),
                    pointer->held & SCU_HELD_SHIFT);
    if (self->drag.taps == 2)
        scu_typing_select(typing, scu_text_word_at(typing->text, typing->caret.position));
    else if (self->drag.taps > 2)
        scu_typing_select(typing,
                          scu_text_paragraphs_of(typing->text, scu_typing_selection(typing)));
    scu_text_tool_changed(self);
}

void scu_text_tool_press(void *tool, const ScuPointer *pointer)
{
    const double double_tap_seconds = 0.4;
    ScuTextTool *self = tool;
    const ScuTextDrag last = self->drag;
    bool is_repeat = last.taps > 0 && !last.has_moved &&
                     pointer->sample.time - last.pressed.sample.time < double_tap_seconds &&
                     point_distance(pointer->widget, last.pressed.widget) < 2 * TAP_TRAVEL;
    self->drag = (ScuTextDrag){drag_kind_at(self, pointer), *pointer, pointer->at,
                               .taps = is_repeat ? last.taps + 1 : 1};
    if (self->drag.kind == SCU_TEXT_DRAG_OUTSIDE && self->leave) {
        ScuEditor *editor = scu_panel_editor(self);
        self->drag.kind = SCU_TEXT_DRAG_NONE;
        scu_loop_after(scu_editor_loop(editor), 0, self->leave, editor);
        return;
    }
    if (self->drag.kind == SCU_TEXT_DRAG_OUTSIDE)
        return;
    self->drag.frame = *self->typing->text;
    self->drag.box = self->layout->frame;
    scu_matrix_invert(self->layout->matrix, &self->drag.to_lines);
    if (self->drag.kind == SCU_TEXT_DRAG_SELECT)
        select_at_press(self, pointer);
    else
        scu_typing_select(self->typing, scu_typing_selection(self->typing)); /* a new undo step */
}

/* Point text gets a box, whose corner is where its lines started. */
static void resize(ScuTextTool *self, ScuPoint to)
{
    const ScuTextDrag *drag = &self->drag;
    ScuPoint pull = point_sub(scu_matrix_project(&drag->to_lines, to),
                              scu_matrix_project(&drag->to_lines, drag->pressed.at));
    ScuBox box = drag->box;
    double least = self->layout->lines->size;
    double room = CLAMP(box.right - box.left + pull.x, least, SCU_MAX_SIDE);
    double depth = CLAMP(box.bottom - box.top + pull.y, least, SCU_MAX_SIDE);
    bool is_vertical = drag->frame.direction == SCU_DIRECTION_VERTICAL;
    ScuMatrix to_canvas = drag->to_lines;
    scu_matrix_invert(drag->to_lines, &to_canvas);
    ScuPoint corner = point_within_reach(
        scu_matrix_project(&to_canvas, (ScuPoint){box.left, box.top + is_vertical * depth}));
    json_object *changes =
        scu_json_format("{'x': %f, 'y': %f, 'width': %f, 'height': %f}", corner.x, corner.y,
                        is_vertical ? depth : room, is_vertical ? room : depth);
    if (scu_text_room(&drag->frame) == 0)
        scu_json_add(changes, "{'anchor': 'corner'}");
    scu_text_tool_set(self, changes, "drag");
}

static void move(ScuTextTool *self, ScuPoint to)
{
    const ScuTextDrag *drag = &self->drag;
    ScuPoint pull = point_sub(to, drag->pressed.at);
    ScuPoint anchor = point_within_reach(
        (ScuPoint){drag->frame.x + round(pull.x), drag->frame.y + round(pull.y)});
    scu_text_tool_set(self, scu_json_format("{'x': %f, 'y': %f}", anchor.x, anchor.y), "drag");
}

void scu_text_tool_drag(void *tool, const ScuPointer *pointer)
{
    ScuTextTool *self = tool;
    ScuTextDrag *drag = &self->drag;
    drag->at = pointer->at;
    drag->has_moved |= point_distance(drag->pressed.widget, pointer->widget) > TAP_TRAVEL;
    if (!drag->has_moved)
        return;
    if (drag->kind == SCU_TEXT_DRAG_MOVE) {
        move(self, pointer->at);
    } else if (drag->kind == SCU_TEXT_DRAG_RESIZE) {
        resize(self, pointer->at);
    } else if (drag->kind == SCU_TEXT_DRAG_SELECT) {
        scu_typing_move(self->typing, scu_caret_at(self->layout, pointer->at), true);
        scu_text_tool_changed(self);
    }
    scu_editor_redraw_overlay(self->tool.panel.editor);
}

static ScuBox dragged_box(const ScuTextDrag *drag)
{
    ScuPoint from = drag->pressed.at, to = drag->at;
    return scu_box_around((double[]){round(from.x), round(from.y), round(to.x), round(to.y)}, 2);
}

void scu_text_tool_release(void *tool, const ScuPointer *pointer)
{
    ScuTextTool *self = tool;
    bool is_outside = self->drag.kind == SCU_TEXT_DRAG_OUTSIDE;
    self->drag.kind = SCU_TEXT_DRAG_NONE;
    self->hovered = *pointer;
    if (is_outside && self->drag.has_moved) {
        ScuBox box = dragged_box(&self->drag);
        scu_text_tool_start(self, (ScuPoint){box.left, box.top},
                            (ScuPoint){box.right - box.left, box.bottom - box.top});
    } else if (is_outside) {
        scu_text_tool_start(self, pointer->at, (ScuPoint){0});
        scu_text_tool_search(self, pointer->at);
    }
}

void scu_text_tool_cancel(void *tool)
{
    ScuTextTool *self = tool;
    ScuTextDragKind kind = self->drag.kind;
    self->drag.kind = SCU_TEXT_DRAG_NONE;
    if (self->drag.has_moved && (kind == SCU_TEXT_DRAG_MOVE || kind == SCU_TEXT_DRAG_RESIZE))
        scu_canvas_tool_step_back(tool);
    scu_editor_redraw_overlay(self->tool.panel.editor);
}

void scu_text_tool_hover(void *tool, const ScuPointer *pointer)
{
    if (pointer)
        ((ScuTextTool *)tool)->hovered = *pointer;
}

const char *scu_text_tool_cursor(void *tool)
{
    ScuTextTool *self = tool;
    ScuTextDragKind kind = self->drag.kind ? self->drag.kind : drag_kind_at(self, &self->hovered);
    if (kind == SCU_TEXT_DRAG_MOVE || kind == SCU_TEXT_DRAG_RESIZE)
        return kind == SCU_TEXT_DRAG_MOVE ? "move" : "nwse-resize";
    return self->direction == SCU_DIRECTION_VERTICAL ? "vertical-text" : "text";
}

/* The overlay */

void scu_text_tool_caret(const ScuTextTool *self, ScuPoint ends[2])
{
    const ScuTextLayout *layout = self->layout;
    ends[0] = ends[1] = (ScuPoint){self->typing->text->x, self->typing->text->y};
    if (!layout)
        return;
    ScuBox box =
        scu_text_line_box(&layout->lines[scu_text_layout_line_of(layout, self->typing->caret)]);
    double x = scu_text_layout_x_of(layout, self->typing->caret);
    ends[0] = on_canvas(layout, x, box.top);
    ends[1] = on_canvas(layout, x, box.bottom);
}

typedef void (*MarkFunc)(ScuOverlay *overlay, const ScuPoint corners[4]);

/* A range is in several pieces where its line changes direction. */
static void mark_range(const ScuTextLayout *layout, ScuTextRange range, ScuOverlay *overlay,
                       MarkFunc mark)
{
    for (const ScuTextLine *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        int end = MIN(range.end, line->set.end);
        for (int i = MAX(range.start, line->set.start); i < end;) {
            ScuSetCharacter piece = layout->places[i];
            while (++i < end && fabsf(layout->places[i].from - piece.to) < 0.01F)
                piece.to = layout->places[i].to;
            ScuBox box = scu_text_line_box(line);
            ScuPoint corners[4];
            box.left = line->origin.x + piece.from;
            box.right = line->origin.x + piece.to;
            box_corners(layout, box, corners);
            mark(overlay, corners);
        }
    }
}

static void highlight(ScuOverlay *overlay, const ScuPoint corners[4])
{
    scu_overlay_path(overlay,
                     (ScuPath){SCU_PATH_CLOSED, corners, 4, .color = {0.24, 0.52, 0.96, 0.35}});
}

static void underline(ScuOverlay *overlay, const ScuPoint corners[4])
{
    scu_overlay_lines(overlay, SCU_PATH_OPEN, corners + 2, 2, SCU_LINE_DASHED);
}

static void draw_caret(const ScuTextTool *self, ScuOverlay *overlay)
{
    ScuPoint ends[2];
    scu_text_tool_caret(self, ends);
    scu_overlay_path(overlay, (ScuPath){SCU_PATH_OPEN, ends, 2, .color = {1, 1, 1, 0.8}, 3.5});
    scu_overlay_path(overlay, (ScuPath){SCU_PATH_OPEN, ends, 2, .color = {0.1, 0.4, 0.9, 1}, 2});
}

void scu_text_tool_draw(void *tool, ScuOverlay *overlay)
{
    ScuTextTool *self = tool;
    ScuPoint corners[4];
    if (self->drag.kind == SCU_TEXT_DRAG_OUTSIDE && self->drag.has_moved) {
        box_corners(&(ScuTextLayout){.matrix = scu_matrix_move(0, 0)}, dragged_box(&self->drag),
                    corners);
        scu_overlay_lines(overlay, SCU_PATH_CLOSED, corners, 4, SCU_LINE_DASHED);
    }
    if (!self->layout)
        return;
    ScuTextRange selection = scu_typing_selection(self->typing);
    mark_range(self->layout, selection, overlay, highlight);
    mark_range(self->layout, self->typing->composed, overlay, underline);
    if (shows_frame(self)) {
        frame_corners(self, corners);
        scu_overlay_lines(overlay, SCU_PATH_CLOSED, corners, 4, SCU_LINE_DASHED);
        scu_overlay_handle(overlay, corners[0], SCU_HANDLE_PLAIN);
        scu_overlay_handle(overlay, corners[2], SCU_HANDLE_SMALL);
    }
    if (selection.start == selection.end && self->blinks % 2 == 0)
        draw_caret(self, overlay);
}
