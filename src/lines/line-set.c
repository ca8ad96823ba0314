#include "lines/line-set.h"

#include "base/parallel.h"
#include "brush/brush.h"
#include "document/live-layer.h"
#include "document/paper.h"
#include "lines/brushes.h"
#include "lines/drawing.h"

#include <xxhash.h>

#define PAGE_PREFIX "lines/page-"

/* A page is full at either of the first two. Cutting its lines may take it further. */
enum { LINES_IN_PAGE = 64, BYTES_IN_PAGE = 1 << 15, LARGEST_PAGE = 1 << 26 };
#define MOST_BYTES ((uint64_t)1 << 30)

/* What an edit asks of every line. A page has these side by side, since visiting thousands of
 * scattered records would take longer than the edit. */
typedef struct {
    ScuLineRecord *record;
    ScuRect bounds, tile_bounds;
    ScuBrushKey brush;
    uint32_t id;
    bool is_drawn;
} Summary;

typedef struct {
    const Summary *stored; /* borrowed from its page; NULL if it is new */
    uint32_t page;
    GPtrArray *replacements; /* of ScuLine; NULL unless it has been changed */
} Entry;

struct ScuLineSet {
    ScuExtras extras;
    GArray *entries;
    guint count; /* of those that were there */
    uint32_t last_id;
    /* The page that new lines go on. */
    uint32_t last_page;
    size_t lines_in_page, bytes_in_page;
    const ScuRect *visible;
};

static Entry *entry_at(const ScuLineSet *set, guint index)
{
    return &g_array_index(set->entries, Entry, index);
}

static char *page_name(uint32_t page)
{
    return g_strdup_printf(PAGE_PREFIX "%08x", page);
}

static void clear_summary(void *summary)
{
    scu_line_record_unref(((Summary *)summary)->record);
}

/* A new array of Summary, which has references to the records. */
static GArray *summarize(ScuLineRecord *const *records, guint count)
{
    GArray *summaries = g_array_sized_new(false, false, sizeof(Summary), count);
    g_array_set_clear_func(summaries, clear_summary);
    for (guint i = 0; i < count; i++) {
        ScuLineRecord *record = scu_line_record_ref(records[i]);
        Summary summary = {
            record,     record->bounds,       record->tile_bounds, record->style.brush,
            record->id, record->tiles != NULL};
        g_array_append_val(summaries, summary);
    }
    return summaries;
}

static void *parse_page(GBytes *bytes, GError **error)
{
    g_autoptr(GPtrArray) records = scu_line_page_read(bytes, error);
    return records ? summarize((ScuLineRecord **)records->pdata, records->len) : NULL;
}

static const GArray *summaries_in(ScuAttachment *page, GError **error)
{
    return scu_attachment_parsed(page, parse_page, (GDestroyNotify)g_array_unref, error);
}

static bool read_page(void *pages, size_t index, GError **error)
{
    return summaries_in(((GPtrArray *)pages)->pdata[index], error);
}

static uint32_t number_of(const ScuAttachment *page)
{
    return (uint32_t)g_ascii_strtoull(page->name + strlen(PAGE_PREFIX), NULL, 16);
}

static bool check_page(const ScuAttachment *page, GError **error)
{
    g_autofree char *name = page_name(number_of(page));
    return (g_str_equal(name, page->name) && number_of(page) <= INT32_MAX &&
            page->size <= LARGEST_PAGE) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "The list of lines is damaged");
}

/* It has been read. */
static void add_page(ScuLineSet *set, ScuAttachment *page)
{
    const GArray *summaries = summaries_in(page, NULL);
    guint first = set->entries->len;
    g_array_set_size(set->entries, first + summaries->len);
    set->last_page = number_of(page);
    set->lines_in_page = summaries->len;
    set->bytes_in_page = (size_t)page->size;
    for (guint i = 0; i < summaries->len; i++)
        *entry_at(set, first + i) = (Entry){&g_array_index(summaries, Summary, i), set->last_page};
}

