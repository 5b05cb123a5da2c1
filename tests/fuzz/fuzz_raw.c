#include "fuzz/reader_fuzz.h"

// The first bytes describe the rest.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t words[6];
    if (size <= sizeof words)
        return 0;
    memcpy(words, data, sizeof words);
    vb_layout layout = {.size = {{words[0], words[1], words[2]}},
                        .format = &vb_formats[data[sizeof words] % vb_format_count],
                        .row_align = words[3],
                        .slice_align = words[4],
                        .offset = words[5]};
    return fuzz_reader("", NULL, &layout, data + sizeof words + 1, size - sizeof words - 1);
}
