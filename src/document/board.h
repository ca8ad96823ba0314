/* The board under the paper: a member of the canvas. A painting that names none lies flat. */
#pragma once

#include "document/document.h"

typedef struct {
    double tilt[2]; /* the way that water runs; a length of 1 is upright */
} ScuBoard;

extern const ScuMemberKind scu_board_member;
extern const ScuField scu_board_fields[];

ScuBoard scu_document_board(const ScuDocument *document);
bool scu_document_set_board(ScuDocument *draft, ScuBoard board, GError **error);