/* It is worked out only when it is needed, as that visits every line. */
static uint32_t next_id(ScuLineSet *set)
{
    for (guint i = 0, count = set->last_id ? 0 : set->count; i < count; i++)
        set->last_id = MAX(set->last_id, entry_at(set, i)->stored->id);
    return ++set->last_id;
}

static bool check_size(uint64_t lines, uint64_t bytes, GError **error)
{
    return (lines <= SCU_MAX_LINES && bytes <= MOST_BYTES) ||
           scu_fail(error, SCU_ERROR_LIMIT, "A layer may have %d lines, which may take %d MB",
                    SCU_MAX_LINES, (int)(MOST_BYTES >> 20));
}

ScuLineSet *scu_line_set_open(const ScuLayer *layer, GError **error)
{
    g_autoptr(ScuLineSet) set = g_new0(ScuLineSet, 1);
    scu_extras_assign(&set->extras, &layer->extras);
    guint room = LINES_IN_PAGE * MIN(scu_extras_attachment_count(&set->extras), LINES_IN_PAGE * 4);
    set->entries = g_array_sized_new(false, false, sizeof(Entry), room);
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    uint64_t bytes = 0;
    for (guint i = 0; i < scu_extras_attachment_count(&set->extras); i++) {
        ScuAttachment *page = set->extras.attachments->pdata[i];
        if (!g_str_has_prefix(page->name, PAGE_PREFIX))
            continue;
        if (!check_page(page, error) || !check_size(0, bytes += page->size, error))
            return NULL;
        g_ptr_array_add(pages, page);
    }
    if (!scu_parallel_try(pages->len, read_page, pages, NULL, error))
        return NULL;
    for (guint i = 0; i < pages->len; i++)
        add_page(set, pages->pdata[i]);
    set->count = set->entries->len;
    if (!check_size(set->count, 0, error))
        return NULL;
    return g_steal_pointer(&set);
}

void scu_line_set_free(ScuLineSet *set)
{
    for (guint i = 0; i < set->entries->len; i++)
        g_clear_pointer(&entry_at(set, i)->replacements, g_ptr_array_unref);
    g_array_unref(set->entries);
    scu_extras_clear(&set->extras);
    g_free(set);
}

guint scu_line_set_count(const ScuLineSet *set)
{
    return set->count;
}

const ScuLineRecord *scu_line_set_record(const ScuLineSet *set, guint index)
{
    return entry_at(set, index)->stored->record;
}

guint scu_line_set_next_near(const ScuLineSet *set, guint from, ScuRect pixels)
{
    while (from < set->count &&
           scu_rect_is_empty(scu_rect_intersect(entry_at(set, from)->stored->bounds, pixels)))
        from++;
    return from;
}

ScuLine *scu_line_set_line(const ScuLineSet *set, guint index)
{
    return scu_line_record_open(scu_line_set_record(set, index));
}

ScuExtras *scu_line_set_brushes(ScuLineSet *set)
{
    return &set->extras;
}

static GPtrArray *list_of(ScuLine *taken)
{
    GPtrArray *list = scu_line_list_new();
    if (taken)
        g_ptr_array_add(list, taken);
    return list;
}

void scu_line_set_split(ScuLineSet *set, guint index, GPtrArray *taken)
{
    Entry *entry = entry_at(set, index);
    g_clear_pointer(&entry->replacements, g_ptr_array_unref);
    entry->replacements = taken;
    for (guint i = 0; i < taken->len; i++)
        ((ScuLine *)taken->pdata[i])->id = i == 0 ? entry->stored->id : next_id(set);
}

void scu_line_set_replace(ScuLineSet *set, guint index, ScuLine *taken)
{
    scu_line_set_split(set, index, list_of(taken));
}

