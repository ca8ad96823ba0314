#include "store/old-log.h"

#include "store/check.h"

enum { VERSION_OFFSET = 60, SUM_LENGTH = 16 };

/* What the first pages of a file of version 1 say. */
typedef struct {
    uint32_t version;
    int64_t edition; /* 0 if there is none */
    char state_sum[SUM_LENGTH];
} Marks;

/* What follows a member's name in the header's JSON, or "". */
static char *value_of(const uint8_t *page, const char *name)
{
    const char *found = memmem(page, SCU_PAGE_SIZE, name, strlen(name));
    const char *value = found ? found + strlen(name) : NULL;
    return value ? g_strndup(value, (const char *)page + SCU_PAGE_SIZE - value) : g_strdup("");
}

/* Keeps the last version, and the first header. */
static bool read_marks(void *context, uint32_t number, const uint8_t *page)
{
    Marks *marks = context;
    if (number == 1) {
        memcpy(&marks->version, page + VERSION_OFFSET, sizeof marks->version);
        marks->version = GUINT32_FROM_BE(marks->version);
    } else if (number == SCU_HEADER_PAGE && marks->edition == 0) {
        g_autofree char *edition = value_of(page, "\"edition\":");
        g_autofree char *sum = value_of(page, "\"state_sum\":\"");
        marks->edition = CLAMP(g_ascii_strtoll(edition, NULL, 10), 0, INT32_MAX);
        memcpy(marks->state_sum, sum, MIN(strlen(sum), SUM_LENGTH));
    }
    return true;
}

/* The log's first commit must be the save after the file's last, or leave the state as it was. */
static bool follows(const ScuLog *log, ScuStorage file, int64_t *edition)
{
    Marks old = {0};
    Marks logged = {.version = 1};
    for (uint32_t number = 1; number <= SCU_HEADER_PAGE; number++) {
        uint8_t page[SCU_PAGE_SIZE] = {0};
        file.kind->read(file.self, page, sizeof page, (int64_t)(number - 1) * SCU_PAGE_SIZE);
        read_marks(&old, number, page);
    }
    if (old.version != 1 || old.edition == 0)
        return false;
    scu_log_each_page(log, read_marks, &logged);
    *edition = old.edition;
    return logged.version == 1 && (logged.edition == old.edition + 1 ||
                                   (logged.edition == old.edition &&
                                    memcmp(logged.state_sum, old.state_sum, SUM_LENGTH) == 0));
}

typedef struct {
    ScuRows *alone;
    int64_t edition;
} Comparison;

/* A step starts with the edition that wrote it. */
static bool is_step_of_file(void *context, const ScuRow *step, G_GNUC_UNUSED GError **error)
{
    const Comparison *comparison = context;
    int64_t edition = 0;
    memcpy(&edition, step->data, MIN(step->size, sizeof edition));
    if (edition > comparison->edition)
        return true;
    uint64_t checksum = 0;
    /* A merge that was cut short may leave the file unreadable by itself, which tells nothing. */
    return !scu_rows_each(comparison->alone, SCU_TABLE_STEPS, step->id, step->id, &checksum, NULL,
                          NULL, NULL) ||
           checksum == step->checksum;
}

/* The steps that the log takes for granted must be the file's own. */
static bool has_same_past(ScuFile *with_log, const char *path, int64_t edition)
{
    g_autoptr(ScuFile) alone = scu_file_open_unproven(path, false, NULL);
    if (!alone)
        return true;
    g_auto(ScuLoan) old = scu_file_borrow(alone);
    g_auto(ScuLoan) loan = scu_file_borrow(with_log);
    return scu_rows_each(loan.rows, SCU_TABLE_STEPS, 0, INT64_MAX, NULL, is_step_of_file,
                         &(Comparison){old.rows, edition}, NULL);
}

bool scu_old_log_belongs_to(const ScuLog *log, ScuStorage file, const char *path)
{
    int64_t edition;
    if (!follows(log, file, &edition))
        return false;
    g_autoptr(ScuFile) with_log = scu_file_open_unproven(path, true, NULL);
    return with_log && has_same_past(with_log, path, edition) &&
           scu_file_check(with_log, &(ScuContents){0}, NULL, NULL);
}
