# Makes libzip's table of errors from the comments beside their numbers in zip.h.
BEGIN { kinds["N"] = "ZIP_ET_NONE"; kinds["S"] = "ZIP_ET_SYS"; kinds["Z"] = "ZIP_ET_ZLIB" }
/^#define ZIP_ER_/ {
    types = types kinds[$5] ", "
    sub(/.*\/\* . /, "")
    sub(/ *\*\/.*/, "")
    texts = texts "\"" $0 "\", "
    count++
}
END {
    print "#include \"zipint.h\""
    print "const char *const _zip_err_str[] = {" texts "};"
    print "const int _zip_err_type[] = {" types "};"
    print "const int _zip_nerr_str = " count ";"
}