void scu_line_set_add(ScuLineSet *set, ScuLine *taken)
{
    enum { BYTES_A_SAMPLE = 24 };
    if (set->lines_in_page >= LINES_IN_PAGE || set->bytes_in_page >= BYTES_IN_PAGE) {
        set->last_page++;
        set->lines_in_page = set->bytes_in_page = 0;
    }
    set->lines_in_page++;
    set->bytes_in_page += (size_t)taken->samples->len * BYTES_A_SAMPLE;
    taken->id = next_id(set);
    g_array_append_vals(set->entries, &(Entry){NULL, set->last_page, list_of(taken)}, 1);
}

void scu_line_set_limit_to_view(ScuLineSet *set, const ScuRect *visible)
{
    set->visible = visible;
}

/* Applying */

typedef struct {
    ScuLineRecord *record;
    const Summary *stored; /* if it stays as it was; otherwise the record is the outcome's own */
    uint32_t page;
    guint first_new_sample; /* those before it are as in the line that it replaces */
} Line;

/* The lines as they are to be. */
typedef struct {
    GArray *lines;
    GHashTable *rewritten; /* pages */
    ScuTileMap *dirty;     /* the tiles that may look different */
    ScuRect shown;         /* the tiles that have to be right */
    guint changed, added;
} Outcome;

static Line *line_at(const Outcome *outcome, guint index)
{
    return &g_array_index(outcome->lines, Line, index);
}

