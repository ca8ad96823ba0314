# Makes shader text a C string literal. Older GLSL has no continued lines and no "#pragma once".
:join
/\\$/ {
    N
    s/\\\n//
    b join
}
/^#pragma once/d
s/[\\"]/\\&/g
s/.*/"&\\n"/
