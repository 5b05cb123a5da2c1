#include "fuzz/reader_fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_reader("%YAML 1.1\n%TAG !u! tag:unity3d.com", NULL, NULL, data, size);
}