static void clear_outcome(Outcome *outcome)
{
    for (guint i = 0; i < outcome->lines->len; i++) {
        if (!line_at(outcome, i)->stored)
            scu_line_record_unref(line_at(outcome, i)->record);
    }
    g_array_unref(outcome->lines);
    g_hash_table_unref(outcome->rewritten);
    scu_tile_map_unref(outcome->dirty);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

static Outcome empty_outcome(const ScuLineSet *set)
{
    return (Outcome){g_array_sized_new(false, false, sizeof(Line), set->entries->len),
                     g_hash_table_new(NULL, NULL)};
}

/* Those that get a dab from that sample or a later one. */
static void add_tiles(ScuTileMap **tiles, const ScuLineRecord *record, guint first_sample)
{
    for (guint i = 0; record->tiles && i < record->tiles->len; i++) {
        ScuLineTile tile = g_array_index(record->tiles, ScuLineTile, i);
        if (tile.last_sample >= first_sample &&
            !scu_tile_map_get(*tiles, (ScuTilePos){tile.x, tile.y}))
            scu_tile_map_set(tiles, (ScuTilePos){tile.x, tile.y}, scu_coverage_tile_full());
    }
}

static void add_line(Outcome *outcome, Line line)
{
    g_array_append_val(outcome->lines, line);
}

static bool add_entry(Outcome *outcome, const Entry *entry, GError **error)
{
    const Summary *stored = entry->stored;
    bool was_drawn = stored && stored->is_drawn;
    if (was_drawn && !entry->replacements) {
        add_line(outcome, (Line){stored->record, stored, entry->page});
        return true;
    }
    g_hash_table_add(outcome->rewritten, GUINT_TO_POINTER(entry->page));
    ++*(stored ? &outcome->changed : &outcome->added);
    if (stored && !entry->replacements) {
        add_line(outcome, (Line){scu_line_record_ref(stored->record), NULL, entry->page});
        return true;
    }
    /* A line that is cut short looks the same up to there. */
    guint shared = 0;
    for (guint i = 0; i < entry->replacements->len; i++) {
        ScuLineRecord *record = scu_line_record_new(entry->replacements->pdata[i], error);
        if (!record)
            return false;
        if (i == 0 && was_drawn)
            shared = scu_line_records_shared_start(stored->record, record);
        add_line(outcome, (Line){record, NULL, entry->page, i == 0 ? shared : 0});
    }
    if (was_drawn)
        add_tiles(&outcome->dirty, stored->record, shared);
    return true;
}

static bool work_out(const ScuLineSet *set, Outcome *outcome, GError **error)
{
    for (guint i = 0; i < set->entries->len; i++) {
        if (!add_entry(outcome, entry_at(set, i), error))
            return false;
    }
    return check_size(outcome->lines->len, 0, error);
}

static bool write_page(ScuLineSet *set, const Line *lines, guint count, GError **error)
{
    g_autofree ScuLineRecord **records = g_new(ScuLineRecord *, count);
    for (guint i = 0; i < count; i++)
        records[i] = lines[i].record;
    g_autoptr(GBytes) bytes = scu_line_page_write(records, count);
    if (g_bytes_get_size(bytes) > LARGEST_PAGE)
        return scu_fail(error, SCU_ERROR_LIMIT, "These lines are too detailed to be kept");
    g_autofree char *name = page_name(lines->page);
    /* Were it parsed, each of its versions in the history would have a copy of every line. */
    GArray *summaries = summarize(records, count);
    scu_extras_attach(&set->extras, name, bytes, SCU_ATTACHED_ALWAYS);
    ScuAttachment *page = scu_extras_attachment(&set->extras, name);
    page->parsed = summaries;
    page->free_parsed = (GDestroyNotify)g_array_unref;
    return true;
}

static bool write_pages(ScuLineSet *set, const Outcome *outcome, GError **error)
{
    for (guint first = 0, end = 0; first < outcome->lines->len; first = end) {
        uint32_t page = line_at(outcome, first)->page;
        while (end < outcome->lines->len && line_at(outcome, end)->page == page)
            end++;
        if (g_hash_table_remove(outcome->rewritten, GUINT_TO_POINTER(page)) &&
            !write_page(set, line_at(outcome, first), end - first, error))
            return false;
    }
    GHashTableIter emptied_pages;
    g_hash_table_iter_init(&emptied_pages, outcome->rewritten);
    for (void *page; g_hash_table_iter_next(&emptied_pages, &page, NULL);) {
        g_autofree char *name = page_name(GPOINTER_TO_UINT(page));
        scu_extras_attach(&set->extras, name, NULL, SCU_ATTACHED_ALWAYS);
    }
    return true;
}

/* A new set that borrows its keys. */
static GHashTable *brushes_in_use(const Outcome *outcome)
{
    GHashTable *keys = g_hash_table_new(g_int64_hash, g_int64_equal);
    const ScuBrushKey *last = NULL;
    for (guint i = 0; i < outcome->lines->len; i++) {
        const Line *line = line_at(outcome, i);
        const ScuBrushKey *key = line->stored ? &line->stored->brush : &line->record->style.brush;
        if (!last || *key != *last)
            g_hash_table_add(keys, (void *)key);
        last = key;
    }
    return keys;
}

static bool store(ScuLineSet *set, const Outcome *outcome, ScuLayer *layer, GError **error)
{
    /* First, as writing a page may free the summaries of its old version. */
    g_autoptr(GHashTable) keys = brushes_in_use(outcome);
    scu_line_brushes_keep_only(&set->extras, keys);
    if (!write_pages(set, outcome, error))
        return false;
    scu_extras_assign(&layer->extras, &set->extras);
    return true;
}

bool scu_line_set_apply_undrawn(ScuLineSet *set, ScuLayer *layer, GError **error)
{
    g_auto(Outcome) outcome = empty_outcome(set);
    return work_out(set, &outcome, error) && store(set, &outcome, layer, error);
}

static bool uses_paper(const ScuLineSet *set, const Outcome *outcome)
{
    g_autoptr(GHashTable) keys = brushes_in_use(outcome);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, keys);
    for (const ScuBrushKey *key; g_hash_table_iter_next(&iterator, (void **)&key, NULL);) {
        const ScuBrush *brush = scu_line_brush_find(&set->extras, *key, NULL);
        if (brush && brush->settings.paper)
            return true;
    }
    return false;
}

