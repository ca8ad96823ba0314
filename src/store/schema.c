#include "store/schema.h"

#include <xxhash.h>

/* A table's salt goes into its rows' checksums, so it never changes. */
static const struct {
    const char *name;
    uint64_t salt;
} tables[SCU_TABLE_COUNT] = {
    {"header", 0}, {"records", 1},  {"blocks", 2}, {"profiles", 3},
    {"steps", 4},  {"overview", 5}, {"frames", 6}, {"blobs", 7},
};

#define TABLE_COLUMNS " (id INTEGER PRIMARY KEY, checksum INTEGER, data BLOB)"
static const char index_statement[] = "CREATE INDEX blobs_by_checksum ON blobs (checksum)";

const char *scu_table_name(ScuTable table)
{
    return tables[table].name;
}

static GStrv list_statements(void)
{
    GStrv statements = g_new0(char *, SCU_TABLE_COUNT + 2);
    for (int table = 0; table < SCU_TABLE_COUNT; table++)
        statements[table] = g_strconcat("CREATE TABLE ", tables[table].name, TABLE_COLUMNS, NULL);
    statements[SCU_TABLE_COUNT] = g_strdup(index_statement);
    return statements;
}

char *scu_schema_sql(void)
{
    g_auto(GStrv) statements = list_statements();
    return g_strjoinv(";", statements);
}

/* A later Scumble may add tables, but only of the same harmless form. */
static bool is_plain_table(const char *statement)
{
    static const char start[] = "CREATE TABLE ";
    if (!g_str_has_prefix(statement, start))
        return false;
    const char *name = statement + strlen(start);
    return g_str_equal(name + strspn(name, "abcdefghijklmnopqrstuvwxyz_"), TABLE_COLUMNS);
}

bool scu_schema_matches(const GPtrArray *statements)
{
    g_auto(GStrv) own = list_statements();
    guint own_count = g_strv_length(own);
    for (guint i = 0; i < statements->len; i++) {
        const char *statement = statements->pdata[i];
        if (!statement ||
            !(i < own_count ? g_str_equal(statement, own[i]) : is_plain_table(statement)))
            return false;
    }
    return statements->len >= own_count;
}

/* A blob's leaves out where it lies, so that equal bytes can be found by it. */
uint64_t scu_row_checksum(ScuTable table, int64_t id, const void *data, size_t size)
{
    uint64_t seed = table == SCU_TABLE_BLOBS ? 0 : 8 * (uint64_t)id + tables[table].salt;
    return XXH3_64bits_withSeed(data, size, seed);
}

ScuTable scu_row_table(const ScuRow *row)
{
    for (int table = SCU_TABLE_COUNT - 1; table >= 0; table--) {
        if (row->checksum == scu_row_checksum(table, row->id, row->data, row->size))
            return table;
    }
    return SCU_TABLE_COUNT;
}
