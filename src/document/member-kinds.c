/* Every member of a layer or the canvas that this build understands, beyond the plain properties.
 */
#include "document/adjustment-layer.h"
#include "document/blending-options.h"
#include "document/board.h"
#include "document/extras.h"
#include "document/layer-effects.h"
#include "document/light.h"
#include "document/live-layer.h"
#include "document/naming.h"
#include "document/page.h"
#include "document/paper.h"

const ScuMemberKind *const scu_member_kinds[] = {
    &scu_adjustment_member, &scu_effects_member, &scu_blending_member, &scu_words_member,
    &scu_page_member,       &scu_paper_member,   &scu_light_member,    &scu_text_member,
    &scu_shapes_member,     &scu_lines_member,   &scu_board_member,    NULL,
};
