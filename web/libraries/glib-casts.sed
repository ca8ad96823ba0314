# WebAssembly traps a call through a pointer to a function with another number of parameters. GLib
# makes such calls, which go through the adapters in config/glib/config.h instead.
s/\(GFunc\) ([a-z_>-]*free_func), NULL\)/call_destroy, \1)/
s/(_sort(ed)?_real \(list, (data, )?\(GFunc\)) ([a-z_]+), NULL\)/\1 call_compare, \4)/
/\(GCompareDataFunc\) ?(key_)?compare_func,/ {
    N
    s/\(GCompareDataFunc\) ?([a-z_]+),(\s+)NULL/call_compare,\2\1/
}
