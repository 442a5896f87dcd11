/* zxtap's entry, for the targets that build a listing. */
#ifndef TESTS_FUZZ_ZXTAP_ENTRY_H
#define TESTS_FUZZ_ZXTAP_ENTRY_H

#include "tests/fuzz/support/listing.h"
#include "zxtap/zxtap.h"

static inline bool entry(const struct build_request *request, const void *options,
                         struct build_result *result)
{
    return zxtap_build(request, options, &memory_reader, result);
}

#endif
