# awk -f configure.awk [NAME=VALUE...] VALUES TEMPLATE
# Fills in a template of Meson's or CMake's from lines of "name value". A missing name is empty.
function value(name) { return name in values ? values[name] : "" }

BEGIN {
    for (i = 1; ARGV[i] ~ /=/; i++) {
        split(ARGV[i], pair, "=")
        values[pair[1]] = pair[2]
    }
}
FILENAME != ARGV[ARGC - 1] { name = $1; sub(/^[^ ]+ ?/, ""); values[name] = $0; next }
/^#(meson|cmake)define/ { if ($2 in values) print "#define", $2, 1; next }
{
    while (match($0, /@[A-Za-z0-9_]+@|\$\{[A-Za-z0-9_]+\}/)) {
        name = substr($0, RSTART, RLENGTH)
        gsub(/[@${}]/, "", name)
        $0 = substr($0, 1, RSTART - 1) value(name) substr($0, RSTART + RLENGTH)
    }
    print
}
