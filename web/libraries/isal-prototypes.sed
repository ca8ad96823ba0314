# ISA-L's portable aliases declare three functions unlike their definitions and callers, which
# WebAssembly does not forgive.
s/uint8_t \* end_in,\s+struct deflate_icf \*match_lookup, struct level_buf \*level_buf/uint64_t processed, uint64_t size, struct deflate_icf *match_lookup/g
s/end_in, match_lookup, level_buf/processed, size, match_lookup/
s/void (gen_icf_map_l?h1)/uint64_t \1/g
s/(gen_icf_map_lh1\([^)]*)uint64_t/\1uint32_t/
s/\t(gen_icf_map_h1_base)/\treturn \1/
s/(adler32_base\(uint32_t init, [^)]*)uint64_t/\1uint32_t/
