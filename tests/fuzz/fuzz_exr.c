#include "fuzz/reader_fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vb_layout layout = {.columns = size % 4 == 1 ? (uint32_t)size / 4 % 8 : 0};
    return fuzz_reader(VB_EXR_SIGNATURE, NULL, &layout, data, size);
}
