/* Every member of a layer or the canvas that this build understands, beyond the plain properties.
 */
#include "document/extras.h"
#include "document/naming.h"

const ScuMemberKind *const scu_member_kinds[] = {
    &scu_words_member,
    NULL,
};
