#include "document/board.h"

static const ScuBoard flat;

const ScuField scu_board_fields[] = {
    {"tilt", SCU_FIELD_TUPLE,
     "The direction [x, y] in which water runs: [0, 0] is flat, [0, 0.3] is a slope and [0, 1] is "
     "upright.",
     .required = true, .min = -1, .max = 1, .count = 2, .offset = offsetof(ScuBoard, tilt)},
    {0},
};

static void *parse(json_object *object, GError **error)
{
    if (!scu_fields_check((const ScuField *[]){scu_board_fields, NULL}, object, "setting", error))
        return NULL;
    ScuBoard *board = g_new0(ScuBoard, 1);
    scu_fields_read(scu_board_fields, object, board);
    return board;
}

const ScuMemberKind scu_board_member = {"board", .parse = parse, g_free};

ScuBoard scu_document_board(const ScuDocument *document)
{
    const ScuBoard *board = scu_extras_parsed(&document->extras, &scu_board_member);
    return board ? *board : flat;
}

bool scu_document_set_board(ScuDocument *draft, ScuBoard board, GError **error)
{
    g_autoptr(json_object) value = scu_fields_equal(scu_board_fields, &board, &flat)
                                       ? NULL
                                       : scu_fields_write(scu_board_fields, &board, NULL);
    return scu_extras_set(&draft->extras, scu_board_member.name, value, error);
}