/* Tiles on two papers would show their seams, so the layer remembers a hash of its own. */
static bool note_paper(ScuLineSet *set, const Outcome *outcome, const ScuDocument *draft,
                       bool *has_changed, GError **error)
{
    const char *member = scu_lines_member.name;
    *has_changed = false;
    if (!uses_paper(set, outcome))
        return scu_extras_set(&set->extras, member, NULL, error);
    g_autoptr(ScuPaper) paper = scu_document_paper(draft, error);
    if (!paper)
        return false;
    alignas(64) uint16_t heights[SCU_TILE_AREA];
    scu_paper_heights(paper, (ScuTilePos){1, 1}, heights);
    g_autoptr(json_object) now = json_object_new_object();
    json_object_object_add(now, "paper",
                           json_object_new_int((int)(XXH3_64bits(heights, sizeof heights) >> 33)));
    const ScuMember *before = scu_extras_member(&set->extras, member);
    *has_changed = before && !g_str_equal(before->text, scu_json_text(now));
    return scu_extras_set(&set->extras, member, now, error);
}

/* The outcome's own lines, and the others that may reach some tiles. */
static bool draw_near(const ScuLineDrawing *drawing, Outcome *outcome, ScuRect tiles,
                      ScuTileMap **map, GError **error)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (guint i = 0; i < outcome->lines->len; i++) {
        Line *line = line_at(outcome, i);
        if (line->stored && scu_rect_is_empty(scu_rect_intersect(line->stored->tile_bounds, tiles)))
            continue;
        g_ptr_array_add(lines, line);
        g_ptr_array_add(records, line->record);
    }
    bool ok = scu_lines_draw(drawing, (ScuLineRecord **)records->pdata, records->len, map, error);
    for (guint i = 0; i < lines->len; i++)
        ((Line *)lines->pdata[i])->record = records->pdata[i];
    return ok;
}

static bool draw_own(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    drawing.wants_all = true;
    return draw_near(&drawing, outcome, (ScuRect){0}, map, error);
}

static bool draw_all(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    for (guint i = 0; i < outcome->lines->len; i++) {
        Line *line = line_at(outcome, i);
        g_autoptr(ScuLineRecord) own = line->stored ? NULL : line->record;
        *line = (Line){scu_line_record_with_tiles(line->record, NULL), NULL, line->page};
        g_hash_table_add(outcome->rewritten, GUINT_TO_POINTER(line->page));
    }
    scu_tile_map_replace(map, NULL);
    return draw_own(drawing, outcome, map, error);
}

/* The new lines are first measured, and then every line is drawn where they are or the old were. */
static bool draw_changed(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    ScuProgress *progress = g_steal_pointer(&drawing.progress);
    if (!draw_near(&drawing, outcome, (ScuRect){0}, map, error))
        return false;
    for (guint i = 0; i < outcome->lines->len; i++) {
        const Line *line = line_at(outcome, i);
        if (!line->stored)
            add_tiles(&outcome->dirty, line->record, line->first_new_sample);
    }
    g_autoptr(GArray) shown = scu_tile_map_list(outcome->dirty, outcome->shown);
    g_autoptr(ScuTileMap) wanted = NULL;
    for (guint i = 0; i < shown->len; i++)
        scu_tile_map_set(&wanted, g_array_index(shown, ScuTileEntry, i).pos,
                         scu_coverage_tile_full());
    scu_tile_map_remove_all(map, wanted);
    drawing.wanted = wanted;
    drawing.progress = progress;
    return draw_near(&drawing, outcome, scu_tile_map_bounds(wanted), map, error);
}

bool scu_line_set_apply(ScuLineSet *set, const ScuDocument *draft, ScuLayer *layer,
                        bool redraws_all, ScuProgress *progress, GError **error)
{
    g_auto(Outcome) outcome = empty_outcome(set);
    bool has_new_paper;
    if (!work_out(set, &outcome, error) || !note_paper(set, &outcome, draft, &has_new_paper, error))
        return false;
    outcome.shown = set->visible ? scu_tiles_touching(*set->visible) : SCU_ALL_TILES;
    redraws_all |= has_new_paper || 2 * outcome.changed > set->count;
    ScuLineDrawing drawing = {draft, &set->extras, .progress = progress};
    __auto_type draw = redraws_all ? draw_all : outcome.changed > 0 ? draw_changed : draw_own;
    if (!draw(drawing, &outcome, &layer->pixels, error) || !store(set, &outcome, layer, error))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}
