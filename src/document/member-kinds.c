/* Every member of a layer or the canvas that this build understands, beyond the plain properties. */
#include "document/extras.h"

const ScuMemberKind *const scu_member_kinds[] = {
    NULL,
};
