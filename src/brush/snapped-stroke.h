/* What is kept of a stroke that ended as a shape, so that it can be made live again. */
#pragma once

#include "brush/input-filter.h"
#include "document/document.h"

struct ScuSnappedStroke {
    ScuDocument *before, *after;
    ScuStrokeOptions options; /* with a reference to the brush */
    ScuInputFilter input;     /* with its own pen */
};

ScuSnappedStroke *scu_snapped_stroke_new(const ScuDocument *before, const ScuDocument *after,
                                         const ScuStrokeOptions *options,
                                         const ScuInputFilter *input);
