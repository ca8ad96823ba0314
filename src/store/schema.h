/* The tables of a native file, and the checksums of their rows. docs/native-file.md defines them.
 */
#pragma once

#include <scumble/core.h>

enum {
    SCU_APPLICATION_ID = 0x53637562, /* "Scub" */
    SCU_FILE_VERSION = 2,
    SCU_PAGE_SIZE = 4096,
    /* The header's table comes first, after the schema and a pointer map, and has one row. */
    SCU_HEADER_PAGE = 3,
    SCU_HEADER_PAGE_OFFSET = (SCU_HEADER_PAGE - 1) * SCU_PAGE_SIZE,
    SCU_LONGEST_ROW = 1 << 28,
};

typedef enum {
    SCU_TABLE_HEADER,
    SCU_TABLE_RECORDS,
    SCU_TABLE_BLOCKS,
    SCU_TABLE_PROFILES,
    SCU_TABLE_STEPS,
    SCU_TABLE_OVERVIEW,
    SCU_TABLE_FRAMES,
    SCU_TABLE_BLOBS,
    SCU_TABLE_COUNT,
} ScuTable;

const char *scu_table_name(ScuTable table);

/* The SQL that makes every table and index. The caller frees it. */
char *scu_schema_sql(void);
/* Whether a file's statements, in the order in which they were run, are those of a painting. */
bool scu_schema_matches(const GPtrArray *statements);

typedef struct {
    int64_t id;
    uint64_t checksum;
    const void *data;
    size_t size;
} ScuRow;

uint64_t scu_row_checksum(ScuTable table, int64_t id, const void *data, size_t size);
/* The one in which it would pass its checksum, or SCU_TABLE_COUNT. */
ScuTable scu_row_table(const ScuRow *row);
